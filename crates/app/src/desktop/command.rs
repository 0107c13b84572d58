//! Everything that a player can ask for, however it was asked.

use std::path::PathBuf;

use cueframe_game_logic::{Call, Choice, HouseRules};
use cueframe_physics::{DebugLayer, Model, Parameter, Preset};
use glam::{DVec2, Vec2};

use crate::keep::{Entry, Shelf};
use crate::lessons::Lesson;
use crate::session::{Edit, Seat, Settings, Slot, Thing};

#[derive(Clone, Debug)]
pub(super) enum Command {
    Aim(AimCommand),
    Swing(SwingCommand),
    Call(CallCommand),
    Carry(CarryCommand),
    Camera(CameraCommand),
    Clock(ClockCommand),
    Review(ReviewCommand),
    Practice(PracticeCommand),
    File(FileCommand),
    /// The main action of the moment: shoot, skip to rest, try again, or answer a dialog.
    Confirm,
    /// Drops or closes whatever was begun or opened last.
    Cancel,
    Undo,
    Redo,
    /// Back to before the last stroke, with that stroke ready.
    Retry,
    /// Looks for ways to score, or takes the next of those found.
    Hint,
    TakeHint(usize),
    ToggleDrawer(Drawer),
    ToggleDialog(Dialog),
    /// Changes the game that the new-game dialog would begin.
    Propose(Lineup),
    UseSlot(Slot),
    SwapSlot,
    UseModel(Model),
    NextModel,
    UseSettings(Settings),
    NextAid,
    ToggleMute,
    ToggleOverlay,
    ToggleLayer(Layer),
    Quit,
}

/// Changes to the stroke. Angles are in degrees and tip offsets in ball radii.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum AimCommand {
    Turn(f64),
    SetAzimuth(f64),
    /// At a point (x, z).
    PointAt(DVec2),
    NextTarget,
    /// To the right by this many ball widths, at the ball being faced.
    Shift(f64),
    /// This many ball widths to the right of that ball's centre.
    SetOffset(f64),
    MoveTip(DVec2),
    SetTip(DVec2),
    Raise(f64),
    SetElevation(f64),
    /// By this many steps of 5%.
    AddPower(f64),
    /// In m/s.
    SetSpeed(f64),
}

/// The two ways to give a stroke its power by hand.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum SwingCommand {
    BeginCharge,
    ReleaseCharge,
    TakeCue,
    /// The mouse came this many points toward the player in this many seconds.
    Draw(f64, f64),
    /// Without a hit.
    Stop,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum CallCommand {
    /// Or takes it back, if it stands already.
    Toggle(Call),
    Pocket(usize),
    NextPocket,
    NextBall,
    Choose(Choice),
    /// Moves the mark along the choices on offer.
    Browse(isize),
}

/// Moving a ball in hand, or anything while setting up. Places are (x, z).
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum CarryCommand {
    /// By the pointer, which is over this place.
    Grab(Thing, DVec2),
    /// By the keys.
    Take,
    PointAt(DVec2),
    /// Metres to the right and up the screen.
    Nudge(DVec2),
    Drop,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum CameraCommand {
    Use(Vantage),
    /// Overhead for as long as this is true.
    Peek(bool),
    /// Degrees of yaw and pitch.
    Orbit(Vec2),
    /// Right and down, in heights of the view.
    Pan(Vec2),
    /// By this many steps nearer.
    Zoom(f32),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum ClockCommand {
    TogglePause,
    /// By this many single steps; negative goes back.
    Step(f64),
    NextEvent,
    /// To this many seconds into the shot.
    Seek(f64),
    Slower,
    Faster,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum ReviewCommand {
    Toggle,
    /// By this many shots.
    Skip(isize),
    /// Takes the position and stroke being shown to the practice table.
    TryIt,
    /// Goes on with an unfinished game that was opened as a replay.
    Resume,
}

#[derive(Clone, Debug)]
pub(super) enum PracticeCommand {
    Edit(Edit),
    Select(Option<Thing>),
    SelectNext,
    RemoveSelected,
    UseTable(TableChoice),
    Tune(Parameter, f64),
    ResetPhysics,
    Study(Lesson),
    LeaveLesson,
    /// By this many scenes of the file that was opened.
    TurnPage(isize),
}

#[derive(Clone, Debug)]
pub(super) enum FileCommand {
    /// Asks which.
    Browse,
    Open(PathBuf),
    Copy,
    AskToPaste,
    Paste(String),
    /// Under this name, or one made up if it is blank.
    Shelve(Shelf, String),
    Discard(Entry),
    Export(Export),
}

/// What can be written for other programs: the position, or the shot being reviewed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Export {
    Scene,
    Csv,
    Svg,
    Png,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Vantage {
    BehindCue,
    Overhead,
    Free,
}

/// A panel beside the table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Drawer {
    Hints,
    SetUp,
    Learn,
    Tune,
}

/// A page over the table, which holds the game while it is open.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Dialog {
    Help,
    NewGame,
    Library,
    Settings,
}

/// What the debug overlay can draw of the collision world.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Layer {
    World(DebugLayer),
    Contacts,
    Queries,
}

/// All that is agreed before a game.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Lineup {
    pub(super) house: HouseRules,
    pub(super) seats: [Seat; 2],
    pub(super) table: TableChoice,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum TableChoice {
    Preset(Preset),
    /// The table file that was opened or saved last.
    Own,
}

macro_rules! wrap {
    ($($variant:ident($kind:ty)),*) => {$(
        impl From<$kind> for Command {
            fn from(command: $kind) -> Self {
                Self::$variant(command)
            }
        }
    )*};
}

wrap!(
    Aim(AimCommand),
    Swing(SwingCommand),
    Call(CallCommand),
    Carry(CarryCommand),
    Camera(CameraCommand),
    Clock(ClockCommand),
    Review(ReviewCommand),
    Practice(PracticeCommand),
    File(FileCommand)
);

impl From<Edit> for Command {
    fn from(edit: Edit) -> Self {
        PracticeCommand::Edit(edit).into()
    }
}

/// The item after `current`, going round; the first if `current` is not among them.
pub(super) fn after<T: PartialEq>(
    items: impl IntoIterator<Item = T, IntoIter: Clone>,
    current: Option<T>,
) -> Option<T> {
    let mut items = items.into_iter();
    items.clone().skip_while(|item| Some(item) != current.as_ref()).nth(1).or_else(|| items.next())
}
