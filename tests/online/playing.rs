//! All that two players and a watcher do at one table.

use cueframe_game_logic::Side;
use egui::{Key, PointerButton};
use glam::DVec3;

use super::{Pair, concede, count_sent, replays, shoot_softly, until_told};
use crate::seat::Seat;

#[test]
fn both_players_see_the_servers_shot_and_only_the_shooter_can_play() {
    // The server draws the error, so neither game could work this shot out by itself.
    let mut pair = Pair::playing(&["kind-9-ball", "online-error-more"]);
    let Pair { host, guest, .. } = &mut pair;
    assert!(host.app.status().contains("Your turn"), "{}", host.app.status());
    assert!(guest.app.status().contains("Minji to play"), "{}", guest.app.status());
    guest.tap(&[Key::Enter]);
    assert_eq!(count_sent(guest, "act"), 0);

    let meant = host.stroke();
    host.tap(&[Key::Enter]);
    [&mut *host, &mut *guest].into_iter().for_each(|it| it.until(|it| it.app.shot().is_some()));
    assert_eq!(host.app.shot().unwrap().0, guest.app.shot().unwrap().0);
    assert_ne!(host.stroke().speed(), meant.speed());
    host.watch_shots();
    guest.watch_shots();
    pair.assert_agreed();
}

#[test]
fn the_opponents_cue_and_ball_in_hand_glide_to_where_they_are_put() {
    let mut pair = Pair::playing(&["kind-9-ball"]);
    let Pair { host, guest, .. } = &mut pair;
    let azimuth = |seat: &Seat| seat.stroke().azimuth().to_degrees();
    host.type_numbers(&[170.0]);
    host.wait(0.2);
    guest.until(|guest| (azimuth(guest) - 170.0).abs() < 1e-6);

    // The shorter way from 170° to −170° is through 180°.
    host.type_numbers(&[-170.0]);
    host.wait(0.2);
    let seen = std::cell::RefCell::new(Vec::new());
    guest.until(|guest| {
        seen.borrow_mut().push(azimuth(guest).rem_euclid(360.0));
        (azimuth(guest).rem_euclid(360.0) - 190.0).abs() < 1e-6
    });
    let seen = seen.into_inner();
    assert!(seen.is_sorted_by(|a, b| *a <= b + 1e-6), "{seen:?}");
    assert!(seen.iter().filter(|&&it| it > 171.0 && it < 189.0).count() >= 4, "{seen:?}");

    host.tap(&[Key::Num2]);
    host.settle();
    let cue_ball = host.stroke().ball();
    let start = host.ball(cue_ball);
    let [from, to] = [start, start + DVec3::new(0.3, 0.0, 0.2)].map(|it| host.on_screen(it));
    host.drag(PointerButton::Primary, from, to - from);
    host.wait(0.2);
    let place = host.ball(cue_ball);
    assert!(place.distance(start) > 0.3);
    guest.until(|guest| guest.ball(cue_ball).distance(place) < 1e-9);
    host.tap(&[Key::Enter]);
    guest.until(|guest| guest.app.shot().is_some());
    assert!(guest.ball(cue_ball).distance(place) < 1e-9);
}

#[test]
fn a_held_key_sends_at_most_ten_aims_a_second_and_a_still_cue_sends_none() {
    let Pair { host, .. } = &mut Pair::playing(&[]);
    let before = count_sent(host, "aim");
    host.send(vec![host.key(Key::ArrowLeft, true)]);
    (0..64).for_each(|_| host.send(Vec::new()));
    host.send(vec![host.key(Key::ArrowLeft, false)]);
    host.wait(0.2);
    let sent = count_sent(host, "aim") - before;
    assert!((5..=12).contains(&sent), "{sent}");
    host.rest();
    assert_eq!(count_sent(host, "aim") - before, sent);
}

#[test]
fn a_shot_is_taken_back_only_by_consent() {
    let mut pair = Pair::playing(&[]);
    let opening = pair.host.app.position().clone();
    pair.host_misses();
    let Pair { host, guest, .. } = &mut pair;
    host.tap(&[Key::Z]);
    until_told(guest, "Minji asks to take the last shot back");
    guest.press("online-decline");
    until_told(host, "wants the shot to stand");
    assert_ne!(host.app.position(), &opening);

    guest.press("online-take-back");
    host.until_shown("online-accept");
    host.press("online-accept");
    host.until(|host| host.app.position() == &opening);
    guest.until(|guest| guest.app.position() == &opening);
    host.wait(1.0);
    pair.host_misses();
    pair.assert_agreed();
}

#[test]
fn a_conceded_game_is_in_both_libraries_once_and_the_other_side_opens_the_rematch() {
    let mut pair = Pair::playing(&[]);
    pair.host_misses();
    let Pair { host, guest, folders, .. } = &mut pair;
    concede(host, "first");
    guest.until_shown("online-over");
    assert_eq!(guest.app.position().winner, Some(Side::Second));
    guest.wait(1.0);
    guest.press("action-rematch");
    until_told(host, "asks for a rematch");
    host.press("online-accept");
    for seat in [&mut *host, &mut *guest] {
        seat.until(|seat| seat.app.position().winner.is_none());
        assert_eq!(seat.app.position().shooter, Side::Second);
    }
    for folder in folders.iter() {
        let [replay] = &replays(folder.path())[..] else { panic!("there is not one replay") };
        let mut reader = Seat::recording();
        reader.open(replay);
        assert!(reader.app.shot().is_some() && reader.find("report-open").is_some());
    }
    // Only the host has a name, and so a record.
    host.tap(&[Key::Num9]);
    let players = std::fs::read_to_string(folders[0].path().join("players.json")).unwrap();
    assert!(players.contains("Minji") && !folders[1].path().join("players.json").exists());
}

#[test]
fn a_match_goes_from_its_lag_through_its_games_and_the_lag_is_not_kept() {
    let mut pair = Pair::playing(&["match-race-more", "match-lag"]);
    let Pair { host, guest, folders, .. } = &mut pair;
    // The host's lag falls short, so the guest's plain one wins.
    shoot_softly(host);
    host.watch_next_shot();
    guest.watch_next_shot();
    guest.tap(&[Key::Enter]);
    guest.watch_next_shot();
    host.watch_next_shot();
    assert!(host.find("lag-give-break").is_none());
    guest.press("lag-give-break");
    for seat in [&mut *host, &mut *guest] {
        seat.until(|seat| seat.app.game().is_some());
        assert_eq!(seat.app.position().shooter, Side::First);
    }
    concede(host, "first");
    host.press("action-next-game");
    host.until(|host| host.app.position().winner.is_none());
    until_told(guest, "You lead 1 to 0");
    concede(host, "first");
    until_told(guest, "You won the match, 2 to 0");
    guest.until(|_| folders.iter().all(|folder| replays(folder.path()).len() == 2));
}

#[test]
fn a_watcher_sees_the_shots_and_the_remarks_and_can_do_nothing() {
    let mut pair = Pair::playing(&[]);
    pair.guest.press("share");
    pair.guest.press("online-copy");
    pair.guest.press("dialog-close");
    let home = super::folder();
    let mut watcher = Seat::in_folder(home.path());
    watcher.join(&pair.guest.clipboard);
    pair.host.until_shown("online-watchers");

    watcher.tap(&[Key::Enter, Key::Z]);
    assert!(["referee", "online-say", "action-shoot"].iter().all(|id| watcher.find(id).is_none()));
    pair.host.press("online-say");
    pair.host.press("remark-good-luck");
    until_told(&mut watcher, "Minji: “Good luck!”");
    until_told(&mut pair.guest, "Minji: “Good luck!”");
    pair.host_misses();
    watcher.watch_next_shot();
    assert_eq!(watcher.app.position(), pair.host.app.position());
    concede(&mut pair.guest, "second");
    watcher.until(|watcher| watcher.app.position().winner.is_some());
    assert_eq!(watcher.line.sent.iter().filter(|it| !it.contains("ping")).count(), 1);
    assert!(replays(home.path()).is_empty());
}

#[test]
fn the_shot_clock_is_shown_to_both_and_passes_the_turn_when_it_runs_out() {
    let Pair { host, guest, .. } = &mut Pair::playing(&["online-clock-more"]);
    for seat in [&mut *host, &mut *guest] {
        seat.until_shown("online-clock-left");
        seat.until(|seat| seat.next_frame.is_some_and(|delay| !delay.is_zero()));
        assert!(seat.next_frame.unwrap().as_secs_f64() < 1.1);
    }
    // The server's clock is real, and drawing frames all the while would only cost time.
    std::thread::sleep(std::time::Duration::from_secs(13));
    until_told(host, "You ran out of time");
    until_told(guest, "Minji ran out of time");
    host.watch_shots();
    guest.watch_shots();
    assert_eq!(guest.app.position().shooter, Side::Second);
    assert!(guest.find("action-shoot").is_some() && host.find("action-shoot").is_none());
}

#[test]
fn pins_fall_alike_for_both_players() {
    let mut pair = Pair::playing(&["kind-five-pin"]);
    let standing = pair.host.frame.props.clone();
    pair.host.tap(&[Key::Num2]);
    pair.host.settle();
    pair.host.click(pair.host.on_screen(DVec3::ZERO));
    pair.host.tap(&[Key::Enter]);
    for seat in [&mut pair.host, &mut pair.guest] {
        seat.until(|seat| seat.app.shot().is_some());
        seat.wait(seat.app.shot().unwrap().0.duration());
    }
    assert_ne!(pair.guest.frame.props, standing);
    assert_eq!(pair.host.app.shot().unwrap().0, pair.guest.app.shot().unwrap().0);
    pair.host.watch_shots();
    pair.guest.watch_shots();
    pair.assert_agreed();
}

#[test]
fn the_referees_offer_goes_to_one_player_and_its_answer_reaches_both() {
    let mut pair = Pair::playing(&["kind-snooker"]);
    pair.host_misses();
    let Pair { host, guest, .. } = &mut pair;
    assert!(host.find("choice-hand-back").is_none());
    guest.press("choice-hand-back");
    host.until(|host| host.app.status().contains("Your turn"));
    guest.until(|guest| guest.app.status().contains("Minji to play"));
    pair.assert_agreed();
}
