//! Packs the release build into an archive for this platform.
//!
//! The archive's one folder is laid out like `/usr/local`, so it can be run where it is unpacked or
//! unpacked over a prefix.

use std::env::consts::{ARCH, EXE_SUFFIX, OS};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::shell::{self, cargo};
use crate::{Result, web};

const DOCUMENTS: &str = "share/doc/cueframe";

/// Files and folders of the workspace, and the folder of the archive that each goes into.
const CONTENTS: [(&str, &str); 8] = [
    ("LICENSE", DOCUMENTS),
    ("crates/app/assets/fonts/OFL.txt", DOCUMENTS),
    ("README.md", DOCUMENTS),
    ("CHANGELOG.md", DOCUMENTS),
    ("docs", DOCUMENTS),
    ("examples", DOCUMENTS),
    ("crates/app/assets/cueframe.desktop", "share/applications"),
    ("crates/app/assets/cueframe.png", "share/icons/hicolor/256x256/apps"),
];

pub(crate) fn run() -> Result {
    let target = shell::target_folder()?;
    let notice = licence_notice(&target.join("tools"))?;
    shell::run(&mut cargo("build --release --locked --package cueframe"))?;
    let program = target.join(format!("release/cueframe{EXE_SUFFIX}"));
    println!("{}", pack(&program, &web::build()?, &notice, &target.join("dist"))?.display());
    Ok(())
}

/// The licences of the crates in the program, from cargo-about, which is installed in `tools`.
fn licence_notice(tools: &Path) -> Result<String> {
    let install = "install cargo-about@0.9.3 --locked --features cli --root";
    shell::run(cargo(install).arg(tools))?;
    let mut about = Command::new(tools.join("bin/cargo-about"));
    about.current_dir(shell::root()).args(["generate", "--locked", "--fail"]);
    about.args(["--manifest-path", "crates/app/Cargo.toml", "--config", "xtask/about.toml"]);
    let host = shell::output(Command::new("rustc").args(["--print", "host-tuple"]))?;
    shell::output(about.args(["--target", host.trim(), "xtask/about.hbs"]))
}

/// Makes the archive in `dist`, beside its unpacked folder.
fn pack(program: &Path, site: &Path, notice: &str, dist: &Path) -> Result<PathBuf> {
    let name = format!("cueframe-{}-{ARCH}-{OS}", env!("CARGO_PKG_VERSION"));
    let folder = dist.join(&name);
    if folder.exists() {
        fs::remove_dir_all(&folder)?;
    }
    copy_into(program, &folder.join("bin"))?;
    // `cueframe serve` looks for the site here.
    copy_into(site, &folder.join("share/cueframe"))?;
    for (source, place) in CONTENTS {
        copy_into(&shell::root().join(source), &folder.join(place))?;
    }
    fs::write(folder.join(DOCUMENTS).join("THIRD-PARTY.txt"), notice)?;

    // Every platform has a `tar` that picks the format from the name; that of Windows writes zip.
    let archive = format!("{name}.{}", if cfg!(windows) { "zip" } else { "tar.gz" });
    let unfinished = format!("unfinished-{archive}");
    shell::run(Command::new("tar").current_dir(dist).args(["-a", "-cf", &unfinished, &name]))?;
    fs::rename(dist.join(unfinished), dist.join(&archive))?;
    Ok(dist.join(archive))
}

fn copy_into(source: &Path, folder: &Path) -> Result {
    let copy = folder.join(source.file_name().ok_or("a path has no name")?);
    fs::create_dir_all(folder)?;
    if source.is_dir() {
        return fs::read_dir(source)?.try_for_each(|entry| copy_into(&entry?.path(), &copy));
    }
    fs::copy(source, copy).map_err(|error| format!("cannot copy {}: {error}", source.display()))?;
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_archive_holds_the_program_the_site_its_licences_its_desktop_entry_and_its_icon() {
        let dist = std::env::temp_dir().join(format!("cueframe-dist-{}", std::process::id()));
        let site = dist.join("web");
        fs::create_dir_all(&site).unwrap();
        fs::write(site.join("index.html"), "a page").unwrap();
        let program = dist.join("cueframe");
        fs::write(&program, "a program").unwrap();
        let archive = pack(&program, &site, "a notice", &dist).unwrap();
        let listing = shell::output(Command::new("tar").arg("-tf").arg(archive)).unwrap();
        fs::remove_dir_all(dist).unwrap();

        let entry = include_str!("../../crates/app/assets/cueframe.desktop");
        let named = |key| entry.lines().find_map(|line| line.strip_prefix(key)?.split(' ').next());
        for file in [
            &format!("bin/{}", named("Exec=").unwrap()),
            &format!("share/icons/hicolor/256x256/apps/{}.png", named("Icon=").unwrap()),
            "share/applications/cueframe.desktop",
            "share/cueframe/web/index.html",
            "share/doc/cueframe/LICENSE",
            "share/doc/cueframe/OFL.txt",
            "share/doc/cueframe/THIRD-PARTY.txt",
            "share/doc/cueframe/docs/playing.md",
        ] {
            let is_it = |line: &str| line.split_once('/').is_some_and(|parts| parts.1 == file);
            assert!(listing.lines().any(is_it), "{file} is not among:\n{listing}");
        }
    }
}
