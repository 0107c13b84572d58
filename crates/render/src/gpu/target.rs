//! Where frames go: a window's surface, or a texture that can be read back.

use std::sync::{Arc, mpsc};

use super::driver_error;
use crate::RenderError;

/// Not an sRGB format: the shaders encode their own output, and egui blends best in gamma space.
pub(super) const OFFSCREEN_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

/// The pixels of a frame.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Image {
    /// Width and height, in pixels.
    pub size: [u32; 2],
    /// sRGB colours, in rows from the top.
    pub pixels: Vec<[u8; 3]>,
}

pub(super) enum Target {
    Window(WindowSurface),
    Offscreen(Option<wgpu::Texture>),
}

impl Target {
    pub(super) fn can_be_copied(&self) -> bool {
        match self {
            Self::Window(surface) => surface.config.usage.contains(wgpu::TextureUsages::COPY_SRC),
            Self::Offscreen(_) => true,
        }
    }
}

pub(super) struct WindowSurface {
    pub(super) instance: wgpu::Instance,
    pub(super) window: Arc<dyn wgpu::DisplayAndWindowHandle>,
    /// `None` once lost, until a new one can be made.
    pub(super) surface: Option<wgpu::Surface<'static>>,
    pub(super) config: wgpu::SurfaceConfiguration,
    pub(super) configured: bool,
}

impl WindowSurface {
    /// The texture to draw next, after mending a surface that was resized, outdated or lost.
    pub(super) fn acquire(
        &mut self,
        device: &wgpu::Device,
        size: [u32; 2],
    ) -> Result<wgpu::SurfaceTexture, RenderError> {
        use wgpu::CurrentSurfaceTexture as Current;
        if [self.config.width, self.config.height] != size {
            [self.config.width, self.config.height] = size;
            self.configured = false;
        }
        for _attempt in 0..2 {
            let surface = match &mut self.surface {
                Some(surface) => surface,
                lost => lost.insert(
                    self.instance.create_surface(self.window.clone()).map_err(driver_error)?,
                ),
            };
            if !self.configured {
                // A window that changes again meanwhile can refuse; the next frame tries anew.
                let scope = device.push_error_scope(wgpu::ErrorFilter::Validation);
                surface.configure(device, &self.config);
                if let Some(error) = pollster::block_on(scope.pop()) {
                    tracing::warn!(%error, "the window refused its new size");
                    self.surface = None;
                    break;
                }
                self.configured = true;
            }
            match surface.get_current_texture() {
                Current::Success(texture) => return Ok(texture),
                Current::Suboptimal(texture) => {
                    self.configured = false;
                    return Ok(texture);
                }
                Current::Timeout | Current::Occluded => break,
                Current::Outdated => self.configured = false,
                Current::Lost | Current::Validation => {
                    tracing::warn!("the window's surface was lost; making a new one");
                    (self.surface, self.configured) = (None, false);
                }
            }
        }
        Err(RenderError::WindowBusy)
    }
}

pub(super) fn texture(
    device: &wgpu::Device,
    size: [u32; 2],
    format: wgpu::TextureFormat,
    sample_count: u32,
    usage: wgpu::TextureUsages,
) -> wgpu::Texture {
    device.create_texture(&wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width: size[0], height: size[1], depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage,
        view_formats: &[],
    })
}

/// Waits for a texture of [`OFFSCREEN_FORMAT`] and copies it out.
pub(super) fn read(
    device: &wgpu::Device,
    queue: &wgpu::Queue,
    texture: &wgpu::Texture,
) -> Result<Image, RenderError> {
    let size = [texture.width(), texture.height()];
    let row_bytes = (size[0] * 4).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
    let buffer = device.create_buffer(&wgpu::BufferDescriptor {
        label: Some("read back"),
        size: u64::from(row_bytes) * u64::from(size[1]),
        usage: wgpu::BufferUsages::MAP_READ | wgpu::BufferUsages::COPY_DST,
        mapped_at_creation: false,
    });
    let layout = wgpu::TexelCopyBufferLayout {
        offset: 0,
        bytes_per_row: Some(row_bytes),
        rows_per_image: None,
    };
    let mut encoder = device.create_command_encoder(&Default::default());
    let destination = wgpu::TexelCopyBufferInfo { buffer: &buffer, layout };
    encoder.copy_texture_to_buffer(texture.as_image_copy(), destination, texture.size());
    queue.submit([encoder.finish()]);

    let (sender, receiver) = mpsc::channel();
    buffer.map_async(wgpu::MapMode::Read, .., move |result| drop(sender.send(result)));
    device.poll(wgpu::PollType::wait_indefinitely()).map_err(driver_error)?;
    receiver.try_recv().map_err(driver_error)?.map_err(driver_error)?;
    let bytes = buffer.get_mapped_range(..).map_err(driver_error)?;
    let rows =
        bytes.chunks(row_bytes as usize).flat_map(|row| &row.as_chunks().0[..size[0] as usize]);
    Ok(Image { size, pixels: rows.map(|&[red, green, blue, _]| [red, green, blue]).collect() })
}
