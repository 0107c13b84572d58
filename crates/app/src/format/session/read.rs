//! Reads a session, and checks all that the game takes on trust afterwards.

use std::sync::Arc;

use cueframe_game_logic::Verdict;

use super::action::{read_action, read_stroke};
use super::motion::read_shot;
use super::position::{read_position, read_state};
use super::venue::read_venue;
use super::{MARK, SESSION, each, index, optional, read_seats, whole};
use crate::format::game::verdict::read_verdict;
use crate::format::json::{Field, Slot};
use crate::format::problem::Problem;
use crate::session::{Played, Position, Session, Unjudged, Venue};

pub(crate) fn session(bytes: &[u8]) -> Result<Session, Problem> {
    SESSION.read(bytes, read_session)
}

pub(super) fn read_session(root: Field) -> Result<Session, Problem> {
    let [_, _, seats, seed, venue, position, stroke, venues, plays] = root.fields([
        MARK, "version", "seats", "seed", "venue", "position", "stroke", "venues", "plays",
    ])?;
    let seats = optional(seats, read_seats)?;
    venues.required()?;
    let reader = Reader {
        venues: each(venues, |venue| read_venue(venue).map(Arc::new))?,
        is_game: seats.is_some(),
    };
    let position = reader.position(position.required()?, venue)?;
    Ok(Session {
        seats,
        seed: optional(seed, whole)?.unwrap_or(0),
        plays: each(plays, |play| reader.play(play).map(Arc::new))?,
        stroke: optional(stroke, |stroke| read_stroke(stroke, &position))?,
        position,
    })
}

struct Reader {
    venues: Vec<Arc<Venue>>,
    /// Then rules must be able to play every position, and have judged every play.
    is_game: bool,
}

impl Reader {
    fn position(&self, object: Field, venue: Slot) -> Result<Position, Problem> {
        let number = optional(venue, |venue| index(venue, "venue", self.venues.len()))?;
        let venue = self.venues.get(number.unwrap_or(0));
        let position =
            read_position(object, venue.ok_or_else(|| object.problem("it has no venue"))?)?;
        if self.is_game && position.game().is_none() {
            let cause = why_unplayable(&position);
            return Err(
                object.problem(format_args!("the game cannot be played from here: {cause}"))
            );
        }
        Ok(position)
    }

    fn play(&self, object: Field) -> Result<Played, Problem> {
        let [venue, before, action, verdict, next, shot] =
            object.fields(["venue", "before", "action", "verdict", "next", "shot"])?;
        if self.is_game {
            action.required().and(verdict.required())?;
        }
        let before = self.position(before.required()?, venue)?;
        Ok(Played {
            action: optional(action, |action| read_action(action, &before))?,
            shot: read_shot(shot.required()?, &before)?,
            verdict: optional(verdict, |it| read_judgement(it, next.required()?, &before))?,
            before,
        })
    }
}

fn read_judgement(verdict: Field, next: Field, before: &Position) -> Result<Verdict, Problem> {
    let state = read_state(next, before.venue())?;
    let Some(game) = before.game() else {
        let cause = why_unplayable(before);
        return Err(verdict.problem(format_args!("no rules apply to this play: {cause}")));
    };
    game.rules().check(&state).map_err(|error| next.problem(error))?;
    read_verdict(verdict, state)
}

fn why_unplayable(position: &Position) -> String {
    match position.why_unjudged() {
        Some(Unjudged::NoRules) => "`house` is missing".into(),
        Some(Unjudged::Table(error)) => error.to_string(),
        Some(Unjudged::Balls(error)) => error.to_string(),
        Some(Unjudged::CueBall) | None => "`cue_ball` is not the shooter's".into(),
    }
}
