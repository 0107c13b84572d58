//! Paints a table in a room by casting rays, so that the place of every pixel is known.

use cueframe_physics::{DVec2, DVec3, Preset, Table};
use cueframe_vision::{Camera, Picture, TableView};
use glam::Vec3Swizzles;

pub(crate) const GREEN: DVec3 = DVec3::new(30.0, 140.0, 70.0);
const FLOOR_HEIGHT: f64 = -0.8;
const RAIL_WIDTH: f64 = 0.09;
/// The balls' places, as parts of the table's half size, and their colours.
const BALLS: [(DVec2, DVec3); 3] = [
    (DVec2::new(0.3, 0.5), DVec3::new(240.0, 235.0, 220.0)),
    (DVec2::new(-0.5, -0.1), DVec3::new(235.0, 200.0, 30.0)),
    (DVec2::new(0.6, -0.7), DVec3::new(30.0, 30.0, 120.0)),
];

/// What is painted, and from where. Lengths are in metres.
#[derive(Clone, Debug)]
pub(crate) struct Room {
    pub(crate) table: Table,
    pub(crate) ball_radius: f64,
    pub(crate) cushion_width: f64,
    pub(crate) cloth: DVec3,
    pub(crate) rail: DVec3,
    pub(crate) floor: DVec3,
    /// The middle of each table in the room.
    pub(crate) tables: Vec<DVec2>,
    /// The z of a white line drawn across the cloth.
    pub(crate) line: Option<f64>,
    /// Whether a table is only a flat rug with a border.
    pub(crate) is_rug: bool,
    /// The centres and radii of dark spheres that stand for a player.
    pub(crate) player: Vec<(DVec3, f64)>,
    pub(crate) lens: DVec3,
    pub(crate) target: DVec3,
    pub(crate) size: [u32; 2],
    /// In pixels.
    pub(crate) focal: f64,
    /// By what part the lens draws the picture's corners in.
    pub(crate) barrel: f64,
    /// How many pixels the optical centre is off the middle, as after a crop.
    pub(crate) off_centre: DVec2,
    /// By how much the camera is tipped sideways, in radians.
    pub(crate) roll: f64,
}

impl Room {
    /// A green table, as a player at one corner sees it.
    pub(crate) fn new(preset: Preset) -> Self {
        let table = preset.table();
        let half = table.half_size();
        Self {
            table,
            ball_radius: preset.ball().radius(),
            cushion_width: 0.05,
            cloth: GREEN,
            rail: DVec3::new(95.0, 50.0, 30.0),
            floor: DVec3::new(120.0, 110.0, 100.0),
            tables: vec![DVec2::ZERO],
            line: None,
            is_rug: false,
            player: Vec::new(),
            lens: DVec3::new(half.x + 0.4, 1.0, half.y + 1.0),
            target: DVec3::Z * 0.3,
            size: [960, 720],
            focal: 720.0,
            barrel: 0.0,
            off_centre: DVec2::ZERO,
            roll: 0.0,
        }
    }

    pub(crate) fn paint(&self) -> Picture {
        let camera = self.camera();
        let [width, height] = self.size;
        let mut rgb = Vec::new();
        for index in 0..width * height {
            let corner = DVec2::new(f64::from(index % width), f64::from(index / width));
            let parts = [(0.125, 0.375), (0.375, 0.875), (0.625, 0.125), (0.875, 0.625)];
            let seen = parts.map(|part| self.colour(self.ray(&camera, corner + DVec2::from(part))));
            let noise = f64::from(index.wrapping_pow(2).wrapping_mul(0x9E37_79B9) >> 29) - 3.5;
            rgb.extend((seen.iter().sum::<DVec3>() / 4.0 + noise).to_array().map(|of| of as u8));
        }
        Picture::from_rgb(width, height, &rgb).expect("the size is allowed")
    }

    /// The farthest that `view` misplaces a ball anywhere on the table, in metres of the painted
    /// table. `named` is the table to which the view is scaled. Either end may be called either.
    pub(crate) fn worst_error(&self, view: &TableView, named: &Table) -> f64 {
        let camera = self.camera();
        let half = self.table.half_size();
        let scale = named.half_size() / half;
        let height = named.nose_height() - scale.x * (self.table.nose_height() - self.ball_radius);
        let mut errors = DVec2::ZERO;
        for row in (0..self.size[1]).step_by(8) {
            for column in (0..self.size[0]).step_by(8) {
                let pixel = DVec2::new(column.into(), row.into());
                let place = self.hit(self.ray(&camera, pixel), self.ball_radius);
                if place.abs().cmplt(half - self.ball_radius).all() {
                    let found = view.camera.cast(pixel, height).unwrap_or(DVec2::INFINITY) / scale;
                    errors = errors.max(DVec2::new(found.distance(place), found.distance(-place)));
                }
            }
        }
        errors.min_element()
    }

    pub(crate) fn camera(&self) -> Camera {
        Camera::looking_at(self.lens, self.target, self.focal, self.size)
    }

    fn ray(&self, camera: &Camera, pixel: DVec2) -> DVec3 {
        let middle = DVec2::from(self.size.map(f64::from)) / 2.0;
        let offset = DVec2::from_angle(self.roll).rotate(pixel - middle - self.off_centre);
        let spread = 1.0 + self.barrel * offset.length_squared() / middle.length_squared();
        camera.ray(middle + offset * spread)
    }

    /// Where a ray comes down to `height`. One that rises never does.
    fn hit(&self, ray: DVec3, height: f64) -> DVec2 {
        (self.lens + ray * ((height - self.lens.y) / ray.y.min(-1e-9))).xz()
    }

    /// How bright a sphere is where a ray meets it.
    fn sphere(&self, ray: DVec3, centre: DVec3, radius: f64) -> Option<f64> {
        let nearest = self.lens + ray * ray.dot(centre - self.lens) - centre;
        let depth = radius * radius - nearest.length_squared();
        (depth > 0.0).then(|| 0.7 + 0.3 * (nearest - ray * depth.sqrt()).y / radius)
    }

    fn colour(&self, ray: DVec3) -> DVec3 {
        let player = self.player.iter().find_map(|&(at, radius)| self.sphere(ray, at, radius));
        let player = player.map(|light| DVec3::new(60.0, 50.0, 55.0) * light);
        let table = || self.tables.iter().find_map(|&middle| self.table_colour(ray, middle));
        player.or_else(table).unwrap_or_else(|| {
            let tile = (self.hit(ray, FLOOR_HEIGHT) / DVec2::new(0.6, 1.2)).floor();
            let is_wall = tile.length() > 9.0;
            if is_wall {
                DVec3::splat(190.0)
            } else {
                self.floor * (0.8 + 0.1 * (tile.x + 2.0 * tile.y).rem_euclid(3.0))
            }
        })
    }

    fn table_colour(&self, ray: DVec3, middle: DVec2) -> Option<DVec3> {
        let half = self.table.half_size();
        let beyond = |place: DVec2| (place.abs() - half).max_element();
        let is_hole = |place: DVec2| {
            self.table.pockets().iter().any(|hole| hole.centre.distance(place) < hole.radius)
        };
        let top = self.hit(ray, self.table.nose_height()) - middle;
        let bed = self.hit(ray, 0.0) - middle;
        // The lamp is over the middle, and the ends are dimmer.
        let cloth = self.cloth * (1.1 - 0.15 * (top / half).length_squared());
        if beyond(top) > self.cushion_width + RAIL_WIDTH {
            let is_cabinet = beyond(self.hit(ray, -0.2) - middle) < self.cushion_width + RAIL_WIDTH;
            return is_cabinet.then_some(self.rail * 0.4);
        }
        if self.is_rug {
            return Some(if beyond(top) > self.cushion_width { self.rail } else { cloth });
        }
        let ball = BALLS.iter().find_map(|&(place, colour)| {
            let place = middle + place * half;
            let centre = DVec3::new(place.x, self.ball_radius, place.y);
            Some(colour * self.sphere(ray, centre, self.ball_radius)?)
        });
        Some(match ball {
            Some(colour) => colour,
            None if is_hole(top) || beyond(top) < 0.0 && is_hole(bed) => DVec3::splat(12.0),
            None if beyond(top) > self.cushion_width => self.rail,
            None if beyond(top) > 0.0 => cloth * 1.05,
            // The face is set back under the nose, and the cushion shades the bed beside it.
            None if beyond(bed) > 0.015 => cloth * 0.45,
            None if self.line.is_some_and(|z| (bed.y - z).abs() < 0.002) => DVec3::splat(220.0),
            None => cloth * (0.6 - 16.0 * beyond(bed)).clamp(0.5, 1.0),
        })
    }
}
