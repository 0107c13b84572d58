//! From a photo of a table to the coach's answer, and on to the practice table.
//!
//! The picture lives here and in the jobs that read it. Only the position ever leaves.

mod correct;
mod draft;
mod framing;
mod jobs;
mod setting;

use std::sync::Arc;

use cueframe_formats::settings::Slot;
use cueframe_game_logic::Position;
use cueframe_vision::Picture;
use egui::ColorImage;
use glam::DVec2;

pub(crate) use self::draft::{BallOn, Draft, Fit, Flaw, MarkedBall, Unfitted};
pub(crate) use self::framing::Framing;
use super::{Hints, Revision, State};
use crate::game::Effect;
use crate::game::command::{
    CameraCommand, Command, Correction, Dialog, FileCommand, Handle, PhotoCommand, PhotoStep,
};
use crate::game::job::{PhotoAnswer, SharedPicture};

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
            self.draft.take_in(*found);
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

    /// A photo of the screen would be a way round the ban on help.
    pub(crate) fn photo_bar(&self) -> Option<PhotoBar> {
        if self.bars_help() {
            return Some(PhotoBar::OnlineGame);
        }
        let game = self.session();
        let is_under_way = !game.plays().is_empty() && game.position().state().winner.is_none();
        (is_under_way && game.rated_level().is_ok()).then_some(PhotoBar::RatedGame)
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
            Command::File(FileCommand::Copy | FileCommand::Share | FileCommand::Save(..)) => {
                PhotoCommand::Keep.into()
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
                self.use_photo_game(game);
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
            PhotoCommand::Keep => self.panels.show_notice(self.words.get("photo-keep")),
            PhotoCommand::Play => self.play_photo(),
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
