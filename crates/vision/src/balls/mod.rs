//! Finds and names the balls on a table whose camera is known.

use glam::DVec2;

use crate::{Equipment, Picture, Reading, TableView};

/// The balls that may be on the table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BallSet {
    /// The white and the numbers from 1 to 15.
    Pool,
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
    /// Its place on the table: (x, z) in metres.
    pub position: DVec2,
    /// How sure the ball and its name are, from 0 to 1.
    pub sure: f64,
}

impl FoundBall {
    /// Below this, a ball is doubtful and the player should check it.
    pub const SURE: f64 = 0.7;

    /// Whether the ball and its name can be used without being checked.
    pub fn is_sure(&self) -> bool {
        self.sure >= Self::SURE
    }
}

pub(crate) fn find_balls(_picture: &Picture, view: TableView, equipment: &Equipment) -> Reading {
    Reading { view, balls: Vec::new(), ball_radius: equipment.ball_radius }
}
