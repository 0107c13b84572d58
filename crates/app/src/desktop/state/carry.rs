//! Picking up a ball in hand, or any ball or prop while setting up.

use cueframe_physics::Shape;
use glam::{DVec2, Vec3Swizzles};

use super::{Awaiting, Moment, State};
use crate::desktop::command::{CarryCommand, Drawer};
use crate::session::{Edit, Position, Slot, Thing, half_size};

/// Above this many triangles, props are too slow to rebuild at every move of the pointer.
const MOST_LIVE_TRIANGLES: usize = 5000;

pub(in crate::desktop) struct Carried {
    pub(in crate::desktop) thing: Thing,
    /// Where it is wanted, as (x, z). It lies at the last such place that was allowed.
    pub(in crate::desktop) place: DVec2,
    /// Why it cannot be there.
    pub(in crate::desktop) refusal: Option<String>,
    /// From the pointer to the thing, if the pointer has it.
    pub(in crate::desktop) grip: Option<DVec2>,
    from: Moment,
}

impl State {
    pub(in crate::desktop) fn may_carry(&self, thing: Thing) -> bool {
        let in_hand = self.position().state().hand.is_some()
            && thing == Thing::Ball(self.position().cue_ball());
        self.awaiting() == Awaiting::Stroke && (self.is_setting_up() || in_hand)
    }

    pub(in crate::desktop) fn is_setting_up(&self) -> bool {
        self.drawer == Some(Drawer::SetUp)
    }

    pub(super) fn carry(&mut self, command: CarryCommand) {
        match (command, &self.carried) {
            (CarryCommand::Grab(thing, pointer), _) => self.pick_up(thing, Some(pointer)),
            (CarryCommand::Take, None) => {
                let cue_ball = Thing::Ball(self.position().cue_ball());
                if self.slot() == Slot::Practice && !self.may_carry(cue_ball) {
                    self.show_drawer(Some(Drawer::SetUp));
                }
                self.pick_up(self.selected.unwrap_or(cue_ball), None);
            }
            (CarryCommand::Take | CarryCommand::Drop, _) => self.put_down(),
            (CarryCommand::PointAt(pointer), Some(Carried { grip: Some(grip), .. })) => {
                self.carry_to(pointer + *grip);
            }
            (CarryCommand::Nudge(step), Some(carried)) => {
                let right = self.rig.camera().map_or(DVec2::X, |it| it.right().xz().as_dvec2());
                self.carry_to(carried.place + right * step.x - right.perp() * step.y);
            }
            (CarryCommand::PointAt(_) | CarryCommand::Nudge(_), _) => {}
        }
    }

    pub(super) fn put_down(&mut self) {
        let Some(carried) = self.carried.take() else { return };
        if let Ok(position) = self.carried_to(&carried) {
            self.now.session.position = position;
        }
        if self.position().place_of(carried.thing) == carried.origin() {
            self.now = carried.from;
        } else if self.is_setting_up() {
            self.history.push(carried.from, None);
            self.leave_last_shot();
        } else {
            self.now.aim = self.now.aim.for_turn(self.position());
        }
    }

    pub(super) fn put_back(&mut self) {
        if let Some(carried) = self.carried.take() {
            self.now = carried.from;
        }
    }

    fn pick_up(&mut self, thing: Thing, pointer: Option<DVec2>) {
        self.put_down();
        let Some(place) = self.position().place_of(thing).filter(|_| self.may_carry(thing)) else {
            return;
        };
        let (grip, from) = (pointer.map(|pointer| place - pointer), self.now.clone());
        (self.swing, self.selected) = (None, self.is_setting_up().then_some(thing));
        self.carried = Some(Carried { thing, place, refusal: None, grip, from });
    }

    fn carry_to(&mut self, place: DVec2) {
        let room = half_size(self.position().venue().table());
        let Some(mut carried) = self.carried.take_if(|_| place.is_finite()) else { return };
        (carried.place, carried.refusal) = (place.clamp(-room, room), None);
        if matches!(carried.thing, Thing::Ball(_)) || is_light(self.position()) {
            match self.carried_to(&carried) {
                Ok(position) => self.now.session.position = position,
                Err(refusal) => carried.refusal = Some(refusal),
            }
        }
        self.carried = Some(carried);
    }

    fn carried_to(&self, carried: &Carried) -> Result<Position, String> {
        let from = &carried.from.session.position;
        if self.is_setting_up() {
            let moved = from.edited(Edit::Move(carried.thing, carried.place));
            moved.map_err(|refusal| self.words.refusal(refusal))
        } else {
            from.with_cue_ball_at(carried.place).map_err(|error| self.words.action_error(&error))
        }
    }
}

impl Carried {
    fn origin(&self) -> Option<DVec2> {
        self.from.session.position.place_of(self.thing)
    }
}

fn is_light(position: &Position) -> bool {
    let shapes = position.venue().props().iter().map(|prop| &prop.body.shape);
    shapes.map(weight).sum::<usize>() <= MOST_LIVE_TRIANGLES
}

/// Roughly how many triangles a shape is drawn with.
fn weight(shape: &Shape) -> usize {
    if let Shape::Mesh { triangles, .. } = shape {
        triangles.len()
    } else if let Shape::Heightfield { heights, .. } = shape {
        2 * heights.iter().map(Vec::len).sum::<usize>()
    } else if let Shape::Union { parts } = shape {
        parts.iter().map(|part| weight(&part.shape)).sum()
    } else {
        50
    }
}
