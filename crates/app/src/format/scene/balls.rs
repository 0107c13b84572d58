//! The `balls` of a scene.

use std::borrow::Cow;

use cueframe_physics::{Ball, BallSpec, BallState, Balls, LayoutError, Table};
use glam::DVec3;
use unicode_normalization::UnicodeNormalization;

use crate::format::json::{Field, Slot, echo};
use crate::format::problem::{Problem, quoted};
use crate::format::table::read_ball_spec;

/// What a scene calls a ball or a prop.
pub(crate) struct BallId<'t> {
    /// For answers to repeat.
    pub(crate) json: Cow<'t, str>,
    /// For comparing and showing.
    pub(crate) name: Cow<'t, str>,
}

impl<'t> BallId<'t> {
    pub(super) fn read(id: Field<'_, 't>) -> Result<Self, Problem> {
        Ok(Self { name: read_name(id)?, json: echo(id.verbatim().unwrap_or("null")) })
    }
}

/// `usual` is the table's own ball.
pub(super) fn read<'t>(
    list: Field<'_, 't>,
    table: &Table,
    usual: BallSpec,
    prop_ids: &[BallId],
) -> Result<(Vec<BallId<'t>>, Balls), Problem> {
    let count = list.items()?.count();
    if count > Balls::MAX_COUNT {
        return Err(list.problem(LayoutError::TooMany { count }));
    }
    let (mut ids, mut balls) = (Vec::with_capacity(count), Vec::with_capacity(count));
    for item in list.items()? {
        let (id, ball) = read_ball(item, usual)?;
        ids.push(id);
        balls.push(ball);
    }
    if let Some([first, second]) = namesakes(&ids) {
        let cause = format!("{} is already the id of balls[{first}]", quoted(&ids[second].name));
        return Err(field_of(list, second, "id").problem(cause));
    }
    let balls = Balls::new(table, balls).map_err(|error| blame(list, &ids, prop_ids, &error))?;
    Ok((ids, balls))
}

/// A ball's name in one spelling: macOS stores Hangul and accents in parts, other systems whole.
pub(in crate::format) fn read_name<'t>(field: Field<'_, 't>) -> Result<Cow<'t, str>, Problem> {
    let name = field.name()?;
    Ok(if name.is_ascii() { name } else { name.nfc().collect() })
}

fn read_ball<'t>(object: Field<'_, 't>, usual: BallSpec) -> Result<(BallId<'t>, Ball), Problem> {
    let [id, pos, vel, spin, radius, mass] =
        object.fields(["id", "pos", "vel", "spin", "radius", "mass"])?;
    let (id, pos) = (id.required()?, pos.required()?);
    let id = BallId::read(id)?;
    let spec = read_ball_spec(usual, radius, mass)?;
    let position = match pos.length() {
        Some(2) => pos.numbers("[x, z]").map(|[x, z]| [x, spec.radius(), z])?,
        _ => pos.numbers("[x, z] or [x, y, z]")?,
    };
    Ok((id, Ball::new(spec, BallState::new(position.into(), vector(vel)?, vector(spin)?))))
}

fn vector(slot: Slot) -> Result<DVec3, Problem> {
    slot.optional().map_or(Ok(DVec3::ZERO), |field| field.numbers("[x, y, z]").map(DVec3::from))
}

/// The first of `ids` whose name an earlier one has, after that earlier one.
pub(super) fn namesakes(ids: &[BallId]) -> Option<[usize; 2]> {
    let mut order: Vec<usize> = (0..ids.len()).collect();
    order.sort_by_key(|&index| &ids[index].name);
    let pairs = order.windows(2).map(|pair| [pair[0], pair[1]]);
    pairs.filter(|&[first, second]| ids[first].name == ids[second].name).min_by_key(|pair| pair[1])
}

/// The engine knows balls by index; the user knows them by name.
fn blame(list: Field, ids: &[BallId], prop_ids: &[BallId], error: &LayoutError) -> Problem {
    let Some(ball) = error.ball() else { return list.problem(error) };
    let name = |ball: usize| quoted(&ids[ball].name);
    let key = if let LayoutError::OutOfRange { field, .. } = error {
        match *field {
            "speed" => "vel",
            "spin" => "spin",
            _ => "pos",
        }
    } else {
        "pos"
    };
    let subject = if let LayoutError::Overlap { first, .. } = *error {
        format!("balls {} and {}", name(first), name(ball))
    } else if let LayoutError::InProp { prop, .. } = *error {
        format!("ball {} and prop {}", name(ball), quoted(&prop_ids[prop].name))
    } else {
        format!("ball {}", name(ball))
    };
    field_of(list, ball, key).problem(format_args!("{subject}: {error}"))
}

fn field_of<'d, 't>(list: Field<'d, 't>, ball: usize, key: &str) -> Field<'d, 't> {
    list.items().ok().and_then(|mut items| items.nth(ball)?.get(key)).unwrap_or(list)
}
