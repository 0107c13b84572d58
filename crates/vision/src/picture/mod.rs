//! A picture, upright and reduced to the size at which it is searched.

mod decode;
mod reduce;

use std::fmt;

use glam::DVec2;

pub(crate) use reduce::{fitted, reduce_rgb};

/// An upright picture in sRGB. It keeps no metadata.
///
/// Only a working copy of the pixels is held, but every result counts pixels of the full picture.
#[derive(Clone, PartialEq, Eq)]
pub struct Picture {
    size: [u32; 2],
    working_size: [u32; 2],
    rgb: Vec<u8>,
}

/// Why a picture cannot be opened.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PictureError {
    /// The file is HEIC or AVIF, as some phones write.
    #[error("HEIC and AVIF pictures cannot be read; save or export this one as JPEG")]
    Heic,
    /// The file is of some other format, or is no picture.
    #[error("this is not a JPEG, PNG or WebP picture; save it as one of those")]
    Unsupported,
    /// The file is damaged or cut off.
    #[error("the picture is damaged or cut off; copy it again or take another")]
    Damaged,
    /// The file has more than [`Picture::MAX_BYTES`].
    #[error("the file is over the limit of {} MiB; save a smaller copy", Picture::MAX_BYTES >> 20)]
    TooManyBytes {
        /// The file's length.
        bytes: usize,
    },
    /// The picture has more than [`Picture::MAX_PIXELS`].
    #[error(
        "the picture is {width} × {height} pixels, over the limit of {} megapixels; save a smaller copy",
        Picture::MAX_PIXELS / 1_000_000
    )]
    TooManyPixels {
        /// In pixels.
        width: u32,
        /// In pixels.
        height: u32,
    },
    /// A side is shorter than [`Picture::MIN_SIDE`].
    #[error(
        "the picture is {width} × {height} pixels, and each side needs at least {}; use a larger one",
        Picture::MIN_SIDE
    )]
    TooSmall {
        /// In pixels.
        width: u32,
        /// In pixels.
        height: u32,
    },
}

impl Picture {
    /// The longest file that is opened.
    pub const MAX_BYTES: usize = 64 << 20;
    /// The most pixels that are decoded, which admits a phone's 64-megapixel mode.
    pub const MAX_PIXELS: u64 = 65_000_000;
    /// The shortest side, in pixels. In less, a ball would be a speck.
    pub const MIN_SIDE: u32 = 64;
    /// The working copy's longest side, in pixels. A far ball is still some 12 pixels wide in it.
    pub const WORKING_SIDE: u32 = 2048;

    /// Opens a JPEG, PNG or WebP file, and turns it upright as its EXIF data says. The limits are
    /// checked before any pixel is decoded. Transparent parts become black.
    pub fn decode(bytes: &[u8]) -> Result<Self, PictureError> {
        decode::decode(bytes)
    }

    /// Whether a file that begins with these bytes is a picture, even one that cannot be opened.
    pub fn is_picture_file(start: &[u8]) -> bool {
        decode::is_picture_file(start)
    }

    /// A picture from rows of red, green and blue bytes, the top row first.
    pub fn from_rgb(width: u32, height: u32, rgb: &[u8]) -> Result<Self, PictureError> {
        Self::from_samples([width, height], rgb, reduce::Layout::RGB)
    }

    /// A picture from rows of red, green, blue and alpha bytes, as a clipboard holds them.
    pub fn from_rgba(width: u32, height: u32, rgba: &[u8]) -> Result<Self, PictureError> {
        Self::from_samples([width, height], rgba, reduce::Layout { channels: 4, depth: 1 })
    }

    /// Rebuilds a picture from its [`size`](Self::size), [`working_size`](Self::working_size) and
    /// [`rgb`](Self::rgb), as after a journey to a worker.
    pub fn from_parts(
        size: [u32; 2],
        working_size: [u32; 2],
        rgb: Vec<u8>,
    ) -> Result<Self, PictureError> {
        check_size(size)?;
        let is_whole = working_size == fitted(size, Self::WORKING_SIDE)
            && rgb.len() == 3 * working_size[0] as usize * working_size[1] as usize;
        is_whole.then_some(Self { size, working_size, rgb }).ok_or(PictureError::Damaged)
    }

    fn from_samples(
        size: [u32; 2],
        samples: &[u8],
        layout: reduce::Layout,
    ) -> Result<Self, PictureError> {
        check_size(size)?;
        if samples.len() != layout.bytes() * size[0] as usize * size[1] as usize {
            return Err(PictureError::Damaged);
        }
        let working_size = fitted(size, Self::WORKING_SIDE);
        Ok(Self { size, working_size, rgb: reduce::reduce(samples, layout, size, working_size) })
    }

    /// The width and height of the full upright picture, in pixels.
    pub fn size(&self) -> [u32; 2] {
        self.size
    }

    /// The width and height of the working copy, in pixels.
    pub fn working_size(&self) -> [u32; 2] {
        self.working_size
    }

    /// The working copy, as rows of red, green and blue bytes, the top row first.
    pub fn rgb(&self) -> &[u8] {
        &self.rgb
    }

    /// Pixels of the working copy for each pixel of the full picture, across and down.
    pub fn scale(&self) -> DVec2 {
        DVec2::from(self.working_size.map(f64::from)) / DVec2::from(self.size.map(f64::from))
    }
}

impl fmt::Debug for Picture {
    /// The pixels are left out, so that they never reach a log.
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Picture").field("size", &self.size).finish_non_exhaustive()
    }
}

fn check_size([width, height]: [u32; 2]) -> Result<(), PictureError> {
    if u64::from(width) * u64::from(height) > Picture::MAX_PIXELS {
        Err(PictureError::TooManyPixels { width, height })
    } else if width.min(height) < Picture::MIN_SIDE {
        Err(PictureError::TooSmall { width, height })
    } else {
        Ok(())
    }
}
