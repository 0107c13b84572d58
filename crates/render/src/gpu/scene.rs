//! Puts the 3-D passes in order, with the globals and attachments that they share.

use glam::Vec2;

use super::balls::Balls;
use super::globals::Globals;
use super::lines::Lines;
use super::pipeline::{DEPTH_FORMAT, Workshop};
use super::surfaces::Surfaces;
use super::target::texture;
use crate::{Frame, Scenery};

/// The dark of the room, in linear light: `DARKNESS` in `common.wgsl`.
const DARKNESS: [f64; 3] = [0.0052, 0.0056, 0.0070];

pub(super) struct Scene {
    device: wgpu::Device,
    queue: wgpu::Queue,
    format: wgpu::TextureFormat,
    samples: u32,
    globals: wgpu::Buffer,
    bindings: wgpu::BindGroup,
    surfaces: Surfaces,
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
        format: wgpu::TextureFormat,
        samples: u32,
    ) -> Self {
        let globals = device.create_buffer(&wgpu::BufferDescriptor {
            label: Some("globals"),
            size: size_of::<Globals>() as u64,
            usage: wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::COPY_DST,
            mapped_at_creation: false,
        });
        let binding_layout = device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
            label: Some("globals"),
            entries: &[wgpu::BindGroupLayoutEntry {
                binding: 0,
                visibility: wgpu::ShaderStages::VERTEX_FRAGMENT,
                ty: wgpu::BindingType::Buffer {
                    ty: wgpu::BufferBindingType::Uniform,
                    has_dynamic_offset: false,
                    min_binding_size: None,
                },
                count: None,
            }],
        });
        let bindings = device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: Some("globals"),
            layout: &binding_layout,
            entries: &[wgpu::BindGroupEntry { binding: 0, resource: globals.as_entire_binding() }],
        });
        let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            label: Some("scene"),
            bind_group_layouts: &[Some(&binding_layout)],
            immediate_size: 0,
        });
        let workshop = Workshop { device, layout, format, samples };
        Self {
            device: device.clone(),
            queue: queue.clone(),
            format,
            samples,
            globals,
            bindings,
            surfaces: Surfaces::new(&workshop),
            balls: Balls::new(&workshop),
            lines: Lines::new(&workshop),
            attachments: None,
        }
    }

    pub(super) fn load(&mut self, scenery: &Scenery) {
        self.surfaces.load(&self.device, &self.queue, scenery);
    }

    pub(super) fn draw(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        output: &wgpu::TextureView,
        scenery: &Scenery,
        frame: &Frame,
    ) {
        self.queue.write_buffer(
            &self.globals,
            0,
            bytemuck::bytes_of(&Globals::new(scenery, frame)),
        );
        self.balls.prepare(&self.device, &self.queue, frame);
        self.lines.prepare(&self.device, &self.queue, frame);
        let kept = self.attachments.take().filter(|attachments| attachments.size == frame.size);
        let attachments = kept.unwrap_or_else(|| self.attachments(frame.size));
        let mut pass = self.begin(encoder, &attachments, output);
        self.attachments = Some(attachments);

        let bounds = Vec2::from(frame.size.map(|side| side as f32));
        let origin = frame.viewport.origin.clamp(Vec2::ZERO, bounds - 1.0);
        let size = frame.viewport.size.clamp(Vec2::ONE, bounds - origin);
        pass.set_viewport(origin.x, origin.y, size.x, size.y, 0.0, 1.0);
        pass.set_bind_group(0, &self.bindings, &[]);
        self.surfaces.draw_bed(&mut pass);
        self.balls.draw_shadows(&mut pass, frame.cue.is_some());
        self.surfaces.draw_furniture(&mut pass);
        if frame.cue.is_some() {
            self.surfaces.draw_cue(&mut pass);
        }
        self.balls.draw(&mut pass);
        self.lines.draw(&mut pass);
    }

    fn attachments(&self, size: [u32; 2]) -> Attachments {
        let view = |format| {
            texture(
                &self.device,
                size,
                format,
                self.samples,
                wgpu::TextureUsages::RENDER_ATTACHMENT,
            )
            .create_view(&Default::default())
        };
        let multisampled = (self.samples > 1).then(|| view(self.format));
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
        let [r, g, b] = if self.format.is_srgb() { DARKNESS } else { DARKNESS.map(encode) };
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
