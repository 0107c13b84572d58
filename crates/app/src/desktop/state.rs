//! The game as the player meets it, and the one place where it changes.

use cueframe_game_logic::{Action, Cue, FourBall, Game, RackError};
use cueframe_physics::{Engine, Model, Motion, Orientations, Shot, Simulator, Stroke};
use glam::{DQuat, DVec3};

use super::Setup;
use super::aim::{Aim, speed_at};
use super::command::{AimCommand, Command};
use super::playback::{Clock, Playback, SWING, ShownBall};
use super::rig::Rig;

/// Space held for less than this is a tap, which shoots at the power already set; in seconds.
const TAP: f64 = 0.2;
/// From the end of a tap to full power, in seconds.
const CHARGE: f64 = 3.0;

/// For this long after a shot, Enter and the main button do nothing: a press meant to skip the
/// shot's end would otherwise play the next one. In seconds.
const RESPITE: f64 = 0.5;

pub(super) enum Phase {
    /// `charge` is how long Space has been held, in seconds.
    Aiming {
        charge: Option<f64>,
    },
    Playing(Box<Playback>),
    Over,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Dialog {
    Help,
    AbandonGame,
}

pub(super) struct State {
    setup: Setup,
    pub(super) engine: Engine,
    /// As of the last shot that has been shown to its end.
    pub(super) game: Game,
    pub(super) phase: Phase,
    pub(super) aim: Aim,
    pub(super) balls: Vec<ShownBall>,
    pub(super) last_shot: Option<Box<Playback>>,
    /// What is left of [`RESPITE`].
    respite: f64,
    pub(super) clock: Clock,
    pub(super) rig: Rig,
    pub(super) dialog: Option<Dialog>,
    pub(super) overlay: bool,
}

impl State {
    pub(super) fn new(setup: Setup) -> Result<Self, RackError> {
        let mut state = Self {
            engine: setup.engine(setup.params.model()),
            game: Game::new(FourBall::new(setup.table.clone(), setup.ball)?, 0),
            setup,
            phase: Phase::Over,
            aim: Aim::default(),
            balls: Vec::new(),
            last_shot: None,
            respite: 0.0,
            clock: Clock::default(),
            rig: Rig::default(),
            dialog: None,
            overlay: false,
        };
        state.new_game();
        Ok(state)
    }

    pub(super) fn model(&self) -> Model {
        self.engine.params().model()
    }

    /// The shot being shown, or else the one before.
    pub(super) fn playback(&self) -> Option<&Playback> {
        match &self.phase {
            Phase::Playing(playback) => Some(playback),
            Phase::Aiming { .. } | Phase::Over => self.last_shot.as_deref(),
        }
    }

    /// The stroke being prepared or played, with the cue lifted over whatever is in its way.
    pub(super) fn stroke(&self) -> Option<Stroke> {
        match &self.phase {
            Phase::Aiming { .. } => {
                let stroke = self.charged_aim().stroke(self.game.turn()?.cue_ball).ok()?;
                Some(Cue::STANDARD.lifted(stroke, self.engine.table(), &self.game.state().balls))
            }
            Phase::Playing(playback) => Some(playback.stroke),
            Phase::Over => None,
        }
    }

    /// The aim, at the power of any charge.
    pub(super) fn charged_aim(&self) -> Aim {
        match self.phase {
            Phase::Aiming { charge: Some(held) } if held > TAP => {
                Aim { speed: speed_at((held - TAP) / CHARGE), ..self.aim }
            }
            Phase::Aiming { .. } | Phase::Playing(_) | Phase::Over => self.aim,
        }
    }

    /// Whether time alone changes anything.
    pub(super) fn is_running(&self) -> bool {
        match self.phase {
            _ if self.respite > 0.0 => true,
            Phase::Aiming { charge } => charge.is_some(),
            Phase::Playing(_) => !self.clock.paused,
            Phase::Over => false,
        }
    }

    pub(super) fn apply(&mut self, command: Command) {
        tracing::trace!(?command);
        match command {
            Command::Aim(change) => self.change_aim(change),
            Command::Camera(change) => self.rig.apply(change),
            // Without the overlay nothing would show how to start the clock again.
            Command::Clock(_) if !self.overlay => {}
            Command::Clock(change) => match &mut self.phase {
                Phase::Playing(playback) => self.clock.apply(change, Some(playback)),
                Phase::Aiming { .. } | Phase::Over => self.clock.apply(change, None),
            },
            Command::Confirm => self.confirm(),
            Command::Cancel => self.show(None),
            Command::BeginCharge => {
                if let (Phase::Aiming { charge }, None) = (&mut self.phase, self.dialog) {
                    *charge = Some(0.0);
                }
            }
            Command::ReleaseCharge => {
                if matches!(self.phase, Phase::Aiming { charge: Some(_) }) {
                    self.shoot();
                }
            }
            Command::NewGame if matches!(self.phase, Phase::Over) || self.playback().is_none() => {
                self.new_game()
            }
            Command::NewGame => self.show(Some(Dialog::AbandonGame)),
            Command::UseModel(model) => self.engine = self.setup.engine(model),
            Command::NextModel => {
                let mut models =
                    Model::ALL.iter().cycle().skip_while(|&&model| model != self.model());
                self.engine = self.setup.engine(models.nth(1).copied().unwrap_or_default());
            }
            Command::ToggleHelp => {
                self.show((self.dialog != Some(Dialog::Help)).then_some(Dialog::Help))
            }
            Command::ToggleOverlay => {
                (self.overlay, self.clock) = (!self.overlay, Clock::default())
            }
        }
        self.advance(0.0);
    }

    /// Lets `seconds` of real time pass.
    pub(super) fn advance(&mut self, seconds: f64) {
        self.respite = (self.respite - seconds).max(0.0);
        match &mut self.phase {
            Phase::Aiming { charge: Some(held) } => *held += seconds,
            Phase::Playing(playback) => {
                playback.time += seconds * self.clock.rate();
                playback.pose(&mut self.balls, self.engine.table());
                if playback.time >= playback.end() {
                    self.finish_shot();
                }
            }
            Phase::Aiming { charge: None } | Phase::Over => {}
        }
    }

    fn show(&mut self, dialog: Option<Dialog>) {
        self.dialog = dialog;
        if let Phase::Aiming { charge } = &mut self.phase {
            *charge = None;
        }
    }

    fn change_aim(&mut self, change: AimCommand) {
        if let (Phase::Aiming { .. }, Some(turn), Some(stroke)) =
            (&self.phase, self.game.turn(), self.stroke())
        {
            self.aim = self.aim.changed(
                change,
                &turn,
                &self.game.state().balls,
                stroke.elevation().to_degrees(),
            );
        }
    }

    fn confirm(&mut self) {
        match (self.dialog.take(), &mut self.phase) {
            (Some(Dialog::Help), _) => {}
            (Some(Dialog::AbandonGame), _) => self.new_game(),
            (None, _) if self.respite > 0.0 => {}
            (None, Phase::Aiming { .. }) => self.shoot(),
            (None, Phase::Playing(playback)) => playback.time = playback.end(),
            (None, Phase::Over) => self.new_game(),
        }
    }

    fn shoot(&mut self) {
        let Some(stroke) = self.stroke() else { return };
        let (mut after, mut shot) = (self.game.clone(), Shot::default());
        let reason = match after.play(&self.engine, &Action::Stroke(stroke), &mut shot) {
            Ok(verdict) => verdict.reason,
            Err(error) => return tracing::error!(%error, "the rules refused the stroke"),
        };
        tracing::info!(?stroke, ?reason, "played a shot");
        (self.aim, self.respite) = (self.charged_aim(), 0.0);
        self.phase = Phase::Playing(Box::new(Playback {
            before: self.game.clone(),
            after,
            reason,
            stroke,
            shot,
            orientations: Orientations::starting_from(
                self.balls.iter().map(|ball| ball.orientation).collect(),
            ),
            // A held or slow clock is there to study the impact, not the swing.
            time: if self.clock.rate() < 1.0 { 0.0 } else { -SWING },
        }));
    }

    fn finish_shot(&mut self) {
        if let Phase::Playing(playback) = std::mem::replace(&mut self.phase, Phase::Over) {
            self.game = playback.after.clone();
            (self.last_shot, self.respite) = (Some(playback), RESPITE);
        }
        self.begin_turn();
    }

    fn new_game(&mut self) {
        self.game = self.game.at(self.game.rules().rack(0));
        (self.last_shot, self.dialog, self.aim) = (None, None, Aim::default());
        self.balls.clear();
        self.begin_turn();
        // By custom the opening goes to the far red.
        self.change_aim(AimCommand::NextTarget);
    }

    fn begin_turn(&mut self) {
        let position = self.game.state();
        // Racked balls lie anyhow, so that their dots do not line up.
        let tumbled =
            |index: usize| DQuat::from_scaled_axis(DVec3::new(0.5, 0.8, 0.3) * (index + 1) as f64);
        let shown =
            position.balls.iter().zip(&position.kinds).enumerate().map(|(index, (ball, &kind))| {
                ShownBall {
                    kind,
                    radius: ball.spec.radius(),
                    state: ball.state,
                    orientation: self
                        .balls
                        .get(index)
                        .map_or_else(|| tumbled(index), |ball| ball.orientation),
                    motion: Some(Motion::Resting),
                    in_sight: true,
                }
            });
        self.balls = shown.collect();
        self.phase = Phase::Over;
        if let Some(turn) = self.game.turn() {
            self.aim = self.aim.for_turn(&turn, &position.balls);
            self.phase = Phase::Aiming { charge: None };
        }
    }
}

#[cfg(test)]
mod tests {
    use cueframe_physics::Preset;
    use glam::Vec3Swizzles;

    use super::*;
    use crate::desktop::text::status;

    #[test]
    fn a_pocketed_ball_falls_inside_its_pocket_and_is_spotted_after_a_foul() {
        for preset in [Preset::Pool7ft, Preset::Pool9ft, Preset::Snooker] {
            let mut state = State::new(Setup::of(preset)).unwrap();
            let spot = state.balls[0].state.position;
            let pocket = state.engine.table().pockets()[0];
            state.apply(Command::Aim(AimCommand::PointAt(pocket.mouth)));
            state.apply(Command::Confirm);
            let mut lowest = f64::MAX;
            while state.is_running() {
                let ball = state.balls[0];
                let position = ball.state.position;
                if position.y < 0.0 {
                    assert!(
                        position.xz().distance(pocket.centre) <= pocket.radius - ball.radius + 1e-9
                    );
                }
                lowest = lowest.min(position.y);
                state.advance(0.01);
            }
            assert!(lowest < -0.1, "{preset:?}");
            assert_eq!(
                status(&state),
                "Foul: the white ball was pocketed and is spotted. Yellow to play."
            );
            assert!(state.balls[0].in_sight && state.balls[0].state.position == spot);
        }
    }
}
