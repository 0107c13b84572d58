//! The pass that draws a game's lines and spots on the cloth.

use glam::Vec2;

use super::pipeline::{Batch, Layer, Workshop};
use crate::Scenery;

/// In metres.
const LINE_WIDTH: f32 = 0.002;
const SPOT_WIDTH: f32 = 0.008;

/// A straight piece of line, or a spot if its ends are the same.
#[repr(C)]
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
struct Mark {
    ends: [Vec2; 2],
    half_width: f32,
}

pub(super) struct Marks {
    pipeline: wgpu::RenderPipeline,
    marks: Batch,
}

impl Marks {
    pub(super) fn new(workshop: &Workshop<'_>) -> Self {
        let shader = workshop.shader("marks", &[include_str!("shaders/marks.wgsl")]);
        let input = Some(wgpu::VertexBufferLayout {
            array_stride: size_of::<Mark>() as u64,
            step_mode: wgpu::VertexStepMode::Instance,
            attributes: &wgpu::vertex_attr_array![0 => Float32x4, 1 => Float32],
        });
        let pipeline = workshop.pipeline(&shader, ["mark_quad", "mark"], input, Layer::Print);
        Self { pipeline, marks: Batch::default() }
    }

    pub(super) fn load(&mut self, device: &wgpu::Device, queue: &wgpu::Queue, scenery: &Scenery) {
        let pieces = scenery.lines.iter().flat_map(|line| line.windows(2));
        let lines =
            pieces.map(|ends| Mark { ends: [ends[0], ends[1]], half_width: LINE_WIDTH / 2.0 });
        let spots =
            scenery.spots.iter().map(|&at| Mark { ends: [at; 2], half_width: SPOT_WIDTH / 2.0 });
        self.marks.fill(device, queue, &lines.chain(spots).collect::<Vec<_>>());
    }

    pub(super) fn draw(&self, pass: &mut wgpu::RenderPass<'_>) {
        self.marks.draw_quads(pass, &self.pipeline);
    }
}
