//! Photos of tables for the tests, drawn by the game's own renderer from a standing player's view.

use std::path::{Path, PathBuf};
use std::sync::{LazyLock, Mutex, PoisonError};

use cueframe::game::encode_png;
use cueframe_physics::Simulator;
use cueframe_render::{Frame, GpuRenderer, Image, Quality, RenderError, Renderer, Scenery};
use egui::{Event, Pos2};
use glam::{DVec2, Vec2, Vec3};

use crate::seat::Seat;

/// The balls of [`POOL`], with their places as (x, z).
pub(crate) const POOL_BALLS: [(&str, [f64; 2]); 5] = [
    ("white", [0.1, 0.55]),
    ("1", [-0.45, -0.95]),
    ("2", [0.4, -0.2]),
    ("3", [-0.35, 0.4]),
    ("8", [0.2, -0.85]),
];
pub(crate) const CAROM_BALLS: [(&str, [f64; 2]); 3] =
    [("white", [0.3, 0.7]), ("yellow", [-0.35, 0.1]), ("red", [0.15, -0.8])];

pub(crate) static POOL: LazyLock<Photograph> =
    LazyLock::new(|| Photograph::of("pool-9ft", &POOL_BALLS));
pub(crate) static CAROM: LazyLock<Photograph> =
    LazyLock::new(|| Photograph::of("carom-match", &CAROM_BALLS));

/// Compiling the shaders costs more than drawing many pictures.
static RENDERER: LazyLock<Mutex<GpuRenderer>> =
    LazyLock::new(|| Mutex::new(GpuRenderer::offscreen().expect("there is a graphics adapter")));

pub(crate) struct Photograph {
    pub(crate) image: Image,
    frame: Frame,
    /// Where the cushions' noses meet, in table space.
    pub(crate) corners: [Vec3; 4],
}

/// Draws nothing, and keeps the last table that it was given.
struct Keeper(Option<Scenery>);

impl Renderer for Keeper {
    fn load(&mut self, scenery: &Scenery) -> Result<(), RenderError> {
        self.0 = Some(scenery.clone());
        Ok(())
    }

    fn draw(&mut self, _: &Frame) -> Result<(), RenderError> {
        Ok(())
    }
}

impl Photograph {
    pub(crate) fn of(table: &str, balls: &[(&str, [f64; 2])]) -> Self {
        Self::arranged(table, balls, |_, _| {})
    }

    /// `arrange` may move the camera or turn the balls before the picture is drawn.
    pub(crate) fn arranged(
        table: &str,
        balls: &[(&str, [f64; 2])],
        arrange: impl FnOnce(&mut Frame, &Scenery),
    ) -> Self {
        let listed =
            balls.iter().map(|(id, place)| format!(r#"{{"id": "{id}", "pos": {place:?}}}"#));
        let listed = listed.collect::<Vec<_>>().join(",");
        let mut seat = Seat::new(Keeper(None), None);
        seat.send(vec![Event::Paste(format!(r#"{{"table": "{table}", "balls": [{listed}]}}"#))]);
        seat.settle();
        let scenery = seat.renderer.0.as_ref().expect("there is a table");
        let mut frame = Frame::new([1200, 900], seat.frame.camera);
        let mut camera = cueframe_render::Camera::new(Vec3::ZERO, -0.15, 0.62, 1.0);
        camera.field_of_view = 0.8;
        frame.camera = camera.framing(&scenery.table.corners(), frame.viewport, 0.9);
        frame.balls = seat.frame.balls[..balls.len()].to_vec();
        frame.quality = Some(Quality::Medium);
        arrange(&mut frame, scenery);
        let mut renderer = RENDERER.lock().unwrap_or_else(PoisonError::into_inner);
        renderer.load(scenery).and_then(|()| renderer.draw(&frame)).expect("the table draws");
        let table = seat.app.engine().table();
        let corner = table.half_size().as_vec2().extend(table.nose_height() as f32);
        let corners = [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]]
            .map(|[x, z]| Vec3::new(x * corner.x, corner.z, z * corner.y));
        Self { image: renderer.read_pixels().expect("the picture can be read"), frame, corners }
    }

    pub(crate) fn png(&self) -> Vec<u8> {
        encode_png(&self.image).expect("a picture can be encoded")
    }

    pub(crate) fn save_in(&self, folder: &Path) -> PathBuf {
        let path = folder.join("table.png");
        std::fs::write(&path, self.png()).expect("the picture can be written");
        path
    }

    /// The centre of a ball at (x, z).
    pub(crate) fn ball_at(&self, place: impl Into<DVec2>) -> Vec3 {
        let place = place.into().as_vec2();
        Vec3::new(place.x, self.frame.balls[0].radius, place.y)
    }

    /// Where a point of table space is in the window of a `seat` that is showing this photo.
    pub(crate) fn on_screen(&self, seat: &Seat<impl Renderer>, point: Vec3) -> Pos2 {
        let pixel = self.frame.camera.project(point, self.frame.viewport).expect("it is in sight");
        let Vec2 { x, y } = pixel / self.frame.viewport.size;
        seat.find("photo-picture").expect("the photo is shown").lerp_inside(egui::vec2(x, y))
    }
}
