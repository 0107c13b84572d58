//! Gathers the licences of the crates and fonts that are compiled into the program.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::Result;
use crate::shell::{self, cargo};

/// How the names of licence files begin.
const NAMES: [&str; 6] = ["licen", "copying", "copyright", "notice", "unlicense", "authors"];
/// Folders of a crate in which every text file is a licence.
const FOLDERS: [&str; 3] = ["LICENSES", "fonts", "assets/fonts"];

/// Every crate with its licence and authors, then each different text once.
pub(super) fn notice() -> Result<String> {
    let metadata = "metadata --format-version 1 --locked --filter-platform host-tuple";
    let metadata: Value = serde_json::from_str(&shell::output(&mut cargo(metadata))?)?;
    let tree = "tree --locked --package cueframe --edges normal,no-proc-macro --prefix none";
    notice_for(&metadata, &shell::output(&mut cargo(tree))?)
}

fn notice_for(metadata: &Value, tree: &str) -> Result<String> {
    let linked: BTreeSet<Vec<&str>> =
        tree.lines().map(|line| line.split(' ').take(2).collect()).collect();
    let mut notice = "Cueframe includes the software and fonts below.\n\n".to_owned();
    let mut texts: BTreeMap<String, Vec<String>> = BTreeMap::new();
    for package in metadata["packages"].as_array().ok_or("cargo listed no packages")? {
        let field = |key: &str| package[key].as_str().unwrap_or_default();
        let (name, version) = (field("name"), format!("v{}", field("version")));
        if !linked.contains(&vec![name, &version]) {
            continue;
        }
        let folder = Path::new(field("manifest_path")).with_file_name("");
        let files = licence_files(&folder);
        if field("license").is_empty() && files.is_empty() {
            return Err(format!("{name} {version} states no licence").into());
        }
        if !package["source"].is_null() {
            writeln!(notice, "{name} {version}: {}  {}", field("license"), field("repository"))?;
            for author in package["authors"].as_array().into_iter().flatten() {
                writeln!(notice, "    by {}", author.as_str().unwrap_or_default())?;
            }
        }
        for file in files {
            let text = String::from_utf8_lossy(&fs::read(&file)?).trim().replace('\r', "");
            let source = format!("{name}: {}", file.strip_prefix(&folder)?.display());
            texts.entry(text).or_default().push(source);
        }
    }
    for (text, sources) in texts {
        let rule = "=".repeat(80);
        writeln!(notice, "\n{rule}\n{}\n{rule}\n\n{text}", sources.join("\n"))?;
    }
    Ok(notice)
}

fn licence_files(folder: &Path) -> Vec<PathBuf> {
    let files = |folder: PathBuf| {
        let paths = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
        paths.filter(|path| path.is_file())
    };
    let named = files(folder.to_owned()).filter(|path| {
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        NAMES.iter().any(|start| name.starts_with(start))
    });
    let filed = FOLDERS.iter().flat_map(|inner| files(folder.join(inner)));
    let texts = filed.filter(|path| path.extension().is_some_and(|ending| ending == "txt"));
    let mut found: Vec<PathBuf> = named.chain(texts).collect();
    found.sort();
    found
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn package(name: &str, folder: &str, licence: Option<&str>) -> Value {
        let manifest = shell::root().join(folder).join("Cargo.toml");
        json!({"name": name, "version": "1.0.0", "license": licence, "source": "registry", "manifest_path": manifest})
    }

    #[test]
    fn linked_crates_and_embedded_fonts_are_listed_and_a_shared_text_stands_once() {
        let packages = [("first", "."), ("second", "."), ("unlinked", "."), ("app", "crates/app")]
            .map(|(name, folder)| package(name, folder, Some("MIT")));
        let tree = "first v1.0.0\nsecond v1.0.0 (*)\nunlinked v2.0.0\napp v1.0.0 (/here)\n";
        let notice = notice_for(&json!({"packages": packages}), tree).unwrap();
        assert!(notice.contains("first: LICENSE\nsecond: LICENSE") && !notice.contains("unlinked"));
        assert_eq!(notice.matches("sublicense, and/or sell").count(), 1);
        assert!(notice.contains("Reserved Font Name Pretendard"));
    }

    #[test]
    fn the_real_notice_has_the_renderer_and_both_sets_of_fonts() {
        let notice = notice().unwrap();
        for words in ["\nwgpu v", "Reserved Font Name Pretendard", "UBUNTU FONT LICENCE"] {
            assert!(notice.contains(words), "{words}");
        }
    }

    #[test]
    fn a_crate_without_a_licence_stops_the_release() {
        let metadata = json!({"packages": [package("bare", "xtask", None)]});
        assert!(notice_for(&metadata, "bare v1.0.0").is_err());
    }
}
