//! Plays the game without a window, and saves the manual's pictures in the folder given. Any
//! further arguments name the only pictures to draw. With `--tour LANGUAGE DEVICE…` in their place,
//! it draws every screen of the compact layout.

#[allow(dead_code, reason = "the tests use the rest")]
mod hand;
#[allow(dead_code, reason = "the tests use the rest")]
mod line;
#[allow(dead_code, reason = "the tests use the rest")]
mod photographer;
#[allow(dead_code, reason = "the tests use the rest")]
mod seat;
mod tour;

use std::error::Error;
use std::fs::File;
use std::path::{Path, PathBuf};

use cueframe::Disk;
use cueframe::game::Launch;
use cueframe::storage::{Folders, Request, Store};
use cueframe_game_logic::{
    self as logic, GameKind, GameRecord, HouseRules, Level, Opponent, PlayerName, RecordEntry,
    Session, Side, Stage, TableSetup, Terms,
};
use cueframe_render::{Frame, GpuRenderer, Quality, RenderError, Renderer, Scenery};
use egui::{Event, Key, vec2};

/// Draws at the best quality when a picture is wanted, and otherwise only keeps up the textures.
struct LazyRenderer {
    renderer: GpuRenderer,
}

impl Renderer for LazyRenderer {
    fn load(&mut self, scenery: &Scenery) -> Result<(), RenderError> {
        self.renderer.load(scenery)
    }

    fn draw(&mut self, frame: &Frame) -> Result<(), RenderError> {
        let mut small = Frame::new([16, 16], frame.camera);
        small.interface = frame.interface.clone();
        self.renderer.draw(&small)
    }
}

type Seat = seat::Seat<LazyRenderer>;

fn main() -> Result<(), Box<dyn Error>> {
    let folder = PathBuf::from(std::env::args_os().nth(1).ok_or("name a folder for the pictures")?);
    let scenes = [
        ("game", game as fn(&mut Seat)),
        ("hints", hints),
        ("report", report),
        ("systems", systems),
        ("set-up", set_up),
        ("review", review),
        ("overlay", overlay),
        ("collision", collision),
        ("dominoes", dominoes),
        ("history", history),
        ("library", library),
        ("phone", phone),
        ("photo", photo),
    ];
    let wanted: Vec<String> = std::env::args().skip(2).collect();
    if let [flag, language, devices @ ..] = wanted.as_slice()
        && flag == "--tour"
    {
        return draw_tour(&folder, language, devices);
    }
    for (name, play) in scenes {
        if !wanted.is_empty() && !wanted.iter().any(|it| it == name) {
            continue;
        }
        let home = tempfile::tempdir()?;
        if name == "history" {
            play_racks(home.path())?;
        }
        let renderer = LazyRenderer { renderer: GpuRenderer::offscreen()? };
        let mut seat = Seat::new(renderer, Some(home.path()));
        seat.size = vec2(1280.0, 720.0);
        play(&mut seat);
        seat.wait_for_answers();
        if name != "phone" {
            seat.send(vec![Event::PointerGone]);
        }
        (0..2).for_each(|_| seat.settle());
        save(&mut seat, &folder.join(name).with_extension("png"))?;
    }
    Ok(())
}

fn draw_tour(folder: &Path, language: &str, devices: &[String]) -> Result<(), Box<dyn Error>> {
    let home = tempfile::tempdir()?;
    let renderer = LazyRenderer { renderer: GpuRenderer::offscreen()? };
    let launch = Launch { welcomes: true, has_camera: true, ..Launch::default() };
    let mut seat = Seat::launched(renderer, Some(home.path()), None, launch);
    let mut outcomes = Vec::new();
    seat.hold(hand::UPRIGHT);
    tour::tour(&mut seat, language, |seat, screen| {
        for device in
            hand::DEVICES.into_iter().filter(|it| devices.iter().any(|name| name == it.name))
        {
            seat.hold(device);
            outcomes.push(save(seat, &folder.join(format!("{}-{screen}.png", device.name))));
        }
        seat.hold(hand::UPRIGHT);
    });
    outcomes.into_iter().collect()
}

/// The cue is held back, on the line that the coach advises.
fn phone(seat: &mut Seat) {
    hints(seat);
    seat.tap(&[Key::Escape, Key::G]);
    seat.scale = 2.0;
    seat.hold(hand::UPRIGHT);
    seat.insets = egui::epaint::MarginF32::ZERO;
    seat.size.y = 780.0;
    seat.rest();
    let cue = seat.find("dial-pull").expect("there is a cue to pull").center_top();
    seat.slide(cue + vec2(0.0, 10.0), cue + vec2(0.0, 180.0));
}

fn photo(seat: &mut Seat) {
    let folder = tempfile::tempdir().expect("a folder can be made");
    seat.new_game(&["kind-9-ball"]);
    seat.open(&photographer::POOL.save_in(folder.path()));
    (0..2).for_each(|_| seat.wait_for_answers());
    seat.press("photo-show");
    while !seat.jobs.is_empty() {
        seat.wait_for_answers();
    }
}

fn game(seat: &mut Seat) {
    seat.new_game(&["kind-9-ball", "new-game-second-club"]);
    // Play goes on until the player has potted one ball, and is down on the next.
    for _ in 0..40 {
        if seat.take_hint() && seat.find("stroke-aim").is_some() {
            if seat.app.status().starts_with("You potted")
                && seat.app.position().stage == Stage::Play
            {
                return seat.tap(&[Key::Escape, Key::G]);
            }
            seat.shoot();
        } else if seat.app.position().shooter == Side::First {
            seat.tap(&[Key::Enter]);
        }
        seat.wait_for_answers();
        (0..2).for_each(|_| seat.wait(60.0));
    }
}

fn hints(seat: &mut Seat) {
    let scene = r#"{"table": "pool-9ft", "balls": [{"id": "cue", "pos": [-0.1, 0.45]},
        {"id": "6", "pos": [0.36, 0.9]}, {"id": "7", "pos": [-0.3, -0.55]},
        {"id": "8", "pos": [0.42, -0.9]}, {"id": "9", "pos": [-0.4, 0.75]}]}"#;
    seat.send(vec![Event::Paste(scene.to_owned())]);
    seat.tap(&[Key::H]);
    finish_jobs(seat);
    seat.tap(&[Key::H]);
}

fn report(seat: &mut Seat) {
    // A rack that is run out has no turning point, and another is played.
    while seat.find("report-turn-1").is_none() {
        seat.new_game(&["kind-9-ball", "new-game-first-casual", "new-game-second-club"]);
        while seat.app.position().winner.is_none() {
            seat.wait_for_answers();
            seat.wait(100.0);
        }
        (0..2).for_each(|_| seat.wait(100.0));
        seat.tap(&[Key::R]);
        finish_jobs(seat);
        seat.wait(0.0);
    }
    seat.press("report-turn-1");
}

fn systems(seat: &mut Seat) {
    seat.new_game(&["kind-three-cushion"]);
    seat.tap(&[Key::F10]);
    seat.press("language-ko");
    seat.tap(&[Key::Escape, Key::Num8]);
    seat.press("system-aim-20");
}

fn finish_jobs(seat: &mut Seat) {
    while !seat.jobs.is_empty() {
        seat.wait_for_answers();
    }
}

fn set_up(seat: &mut Seat) {
    seat.tap(&[Key::F10]);
    seat.press("language-ko");
    seat.press("aid-fan");
    seat.tap(&[Key::Escape, Key::Num4]);
    seat.tap(&[Key::Tab]);
    seat.fill("set-up-diamonds-1", "0.8");
    seat.take_hint();
    seat.tap(&[Key::Num4, Key::Tab]);
}

fn review(seat: &mut Seat) {
    seat.tap(&[Key::Num5]);
    seat.press("lesson-opening");
    seat.tap(&[Key::Q; 4]);
    seat.tap(&[Key::X]);
    seat.shoot();
    seat.tap(&[Key::H]);
    seat.shoot();
    seat.tap(&[Key::R, Key::Num2]);
    seat.press("review-plot");
}

fn overlay(seat: &mut Seat) {
    seat.type_numbers(&[30.0, 0.3, 0.2, 5.0, 2.5]);
    seat.tap(&[Key::F3, Key::F5, Key::Enter, Key::F6]);
}

fn collision(seat: &mut Seat) {
    seat.open(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../examples/jump-into-target.json"));
    seat.tap(&[Key::G, Key::F3]);
    for layer in ["debug-shapes", "debug-bounds", "debug-contacts", "debug-queries"] {
        seat.press(layer);
    }
    seat.settle();
    seat.tap(&[Key::J; 14]);
    seat.tap(&[Key::Minus; 2]);
}

fn dominoes(seat: &mut Seat) {
    seat.tap(&[Key::Num5]);
    seat.press("lesson-dominoes");
    seat.tap(&[Key::Num5, Key::F3]);
    for layer in ["debug-manifolds", "debug-impulses", "debug-sleep"] {
        seat.press(layer);
    }
    seat.tap(&[Key::Enter]);
    seat.wait(2.0);
    seat.tap(&[Key::F5, Key::Num3]);
    seat.settle();
    seat.tap(&[Key::L; 19]);
    seat.tap(&[Key::K; 4]);
    seat.tap(&[Key::Equals; 10]);
}

fn history(seat: &mut Seat) {
    seat.tap(&[Key::Num9]);
}

fn library(seat: &mut Seat) {
    for kind in ["kind-snooker", "kind-three-cushion", "kind-8-ball"] {
        seat.new_game(&[kind]);
        seat.shoot();
        seat.tap(&[Key::F9]);
        seat.press("library-positions-save");
        seat.tap(&[Key::Escape]);
    }
    seat.new_game(&[]);
    seat.tap(&[Key::F9]);
    seat.press("library-tables-save");
    seat.press("library-replays-2-delete");
}

/// Gives a player a history of racks, in which the computer stands in for her.
fn play_racks(home: &Path) -> Result<(), Box<dyn Error>> {
    let mut store = Store::new(Disk, Some(Folders::single(home)));
    let house = HouseRules::new(GameKind::NineBall);
    let seats = [logic::Seat::Person, logic::Seat::Computer(Level::Casual)];
    let names = [Some(PlayerName::new("Minji")?), None];
    let terms = Terms { names, errors: [Some(Level::Club), None], ..Terms::default() };
    for seed in 0..10 {
        let setup = TableSetup::of_preset(house.game().preset());
        let mut rack = Session::on_terms(setup, house, seats, &terms, seed)?;
        while let Some(game) = rack.position().game().filter(|game| game.turn().is_some()) {
            let player = Opponent::new(Level::Casual, rack.plays().len() as u64);
            let plan = player.plan(game, &rack.position().setup().engine, &logic::Budget::new(200));
            rack.submit(rack.shooter(), plan.ok_or("the search was cancelled")?)?;
        }
        for (name, record) in GameRecord::all_of(&rack) {
            store.serve(Request::AddToRecord(name, Box::new(RecordEntry::Game(record))));
        }
    }
    Ok(())
}

fn save(seat: &mut Seat, path: &Path) -> Result<(), Box<dyn Error>> {
    seat.frame.quality = Some(Quality::High);
    seat.renderer.renderer.draw(&seat.frame)?;
    let image = seat.renderer.renderer.read_pixels()?;
    let mut encoder = png::Encoder::new(File::create(path)?, image.size[0], image.size[1]);
    encoder.set_color(png::ColorType::Rgb);
    Ok(encoder.write_header()?.write_image_data(image.pixels.as_flattened())?)
}
