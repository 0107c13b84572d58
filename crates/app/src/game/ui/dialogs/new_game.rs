//! Which game, who plays it, on what table, in what match and by which house rules.

use cueframe_formats::settings::{Aid, Settings};
use cueframe_game_logic::{
    BreakOrder, GameKind, HouseOption, HouseRules, Level, MatchFormat, OptionValues, PlayerName,
    Seat, Side, Unrated, family_of,
};
use cueframe_physics::Preset;
use egui::{Button, RichText, Ui, vec2};

use crate::game::command::{Command, Dialog, GameSetup, TableChoice};
use crate::game::state::OnlinePage;
use crate::game::ui::{Hud, is_narrow, theme};

/// So many of the players on record are offered under a name.
const KNOWN_NAMES: usize = 6;

impl Hud<'_> {
    pub(super) fn new_game(&mut self, ui: &mut Ui) {
        self.game_and_terms(ui, Self::terms);
    }

    /// The choice of the game, and beside or under it whatever `terms` shows.
    pub(super) fn game_and_terms(
        &mut self,
        ui: &mut Ui,
        terms: fn(&mut Self, &mut Ui, &mut GameSetup),
    ) {
        let mut setup = self.state.panels.new_game.clone();
        if is_narrow(ui) {
            ui.horizontal_wrapped(|ui| {
                GameKind::ALL.iter().for_each(|&kind| self.game(ui, kind, 0.0, &mut setup));
            });
            terms(self, ui, &mut setup);
        } else {
            ui.horizontal_top(|ui| {
                ui.vertical(|ui| self.games(ui, &mut setup));
                ui.add_space(14.0);
                ui.vertical(|ui| terms(self, ui, &mut setup));
            });
        }
        // Names that differ only in letter case are equal, yet the spelling must be kept.
        let spelling =
            |setup: &GameSetup| setup.terms.names.clone().map(|it| self.words.player(&it));
        let old = &self.state.panels.new_game;
        if setup != *old || spelling(&setup) != spelling(old) {
            self.send(Command::SetNewGame(setup));
        }
    }

    fn games(&mut self, ui: &mut Ui, setup: &mut GameSetup) {
        let mut family = None;
        for &kind in GameKind::ALL {
            if family.replace(kind.family()) != Some(kind.family()) {
                self.heading(ui, &format!("family-{}", kind.family().name()));
            }
            self.game(ui, kind, 160.0, setup);
        }
    }

    /// The button that chooses a game, which is at least `width` points wide.
    pub(super) fn game(&mut self, ui: &mut Ui, kind: GameKind, width: f32, setup: &mut GameSetup) {
        let is_on = kind == setup.house.game();
        let button = Button::new(self.words.game(kind)).selected(is_on).min_size(vec2(width, 29.0));
        if self.control(ui, &format!("kind-{}", kind.name()), button).clicked() && !is_on {
            let keeps_own =
                setup.table == TableChoice::Own && kind.family() == setup.house.game().family();
            setup.table =
                if keeps_own { TableChoice::Own } else { TableChoice::Preset(kind.preset()) };
            setup.house = HouseRules::new(kind);
        }
    }

    /// All but the choice of the game.
    fn terms(&mut self, ui: &mut Ui, setup: &mut GameSetup) {
        ui.spacing_mut().item_spacing = vec2(4.0, 4.0);
        ui.label(RichText::new(self.words.game_summary(setup.house.game())).size(15.0));
        for (side, id) in ["new-game-first", "new-game-second"].into_iter().enumerate() {
            self.heading(ui, id);
            ui.horizontal_wrapped(|ui| {
                self.seat(ui, id, &mut setup.seats[side]);
                if side == 1 {
                    let online = Command::ToggleDialog(Dialog::Online(OnlinePage::NewRoom));
                    self.button(ui, "online-instead", online);
                }
            });
            if setup.seats[side] == Seat::Person {
                self.person(ui, id, side, setup);
            }
        }
        ui.horizontal_wrapped(|ui| self.rating_note(ui, setup));
        self.table_and_rules(ui, setup);
    }

    /// The table, the match and the house rules.
    pub(super) fn table_and_rules(&mut self, ui: &mut Ui, setup: &mut GameSetup) {
        self.heading(ui, "set-up-table");
        ui.horizontal_wrapped(|ui| self.table_choices(ui, setup));
        self.heading(ui, "new-game-match");
        self.match_format(ui, setup.house.game(), &mut setup.terms.format);
        let options = setup.house.game().options();
        if !options.is_empty() {
            self.heading(ui, "new-game-house");
        }
        for &(option, _) in options {
            self.labelled_row(ui, self.words.option(option), |hud, ui| {
                hud.house_option(ui, option, &mut setup.house)
            });
        }
    }

    fn seat(&mut self, ui: &mut Ui, id: &str, seat: &mut Seat) {
        let label = self.words.get("new-game-person");
        if self.labelled(ui, &format!("{id}-person"), label, *seat == Seat::Person) {
            *seat = Seat::Person;
        }
        ui.label(theme::note(format!("  {}", self.words.get("new-game-computer"))));
        for &level in Level::ALL {
            let is_on = *seat == Seat::Computer(level);
            if self.labelled(ui, &format!("{id}-{}", level.name()), self.words.level(level), is_on)
            {
                *seat = Seat::Computer(level);
            }
        }
    }

    /// A person's name and stroke error.
    fn person(&mut self, ui: &mut Ui, id: &str, side: usize, setup: &mut GameSetup) {
        let terms = &mut setup.terms;
        let taken = terms.names[1 - side].clone().filter(|_| setup.seats[1 - side] == Seat::Person);
        let (name, error) = (&mut terms.names[side], &mut terms.errors[side]);
        let is_narrow = is_narrow(ui);
        ui.horizontal_wrapped(|ui| {
            self.name_field(ui, id, name);
            if !is_narrow {
                self.stroke_error(ui, id, error);
            }
        });
        self.known_names(ui, id, name, taken.as_ref());
        if is_narrow {
            ui.horizontal(|ui| self.stroke_error(ui, id, error));
        }
    }

    fn stroke_error(&mut self, ui: &mut Ui, id: &str, error: &mut Option<Level>) {
        ui.label(theme::note(format!("  {}", self.words.get("new-game-error"))));
        self.error_steps(ui, id, error);
    }

    /// The error grows from none, through the best level's, to a beginner's.
    pub(super) fn error_steps(&mut self, ui: &mut Ui, id: &str, error: &mut Option<Level>) {
        let levels = Level::ALL.iter().rev().copied().map(Some);
        let errors: Vec<Option<Level>> = [None].into_iter().chain(levels).collect();
        let step = self.less_or_more(ui, &format!("{id}-error"));
        let index = errors.iter().position(|it| it == error).unwrap_or(0);
        *error = errors.get(index.saturating_add_signed(step as isize)).copied().unwrap_or(*error);
        let none = || self.words.get("new-game-error-none");
        ui.label(error.map_or_else(none, |level| self.words.level(level)));
    }

    /// A button for each player on record but the one who has `taken` the other side.
    fn known_names(
        &mut self,
        ui: &mut Ui,
        id: &str,
        name: &mut Option<PlayerName>,
        taken: Option<&PlayerName>,
    ) {
        let known = self.state.roster.players().iter().rev().filter_map(|(name, _)| name.as_ref());
        let known: Vec<_> = known.filter(|&it| Some(it) != taken).take(KNOWN_NAMES).collect();
        if known.iter().all(|&it| Some(it) == name.as_ref()) {
            return;
        }
        ui.horizontal_wrapped(|ui| {
            for (index, known) in known.into_iter().enumerate() {
                let is_on = name.as_ref() == Some(known);
                if self.labelled(ui, &format!("{id}-known-{}", index + 1), known.as_str(), is_on) {
                    *name = (!is_on).then(|| known.clone());
                }
            }
        });
    }

    /// Says whether a game against the computer will be rated.
    fn rating_note(&mut self, ui: &mut Ui, setup: &GameSetup) {
        let settings = &self.state.profile.settings;
        let id = match Unrated::check(setup.house, setup.seats) {
            Err(Unrated::Players) => return,
            Err(reason) => format!("unrated-{}", reason.name()),
            Ok(_) if settings.aid <= Aid::Ghost => "rated-yes".to_owned(),
            Ok(_) => "unrated-help".to_owned(),
        };
        self.text(ui, &id, theme::note(self.words.get(&id)));
        if id == "unrated-help" {
            let unaided = Settings { aid: Aid::Ghost, ..settings.clone() };
            self.button(ui, "rated-aids-off", Command::UseSettings(unaided));
        }
    }

    fn table_choices(&mut self, ui: &mut Ui, setup: &mut GameSetup) {
        let family = setup.house.game().family();
        let presets = Preset::ALL.iter().filter(|preset| family_of(&preset.table()) == family);
        let presets = presets.map(|&preset| (preset.name(), TableChoice::Preset(preset)));
        let own = self.state.library.own_table.as_ref().map(|_| ("own", TableChoice::Own));
        let choices = presets.chain(own).map(|(name, choice)| (format!("table-{name}"), choice));
        self.pick(ui, choices, &mut setup.table);
    }

    /// Sets and the order of breaks are shown only once there is more than one game.
    fn match_format(&mut self, ui: &mut Ui, game: GameKind, format: &mut MatchFormat) {
        let clamped = |count: i32, range: std::ops::RangeInclusive<u32>| {
            (count.max(0) as u32).clamp(*range.start(), *range.end())
        };
        self.labelled_row(
            ui,
            self.words.with("match-race", &[("family", game.family().name())]),
            |hud, ui| {
                let race = hud.stepper(ui, "match-race", format.race() as i32, 1);
                *format = format.with_race(clamped(race, MatchFormat::RACES)).unwrap_or(*format);
            },
        );
        if !format.is_single_game() {
            self.labelled_row(ui, self.words.get("match-sets-to-win"), |hud, ui| {
                let sets = hud.stepper(ui, "match-sets-to-win", format.sets() as i32, 1);
                *format = format.with_sets(clamped(sets, MatchFormat::SETS)).unwrap_or(*format);
            });
            self.labelled_row(ui, self.words.get("match-breaks"), |hud, ui| {
                let orders =
                    BreakOrder::ALL.iter().map(|&it| (format!("match-breaks-{}", it.name()), it));
                hud.pick(ui, orders, &mut format.breaks);
            });
        }
        self.labelled_row(ui, self.words.get("match-lag"), |hud, ui| {
            let label =
                hud.words.get(if format.has_lag { "match-lag-on" } else { "match-lag-off" });
            format.has_lag = hud.on_or_off(ui, "match-lag", label, format.has_lag);
        });
    }

    fn house_option(&mut self, ui: &mut Ui, option: HouseOption, house: &mut HouseRules) {
        let id = format!("house-{}", option.name());
        let value = house.get(option);
        let own_side =
            Side::BOTH.into_iter().find(|side| HouseOption::OWN_POINTS[side.index()] == option);
        let wanted = match (option.values(), own_side) {
            // A side with no points of its own shows the game's, and follows them.
            (OptionValues::Number { range, step }, Some(side)) => {
                let target =
                    self.stepper(ui, &id, house.target(side), step).clamp(step, *range.end());
                if target == house.get(HouseOption::Points) { 0 } else { target }
            }
            (OptionValues::Number { range, step }, None) => {
                self.stepper(ui, &id, value, step).clamp(*range.start(), *range.end())
            }
            _ => self.on_or_off(ui, &id, self.words.option_value(option, value), value != 0).into(),
        };
        *house = house.with(option, wanted).unwrap_or(*house);
    }

    /// Returns whether the switch is to be on.
    pub(super) fn on_or_off(&mut self, ui: &mut Ui, id: &str, label: String, is_on: bool) -> bool {
        let button = Button::new(label).selected(is_on).min_size(vec2(80.0, 24.0));
        is_on != self.control(ui, id, button).clicked()
    }
}
