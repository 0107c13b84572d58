//! The changes that a player makes to a position when setting it up.

use std::sync::Arc;

use cueframe_game_logic::{BallKind, GameKind, HouseRules};
use cueframe_physics::{Ball, DVec2, Prop};
use glam::Vec3Swizzles;

use super::draft::Draft;
use super::{Position, PropKind, Venue, names};

/// Something that can be picked up, by its index.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Thing {
    Ball(usize),
    Prop(usize),
}

#[derive(Clone, Debug)]
pub(crate) enum Edit {
    AddBall(BallKind),
    AddProp(PropKind),
    Remove(Thing),
    /// To (x, z).
    Move(Thing, DVec2),
    /// Against the nearest cushion.
    FreezeToCushion(usize),
    /// Against the nearest ball.
    FreezeToBall(usize),
    MakeCueBall(usize),
    ReplaceProp(usize, Box<Prop>),
    /// Leaves the cue ball alone on the table.
    Clear,
    JudgeBy(Option<GameKind>),
    /// The opening position of the game that judges. The seed fixes what is random in it.
    Rack(u64),
}

/// Why an [`Edit`] was not made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Refusal {
    Taken,
    OffCloth,
    NoRoom,
    CueBall,
    NoOtherBall,
    Shape,
    Missing,
}

impl Position {
    pub(crate) fn edited(&self, edit: Edit) -> Result<Self, Refusal> {
        if edit.subject().is_some_and(|thing| self.place_of(thing).is_none()) {
            return Err(Refusal::Missing);
        }
        let mut draft = Draft::of(self);
        match edit {
            Edit::AddBall(kind) => draft.add_ball(kind)?,
            Edit::AddProp(kind) => draft.add_prop(kind)?,
            Edit::Remove(Thing::Ball(ball)) if ball == draft.cue_ball => {
                return Err(Refusal::CueBall);
            }
            Edit::Remove(Thing::Ball(ball)) => draft.remove_ball(ball),
            Edit::Remove(Thing::Prop(prop)) => draft.remove_prop(prop)?,
            Edit::Move(_, place) if !place.is_finite() => return Err(Refusal::OffCloth),
            Edit::Move(Thing::Ball(ball), place) => draft.put(ball, place),
            Edit::Move(Thing::Prop(prop), place) => draft.move_prop(prop, place)?,
            Edit::FreezeToCushion(ball) => draft.freeze_to_cushion(ball),
            Edit::FreezeToBall(ball) => draft.freeze_to_ball(ball)?,
            Edit::MakeCueBall(ball) => draft.cue_ball = ball,
            Edit::ReplaceProp(index, prop) => draft.replace_prop(index, *prop)?,
            Edit::Clear => draft.clear(),
            Edit::JudgeBy(game) => draft.house = game.map(HouseRules::new),
            Edit::Rack(seed) => {
                let house = self.house().unwrap_or_else(|| self.venue().usual_rules());
                return Self::rack(draft.venue, house, seed).map_err(|_| Refusal::NoRoom);
            }
        }
        Ok(draft.finish()?.continuing(self))
    }

    /// The same places and props on another table, with that table's balls.
    pub(crate) fn moved_to(&self, table: &Venue) -> Result<Self, Refusal> {
        let mut draft = Draft::of(self);
        let old = self.venue();
        for ball in draft.balls.iter_mut().filter(|ball| ball.spec == old.spec.ball()) {
            let height = ball.state.position.y - ball.spec.radius();
            ball.spec = table.spec.ball();
            ball.state.position.y = height + ball.spec.radius();
        }
        draft.venue = Arc::new(old.specified_as(table));
        draft.furnish(old.props().to_vec(), old.prop_names.clone())?;
        draft.finish()
    }

    /// As (x, z), if there is such a thing.
    pub(crate) fn place_of(&self, thing: Thing) -> Option<DVec2> {
        match thing {
            Thing::Ball(ball) => Some(self.balls().get(ball)?.state.position.xz()),
            Thing::Prop(prop) => Some(self.venue().props().get(prop)?.body.position.xz()),
        }
    }

    /// The balls and then the props.
    pub(crate) fn things(&self) -> impl Iterator<Item = Thing> + Clone {
        let props = (0..self.venue().props().len()).map(Thing::Prop);
        (0..self.balls().len()).map(Thing::Ball).chain(props)
    }
}

impl Edit {
    fn subject(&self) -> Option<Thing> {
        match *self {
            Self::Remove(thing) | Self::Move(thing, _) => Some(thing),
            Self::FreezeToCushion(ball) | Self::FreezeToBall(ball) | Self::MakeCueBall(ball) => {
                Some(Thing::Ball(ball))
            }
            Self::ReplaceProp(prop, _) => Some(Thing::Prop(prop)),
            Self::AddBall(_) | Self::AddProp(_) | Self::Clear => None,
            Self::JudgeBy(_) | Self::Rack(_) => None,
        }
    }
}

impl Refusal {
    /// The end of its message's id.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Taken => "taken",
            Self::OffCloth => "off-cloth",
            Self::NoRoom => "no-room",
            Self::CueBall => "cue-ball",
            Self::NoOtherBall => "no-other-ball",
            Self::Shape => "shape",
            Self::Missing => "missing",
        }
    }
}

impl Draft {
    fn add_ball(&mut self, kind: BallKind) -> Result<(), Refusal> {
        if self.balls.len() >= Position::MOST_BALLS {
            return Err(Refusal::NoRoom);
        }
        self.names.push(names::unused(kind.name(), &[&self.names, &self.venue.prop_names]));
        self.balls.push(Ball::resting(self.venue.spec.ball(), 0.0, 0.0));
        self.kinds.push(kind);
        self.put_near(self.balls.len() - 1, DVec2::ZERO);
        Ok(())
    }

    fn freeze_to_cushion(&mut self, ball: usize) {
        let (place, room) = (self.balls[ball].state.position.xz(), self.room(ball));
        let (gaps, corner) = (room - place.abs(), room.copysign(place));
        let frozen = if gaps.x <= gaps.y { place.with_x(corner.x) } else { place.with_y(corner.y) };
        self.put(ball, frozen);
    }

    fn freeze_to_ball(&mut self, ball: usize) -> Result<(), Refusal> {
        let moved = self.balls[ball];
        let offset = |other: &Ball| (moved.state.position - other.state.position).xz();
        let others = self.balls.iter().enumerate().filter(|&(index, _)| index != ball);
        let nearest = others.min_by(|a, b| offset(a.1).length().total_cmp(&offset(b.1).length()));
        let (_, other) = nearest.ok_or(Refusal::NoOtherBall)?;
        // Between the points at which two touching balls of any sizes stand on the cloth.
        let span = 2.0 * (moved.spec.radius() * other.spec.radius()).sqrt();
        self.put(ball, other.state.position.xz() + offset(other).normalize_or(DVec2::X) * span);
        Ok(())
    }

    fn clear(&mut self) {
        let cue_ball = self.cue_ball;
        let others = (0..self.balls.len()).rev().filter(|&ball| ball != cue_ball);
        others.for_each(|ball| self.remove_ball(ball));
        self.venue = Arc::new(self.venue.bare());
    }
}

#[cfg(test)]
mod tests {
    use cueframe_game_logic::Group;
    use cueframe_physics::Preset;

    use super::*;

    fn rack(preset: Preset) -> Position {
        let venue = Arc::new(Venue::of_preset(preset));
        let house = venue.usual_rules();
        Position::rack(venue, house, 0).unwrap()
    }

    #[test]
    fn frozen_balls_touch_the_cushion_and_each_other_on_every_table() {
        for &preset in Preset::ALL {
            let (radius, edge) = (preset.ball().radius(), preset.table().width() / 2.0);
            let edits = [
                Edit::Clear,
                Edit::Move(Thing::Ball(0), DVec2::new(-0.3, 0.4)),
                Edit::FreezeToCushion(0),
                Edit::AddBall(BallKind::Red),
                Edit::FreezeToBall(1),
            ];
            let set = edits.into_iter().try_fold(rack(preset), |it, edit| it.edited(edit)).unwrap();
            let [first, second] = [0, 1].map(|ball| set.state().place(ball));
            assert!(first.distance(DVec2::new(radius - edge, 0.4)) < 1e-12, "{preset:?}");
            assert!((first.distance(second) - 2.0 * radius).abs() < 1e-12, "{preset:?}");
        }
    }

    #[test]
    fn balls_and_props_keep_out_of_each_other_but_not_out_of_zones() {
        let kinds = [PropKind::Post, PropKind::Block, PropKind::Ramp, PropKind::Zone];
        let add = |position: Position, kind| position.edited(Edit::AddProp(kind));
        let set = kinds.into_iter().try_fold(rack(Preset::CaromClub), add).unwrap();
        let onto = |moved, other| set.edited(Edit::Move(moved, set.place_of(other).unwrap())).err();
        let solids = [Thing::Ball(0), Thing::Ball(1), Thing::Prop(0), Thing::Prop(1)];
        for moved in solids {
            for other in solids.into_iter().filter(|&other| other != moved) {
                assert_eq!(onto(moved, other), Some(Refusal::Taken), "{moved:?} on {other:?}");
            }
            assert_eq!(onto(Thing::Prop(3), moved), None);
        }
    }

    #[test]
    fn moving_a_ball_leaves_the_player_on_the_same_group() {
        let table = rack(Preset::Pool9ft).edited(Edit::JudgeBy(Some(GameKind::EightBall))).unwrap();
        let open = table.edited(Edit::Rack(0)).unwrap().edited(Edit::FreezeToCushion(0)).unwrap();
        let mut state = open.state().clone();
        state.first_group = Some(Group::Stripes);
        let on_stripes = open.following(open.game().unwrap().set_up(state).unwrap());
        let moved = on_stripes.edited(Edit::Move(Thing::Ball(0), DVec2::ZERO)).unwrap();
        assert_eq!(moved.game().unwrap().turn().unwrap().targets.len(), 7);
    }

    #[test]
    fn rules_lapse_while_a_ball_is_missing_and_return_with_it() {
        let short = rack(Preset::CaromClub).edited(Edit::Remove(Thing::Ball(3))).unwrap();
        assert!(short.game().is_none());
        assert!(short.edited(Edit::AddBall(BallKind::Red)).unwrap().game().is_some());
        assert_eq!(short.edited(Edit::Remove(Thing::Ball(0))).err(), Some(Refusal::CueBall));
        assert_eq!(short.edited(Edit::Remove(Thing::Ball(3))).err(), Some(Refusal::Missing));
    }
}
