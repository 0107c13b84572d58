//! The settings file. Any field may be left out.

use std::ops::RangeInclusive;

use cueframe_game_logic::Level;
use cueframe_render::Quality;
use serde_json::{Value, json};

use super::position::read_house_object;
use super::{Format, MARK, optional, read_seats, seats_json};
use crate::format::game::house::HouseJson;
use crate::format::json::Field;
use crate::format::problem::Problem;
use crate::session::{Aid, Language, Settings, Slot};

const SETTINGS: Format = Format { name: "settings", version: 1 };
const VOLUMES: RangeInclusive<f32> = 0.0..=1.0;

pub(crate) fn write(settings: &Settings) -> String {
    let Settings {
        language,
        scale,
        quality,
        volume,
        muted,
        aid,
        diamonds,
        skill,
        house,
        seats,
        resume,
    } = *settings;
    // What is written must read back, whatever a slider has rounded to.
    let within = |value: f32, range: RangeInclusive<f32>| {
        value.max(*range.start()).min(*range.end()).to_string()
    };
    SETTINGS.text(&[
        ("language", Value::from(language.map(Language::name)).to_string()),
        ("scale", within(scale, Settings::SCALES)),
        ("quality", Value::from(quality.map(Quality::name)).to_string()),
        ("volume", within(volume, VOLUMES)),
        ("muted", muted.to_string()),
        ("aid", Value::from(aid.name()).to_string()),
        ("diamonds", diamonds.to_string()),
        ("skill", Value::from(skill.name()).to_string()),
        ("house", json!(HouseJson::of(house)).to_string()),
        ("seats", seats_json(seats).to_string()),
        ("resume", Value::from(slot_name(resume)).to_string()),
    ])
}

pub(crate) fn read(bytes: &[u8]) -> Result<Settings, Problem> {
    SETTINGS.read(bytes, |root| {
        #[rustfmt::skip]
        let [
            _, _, language, scale, quality, volume, muted, aid, diamonds, skill, house, seats,
            resume,
        ] = root.fields([
            MARK, "version", "language", "scale", "quality", "volume", "muted", "aid", "diamonds",
            "skill", "house", "seats", "resume",
        ])?;
        let (usual, slots) = (Settings::default(), [Slot::Game, Slot::Practice]);
        Ok(Settings {
            language: optional(language, |it| {
                it.choice("language", &Language::ALL, Language::name)
            })?,
            scale: optional(scale, |it| read_within(it, Settings::SCALES))?.unwrap_or(usual.scale),
            quality: optional(quality, |it| it.choice("quality", Quality::ALL, Quality::name))?,
            volume: optional(volume, |it| read_within(it, VOLUMES))?.unwrap_or(usual.volume),
            muted: optional(muted, Field::boolean)?.unwrap_or(usual.muted),
            aid: optional(aid, |it| it.choice("aid", &Aid::ALL, Aid::name))?.unwrap_or(usual.aid),
            diamonds: optional(diamonds, Field::boolean)?.unwrap_or(usual.diamonds),
            skill: optional(skill, |it| it.choice("level", Level::ALL, Level::name))?
                .unwrap_or(usual.skill),
            house: optional(house, read_house_object)?.unwrap_or(usual.house),
            seats: optional(seats, read_seats)?.unwrap_or(usual.seats),
            resume: optional(resume, |it| it.choice("session", &slots, slot_name))?
                .unwrap_or(usual.resume),
        })
    })
}

pub(crate) fn slot_name(slot: Slot) -> &'static str {
    match slot {
        Slot::Game => "game",
        Slot::Practice => "practice",
    }
}

fn read_within(field: Field, range: RangeInclusive<f32>) -> Result<f32, Problem> {
    let number = Some(field.number()? as f32).filter(|number| range.contains(number));
    number.ok_or_else(|| field.expected(&format!("from {} to {}", range.start(), range.end())))
}
