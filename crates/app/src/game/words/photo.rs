//! What the page for photos says: where things stand, and what to do about it.

use cueframe_vision::Picture;

use super::{Words, percent};
use crate::game::command::PhotoStep;
use crate::game::job::PhotoFault;
use crate::game::state::{Flaw, Photo, PhotoBar, State, Unfitted};

impl Words {
    pub(in crate::game) fn photo_fault(&self, fault: PhotoFault) -> String {
        let id = match fault {
            PhotoFault::Heic => "photo-heic",
            PhotoFault::Unsupported => "photo-unsupported",
            PhotoFault::Damaged => "photo-damaged",
            PhotoFault::TooLarge => "photo-too-large",
            PhotoFault::TooSmall => "photo-too-small",
        };
        let megapixels = (Picture::MAX_PIXELS / 1_000_000).to_string();
        let mebibytes = (Picture::MAX_BYTES >> 20).to_string();
        self.with(id, &[("megapixels", &megapixels), ("mebibytes", &mebibytes)])
    }

    /// The one thing that the player most needs to know on the page.
    pub(in crate::game) fn photo_status(&self, state: &State, photo: &Photo) -> String {
        if let Some(bar) = state.photo_bar() {
            return self.get(match bar {
                PhotoBar::RatedGame => "photo-not-when-rated",
                PhotoBar::OnlineGame => "online-no-help",
            });
        }
        match photo.step {
            PhotoStep::Choose if state.is_opening_photo() => self.get("photo-opening"),
            PhotoStep::Choose => self.get("photo-about"),
            PhotoStep::Check => self.photo_check(photo),
            PhotoStep::Answer => {
                let hints = state.searches.photo_hints.as_ref();
                match hints.and_then(|hints| hints.lit()) {
                    Some(hint) => {
                        let [title, purpose, how] = self.hint(hint);
                        format!("{title}, {}. {purpose} {how}", percent(hint.advice.success()))
                    }
                    None if hints.is_none_or(|it| it.is_searching()) => self.get("hints-searching"),
                    None => self.get("advice-none"),
                }
            }
        }
    }

    /// What is still a guess in the position that the coach answers, if anything is.
    pub(in crate::game) fn photo_doubt(&self, photo: &Photo) -> Option<String> {
        let count = photo.draft.doubtful().count();
        if photo.draft.fit.is_ok_and(|fit| !fit.is_sure) && !photo.draft.has_own_corners {
            return Some(self.get("photo-table-doubtful"));
        }
        (count > 0).then(|| self.with("photo-doubtful", &[("count", &count.to_string())]))
    }

    fn photo_check(&self, photo: &Photo) -> String {
        let draft = &photo.draft;
        let fit = match draft.fit {
            _ if draft.is_due && draft.has_own_corners => return self.get("photo-finding-balls"),
            _ if draft.is_due => return self.get("photo-finding"),
            Err(Unfitted::Unread) => return self.get("photo-stopped"),
            Err(Unfitted::NotFound) => return self.get("photo-no-table"),
            Err(Unfitted::Misfit) => return self.get("photo-misfit"),
            Ok(fit) => fit,
        };
        let flaw = photo.position.as_ref().err().map(|flaw| self.photo_flaw(flaw));
        let found = || self.with("photo-found", &[("count", &draft.balls.len().to_string())]);
        let sentences = match (flaw, self.photo_doubt(photo)) {
            (None, None) => [Some(found()), None],
            (flaw, doubt) => [flaw, doubt],
        };
        let numbers = fit.is_unnumbered.then(|| self.get("photo-unnumbered"));
        sentences.into_iter().chain([numbers]).flatten().collect::<Vec<_>>().join(" ")
    }

    fn photo_flaw(&self, flaw: &Flaw) -> String {
        match flaw {
            Flaw::NoTable => self.get("photo-no-table"),
            Flaw::NoCueBall(kind) => self.with("photo-no-cue-ball", &[("ball", &self.ball(*kind))]),
            Flaw::Crowded => self.get("photo-crowded"),
            Flaw::Balls(error, _) => {
                let fix =
                    if error.ball().is_some() { "photo-fix-extra" } else { "photo-fix-missing" };
                format!("{} {}", self.state_error(error), self.get(fix))
            }
        }
    }
}
