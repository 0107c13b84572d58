//! One picture's worth of everything that moves, as plain data.

use std::sync::Arc;

use glam::{Quat, Vec2, Vec3};

use crate::{Camera, Quality, Viewport};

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
    /// The props in sight. One of the scenery's that is not listed is not drawn.
    pub props: Vec<PropPose>,
    /// The cue, if it is at the table.
    pub cue: Option<CuePose>,
    /// Lines in the scene, hidden by what is in front of them.
    pub paths: Vec<Path>,
    /// Loose lines in the scene, hidden likewise.
    pub wires: Vec<Wires>,
    /// Vectors, drawn over the scene.
    pub arrows: Vec<Arrow>,
    /// Panels and text, drawn over everything.
    pub interface: Interface,
    /// How finely to draw; `None` for what suits the adapter.
    pub quality: Option<Quality>,
}

impl Frame {
    /// An empty table filling the picture.
    pub fn new(size: [u32; 2], camera: Camera) -> Self {
        Self {
            size,
            viewport: Viewport::new(Vec2::ZERO, Vec2::from(size.map(|side| side as f32))),
            camera,
            balls: Vec::new(),
            props: Vec::new(),
            cue: None,
            paths: Vec::new(),
            wires: Vec::new(),
            arrows: Vec::new(),
            interface: Interface::default(),
            quality: None,
        }
    }
}

/// A polished ball.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Ball {
    /// In table space.
    pub centre: Vec3,
    /// In metres.
    pub radius: f32,
    /// From the ball's own axes to the table's.
    pub orientation: Quat,
    /// The colour that it is known by.
    pub colour: [u8; 3],
    /// What is printed on it.
    pub pattern: Pattern,
    /// Below 1 the ball is a ghost, which casts no shadow and shows in no other ball.
    pub opacity: f32,
}

impl Ball {
    /// A plain, solid, unturned ball.
    pub fn new(centre: Vec3, radius: f32, colour: [u8; 3]) -> Self {
        let (orientation, pattern) = (Quat::IDENTITY, Pattern::Plain);
        Self { centre, radius, orientation, colour, pattern, opacity: 1.0 }
    }
}

/// The marks on a [`Ball`], which turn with it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Pattern {
    /// None.
    Plain,
    /// A dot of this colour at each end of the ball's three axes.
    Dots([u8; 3]),
    /// A number up to 99, in two opposite white discs; see [`NUMBER_TILT`](Self::NUMBER_TILT).
    Solid(u8),
    /// The same on a white ball, with the colour as a band through both discs.
    Stripe(u8),
}

impl Pattern {
    /// How far a number lies from the ball's +Y towards its +Z, in radians. So an unturned ball
    /// can be read both from above and from the head of the table.
    pub const NUMBER_TILT: f32 = 0.6;
}

/// Where a prop is.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct PropPose {
    /// The index of its shape in [`Scenery::props`](crate::Scenery::props).
    pub prop: usize,
    /// Of its shape's origin, in table space.
    pub position: Vec3,
    /// From its shape's axes to the table's.
    pub rotation: Quat,
    /// A colour that takes the place of its own.
    pub highlight: Option<[u8; 3]>,
}

impl PropPose {
    /// A prop in its own colour.
    pub fn new(prop: usize, position: Vec3, rotation: Quat) -> Self {
        Self { prop, position, rotation, highlight: None }
    }

    /// Where a point of its shape is in table space.
    pub fn place(&self, point: Vec3) -> Vec3 {
        self.position + self.rotation * point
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
    /// From 0, invisible, to 1.
    pub opacity: f32,
}

impl CuePose {
    /// A cue with its tip at `tip`, pointing along the unit vector `forward`.
    pub fn new(tip: Vec3, forward: Vec3) -> Self {
        Self { tip, forward, opacity: 1.0 }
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

/// Many separate straight lines of one colour, such as the edges of collision shapes.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Wires {
    /// The ends of each line, in table space.
    pub lines: Vec<[Vec3; 2]>,
    /// The lines' colour.
    pub colour: [u8; 3],
    /// From 0, invisible, to 1.
    pub opacity: f32,
    /// In pixels.
    pub width: f32,
}

impl Wires {
    /// Opaque lines `width` pixels wide.
    pub fn new(lines: Vec<[Vec3; 2]>, colour: [u8; 3], width: f32) -> Self {
        Self { lines, colour, opacity: 1.0, width }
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
    /// What the texture [`PICTURE`](Self::PICTURE) shows. Every frame that needs it carries it, so
    /// it outlasts the loss of a device, and a renderer keeps it no longer than that.
    pub picture: Option<Arc<egui::ColorImage>>,
}

impl Interface {
    /// The texture that shows [`picture`](Self::picture).
    pub const PICTURE: egui::TextureId = egui::TextureId::User(0);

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
            picture: None,
        }
    }

    /// Carries the font's whole texture in place of its changes, for a renderer that is new.
    pub fn resend_font(&mut self, context: &egui::Context) {
        let font = egui::TextureId::default();
        let image = context.fonts(|fonts| fonts.image());
        let options = egui::epaint::TextureAtlas::texture_options();
        self.changed_textures.retain(|(id, _)| *id != font);
        self.changed_textures.push((font, egui::epaint::ImageDelta::full(image, options)));
    }
}

impl std::fmt::Debug for Interface {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "Interface({} primitives)", self.primitives.len())
    }
}
