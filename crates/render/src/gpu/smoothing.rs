//! The pass that smooths edges without multisampling, which triples a software rasteriser's work.
//!
//! The meshes say where their edges fall on screen. Each pixel that an edge crosses is mixed with
//! its neighbour across that edge, by the area that belongs to each: Emil Persson's geometric
//! post-process anti-aliasing.

use glam::{Mat4, Vec2, Vec3, Vec3Swizzles};

use super::pipeline::{Batch, Layer, Workshop};
use super::projector::Projector;
use super::target::texture;
use crate::Frame;
use crate::mesh::Edge;

/// An edge is drawn this much nearer, so that its own surfaces do not hide it.
const NEARER: f32 = 1.004;
/// `picture` in `smoothing.wgsl`.
const BINDING: u32 = 3;

/// `Corner` in `smoothing.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
struct Corner {
    place: Vec3,
    from_edge: Vec2,
}

pub(super) struct Smoothing {
    pipeline: wgpu::RenderPipeline,
    layout: wgpu::BindGroupLayout,
    /// The jagged picture, which cannot be read where it is being drawn.
    copy: Option<(wgpu::Texture, wgpu::BindGroup)>,
    corners: Batch,
}

impl Smoothing {
    pub(super) fn new(workshop: &Workshop<'_>) -> Self {
        let layout = workshop.device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
            label: Some("smoothing"),
            entries: &[wgpu::BindGroupLayoutEntry {
                binding: BINDING,
                visibility: wgpu::ShaderStages::FRAGMENT,
                ty: wgpu::BindingType::Texture {
                    sample_type: wgpu::TextureSampleType::Float { filterable: false },
                    view_dimension: wgpu::TextureViewDimension::D2,
                    multisampled: false,
                },
                count: None,
            }],
        });
        let own = workshop.device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            label: Some("smoothing"),
            bind_group_layouts: &[Some(&layout)],
            immediate_size: 0,
        });
        let workshop = Workshop { layout: &own, ..*workshop };
        let shader = workshop.shader("smoothing", &[include_str!("shaders/smoothing.wgsl")]);
        let input = Some(wgpu::VertexBufferLayout {
            array_stride: size_of::<Corner>() as u64,
            step_mode: wgpu::VertexStepMode::Vertex,
            attributes: &wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32x2],
        });
        let pipeline = workshop.pipeline(&shader, ["band", "smoothed"], input, Layer::Retouch);
        Self { pipeline, layout, copy: None, corners: Batch::default() }
    }

    /// `meshes` are the edges of each, with its place on the table.
    pub(super) fn prepare<'a>(
        &mut self,
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        frame: &Frame,
        meshes: impl Iterator<Item = (&'a [Edge], Mat4)>,
    ) {
        let mut corners = Vec::new();
        for (edges, placed) in meshes {
            let projector = Projector::new(frame).of(placed);
            let eye = placed.inverse().transform_point3(frame.camera.eye());
            for edge in edges.iter().filter(|edge| edge.shows_from(eye)) {
                let ends = projector.line(edge.ends[0], edge.ends[1]);
                if let Some(band) = ends.and_then(|ends| band(ends, frame.viewport.size)) {
                    corners.extend(band);
                }
            }
        }
        self.corners.fill(device, queue, &corners);
    }

    /// Keeps the picture as it is now, for [`draw`](Self::draw) to read.
    pub(super) fn copy(
        &mut self,
        device: &wgpu::Device,
        encoder: &mut wgpu::CommandEncoder,
        picture: &wgpu::Texture,
    ) {
        self.copy.take_if(|(copy, _)| copy.size() != picture.size());
        let (copy, _) = self.copy.get_or_insert_with(|| {
            let usage = wgpu::TextureUsages::COPY_DST | wgpu::TextureUsages::TEXTURE_BINDING;
            let size = [picture.width(), picture.height()];
            let copy = texture(device, size, picture.format(), 1, usage);
            let view = copy.create_view(&Default::default());
            let resource = wgpu::BindingResource::TextureView(&view);
            let group = device.create_bind_group(&wgpu::BindGroupDescriptor {
                label: Some("smoothing"),
                layout: &self.layout,
                entries: &[wgpu::BindGroupEntry { binding: BINDING, resource }],
            });
            (copy, group)
        });
        encoder.copy_texture_to_texture(picture.as_image_copy(), copy.as_image_copy(), copy.size());
    }

    pub(super) fn draw(&self, pass: &mut wgpu::RenderPass<'_>) {
        if let Some((_, group)) = &self.copy {
            pass.set_bind_group(0, group, &[]);
            self.corners.draw_triangles(pass, &self.pipeline, 1);
        }
    }
}

/// Two triangles over the pixels that an edge crosses, unless it is out of sight or too short.
fn band([start, end]: [Vec3; 2], viewport: Vec2) -> Option<[Corner; 6]> {
    let (low, high) = (start.xy().min(end.xy()), start.xy().max(end.xy()));
    let span = high - low;
    if high.min_element() < 0.0 || low.cmpgt(viewport).any() || span.max_element() < 0.4 {
        return None;
    }
    let across = if span.x > span.y { Vec2::Y } else { Vec2::X };
    let corner = |end: Vec3, side: f32| {
        let unit = (end.xy() + across * side) / viewport * 2.0 - 1.0;
        let place = Vec3::new(unit.x, -unit.y, (end.z * NEARER).min(1.0));
        Corner { place, from_edge: across * side }
    };
    let [a, b, c, d] =
        [corner(start, -0.5), corner(start, 0.5), corner(end, -0.5), corner(end, 0.5)];
    Some([a, b, c, c, b, d])
}
