//! Reads a shot into arrays and pictures.

use std::sync::Arc;

use cueframe_formats::game::write_verdict;
use cueframe_formats::result::Frames;
use cueframe_formats::trace::traces;
use cueframe_formats::{At, Id, Name, flags, svg};
use cueframe_game_logic::{Action, Cushion, Facts, Game, Play};
use cueframe_physics::{
    Ball, BallState, Balls, DVec2, DVec3, Ending, Event, EventKind, Fate, Orientations, Simulator,
    Stroke,
};
use numpy::{PyArray1, PyReadonlyArray1, PyReadwriteArrayDyn};
use pyo3::prelude::*;

use crate::arguments::{GivenStroke, Position};
use crate::error::{Error, Result, guarded};
use crate::props;
use crate::scene::Scene;
use crate::text::written;
use crate::threads::unlocked;

/// A ball's fate is its pocket's index or one of these. `_arrays.py` reads them.
const IN_PLAY: i8 = -1;
pub(crate) const OFF_TABLE: i8 = -2;

#[pyclass(frozen, module = "cueframe._native")]
pub(crate) struct Shot {
    pub(crate) scene: Arc<cueframe_formats::Scene>,
    pub(crate) given: Option<GivenStroke>,
    pub(crate) shot: cueframe_physics::Shot,
}

/// An event's time, kind, cushion, and the indices of its ball, other ball, pocket and prop, which
/// are −1 where it has none.
type EventRow = (f64, &'static str, &'static str, i64, i64, i64, i64);

/// Writes where each ball ended, and its fate.
pub(crate) fn write_ends(shot: &cueframe_physics::Shot, ends: &mut [f64], fates: &mut [i8]) {
    for (ball, (end, fate)) in ends.chunks_exact_mut(3).zip(fates).enumerate() {
        shot.final_state(ball).position.write_to_slice(end);
        *fate = match shot.fate(ball) {
            Fate::Pocketed { pocket } => pocket as i8,
            Fate::OffTable => OFF_TABLE,
            Fate::Resting | Fate::Moving | _ => IN_PLAY,
        };
    }
}

/// The play that a referee takes a bare stroke for.
pub(crate) fn obvious_play(game: &Game, stroke: Stroke) -> Play {
    let play = Play::new(stroke);
    game.obvious_call(stroke).map_or(play, |call| play.calling(call))
}

#[pymethods]
impl Shot {
    /// The ball that was struck, and the numbers that the stroke was given by.
    fn stroke(&self) -> Option<(usize, [f64; 5])> {
        self.given.map(|given| (given.stroke.ball(), given.numbers))
    }

    fn duration(&self) -> f64 {
        self.shot.duration()
    }

    fn cut_short(&self) -> bool {
        self.shot.ending() == Ending::EventLimit
    }

    fn ends(
        &self,
        mut ends: PyReadwriteArrayDyn<'_, f64>,
        mut fates: PyReadwriteArrayDyn<'_, i8>,
    ) -> Result<()> {
        guarded(|| {
            write_ends(&self.shot, ends.as_slice_mut()?, fates.as_slice_mut()?);
            Ok(())
        })
    }

    fn events(&self) -> Result<Vec<EventRow>> {
        guarded(|| Ok(self.shot.events().map(|event| self.row(&event)).collect()))
    }

    /// For each event, the states of its two balls before it and then after it. A second ball that
    /// it does not have is NaN.
    fn changes<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<f64>> {
        let states = self.shot.events().flat_map(|event| {
            let changes = [0, 1].map(|index| event.changes().get(index).copied());
            [changes.map(|it| Some(it?.before())), changes.map(|it| Some(it?.after()))]
        });
        PyArray1::from_iter(py, states.flatten().flat_map(|it| it.map_or([f64::NAN; 9], numbers)))
    }

    /// The times of the frames of `cueframe sim`, for a `step` as it would be typed there.
    fn times<'py>(&self, py: Python<'py>, step: &str) -> Result<Bound<'py, PyArray1<f64>>> {
        let frames = Frames::every(flags::frame_step(step).at("step")?, &self.shot)?;
        Ok(PyArray1::from_iter(py, frames.times(&self.shot)))
    }

    /// Writes the first `width` numbers of each ball's state at each time. A ball that is out of
    /// play stands where it left.
    fn states(
        &self,
        py: Python<'_>,
        times: PyReadonlyArray1<'_, f64>,
        width: usize,
        mut states: PyReadwriteArrayDyn<'_, f64>,
    ) -> Result<()> {
        let slots = self.slots(times.as_slice()?).zip(states.as_slice_mut()?.chunks_mut(width));
        let gone =
            |ball| BallState::new(self.shot.final_state(ball).position, DVec3::ZERO, DVec3::ZERO);
        unlocked(py, || {
            for ((time, ball), slot) in slots {
                let state = self.shot.state_at(ball, time).unwrap_or_else(|| gone(ball));
                slot.copy_from_slice(&numbers(state)[..width]);
            }
            Ok(())
        })
    }

    /// Writes each ball's quaternion at each time.
    fn orientations(
        &self,
        py: Python<'_>,
        times: PyReadonlyArray1<'_, f64>,
        mut quaternions: PyReadwriteArrayDyn<'_, f64>,
    ) -> Result<()> {
        let slots = self.slots(times.as_slice()?).zip(quaternions.as_slice_mut()?.chunks_mut(4));
        unlocked(py, || {
            let mut orientations = Orientations::new(self.shot.ball_count());
            for ((time, ball), slot) in slots {
                orientations.at(&self.shot, ball, time).write_to_slice(slot);
            }
            Ok(())
        })
    }

    /// Writes each movable prop's row at each time.
    fn prop_states(
        &self,
        py: Python<'_>,
        times: PyReadonlyArray1<'_, f64>,
        mut rows: PyReadwriteArrayDyn<'_, f64>,
    ) -> Result<()> {
        let times = times.as_slice()?;
        let slots = rows.as_slice_mut()?.as_chunks_mut().0;
        unlocked(py, || {
            let rows = times.iter().flat_map(|&time| props::rows_at(&self.shot, time));
            slots.iter_mut().zip(rows).for_each(|(slot, row)| *slot = row);
            Ok(())
        })
    }

    /// For each movable prop, the ball that last moved it.
    fn moved_by(&self) -> Vec<Option<usize>> {
        let tracks = self.shot.prop_motion().tracks.iter();
        tracks.map(|track| self.shot.moved_by(track.prop, self.shot.duration())).collect()
    }

    /// The scene of the balls and props that are still in play.
    fn next(&self) -> Result<Scene> {
        let scene = &*self.scene;
        let stays = |&ball: &usize| matches!(self.shot.fate(ball), Fate::Resting | Fate::Moving);
        let kept = (0..scene.balls.len()).filter(stays);
        let ball_ids = kept.clone().map(|ball| scene.ball_ids[ball].clone()).collect();
        let balls = kept.map(|ball| Ball::new(scene.balls[ball].spec, self.shot.final_state(ball)));
        // A scene file cannot say that a prop sleeps, and this scene must read back the same.
        let mut props: Vec<_> = self.shot.props_at(self.shot.duration()).collect();
        props.iter_mut().for_each(|state| state.asleep = false);
        let table = scene.engine.table();
        let balls = guarded(|| Ok(Balls::among(table, balls.collect(), &props).at("balls")?))?;
        Ok(Scene::new(cueframe_formats::Scene { ball_ids, balls, ..scene.clone() }))
    }

    fn verdict(&self, position: &Position) -> Result<String> {
        let is_whole = self.shot.ending() != Ending::Stopped;
        let unfit = || Error::argument("game", "only a whole shot with a stroke can be judged");
        let stroke = self.given.filter(|_| is_whole).ok_or_else(unfit)?.stroke;
        guarded(|| {
            let game = position.game(&self.scene)?;
            let facts = Facts::of(&self.shot, game.rules().table());
            let action = Action::Play(obvious_play(&game, stroke));
            written(|out| write_verdict(out, &game.rules().judge(game.state(), &action, &facts)))
        })
    }

    /// A still picture, or with a `speed` one that moves.
    fn svg(&self, speed: Option<f64>) -> Result<String> {
        let title = &self.scene.id_json().map(Id::spell).unwrap_or_default();
        let names = self.scene.ball_ids.iter().map(Name::as_str);
        let prop_ids = Vec::from_iter(self.scene.prop_ids.iter().map(|id| id.as_str().to_owned()));
        let table = (self.scene.engine.table(), &prop_ids[..]);
        guarded(|| {
            let traces = traces(names.zip(self.scene.balls.iter()), &self.shot);
            Ok(match speed {
                Some(speed) => svg::animation(title, table, &traces, &self.shot, speed),
                None => svg::drawing(title, table, &traces, &self.shot),
            })
        })
    }
}

impl Shot {
    /// Each time with each ball, in the order of an array of (times, balls).
    fn slots(&self, times: &[f64]) -> impl Iterator<Item = (f64, usize)> {
        let count = self.shot.ball_count();
        times.iter().flat_map(move |&time| (0..count).map(move |ball| (time, ball)))
    }

    fn row(&self, event: &Event<'_>) -> EventRow {
        let change = event.changes()[0];
        let DVec3 { x, z, .. } = change.before().position;
        let side = || Cushion::nearest(self.scene.engine.table(), DVec2::new(x, z)).name();
        let cushion = if event.kind() == EventKind::Cushion { side() } else { "" };
        let pocket = if let Fate::Pocketed { pocket } = self.shot.fate(change.ball())
            && event.kind() == EventKind::Pocket
        {
            Some(pocket)
        } else {
            None
        };
        let other = event.changes().get(1).map(|other| other.ball());
        let [ball, other, pocket, prop] = [Some(change.ball()), other, pocket, event.prop()]
            .map(|index| index.map_or(-1, |index| index as i64));
        (event.time(), event.kind().name(), cushion, ball, other, pocket, prop)
    }
}

/// A ball's position, velocity and spin.
fn numbers(state: BallState) -> [f64; 9] {
    let vectors = [state.position, state.velocity, state.spin];
    std::array::from_fn(|index| vectors[index / 3][index % 3])
}
