//! `cueframe query`: answers each scene's raycasts, sweeps, overlaps and contact queries.

use std::borrow::Cow;
use std::path::PathBuf;

use cueframe_physics::{Placed, Shape, Shot, Simulator, Until, World, contact};
use rayon::prelude::*;

use super::console::Console;
use super::input::Input;
use super::pipeline::{self, Plan, Worker};
use super::{Failure, Unanswered};
use crate::format::query::{self, Answer, Ask, Party, Question, Wanted};
use crate::format::{Output, Problem, Record, Scene, SceneReader};

const EXAMPLES: &str = r#"Examples:
  cueframe query examples/ramp.json

A scene lists what to ask under "queries":
  {"table": "pool-9ft", "balls": [{"id": "red", "pos": [0, -0.5]}],
   "queries": [{"kind": "raycast", "from": [0, 0.03, 0], "to": [0, 0.03, -2]},
               {"kind": "overlap", "shape": "sphere", "radius": 0.2, "pos": [0, 0, -0.4],
                "types": ["ball"], "time": "end"}]}"#;

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Options {
    /// Scenes that have `queries`; `-` is standard input
    pub(super) file: PathBuf,
}

pub(super) fn run(input: Input, console: &mut Console) -> Result<(), Failure> {
    console.errors_are_terminal &= !console.output_is_terminal;
    // Scenes go one by one, and the queries of each on all cores.
    let plan = Plan { threads: 1, records_per_batch: 1 };
    let worker = Inquiry { scenes: input.scenes, shot: Shot::default() };
    Ok(pipeline::answer_each(&input.name, input.records, worker, plan, console)?)
}

#[derive(Clone)]
struct Inquiry {
    scenes: SceneReader,
    shot: Shot,
}

impl Worker for Inquiry {
    fn answer(&mut self, record: &Record, out: &mut Output) -> Result<(), Unanswered> {
        let Self { scenes, shot } = self;
        scenes.with_questions(record, |scene, questions| {
            if questions.iter().any(|question| question.time.is_some()) {
                scene.simulate(Until::Rest, shot);
            }
            let mut world = World::new(scene.engine.table(), scene.engine.params());
            let mut answers = Vec::with_capacity(questions.len());
            for moment in questions.chunk_by(|a, b| a.time == b.time) {
                match moment[0].time {
                    Some(time) => world.set_moment(&scene.balls, shot, time),
                    None => world.set_balls(&scene.balls),
                }
                let found: Vec<_> =
                    moment.par_iter().map(|each| answer(each, &world, scene, shot)).collect();
                answers.extend(found.into_iter().collect::<Result<Vec<_>, _>>()?);
            }
            Ok(query::write(out, scene, questions, &answers)?)
        })?
    }
}

fn answer(
    question: &Question,
    world: &World,
    scene: &Scene,
    shot: &Shot,
) -> Result<Answer, Problem> {
    Ok(match &question.ask {
        Ask::Hits(query, Wanted::Any) => Answer::Hits(world.any(query).into_iter().collect()),
        Ask::Hits(query, Wanted::First) => Answer::Hits(world.first(query).into_iter().collect()),
        Ask::Hits(query, Wanted::All) => Answer::Hits(world.all(query)),
        Ask::Contact(parties, margin) => {
            let shapes = parties.each_ref().map(|party| shape(party, question.time, scene, shot));
            let [Some(first), Some(second)] = shapes else {
                return Ok(Answer::Contact(Vec::new()));
            };
            Answer::Contact(
                contact(&first, &second, *margin).map_err(|error| question.problem(error))?,
            )
        }
    })
}

/// `None` for a ball that is out of play by `time`.
fn shape<'a>(
    party: &'a Party,
    time: Option<f64>,
    scene: &'a Scene,
    shot: &Shot,
) -> Option<Cow<'a, Placed>> {
    Some(match *party {
        Party::Shape(ref placed) => Cow::Borrowed(placed),
        Party::Prop(index) => Cow::Borrowed(&scene.engine.table().props()?.list()[index].body),
        Party::Ball(index) => {
            let ball = scene.balls[index];
            let state = time.map_or(Some(ball.state), |time| shot.state_at(index, time))?;
            Cow::Owned(Placed::new(Shape::Sphere { radius: ball.spec.radius() }, state.position))
        }
    })
}
