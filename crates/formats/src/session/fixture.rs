//! The players' names and errors, and the match, as sessions and the settings store them.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use cueframe_game_logic::{
    BreakOrder, Fixture, Level, Mark, Match, MatchFormat, PlayerName, Side, Terms,
};
use serde::{Deserialize, Serialize};

use super::StoredError;
use crate::game::house::HouseJson;
use crate::game::state::side_name;
use crate::game::values::{Word, find_name, named};
use crate::json::{Object, Whole, each};
use crate::problem::{At, Problem};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct FixtureFile {
    names: Option<[Option<String>; 2]>,
    errors: Option<[Option<Word>; 2]>,
    supervised: Option<bool>,
    marks: Option<Vec<Word>>,
    #[serde(rename = "match", skip_serializing_if = "Option::is_none")]
    contest: Option<Object<MatchFile>>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct TermsFile {
    names: Option<[Option<String>; 2]>,
    errors: Option<[Option<Word>; 2]>,
    format: Option<Object<FormatFile>>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct MatchFile {
    format: Object<FormatFile>,
    house: Object<HouseJson>,
    opener: Option<Word>,
    winners: Option<Vec<Word>>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct FormatFile {
    race: Option<Whole>,
    sets: Option<Whole>,
    breaks: Option<Word>,
    lag: Option<bool>,
}

impl FixtureFile {
    pub(super) fn of(fixture: &Fixture) -> Self {
        Self {
            names: Some(fixture.names.each_ref().map(name_text)),
            errors: Some(fixture.errors.map(level_name)),
            supervised: Some(fixture.is_supervised),
            marks: Some(mark_names(&fixture.marks)),
            contest: fixture.contest.as_ref().map(MatchFile::of).map(Object),
        }
    }

    pub(super) fn to_fixture(&self) -> Result<Fixture, Problem> {
        let mut fixture = Fixture::default();
        fixture.names = both(&self.names, read_name).at("names")?;
        fixture.errors = both(&self.errors, read_level).at("errors")?;
        fixture.is_supervised = self.supervised.unwrap_or(false);
        fixture.marks = read_marks(&self.marks).at("marks")?;
        let contest = self.contest.as_ref().map(|Object(contest)| contest.to_match());
        fixture.contest = contest.transpose().at("match")?;
        Ok(fixture)
    }
}

impl TermsFile {
    pub(super) fn of(terms: &Terms) -> Self {
        Self {
            names: Some(terms.names.each_ref().map(name_text)),
            errors: Some(terms.errors.map(level_name)),
            format: Some(Object(FormatFile::of(terms.format))),
        }
    }

    pub(super) fn to_terms(&self) -> Result<Terms, Problem> {
        let format = self.format.as_ref().map(|Object(format)| format.to_format());
        Ok(Terms {
            names: both(&self.names, read_name).at("names")?,
            errors: both(&self.errors, read_level).at("errors")?,
            format: format.transpose().at("format")?.unwrap_or_default(),
        })
    }
}

impl MatchFile {
    fn of(contest: &Match) -> Self {
        let name = |side: Side| side_name(side).into();
        Self {
            format: Object(FormatFile::of(contest.format)),
            house: Object(HouseJson::of(contest.house)),
            opener: contest.opener.map(name),
            winners: Some(contest.winners.iter().copied().map(name).collect()),
        }
    }

    fn to_match(&self) -> Result<Match, Problem> {
        let winners = self.winners.clone().unwrap_or_default();
        let contest = Match {
            format: self.format.0.to_format().at("format")?,
            house: self.house.0.to_rules().at("house")?,
            opener: named(&self.opener, &Side::BOTH, side_name).at("opener")?,
            winners: each(winners, |name| find_name(&name, &Side::BOTH, side_name))
                .at("winners")?,
        };
        match contest.score(None).winner {
            Some(_) => Err(StoredError::MatchOver).at("winners"),
            None => Ok(contest),
        }
    }
}

impl FormatFile {
    pub(crate) fn of(format: MatchFormat) -> Self {
        Self {
            race: Some(Whole(format.race())),
            sets: Some(Whole(format.sets())),
            breaks: Some(format.breaks.name().into()),
            lag: Some(format.has_lag),
        }
    }

    pub(crate) fn to_format(&self) -> Result<MatchFormat, Problem> {
        let outside = |range: RangeInclusive<u32>, found: u32| StoredError::OutOfRange {
            least: (*range.start()).into(),
            most: (*range.end()).into(),
            found: found.to_string(),
        };
        let [race, sets] = [self.race, self.sets].map(|given| given.map_or(1, |Whole(it)| it));
        let mut format = MatchFormat::default();
        format = format.with_race(race).ok_or(outside(MatchFormat::RACES, race)).at("race")?;
        format = format.with_sets(sets).ok_or(outside(MatchFormat::SETS, sets)).at("sets")?;
        let breaks = named(&self.breaks, BreakOrder::ALL, BreakOrder::name).at("breaks")?;
        format.breaks = breaks.unwrap_or(format.breaks);
        format.has_lag = self.lag.unwrap_or(false);
        Ok(format)
    }
}

pub(crate) fn name_text(name: &Option<PlayerName>) -> Option<String> {
    name.as_ref().map(|name| name.as_str().to_owned())
}

pub(crate) fn read_name(text: &Option<String>) -> Result<Option<PlayerName>, Problem> {
    let name = text.as_deref().map(PlayerName::new).transpose();
    name.map_err(|_| StoredError::NotAName { limit: PlayerName::MAX_LETTERS }.into())
}

pub(crate) fn level_name(level: Option<Level>) -> Option<Word> {
    level.map(|level| level.name().into())
}

pub(crate) fn read_level(name: &Option<Word>) -> Result<Option<Level>, Problem> {
    Ok(named(name, Level::ALL, Level::name)?)
}

pub(super) fn mark_names(marks: &BTreeSet<Mark>) -> Vec<Word> {
    marks.iter().map(|mark| mark.name().into()).collect()
}

pub(super) fn read_marks(names: &Option<Vec<Word>>) -> Result<BTreeSet<Mark>, Problem> {
    let names = names.clone().unwrap_or_default();
    each(names, |name| find_name(&name, Mark::ALL, Mark::name)).map(BTreeSet::from_iter)
}

/// A value for each side, where a field that is left out gives neither any.
fn both<T, U>(
    given: &Option<[Option<T>; 2]>,
    read: fn(&Option<T>) -> Result<Option<U>, Problem>,
) -> Result<[Option<U>; 2], Problem> {
    let Some([first, second]) = given else { return Ok([None, None]) };
    Ok([read(first).at(0)?, read(second).at(1)?])
}
