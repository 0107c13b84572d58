//! Every screen, on phones and tablets: all of it can be seen, reached and hit with a finger.

use std::collections::BTreeSet;
use std::time::Duration;

use cueframe_render::Renderer;
use egui::{Rect, WidgetRect};

use crate::hand::{DEVICES, TO_TOP, UPRIGHT};
use crate::seat::Seat;
use crate::tour::tour;

/// The least width and height of a control, in points.
const TARGET: f32 = 44.0;
/// Layout is rounded to pixels, and so may be off by this many points.
const ROUNDING: f32 = 0.6;

#[test]
fn every_screen_suits_a_finger_in_english() {
    check_tour("en");
}

#[test]
fn every_screen_suits_a_finger_in_korean() {
    check_tour("ko");
}

#[test]
fn the_desks_controls_are_found_too_small_for_a_finger() {
    assert!(
        faults_of(&Seat::recording()).iter().any(|fault| fault.starts_with("dialog-help is only"))
    );
}

fn check_tour(language: &str) {
    let folder = tempfile::tempdir().expect("a folder can be made");
    let mut seat = Seat::welcoming(folder.path(), None);
    let mut found = BTreeSet::new();
    seat.hold(UPRIGHT);
    tour(&mut seat, language, |seat, screen| {
        for device in DEVICES {
            seat.hold(device);
            let mut faults = Vec::new();
            // An online table wakes for its clock and its connection, but never at once.
            let only_wakes =
                screen.starts_with("online") && seat.next_frame != Some(Duration::ZERO);
            if !seat.is_idle && !only_wakes && seat.app.shot().is_none() {
                faults.push("a still table asks for frames".to_owned());
            }
            seat.scroll(TO_TOP);
            faults.extend(faults_of(seat));
            while seat.scroll(1.0) {
                faults.extend(faults_of(seat));
            }
            found.extend(faults.iter().map(|fault| format!("{screen}, {}: {fault}", device.name)));
        }
        seat.hold(UPRIGHT);
    });
    assert!(found.is_empty(), "{}", Vec::from_iter(found).join("\n"));
}

/// The controls are read from egui, so that one which the game does not list is checked too.
fn faults_of(seat: &Seat<impl Renderer>) -> Vec<String> {
    let safe = seat.safe_area().expand(ROUNDING);
    let name = |widget: &WidgetRect| {
        let is_it = |place: &Rect| {
            let seen = widget.interact_rect;
            place.min.distance(seen.min) + place.max.distance(seen.max) < 2.0
        };
        let listed = seat.app.controls().iter().find(|(_, place)| is_it(place));
        listed.map(|(id, _)| id.clone())
    };
    let label = |widget: &WidgetRect| {
        name(widget).unwrap_or_else(|| format!("{:?} wide", widget.rect.x_range()))
    };
    let mut widgets = seat.widgets();
    widgets.retain(|it| {
        it.rect.is_positive() && it.rect.is_finite() && !it.rect.contains_rect(seat.safe_area())
    });
    let is_picture = |it: &WidgetRect| name(it).is_some() && it.sense.interactive();
    let controls: Vec<_> = widgets
        .iter()
        .filter(|it| it.interact_rect.is_positive() && (it.sense.is_focusable() || is_picture(it)))
        .collect();
    assert!(!controls.is_empty(), "every screen has controls");

    let mut faults = Vec::new();
    // This includes text, and what has been scrolled out of sight.
    for widget in widgets.iter().filter(|it| {
        !safe.x_range().contains(it.rect.left()) || !safe.x_range().contains(it.rect.right())
    }) {
        faults.push(format!("{} runs off the side", label(widget)));
    }
    for (index, control) in controls.iter().enumerate() {
        let (whole, seen) = (control.rect, control.interact_rect);
        if whole.size().min_elem() < TARGET - ROUNDING {
            faults.push(format!("{} is only {:?}", label(control), whole.size()));
        }
        if seen.width() < whole.width() - ROUNDING || !safe.contains_rect(seen) {
            faults.push(format!("{} is cut off or under an inset", label(control)));
        }
        for other in &controls[..index] {
            if seen.intersect(other.interact_rect).size().min_elem() > ROUNDING {
                faults.push(format!("{} overlaps {}", label(control), label(other)));
            }
        }
    }
    faults
}
