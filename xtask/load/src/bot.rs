//! Chooses strokes as a careless player would. It skips the motion in a message, since reading that
//! would take as much of the machine as the server does.

use rand::RngExt;
use rand::seq::IndexedRandom;
use rand_pcg::Pcg64Mcg;
use serde::Deserialize;
use serde_json::{Value, json};

/// The fields of `state`, `played` and `error` that a bot needs.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(crate) struct Message {
    pub(crate) code: String,
    pub(crate) plays: u32,
    pub(crate) done: bool,
    state: State,
    turn: Option<Turn>,
}

#[derive(Default, Deserialize)]
struct State {
    balls: Vec<Ball>,
    shooter: String,
}

#[derive(Deserialize)]
struct Ball {
    id: String,
    pos: [f64; 2],
}

#[derive(Deserialize)]
struct Turn {
    cue_ball: String,
    goal: String,
    targets: Vec<String>,
    choices: Vec<String>,
}

impl Message {
    pub(crate) fn shooter(&self) -> usize {
        usize::from(self.state.shooter == "second")
    }

    /// The usual answer to an offer, a hard break, or a stroke near a ball that may be hit.
    pub(crate) fn action(&self, dice: &mut Pcg64Mcg) -> Option<Value> {
        let turn = self.turn.as_ref()?;
        if let Some(choice) = turn.choices.first() {
            return Some(json!({"choice": choice}));
        }
        let place = |id: &String| Some(self.state.balls.iter().find(|ball| ball.id == *id)?.pos);
        let [x, z] = place(&turn.cue_ball)?;
        let [to_x, to_z] = place(turn.targets.choose(dice)?)?;
        let azimuth = (to_x - x).atan2(z - to_z).to_degrees() + dice.random_range(-1.0..1.0);
        let speed = dice.random_range(if turn.goal == "break" { 5.0..7.0 } else { 1.0..3.5 });
        let tip = [(); 2].map(|()| dice.random_range(-0.3..0.3));
        Some(json!({"shot": {"speed": speed, "azimuth": azimuth, "tip": tip}}))
    }
}
