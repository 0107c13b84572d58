//! The pass that draws egui's triangles over the finished scene.

use std::sync::Arc;

use egui::epaint::ImageDelta;

use crate::{Frame, Interface};

pub(super) struct InterfacePass {
    device: wgpu::Device,
    queue: wgpu::Queue,
    painter: egui_wgpu::Renderer,
    /// What the texture [`Interface::PICTURE`] holds.
    picture: Option<Arc<egui::ColorImage>>,
}

impl InterfacePass {
    pub(super) fn new(
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        format: wgpu::TextureFormat,
    ) -> Self {
        let options = egui_wgpu::RendererOptions { dithering: false, ..Default::default() };
        let painter = egui_wgpu::Renderer::new(device, format, options);
        Self { device: device.clone(), queue: queue.clone(), painter, picture: None }
    }

    pub(super) fn update_textures(&mut self, interface: &Interface) {
        for (id, change) in &interface.changed_textures {
            self.painter.update_texture(&self.device, &self.queue, *id, change);
        }
        if self.picture.as_ref().map(Arc::as_ptr) == interface.picture.as_ref().map(Arc::as_ptr) {
            return;
        }
        self.painter.free_texture(&Interface::PICTURE);
        self.picture = interface.picture.clone();
        if let Some(picture) = &self.picture {
            let whole = ImageDelta::full(Arc::clone(picture), egui::TextureOptions::LINEAR);
            self.painter.update_texture(&self.device, &self.queue, Interface::PICTURE, &whole);
        }
    }

    pub(super) fn free_textures(&mut self, interface: &Interface) {
        for id in &interface.freed_textures {
            self.painter.free_texture(id);
        }
    }

    pub(super) fn draw(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        output: &wgpu::TextureView,
        frame: &Frame,
    ) {
        let Interface { primitives, pixels_per_point, .. } = &frame.interface;
        if primitives.is_empty() {
            return;
        }
        let screen = egui_wgpu::ScreenDescriptor {
            size_in_pixels: frame.size,
            pixels_per_point: *pixels_per_point,
        };
        let uploads =
            self.painter.update_buffers(&self.device, &self.queue, encoder, primitives, &screen);
        if !uploads.is_empty() {
            self.queue.submit(uploads);
        }
        let pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some("interface"),
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: output,
                depth_slice: None,
                resolve_target: None,
                ops: wgpu::Operations { load: wgpu::LoadOp::Load, store: wgpu::StoreOp::Store },
            })],
            ..Default::default()
        });
        self.painter.render(&mut pass.forget_lifetime(), primitives, &screen);
    }
}
