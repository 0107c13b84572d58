//! What passes between the game and its shell at each step.

use std::path::PathBuf;
use std::time::Duration;

use cueframe_game_logic::BallKind;
use cueframe_render::Scenery;

use super::{Answer, Job, JobId, NetworkEvent, NetworkRequest, Picture, PictureError, SoundFrame};
use crate::storage::{ExportFile, Reply, Request};

/// All that has happened since the last step.
#[derive(Debug, Default)]
pub struct Input {
    /// The window's size and clock, and what the player did in it.
    pub window: egui::RawInput,
    /// How much time the game is to let pass.
    pub elapsed: Duration,
    /// How long the last frame took to make and draw, which the debug overlay shows.
    pub last_frame_time: Duration,
    /// The date, as whole days since 1 January 1970 in UTC. It fixes the daily puzzle.
    pub today: u32,
    /// The URL of the game's page without a fragment, which shared links lead to.
    pub address: Option<String>,
    /// New bytes from the system's secure source, from which the token of a seat may be made.
    pub random: Option<[u8; 16]>,
    /// What earlier effects have led to, oldest first.
    pub results: Vec<EffectResult>,
}

/// Something that the shell must do for the game, in the order given and before it draws the frame.
pub enum Effect {
    /// Gives the renderer the table that this frame and later ones are drawn on.
    LoadScenery(Box<Scenery>),
    /// Sets the cursor's shape and the like, as egui asks.
    UpdateWindow(Box<egui::PlatformOutput>),
    /// Steps again after this long. Without it, the frame stays true until there is more input.
    RequestFrame(Duration),
    /// Tells the [`Mixer`](super::Mixer) what is being heard. Every step has one.
    PlaySound(Option<SoundFrame>),
    /// Runs a job away from the frame, and answers with [`EffectResult::JobDone`].
    StartJob(JobId, Box<Job>),
    /// Stops a job. An answer that comes all the same is ignored.
    CancelJob(JobId),
    /// Has a [`Store`](crate::storage::Store) serve this, and answers with [`EffectResult::Stored`].
    Store(Request),
    /// Reaches the server of an online game, and answers with [`EffectResult::Network`].
    Network(NetworkRequest),
    /// Puts text on the clipboard.
    Copy(String),
    /// Puts a link on the clipboard, and offers it to other programs where the system can.
    Share(String),
    /// Reads the clipboard, and answers with [`EffectResult::Pasted`].
    Paste,
    /// Asks which file to open, and answers with [`EffectResult::FileChosen`] unless the player
    /// cancels.
    ChooseFile,
    /// Asks for a picture, and goes on as [`ChooseFile`](Self::ChooseFile) does.
    ChoosePhoto {
        /// Whether to take a new one with the device's camera.
        by_camera: bool,
    },
    /// Asks where to write a file, and answers with [`EffectResult::ExportPathChosen`] unless the
    /// player cancels.
    Export(ExportFile),
    /// Draws a picture, and goes on as [`Export`](Self::Export) does with the PNG file.
    ExportPicture {
        /// The name to suggest, without its extension.
        name: String,
        /// What to draw.
        picture: Box<Picture>,
        /// What [`Picture::compose`] is to be given.
        kinds: Vec<Option<BallKind>>,
    },
    /// Has a screen reader say this: the verdict and whose turn it is, or a notice.
    Announce(String),
    /// Ends the program, once the [last saves](super::App::last_saves) have been served.
    Quit,
}

/// What an [`Effect`] has led to.
#[derive(Debug)]
pub enum EffectResult {
    /// A job has run to its end.
    JobDone(JobId, Answer),
    /// The store has served a request.
    Stored(Reply),
    /// Something has happened on the network.
    Network(NetworkEvent),
    /// The clipboard holds this text.
    Pasted(String),
    /// The player has followed this link, which is a whole URL or its fragment from the `#` on.
    LinkOpened(String),
    /// The player wants this file opened.
    FileChosen(PathBuf),
    /// The system has no way to ask for a file.
    NoFileDialog,
    /// The file is to be written to this path, which is `None` if there was no way to ask.
    ExportPathChosen(ExportFile, Option<PathBuf>),
    /// The picture could not be drawn.
    PictureFailed(PictureError),
}
