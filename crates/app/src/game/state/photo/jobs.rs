//! The slow work on a photo: opening it, reading it, and asking the coach about it.

use std::sync::Arc;

use cueframe_game_logic::{Mark, Position, Session, TableSetup};
use cueframe_vision::Picture;
use egui::ColorImage;

use super::{BallOn, Draft, Photo, ShownPicture};
use crate::game::Job;
use crate::game::command::{Dialog, PhotoCommand, PhotoStep};
use crate::game::job::{PhotoAnswer, PhotoFault, PhotoJob, SharedPicture};
use crate::game::state::{Hints, State};
use crate::storage::{PictureBytes, PictureFile};

/// A photo is taken to be of a game's position if no ball is further off than this, in metres.
const SAME_PLACE: f64 = 0.06;

impl State {
    pub(crate) fn is_opening_photo(&self) -> bool {
        self.searches.photo_opening.is_some()
    }

    /// Opens the picture that the command line names, as one of `table` if it names that too.
    pub(crate) fn start_with_photo(&mut self, file: PictureFile, table: Option<TableSetup>) {
        self.show_dialog(Some(Dialog::Photo));
        table.into_iter().for_each(|table| self.use_photo_table(table));
        self.open_photo_file(file);
    }

    pub(in crate::game::state) fn open_photo_file(&mut self, file: PictureFile) {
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

    /// Takes in what the photo's jobs have found, and starts those that are due.
    pub(in crate::game::state) fn refresh_photo(&mut self) {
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

    pub(super) fn drop_photo_searches(&mut self) {
        self.searches.photo_opening = None;
        self.searches.photo_reading = None;
        self.searches.photo_snap = None;
        self.searches.photo_hints = None;
    }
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
