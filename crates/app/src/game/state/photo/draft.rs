//! What is taken to be in a photo: what was found there, with the player's corrections on top.
//!
//! Everything is pinned to the picture's pixels, so a correction outlasts a change of the corners
//! or of the table. Places on the cloth follow from the camera.

use std::sync::Arc;

use cueframe_formats::photo::settled;
use cueframe_game_logic::{
    BallKind, Edit, Family, GameKind, Group, NoGameReason, Position, Stage, StateError,
};
use cueframe_vision::Camera;
use glam::{DVec2, DVec3};

use crate::game::job::Found;

/// Where the corners are offered if no table is found, as parts of the picture's width and height.
const OFFERED_CORNERS: [[f64; 2]; 4] = [[0.3, 0.3], [0.7, 0.3], [0.85, 0.75], [0.15, 0.75]];

/// All that undo restores.
#[derive(Clone)]
pub(crate) struct Draft {
    /// The game's opening position, which has its table and every ball that it is played with.
    pub(crate) rack: Position,
    pub(crate) ball_on: BallOn,
    /// Where the cushions' noses meet, in pixels.
    pub(crate) corners: [DVec2; 4],
    /// Whether the player has given the corners, so that the table is no longer sought.
    pub(crate) has_own_corners: bool,
    pub(crate) fit: Result<Fit, Unfitted>,
    /// Whether the picture must be read, or read again.
    pub(crate) is_due: bool,
    pub(crate) balls: Vec<MarkedBall>,
    /// The pixels at which the player has said that there is no ball.
    removed: Vec<DVec2>,
    /// The middle of the head cushion at the last fit, in pixels. That end stays the head.
    head: Option<DVec2>,
}

/// How the table is seen.
#[derive(Clone, Copy)]
pub(crate) struct Fit {
    pub(crate) camera: Camera,
    /// How large the balls look on a table of the size that was named, in metres.
    pub(crate) ball_radius: f64,
    /// Of those balls' centres, in metres.
    pub(crate) centre_height: f64,
    pub(crate) is_sure: bool,
    /// Whether the balls are pool's plain reds and yellows.
    pub(crate) is_unnumbered: bool,
}

/// Why there is no [`Fit`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Unfitted {
    Unread,
    NotFound,
    /// No table has the player's corners.
    Misfit,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct MarkedBall {
    pub(crate) kind: BallKind,
    /// Its centre.
    pub(crate) pixel: DVec2,
    pub(crate) is_doubtful: bool,
    /// Whether the player has named, added or moved it.
    is_corrected: bool,
}

/// What a picture cannot show: whose turn it is, or what must be hit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum BallOn {
    White,
    Yellow,
    Open,
    Solids,
    Stripes,
    Red,
    Colour,
}

/// Why the game cannot be played from a draft.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Flaw {
    NoTable,
    NoCueBall(BallKind),
    /// The balls cannot all lie where they are marked.
    Crowded,
    /// The game cannot be played with these balls. Another on the same table may be.
    Balls(StateError, Option<GameKind>),
}

impl Flaw {
    pub(crate) fn fitting_game(&self) -> Option<GameKind> {
        if let Self::Balls(_, game) = self { *game } else { None }
    }
}

impl BallOn {
    /// The choices that a game has, the usual one first. In 9-ball and 10-ball the balls decide.
    pub(crate) fn choices(rack: &Position) -> &'static [Self] {
        match (rack.family(), rack.game_kind()) {
            (Family::Carom, _) => &[Self::White, Self::Yellow],
            (Family::Snooker, _) => &[Self::Red, Self::Colour],
            (_, Some(GameKind::EightBall)) => &[Self::Open, Self::Solids, Self::Stripes],
            _ => &[Self::White],
        }
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::White => "white",
            Self::Yellow => "yellow",
            Self::Open => "open",
            Self::Solids => "solids",
            Self::Stripes => "stripes",
            Self::Red => "red",
            Self::Colour => "colour",
        }
    }
}

impl Fit {
    /// The place (x, z) of a ball whose centre is seen at `pixel`.
    pub(crate) fn place_at(&self, pixel: DVec2) -> Option<DVec2> {
        self.camera.cast(pixel, self.centre_height)
    }

    /// The radius of that ball, in pixels.
    pub(crate) fn radius_at(&self, pixel: DVec2) -> f64 {
        let centre = self.place_at(pixel).map(|it| DVec3::new(it.x, self.centre_height, it.y));
        centre.and_then(|it| self.camera.apparent_radius(it, self.ball_radius)).unwrap_or(0.0)
    }

    fn head(&self, rack: &Position) -> Option<DVec2> {
        self.camera.project(DVec3::Z * rack.setup().table().half_size().y)
    }
}

impl Draft {
    /// Nothing is known yet of a picture of this size.
    pub(super) fn new(rack: Position, size: DVec2) -> Self {
        Self {
            ball_on: BallOn::choices(&rack)[0],
            rack,
            corners: OFFERED_CORNERS.map(|part| DVec2::from(part) * size),
            has_own_corners: false,
            fit: Err(Unfitted::Unread),
            is_due: true,
            balls: Vec::new(),
            removed: Vec::new(),
            head: None,
        }
    }

    /// The kinds of ball that the game is played with, in order.
    pub(crate) fn kinds(&self) -> impl Iterator<Item = BallKind> {
        BallKind::all().filter(|&kind| self.most(kind) > 0)
    }

    /// Whether another ball of this kind could be on the table.
    pub(crate) fn is_free(&self, kind: BallKind) -> bool {
        self.balls.iter().filter(|ball| ball.kind == kind).count() < self.most(kind)
    }

    pub(crate) fn doubtful(&self) -> impl Iterator<Item = usize> {
        (0..self.balls.len()).filter(|&ball| self.balls[ball].is_doubtful)
    }

    /// Whether a ball seen at `pixel` is on the cloth, or near enough to be meant so.
    pub(super) fn is_on_cloth(&self, pixel: DVec2) -> bool {
        let Ok(fit) = self.fit else { return false };
        let reach = self.rack.setup().table().half_size() + fit.ball_radius;
        fit.place_at(pixel).is_some_and(|place| place.abs().cmple(reach).all())
    }

    /// Has the picture read again as another game or table.
    pub(super) fn use_rack(&mut self, rack: Position) {
        if rack.family() != self.rack.family() {
            self.balls.clear();
            self.head = None;
        }
        let choices = BallOn::choices(&rack);
        self.ball_on = if choices.contains(&self.ball_on) { self.ball_on } else { choices[0] };
        self.rack = rack;
        self.fit = Err(Unfitted::Unread);
        self.is_due = true;
    }

    /// Takes in a reading, and makes the player's corrections to it again.
    pub(super) fn take_in(&mut self, found: Found) {
        let Found { ball_radius, centre_height, is_sure, is_unnumbered, .. } = found;
        let camera = Camera::from_numbers(found.camera);
        let fit = Fit { camera, ball_radius, centre_height, is_sure, is_unnumbered };
        let turned = Fit { camera: camera.half_turned(), ..fit };
        let off = |fit: &Fit| Some(fit.head(&self.rack)?.distance(self.head?));
        let fit = if off(&turned) < off(&fit) { turned } else { fit };
        self.use_fit(fit);
        self.is_due = false;
        if !self.has_own_corners {
            self.corners = found.corners.map(DVec2::from);
        }

        let is_near = |ball: DVec2, pixel: DVec2| ball.distance(pixel) < fit.radius_at(ball);
        let mut corrected = std::mem::take(&mut self.balls);
        corrected.retain(|ball| ball.is_corrected);
        for (kind, pixel, is_sure) in found.balls {
            let pixel = DVec2::from(pixel);
            if !self.removed.iter().any(|&removed| is_near(pixel, removed)) {
                self.balls.push(MarkedBall {
                    kind,
                    pixel,
                    is_doubtful: !is_sure,
                    is_corrected: false,
                });
            }
        }
        for own in corrected {
            let same =
                self.balls.iter().position(|it| !it.is_corrected && is_near(it.pixel, own.pixel));
            let index = same.unwrap_or_else(|| self.add_as(self.free_kind(own.kind), own.pixel));
            // A name that the player has yet to confirm takes none from another ball.
            if !own.is_doubtful {
                self.rename(index, own.kind);
            }
            self.balls[index] = MarkedBall { kind: self.balls[index].kind, ..own };
        }
    }

    /// Notes that a reading has found no table, or has been stopped.
    pub(super) fn give_up(&mut self, why: Unfitted) {
        self.fit = Err(why);
        self.is_due = false;
    }

    /// Makes the head of the table its foot.
    pub(super) fn turn_round(&mut self) {
        if let Ok(fit) = self.fit {
            self.use_fit(Fit { camera: fit.camera.half_turned(), ..fit });
        }
    }

    /// Names a ball. Another that had the name gets this one's in exchange, which is only a guess.
    pub(super) fn rename(&mut self, index: usize, kind: BallKind) {
        let former = self.balls[index].kind;
        if former != kind && !self.is_free(kind) {
            // Of several reds, only one that was in doubt gives way.
            let is_single = self.most(kind) == 1;
            let former = self.free_kind_after(index, former);
            let gives_way = |it: &&mut MarkedBall| it.kind == kind && (is_single || it.is_doubtful);
            if let Some(other) = self.balls.iter_mut().find(gives_way) {
                *other = MarkedBall { kind: former, is_doubtful: true, ..*other };
            }
        }
        let ball = &mut self.balls[index];
        *ball = MarkedBall { kind, is_doubtful: false, is_corrected: true, ..*ball };
    }

    /// Adds a ball with the first name that is free, which is in doubt.
    pub(super) fn add(&mut self, pixel: DVec2) {
        let index = self.add_as(self.free_kind(BallKind::White), pixel);
        self.balls[index].is_corrected = true;
    }

    /// The table and all the balls but the one at `pixel`, as a job takes them.
    pub(super) fn all_but(&self, pixel: DVec2) -> Option<Found> {
        let Fit { camera, ball_radius, centre_height, is_sure, is_unnumbered } = self.fit.ok()?;
        let others = self.balls.iter().filter(|ball| ball.pixel != pixel);
        let balls = others.map(|it| (it.kind, it.pixel.to_array(), !it.is_doubtful)).collect();
        let corners = self.corners.map(|corner| corner.to_array());
        Some(Found {
            camera: camera.to_numbers(),
            corners,
            is_sure,
            ball_radius,
            centre_height,
            is_unnumbered,
            balls,
        })
    }

    /// Moves the ball that is still at `tapped` to where it is seen. Unless the player has named it,
    /// it takes the name that it looks like.
    pub(super) fn snap(&mut self, tapped: DVec2, kind: BallKind, pixel: DVec2) {
        let is_free = self.is_free(kind);
        if let Some(ball) = self.balls.iter_mut().find(|ball| ball.pixel == tapped) {
            ball.pixel = pixel;
            ball.kind = if ball.is_doubtful && is_free { kind } else { ball.kind };
        }
    }

    pub(super) fn remove(&mut self, index: usize) {
        self.removed.push(self.balls.remove(index).pixel);
    }

    /// Notes that a ball is about to be moved, so that no reading finds another where it was.
    pub(super) fn lift(&mut self, index: usize) {
        self.removed.push(self.balls[index].pixel);
        self.balls[index].is_corrected = true;
    }

    /// The balls as a position of the game, in the same order.
    pub(super) fn position(&self) -> Result<Position, Flaw> {
        let fit = self.fit.ok().filter(|_| !self.is_due).ok_or(Flaw::NoTable)?;
        let struck =
            if self.ball_on == BallOn::Yellow { BallKind::Yellow } else { BallKind::White };
        let kinds: Vec<BallKind> = self.balls.iter().map(|ball| ball.kind).collect();
        let cue_ball =
            kinds.iter().position(|&kind| kind == struck).ok_or(Flaw::NoCueBall(struck))?;
        let placed = self.balls.iter().map(|ball| Some((ball.kind, fit.place_at(ball.pixel)?)));
        let placed = placed.collect::<Option<Vec<_>>>().ok_or(Flaw::Crowded)?;
        let setup = self.rack.setup();
        let settled = settled(&setup.spec, &placed).map_err(|_| Flaw::Crowded)?;
        let names = (0..kinds.len()).map(|ball| settled.name(ball)).collect();
        let balls = settled.balls;
        let house = self.rack.house();
        let laid = Position::of_balls(Arc::clone(setup), house, (balls, kinds), names, cue_ball);

        let mut state = laid.state().clone();
        match self.ball_on {
            BallOn::Solids => state.first_group = Some(Group::Solids),
            BallOn::Stripes => state.first_group = Some(Group::Stripes),
            BallOn::Colour => state.stage = Stage::AfterRed,
            BallOn::White | BallOn::Yellow | BallOn::Open | BallOn::Red => {}
        }
        let position =
            Position::new(Arc::clone(setup), house, state, laid.names().to_vec(), cue_ball);
        match position.no_game_reason() {
            None => Ok(position),
            Some(NoGameReason::Balls(error)) => Err(Flaw::Balls(error, fitting_game(&laid))),
            Some(_) => Err(Flaw::NoCueBall(struck)),
        }
    }

    fn use_fit(&mut self, fit: Fit) {
        self.head = fit.head(&self.rack);
        self.fit = Ok(fit);
    }

    fn add_as(&mut self, kind: BallKind, pixel: DVec2) -> usize {
        self.balls.push(MarkedBall { kind, pixel, is_doubtful: true, is_corrected: false });
        self.balls.len() - 1
    }

    fn most(&self, kind: BallKind) -> usize {
        self.rack.state().balls_of(kind).count()
    }

    /// `wanted` if it is free, or else any kind that is. With every ball on the table, `wanted`.
    fn free_kind(&self, wanted: BallKind) -> BallKind {
        [wanted].into_iter().chain(self.kinds()).find(|&kind| self.is_free(kind)).unwrap_or(wanted)
    }

    /// The same, once the ball with this index has given up its name.
    fn free_kind_after(&self, index: usize, wanted: BallKind) -> BallKind {
        let mut without = self.clone();
        without.balls.remove(index);
        without.free_kind(wanted)
    }
}

/// The first other game of the same family that can be played with these balls.
fn fitting_game(laid: &Position) -> Option<GameKind> {
    let others = GameKind::ALL.iter().copied().filter(|&game| Some(game) != laid.game_kind());
    others.filter(|game| game.family() == laid.family()).find(|&game| {
        laid.edited(Edit::JudgeBy(Some(game))).is_ok_and(|judged| judged.game().is_some())
    })
}
