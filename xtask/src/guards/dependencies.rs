//! Which crate may depend on which: each layer may use only those beneath it.

use serde_json::Value;

use crate::Result;
use crate::shell::{self, cargo};

/// Each crate, and all that it may depend on directly.
const ALLOWED: &[(&str, &str)] = &[
    ("cueframe-physics", "glam libm parry3d-f64 rayon thiserror tracing wide"),
    (
        "cueframe-game-logic",
        "cueframe-physics glam libm rand rand_pcg rayon serde thiserror tracing",
    ),
    ("cueframe-render", "bytemuck egui egui-wgpu glam pollster thiserror tracing wgpu"),
    (
        "cueframe-fitting",
        "cueframe-physics glam libm nalgebra rand rand_pcg rayon thiserror tracing",
    ),
    ("cueframe-vision", "cueframe-physics glam image libm thiserror"),
    (
        "cueframe-formats",
        "cueframe-fitting cueframe-game-logic cueframe-physics cueframe-vision \
         base64 crc32fast miniz_oxide postcard \
         csv earcut encoding_rs_io glam json-strip-comments libm memchr rayon serde serde_json \
         serde_path_to_error strsim thiserror tobj unicode-normalization wide",
    ),
    ("cueframe-disk", "cueframe-formats tempfile tracing"),
    (
        "cueframe-server",
        "cueframe-formats cueframe-game-logic cueframe-physics \
         axum futures-util getrandom governor hyper hyper-util ipnet prometheus-client rlimit rusqlite \
         rusqlite_migration sha2 thiserror tokio tokio-tungstenite tower-http tracing",
    ),
    (
        "cueframe-python",
        "cueframe-disk cueframe-fitting cueframe-formats cueframe-game-logic cueframe-physics \
         cueframe-vision numpy pyo3 rayon thiserror",
    ),
    (
        "cueframe",
        "cueframe-disk cueframe-fitting cueframe-formats cueframe-game-logic cueframe-physics \
         cueframe-render cueframe-server cueframe-vision \
         clap cpal egui egui-winit etcetera fluent-bundle glam indicatif libloading png pulseaudio \
         rayon rfd sys-locale tempfile thiserror tracing tracing-subscriber unicode-normalization \
         getrandom percent-encoding qrcode rustls rustls-native-certs serde tungstenite ureq \
         windows-sys winit",
    ),
    (
        "cueframe-web",
        "cueframe cueframe-render egui js-sys wasm-bindgen wasm-bindgen-futures web-sys",
    ),
    ("cueframe-hashes", "cueframe-game-logic cueframe-physics cueframe-testkit fnv wasm-bindgen"),
    ("cueframe-tests", ""),
    ("cueframe-testkit", "cueframe-physics libm rand rand_pcg thiserror"),
    (
        "xtask",
        "cueframe-game-logic cueframe-hashes cueframe-physics cueframe-testkit fnv libm png \
         serde_json",
    ),
    (
        "xtask-load",
        "cueframe-formats clap futures-util rand rand_pcg rlimit serde serde_json tempfile tokio \
         tokio-tungstenite",
    ),
    ("xtask-pack", "flate2 walrus wasm-bindgen-cli-support"),
];

/// What a build without the `desktop` feature must not pull in, however indirectly.
const DESKTOP_ONLY: [&str; 8] =
    ["cueframe-render", "egui", "wgpu", "winit", "rfd", "cpal", "pulseaudio", "libloading"];

pub(super) fn check() -> Result<Vec<String>> {
    let metadata = shell::output(&mut cargo("metadata --format-version 1 --no-deps"))?;
    let tree = shell::output(&mut cargo(
        "tree --package cueframe --no-default-features --edges normal --target all --prefix none",
    ))?;
    Ok([unlisted(&serde_json::from_str(&metadata)?), desktop_in_headless(&tree)].concat())
}

fn unlisted(metadata: &Value) -> Vec<String> {
    let Some(packages) = metadata["packages"].as_array() else {
        return vec!["`cargo metadata` listed no packages".to_owned()];
    };
    let mut complaints = Vec::new();
    for package in packages {
        let name = package["name"].as_str().unwrap_or_default();
        let Some((_, allowed)) = ALLOWED.iter().find(|(listed, _)| *listed == name) else {
            complaints.push(format!("{name} has no list of dependencies in {}", file!()));
            continue;
        };
        for dependency in package["dependencies"].as_array().into_iter().flatten() {
            let used = dependency["name"].as_str().unwrap_or_default();
            // Tests may use any outside crate, but only the cross-crate tests may span layers.
            let for_tests = dependency["kind"] == "dev"
                && (name == "cueframe-tests"
                    || used == "cueframe-testkit"
                    || !used.starts_with("cueframe"));
            if !for_tests && !allowed.split_whitespace().any(|listed| listed == used) {
                complaints.push(format!("{name} may not depend on {used}; see {}", file!()));
            }
        }
    }
    complaints
}

fn desktop_in_headless(tree: &str) -> Vec<String> {
    let in_tree = |name| tree.lines().any(|line| line.split(' ').next() == Some(name));
    DESKTOP_ONLY
        .into_iter()
        .filter(|&name| in_tree(name))
        .map(|name| format!("cueframe pulls in {name} without the `desktop` feature"))
        .collect()
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn complaints(package: &str, dependency: &str, kind: Option<&str>) -> Vec<String> {
        let dependencies = [json!({"name": dependency, "kind": kind})];
        unlisted(&json!({"packages": [{"name": package, "dependencies": dependencies}]}))
    }

    #[test]
    fn a_layer_may_not_reach_up_or_sideways() {
        for (package, dependency) in [
            ("cueframe-render", "cueframe-physics"),
            ("cueframe-render", "winit"),
            ("cueframe-physics", "cueframe-game-logic"),
            ("cueframe-physics", "serde"),
            ("cueframe-game-logic", "cueframe-render"),
            ("cueframe-game-logic", "cueframe-formats"),
            ("cueframe-formats", "egui"),
            ("cueframe-formats", "cueframe"),
        ] {
            let found = complaints(package, dependency, None);
            assert!(found[0].starts_with(&format!("{package} may not depend on {dependency}")));
        }
        assert!(complaints("cueframe-game-logic", "cueframe-physics", None).is_empty());
    }

    #[test]
    fn tests_may_use_outside_crates_but_not_other_layers() {
        assert!(complaints("cueframe-physics", "criterion", Some("dev")).is_empty());
        assert_eq!(complaints("cueframe-render", "cueframe-physics", Some("dev")).len(), 1);
    }

    #[test]
    fn a_new_crate_must_be_listed() {
        assert_eq!(complaints("cueframe-sound", "glam", None).len(), 1);
    }

    #[test]
    fn the_headless_build_may_not_pull_in_graphics_or_sound() {
        assert_eq!(desktop_in_headless("cueframe v0.1.0\npulseaudio v0.3.1").len(), 1);
        assert!(desktop_in_headless("cueframe v0.1.0\nglam v0.33.0\n").is_empty());
        assert_eq!(desktop_in_headless("cueframe v0.1.0\nwgpu v30.0.0\nwinit v0.30.13").len(), 2);
    }
}
