//! Lists each library's public API in its `api.txt`, so that a change to it shows in a diff.
//!
//! The listing is read from rustdoc's pages: unlike the sources they show what macros declare, and
//! unlike its JSON they need no nightly compiler.

use std::fs;
use std::path::{Path, PathBuf};

use crate::{Result, shell};

const LIBRARIES: [&str; 3] = ["physics", "game-logic", "render"];
/// The compiler's other automatic traits come and go with its version.
const AUTOMATIC: [&str; 2] = ["Send for", "Sync for"];
/// What deriving `PartialEq` adds for the compiler's own use.
const INTERNAL: &str = "StructuralPartialEq";

pub(crate) fn run() -> Result {
    listings()?.into_iter().try_for_each(|(path, listing)| Ok(fs::write(path, listing)?))
}

pub(crate) fn check() -> Result {
    for (path, listing) in listings()? {
        let stored = fs::read_to_string(&path).unwrap_or_default();
        if !stored.lines().eq(listing.lines()) {
            let (path, changes) = (path.display(), changes(&stored, &listing).join("\n"));
            let advice = "If that is meant, run `cargo xtask api`.";
            return Err(format!("the public API differs from {path}:\n{changes}\n{advice}").into());
        }
    }
    Ok(())
}

fn listings() -> Result<Vec<(PathBuf, String)>> {
    let mut document = shell::cargo("doc --locked --workspace --no-deps");
    shell::run(document.env("RUSTDOCFLAGS", "-D warnings"))?;
    let docs = shell::target_folder()?.join("doc");
    let of = |library: &str| {
        let pages = docs.join(format!("cueframe_{}", library.replace('-', "_")));
        Ok((shell::root().join("crates").join(library).join("api.txt"), listing(&pages)?))
    };
    LIBRARIES.into_iter().map(of).collect()
}

fn listing(pages: &Path) -> Result<String> {
    let index = fs::read_to_string(pages.join("all.html"))?;
    let lists = between(&index, "<ul class=\"all-items\">", "</ul>");
    let mut links: Vec<_> = lists.flat_map(|list| between(list, "href=\"", "</a>")).collect();
    links.sort_by_key(|link| link.split_once("\">").map(|(_, name)| name));
    let mut listing = String::new();
    for (file, name) in links.into_iter().filter_map(|link| link.split_once("\">")) {
        let lines = declarations(name, &fs::read_to_string(pages.join(file))?);
        if lines.is_empty() {
            return Err(format!("rustdoc's page {file} is laid out in an unknown way").into());
        }
        listing.extend(lines.iter().map(|line| format!("{}: {line}\n", text_of(name))));
    }
    if listing.is_empty() {
        return Err(format!("rustdoc lists no items in {}", pages.display()).into());
    }
    Ok(listing)
}

/// An item's declaration, its own methods and constants, and the traits that it implements.
fn declarations(name: &str, page: &str) -> Vec<String> {
    let section = |id: &str| {
        let rest = page.split_once(&format!("<h2 id=\"{id}\"")).map_or("", |parts| parts.1);
        rest.split("class=\"section-header\"").nth(1).unwrap_or_default()
    };
    let headers = |id, level: u8| {
        let (start, end) = (format!("<h{level} class=\"code-header\">"), format!("</h{level}>"));
        let headers = between(section(id), &start, &end).map(text_of);
        let mut lines: Vec<String> = headers.map(|header| on_one_line(&header)).collect();
        lines.sort();
        lines
    };
    let item = between(page, "<pre class=\"rust item-decl\">", "</pre>").next().map(text_of);
    let mut lines: Vec<String> = item.iter().flat_map(|it| it.lines()).map(on_one_line).collect();
    lines.retain(|line| !line.is_empty());
    lines.extend(headers("implementations", 4));
    let mut traits = headers("trait-implementations", 3);
    let automatic = headers("synthetic-implementations", 3).into_iter();
    traits.extend(automatic.filter(|line| AUTOMATIC.iter().any(|name| line.contains(name))));
    traits.retain(|line| !line.contains(INTERNAL));
    // The many that are plain share a line.
    let for_item = format!(" for {name}");
    let mut plain = Vec::new();
    for line in &traits {
        match line.strip_prefix("impl ").and_then(|rest| rest.strip_suffix(&for_item)) {
            Some(name) => plain.push(name),
            None => lines.push(line.clone()),
        }
    }
    lines.extend((!plain.is_empty()).then(|| format!("impl {}", plain.join(", "))));
    lines
}

fn between<'t>(text: &'t str, start: &str, end: &str) -> impl Iterator<Item = &'t str> + use<'t> {
    let parts = text.split(start).skip(1).filter_map(|rest| Some(rest.split_once(end)?.0));
    parts.collect::<Vec<_>>().into_iter()
}

/// Without tags, or the captions of what rustdoc folds away.
fn text_of(html: &str) -> String {
    let fold = between(html, "<summary", "</summary>").next();
    let html = fold.map_or(html.to_owned(), |caption| html.replacen(caption, ">", 1));
    let html = html.replace("</div>", "\n").replace("<div class=\"where\">", " ");
    let text: String =
        html.split('<').map(|part| part.split_once('>').map_or(part, |it| it.1)).collect();
    let entities = [("&lt;", "<"), ("&gt;", ">"), ("&quot;", "\""), ("&#39;", "'"), ("&amp;", "&")];
    entities.into_iter().fold(text, |text, (entity, letter)| text.replace(entity, letter))
}

fn on_one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ").replace("( ", "(").replace(", )", ")")
}

fn changes(old: &str, new: &str) -> Vec<String> {
    let only_in = |sign: char, one: &str, other: &str| -> Vec<String> {
        let lines = one.lines().filter(|line| !other.lines().any(|known| known == *line));
        lines.map(|line| format!("{sign} {line}")).collect()
    };
    [only_in('-', old, new), only_in('+', new, old)].concat()
}

#[cfg(test)]
mod tests {
    use std::process::Command;

    use super::*;

    fn listing_of(name: &str, source: &str) -> String {
        let folder = std::env::temp_dir().join(format!("cueframe-{name}-{}", std::process::id()));
        fs::create_dir_all(&folder).unwrap();
        fs::write(folder.join("sample.rs"), source).unwrap();
        let options = ["sample.rs", "--edition=2024", "-Awarnings", "--out-dir=."];
        shell::output(Command::new("rustdoc").current_dir(&folder).args(options)).unwrap();
        let listing = listing(&folder.join("sample")).unwrap();
        fs::remove_dir_all(folder).unwrap();
        listing
    }

    #[test]
    fn a_change_to_what_is_public_is_noticed_and_a_private_one_is_not() {
        let source = "#[derive(Clone)] pub struct Ball { pub mass: f64, age: u8 }
            impl Ball { pub fn roll(&self) -> Option<f64> { None } fn rest() {} }
            pub enum Spin { A, B, C, D, E, F, G, H, I, J, K, L, M, N }";
        let changed = (source.replace("<f64>", "<f32>").replace(", N", ""))
            .replace("#[derive(Clone)]", "")
            .replace("rest", "stop")
            .replace("age: u8", "age: u16");
        assert_eq!(
            changes(&listing_of("before", source), &listing_of("after", &changed)),
            [
                "- Ball: pub fn roll(&self) -> Option<f64>",
                "- Ball: impl Clone, Send, Sync",
                "- Spin: N,",
                "+ Ball: pub fn roll(&self) -> Option<f32>",
                "+ Ball: impl Send, Sync",
            ]
        );
    }
}
