//! Everything that the game says, in English and Korean. The sentences are in `assets/words`.

mod errors;
mod failures;
mod game;
mod history;
mod online;
mod photo;
mod players;
mod status;
mod study;

use cueframe_formats::settings::Language;
use fluent_bundle::{FluentArgs, FluentBundle, FluentResource, FluentValue};

pub(super) use self::study::percent;

macro_rules! sources {
    ($language:literal) => {
        [
            include_str!(concat!("../../../assets/words/", $language, "/interface.ftl")),
            include_str!(concat!("../../../assets/words/", $language, "/game.ftl")),
            include_str!(concat!("../../../assets/words/", $language, "/lessons.ftl")),
            include_str!(concat!("../../../assets/words/", $language, "/players.ftl")),
            include_str!(concat!("../../../assets/words/", $language, "/online.ftl")),
            include_str!(concat!("../../../assets/words/", $language, "/study.ftl")),
            include_str!(concat!("../../../assets/words/", $language, "/advice.ftl")),
            include_str!(concat!("../../../assets/words/", $language, "/failures.ftl")),
            include_str!(concat!("../../../assets/words/", $language, "/parameters.ftl")),
            include_str!(concat!("../../../assets/words/", $language, "/touch.ftl")),
            include_str!(concat!("../../../assets/words/", $language, "/photo.ftl")),
        ]
    };
}

pub(crate) struct Words {
    language: Language,
    bundle: FluentBundle<FluentResource>,
    /// Whether a message gives way to its `-touch` form, which names no key or mouse.
    pub(crate) is_touch: bool,
}

impl Words {
    pub(crate) fn new(language: Language) -> Self {
        let mut bundle = FluentBundle::new(language.name().parse().into_iter().collect());
        // The isolation marks have no glyphs, and neither language runs from right to left.
        bundle.set_use_isolating(false);
        for &source in sources_of(language) {
            let resource = FluentResource::try_new(source.to_owned());
            bundle.add_resource_overriding(resource.unwrap_or_else(|(sound_part, _)| sound_part));
        }
        Self { language, bundle, is_touch: false }
    }

    pub(crate) fn language(&self) -> Language {
        self.language
    }

    pub(crate) fn get(&self, id: &str) -> String {
        self.with(id, &[])
    }

    /// A message that need not exist.
    pub(crate) fn find(&self, id: &str) -> Option<String> {
        self.bundle.has_message(id).then(|| self.get(id))
    }

    /// A whole number among `arguments` can choose a plural. A missing message stops a debug
    /// build, so that every test of the game is also a test of its words.
    pub(crate) fn with(&self, id: &str, arguments: &[(&str, &str)]) -> String {
        let for_finger = self.is_touch.then(|| self.bundle.get_message(&format!("{id}-touch")));
        let message = for_finger.flatten().or_else(|| self.bundle.get_message(id));
        let pattern = message.and_then(|message| message.value());
        debug_assert!(pattern.is_some(), "no message `{id}` in {:?}", self.language);
        let Some(pattern) = pattern else { return id.to_owned() };
        let values = arguments.iter().map(|&(name, text)| match text.parse::<i32>() {
            Ok(number) if number.to_string() == text => (name, FluentValue::from(number)),
            Ok(_) | Err(_) => (name, FluentValue::from(text)),
        });
        let values: FluentArgs = values.collect();
        let mut errors = Vec::new();
        let text = self.bundle.format_pattern(pattern, Some(&values), &mut errors).into_owned();
        debug_assert!(errors.is_empty(), "message `{id}` in {:?}: {errors:?}", self.language);
        text
    }
}

/// The language for a system whose locale is `tag`, such as `ko-KR` or `ko_KR.UTF-8`.
pub(crate) fn language_of(tag: &str) -> Language {
    let first = tag.split(['-', '_', '.']).next().unwrap_or_default();
    let known = Language::ALL.into_iter().find(|each| each.name().eq_ignore_ascii_case(first));
    known.unwrap_or(Language::English)
}

fn sources_of(language: Language) -> &'static [&'static str] {
    match language {
        Language::English => &sources!("en"),
        Language::Korean => &sources!("ko"),
    }
}

#[cfg(test)]
mod tests {
    use cueframe_game_logic::Lesson;
    use cueframe_physics::Parameter;

    use super::*;

    #[test]
    fn both_languages_parse_and_have_the_same_messages() {
        let [english, korean] = Language::ALL.map(|language| {
            let mut ids = Vec::new();
            for &source in sources_of(language) {
                FluentResource::try_new(source.to_owned()).map_err(|(_, errors)| errors).unwrap();
                let messages = source.lines().filter(|line| line.starts_with(char::is_alphabetic));
                ids.extend(messages.filter_map(|line| Some(line.split_once(" =")?.0)));
            }
            ids.sort_unstable();
            assert_eq!(ids.windows(2).find(|pair| pair[0] == pair[1]), None);
            ids
        });
        let lone = |ids: &[&'static str], others: &[&str]| -> Vec<&str> {
            ids.iter().copied().filter(|id| !others.contains(id)).collect()
        };
        assert_eq!([lone(&english, &korean), lone(&korean, &english)], [[""; 0]; 2]);
    }

    #[test]
    fn nothing_that_is_said_to_a_finger_names_a_key_or_the_mouse() {
        // Tips need a resting pointer, and these guides follow a key's press.
        let is_for_keys = |id: &str| {
            id.ends_with("-tip")
                || ["guide-charge", "guide-mouse-stroke", "guide-carrying"].contains(&id)
        };
        let names = [
            "Enter",
            "Esc",
            "Ctrl",
            "Shift",
            "Tab ",
            "Space",
            "F1",
            "F3",
            "Click",
            " click",
            "클릭",
            "마우스",
        ];
        for language in Language::ALL {
            let words = Words::new(language);
            let lines = sources_of(language).iter().flat_map(|source| source.lines());
            for (id, text) in lines.filter_map(|line| line.split_once(" = ")) {
                let is_replaced = words.bundle.has_message(&format!("{id}-touch"));
                let has_key = names.iter().any(|name| text.contains(name));
                assert!(!has_key || is_replaced || is_for_keys(id), "`{id}` needs a `-touch` form");
            }
        }
    }

    #[test]
    fn a_korean_system_gets_korean_and_any_other_english() {
        let korean = |tag| language_of(tag) == Language::Korean;
        assert!(["ko", "ko-KR", "ko_KR.UTF-8"].into_iter().all(korean));
        assert!(!["en-GB", "kok-IN", "C", ""].into_iter().any(korean));
    }

    #[test]
    fn every_lesson_and_parameter_has_its_words_in_both_languages() {
        for words in [
            [
                include_str!("../../../assets/words/en/lessons.ftl"),
                include_str!("../../../assets/words/en/parameters.ftl"),
            ],
            [
                include_str!("../../../assets/words/ko/lessons.ftl"),
                include_str!("../../../assets/words/ko/parameters.ftl"),
            ],
        ] {
            let lines = words.iter().flat_map(|file| file.lines());
            let (ids, texts): (Vec<_>, Vec<_>) =
                lines.filter_map(|line| line.split_once(" = ")).unzip();
            let lessons = Lesson::all()
                .flat_map(|it| ["", "-how"].map(|end| format!("lesson-{}{end}", it.id())));
            let parameters = (Parameter::ALL.iter())
                .flat_map(|it| ["", "-about"].map(|end| format!("parameter-{}{end}", it.name())));
            assert_eq!(ids, lessons.chain(parameters).collect::<Vec<_>>());
            assert_eq!(texts.iter().step_by(2).find(|label| label.chars().count() >= 26), None);
        }
    }
}
