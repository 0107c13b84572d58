//! Still pictures of a scene and its paths, drawn without a window.

use std::f32::consts::FRAC_PI_2;
use std::sync::{Mutex, PoisonError};

use cueframe_game_logic::{BallKind, Cue};
use cueframe_physics::{Ball, Stroke, Table};
use cueframe_render::{
    Camera, Frame, GpuRenderer, Image, Path, Pattern, Quality, Renderer, Viewport,
};
use glam::{DVec3, Quat, Vec3};

use super::rig::plan_view;
use super::{DesktopError, look};
use crate::session::family_of;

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

/// Where the table is seen from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum View {
    Overhead,
    Perspective,
    /// The same as `Perspective` if there is no stroke.
    BehindCue,
}

impl Picture {
    /// The picture as a PNG file. A ball whose kind is given has that kind's colour and marks.
    pub(crate) fn with_kinds(&self, kinds: &[Option<BallKind>]) -> Result<Vec<u8>, DesktopError> {
        let mut kept = RENDERER.lock().unwrap_or_else(PoisonError::into_inner);
        // It is put back only after a success, so a failed driver is opened afresh.
        let mut renderer = kept.take().map_or_else(GpuRenderer::offscreen, Ok)?;
        let scenery = look::scenery(&self.table, None);
        renderer.load(&scenery)?;
        renderer.draw(&frame(self, kinds, scenery.table.corners()))?;
        let image = renderer.read_pixels()?;
        *kept = Some(renderer);
        Ok(encode(&image)?)
    }
}

fn frame(request: &Picture, kinds: &[Option<BallKind>], corners: [Vec3; 4]) -> Frame {
    let balls: Vec<Ball> = request.balls.iter().map(|&(ball, _)| ball).collect();
    let stroke = request.stroke.and_then(|stroke| {
        let ball = balls.get(stroke.ball())?;
        Some((Cue::STANDARD.lifted(stroke, &request.table, &balls), ball))
    });
    let mut frame =
        Frame::new([request.width, request.height], Camera::new(Vec3::ZERO, 0.0, 0.0, 1.0));
    frame.camera = match (request.view, stroke) {
        (View::BehindCue, Some((stroke, ball))) => behind_cue(stroke, ball),
        (View::BehindCue | View::Perspective, _) => whole_table(corners, frame.viewport, false),
        (View::Overhead, _) => whole_table(corners, frame.viewport, true),
    };
    // The same picture on every machine, whatever its adapter could do in a sixtieth of a second.
    frame.quality = Some(Quality::High);
    frame.cue = stroke.map(|(stroke, ball)| look::cue_drawn_back(stroke, ball, 0.03));

    let family = family_of(&request.table);
    for (index, (ball, colour)) in request.balls.iter().enumerate() {
        let (centre, radius) = (ball.state.position, ball.spec.radius());
        let mut drawn = match kinds.get(index).copied().flatten() {
            Some(kind) => look::ball(kind, Some(family), centre, radius),
            None => cueframe_render::Ball::new(centre.as_vec3(), radius as f32, *colour),
        };
        if matches!(drawn.pattern, Pattern::Solid(_) | Pattern::Stripe(_)) {
            // The number faces the camera, upright.
            let tilt = Quat::from_rotation_x(FRAC_PI_2 - frame.camera.pitch - Pattern::NUMBER_TILT);
            drawn.orientation = Quat::from_rotation_y(-frame.camera.yaw) * tilt;
        }
        frame.balls.push(drawn);
    }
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

/// Turned to suit the picture, and filling it.
fn whole_table(corners: [Vec3; 4], viewport: Viewport, from_above: bool) -> Camera {
    let above = plan_view(corners[0], viewport);
    if from_above {
        return above.framing(&corners, viewport, 0.95);
    }
    let with_apron = [corners, corners.map(|corner| corner.with_y(-0.2))].concat();
    Camera::new(Vec3::ZERO, above.yaw - 0.4, 0.52, 1.0).framing(&with_apron, viewport, 0.95)
}

/// To one side, the more so for a raised cue, so that it hides neither its ball nor the shot.
fn behind_cue(stroke: Stroke, ball: &Ball) -> Camera {
    let azimuth = stroke.azimuth() as f32;
    let ahead = Vec3::new(azimuth.sin(), 0.0, -azimuth.cos()) * 0.42;
    let raised = (stroke.elevation() as f32).min(0.7);
    let (yaw, distance) = (azimuth - 0.1 - 0.9 * raised, 1.35 + 0.4 * raised);
    Camera::new(ball.state.position.as_vec3() + ahead, yaw, 0.33, distance)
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
