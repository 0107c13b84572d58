//! The numbers that are fitted to a picture, and what is expected of them beforehand.
//!
//! Four corners give eight equations, and a pose with a focal length takes only seven. The rest of
//! the freedom is held by expectations: an optical centre near the middle of the picture, a table of
//! the named shape and a lens that bends little. Seen from straight above, a table says nothing of
//! the focal length, and the expectation of an ordinary lens settles that too.

use cueframe_physics::Table;
use glam::{DMat3, DQuat, DVec2, DVec3, Vec3Swizzles};

use super::least_squares::{forgiving, minimise};
use super::quad::{self, Quad};
use crate::Camera;

/// Where each quantity is among the values. Lengths in the picture are in its longer side.
const TURN: usize = 0;
/// The table's middle in the picture.
const MIDDLE: usize = 3;
/// The logarithm of the size of a metre there. Unlike the distance, it holds as the lens changes.
const SCALE: usize = 5;
/// The logarithm of the focal length.
const FOCAL: usize = 6;
const OPTICAL_CENTRE: usize = 7;
/// The logarithm of how much longer than its named shape the table is.
const STRETCH: usize = 9;
const DISTORTION: usize = 10;
/// The logarithm of the cushions' width over [`USUAL_CUSHION`].
const CUSHION: usize = 11;
/// By what part of their width the cushions' tops rise from the nose to the rail.
const RISE: usize = 12;
const VALUES: usize = 13;

/// From a cushion's nose to the outer edge of its cloth, in metres, on most tables of every game.
pub(super) const USUAL_CUSHION: f64 = 0.05;
/// A rail is about 5 mm higher than the nose.
const USUAL_RISE: f64 = 0.1;

/// Each quantity's usual value and spread. A phone's main lens has a focal length of 0.75, its wide
/// one 0.4, and a television camera's 1.5 to 3.
const EXPECTED: [(usize, f64, f64); 6] = [
    (FOCAL, 0.0, 0.55),
    (OPTICAL_CENTRE, 0.0, 0.03),
    (OPTICAL_CENTRE + 1, 0.0, 0.03),
    (STRETCH, 0.0, 0.015),
    (DISTORTION, 0.0, 0.03),
    (RISE, USUAL_RISE, 0.07),
];

/// The spread of the logarithm of the cushions' width. This expectation never gives way, or a blurred
/// picture could shrink the cushions to nothing.
const CUSHION_SPREAD: f64 = 0.35;

/// Cropped pictures and odd tables are common enough that an expectation gives way past this many
/// spreads.
const EXPECTATION_KNEE: f64 = 2.0;

/// The focal lengths from which a fit may start.
const FIRST_FOCALS: [f64; 8] = [0.35, 0.5, 0.7, 0.95, 1.3, 1.9, 2.8, 4.5];

/// How far a corner may be from its place, in the picture's longer side.
const CORNER_ERROR: f64 = 0.001;

/// The signs of x and z at each corner. Side `n` runs from corner `n` to the next.
const CORNER_SIGNS: [DVec2; 4] =
    [DVec2::new(-1.0, -1.0), DVec2::new(1.0, -1.0), DVec2::new(1.0, 1.0), DVec2::new(-1.0, 1.0)];

/// A line that runs round the table on its cushions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Ring {
    /// The cushions' noses, which bound the playing area.
    Nose,
    /// The outer edge of the cloth, where the cushions meet the rails.
    Hem,
}

/// A table and a camera that may explain a picture.
#[derive(Clone, Copy, Debug)]
pub(super) struct Model {
    values: [f64; VALUES],
    /// The rotation from which the fitted turn counts.
    first_rotation: DQuat,
    /// Of the picture, in pixels.
    size: DVec2,
    pub(super) half_size: DVec2,
    pub(super) nose_height: f64,
    pub(super) has_pockets: bool,
}

impl Model {
    /// The usual table in a picture of `size` pixels, with no pose yet.
    pub(super) fn new(table: &Table, size: DVec2) -> Self {
        let mut values = [0.0; VALUES];
        values[RISE] = USUAL_RISE;
        Self {
            values,
            first_rotation: DQuat::IDENTITY,
            size,
            half_size: table.half_size(),
            nose_height: table.nose_height(),
            has_pockets: !table.pockets().is_empty(),
        }
    }

    /// The model whose `ring` has its corners nearest to `corners`, and the misfit in squared
    /// standard deviations. The corners go clockwise, and the first side is a short one.
    pub(super) fn through(table: &Table, size: DVec2, ring: Ring, corners: Quad) -> (Self, f64) {
        let model = Self::new(table, size);
        let unit = CORNER_ERROR * size.max_element();
        let misses = |model: &Self, into: &mut Vec<f64>| {
            let camera = model.camera();
            for (point, pixel) in model.ring(ring).into_iter().zip(corners) {
                let view = camera.view(point);
                let miss = view.xy() * camera.focal / view.z - camera.sight(pixel).xy();
                into.extend((miss / unit).to_array());
            }
            // Corners say nothing of these, which would otherwise take up other errors.
            into.extend([model.values[CUSHION] * 1e2, model.values[DISTORTION] * 1e3]);
        };
        let starts = FIRST_FOCALS.map(|focal| {
            let start = model.posed(ring, corners, focal);
            let mut residuals = Vec::new();
            misses(&start, &mut residuals);
            // A start is rough, so its misses count for less than they will.
            let misfit: f64 = residuals.iter().map(|miss| miss * miss / 100.0).sum();
            (start, misfit + start.oddness())
        });
        let best = starts.into_iter().min_by(|first, second| first.1.total_cmp(&second.1));
        let mut model = best.map_or(model, |(start, _)| start);
        let cost = model.fit(40, misses);
        (model, cost - model.surprise())
    }

    /// The pose that the corners' homography gives for a perfect lens of a known focal length.
    pub(super) fn posed(mut self, ring: Ring, corners: Quad, focal: f64) -> Self {
        let focal_pixels = focal * self.size.max_element();
        let to_view = quad::homography(corners.map(|at| (at - self.size / 2.0) / focal_pixels));
        let reach = self.ring(ring)[2];
        let across = to_view.x_axis / (2.0 * reach.x);
        let along = to_view.y_axis / (2.0 * reach.z);
        let middle = to_view * DVec3::new(0.5, 0.5, 1.0);
        // The nearest pair of square axes lies evenly about the bisector of the two found.
        let bisector = (across.normalize() + along.normalize()).normalize();
        let normal = (across.normalize() - along.normalize()).normalize();
        let x_axis = (bisector + normal).normalize();
        let z_axis = (bisector - normal).normalize();
        let rotation = DMat3::from_cols(x_axis, z_axis.cross(x_axis), z_axis);
        self.first_rotation = DQuat::from_mat3(&rotation);
        let metre = (across.length() * along.length()).sqrt();
        self.values[MIDDLE] = focal * middle.x / middle.z;
        self.values[MIDDLE + 1] = focal * middle.y / middle.z;
        self.values[SCALE] = libm::log(focal * metre / middle.z);
        self.values[FOCAL] = libm::log(focal);
        self
    }

    /// Fits the model to the misses that `misses` appends, in standard deviations, and to what is
    /// expected. Returns the sum of the squares of both.
    pub(super) fn fit(&mut self, max_steps: usize, misses: impl Fn(&Self, &mut Vec<f64>)) -> f64 {
        let start = *self;
        minimise(&mut self.values, max_steps, |&values, into| {
            let model = Self { values, ..start };
            misses(&model, into);
            into.extend(model.departures());
        })
    }

    /// By how many spreads each quantity differs from what is expected.
    fn departures(&self) -> impl Iterator<Item = f64> {
        let yielding = EXPECTED.map(|(index, usual, spread)| {
            forgiving((self.values[index] - usual) / spread, EXPECTATION_KNEE)
        });
        yielding.into_iter().chain([self.values[CUSHION] / CUSHION_SPREAD, self.nearness()])
    }

    fn surprise(&self) -> f64 {
        self.departures().map(|departure| departure * departure).sum()
    }

    /// By how many spreads the lens is nearer than a lens that takes in a whole table usually is.
    fn nearness(&self) -> f64 {
        /// In table lengths from the middle, for a level view and for one straight down.
        const NEAREST: (f64, f64) = (0.4, 0.9);
        let position = self.camera().position;
        let steepness = position.y * position.y / position.length_squared();
        let nearest = (NEAREST.0 + (NEAREST.1 - NEAREST.0) * steepness) * 2.0 * self.half_size.y;
        libm::log(nearest / position.length()).max(0.0) / 0.2
    }

    /// How unlike a real photograph's the camera and table are, in squared standard deviations.
    pub(super) fn oddness(&self) -> f64 {
        /// The sine of the lowest usual angle from the table's middle up to the lens: 14°.
        const LOW: f64 = 0.24;
        /// The farthest usual lens, in table lengths from the middle.
        const FAR: f64 = 2.5;
        /// What an upside-down table costs. One on its side costs half as much.
        const UPSIDE_DOWN: f64 = 16.0;
        let Camera { position, to_view, .. } = self.camera();
        // From straight above, the table has no way up, and this is 0.
        let up = to_view.y_axis.xy();
        let roll = UPSIDE_DOWN * (up.length() + up.y) / 2.0;
        let lowness = libm::log(LOW * position.length() / position.y.max(1e-6)).max(0.0);
        let farness = libm::log(position.length() / (FAR * 2.0 * self.half_size.y)).max(0.0);
        self.surprise() + roll + (lowness / 0.25).powi(2) + (farness / 0.35).powi(2)
    }

    pub(super) fn camera(&self) -> Camera {
        let values = &self.values;
        let side = self.size.max_element();
        let focal = libm::exp(values[FOCAL]);
        let off_centre = DVec2::from_slice(&values[OPTICAL_CENTRE..]);
        let turn = DQuat::from_scaled_axis(DVec3::from_slice(&values[TURN..]));
        let stretch = DMat3::from_diagonal(DVec3::new(1.0, 1.0, libm::exp(values[STRETCH])));
        let to_view = DMat3::from_quat(turn * self.first_rotation) * stretch;
        let middle = (DVec2::from_slice(&values[MIDDLE..]) - off_centre).extend(focal)
            * libm::exp(-values[SCALE]);
        Camera {
            position: DVec3::Y * self.nose_height - to_view.inverse() * middle,
            to_view,
            focal: focal * side,
            centre: self.size / 2.0 + off_centre * side,
            distortion: values[DISTORTION] / (self.size / 2.0).length_squared(),
        }
    }

    /// From a cushion's nose to its hem, in metres of the named table.
    pub(super) fn cushion_width(&self) -> f64 {
        USUAL_CUSHION * libm::exp(self.values[CUSHION])
    }

    /// The corners of a ring in table space.
    pub(super) fn ring(&self, ring: Ring) -> [DVec3; 4] {
        let out = if ring == Ring::Hem { self.cushion_width() } else { 0.0 };
        CORNER_SIGNS.map(|signs| {
            let place = signs * (self.half_size + out);
            DVec3::new(place.x, self.nose_height + out * self.values[RISE], place.y)
        })
    }

    /// The most pixels by which two models disagree on a corner, whichever end each calls which.
    pub(super) fn distance(&self, other: &Self) -> f64 {
        let Some((own, others)) = self.corners(Ring::Hem).zip(other.corners(Ring::Hem)) else {
            return f64::INFINITY;
        };
        quad::gap(own, others).min(quad::gap(own, quad::turned(others, 2)))
    }

    /// The corners of a ring in the picture, if all are ahead of the camera.
    pub(super) fn corners(&self, ring: Ring) -> Option<Quad> {
        let camera = self.camera();
        let [first, second, third, fourth] = self.ring(ring).map(|point| camera.project(point));
        Some([first?, second?, third?, fourth?])
    }
}
