//! Keys. They are bound by their place on the keyboard, so they work in any layout or input mode,
//! and they repeat by the clock, so their rate is the same at any frame rate.
//!
//! Shortcuts with Ctrl follow the letter instead, as in other programs. For a key with no Latin
//! letter, as in Hangul, egui gives the letter that a US keyboard has in that place.

use std::path::PathBuf;

use egui::{Context, Event, Key, Modifiers};

use super::{bindings, fineness};
use crate::game::command::{CameraCommand, Command, FileCommand, SwingCommand};
use crate::game::state::State;
use crate::game::ui::Focus;

/// How long a key is held before it repeats, in seconds.
const REPEAT_DELAY: f64 = 0.3;

#[derive(Debug, Default)]
pub(crate) struct Keyboard {
    /// The keys that are down and repeat, each with the seconds it has been.
    held: Vec<(Key, f64)>,
    /// The other keys that are down, each with whether egui has it.
    down: Vec<(Key, bool)>,
    /// Events kept for a later frame.
    waiting: Vec<Event>,
    modifiers: Modifiers,
}

/// Who has the keyboard.
#[derive(Clone, Copy, PartialEq)]
enum Owner {
    Game,
    /// A button or a slider, between which Tab and the arrows move.
    Control,
    Text,
}

impl Keyboard {
    /// Acts on the game's keys and takes them out of `events`, so that egui does not also move its
    /// focus by them. Returns where a key has asked the focus to go.
    pub(crate) fn read(
        &mut self,
        events: &mut Vec<Event>,
        context: &Context,
        state: &mut State,
        seconds: f64,
    ) -> Option<Focus> {
        let owner = match context.memory(|memory| memory.focused()) {
            _ if context.text_edit_focused() => Owner::Text,
            Some(_) => Owner::Control,
            None => Owner::Game,
        };
        // For one frame after a dialog closes, egui still lets nothing else have the focus.
        let is_closing =
            state.panels.dialog.is_none() && context.memory(|it| it.top_modal_layer().is_some());
        self.defer_after_focus_change(events, owner, is_closing);
        self.repeat(state, seconds);
        let mut focus = None;
        events.retain(|event| {
            if let Event::Key { key, physical_key, pressed, modifiers, .. } = *event {
                self.modifiers = modifiers;
                let place = physical_key.unwrap_or(key);
                return if pressed {
                    self.press(place, key, owner, state, &mut focus)
                } else {
                    self.release(place, state)
                };
            }
            self.other_event(event, owner, state);
            owner == Owner::Text || !matches!(event, Event::Text(_))
        });
        focus
    }

    /// Whether there is more to do without any further input.
    pub(crate) fn is_busy(&self) -> bool {
        !self.waiting.is_empty() || !self.held.is_empty()
    }

    /// egui gives all of a frame's keys to one control. A key that moves the focus therefore gets
    /// a frame to itself, and fast typing on a slow screen lands where it should.
    fn defer_after_focus_change(
        &mut self,
        events: &mut Vec<Event>,
        owner: Owner,
        is_closing: bool,
    ) {
        let movers: &[Key] = match owner {
            Owner::Game => &[Key::T, Key::B, Key::Tab],
            Owner::Control | Owner::Text => &[Key::Tab, Key::Enter, Key::Escape],
        };
        let moves = |event: &Event| matches!(*event, Event::Key { key, physical_key, pressed: true, .. } if movers.contains(&physical_key.unwrap_or(key)));
        let is_text = |event: &Event| matches!(event, Event::Text(_));
        self.waiting.append(events);
        let cut = match self.waiting.iter().position(moves) {
            Some(mover) if is_closing => mover,
            Some(mover) if owner == Owner::Text && self.waiting[..mover].iter().any(is_text) => {
                mover
            }
            // The letter that the key types goes with it, and is dropped.
            Some(mover)
                if owner == Owner::Game && self.waiting.get(mover + 1).is_some_and(is_text) =>
            {
                mover + 2
            }
            Some(mover) => mover + 1,
            None => self.waiting.len(),
        };
        events.extend(self.waiting.drain(..cut));
    }

    fn repeat(&mut self, state: &mut State, seconds: f64) {
        for (key, held) in &mut self.held {
            let pace = bindings::pace(*key, state);
            let steps = repeats(pace, *held + seconds) - repeats(pace, *held);
            *held += seconds;
            let command = bindings::stepped(*key, steps * fineness(self.modifiers), state);
            if let Some(command) = command.filter(|_| steps > 0.0 && state.panels.dialog.is_none())
            {
                state.apply(command);
            }
        }
    }

    /// Returns whether egui is to have the key. `key` is its place, and `letter` what it types.
    fn press(
        &mut self,
        key: Key,
        letter: Key,
        owner: Owner,
        state: &mut State,
        focus: &mut Option<Focus>,
    ) -> bool {
        if let Some(&(_, for_egui)) = self.down.iter().find(|&&(down, _)| down == key) {
            // A held Enter must not press the next thing to get the keyboard.
            return for_egui && key != Key::Enter;
        }
        if self.held.iter().any(|&(held, _)| held == key) {
            return false;
        }
        let Modifiers { shift, alt, ctrl, command, .. } = self.modifiers;
        let is_plain = !(alt || ctrl || command);
        let is_for_table = is_plain && owner == Owner::Game && state.panels.dialog.is_none();
        let stepped =
            bindings::stepped(key, fineness(self.modifiers), state).filter(|_| is_for_table);
        if let Some(command) = stepped {
            self.held.push((key, 0.0));
            state.apply(command);
            return false;
        }
        let command = match (owner, key) {
            (Owner::Text, _) => None,
            _ if !is_plain => bindings::shortcut(letter, shift).filter(|_| !alt),
            _ if is_for_table => bindings::single(key, shift, state),
            (Owner::Game, Key::Enter) => Some(Command::Confirm),
            // This only gives the keyboard back to the table.
            (Owner::Control, Key::Escape) if state.panels.dialog.is_none() => None,
            (Owner::Game | Owner::Control, _) => bindings::anywhere(key),
        };
        if is_for_table && (key == Key::T || key == Key::B) {
            *focus = Some(if key == Key::T { Focus::Numbers } else { Focus::Panel });
        }
        let for_egui = command.is_none() && !is_for_table;
        self.down.push((key, for_egui));
        command.into_iter().for_each(|command| state.apply(command));
        for_egui
    }

    /// Returns true, since egui must hear of every release.
    fn release(&mut self, key: Key, state: &mut State) -> bool {
        self.held.retain(|&(held, _)| held != key);
        self.down.retain(|&(down, _)| down != key);
        bindings::released(key).into_iter().for_each(|command| state.apply(command));
        true
    }

    fn other_event(&mut self, event: &Event, owner: Owner, state: &mut State) {
        if let Event::ModifiersChanged(modifiers) = *event {
            self.modifiers = modifiers;
        } else if let Event::WindowFocused(false) = event {
            // The releases will go to another window.
            self.held.clear();
            self.down.clear();
            state.apply(SwingCommand::Stop.into());
            state.apply(CameraCommand::Peek(false).into());
        } else if owner != Owner::Text {
            if let Event::Paste(text) = event {
                let paste = || FileCommand::Paste(text.clone());
                state.apply(copied_file(text).map_or_else(paste, FileCommand::Open).into());
            } else if let Event::PasteImage(image) = event {
                state.paste_photo(image);
            } else if let Event::Copy = event {
                state.apply(FileCommand::Copy.into());
            }
        }
    }
}

/// The file that pasted text names, if it was copied in a file manager. On Wayland, where the
/// window gets no dropped files, this takes their place.
fn copied_file(text: &str) -> Option<PathBuf> {
    let first = text.lines().next()?.trim();
    let path = match first.strip_prefix("file://") {
        Some(address) => percent_encoding::percent_decode_str(address).decode_utf8().ok()?,
        None => first.into(),
    };
    // A scene may open with a comment, which also starts with a slash.
    let is_comment = path.starts_with("//") || path.starts_with("/*");
    Some(PathBuf::from(&*path)).filter(|path| path.is_absolute() && !is_comment)
}

/// How many times a key has repeated after being held for `seconds`.
fn repeats((rate, ramp): (f64, f64), seconds: f64) -> f64 {
    let repeating = (seconds - REPEAT_DELAY).max(0.0);
    let ramping = repeating.min(ramp);
    (rate * (ramping.powi(3) / (3.0 * ramp * ramp) + repeating - ramping)).floor()
}
