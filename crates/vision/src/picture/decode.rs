//! Opens JPEG, PNG and WebP files.

use std::io::Cursor;

use image::codecs::{jpeg::JpegDecoder, png::PngDecoder, webp::WebPDecoder};
use image::metadata::Orientation;
use image::{ImageDecoder, ImageFormat, ImageResult, Limits};

use super::reduce::Layout;
use super::{Picture, PictureError, check_size};

/// The brands with which a HEIF container's `ftyp` box announces a still picture.
const HEIF_BRANDS: [&[u8]; 10] =
    [b"heic", b"heix", b"heim", b"heis", b"hevc", b"hevx", b"mif1", b"msf1", b"avif", b"avis"];

pub(super) fn decode(bytes: &[u8]) -> Result<Picture, PictureError> {
    if bytes.len() > Picture::MAX_BYTES {
        return Err(PictureError::TooManyBytes { bytes: bytes.len() });
    }
    let file = Cursor::new(bytes);
    match image::guess_format(bytes) {
        Ok(ImageFormat::Jpeg) => read(JpegDecoder::new(file), reaches_jpeg_end(bytes)),
        Ok(ImageFormat::Png) => read(PngDecoder::with_limits(file, Limits::default()), true),
        Ok(ImageFormat::WebP) => read(WebPDecoder::new(file), true),
        _ if is_heif(bytes) => Err(PictureError::Heic),
        _ if bytes.is_empty() => Err(PictureError::Damaged),
        _ => Err(PictureError::Unsupported),
    }
}

fn read(decoder: ImageResult<impl ImageDecoder>, is_whole: bool) -> Result<Picture, PictureError> {
    let mut decoder = decoder.map_err(|_| PictureError::Damaged)?;
    let size = decoder.dimensions().into();
    check_size(size)?;
    if !is_whole {
        return Err(PictureError::Damaged);
    }
    // Broken EXIF data is no reason to refuse sound pixels.
    let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
    let colour = decoder.color_type();
    let channels = usize::from(colour.channel_count());
    let layout = Layout { channels, depth: usize::from(colour.bytes_per_pixel()) / channels };
    let mut samples = vec![0; layout.bytes() * size[0] as usize * size[1] as usize];
    decoder.read_image(&mut samples).map_err(|_| PictureError::Damaged)?;
    let stored = Picture::from_samples(size, &samples, layout)?;
    drop(samples);
    Ok(upright(stored, orientation))
}

/// Turns the working copy, which is far cheaper than turning the full picture.
fn upright(stored: Picture, orientation: Orientation) -> Picture {
    // Whether upright rows are stored as columns, and whether stored x and y run backward.
    let (transposed, backward_x, backward_y) = match orientation {
        Orientation::NoTransforms => return stored,
        Orientation::FlipHorizontal => (false, true, false),
        Orientation::Rotate180 => (false, true, true),
        Orientation::FlipVertical => (false, false, true),
        Orientation::Rotate90FlipH => (true, false, false),
        Orientation::Rotate90 => (true, false, true),
        Orientation::Rotate270FlipH => (true, true, true),
        Orientation::Rotate270 => (true, true, false),
    };
    let turned =
        |[across, down]: [u32; 2]| if transposed { [down, across] } else { [across, down] };
    let [width, height] = stored.working_size;
    let working_size = turned(stored.working_size);
    let mut rgb = Vec::with_capacity(stored.rgb.len());
    for row in 0..working_size[1] {
        for column in 0..working_size[0] {
            let [x, y] = turned([column, row]);
            let x = if backward_x { width - 1 - x } else { x };
            let y = if backward_y { height - 1 - y } else { y };
            rgb.extend_from_slice(&stored.rgb[3 * (y * width + x) as usize..][..3]);
        }
    }
    Picture { size: turned(stored.size), working_size, rgb }
}

pub(super) fn is_picture_file(start: &[u8]) -> bool {
    use ImageFormat::{Gif, Jpeg, Png, Tiff, WebP};
    // The other formats' signatures are so short that text can begin with them.
    matches!(image::guess_format(start), Ok(Jpeg | Png | WebP | Gif | Tiff)) || is_heif(start)
}

fn is_heif(bytes: &[u8]) -> bool {
    bytes.get(4..8) == Some(b"ftyp")
        && bytes.get(8..12).is_some_and(|brand| HEIF_BRANDS.contains(&brand))
}

/// Whether a JPEG file gets as far as its end marker. The decoder fills a cut-off file with grey and
/// says nothing. Segments are stepped over, since a thumbnail in one has an end marker of its own.
fn reaches_jpeg_end(bytes: &[u8]) -> bool {
    let mut rest = bytes;
    while let Some(mark) = rest.iter().position(|&byte| byte == 0xFF) {
        rest = &rest[mark + 1..];
        match *rest {
            [0xD9, ..] => return true,
            // These are a stuffed byte, padding, and the markers that have no length.
            [0x00 | 0x01 | 0xFF | 0xD0..=0xD8, ..] => {}
            [_, high, low, ..] => {
                let length = usize::from(u16::from_be_bytes([high, low]));
                rest = rest.get(1 + length..).unwrap_or_default();
            }
            _ => return false,
        }
    }
    false
}
