//! Reads a session, and checks all that the game takes on trust afterwards.

use std::collections::HashSet;
use std::sync::Arc;

use cueframe_game_logic::{Game, NoGameReason, PlayRecord, Position, Session, TableSetup};
use serde::Deserialize;

use super::action::{ActionFile, StrokeFile};
use super::fixture::FixtureFile;
use super::motion::ShotFile;
use super::parts::{self, Part};
use super::position::{PositionFile, SetupFile};
use super::{MAX_BYTES, SESSION, SessionFile, StoredError, index, read_seats};
use crate::game::verdict::VerdictJson;
use crate::json::{JsonError, Object, Whole, each, parse_part, required};
use crate::problem::{At, Problem, quoted};
use crate::{NamedFiles, NoFiles, files};

/// The session in the bytes of a file that has no parts.
pub fn session(bytes: &[u8]) -> Result<Session, Problem> {
    session_with_parts(bytes, &NoFiles).map(|(session, _)| session)
}

/// The session in the bytes of its file, and its parts, which are sought among `files`.
pub fn session_with_parts(
    bytes: &[u8],
    files: &dyn NamedFiles,
) -> Result<(Session, Vec<Part>), Problem> {
    SESSION.read(bytes, |mut file: ParsedSession| {
        let names = file.earlier.take().unwrap_or_default();
        let last = check_session(file)?;
        let mut seen = HashSet::new();
        let parts = each(names, |name| {
            if !seen.insert(name.to_ascii_lowercase()) {
                return Err(JsonError::Twice { field: quoted(&name) }.into());
            }
            part(name, &last, files)
        });
        let parts = parts.at("earlier")?;
        let plays = parts.iter().flat_map(|it| &it.plays).chain(last.plays()).cloned().collect();
        let position = last.position().clone();
        let whole = Session::resumed(last.seats(), last.seed(), plays, position, last.stroke());
        Ok((whole.with_fixture(last.fixture().clone()), parts))
    })
}

/// One item of `plays`, checked as if it stood in the file of `game`.
pub(crate) fn play(json: &str, game: &Session) -> Result<PlayRecord, Problem> {
    let Object(file) = parse_part(json)?;
    let setups = vec![Arc::clone(game.position().setup())];
    Checker { setups, is_game: !game.is_lag(), is_lag: game.is_lag() }.played(&file)
}

fn part(name: String, owner: &Session, files: &dyn NamedFiles) -> Result<Part, Problem> {
    if !parts::is_name(&name) {
        return Err(StoredError::NotAPart { found: quoted(&name) }.into());
    }
    let path = format!("{}/{name}", parts::FOLDER);
    let read = || -> Result<_, Problem> {
        let part = session(&files::read(files, &path, MAX_BYTES)?)?;
        if (part.seats(), part.seed()) != (owner.seats(), owner.seed()) {
            return Err(StoredError::ForeignPart.into());
        }
        Ok(part.plays().to_vec())
    };
    let plays = read().map_err(|problem| problem.inside(&files.shown(&path)))?;
    Ok(Part { name, plays })
}

type ParsedSession = SessionFile<
    Object<FixtureFile>,
    Object<PositionFile>,
    Object<StrokeFile>,
    Object<SetupFile>,
    Object<PlayedFile>,
>;

/// One item of `plays`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct PlayedFile {
    venue: Option<Whole>,
    before: Object<PositionFile>,
    action: Option<Object<ActionFile>>,
    meant: Option<Object<StrokeFile>>,
    verdict: Option<Object<VerdictJson>>,
    next: Option<Object<PositionFile>>,
    shot: Object<ShotFile>,
}

struct Checker {
    setups: Vec<Arc<TableSetup>>,
    /// In a game, the rules must be able to play every position, and have judged every play.
    is_game: bool,
    is_lag: bool,
}

fn check_session(file: ParsedSession) -> Result<Session, Problem> {
    let seats = read_seats(&file.seats)?;
    let setups = each(file.venues, |Object(it)| it.into_setup().map(Arc::new)).at("venues")?;
    let fixture = file.fixture.map(|Object(it)| it.to_fixture()).transpose().at("fixture")?;
    if fixture.is_some() {
        required(seats, "seats")?;
    }
    let fixture = fixture.unwrap_or_default();
    let is_lag = fixture.is_lag();
    let checker = Checker { setups, is_game: seats.is_some() && !is_lag, is_lag };
    let position = checker.position(&file.position.0, checker.setup(file.venue)?).at("position")?;
    if let Some(contest) = &fixture.contest {
        position.setup().rules(contest.house).at("house").at("match").at("fixture")?;
    }
    let plays = file.plays.unwrap_or_default();
    let plays = each(plays, |Object(play)| checker.played(&play).map(Arc::new)).at("plays")?;
    let stroke = file.stroke.map(|Object(it)| it.to_stroke(&position)).transpose().at("stroke")?;
    let seed = file.seed.map_or(0, |Whole(seed)| seed);
    Ok(Session::resumed(seats, seed, plays, position, stroke).with_fixture(fixture))
}

impl Checker {
    fn setup(&self, venue: Option<Whole>) -> Result<&Arc<TableSetup>, Problem> {
        let number = index(venue.unwrap_or(Whole(0)), "venue", self.setups.len()).at("venue")?;
        Ok(&self.setups[number])
    }

    fn position(&self, file: &PositionFile, setup: &Arc<TableSetup>) -> Result<Position, Problem> {
        let position = file.to_position(setup)?;
        if self.is_game {
            game_of(&position).map_err(|problem| problem.about(StoredError::Unplayable))?;
        }
        let is_lags = position.balls().len() == 2
            && position.house().is_none()
            && position.cue_ball() == position.state().shooter.index()
            && !position.is_cue_ball_moving();
        if self.is_lag && !is_lags {
            return Err(StoredError::NotALag.into());
        }
        Ok(position)
    }

    fn played(&self, file: &PlayedFile) -> Result<PlayRecord, Problem> {
        if self.is_game {
            required(file.action.as_ref(), "action")?;
            required(file.verdict.as_ref(), "verdict")?;
        }
        let before = self.position(&file.before.0, self.setup(file.venue)?).at("before")?;
        let action = file.action.as_ref().map(|Object(action)| action.to_action(&before));
        let action = action.transpose().at("action")?;
        let meant = file.meant.as_ref().map(|Object(stroke)| stroke.to_stroke(&before));
        let meant = meant.transpose().at("meant")?;
        let shot = file.shot.0.to_shot(&before).at("shot")?;
        let Some(Object(verdict)) = &file.verdict else {
            return Ok(PlayRecord { before, action, meant, shot, verdict: None });
        };
        let Object(next) = required(file.next.as_ref(), "next")?;
        let next = next.to_next_state(before.setup()).at("next")?;
        let game = game_of(&before).map_err(|problem| problem.about(StoredError::NoRulesApply));
        game.at("verdict")?.rules().check(&next).at("next")?;
        let verdict = Some(verdict.to_verdict(next).at("verdict")?);
        Ok(PlayRecord { before, action, meant, shot, verdict })
    }
}

/// The game that is played from `position`, or the reason why there is none.
fn game_of(position: &Position) -> Result<&Game, Problem> {
    position.game().ok_or_else(|| match position.no_game_reason() {
        Some(NoGameReason::NoRules) => JsonError::Missing { field: "house".to_owned() }.into(),
        Some(NoGameReason::Table(error)) => error.into(),
        Some(NoGameReason::Balls(error)) => error.into(),
        Some(NoGameReason::CueBall) | None => StoredError::NotShootersBall.into(),
    })
}
