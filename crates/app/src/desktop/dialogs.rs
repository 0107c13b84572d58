//! The system's own dialogs: for choosing a file, and for an error that ends the game.

use std::io::IsTerminal;
use std::path::PathBuf;
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

use winit::window::Window;

use super::DesktopError;
use crate::game::{EffectResult, Words};
use crate::storage::ExportFile;

/// A system with no file dialog answers as if it had been cancelled, but faster than any person.
const NO_DIALOG: Duration = Duration::from_millis(400);
/// An error box that nobody closes does not keep the program alive for longer than this.
const ERROR_BOX_TIMEOUT: Duration = Duration::from_secs(30);

/// A function that asks which file to open, and waits. It gives `None` if the player cancels.
pub(super) fn to_open(window: &Arc<Window>) -> impl FnOnce() -> Option<EffectResult> + use<> {
    to_pick(window, "JSON", &["json", "jsonl"])
}

/// The same for a picture. Cameras name their files in capitals, which some dialogs tell apart.
pub(super) fn to_open_photo(window: &Arc<Window>) -> impl FnOnce() -> Option<EffectResult> + use<> {
    to_pick(
        window,
        "JPEG, PNG, WebP",
        &["jpg", "jpeg", "png", "webp", "JPG", "JPEG", "PNG", "WEBP"],
    )
}

fn to_pick(
    window: &Arc<Window>,
    kind: &'static str,
    extensions: &'static [&'static str],
) -> impl FnOnce() -> Option<EffectResult> + use<> {
    let dialog = FileDialog::over(window);
    move || {
        let filter = |it: rfd::FileDialog| it.add_filter(kind, extensions);
        let chosen = dialog.ask(|it| filter(it).add_filter("*", &["*"]).pick_file())?;
        Some(chosen.map_or(EffectResult::NoFileDialog, EffectResult::FileChosen))
    }
}

/// A function that asks where to write a file, and waits. It gives `None` if the player cancels.
pub(super) fn to_export(
    window: &Arc<Window>,
    file: ExportFile,
) -> impl FnOnce() -> Option<EffectResult> + use<> {
    let dialog = FileDialog::over(window);
    move || {
        let name = format!("{}.{}", file.name, file.extension);
        let filter = |it: rfd::FileDialog| it.add_filter(file.extension, &[file.extension]);
        let chosen = dialog.ask(|it| filter(it).set_file_name(name).save_file())?;
        Some(EffectResult::ExportPathChosen(file, chosen))
    }
}

/// A dialog that stays in front of the game's window.
struct FileDialog {
    dialog: rfd::FileDialog,
    /// The dialog holds this window's raw handle, so the window must outlive it.
    _parent: Arc<Window>,
}

impl FileDialog {
    /// This must run on the main thread, since Windows and macOS give a window's handle only there.
    fn over(window: &Arc<Window>) -> Self {
        Self { dialog: rfd::FileDialog::new().set_parent(window), _parent: Arc::clone(window) }
    }

    /// Gives `None` if the player cancels, and `Some(None)` if the system has no dialog.
    fn ask(self, show: impl FnOnce(rfd::FileDialog) -> Option<PathBuf>) -> Option<Option<PathBuf>> {
        let began = Instant::now();
        Some(show(self.dialog)).filter(|chosen| chosen.is_some() || began.elapsed() < NO_DIALOG)
    }
}

/// Shows why the game could not run to a player who started it from a launcher, with no terminal.
pub(super) fn show_error(error: &DesktopError, words: &Words) {
    // On Linux the box is another program's window, which needs a desktop with a display.
    let can_show = !cfg!(target_os = "linux")
        || (std::env::var_os("XDG_CURRENT_DESKTOP").is_some()
            && !matches!(error, DesktopError::NoDisplay(_)));
    if std::io::stderr().is_terminal() || !can_show {
        return;
    }
    let dialog = rfd::MessageDialog::new()
        .set_level(rfd::MessageLevel::Error)
        .set_title("Cueframe")
        .set_description(error.message(words));
    let (closed, wait) = mpsc::channel();
    if cfg!(target_os = "macos") {
        // Only the main thread may show a dialog there.
        dialog.show();
    } else if std::thread::Builder::new().spawn(move || closed.send(dialog.show())).is_ok() {
        // The program ends whether the box is closed or the time runs out.
        _ = wait.recv_timeout(ERROR_BOX_TIMEOUT);
    }
}
