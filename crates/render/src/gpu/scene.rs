//! Puts the 3-D passes in order, with the attachments that they share.

use glam::Vec2;

use super::balls::Balls;
use super::globals::Bindings;
use super::lines::Lines;
use super::marks::Marks;
use super::pipeline::{DEPTH_FORMAT, Grade, Workshop};
use super::shadows::Shadows;
use super::surfaces::Surfaces;
use super::target::texture;
use crate::{Frame, Scenery};

/// The dark of the room, in linear light: `DARKNESS` in `common.wgsl`.
const DARKNESS: [f64; 3] = [0.0052, 0.0056, 0.0070];

/// The passes, compiled for one grade.
pub(super) struct Scene {
    pub(super) grade: Grade,
    device: wgpu::Device,
    queue: wgpu::Queue,
    bindings: Bindings,
    surfaces: Surfaces,
    marks: Marks,
    shadows: Shadows,
    balls: Balls,
    lines: Lines,
    attachments: Option<Attachments>,
}

struct Attachments {
    size: [u32; 2],
    multisampled: Option<wgpu::TextureView>,
    depth: wgpu::TextureView,
}

impl Scene {
    pub(super) fn new(
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        grade: Grade,
        scenery: &Scenery,
    ) -> Self {
        let bindings = Bindings::new(device, queue);
        let workshop = Workshop { device, layout: &bindings.layout, grade };
        let mut scene = Self {
            grade,
            device: device.clone(),
            queue: queue.clone(),
            surfaces: Surfaces::new(&workshop),
            marks: Marks::new(&workshop),
            shadows: Shadows::new(&workshop),
            balls: Balls::new(&workshop),
            lines: Lines::new(&workshop),
            attachments: None,
            bindings,
        };
        scene.load(scenery, None);
        scene
    }

    /// Builds what differs from the scenery `before`.
    pub(super) fn load(&mut self, scenery: &Scenery, before: Option<&Scenery>) {
        if before.is_none_or(|before| !before.is_furnished_like(scenery)) {
            self.surfaces.load(&self.device, &self.queue, scenery);
        }
        self.marks.load(&self.device, &self.queue, scenery);
        self.surfaces.load_props(&self.device, &self.queue, &scenery.props);
    }

    pub(super) fn draw(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        output: &wgpu::TextureView,
        scenery: &Scenery,
        frame: &Frame,
    ) {
        self.bindings.prepare(&self.queue, scenery, frame);
        self.balls.prepare(&self.device, &self.queue, frame);
        self.lines.prepare(&self.device, &self.queue, frame);
        let kept = self.attachments.take().filter(|attachments| attachments.size == frame.size);
        let attachments = kept.unwrap_or_else(|| self.attachments(frame.size));
        let pass = &mut self.begin(encoder, &attachments, output);
        self.attachments = Some(attachments);

        let bounds = Vec2::from(frame.size.map(|side| side as f32));
        let origin = frame.viewport.origin.clamp(Vec2::ZERO, bounds - 1.0);
        let size = frame.viewport.size.clamp(Vec2::ONE, bounds - origin);
        pass.set_viewport(origin.x, origin.y, size.x, size.y, 0.0, 1.0);
        pass.set_bind_group(0, &self.bindings.group, &[]);

        // The cloth goes first and alone, so that marks and shadows lie on it and on nothing else.
        self.surfaces.bed.draw(pass);
        self.marks.draw(pass);
        self.shadows.of_cushions(pass, &self.surfaces.cushion_shade);
        self.shadows.of_props(pass, &self.surfaces.solid_props.vertices);
        self.shadows.of_balls(pass, &self.balls.solid);
        if frame.cue.is_some() {
            self.shadows.of_cue(pass);
        }
        self.surfaces.draw_furniture(pass);
        self.balls.draw_solid(pass);
        // What can be seen through comes after what may be behind it.
        if frame.cue.is_some() {
            self.surfaces.cue.draw(pass);
        }
        self.surfaces.clear_props.draw(pass);
        self.lines.draw(pass);
        self.balls.draw_ghosts(pass);
    }

    fn attachments(&self, size: [u32; 2]) -> Attachments {
        let view = |format| {
            texture(
                &self.device,
                size,
                format,
                self.grade.samples,
                wgpu::TextureUsages::RENDER_ATTACHMENT,
            )
            .create_view(&Default::default())
        };
        let multisampled = (self.grade.samples > 1).then(|| view(self.grade.format));
        Attachments { size, multisampled, depth: view(DEPTH_FORMAT) }
    }

    fn begin<'a>(
        &self,
        encoder: &'a mut wgpu::CommandEncoder,
        attachments: &Attachments,
        output: &wgpu::TextureView,
    ) -> wgpu::RenderPass<'a> {
        // As `to_gamma` in `common.wgsl`, so that the floor fades into it without a seam.
        let encode = |light: f64| 0.81 * light.sqrt() + 0.19 * light.sqrt().sqrt();
        let [r, g, b] = if self.grade.format.is_srgb() { DARKNESS } else { DARKNESS.map(encode) };
        let (view, resolve_target, store) = match &attachments.multisampled {
            Some(view) => (view, Some(output), wgpu::StoreOp::Discard),
            None => (output, None, wgpu::StoreOp::Store),
        };
        let load = wgpu::LoadOp::Clear(wgpu::Color { r, g, b, a: 1.0 });
        encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some("scene"),
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view,
                depth_slice: None,
                resolve_target,
                ops: wgpu::Operations { load, store },
            })],
            depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
                view: &attachments.depth,
                depth_ops: Some(wgpu::Operations {
                    load: wgpu::LoadOp::Clear(0.0),
                    store: wgpu::StoreOp::Discard,
                }),
                stencil_ops: None,
            }),
            ..Default::default()
        })
    }
}
