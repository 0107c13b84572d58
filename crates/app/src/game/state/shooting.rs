//! From the aim to the hit. The session decides what is allowed and what happens.

use std::cell::Cell;
use std::sync::Arc;

use cueframe_game_logic::{Action, Cue, Play, Session, Submission};
use cueframe_physics::Stroke;
use glam::DVec2;

use super::{Gesture, Phase, Revision, State, Swing, Wait};
use crate::game::aim::{Aim, speed_at};
use crate::game::command::{AimCommand, Drawer, SwingCommand};
use crate::game::look::SWING;

/// Space held for fewer seconds than this is a tap, which shoots at the power already set.
const TAP: f64 = 0.2;
/// The time from the end of a tap to full power, in seconds.
const CHARGE: f64 = 3.0;
/// How far the cue moves for a point of the mouse's movement, in metres.
const DRAW_PER_POINT: f64 = 0.001;
/// The cue is this many times faster than the mouse, so that a break is within a hand's reach.
const STROKE_GAIN: f64 = 2.5;

/// A cue that is let go starts from this part of a swing before the hit, where it is furthest back.
const FORWARD_SWING: f64 = 0.29;

/// The last stroke whose lift was asked for, and that stroke lifted. Each frame asks several
/// times, and among props the lift is slow to find.
#[derive(Default)]
pub(super) struct LiftCache(Cell<Option<(Revision, Stroke, Stroke)>>);

impl State {
    /// The stroke being prepared or shown, with the cue lifted over whatever is in its way.
    pub(crate) fn stroke(&self) -> Option<Stroke> {
        match self.phase {
            Phase::Stroke(_) if self.charged_aim().as_written => self.meant_stroke(),
            Phase::Stroke(_) => self.meant_stroke().map(|stroke| self.lifted(stroke)),
            Phase::Online(_) if self.position().state().offer.is_some() => None,
            Phase::Online(Wait::Server) => self.meant_stroke().map(|stroke| self.lifted(stroke)),
            Phase::Online(Wait::Other) => self.others_stroke().map(|stroke| self.lifted(stroke)),
            Phase::Computer => Some(self.computers_plan()?.play?.stroke),
            Phase::Shot(_) | Phase::Review(_) => self.phase.playback()?.played.stroke(),
            Phase::Choice { .. } | Phase::LessonOver | Phase::GameOver => None,
        }
    }

    /// The aim, at the power of any charge.
    pub(crate) fn charged_aim(&self) -> Aim {
        let aim = self.current.aim;
        match self.phase.swing() {
            Some(Swing::Charge(held)) if held > TAP => {
                aim.at_speed(speed_at((held - TAP) / CHARGE))
            }
            Some(Swing::Pull(speed)) => aim.at_speed(speed),
            // A scene's stroke may have left a speed beyond the end of the slider.
            _ if !aim.as_written && aim.speed > Session::SPEED_LIMIT => aim.at_speed(aim.speed),
            Some(_) | None => aim,
        }
    }

    /// What a person would submit now.
    pub(super) fn prepared(&self) -> Option<Submission> {
        if self.position().is_cue_ball_moving() {
            return Some(Submission::LetRun);
        }
        let mut play = Play::new(self.meant_stroke()?);
        play.call = self.call();
        Some(if self.charged_aim().as_written {
            Submission::AsWritten(play)
        } else {
            Action::Play(play).into()
        })
    }

    fn meant_stroke(&self) -> Option<Stroke> {
        let position = self.position();
        self.charged_aim()
            .stroke(position.cue_ball())
            .ok()
            .filter(|_| !position.is_cue_ball_moving())
    }

    fn lifted(&self, stroke: Stroke) -> Stroke {
        let lifted = match self.lift_cache.0.get() {
            Some((revision, meant, lifted)) if revision == self.revision && meant == stroke => {
                lifted
            }
            Some(_) | None => self.position().lifted(stroke),
        };
        self.lift_cache.0.set(Some((self.revision, stroke, lifted)));
        lifted
    }

    pub(super) fn change_aim(&mut self, change: AimCommand) {
        let Some(stroke) = self.stroke().filter(|_| self.phase.is_stroke()) else { return };
        let queries = &self.view.queries;
        let facing = queries.facing(self.current.aim.azimuth);
        let lifted = stroke.elevation().to_degrees();
        let aim = self.current.aim.changed(change, self.position(), facing, lifted);
        let faces_another =
            || queries.facing(aim.azimuth).map(|it| it.ball) != facing.map(|it| it.ball);
        if self.current.is_call_hinted
            && (matches!(change, AimCommand::PointAt(_)) || faces_another())
        {
            self.current.call = None;
        }
        self.current.aim = aim;
    }

    pub(super) fn change_swing(&mut self, change: SwingCommand) {
        let may_begin = self.panels.dialog.is_none() && matches!(self.phase, Phase::Stroke(None));
        match (change, self.phase.swing()) {
            (SwingCommand::BeginCharge, _) if may_begin => self.set_swing(Swing::Charge(0.0)),
            (SwingCommand::TakeCue, _) if may_begin => {
                self.set_swing(Swing::Mouse { gap: 0.03, push: (0.0, 0.0) });
            }
            (SwingCommand::ReleaseCharge, Some(Swing::Charge(_))) => self.shoot(-SWING),
            (SwingCommand::Draw(points, seconds), Some(Swing::Mouse { gap, push })) => {
                self.draw_cue(gap, push, points * DRAW_PER_POINT, seconds);
            }
            (SwingCommand::Pull(speed), swing)
                if may_begin || matches!(swing, Some(Swing::Pull(_))) =>
            {
                self.set_swing(Swing::Pull(speed));
            }
            (SwingCommand::ReleasePull, Some(Swing::Pull(_))) => {
                self.panels.notice = None;
                self.shoot(-FORWARD_SWING * SWING);
            }
            (SwingCommand::Stop, _) => self.phase.stop_swing(),
            _ => {}
        }
    }

    fn set_swing(&mut self, swing: Swing) {
        self.phase = Phase::Stroke(Some(Gesture::Swing(swing)));
    }

    /// Draws the cue `back` metres from the ball, and hits if that closes the gap.
    fn draw_cue(&mut self, gap: f64, push: (f64, f64), back: f64, seconds: f64) {
        let gap = (gap + back).min(Cue::STANDARD.backswing);
        let push = if back < 0.0 { (push.0 - back, push.1 + seconds) } else { (0.0, 0.0) };
        self.set_swing(Swing::Mouse { gap, push });
        if gap <= 0.0 {
            self.current.aim = self.current.aim.at_speed(STROKE_GAIN * push.0 / push.1.max(0.004));
            self.shoot(0.0);
        }
    }

    /// Plays the prepared stroke. The playback starts `from` seconds after the hit.
    pub(super) fn shoot(&mut self, from: f64) {
        let prepared = self.prepared();
        self.current.aim = self.charged_aim();
        self.phase.stop_swing();
        self.panels.is_stroke_open = false;
        prepared.into_iter().for_each(|submission| self.submit(submission, from));
    }

    /// Moves the cue ball that the shooter has in hand to (x, z).
    pub(super) fn place_cue_ball(&mut self, place: DVec2) {
        let mut session = self.session().clone();
        match session.place_cue_ball(session.shooter(), place) {
            Ok(()) => *self.session_mut() = session,
            Err(error) => self.panels.show_error(self.words.action_error(&error)),
        }
    }

    /// Takes the turn of whoever is to play. The playback starts `from` seconds after the hit.
    pub(super) fn submit(&mut self, submission: Submission, from: f64) {
        if self.is_online() {
            return self.submit_online(submission, from);
        }
        let mut session = self.session().clone();
        session.set_error_seed(self.next_error_seed());
        if let Err(error) = session.submit(session.shooter(), submission) {
            return self.panels.show_error(self.words.action_error(&error));
        }
        let played = Arc::clone(session.plays().last().expect("a play has just been added"));
        let reason = played.verdict.as_ref().map(|verdict| verdict.reason);
        tracing::info!(action = ?played.action, ?reason, "played");
        let is_computers = matches!(self.phase, Phase::Computer);
        if !is_computers {
            self.remember();
            if played.is_shot() {
                self.attempts.add(Arc::clone(&played));
            }
        }
        if self.panels.drawer == Some(Drawer::Hints) {
            self.show_drawer(None);
        }
        self.go_to(self.current.after_play(session, &played));
        if let Some((lesson, passed)) = self.current.lesson.zip(self.current.passed) {
            self.profile.records.note(lesson.id(), passed);
        }
        self.record_puzzle(self.current.passed);
        if self.position().state().winner.is_some() {
            self.archive_game();
        }
        if played.is_shot() {
            self.phase = Phase::Shot(Box::new(self.start_playback(played, from)));
        } else if is_computers {
            self.start_confirm_cooldown();
        }
    }
}
