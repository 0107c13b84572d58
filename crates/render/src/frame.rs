//! One picture's worth of everything that moves, as plain data.

use glam::{Quat, Vec2, Vec3};

use crate::{Camera, Viewport};

/// What to draw. Positions are in table space, sizes on screen in physical pixels.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Frame {
    /// The width and height of the whole picture.
    pub size: [u32; 2],
    /// The part of the picture that shows the table.
    pub viewport: Viewport,
    /// Where the table is seen from.
    pub camera: Camera,
    /// The balls in sight.
    pub balls: Vec<Ball>,
    /// The cue, if it is at the table.
    pub cue: Option<CuePose>,
    /// Lines in the scene, hidden by what is in front of them.
    pub paths: Vec<Path>,
    /// Vectors, drawn over the scene.
    pub arrows: Vec<Arrow>,
    /// Panels and text, drawn over everything.
    pub interface: Interface,
}

impl Frame {
    /// An empty table filling the picture.
    pub fn new(size: [u32; 2], camera: Camera) -> Self {
        Self {
            size,
            viewport: Viewport::new(Vec2::ZERO, Vec2::from(size.map(|side| side as f32))),
            camera,
            balls: Vec::new(),
            cue: None,
            paths: Vec::new(),
            arrows: Vec::new(),
            interface: Interface::default(),
        }
    }
}

/// A ball with six dots, one at each end of its own axes, that show how it turns.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Ball {
    /// In table space.
    pub centre: Vec3,
    /// In metres.
    pub radius: f32,
    /// From the ball's own axes to the table's.
    pub orientation: Quat,
    /// The body's colour.
    pub colour: [u8; 3],
    /// The dots' colour.
    pub dot_colour: [u8; 3],
}

impl Ball {
    /// An unturned ball, with red dots if it is pale and white dots if it is dark.
    pub fn new(centre: Vec3, radius: f32, colour: [u8; 3]) -> Self {
        let luma = Vec3::from(colour.map(f32::from)).dot(Vec3::new(0.30, 0.59, 0.11));
        let dot_colour = if luma > 150.0 { [196, 26, 30] } else { [244, 238, 224] };
        Self { centre, radius, orientation: Quat::IDENTITY, colour, dot_colour }
    }
}

/// Where the cue is.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct CuePose {
    /// The front of the tip, on the cue's axis.
    pub tip: Vec3,
    /// The unit direction from butt to tip.
    pub forward: Vec3,
}

impl CuePose {
    /// A cue with its tip at `tip`, pointing along the unit vector `forward`.
    pub fn new(tip: Vec3, forward: Vec3) -> Self {
        Self { tip, forward }
    }
}

/// A line through points, of the same width on screen at any distance.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Path {
    /// In table space.
    pub points: Vec<Vec3>,
    /// The line's colour.
    pub colour: [u8; 3],
    /// From 0, invisible, to 1.
    pub opacity: f32,
    /// In pixels.
    pub width: f32,
    /// Whether the line is broken into dots.
    pub dotted: bool,
}

impl Path {
    /// A solid, opaque line `width` pixels wide.
    pub fn new(points: Vec<Vec3>, colour: [u8; 3], width: f32) -> Self {
        Self { points, colour, opacity: 1.0, width, dotted: false }
    }
}

/// A vector with a head.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Arrow {
    /// The tail, in table space.
    pub from: Vec3,
    /// The head, in table space.
    pub to: Vec3,
    /// The arrow's colour.
    pub colour: [u8; 3],
    /// In pixels.
    pub width: f32,
}

impl Arrow {
    /// An arrow `width` pixels wide.
    pub fn new(from: Vec3, to: Vec3, colour: [u8; 3], width: f32) -> Self {
        Self { from, to, colour, width }
    }
}

/// What egui painted, as triangles.
#[derive(Clone, Default)]
pub struct Interface {
    pub(crate) primitives: Vec<egui::ClippedPrimitive>,
    pub(crate) changed_textures: Vec<(egui::TextureId, egui::epaint::ImageDelta)>,
    pub(crate) freed_textures: Vec<egui::TextureId>,
    pub(crate) pixels_per_point: f32,
}

impl Interface {
    /// Takes the shapes and texture changes out of a pass's output.
    pub fn take(context: &egui::Context, output: &mut egui::FullOutput) -> Self {
        let pixels_per_point = output.pixels_per_point;
        let textures = &mut output.textures_delta;
        let changes = textures.set.drain();
        Self {
            changed_textures: changes
                .flat_map(|(id, deltas)| deltas.into_iter().map(move |delta| (id, delta)))
                .collect(),
            freed_textures: textures.free.drain().collect(),
            primitives: context.tessellate(std::mem::take(&mut output.shapes), pixels_per_point),
            pixels_per_point,
        }
    }
}

impl std::fmt::Debug for Interface {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "Interface({} primitives)", self.primitives.len())
    }
}
