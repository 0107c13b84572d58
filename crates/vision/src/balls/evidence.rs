//! All that is measured in the picture before any ball is looked for.

use super::backdrop::Backdrop;
use super::contrast::{Contrast, contrasts};
use super::edges::Edges;
use super::grid::Grid;
use super::stage::Stage;
use super::sums::Colour;
use crate::{Equipment, Picture, TableView};

pub(super) struct Evidence {
    pub(super) stage: Stage,
    pub(super) colours: Grid<Colour>,
    pub(super) backdrop: Backdrop,
    pub(super) contrasts: Grid<Contrast>,
    pub(super) edges: Edges,
}

impl Evidence {
    /// For balls of about this radius in metres. `None` if the table is out of the picture.
    pub(super) fn gather(
        picture: &Picture,
        view: &TableView,
        equipment: &Equipment,
        radius: f64,
    ) -> Option<Self> {
        let stage = Stage::new(picture, view, equipment, radius)?;
        let colours = stage.cut(picture);
        let backdrop = Backdrop::new(&stage, &colours);
        let contrasts = contrasts(&stage, &colours, &backdrop);
        let edges = Edges::new(&colours.blurred(), &contrasts, &backdrop);
        Some(Self { stage, colours, backdrop, contrasts, edges })
    }
}
