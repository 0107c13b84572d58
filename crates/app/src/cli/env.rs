//! `cueframe env`: a game as an environment for learning agents, over JSON Lines.

use std::io::{self, BufReader, Read};

use cueframe_game_logic::{
    Action, ActionError, Environment, Game, Level, Opponent, Player, StrokeNoise,
};

use super::Failure;
use super::console::Console;
use super::games::{self, GameOptions};
use crate::format::game::line;
use crate::format::game::protocol::{Answer, Message, Request, Terms, read_line};
use crate::format::{Problem, Record, TableSpec, decode};

const INPUT: &str = "standard input";

const EXAMPLES: &str = r#"Requests, one on each line:
  {"op": "reset", "seed": 7}
  {"op": "step", "action": {"shot": {"speed": 2, "azimuth": -3, "tip": [0.2, 0.1]}}}
  {"op": "step", "action": {"choice": "accept"}}
  {"op": "step", "level": "club"}
  {"op": "save"}
  {"op": "restore", "saved": …}
  {"op": "observe"}"#;

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Options {
    #[command(flatten)]
    game: GameOptions,
    /// Stroke error: `none`, `human`, a level, or DEGREES,PERCENT,RADII
    #[arg(long, default_value = "none", value_parser = games::noise)]
    noise: StrokeNoise,
    /// The seed of the first game; a reset that names none takes the next
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = games::seed())]
    seed: u64,
}

pub(super) fn run(
    options: &Options,
    table: Option<TableSpec>,
    stdin: impl Read,
    console: &mut Console,
) -> Result<(), Failure> {
    let (house, venue) = (options.game.house()?, options.game.venue(table)?);
    let mut environment =
        Environment::new(Game::new(venue.rules(house)?, 0), venue.engine, options.noise);
    environment.reset(options.seed);
    let mut server =
        Server { environment, terms: Terms { house, ball: venue.ball }, next_seed: options.seed };

    let unreadable = |error: io::Error| Failure::Fatal(format!("cannot read {INPUT}: {error}"));
    let mut input = BufReader::new(decode(stdin).map_err(unreadable)?);
    for number in 1.. {
        let Some(request) = read_line(&mut input, number).map_err(unreadable)? else { break };
        match request.map(|record| server.answer(&record?)) {
            Some(Ok(answer)) => console.answer(|out| line(out, &answer))?,
            Some(Err(problem)) => console.refuse(INPUT, &problem)?,
            None => {}
        }
    }
    Ok(())
}

struct Server {
    environment: Environment,
    terms: Terms,
    next_seed: u64,
}

impl Server {
    fn answer(&mut self, record: &Record) -> Result<Answer, Problem> {
        let (message, terms) = (Message::parse(record)?, self.terms);
        let before = self.environment.game().clone();
        let step = match message.request(&before, terms)? {
            Request::Reset(seed) => {
                let seed = seed.unwrap_or(self.next_seed);
                self.next_seed = (seed + 1) % (1 << 53);
                let game = self.environment.reset(seed);
                return Ok(message
                    .observation(game, terms)
                    .with_table(game.rules().table(), terms));
            }
            Request::Observe => {
                return Ok(message
                    .observation(&before, terms)
                    .with_table(before.rules().table(), terms));
            }
            Request::Save => {
                return Ok(message
                    .observation(&before, terms)
                    .with_saved(&self.environment.save(), terms));
            }
            Request::Restore(saved) => {
                let game =
                    self.environment.restore(*saved).map_err(|error| message.problem(error))?;
                return Ok(message.observation(game, terms));
            }
            Request::Step(action) => self.environment.step(&action),
            Request::StepAs(level) => self
                .action_of(level)
                .and_then(|action| self.environment.step_with(&action, StrokeNoise::NONE)),
        };
        let step = step.map_err(|error| message.refusal(&before, error))?;
        Ok(message.observation(self.environment.game(), terms).with_step(
            &step,
            before.state(),
            &self.environment,
        ))
    }

    /// Seeded by the episode and its length, so that a restored game goes on the same way.
    fn action_of(&self, level: Level) -> Result<Action, ActionError> {
        let (environment, saved) = (&self.environment, self.environment.save());
        let mut opponent = Opponent::new(level, saved.seed.rotate_left(32) ^ saved.steps);
        opponent
            .choose(environment.game(), environment.simulator(), &level.budget())
            .ok_or(ActionError::GameOver)
    }
}
