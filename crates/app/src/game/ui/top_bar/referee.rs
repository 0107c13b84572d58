//! The menu of what a player seldom says to the referee: a concession or a stalemate.
//!
//! The menu holds the keyboard while it is open, and closes as soon as it loses it. So Esc or a
//! click elsewhere closes it, and a concession is never left waiting for a stray press.

use cueframe_game_logic::{Choice, Seat, Side};
use egui::{Align, Area, Button, Id, Layout, Margin, Order, Rect, Ui, Vec2, vec2};

use crate::game::command::CallCommand;
use crate::game::ui::{Hud, theme};

/// The menu is this many points wide.
const WIDTH: f32 = 230.0;

#[derive(Clone, Copy)]
struct Menu {
    page: Page,
    /// Whether the page has been given the keyboard yet.
    has_had_focus: bool,
}

#[derive(Clone, Copy)]
enum Page {
    Requests,
    /// Asks whether this side really concedes.
    Confirm(Side),
}

/// One button of a page.
struct Item {
    id: &'static str,
    label: String,
    outcome: Outcome,
}

#[derive(Clone, Copy)]
enum Outcome {
    Show(Page),
    Send(CallCommand),
    Close,
}

impl Menu {
    fn at(page: Page) -> Self {
        Self { page, has_had_focus: false }
    }
}

/// What the open menu is stored under.
fn key() -> Id {
    Id::unique("referee menu")
}

impl Hud<'_> {
    /// Shows the menu's button if a person is playing a game, and the menu if it is open.
    pub(super) fn referee(&mut self, ui: &mut Ui) {
        let Some(button) = self.referee_button(ui, Vec2::ZERO) else { return };
        let Some(menu) = self.take_menu(ui) else { return };
        let area = Area::new(key().with("area")).order(Order::Foreground).fade_in(false);
        area.fixed_pos(button.left_bottom() + vec2(0.0, 18.0)).show(ui.ctx(), |ui| {
            theme::panel_frame(Margin::same(8)).corner_radius(9.0).show(ui, |ui| {
                ui.set_width(WIDTH);
                self.show_menu(ui, menu);
            })
        });
    }

    /// The button that opens the menu, of at least this size. Returns where it is, if anywhere.
    pub(in crate::game::ui) fn referee_button(&mut self, ui: &mut Ui, size: Vec2) -> Option<Rect> {
        let menu = self.take_menu(ui);
        if self.people().is_empty() {
            return None;
        }
        let is_live = self.is_refereed();
        let button = Button::new(self.words.get("referee")).selected(menu.is_some());
        let button = |ui: &mut Ui| match size == Vec2::ZERO {
            true => ui.add_enabled(is_live, button),
            false => ui.add_sized(size, |ui: &mut Ui| ui.add_enabled(is_live, button)),
        };
        let button = self.control(ui, "referee", button);
        let menu = match button.clicked() {
            true => menu.is_none().then_some(Menu::at(Page::Requests)),
            false => menu,
        };
        menu.into_iter().for_each(|menu| _ = ui.data_mut(|data| data.insert_temp(key(), menu)));
        Some(button.rect)
    }

    /// Shows the menu in `ui` if it is open, and returns whether it is.
    pub(in crate::game::ui) fn referee_page(&mut self, ui: &mut Ui) -> bool {
        self.take_menu(ui).map(|menu| self.show_menu(ui, menu)).is_some()
    }

    fn is_refereed(&self) -> bool {
        self.state.phase.review().is_none() && self.state.turn().is_some()
    }

    /// The menu stays open only if it is stored again.
    fn take_menu(&self, ui: &Ui) -> Option<Menu> {
        let menu = ui.data(|data| data.get_temp(key()));
        ui.data_mut(|data| data.remove::<Menu>(key()));
        menu.filter(|_| self.is_refereed())
    }

    fn show_menu(&mut self, ui: &mut Ui, menu: Menu) {
        match ui.with_layout(Layout::top_down_justified(Align::Min), |ui| self.page(ui, menu)).inner
        {
            Some(menu) => _ = ui.data_mut(|data| data.insert_temp(key(), menu)),
            None => ui.ctx().request_repaint(),
        }
    }

    /// Returns the menu as it is to be in the next frame, unless it closes.
    fn page(&mut self, ui: &mut Ui, menu: Menu) -> Option<Menu> {
        // The question takes the first row, so that a double click cannot answer it with yes.
        if let Page::Confirm(side) = menu.page {
            let question =
                ui.label(self.words.with("concede-question", &[("name", &self.player(side))]));
            ui.add_space(self.target(question.rect.size()).y - question.rect.height());
        }
        self.focus_next = !menu.has_had_focus;
        let mut has_focus = false;
        let mut pressed = None;
        for Item { id, label, outcome } in self.items(menu.page) {
            let response = self.control(ui, id, Button::new(label));
            has_focus |= ui.memory(|memory| memory.has_focus(response.id));
            has_focus |= response.is_pointer_button_down_on();
            pressed = pressed.or(response.clicked().then_some(outcome));
        }
        match pressed {
            Some(Outcome::Show(page)) => {
                ui.ctx().request_repaint();
                Some(Menu::at(page))
            }
            Some(Outcome::Send(command)) => {
                self.send(command);
                None
            }
            Some(Outcome::Close) => None,
            None => has_focus.then_some(Menu { has_had_focus: !ui.is_sizing_pass(), ..menu }),
        }
    }

    fn items(&self, page: Page) -> Vec<Item> {
        let plain = |id, outcome| Item { id, label: self.words.get(id), outcome };
        if let Page::Confirm(side) = page {
            let concede = Outcome::Send(CallCommand::Concede(side));
            return vec![plain("concede-no", Outcome::Close), plain("concede-yes", concede)];
        }
        let concession = |side: Side| Item {
            id: ["concede-first", "concede-second"][side.index()],
            label: self.words.with("concede-for", &[("name", &self.player(side))]),
            outcome: Outcome::Show(Page::Confirm(side)),
        };
        let mut items: Vec<Item> = self.people().into_iter().map(concession).collect();
        let proposal = Choice::ProposeStalemate;
        let turn = self.state.turn().filter(|_| self.state.phase.is_stroke());
        if turn.is_some_and(|turn| turn.requests.contains(&proposal)) {
            let propose = Outcome::Send(CallCommand::Choose(proposal));
            items.push(plain("choice-propose-stalemate", propose));
        }
        items
    }

    /// The sides of the game that people at this device play.
    fn people(&self) -> Vec<Side> {
        if self.state.is_online() {
            return self.state.own_side().into_iter().collect();
        }
        let is_person =
            |side: &Side| self.state.seats().is_some_and(|it| it[side.index()] == Seat::Person);
        Side::BOTH.into_iter().filter(is_person).collect()
    }

    fn player(&self, side: Side) -> String {
        self.state.player_names()[side.index()].clone()
    }
}
