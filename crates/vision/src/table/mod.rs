//! Finds the table in a picture, and the camera that saw it.
//!
//! `regions` finds stretches of even colour, `lines` their straight borders, and `outlines` the
//! quadrilaterals that those make. Each gets a `model` of a table and a camera, which `refine` moves
//! onto the cushions, and `evidence` says which of them is a real table. `search` runs it all.
//!
//! The *hem* is the outer edge of the cloth, where a cushion meets its rail.

mod baulk;
mod cloth;
mod evidence;
mod least_squares;
mod lines;
mod model;
mod open_end;
mod outlines;
mod pockets;
mod quad;
mod raster;
mod refine;
mod regions;
mod search;
mod section;
mod spots;
mod stations;

use cueframe_physics::Table;
use glam::DVec2;

use crate::{Camera, Picture};
use evidence::ramp;
use model::{Model, Ring};
use raster::Raster;

/// The longer side of the copy in which cushions are measured, in pixels. Edges are found to a small
/// part of a pixel, and in a larger copy they are only blurred over more.
const FINE_SIDE: u32 = 1280;

/// Given corners are sure up to the first of these costs, in squared standard deviations of misfit and
/// oddness, and not at all from the second.
const CORNERS_COST: (f64, f64) = (15.0, 45.0);

/// Finds the table that the picture is of. The end with a baulk line or a head string becomes +Z, or
/// else the end nearer to the camera.
pub fn find_table(picture: &Picture, table: &Table) -> Result<TableView, NoTable> {
    let raster = Raster::of(picture, FINE_SIDE);
    let candidates = search::candidates(&raster, table);
    let (model, sure) = search::choose(&candidates).ok_or(NoTable)?;
    let enlargement = f64::from(picture.size()[0]) / raster.size.x;
    TableView::of(&model, enlargement, sure, &raster).ok_or(NoTable)
}

/// Where a table is in a picture.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TableView {
    /// The pixels at which the lines of the cushions' noses meet, for (−X, −Z), (+X, −Z), (+X, +Z)
    /// and (−X, +Z). They may lie outside the picture.
    pub corners: [DVec2; 4],
    /// The camera, in the frame of the named table.
    pub camera: Camera,
    /// How sure the corners are, from 0 to 1.
    pub sure: f64,
}

/// No table was found in a picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("no table was found; take the picture from higher up, with all four cushions in view")]
pub struct NoTable;

/// Why four points cannot be a table's corners.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("these corners do not outline a table; put one where each two cushions meet")]
pub struct CornersError;

impl TableView {
    /// Below this, a view is doubtful and the player should check its corners.
    pub const SURE: f64 = 0.7;

    /// The view of a table whose cushions' noses meet at `corners`, given in any order. The
    /// perspective and any side pockets tell which sides are the long ones, and the ends are told
    /// apart as by [`find_table`].
    pub fn from_corners(
        picture: &Picture,
        table: &Table,
        corners: [DVec2; 4],
    ) -> Result<Self, CornersError> {
        let raster = Raster::of(picture, FINE_SIDE);
        let size = raster.size;
        let enlargement = f64::from(picture.size()[0]) / size.x;
        let corners = quad::clockwise(corners.map(|corner| corner / enlargement));
        if !quad::could_be_table(corners, size) {
            return Err(CornersError);
        }
        let [first, second] = [0, 1].map(|steps| {
            let corners = quad::turned(corners, steps);
            let (model, misfit) = Model::through(table, size, Ring::Nose, corners);
            let cost = misfit + model.oddness();
            (model, cost, cost - pockets::advantage(&model, &raster))
        });
        let (model, cost, _) = if first.2 <= second.2 { first } else { second };
        let sure = ramp(cost, CORNERS_COST.1, CORNERS_COST.0);
        let view = Self::of(&model, enlargement, sure, &raster);
        view.filter(|_| cost.is_finite()).ok_or(CornersError)
    }

    /// The view of a model that was fitted in a copy `enlargement` times smaller than the picture.
    fn of(model: &Model, enlargement: f64, sure: f64, raster: &Raster) -> Option<Self> {
        let corners = model.corners(Ring::Nose)?.map(|corner| corner * enlargement);
        let view = Self { corners, camera: model.camera().scaled(enlargement), sure };
        // The lines on a carom cloth are the same at both ends.
        let marked = if model.has_pockets { baulk::marked_end(model, raster) } else { None };
        Some(if marked.unwrap_or(view.camera.position.z) < 0.0 { view.half_turned() } else { view })
    }

    /// Whether the corners can be used without being checked.
    pub fn is_sure(&self) -> bool {
        self.sure >= Self::SURE
    }

    /// The same view with the table's two ends exchanged.
    #[must_use]
    pub fn half_turned(&self) -> Self {
        Self { corners: quad::turned(self.corners, 2), camera: self.camera.half_turned(), ..*self }
    }
}
