//! A walk by finger through every screen of the game, for the tests and for the pictures.

use cueframe_render::Renderer;
use egui::{Event, vec2};

use crate::hand::TO_TOP;
use crate::line::{Club, Fault};
use crate::photographer::POOL;
use crate::seat::Seat;

/// Calls `look` at each screen, with its name. The seat must be a new player's, on a phone.
pub(crate) fn tour<R: Renderer>(
    seat: &mut Seat<R>,
    language: &str,
    mut look: impl FnMut(&mut Seat<R>, &str),
) {
    seat.touch(&format!("language-{language}"));
    look(seat, "welcome");
    seat.touch("kind-9-ball");
    seat.touch("welcome-start");
    look(seat, "lead");
    seat.touch("lead-skip");
    game(seat, &mut look);
    practice(seat, &mut look);
    photo(seat, &mut look);
    online(seat, &mut look);
    seat.by_menu(&["dialog-library"]);
    look(seat, "library");
    seat.touch("library-replays-1-more");
    look(seat, "library-actions");
    seat.touch("dialog-close");
    for (dialog, name) in [("dialog-history", "history"), ("dialog-help", "help")] {
        seat.by_menu(&[dialog]);
        look(seat, name);
        seat.touch("dialog-close");
    }
    seat.by_menu(&["dialog-settings"]);
    look(seat, "settings");
    seat.touch("settings-show-overlay");
    seat.touch("dialog-close");
    look(seat, "overlay");
}

fn game<R: Renderer>(seat: &mut Seat<R>, look: &mut impl FnMut(&mut Seat<R>, &str)) {
    seat.by_menu(&["dialog-new-game", "kind-8-ball", "new-game-second-person", "match-race-more"]);
    seat.scroll(TO_TOP);
    look(seat, "new-game");
    seat.touch("match-race-less");
    seat.touch("new-game-first-name");
    seat.send(vec![Event::Text("Minji".to_owned())]);
    seat.touch("new-game-start");
    look(seat, "play");
    seat.touch("stroke-open");
    look(seat, "stroke");
    // So soft a break is not legal, and the other player is offered the table.
    let cue = seat.find("dial-pull").expect("there is a cue to pull").center_top();
    seat.swipe(cue + vec2(0.0, 10.0), cue + vec2(0.0, 125.0));
    seat.wait(600.0);
    look(seat, "offer");
    let answer = seat.app.controls().iter().find(|(id, _)| id.starts_with("choice-"));
    seat.touch(&answer.expect("there is an offer").0.clone());
    look(seat, "calls");
    seat.touch("tool-view");
    seat.touch("tool-view");
    look(seat, "cue-view");
    seat.touch("tool-view");
    seat.touch("tool-hint");
    while seat.find("hint-1").is_none() && !seat.jobs.is_empty() {
        seat.wait_for_answers();
    }
    seat.touch("hint-1");
    look(seat, "hints");
    seat.touch("drawer-close");
    seat.by_menu(&["tool-review"]);
    look(seat, "timeline");
    seat.touch("review-close");
    seat.by_menu(&[]);
    look(seat, "menu");
    seat.touch("referee");
    seat.touch("concede-second");
    look(seat, "concede");
    seat.touch("concede-yes");
    look(seat, "game-over");
    seat.by_menu(&["tool-review"]);
    answer_all(seat);
    look(seat, "report");
    seat.touch("review-close");
}

fn practice<R: Renderer>(seat: &mut Seat<R>, look: &mut impl FnMut(&mut Seat<R>, &str)) {
    seat.by_menu(&["tool-learn"]);
    look(seat, "learn");
    seat.touch("lesson-opening");
    look(seat, "lesson");
    seat.touch("drawer-fold");
    seat.touch("learn-systems");
    look(seat, "systems");
    seat.touch("learn-puzzles");
    look(seat, "puzzles");
    seat.touch("puzzle-daily");
    answer_all(seat);
    look(seat, "puzzle");
    seat.by_menu(&["tool-set-up", "prop-domino"]);
    look(seat, "set-up");
    seat.touch("drawer-fold");
    seat.by_menu(&["share"]);
    look(seat, "notice");
    seat.by_menu(&["tool-tune"]);
    look(seat, "tune");
    seat.touch("drawer-close");
}

fn online<R: Renderer>(seat: &mut Seat<R>, look: &mut impl FnMut(&mut Seat<R>, &str)) {
    let mut club = Club::open();
    let mut friend = Seat::recording();
    seat.by_menu(&["online"]);
    look(seat, "online-new");
    seat.touch("online-server");
    seat.send(vec![Event::Text(club.address())]);
    (0..7).for_each(|_| seat.touch("online-clock-more"));
    seat.touch("online-create");
    seat.until_shown("online-copy");
    look(seat, "online-links");
    seat.touch("online-copy");
    seat.touch("dialog-close");
    look(seat, "online-alone");
    friend.join(&seat.clipboard);
    seat.until_shown("online-clock-left");
    seat.touch("online-say");
    look(seat, "online-say");
    seat.touch("remark-good-luck");
    seat.touch("action-shoot");
    seat.watch_next_shot();
    friend.watch_next_shot();
    friend.press("online-take-back");
    seat.until_shown("online-accept");
    look(seat, "online-proposal");
    seat.touch("online-decline");
    seat.until(|seat| seat.find("online-decline").is_none());
    seat.by_menu(&["referee", "concede-first", "concede-yes"]);
    seat.until_shown("online-over");
    look(seat, "online-over");
    seat.touch("action-rematch");
    friend.until_shown("online-accept");
    friend.press("online-accept");
    seat.until(|seat| seat.app.position().winner.is_none());
    look(seat, "online-waiting");
    club.stop();
    seat.line.fault = Some(Fault::Down);
    seat.until_shown("online-trouble");
    look(seat, "online-trouble");
    seat.by_menu(&["online", "online-game-1-remove"]);
    look(seat, "online-games");
    seat.touch("online-forget-yes");
    seat.touch("dialog-close");
}

fn photo<R: Renderer>(seat: &mut Seat<R>, look: &mut impl FnMut(&mut Seat<R>, &str)) {
    seat.by_menu(&["dialog-photo", "kind-8-ball"]);
    look(seat, "photo-choose");
    let folder = tempfile::tempdir().expect("a folder can be made");
    seat.open(&POOL.save_in(folder.path()));
    seat.wait_for_answers();
    look(seat, "photo-reading");
    seat.touch("photo-stop");
    look(seat, "photo-corners");
    seat.touch("photo-setting");
    seat.touch("table-pool-8ft");
    look(seat, "photo-setting");
    seat.touch("photo-done");
    answer_all(seat);
    seat.tap_at(POOL.on_screen(seat, POOL.ball_at([0.0, -0.2])));
    answer_all(seat);
    look(seat, "photo-name");
    seat.touch("photo-deselect");
    look(seat, "photo-check");
    seat.touch("photo-show");
    seat.wait_for_answers();
    look(seat, "photo-answer");
    seat.touch("photo-play");
    look(seat, "photo-on-table");
}

fn answer_all<R: Renderer>(seat: &mut Seat<R>) {
    while !seat.jobs.is_empty() {
        seat.wait_for_answers();
    }
}
