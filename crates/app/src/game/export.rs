//! A played shot for other programs: its trajectory as CSV, and its diagram as SVG or PNG.

use cueframe_formats::session::trajectory;
use cueframe_formats::svg;
use cueframe_formats::trace::{Trace, traces};
use cueframe_game_logic::PlayRecord;

use super::{Picture, PicturePath, View};

/// The size of an exported picture, in pixels.
const PICTURE_SIZE: [u32; 2] = [1920, 1080];

pub(crate) fn csv(played: &PlayRecord) -> Vec<u8> {
    trajectory::csv(played)
}

pub(crate) fn svg(played: &PlayRecord, title: &str) -> Vec<u8> {
    let setup = played.before.setup();
    svg::drawing(title, (setup.table(), &setup.prop_names), &traces_of(played), &played.shot)
        .into_bytes()
}

pub(super) fn picture(played: &PlayRecord) -> Picture {
    let traces = traces_of(played);
    let [width, height] = PICTURE_SIZE;
    let setup = played.before.setup();
    let colours = traces.iter().map(|trace| trace.colour).collect();
    let path = |Trace { path, colour, .. }| PicturePath { points: path, colour, dotted: false };
    let of_balls = traces.into_iter().filter(|trace| trace.path.len() > 1).map(path);
    Picture {
        table: setup.table().clone(),
        balls: played.before.balls().clone(),
        colours,
        prop_ids: setup.prop_names.clone(),
        stroke: played.stroke(),
        paths: of_balls.chain(PicturePath::of_props(setup.table(), &played.shot)).collect(),
        width,
        height,
        view: View::Overhead,
    }
}

/// Each trace has its ball's colour, as on the screen, and its ball's name.
fn traces_of(played: &PlayRecord) -> Vec<Trace> {
    let kinds = played.before.state().kinds.iter().map(|kind| kind.name());
    let mut traces = traces(kinds.zip(played.before.balls().iter()), &played.shot);
    for (trace, name) in traces.iter_mut().zip(played.before.names()) {
        trace.name.clone_from(name);
    }
    traces
}
