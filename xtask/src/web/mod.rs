//! Builds the game for browsers, serves it, and tests it in one.

mod site;
mod toolchain;

use std::env::consts::EXE_SUFFIX;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use self::toolchain::{TARGET, Toolchain};
use crate::{Result, setup, shell};

/// The hashes are always built with the game, so that both have the very same engine.
const MODULES: &str = "--locked --profile browser -p cueframe-web -p cueframe-hashes";
const PACKER: &str = "--locked --profile browser -p xtask-pack --features tool";
/// The folder of the page's scripts and their tests.
const PACKAGE: &str = "crates/web";
/// The names that Chromium and Chrome have on the path.
const BROWSERS: [&str; 3] = ["chromium", "google-chrome", "chromium-browser"];

/// Writes the site, and returns its folder.
pub(crate) fn build() -> Result<PathBuf> {
    Packer::build()?.write_site()
}

/// Builds the site and the server, and runs that with these flags.
pub(crate) fn serve(options: &[&str]) -> Result {
    build()?;
    shell::run(Command::new(build_server()?).arg("serve").args(options))
}

/// The program finds the site by itself. A debug build is made soonest, and its engine is optimised.
fn build_server() -> Result<PathBuf> {
    shell::run(&mut shell::cargo("build --locked --package cueframe --no-default-features"))?;
    debug_program()
}

fn debug_program() -> Result<PathBuf> {
    Ok(shell::target_folder()?.join(format!("debug/cueframe{EXE_SUFFIX}")))
}

/// Builds the server that the browsers play through, and then does as [`check`].
pub(crate) fn test() -> Result {
    build_server()?;
    check()
}

/// Builds the site, lints its code, and plays it in Chromium. A debug build of the command
/// `cueframe` must be there already.
pub(crate) fn check() -> Result {
    let browser = browser()?;
    if find_program("npm").is_none() {
        setup::install(&["npm"])?;
    }
    let npm = |args: &str| {
        let mut command = Command::new(if cfg!(windows) { "npm.cmd" } else { "npm" });
        command.current_dir(shell::root().join(PACKAGE)).args(args.split_whitespace());
        command
    };
    shell::run(&mut npm("ci --no-audit --no-fund"))?;
    lint_rust()?;
    let packer = Packer::build()?;
    let site = packer.write_site()?;
    packer.bind("cueframe_hashes", "hashes")?;
    shell::run(&mut npm("run lint"))?;
    shell::run(
        npm("test")
            .env("CUEFRAME", debug_program()?)
            .env("CUEFRAME_SITE", site)
            .env("CHROMIUM", browser),
    )
}

/// The workspace's own clippy sees neither the code for browsers nor the packer.
fn lint_rust() -> Result {
    let toolchain = Toolchain::find(&shell::target_folder()?)?;
    shell::run(
        &mut toolchain.cargo(&format!("clippy {MODULES} --target {TARGET} -- -D warnings"))?,
    )?;
    shell::run(&mut toolchain.cargo(&format!("clippy {PACKER} -- -D warnings"))?)
}

/// The browser that `CHROMIUM` names, or one on the path, which is installed if there is none.
fn browser() -> Result<PathBuf> {
    let named = || std::env::var_os("CHROMIUM").map(PathBuf::from);
    let find = || named().or_else(|| BROWSERS.into_iter().find_map(find_program));
    if find().is_none() && cfg!(target_os = "linux") {
        setup::install(&["chromium"])?;
    }
    Ok(find().ok_or("no Chromium was found; set CHROMIUM to the path of Chromium or Chrome")?)
}

fn find_program(name: &str) -> Option<PathBuf> {
    let path = std::env::var_os("PATH")?;
    std::env::split_paths(&path).map(|folder| folder.join(name)).find(|file| file.is_file())
}

/// The compiled modules, and the tool that makes them ready for a page.
struct Packer {
    program: PathBuf,
    modules: PathBuf,
    /// Where the bindings go. The type checks find them there.
    generated: PathBuf,
}

impl Packer {
    fn build() -> Result<Self> {
        let toolchain = Toolchain::find(&shell::target_folder()?)?;
        shell::run(&mut toolchain.cargo(&format!("build {MODULES} --target {TARGET}"))?)?;
        shell::run(&mut toolchain.cargo(&format!("build {PACKER}"))?)?;
        Ok(Self {
            program: toolchain.folder.join(format!("browser/xtask-pack{EXE_SUFFIX}")),
            modules: toolchain.folder.join(TARGET).join("browser"),
            generated: shell::root().join(PACKAGE).join("generated"),
        })
    }

    fn write_site(&self) -> Result<PathBuf> {
        self.bind("cueframe_web", "cueframe")?;
        let folder = shell::target_folder()?.join("web");
        let parts = site::Parts {
            bindings: fs::read(self.generated.join("cueframe.js"))?,
            game: self.gzip(&self.generated.join("cueframe_bg.wasm"))?,
            font: self
                .gzip(&shell::root().join("crates/app/assets/fonts/Pretendard-Regular.otf"))?,
        };
        site::write(parts, &folder)?;
        Ok(folder)
    }

    /// Writes `name.js`, its types and `name_bg.wasm`.
    fn bind(&self, module: &str, name: &str) -> Result {
        let module = self.modules.join(module).with_extension("wasm");
        let mut pack = Command::new(&self.program);
        shell::run(pack.arg("bind").arg(module).arg(&self.generated).arg(name))
    }

    fn gzip(&self, file: &Path) -> Result<Vec<u8>> {
        let packed = self.generated.join("packed.gz");
        shell::run(Command::new(&self.program).arg("gzip").arg(file).arg(&packed))?;
        Ok(fs::read(packed)?)
    }
}
