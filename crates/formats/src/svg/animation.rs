//! Balls and props that move, by SVG's own animation, so that the picture needs no script.

use std::fmt::{self, Display};

use cueframe_physics::{Shot, Table};

use super::{Drawing, Point, from_above};
use crate::trace::Trace;

/// The seconds between samples of a ball that moves. Each of its events is a sample too.
const STEP: f64 = 0.04;
/// A longer shot is sampled less often.
const MAX_SAMPLES: f64 = 1000.0;
/// The balls rest for this many seconds of the shot before it is played again.
const PAUSE: f64 = 1.0;

/// As [`drawing`](super::drawing), with the balls playing `shot` over and over at `speed` times
/// its real pace.
pub fn animation(
    title: &str,
    (table, prop_ids): (&Table, &[String]),
    traces: &[Trace],
    shot: &Shot,
    speed: f64,
) -> String {
    Drawing { title, table, prop_ids, traces, shot, playback: Some(Playback { shot, speed }) }
        .to_string()
}

#[derive(Clone, Copy)]
pub(super) struct Playback<'a> {
    shot: &'a Shot,
    speed: f64,
}

impl Playback<'_> {
    /// The seconds of the shot after which it is played again.
    pub(super) fn period(self) -> f64 {
        self.shot.duration() + PAUSE
    }

    /// Writes an `element` that gives an attribute its `value` at each of `times`, over and over.
    pub(super) fn animate<Value: Display>(
        self,
        svg: &mut fmt::Formatter,
        element: &str,
        times: &[f64],
        value: impl Fn(f64) -> Value,
    ) -> fmt::Result {
        let keys = times.iter().map(|time| format!("{:.5}", time / self.period()));
        let values = times.iter().map(|&time| value(time).to_string());
        write!(
            svg,
            r#"<{element} dur="{:.3}s" repeatCount="indefinite" keyTimes="{}" values="{}"/>"#,
            self.period() / self.speed,
            keys.collect::<Vec<_>>().join(";"),
            values.collect::<Vec<_>>().join(";"),
        )
    }

    /// For each ball, the element that moves the group that it is in. The group is drawn where the
    /// ball ends, so a viewer that cannot animate shows the still picture.
    pub(super) fn movements(self) -> impl Iterator<Item: Display> {
        let shot = self.shot;
        let mut events = vec![Vec::new(); shot.ball_count()];
        for event in shot.events() {
            event.changes().iter().for_each(|change| events[change.ball()].push(event.time()));
        }
        let step = STEP.max(shot.duration() / MAX_SAMPLES);
        events.into_iter().enumerate().map(move |(ball, mut times)| {
            let last = times.last().copied().unwrap_or(0.0);
            times.extend((0..).map(|n| f64::from(n) * step).take_while(|&time| time <= last));
            times.push(self.period());
            times.sort_by(f64::total_cmp);
            times.dedup();
            Movement { playback: self, ball, times }
        })
    }
}

struct Movement<'a> {
    playback: Playback<'a>,
    ball: usize,
    /// From 0 to the end of the pause, in seconds.
    times: Vec<f64>,
}

impl Display for Movement<'_> {
    fn fmt(&self, svg: &mut fmt::Formatter) -> fmt::Result {
        let shot = self.playback.shot;
        let end = shot.final_state(self.ball).position;
        let shift = |time| {
            let position = shot.state_at(self.ball, time).map_or(end, |state| state.position);
            Point(from_above(position - end))
        };
        let element = r#"animateTransform attributeName="transform" type="translate""#;
        self.playback.animate(svg, element, &self.times, shift)
    }
}
