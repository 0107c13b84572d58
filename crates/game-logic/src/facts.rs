//! A shot as a referee sees it: what touched what, in order, and where the balls stopped.

use cueframe_physics::{Event, EventKind, Fate, Shot};
use glam::DVec2;

/// Something that a rule can depend on. Balls are indices.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fact {
    /// The tip slid off the cue ball.
    Miscue,
    /// Two balls touched, in either order.
    Touch(usize, usize),
    /// A ball touched a cushion.
    Cushion(usize),
    /// A ball dropped.
    Pocketed {
        /// The ball.
        ball: usize,
        /// The pocket's index on the table.
        pocket: usize,
    },
    /// A ball left the table.
    OffTable(usize),
}

/// All that the rules are told about a shot.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Facts {
    timeline: Vec<(f64, Fact)>,
    resting_places: Vec<Option<DVec2>>,
}

impl Facts {
    /// Facts with their times in seconds, in order, and each ball's last place as (x, z): `None`
    /// for a ball out of play.
    pub fn new(timeline: Vec<(f64, Fact)>, resting_places: Vec<Option<DVec2>>) -> Self {
        Self { timeline, resting_places }
    }

    /// The facts of a simulated shot.
    pub fn of(shot: &Shot) -> Self {
        let timed = |event: Event<'_>| Some((event.time(), fact_of(&event, shot)?));
        let place = |ball| {
            let position = shot.final_state(ball).position;
            shot.state_at(ball, shot.duration()).map(|_| DVec2::new(position.x, position.z))
        };
        Self::new(
            shot.events().filter_map(timed).collect(),
            (0..shot.ball_count()).map(place).collect(),
        )
    }

    /// Each fact with its time in seconds. Contacts that happened at once share a time.
    pub fn timeline(&self) -> &[(f64, Fact)] {
        &self.timeline
    }

    /// The balls that `ball` touched, in order, once for each touch.
    pub fn touched_by(&self, ball: usize) -> impl Iterator<Item = usize> {
        self.timeline.iter().filter_map(move |&(_, fact)| {
            let Fact::Touch(first, second) = fact else { return None };
            (first == ball).then_some(second).or((second == ball).then_some(first))
        })
    }

    /// Where a ball stopped, as (x, z), if it is still in play.
    pub fn resting_place(&self, ball: usize) -> Option<DVec2> {
        self.resting_places.get(ball).copied().flatten()
    }
}

fn fact_of(event: &Event<'_>, shot: &Shot) -> Option<Fact> {
    let changes = event.changes();
    let ball = changes.first()?.ball();
    match event.kind() {
        EventKind::Miscue => Some(Fact::Miscue),
        EventKind::Ball => Some(Fact::Touch(ball, changes.get(1)?.ball())),
        EventKind::Cushion => Some(Fact::Cushion(ball)),
        EventKind::Pocket => {
            let Fate::Pocketed { pocket } = shot.fate(ball) else { return None };
            Some(Fact::Pocketed { ball, pocket })
        }
        EventKind::OffTable => Some(Fact::OffTable(ball)),
        EventKind::Strike
        | EventKind::Land
        | EventKind::Roll
        | EventKind::Spin
        | EventKind::Stop => None,
        _ => None,
    }
}
