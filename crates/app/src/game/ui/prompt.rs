//! The row over the foot of the table for what only this turn needs: choices, calls and chances.

use cueframe_formats::settings::Aid;
use cueframe_game_logic::{Call, Calling, Choice, Turn};
use egui::{Align2, Area, Id, Margin, Order, Rect, RichText, Ui, vec2};

use super::{Hud, theme};
use crate::game::command::{CallCommand, Command, PracticeCommand};
use crate::game::state::Phase;

/// A table at least this many points wide has room for a call beside its buttons.
const ONE_ROW: f32 = 520.0;

impl Hud<'_> {
    /// Returns the part of `area` that it has taken.
    pub(super) fn prompt(&mut self, ui: &Ui, area: Rect) -> Option<Rect> {
        let state = self.state;
        let turn = self.state.turn();
        let is_judged = turn.is_some() || state.current.lesson.is_some();
        let has_chance = is_judged && state.aid() == Aid::Fan;
        let has_calls = turn.as_ref().is_some_and(|turn| {
            turn.calling.is_some() || turn.may_push_out || may_spot_nearest(turn)
        });
        let is_needed = match &state.phase {
            Phase::Stroke(_) => {
                (has_chance || has_calls || state.has_goal()) && state.phase.carried().is_none()
            }
            Phase::Choice { .. } | Phase::LessonOver => true,
            Phase::Computer | Phase::Online(_) => state.call().is_some(),
            Phase::Shot(_) | Phase::Review(_) | Phase::GameOver => false,
        };
        // What a sheet leaves of a phone is needed for the table, as all of it is for placing balls.
        let is_crowded = self.is_compact()
            && state.screen.is_phone
            && (self.has_open_sheet() || state.panels.is_setting_up());
        if !is_needed || (is_crowded && state.phase.is_stroke()) {
            return None;
        }
        let row =
            Area::new(Id::unique("prompt")).order(Order::Middle).fade_in(false).constrain_to(area);
        let (row, margin) = match self.is_compact() {
            true => (
                row.pivot(Align2::CENTER_BOTTOM).fixed_pos(area.center_bottom() - vec2(0.0, 3.0)),
                5,
            ),
            false => {
                (row.pivot(Align2::LEFT_BOTTOM).fixed_pos(area.left_bottom() + vec2(8.0, -3.0)), 10)
            }
        };
        let shown = row.show(ui.ctx(), |ui| {
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
            theme::panel_frame(Margin::symmetric(margin, 4)).corner_radius(9.0).show(ui, |ui| {
                ui.set_max_width((area.width() - 3.6 * f32::from(margin)).max(1.0));
                let mut call = state.call().map(|call| {
                    RichText::new(self.words.call(call, state.position())).color(theme::ACCENT)
                });
                // Where the buttons fill a row, the call has a low line of its own.
                if let Some(call) = call.take_if(|_| self.is_compact() && area.width() < ONE_ROW) {
                    ui.spacing_mut().item_spacing.y = 3.0;
                    ui.label(call.size(13.0));
                    if !state.phase.is_stroke() {
                        return;
                    }
                }
                ui.horizontal_wrapped(|ui| match (&state.phase, &turn) {
                    (&Phase::Choice { marked }, Some(turn)) => self.choices(ui, turn, marked),
                    _ => {
                        call.into_iter().for_each(|call| _ = ui.label(call));
                        self.before_the_stroke(ui, turn.as_ref(), has_chance);
                    }
                });
            });
        });
        Some(shown.response.rect)
    }

    fn choices(&mut self, ui: &mut Ui, turn: &Turn, marked: usize) {
        for (index, &choice) in turn.choices.iter().enumerate() {
            let id = format!("choice-{}", choice.name());
            // The mark is for the keys, and for the coach to point with.
            let is_pointed = !self.state.screen.is_touch
                || self.state.searches.hints.as_ref().is_some_and(|it| it.taken.is_some());
            let is_marked = index == marked && is_pointed;
            let label = format!(
                "{}{}",
                if is_marked { "▶ " } else { "" },
                self.words.answer(turn.offer, choice)
            );
            let size = if self.is_compact() { 14.0 } else { 16.0 };
            if self.labelled(ui, &id, RichText::new(label).size(size), is_marked) {
                self.send(CallCommand::Choose(choice));
            }
        }
    }

    fn before_the_stroke(&mut self, ui: &mut Ui, turn: Option<&Turn>, has_chance: bool) {
        let state = self.state;
        if state.phase.is_stroke() {
            turn.into_iter().for_each(|turn| self.calls(ui, turn));
            if has_chance {
                let chance = state.fan().and_then(|fan| fan.chance);
                let percent =
                    chance.map_or_else(|| "…".to_owned(), |it| format!("{:.0}", it * 100.0));
                ui.label(self.words.with("aid-chance", &[("percent", &percent)]));
            }
        }
        if state.has_goal() {
            let leave = if state.current.puzzle.is_some() { "puzzle-leave" } else { "learn-leave" };
            self.button(ui, "learn-show", Command::Hint);
            self.button(ui, leave, PracticeCommand::LeaveLesson);
        }
    }

    fn calls(&mut self, ui: &mut Ui, turn: &Turn) {
        let said = self.state.current.call;
        if turn.calling.is_some() && turn.callable.len() > 1 {
            self.button(ui, "call-next-ball", CallCommand::NextBall);
        }
        if turn.calling == Some(Calling::Pot) {
            self.button(ui, "call-next-pocket", CallCommand::NextPocket);
            self.switch(
                ui,
                "call-safety",
                said == Some(Call::Safety),
                CallCommand::Toggle(Call::Safety),
            );
        }
        if turn.may_push_out {
            self.switch(
                ui,
                "call-push-out",
                said == Some(Call::PushOut),
                CallCommand::Toggle(Call::PushOut),
            );
        }
        if may_spot_nearest(turn) {
            self.button(ui, "choice-spot-nearest", CallCommand::Choose(Choice::SpotNearest));
        }
    }
}

fn may_spot_nearest(turn: &Turn) -> bool {
    turn.requests.contains(&Choice::SpotNearest)
}
