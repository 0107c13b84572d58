//! `cueframe match`: plays seeded games between two levels of the opponent.

use cueframe_game_logic::{
    Game, HouseOption, HouseRules, Level, Opponent, Player, Reason, Rulebook,
};
use cueframe_physics::{Engine, Shot};
use rayon::prelude::*;

use super::console::Console;
use super::games::{self, GameOptions};
use super::{Failure, thread_count};
use crate::format::TableSpec;
use crate::format::game::tally::{GameRecord, Tally};
use crate::format::game::{find_name, line};

/// A game is given up after this many actions. Some house rules let weak players lose points
/// faster than they make them.
const MOST_ACTIONS: u32 = 50_000;

const EXAMPLES: &str = "\
Examples:
  cueframe match club casual --game 9-ball --games 100
  cueframe match master professional --game three-cushion --option points=15 --each";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Options {
    /// beginner, casual, club, professional or master
    #[arg(value_name = "LEVEL", value_parser = level)]
    first: Level,
    /// The other player, who opens every second game
    #[arg(value_name = "LEVEL", value_parser = level)]
    second: Level,
    #[command(flatten)]
    game: GameOptions,
    /// How many games to play
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    games: u32,
    /// The first game's seed; each later game takes the next
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = games::seed())]
    seed: u64,
    /// Print a line for each game before the totals
    #[arg(long)]
    each: bool,
    /// Threads to play on; the output is the same for any number [default: one for each core]
    #[arg(long, value_name = "N", value_parser = thread_count())]
    threads: Option<usize>,
}

pub(super) fn run(
    options: &Options,
    table: Option<TableSpec>,
    console: &mut Console,
) -> Result<(), Failure> {
    let (house, venue) = (options.game.house()?, options.game.venue(table)?);
    let rules = [venue.rules(house)?, venue.rules(with_handicaps_exchanged(house))?];
    let (levels, pool) = ([options.first, options.second], games::thread_pool(options.threads)?);
    let mut tally = Tally::new(house.game(), levels);
    let seeds: Vec<u64> = (options.seed..).take(options.games as usize).collect();
    for (round, seeds) in (1..).zip(seeds.chunks(pool.current_num_threads())) {
        let games = seeds.par_iter().map(|&seed| play(&rules, &venue.engine, levels, seed));
        for record in
            pool.install(|| games.collect::<Result<Vec<_>, _>>()).map_err(Failure::Fatal)?
        {
            tally.add(&record);
            if options.each {
                console.answer(|out| line(out, &record))?;
            }
        }
        let played = round * pool.current_num_threads();
        if console.errors_are_terminal && !options.each && played < options.games as usize {
            let [first, second] = tally.wins();
            console.say(&format!("{played} of {} games: {first} to {second}", options.games));
        }
    }
    Ok(console.answer(|out| line(out, &tally))?)
}

/// One game. The seed's parity says who has the first side; `rules` has an entry for either case.
fn play(
    rules: &[Rulebook; 2],
    engine: &Engine,
    levels: [Level; 2],
    seed: u64,
) -> Result<GameRecord, String> {
    let opener = (seed % 2) as usize;
    let mut players = [0, 1].map(|player| Opponent::new(levels[player], 2 * seed + player as u64));
    let (mut game, mut shot) = (Game::new(rules[opener].clone(), seed), Shot::default());
    let mut record = GameRecord { seed, opener, ..GameRecord::default() };
    for _ in 0..MOST_ACTIONS {
        let player = game.state().shooter.index() ^ opener;
        let Some(action) = players[player].choose(&game, engine, &levels[player].budget()) else {
            break;
        };
        let verdict = game.play(engine, &action, &mut shot);
        let verdict = verdict
            .map_err(|error| format!("in the game with seed {seed}, a player erred: {error}"))?;
        record.strokes[player] += u32::from(action.play().is_some());
        record.fouls[player] +=
            u32::from(matches!(verdict.reason, Reason::Foul(_) | Reason::Lost(_)));
    }
    let state = game.state();
    record.winner = state.winner.map(|side| side.index() ^ opener);
    record.points = [0, 1].map(|player| state.scores[player ^ opener]);
    record.innings = [0, 1].map(|player| state.innings[player ^ opener]);
    record.best_runs = [0, 1].map(|player| state.best_runs[player ^ opener]);
    Ok(record)
}

/// Players keep their handicaps when they change sides.
fn with_handicaps_exchanged(house: HouseRules) -> HouseRules {
    let (first, second) = (HouseOption::FirstHandicap, HouseOption::SecondHandicap);
    let exchanged =
        house.with(first, house.get(second)).and_then(|it| it.with(second, house.get(first)));
    exchanged.unwrap_or(house)
}

fn level(text: &str) -> Result<Level, String> {
    find_name(text, Level::ALL, Level::name)
}
