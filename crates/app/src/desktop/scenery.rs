//! Shorter names for parts of [`look`](super::look).

use cueframe_physics::Table;
use cueframe_render::Scenery;

pub(super) use super::look::{ball_colour, cue_drawn_back as cue_pose};

pub(super) fn scenery(table: &Table) -> Scenery {
    super::look::scenery(table, None)
}
