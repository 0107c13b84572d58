//! Opening a photo, and finding the table and the balls in it.

use std::sync::Arc;

use cueframe_formats::photo::{equipment, kind_of};
use cueframe_formats::session::message;
use cueframe_game_logic::{BallKind, Position};
use cueframe_vision::{
    self as vision, BallSet, Camera, Equipment, FoundBall, Picture, PictureError, Reading,
    TableView,
};
use glam::{DVec2, DVec3};
use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::storage::PictureBytes;

/// Work on a photo. A failure to open one and a table that is not found are answers too.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum PhotoJob {
    /// Decodes a file.
    Decode(PictureBytes),
    /// Takes in the clipboard's pixels, of this width and height, as red, green, blue and alpha.
    Paste([u32; 2], PictureBytes),
    /// Finds the table and its balls.
    Read {
        /// What to look at.
        picture: SharedPicture,
        /// The opening position of the game, which says what the table and the balls are.
        #[serde(with = "message")]
        rack: Position,
        /// The corners of the cushions in pixels, if the player has given them.
        corners: Option<[[f64; 2]; 4]>,
    },
    /// Looks for a ball close to a tap, since a finger is much wider than a ball on a phone.
    Snap {
        /// What to look at.
        picture: SharedPicture,
        /// As for [`Read`](Self::Read).
        #[serde(with = "message")]
        rack: Position,
        /// The table, and the other balls.
        known: Found,
        /// The pixel that was tapped.
        tapped: [f64; 2],
    },
}

/// What a [`PhotoJob`] has led to.
#[derive(Debug, Serialize, Deserialize)]
pub enum PhotoAnswer {
    /// The picture, upright.
    Opened(SharedPicture),
    /// Why there is no picture.
    Refused(PhotoFault),
    /// What is in the picture.
    Found(Box<Found>),
    /// No table is in the picture, or none has the corners that were given.
    NoTable,
    /// The likeliest kind of the ball that was tapped and its centre, unless it can be none.
    Snapped(Option<(BallKind, [f64; 2])>),
}

/// Why a photo cannot be opened.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum PhotoFault {
    /// It is in Apple's format.
    Heic,
    /// It is not JPEG, PNG or WebP.
    Unsupported,
    /// It is cut short or garbled.
    Damaged,
    /// It has too many bytes or too many pixels.
    TooLarge,
    /// It has too few pixels to show a table.
    TooSmall,
}

/// A [`Reading`] in the game's terms. Places are in the pixels of the whole upright picture.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Found {
    pub(in crate::game) camera: [f64; Camera::NUMBERS],
    pub(in crate::game) corners: [[f64; 2]; 4],
    pub(in crate::game) is_sure: bool,
    /// How large the balls look on a table of the size that was named, in metres.
    pub(in crate::game) ball_radius: f64,
    /// Of those balls' centres, in metres.
    pub(in crate::game) centre_height: f64,
    /// Whether these are pool's plain reds and yellows, which have been given numbers.
    pub(in crate::game) is_unnumbered: bool,
    /// Each ball's kind and centre, and whether it is sure.
    pub(in crate::game) balls: Vec<(BallKind, [f64; 2], bool)>,
}

/// A picture that is cheap to clone, and that no log can show.
#[derive(Clone)]
pub struct SharedPicture(pub(in crate::game) Arc<Picture>);

impl PhotoJob {
    pub(super) fn run(&self) -> PhotoAnswer {
        let opened = match self {
            Self::Decode(file) => Picture::decode(&file.0),
            Self::Paste([width, height], pixels) => Picture::from_rgba(*width, *height, &pixels.0),
            Self::Read { picture, rack, corners } => {
                let equipment = equipment_of(rack);
                let reading = read(&picture.0, &equipment, corners.map(|it| it.map(DVec2::from)));
                return reading.map_or(PhotoAnswer::NoTable, |it| {
                    PhotoAnswer::Found(Box::new(Found::of(&it, &equipment)))
                });
            }
            Self::Snap { picture, rack, known, tapped } => {
                let near =
                    known.reading().ball_near(&picture.0, &equipment_of(rack), (*tapped).into());
                return PhotoAnswer::Snapped(near.map(|it| (kind_of(&it), it.pixel.to_array())));
            }
        };
        match opened {
            Ok(picture) => PhotoAnswer::Opened(SharedPicture(Arc::new(picture))),
            Err(error) => PhotoAnswer::Refused(PhotoFault::of(&error)),
        }
    }
}

fn read(picture: &Picture, equipment: &Equipment, corners: Option<[DVec2; 4]>) -> Option<Reading> {
    match corners {
        Some(corners) => vision::read_with_corners(picture, equipment, corners).ok(),
        None => vision::read(picture, equipment).ok(),
    }
}

/// What to look for in a photo of the game that opens with `rack`.
fn equipment_of(rack: &Position) -> Equipment {
    let usual = equipment(&rack.setup().spec, rack.family());
    let numbered = rack.state().kinds.iter().filter(|kind| kind.is_numbered()).count();
    let set =
        if (1..15).contains(&numbered) { BallSet::PoolUpTo(numbered as u8) } else { usual.set };
    Equipment { set, ..usual }
}

impl Found {
    /// The reading that this stands for, as far as looking for one more ball needs it.
    fn reading(&self) -> Reading {
        let camera = Camera::from_numbers(self.camera);
        let mut reds = 0;
        let balls = self.balls.iter().filter_map(|&(kind, pixel, is_sure)| {
            reds += usize::from(kind == BallKind::Red);
            let id = if kind == BallKind::Red { format!("red{reds}") } else { kind.name().into() };
            let pixel = DVec2::from(pixel);
            let position = camera.cast(pixel, self.centre_height)?;
            let centre = DVec3::new(position.x, self.centre_height, position.y);
            let pixel_radius = camera.apparent_radius(centre, self.ball_radius)?;
            Some(FoundBall { id, pixel, pixel_radius, position, sure: is_sure.into() })
        });
        let corners = self.corners.map(DVec2::from);
        Reading {
            view: TableView { corners, camera, sure: self.is_sure.into() },
            balls: balls.collect(),
            ball_radius: self.ball_radius,
            unnumbered: self.is_unnumbered,
        }
    }

    fn of(reading: &Reading, equipment: &Equipment) -> Self {
        let balls = reading
            .balls
            .iter()
            .map(|it| (kind_of(it), it.pixel.to_array(), reading.is_sure_but_for_stand_in(it)));
        Self {
            camera: reading.view.camera.to_numbers(),
            corners: reading.view.corners.map(|corner| corner.to_array()),
            is_sure: reading.view.is_sure(),
            ball_radius: reading.ball_radius,
            centre_height: equipment.centre_height(reading.ball_radius),
            is_unnumbered: reading.unnumbered,
            balls: balls.collect(),
        }
    }
}

impl PhotoFault {
    fn of(error: &PictureError) -> Self {
        match error {
            PictureError::Heic => Self::Heic,
            PictureError::Unsupported => Self::Unsupported,
            PictureError::Damaged => Self::Damaged,
            PictureError::TooManyBytes { .. } | PictureError::TooManyPixels { .. } => {
                Self::TooLarge
            }
            PictureError::TooSmall { .. } => Self::TooSmall,
        }
    }
}

/// Megabytes that are written in one piece, where serde would write a slice a byte at a time.
struct Block<'a>(&'a [u8]);

impl Serialize for Block<'_> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.serialize_bytes(self.0)
    }
}

impl Serialize for PictureBytes {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        Block(&self.0).serialize(to)
    }
}

impl<'a> Deserialize<'a> for PictureBytes {
    fn deserialize<D: Deserializer<'a>>(from: D) -> Result<Self, D::Error> {
        Ok(Self(Arc::new(<&[u8]>::deserialize(from)?.to_vec())))
    }
}

impl Serialize for SharedPicture {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        (self.0.size(), self.0.working_size(), Block(self.0.rgb())).serialize(to)
    }
}

impl<'a> Deserialize<'a> for SharedPicture {
    fn deserialize<D: Deserializer<'a>>(from: D) -> Result<Self, D::Error> {
        let (size, working_size, rgb): (_, _, &[u8]) = Deserialize::deserialize(from)?;
        let picture = Picture::from_parts(size, working_size, rgb.to_vec());
        Ok(Self(Arc::new(picture.map_err(D::Error::custom)?)))
    }
}

impl std::fmt::Debug for SharedPicture {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "a picture of {:?} pixels", self.0.size())
    }
}
