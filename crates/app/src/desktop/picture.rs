//! Still pictures of a scene and its paths, drawn without a window.

use std::f32::consts::FRAC_PI_2;
use std::sync::{Mutex, PoisonError};

use cueframe_game_logic::Cue;
use cueframe_physics::{Ball, Stroke, Table};
use cueframe_render::{Camera, Frame, GpuRenderer, Image, Path, Renderer};
use glam::{DVec3, Vec3};

use super::DesktopError;
use super::rig::OVERHEAD_LENS;
use super::scenery::{cue_pose, scenery};

/// Opening an adapter and compiling its shaders costs more than many pictures.
static RENDERER: Mutex<Option<GpuRenderer>> = Mutex::new(None);

/// What to draw. Colours are sRGB.
#[derive(Debug)]
pub(crate) struct Picture {
    pub(crate) table: Table,
    pub(crate) balls: Vec<(Ball, [u8; 3])>,
    /// The cue is drawn addressing this stroke, lifted if it would pass through something.
    pub(crate) stroke: Option<Stroke>,
    pub(crate) paths: Vec<PicturePath>,
    /// In pixels.
    pub(crate) width: u32,
    /// In pixels.
    pub(crate) height: u32,
    pub(crate) view: View,
}

/// A line through points in table space.
#[derive(Debug)]
pub(crate) struct PicturePath {
    pub(crate) points: Vec<DVec3>,
    pub(crate) colour: [u8; 3],
    pub(crate) dotted: bool,
}

/// Where the table is seen from. Either way it is turned to suit the picture, and fills it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum View {
    Overhead,
    Perspective,
}

/// The picture as a PNG file.
pub(crate) fn picture(request: &Picture) -> Result<Vec<u8>, DesktopError> {
    let mut kept = RENDERER.lock().unwrap_or_else(PoisonError::into_inner);
    // It is put back only after a success, so a failed driver is opened afresh.
    let mut renderer = kept.take().map_or_else(GpuRenderer::offscreen, Ok)?;
    let scenery = scenery(&request.table);
    renderer.load(&scenery)?;
    renderer.draw(&frame(request, scenery.table.corners()))?;
    let image = renderer.read_pixels()?;
    *kept = Some(renderer);
    Ok(encode(&image)?)
}

fn frame(request: &Picture, corners: [Vec3; 4]) -> Frame {
    let long_side_across =
        (request.width >= request.height) == (request.table.length() >= request.table.width());
    let mut camera =
        Camera::new(Vec3::ZERO, if long_side_across { FRAC_PI_2 } else { 0.0 }, FRAC_PI_2, 1.0);
    let mut in_sight = corners.to_vec();
    match request.view {
        View::Overhead => camera.field_of_view = OVERHEAD_LENS,
        View::Perspective => {
            (camera.yaw, camera.pitch) = (camera.yaw - 0.3, 0.6);
            in_sight.extend(corners.map(|corner| corner.with_y(-0.2)));
        }
    }
    let mut frame = Frame::new([request.width, request.height], camera);
    frame.camera = camera.framing(&in_sight, frame.viewport, 0.95);

    let drawn = |&(ball, colour): &(Ball, [u8; 3])| {
        cueframe_render::Ball::new(ball.state.position.as_vec3(), ball.spec.radius() as f32, colour)
    };
    frame.balls = request.balls.iter().map(drawn).collect();
    let balls: Vec<Ball> = request.balls.iter().map(|&(ball, _)| ball).collect();
    frame.cue = request.stroke.and_then(|stroke| {
        let lifted = Cue::STANDARD.lifted(stroke, &request.table, &balls);
        Some(cue_pose(lifted, balls.get(stroke.ball())?, 0.03))
    });
    let width = (frame.viewport.size.max_element() / 640.0).max(1.0);
    for path in &request.paths {
        let mut line = Path::new(
            path.points.iter().map(|point| point.as_vec3()).collect(),
            path.colour,
            width,
        );
        line.dotted = path.dotted;
        frame.paths.push(line);
    }
    frame
}

fn encode(image: &Image) -> Result<Vec<u8>, png::EncodingError> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, image.size[0], image.size[1]);
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_source_srgb(png::SrgbRenderingIntent::Perceptual);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(image.pixels.as_flattened())?;
    writer.finish()?;
    Ok(bytes)
}
