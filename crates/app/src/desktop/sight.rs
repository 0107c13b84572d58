//! What the game asks of the collision world: what is under the pointer, and what the cue faces.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::sync::Arc;
use std::time::{Duration, Instant};

use cueframe_physics::{Channel, Channels, CueFrame, Hit, Object, Probe, Query, Shot, World};
use cueframe_render::Ray;

use super::aim::Facing;
use crate::session::{Position, Thing};

/// How many queries the overlay can show.
const REMEMBERED: usize = 6;
/// Farther than any camera is from any ball, in metres.
const REACH: f64 = 200.0;
/// A ball that the line of aim misses is still faced up to this offset, in ball widths.
const NEAR_MISS: f64 = 1.6;

/// A position as scene queries see it.
pub(super) struct Sight {
    position: Position,
    pub(super) world: World,
    /// How long the world's trees took to build.
    pub(super) build_time: Duration,
    pub(super) recent: RefCell<VecDeque<Asked>>,
}

pub(super) struct Asked {
    pub(super) query: Query,
    pub(super) hit: Option<Hit>,
    pub(super) time: Duration,
}

impl Sight {
    pub(super) fn of(position: &Position) -> Self {
        let (began, venue) = (Instant::now(), position.venue());
        let mut world = World::new(venue.table(), venue.params());
        world.set_balls(position.balls());
        let build_time = began.elapsed();
        Self { position: position.clone(), world, build_time, recent: RefCell::default() }
    }

    /// Catches up with `position`, or with a moment of a shot played from it.
    pub(super) fn follow(&mut self, position: &Position, moment: Option<(&Shot, f64)>) {
        if !Arc::ptr_eq(position.venue(), self.position.venue()) {
            *self = Self::of(position);
        }
        self.position = position.clone();
        match moment {
            Some((shot, time)) => self.world.set_moment(position.balls(), shot, time),
            None => self.world.set_balls(position.balls()),
        }
    }

    /// The ball that a line of sight meets first or, `with_props`, the ball or prop.
    pub(super) fn pick(&self, ray: Ray, with_props: bool) -> Option<Thing> {
        let (from, direction) = (ray.origin.as_dvec3(), ray.direction.as_dvec3());
        let built_in = Channels::default();
        let channels = self.position.venue().table().props().map_or(&built_in, |it| it.channels());
        let is_wanted = |&channel: &Channel| match channel {
            Channel::BALL => true,
            Channel::CLOTH | Channel::CUSHION | Channel::POCKET => false,
            _ => with_props,
        };
        let types: Vec<_> = channels.iter().map(|(channel, _)| channel).filter(is_wanted).collect();
        let query = Query::ray(from, from + direction * REACH).ok()?.for_types(&types);
        thing(self.first(query)?.object)
    }

    /// The ball that a level stroke at `azimuth` degrees would meet, or else only just miss.
    pub(super) fn facing(&self, azimuth: f64) -> Option<Facing> {
        let (position, cue_ball) = (&self.position, self.position.cue_ball());
        let (ball, table) = (position.balls()[cue_ball], position.venue().table());
        let ahead = CueFrame::new(azimuth.to_radians(), 0.0).forward;
        let (from, reach) = (ball.state.position, table.width().hypot(table.length()));
        let query =
            Query::sweep(Probe::sphere(ball.spec.radius()).ok()?, from, from + ahead * reach);
        let query = query.ok()?.for_types(&[Channel::BALL]).ignoring([Object::Ball(cue_ball)]);
        if let Some(Thing::Ball(met)) = self.first(query).and_then(|hit| thing(hit.object)) {
            return Facing::of(position, met, azimuth);
        }
        let all = (0..position.balls().len()).filter_map(|it| Facing::of(position, it, azimuth));
        let near = all.filter(|facing| facing.offset.abs() < NEAR_MISS);
        near.min_by(|a, b| a.offset.abs().total_cmp(&b.offset.abs()))
    }

    fn first(&self, query: Query) -> Option<Hit> {
        let began = Instant::now();
        let hit = self.world.first(&query);
        let (time, mut recent) = (began.elapsed(), self.recent.borrow_mut());
        recent.retain(|asked| asked.query != query);
        recent.truncate(REMEMBERED - 1);
        recent.push_front(Asked { query, hit, time });
        hit
    }
}

fn thing(object: Object) -> Option<Thing> {
    if let Object::Ball(ball) = object {
        Some(Thing::Ball(ball))
    } else if let Object::Prop(prop) = object {
        Some(Thing::Prop(prop))
    } else {
        None
    }
}
