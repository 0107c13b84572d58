//! The costs of the names in snooker and carom, whose balls are plain.

use super::Name;
use super::paint::{
    AMBER, BLUE, GREEN, PINK, Paint, RED, YELLOW, black_cost, misfit, turn_between, unpainted_cost,
    white_cost,
};
use crate::balls::look::Look;
use crate::balls::sums::{median, ramp};

/// Cameras show the brown as anything from a red to an olive.
const BROWN: Paint = Paint { hue: [5.0, 50.0], saturation: [0.45, 1.0], value: [0.3, 0.85] };
/// A camera that strengthens colours leaves the pink as pure as a red, but bluer and brighter.
const VIVID_PINK: Paint = Paint { hue: [-35.0, -14.0], saturation: [0.6, 1.0], value: [0.9, 2.0] };
/// The colours are spotted again while reds remain, so each is expected to be there.
const EXPECTED: f32 = 1.5;
/// What it costs for the yellow to be a second white, with a mark.
const SECOND_WHITE_COST: f32 = 2.0;

type Cost<'a> = &'a dyn Fn(&Look) -> f32;

pub(super) fn snooker(looks: &[Look]) -> Vec<Name> {
    let red = usual_red(looks);
    // The reds are alike, so a ball that differs a little from them is the brown or the pink.
    let unlike_reds = |look: &Look| {
        red.map_or(0.0, |(hue, saturation)| {
            misfit(turn_between(hue, look.hue) / 4.0) + misfit((look.saturation - saturation) / 0.1)
        })
    };
    let like_reds = |look: &Look| red.map_or(0.0, |_| 2.5 * ramp(unlike_reds(look), 1.5, 0.0));
    let colours: [(&str, Cost); 6] = [
        ("yellow", &|look| YELLOW.cost(look)),
        ("green", &|look| GREEN.cost(look)),
        ("brown", &|look| BROWN.cost(look) + like_reds(look)),
        ("blue", &|look| BLUE.cost(look)),
        ("pink", &|look| PINK.cost(look).min(VIVID_PINK.cost(look)) + like_reds(look)),
        ("black", &black_cost),
    ];
    let colours = colours
        .map(|(id, cost)| Name::new(id, looks, |look| cost(look) + pale_cost(id, look) - EXPECTED));
    let red_cost = |look: &Look| {
        let cost =
            if red.is_some() { (RED.cost(look) + unlike_reds(look)) / 2.0 } else { RED.cost(look) };
        cost + pale_cost("red", look)
    };
    let reds =
        (1..=15).map(|serial| Name::new(format!("red{serial}"), looks, red_cost).one_of("reds"));
    colours.into_iter().chain(reds).collect()
}

/// A plain ball has no white but its glints. Only the pink can be washed out to look white.
fn pale_cost(colour: &str, look: &Look) -> f32 {
    if colour == "pink" { unpainted_cost(look) } else { 6.0 * ramp(look.white, 0.35, 0.9) }
}

/// The hue and saturation of the reds, if there are enough to outvote the brown and the pink.
fn usual_red(looks: &[Look]) -> Option<(f32, f32)> {
    let reds: Vec<&Look> = looks.iter().filter(|look| RED.cost(look) < 3.0).collect();
    let hue = median(reds.iter().map(|look| look.hue));
    (reds.len() >= 4).then(|| (hue, median(reds.iter().map(|look| look.saturation))))
}

pub(super) fn carom(looks: &[Look]) -> Vec<Name> {
    // Of two whites, the one with more marks is the second.
    let yellow = |look: &Look| AMBER.cost(look).min(0.5 * white_cost(look) + SECOND_WHITE_COST);
    let red = |look: &Look| RED.cost(look) + pale_cost("red", look);
    vec![
        Name::new("yellow", looks, |look| yellow(look) - EXPECTED),
        Name::new("red1", looks, |look| red(look) - EXPECTED).one_of("reds"),
        Name::new("red2", looks, |look| red(look) + EXPECTED).one_of("reds"),
    ]
}
