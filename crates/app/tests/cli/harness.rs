//! A scratch folder to run the binary in, and a scene to start from.

use std::fs;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use serde_json::{Value, json};
use tempfile::TempDir;

pub(crate) fn scene() -> Value {
    json!({
        "id": "4구 연습",
        "table": "carom-match",
        "balls": [{"id": "white", "pos": [0.1, 0.7]}, {"id": "red", "pos": [0.0, -0.7]}],
        "shot": {"ball": "white", "speed": 2.0, "azimuth": -3.0, "tip": [0.2, 0.1]},
    })
}

/// The usual scene with one value set, or added to an object, at a JSON pointer.
pub(crate) fn scene_with(pointer: &str, value: Value) -> Value {
    let mut scene = scene();
    let (parent, key) = pointer.rsplit_once('/').unwrap();
    scene.pointer_mut(parent).unwrap()[key] = value;
    scene
}

pub(crate) fn lines(scenes: impl IntoIterator<Item = Value>) -> String {
    scenes.into_iter().map(|scene| format!("{scene}\n")).collect()
}

pub(crate) fn number(value: &Value) -> f64 {
    value.as_f64().unwrap_or_else(|| panic!("{value} is not a number"))
}

pub(crate) fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap_or_else(|| panic!("{value} is not a list"))
}

/// Runs a command on `content`, saved as `in.json`.
pub(crate) fn run_on(content: impl AsRef<[u8]>, args: &str) -> Done {
    let folder = Folder::new();
    folder.write("in.json", content);
    folder.run(args)
}

/// The one answer of `sim` with these flags.
pub(crate) fn simulate(scene: &Value, flags: &str) -> Value {
    run_on(scene.to_string(), &format!("sim in.json {flags}")).answer()
}

pub(crate) struct Folder(TempDir);

impl Folder {
    pub(crate) fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
    }

    pub(crate) fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub(crate) fn names(&self) -> Vec<String> {
        let entries = fs::read_dir(self.0.path()).unwrap();
        let mut names: Vec<_> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    /// `args` are split at spaces. There is never a display, so no window can open.
    pub(crate) fn command(&self, args: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_cueframe"));
        command.current_dir(self.0.path()).args(args.split_whitespace());
        for variable in ["RUST_LOG", "DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"] {
            command.env_remove(variable);
        }
        command.env("CUEFRAME_HOME", self.0.path());
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub(crate) fn run(&self, args: &str) -> Done {
        self.command(args).output().unwrap().into()
    }
}

#[derive(Debug)]
pub(crate) struct Done {
    pub(crate) status: Option<i32>,
    pub(crate) output: String,
    pub(crate) errors: String,
}

impl From<std::process::Output> for Done {
    fn from(done: std::process::Output) -> Self {
        let [output, errors] = [done.stdout, done.stderr].map(|s| String::from_utf8(s).unwrap());
        Self { status: done.status.code(), output, errors }
    }
}

impl Done {
    pub(crate) fn answers(&self) -> Vec<Value> {
        self.output.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    /// The only line of a run that succeeded.
    #[track_caller]
    pub(crate) fn answer(&self) -> Value {
        assert_eq!(self.status, Some(0), "{}", self.errors);
        let [answer] = self.answers().try_into().unwrap();
        answer
    }

    #[track_caller]
    pub(crate) fn assert_refused(&self, status: i32, words: &[&str]) {
        assert_eq!(self.status, Some(status), "expected {words:?} in {self:?}");
        for word in words {
            assert!(self.errors.contains(word), "no {word:?} in {:?}", self.errors);
        }
    }
}
