//! A game's name and house options.

use cueframe_game_logic::{GameKind, HouseOption, HouseRules, OptionValues};
use serde::Serialize;
use serde_json::{Map, Value};

use super::{read_name, read_whole};
use crate::format::json::{Field, Slot};
use crate::format::problem::{Problem, advice, quoted};

/// `game` and `options`, to be flattened into a record.
#[derive(Serialize)]
pub(crate) struct HouseJson {
    game: &'static str,
    options: Map<String, Value>,
}

impl HouseJson {
    /// Every option is written, so that a later change of a default cannot change a saved game.
    pub(crate) fn of(house: HouseRules) -> Self {
        let entry = |&(option, _): &(HouseOption, i32)| {
            let value = house.get(option);
            let is_switch = option.values() == OptionValues::Switch;
            (option.name().to_owned(), if is_switch { (value != 0).into() } else { value.into() })
        };
        Self {
            game: house.game().name(),
            options: house.game().options().iter().map(entry).collect(),
        }
    }
}

pub(crate) fn read_house(game: Field, options: Slot) -> Result<HouseRules, Problem> {
    let mut house = HouseRules::new(read_name(game, GameKind::ALL, GameKind::name)?);
    let Some(options) = options.optional() else { return Ok(house) };
    let known = house.game().options();
    let names: Vec<&str> = known.iter().map(|(option, _)| option.name()).collect();
    let mut fields = vec![None; names.len()];
    options.sort_into(&names, &mut fields)?;
    for (&(option, _), field) in known.iter().zip(fields) {
        let Some(field) = field else { continue };
        let value = if option.values() == OptionValues::Switch {
            field.boolean()?.into()
        } else {
            read_whole(field, i32::MIN.into()..=i32::MAX.into())? as i32
        };
        house = house.with(option, value).map_err(|error| field.problem(error))?;
    }
    Ok(house)
}

/// Applies an option as it is typed on a command line: `points=15`, `push_out=off`.
pub(crate) fn set_option(house: HouseRules, typed: &str) -> Result<HouseRules, String> {
    let (name, value) = typed.split_once('=').ok_or("expected NAME=VALUE")?;
    let known: Vec<HouseOption> =
        house.game().options().iter().map(|&(option, _)| option).collect();
    let option = find_name(name, &known, HouseOption::name)
        .map_err(|cause| format!("in {}, {cause}", house.game().name()))?;
    let number = match (option.values() == OptionValues::Switch, &*value.trim().to_lowercase()) {
        (true, "on" | "true" | "yes") => Some(1),
        (true, "off" | "false" | "no") => Some(0),
        (_, digits) => digits.parse().ok(),
    };
    let number =
        number.ok_or_else(|| format!("`{}` must be {}", option.name(), option.values()))?;
    house.with(option, number).map_err(|error| error.to_string())
}

/// The one of `all` with this name. Letter case, and a `-` for a `_`, make no difference.
pub(crate) fn find_name<T: Copy>(
    typed: &str,
    all: &[T],
    name: fn(T) -> &'static str,
) -> Result<T, String> {
    let plain = |text: &str| text.trim().to_lowercase().replace(['-', '_', ' '], "");
    all.iter().copied().find(|&each| plain(name(each)) == plain(typed)).ok_or_else(|| {
        let names: Vec<&str> = all.iter().copied().map(name).collect();
        format!("there is no {}; {}", quoted(typed), advice(typed, &names))
    })
}
