//! Sharing what is on the table as a link, and opening one.

use cueframe_formats::Problem;
use cueframe_formats::online::RoomLink;
use cueframe_formats::session::link::{Link, NO_PAGE};
use cueframe_game_logic::{PuzzleRequest, Session, Submission};

use super::State;
use crate::game::Effect;

impl State {
    /// Shares the shot that is being watched, or else the puzzle, or else the position.
    pub(super) fn share(&mut self) {
        let (link, id) = match (self.phase.playback(), &self.current.puzzle) {
            (Some(playback), _) => {
                let play = playback.played.action.and_then(|action| action.play());
                (Link::Shot(playback.played.before.clone(), play), "share-shot")
            }
            (None, Some(attempt)) => {
                let puzzle = &attempt.puzzle;
                (Link::Puzzle(puzzle.position().clone(), puzzle.task()), "share-puzzle")
            }
            (None, None) => {
                (Link::Position(self.position().clone(), self.stroke()), "share-position")
            }
        };
        match link.write(self.address.as_deref().unwrap_or(NO_PAGE)) {
            Ok(text) => {
                self.effects.push(Effect::Share(text));
                self.panels.show_notice(self.words.get(id));
            }
            Err(problem) => self.show_link_problem(&problem),
        }
    }

    pub(super) fn open_link(&mut self, text: &str) {
        if RoomLink::is_meant_by(text) {
            return self.follow_link(RoomLink::read(text).ok());
        }
        match Link::read(text) {
            Ok(link) => self.show_link(link),
            Err(problem) => self.show_link_problem(&problem),
        }
    }

    /// A game in progress waits, and a layout of the player's own goes to the library.
    pub(super) fn show_link(&mut self, link: Link) {
        self.put_down();
        self.show_dialog(None);
        match link {
            Link::Position(position, stroke) => self.practise_from(&position, stroke),
            Link::Puzzle(position, task) => {
                self.practise_from(&position, None);
                self.ask_for_puzzle(PuzzleRequest::Shared(position, task));
            }
            Link::Shot(position, play) => {
                let mut session = Session::practice(position, None);
                let submission = play.map_or(Submission::LetRun, Submission::AsWritten);
                match session.submit(session.shooter(), submission) {
                    Ok(_) => self.review_file(session),
                    Err(error) => self.panels.show_error(self.words.action_error(&error)),
                }
            }
        }
    }

    fn show_link_problem(&mut self, problem: &Problem) {
        let error = self.words.problem("", problem);
        self.panels.show_error(self.words.with("file-failed", &[("error", &error)]));
    }
}
