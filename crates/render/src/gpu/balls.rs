//! The pass that draws balls, each an instance, and the shadows of balls and cue.

use super::pipeline::{Batch, Layer, Workshop};
use crate::{Ball, Frame};

#[repr(C)]
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
struct Instance {
    sphere: [f32; 4],
    orientation: [f32; 4],
    colours: [[u8; 4]; 2],
}

pub(super) struct Balls {
    ball: wgpu::RenderPipeline,
    ball_shadow: wgpu::RenderPipeline,
    cue_shadow: wgpu::RenderPipeline,
    instances: Batch,
}

impl Balls {
    pub(super) fn new(workshop: &Workshop<'_>) -> Self {
        let shader = workshop.shader("balls", include_str!("balls.wgsl"));
        let input = Some(wgpu::VertexBufferLayout {
            array_stride: size_of::<Instance>() as u64,
            step_mode: wgpu::VertexStepMode::Instance,
            attributes: &wgpu::vertex_attr_array![0 => Float32x4, 1 => Float32x4, 2 => Unorm8x4, 3 => Unorm8x4],
        });
        Self {
            ball: workshop.pipeline(&shader, ["ball_card", "ball"], input.clone(), Layer::Cutout),
            ball_shadow: workshop.pipeline(
                &shader,
                ["ball_patch", "ball_shadow"],
                input,
                Layer::Shadow,
            ),
            cue_shadow: workshop.pipeline(
                &shader,
                ["cue_patch", "cue_shadow"],
                None,
                Layer::Shadow,
            ),
            instances: Batch::default(),
        }
    }

    pub(super) fn prepare(&mut self, device: &wgpu::Device, queue: &wgpu::Queue, frame: &Frame) {
        // Farthest first, so that each soft edge blends over what is really behind it.
        let eye = frame.camera.eye();
        let mut balls: Vec<&Ball> = frame.balls.iter().collect();
        balls.sort_by(|a, b| {
            b.centre.distance_squared(eye).total_cmp(&a.centre.distance_squared(eye))
        });
        let instance = |ball: &Ball| Instance {
            sphere: ball.centre.extend(ball.radius).to_array(),
            orientation: ball.orientation.to_array(),
            colours: [
                ball.colour,
                if let crate::Pattern::Dots(dots) = ball.pattern { dots } else { ball.colour },
            ]
            .map(|[red, green, blue]| [red, green, blue, 255]),
        };
        self.instances.fill(device, queue, &balls.into_iter().map(instance).collect::<Vec<_>>());
    }

    pub(super) fn draw_shadows(&self, pass: &mut wgpu::RenderPass<'_>, with_cue: bool) {
        self.instances.draw_quads(pass, &self.ball_shadow);
        if with_cue {
            pass.set_pipeline(&self.cue_shadow);
            pass.draw(0..4, 0..2);
        }
    }

    pub(super) fn draw(&self, pass: &mut wgpu::RenderPass<'_>) {
        self.instances.draw_quads(pass, &self.ball);
    }
}
