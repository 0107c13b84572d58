//! The costs of pool's names: a colour, and whether the ball is striped.

use super::Name;
use super::paint::{AMBER, BLUE, GREEN, PINK, Paint, RED, YELLOW, black_cost, unpainted_cost};
use crate::balls::look::Look;
use crate::balls::sums::ramp;

const BRIGHT_RED: Paint = Paint { value: [0.6, 2.0], hue: [-14.0, 0.0], ..RED };
const PURPLE: Paint = Paint { hue: [222.0, 300.0], saturation: [0.3, 0.7], value: [0.22, 0.75] };
const ORANGE: Paint = Paint { hue: [9.0, 28.0], saturation: [0.65, 1.0], value: [0.85, 2.0] };
/// The 7 is a dark red in most sets, and a tan in those made for television.
const MAROON: Paint = Paint { hue: [-15.0, 15.0], saturation: [0.4, 0.85], value: [0.22, 0.5] };
const TAN: Paint = Paint { hue: [10.0, 26.0], saturation: [0.45, 0.85], value: [0.4, 0.68] };
/// Television's sets have a pink 4, and some a purple 5. They are rarer, so they cost this more.
const TELEVISION_COST: f32 = 1.0;
/// The 8 is the last ball or the last but one to leave the table, in most games.
const BLACK_EXPECTED: f32 = 1.5;
/// What any colour costs where none can be seen.
const UNSEEN_COLOUR_COST: f32 = 2.0;
/// What a number costs that the game in hand does not use.
const UNUSED_COST: f32 = 7.0;

/// The numbers, of which those up to `highest` are expected.
pub(super) fn numbers(looks: &[Look], highest: u8) -> Vec<Name> {
    let name = |number: u8| {
        let unused = if number > highest { UNUSED_COST } else { 0.0 };
        let cost = |look: &Look| {
            let against = if number > 8 { -stripe_odds(look) } else { stripe_odds(look) };
            // Some blacks have a circle as large as a cap.
            let limit = if number == 8 { 4.0 } else { 10.0 };
            let pattern = libm::log1pf(libm::expf(against.min(limit)));
            // The less paint there is to see, the less its colour can be trusted.
            let trust = ramp(look.white, 0.95, 0.5);
            colour_cost(look, number) * trust
                + UNSEEN_COLOUR_COST * (1.0 - trust)
                + pattern
                + unpainted_cost(look)
                + unused
        };
        Name::new(number.to_string(), looks, cost)
    };
    (1..=15).map(name).collect()
}

fn colour_cost(look: &Look, number: u8) -> f32 {
    match number % 8 {
        1 => YELLOW.cost(look),
        2 => BLUE.cost(look),
        3 => BRIGHT_RED.cost(look),
        4 => PURPLE.cost(look).min(PINK.cost(look) + TELEVISION_COST),
        5 => ORANGE.cost(look).min(PURPLE.cost(look) + 3.0 * TELEVISION_COST),
        6 => GREEN.cost(look),
        7 => MAROON.cost(look).min(TAN.cost(look)),
        _ => black_cost(look) - BLACK_EXPECTED,
    }
}

/// The log of the odds that a ball is striped.
///
/// A solid's white is its number's circle and the lamps' glints. A stripe's caps cover a third of
/// its face even when they are turned aside, though they are then thin and shaded.
fn stripe_odds(look: &Look) -> f32 {
    let excess = look.pattern.unlike_solid - 0.45 * look.pattern.unlike_stripe - 0.02;
    excess / 0.01 * ramp(look.seen, 0.0, 0.9)
}

/// What being the white costs a ball whose rim shows a band.
pub(super) fn painted_rim_cost(look: &Look) -> f32 {
    3.0 * ramp(look.rim, 0.03, 0.13)
}

/// Whether the balls are the plain reds and yellows of English pool.
///
/// A numbered set has at most three reddish solids and two yellowish, among other colours.
pub(super) fn is_unnumbered(looks: &[Look]) -> bool {
    let is_plain = |look: &&Look| stripe_odds(look) < 0.0;
    let count =
        |paint: Paint| looks.iter().filter(is_plain).filter(|look| paint.cost(look) < 2.0).count();
    let (reds, yellows) = (count(RED), count(AMBER));
    // The white, the black and one ball that is badly seen are neither.
    (reds > 3 || yellows > 2) && reds + yellows + 3 >= looks.len()
}

/// Reds stand in for the solids and yellows for the stripes.
pub(super) fn reds_and_yellows(looks: &[Look]) -> Vec<Name> {
    let name = |number: u8| {
        let id = number.to_string();
        match number {
            ..8 => Name::new(id, looks, |look| RED.cost(look).min(BLUE.cost(look))).one_of("reds"),
            8 => {
                Name::new(id, looks, |look| black_cost(look).min(9.0 - 16.0 * look.white.min(0.4)))
            }
            _ => Name::new(id, looks, |look| AMBER.cost(look)).one_of("yellows"),
        }
    };
    (1..=15).map(name).collect()
}
