//! The ways to score that the finder has found.

use egui::Ui;

use crate::desktop::command::Command;
use crate::desktop::state::Awaiting;
use crate::desktop::ui::{Hud, theme};

impl Hud<'_> {
    pub(super) fn hints(&mut self, ui: &mut Ui) {
        let state = self.state;
        let ways = state.hints.as_ref().and_then(|hints| hints.ways());
        let id = match (ways, state.position().game()) {
            (_, None) => "hints-need-rules",
            _ if state.awaiting() != Awaiting::Stroke => "hints-wait",
            (None, _) => "hints-searching",
            (Some([]), _) => "hints-none",
            (Some(_), _) => "hints-found",
        };
        let skill = self.words.level(state.settings.skill);
        ui.label(theme::aside(self.words.with(id, &[("skill", &skill)])));
        for (index, way) in ways.unwrap_or_default().iter().enumerate() {
            let Some(game) = way.played.before.game() else { continue };
            let (title, detail) = self.words.suggestion(game, &way.suggestion);
            let chance = format!("{:.0}%", way.suggestion.chance * 100.0);
            let is_taken = state.hints.as_ref().is_some_and(|hints| hints.taken == Some(index));
            if self.row(ui, &format!("hint-{}", index + 1), [title, chance, detail], is_taken) {
                self.send(Command::TakeHint(index));
            }
        }
    }
}
