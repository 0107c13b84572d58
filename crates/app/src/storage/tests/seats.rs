//! The seats in online rooms: their file, and two copies of the game that share it.

use cueframe_formats::session::seats::{self, Seats, Standing};

use super::*;

const SAMPLE: &str = include_str!("../../../tests/data/seats-v1.json");

fn sample() -> Seats {
    seats::read(SAMPLE.as_bytes()).unwrap()
}

#[test]
fn the_seats_of_version_1_are_loaded_whole() {
    let (folder, mut store) = empty_store();
    fs::write(folder.path().join("seats.json"), SAMPLE).unwrap();
    let seats = store.load().seats;
    let [first, second] = &seats.held[..] else { panic!("the sample has two seats") };
    assert_eq!(first.invitation.as_ref().unwrap().as_str(), "sample-invitation-to-a-friend");
    assert_eq!(second.token.as_str(), "sample-token-of-the-second-seat");
    assert_eq!((second.standing, second.seen, second.archived), (Standing::OwnTurn, 41, 2));
    assert_eq!(seats.at_table.as_ref(), Some(&second.address));
    assert_eq!(seats::read(seats::write(&seats).as_bytes()).unwrap(), seats);
}

#[test]
fn an_error_in_the_file_names_the_field_and_quotes_no_token() {
    let damaged = SAMPLE.replace("second-seat", "second seat");
    let error = seats::read(damaged.as_bytes()).unwrap_err().in_file("seats.json");
    assert!(error.contains("seats[1].token") && !error.contains("sample"), "{error}");
}

#[test]
fn two_copies_of_the_game_keep_each_others_seats() {
    let (folder, mut first) = empty_store();
    let mut second = store_at(folder.path());
    let only =
        |index: usize| Seats { held: vec![sample().held[index].clone()], ..Seats::default() };
    let stored = || store_at(folder.path()).load().seats.held;
    first.save_seats(&only(0)).unwrap();
    second.save_seats(&only(1)).unwrap();
    assert_eq!(stored(), sample().held);

    // The first copy opens the invitation that the second has used, and is refused.
    let mut tried = only(0);
    let token = tried.held[0].token.clone();
    tried.put(seats::HeldSeat { token, standing: Standing::Invited, ..sample().held[1].clone() });
    first.save_seats(&tried).unwrap();
    first.save_seats(&Seats::default()).unwrap();
    assert_eq!(stored(), only(1).held);
}
