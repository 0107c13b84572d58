//! The tools' pictures, as strokes on a grid from -10 to 10.

use egui::{Color32, Painter, Pos2, Stroke, Vec2, vec2};

#[derive(Clone, Copy)]
pub(super) enum Icon {
    Undo,
    Redo,
    Retry,
    Review,
    Hint,
    Aids,
    View,
    SetUp,
    Learn,
    Tune,
    Camera,
    Say,
    Link,
    Menu,
    More,
    Close,
    /// Points in this unit direction.
    Arrow(Vec2),
}

struct Pen<'a> {
    painter: &'a Painter,
    centre: Pos2,
    /// -1 across mirrors the picture.
    scale: Vec2,
    ink: Color32,
}

impl Icon {
    pub(super) fn paint(self, painter: &Painter, centre: Pos2, ink: Color32) {
        let across = if matches!(self, Self::Redo) { -1.0 } else { 1.0 };
        let pen = Pen { painter, centre, scale: vec2(across, 1.0) * 0.9, ink };
        match self {
            Self::Undo | Self::Redo => {
                pen.line(&[[-4, -8], [-8, -4], [-4, 0]]);
                pen.line(&[[-8, -4], [3, -4]]);
                pen.arc([3, 1], 5.0, -90, 90);
                pen.line(&[[3, 6], [-3, 6]]);
            }
            Self::Retry => {
                pen.arc([0, 0], 7.0, -150, 160);
                pen.line(&[[-7, -9], [-6, -3], [-1, -4]]);
            }
            Self::Review => {
                pen.arc([0, 0], 9.0, 0, 360);
                pen.line(&[[-3, -4], [4, 0], [-3, 4], [-3, -4], [4, 0]]);
            }
            Self::Hint => {
                pen.arc([0, -3], 6.0, 120, 420);
                pen.line(&[[-3, 2], [-3, 5], [3, 5], [3, 2]]);
                pen.line(&[[-2, 8], [2, 8]]);
            }
            Self::Aids => {
                pen.line(&[[-9, 7], [-2, -7], [3, 2]]);
                pen.arc([5, 5], 3.5, 0, 360);
            }
            Self::View => {
                pen.arc([0, 5], 11.0, 207, 333);
                pen.arc([0, -5], 11.0, 27, 153);
                pen.arc([0, 0], 2.6, 0, 360);
            }
            Self::SetUp => {
                [[0, -4], [-5, 4], [5, 4]].into_iter().for_each(|at| pen.arc(at, 4.0, 0, 360))
            }
            Self::Learn => {
                [9.0, 5.0, 1.0].into_iter().for_each(|size| pen.arc([0, 0], size, 0, 360))
            }
            Self::Camera => {
                pen.line(&[[-4, -5], [-10, -5], [-10, 8], [10, 8], [10, -5], [4, -5]]);
                pen.line(&[[-5, -5], [-3, -8], [3, -8], [5, -5]]);
                pen.arc([0, 1], 3.8, 0, 360);
            }
            Self::Say => {
                pen.line(&[[-9, -7], [9, -7], [9, 4], [0, 4], [-5, 9], [-5, 4], [-9, 4], [-9, -7]]);
            }
            Self::Link => {
                pen.arc([-4, 4], 4.5, 0, 270);
                pen.arc([4, -4], 4.5, 180, 450);
                pen.line(&[[-4, 4], [4, -4]]);
            }
            Self::Menu => [-6, 0, 6].into_iter().for_each(|y| pen.line(&[[-9, y], [9, y]])),
            Self::More => [-7, 0, 7].into_iter().for_each(|x| pen.arc([x, 0], 0.9, 0, 360)),
            Self::Close => [-6, 6].into_iter().for_each(|y| pen.line(&[[-6, y], [6, -y]])),
            Self::Arrow(way) => {
                let wing = way.rot90() * 7.0;
                pen.draw([wing - way * 3.0, way * 4.0, -wing - way * 3.0].into_iter());
            }
            Self::Tune => {
                for [x, y] in [[-3, -6], [4, 0], [-1, 6]] {
                    pen.line(&[[-9, y], [9, y]]);
                    pen.line(&[[x, y - 3], [x, y + 3]]);
                }
            }
        }
    }
}

impl Pen<'_> {
    fn line(&self, points: &[[i8; 2]]) {
        self.draw(points.iter().map(|&[x, y]| vec2(x.into(), y.into())));
    }

    /// Clockwise, in degrees from the right.
    fn arc(&self, [x, y]: [i8; 2], radius: f32, from: i16, to: i16) {
        let angle = |step: u8| f32::from(from) + f32::from(to - from) * f32::from(step) / 24.0;
        let centre = vec2(x.into(), y.into());
        self.draw((0..=24).map(|step| centre + Vec2::angled(angle(step).to_radians()) * radius));
    }

    fn draw(&self, points: impl Iterator<Item = Vec2>) {
        let points = points.map(|point| self.centre + point * self.scale).collect();
        self.painter.line(points, Stroke::new(1.5, self.ink));
    }
}
