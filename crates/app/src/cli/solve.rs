//! `cueframe solve`: finds the likeliest ways to score in each scene.

use std::path::PathBuf;

use cueframe_game_logic::{
    BallKind, Budget, Family, Finder, Game, GameKind, GameState, Group, Hand, HouseRules, Play,
    Rulebook, Stage, StateError, StrokeNoise, Suggestion,
};
use cueframe_physics::Simulator;
use rayon::ThreadPool;
use unicode_normalization::UnicodeNormalization;

use super::console::Console;
use super::games::{self, GameOptions};
use super::input::Input;
use super::pipeline::{self, Plan, Worker};
use super::{Failure, Unanswered, thread_count};
use crate::format::game::solution::{self, Solution};
use crate::format::game::{find_name, line};
use crate::format::{Output, Problem, Record, Scene, SceneReader, advice, quoted};

/// Tries of a scene's own stroke; its chance is then good to about a point.
const TRIES_OF_GIVEN: usize = 2000;

const EXAMPLES: &str = "\
Examples:
  cueframe solve examples/three-cushion.json --game three-cushion
  cueframe solve position.json --game 9-ball --hand anywhere --noise club
  cueframe solve position.json --game four-ball --scenes | cueframe render - --out way.svg";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Options {
    /// One scene, a list of them, or one on each line; `-` is standard input
    pub(super) file: PathBuf,
    #[command(flatten)]
    game: GameOptions,
    /// The cue ball [default: the ball of the scene's shot, or the one called white or cue]
    #[arg(long, value_name = "ID")]
    ball: Option<String>,
    /// The most ways to print
    #[arg(long, value_name = "N", default_value_t = 5, value_parser = clap::value_parser!(u8).range(1..=50))]
    count: u8,
    /// Stroke error: `human`, `none`, a level, or DEGREES,PERCENT,RADII
    #[arg(long, default_value = "human", value_parser = games::noise)]
    noise: StrokeNoise,
    /// How many shots to try [default: 20000 to 90000, by the game and position]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(100..=10_000_000))]
    shots: Option<u32>,
    /// The same seed gives the same answer
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = games::seed())]
    seed: u64,
    /// The cue ball is in hand: `anywhere`, `behind-string` or `in-d`
    #[arg(long, value_name = "WHERE", value_parser = |text: &str| find_name(text, Hand::ALL, Hand::name))]
    hand: Option<Hand>,
    /// `opening`, `after-red` (snooker: a colour is on) or `cornered` (straight rail)
    #[arg(long, default_value = "play", value_parser = |text: &str| find_name(text, Stage::ALL, Stage::name))]
    stage: Stage,
    /// 8-ball: the shooter has `solids` or `stripes` [default: the table is open]
    #[arg(long, value_parser = |text: &str| find_name(text, Group::ALL, Group::name))]
    group: Option<Group>,
    /// Snooker: the shooter has a free ball
    #[arg(long)]
    free_ball: bool,
    /// Club four-ball: the handicap is paid, and the finish is on
    #[arg(long)]
    finish: bool,
    /// Print each way as a scene, for `render` or `sim` to read
    #[arg(long)]
    scenes: bool,
    /// Threads to search on; the output is the same for any number [default: one for each core]
    #[arg(long, value_name = "N", value_parser = thread_count())]
    threads: Option<usize>,
}

pub(super) fn run(options: &Options, input: Input, console: &mut Console) -> Result<(), Failure> {
    console.errors_are_terminal &= !console.output_is_terminal;
    let (house, pool) = (options.game.house()?, games::thread_pool(options.threads)?);
    if options.finish && house.game() != GameKind::ClubFourBall {
        return Err(Failure::Usage("--finish needs --game four-ball-club".into()));
    }
    // The threads share each search, so that one scene is answered as fast as can be.
    let plan = Plan { threads: 1, records_per_batch: 1 };
    let worker = Solver { options, house, pool: &pool, scenes: input.scenes };
    Ok(pipeline::answer_each(&input.name, input.records, worker, plan, console)?)
}

#[derive(Clone)]
struct Solver<'a> {
    options: &'a Options,
    house: HouseRules,
    pool: &'a ThreadPool,
    scenes: SceneReader,
}

impl Worker for Solver<'_> {
    fn answer(&mut self, record: &Record, out: &mut Output) -> Result<(), Unanswered> {
        let scene = self.scenes.read(record)?;
        let game = self
            .set_up(&scene)
            .map_err(|problem| problem.on_line(record.line).in_record(scene.id))?;
        let (suggestions, given) = self.pool.install(|| self.search(&scene, &game));
        tracing::debug!(line = record.line, ways = suggestions.len(), "solved a scene");
        if self.options.scenes {
            line(out, &solution::scenes(record, &scene, &suggestions));
        } else {
            line(out, &Solution::of(&scene, &suggestions, given));
        }
        Ok(())
    }
}

impl Solver<'_> {
    /// The ways to score, and the chance of the scene's own stroke if that is the cue ball's.
    fn search(&self, scene: &Scene, game: &Game) -> (Vec<Suggestion>, Option<f64>) {
        let (options, engine, mut finder) = (self.options, &*scene.engine, Finder::default());
        (finder.noise, finder.count, finder.seed) =
            (options.noise, options.count.into(), options.seed);
        let budget = options
            .shots
            .map_or_else(|| Finder::usual_budget(game), |shots| Budget::new(shots as usize));
        let chance = |stroke| {
            finder.chance(game, engine, Play::new(stroke), &Budget::new(TRIES_OF_GIVEN)).ok()?
        };
        (finder.find(game, engine, &budget).unwrap_or_default(), scene.stroke.and_then(chance))
    }

    fn set_up(&self, scene: &Scene) -> Result<Game, Problem> {
        let (options, cue_ball) = (self.options, self.cue_ball(scene)?);
        let rules =
            Rulebook::new(self.house, scene.engine.table().clone(), scene.balls[cue_ball].spec);
        let game =
            Game::new(rules.map_err(|error| Problem::new(error).in_field("table".into()))?, 0);
        let mut state =
            GameState::new(scene.balls.clone(), kinds(self.house.game(), scene, cue_ball)?);
        (state.stage, state.first_group, state.free_ball) =
            (options.stage, options.group, options.free_ball);
        if options.finish {
            state.scores[0] = game.scoreboard().sides[0].target.unwrap_or(0);
        }
        let game = game.set_up(state).map_err(|error| blame(scene, &error))?;
        options.hand.map_or(Ok(game.clone()), |hand| {
            game.with_ball_in_hand(hand).map_err(|error| blame(scene, &error))
        })
    }

    fn cue_ball(&self, scene: &Scene) -> Result<usize, Problem> {
        let names: Vec<&str> = scene.ball_ids.iter().map(|id| id.name.as_ref()).collect();
        let in_balls = |cause: String| Problem::new(cause).in_field("balls".into());
        let Some(typed) = &self.options.ball else {
            let is_white = |name: &&str| {
                ["white", "cue", "0"].iter().any(|word| name.to_lowercase().starts_with(word))
            };
            let ball = scene
                .stroke
                .map(|stroke| stroke.ball())
                .or_else(|| names.iter().position(is_white));
            return ball.ok_or_else(|| {
                in_balls("no ball is called `white` or `cue`; name the cue ball with --ball".into())
            });
        };
        let wanted: String = typed.nfc().collect();
        let found = names.iter().position(|name| *name == wanted);
        found.ok_or_else(|| {
            in_balls(format!("--ball {} is not here; {}", quoted(typed), advice(typed, &names)))
        })
    }
}

/// What each ball is in `game`, from its id. The cue ball is the white, whatever it is called.
fn kinds(game: GameKind, scene: &Scene, cue_ball: usize) -> Result<Vec<BallKind>, Problem> {
    let names: Vec<String> = scene.ball_ids.iter().map(|id| id.name.to_lowercase()).collect();
    let others = || (0..names.len()).filter(|&ball| ball != cue_ball);
    // Three-ball games treat both object balls alike but for the opening, so any ids will do.
    let the_red =
        others().find(|&ball| names[ball].starts_with("red")).or_else(|| others().next_back());
    let four_ball = matches!(game, GameKind::FourBall | GameKind::ClubFourBall);
    let most = if four_ball { 4 } else { 3 };
    if game.family() == Family::Carom && names.len() > most {
        let cause = format!("{} has {most} balls; found {}", game.name(), names.len());
        return Err(Problem::new(cause).in_field("balls".into()));
    }
    let kind = |(ball, name): (usize, &String)| {
        let is_red = if four_ball { name.starts_with("red") } else { Some(ball) == the_red };
        let (kind, hint) = match game.family() {
            _ if ball == cue_ball => (Some(BallKind::White), ""),
            Family::Carom => (Some(if is_red { BallKind::Red } else { BallKind::Yellow }), ""),
            Family::Pool => {
                let number =
                    name.trim_start_matches(|letter: char| !letter.is_ascii_digit()).parse().ok();
                (
                    number.filter(|number| (1..=15).contains(number)).map(BallKind::Number),
                    "end in its number",
                )
            }
            Family::Snooker => (
                BallKind::all().find(|kind| name.starts_with(kind.name())),
                "start with its colour",
            ),
            _ => (BallKind::from_name(name), "be its kind"),
        };
        let unknown =
            || format!("in {}, a ball's id must {hint}; found {}", game.name(), quoted(name));
        kind.ok_or_else(|| Problem::new(unknown()).in_field(format!("balls[{ball}].id")))
    };
    names.iter().enumerate().map(kind).collect()
}

fn blame(scene: &Scene, error: &StateError) -> Problem {
    if let StateError::Field { field, .. } = *error {
        let flag = field.trim_start_matches("first_").replace('_', "-");
        return Problem::new(format_args!("--{flag}: {error}"));
    }
    match error.ball() {
        Some(ball) => {
            let cause = format!("ball {}: {error}", quoted(&scene.ball_ids[ball].name));
            Problem::new(cause).in_field(format!("balls[{ball}]"))
        }
        None => Problem::new(error).in_field("balls".into()),
    }
}
