//! Moves the camera: behind the cue, overhead or free, gliding from one to the next.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use cueframe_physics::Stroke;
use cueframe_render::{Camera, Viewport};
use glam::{FloatExt, Vec2, Vec3};

use super::command::{CameraCommand, CameraMode};

/// A long lens keeps the overhead view close to a plan; in radians.
const OVERHEAD_LENS: f32 = 0.24;
/// The camera covers 63% of the way to its goal in this time, in seconds.
const GLIDE: f32 = 0.11;
/// The camera rises more slowly to watch a shot, so as not to hide its start; in seconds.
const SLOW_GLIDE: f32 = 0.4;
/// The eye stays this far above the cloth, and so out of the table; in metres.
const LOWEST_EYE: f32 = 0.1;
/// A pinch enlarges the view from above by at most this much.
const MAX_MAGNIFICATION: f32 = 6.0;
/// Two fingers that cross the view's height orbit the free camera by this many degrees.
const ORBIT_PER_HEIGHT: f32 = 150.0;

/// What the camera has to show.
pub(super) struct Subject {
    /// The table's outer corners.
    pub(super) corners: [Vec3; 4],
    /// The stroke in hand or under way, with the place of its cue ball before the hit.
    pub(super) stroke: Option<(Stroke, Vec3)>,
    /// Whether the balls have been set moving.
    pub(super) struck: bool,
    /// Whether the shot is an earlier one, which the player may be studying closely.
    pub(super) is_review: bool,
    /// The pointer is dragging something, which a moving camera would pull from under it.
    pub(super) dragging: bool,
    pub(super) viewport: Viewport,
    /// The height of the captions along the top and the bottom of the view, in pixels.
    pub(super) margin: f32,
    /// In the compact layout, the part of the viewport that no caption covers. The table fills it.
    pub(super) clear: Option<Viewport>,
    /// Whether the compact layout is on an upright screen.
    pub(super) is_upright: bool,
}

impl Subject {
    fn is_tall(&self) -> bool {
        self.is_upright && self.viewport.size.y > self.viewport.size.x
    }

    /// The direction from which the whole table suits the view, in radians.
    fn easy_yaw(&self) -> f32 {
        if self.is_tall() { 0.0 } else { 1.2 }
    }
}

#[derive(Debug)]
pub(super) struct CameraController {
    pub(super) mode: CameraMode,
    peeking: bool,
    /// The view is overhead for a task, and goes back behind the cue afterwards.
    returns_behind_cue: bool,
    /// Scales the distance behind the cue.
    zoom: f32,
    /// The view of the whole table from above, as of the last frame.
    plan: Option<Camera>,
    /// How many times larger than that a pinch has made the table.
    magnification: f32,
    /// How far a pinch has moved the middle of that view, in metres.
    shift: Vec3,
    free: Option<Camera>,
    /// A place in table space, from whose side the free view is to take in the whole table.
    viewpoint: Option<Vec3>,
    shown: Option<Camera>,
    settled: bool,
}

impl Default for CameraController {
    fn default() -> Self {
        Self {
            mode: CameraMode::BehindCue,
            peeking: false,
            returns_behind_cue: false,
            zoom: 1.0,
            plan: None,
            magnification: 1.0,
            shift: Vec3::ZERO,
            free: None,
            viewpoint: None,
            shown: None,
            settled: false,
        }
    }
}

impl CameraController {
    /// The camera of the last frame.
    pub(super) fn shown(&self) -> Option<Camera> {
        self.shown
    }

    pub(super) fn is_settled(&self) -> bool {
        self.settled
    }

    pub(super) fn apply(&mut self, command: CameraCommand) {
        let nearer = |steps: f32| 0.9_f32.powf(steps.clamp(-50.0, 50.0));
        match command {
            CameraCommand::Use(mode) => {
                self.mode = mode;
                self.returns_behind_cue = false;
                self.magnification = 1.0;
            }
            CameraCommand::Peek(peeking) => self.peeking = peeking,
            CameraCommand::Zoom(steps) if self.mode == CameraMode::BehindCue => {
                self.zoom = (self.zoom * nearer(steps)).clamp(0.35, 2.5);
            }
            CameraCommand::Zoom(steps) => self.steer(|camera| camera.distance *= nearer(steps)),
            CameraCommand::Pinch { factor, from, to } => self.pinch(factor, from, to),
            CameraCommand::Orbit(degrees) => self.steer(|camera| {
                camera.yaw = (camera.yaw + degrees.x.to_radians()).rem_euclid(TAU);
                camera.pitch += degrees.y.to_radians();
            }),
            CameraCommand::Pan(shift) => self.steer(|camera| {
                let view_height = view_height(*camera);
                let ahead = Vec3::Y.cross(camera.right()) / camera.pitch.sin().max(0.3);
                camera.target += (ahead * shift.y - camera.right() * shift.x) * view_height;
            }),
        }
    }

    /// From above, the cloth stays under the fingers. In the other views they zoom, and orbit the free one.
    fn pinch(&mut self, factor: f32, from: Vec2, to: Vec2) {
        let (CameraMode::Overhead, Some(plan)) = (self.mode, self.plan) else {
            self.apply(CameraCommand::Zoom(-factor.log(0.9)));
            if self.mode == CameraMode::Free {
                self.apply(CameraCommand::Orbit((to - from) * ORBIT_PER_HEIGHT));
            }
            return;
        };
        let offset = |place: Vec2, magnification: f32| {
            (plan.right() * place.x - plan.up() * place.y) * view_height(plan) / magnification
        };
        let held = self.shift + offset(from, self.magnification);
        self.magnification = (self.magnification * factor).clamp(1.0, MAX_MAGNIFICATION);
        self.shift = held - offset(to, self.magnification);
    }

    /// The view from above, as a pinch has left it. A shot is watched on the whole table.
    fn magnified(&mut self, subject: &Subject) -> Camera {
        let mut camera = *self.plan.insert(overhead(subject));
        if subject.struck && !subject.is_review {
            self.magnification = 1.0;
        }
        let reach = 1.2 * subject.corners[0].with_y(0.0) * (1.0 - 1.0 / self.magnification);
        self.shift = self.shift.clamp(-reach, reach);
        camera.target += self.shift;
        camera.distance /= self.magnification;
        camera
    }

    /// Rises from behind the cue while the whole table is `wanted`, and comes back afterwards.
    pub(super) fn show_whole_table(&mut self, wanted: bool) {
        if wanted && self.mode == CameraMode::BehindCue {
            self.mode = CameraMode::Overhead;
            self.returns_behind_cue = true;
        } else if !wanted && std::mem::take(&mut self.returns_behind_cue) {
            self.mode = CameraMode::BehindCue;
        }
    }

    /// Shows the whole table from the side that `eye` is on, and from as high up.
    pub(super) fn look_from(&mut self, eye: Vec3) {
        self.apply(CameraCommand::Use(CameraMode::Free));
        self.viewpoint = Some(eye);
    }

    /// Moves the free camera, which takes over from wherever the view is now.
    fn steer(&mut self, change: impl FnOnce(&mut Camera)) {
        if self.mode != CameraMode::Free {
            self.mode = CameraMode::Free;
            self.free = self.shown;
        }
        if let Some(camera) = &mut self.free {
            change(camera);
        }
    }

    /// The camera after `seconds` more.
    pub(super) fn follow(&mut self, subject: &Subject, seconds: f32) -> Camera {
        if let (true, Some(shown)) = (subject.dragging, self.shown) {
            self.settled = true;
            return shown;
        }
        let (goal, glide) = match (self.mode, subject.stroke) {
            _ if self.peeking => (overhead(subject), GLIDE),
            (CameraMode::Overhead, _) => (self.magnified(subject), GLIDE),
            (CameraMode::Free, _) => {
                self.free = self.viewpoint.take().map(|eye| seen_from(subject, eye)).or(self.free);
                let camera =
                    self.free.get_or_insert_with(|| whole_table(subject, subject.easy_yaw()));
                *camera = kept_over_table(*camera, subject.corners[0]);
                (*camera, GLIDE / 2.0)
            }
            (CameraMode::BehindCue, Some((stroke, ball))) => {
                let behind = behind_cue(stroke, ball, self.zoom, subject.is_tall());
                if subject.struck {
                    (whole_table(subject, behind.yaw), SLOW_GLIDE)
                } else {
                    (behind, GLIDE)
                }
            }
            (CameraMode::BehindCue, None) => (whole_table(subject, subject.easy_yaw()), SLOW_GLIDE),
        };
        let moved =
            self.shown.map_or(goal, |shown| blend(shown, goal, 1.0 - (-seconds / glide).exp()));
        let near = |a: Vec3, b: Vec3| a.distance(b) < goal.distance * 3e-4;
        self.settled = near(moved.eye(), goal.eye())
            && near(moved.target, goal.target)
            && moved.right().distance(goal.right()) < 3e-4;
        *self.shown.insert(if self.settled { goal } else { moved })
    }
}

fn behind_cue(stroke: Stroke, ball: Vec3, zoom: f32, is_tall: bool) -> Camera {
    let azimuth = stroke.azimuth() as f32;
    let elevation = (stroke.elevation() as f32).to_degrees();
    // The eye stays above a raised cue, and steps aside from a steep one to show its angle.
    let pitch = (elevation + 17.0).clamp(21.0, 32.0).to_radians();
    let aside = ((elevation - 14.0) / 10.0).clamp(0.0, 1.0) * 0.5;
    let ahead = Vec3::new(azimuth.sin(), 0.0, -azimuth.cos()) * (0.36 * zoom * (1.0 - aside));
    let mut camera = Camera::new(ball + ahead, azimuth - aside, pitch, 1.35 * zoom);
    camera.field_of_view = 34_f32.to_radians();
    if is_tall {
        // A tall view needs a wider lens to see to the sides, and looks down to be filled with cloth.
        camera.field_of_view = 52_f32.to_radians();
        camera.pitch += 22_f32.to_radians();
    }
    camera
}

fn whole_table(subject: &Subject, yaw: f32) -> Camera {
    let pitch: f32 = if subject.is_tall() { 55.0 } else { 37.0 };
    Camera::new(Vec3::ZERO, yaw, pitch.to_radians(), 1.0).framing(
        &subject.corners,
        subject.viewport,
        0.88,
    )
}

fn seen_from(subject: &Subject, eye: Vec3) -> Camera {
    let yaw = (-eye.x).atan2(eye.z);
    // From the side, or from as low as a photo is often taken, a tall view would be mostly empty.
    let nearer_end = (yaw / PI).round() * PI;
    let usual = whole_table(subject, if subject.is_tall() { nearer_end } else { yaw });
    let lowest = if subject.is_tall() { usual.pitch } else { 25_f32.to_radians() };
    let pitch = eye.y.atan2(eye.x.hypot(eye.z)).max(lowest);
    Camera::new(Vec3::ZERO, usual.yaw, pitch, 1.0).framing(&subject.corners, subject.viewport, 0.88)
}

/// How many metres the view spans from top to bottom, at the camera's target.
pub(super) fn view_height(camera: Camera) -> f32 {
    2.0 * camera.distance * (camera.field_of_view / 2.0).tan()
}

fn overhead(subject: &Subject) -> Camera {
    if let Some(clear) = subject.clear {
        let whole = subject.viewport;
        // The table keeps the screen's direction, so that it does not turn when a sheet opens.
        let shape = if subject.is_upright { Vec2::new(1.0, 2.0) } else { Vec2::new(2.0, 1.0) };
        let plan = plan_view(subject.corners[0], Viewport::new(Vec2::ZERO, shape));
        let mut camera = plan.framing(&subject.corners, clear, 1.0);
        camera.distance *= whole.size.y / clear.size.y;
        let apart = (whole.origin - clear.origin + (whole.size - clear.size) / 2.0) / whole.size.y;
        camera.target += (camera.right() * apart.x - camera.up() * apart.y) * view_height(camera);
        return camera;
    }
    let fill = (1.0 - 2.0 * subject.margin / subject.viewport.size.y).clamp(0.5, 0.9);
    plan_view(subject.corners[0], subject.viewport).framing(
        &subject.corners,
        subject.viewport,
        fill,
    )
}

/// A camera that looks straight down, with the table's long side along the viewport's. It has yet
/// to be framed.
pub(super) fn plan_view(corner: Vec3, viewport: Viewport) -> Camera {
    let screen = viewport.size;
    let yaw = if (screen.x >= screen.y) == (corner.z >= corner.x) { FRAC_PI_2 } else { 0.0 };
    let mut camera = Camera::new(Vec3::ZERO, yaw, FRAC_PI_2, 1.0);
    camera.field_of_view = OVERHEAD_LENS;
    camera
}

/// Keeps a free camera above the table and looking at it.
fn kept_over_table(mut camera: Camera, corner: Vec3) -> Camera {
    camera.target = camera.target.clamp(-corner.with_y(0.0), corner.with_y(0.05));
    camera.distance = camera.distance.clamp(0.25, 16.0 * corner.length().max(0.25));
    camera.pitch = camera.pitch.clamp((LOWEST_EYE / camera.distance).asin(), FRAC_PI_2);
    camera
}

fn blend(from: Camera, to: Camera, part: f32) -> Camera {
    let turn = (to.yaw - from.yaw + PI).rem_euclid(TAU) - PI;
    // Blending goes by ratios, so that a change of lens and of distance cancel on the way.
    let scale = |from: f32, to: f32| from * (to / from).powf(part);
    let mut camera = Camera::new(
        from.target.lerp(to.target, part),
        from.yaw + turn * part,
        from.pitch.lerp(to.pitch, part),
        scale(from.distance, to.distance),
    );
    camera.field_of_view = scale(from.field_of_view, to.field_of_view);
    camera
}
