//! Opening files.

use std::io::Cursor;

use cueframe_vision::{Picture, PictureError};
use image::codecs::jpeg::JpegEncoder;
use image::metadata::Orientation;
use image::{DynamicImage, ImageEncoder, ImageFormat, Rgb, RgbImage};

/// A picture whose four quarters differ.
fn quarters() -> DynamicImage {
    let shade = |is_bright| if is_bright { 220 } else { 30 };
    RgbImage::from_fn(96, 64, |x, y| Rgb([shade(x < 48), shade(y < 32), 120])).into()
}

fn file(image: &DynamicImage, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    image.write_to(&mut bytes, format).expect("the format holds this colour type");
    bytes.into_inner()
}

fn jpeg_with_exif(exif: Vec<u8>) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = JpegEncoder::new_with_quality(&mut bytes, 95);
    encoder.set_exif_metadata(exif).expect("JPEG holds EXIF data");
    quarters().write_with_encoder(encoder).expect("the picture is RGB");
    bytes
}

fn assert_shows(picture: &Picture, expected: &DynamicImage) {
    assert_eq!(picture.size(), [expected.width(), expected.height()]);
    let expected = expected.to_rgb8();
    let errors = picture.rgb().iter().zip(expected.as_raw());
    let error: usize = errors.map(|(got, expected)| usize::from(got.abs_diff(*expected))).sum();
    assert!(error < 3 * picture.rgb().len(), "the mean error is over 3 levels");
}

#[test]
fn every_format_and_colour_type_opens() {
    let image = quarters();
    for format in [ImageFormat::Jpeg, ImageFormat::Png, ImageFormat::WebP] {
        assert_shows(&Picture::decode(&file(&image, format)).unwrap(), &image);
    }
    let kinds: [DynamicImage; 4] = [
        image.to_luma8().into(),
        image.to_luma_alpha16().into(),
        image.to_rgba8().into(),
        image.to_rgb16().into(),
    ];
    for kind in kinds {
        assert_shows(&Picture::decode(&file(&kind, ImageFormat::Png)).unwrap(), &kind);
    }
    let clear = Picture::from_rgba(64, 64, &[200, 100, 50, 0].repeat(64 * 64)).unwrap();
    assert!(clear.rgb().iter().all(|&value| value == 0));
}

#[test]
fn all_eight_exif_orientations_are_obeyed() {
    for code in 1..=8 {
        // This is a little-endian TIFF header and a directory with the orientation alone.
        let entry = [0x12, 0x01, 3, 0, 1, 0, 0, 0, code, 0, 0, 0];
        let exif = [b"II*\0\x08\0\0\0\x01\0".as_slice(), &entry, &[0; 4]].concat();
        let mut expected = quarters();
        expected.apply_orientation(Orientation::from_exif(code).unwrap());
        assert_shows(&Picture::decode(&jpeg_with_exif(exif)).unwrap(), &expected);
    }
}

#[test]
fn file_cut_off_anywhere_is_damaged() {
    // A thumbnail's end marker must not pass for the picture's.
    let with_thumbnail = jpeg_with_exif(file(&quarters(), ImageFormat::Jpeg));
    let others = [ImageFormat::Png, ImageFormat::WebP].map(|format| file(&quarters(), format));
    for bytes in others.iter().chain([&with_thumbnail]) {
        for length in [0, 20, bytes.len() / 2, bytes.len() - 30] {
            assert_eq!(Picture::decode(&bytes[..length]), Err(PictureError::Damaged), "{length}");
        }
    }
    let with_video = [with_thumbnail.as_slice(), b"a motion photo's video follows"].concat();
    assert_shows(&Picture::decode(&with_video).unwrap(), &quarters());
}

#[test]
fn other_formats_are_told_apart() {
    assert_eq!(Picture::decode(b"\0\0\0\x18ftypheic\0\0\0\0mif1"), Err(PictureError::Heic));
    assert_eq!(Picture::decode(b"\0\0\0\x1cftypavif\0\0\0\0mif1"), Err(PictureError::Heic));
    assert_eq!(Picture::decode(b"\0\0\0\x18ftypmp42\0\0\0\0"), Err(PictureError::Unsupported));
    assert!(Picture::is_picture_file(b"\0\0\0\x18ftypheic"));
    assert!(!Picture::is_picture_file(b"{\"table\": \"snooker\"}"));
    assert_eq!(Picture::decode(b"GIF89a and so on"), Err(PictureError::Unsupported));
}

#[test]
fn limits_are_checked_from_the_header() {
    let mut bytes = file(&quarters(), ImageFormat::Jpeg);
    let frame = bytes.windows(2).position(|marker| marker == [0xFF, 0xC0]).unwrap();
    bytes[frame + 5..frame + 9].copy_from_slice(&[0x27, 0x10, 0x4E, 0x20]);
    let too_many = PictureError::TooManyPixels { width: 20_000, height: 10_000 };
    assert_eq!(Picture::decode(&bytes), Err(too_many));
    let bytes = Picture::MAX_BYTES + 1;
    assert_eq!(Picture::decode(&vec![0; bytes]), Err(PictureError::TooManyBytes { bytes }));
    let too_small = PictureError::TooSmall { width: 1, height: 1 };
    assert_eq!(Picture::from_rgb(1, 1, &[0; 3]), Err(too_small));
}

#[test]
fn large_picture_is_averaged_down_and_can_be_rebuilt() {
    let stripes = [[0; 3], [200; 3]].concat().repeat(2048 * 64);
    let picture = Picture::from_rgb(4096, 64, &stripes).unwrap();
    assert_eq!((picture.size(), picture.working_size()), ([4096, 64], [2048, 32]));
    assert!(picture.rgb().iter().all(|&value| value == 100));
    let rebuilt = |rgb: &[u8]| Picture::from_parts([4096, 64], [2048, 32], rgb.to_vec());
    assert_eq!(rebuilt(&picture.rgb()[3..]), Err(PictureError::Damaged));
    assert_eq!(rebuilt(picture.rgb()), Ok(picture));
}
