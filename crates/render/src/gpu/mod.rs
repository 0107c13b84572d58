//! The wgpu renderer: opens an adapter, then draws the scene and the interface to a target.

mod balls;
mod globals;
mod glyphs;
mod interface;
mod lines;
mod marks;
mod pipeline;
mod projector;
mod scene;
mod shadows;
mod smoothing;
mod surfaces;
mod target;

use std::sync::{Arc, OnceLock};

use wgpu::rwh::{HasDisplayHandle, HasWindowHandle};

use crate::{Frame, Quality, RenderError, Renderer, Scenery};
use interface::InterfacePass;
use pipeline::{Antialiasing, Grade};
use scene::Scene;
pub use target::Image;
use target::{OFFSCREEN_FORMAT, Target, WindowSurface};

/// Draws with Vulkan, Metal, Direct3D 12 or OpenGL, on a GPU or in software.
pub struct GpuRenderer {
    device: wgpu::Device,
    queue: wgpu::Queue,
    /// The first error that the driver reported; wgpu delivers them by callback.
    failure: Arc<OnceLock<String>>,
    target: Target,
    scenery: Option<Scenery>,
    format: wgpu::TextureFormat,
    adapter_name: String,
    /// What suits the adapter.
    quality: Quality,
    can_multisample: bool,
    /// Compiled for the first frame, and again if a frame asks for another grade.
    scene: Option<Scene>,
    interface: InterfacePass,
}

impl GpuRenderer {
    /// A renderer that needs no display. [`read_pixels`](Self::read_pixels) gives its picture.
    pub fn offscreen() -> Result<Self, RenderError> {
        let instance =
            wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
        let adapter = find_adapter(&instance, None)?;
        Self::open(&adapter, OFFSCREEN_FORMAT, Target::Offscreen(None))
    }

    /// A renderer for a window on `display`. It follows the size of the frames it is given.
    pub fn for_window(
        display: impl HasDisplayHandle + std::fmt::Debug + Send + Sync + 'static,
        window: impl HasWindowHandle + HasDisplayHandle + Send + Sync + 'static,
    ) -> Result<Self, RenderError> {
        let descriptor =
            wgpu::InstanceDescriptor::new_with_display_handle_from_env(Box::new(display));
        let instance = wgpu::Instance::new(descriptor);
        let window: Arc<dyn wgpu::DisplayAndWindowHandle> = Arc::new(window);
        let surface = instance.create_surface(window.clone()).map_err(no_adapter)?;
        let adapter = find_adapter(&instance, Some(&surface))?;
        let mut config = surface
            .get_default_config(&adapter, 1, 1)
            .ok_or_else(|| no_adapter("none can draw to this window"))?;
        let plain = [wgpu::TextureFormat::Bgra8Unorm, wgpu::TextureFormat::Rgba8Unorm];
        let wgpu::SurfaceCapabilities { formats, usages, .. } = surface.get_capabilities(&adapter);
        config.usage |= usages & wgpu::TextureUsages::COPY_SRC;
        config.format =
            formats.into_iter().find(|format| plain.contains(format)).unwrap_or(config.format);
        config.present_mode = wgpu::PresentMode::Fifo;
        let format = config.format;
        let surface =
            WindowSurface { instance, window, surface: Some(surface), config, configured: false };
        Self::open(&adapter, format, Target::Window(surface))
    }

    /// The last frame drawn offscreen.
    pub fn read_pixels(&self) -> Result<Image, RenderError> {
        let Target::Offscreen(Some(texture)) = &self.target else {
            return Err(RenderError::NothingToRead);
        };
        let image = target::read(&self.device, &self.queue, texture);
        self.health().and(image)
    }

    /// Waits until every frame given so far has been drawn, which is what timing one needs.
    pub fn finish(&self) -> Result<(), RenderError> {
        self.device.poll(wgpu::PollType::wait_indefinitely()).map_err(driver_error)?;
        self.health()
    }

    /// What the driver calls the adapter.
    pub fn adapter_name(&self) -> &str {
        &self.adapter_name
    }

    /// The level that suits the adapter, which is used for frames that ask for none.
    pub fn quality(&self) -> Quality {
        self.quality
    }

    fn open(
        adapter: &wgpu::Adapter,
        format: wgpu::TextureFormat,
        target: Target,
    ) -> Result<Self, RenderError> {
        let mut required_limits =
            wgpu::Limits::downlevel_webgl2_defaults().using_resolution(adapter.limits());
        required_limits.max_buffer_size = adapter.limits().max_buffer_size;
        let descriptor = wgpu::DeviceDescriptor { required_limits, ..Default::default() };
        let (device, queue) =
            pollster::block_on(adapter.request_device(&descriptor)).map_err(driver_error)?;

        let failure = Arc::new(OnceLock::new());
        let (on_error, on_loss) = (failure.clone(), failure.clone());
        device.on_uncaptured_error(Arc::new(move |error: wgpu::Error| {
            on_error.get_or_init(|| error.to_string());
        }));
        device.set_device_lost_callback(move |_, message| {
            on_loss.get_or_init(|| format!("the device was lost ({message})"));
        });

        let smooth =
            |format| adapter.get_texture_format_features(format).flags.sample_count_supported(4);
        let can_multisample = smooth(format) && smooth(pipeline::DEPTH_FORMAT);
        let info = adapter.get_info();
        let quality = quality_for(info.device_type);
        tracing::info!(name = info.name, backend = %info.backend, ?quality, "opened a graphics adapter");
        let renderer = Self {
            format,
            adapter_name: info.name,
            quality,
            can_multisample,
            scene: None,
            interface: InterfacePass::new(&device, &queue, format),
            scenery: None,
            device,
            queue,
            failure,
            target,
        };
        renderer.health().map(|()| renderer)
    }

    fn health(&self) -> Result<(), RenderError> {
        self.failure.get().map_or(Ok(()), |message| Err(driver_error(message)))
    }

    fn grade(&self, quality: Quality) -> Grade {
        let antialiasing = match (self.can_multisample, self.target.can_be_copied()) {
            (true, true) if quality == Quality::Low => Antialiasing::Retouched,
            (true, _) => Antialiasing::Multisampled,
            (false, true) => Antialiasing::Retouched,
            (false, false) => Antialiasing::None,
        };
        Grade { format: self.format, quality, antialiasing }
    }

    fn paint(&mut self, frame: &Frame) -> Result<(), RenderError> {
        let scenery = self.scenery.as_ref().ok_or(RenderError::NoScenery)?;
        let limit = self.device.limits().max_texture_dimension_2d;
        if frame.size.iter().any(|side| !(1..=limit).contains(side)) {
            return Err(RenderError::Size { width: frame.size[0], height: frame.size[1], limit });
        }
        let grade = self.grade(frame.quality.unwrap_or(self.quality));
        self.scene.take_if(|scene| scene.grade != grade);
        let compile = || Scene::new(&self.device, &self.queue, grade, scenery);
        let scene = self.scene.get_or_insert_with(compile);
        let (texture, to_present) = match &mut self.target {
            Target::Window(surface) => {
                let acquired = surface.acquire(&self.device, frame.size)?;
                (acquired.texture.clone(), Some(acquired))
            }
            Target::Offscreen(kept) => {
                kept.take_if(|texture| [texture.width(), texture.height()] != frame.size);
                let usage = wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC;
                let create =
                    || target::texture(&self.device, frame.size, OFFSCREEN_FORMAT, 1, usage);
                (kept.get_or_insert_with(create).clone(), None)
            }
        };
        let output = texture.create_view(&Default::default());
        let mut encoder = self.device.create_command_encoder(&Default::default());
        scene.draw(&mut encoder, &texture, scenery, frame);
        self.interface.draw(&mut encoder, &output, frame);
        self.queue.submit([encoder.finish()]);
        if let Some(acquired) = to_present {
            self.queue.present(acquired);
        }
        Ok(())
    }
}

impl Renderer for GpuRenderer {
    fn load(&mut self, scenery: &Scenery) -> Result<(), RenderError> {
        if let Some(scene) = &mut self.scene {
            scene.load(scenery, self.scenery.as_ref());
        }
        self.scenery = Some(scenery.clone());
        self.health()
    }

    fn draw(&mut self, frame: &Frame) -> Result<(), RenderError> {
        // Later frames need these textures even if this one cannot be shown.
        self.interface.update_textures(&frame.interface);
        let painted = self.paint(frame);
        self.interface.free_textures(&frame.interface);
        self.health().and(painted)
    }
}

impl std::fmt::Debug for GpuRenderer {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_struct("GpuRenderer").finish_non_exhaustive()
    }
}

fn find_adapter(
    instance: &wgpu::Instance,
    surface: Option<&wgpu::Surface<'_>>,
) -> Result<wgpu::Adapter, RenderError> {
    let options = wgpu::RequestAdapterOptions {
        power_preference: wgpu::PowerPreference::from_env().unwrap_or_default(),
        compatible_surface: surface,
        ..Default::default()
    };
    pollster::block_on(instance.request_adapter(&options)).map_err(no_adapter)
}

fn quality_for(adapter: wgpu::DeviceType) -> Quality {
    use wgpu::DeviceType::{Cpu, DiscreteGpu, IntegratedGpu, Other, VirtualGpu};
    match adapter {
        Cpu => Quality::Low,
        IntegratedGpu | VirtualGpu | Other => Quality::Medium,
        DiscreteGpu => Quality::High,
    }
}

fn no_adapter(cause: impl ToString) -> RenderError {
    RenderError::NoAdapter(cause.to_string())
}

fn driver_error(cause: impl ToString) -> RenderError {
    RenderError::Driver(cause.to_string())
}
