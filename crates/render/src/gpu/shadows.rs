//! The pass that darkens the cloth: under balls, cue and props, and beside the cushions.

use super::pipeline::{Batch, Layer, Workshop};
use super::{balls, surfaces};
use crate::Quality;

const LAMPS: u32 = 3;

pub(super) struct Shadows {
    ball: wgpu::RenderPipeline,
    cue: wgpu::RenderPipeline,
    cushion: wgpu::RenderPipeline,
    prop: wgpu::RenderPipeline,
    /// Each prop is lit from this many points.
    lamp_points: u32,
}

impl Shadows {
    pub(super) fn new(workshop: &Workshop<'_>) -> Self {
        let lamp_points = if workshop.grade.quality == Quality::Low { 12 } else { 24 };
        let setting = format!("const LAMP_POINTS = {lamp_points}.0;");
        let shader = workshop.shader("shadows", &[&setting, include_str!("shaders/shadows.wgsl")]);
        let pipeline = |entries, input, layer| workshop.pipeline(&shader, entries, input, layer);
        Self {
            ball: pipeline(["ball_patch", "ball_shadow"], Some(balls::INPUT), Layer::Shadow),
            cue: pipeline(["cue_patch", "cue_shadow"], None, Layer::Shadow),
            cushion: pipeline(["cushion_strip", "shade"], Some(surfaces::INPUT), Layer::Silhouette),
            prop: pipeline(["flattened", "shade"], Some(surfaces::INPUT), Layer::Silhouette),
            lamp_points,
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
        props.draw_triangles(pass, &self.prop, self.lamp_points);
    }
}
