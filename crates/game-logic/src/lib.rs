//! Billiards rules, judged from what happened in a shot.
//!
//! A [`Game`] takes an [`Action`], has a simulator play it, reduces the shot to [`Facts`] and asks
//! its [`Rules`] for a [`Verdict`]. Rules are pure functions and give reasons as values, never as
//! text. A [`Player`] chooses actions for the computer; a person's input makes the same actions.
//!
//! ```
//! use cueframe_game_logic::{Budget, FourBall, Game, Player, Searcher};
//! use cueframe_physics::{Engine, Model, Preset, Shot};
//!
//! let club = Preset::CaromClub;
//! let engine = Engine::new(club.table(), club.params(Model::Realistic));
//! let mut game = Game::new(FourBall::new(club.table(), club.ball())?, 0);
//!
//! let action = Searcher.choose(&game, &engine, &Budget::new(5_000)).ok_or("cancelled")?;
//! let verdict = game.play(&engine, &action, &mut Shot::default())?;
//! assert_eq!(verdict.next.scores, [1, 0]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod clearance;
mod facts;
mod game;
mod player;
mod rack;
mod rules;
mod state;

pub use clearance::Cue;
pub use facts::{Fact, Facts};
pub use game::{Action, ActionError, Game};
pub use player::{Budget, Player, Searcher};
pub use rack::RackError;
pub use rules::{Foul, FourBall, Reason, Rules, Turn, Verdict};
pub use state::{BallKind, GameState, Side};
