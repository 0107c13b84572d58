//! A game's name and house options, in JSON and on a command line.

use cueframe_game_logic::{GameKind, HouseOption, HouseRules, OptionError, OptionValues};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::GameError;
use super::values::{Integer, Word, find_name};
use crate::cause::causes;
use crate::json::{Entries, JsonError, Kind, number};
use crate::problem::{At, Problem, advice, quoted};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct HouseJson {
    pub(super) game: Word,
    pub(super) options: Option<Entries<Value>>,
}

impl HouseJson {
    /// Every option is written, so that a later change of a default cannot change a saved game.
    /// Those that the first release did not know are left out while they are off.
    pub(crate) fn of(house: HouseRules) -> Self {
        let options = entries(house, |option| !is_later(option) || house.get(option) != 0);
        Self { game: house.game().name().into(), options: Some(options) }
    }

    pub(crate) fn to_rules(&self) -> Result<HouseRules, Problem> {
        let game = find_name(&self.game, GameKind::ALL, GameKind::name).at("game")?;
        with_entries(stored_defaults(game)?, &self.options)
    }
}

/// The field `options`, with those of the game's that pass `is_written`.
pub(crate) fn entries(
    house: HouseRules,
    is_written: impl Fn(HouseOption) -> bool,
) -> Entries<Value> {
    let entry = |option: HouseOption| {
        let value = house.get(option);
        let is_switch = option.values() == OptionValues::Switch;
        (option.name().to_owned(), if is_switch { (value != 0).into() } else { value.into() })
    };
    let options = house.game().options().iter().map(|&(option, _)| option);
    let mut options: Vec<_> = options.filter(|&option| is_written(option)).map(entry).collect();
    options.sort_by(|(first, _), (second, _)| first.cmp(second));
    Entries(options)
}

/// The rules as the field `options` changes them.
pub(crate) fn with_entries(
    house: HouseRules,
    options: &Option<Entries<Value>>,
) -> Result<HouseRules, Problem> {
    options.iter().flat_map(|Entries(options)| options).try_fold(house, |house, (key, value)| {
        with_entry(house, key, value).at(key.as_str()).at("options")
    })
}

/// Whether the rules use an option that the first release cannot read.
pub(crate) fn has_later_options(house: HouseRules) -> bool {
    house.game().options().iter().any(|&(option, _)| is_later(option) && house.get(option) != 0)
}

fn is_later(option: HouseOption) -> bool {
    HouseOption::OWN_POINTS.contains(&option) || option == HouseOption::TemplateRack
}

causes! {
    /// Why an option on a command line was refused.
    enum TypedOptionError {
        NoValue = "option-no-value": "expected NAME=VALUE",
        Unknown { game: &'static str, cause: GameError } = "option-unknown": "in {game}, {cause}",
        Value { name: &'static str, values: String } = "option-typed": "`{name}` must be {values}",
    }
}

/// Applies an option as it is typed on a command line: `points=15`, `push_out=off`.
pub fn set_option(house: HouseRules, typed: &str) -> Result<HouseRules, Problem> {
    let (name, value) = typed.split_once('=').ok_or(TypedOptionError::NoValue)?;
    let (option, _) = find_name(name, house.game().options(), |(option, _)| option.name())
        .map_err(|cause| TypedOptionError::Unknown { game: house.game().name(), cause })?;
    let number = match (option.values() == OptionValues::Switch, &*value.trim().to_lowercase()) {
        (true, "on" | "true" | "yes") => 1,
        (true, "off" | "false" | "no") => 0,
        (_, digits) => digits.parse().map_err(|_| TypedOptionError::Value {
            name: option.name(),
            values: option.values().to_string(),
        })?,
    };
    Ok(house.with(option, number)?)
}

/// What an option that a file leaves out has always meant. New games have the three-ball break and
/// a template rack, but a stored one has them only if it says so.
fn stored_defaults(game: GameKind) -> Result<HouseRules, OptionError> {
    let options = game.options().iter().map(|&(option, _)| option);
    options
        .filter(|option| matches!(option, HouseOption::ThreeBallBreak | HouseOption::TemplateRack))
        .try_fold(HouseRules::new(game), |house, option| house.with(option, 0))
}

fn with_entry(house: HouseRules, key: &str, value: &Value) -> Result<HouseRules, Problem> {
    let known = house.game().options();
    let Some(&(option, _)) = known.iter().find(|(option, _)| option.name() == key) else {
        let names: Vec<&str> = known.iter().map(|(option, _)| option.name()).collect();
        return Err(
            JsonError::UnknownField { name: quoted(key), advice: advice(key, &names) }.into()
        );
    };
    let number = if option.values() == OptionValues::Switch {
        let found = Kind::Exactly { text: quoted(&value.to_string()) };
        value.as_bool().ok_or(JsonError::Expected { wanted: Kind::Boolean, found })?.into()
    } else {
        Integer(number(value)?).get()?
    };
    Ok(house.with(option, number)?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stored_game_is_racked_in_a_triangle_unless_it_says_otherwise() {
        for game in [GameKind::EightBall, GameKind::NineBall, GameKind::TenBall] {
            let old = HouseJson { game: game.name().into(), options: None }.to_rules().unwrap();
            assert_eq!(old.get(HouseOption::TemplateRack), 0);
            let new = HouseRules::new(game);
            assert_eq!(new.get(HouseOption::TemplateRack), 1);
            for house in [old, new] {
                assert_eq!(HouseJson::of(house).to_rules().unwrap(), house);
            }
        }
    }

    #[test]
    fn a_stored_game_of_nine_ball_has_the_three_ball_break_only_if_it_says_so() {
        let rule = |text: &str| {
            let house: HouseJson = serde_json::from_str(text).unwrap();
            house.to_rules().unwrap().get(HouseOption::ThreeBallBreak)
        };
        assert_eq!(rule(r#"{"game": "9-ball"}"#), 0);
        assert_eq!(rule(r#"{"game": "9-ball", "options": {"three_ball_break": false}}"#), 0);
        let new = HouseJson::of(HouseRules::new(GameKind::NineBall));
        assert_eq!(rule(&serde_json::to_string(&new).unwrap()), 1);
    }
}
