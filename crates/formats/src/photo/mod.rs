//! Turns what a photo shows into a position, and writes the answer of `cueframe photo`.

mod settle;

use std::io::{self, Read};
use std::sync::Arc;

use cueframe_game_logic::{BallKind, Family, TableSetup, TableSpec};
use cueframe_vision::{
    BallSet, CornersError, Equipment, FoundBall, NoTable, Picture, PictureError, Reading,
};
use glam::{DVec2, DVec3};
use serde::Serialize;

pub use self::settle::settled;
use crate::json::Id;
use crate::scene::SceneFile;
use crate::{At, Cause, FileError, Output, Phrase, Problem, Scene, rounded};

impl Cause for PictureError {}
impl Phrase for PictureError {}
impl Cause for CornersError {}
impl Phrase for CornersError {}

/// What keeps a picture from being read, or makes its reading doubtful.
#[derive(Debug, thiserror::Error)]
enum PhotoFault {
    #[error("{0}, or give its corners with --corners")]
    NoTable(NoTable),
    #[error("the table's corners are doubtful; check them, and correct them with --corners")]
    DoubtfulTable,
    #[error("check these balls, which are doubtful: {0}")]
    DoubtfulBalls(String),
    #[error("no white ball was found")]
    NoWhite,
}

impl Cause for PhotoFault {}
impl Phrase for PhotoFault {}

/// What to look for in a picture of a game of `family` on `table`.
pub fn equipment(table: &TableSpec, family: Family) -> Equipment {
    let set = match family {
        Family::Carom => BallSet::Carom,
        Family::Snooker => BallSet::Snooker,
        Family::Pool | _ => BallSet::Pool,
    };
    Equipment { table: table.table(), ball_radius: table.ball.radius(), set }
}

/// Opens the picture in a stream, of which no more is read than a picture's file may have.
pub fn read_picture(stream: impl Read) -> Result<Picture, Problem> {
    let mut bytes = Vec::new();
    let one_too_many = Picture::MAX_BYTES as u64 + 1;
    stream.take(one_too_many).read_to_end(&mut bytes).map_err(FileError::from)?;
    Ok(Picture::decode(&bytes)?)
}

/// What a ball that was found is to the rules.
pub fn kind_of(ball: &FoundBall) -> BallKind {
    BallKind::from_id(&ball.id, None).unwrap_or(BallKind::Red)
}

/// A picture that has been read.
#[derive(Debug, Clone)]
pub struct Photo {
    /// The position, whose balls are in the order of those of `reading`.
    pub scene: Scene,
    /// Where the table and the balls are in the picture.
    pub reading: Reading,
    equipment: Equipment,
}

impl Photo {
    /// Finds the table, unless its `corners` are given, and the balls of a game of `family`.
    /// Without a family, they are those that the table is made for.
    pub fn read(
        picture: &Picture,
        table: &TableSpec,
        family: Option<Family>,
        corners: Option<[DVec2; 4]>,
    ) -> Result<Self, Problem> {
        let setup = TableSetup::new(table.clone());
        let equipment = equipment(table, family.unwrap_or(setup.usual_rules().game().family()));
        let reading = match corners {
            Some(corners) => {
                cueframe_vision::read_with_corners(picture, &equipment, corners).at("corners")?
            }
            None => cueframe_vision::read(picture, &equipment).map_err(PhotoFault::NoTable)?,
        };
        let measured: Vec<_> = reading.balls.iter().map(|it| (kind_of(it), it.position)).collect();
        let state = settled(table, &measured)?;
        let scene = Scene {
            id: None,
            ball_ids: (0..measured.len()).map(|ball| state.name(ball).as_str().into()).collect(),
            prop_ids: Vec::new(),
            balls: state.balls,
            stroke: None,
            table: Arc::new(setup.spec),
            engine: Arc::new(setup.engine),
        };
        Ok(Self { scene, reading, equipment })
    }

    /// The pixel at which the picture shows a point of the scene, unless it is behind the camera.
    pub fn project(&self, point: DVec3) -> Option<DVec2> {
        let height = self.equipment.seen_height(point.y, self.reading.ball_radius);
        self.reading.view.camera.project(point.with_y(height))
    }

    /// What the user should check before trusting the scene.
    pub fn doubts(&self) -> Vec<Problem> {
        let doubtful: Vec<_> =
            self.named_balls().filter(|(_, ball)| !ball.is_sure()).map(|(id, _)| id).collect();
        let has_white = self.reading.balls.iter().any(|ball| kind_of(ball) == BallKind::White);
        let faults = [
            (!self.reading.view.is_sure()).then_some(PhotoFault::DoubtfulTable),
            (!doubtful.is_empty()).then(|| PhotoFault::DoubtfulBalls(doubtful.join(", "))),
            (!has_white).then_some(PhotoFault::NoWhite),
        ];
        faults.into_iter().flatten().map(Problem::from).collect()
    }

    /// Writes a scene that needs no other file, with the field `photo`.
    pub fn write(&self, out: &mut Output, id: Option<&str>) -> io::Result<()> {
        let pixel = |pixel: DVec2| pixel.to_array().map(|number| rounded(number, 2));
        let ball = |(id, ball): (_, &FoundBall)| BallLine {
            id,
            pixel: pixel(ball.pixel),
            radius: rounded(ball.pixel_radius, 2),
            sure: rounded(ball.sure, 2),
        };
        let view = &self.reading.view;
        let photo = PhotoField {
            corners: view.corners.map(pixel),
            sure: rounded(view.sure, 2),
            balls: self.named_balls().map(ball).collect(),
        };
        out.line(&Line { id: id.map(Id::from), scene: self.scene.layout(), photo })
    }

    fn named_balls(&self) -> impl Iterator<Item = (&str, &FoundBall)> {
        self.scene.ball_ids.iter().map(|id| id.as_str()).zip(&self.reading.balls)
    }
}

#[derive(Serialize)]
struct Line<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<Id>,
    #[serde(flatten)]
    scene: SceneFile,
    photo: PhotoField<'a>,
}

#[derive(Serialize)]
struct PhotoField<'a> {
    corners: [[f64; 2]; 4],
    sure: f64,
    balls: Vec<BallLine<'a>>,
}

#[derive(Serialize)]
struct BallLine<'a> {
    id: &'a str,
    pixel: [f64; 2],
    radius: f64,
    sure: f64,
}
