//! The values that every shader reads; `common.wgsl` says what each one is.

use glam::{Mat4, Quat, Vec2, Vec3, Vec4};

use crate::{Frame, Scenery};

#[repr(C)]
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
pub(super) struct Globals {
    clip_from_table: Mat4,
    table_from_cue: Mat4,
    eye: Vec4,
    table: Vec4,
    lamp: Vec4,
    cloth: Vec4,
    cue: Vec4,
    viewport: Vec4,
}

impl Globals {
    pub(super) fn new(scenery: &Scenery, frame: &Frame) -> Self {
        let (camera, size) = (frame.camera, frame.viewport.size);
        let half = scenery.table.half_size();
        let outer = half + scenery.table.frame_width();
        // Two lamps hang over the long axis, higher over a larger table so that all are lit alike.
        let long_axis = if half.x > half.y { Vec2::X } else { Vec2::Y };
        let (lamp, lamp_height) = (long_axis * half * 0.27, (half.max_element() * 1.3).max(1.5));
        let table_from_cue = frame.cue.map_or(Mat4::IDENTITY, |cue| {
            let backward = -cue.forward.normalize_or(Vec3::NEG_Z);
            Mat4::from_rotation_translation(Quat::from_rotation_arc(Vec3::Y, backward), cue.tip)
        });
        let cloth = scenery.cloth.map(|channel| (f32::from(channel) / 255.0).powf(2.2));
        Self {
            clip_from_table: camera.matrix(frame.viewport),
            table_from_cue,
            eye: camera.eye().extend(2.0 * (camera.field_of_view / 2.0).tan() / size.y),
            table: Vec4::new(half.x, half.y, outer.x, outer.y),
            lamp: Vec4::new(lamp.x, lamp_height, lamp.y, lamp_height * 0.15),
            cloth: Vec3::from(cloth).extend(0.0),
            cue: Vec4::new(
                scenery.cue.length,
                scenery.cue.tip_radius,
                scenery.cue.butt_radius,
                0.0,
            ),
            viewport: Vec4::new(size.x, size.y, 0.0, 0.0),
        }
    }
}
