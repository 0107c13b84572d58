//! Showing each player the other's cue. Aims travel a few times a second, and are smoothed here.

use cueframe_formats::online::{Request, SentAction};
use cueframe_game_logic::{Action, Call, Play};
use cueframe_physics::Stroke;
use glam::{DVec2, FloatExt};

use crate::game::aim::Aim;
use crate::game::state::{Phase, State, TableState, Wait};

/// The least time between two aims that are sent, in seconds.
const SEND_EVERY: f64 = 0.1;
/// The other's cue covers 1 − 1/e of its way in this many seconds, so it still moves at the next aim.
const EASE: f64 = 0.09;
/// It has arrived once it is off by less than this many degrees, millimetres, hundredths of a
/// radius and tenths of a metre a second, all told.
const ARRIVED: f64 = 0.01;

/// What the room has been told of the player's aim.
#[derive(Default)]
pub(super) struct OwnCue {
    /// The last aim that was sent, and the number of its play.
    sent: Option<(u32, Action)>,
    /// When the next may be sent.
    free_at: f64,
    /// Whether a newer aim waits for that time.
    is_behind: bool,
}

/// The other player's cue and cue ball, as they are shown.
#[derive(Clone, Copy)]
pub(super) struct OthersCue {
    aim: Aim,
    /// Where the cue ball is, as (x, z).
    place: DVec2,
    call: Option<Call>,
    is_moving: bool,
}

impl OwnCue {
    pub(super) fn due(&self) -> Option<f64> {
        self.is_behind.then_some(self.free_at)
    }
}

impl OthersCue {
    /// The cue as every turn begins with it.
    pub(super) fn at(table: &TableState) -> Self {
        let position = table.session.position();
        let place = position.state().place(position.cue_ball());
        Self { aim: table.aim, place, call: None, is_moving: false }
    }

    /// Moves for `seconds` toward `wanted` with the ball at `place`, and turns the shorter way.
    fn follow(&mut self, wanted: Aim, place: DVec2, seconds: f64) {
        let aim = &mut self.aim;
        let turn = (wanted.azimuth - aim.azimuth + 180.0).rem_euclid(360.0) - 180.0;
        let gap = turn.abs()
            + (wanted.elevation - aim.elevation).abs()
            + 1000.0 * place.distance(self.place)
            + 100.0 * wanted.tip.distance(aim.tip)
            + 10.0 * (wanted.speed - aim.speed).abs();
        let left = (-seconds / EASE).exp();
        self.is_moving = gap * left >= ARRIVED;
        let left = if self.is_moving { left } else { 0.0 };
        aim.azimuth = wanted.azimuth - turn * left;
        aim.elevation = wanted.elevation.lerp(aim.elevation, left);
        aim.speed = wanted.speed.lerp(aim.speed, left);
        aim.tip = wanted.tip.lerp(aim.tip, left);
        self.place = place.lerp(self.place, left);
    }
}

impl State {
    /// The stroke that the other player is preparing, as it is to be shown now.
    pub(in crate::game::state) fn others_stroke(&self) -> Option<Stroke> {
        self.others_cue()?.aim.stroke(self.position().cue_ball()).ok()
    }

    pub(in crate::game::state) fn others_call(&self) -> Option<Call> {
        self.others_cue()?.call
    }

    pub(in crate::game::state) fn is_others_cue_moving(&self) -> bool {
        self.others_cue().is_some_and(|cue| cue.is_moving)
    }

    /// There is no cue while the other player is away, or is answering the referee.
    fn others_cue(&self) -> Option<&OthersCue> {
        let state = self.position().state();
        let is_there = self.online.room.as_ref()?.is_joined()
            && self.online_view()?.status.seats[state.shooter.index()].is_connected;
        let is_aiming = matches!(self.phase, Phase::Online(Wait::Other)) && state.offer.is_none();
        Some(&self.online.table.as_ref()?.others_cue).filter(|_| is_there && is_aiming)
    }

    pub(super) fn move_others_cue(&mut self, seconds: f64) {
        let wanted = self.online.room.as_ref().and_then(|room| room.aim);
        let Some((mut cue, play)) = self.others_cue().copied().zip(wanted) else { return };
        let home = self.online_view().map(|view| view.session.position());
        let home = home.map_or(cue.place, |position| position.state().place(position.cue_ball()));
        let before = cue.place;
        cue.follow(Aim::of(play.stroke), play.place.unwrap_or(home), seconds);
        cue.call = play.call;
        if cue.place != before {
            let shooter = self.session().shooter();
            // On its way, the ball waits wherever it may not lie.
            self.session_mut().place_cue_ball(shooter, cue.place).ok();
        }
        self.online.table.iter_mut().for_each(|table| table.others_cue = cue);
    }

    /// Tells the room of the player's aim, if that has changed and the last was sent a while ago.
    pub(super) fn show_own_cue(&mut self) {
        let stroke = self.stroke().filter(|_| self.phase.is_stroke() && self.is_online());
        let action = stroke.map(|stroke| {
            let mut play = Play::new(stroke);
            play.call = self.call();
            self.with_place(Action::Play(play))
        });
        let online = &mut self.online;
        let Some((table, room)) = online.table.as_mut().zip(online.room.as_ref()) else { return };
        let cue = &mut table.own_cue;
        cue.is_behind = false;
        let Some((view, action)) = room.view.as_ref().zip(action) else { return };
        if !room.is_joined() || cue.sent == Some((view.plays, action)) {
            return;
        }
        if online.wire.now < cue.free_at {
            return cue.is_behind = true;
        }
        cue.sent = Some((view.plays, action));
        cue.free_at = online.wire.now + SEND_EVERY;
        let action = SentAction::new(action, view.session.position());
        room.tell(&mut online.wire, &Request::Aim { play: view.plays, action });
    }

    /// Has the aim sent again, for whoever has just come.
    pub(super) fn repeat_own_cue(&mut self) {
        self.online.table.iter_mut().for_each(|table| table.own_cue.sent = None);
    }
}
