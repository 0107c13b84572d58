//! Times whole frames of the game, panels included, drawn without a window:
//!
//! `cargo bench -p cueframe --bench frame`

use std::path::Path;
use std::time::{Duration, Instant};

use cueframe::App;
use cueframe_render::{GpuRenderer, Quality, RenderError, Renderer};
use egui::{Event, Key, RawInput, Rect};

const FRAMES: usize = 30;
/// Frames in which shaders are compiled and the camera settles.
const WARM_UP: usize = 4;

const SCENES: [&str; 2] = ["three-cushion", "break"];
const VIEWS: [(&str, Key); 3] =
    [("behind the cue", Key::Num1), ("overhead", Key::Num2), ("free", Key::Num3)];

fn main() -> Result<(), RenderError> {
    let mut renderer = GpuRenderer::offscreen()?;
    println!("{}: the median of {FRAMES} frames, in ms", renderer.adapter_name());
    let mut grades = vec![(Quality::Low, [1280.0, 720.0])];
    if renderer.quality() > Quality::Low {
        grades.push((Quality::High, [1920.0, 1080.0]));
    }
    for (quality, size) in grades {
        println!("\n{} quality, {} × {}", quality.name(), size[0], size[1]);
        println!("{:32}{:>8}{:>8}{:>16}", "", "frame", "worst", "processor time");
        for scene in SCENES {
            let mut bench = Bench { app: App::default(), renderer: &mut renderer, quality, size };
            let examples = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../examples");
            bench.app.open(&examples.join(scene).with_extension("json"));
            for (view, key) in VIEWS {
                bench.report(&format!("{scene}, {view}"), key)?;
            }
        }
    }
    Ok(())
}

struct Bench<'a> {
    app: App,
    renderer: &'a mut GpuRenderer,
    quality: Quality,
    /// In pixels.
    size: [f32; 2],
}

impl Bench<'_> {
    fn report(&mut self, title: &str, key: Key) -> Result<(), RenderError> {
        let modifiers = egui::Modifiers::NONE;
        let event =
            |pressed| Event::Key { key, physical_key: None, pressed, repeat: false, modifiers };
        self.frame(vec![event(true), event(false)])?;
        self.times(WARM_UP)?;
        let before = processor_time();
        let times = self.times(FRAMES)?;
        let used = before.zip(processor_time()).map(|(before, after)| after - before);
        let used = used.map_or("unknown".into(), |used| format!("{:.1}", used / FRAMES as f64));
        println!("{title:32}{:8.1}{:8.1}{used:>16}", times[FRAMES / 2], times[FRAMES - 1]);
        Ok(())
    }

    /// In milliseconds, from the least.
    fn times(&mut self, frames: usize) -> Result<Vec<f64>, RenderError> {
        let mut times = (0..frames).map(|_| self.frame(vec![])).collect::<Result<Vec<_>, _>>()?;
        times.sort_by(f64::total_cmp);
        Ok(times)
    }

    /// Milliseconds from the input to the last pixel.
    fn frame(&mut self, events: Vec<Event>) -> Result<f64, RenderError> {
        let start = Instant::now();
        let screen_rect = Some(Rect::from_min_size(egui::Pos2::ZERO, self.size.into()));
        let input = RawInput { screen_rect, events, ..Default::default() };
        let mut frame = self.app.step(input, Duration::from_secs(1));
        frame.quality = Some(self.quality);
        if let Some(scenery) = self.app.new_scenery() {
            self.renderer.load(scenery)?;
        }
        self.renderer.draw(&frame)?;
        self.renderer.finish()?;
        Ok(start.elapsed().as_secs_f64() * 1e3)
    }
}

/// Milliseconds used so far by all threads, on Linux. Other programs disturb it less than the clock.
fn processor_time() -> Option<f64> {
    let status = std::fs::read_to_string("/proc/self/stat").ok()?;
    // User and system time, in hundredths of a second.
    let ticks = status.rsplit_once(") ")?.1.split(' ').skip(11).take(2);
    ticks.map(|ticks| Some(ticks.parse::<f64>().ok()? * 10.0)).sum()
}
