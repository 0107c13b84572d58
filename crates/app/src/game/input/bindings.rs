//! What each key does. The help page, in `assets/words`, says the same to the player.
#![expect(clippy::wildcard_enum_match_arm, reason = "most keys are not bound")]

use cueframe_game_logic::Call;
use egui::Key;
use glam::{DVec2, Vec2};

use crate::game::command::{
    AimCommand, CallCommand, CameraCommand, CameraMode, CarryCommand, ClockCommand, Command,
    Dialog, Drawer, FileCommand, PracticeCommand, ReviewCommand, SwingCommand,
};
use crate::game::state::{OnlineCommand, Phase, State};
use crate::storage::Section;

/// One step of carrying by the keys, in metres.
const NUDGE: f64 = 0.005;

/// What `steps` presses of a repeating key do.
pub(super) fn stepped(key: Key, steps: f64, state: &State) -> Option<Command> {
    let tip = |direction: DVec2| AimCommand::MoveTip(direction * 0.05 * steps).into();
    let orbit = |direction: Vec2| CameraCommand::Orbit(direction * 3.0 * steps as f32).into();
    Some(match key {
        Key::OpenBracket => AimCommand::Shift(-0.125 * steps).into(),
        Key::CloseBracket => AimCommand::Shift(0.125 * steps).into(),
        Key::Q => AimCommand::AddPower(-steps).into(),
        Key::E => AimCommand::AddPower(steps).into(),
        Key::W => tip(DVec2::Y),
        Key::A => tip(DVec2::NEG_X),
        Key::S => tip(DVec2::NEG_Y),
        Key::D => tip(DVec2::X),
        Key::I => orbit(Vec2::Y),
        Key::J => orbit(Vec2::X),
        Key::K => orbit(Vec2::NEG_Y),
        Key::L => orbit(Vec2::NEG_X),
        Key::Minus => CameraCommand::Zoom(-steps as f32).into(),
        Key::Equals | Key::Plus => CameraCommand::Zoom(steps as f32).into(),
        Key::F6 => ClockCommand::Step(steps).into(),
        _ => return arrow(direction(key)? * steps, state),
    })
}

/// Steps a second at full rate, and the seconds taken to reach it.
pub(super) fn pace(key: Key, state: &State) -> (f64, f64) {
    match key {
        Key::ArrowLeft | Key::ArrowRight | Key::ArrowUp | Key::ArrowDown
            if state.phase.carried().is_some() =>
        {
            (120.0, 0.8)
        }
        Key::ArrowLeft | Key::ArrowRight => (450.0, 1.5),
        Key::ArrowUp | Key::ArrowDown | Key::I | Key::J | Key::K | Key::L => (30.0, 0.2),
        _ => (12.0, 0.2),
    }
}

/// What a key that does not repeat does.
pub(super) fn single(key: Key, shift: bool, state: &State) -> Option<Command> {
    let page = |pages| match state.phase.review() {
        Some(_) => ReviewCommand::Skip(pages).into(),
        None => PracticeCommand::TurnPage(pages).into(),
    };
    Some(match key {
        Key::ArrowLeft | Key::ArrowUp if matches!(state.phase, Phase::Choice { .. }) => {
            CallCommand::Browse(-1).into()
        }
        Key::ArrowRight | Key::ArrowDown if matches!(state.phase, Phase::Choice { .. }) => {
            CallCommand::Browse(1).into()
        }
        Key::ArrowUp | Key::PageUp => page(-1),
        Key::ArrowDown | Key::PageDown => page(1),
        Key::Tab if state.panels.is_setting_up() => PracticeCommand::SelectNext.into(),
        Key::Tab => AimCommand::NextTarget.into(),
        Key::X => AimCommand::SetTip(DVec2::ZERO).into(),
        Key::Enter => Command::Confirm,
        Key::Space if state.phase.review().is_some() => ClockCommand::TogglePause.into(),
        Key::Space => SwingCommand::BeginCharge.into(),
        Key::F => SwingCommand::TakeCue.into(),
        Key::M => CarryCommand::Take.into(),
        Key::Delete => PracticeCommand::RemoveSelected.into(),
        Key::C if shift => CallCommand::NextBall.into(),
        Key::C => CallCommand::NextPocket.into(),
        Key::P => CallCommand::Toggle(Call::PushOut).into(),
        Key::O => CallCommand::Toggle(Call::Safety).into(),
        Key::Z => Command::Undo,
        Key::Y => Command::Redo,
        Key::Backspace if state.analysis().is_some() => ReviewCommand::TryIt.into(),
        Key::Backspace => Command::Retry,
        Key::R => ReviewCommand::Toggle.into(),
        Key::U => OnlineCommand::Show.into(),
        Key::G => Command::NextAid,
        Key::H => Command::Hint,
        Key::N => Command::ToggleDialog(Dialog::Photo),
        Key::Num1 => CameraCommand::Use(CameraMode::BehindCue).into(),
        Key::Num2 => CameraCommand::Use(CameraMode::Overhead).into(),
        Key::Num3 => CameraCommand::Use(CameraMode::Free).into(),
        Key::V => CameraCommand::Peek(true).into(),
        Key::Num4 => Command::ToggleDrawer(Drawer::SetUp),
        Key::Num5 => Command::ToggleDrawer(Drawer::Learn),
        Key::Num6 => Command::ToggleDrawer(Drawer::Tune),
        Key::Num7 => Command::ToggleDrawer(Drawer::Puzzles),
        Key::Num8 => Command::ToggleDrawer(Drawer::Systems),
        Key::Num9 => Command::ToggleDialog(Dialog::History),
        Key::Num0 => Command::ToggleMute,
        Key::F3 => Command::ToggleOverlay,
        Key::F4 => Command::NextModel,
        Key::F5 => ClockCommand::TogglePause.into(),
        Key::F7 => ClockCommand::NextEvent.into(),
        Key::F8 => Command::SwapSlot,
        Key::Comma => ClockCommand::Slower.into(),
        Key::Period => ClockCommand::Faster.into(),
        _ => return anywhere(key),
    })
}

/// The keys that work in a dialog too.
pub(super) fn anywhere(key: Key) -> Option<Command> {
    Some(match key {
        Key::Escape => Command::Cancel,
        Key::F1 => Command::ToggleDialog(Dialog::Help),
        Key::F2 => Command::ToggleDialog(Dialog::NewGame),
        Key::F9 => Command::ToggleDialog(Dialog::Library),
        Key::F10 => Command::ToggleDialog(Dialog::Settings),
        _ => return None,
    })
}

/// What a key does with Ctrl, or Command on a Mac. Copy and paste come as events of their own.
pub(super) fn shortcut(key: Key, shift: bool) -> Option<Command> {
    Some(match key {
        Key::Z if !shift => Command::Undo,
        Key::Z | Key::Y => Command::Redo,
        Key::Q => Command::Quit,
        Key::L => FileCommand::Share.into(),
        Key::O => FileCommand::Browse.into(),
        Key::S => FileCommand::Save(Section::Positions, String::new()).into(),
        _ => return None,
    })
}

pub(super) fn released(key: Key) -> Option<Command> {
    Some(match key {
        Key::Space => SwingCommand::ReleaseCharge.into(),
        Key::F => SwingCommand::Stop.into(),
        Key::V => CameraCommand::Peek(false).into(),
        _ => return None,
    })
}

/// `steps` are to the right and up.
fn arrow(steps: DVec2, state: &State) -> Option<Command> {
    Some(match (&state.phase, steps.x != 0.0) {
        _ if state.phase.carried().is_some() => CarryCommand::Nudge(steps * NUDGE).into(),
        (Phase::Review(_), true) => ClockCommand::Step(steps.x).into(),
        (Phase::Review(_) | Phase::Choice { .. }, _) => return None,
        (_, true) => AimCommand::Turn(0.1 * steps.x).into(),
        (_, false) => AimCommand::Raise(steps.y).into(),
    })
}

fn direction(key: Key) -> Option<DVec2> {
    Some(match key {
        Key::ArrowLeft => DVec2::NEG_X,
        Key::ArrowRight => DVec2::X,
        Key::ArrowUp => DVec2::Y,
        Key::ArrowDown => DVec2::NEG_Y,
        _ => return None,
    })
}
