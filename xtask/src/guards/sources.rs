//! What the source may name and where, and the opening comment of each module.

use std::fs;
use std::path::{Path, PathBuf};

use crate::{Result, shell};

/// A word in a library's name, and the only folders whose code may name it.
const CONFINED: [(&str, &[&str]); 3] = [
    ("winit", &["crates/app/src/desktop"]),
    // The last two only derive the messages of workers. Their dependencies have no format.
    ("serde", &["crates/formats/src", "crates/game-logic/src", "crates/app/src/game/job"]),
    ("parry3d", &["crates/physics/src/props"]),
];

/// The only modules that may reach the machine.
const SHELLS: &[&str] = &[
    "crates/app/src/main",
    "crates/app/src/cli",
    "crates/app/src/desktop",
    "crates/disk",
    "crates/python",
    "crates/server",
];

/// These compile for a browser and then fail there, so the compiler cannot keep them out.
const MACHINE: [&str; 9] = [
    "fs::",
    "File::",
    "thread::",
    "process::",
    "env::",
    "net::",
    "Instant",
    "SystemTime",
    "block_on",
];

/// The one portable module that may wait; it is left out of a browser's build.
const NATIVE_ONLY: &str = "crates/render/src/gpu/blocking";

pub(super) fn check() -> Result<Vec<String>> {
    let mut files = Vec::new();
    for member in fs::read_dir(shell::root().join("crates"))? {
        collect(&member?.path().join("src"), &mut files)?;
    }
    files.sort();
    let mut complaints = Vec::new();
    for file in files {
        complaints.extend(inspect(file.strip_prefix(shell::root())?, &fs::read_to_string(&file)?));
    }
    Ok(complaints)
}

fn collect(path: &Path, files: &mut Vec<PathBuf>) -> Result {
    if path.is_dir() {
        for entry in fs::read_dir(path)? {
            collect(&entry?.path(), files)?;
        }
    } else if path.extension().is_some_and(|extension| extension == "rs") {
        files.push(path.to_owned());
    }
    Ok(())
}

fn inspect(path: &Path, source: &str) -> Vec<String> {
    let file = path.display();
    let mut complaints = Vec::new();
    if !source.starts_with("//!") {
        complaints.push(format!("{file} does not open with a `//!` comment on its purpose"));
    }
    // Without its extension, `desktop.rs` counts as part of `desktop/`.
    let module = path.with_extension("");
    let is_shell = SHELLS.iter().chain([&NATIVE_ONLY]).any(|shell| module.starts_with(shell));
    let is_test = module.iter().any(|part| part == "tests" || part == "references");
    let product = source.lines().take_while(|line| *line != "mod tests {").filter(|_| !is_test);
    for (number, code) in (1..).zip(product.map(without_comment)) {
        for (library, homes) in CONFINED {
            if names(code, library) && !homes.iter().any(|home| module.starts_with(home)) {
                let homes = homes.join(", ");
                complaints.push(format!("{file}:{number} names {library} outside {homes}"));
            }
        }
        if let Some(name) = MACHINE.iter().find(|name| !is_shell && starts_a_word(code, name)) {
            complaints.push(format!("{file}:{number} uses `{name}` outside a shell"));
        }
        if code.contains("Result<") && code.contains(", String>") {
            complaints.push(format!("{file}:{number} has a string for an error; give it a type"));
        }
    }
    complaints
}

fn without_comment(line: &str) -> &str {
    line.split("//").next().unwrap_or_default()
}

fn starts_a_word(code: &str, start: &str) -> bool {
    let is_in_word = |at: usize| code[..at].ends_with(|c: char| c.is_alphanumeric() || c == '_');
    code.match_indices(start).any(|(at, _)| !is_in_word(at))
}

fn names(code: &str, library: &str) -> bool {
    code.split(|c: char| !c.is_alphanumeric()).any(|word| word == library)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn complaints(path: &str, code: &str) -> Vec<String> {
        inspect(Path::new(path), &format!("//! Purpose.\n{code}\n"))
    }

    #[test]
    fn a_confined_library_is_refused_outside_its_folder() {
        for (code, home) in [
            ("use winit::window::Window;", "crates/app/src/desktop/window.rs"),
            ("let state: egui_winit::State;", "crates/app/src/desktop.rs"),
            ("use serde_json::Value;", "crates/formats/src/json.rs"),
            ("use parry3d_f64::query;", "crates/physics/src/props/mod.rs"),
        ] {
            assert!(complaints(home, code).is_empty());
            let found = complaints("crates/app/src/cli/sim.rs", code);
            assert!(found[0].starts_with("crates/app/src/cli/sim.rs:2 names"), "{code}");
        }
    }

    #[test]
    fn only_a_shell_or_a_test_may_use_files_threads_and_clocks() {
        for code in ["fs::read(path)", "std::thread::spawn(work)", "let now = Instant::now();"] {
            for portable in ["crates/app/src/game/app.rs", "crates/formats/src/table.rs"] {
                assert!(complaints(portable, code)[0].ends_with("outside a shell"), "{code}");
                assert!(complaints(portable, &format!("mod tests {{\n{code}\n}}")).is_empty());
            }
            assert!(complaints("crates/app/src/desktop/jobs.rs", code).is_empty());
        }
        assert!(complaints("crates/formats/src/lib.rs", "TrackFile::open(text)").is_empty());
    }

    #[test]
    fn a_string_is_refused_as_an_error() {
        let found = |code| complaints("crates/app/src/cli/sim.rs", code).len();
        assert_eq!(found("fn step(text: &str) -> Result<f64, String> {"), 1);
        assert_eq!(found("fn name() -> Result<String, Problem> {"), 0);
    }

    #[test]
    fn a_comment_may_mention_any_library() {
        assert!(complaints("crates/render/src/lib.rs", "// No winit here.").is_empty());
    }

    #[test]
    fn a_module_must_state_its_purpose() {
        assert_eq!(inspect(Path::new("crates/physics/src/ball.rs"), "struct Ball;").len(), 1);
    }
}
