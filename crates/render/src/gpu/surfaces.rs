//! The pass that draws meshes: table, floor and cue.

use super::pipeline::{Batch, Layer, Workshop};
use crate::Scenery;
use crate::mesh::{self, TableMeshes, Vertex};

/// A mesh with the pipeline of its material.
struct Part {
    pipeline: wgpu::RenderPipeline,
    vertices: Batch,
}

impl Part {
    fn draw(&self, pass: &mut wgpu::RenderPass<'_>) {
        self.vertices.draw_triangles(pass, &self.pipeline);
    }
}

pub(super) struct Surfaces {
    bed: Part,
    cushions: Part,
    wood: Part,
    trim: Part,
    floor: Part,
    cue: Part,
}

impl Surfaces {
    pub(super) fn new(workshop: &Workshop<'_>) -> Self {
        let shader = workshop.shader("surfaces", include_str!("surfaces.wgsl"));
        let input = wgpu::VertexBufferLayout {
            array_stride: size_of::<Vertex>() as u64,
            step_mode: wgpu::VertexStepMode::Vertex,
            attributes: &wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32x3, 2 => Unorm8x4],
        };
        let part = |entries| Part {
            pipeline: workshop.pipeline(&shader, entries, Some(input.clone()), Layer::Opaque),
            vertices: Batch::default(),
        };
        Self {
            bed: part(["fixed", "bed"]),
            cushions: part(["fixed", "cushion"]),
            wood: part(["fixed", "wood"]),
            trim: part(["fixed", "trim"]),
            floor: part(["fixed", "carpet"]),
            cue: part(["held", "trim"]),
        }
    }

    pub(super) fn load(&mut self, device: &wgpu::Device, queue: &wgpu::Queue, scenery: &Scenery) {
        let TableMeshes { bed, cushions, wood, trim, floor } = mesh::table(scenery);
        for (part, mesh) in [
            (&mut self.bed, bed),
            (&mut self.cushions, cushions),
            (&mut self.wood, wood),
            (&mut self.trim, trim),
            (&mut self.floor, floor),
            (&mut self.cue, mesh::cue(&scenery.cue)),
        ] {
            part.vertices.fill(device, queue, &mesh.vertices);
        }
    }

    /// The cloth goes first and alone, so that shadows can be laid on it and on nothing else.
    pub(super) fn draw_bed(&self, pass: &mut wgpu::RenderPass<'_>) {
        self.bed.draw(pass);
    }

    pub(super) fn draw_furniture(&self, pass: &mut wgpu::RenderPass<'_>) {
        for part in [&self.cushions, &self.trim, &self.wood, &self.floor] {
            part.draw(pass);
        }
    }

    pub(super) fn draw_cue(&self, pass: &mut wgpu::RenderPass<'_>) {
        self.cue.draw(pass);
    }
}
