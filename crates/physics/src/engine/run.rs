//! The event loop.
//!
//! Each ball is on one path, on its own clock, and has one event due: the end of that path, or
//! the first ball it will meet before then. Only a ball whose path changes is looked at again. A
//! meeting whose partner has changed path since is found out when it comes due.

use super::lasting::Lasting;
use super::triggers::Triggers;
use super::{Engine, Until};
use crate::ball::{Ball, BallSpec, BallState};
use crate::cloth::{self, Leg, Turn};
use crate::cue::Stroke;
use crate::detect::{first_boundary, first_prop, pair_contact};
use crate::motion::{Motion, Path};
use crate::params::{Parameter, Params};
use crate::resolve::cluster::Cluster;
use crate::resolve::{slate, strike};
use crate::schedule::{Neighbours, Queue, Rank};
use crate::shot::record::{Cause, Link, Record, Stretch};
use crate::shot::{Effort, Ending, EventKind, Fate, Shot};
use crate::table::Table;

/// The safety cap allows this many paths in a shot, and this many more for each ball.
const MOST_PATHS: (usize, usize) = (1_000_000, 200);

/// The safety cap on the cluster solvers: contacts times iterations in a shot.
const MOST_SOLVER_WORK: u64 = 4_000_000_000;

const NOBODY: u32 = u32::MAX;

/// The engine's working memory, kept between shots.
#[derive(Debug, Default)]
pub(crate) struct Scratch {
    pub(super) movers: Vec<Mover>,
    pub(super) neighbours: Neighbours,
    queue: Queue,
    pub(super) cluster: Cluster,
    /// For each ball, its index in the cluster being gathered, if that body is this ball.
    pub(super) slots: Vec<usize>,
    /// For each body of the cluster, its change of path.
    pub(super) links: Vec<Link>,
    pub(super) lasting: Lasting,
    triggers: Triggers,
}

/// A ball in the middle of a shot. Times are seconds into the shot.
#[derive(Clone, Copy, Debug)]
pub(super) struct Mover {
    pub(super) path: Path,
    pub(super) spec: BallSpec,
    /// When the path ends in `turn`, unless another ball is met.
    end: f64,
    /// When the ball next needs attention.
    due: f64,
    /// When its box in the broad phase runs out.
    expiry: f64,
    /// When it last met a ball or a cushion.
    pub(super) last_contact: f64,
    /// Index of `path` in the record.
    stretch: u32,
    /// The ball to be met when `due`, and the stretch it has to be on still.
    partner: u32,
    partner_stretch: u32,
    /// Impacts in a row that came too fast to be told apart.
    pub(super) rattle: u32,
    /// Impacts on props since it was last on the cloth.
    pub(super) prop_bounces: u16,
    turn: Turn,
}

/// One simulation under way.
pub(super) struct Run<'a> {
    pub(super) table: &'a Table,
    pub(super) params: &'a Params,
    pub(super) scratch: &'a mut Scratch,
    pub(super) record: &'a mut Record,
    until: Until,
    /// Seconds into the shot.
    pub(super) now: f64,
    /// Events later than this are left out.
    deadline: f64,
    effort: Effort,
}

pub(super) fn simulate(
    engine: &Engine,
    balls: &[Ball],
    stroke: Option<Stroke>,
    until: Until,
    out: &mut Shot,
) {
    let Shot { record, scratch, effort } = out;
    record.reset(balls.len());
    scratch.queue.reset(balls.len());
    scratch.neighbours.reset(balls, engine.broad_phase);
    scratch.lasting.reset();
    scratch.cluster.work = 0;
    let deadline = if let Until::Time(seconds) = until { seconds.max(0.0) } else { f64::INFINITY };
    let Engine { table, params, .. } = engine;
    let mut run = Run {
        table,
        params,
        scratch,
        record,
        until,
        now: 0.0,
        deadline,
        effort: Effort::default(),
    };
    run.start(balls, stroke);
    let ending = run.play();
    run.finish(ending);
    let paths = (run.record.stretch_count() - balls.len()) as u64;
    *effort = Effort { paths, solver_steps: run.scratch.cluster.work, ..run.effort };
    if let Some(props) = table.props().filter(|props| props.has_triggers()) {
        scratch.triggers.report(record, balls, props);
    }
}

impl Run<'_> {
    fn start(&mut self, balls: &[Ball], stroke: Option<Stroke>) {
        self.scratch.movers.clear();
        self.scratch.movers.extend((0..).zip(balls).map(|(index, ball)| Mover {
            path: Path { state: ball.state, ..Path::default() },
            spec: ball.spec,
            end: f64::INFINITY,
            due: f64::INFINITY,
            expiry: f64::INFINITY,
            last_contact: f64::NEG_INFINITY,
            stretch: index,
            partner: NOBODY,
            partner_stretch: 0,
            rattle: 0,
            prop_bounces: 0,
            turn: Turn::Never,
        }));
        self.record.begin_all(self.scratch.movers.iter().map(|mover| mover.path));

        let struck = stroke.filter(|stroke| stroke.ball() < balls.len());
        if let Some(stroke) = struck {
            let Ball { spec, mut state } = balls[stroke.ball()];
            strike::strike(&mut state, spec, &stroke, self.params);
            let link = self.launch(stroke.ball(), state, Cause::Contact);
            self.record.log(self.now, EventKind::Strike, link);
            if strike::miscues(&stroke, self.params) {
                self.record.log(self.now, EventKind::Miscue, Link { before: link.after, ..link });
            }
        }
        let mut others_move = false;
        for (index, Ball { spec, state }) in balls.iter().enumerate() {
            let at_rest = state.velocity.length_squared() + state.spin.length_squared() == 0.0
                && state.position.y <= spec.radius();
            if !at_rest && struck.is_none_or(|stroke| stroke.ball() != index) {
                self.set_off(index, *state, spec.radius());
                others_move = true;
            }
        }
        if others_move {
            for ball in 0..balls.len() {
                if self.scratch.movers[ball].turn != Turn::Never {
                    self.schedule(ball);
                }
            }
        } else if let Some(stroke) = struck {
            self.schedule(stroke.ball());
        }
    }

    /// Starts a ball that the scene gave a motion of its own.
    #[inline(never)]
    fn set_off(&mut self, ball: usize, state: BallState, radius: f64) {
        let mut leg = cloth::launch(0.0, state, radius, self.params);
        if leg.turn == Turn::Halt && leg.duration == 0.0 {
            leg = cloth::spin(0.0, state.position, state.spin.y, self.params);
        }
        self.follow(ball, leg, Cause::Transition);
    }

    fn play(&mut self) -> Ending {
        let most_paths = MOST_PATHS.0 + MOST_PATHS.1 * self.scratch.movers.len();
        while let Some(ball) = self.scratch.queue.first() {
            let mover = &self.scratch.movers[ball];
            if mover.due > self.deadline {
                self.now = self.deadline;
                return Ending::Stopped;
            }
            if self.record.stretch_count() > most_paths
                || self.scratch.cluster.work > MOST_SOLVER_WORK
            {
                tracing::warn!(seconds = self.now, "the safety cap cut a shot short");
                return Ending::EventLimit;
            }
            if mover.due > self.now {
                self.now = mover.due;
            }
            if mover.partner != NOBODY {
                let partner = mover.partner as usize;
                if self.scratch.movers[partner].stretch == mover.partner_stretch {
                    self.meet_ball(ball, partner);
                } else {
                    self.schedule(ball);
                }
            } else if mover.due < mover.end {
                self.rebox(ball);
                self.schedule(ball);
            } else {
                self.end_path(ball);
            }
        }
        Ending::AtRest
    }

    fn finish(&mut self, ending: Ending) {
        if ending != Ending::AtRest {
            for (mover, fate) in self.scratch.movers.iter().zip(&mut self.record.fates) {
                if mover.path.motion != Motion::Resting {
                    *fate = Fate::Moving;
                }
            }
        }
        self.record.finish(self.now, ending);
        if self.scratch.lasting.has_hopped() {
            self.record.merge_hops();
        }
    }

    /// Handles the end of a ball's path.
    fn end_path(&mut self, ball: usize) {
        let (now, params) = (self.now, self.params);
        let mover = &self.scratch.movers[ball];
        let radius = mover.spec.radius();
        let mut state = mover.path.state_at(now);
        let restitution = params.get(Parameter::SlateRestitution);
        let (leg, kind) = match mover.turn {
            Turn::Roll => (cloth::roll(now, state, radius, params), Some(EventKind::Roll)),
            Turn::Slow => (cloth::roll(now, state, radius, params), None),
            Turn::Halt if state.spin.y != 0.0 => {
                (cloth::spin(now, state.position, state.spin.y, params), Some(EventKind::Spin))
            }
            Turn::Halt | Turn::Stop | Turn::Never => {
                (cloth::rest(now, state.position), Some(EventKind::Stop))
            }
            Turn::Land => {
                state.position.y = radius;
                slate::bounce(&mut state, radius, restitution, params);
                // Sliding, even for no time, so that rolling always begins with its event.
                let next = if state.velocity.y > 0.0 { cloth::fly } else { cloth::slide };
                (next(now, state, radius, params), Some(EventKind::Land))
            }
            Turn::LandOnRail => {
                slate::bounce(&mut state, radius, restitution, params);
                if state.velocity.y == 0.0 {
                    return self.remove(ball, EventKind::OffTable, Fate::OffTable);
                }
                (cloth::fly(now, state, radius, params), Some(EventKind::Land))
            }
            Turn::Cushion => return self.meet_fixed(ball, state),
            Turn::Pocket(pocket) => {
                let fate = Fate::Pocketed { pocket: pocket.into() };
                return self.remove(ball, EventKind::Pocket, fate);
            }
            Turn::Leave => return self.remove(ball, EventKind::OffTable, Fate::OffTable),
        };
        let link = self.follow(ball, leg, Cause::Transition);
        if let Some(kind) = kind {
            self.record.log(self.now, kind, link);
        }
        self.schedule(ball);
    }

    #[cold]
    fn remove(&mut self, ball: usize, kind: EventKind, fate: Fate) {
        let place = self.scratch.movers[ball].path.position_at(self.now);
        let link = self.follow(ball, cloth::rest(self.now, place), Cause::Contact);
        self.record.log(self.now, kind, link);
        self.record.fates[ball] = fate;
        self.scratch.neighbours.remove(ball);
        self.scratch.queue.set(ball, f64::INFINITY, Rank::Transition);
    }

    /// Puts a ball on the path that `state` leads to. It must then be scheduled.
    pub(super) fn launch(&mut self, ball: usize, state: BallState, cause: Cause) -> Link {
        let radius = self.scratch.movers[ball].spec.radius();
        self.follow(ball, cloth::launch(self.now, state, radius, self.params), cause)
    }

    /// Puts a ball on `leg`. It must then be scheduled.
    #[inline]
    pub(super) fn follow(&mut self, ball: usize, mut leg: Leg, cause: Cause) -> Link {
        let mover = &mut self.scratch.movers[ball];
        if !leg.path.is_stationary() {
            first_boundary(&mut leg, mover.spec.radius(), self.table);
            if let Some(props) = self.table.props() {
                first_prop(&mut leg, mover.spec.radius(), props);
            }
        }
        let before = mover.stretch;
        mover.stretch = self.record.begin(Stretch { path: leg.path, ball: ball as u32, cause });
        (mover.path, mover.end, mover.turn) = (leg.path, self.now + leg.duration, leg.turn);
        let after = mover.stretch;
        self.rebox(ball);
        Link { before, after }
    }

    #[inline]
    fn rebox(&mut self, ball: usize) {
        let Scratch { movers, neighbours, .. } = &mut *self.scratch;
        let mover = &mut movers[ball];
        mover.expiry =
            neighbours.follow(ball, &mover.path, mover.spec.radius(), self.now, mover.end);
    }

    /// Finds a ball's next event and queues it.
    pub(super) fn schedule(&mut self, ball: usize) {
        let Scratch { movers, neighbours, queue, .. } = &mut *self.scratch;
        let mover = &movers[ball];
        let stationary = mover.path.is_stationary();
        let mut due = if mover.expiry < mover.end { mover.expiry } else { mover.end };
        let mut partner = NOBODY;
        self.effort.searches += 1;
        neighbours.search(
            ball,
            neighbours.bounds(ball),
            #[inline(always)]
            |index| {
                let other = &movers[index];
                if stationary && other.path.is_stationary() {
                    return;
                }
                let reach = mover.spec.radius() + other.spec.radius();
                let limit = if other.end < due { other.end } else { due };
                self.effort.pair_tests += 1;
                let time = pair_contact(&mover.path, &other.path, reach, limit);
                // The end of either path wins a tie with a meeting, and a lower partner with a higher.
                let first =
                    time < due || (time == due && partner != NOBODY && (index as u32) < partner);
                if first && time < other.end {
                    (due, partner) = (time, index as u32);
                }
            },
        );

        let rank = if partner != NOBODY {
            movers[ball].partner_stretch = movers[partner as usize].stretch;
            Rank::Pair
        } else if mover.turn == Turn::Cushion {
            Rank::Cushion
        } else {
            Rank::Transition
        };
        (movers[ball].due, movers[ball].partner) = (due, partner);
        queue.set(ball, due, rank);
    }

    /// Ends the shot after this instant if it was to run only to such a contact.
    #[inline]
    pub(super) fn note_contact(&mut self, kind: EventKind) {
        let awaited = match self.until {
            Until::FirstContact => true,
            Until::FirstBallContact => kind == EventKind::Ball,
            Until::Rest | Until::Time(_) => false,
        };
        if awaited {
            self.deadline = self.now;
        }
    }
}
