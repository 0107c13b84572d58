//! From the aim to the hit.

use std::cell::RefCell;
use std::sync::Arc;

use cueframe_game_logic::{Action, Cue, Play, Stage};
use cueframe_physics::Stroke;

use super::games::BREAK_SPEED;
use super::{Awaiting, Moment, State};
use crate::desktop::aim::{Aim, speed_at};
use crate::desktop::command::{AimCommand, Drawer, SwingCommand};
use crate::desktop::look::SWING;
use crate::session::{Played, Position, Slot};

/// Space held for less than this is a tap, which shoots at the power already set; in seconds.
const TAP: f64 = 0.2;
/// From the end of a tap to full power, in seconds.
const CHARGE: f64 = 3.0;
/// How far the cue moves for a point of the mouse's movement, in metres.
const DRAW_PER_POINT: f64 = 0.001;
/// The cue's speed over the mouse's, so that a break is within a hand's reach.
const STROKE_GAIN: f64 = 2.5;
/// A practice session keeps this many of its shots.
const MOST_PRACTICE_PLAYS: usize = 200;

/// A stroke whose power is being given by hand.
#[derive(Clone, Copy, Debug)]
pub(in crate::desktop) enum Swing {
    /// Space has been held for this many seconds.
    Charge(f64),
    Mouse {
        /// From the tip to the ball, in metres.
        gap: f64,
        /// The metres and seconds of the forward movement so far.
        push: (f64, f64),
    },
}

/// A position, a stroke and that stroke lifted. Each frame asks for it several times, and among
/// props it is slow to find.
#[derive(Default)]
pub(super) struct LastLift(RefCell<Option<(Position, Stroke, Stroke)>>);

impl LastLift {
    fn of(&self, stroke: Stroke, position: &Position) -> Stroke {
        let mut last = self.0.borrow_mut();
        if let Some((from, asked, lifted)) = &*last
            && from.is(position)
            && *asked == stroke
        {
            return *lifted;
        }
        let lifted = Cue::STANDARD.lifted(stroke, position.venue().table(), position.balls());
        *last = Some((position.clone(), stroke, lifted));
        lifted
    }
}

impl State {
    /// The stroke being prepared or shown, with the cue lifted over whatever is in its way.
    pub(in crate::desktop) fn stroke(&self) -> Option<Stroke> {
        match self.awaiting() {
            Awaiting::Stroke => self.lifted(self.charged_aim()),
            Awaiting::Computer => Some(self.computers_play()?.stroke),
            Awaiting::Balls | Awaiting::Viewer => self.playback.as_ref()?.played.stroke(),
            Awaiting::Choice | Awaiting::Retry | Awaiting::NewGame => None,
        }
    }

    /// The aim, at the power of any charge.
    pub(in crate::desktop) fn charged_aim(&self) -> Aim {
        match self.swing {
            Some(Swing::Charge(held)) if held > TAP => {
                self.now.aim.at_speed(speed_at((held - TAP) / CHARGE))
            }
            Some(_) | None => self.now.aim,
        }
    }

    /// What a person would play now; `None` for balls that a scene has set going.
    pub(super) fn prepared(&self) -> Option<Play> {
        let mut play = Play::new(self.lifted(self.charged_aim())?);
        play.call = self.call();
        Some(play)
    }

    fn lifted(&self, aim: Aim) -> Option<Stroke> {
        let position = &self.now.session.position;
        let stroke = aim.stroke(position.cue_ball()).ok().filter(|_| !position.is_under_way())?;
        Some(if aim.as_written { stroke } else { self.last_lift.of(stroke, position) })
    }

    pub(super) fn change_aim(&mut self, change: AimCommand) {
        if let (Awaiting::Stroke, Some(stroke)) = (self.awaiting(), self.stroke()) {
            let (aim, lifted) = (self.now.aim, stroke.elevation().to_degrees());
            let facing = self.sight.facing(aim.azimuth);
            self.now.aim = aim.changed(change, self.position(), facing, lifted);
            let faces_another = || {
                self.sight.facing(self.now.aim.azimuth).map(|it| it.ball)
                    != facing.map(|it| it.ball)
            };
            if self.now.is_call_hinted
                && (matches!(change, AimCommand::PointAt(_)) || faces_another())
            {
                self.now.call = None;
            }
        }
    }

    pub(super) fn change_swing(&mut self, change: SwingCommand) {
        let is_free = self.dialog.is_none() && self.carried.is_none() && self.swing.is_none();
        let may_begin = is_free && self.awaiting() == Awaiting::Stroke;
        match (change, self.swing) {
            (SwingCommand::BeginCharge, _) if may_begin => self.swing = Some(Swing::Charge(0.0)),
            (SwingCommand::TakeCue, _) if may_begin => {
                self.swing = Some(Swing::Mouse { gap: 0.03, push: (0.0, 0.0) });
            }
            (SwingCommand::ReleaseCharge, Some(Swing::Charge(_))) => self.shoot(-SWING),
            (SwingCommand::Draw(points, seconds), Some(Swing::Mouse { gap, push })) => {
                self.draw_cue(gap, push, points * DRAW_PER_POINT, seconds);
            }
            (SwingCommand::Stop, _) => self.swing = None,
            _ => {}
        }
    }

    fn draw_cue(&mut self, gap: f64, push: (f64, f64), back: f64, seconds: f64) {
        let gap = (gap + back).min(Cue::STANDARD.backswing);
        let push = if back < 0.0 { (push.0 - back, push.1 + seconds) } else { (0.0, 0.0) };
        self.swing = Some(Swing::Mouse { gap, push });
        if gap <= 0.0 {
            self.now.aim = self.now.aim.at_speed(STROKE_GAIN * push.0 / push.1.max(0.004));
            self.shoot(0.0);
        }
    }

    /// `from` is the time at which the playback starts, in seconds after the hit.
    pub(super) fn shoot(&mut self, from: f64) {
        let action = self.prepared().map(Action::Play);
        (self.now.aim, self.swing) = (self.charged_aim(), None);
        self.act(action, from);
    }

    /// Takes the action of whoever is to play.
    pub(super) fn act(&mut self, action: Option<Action>, from: f64) {
        let played = match self.now.session.position.play(action) {
            Ok(played) => Arc::new(played),
            Err(error) => return self.complain(self.words.action_error(&error)),
        };
        let reason = played.verdict.as_ref().map(|verdict| verdict.reason);
        tracing::info!(?action, ?reason, "played");
        if self.awaiting() != Awaiting::Computer {
            self.remember();
            if played.is_shot() {
                self.attempts = [Some(Arc::clone(&played)), self.attempts[0].take()];
            }
        }
        if self.drawer == Some(Drawer::Hints) {
            self.show_drawer(None);
        }
        let next = self.moment_after(&played);
        self.go_to(next);
        if let (Some(lesson), Some(passed)) = (self.now.lesson, self.now.passed) {
            self.records.note(lesson.id(), passed);
        }
        if self.now.session.position.state().winner.is_some() {
            self.archive_game();
        }
        if played.is_shot() {
            self.play_back(played, from);
        }
    }

    fn moment_after(&self, played: &Arc<Played>) -> Moment {
        let mut session = self.now.session.clone();
        session.plays.push(Arc::clone(played));
        session.position = match self.slot() {
            Slot::Game => played.next_in_game(),
            Slot::Practice => {
                session.plays.drain(..session.plays.len().saturating_sub(MOST_PRACTICE_PLAYS));
                played.next_in_practice()
            }
        };
        // Power carries over, except from a break.
        let was_break =
            played.before.state().stage == Stage::Opening && self.now.aim.speed >= BREAK_SPEED;
        let aim = if was_break { Aim::default() } else { self.now.aim };
        let (aim, lesson) = (aim.for_turn(&session.position), self.now.lesson);
        let passed = lesson.map(|lesson| lesson.passes(played));
        Moment { session, aim, call: None, last: Some(Arc::clone(played)), passed, ..self.now }
    }
}
