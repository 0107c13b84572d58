//! The answers of `cueframe solve`.

use cueframe_game_logic::{Contact, Description, Suggestion};
use cueframe_physics::Tip;
use serde::Serialize;
use serde_json::value::RawValue;
use serde_json::{Value, json};

use super::action::ActionJson;
use super::terms::{Thickness, clock};
use crate::format::json::echo;
use crate::format::records::Record;
use crate::format::rounded;
use crate::format::scene::Scene;

#[derive(Serialize)]
pub(crate) struct Solution {
    id: Option<Box<RawValue>>,
    shots: Vec<SuggestionJson>,
    #[serde(skip_serializing_if = "Option::is_none")]
    given: Option<Value>,
}

#[derive(Serialize)]
struct SuggestionJson {
    #[serde(flatten)]
    action: ActionJson,
    success: f64,
    margin: [f64; 2],
    route: &'static str,
    route_ko: &'static str,
    first_ball: Option<Value>,
    thickness: f64,
    side: &'static str,
    contacts: Vec<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pot: Option<Value>,
    text: String,
}

impl Solution {
    /// `given` is the chance of the scene's own stroke.
    pub(crate) fn of(scene: &Scene, suggestions: &[Suggestion], given: Option<f64>) -> Self {
        Self {
            id: scene.id.and_then(|id| RawValue::from_string(echo(id).into_owned()).ok()),
            shots: suggestions
                .iter()
                .map(|suggestion| SuggestionJson::of(scene, suggestion))
                .collect(),
            given: given.map(|chance| json!({"success": rounded(chance, 3)})),
        }
    }
}

impl SuggestionJson {
    fn of(scene: &Scene, suggestion: &Suggestion) -> Self {
        let (id, description) = (|ball| ball_id(scene, ball), &suggestion.description);
        let contact = |contact: &Contact| match *contact {
            Contact::Ball(ball) => json!({"ball": id(ball)}),
            Contact::Cushion(cushion) => json!({"cushion": cushion.name()}),
            _ => Value::Null,
        };
        Self {
            action: ActionJson::of_play(&suggestion.play, &id),
            success: rounded(suggestion.chance, 3),
            margin: suggestion.margin.map(|angle| rounded(angle.to_degrees(), 2)),
            route: description.route.name(),
            route_ko: description.route.korean(),
            first_ball: description.first_ball.map(id),
            thickness: rounded(description.thickness, 2),
            side: description.edge.name(),
            contacts: description.contacts.iter().map(contact).collect(),
            pot: description.pot.map(|(ball, pocket)| json!({"ball": id(ball), "pocket": pocket})),
            text: sentence(scene, suggestion),
        }
    }
}

/// The scene of `record` once for each suggestion, with that stroke, for `render` and `sim`.
pub(crate) fn scenes(record: &Record, scene: &Scene, suggestions: &[Suggestion]) -> Vec<Value> {
    let original: Value = serde_json::from_slice(&record.text).unwrap_or_default();
    let prefix = scene.id.map(|id| format!("{} ", Scene::spell_id(id))).unwrap_or_default();
    let staged = |(rank, Suggestion { play, chance, description, .. }): (u32, &Suggestion)| {
        let mut copy = original.clone();
        let route = description.route.english();
        copy["id"] = format!("{prefix}#{rank}: {route}, {:.0}%", 100.0 * chance).into();
        copy["shot"] = json!(ActionJson::of_play(play, &|ball| ball_id(scene, ball)).shot);
        if let Some(place) = play.place {
            copy["balls"][play.stroke.ball()]["pos"] = json!(place.to_array());
        }
        copy
    };
    (1..).zip(suggestions).map(staged).collect()
}

fn ball_id(scene: &Scene, ball: usize) -> Value {
    serde_json::from_str(&scene.ball_ids[ball].json).unwrap_or_default()
}

/// As one player would tell another.
fn sentence(scene: &Scene, suggestion: &Suggestion) -> String {
    let Suggestion { play, margin, description, .. } = suggestion;
    let mut parts: Vec<String> = Vec::new();
    parts.extend(play.place.map(|place| format!("from ({:.3}, {:.3})", place.x, place.y)));
    parts.extend(description.first_ball.map(|ball| hit(&scene.ball_ids[ball].name, description)));
    parts.push(tip(play.stroke.tip()));
    parts.push(format!("{:.1} m/s", play.stroke.speed()));
    let way = description.contacts.iter().map(|contact| match *contact {
        Contact::Ball(ball) => scene.ball_ids[ball].name.to_string(),
        Contact::Cushion(cushion) => cushion.name().to_owned(),
        _ => String::new(),
    });
    let ending = description.pot.map(|(ball, pocket)| match description.first_ball {
        Some(first) if first == ball => format!("pocket {pocket}"),
        Some(_) | None => format!("{} → pocket {pocket}", scene.ball_ids[ball].name),
    });
    format!(
        "{}: {}; {}; aim within {:.2}° left or {:.2}° right",
        description.route.english(),
        parts.join(", "),
        way.chain(ending).collect::<Vec<_>>().join(" → "),
        margin[0].to_degrees(),
        margin[1].to_degrees(),
    )
}

fn hit(ball: &str, description: &Description) -> String {
    let edge = description.edge.name();
    match Thickness::of(description.thickness) {
        Thickness::Graze => format!("a graze of {ball} on its {edge}"),
        Thickness::Part(part) => format!("{part} of {ball} on its {edge}"),
        Thickness::Full => format!("full on {ball}"),
    }
}

fn tip(tip: Tip) -> String {
    let told = clock(tip).map(|(hour, radii)| format!("tip {radii:.2} out at {hour} o'clock"));
    told.unwrap_or_else(|| "centre ball".to_owned())
}
