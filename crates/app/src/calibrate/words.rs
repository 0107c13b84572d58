//! A stroke as a player would say it.

use std::fmt::Write;

use cueframe_physics::{EventKind, Shot, Stroke};
use glam::DVec3;

/// Radii of tip offset too small for a player to have meant.
const OFF_CENTRE: f64 = 0.05;

/// Degrees of elevation up to which a cue is as level as the rail lets it be.
const LEVEL: f64 = 8.0;

/// `shot` follows the stroke at least until its first contact; `names` are those of its balls.
pub(crate) fn describe(stroke: &Stroke, shot: &Shot, names: &[String]) -> String {
    let pace = match stroke.speed() {
        ..1.2 => "soft",
        ..2.6 => "medium",
        ..4.5 => "firm",
        _ => "hard",
    };
    let mut words = format!("{pace} stroke ({:.1} m/s)", stroke.speed());
    let tip = stroke.tip();
    let offsets = [(tip.side(), "right", "left"), (tip.height(), "follow", "draw")];
    let spins: Vec<String> = (offsets.into_iter())
        .filter(|(radii, ..)| radii.abs() >= OFF_CENTRE)
        .map(|(radii, plus, minus)| {
            format!("{:.2} radii of {}", radii.abs(), if radii > 0.0 { plus } else { minus })
        })
        .collect();
    if spins.is_empty() {
        words.push_str(" on the centre");
    } else {
        let _ = write!(words, " with {}", spins.join(" and "));
    }
    let degrees = stroke.elevation().to_degrees();
    if degrees > LEVEL {
        let _ = write!(words, ", cue raised {degrees:.0}°");
    }
    if let Some(contact) = first_contact(stroke.ball(), shot, names) {
        let _ = write!(words, ", {contact}");
    }
    words
}

fn first_contact(cue: usize, shot: &Shot, names: &[String]) -> Option<String> {
    let contacts = [EventKind::Ball, EventKind::Cushion];
    let event = shot.events().find(|event| contacts.contains(&event.kind()))?;
    let Some(object) = event.changes().iter().find(|change| change.ball() != cue) else {
        return Some("cushion first".to_owned());
    };
    let striker = event.changes().iter().find(|change| change.ball() == cue)?.before();
    let rightward = striker.velocity.cross(DVec3::Y).normalize_or_zero();
    let offset = (striker.position - object.before().position).normalize_or_zero().dot(rightward);
    let name = &names[object.ball()];
    let side = if offset > 0.0 { "right" } else { "left" };
    Some(match (8.0 * (1.0 - offset.abs())).round() as u8 {
        0 => format!("grazing the {side} of {name}"),
        8 => format!("full on {name}"),
        4 => format!("half ball on the {side} of {name}"),
        eighths @ (2 | 6) => format!("{}/4 ball on the {side} of {name}", eighths / 2),
        eighths => format!("{eighths}/8 ball on the {side} of {name}"),
    })
}
