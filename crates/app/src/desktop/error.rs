//! Why the game could not start or go on, with what to do about it.

use cueframe_render::RenderError;

use crate::format::printable;
use crate::keep::KeepError;

#[cfg(not(any(windows, target_os = "macos")))]
mod advice {
    pub(super) const DISPLAY: &str = "Start Cueframe from an X11 or Wayland desktop, where DISPLAY or \
        WAYLAND_DISPLAY is set; over SSH, use `ssh -X`. X11 also needs these libraries (Debian, Ubuntu):\n  \
        sudo apt install libx11-xcb1 libxcursor1 libxi6 libxkbcommon-x11-0";
    pub(super) const ADAPTER: &str = "Install a Vulkan driver. Mesa's works with or without a GPU:\n  \
        sudo apt install libvulkan1 mesa-vulkan-drivers      (Debian, Ubuntu)\n  \
        sudo dnf install vulkan-loader mesa-vulkan-drivers   (Fedora)";
}

#[cfg(any(windows, target_os = "macos"))]
mod advice {
    pub(super) const DISPLAY: &str = "Start Cueframe from a desktop session.";
    pub(super) const ADAPTER: &str =
        "Update the graphics driver: Cueframe needs Direct3D 12, Metal or Vulkan.";
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum DesktopError {
    #[error(
        "cannot open a window: {0}\n{advice}\nThe commands in `cueframe --help` need no display.",
        advice = advice::DISPLAY
    )]
    NoDisplay(String),
    #[error("{0}\n{advice}", advice = advice::ADAPTER)]
    NoAdapter(RenderError),
    #[error("{0}")]
    Render(RenderError),
    #[error("{}", printable(&.0.to_string()))]
    Open(#[from] KeepError),
    #[error("cannot encode the picture: {0}")]
    Png(#[from] png::EncodingError),
}

impl From<RenderError> for DesktopError {
    fn from(error: RenderError) -> Self {
        if matches!(error, RenderError::NoAdapter(_)) {
            Self::NoAdapter(error)
        } else {
            Self::Render(error)
        }
    }
}
