//! From a photo of a table to the coach's answer, and on to the practice table.
//!
//! The picture lives here and in the jobs that read it. Only the position ever leaves.

mod correct;
mod draft;
mod framing;

use std::sync::Arc;

use cueframe_formats::settings::Slot;
use cueframe_game_logic::{GameKind, HouseRules, Mark, Position, Session, TableSetup, family_of};
use cueframe_vision::Picture;
use egui::ColorImage;
use glam::DVec2;

pub(crate) use self::draft::{BallOn, Draft, Fit, Flaw, MarkedBall, Unfitted};
pub(crate) use self::framing::Framing;
use super::{Hints, Revision, State};
use crate::game::command::{
    CameraCommand, Command, Correction, Dialog, Handle, PhotoCommand, PhotoStep,
};
use crate::game::job::{PhotoAnswer, PhotoFault, PhotoJob, SharedPicture};
use crate::game::{Effect, Job};
use crate::storage::{PictureBytes, PictureFile};

/// A photo is taken to be of a game's position if no ball is further off than this, in metres.
const SAME_PLACE: f64 = 0.06;

/// It is kept while its page is closed, so that the player can come back to it.
pub(crate) struct Photo {
    pub(crate) picture: Option<ShownPicture>,
    pub(crate) step: PhotoStep,
    pub(crate) draft: Draft,
    /// What the draft comes to, as of `revision`.
    pub(crate) position: Result<Position, Flaw>,
    revision: Revision,
    past: Vec<Draft>,
    future: Vec<Draft>,
    pub(crate) selected: Option<Handle>,
    /// While the selection is being moved, the pixels from the pointer to it.
    pub(crate) grip: Option<DVec2>,
    /// Whether settling one doubtful ball selects the next.
    is_checking: bool,
    pub(crate) framing: Framing,
    /// The game that the picture being opened is of, where that is not the draft's.
    next_rack: Option<Position>,
    /// The revision that the reading under way is for.
    reading_of: Revision,
    /// Where a ball has just been added, until a job has been asked for its true centre.
    unsnapped: Option<DVec2>,
}

pub(crate) struct ShownPicture {
    pixels: SharedPicture,
    /// The same pixels, as the renderer takes them.
    pub(crate) image: Arc<ColorImage>,
    /// The width and the height of the whole upright picture, in which all pixels are counted.
    pub(crate) size: DVec2,
}

/// Why photos cannot be used just now.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PhotoBar {
    RatedGame,
    /// The online room allows no hints.
    OnlineGame,
}

impl ShownPicture {
    fn of(pixels: SharedPicture) -> Self {
        let picture: &Picture = &pixels.0;
        let image =
            ColorImage::from_rgb(picture.working_size().map(|it| it as usize), picture.rgb());
        let size = DVec2::from(picture.size().map(f64::from));
        Self { pixels, image: Arc::new(image), size }
    }
}

impl Photo {
    fn new(rack: Position, picture: Option<ShownPicture>) -> Self {
        let size = picture.as_ref().map_or(DVec2::ONE, |picture| picture.size);
        Self {
            step: if picture.is_some() { PhotoStep::Check } else { PhotoStep::Choose },
            picture,
            draft: Draft::new(rack, size),
            position: Err(Flaw::NoTable),
            revision: Revision::default(),
            past: Vec::new(),
            future: Vec::new(),
            selected: None,
            grip: None,
            is_checking: false,
            framing: Framing::whole(size),
            next_rack: None,
            reading_of: Revision::default(),
            unsnapped: None,
        }
    }

    /// Notes a change of the draft.
    fn revise(&mut self) {
        self.revision.0 += 1;
        self.position = self.draft.position();
        if self.step == PhotoStep::Answer && self.position.is_err() {
            self.step = PhotoStep::Check;
        }
    }

    fn take_reading(&mut self, answer: PhotoAnswer) {
        let Some(size) = self.picture.as_ref().map(|picture| picture.size) else { return };
        let had_table = self.draft.fit.is_ok();
        if let PhotoAnswer::Found(found) = answer {
            self.draft.take_in(found);
            if !had_table {
                self.framing = Framing::table(self.draft.corners, size);
            }
        } else if self.draft.has_own_corners {
            self.draft.give_up(Unfitted::Misfit);
        } else {
            self.draft.give_up(Unfitted::NotFound);
            self.framing = Framing::whole(size);
        }
        // The balls are in a new order.
        self.select(self.selected.filter(|it| matches!(it, Handle::Corner(_))));
        self.revise();
    }
}

impl State {
    /// The photo, if its page is open.
    pub(crate) fn open_photo(&self) -> Option<&Photo> {
        self.photo.as_ref().filter(|_| self.panels.dialog == Some(Dialog::Photo))
    }

    pub(crate) fn is_opening_photo(&self) -> bool {
        self.searches.photo_opening.is_some()
    }

    /// A photo of the screen would be a way round the ban on help.
    pub(crate) fn photo_bar(&self) -> Option<PhotoBar> {
        if self.bars_help() {
            return Some(PhotoBar::OnlineGame);
        }
        let game = self.session();
        let is_under_way = !game.plays().is_empty() && game.position().state().winner.is_none();
        (is_under_way && game.rated_level().is_ok()).then_some(PhotoBar::RatedGame)
    }

    /// Until there is a picture, the page begins with the game that is on the table.
    pub(super) fn prepare_photo(&mut self) {
        self.put_down();
        if self.photo.as_ref().is_none_or(|photo| photo.picture.is_none()) {
            self.photo = Some(Photo::new(self.current_rack(), None));
        }
    }

    /// Opens the picture that the command line names, as one of `table` if it names that too.
    pub(crate) fn start_with_photo(&mut self, file: PictureFile, table: Option<TableSetup>) {
        self.show_dialog(Some(Dialog::Photo));
        table.into_iter().for_each(|table| self.use_photo_table(table));
        self.open_photo_file(file);
    }

    pub(super) fn open_photo_file(&mut self, file: PictureFile) {
        self.open_picture(match file {
            PictureFile::Read(bytes) => Ok(PhotoJob::Decode(bytes)),
            PictureFile::TooLarge => Err(PhotoFault::TooLarge),
        });
    }

    pub(crate) fn paste_photo(&mut self, image: &ColorImage) {
        let size = image.resolution().map(|side| u32::try_from(side).unwrap_or(u32::MAX));
        let pixels =
            || PictureBytes(Arc::new(image.pixels().iter().flat_map(|it| it.to_array()).collect()));
        self.open_picture(match image.pixels().len() as u64 <= Picture::MAX_PIXELS {
            true => Ok(PhotoJob::Paste(size, pixels())),
            false => Err(PhotoFault::TooLarge),
        });
    }

    /// What a command for the table means while the photo's page hides it.
    pub(super) fn for_photo(&self, command: Command) -> Command {
        let Some(photo) = self.open_photo() else { return command };
        let is_checking = photo.step == PhotoStep::Check;
        let is_reading = self.is_opening_photo() || (is_checking && photo.draft.is_due);
        #[expect(clippy::wildcard_enum_match_arm, reason = "the rest mean what they always do")]
        match command {
            Command::Undo => Correction::Undo.into(),
            Command::Redo => Correction::Redo.into(),
            Command::Camera(CameraCommand::Pinch { factor, from, to }) => {
                PhotoCommand::Pinch { factor, from, to }.into()
            }
            Command::Confirm | Command::Cancel if self.photo_bar().is_some() => command,
            Command::Cancel if photo.grip.is_some() => Correction::Undo.into(),
            Command::Confirm | Command::Cancel if photo.selected_ball().is_some() => {
                Correction::Select(None).into()
            }
            Command::Cancel if is_reading => PhotoCommand::Stop.into(),
            Command::Confirm | Command::Cancel
                if photo.step == PhotoStep::Choose && photo.picture.is_some() && !is_reading =>
            {
                PhotoCommand::GoTo(PhotoStep::Check).into()
            }
            Command::Confirm if is_reading => Correction::LetGo.into(),
            Command::Confirm => match photo.step {
                PhotoStep::Choose => PhotoCommand::Browse { by_camera: false }.into(),
                PhotoStep::Check if photo.draft.fit.is_err() => Correction::UseCorners.into(),
                PhotoStep::Check => PhotoCommand::GoTo(PhotoStep::Answer).into(),
                PhotoStep::Answer => PhotoCommand::Play.into(),
            },
            _ => command,
        }
    }

    pub(super) fn change_photo(&mut self, command: PhotoCommand) {
        let Some(photo) = &mut self.photo else { return };
        match command {
            PhotoCommand::Browse { by_camera } => {
                self.effects.push(Effect::ChoosePhoto { by_camera });
            }
            PhotoCommand::Stop => {
                if self.searches.photo_opening.take().is_none() && photo.draft.is_due {
                    photo.draft.give_up(Unfitted::Unread);
                    photo.select(None);
                    photo.revise();
                }
                photo.next_rack = None;
            }
            PhotoCommand::Forget => {
                *photo = Photo::new(photo.draft.rack.clone(), None);
                self.drop_photo_searches();
            }
            PhotoCommand::GoTo(step) => {
                photo.let_go();
                photo.select(None);
                if photo.picture.is_some() && (step != PhotoStep::Answer || photo.position.is_ok())
                {
                    photo.step = step;
                }
            }
            PhotoCommand::UseGame(game) => {
                let setup = photo.draft.rack.setup();
                let setup = match family_of(setup.table()) == game.family() {
                    true if is_usual_for(setup, photo.draft.rack.game_kind()) => None,
                    true => Some(TableSetup::clone(setup)),
                    false => None,
                };
                let setup = setup.unwrap_or_else(|| TableSetup::of_preset(game.preset()));
                self.use_photo_rack(setup, HouseRules::new(game));
            }
            PhotoCommand::UseTable(choice) => {
                self.library.table(choice).into_iter().for_each(|it| self.use_photo_table(it));
            }
            PhotoCommand::UseBallOn(ball_on) => photo.change(|draft| draft.ball_on = ball_on),
            PhotoCommand::Correct(correction) if photo.picture.is_some() => {
                photo.correct(correction)
            }
            PhotoCommand::Correct(_) => {}
            PhotoCommand::Pinch { factor, from, to } => photo.framing.pinch(factor, from, to),
            PhotoCommand::ShowHint(index) => {
                let hints = self.searches.photo_hints.as_mut();
                let hints = hints.filter(|hints| index < hints.shown.strokes.len());
                hints.into_iter().for_each(|hints| hints.taken = Some(index));
            }
            PhotoCommand::ShowBetterHints => {
                self.searches.photo_hints.iter_mut().for_each(Hints::show_better)
            }
            PhotoCommand::Play => self.play_photo(),
        }
    }

    /// Takes in what the photo's jobs have found, and starts those that are due.
    pub(super) fn refresh_photo(&mut self) {
        let opened = self.searches.photo_opening.take_if(|job| job.answer.is_some());
        match opened.and_then(|job| job.answer) {
            Some(PhotoAnswer::Opened(picture)) => self.use_picture(picture),
            Some(PhotoAnswer::Refused(fault)) => self.refuse_picture(fault),
            Some(_) | None => {}
        }
        self.refresh_photo_snap();
        self.refresh_photo_reading();
        self.refresh_photo_hints();
    }

    fn refresh_photo_snap(&mut self) {
        let Some(photo) = &mut self.photo else { return };
        let answered = self.searches.photo_snap.take_if(|(_, job)| job.answer.is_some());
        if let Some((tapped, job)) = answered
            && let Some(PhotoAnswer::Snapped(Some((kind, pixel)))) = job.answer
        {
            photo.draft.snap(tapped, kind, pixel.into());
            photo.revise();
        }
        let Some(tapped) = photo.unsnapped.take() else { return };
        if let Some((picture, known)) = photo.picture.as_ref().zip(photo.draft.all_but(tapped)) {
            let picture = picture.pixels.clone();
            let rack = photo.draft.rack.clone();
            let job = PhotoJob::Snap { picture, rack, known, tapped: tapped.to_array() };
            self.searches.photo_snap = Some((tapped, self.searches.start(Job::Photo(job))));
        }
    }

    fn refresh_photo_reading(&mut self) {
        let Some(photo) = &mut self.photo else { return };
        let reading = &mut self.searches.photo_reading;
        reading.take_if(|_| photo.reading_of != photo.revision);
        if let Some(answer) = reading.take_if(|job| job.answer.is_some()).and_then(|it| it.answer) {
            photo.take_reading(answer);
        }
        let is_wanted = reading.is_none() && photo.draft.is_due && photo.grip.is_none();
        if let Some(picture) = photo.picture.as_ref().filter(|_| is_wanted) {
            let Draft { rack, corners, has_own_corners, .. } = &photo.draft;
            let job = PhotoJob::Read {
                picture: picture.pixels.clone(),
                rack: rack.clone(),
                corners: has_own_corners.then(|| corners.map(|corner| corner.to_array())),
            };
            photo.reading_of = photo.revision;
            self.searches.photo_reading = Some(self.searches.start(Job::Photo(job)));
        }
    }

    fn refresh_photo_hints(&mut self) {
        let Some(revision) = self.photo.as_ref().map(|photo| photo.revision) else { return };
        let skill = self.profile.settings.skill;
        let kept = self.searches.photo_hints.take().filter(|it| it.is_for(revision, skill));
        let answering = self.open_photo().filter(|photo| photo.step == PhotoStep::Answer);
        let position = answering.and_then(|photo| photo.position.clone().ok());
        let Some(position) = position.filter(|_| self.photo_bar().is_none()) else {
            // The player comes back to the advice that they left.
            self.searches.photo_hints = kept.and_then(Hints::settled);
            return;
        };
        if self.unhelped_game().is_some_and(|game| is_photo_of(&position, game)) {
            self.change_photo(PhotoCommand::Forget);
            return self.panels.show_error(self.words.get("online-no-help"));
        }
        let other = self.other_table.as_ref().map(|(table, _)| &table.session);
        if other
            .into_iter()
            .chain([self.offline_session()])
            .any(|game| is_photo_of(&position, game))
        {
            self.mark_game(Mark::Practice);
        }
        let session = Session::practice(position, None);
        let hints = Hints::continued(kept, &mut self.searches, &session, revision, skill);
        self.searches.photo_hints = Some(hints);
    }

    /// The last picture stays until the new one has opened, so a bad file loses no corrections.
    fn open_picture(&mut self, job: Result<PhotoJob, PhotoFault>) {
        let next_rack = self.open_photo().is_none().then(|| self.current_rack());
        if next_rack.is_some() {
            self.show_dialog(Some(Dialog::Photo));
        }
        self.panels.notice = None;
        self.searches.photo_opening = None;
        if let Some(photo) = &mut self.photo {
            photo.let_go();
            photo.select(None);
            photo.step = PhotoStep::Choose;
            photo.next_rack = next_rack;
        }
        match job {
            Ok(job) => self.searches.photo_opening = Some(self.searches.start(Job::Photo(job))),
            Err(fault) => self.refuse_picture(fault),
        }
    }

    fn use_picture(&mut self, picture: SharedPicture) {
        let Some(last) = self.photo.take() else { return };
        let rack = last.next_rack.unwrap_or(last.draft.rack);
        let mut photo = Photo::new(rack, Some(ShownPicture::of(picture)));
        // A player keeps the same ball or group from one photo of a game to the next.
        if BallOn::choices(&photo.draft.rack).contains(&last.draft.ball_on) {
            photo.draft.ball_on = last.draft.ball_on;
        }
        self.photo = Some(photo);
        self.drop_photo_searches();
    }

    fn refuse_picture(&mut self, fault: PhotoFault) {
        self.panels.show_error(self.words.photo_fault(fault));
    }

    fn drop_photo_searches(&mut self) {
        self.searches.photo_opening = None;
        self.searches.photo_reading = None;
        self.searches.photo_snap = None;
        self.searches.photo_hints = None;
    }

    /// The opening position of the game that is on the table, or else of the last one begun.
    fn current_rack(&self) -> Position {
        let position = self.session().position();
        let setup = position.setup().without_props();
        let house = position.game_kind().map_or_else(|| setup.usual_rules(), HouseRules::new);
        Position::rack(Arc::new(setup), house, 0).unwrap_or_else(|_| {
            let game = self.profile.settings.house.game();
            Position::rack(Arc::new(TableSetup::of_preset(game.preset())), HouseRules::new(game), 0)
                .expect("every game fits on its own table")
        })
    }

    fn use_photo_table(&mut self, setup: TableSetup) {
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

    /// Goes to the practice table with the stroke that is shown, seen from where the photo was.
    fn play_photo(&mut self) {
        let Some(photo) = self.photo.as_ref().filter(|_| self.photo_bar().is_none()) else {
            return;
        };
        let (Ok(position), Ok(fit)) = (photo.position.clone(), photo.draft.fit) else { return };
        let hint = self.searches.photo_hints.as_ref().and_then(Hints::lit);
        let play = hint.map(|hint| hint.advice.suggestion.play);
        self.show_dialog(None);
        self.use_slot(Slot::Practice);
        self.show_drawer(None);
        self.practise_from(&position, None);
        play.into_iter().for_each(|play| self.set_play(play));
        self.view.camera.look_from(fit.camera.position().as_vec3());
        self.panels.show_notice(self.words.get("photo-on-table"));
        self.start_confirm_cooldown();
    }
}

/// Whether `setup` is the table that `game` comes with, rather than one that the player chose.
fn is_usual_for(setup: &TableSetup, game: Option<GameKind>) -> bool {
    setup.spec.name.is_none() && setup.spec.preset() == game.map(GameKind::preset)
}

/// Whether `seen` is how the balls lie in a game under way, from either end of the table.
fn is_photo_of(seen: &Position, game: &Session) -> bool {
    let [seen, state] = [seen, game.position()].map(Position::state);
    let lies_so = |way: f64| {
        (0..state.balls.len()).all(|ball| {
            let place = way * state.place(ball);
            (0..seen.balls.len()).any(|other| seen.place(other).distance(place) < SAME_PLACE)
        })
    };
    game.seats().is_some() && !game.plays().is_empty() && (lies_so(1.0) || lies_so(-1.0))
}
