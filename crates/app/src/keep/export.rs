//! A played shot for other programs: its trajectory as CSV, and its diagram as SVG or PNG.

use crate::desktop::{DesktopError, Picture, PicturePath, View};
use crate::format::session::trajectory;
use crate::format::svg;
use crate::session::Played;
use crate::trace::{Trace, traces};

/// In pixels.
const PICTURE_SIZE: [u32; 2] = [1920, 1080];

pub(crate) fn csv(played: &Played) -> Vec<u8> {
    let table = played.before.venue().spec.preset().map(|preset| preset.name());
    trajectory::csv(&played.shot, played.before.names(), table)
}

pub(crate) fn svg(played: &Played, title: &str) -> Vec<u8> {
    svg::drawing(title, played.before.venue().table(), &traces_of(played)).into_bytes()
}

pub(crate) fn png(played: &Played) -> Result<Vec<u8>, DesktopError> {
    let (traces, [width, height]) = (traces_of(played), PICTURE_SIZE);
    let colours = traces.iter().map(|trace| trace.colour);
    let balls = played.before.balls().iter().copied().zip(colours).collect();
    let path = |Trace { path, colour, .. }| PicturePath { points: path, colour, dotted: false };
    let kinds: Vec<_> = played.before.state().kinds.iter().copied().map(Some).collect();
    let picture = Picture {
        table: played.before.venue().table().clone(),
        balls,
        stroke: played.stroke(),
        paths: traces.into_iter().filter(|trace| trace.path.len() > 1).map(path).collect(),
        width,
        height,
        view: View::Overhead,
    };
    picture.with_kinds(&kinds)
}

/// Coloured by what each ball is, as on the screen, and labelled with what it is called.
fn traces_of(played: &Played) -> Vec<Trace> {
    let kinds = played.before.state().kinds.iter().map(|kind| kind.name());
    let mut traces = traces(kinds.zip(played.before.balls().iter()), &played.shot);
    for (trace, name) in traces.iter_mut().zip(played.before.names()) {
        trace.name.clone_from(name);
    }
    traces
}
