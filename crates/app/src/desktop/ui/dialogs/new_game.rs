//! Which game, who plays it, on what table and by which house rules.

use cueframe_game_logic::{GameKind, HouseOption, HouseRules, Level, OptionValues};
use cueframe_physics::Preset;
use egui::{Button, RichText, Ui, vec2};

use crate::desktop::command::{Command, Lineup, TableChoice};
use crate::desktop::ui::widgets::Figure;
use crate::desktop::ui::{Hud, theme};
use crate::session::{Seat, family_of};

impl Hud<'_> {
    pub(super) fn new_game(&mut self, ui: &mut Ui) {
        let mut lineup = self.state.lineup;
        ui.horizontal_top(|ui| {
            ui.vertical(|ui| self.games(ui, &mut lineup));
            ui.add_space(14.0);
            ui.vertical(|ui| {
                ui.spacing_mut().item_spacing = vec2(4.0, 4.0);
                ui.label(RichText::new(self.words.game_summary(lineup.house.game())).size(15.0));
                for (index, id) in ["new-game-first", "new-game-second"].into_iter().enumerate() {
                    self.heading(ui, id);
                    ui.horizontal_wrapped(|ui| self.seat(ui, id, &mut lineup.seats[index]));
                }
                self.heading(ui, "set-up-table");
                ui.horizontal_wrapped(|ui| self.table_choices(ui, &mut lineup));
                let options = lineup.house.game().options();
                if !options.is_empty() {
                    self.heading(ui, "new-game-house");
                }
                for &(option, _) in options {
                    ui.horizontal(|ui| self.house_option(ui, option, &mut lineup.house));
                }
            });
        });
        if lineup != self.state.lineup {
            self.send(Command::Propose(lineup));
        }
    }

    fn games(&mut self, ui: &mut Ui, lineup: &mut Lineup) {
        let mut family = None;
        for &kind in GameKind::ALL {
            if family.replace(kind.family()) != Some(kind.family()) {
                self.heading(ui, &format!("family-{}", kind.family().name()));
            }
            let is_on = kind == lineup.house.game();
            let button =
                Button::new(self.words.game(kind)).selected(is_on).min_size(vec2(160.0, 29.0));
            if self.control(ui, &format!("kind-{}", kind.name()), button).clicked() && !is_on {
                let keeps_own = lineup.table == TableChoice::Own
                    && kind.family() == lineup.house.game().family();
                lineup.table =
                    if keeps_own { TableChoice::Own } else { TableChoice::Preset(kind.preset()) };
                lineup.house = HouseRules::new(kind);
            }
        }
    }

    fn seat(&mut self, ui: &mut Ui, id: &str, seat: &mut Seat) {
        if self.labelled(
            ui,
            &format!("{id}-person"),
            self.words.get("new-game-person"),
            *seat == Seat::Person,
        ) {
            *seat = Seat::Person;
        }
        ui.label(theme::aside(format!("  {}", self.words.get("new-game-computer"))));
        for &level in Level::ALL {
            let is_on = *seat == Seat::Computer(level);
            if self.labelled(ui, &format!("{id}-{}", level.name()), self.words.level(level), is_on)
            {
                *seat = Seat::Computer(level);
            }
        }
    }

    fn table_choices(&mut self, ui: &mut Ui, lineup: &mut Lineup) {
        let family = lineup.house.game().family();
        let presets = Preset::ALL.iter().filter(|preset| family_of(&preset.table()) == family);
        let presets = presets.map(|&preset| (preset.name(), TableChoice::Preset(preset)));
        let own = self.state.own_table.as_ref().map(|_| ("own", TableChoice::Own));
        for (name, choice) in presets.chain(own) {
            let id = format!("table-{name}");
            if self.labelled(ui, &id, self.words.get(&id), lineup.table == choice) {
                lineup.table = choice;
            }
        }
    }

    fn house_option(&mut self, ui: &mut Ui, option: HouseOption, house: &mut HouseRules) {
        let (id, value) = (format!("house-{}", option.name()), house.get(option));
        let label = ui.label(self.words.option(option));
        ui.add_space((300.0 - label.rect.width()).max(0.0));
        let wanted = if let OptionValues::Number { range, step } = option.values() {
            let typed = self.number(ui, &id, Figure::new(value.into(), 0, ""));
            let [less, more] = [("less", "−"), ("more", "+")]
                .map(|(way, sign)| self.labelled(ui, &format!("{id}-{way}"), sign, false));
            let steps = typed.map_or(value / step, |it| (it / f64::from(step)).round() as i32);
            let steps = steps.saturating_add(i32::from(more) - i32::from(less));
            steps.saturating_mul(step).clamp(*range.start(), *range.end())
        } else {
            let button = Button::new(self.words.option_value(option, value)).selected(value != 0);
            let pressed = self.control(ui, &id, button.min_size(vec2(80.0, 24.0))).clicked();
            if pressed { 1 - value } else { value }
        };
        *house = house.with(option, wanted).unwrap_or(*house);
    }
}
