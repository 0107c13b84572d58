//! Everything that a player can ask for, however it was asked.

use std::path::PathBuf;
use std::sync::Arc;

use cueframe_formats::settings::{Settings, Slot};
use cueframe_game_logic::{
    BallKind, Call, Choice, Edit, GameKind, HouseRules, Lesson, Seat, Side, System, TableItem,
    Terms,
};
use cueframe_physics::{BallCondition, DebugLayer, Model, Parameter, Preset};
use glam::{DVec2, Vec2};

use super::state::{BallOn, OnlineCommand, OnlinePage};
use crate::storage::{Deleted, Entry, Section};

#[derive(Clone, Debug)]
pub(crate) enum Command {
    Aim(AimCommand),
    Swing(SwingCommand),
    Call(CallCommand),
    Carry(CarryCommand),
    Camera(CameraCommand),
    Clock(ClockCommand),
    Review(ReviewCommand),
    Practice(PracticeCommand),
    Puzzle(PuzzleCommand),
    System(SystemCommand),
    File(FileCommand),
    Online(OnlineCommand),
    Photo(PhotoCommand),
    /// The main action of the moment: shoot, skip to rest, try again, or answer a dialog.
    Confirm,
    /// Drops or closes whatever was begun or opened last.
    Cancel,
    Undo,
    Redo,
    /// Goes back to before the last stroke, with that stroke ready.
    Retry,
    /// Asks the coach, or takes the next piece of its advice.
    Hint,
    TakeHint(usize),
    /// Lists what the coach has found since the hints were shown.
    ShowBetterHints,
    ToggleDrawer(Drawer),
    /// Folds the compact layout's drawer down to its title, or unfolds it.
    ToggleFold,
    /// Opens or closes the compact layout's large ball.
    ToggleStrokeSheet,
    ToggleDialog(Dialog),
    /// Changes the game that the new-game dialog would begin.
    SetNewGame(GameSetup),
    /// After a lag, has its loser open the match.
    GiveBreak,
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
pub(crate) enum AimCommand {
    Turn(f64),
    SetAzimuth(f64),
    /// Aims at a point (x, z).
    PointAt(DVec2),
    NextTarget,
    /// Aims this many ball widths further to the right, at the ball being faced.
    Shift(f64),
    /// Aims this many ball widths to the right of that ball's centre.
    SetOffset(f64),
    MoveTip(DVec2),
    SetTip(DVec2),
    Raise(f64),
    SetElevation(f64),
    /// Adds this many steps of 5% to the speed.
    AddPower(f64),
    /// Sets the speed, in m/s.
    SetSpeed(f64),
}

/// The three ways to give a stroke its power by hand.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum SwingCommand {
    BeginCharge,
    ReleaseCharge,
    TakeCue,
    /// The mouse came this many points toward the player in this many seconds.
    Draw(f64, f64),
    /// The cue has been pulled back for this speed, in m/s.
    Pull(f64),
    ReleasePull,
    /// Ends the swing without a hit.
    Stop,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum CallCommand {
    /// Makes a call, or takes it back if it stands already.
    Toggle(Call),
    Pocket(usize),
    NextPocket,
    NextBall,
    /// Answers an offer, or makes a request in place of a stroke.
    Choose(Choice),
    /// Gives the game up for this side, whoever is to play. It has been confirmed already.
    Concede(Side),
    /// Moves the mark along the choices on offer.
    Browse(isize),
}

/// Moving a ball in hand, or anything while setting up. Places are (x, z).
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum CarryCommand {
    /// Picks a thing up by the pointer, which is over this place.
    Grab(TableItem, DVec2),
    /// Picks a thing up by the keys, or puts it down.
    Take,
    PointAt(DVec2),
    /// Moves the thing this many metres to the right and up the screen.
    Nudge(DVec2),
    Drop,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum CameraCommand {
    Use(CameraMode),
    /// Looks from overhead for as long as this is true.
    Peek(bool),
    /// Orbits by these degrees of yaw and pitch.
    Orbit(Vec2),
    /// Pans right and down, in heights of the view.
    Pan(Vec2),
    /// Goes this many steps nearer.
    Zoom(f32),
    /// Two fingers have spread by `factor`, while their middle moved. Its places are to the right
    /// of and below the view's centre, in heights of the view.
    Pinch {
        factor: f32,
        from: Vec2,
        to: Vec2,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum ClockCommand {
    TogglePause,
    /// Moves on by this many single steps, or back if that is negative.
    Step(f64),
    NextEvent,
    /// Goes to this many seconds into the shot.
    Seek(f64),
    Slower,
    Faster,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum ReviewCommand {
    Toggle,
    /// Moves on by this many shots.
    Skip(isize),
    /// Takes the position and stroke being shown to the practice table.
    TryIt,
    /// Takes that position there with the coach's better stroke.
    TryBetter,
    /// Goes to the shot with this index in the coach's review.
    Show(usize),
    /// Goes on with an unfinished game that was opened as a replay.
    Resume,
}

#[derive(Clone, Debug)]
pub(crate) enum PracticeCommand {
    Edit(Edit),
    Select(Option<TableItem>),
    SelectNext,
    RemoveSelected,
    UseTable(TableChoice),
    Tune(Parameter, f64),
    UseBalls(BallCondition),
    ResetPhysics,
    Study(Lesson),
    /// Ends a lesson or a puzzle, and leaves the balls as they lie.
    LeaveLesson,
    /// Moves on by this many scenes of the file that was opened.
    TurnPage(isize),
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum PuzzleCommand {
    Serve(PuzzleSource),
    /// Has the puzzles to come taken from the next game.
    NextGame,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PuzzleSource {
    Daily,
    /// Made to suit the player's rating.
    Level,
    /// A shot that the player missed in a game.
    Misses,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum SystemCommand {
    Use(System),
    /// Sets the system's usual stroke for this arrival.
    AimFor(i32),
}

#[derive(Clone, Debug)]
pub(crate) enum FileCommand {
    /// Asks the player which file to open.
    Browse,
    Open(PathBuf),
    Copy,
    /// Makes a link to the shot being watched, the puzzle or the position.
    Share,
    AskToPaste,
    Paste(String),
    /// Adds to the library under this name, or one made up if it is blank.
    Save(Section, String),
    Delete(Entry),
    Restore(Arc<Deleted>),
    Rename(Entry, String),
    /// Exports a file of the library as it is.
    ExportEntry(Entry),
    Export(Export),
}

/// What is asked on the page that goes from a photo to the shot.
#[derive(Clone, Copy, Debug)]
pub(crate) enum PhotoCommand {
    /// Asks the player for a picture.
    Browse {
        by_camera: bool,
    },
    /// Stops opening or reading the picture.
    Stop,
    Forget,
    GoTo(PhotoStep),
    UseGame(GameKind),
    UseTable(TableChoice),
    UseBallOn(BallOn),
    Correct(Correction),
    /// Zooms and pans, as [`CameraCommand::Pinch`] does.
    Pinch {
        factor: f32,
        from: Vec2,
        to: Vec2,
    },
    ShowHint(usize),
    ShowBetterHints,
    /// Copies, saves or shares, which the page leaves to the practice table.
    Keep,
    /// Takes the position and the stroke that is shown to the practice table.
    Play,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PhotoStep {
    /// The game, the table and the picture are chosen.
    Choose,
    /// What was found is checked and corrected.
    Check,
    Answer,
}

/// A change to what was found in a photo. Places and distances are in its pixels.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Correction {
    Select(Option<Handle>),
    /// Selects each doubtful ball in turn.
    CheckDoubtful,
    /// Takes hold of something with the pointer, which is here.
    Grab(Handle, DVec2),
    DragTo(DVec2),
    Nudge(DVec2),
    LetGo,
    Add(DVec2),
    Rename(BallKind),
    Remove,
    /// Turns the table end for end.
    TurnRound,
    /// Has the balls found on a table with the corners as they now lie.
    UseCorners,
    Undo,
    Redo,
}

/// A ball or a corner on a photo, by its index.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Handle {
    Ball(usize),
    Corner(usize),
}

/// What can be written for other programs: the position, or the shot being reviewed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Export {
    Scene,
    Csv,
    Svg,
    Png,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum CameraMode {
    BehindCue,
    Overhead,
    Free,
}

/// A panel beside the table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Drawer {
    Hints,
    SetUp,
    Learn,
    Puzzles,
    Systems,
    Tune,
    /// The coach's marks for the game that is being reviewed.
    Review,
}

impl Drawer {
    /// The pages that share the Learn tool.
    pub(crate) const LEARN: [Self; 3] = [Self::Learn, Self::Puzzles, Self::Systems];
}

/// A page over the table, which holds the game while it is open.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Dialog {
    Help,
    NewGame,
    Library,
    History,
    Online(OnlinePage),
    /// The questions of the first run.
    Welcome,
    Settings,
    /// From a photo to the shot. It takes the whole window.
    Photo,
    /// The tools and the other dialogs, in the compact layout.
    Menu,
}

/// What the debug overlay can draw of the collision world.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Layer {
    World(DebugLayer),
    Contacts,
    Queries,
    Manifolds,
    Impulses,
    Islands,
    Sleep,
}

/// All that is agreed before a game.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct GameSetup {
    pub(crate) house: HouseRules,
    pub(crate) seats: [Seat; 2],
    pub(crate) terms: Terms,
    pub(crate) table: TableChoice,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TableChoice {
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
    Puzzle(PuzzleCommand),
    System(SystemCommand),
    File(FileCommand),
    Photo(PhotoCommand),
    Online(OnlineCommand)
);

impl From<Correction> for Command {
    fn from(correction: Correction) -> Self {
        PhotoCommand::Correct(correction).into()
    }
}

impl From<Edit> for Command {
    fn from(edit: Edit) -> Self {
        PracticeCommand::Edit(edit).into()
    }
}

/// The item after `current`, going round; the first if `current` is not among them.
pub(crate) fn after<T: PartialEq>(
    items: impl IntoIterator<Item = T, IntoIter: Clone>,
    current: Option<T>,
) -> Option<T> {
    let mut items = items.into_iter();
    items.clone().skip_while(|item| Some(item) != current.as_ref()).nth(1).or_else(|| items.next())
}
