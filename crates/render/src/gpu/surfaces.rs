//! The pass that draws meshes: table, room, props and cue.

use super::pipeline::{Batch, Layer, Workshop};
use crate::mesh::{self, Mesh, Vertex};
use crate::{PropShape, Scenery};

pub(super) const INPUT: wgpu::VertexBufferLayout<'_> = wgpu::VertexBufferLayout {
    array_stride: size_of::<Vertex>() as u64,
    step_mode: wgpu::VertexStepMode::Vertex,
    attributes: &wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32x3, 2 => Unorm8x4],
};

/// A mesh with the pipeline of its material.
pub(super) struct Part {
    pipeline: wgpu::RenderPipeline,
    pub(super) vertices: Batch,
}

impl Part {
    pub(super) fn draw(&self, pass: &mut wgpu::RenderPass<'_>) {
        self.vertices.draw_triangles(pass, &self.pipeline, 1);
    }
}

pub(super) struct Surfaces {
    pub(super) bed: Part,
    pub(super) cushion_shade: Batch,
    cushions: Part,
    wood: Part,
    trim: Part,
    floor: Part,
    walls: Part,
    pub(super) cue: Part,
    pub(super) solid_props: Part,
    pub(super) clear_props: Part,
    /// Kept so that moving one prop does not rebuild the others.
    prop_meshes: Vec<(PropShape, Mesh)>,
}

impl Surfaces {
    pub(super) fn new(workshop: &Workshop<'_>) -> Self {
        let source = format!("const FLOOR = {:?};\n{}", mesh::FLOOR, include_str!("surfaces.wgsl"));
        let shader = workshop.shader("surfaces", &source);
        let part = |entries, layer| Part {
            pipeline: workshop.pipeline(&shader, entries, Some(INPUT), layer),
            vertices: Batch::default(),
        };
        Self {
            bed: part(["fixed", "bed"], Layer::Opaque),
            cushion_shade: Batch::default(),
            cushions: part(["fixed", "cushion"], Layer::Opaque),
            wood: part(["fixed", "wood"], Layer::Opaque),
            trim: part(["fixed", "trim"], Layer::Opaque),
            floor: part(["fixed", "carpet"], Layer::Opaque),
            walls: part(["one_sided", "wall"], Layer::Opaque),
            cue: part(["held", "cue"], Layer::Fading),
            solid_props: part(["fixed", "prop"], Layer::Opaque),
            clear_props: part(["hovering", "prop"], Layer::Glass),
            prop_meshes: Vec::new(),
        }
    }

    /// Builds all but the props.
    pub(super) fn load(&mut self, device: &wgpu::Device, queue: &wgpu::Queue, scenery: &Scenery) {
        let (table, room) = (mesh::table(scenery), mesh::room(scenery));
        for (batch, mesh) in [
            (&mut self.bed.vertices, table.bed),
            (&mut self.cushion_shade, table.shade),
            (&mut self.cushions.vertices, table.cushions),
            (&mut self.wood.vertices, table.wood),
            (&mut self.trim.vertices, table.trim),
            (&mut self.floor.vertices, room.floor),
            (&mut self.walls.vertices, room.walls),
            (&mut self.cue.vertices, mesh::cue(&scenery.cue)),
        ] {
            batch.fill(device, queue, &mesh.vertices);
        }
    }

    pub(super) fn load_props(
        &mut self,
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        props: &[PropShape],
    ) {
        let mut old = std::mem::take(&mut self.prop_meshes).into_iter();
        let (mut solid, mut clear) = (Vec::new(), Vec::new());
        for prop in props {
            let kept = old.next().filter(|(shape, _)| shape == prop);
            let built = kept.unwrap_or_else(|| (prop.clone(), mesh::prop(prop)));
            let vertices = if prop.opacity < 1.0 { &mut clear } else { &mut solid };
            vertices.extend_from_slice(&built.1.vertices);
            self.prop_meshes.push(built);
        }
        self.solid_props.vertices.fill(device, queue, &solid);
        self.clear_props.vertices.fill(device, queue, &clear);
    }

    /// All that is opaque but the bed, nearest first so that less is shaded and then hidden.
    pub(super) fn draw_furniture(&self, pass: &mut wgpu::RenderPass<'_>) {
        let table = [&self.solid_props, &self.cushions, &self.trim, &self.wood];
        for part in table.into_iter().chain([&self.walls, &self.floor]) {
            part.draw(pass);
        }
    }
}
