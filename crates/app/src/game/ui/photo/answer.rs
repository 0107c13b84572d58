//! The sheet beside the coach's answer on a photo: how to play it, and the other ways.

use egui::{Label, RichText, Ui, Vec2};

use super::check::MAIN;
use super::paint::DOUBT;
use crate::game::Hint;
use crate::game::command::PhotoCommand;
use crate::game::look::ball_colour;
use crate::game::state::{Hints, Photo};
use crate::game::ui::icons::Icon;
use crate::game::ui::{Hud, dials, theme};
use crate::game::words::percent;

/// The width of the cue ball that shows where the tip goes, in points.
const FACE: f32 = 64.0;

impl Hud<'_> {
    pub(super) fn photo_answer(&mut self, ui: &mut Ui, photo: &Photo) {
        let hints = self.state.searches.photo_hints.as_ref();
        // Better advice takes the place of what is shown at once, unless the player has chosen that.
        if hints.is_some_and(|hints| hints.has_better() && hints.taken.is_none()) {
            self.send(PhotoCommand::ShowBetterHints);
        }
        let body = |hud: &mut Self, ui: &mut Ui| {
            match hints.and_then(Hints::lit) {
                Some(hint) => hud.photo_hint(ui, hint),
                None => _ = ui.label(hud.words.photo_status(hud.state, photo)),
            }
            if let Some(doubt) = hud.words.photo_doubt(photo) {
                ui.label(RichText::new(doubt).size(12.5).color(DOUBT));
            }
            hud.ball_on(ui, photo);
            let Some(hints) = hints.filter(|hints| hints.lit().is_some()) else { return };
            if hints.has_better() && hints.taken.is_some() {
                let label = hud.words.get("advice-better");
                if hud.labelled(ui, "photo-better", label, false) {
                    hud.send(PhotoCommand::ShowBetterHints);
                }
            }
            let skill = hud.words.level(hints.level());
            ui.label(theme::note(hud.words.with("photo-chance", &[("skill", &skill)])));
            if hints.is_searching() {
                ui.label(theme::note(hud.words.get("advice-searching")));
            }
        };
        self.with_foot(ui, "photo answer", body, |hud, ui| {
            hud.main_button(ui, "photo-play", MAIN, PhotoCommand::Play);
            let Some(hints) = hints.filter(|hints| hints.shown.strokes.len() > 1) else { return };
            ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| {
                if hud.icon_button(ui, "photo-earlier", Icon::Arrow(Vec2::LEFT)) {
                    hud.step_through_hints(-1);
                }
                let [number, count] = [hints.taken.unwrap_or(0) + 1, hints.shown.strokes.len()]
                    .map(|number| number.to_string());
                let place =
                    hud.words.with("review-count", &[("number", &number), ("count", &count)]);
                ui.add_sized([theme::TARGET; 2], Label::new(place));
                if hud.icon_button(ui, "photo-later", Icon::Arrow(Vec2::RIGHT)) {
                    hud.step_through_hints(1);
                }
            });
        });
    }

    /// Moves on by this many of the coach's strokes, going round.
    pub(super) fn step_through_hints(&mut self, steps: isize) {
        let Some(hints) = self.state.searches.photo_hints.as_ref().filter(|_| steps != 0) else {
            return;
        };
        let count = hints.shown.strokes.len() as isize;
        let next = (hints.taken.unwrap_or(0) as isize + steps).checked_rem_euclid(count);
        next.into_iter().for_each(|index| self.send(PhotoCommand::ShowHint(index as usize)));
    }

    fn photo_hint(&mut self, ui: &mut Ui, hint: &Hint) {
        let [title, purpose, how] = self.words.hint(hint);
        let before = &hint.played.before;
        ui.horizontal_top(|ui| {
            let tip = hint.advice.suggestion.play.stroke.tip();
            let colour = theme::colour(ball_colour(before.state().kinds[before.cue_ball()]));
            let face = ui.allocate_exact_size(Vec2::splat(FACE), egui::Sense::hover()).0;
            dials::paint_tip(
                ui.painter(),
                face,
                glam::DVec2::new(tip.side(), tip.height()),
                colour,
            );
            ui.add_space(4.0);
            ui.vertical(|ui| {
                let title = format!("{title} · {}", percent(hint.advice.success()));
                let place = ui.label(RichText::new(title).size(15.0).color(theme::ACCENT)).rect;
                self.controls.push(("photo-hint".to_owned(), place));
                ui.label(purpose);
            });
        });
        ui.label(RichText::new(how).size(13.0));
    }
}
