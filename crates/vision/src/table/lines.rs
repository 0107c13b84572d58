//! Finds the straight parts of a region's border, by a Hough transform in which each point of the
//! border votes only for lines that face the way it does.

use std::f64::consts::TAU;

use glam::DVec2;

use super::regions::Region;

/// The border's direction is taken from the pixels within this many of a point.
const WINDOW: usize = 2;
/// A straight border gives a moment of about 15 in that window, and a speck or a thread much less.
const MIN_MOMENT: f64 = 7.0;
const ANGLES: usize = 360;
/// A point votes for this many angles either side of its own, which the pixel grid makes rough.
const ANGLE_SPREAD: usize = 14;
/// The width of a bin of distance, in pixels. A point this near to a line lies on it.
const BIN: f64 = 1.5;
/// The cosine of the widest angle between a line's normal and that of a point on it.
const SAME_FACING: f64 = 0.85;
/// The four sides may each show twice, at the nose and at the hem, among lines of other things.
const MAX_LINES: usize = 12;
/// In pixels of border.
const MIN_VOTES: i16 = 10;

/// A straight part of a border.
pub(super) struct Line {
    /// The unit vector that points out of the region.
    pub(super) normal: DVec2,
    /// The product of the normal with any point of the line.
    pub(super) offset: f64,
    /// Where the border's points lie along the line, in rising order.
    along: Vec<f64>,
}

impl Line {
    /// Where it crosses another line.
    pub(super) fn meet(&self, other: &Self) -> DVec2 {
        (self.normal * other.offset - other.normal * self.offset).perp()
            / self.normal.perp_dot(other.normal)
    }

    /// How many pixels of the line between two of its points the border follows.
    pub(super) fn support(&self, from: DVec2, to: DVec2) -> f64 {
        let before = |point: DVec2| {
            let place = self.normal.perp_dot(point);
            self.along.partition_point(|&along| along < place)
        };
        // A slanting line has fewer pixels than its length.
        before(to).saturating_sub(before(from)) as f64 / self.normal.abs().max_element()
    }
}

#[derive(Clone, Copy)]
struct BorderPoint {
    place: DVec2,
    normal: DVec2,
}

/// The longest straight parts of the border, in clockwise order of their normals.
pub(super) fn lines(region: &Region) -> Vec<Line> {
    let mut points = border(region);
    let mut votes = Votes::new(region);
    points.iter().for_each(|point| votes.add(point, 1));
    let mut lines = Vec::new();
    for _ in 0..MAX_LINES {
        let Some(peak) = votes.peak() else { break };
        let near = |(normal, offset): (DVec2, f64), point: &BorderPoint| {
            (normal.dot(point.place) - offset).abs() <= BIN
                && normal.dot(point.normal) > SAME_FACING
        };
        let mut line = peak;
        for _ in 0..3 {
            let on_line = points.iter().filter(|point| near(line, point));
            line = straighten(line.0, &on_line.map(|point| point.place).collect::<Vec<_>>());
        }
        let mut along = Vec::new();
        for point in points.extract_if(.., |point| near(line, point) || near(peak, point)) {
            votes.add(&point, -1);
            along.push(line.0.perp_dot(point.place));
        }
        along.sort_by(f64::total_cmp);
        lines.push(Line { normal: line.0, offset: line.1, along });
    }
    lines.sort_by(|first, second| first.normal.to_angle().total_cmp(&second.normal.to_angle()));
    lines
}

/// The normal and offset of the line that fits `places` best, given a normal that is nearly right.
fn straighten(normal: DVec2, places: &[DVec2]) -> (DVec2, f64) {
    let middle = places.iter().sum::<DVec2>() / places.len().max(1) as f64;
    let weighted = |place: &DVec2| (place - middle) * normal.perp_dot(place - middle);
    let direction = places.iter().map(weighted).sum::<DVec2>().normalize_or(normal.perp());
    (-direction.perp(), -direction.perp().dot(middle))
}

/// The region's border, less what is only the edge of the picture.
fn border(region: &Region) -> Vec<BorderPoint> {
    let Region { width, height, ref inside, .. } = *region;
    let mut points = Vec::new();
    for row in WINDOW..height.saturating_sub(WINDOW) {
        for column in WINDOW..width.saturating_sub(WINDOW) {
            let at = row * width + column;
            if !inside[at] || [at - 1, at + 1, at - width, at + width].iter().all(|&by| inside[by])
            {
                continue;
            }
            let mut moment = DVec2::ZERO;
            for down in 0..=2 * WINDOW {
                for across in 0..=2 * WINDOW {
                    if !inside[at + down * width + across - WINDOW * (width + 1)] {
                        moment += DVec2::new(across as f64, down as f64) - WINDOW as f64;
                    }
                }
            }
            if moment.length() >= MIN_MOMENT {
                let normal = moment.normalize();
                let place = DVec2::new(column as f64, row as f64) + 0.5 + normal / 2.0;
                points.push(BorderPoint { place, normal });
            }
        }
    }
    points
}

/// The votes for each angle and each distance from the middle of the picture.
struct Votes {
    counts: Vec<i16>,
    normals: Vec<DVec2>,
    middle: DVec2,
    /// The number of distances at each angle.
    bins: usize,
}

impl Votes {
    fn new(region: &Region) -> Self {
        let middle = DVec2::new(region.width as f64, region.height as f64) / 2.0;
        let bins = 2 * (middle.length() / BIN) as usize + 4;
        let normal = |angle: usize| DVec2::from_angle(TAU * angle as f64 / ANGLES as f64);
        let normals = (0..ANGLES).map(normal).collect();
        Self { counts: vec![0; ANGLES * bins], normals, middle, bins }
    }

    fn add(&mut self, point: &BorderPoint, vote: i16) {
        let own = ((point.normal.to_angle() / TAU + 1.0) * ANGLES as f64 + 0.5) as usize;
        for angle in (own - ANGLE_SPREAD..=own + ANGLE_SPREAD).map(|angle| angle % ANGLES) {
            let distance = self.normals[angle].dot(point.place - self.middle);
            let bin = (distance / BIN + (self.bins / 2) as f64) as u32;
            self.counts[angle * self.bins + bin as usize] += vote;
        }
    }

    /// The normal and offset of the line with the most votes, if it has enough.
    fn peak(&self) -> Option<(DVec2, f64)> {
        let most = self.counts.iter().copied().fold(MIN_VOTES, i16::max);
        let index = self.counts.iter().position(|&count| count == most)?;
        let normal = self.normals[index / self.bins];
        let distance = ((index % self.bins) as f64 + 0.5 - (self.bins / 2) as f64) * BIN;
        Some((normal, distance + normal.dot(self.middle)))
    }
}
