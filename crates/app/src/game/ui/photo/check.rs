//! The sheet beside a photo that is being checked: what to look at, and the names for a ball.

use egui::{Align, Button, Label, Layout, RichText, Sense, Ui, Vec2, vec2};

use super::paint::{DOUBT, Easel};
use crate::game::command::{Correction, Handle, PhotoCommand, PhotoStep};
use crate::game::state::{Flaw, Photo};
use crate::game::ui::{Hud, theme};

/// The size of the sheet's main button, in points.
pub(super) const MAIN: Vec2 = vec2(128.0, theme::TARGET);

impl Hud<'_> {
    pub(super) fn check_photo(&mut self, ui: &mut Ui, photo: &Photo) {
        let draft = &photo.draft;
        let ink = match photo.position {
            _ if draft.is_due || draft.fit.is_err() => theme::TEXT,
            Err(_) => theme::WARNING,
            Ok(_) if self.words.photo_doubt(photo).is_some() => DOUBT,
            Ok(_) => theme::TEXT,
        };
        let body = |hud: &mut Self, ui: &mut Ui| {
            ui.label(RichText::new(hud.words.photo_status(hud.state, photo)).color(ink));
            if let Some(game) = photo.position.as_ref().err().and_then(Flaw::fitting_game) {
                let label = hud.words.with("photo-other-game", &[("game", &hud.words.game(game))]);
                if hud.labelled(ui, "photo-other-game", label, true) {
                    hud.send(PhotoCommand::UseGame(game));
                }
            }
            if draft.fit.is_ok() {
                hud.ball_on(ui, photo);
                ui.label(theme::note(hud.words.get("photo-guide")));
                ui.horizontal_wrapped(|ui| hud.portraits(ui, photo));
            } else if !draft.is_due {
                ui.label(theme::note(hud.words.get("photo-corners-guide")));
            }
            if !hud.state.screen.is_touch && !draft.is_due {
                ui.label(theme::note(hud.words.get("photo-keys")));
            }
        };
        self.with_foot(ui, "check photo", body, |hud, ui| {
            if draft.is_due {
                return hud.photo_progress(ui, 0.6);
            }
            if draft.fit.is_err() {
                return hud.main_button(ui, "photo-use-corners", MAIN, Correction::UseCorners);
            }
            ui.add_enabled_ui(photo.position.is_ok(), |ui| {
                hud.main_button(ui, "photo-show", MAIN, PhotoCommand::GoTo(PhotoStep::Answer));
            });
            hud.button(ui, "photo-turn-round", Correction::TurnRound);
            if draft.doubtful().next().is_some() {
                let label = RichText::new(hud.words.get("photo-check")).color(DOUBT);
                if hud.labelled(ui, "photo-check", label, false) {
                    hud.send(Correction::CheckDoubtful);
                }
            }
        });
    }

    /// Every ball enlarged, the guesses first, since in the photo itself most are specks.
    fn portraits(&mut self, ui: &mut Ui, photo: &Photo) {
        let balls = &photo.draft.balls;
        let mut order: Vec<usize> = (0..balls.len()).collect();
        order.sort_by_key(|&ball| (!balls[ball].is_doubtful, balls[ball].kind));
        for ball in order {
            let id = format!("photo-portrait-{}", balls[ball].kind.name());
            let response =
                self.control(ui, &id, Button::new("").min_size(Vec2::splat(theme::TARGET)));
            // The keyboard's mark shows round the picture.
            let inset = if response.has_focus() { 3.0 } else { 0.0 };
            Easel::portrait(ui, response.rect.shrink(inset), photo, ball);
            if response.clicked() {
                self.send(Correction::Select(Some(Handle::Ball(ball))));
            }
        }
    }

    /// The ball, enlarged, over a button for each name that it could have.
    pub(super) fn name_ball(&mut self, ui: &mut Ui, photo: &Photo, index: usize) {
        let draft = &photo.draft;
        let ball = draft.balls[index];
        let row = vec2(ui.available_width(), theme::TARGET);
        ui.allocate_ui_with_layout(row, Layout::right_to_left(Align::Center), |ui| {
            self.close_button(ui, "photo-deselect", Correction::Select(None));
            self.button(ui, "photo-remove", Correction::Remove);
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                let area = ui.allocate_exact_size(Vec2::splat(theme::TARGET), Sense::hover()).0;
                Easel::portrait(ui, area, photo, index);
                ui.add(
                    Label::new(RichText::new(self.words.get("photo-which")).size(15.0)).truncate(),
                );
            });
        });
        self.sheet_body(ui, "name ball", |hud, ui| {
            ui.spacing_mut().item_spacing = vec2(3.0, 3.0);
            ui.horizontal_wrapped(|ui| {
                for kind in draft.kinds() {
                    let button = Button::new("").selected(kind == ball.kind);
                    let button = button.min_size(Vec2::splat(theme::TARGET));
                    let response = hud.control(ui, &format!("photo-name-{}", kind.name()), button);
                    // A name that another ball has is smaller, since taking it makes a swap.
                    let radius = if kind == ball.kind || draft.is_free(kind) { 17.0 } else { 13.0 };
                    theme::ball_icon(ui.painter(), response.rect.center(), radius, kind);
                    if response.clicked() {
                        hud.send(Correction::Rename(kind));
                    }
                }
            });
            ui.label(theme::note(hud.words.get("photo-naming-guide")));
        });
    }
}
