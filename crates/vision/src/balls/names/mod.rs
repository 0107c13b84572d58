//! Names the balls jointly. A set has one of each, so the names are an assignment of least cost.
//!
//! A name is as sure as the next best assignment without it is dearer. A ball may also go unnamed,
//! which is cheap if its shape was doubtful: that drops chalk and knuckles of no ball's colour.

mod assignment;
mod colours;
mod paint;
mod pool;

use assignment::assign;

use super::BallSet;
use super::look::Look;
use super::sums::ramp;

/// The cue ball is on the table in nearly every picture.
const WHITE_EXPECTED: f32 = 3.0;
/// Stands for a pairing that is not allowed.
const FORBIDDEN: f32 = 1000.0;
/// The numbers given to English pool's reds and yellows are made up, so they are only this share as
/// sure as their colours, and always doubtful.
pub(super) const STAND_IN_SHARE: f32 = 0.4;

/// The names of a set, with what each costs each ball.
pub(super) struct Names {
    names: Vec<Name>,
    /// Whether the set is English pool's.
    pub(super) is_unnumbered: bool,
}

struct Name {
    id: String,
    /// Names of one group are for balls that look the same.
    group: String,
    costs: Vec<f32>,
}

/// A ball's id, and how sure that is from 0 to 1.
pub(super) type Naming = (String, f32);

impl Names {
    pub(super) fn new(set: BallSet, looks: &[Look]) -> Self {
        let is_pool = matches!(set, BallSet::Pool | BallSet::PoolUpTo(_));
        let is_unnumbered = is_pool && pool::is_unnumbered(looks);
        let rim_cost = |look: &Look| if is_pool { pool::painted_rim_cost(look) } else { 0.0 };
        let white_cost = |look: &Look| paint::white_cost(look) + rim_cost(look) - WHITE_EXPECTED;
        let mut names = vec![Name::new("white", looks, white_cost)];
        names.extend(match set {
            BallSet::Snooker => colours::snooker(looks),
            BallSet::Carom => colours::carom(looks),
            BallSet::Pool | BallSet::PoolUpTo(_) if is_unnumbered => pool::reds_and_yellows(looks),
            BallSet::Pool => pool::numbers(looks, 15),
            BallSet::PoolUpTo(highest) => pool::numbers(looks, highest),
        });
        Self { names, is_unnumbered }
    }

    /// Names every ball but those best left out. `clearness` is that of each one's shape, 0 to 1.
    pub(super) fn give(&self, clearness: &[f32]) -> Vec<Option<Naming>> {
        let row = |(ball, clearness): (usize, &f32)| {
            let costs = self.names.iter().map(|name| name.costs[ball]);
            costs
                .chain(std::iter::repeat_n(4.0 + 16.0 * clearness, self.names[0].costs.len()))
                .collect()
        };
        let costs: Vec<Vec<f32>> = clearness.iter().enumerate().map(row).collect();
        let total = |costs: &[Vec<f32>]| -> f32 {
            assign(costs).iter().zip(costs).map(|(&column, row)| row[column]).sum()
        };
        let least = total(&costs);
        let naming = |(ball, column): (usize, usize)| {
            let name = self.names.get(column)?;
            let mut without = costs.clone();
            for (cost, other) in without[ball].iter_mut().zip(&self.names) {
                if other.group == name.group {
                    *cost = FORBIDDEN;
                }
            }
            Some(self.naming(name, ball, total(&without) - least))
        };
        assign(&costs).into_iter().enumerate().map(naming).collect()
    }

    /// The best name for one ball among those that are free.
    pub(super) fn best_free(&self, ball: usize, is_free: impl Fn(&str) -> bool) -> Option<Naming> {
        let free = || self.names.iter().filter(|name| is_free(&name.id));
        let best = free().min_by(|a, b| a.costs[ball].total_cmp(&b.costs[ball]))?;
        let others = free().filter(|name| name.group != best.group);
        let next = others.map(|name| name.costs[ball]).fold(FORBIDDEN, f32::min);
        Some(self.naming(best, ball, next - best.costs[ball]))
    }

    /// `margin` is how much more the best other name would cost.
    fn naming(&self, name: &Name, ball: usize, margin: f32) -> Naming {
        // This is the chance of the name less that of its rival. The last name left may still be wrong.
        let sure = libm::tanhf(margin.max(0.0) / 2.0) * ramp(name.costs[ball], 9.0, 2.0);
        let is_stand_in = self.is_unnumbered && name.group != name.id;
        (name.id.clone(), if is_stand_in { sure * STAND_IN_SHARE } else { sure })
    }
}

impl Name {
    fn new(id: impl Into<String>, looks: &[Look], cost: impl Fn(&Look) -> f32) -> Self {
        let id = id.into();
        Self { group: id.clone(), id, costs: looks.iter().map(cost).collect() }
    }

    fn one_of(self, group: &str) -> Self {
        Self { group: group.to_owned(), ..self }
    }
}
