//! One window, with its renderer and its input.

use std::sync::Arc;
use std::time::Duration;

use cueframe_render::{Frame, GpuRenderer, RenderError, Renderer};
use glam::Vec2;
use winit::dpi::LogicalSize;
use winit::event::WindowEvent;
use winit::event_loop::ActiveEventLoop;
use winit::window::{Icon, Window, WindowAttributes};

use super::no_display;
use crate::desktop::{App, DesktopError, look};

/// The least room that the panels are laid out for, in points.
const SMALLEST: Vec2 = Vec2::new(1024.0, 640.0);
/// In a window larger than this, in points, the panels grow with it.
const ROOMY: Vec2 = Vec2::new(1600.0, 900.0);
/// In pixels.
const ICON: u32 = 64;

pub(super) struct Screen {
    renderer: GpuRenderer,
    pub(super) input: egui_winit::State,
    pub(super) window: Arc<Window>,
    hidden: bool,
}

impl Screen {
    pub(super) fn open(event_loop: &ActiveEventLoop, app: &App) -> Result<Self, DesktopError> {
        let window = Arc::new(event_loop.create_window(attributes()).map_err(no_display)?);
        let renderer =
            GpuRenderer::for_window(event_loop.owned_display_handle(), Arc::clone(&window))?;
        let (context, scale) = (app.context.clone(), Some(window.scale_factor() as f32));
        let input =
            egui_winit::State::new(context, egui::ViewportId::ROOT, &window, scale, None, None);
        window.request_redraw();
        Ok(Self { renderer, input, window, hidden: false })
    }

    pub(super) fn is_visible(&self) -> bool {
        let size = self.window.inner_size();
        !self.hidden && size.width > 0 && size.height > 0
    }

    pub(super) fn hear(&mut self, event: &WindowEvent) {
        if let WindowEvent::Occluded(hidden) = *event {
            self.hidden = hidden;
        }
        if self.input.on_window_event(&self.window, event).repaint {
            self.window.request_redraw();
        }
    }

    pub(super) fn step(&mut self, app: &mut App, elapsed: Duration) -> Frame {
        let size = self.window.inner_size();
        let points = size.to_logical::<f32>(self.window.scale_factor());
        let zoom = zoom(Vec2::new(points.width, points.height), app.state.settings.scale);
        app.context.options_mut(|options| options.zoom_factor = zoom);
        let mut frame = app.step(self.input.take_egui_input(&self.window), elapsed);
        // Exactly the window's size, whatever points were rounded to.
        frame.size = size.into();
        self.input.handle_platform_output(&self.window, std::mem::take(&mut app.platform_output));
        frame
    }

    pub(super) fn draw(&mut self, app: &mut App, frame: &Frame) -> Result<(), RenderError> {
        if let Some(scenery) = app.new_scenery() {
            self.renderer.load(scenery)?;
        }
        self.window.pre_present_notify();
        self.renderer.draw(frame)
    }
}

fn attributes() -> WindowAttributes {
    let attributes = Window::default_attributes()
        .with_title("Cueframe")
        .with_window_icon(Icon::from_rgba(look::icon(ICON), ICON, ICON).ok())
        .with_inner_size(LogicalSize::new(1280, 720))
        .with_min_inner_size(LogicalSize::new(640, 400));
    // By this name, X11 and Wayland desktops find the desktop entry.
    #[cfg(target_os = "linux")]
    let attributes =
        winit::platform::x11::WindowAttributesExtX11::with_name(attributes, "cueframe", "cueframe");
    attributes
}

/// How much to enlarge the panels in a window of this size: as the player asks, if they then fit.
fn zoom(window: Vec2, asked: f32) -> f32 {
    let grown = (window / ROOMY).min_element().max(1.0);
    (grown * asked).min((window / SMALLEST).min_element()).max(0.25)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_panels_fit_any_window_and_grow_with_a_large_one() {
        for (window, asked) in
            [([640.0, 400.0], 1.0), ([1280.0, 720.0], 2.0), ([900.0, 2000.0], 1.5)]
        {
            let window = Vec2::from_array(window);
            assert!((window / zoom(window, asked)).cmpge(SMALLEST - 0.01).all());
        }
        assert_eq!(zoom(Vec2::new(1280.0, 720.0), 1.0), 1.0);
        assert_eq!(zoom(Vec2::new(3200.0, 1800.0), 0.75), 1.5);
    }
}
