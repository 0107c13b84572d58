//! Everything that a player can ask for, however it was asked.

use cueframe_physics::Model;
use glam::{DVec2, Vec2};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Command {
    Aim(AimCommand),
    Camera(CameraCommand),
    Clock(ClockCommand),
    /// The main action of the moment: shoot, skip to rest, play again, or answer a dialog.
    Confirm,
    /// Drop a charge or close a dialog.
    Cancel,
    BeginCharge,
    ReleaseCharge,
    /// Asks first if a game is under way.
    NewGame,
    UseModel(Model),
    NextModel,
    ToggleHelp,
    ToggleOverlay,
}

/// Changes to the stroke. Angles are in degrees and tip offsets in ball radii.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum AimCommand {
    Turn(f64),
    SetAzimuth(f64),
    /// At a point (x, z).
    PointAt(DVec2),
    NextTarget,
    /// Sideways by this many ball widths, at the ball nearest the line of aim.
    Shift(f64),
    MoveTip(DVec2),
    SetTip(DVec2),
    Raise(f64),
    SetElevation(f64),
    /// By this many steps of 5%.
    AddPower(f64),
    /// In m/s.
    SetSpeed(f64),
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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Vantage {
    BehindCue,
    Overhead,
    Free,
}

/// The overlay's control of time.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum ClockCommand {
    TogglePause,
    Step,
    NextEvent,
    Slower,
    Faster,
}
