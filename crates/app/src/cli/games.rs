//! The arguments that `solve`, `match` and `env` share.

use std::num::NonZero;

use clap::builder::RangedU64ValueParser;
use cueframe_game_logic::{GameKind, HouseRules, Level, Rulebook, StrokeNoise};
use cueframe_physics::{BallSpec, Engine, Model, Simulator};
use rayon::{ThreadPool, ThreadPoolBuilder};

use super::Failure;
use crate::format::game::{find_name, set_option};
use crate::format::{TableSpec, quoted};

#[derive(clap::Args)]
pub(super) struct GameOptions {
    /// four-ball, four-ball-club, three-cushion, one-cushion, straight-rail, 8-ball, 9-ball, 10-ball or snooker
    #[arg(long, value_parser = game)]
    game: GameKind,
    /// A house option, such as points=15 or push_out=off; give it once for each
    #[arg(long = "option", value_name = "NAME=VALUE")]
    options: Vec<String>,
}

/// A table with its laws, to play one kind of game on.
pub(super) struct Venue {
    pub(super) engine: Engine,
    pub(super) ball: BallSpec,
}

impl GameOptions {
    pub(super) fn house(&self) -> Result<HouseRules, Failure> {
        self.options.iter().try_fold(HouseRules::new(self.game), |house, typed| {
            set_option(house, typed)
                .map_err(|cause| Failure::Usage(format!("--option {}: {cause}", quoted(typed))))
        })
    }

    /// The table that was asked for, or else the game's own.
    pub(super) fn venue(&self, table: Option<TableSpec>) -> Result<Venue, Failure> {
        let Some(table) = table else {
            let preset = self.game.preset();
            let engine = Engine::new(preset.table(), preset.params(Model::default()));
            return Ok(Venue { engine, ball: preset.ball() });
        };
        let params = table.params(None).map_err(|error| Failure::Fatal(error.to_string()))?;
        Ok(Venue { engine: Engine::new(table.table(), params), ball: table.ball() })
    }
}

impl Venue {
    pub(super) fn rules(&self, house: HouseRules) -> Result<Rulebook, Failure> {
        let table = self.engine.table().clone();
        Rulebook::new(house, table, self.ball).map_err(|error| Failure::Fatal(error.to_string()))
    }
}

/// This many threads, or one for each core.
pub(super) fn thread_pool(threads: Option<usize>) -> Result<ThreadPool, Failure> {
    let cores = || std::thread::available_parallelism().map_or(1, NonZero::get);
    let pool = ThreadPoolBuilder::new().num_threads(threads.unwrap_or_else(cores)).build();
    pool.map_err(|error| Failure::Fatal(format!("cannot start threads: {error}")))
}

/// Reads `--seed`, up to the greatest that JSON holds exactly.
pub(super) fn seed() -> RangedU64ValueParser<u64> {
    (0..1 << 53).into()
}

/// Reads `--noise`.
pub(super) fn noise(text: &str) -> Result<StrokeNoise, String> {
    let numbers: Option<Vec<f64>> = text.split(',').map(|part| part.trim().parse().ok()).collect();
    match (text.trim().to_lowercase().as_str(), numbers.as_deref()) {
        ("none" | "0", _) => Ok(StrokeNoise::NONE),
        ("human", _) => Ok(StrokeNoise::HUMAN),
        (_, Some(&[degrees, percent, radii])) => {
            StrokeNoise::new(degrees.to_radians(), percent / 100.0, radii)
                .map_err(|error| error.to_string())
        }
        (name, _) => find_name(name, Level::ALL, Level::name).map(Level::noise).map_err(|_| {
            "expected `none`, `human`, a level, or DEGREES,PERCENT,RADII such as 0.25,4,0.03".into()
        }),
    }
}

fn game(text: &str) -> Result<GameKind, String> {
    const NUMBERS: [(&str, &str); 6] =
        [("one", "1"), ("three", "3"), ("four", "4"), ("eight", "8"), ("nine", "9"), ("ten", "10")];
    let find = |text: &str| find_name(text, GameKind::ALL, GameKind::name);
    // People write "nine-ball" and "3-cushion" as often as the other way.
    let typed = text.to_lowercase();
    let mut spellings = NUMBERS.iter().flat_map(|(word, digits)| {
        [typed.replacen(word, digits, 1), typed.replacen(digits, word, 1)]
    });
    spellings.find_map(|spelling| find(&spelling).ok()).map_or_else(|| find(text), Ok)
}
