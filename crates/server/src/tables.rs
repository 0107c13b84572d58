//! Which tables a room may have. On one that is near a real table, every shot soon ends.

use std::ops::RangeInclusive;

use cueframe_formats::online::{ErrorCode, Refusal};
use cueframe_game_logic::TableSetup;
use cueframe_physics::Parameter;

/// The physics that decide how long balls move, and how often they can meet meanwhile.
const PHYSICS: [(Parameter, RangeInclusive<f64>); 10] = [
    (Parameter::Gravity, 5.0..=20.0),
    (Parameter::SlideFriction, 0.05..=1.0),
    (Parameter::RollFriction, 0.003..=0.1),
    (Parameter::SpinDeceleration, 2.0..=100.0),
    (Parameter::BallRestitution, 0.5..=1.0),
    (Parameter::CushionRestitution, 0.5..=1.0),
    (Parameter::CushionRestitutionFall, 0.0..=0.2),
    (Parameter::CushionContactHeight, 0.0..=0.02),
    (Parameter::SlateRestitution, 0.0..=0.8),
    (Parameter::TipRestitution, 0.4..=1.0),
];

pub(crate) fn check(setup: &TableSetup) -> Result<(), Refusal> {
    let sizes = [
        ("width", setup.table().width(), 0.5..=2.5),
        ("length", setup.table().length(), 1.0..=5.0),
        ("ball.radius", setup.spec.ball.radius(), 0.015..=0.04),
        ("ball.mass", setup.spec.ball.mass(), 0.04..=0.4),
    ];
    let physics =
        PHYSICS.map(|(parameter, range)| (parameter.name(), setup.params().get(parameter), range));
    match sizes.into_iter().chain(physics).find(|(_, value, range)| !range.contains(value)) {
        None => Ok(()),
        Some((name, value, range)) => {
            let (least, most) = range.into_inner();
            let cause = format!("table: online, `{name}` is from {least} to {most}, not {value}");
            Err(Refusal::new(ErrorCode::BadTable, cause))
        }
    }
}

#[cfg(test)]
mod tests {
    use cueframe_physics::Preset;

    use super::*;

    #[test]
    fn every_preset_is_allowed() {
        for &preset in Preset::ALL {
            assert_eq!(check(&TableSetup::of_preset(preset)), Ok(()), "{preset:?}");
        }
    }
}
