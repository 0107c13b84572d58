//! Draws a photo, and on it what was found or what the coach advises.

use cueframe_game_logic::{BallKind, Family, Hand};
use cueframe_render::{Frame, Interface};
use egui::{Align2, Color32, FontId, Painter, Pos2, Rect, Shape, Stroke, Ui, Vec2, pos2, vec2};
use glam::{DVec2, DVec3, Vec3};

use super::lens::Lens;
use crate::game::command::Handle;
use crate::game::look::ball_colour;
use crate::game::state::{Fit, Flaw, MarkedBall, Photo};
use crate::game::ui::theme;

/// The colour of all that is only a guess.
pub(super) const DOUBT: Color32 = Color32::from_rgb(255, 170, 40);
const FAULT: Color32 = Color32::from_rgb(255, 70, 56);
const OUTLINE: Color32 = Color32::from_rgb(150, 235, 255);
/// Every line has this under it, since a photo may be of any colour.
const SHADE: Color32 = Color32::from_black_alpha(130);
/// The radius of the small ball that names a ball, and of a corner's ring, in points.
pub(super) const TAG: f32 = 9.0;
/// Among balls that look small, a name shrinks to this radius, at which its number still shows.
const SMALL_TAG: f32 = 7.0;
const CORNER: f32 = 12.0;
/// How much of the cue is drawn, in metres.
const CUE: f32 = 0.35;

/// One view of a photo: the page's own, or a magnifier's.
pub(super) struct Easel<'a> {
    painter: Painter,
    pub(super) lens: Lens,
    photo: &'a Photo,
    /// Where each ball's name is.
    tags: Vec<Option<Pos2>>,
    /// In points.
    tag_radius: f32,
}

impl<'a> Easel<'a> {
    /// Draws the picture itself.
    pub(super) fn new(ui: &Ui, lens: Lens, photo: &'a Photo) -> Self {
        let painter = ui.painter_at(lens.area);
        painter.rect_filled(lens.area, 0.0, Color32::from_gray(8));
        if let Some(picture) = &photo.picture {
            let all = Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0));
            let place = lens.rect([DVec2::ZERO, picture.size]);
            painter.image(Interface::PICTURE, place, all, Color32::WHITE);
        }
        Self { painter, lens, photo, tags: Vec::new(), tag_radius: TAG }
    }

    /// Fills `area` with one ball, enlarged, and puts its name and any warning in two corners.
    pub(super) fn portrait(ui: &Ui, area: Rect, photo: &'a Photo, index: usize) {
        let ball = photo.draft.balls[index];
        let radius = photo.draft.fit.map_or(1.0, |fit| fit.radius_at(ball.pixel)).max(1.0) as f32;
        let mut lens =
            Lens::on(ball.pixel, 0.34 * area.width() / radius, area.translate(vec2(-3.0, -3.0)));
        lens.area = area;
        let easel = Self::new(ui, lens, photo);
        if let Some((_, ink)) = easel.warning(index) {
            easel.painter.rect_stroke(area, 0.0, (2.0, ink), egui::StrokeKind::Inside);
        }
        easel.name(area.right_bottom() - Vec2::splat(TAG + 1.0), TAG, ball.kind);
        easel.sign(index, area.right_top() + vec2(-7.0, 7.0));
    }

    /// The cushions' edges: as they were fitted, or from corner to corner while those are in hand.
    pub(super) fn outline(&self) {
        let draft = &self.photo.draft;
        let is_in_hand = self.photo.grip.is_some() && self.photo.selected_ball().is_none();
        match draft.fit.ok().filter(|_| !is_in_hand && !draft.is_due) {
            Some(fit) => {
                let table = draft.rack.setup().table();
                let is_sure = fit.is_sure || draft.has_own_corners;
                let stroke = Stroke::new(1.3, if is_sure { OUTLINE } else { DOUBT });
                self.border(&fit, &Hand::Anywhere.outline(table), table.nose_height(), stroke);
            }
            None if self.photo.handles().next().is_some() => {
                let corners = draft.corners.iter().chain(&draft.corners[..1]);
                let points = corners.map(|&corner| self.lens.point(corner)).collect();
                self.line(points, Stroke::new(1.3, OUTLINE), false);
            }
            None => {}
        }
    }

    /// Says which end is which, and in snooker draws the D.
    pub(super) fn head(&self, name: String) {
        let draft = &self.photo.draft;
        let Ok(fit) = draft.fit else { return };
        let table = draft.rack.setup().table();
        if draft.rack.family() == Family::Snooker {
            let stroke = Stroke::new(1.0, OUTLINE.gamma_multiply(0.6));
            self.border(&fit, &Hand::InD.outline(table), 0.0, stroke);
        }
        let rail = DVec3::new(0.0, table.rail_height(), table.half_size().y + table.rail_width());
        if let Some(pixel) = fit.camera.project(rail) {
            let name = self.painter.layout_no_wrap(name, FontId::proportional(11.0), OUTLINE);
            let inside = self.lens.area.shrink2(name.size() / 2.0 + vec2(4.0, 1.0));
            let centre = self.lens.point(pixel).max(inside.min).min(inside.max);
            let place = Rect::from_center_size(centre, name.size());
            // It names a place, so it stays away when that place is far out of sight.
            if centre.distance(self.lens.point(pixel)) < 40.0 {
                self.painter.rect_filled(place.expand2(vec2(4.0, 1.0)), 4.0, SHADE);
                self.painter.galley(place.min, name, OUTLINE);
            }
        }
    }

    /// Every corner and ball, with the selected one on top.
    pub(super) fn handles(&self) {
        let photo = self.photo;
        let others = photo.handles().filter(|&handle| Some(handle) != photo.selected);
        let handles = others.chain(photo.selected);
        handles.clone().for_each(|handle| self.ring(handle));
        for handle in handles {
            if let Handle::Ball(ball) = handle {
                self.tag(ball);
            }
        }
    }

    /// The balls that are still guesses, for under the coach's answer.
    pub(super) fn doubts(&self) {
        for ball in self.photo.draft.doubtful() {
            self.ring(Handle::Ball(ball));
            let marked = self.photo.draft.balls[ball];
            self.sign(ball, self.lens.point(marked.pixel) - vec2(0.0, self.radius(marked) + 9.0));
        }
    }

    pub(super) fn ring(&self, handle: Handle) {
        let Some(pixel) = self.photo.pixel_of(handle) else { return };
        let centre = self.lens.point(pixel);
        let is_selected = self.photo.selected == Some(handle);
        let Handle::Ball(index) = handle else {
            let ink = if is_selected { theme::ACCENT } else { OUTLINE };
            self.circle(centre, CORNER, Stroke::new(2.0, ink));
            self.painter.circle(centre, 1.5, ink, Stroke::new(1.0, SHADE));
            return;
        };
        let ball = self.photo.draft.balls[index];
        let stroke = match self.warning(index) {
            _ if is_selected => Stroke::new(2.5, Color32::WHITE),
            Some((_, ink)) => Stroke::new(2.2, ink),
            None => Stroke::new(1.0, Color32::from_white_alpha(200)),
        };
        self.circle(centre, self.radius(ball) + stroke.width, stroke);
    }

    /// Where the small ball that names a ball is, if it has one.
    pub(super) fn tag_place(&self, index: usize) -> Option<Pos2> {
        *self.tags.get(index)?
    }

    /// Puts each name on the side of its ball where it hides the least, and above it if that is free.
    pub(super) fn place_tags(&mut self) {
        let draft = &self.photo.draft;
        let disc = |ball: &MarkedBall| (self.lens.point(ball.pixel), self.radius(*ball));
        let balls: Vec<(Pos2, f32)> = draft.balls.iter().map(disc).collect();
        let mean = balls.iter().map(|&(_, radius)| radius).sum::<f32>() / balls.len().max(1) as f32;
        let tag_radius = (1.4 * mean).clamp(SMALL_TAG, TAG);
        self.tag_radius = tag_radius;
        for (index, &(centre, radius)) in balls.iter().enumerate() {
            let tags = self.tags.iter().flatten().map(|&tag| (tag, tag_radius));
            let taken = balls.iter().copied().chain(tags);
            let overlap = |place: Pos2| -> f32 {
                taken
                    .clone()
                    .map(|(at, size)| (size + tag_radius + 1.0 - at.distance(place)).max(0.0))
                    .sum()
            };
            let places =
                [-90.0, -135.0, -45.0, 90.0, 180.0, 0.0, 135.0, 45.0].map(|degrees: f32| {
                    centre + Vec2::angled(degrees.to_radians()) * (radius + tag_radius + 4.0)
                });
            let best = places.into_iter().min_by(|&a, &b| overlap(a).total_cmp(&overlap(b)));
            // Snooker's reds are too many to have one each.
            let is_plain_red = draft.rack.family() == Family::Snooker
                && draft.balls[index].kind == BallKind::Red
                && self.warning(index).is_none();
            self.tags.push(best.filter(|_| !is_plain_red));
        }
    }

    /// The lines and ghosts of `sketch`, as the photo's camera would have seen them.
    pub(super) fn advice(&self, fit: &Fit, sketch: &Frame) {
        if let Some(cue) = sketch.cue {
            let along = |metres: f32| self.seen(fit, cue.tip - cue.forward * metres);
            for (length, ink) in [(CUE, theme::WALNUT), (0.03, theme::TEXT), (0.01, theme::CHALK)] {
                let ends = [0.0, length].into_iter().map_while(along).collect();
                self.line(ends, Stroke::new(4.5, ink), false);
            }
        }
        for path in &sketch.paths {
            let points = path.points.iter().filter_map(|&point| self.seen(fit, point)).collect();
            let ink = theme::colour(path.colour).gamma_multiply(path.opacity);
            self.line(points, Stroke::new(path.width, ink), path.dotted);
        }
        for ghost in &sketch.balls {
            if let Some((centre, radius)) = self.seen_ball(fit, ghost.centre) {
                let ink = theme::colour(ghost.colour);
                self.painter.circle(centre, radius, ink.gamma_multiply(0.4), (1.0, SHADE));
            }
        }
    }

    /// The cue ball's edge at this place. Returns where it is on the screen.
    pub(super) fn ghost_ball(&self, fit: &Fit, centre: Vec3) -> Option<Rect> {
        let (centre, radius) = self.seen_ball(fit, centre)?;
        self.circle(centre, radius, Stroke::new(1.6, Color32::WHITE));
        Some(Rect::from_center_size(centre, vec2(2.0, 2.0) * radius))
    }

    fn tag(&self, index: usize) {
        let ball = self.photo.draft.balls[index];
        let Some(centre) = self.tag_place(index) else {
            let red = theme::colour(ball_colour(ball.kind));
            let above = self.lens.point(ball.pixel) - vec2(0.0, self.radius(ball) + 1.0);
            self.painter.circle(above, 2.5, red, (0.8, Color32::WHITE));
            return;
        };
        let middle = self.lens.point(ball.pixel);
        let edge = middle + (centre - middle).normalized() * (self.radius(ball) + 1.0);
        self.painter.line_segment([edge, centre], (1.2, Color32::WHITE));
        self.name(centre, self.tag_radius, ball.kind);
        // The sign is on the side away from the ball.
        let side = if centre.x < middle.x - 1.0 { -1.0 } else { 1.0 };
        self.sign(index, centre + vec2(side * (self.tag_radius + 3.0), -4.0));
    }

    fn name(&self, centre: Pos2, radius: f32, kind: BallKind) {
        self.painter.circle_filled(centre, radius + 1.0, Color32::from_black_alpha(200));
        theme::ball_icon(&self.painter, centre, radius, kind);
    }

    /// The ball's warning, if it has one.
    fn sign(&self, index: usize, centre: Pos2) {
        if let Some((sign, ink)) = self.warning(index) {
            self.painter.circle(centre, 6.0, ink, (1.0, Color32::BLACK));
            let font = FontId::proportional(11.0);
            self.painter.text(centre, Align2::CENTER_CENTER, sign, font, Color32::BLACK);
        }
    }

    /// The sign and the colour of a ball that the game cannot take, or that is a guess.
    fn warning(&self, index: usize) -> Option<(&'static str, Color32)> {
        let balls = &self.photo.draft.balls;
        let extra =
            if let Err(Flaw::Balls(error, _)) = &self.photo.position { error.ball() } else { None };
        if extra == Some(index) {
            return Some(("!", FAULT));
        }
        balls[index].is_doubtful.then_some(("?", DOUBT))
    }

    /// A ball's radius, in points.
    fn radius(&self, ball: MarkedBall) -> f32 {
        let pixels = self.photo.draft.fit.map_or(0.0, |fit| fit.radius_at(ball.pixel));
        (pixels as f32 * self.lens.scale).max(2.0)
    }

    /// Heights are scaled as the balls are, so that a path begins at the middle of its ball.
    fn seen(&self, fit: &Fit, point: Vec3) -> Option<Pos2> {
        let radius = self.photo.draft.rack.setup().spec.ball.radius();
        let point = point.as_dvec3();
        let point = point.with_y(fit.centre_height + (point.y - radius) * fit.ball_radius / radius);
        Some(self.lens.point(fit.camera.project(point)?))
    }

    fn seen_ball(&self, fit: &Fit, centre: Vec3) -> Option<(Pos2, f32)> {
        let radius = fit.camera.apparent_radius(centre.as_dvec3(), fit.ball_radius)?;
        Some((self.seen(fit, centre)?, radius as f32 * self.lens.scale))
    }

    /// A closed line through places (x, z), this many metres above the cloth.
    fn border(&self, fit: &Fit, places: &[DVec2], height: f64, stroke: Stroke) {
        let places = places.iter().chain(places.first());
        let pixels = places.filter_map(|it| fit.camera.project(DVec3::new(it.x, height, it.y)));
        self.line(pixels.map(|pixel| self.lens.point(pixel)).collect(), stroke, false);
    }

    fn circle(&self, centre: Pos2, radius: f32, stroke: Stroke) {
        self.painter.circle_stroke(centre, radius - 0.7, (stroke.width + 1.4, SHADE));
        self.painter.circle_stroke(centre, radius, stroke);
    }

    fn line(&self, mut points: Vec<Pos2>, stroke: Stroke, is_dotted: bool) {
        // A line that turns back within less than its width would be drawn with spikes.
        points.dedup_by(|later, earlier| later.distance(*earlier) < 1.0);
        let shade = SHADE.gamma_multiply(f32::from(stroke.color.a()) / 255.0);
        for stroke in [Stroke::new(stroke.width + 1.6, shade), stroke] {
            if is_dotted {
                // A point close to the camera is so far off the screen that its dashes would not end.
                let near = self.lens.area.expand(2000.0);
                for run in points.split(|point| !near.contains(*point)) {
                    self.painter.extend(Shape::dashed_line(run, stroke, 5.0, 4.0));
                }
            } else {
                self.painter.line(points.clone(), stroke);
            }
        }
    }
}
