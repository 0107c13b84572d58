//! Tells which of the parallel edges along each side is the hem and which is the nose.
//!
//! An outline may have followed the foot of a cushion, its shadow or its hem, and the cushions' width
//! is unknown. But all four cushions have the same width, so foot, nose and hem are chosen on all sides
//! at once. Averaging along a side brings out a nose too faint to see at any one place.

use super::stations::{Profile, Reach};

/// Offsets are tried in steps of this part of the model's cushion width.
const STEP: f64 = 1.0 / 16.0;
/// The hem is sought from this many steps inside the expected one to this many outside, and as much
/// farther as the cushion's face is high.
const SHIFTS: (i32, i32) = (-24, 36);
/// The narrowest and widest cushions tried, in steps. A small table scaled up has wide ones.
const WIDTHS: (i32, i32) = (9, 40);
/// From a very low lens, a face looks at most this many steps high.
const MAX_FACE: i32 = 80;
/// How far the profiles must reach.
pub(super) const REACH: Reach = Reach {
    inside: (WIDTHS.1 - SHIFTS.0) as f64 * STEP,
    outside: SHIFTS.1 as f64 * STEP,
    faces: 1.3,
};

/// A step in brightness of this part counts half as much as the clearest.
const FAIR_STEP: f64 = 0.04;
/// One station's step counts for no more than this, so that a ball cannot pass for a cushion.
const MAX_STEP: f64 = 0.25;
/// Lamps hang above a table, so a cushion's top is seldom darker than what lies before its nose.
const DARK_TOP_WEIGHT: f64 = 0.4;
/// A cushion's top narrower than this many pixels blurs into its hem.
const CLEAR_TOP: f64 = 3.0;
/// What a clear nose adds to a side's score, where a clear hem adds about 1.
const NOSE_WEIGHT: f64 = 0.6;
/// What a clear foot adds.
const FOOT_WEIGHT: f64 = 0.35;
/// What a width that is e times the expected one costs.
const WIDTH_COST: f64 = 0.25;
/// What a shift of one cushion width costs, which only settles ties.
const SHIFT_COST: f64 = 0.02;

/// Where the cushions are, in widths of the model's cushion.
pub(super) struct Section {
    /// How far outside the expected hem each side's hem is.
    pub(super) shifts: [f64; 4],
    /// From the nose to the hem.
    pub(super) width: f64,
}

pub(super) fn section(profiles: &[Profile]) -> Section {
    let sides = [0, 1, 2, 3].map(|side| SideEdges::of(&of_side(profiles, side)));
    let with_width = |width: i32| {
        let best = sides.each_ref().map(|side| side.best_hem(width));
        let width = f64::from(width) * STEP;
        let score = best.iter().map(|side| side.0).sum::<f64>();
        let section = Section { shifts: best.map(|side| f64::from(side.1) * STEP), width };
        (score - WIDTH_COST * libm::log(width).powi(2), section)
    };
    let best = (WIDTHS.0..=WIDTHS.1).map(with_width).max_by(|a, b| a.0.total_cmp(&b.0));
    best.map_or(Section { shifts: [0.0; 4], width: 1.0 }, |(_, section)| section)
}

/// What one side shows at each step across it.
struct SideEdges {
    /// How high the cushion's face looks, in steps.
    face: i32,
    /// The step of the first entry of the others.
    first: i32,
    hems: Vec<f64>,
    rises: Vec<f64>,
}

impl SideEdges {
    fn of(profiles: &[&Profile]) -> Self {
        let face = mean(profiles, |at| at.station.face / at.station.top) / STEP;
        let face = (face as i32).min(MAX_FACE);
        let first = SHIFTS.0 - WIDTHS.1 - 2 * face;
        let offsets = (first..=SHIFTS.1 + face).map(|step| f64::from(step) * STEP);
        let hem = |offset: f64| mean(profiles, |at| at.hem_at(offset * at.station.top));
        let hems = offsets.clone().map(hem).collect();
        Self { face, first, hems, rises: offsets.map(|at| mean_rise(profiles, at)).collect() }
    }

    /// The score and the step of the best hem for a cushion that is `width` steps wide.
    fn best_hem(&self, width: i32) -> (f64, i32) {
        let index = |step: i32| (step - self.first) as usize;
        // The bed ends at the foot, where the shaded face may be too dark to pass for cloth.
        let foot = |at: usize| self.hems[at].max(nose_evidence((-self.rises[at]).max(0.0)));
        // A foot is set back under the nose, and its shadow spreads out from it, so its place is
        // rough. It says nothing where the face is hardly seen.
        let foot_weight = FOOT_WEIGHT * (f64::from(self.face) * STEP).min(1.0);
        let score = |hem: i32| {
            let nose = hem - width;
            let feet = index(nose - self.face * 3 / 2)..=index(nose - self.face * 2 / 3);
            self.hems[index(hem)]
                + NOSE_WEIGHT * nose_evidence(self.rises[index(nose)])
                + foot_weight * feet.map(foot).fold(0.0, f64::max)
                - SHIFT_COST * f64::from(hem.abs()) * STEP
        };
        let scores = (SHIFTS.0..=SHIFTS.1 + self.face).map(|hem| (score(hem), hem));
        scores.max_by(|first, second| first.0.total_cmp(&second.0)).unwrap_or_default()
    }
}

pub(super) fn of_side(profiles: &[Profile], side: usize) -> Vec<&Profile> {
    profiles.iter().filter(|profile| profile.station.side == side).collect()
}

/// The mean rise in brightness along a side, `offset` cushion widths outside the expected hem.
pub(super) fn mean_rise(profiles: &[&Profile], offset: f64) -> f64 {
    mean(profiles, |profile| {
        let top = profile.station.top;
        profile.rise_at(offset * top).clamp(-MAX_STEP, MAX_STEP) * (top / CLEAR_TOP).min(1.0)
    })
}

/// How well a mean rise in brightness shows a nose, from 0 to 1.
pub(super) fn nose_evidence(rise: f64) -> f64 {
    let weight = if rise > 0.0 { 1.0 } else { DARK_TOP_WEIGHT };
    weight * rise.abs() / (rise.abs() + FAIR_STEP)
}

/// The mean over a side. A side with few stations in view says less than a whole one.
fn mean(profiles: &[&Profile], value: impl Fn(&Profile) -> f64) -> f64 {
    const FEW: usize = 8;
    profiles.iter().map(|profile| value(profile)).sum::<f64>() / profiles.len().max(FEW) as f64
}
