//! Guesses at a table of which one whole side is out of the picture.
//!
//! Two opposite sides meet at their vanishing point. Given a focal length, that point and the side
//! between them fix the table's plane, and its shape then places the fourth side. The focal length is
//! the one that puts the side pockets where they are seen, or else the most usual one.

use cueframe_physics::Table;
use glam::{DVec2, Vec3Swizzles};

use super::lines::Line;
use super::model::{Model, Ring};
use super::outlines::side_merit;
use super::quad::{self, Quad};
use super::raster::Raster;
use super::regions::Region;
use super::{outlines, pockets};

/// The shortest focal length tried, in the picture's longer side.
const FIRST_FOCAL: f64 = 0.35;
/// Each is this many times the last, which moves a side pocket by about a third of its mouth.
const FOCAL_STEP: f64 = 1.025;
const FOCALS: i32 = 100;
/// The sine of the least angle at which two sides meet.
const MIN_TURN: f64 = 0.15;
/// The picture may show this part of the fourth side, too little for its line to have been found.
const MAX_SEEN: f64 = 0.25;

/// Three sides of a region that runs out of the picture.
#[derive(Clone, Copy)]
pub(super) struct OpenOutline {
    /// Clockwise, the middle side's two ends, and then where the other two sides leave the picture.
    /// They are in parts of the picture's size.
    pub(super) corners: Quad,
    /// As for a closed outline.
    pub(super) merit: f64,
}

/// The best three of `lines`, which are in clockwise order.
pub(super) fn open_outline(region: &Region, lines: &[Line]) -> Option<OpenOutline> {
    let size = DVec2::new(region.width as f64, region.height as f64);
    let outline = |before: &Line, middle: &Line, after: &Line| {
        let turn = before.normal.perp_dot(middle.normal).min(middle.normal.perp_dot(after.normal));
        if turn < MIN_TURN {
            return None;
        }
        let leaving = |corner: DVec2, direction: DVec2| {
            let exits = (-corner / direction).max((size - corner) / direction);
            corner + direction * exits.min_element()
        };
        let first = before.meet(middle);
        let second = middle.meet(after);
        let third = leaving(second, after.normal.perp());
        let fourth = leaving(first, -before.normal.perp());
        let corners = [first, second, third, fourth];
        if !quad::could_be_table(corners, size) {
            return None;
        }
        let merit = side_merit(before, fourth, first, size)?
            + side_merit(middle, first, second, size)?
            + side_merit(after, second, third, size)?;
        let merit = outlines::filled_merit(region, corners, merit)?;
        Some(OpenOutline { corners: corners.map(|corner| corner / size), merit })
    };
    let pairs = || lines.iter().flat_map(|before| lines.iter().map(move |after| (before, after)));
    let all = lines.iter().flat_map(|middle| {
        pairs().filter_map(move |(before, after)| outline(before, middle, after))
    });
    all.max_by(|first, second| first.merit.total_cmp(&second.merit))
}

impl OpenOutline {
    /// The best model with an end missing, and the best with a long side missing.
    pub(super) fn models(&self, raster: &Raster, table: &Table) -> Vec<Model> {
        let blank = Model::new(table, raster.size);
        let hem = blank.ring(Ring::Hem)[2];
        let best = |(steps, depth): (usize, f64)| {
            let focals = (0..FOCALS).map(|step| FIRST_FOCAL * FOCAL_STEP.powi(step));
            let models = focals.filter_map(|focal| {
                let corners = quad::turned(self.closed(raster.size, focal, depth)?, steps);
                let model = blank.posed(Ring::Hem, corners, focal);
                Some((model, model.oddness() - pockets::advantage(&model, raster)))
            });
            models.min_by(|first, second| first.1.total_cmp(&second.1)).map(|(model, _)| model)
        };
        [(0, hem.z / hem.x), (1, hem.x / hem.z)].into_iter().filter_map(best).collect()
    }

    /// The corners of a rectangle that is `depth` times as deep as its middle side is long, if its
    /// fourth side is then out of the picture.
    fn closed(&self, size: DVec2, focal: f64, depth: f64) -> Option<Quad> {
        let focal = focal * size.max_element();
        let [first, second, third, fourth] =
            self.corners.map(|corner| ((corner - 0.5) * size / focal).extend(1.0));
        let away = first.cross(fourth).cross(second.cross(third)).try_normalize()?;
        let normal = away.cross(away.cross(first.cross(second)));
        let on_plane = |sight: glam::DVec3| sight * (first.dot(normal) / sight.dot(normal));
        let [first, second, fourth] = [first, second, fourth].map(on_plane);
        let away = away * (depth * first.distance(second)).copysign(away.dot(fourth - first));
        let points = [first, second, second + away, first + away];
        let corners = points.map(|point| point.xy() / point.z * focal + size / 2.0);
        let seen = quad::length_within(corners[2], corners[3], size);
        let is_open = seen < MAX_SEEN * corners[2].distance(corners[3]);
        let is_ahead = points.iter().all(|point| point.z > 0.0);
        (is_open && is_ahead && quad::could_be_table(corners, size)).then_some(corners)
    }
}
