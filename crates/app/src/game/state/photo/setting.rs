//! Which game and which table a photo is said to show.

use std::sync::Arc;

use cueframe_game_logic::{GameKind, HouseRules, Position, TableSetup, family_of};

use super::Photo;
use crate::game::state::State;

impl State {
    /// Until there is a picture, the page begins with the game that is on the table.
    pub(in crate::game::state) fn prepare_photo(&mut self) {
        self.put_down();
        if self.photo.as_ref().is_none_or(|photo| photo.picture.is_none()) {
            self.photo = Some(Photo::new(self.current_rack(), None));
        }
    }

    /// The opening position of the game that is on the table, or else of the last one begun.
    pub(super) fn current_rack(&self) -> Position {
        let position = self.session().position();
        let setup = position.setup().without_props();
        let house = position.game_kind().map_or_else(|| setup.usual_rules(), HouseRules::new);
        Position::rack(Arc::new(setup), house, 0).unwrap_or_else(|_| {
            let game = self.profile.settings.house.game();
            Position::rack(Arc::new(TableSetup::of_preset(game.preset())), HouseRules::new(game), 0)
                .expect("every game fits on its own table")
        })
    }

    /// A table that the player has chosen stays, if the game can be played on it.
    pub(super) fn use_photo_game(&mut self, game: GameKind) {
        let Some(rack) = self.photo.as_ref().map(|photo| &photo.draft.rack) else { return };
        let is_chosen = !is_usual_for(rack.setup(), rack.game_kind());
        let setup = match is_chosen && family_of(rack.setup().table()) == game.family() {
            true => TableSetup::clone(rack.setup()),
            false => TableSetup::of_preset(game.preset()),
        };
        self.use_photo_rack(setup, HouseRules::new(game));
    }

    pub(super) fn use_photo_table(&mut self, setup: TableSetup) {
        let house = self.photo.as_ref().and_then(|photo| photo.draft.rack.house());
        let house = house.filter(|house| house.game().family() == family_of(setup.table()));
        let house = house.unwrap_or_else(|| setup.usual_rules());
        self.use_photo_rack(setup, house);
    }

    fn use_photo_rack(&mut self, setup: TableSetup, house: HouseRules) {
        match (Position::rack(Arc::new(setup), house, 0), &mut self.photo) {
            (Ok(rack), Some(photo)) => {
                photo.next_rack = None;
                photo.select(None);
                photo.change(|draft| draft.use_rack(rack));
            }
            (Err(error), _) => self.panels.show_error(self.words.rack_error(&error)),
            (Ok(_), None) => {}
        }
    }
}

/// Whether `setup` is the table that `game` comes with, rather than one that the player chose.
fn is_usual_for(setup: &TableSetup, game: Option<GameKind>) -> bool {
    setup.spec.name.is_none() && setup.spec.preset() == game.map(GameKind::preset)
}
