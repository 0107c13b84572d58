//! Correcting what was found in a photo: naming, adding, moving and removing, with undo.

use glam::DVec2;

use super::{Draft, Photo};
use crate::game::command::{Correction, Handle};

const MAX_STEPS: usize = 200;
/// More balls than any game has, with room for mistakes.
const MAX_BALLS: usize = 40;

impl Photo {
    pub(crate) fn can_undo(&self) -> bool {
        !self.past.is_empty()
    }

    pub(crate) fn can_redo(&self) -> bool {
        !self.future.is_empty()
    }

    pub(crate) fn pixel_of(&self, handle: Handle) -> Option<DVec2> {
        match handle {
            Handle::Ball(ball) => Some(self.draft.balls.get(ball)?.pixel),
            Handle::Corner(corner) => self.draft.corners.get(corner).copied(),
        }
    }

    /// Whatever can be selected. The balls are hidden while there is no table to lie on.
    pub(crate) fn handles(&self) -> impl Iterator<Item = Handle> + Clone + use<> {
        let Draft { fit, balls, is_due, has_own_corners, .. } = &self.draft;
        let balls = if fit.is_ok() { balls.len() } else { 0 };
        let corners = if fit.is_ok() || !is_due || *has_own_corners { 4 } else { 0 };
        (0..balls).map(Handle::Ball).chain((0..corners).map(Handle::Corner))
    }

    pub(crate) fn selected_ball(&self) -> Option<usize> {
        if let Some(Handle::Ball(ball)) = self.selected { Some(ball) } else { None }
    }

    pub(super) fn correct(&mut self, correction: Correction) {
        if !matches!(correction, Correction::DragTo(_) | Correction::Nudge(_)) {
            self.let_go();
        }
        match (correction, self.selected_ball()) {
            (Correction::Select(handle), _) => self.select(handle),
            (Correction::CheckDoubtful, _) => self.check_next(),
            (Correction::Grab(handle, pointer), _) => {
                self.select(Some(handle));
                self.take_hold(pointer);
            }
            (Correction::DragTo(pointer), _) => self.drag_to(pointer),
            (Correction::Nudge(by), _) => {
                let Some(pixel) = self.selected.and_then(|it| self.pixel_of(it)) else { return };
                if self.grip.is_none() {
                    self.take_hold(pixel);
                }
                self.drag_to(pixel + by);
            }
            (Correction::Add(pixel), _) => self.add(pixel),
            (Correction::Rename(kind), Some(ball)) => {
                self.change(|draft| draft.rename(ball, kind));
                self.go_on();
            }
            (Correction::Remove, Some(ball)) => {
                self.change(|draft| draft.remove(ball));
                self.go_on();
            }
            (Correction::TurnRound, _) => self.change(Draft::turn_round),
            (Correction::UseCorners, _) => self.change(|draft| {
                draft.has_own_corners = true;
                draft.is_due = true;
            }),
            (Correction::Undo, _) => {
                if let Some(draft) = self.past.pop() {
                    let left = self.restore(draft);
                    self.future.push(left);
                }
            }
            (Correction::Redo, _) => {
                if let Some(draft) = self.future.pop() {
                    let left = self.restore(draft);
                    self.past.push(left);
                }
            }
            (Correction::LetGo, _) | (Correction::Rename(_) | Correction::Remove, None) => {}
        }
    }

    /// Makes a change that can be undone.
    pub(super) fn change(&mut self, change: impl FnOnce(&mut Draft)) {
        self.future.clear();
        self.past.push(self.draft.clone());
        self.past.drain(..self.past.len().saturating_sub(MAX_STEPS));
        change(&mut self.draft);
        self.revise();
    }

    pub(super) fn select(&mut self, handle: Option<Handle>) {
        self.selected = handle.filter(|&handle| self.handles().any(|it| it == handle));
        self.is_checking = false;
    }

    /// Ends any drag. A corner of a table that had been fitted has the picture read again.
    pub(super) fn let_go(&mut self) {
        if self.grip.take().is_none() {
            return;
        }
        if let Some(Handle::Corner(_)) = self.selected {
            self.draft.has_own_corners = true;
            self.draft.is_due |= self.draft.fit.is_ok();
        }
        self.revise();
    }

    fn restore(&mut self, draft: Draft) -> Draft {
        let left = std::mem::replace(&mut self.draft, draft);
        self.select(None);
        self.revise();
        left
    }

    fn check_next(&mut self) {
        let next = self.draft.doubtful().next();
        self.select(next.map(Handle::Ball));
        self.is_checking = next.is_some();
    }

    fn go_on(&mut self) {
        if self.is_checking { self.check_next() } else { self.select(None) }
    }

    fn take_hold(&mut self, pointer: DVec2) {
        let Some(pixel) = self.selected.and_then(|it| self.pixel_of(it)) else { return };
        let ball = self.selected_ball();
        self.change(|draft| ball.into_iter().for_each(|ball| draft.lift(ball)));
        self.grip = Some(pixel - pointer);
    }

    fn drag_to(&mut self, pointer: DVec2) {
        let Some(pixel) = self.grip.map(|grip| pointer + grip).filter(|it| it.is_finite()) else {
            return;
        };
        match self.selected {
            Some(Handle::Corner(corner)) => self.draft.corners[corner] = pixel,
            Some(Handle::Ball(ball)) if self.draft.is_on_cloth(pixel) => {
                self.draft.balls[ball].pixel = pixel;
            }
            Some(Handle::Ball(_)) | None => {}
        }
    }

    fn add(&mut self, tapped: DVec2) {
        if !self.draft.is_on_cloth(tapped) || self.draft.balls.len() >= MAX_BALLS {
            return;
        }
        self.change(|draft| draft.add(tapped));
        self.select(Some(Handle::Ball(self.draft.balls.len() - 1)));
        self.unsnapped = Some(tapped);
    }
}
