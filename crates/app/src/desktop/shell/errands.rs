//! The clipboard and the system's own dialogs.

use std::io::IsTerminal;
use std::path::PathBuf;
use std::sync::mpsc;
use std::time::{Duration, Instant};

use cueframe_game_logic::Budget;

use crate::desktop::DesktopError;
use crate::desktop::command::FileCommand;
use crate::desktop::state::{Errand, Parcel, State};
use crate::desktop::task::Task;

/// A system with no file dialog answers as if it had been cancelled, but faster than any person.
const NO_DIALOG: Duration = Duration::from_millis(400);
/// An error box that nobody closes does not keep the program alive for longer than this.
const LONGEST_ANNOUNCEMENT: Duration = Duration::from_secs(30);

#[derive(Default)]
pub(super) struct Errands {
    /// The file dialog that is open, and what is to be saved through it.
    asking: Option<(Task<Answer>, Option<Parcel>)>,
}

#[derive(Clone)]
enum Answer {
    Chosen(PathBuf),
    Cancelled,
    NoDialog,
}

impl Errands {
    /// Returns whether the state has changed.
    pub(super) fn run(&mut self, state: &mut State, input: &mut egui_winit::State) -> bool {
        let errands = std::mem::take(&mut state.errands);
        let had_errands = !errands.is_empty();
        for errand in errands {
            match errand {
                Errand::Copy(text) => input.set_clipboard_text(text),
                Errand::Paste => {
                    state.apply(
                        FileCommand::Paste(input.clipboard_text().unwrap_or_default()).into(),
                    );
                }
                Errand::Browse | Errand::Save(_) if self.asking.is_some() => {}
                Errand::Browse => self.ask(state, None),
                Errand::Save(parcel) => self.ask(state, Some(parcel)),
            }
        }
        let Some(answer) = self.asking.as_ref().and_then(|(task, _)| task.answer().cloned()) else {
            return had_errands;
        };
        match (answer, self.asking.take().and_then(|(_, parcel)| parcel)) {
            (Answer::Chosen(path), Some(parcel)) => state.deliver(&parcel, Some(path)),
            (Answer::Chosen(path), None) => state.apply(FileCommand::Open(path).into()),
            (Answer::NoDialog, Some(parcel)) => state.deliver(&parcel, None),
            (Answer::NoDialog, None) => state.lacks_file_dialog(),
            (Answer::Cancelled, _) => {}
        }
        true
    }

    fn ask(&mut self, state: &State, parcel: Option<Parcel>) {
        let saving =
            parcel.as_ref().map(|it| (format!("{}.{}", it.name, it.extension), it.extension));
        let task = Task::start(&state.waker, Budget::new(0), move |_| {
            let (began, dialog) = (Instant::now(), rfd::FileDialog::new());
            let chosen = match &saving {
                Some((name, extension)) => {
                    dialog.add_filter(*extension, &[extension]).set_file_name(name).save_file()
                }
                None => dialog
                    .add_filter("JSON", &["json", "jsonl"])
                    .add_filter("*", &["*"])
                    .pick_file(),
            };
            match chosen {
                Some(path) => Answer::Chosen(path),
                None if began.elapsed() < NO_DIALOG => Answer::NoDialog,
                None => Answer::Cancelled,
            }
        });
        self.asking = Some((task, parcel));
    }
}

/// Shows why the game could not run to a player who started it from a launcher, with no terminal.
pub(in crate::desktop) fn announce(error: &DesktopError) {
    let has_desktop =
        !cfg!(target_os = "linux") || std::env::var_os("XDG_CURRENT_DESKTOP").is_some();
    if std::io::stderr().is_terminal()
        || !has_desktop
        || matches!(error, DesktopError::NoDisplay(_))
    {
        return;
    }
    let dialog =
        rfd::MessageDialog::new().set_level(rfd::MessageLevel::Error).set_title("Cueframe");
    let (dialog, (closed, wait)) = (dialog.set_description(error.to_string()), mpsc::channel());
    if cfg!(target_os = "macos") {
        // Only the main thread may show one there.
        dialog.show();
    } else if std::thread::Builder::new().spawn(move || closed.send(dialog.show())).is_ok() {
        _ = wait.recv_timeout(LONGEST_ANNOUNCEMENT);
    }
}
