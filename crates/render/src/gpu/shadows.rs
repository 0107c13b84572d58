//! The pass that darkens the cloth: under balls, cue and props, and beside the cushions.

use super::pipeline::{Batch, Layer, Workshop};
use super::{balls, surfaces};

/// `flattened` in `shadows.wgsl` lights each prop from this many points.
const LAMP_POINTS: u32 = 9;
const LAMPS: u32 = 3;

pub(super) struct Shadows {
    ball: wgpu::RenderPipeline,
    cue: wgpu::RenderPipeline,
    cushion: wgpu::RenderPipeline,
    prop: wgpu::RenderPipeline,
}

impl Shadows {
    pub(super) fn new(workshop: &Workshop<'_>) -> Self {
        let shader = workshop.shader("shadows", include_str!("shadows.wgsl"));
        let pipeline = |entries, input, layer| workshop.pipeline(&shader, entries, input, layer);
        Self {
            ball: pipeline(["ball_patch", "ball_shadow"], Some(balls::INPUT), Layer::Shadow),
            cue: pipeline(["cue_patch", "cue_shadow"], None, Layer::Shadow),
            cushion: pipeline(["cushion_strip", "shade"], Some(surfaces::INPUT), Layer::Silhouette),
            prop: pipeline(["flattened", "shade"], Some(surfaces::INPUT), Layer::Silhouette),
        }
    }

    pub(super) fn of_balls(&self, pass: &mut wgpu::RenderPass<'_>, balls: &Batch) {
        balls.draw_quads(pass, &self.ball);
    }

    pub(super) fn of_cue(&self, pass: &mut wgpu::RenderPass<'_>) {
        pass.set_pipeline(&self.cue);
        pass.draw(0..4, 0..LAMPS);
    }

    pub(super) fn of_cushions(&self, pass: &mut wgpu::RenderPass<'_>, strips: &Batch) {
        strips.draw_triangles(pass, &self.cushion, 1);
    }

    pub(super) fn of_props(&self, pass: &mut wgpu::RenderPass<'_>, props: &Batch) {
        props.draw_triangles(pass, &self.prop, LAMP_POINTS);
    }
}
