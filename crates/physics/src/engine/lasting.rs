//! Lasting contact over time: telling it from an impact, reporting it once, and ending it.

use glam::DVec3;

use super::impact::near;
use super::run::{Run, Scratch};
use crate::cloth::{self, Leg, Turn};
use crate::motion::Motion;
use crate::params::Parameter;
use crate::resolve::cluster::{Body, Cluster, Contact, TABLE};
use crate::resolve::release::{self, Released};
use crate::shot::record::Cause;
use crate::table::Touch;
use crate::tolerance::{
    GENTLE_RELEASES, LASTING, LONGEST_RATTLE, MOST_JAMS, MOST_RELEASES, PERCH_RADIUS,
    PERCH_RELEASES, RELEASE_SPEED, RELEASES_PER_DOUBLING, RIDES_PER_RELEASE, RIDING_RELEASES, SKIN,
    TOUCHING, WAKING_GAP,
};

/// What is remembered of gentle contacts. Most shots never touch it.
#[derive(Debug, Default)]
pub(super) struct Lasting {
    /// Contacts, in order of key, with when each was last made.
    recent: Vec<(Key, f64)>,
    /// For each ball; empty until the shot's first release.
    chatter: Vec<Chatter>,
    /// Whether any ball has come to rest off the cloth.
    any_perched: bool,
    /// Balls whose neighbours are yet to be woken.
    disturbed: Vec<usize>,
}

/// A ball, and a higher ball, a prop or one of four directions of wall.
type Key = (usize, usize);

#[derive(Clone, Copy, Debug, Default)]
struct Chatter {
    releases: u32,
    /// Releases while a prop bore it or its neighbours up.
    rides: u32,
    /// Releases that found no room.
    jams: u32,
    /// Releases off the cloth since the ball last got anywhere.
    stuck: u32,
    /// Where it was then.
    anchor: DVec3,
    /// Its kinetic energy then, in J/kg.
    energy: f64,
}

impl Chatter {
    fn count_release(&mut self, on_prop: bool) {
        self.rides += u32::from(on_prop);
        if !on_prop
            || self.releases < RIDING_RELEASES
            || self.rides.is_multiple_of(RIDES_PER_RELEASE)
        {
            self.releases += 1;
        }
    }

    /// Notes a release at `speed` m/s, and returns whether the ball has come to rest off the cloth.
    fn has_settled(&mut self, body: &Body, speed: f64, gravity: f64) -> bool {
        /// A ball that starts from rest on a slope gains speed long before it gains distance.
        const GROWTH: f64 = 1.2;

        // A hop's length goes with the square of its speed, and each sinks the ball by the skin.
        let radius = PERCH_RADIUS * (speed / RELEASE_SPEED) * (speed / RELEASE_SPEED);
        let sunk = 2.0 * gravity * SKIN * f64::from(self.stuck);
        let (place, energy) = (body.state.position, body.state.specific_energy(body.radius));
        if body.is_on_cloth()
            || self.anchor.distance(place) > radius
            || energy > GROWTH * self.energy + sunk
        {
            (self.stuck, self.anchor, self.energy) = (0, place, energy);
        }
        self.stuck += 1;
        self.stuck > PERCH_RELEASES
    }
}

/// An impact slower than this, in m/s, may be followed by a gentle contact, which continues it.
const NEARLY_GENTLE: f64 = 2.5 * GENTLE_RELEASES * RELEASE_SPEED;

impl Lasting {
    pub(super) fn reset(&mut self) {
        self.recent.clear();
        self.chatter.clear();
        self.any_perched = false;
    }

    pub(super) fn has_hopped(&self) -> bool {
        !self.chatter.is_empty()
    }

    #[inline]
    pub(super) fn note_pair(&mut self, pair: [usize; 2], closing: f64, now: f64) {
        if closing < NEARLY_GENTLE {
            self.renew(pair_key(pair), now);
        }
    }

    #[inline]
    pub(super) fn note_fixed(&mut self, ball: usize, touch: &Touch, closing: f64, now: f64) {
        if closing < NEARLY_GENTLE {
            self.renew(fixed_key(ball, touch.normal, touch.prop), now);
        }
    }

    /// Notes a contact, and returns whether it continues a recent one.
    #[cold]
    fn renew(&mut self, key: Key, now: f64) -> bool {
        if self.recent.len() == self.recent.capacity() {
            self.recent.retain(|(_, time)| now - time < LASTING);
        }
        match self.recent.binary_search_by_key(&key, |(key, _)| *key) {
            Ok(index) => now - std::mem::replace(&mut self.recent[index].1, now) < LASTING,
            Err(index) => {
                self.recent.insert(index, (key, now));
                false
            }
        }
    }

    fn most_releases(&self, balls: impl Iterator<Item = usize>) -> u32 {
        let releases = balls.filter_map(|ball| self.chatter.get(ball));
        releases.map(|chatter| chatter.releases).max().unwrap_or(0)
    }
}

fn pair_key([first, second]: [usize; 2]) -> Key {
    (first.min(second), first.max(second))
}

fn fixed_key(ball: usize, normal: DVec3, prop: Option<u32>) -> Key {
    if let Some(prop) = prop {
        return (ball, usize::MAX - 4 - prop as usize);
    }
    let across = normal.x.abs() > normal.z.abs();
    let positive = if across { normal.x > 0.0 } else { normal.z > 0.0 };
    (ball, usize::MAX - 2 * usize::from(across) - usize::from(positive))
}

/// In m/s, for a ball that has been released so many times.
fn release_speed(releases: u32) -> f64 {
    RELEASE_SPEED * f64::from(1_u32 << (releases.min(MOST_RELEASES) / RELEASES_PER_DOUBLING))
}

impl Run<'_> {
    /// Whether a contact of `balls` that closes at `closing` m/s is a push rather than an impact.
    #[inline]
    pub(super) fn is_lasting(&self, balls: &[usize], closing: f64) -> bool {
        let Scratch { movers, lasting, .. } = &*self.scratch;
        if balls.iter().any(|&ball| self.now - movers[ball].last_contact >= LASTING) {
            return false;
        }
        closing < GENTLE_RELEASES * release_speed(lasting.most_releases(balls.iter().copied()))
            || balls.iter().all(|&ball| movers[ball].rattle > LONGEST_RATTLE)
    }

    /// Resolves one hop of the lasting contact that `seeds` are in.
    #[cold]
    pub(super) fn release(&mut self, seeds: &[usize]) {
        self.gather(seeds, TOUCHING);
        let Scratch { cluster, lasting, movers, .. } = &mut *self.scratch;
        for body in TABLE + 1..cluster.bodies.len() {
            let (centre, radius) =
                (cluster.bodies[body].state.position, cluster.bodies[body].radius);
            self.table.touches(centre, radius, TOUCHING, |touch| cluster.add_touch(body, touch));
        }

        lasting.chatter.resize(movers.len(), Chatter::default());
        let balls = &cluster.bodies[TABLE + 1..];
        let releases = lasting.most_releases(balls.iter().map(|body| body.ball));
        let speed = release_speed(releases);
        let on_prop = cluster.contacts.iter().any(Contact::lifts);
        let mut stuck = false;
        for body in balls {
            (movers[body.ball].last_contact, movers[body.ball].rattle) = (self.now, 0);
            let chatter = &mut lasting.chatter[body.ball];
            chatter.count_release(on_prop);
            stuck |= chatter.has_settled(body, speed, self.params.get(Parameter::Gravity));
        }
        let slow = balls.iter().all(|body| body.state.velocity.length() < GENTLE_RELEASES * speed);
        let outcome = if (stuck && slow) || releases >= MOST_RELEASES {
            Released::Spent
        } else {
            release::release(cluster, speed, self.params, self.table.props())
        };
        let mut stops = outcome == Released::Spent;
        for body in cluster.bodies[TABLE + 1..].iter().filter(|_| outcome == Released::Jammed) {
            lasting.chatter[body.ball].jams += 1;
            stops |= lasting.chatter[body.ball].jams > MOST_JAMS;
        }
        if stops {
            release::stop(cluster);
        }

        let mut continues = true;
        for contact in &cluster.contacts {
            let pair = contact.between.map(|body| cluster.bodies[body].ball);
            let at_wall = contact.between[0] == TABLE;
            let key = if at_wall {
                fixed_key(pair[1], contact.normal, contact.prop)
            } else {
                pair_key(pair)
            };
            continues &= lasting.renew(key, self.now);
        }
        let cause = if continues { Cause::Hop } else { Cause::Contact };
        self.relaunch_cluster(|run, body| {
            let body = run.scratch.cluster.bodies[body];
            if stops && body.is_held_up() && !body.is_on_cloth() {
                run.scratch.lasting.any_perched = true;
                let rest = cloth::rest(run.now, body.state.position);
                // Alone on the cushion's edge it is as much out of play as on the rail.
                let Cluster { bodies, contacts, .. } = &run.scratch.cluster;
                let on_edge =
                    bodies.len() == 2 && contacts.iter().all(|contact| contact.prop.is_none());
                let turn = if on_edge { Turn::Leave } else { Turn::Stop };
                run.follow(body.ball, Leg { duration: 0.0, turn, ..rest }, cause)
            } else {
                run.launch(body.ball, body.state, cause)
            }
        });
        if !continues {
            self.log_cluster();
        }
        if !stops {
            self.wake_near_cluster(false);
        }
    }

    pub(super) fn wake_near_cluster(&mut self, by_impact: bool) {
        let Scratch { cluster, lasting, .. } = &mut *self.scratch;
        if lasting.any_perched {
            let moved = cluster.bodies.iter().filter(|body| body.moved);
            lasting.disturbed.extend(moved.map(|body| body.ball));
            self.wake(by_impact);
        }
    }

    #[inline]
    pub(super) fn wake_near(&mut self, balls: &[usize], by_impact: bool) {
        if self.scratch.lasting.any_perched {
            self.scratch.lasting.disturbed.extend(balls);
            self.wake(by_impact);
        }
    }

    /// Lets balls fall again that rested on the disturbed ones, and those that rested on them.
    #[cold]
    fn wake(&mut self, by_impact: bool) {
        let mut disturbed = std::mem::take(&mut self.scratch.lasting.disturbed);
        while let Some(ball) = disturbed.pop() {
            let centre = self.scratch.movers[ball].path.position_at(self.now);
            let known = disturbed.len();
            near(self.scratch, self.now, ball, centre, WAKING_GAP, |index| {
                let other = &self.scratch.movers[index];
                let off_cloth = other.path.state.position.y > other.spec.radius();
                // Whether a release in this same instant came before or after must not matter.
                let settled = by_impact || other.path.start < self.now;
                if off_cloth && settled && other.path.motion == Motion::Resting {
                    disturbed.push(index);
                }
            });
            for &woken in &disturbed[known..] {
                if by_impact {
                    self.scratch.lasting.chatter[woken].stuck = 0;
                }
                self.launch(woken, self.scratch.movers[woken].path.state, Cause::Transition);
                self.schedule(woken);
            }
        }
        self.scratch.lasting.disturbed = disturbed;
    }
}
