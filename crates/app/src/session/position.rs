//! Balls on a table, and the rules that judge them if any can.

use std::sync::Arc;

use cueframe_game_logic::{
    BallKind, Family, Game, GameKind, GameState, HouseRules, RackError, Rulebook, Side, StateError,
};
use cueframe_physics::{Balls, Channel, DVec3, Params, Stroke};

use super::{Venue, names};
use crate::format::{Problem, Scene, scene};

/// There is always a ball to strike.
#[derive(Clone, Debug)]
pub(crate) struct Position {
    venue: Arc<Venue>,
    house: Option<HouseRules>,
    state: Arc<GameState>,
    names: Arc<[String]>,
    cue_ball: usize,
    /// Set when `house` can play `state` with this cue ball.
    game: Option<Game>,
}

/// Why no game can be played from a [`Position`].
pub(crate) enum Unjudged {
    NoRules,
    Table(RackError),
    Balls(StateError),
    /// It is not the shooter's.
    CueBall,
}

impl Position {
    /// The most balls that the game shows, since it simulates a shot for every change of aim.
    pub(crate) const MOST_BALLS: usize = 200;

    /// Any balls, with a name for each and `cue_ball` among them. They are judged by `house` only
    /// if it can play them.
    pub(crate) fn new(
        venue: Arc<Venue>,
        house: Option<HouseRules>,
        state: GameState,
        names: Vec<String>,
        cue_ball: usize,
    ) -> Self {
        let game = judged(&venue, house, &state, cue_ball).ok();
        Self { venue, house, state: Arc::new(state), names: names.into(), cue_ball, game }
    }

    /// Balls in the middle of a game with no score, and the owner of `cue_ball` to play.
    pub(crate) fn of_balls(
        venue: Arc<Venue>,
        house: Option<HouseRules>,
        (balls, kinds): (Balls, Vec<BallKind>),
        names: Vec<String>,
        cue_ball: usize,
    ) -> Self {
        let carom = house.is_some_and(|house| house.game().family() == Family::Carom);
        let mut state = GameState::new(balls, kinds);
        if carom && state.kinds[cue_ball] == BallKind::Yellow {
            state.shooter = Side::Second;
        }
        Self::new(venue, house, state, names, cue_ball)
    }

    /// A game's opening position. The seed fixes whatever is random in it.
    pub(crate) fn rack(venue: Arc<Venue>, house: HouseRules, seed: u64) -> Result<Self, RackError> {
        let rules = Rulebook::new(house, venue.table().clone(), venue.spec.ball())?;
        Ok(Self::in_game(venue, Some(house), Game::new(rules, seed)))
    }

    /// A scene's balls, judged by the game that they seem laid out for. A trick shot has no rules.
    pub(crate) fn of_scene(scene: &Scene) -> Result<Self, Problem> {
        let (count, most) = (scene.balls.len(), Self::MOST_BALLS);
        if !(1..=most).contains(&count) {
            let cause = format_args!("there are {count} balls; the game shows from 1 to {most}");
            return Err(Problem::new(cause).in_field("balls".into()));
        }
        let names: Vec<String> = scene.ball_ids.iter().map(|id| id.name.to_string()).collect();
        let (struck, venue) = (scene.stroke.map(|stroke| stroke.ball()), Venue::of_scene(scene));
        let kinds = names::kinds(&names, struck.unwrap_or(0), venue.table());
        let white = kinds.iter().position(|&kind| kind == BallKind::White);
        let house = HouseRules::new(names::likely_game(&kinds, venue.table()));
        let (balls, cue_ball) = ((scene.balls.clone(), kinds), struck.or(white).unwrap_or(0));
        let is_trick_shot = venue.props().iter().any(|prop| prop.channel != Channel::TRIGGER);
        let house = (!is_trick_shot).then_some(house);
        let position = Self::of_balls(Arc::new(venue), house, balls, names, cue_ball);
        Ok(Self { house: house.filter(|_| position.game.is_some()), ..position })
    }

    /// The position of `game`, whose rules are those of this one.
    pub(crate) fn following(&self, game: Game) -> Self {
        Self::in_game(Arc::clone(&self.venue), self.house, game)
    }

    /// The same balls on the same table with other physics or props, which they must be clear of.
    pub(crate) fn at_venue(&self, venue: Venue) -> Self {
        let (state, names) = (self.state().clone(), self.names.to_vec());
        Self::new(Arc::new(venue), self.house, state, names, self.cue_ball)
    }

    /// With other physics, if they are other.
    pub(crate) fn under(&self, params: Params) -> Self {
        if *self.venue.params() == params {
            self.clone()
        } else {
            self.at_venue(self.venue.with_params(params))
        }
    }

    fn in_game(venue: Arc<Venue>, house: Option<HouseRules>, game: Game) -> Self {
        let state = Arc::new(game.state().clone());
        let names = (0..state.balls.len()).map(|ball| state.name(ball)).collect();
        let white = state.balls_of(BallKind::White).next().unwrap_or(0);
        let cue_ball = game.turn().map_or(white, |turn| turn.cue_ball);
        Self { venue, house, state, names, cue_ball, game: Some(game) }
    }

    /// Whether one is a copy of the other. Equal positions made apart are not.
    pub(crate) fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.state, &other.state) && Arc::ptr_eq(&self.venue, &other.venue)
    }

    pub(crate) fn venue(&self) -> &Arc<Venue> {
        &self.venue
    }

    /// The rules asked for, whether or not they can play these balls.
    pub(crate) fn house(&self) -> Option<HouseRules> {
        self.house
    }

    pub(crate) fn game_kind(&self) -> Option<GameKind> {
        self.house.map(|house| house.game())
    }

    /// The game, if its rules can play these balls.
    pub(crate) fn game(&self) -> Option<&Game> {
        self.game.as_ref()
    }

    pub(crate) fn why_unjudged(&self) -> Option<Unjudged> {
        judged(&self.venue, self.house, &self.state, self.cue_ball).err()
    }

    pub(crate) fn state(&self) -> &GameState {
        &self.state
    }

    pub(crate) fn balls(&self) -> &Balls {
        &self.state.balls
    }

    /// Each ball's id in a scene.
    pub(crate) fn names(&self) -> &[String] {
        &self.names
    }

    pub(crate) fn cue_ball(&self) -> usize {
        self.cue_ball
    }

    /// Whether a scene has set the cue ball going, so that it is let run instead of struck.
    pub(crate) fn is_under_way(&self) -> bool {
        self.balls()[self.cue_ball].state.velocity != DVec3::ZERO
    }

    /// The text of a scene file.
    pub(crate) fn to_scene(&self, stroke: Option<Stroke>) -> String {
        scene::write(&scene::Position {
            id: None,
            engine: &self.venue.engine,
            balls: self.balls(),
            ball_ids: &self.names,
            prop_ids: &self.venue.prop_names,
            stroke,
        })
    }
}

fn judged(
    venue: &Venue,
    house: Option<HouseRules>,
    state: &GameState,
    cue_ball: usize,
) -> Result<Game, Unjudged> {
    let (house, ball) = (house.ok_or(Unjudged::NoRules)?, state.balls[cue_ball].spec);
    let rules = Rulebook::new(house, venue.table().clone(), ball).map_err(Unjudged::Table)?;
    let game = Game::new(rules, 0).set_up(state.clone()).map_err(Unjudged::Balls)?;
    match game.turn() {
        Some(turn) if turn.cue_ball != cue_ball => Err(Unjudged::CueBall),
        Some(_) | None => Ok(game),
    }
}
