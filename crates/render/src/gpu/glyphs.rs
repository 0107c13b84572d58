//! The digits printed on balls and the name on the boards: pen strokes, stored as each texel's
//! distance from them so that they stay sharp at any size.

use glam::Vec2;
use wgpu::util::DeviceExt;

/// Texels across and down one glyph's cell.
const CELL: [u32; 2] = [36, 48];
/// The same in the strokes' own unit, half a glyph's height; `from_stroke` in `common.wgsl` has
/// it too.
const SPAN: Vec2 = Vec2::new(2.4, 3.2);
/// Its letters follow the ten digits.
const NAME: &str = "CUEFRAME";

/// Part of an upright ellipse, between two angles in degrees. Y is up.
fn arc(centre: [f32; 2], radii: [f32; 2], from: f32, to: f32) -> Vec<Vec2> {
    let steps = ((to - from).abs() / 18.0).ceil();
    let angle = |step: u32| (from + (to - from) * step as f32 / steps).to_radians();
    let point = |step| Vec2::from(centre) + Vec2::from_angle(angle(step)) * Vec2::from(radii);
    (0..=steps as u32).map(point).collect()
}

fn line(points: &[[f32; 2]]) -> Vec<Vec2> {
    points.iter().copied().map(Vec2::from).collect()
}

/// The pen's path through a digit, which it never leaves.
fn digit(value: u32) -> Vec<Vec2> {
    match value {
        0 => arc([0.0, 0.0], [0.56, 1.0], 0.0, 360.0),
        1 => line(&[[-0.3, 0.7], [0.1, 1.0], [0.1, -1.0]]),
        2 => [arc([0.0, 0.5], [0.5, 0.5], 165.0, -35.0), line(&[[-0.52, -1.0], [0.55, -1.0]])]
            .concat(),
        3 => [
            arc([-0.02, 0.54], [0.47, 0.46], 155.0, -95.0),
            arc([-0.02, -0.46], [0.54, 0.54], 95.0, -155.0),
        ]
        .concat(),
        4 => line(&[[0.28, -1.0], [0.28, 1.0], [-0.56, -0.45], [0.6, -0.45]]),
        5 => [line(&[[0.46, 1.0], [-0.36, 1.0]]), arc([-0.03, -0.37], [0.56, 0.63], 138.0, -148.0)]
            .concat(),
        6 => [
            arc([0.12, -0.2], [0.66, 1.2], 65.0, 180.0),
            arc([0.0, -0.42], [0.54, 0.58], 180.0, 540.0),
        ]
        .concat(),
        7 => line(&[[-0.54, 1.0], [0.54, 1.0], [-0.16, -1.0]]),
        8 => [
            arc([0.0, 0.54], [0.46, 0.46], -90.0, 270.0),
            arc([0.0, -0.46], [0.54, 0.54], 90.0, 450.0),
        ]
        .concat(),
        _ => digit(6).into_iter().map(|point| -point).collect(),
    }
}

/// The same for a letter of [`NAME`].
fn letter(letter: char) -> Vec<Vec2> {
    let f =
        || line(&[[0.7, 1.0], [-0.65, 1.0], [-0.65, 0.0], [0.5, 0.0], [-0.65, 0.0], [-0.65, -1.0]]);
    match letter {
        'A' => line(&[[-0.88, -1.0], [0.0, 1.0], [0.88, -1.0], [0.62, -0.4], [-0.62, -0.4]]),
        'C' => arc([0.12, 0.0], [0.95, 1.0], 48.0, 312.0),
        'E' => [f(), line(&[[0.7, -1.0]])].concat(),
        'F' => f(),
        'M' => line(&[[-0.88, -1.0], [-0.88, 1.0], [0.0, -0.4], [0.88, 1.0], [0.88, -1.0]]),
        'R' => [
            line(&[[-0.7, -1.0], [-0.7, 1.0]]),
            arc([0.15, 0.45], [0.55, 0.55], 90.0, -90.0),
            line(&[[-0.7, -0.1], [0.1, -0.1], [0.75, -1.0]]),
        ]
        .concat(),
        _ => [
            line(&[[-0.76, 1.0]]),
            arc([0.0, -0.24], [0.76, 0.76], 180.0, 360.0),
            line(&[[0.76, 1.0]]),
        ]
        .concat(),
    }
}

/// The glyphs side by side.
pub(super) fn texture(device: &wgpu::Device, queue: &wgpu::Queue) -> wgpu::TextureView {
    let [width, height] = CELL;
    let strokes: Vec<Vec<Vec2>> = (0..10).map(digit).chain(NAME.chars().map(letter)).collect();
    let mut texels = Vec::new();
    for row in 0..height {
        for stroke in &strokes {
            texels.extend((0..width).map(|column| {
                let x = ((column as f32 + 0.5) / width as f32 - 0.5) * SPAN.x;
                let y = (0.5 - (row as f32 + 0.5) / height as f32) * SPAN.y;
                (distance(stroke, Vec2::new(x, y)) * 255.0).round() as u8
            }));
        }
    }
    let descriptor = wgpu::TextureDescriptor {
        label: Some("glyphs"),
        size: wgpu::Extent3d {
            width: width * strokes.len() as u32,
            height,
            depth_or_array_layers: 1,
        },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format: wgpu::TextureFormat::R8Unorm,
        usage: wgpu::TextureUsages::TEXTURE_BINDING,
        view_formats: &[],
    };
    device
        .create_texture_with_data(queue, &descriptor, Default::default(), &texels)
        .create_view(&Default::default())
}

fn distance(stroke: &[Vec2], point: Vec2) -> f32 {
    let to_piece = |ends: &[Vec2]| {
        let (span, offset) = (ends[1] - ends[0], point - ends[0]);
        let along = (offset.dot(span) / span.length_squared().max(1e-9)).clamp(0.0, 1.0);
        offset.distance_squared(span * along)
    };
    stroke.windows(2).map(to_piece).fold(f32::MAX, f32::min).sqrt()
}
