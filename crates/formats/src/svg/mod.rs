//! A table and the paths of its balls, seen from above, as SVG.
//!
//! The table lies on its side, with azimuth 0 (−Z) to the left and +X up. Units are millimetres.

mod animation;
mod props;

use std::fmt::{self, Display, Write};

use cueframe_physics::{Shot, Table};
use glam::{DVec2, DVec3};

use self::animation::Playback;
pub use self::animation::animation;
use crate::problem::{printable, shortened};
use crate::trace::Trace;

const PIXELS_WIDE: f64 = 1400.0;
/// More balls than this are drawn without their names.
const MAX_LABELLED: usize = 32;

const PAPER: &str = "#1b1e24";
const WOOD: &str = "#5a3820";
const CLOTH: &str = "#1d6b52";
const CUSHION: &str = "#15523f";

/// A picture of `table` under a `title`. Each ball is a ring where it starts and a disc where it ends.
/// The `traces` are those of `shot`, which also moves the props.
pub fn drawing(
    title: &str,
    (table, prop_ids): (&Table, &[String]),
    traces: &[Trace],
    shot: &Shot,
) -> String {
    Drawing { title, table, prop_ids, traces, shot, playback: None }.to_string()
}

struct Drawing<'a> {
    title: &'a str,
    table: &'a Table,
    prop_ids: &'a [String],
    traces: &'a [Trace],
    shot: &'a Shot,
    playback: Option<Playback<'a>>,
}

impl Display for Drawing<'_> {
    fn fmt(&self, svg: &mut fmt::Formatter) -> fmt::Result {
        let cloth = 500.0 * DVec2::new(self.table.length(), self.table.width());
        let wood = cloth + 1e3 * self.table.rail_width();
        // Strokes and letters are sized for the page, whatever the size of the table.
        let pixel = 2.0 * wood.max_element() / PIXELS_WIDE;
        let corner = -wood - pixel * DVec2::new(24.0, 48.0);
        let size = 2.0 * wood + pixel * DVec2::new(48.0, 72.0);
        writeln!(
            svg,
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{:.0}" height="{:.0}" viewBox="{} {}" font-family="sans-serif">"#,
            size.x / pixel,
            size.y / pixel,
            Point(corner),
            Point(size),
        )?;
        writeln!(svg, "<title>{}</title>", Escaped(self.title))?;
        rectangle(svg, corner, size, 0.0, PAPER)?;
        writeln!(
            svg,
            r##"<text x="{:.1}" y="{:.1}" font-size="{:.1}" fill="#e8e8e8">{}</text>"##,
            -wood.x,
            -wood.y - 16.0 * pixel,
            18.0 * pixel,
            Escaped(self.title),
        )?;
        self.rails_and_cloth(svg, cloth, wood)?;
        if let Some(props) = self.table.props() {
            props::fixed(svg, props, self.prop_ids)?;
            props::movable(svg, props, self.prop_ids, self.shot, self.playback, pixel)?;
        }
        for trace in self.traces {
            path(svg, trace, pixel)?;
        }
        if let Some(playback) = self.playback {
            self.moving_balls(svg, playback, pixel)?;
            return writeln!(svg, "</svg>");
        }
        for trace in self.traces {
            ball(svg, trace, pixel)?;
        }
        for trace in self.traces {
            tracked(svg, trace, pixel)?;
        }
        if self.traces.len() <= MAX_LABELLED {
            self.traces.iter().try_for_each(|trace| label(svg, trace, pixel))?;
        }
        writeln!(svg, "</svg>")
    }
}

impl Drawing<'_> {
    fn moving_balls(
        &self,
        svg: &mut fmt::Formatter,
        playback: Playback,
        pixel: f64,
    ) -> fmt::Result {
        for (trace, movement) in self.traces.iter().zip(playback.movements()) {
            writeln!(svg, "<g>{movement}")?;
            ball(svg, trace, pixel)?;
            if self.traces.len() <= MAX_LABELLED {
                label(svg, trace, pixel)?;
            }
            writeln!(svg, "</g>")?;
        }
        Ok(())
    }

    /// `cloth` and `wood` are half the size of the playing area and of the whole table.
    fn rails_and_cloth(&self, svg: &mut fmt::Formatter, cloth: DVec2, wood: DVec2) -> fmt::Result {
        let rail = wood.x - cloth.x;
        let rubber = cloth + 0.4 * rail;
        rectangle(svg, -wood, 2.0 * wood, 0.4 * rail, WOOD)?;
        rectangle(svg, -rubber, 2.0 * rubber, 0.0, CUSHION)?;
        // The bed is bounded by the lines that balls really meet, joined across the pockets.
        let bed: Vec<DVec2> =
            self.table.cushions().iter().flatten().copied().map(on_page).collect();
        writeln!(svg, r#"<polygon points="{}" fill="{CLOTH}"/>"#, Points(&bed))?;
        for pocket in self.table.pockets() {
            circle(svg, on_page(pocket.centre), 1e3 * pocket.radius, r##"fill="#0b0c0e""##)?;
        }
        let diamonds = cloth + 0.7 * rail;
        let has_side_pockets = !self.table.pockets().is_empty();
        let along = (-3..=3).filter(|&n| n != 0 || !has_side_pockets);
        let along = along.map(|n| DVec2::new(f64::from(n) * cloth.x / 4.0, diamonds.y));
        let across = (-1..=1).map(|n| DVec2::new(diamonds.x, f64::from(n) * cloth.y / 2.0));
        for diamond in along.chain(across).flat_map(|spot| [spot, -spot]) {
            circle(svg, diamond, 0.05 * rail, r##"fill="#e9dfc8""##)?;
        }
        Ok(())
    }
}

fn path(svg: &mut fmt::Formatter, trace: &Trace, pixel: f64) -> fmt::Result {
    if trace.path.len() < 2 {
        return Ok(());
    }
    let points: Vec<DVec2> = trace.path.iter().copied().map(from_above).collect();
    let line =
        format!(r#"fill="none" stroke="{}" stroke-width="{:.2}""#, colour(trace), 2.0 * pixel);
    writeln!(svg, r#"<polyline points="{}" {line} stroke-linejoin="round"/>"#, Points(&points))?;
    circle(svg, points[0], 1e3 * trace.radius, &format!(r#"{line} opacity="0.7""#))
}

/// Draws a dot for each point that a camera saw.
fn tracked(svg: &mut fmt::Formatter, trace: &Trace, pixel: f64) -> fmt::Result {
    if trace.tracked.is_empty() {
        return Ok(());
    }
    let fill = colour(trace);
    let edge = 0.7 * pixel;
    writeln!(svg, r##"<g class="tracked" fill="{fill}" stroke="#000" stroke-width="{edge:.2}">"##)?;
    trace.tracked.iter().try_for_each(|&point| circle(svg, from_above(point), 2.4 * pixel, ""))?;
    writeln!(svg, "</g>")
}

fn ball(svg: &mut fmt::Formatter, trace: &Trace, pixel: f64) -> fmt::Result {
    let Some(&end) = trace.path.last() else { return Ok(()) };
    let opacity = if trace.in_play { 1.0 } else { 0.55 };
    let style = format!(
        r##"fill="{}" stroke="#000" stroke-width="{:.2}" opacity="{opacity}""##,
        colour(trace),
        0.6 * pixel,
    );
    circle(svg, from_above(end), 1e3 * trace.radius, &style)
}

fn label(svg: &mut fmt::Formatter, trace: &Trace, pixel: f64) -> fmt::Result {
    let Some(end) = trace.path.last().copied().map(from_above) else { return Ok(()) };
    writeln!(
        svg,
        r##"<text x="{:.1}" y="{:.1}" font-size="{:.1}" text-anchor="middle" fill="#fff">{}</text>"##,
        end.x,
        end.y - 1e3 * trace.radius - 4.0 * pixel,
        13.0 * pixel,
        Escaped(&trace.name),
    )
}

fn rectangle(
    svg: &mut fmt::Formatter,
    corner: DVec2,
    size: DVec2,
    rounding: f64,
    fill: &str,
) -> fmt::Result {
    writeln!(
        svg,
        r#"<rect x="{:.1}" y="{:.1}" width="{:.1}" height="{:.1}" rx="{rounding:.1}" fill="{fill}"/>"#,
        corner.x, corner.y, size.x, size.y,
    )
}

fn circle(svg: &mut fmt::Formatter, centre: DVec2, radius: f64, style: &str) -> fmt::Result {
    writeln!(svg, r#"<circle cx="{:.1}" cy="{:.1}" r="{radius:.1}" {style}/>"#, centre.x, centre.y)
}

fn colour(trace: &Trace) -> String {
    hexadecimal(trace.colour)
}

fn hexadecimal([red, green, blue]: [u8; 3]) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

/// The point on the page for a place (x, z) in metres.
fn on_page(place: DVec2) -> DVec2 {
    1e3 * DVec2::new(place.y, -place.x)
}

fn from_above(position: DVec3) -> DVec2 {
    on_page(DVec2::new(position.x, position.z))
}

struct Point(DVec2);

impl Display for Point {
    fn fmt(&self, svg: &mut fmt::Formatter) -> fmt::Result {
        write!(svg, "{:.1} {:.1}", self.0.x, self.0.y)
    }
}

struct Points<'a>(&'a [DVec2]);

impl Display for Points<'_> {
    fn fmt(&self, svg: &mut fmt::Formatter) -> fmt::Result {
        self.0.iter().try_for_each(|&point| write!(svg, "{} ", Point(point)))
    }
}

/// A user's text, which must stay text.
struct Escaped<'a>(&'a str);

impl Display for Escaped<'_> {
    fn fmt(&self, svg: &mut fmt::Formatter) -> fmt::Result {
        printable(&shortened(self.0)).chars().try_for_each(|character| match character {
            '&' => svg.write_str("&amp;"),
            '<' => svg.write_str("&lt;"),
            '>' => svg.write_str("&gt;"),
            other => svg.write_char(other),
        })
    }
}
