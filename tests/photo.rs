//! From a photo of a table to the shot: reading it, correcting it, and the coach's answer on it.

use std::fs;
use std::sync::Arc;

use cueframe::game::{Launch, encode_png};
use cueframe_game_logic::{BallKind, GameKind, Group, Stage};
use cueframe_physics::Preset;
use cueframe_render::RecordingRenderer;
use egui::{Color32, ColorImage, Event, Key, Modifiers, PointerButton, Pos2, TouchPhase, vec2};
use glam::DVec2;

use crate::files::files_under;
use crate::hand::{UPRIGHT, touch};
use crate::photographer::{CAROM, CAROM_BALLS, POOL, POOL_BALLS, Photograph};
use crate::seat::{Seat, wheel};

/// Opens a file with these bytes, and lets every job run.
pub(crate) fn open(seat: &mut Seat, name: &str, bytes: &[u8]) {
    let folder = tempfile::tempdir().expect("a folder can be made");
    fs::write(folder.path().join(name), bytes).expect("the file can be written");
    seat.open(&folder.path().join(name));
    finish(seat);
}

fn finish(seat: &mut Seat) {
    while !seat.jobs.is_empty() {
        seat.wait_for_answers();
    }
    seat.rest();
}

fn read(seat: &mut Seat, game: &str, photograph: &Photograph) {
    seat.press("dialog-photo");
    seat.press(&format!("kind-{game}"));
    open(seat, "table.png", &photograph.png());
}

fn reading(game: &str, photograph: &Photograph) -> Seat {
    let mut seat = Seat::recording();
    read(&mut seat, game, photograph);
    seat
}

/// Waits for the coach's first answer only, since later ones take much longer.
fn ask(seat: &mut Seat) {
    seat.press("photo-show");
    seat.wait_for_answers();
    seat.rest();
}

#[track_caller]
fn place(seat: &Seat, id: &str) -> Pos2 {
    let place = seat.find(id).unwrap_or_else(|| panic!("no `{id}` in {:?}", seat.app.controls()));
    place.center()
}

/// The names of the balls that are marked, in the order of the alphabet.
fn marked(seat: &Seat) -> Vec<&str> {
    let ids = seat.app.controls().iter().filter_map(|(id, _)| id.strip_prefix("photo-ball-"));
    let mut names: Vec<&str> = ids.collect();
    names.sort_unstable();
    names
}

/// Where a ball at (x, z) is seen in the photo of the pool table.
fn seen(seat: &Seat, at: [f64; 2]) -> Pos2 {
    POOL.on_screen(seat, POOL.ball_at(at))
}

#[track_caller]
fn assert_marked_at(seat: &Seat, name: &str, at: [f64; 2]) {
    let off = place(seat, &format!("photo-ball-{name}")).distance(seen(seat, at));
    assert!(off < 3.0, "the {name} is marked {off} points from {at:?}");
}

fn rename(seat: &mut Seat, name: &str, new_name: &str) {
    seat.press(&format!("photo-ball-{name}"));
    seat.press(&format!("photo-name-{new_name}"));
    seat.rest();
}

fn remove(seat: &mut Seat, name: &str) {
    seat.press(&format!("photo-portrait-{name}"));
    seat.press("photo-remove");
    seat.rest();
}

fn drag(seat: &mut Seat, id: &str, to: Pos2) {
    let from = place(seat, id);
    seat.drag(PointerButton::Primary, from, to - from);
    seat.rest();
}

/// Asserts that the table has these balls within 25 mm, or with `way` −1 turned end for end.
#[track_caller]
fn assert_on_table(seat: &Seat, balls: &[(&str, [f64; 2])], way: f64) {
    let position = seat.app.position();
    assert_eq!(position.balls.len(), balls.len());
    for &(name, at) in balls {
        let found = position.place(position.find(name).expect("the ball is on the table"));
        assert!(found.distance(way * DVec2::from(at)) < 0.025, "the {name} is at {found}");
    }
}

#[test]
fn the_coachs_answer_is_drawn_on_the_photo_and_can_be_played_while_the_game_waits() {
    let mut seat = Seat::recording();
    seat.new_game(&["kind-three-cushion", "new-game-second-person"]);
    seat.shoot();
    let game = seat.app.position().clone();
    read(&mut seat, "9-ball", &POOL);
    POOL_BALLS.into_iter().for_each(|(name, at)| assert_marked_at(&seat, name, at));
    assert!(seat.frame.interface.picture.is_some());

    // In 9-ball the lowest ball must be hit first, so the ghost ball is a diameter from the 1.
    ask(&mut seat);
    let ghost = seat.find("photo-ghost-ball").expect("there is a ghost ball");
    let apart = ghost.center().distance(seen(&seat, POOL_BALLS[1].1)) / ghost.width();
    assert!((0.3..1.15).contains(&apart), "{apart} diameters");
    let first = seat.app.status();
    seat.press("photo-later");
    assert_ne!(seat.app.status(), first);
    seat.press("photo-earlier");
    assert_eq!(seat.app.status(), first);

    seat.press("photo-play");
    seat.rest();
    assert_on_table(&seat, &POOL_BALLS, 1.0);
    assert!(seat.frame.interface.picture.is_none() && seat.jobs.is_empty());
    assert!((seat.frame.camera.yaw + 0.15).abs() < 0.15, "it is seen from the photo's side");
    seat.shoot();
    assert_eq!(seat.app.position().find("1"), None, "{first}: {}", seat.app.status());

    seat.press("dialog-photo");
    seat.rest();
    assert_eq!(seat.app.status(), first);
    seat.tap(&[Key::Escape, Key::F8]);
    assert_eq!(seat.app.position(), &game);
}

#[test]
fn a_ball_is_renamed_removed_added_and_moved_and_each_can_be_undone() {
    let mut seat = reading("9-ball", &POOL);
    let [_, (_, one), (_, two), (_, three), _] = POOL_BALLS;
    rename(&mut seat, "1", "2");
    assert_marked_at(&seat, "2", one);
    assert_marked_at(&seat, "1", two);
    let guesses = seat.app.controls().iter().filter(|(id, _)| id == "photo-guess");
    let guesses: Vec<Pos2> = guesses.map(|(_, place)| place.center()).collect();
    assert!(guesses.contains(&place(&seat, "photo-ball-1")), "a swapped name is only a guess");
    assert!(!guesses.contains(&place(&seat, "photo-ball-2")));

    remove(&mut seat, "3");
    assert_eq!(marked(&seat), ["1", "2", "8", "white"]);
    // The click misses the ball's centre, which is found all the same.
    seat.click(seen(&seat, three) + vec2(4.0, -2.0));
    finish(&mut seat);
    seat.press("photo-name-7");
    seat.rest();
    assert_marked_at(&seat, "7", three);
    let to = seen(&seat, [0.0, 0.0]);
    drag(&mut seat, "photo-ball-7", to);
    assert_marked_at(&seat, "7", [0.0, 0.0]);

    seat.press("tool-undo");
    seat.rest();
    assert_marked_at(&seat, "7", three);
    seat.modifiers = Modifiers::COMMAND;
    seat.tap(&[Key::Z; 4]);
    seat.rest();
    POOL_BALLS.into_iter().for_each(|(name, at)| assert_marked_at(&seat, name, at));
    seat.tap(&[Key::Y]);
    assert_marked_at(&seat, "2", one);
}

#[test]
fn corrections_outlast_a_dragged_corner_and_another_table() {
    let mut seat = reading("9-ball", &POOL);
    rename(&mut seat, "1", "5");
    remove(&mut seat, "3");
    seat.press("photo-turn-round");
    let corner = place(&seat, "photo-corner-3");
    drag(&mut seat, "photo-corner-3", corner + vec2(-20.0, 0.0));
    assert_eq!(seat.jobs.len(), 1, "the picture is read again");
    drag(&mut seat, "photo-corner-3", corner);
    finish(&mut seat);
    assert_eq!(marked(&seat), ["2", "5", "8", "white"]);
    for table in ["table-pool-7ft", "table-pool-9ft"] {
        ["photo-setting", table, "photo-done"].into_iter().for_each(|id| seat.press(id));
        finish(&mut seat);
        assert_eq!(marked(&seat), ["2", "5", "8", "white"]);
    }
    seat.press("photo-show");
    seat.press("photo-play");
    let [white, (_, one), two, _, eight] = POOL_BALLS;
    assert_on_table(&seat, &[white, ("5", one), two, eight], -1.0);
}

#[test]
fn with_no_table_found_the_player_gives_its_corners() {
    let mut seat = Seat::recording();
    let mut wall = POOL.image.clone();
    wall.pixels.fill([150, 140, 130]);
    open(&mut seat, "wall.png", &encode_png(&wall).unwrap());
    assert!(seat.app.status().starts_with("No table was found. Drag"), "{}", seat.app.status());
    assert!(seat.find("photo-show").is_none() && marked(&seat).is_empty());

    // A reading that is stopped leaves the player in the same place, with a table to outline.
    ["photo-another", "kind-9-ball"].into_iter().for_each(|id| seat.press(id));
    let folder = tempfile::tempdir().unwrap();
    seat.open(&POOL.save_in(folder.path()));
    seat.wait_for_answers();
    seat.press("photo-stop");
    seat.rest();
    assert!(seat.jobs.is_empty());
    let far_left = place(&seat, "photo-corner-1");
    let middle = place(&seat, "photo-corner-2").lerp(place(&seat, "photo-corner-4"), 0.5);
    drag(&mut seat, "photo-corner-3", far_left.lerp(middle, 0.6));
    seat.press("photo-use-corners");
    finish(&mut seat);
    assert!(seat.app.status().starts_with("No table has these corners"), "{}", seat.app.status());

    for (index, corner) in POOL.corners.into_iter().enumerate() {
        let to = POOL.on_screen(&seat, corner);
        drag(&mut seat, &format!("photo-corner-{}", index + 1), to);
    }
    seat.press("photo-use-corners");
    finish(&mut seat);
    seat.press("photo-show");
    seat.press("photo-play");
    assert_on_table(&seat, &POOL_BALLS, 1.0);
}

#[test]
fn a_bad_file_says_what_to_do_and_loses_no_corrections() {
    let mut seat = reading("9-ball", &POOL);
    remove(&mut seat, "3");
    let png = POOL.png();
    let mut vast = Vec::new();
    let mut encoder = png::Encoder::new(&mut vast, 20_000, 20_000).write_header().unwrap();
    encoder.write_chunk(png::chunk::IDAT, &[0x78, 0x01]).unwrap();
    drop(encoder);
    for (name, bytes, advice) in [
        ("IMG_1", &b"\0\0\0\x18ftypheic\0\0\0\0mif1heic"[..], "HEIC picture"),
        ("half.png", &png[..png.len() / 2], "damaged or incomplete"),
        ("notes.JPG", b"not a picture at all", "not a JPEG, PNG or WebP"),
        ("vast.png", &vast, "The limits are 65 megapixels and 64 MiB"),
    ] {
        open(&mut seat, name, bytes);
        assert!(seat.app.notice().is_some_and(|it| it.contains(advice)), "{:?}", seat.app.notice());
    }
    let folder = tempfile::tempdir().unwrap();
    let long = folder.path().join("long.jpg");
    fs::File::create(&long).unwrap().set_len(1 << 27).unwrap();
    seat.open(&long);
    assert!(seat.jobs.is_empty() && seat.app.notice().is_some_and(|it| it.contains("too large")));
    seat.press("photo-done");
    seat.rest();
    assert_eq!(marked(&seat), ["1", "2", "8", "white"]);
}

#[test]
fn a_position_that_the_game_cannot_take_says_what_to_fix() {
    let mut seat = reading("8-ball", &POOL);
    for (name, advice) in [("8", "needs the 8. Add"), ("white", "white cue ball is missing")] {
        remove(&mut seat, name);
        assert!(seat.app.status().contains(advice), "{}", seat.app.status());
        seat.tap(&[Key::Enter]);
        assert!(seat.find("photo-show").is_none() && seat.jobs.is_empty());
    }
    let mut seat = reading("three-cushion", &CAROM);
    seat.click(CAROM.on_screen(&seat, CAROM.ball_at([0.4, -0.2])));
    seat.press("photo-name-red");
    assert!(seat.app.status().contains("too many. Rename or remove"), "{}", seat.app.status());
}

#[test]
fn the_player_says_whose_turn_it_is() {
    let mut seat = reading("three-cushion", &CAROM);
    ["photo-on-yellow", "photo-show", "photo-play"].into_iter().for_each(|id| seat.press(id));
    assert_on_table(&seat, &CAROM_BALLS, 1.0);
    assert_eq!(seat.app.position().kinds[seat.stroke().ball()], BallKind::Yellow);

    // Five-pin is played with the same balls, and brings its pins.
    ["dialog-photo", "photo-setting", "kind-five-pin", "photo-done"]
        .into_iter()
        .for_each(|id| seat.press(id));
    finish(&mut seat);
    ["photo-show", "photo-play"].into_iter().for_each(|id| seat.press(id));
    seat.rest();
    assert_eq!(seat.app.game().and_then(|game| game.kind()), Some(GameKind::FivePin));
    assert_eq!(seat.frame.props.len(), 5);

    // After a red, a colour is on.
    let balls = [
        ("white", [0.2, 0.6]),
        ("red", [-0.4, -0.5]),
        ("pink", [0.5, -0.3]),
        ("yellow", [0.3, 1.1]),
    ];
    let mut seat = reading("snooker", &Photograph::of("snooker", &balls));
    ["photo-on-colour", "photo-show", "photo-play"].into_iter().for_each(|id| seat.press(id));
    assert_on_table(&seat, &balls, 1.0);
    assert_eq!(seat.app.position().stage, Stage::AfterRed);

    // No stripe is left, so the 8 is on.
    let mut seat = reading("8-ball", &POOL);
    seat.press("photo-on-stripes");
    ask(&mut seat);
    assert!(seat.app.status().contains("8-ball"), "{}", seat.app.status());
    seat.press("photo-play");
    let position = seat.app.position();
    assert_eq!(position.group(position.shooter), Some(Group::Stripes));
}

#[test]
fn a_rated_game_gets_no_help_from_a_photo() {
    let folder = tempfile::tempdir().unwrap();
    let mut seat = Seat::in_folder(folder.path());
    seat.new_game(&["kind-three-cushion", "new-game-second-beginner"]);
    seat.shoot();
    let position = seat.app.position();
    let balls = ["white", "yellow", "red"]
        .map(|name| (name, position.place(position.find(name).unwrap()).to_array()));
    let photograph = Photograph::of("carom-match", &balls);
    seat.jobs.clear();
    open(&mut seat, "screen.png", &photograph.png());
    assert!(seat.app.status().starts_with("Photos cannot be used in a rated game"));
    assert_eq!(seat.find("photo-show"), None);

    // On the practice table, advice on the game's own position counts as help, as it does in Set up.
    seat.press("photo-to-practice");
    seat.press("photo-show");
    seat.rest();
    assert!(seat.app.notice().is_some_and(|it| it.contains("rated")), "{:?}", seat.app.notice());
}

#[test]
fn a_picture_comes_from_the_clipboard_or_the_command_line() {
    let folder = tempfile::tempdir().unwrap();
    let path = CAROM.save_in(folder.path());
    let pixels = CAROM.image.pixels.iter().map(|&[r, g, b]| Color32::from_rgb(r, g, b));
    let image = ColorImage::new(CAROM.image.size.map(|side| side as usize), pixels.collect());
    for event in [Event::PasteImage(Arc::new(image)), Event::Paste(path.display().to_string())] {
        let mut seat = Seat::recording();
        seat.new_game(&["kind-three-cushion"]);
        seat.send(vec![event]);
        finish(&mut seat);
        assert_eq!(marked(&seat), ["red", "white", "yellow"]);
    }

    let table = Some(cueframe_game_logic::TableSpec::of_preset(Preset::CaromMatch));
    let launch = Launch { table, welcomes: true, ..Launch::default() };
    let home = tempfile::tempdir().unwrap();
    let mut seat =
        Seat::launched(RecordingRenderer::default(), Some(home.path()), Some(&path), launch);
    finish(&mut seat);
    // A new player's game is four-ball, which these three balls are not.
    assert!(seat.app.status().contains("two reds"), "{}", seat.app.status());
    seat.press("photo-other-game");
    finish(&mut seat);
    seat.press("photo-show");
    seat.press("photo-play");
    assert_on_table(&seat, &CAROM_BALLS, 1.0);
}

#[test]
fn the_picture_and_its_exif_data_are_never_stored_logged_or_shared() {
    const SECRET: &[u8] = b"37.5665N 126.9780E";
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, POOL.image.size[0], POOL.image.size[1]);
    encoder.set_color(png::ColorType::Rgb);
    let mut writer = encoder.write_header().unwrap();
    writer
        .write_chunk(png::chunk::eXIf, &[b"II*\0\x08\0\0\0\0\0\0\0\0\0", SECRET].concat())
        .unwrap();
    writer.write_image_data(POOL.image.pixels.as_flattened()).unwrap();
    writer.finish().unwrap();
    let [home, camera] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    fs::write(camera.path().join("at-my-home.png"), &file).unwrap();

    let mut seat = Seat::in_folder(home.path());
    seat.new_game(&["kind-9-ball"]);
    seat.open(&camera.path().join("at-my-home.png"));
    while let Some((_, job)) = seat.jobs.first() {
        let logged = format!("{job:?} {:?} {:?}", job.run(&job.budget()), seat.frame.interface);
        assert!(logged.len() < file.len() / 2, "{} bytes", logged.len());
        seat.wait_for_answers();
    }
    ask(&mut seat);
    ["photo-play", "tool-set-up", "set-up-save", "export-scene", "share"]
        .into_iter()
        .for_each(|id| seat.press(id));
    let mut left = vec![seat.clipboard.clone().into_bytes(), seat.announced.concat().into_bytes()];
    assert!((20..400).contains(&left[0].len()), "a link holds five balls and a stroke");

    ["dialog-photo", "photo-another", "photo-forget"].into_iter().for_each(|id| seat.press(id));
    seat.rest();
    assert!(seat.frame.interface.picture.is_none());
    drop(seat);
    let files = files_under(home.path());
    assert!(files.len() >= 3, "{files:?}");
    left.extend(files.iter().map(|path| fs::read(home.path().join(path)).unwrap()));
    for bytes in &left {
        let text = std::str::from_utf8(bytes).expect("all that leaves the game is text");
        assert!(!text.contains("126.9780") && !text.contains("at-my-home"), "{text}");
    }
    assert!(left.concat().len() < file.len() / 4, "there is no room for a picture in that");
}

#[test]
fn fingers_zoom_pan_and_drag_a_corner_out_of_the_picture() {
    let mut seat = reading("9-ball", &POOL);
    seat.hold(UPRIGHT);
    let [(_, white), _, (_, two), ..] = POOL_BALLS;
    let before = seen(&seat, white);
    let width = |seat: &Seat| seat.find("photo-picture").unwrap().width();
    let fitted = width(&seat);
    let pinch = |seat: &mut Seat, from: f32, to: f32| {
        let both = |phase, apart: f32| {
            [1, 2].map(|finger| {
                touch(finger, phase, before + vec2(apart * (finger as f32 - 1.5), 0.0))
            })
        };
        let moves = [(TouchPhase::Start, from), (TouchPhase::Move, to), (TouchPhase::End, to)];
        moves.into_iter().for_each(|(phase, apart)| seat.send(both(phase, apart).into()));
        seat.rest();
    };
    pinch(&mut seat, 40.0, 80.0);
    assert!((width(&seat) / fitted - 2.0).abs() < 0.01);
    assert!(seen(&seat, white).distance(before) < 1.0, "the ball stays between the fingers");

    // A finger that sets off from a ball that is not selected moves the view.
    seat.swipe(before, before + vec2(-40.0, 30.0));
    assert!(seen(&seat, white).distance(before + vec2(-40.0, 30.0)) < 1.0);
    assert_marked_at(&seat, "white", white);
    seat.tap_at(seen(&seat, two) + vec2(15.0, 8.0));
    seat.touch("photo-name-4");
    assert_marked_at(&seat, "4", two);

    pinch(&mut seat, 160.0, 40.0);
    let corner = place(&seat, "photo-corner-3");
    let outside = egui::pos2(seat.find("photo-picture").unwrap().right() + 25.0, corner.y);
    seat.slide(corner, outside);
    seat.send(Vec::new());
    assert!(seat.find("photo-magnifier").is_some());
    seat.finger(TouchPhase::End, outside);
    finish(&mut seat);
    assert!(place(&seat, "photo-corner-3").distance(outside) < 1.0);
    assert!(seat.find("photo-magnifier").is_none());
}

#[test]
fn the_wheel_zooms_and_the_keys_alone_correct_and_play() {
    let mut seat = reading("9-ball", &POOL);
    let before = seen(&seat, POOL_BALLS[1].1);
    let apart = before.distance(seen(&seat, POOL_BALLS[0].1));
    seat.send(vec![Event::PointerMoved(before)]);
    seat.send(vec![wheel(2.0, Modifiers::NONE)]);
    seat.rest();
    assert!(seen(&seat, POOL_BALLS[1].1).distance(before) < 0.5);
    assert!(before.distance(seen(&seat, POOL_BALLS[0].1)) > 1.3 * apart);

    for key in [Key::A, Key::ArrowLeft, Key::Delete] {
        seat.tap(&[key]);
        seat.rest();
        assert_eq!(marked(&seat).len(), if key == Key::Delete { 5 } else { 6 });
    }
    for key in [Key::N, Key::Escape, Key::Enter, Key::Enter] {
        seat.tap(&[key]);
        seat.rest();
        assert_eq!(seat.find("photo-remove").is_some(), key == Key::N);
    }
    assert_on_table(&seat, &POOL_BALLS, 1.0);
}

#[test]
fn a_smaller_table_than_the_one_named_is_scaled_to_it() {
    let balls = [("white", [0.1, 0.55]), ("1", [-0.3, -0.6]), ("9", [0.2, -0.85])];
    let mut seat = reading("9-ball", &Photograph::of("pool-7ft", &balls));
    ask(&mut seat);
    seat.press("photo-play");
    let length = |preset: Preset| preset.table().length();
    let scale = length(Preset::Pool9ft) / length(Preset::Pool7ft);
    let position = seat.app.position();
    for (name, at) in balls {
        let found = position.place(position.find(name).unwrap());
        assert!(found.distance(scale * DVec2::from(at)) < 0.01, "the {name} is at {found}");
    }
}
