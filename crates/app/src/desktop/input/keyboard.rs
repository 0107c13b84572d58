//! Keys. They are bound by their place on the keyboard, so they work in any layout or input mode,
//! and they repeat by the clock, so their rate is the same at any frame rate.

use egui::{Event, Key, Modifiers};
use glam::{DVec2, Vec2};

use super::fineness;
use crate::desktop::command::{AimCommand, CameraCommand, ClockCommand, Command, Vantage};

/// How long a key is held before it repeats, in seconds.
const REPEAT_DELAY: f64 = 0.3;

#[derive(Debug, Default)]
pub(in crate::desktop) struct Keyboard {
    /// The keys that are down, each with the seconds it has been.
    held: Vec<(Key, f64)>,
    /// Keys that went down in a text field, and do nothing until they come up.
    typed: Vec<Key>,
    /// Events kept for a later frame.
    waiting: Vec<Event>,
    modifiers: Modifiers,
}

/// What the keys asked for in one frame.
#[derive(Debug, Default)]
pub(in crate::desktop) struct Keys {
    pub(in crate::desktop) commands: Vec<Command>,
    /// The cursor is to go to the first of the stroke's numbers.
    pub(in crate::desktop) start_typing: bool,
}

impl Keyboard {
    /// Takes the game's keys out of `events`, so that egui does not also move its focus by them.
    /// While `typing`, they are left to the text field.
    pub(in crate::desktop) fn read(
        &mut self,
        events: &mut Vec<Event>,
        typing: bool,
        seconds: f64,
    ) -> Keys {
        self.ration(events, typing);
        let mut keys = Keys::default();
        for (key, held) in &mut self.held {
            let steps = repeats(*key, *held + seconds) - repeats(*key, *held);
            *held += seconds;
            if steps > 0.0 {
                keys.commands.extend(stepped(*key, steps * fineness(self.modifiers)));
            }
        }
        events.retain(|event| {
            if let Event::Key { key, physical_key, pressed, modifiers, .. } = *event {
                self.modifiers = modifiers;
                let for_egui = typing || modifiers.ctrl || modifiers.alt || modifiers.command;
                let key = physical_key.unwrap_or(key);
                if pressed {
                    self.press(key, for_egui, &mut keys)
                } else {
                    self.release(key, &mut keys)
                }
                return for_egui || !pressed;
            }
            if let Event::ModifiersChanged(modifiers) = *event {
                self.modifiers = modifiers;
            } else if let Event::WindowFocused(false) = event {
                // Their releases will go to another window.
                if self.held.iter().any(|&(key, _)| key == Key::Space) {
                    keys.commands.push(Command::Cancel);
                }
                keys.commands.push(Command::Camera(CameraCommand::Peek(false)));
                (self.held, self.typed) = Default::default();
            }
            typing || !matches!(event, Event::Text(_))
        });
        keys
    }

    /// Whether there is more to do without any further input.
    pub(in crate::desktop) fn is_busy(&self) -> bool {
        !self.waiting.is_empty() || self.held.iter().any(|&(key, _)| stepped(key, 1.0).is_some())
    }

    /// egui gives all of a frame's text to one field. A key that moves the cursor to another
    /// therefore gets a frame to itself, and fast typing on a slow screen lands where it should.
    fn ration(&mut self, events: &mut Vec<Event>, typing: bool) {
        let movers: &[Key] = if typing { &[Key::Tab, Key::Enter, Key::Escape] } else { &[Key::T] };
        let moves = |event: &Event| matches!(*event, Event::Key { key, physical_key, pressed: true, .. } if movers.contains(&physical_key.unwrap_or(key)));
        let is_text = |event: &Event| matches!(event, Event::Text(_));
        self.waiting.append(events);
        let cut = match self.waiting.iter().position(moves) {
            Some(mover) if typing && self.waiting[..mover].iter().any(is_text) => mover,
            // The letter that T types goes with it, and is dropped.
            Some(mover) if !typing && self.waiting.get(mover + 1).is_some_and(is_text) => mover + 2,
            Some(mover) => mover + 1,
            None => self.waiting.len(),
        };
        events.extend(self.waiting.drain(..cut));
    }

    fn press(&mut self, key: Key, for_egui: bool, keys: &mut Keys) {
        if self.typed.contains(&key) || self.held.iter().any(|&(held, _)| held == key) {
            return;
        }
        if for_egui {
            return self.typed.push(key);
        }
        self.held.push((key, 0.0));
        keys.start_typing |= key == Key::T;
        keys.commands.extend(stepped(key, fineness(self.modifiers)).or_else(|| single(key)));
    }

    fn release(&mut self, key: Key, keys: &mut Keys) {
        self.typed.retain(|&typed| typed != key);
        self.held.retain(|&(held, _)| held != key);
        if key == Key::Space {
            keys.commands.push(Command::ReleaseCharge);
        } else if key == Key::V {
            keys.commands.push(Command::Camera(CameraCommand::Peek(false)));
        }
    }
}

/// How many times a key has repeated after being held for `seconds`.
fn repeats(key: Key, seconds: f64) -> f64 {
    // Steps a second at full rate, and the seconds taken to reach it.
    let (rate, ramp) = if [Key::ArrowLeft, Key::ArrowRight].contains(&key) {
        (450.0, 1.5)
    } else if [Key::ArrowUp, Key::ArrowDown, Key::I, Key::J, Key::K, Key::L].contains(&key) {
        (30.0, 0.2)
    } else {
        (12.0, 0.2)
    };
    let repeating = (seconds - REPEAT_DELAY).max(0.0);
    let ramping = repeating.min(ramp);
    (rate * (ramping.powi(3) / (3.0 * ramp * ramp) + repeating - ramping)).floor()
}

/// What `steps` presses of a repeating key do.
#[expect(clippy::wildcard_enum_match_arm, reason = "most keys are not bound")]
fn stepped(key: Key, steps: f64) -> Option<Command> {
    let tip = |direction: DVec2| Command::Aim(AimCommand::MoveTip(direction * 0.05 * steps));
    let orbit =
        |direction: Vec2| Command::Camera(CameraCommand::Orbit(direction * 3.0 * steps as f32));
    Some(match key {
        Key::ArrowLeft => Command::Aim(AimCommand::Turn(-0.1 * steps)),
        Key::ArrowRight => Command::Aim(AimCommand::Turn(0.1 * steps)),
        Key::OpenBracket => Command::Aim(AimCommand::Shift(-0.125 * steps)),
        Key::CloseBracket => Command::Aim(AimCommand::Shift(0.125 * steps)),
        Key::ArrowUp => Command::Aim(AimCommand::Raise(steps)),
        Key::ArrowDown => Command::Aim(AimCommand::Raise(-steps)),
        Key::Q => Command::Aim(AimCommand::AddPower(-steps)),
        Key::E => Command::Aim(AimCommand::AddPower(steps)),
        Key::W => tip(DVec2::Y),
        Key::A => tip(DVec2::NEG_X),
        Key::S => tip(DVec2::NEG_Y),
        Key::D => tip(DVec2::X),
        Key::I => orbit(Vec2::Y),
        Key::J => orbit(Vec2::X),
        Key::K => orbit(Vec2::NEG_Y),
        Key::L => orbit(Vec2::NEG_X),
        Key::Minus => Command::Camera(CameraCommand::Zoom(-steps as f32)),
        Key::Equals | Key::Plus => Command::Camera(CameraCommand::Zoom(steps as f32)),
        Key::F6 => Command::Clock(ClockCommand::Step),
        _ => return None,
    })
}

/// What a key that does not repeat does.
#[expect(clippy::wildcard_enum_match_arm, reason = "most keys are not bound")]
fn single(key: Key) -> Option<Command> {
    Some(match key {
        Key::Tab => Command::Aim(AimCommand::NextTarget),
        Key::X => Command::Aim(AimCommand::SetTip(DVec2::ZERO)),
        Key::Enter => Command::Confirm,
        Key::Space => Command::BeginCharge,
        Key::Escape => Command::Cancel,
        Key::Num1 => Command::Camera(CameraCommand::Use(Vantage::BehindCue)),
        Key::Num2 => Command::Camera(CameraCommand::Use(Vantage::Overhead)),
        Key::Num3 => Command::Camera(CameraCommand::Use(Vantage::Free)),
        Key::V => Command::Camera(CameraCommand::Peek(true)),
        Key::F1 => Command::ToggleHelp,
        Key::F2 => Command::NewGame,
        Key::F3 => Command::ToggleOverlay,
        Key::F4 => Command::NextModel,
        Key::F5 => Command::Clock(ClockCommand::TogglePause),
        Key::F7 => Command::Clock(ClockCommand::NextEvent),
        Key::Comma => Command::Clock(ClockCommand::Slower),
        Key::Period => Command::Clock(ClockCommand::Faster),
        _ => return None,
    })
}
