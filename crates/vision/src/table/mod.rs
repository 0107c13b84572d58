//! Finds the table in a picture, and the camera that saw it.

mod least_squares;
mod model;
mod quad;

use cueframe_physics::Table;
use glam::DVec2;

use crate::{Camera, Picture};
use model::{Model, Ring};

/// Finds the table that fills most of the picture.
pub fn find_table(_picture: &Picture, _table: &Table) -> Result<TableView, NoTable> {
    Err(NoTable)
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

    /// The view of a table whose cushions' noses meet at `corners`, given in any order. The end
    /// nearer to the camera becomes +Z.
    pub fn from_corners(
        picture: &Picture,
        table: &Table,
        corners: [DVec2; 4],
    ) -> Result<Self, CornersError> {
        Self::from_corners_alone(picture.size(), table, corners)
    }

    /// The same from the picture's `size` alone, which is quick enough for every frame of a drag.
    /// Only the perspective then tells which sides are the long ones.
    pub fn from_corners_alone(
        size: [u32; 2],
        table: &Table,
        corners: [DVec2; 4],
    ) -> Result<Self, CornersError> {
        let size = DVec2::from(size.map(f64::from));
        let corners = quad::clockwise(corners);
        if !quad::is_convex(corners) || quad::area(corners) < 0.002 * size.x * size.y {
            return Err(CornersError);
        }
        let [first, second] = [0, 1].map(|steps| {
            let corners = quad::turned(corners, steps);
            let (model, misfit) = Model::through(table, size, Ring::Nose, corners);
            (model, misfit + model.oddness())
        });
        let (model, cost) = if first.1 <= second.1 { first } else { second };
        let sure = (1.5 - cost / 30.0).clamp(0.0, 1.0);
        let corners = model.corners(Ring::Nose).filter(|_| cost.is_finite()).ok_or(CornersError)?;
        let view = Self { corners, camera: model.camera(), sure };
        Ok(if view.camera.position.z < 0.0 { view.half_turned() } else { view })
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
