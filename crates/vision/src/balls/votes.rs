//! Where balls may be: each edge votes for the two centres that would put it on an outline.

use glam::{Mat2, Vec2};

use super::evidence::Evidence;
use super::grid::{Grid, centre_of};

/// The side of the squares in which votes are counted, in radii.
const CELL: f32 = 0.25;
/// A centre needs about this share of the votes of a whole outline.
const MIN_SHARE: f32 = 0.1;

/// Each vote's edge, the step from it to the centre of a ball of the stage's size, and its weight.
pub(super) struct Votes(Vec<(Vec2, Vec2, f32)>);

impl Votes {
    pub(super) fn new(evidence: &Evidence) -> Self {
        let mut votes = Vec::new();
        for edge in &evidence.edges.all {
            let Some(disc) = evidence.stage.disc(edge.point) else { continue };
            let step = to_outline(disc.axes, edge.normal);
            let share = 1.0 / (std::f32::consts::TAU * disc.radius);
            votes.push((edge.point, -step, edge.weights[0] * share));
            votes.push((edge.point, step, edge.weights[1] * share));
        }
        votes.retain(|vote| vote.2 > 0.0);
        Self(votes)
    }

    /// The likeliest centres of balls that are `scale` times the stage's size, best first.
    pub(super) fn peaks(&self, evidence: &Evidence, scale: f32, limit: usize) -> Vec<Vec2> {
        let cell = (CELL * scale * evidence.stage.usual_radius()).max(1.5);
        let count = |side: usize| (side as f32 / cell) as usize + 3;
        let mut tally =
            Grid::filled(count(evidence.colours.width), count(evidence.colours.height), 0.0);
        for &(point, step, weight) in &self.0 {
            let centre = (point + step * scale) / cell;
            if tally.contains(centre) {
                // The blur leaves a quarter of a vote in its own square.
                *tally.at_mut(centre.x as usize, centre.y as usize) += 4.0 * weight / scale;
            }
        }
        let tally = tally.blurred();
        let mut peaks = Vec::new();
        for y in 1..tally.height - 1 {
            for x in (1..tally.width - 1).filter(|&x| tally.at(x, y) > MIN_SHARE) {
                let (share, centre) = (tally.at(x, y), centre_of(x, y) * cell);
                let is_peak =
                    (0..9).all(|near| tally.at(x + near % 3 - 1, y + near / 3 - 1) <= share);
                if is_peak && evidence.stage.beyond_noses(centre) < 1.5 {
                    peaks.push((share, centre));
                }
            }
        }
        peaks.sort_by(|a, b| b.0.total_cmp(&a.0));
        peaks.into_iter().take(limit).map(|(_, centre)| centre).collect()
    }
}

/// The step from an ellipse's centre to the point of its outline that has this normal.
fn to_outline(axes: Mat2, normal: Vec2) -> Vec2 {
    axes * (axes.transpose() * normal).normalize_or_zero()
}
