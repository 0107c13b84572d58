//! Why a request is refused. Programs read these messages, so they are only in English.

use cueframe_game_logic::{ActionError, Game};

use crate::cause::causes;
use crate::problem::{Problem, quoted};

causes! {
    /// What is wrong with a request that is good JSON, or with its line.
    pub(super) enum RequestError {
        LongLine = "request-long-line": "the line is longer than 1 MiB",
        SecondRequest = "request-second": "a line holds one request",
        NoRequest = "request-none": "there is no request on this line",
        OtherOp { field: &'static str, op: &'static str } =
            "request-other-op": "only `{op}` takes `{field}`",
        OtherGame { running: &'static str } =
            "request-other-game": "this environment plays {running}, and another game needs its `table`",
        CueBall { name: String } = "request-cue-ball": "the shooter's cue ball is {name}",
        NoOffer = "request-no-offer": "no choice is on offer",
        Choices { error: ActionError, names: String } =
            "request-choices": "{error}; the choices are {names}",
        InTheWay { name: String } = "request-in-the-way": "ball {name} is in the way",
        Region { error: ActionError, name: String } =
            "request-region": "{error}; its region is {name}",
        Callable { error: ActionError, names: String } =
            "request-callable": "{error}; these may: {names}",
    }
}

/// Says why `game` refused an action and what it would take, at the field that is to blame.
pub(crate) fn refusal(game: &Game, error: ActionError) -> Problem {
    let state = game.state();
    let turn = game.turn();
    let name = |ball: usize| quoted(&state.name(ball));
    let choices: Vec<_> = turn.iter().flat_map(|turn| &turn.choices).collect();
    let (field, cause) = match error {
        ActionError::WrongBall { cue_ball, .. } => {
            ("shot", RequestError::CueBall { name: name(cue_ball) })
        }
        ActionError::NotOffered(_) if choices.is_empty() => ("choice", RequestError::NoOffer),
        ActionError::ChoiceAwaited(_) | ActionError::NotOffered(_) => {
            let names: Vec<_> = choices.iter().map(|choice| quoted(choice.name())).collect();
            let field = if matches!(error, ActionError::NotOffered(_)) { "choice" } else { "" };
            (field, RequestError::Choices { error, names: names.join(", ") })
        }
        ActionError::PlaceTaken(ball) => ("place", RequestError::InTheWay { name: name(ball) }),
        ActionError::OutsideHand => {
            let name = quoted(state.hand.map_or("", |hand| hand.name()));
            ("place", RequestError::Region { error, name })
        }
        ActionError::BallNotCallable(_) => {
            let callable = turn.iter().flat_map(|turn| &turn.callable);
            let names: Vec<_> = callable.copied().map(name).collect();
            ("call", RequestError::Callable { error, names: names.join(", ") })
        }
        ActionError::NotInHand => return Problem::from(error).at("place"),
        ActionError::CallNotAllowed | ActionError::NoSuchPocket(_) => {
            return Problem::from(error).at("call");
        }
        ActionError::GameOver | _ => return error.into(),
    };
    Problem::from(cause).at(field)
}
