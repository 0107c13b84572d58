//! Tells from a scene's ids what its balls are, and which game they are laid out for.

use cueframe_game_logic::{BallKind, Family, GameKind};
use cueframe_physics::{Preset, Table};

/// What each ball is. One whose name says nothing gets a kind that suits the table and is unused.
pub(super) fn kinds(names: &[String], cue_ball: usize, table: &Table) -> Vec<BallKind> {
    let mut kinds: Vec<Option<BallKind>> = names.iter().map(|name| kind_named(name)).collect();
    if !kinds.contains(&Some(BallKind::White)) {
        kinds[cue_ball].get_or_insert(BallKind::White);
    }
    let family = family_of(table);
    for ball in 0..kinds.len() {
        let unused = |kind: &BallKind| !kinds.contains(&Some(*kind));
        let spare = if family == Family::Pool {
            (1..=15).map(BallKind::Number).find(unused)
        } else {
            Some(BallKind::Yellow).filter(|kind| family == Family::Carom && unused(kind))
        };
        kinds[ball].get_or_insert(spare.unwrap_or(BallKind::Red));
    }
    kinds.into_iter().flatten().collect()
}

/// The game that such balls are most often used for on such a table.
pub(super) fn likely_game(kinds: &[BallKind], table: &Table) -> GameKind {
    let highest = kinds.iter().map(|kind| kind.value()).max().unwrap_or(0);
    match (table.pockets().is_empty(), kinds.len()) {
        (true, 3) => GameKind::ThreeCushion,
        (true, _) => GameKind::FourBall,
        _ if !kinds.iter().any(|kind| matches!(kind, BallKind::Number(_))) => GameKind::Snooker,
        _ if highest <= 9 => GameKind::NineBall,
        _ if highest == 10 => GameKind::TenBall,
        _ => GameKind::EightBall,
    }
}

/// The games that a table's pockets suit.
pub(crate) fn family_of(table: &Table) -> Family {
    if table.pockets().is_empty() {
        Family::Carom
    } else if table.pockets() == Preset::Snooker.table().pockets() {
        Family::Snooker
    } else {
        Family::Pool
    }
}

/// `wanted`, with a number after it if any of `taken` has it already.
pub(super) fn unused(wanted: &str, taken: &[&[String]]) -> String {
    let is_free = |name: &String| taken.iter().all(|names| !names.contains(name));
    // A pool ball's own number must stay the only one in its name.
    let numbered = |count: usize| match wanted.parse::<u8>() {
        Ok(_) => format!("{}{wanted}", "+".repeat(count - 1)),
        Err(_) => format!("{wanted}{count}"),
    };
    let mut names = std::iter::once(wanted.to_owned()).chain((2..).map(numbered));
    names.find(is_free).unwrap_or_default()
}

/// `cue`, a colour followed by anything, or anything followed by a pool ball's number.
pub(crate) fn kind_named(name: &str) -> Option<BallKind> {
    let name = name.to_lowercase();
    let mut colours = BallKind::all().filter(|kind| !matches!(kind, BallKind::Number(_)));
    if name.starts_with("cue") {
        return Some(BallKind::White);
    }
    colours.find(|kind| name.starts_with(kind.name())).or_else(|| {
        match name.trim_start_matches(|letter: char| !letter.is_ascii_digit()).parse().ok()? {
            0 => Some(BallKind::White),
            number @ 1..=15 => Some(BallKind::Number(number)),
            _ => None,
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(names: &[&str], preset: Preset) -> (Vec<BallKind>, GameKind) {
        let names: Vec<String> = names.iter().map(|&name| name.to_owned()).collect();
        let kinds = kinds(&names, 0, &preset.table());
        let game = likely_game(&kinds, &preset.table());
        (kinds, game)
    }

    #[test]
    fn an_id_suggests_a_kind_of_ball_or_none() {
        use BallKind::{Number, Red, White};
        let kinds = ["Red 12", "cue", "공9", "ball-15", "16", ""].map(kind_named);
        assert_eq!(kinds, [Some(Red), Some(White), Some(Number(9)), Some(Number(15)), None, None]);
    }

    #[test]
    fn names_give_kinds_and_nameless_balls_suit_the_table() {
        use BallKind::{Number, Pink, Red, White, Yellow};
        assert_eq!(
            read(&["a", "b", "c"], Preset::CaromMatch),
            (vec![White, Yellow, Red], GameKind::ThreeCushion)
        );
        assert_eq!(
            read(&["0", "x", "Ball 1", "b9"], Preset::Pool8ft),
            (vec![White, Number(2), Number(1), Number(9)], GameKind::NineBall)
        );
        assert_eq!(
            read(&["Cue", "red12", "PINK", "x"], Preset::Snooker),
            (vec![White, Red, Pink, Red], GameKind::Snooker)
        );
    }
}
