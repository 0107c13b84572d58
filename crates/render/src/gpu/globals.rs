//! The values that every shader reads; `common.wgsl` says what each one is.

use glam::{Mat4, Quat, Vec2, Vec3, Vec4};

use super::digits;
use crate::{Frame, Scenery};

/// The one bind group of every pass.
pub(super) struct Bindings {
    pub(super) layout: wgpu::PipelineLayout,
    pub(super) group: wgpu::BindGroup,
    globals: wgpu::Buffer,
}

impl Bindings {
    pub(super) fn new(device: &wgpu::Device, queue: &wgpu::Queue) -> Self {
        use wgpu::{BindingResource as Resource, BindingType as Type};
        let globals = device.create_buffer(&wgpu::BufferDescriptor {
            label: Some("globals"),
            size: size_of::<Globals>() as u64,
            usage: wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::COPY_DST,
            mapped_at_creation: false,
        });
        let digits = digits::texture(device, queue);
        let sampler = device.create_sampler(&wgpu::SamplerDescriptor {
            mag_filter: wgpu::FilterMode::Linear,
            min_filter: wgpu::FilterMode::Linear,
            ..Default::default()
        });
        let uniform = Type::Buffer {
            ty: wgpu::BufferBindingType::Uniform,
            has_dynamic_offset: false,
            min_binding_size: None,
        };
        let texture = Type::Texture {
            sample_type: wgpu::TextureSampleType::Float { filterable: true },
            view_dimension: wgpu::TextureViewDimension::D2,
            multisampled: false,
        };
        let filter = Type::Sampler(wgpu::SamplerBindingType::Filtering);
        let visibility = wgpu::ShaderStages::VERTEX_FRAGMENT;
        let group_layout = device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
            label: Some("globals"),
            entries: &[(0, uniform), (1, texture), (2, filter)].map(|(binding, ty)| {
                wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None }
            }),
        });
        let resources = [
            (0, globals.as_entire_binding()),
            (1, Resource::TextureView(&digits)),
            (2, Resource::Sampler(&sampler)),
        ];
        let group = device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: Some("globals"),
            layout: &group_layout,
            entries: &resources
                .map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource }),
        });
        let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            label: Some("scene"),
            bind_group_layouts: &[Some(&group_layout)],
            immediate_size: 0,
        });
        Self { layout, group, globals }
    }

    pub(super) fn prepare(&self, queue: &wgpu::Queue, scenery: &Scenery, frame: &Frame) {
        queue.write_buffer(&self.globals, 0, bytemuck::bytes_of(&Globals::new(scenery, frame)));
    }
}

#[repr(C)]
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
struct Globals {
    clip_from_table: Mat4,
    table_from_cue: Mat4,
    eye: Vec4,
    table: Vec4,
    rail: Vec4,
    lamp: Vec4,
    cloth: Vec4,
    cue: Vec4,
    viewport: Vec4,
}

impl Globals {
    fn new(scenery: &Scenery, frame: &Frame) -> Self {
        let (camera, size) = (frame.camera, frame.viewport.size);
        let half = scenery.table.half_size();
        let outer = half + scenery.table.frame_width();
        // The lamps hang over the long axis, higher over a larger table so that all are lit alike.
        let long_axis = if half.x > half.y { Vec2::X } else { Vec2::Y };
        let (lamp, lamp_height) = (long_axis * half * 0.7, (half.max_element() * 1.15).max(1.3));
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
            rail: Vec4::new(scenery.table.rail_height, scenery.table.cushion_depth(), 0.0, 0.0),
            lamp: Vec4::new(lamp.x, lamp_height, lamp.y, lamp_height * 0.14),
            cloth: Vec3::from(cloth).extend(0.0),
            cue: Vec4::new(
                scenery.cue.length,
                scenery.cue.tip_radius,
                scenery.cue.butt_radius,
                frame.cue.map_or(0.0, |cue| cue.opacity.clamp(0.0, 1.0)),
            ),
            viewport: Vec4::new(size.x, size.y, 0.0, 0.0),
        }
    }
}
