//! Reads a whole position from a picture: first the table, then its balls.

use cueframe_physics::{Preset, Table};
use glam::DVec2;

use crate::balls::find_balls;
use crate::{BallSet, CornersError, FoundBall, NoTable, Picture, TableView, find_table};

/// Finds the table and the balls on it.
pub fn read(picture: &Picture, equipment: &Equipment) -> Result<Reading, NoTable> {
    let view = find_table(picture, &equipment.table)?;
    Ok(find_balls(picture, view, equipment))
}

/// Finds the balls on a table whose cushions' noses meet at `corners`, given in any order.
pub fn read_with_corners(
    picture: &Picture,
    equipment: &Equipment,
    corners: [DVec2; 4],
) -> Result<Reading, CornersError> {
    let view = TableView::from_corners(picture, &equipment.table, corners)?;
    Ok(find_balls(picture, view, equipment))
}

/// What a picture shows.
#[derive(Clone, Debug, PartialEq)]
pub struct Reading {
    /// Where the table is.
    pub view: TableView,
    /// The balls on it.
    pub balls: Vec<FoundBall>,
    /// The balls' radius as seen, in metres. It is more than the named one on a smaller table.
    pub ball_radius: f64,
    /// Whether they are the plain balls of English pool. Reds then stand in for the solids, and
    /// yellows for the stripes.
    pub unnumbered: bool,
}

/// The table and balls that a picture is said to show.
#[derive(Clone, Debug, PartialEq)]
pub struct Equipment {
    /// The table to which places are scaled.
    pub table: Table,
    /// In metres.
    pub ball_radius: f64,
    /// Which balls there may be.
    pub set: BallSet,
}

impl Equipment {
    /// The height at which to cast a ball's pixel, where balls look `seen_radius` large. In metres.
    pub fn centre_height(&self, seen_radius: f64) -> f64 {
        self.seen_height(self.ball_radius, seen_radius)
    }

    /// Where a `height` above this table's cloth is in a view whose balls look `seen_radius` large.
    ///
    /// A view is fitted to the noses, so larger balls stand on a bed that is further below them.
    pub fn seen_height(&self, height: f64, seen_radius: f64) -> f64 {
        let nose = self.table.nose_height();
        nose - (nose - height) * seen_radius / self.ball_radius
    }

    /// A standard table with its own balls.
    pub fn of(preset: Preset) -> Self {
        let table = preset.table();
        let set = if preset == Preset::Snooker {
            BallSet::Snooker
        } else if table.pockets().is_empty() {
            BallSet::Carom
        } else {
            BallSet::Pool
        };
        Self { table, ball_radius: preset.ball().radius(), set }
    }
}
