//! The practice table: setting up, lessons and tuning.

use std::sync::Arc;

use cueframe_physics::{Model, Params, Stroke};

use super::history::Adjustment;
use super::{Moment, State};
use crate::desktop::aim::Aim;
use crate::desktop::command::{PracticeCommand, after};
use crate::keep::Shelf;
use crate::lessons::Lesson;
use crate::session::{Edit, Position, Session, Slot, Thing, Venue};

impl State {
    pub(super) fn practise(&mut self, command: PracticeCommand) {
        if self.slot() != Slot::Practice {
            return;
        }
        let venue = Arc::clone(self.now.session.position.venue());
        match command {
            PracticeCommand::Edit(edit) => self.edit(edit),
            PracticeCommand::Select(thing) => self.selected = thing,
            PracticeCommand::SelectNext => {
                self.selected = after(self.position().things(), self.selected)
            }
            PracticeCommand::RemoveSelected => {
                self.selected.into_iter().for_each(|thing| self.edit(Edit::Remove(thing)));
            }
            PracticeCommand::UseTable(choice) => self.practise_on(self.venue_for(choice)),
            PracticeCommand::Tune(parameter, value) => {
                let (mut params, range) = (*venue.params(), parameter.range());
                if params.set(parameter, value.clamp(*range.start(), *range.end())).is_ok() {
                    self.use_params(params, Some(Adjustment::Parameter(parameter)));
                }
            }
            PracticeCommand::ResetPhysics => {
                self.use_params(venue.usual_params(venue.params().model()), None);
            }
            PracticeCommand::Study(lesson) => self.study(lesson),
            PracticeCommand::LeaveLesson => (self.now.lesson, self.now.passed) = (None, None),
            PracticeCommand::TurnPage(pages) => {
                self.show_page(self.pages.1.saturating_add_signed(pages))
            }
        }
    }

    /// Goes to the practice table with this position on it. The stroke is played as written.
    pub(super) fn practise_from(&mut self, position: &Position, stroke: Option<Stroke>) {
        self.use_slot(Slot::Practice);
        let session = Session::practice(position.for_practice(), stroke);
        let mut moment = Moment::of(session);
        moment.aim.as_written = stroke.is_some();
        self.remember();
        self.go_to(moment);
    }

    /// As [`practise_from`](Self::practise_from), where the player has not asked to clear the
    /// practice table: a layout of their own goes to the library first.
    pub(super) fn take_to_practice(&mut self, position: &Position, stroke: Option<Stroke>) {
        let was_away = self.slot() == Slot::Game;
        self.use_slot(Slot::Practice);
        if was_away && self.now.is_handmade {
            let name = self.words.get("slot-practice");
            match self.store.shelve(Shelf::Positions, &name, &self.now.session) {
                Ok(entry) => self.tell(self.words.with("file-set-aside", &[("name", &entry.name)])),
                Err(error) => self.cannot_save(&error),
            }
        }
        self.practise_from(position, stroke);
    }

    /// The balls stay if the table has the same shape, and are racked if not.
    pub(super) fn practise_on(&mut self, venue: Venue) {
        self.use_slot(Slot::Practice);
        let here = self.now.session.position.clone();
        let old = here.venue();
        if old.spec.table() == *venue.table() && old.spec.ball() == venue.spec.ball() {
            self.change_position(here.at_venue(old.specified_as(&venue)), None);
            return self.now.other_model = None;
        }
        let house = venue.usual_rules();
        match Position::rack(Arc::new(venue), house, self.next_seed().into()) {
            Ok(position) => self.practise_from(&position, None),
            Err(error) => self.complain(self.words.rack_error(&error)),
        }
    }

    pub(super) fn show_page(&mut self, page: usize) {
        if let Some(scene) = self.pages.0.get(page).cloned() {
            self.pages.1 = page;
            self.practise_from(&scene.position, scene.stroke);
        }
    }

    pub(super) fn next_model(&mut self) {
        let model = self.now.session.position.venue().params().model();
        self.use_model(after(Model::ALL.iter().copied(), Some(model)).unwrap_or(model));
    }

    pub(super) fn use_model(&mut self, model: Model) {
        let venue = self.now.session.position.venue();
        if model != venue.params().model() {
            let kept = self.now.other_model.filter(|params| params.model() == model);
            let (left, params) =
                (*venue.params(), kept.unwrap_or_else(|| venue.usual_params(model)));
            self.use_params(params, None);
            self.now.other_model = Some(left);
            self.tell(self.words.get(&format!("model-{}-in-use", model.name())));
        }
    }

    /// The position is no longer what the last shot left, nor what a lesson or a scene sets.
    pub(super) fn leave_last_shot(&mut self) {
        (self.now.last, self.now.lesson, self.now.passed, self.now.call) = (None, None, None, None);
        (self.now.aim.as_written, self.now.is_handmade) = (false, true);
    }

    /// The last shot can still be tried again, but no longer counts toward a lesson.
    fn use_params(&mut self, params: Params, adjusting: Option<Adjustment>) {
        self.end_playback();
        self.history.push(self.now.clone(), adjusting);
        self.now.session.position = self.now.session.position.under(params);
        (self.now.lesson, self.now.passed) = (None, None);
    }

    fn change_position(&mut self, position: Position, adjusting: Option<Adjustment>) {
        self.end_playback();
        self.history.push(self.now.clone(), adjusting);
        self.now.session.position = position;
        self.leave_last_shot();
    }

    fn edit(&mut self, mut edit: Edit) {
        if let Edit::Rack(seed) = &mut edit {
            *seed = self.next_seed().into();
        }
        let position = &self.now.session.position;
        let (balls, props) = (position.balls().len(), position.venue().props().len());
        let (selected, adjusting) = match edit {
            Edit::AddBall(_) => (Some(Thing::Ball(balls)), None),
            Edit::AddProp(_) => (Some(Thing::Prop(props)), None),
            Edit::Remove(_) | Edit::Clear | Edit::Rack(_) => (None, None),
            Edit::Move(thing, _) => (Some(thing), Some(Adjustment::Thing(thing))),
            Edit::ReplaceProp(prop, _) => {
                (self.selected, Some(Adjustment::Thing(Thing::Prop(prop))))
            }
            Edit::FreezeToCushion(_) | Edit::FreezeToBall(_) => (self.selected, None),
            Edit::MakeCueBall(_) | Edit::JudgeBy(_) => (self.selected, None),
        };
        let starts_afresh = matches!(edit, Edit::Rack(_) | Edit::MakeCueBall(_));
        match position.edited(edit) {
            Ok(edited) => {
                self.change_position(edited, adjusting);
                self.selected = selected;
                if starts_afresh {
                    self.now.aim = self.now.aim.for_turn(self.position());
                }
            }
            Err(refusal) => self.complain(self.words.refusal(refusal)),
        }
    }

    /// A ready shot comes with its stroke, and a drill leaves it to be found.
    fn study(&mut self, lesson: Lesson) {
        self.practise_from(&lesson.position(), None);
        self.now.lesson = Some(lesson);
        if Lesson::READY.contains(&lesson) {
            self.now.aim = Aim::of(lesson.stroke());
        }
    }
}
