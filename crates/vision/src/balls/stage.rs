//! What the camera says of a ball at each pixel: where it stands, and how large it must look.
//!
//! The search works on a cut of the picture that holds the table, at a size that suits the balls.
//! Points in `Vec2` are pixels of that cut.

use glam::{DVec2, DVec3, Mat2, Vec2};

use super::grid::{Grid, centre_of};
use super::sums::Colour;
use crate::{Camera, Equipment, Picture, TableView};

/// The radius in pixels to which the farthest ball is reduced. More shows nothing new.
const FAR_RADIUS: f64 = 9.5;
/// Small balls are enlarged at most this much, so that their edges are traced more finely.
const MAX_ENLARGEMENT: f64 = 1.5;
/// Bounds the time and the memory when the near end of the table looks much larger than the far.
const MAX_PIXELS: f64 = 900_000.0;
/// How far beyond a cushion's nose a ball can show, with room to see what is round it, in radii.
pub(super) const BEYOND_NOSE: f32 = 2.5;

pub(super) struct Stage {
    camera: Camera,
    /// The cut's top left corner, in pixels of the picture.
    origin: DVec2,
    /// Pixels of the cut for each of the picture.
    zoom: f64,
    size: [usize; 2],
    half_size: DVec2,
    mouths: Vec<DVec2>,
    /// Of the balls' centres, in metres.
    height: f64,
    /// The balls' radius in metres, on a table of the named size.
    pub(super) radius: f64,
    /// By what share a ball in the picture's corner is longer than the camera expects, along the line
    /// from the picture's centre. It grows with the square of the distance, as a lens's own does.
    pub(super) stretch: f32,
    picture_centre: DVec2,
    pub(super) noses: [Nose; 4],
}

/// The outline of a ball, which is an ellipse away from the picture's centre.
#[derive(Clone, Copy)]
pub(super) struct Disc {
    pub(super) centre: Vec2,
    /// Takes the unit circle to the outline, with x to the right and y down.
    pub(super) axes: Mat2,
    pub(super) inverse: Mat2,
    /// The mean radius in pixels.
    pub(super) radius: f32,
    /// Where the ball stands: (x, z) in metres.
    pub(super) place: DVec2,
    /// How far it is from the camera, in metres.
    pub(super) distance: f64,
}

/// The line of a cushion's nose in the picture.
#[derive(Clone, Copy)]
pub(super) struct Nose {
    start: Vec2,
    along: Vec2,
    outward: Vec2,
    pub(super) length: f32,
    /// A ball's radius in pixels at the two ends.
    radii: [f32; 2],
    /// Whether the camera is behind this cushion, which then hides the foot of a ball beside it.
    is_near: bool,
}

impl Stage {
    /// `None` if no part of the table is in the picture.
    pub(super) fn new(
        picture: &Picture,
        view: &TableView,
        equipment: &Equipment,
        radius: f64,
    ) -> Option<Self> {
        let table = &equipment.table;
        let height = equipment.centre_height(radius);
        let half_size = table.half_size();
        let signs = [DVec2::NEG_ONE, DVec2::new(1.0, -1.0), DVec2::ONE, DVec2::new(-1.0, 1.0)];
        let mut radii = [0.0; 4];
        let (mut low, mut high) = (DVec2::INFINITY, DVec2::NEG_INFINITY);
        for (index, corner) in view.corners.into_iter().enumerate() {
            let place = signs[index] * half_size;
            radii[index] =
                view.camera.apparent_radius(DVec3::new(place.x, height, place.y), radius)?;
            let margin = 2.0 * f64::from(BEYOND_NOSE) * radii[index];
            low = low.min(corner - margin);
            high = high.max(corner + margin);
        }
        let origin = low.max(DVec2::ZERO).floor();
        let extent = high.min(DVec2::from(picture.size().map(f64::from))) - origin;
        let zoom = (FAR_RADIUS / radii.into_iter().fold(f64::INFINITY, f64::min))
            .min(MAX_ENLARGEMENT * picture.scale().x)
            .min((MAX_PIXELS / extent.element_product()).sqrt());
        let size = (extent * zoom).to_array().map(|side| side as usize);
        if extent.min_element() <= 0.0 || size.iter().any(|&side| side < FAR_RADIUS as usize) {
            return None;
        }
        let corners = view.corners.map(|corner| ((corner - origin) * zoom).as_vec2());
        let middle = corners.into_iter().sum::<Vec2>() / 4.0;
        let eye = view.camera.position();
        let noses = [0, 1, 2, 3].map(|from| {
            let to = (from + 1) % 4;
            let along = (corners[to] - corners[from]).normalize_or(Vec2::X);
            let side = (signs[from] + signs[to]) / 2.0;
            Nose {
                start: corners[from],
                along,
                outward: along.perp() * along.perp().dot(corners[from] - middle).signum(),
                length: corners[from].distance(corners[to]),
                radii: [from, to].map(|end| (radii[end] * zoom).max(1.0) as f32),
                is_near: side.dot(DVec2::new(eye.x, eye.z)) > side.abs().dot(half_size),
            }
        });
        let picture_centre = DVec2::from(picture.size().map(f64::from)) / 2.0;
        let mouths = table.pockets().iter().map(|pocket| pocket.mouth).collect();
        Some(Self {
            camera: view.camera,
            origin,
            zoom,
            size,
            half_size,
            mouths,
            height,
            radius,
            stretch: 0.0,
            picture_centre,
            noses,
        })
    }

    /// Keeps the cut for balls of a slightly different radius.
    pub(super) fn resize_balls(&mut self, equipment: &Equipment, radius: f64) {
        self.radius = radius;
        self.height = equipment.centre_height(radius);
    }

    /// The cut's colours.
    pub(super) fn cut(&self, picture: &Picture) -> Grid<Colour> {
        let [width, height] = picture.working_size().map(|side| side as usize);
        let (scale, bytes) = (picture.scale(), picture.rgb());
        // Each pixel is a mean under a tent as wide as the coarser of the two grids needs.
        let taps = |count: usize, axis: usize, limit: usize| -> Vec<(usize, Vec<f32>)> {
            let reach = (scale[axis] / self.zoom).max(1.0);
            let taps_of = |index| {
                let middle = self.in_picture(centre_of(index, index))[axis] * scale[axis] - 0.5;
                let first = ((middle - reach + 1.0) as usize).min(limit - 1);
                let last = ((middle + reach) as usize).clamp(first, limit - 1);
                let tent = |tap| (1.0 - (tap as f64 - middle).abs() / reach).max(1e-6) as f32;
                let total: f32 = (first..=last).map(tent).sum();
                (first, (first..=last).map(|tap| tent(tap) / total).collect())
            };
            (0..count).map(taps_of).collect()
        };
        let (columns, rows) = (taps(self.size[0], 0, width), taps(self.size[1], 1, height));
        let mut cut = Grid::filled(self.size[0], self.size[1], Colour::ZERO);
        let mut line = vec![0.0; 3 * width];
        for ((first, weights), row) in rows.iter().zip(cut.cells.chunks_mut(self.size[0])) {
            line.fill(0.0);
            for (weight, source) in weights.iter().zip(bytes.chunks(3 * width).skip(*first)) {
                let weight = weight / 255.0;
                line.iter_mut()
                    .zip(source)
                    .for_each(|(sum, &byte)| *sum += weight * f32::from(byte));
            }
            for ((first, weights), colour) in columns.iter().zip(row) {
                for (weight, source) in weights.iter().zip(line[3 * first..].chunks_exact(3)) {
                    *colour += Colour::from_slice(source) * *weight;
                }
            }
        }
        cut
    }

    pub(super) fn in_picture(&self, point: Vec2) -> DVec2 {
        point.as_dvec2() / self.zoom + self.origin
    }

    pub(super) fn in_cut(&self, pixel: DVec2) -> Vec2 {
        ((pixel - self.origin) * self.zoom).as_vec2()
    }

    /// A disc's radius in pixels of the picture.
    pub(super) fn radius_in_picture(&self, disc: &Disc) -> f64 {
        f64::from(disc.radius) / self.zoom
    }

    /// The outline of the ball whose centre shows at a point. `None` above the horizon.
    pub(super) fn disc(&self, centre: Vec2) -> Option<Disc> {
        let pixel = self.in_picture(centre);
        let place = self.camera.cast(pixel, self.height)?;
        let middle = DVec3::new(place.x, self.height, place.y);
        let (sight, distance) = (middle - self.camera.position()).normalize_and_length();
        let right =
            self.camera.ray(pixel + DVec2::X).reject_from_normalized(sight).try_normalize()?;
        let axis = |direction: DVec3| {
            let end = |sign: f64| self.camera.project(middle + direction * sign * self.radius);
            Some(((end(1.0)? - end(-1.0)?) * self.zoom / 2.0).as_vec2())
        };
        let (across, down) = (axis(right)?, axis(sight.cross(right))?);
        let outward = ((pixel - self.picture_centre) / self.picture_centre.length())
            .as_vec2()
            .clamp_length_max(1.0);
        let stretched = |axis: Vec2| axis + outward * outward.dot(axis) * self.stretch;
        let axes = Mat2::from_cols(stretched(across), stretched(down * down.y.signum()));
        let radius = axes.determinant().abs().sqrt();
        (radius > 0.5).then(|| Disc {
            centre,
            axes,
            inverse: axes.inverse(),
            radius,
            place,
            distance,
        })
    }

    /// How far the disc would have to move to be that of a ball clear of the cushions, in its radii.
    ///
    /// It is measured in the picture, where a low view makes an error in depth count for little.
    pub(super) fn trespass(&self, disc: &Disc) -> f32 {
        let room = (self.half_size - self.radius).max(DVec2::ZERO);
        self.radii_to(disc, disc.place.clamp(-room, room))
    }

    /// How far a ball is from the middle of the nearest pocket's mouth, in radii.
    pub(super) fn radii_from_pocket(&self, disc: &Disc) -> f32 {
        self.mouths.iter().map(|&mouth| self.radii_to(disc, mouth)).fold(f32::INFINITY, f32::min)
    }

    /// How far the discs would have to move apart for their balls not to overlap, in radii.
    pub(super) fn overlap(&self, disc: &Disc, other: &Disc) -> f32 {
        let apart = disc.place - other.place;
        if apart.length() >= 2.0 * self.radius {
            return 0.0;
        }
        self.radii_to(disc, other.place + apart.normalize_or(DVec2::X) * 2.0 * self.radius)
    }

    /// The sine of the angle above the cloth at which a ball is seen.
    pub(super) fn steepness(&self, disc: &Disc) -> f32 {
        ((self.camera.position().y - self.height) / disc.distance).clamp(0.0, 1.0) as f32
    }

    /// Where the centre of a ball that stands at a place shows.
    pub(super) fn centre_at(&self, place: DVec2) -> Option<Vec2> {
        Some(self.in_cut(self.camera.project(DVec3::new(place.x, self.height, place.y))?))
    }

    fn radii_to(&self, disc: &Disc, place: DVec2) -> f32 {
        self.centre_at(place).map_or(f32::INFINITY, |point| disc.radii_to(point))
    }

    /// How far a point is beyond the nose of a near cushion, in radii. It is negative in front.
    pub(super) fn behind_cushion(&self, point: Vec2) -> f32 {
        let near = self.noses.iter().filter(|nose| nose.is_near);
        near.map(|nose| nose.locate(point).y).fold(f32::NEG_INFINITY, f32::max)
    }

    /// How far a point is beyond the nose of any cushion, in radii. It is negative on the bed.
    pub(super) fn beyond_noses(&self, point: Vec2) -> f32 {
        self.noses.iter().map(|nose| nose.locate(point).y).fold(f32::NEG_INFINITY, f32::max)
    }

    /// A ball's radius in pixels, at about the middle of the table.
    pub(super) fn usual_radius(&self) -> f32 {
        4.0 / self.noses.iter().map(|nose| nose.radii[0].recip()).sum::<f32>()
    }
}

impl Disc {
    /// The point that is so many radii to the right of the centre and below it.
    pub(super) fn point(&self, offset: Vec2) -> Vec2 {
        self.centre + self.axes * offset
    }

    pub(super) fn offset_of(&self, point: Vec2) -> Vec2 {
        self.inverse * (point - self.centre)
    }

    pub(super) fn radii_to(&self, point: Vec2) -> f32 {
        self.offset_of(point).length()
    }

    /// Whether a point is within `reach` radii of the centre of a nearer ball.
    pub(super) fn is_hidden(&self, point: Vec2, others: &[Self], reach: f32) -> bool {
        others.iter().any(|other| other.distance < self.distance && other.radii_to(point) < reach)
    }

    pub(super) fn scaled(self, factor: f32) -> Self {
        let (axes, inverse) = (self.axes * factor, self.inverse / factor);
        Self { axes, inverse, radius: self.radius * factor, ..self }
    }
}

impl Nose {
    pub(super) fn radius_at(&self, along: f32) -> f32 {
        let share = (along / self.length).clamp(0.0, 1.0);
        self.radii[0] + (self.radii[1] - self.radii[0]) * share
    }

    /// Gives how far along the nose a point is, in pixels, and how far outside it, in radii.
    ///
    /// Radii shrink towards the vanishing point, so a line that is parallel to the cushion on the
    /// table keeps one distance.
    pub(super) fn locate(&self, point: Vec2) -> Vec2 {
        let along = (point - self.start).dot(self.along);
        Vec2::new(along, (point - self.start).dot(self.outward) / self.radius_at(along))
    }

    /// The reverse of `locate`.
    pub(super) fn point(&self, along: f32, outside: f32) -> Vec2 {
        self.start + self.along * along + self.outward * outside * self.radius_at(along)
    }
}
