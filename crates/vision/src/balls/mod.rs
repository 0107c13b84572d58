//! Finds and names the balls on a table whose camera is known.
//!
//! 1. `evidence` models the bare table, and finds the pixels and edges that differ from it.
//! 2. `size` measures how large the balls are, and the camera then gives each one's outline.
//! 3. `search` chooses the outlines that together explain the edges.
//! 4. `look` reads each ball's colours, and `names` shares out the set's names.

mod backdrop;
mod contrast;
mod edges;
mod evidence;
mod glints;
mod grid;
mod judge;
mod look;
mod names;
mod outline;
mod patch;
mod pattern;
mod search;
mod size;
mod stage;
mod sums;
mod votes;

use glam::DVec2;

use crate::{Equipment, Picture, Reading, TableView};
use evidence::Evidence;
use judge::Candidate;
use look::looks;
use names::{Names, Naming};
use stage::{Disc, Stage};

/// A tap this many radii or more inside a cushion is not on the table.
const MAX_TRESPASS: f32 = 3.0;

/// The balls that may be on the table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BallSet {
    /// The white and the numbers from 1 to 15.
    Pool,
    /// The white and the numbers up to this one. A higher number is given only where it is plain.
    PoolUpTo(u8),
    /// The white, fifteen reds and six colours.
    Snooker,
    /// The white, the yellow and one or two reds.
    Carom,
}

/// A ball seen in a picture.
#[derive(Clone, Debug, PartialEq)]
pub struct FoundBall {
    /// Its name in a scene: `white`, a colour or a number.
    pub id: String,
    /// Its centre in the picture.
    pub pixel: DVec2,
    /// Its radius in the picture, in pixels.
    pub pixel_radius: f64,
    /// Its place as measured: (x, z) in metres. It may be a little way into a cushion or a ball.
    pub position: DVec2,
    /// How sure the ball and its name are, from 0 to 1.
    pub sure: f64,
}

impl BallSet {
    /// The ids of a whole set. Where a carom table has only one red, that is called `red`.
    pub fn ids(self) -> Vec<String> {
        let numbered = |prefix: &'static str, last: u8| {
            (1..=last).map(move |number| format!("{prefix}{number}"))
        };
        let (colours, rest): (&[&str], _) = match self {
            Self::Pool => (&["white"], numbered("", 15)),
            Self::PoolUpTo(highest) => (&["white"], numbered("", highest.min(15))),
            Self::Snooker => (
                &["white", "yellow", "green", "brown", "blue", "pink", "black"],
                numbered("red", 15),
            ),
            Self::Carom => (&["white", "yellow"], numbered("red", 2)),
        };
        colours.iter().map(ToString::to_string).chain(rest).collect()
    }
}

impl FoundBall {
    /// A ball that is less sure than this should be shown as doubtful.
    pub const SURE: f64 = 0.5;

    /// Whether the ball and its name can be shown without a mark of doubt.
    pub fn is_sure(&self) -> bool {
        self.sure >= Self::SURE
    }

    fn new(stage: &Stage, ball: &Candidate, (id, sure): Naming) -> Self {
        Self {
            id,
            pixel: stage.in_picture(ball.disc.centre),
            pixel_radius: stage.radius_in_picture(&ball.disc),
            position: ball.disc.place,
            sure: f64::from(sure * ball.clearness().max(0.1).sqrt()),
        }
    }
}

/// Finds the balls on a table that has been found, in the order of their set.
///
/// In snooker the view is turned, if need be, to put the baulk colours at the +Z end.
pub fn find_balls(picture: &Picture, view: TableView, equipment: &Equipment) -> Reading {
    let mut reading =
        Reading { view, balls: Vec::new(), ball_radius: equipment.ball_radius, unnumbered: false };
    let Some(evidence) = size::evidence_at_seen_size(picture, &view, equipment) else {
        return reading;
    };
    reading.ball_radius = evidence.stage.radius;
    let found = search::search(&evidence);
    let discs: Vec<Disc> = found.iter().map(|ball| ball.disc).collect();
    let names = Names::new(equipment.set, &looks(&evidence, &discs));
    let namings = names.give(&found.iter().map(Candidate::clearness).collect::<Vec<_>>());
    let named = found.iter().zip(namings);
    reading.balls = named
        .filter_map(|(ball, naming)| Some(FoundBall::new(&evidence.stage, ball, naming?)))
        .collect();
    reading.unnumbered = names.is_unnumbered;
    reading.put_in_order(equipment.set);
    reading
}

impl Reading {
    /// The ball that a player means by tapping a pixel, with the best id that is still free.
    ///
    /// It is centred on an outline if there is one near, and else on the pixel. There is none if the
    /// pixel is off the table or every id is taken.
    pub fn ball_near(
        &self,
        picture: &Picture,
        equipment: &Equipment,
        pixel: DVec2,
    ) -> Option<FoundBall> {
        let evidence = Evidence::gather(picture, &self.view, equipment, self.ball_radius)?;
        let stage = &evidence.stage;
        let is_on_table = |disc: &Disc| {
            evidence.colours.contains(disc.centre) && stage.trespass(disc) < MAX_TRESPASS
        };
        let tapped = stage.disc(stage.in_cut(pixel)).filter(is_on_table)?;
        let mut discs: Vec<Disc> =
            self.balls.iter().filter_map(|ball| stage.disc(stage.in_cut(ball.pixel))).collect();
        let ball = search::best_near(&evidence, tapped, &discs);
        discs.push(ball.disc);
        let is_free = |id: &str| {
            self.balls.iter().all(|ball| ball.id != id && (ball.id != "red" || id != "red1"))
        };
        let (id, sure) = Names::new(equipment.set, &looks(&evidence, &discs))
            .best_free(discs.len() - 1, is_free)?;
        let is_lone_red = equipment.set == BallSet::Carom && id == "red1" && is_free("red2");
        Some(FoundBall::new(stage, &ball, (if is_lone_red { "red".to_owned() } else { id }, sure)))
    }

    /// Whether a ball needs no check, for a player who knows that unnumbered balls get made-up numbers.
    pub fn is_sure_but_for_stand_in(&self, ball: &FoundBall) -> bool {
        let is_stand_in = self.unnumbered && ball.id != "white" && ball.id != "8";
        let share = if is_stand_in { f64::from(names::STAND_IN_SHARE) } else { 1.0 };
        ball.sure >= FoundBall::SURE * share
    }

    /// Sorts the balls, numbers the reds without gaps, and puts snooker's baulk at its own end.
    fn put_in_order(&mut self, set: BallSet) {
        let ids = if matches!(set, BallSet::PoolUpTo(_)) { BallSet::Pool } else { set }.ids();
        self.balls.sort_by_key(|ball| ids.iter().position(|id| *id == ball.id));
        let reds: Vec<_> =
            self.balls.iter_mut().filter(|ball| ball.id.starts_with("red")).collect();
        let is_lone = set == BallSet::Carom && reds.len() == 1;
        for (serial, red) in (1..).zip(reds) {
            red.id = if is_lone { "red".to_owned() } else { format!("red{serial}") };
        }
        let towards_baulk = |ball: &FoundBall| match ball.id.as_str() {
            "yellow" | "green" | "brown" => ball.position.y,
            "pink" | "black" => -ball.position.y,
            _ => 0.0,
        };
        if set == BallSet::Snooker && self.balls.iter().map(towards_baulk).sum::<f64>() < 0.0 {
            self.view = self.view.half_turned();
            self.balls.iter_mut().for_each(|ball| ball.position = -ball.position);
        }
    }
}
