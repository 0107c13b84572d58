//! Libraries that stay inside one folder, and the opening comment of each module.

use std::fs;
use std::path::{Path, PathBuf};

use crate::{Result, shell};

/// A word in a library's name, and the only folder whose code may name it.
const CONFINED: [(&str, &str); 3] = [
    ("winit", "crates/app/src/desktop/shell"),
    ("serde", "crates/app/src/format"),
    ("parry3d", "crates/physics/src/props"),
];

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
    // Without its extension, `shell.rs` counts as part of `shell/`.
    let module = path.with_extension("");
    for (library, home) in CONFINED.into_iter().filter(|(_, home)| !module.starts_with(home)) {
        if let Some(index) = source.lines().position(|line| names(line, library)) {
            complaints.push(format!("{file}:{} names {library} outside {home}", index + 1));
        }
    }
    complaints
}

fn names(line: &str, library: &str) -> bool {
    let code = line.split("//").next().unwrap_or_default();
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
            ("use winit::window::Window;", "crates/app/src/desktop/shell/window.rs"),
            ("let state: egui_winit::State;", "crates/app/src/desktop/shell.rs"),
            ("use serde_json::Value;", "crates/app/src/format/json.rs"),
            ("use parry3d_f64::query;", "crates/physics/src/props/mod.rs"),
        ] {
            assert!(complaints(home, code).is_empty());
            let found = complaints("crates/app/src/cli/sim.rs", code);
            assert!(found[0].starts_with("crates/app/src/cli/sim.rs:2 names"), "{code}");
        }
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
