//! A temporary folder in which to run the real binary and real git, apart from the user's setup.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;
use strlint::lint::{Settings, check};
use strlint::report::Format;

use crate::engine::render;

pub const STRLINT: &str = env!("CARGO_BIN_EXE_strlint");

pub struct Sandbox(tempfile::TempDir);

#[derive(Debug)]
pub struct Run {
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl Sandbox {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// With one file, `map.scx`.
    pub fn with_map(bytes: impl AsRef<[u8]>) -> Self {
        let sandbox = Self::new();
        sandbox.write("map.scx", bytes);
        sandbox
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
    }

    /// Writes in place, and sets the file's time back to what it was.
    pub fn write_unseen(&self, name: &str, bytes: impl AsRef<[u8]>) {
        let time = fs::metadata(self.path(name)).unwrap().modified().unwrap();
        self.write(name, bytes);
        fs::File::options().write(true).open(self.path(name)).unwrap().set_modified(time).unwrap();
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    pub fn names(&self) -> Vec<String> {
        let entries = fs::read_dir(self.0.path()).unwrap();
        let mut names: Vec<_> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    pub fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        // A hook that runs these tests would hand down its own repository.
        let inherited = std::env::vars_os().map(|(name, _)| name);
        for name in inherited.filter(|name| {
            name.to_str().is_some_and(|name| name.starts_with("GIT_") || name.contains("COLOR"))
        }) {
            command.env_remove(name);
        }
        command.current_dir(self.0.path()).env("LANGUAGE", "en_US").env("LC_ALL", "C");
        command
            .env("HOME", self.0.path())
            .env("XDG_CONFIG_HOME", self.0.path())
            .env("XDG_STATE_HOME", self.path(".state"))
            .env("APPDATA", self.path(".state"))
            .env("GIT_CONFIG_GLOBAL", self.path(".gitconfig"))
            .env("GIT_CONFIG_NOSYSTEM", "1");
        command.env("GIT_CEILING_DIRECTORIES", self.0.path().parent().unwrap());
        command
    }

    /// The arguments are split at spaces.
    pub fn run(&self, arguments: &str) -> Run {
        self.run_in(".", arguments)
    }

    pub fn run_in(&self, folder: &str, arguments: &str) -> Run {
        let mut command = self.command(STRLINT);
        // Only Unix takes the system's language from the environment.
        command.args(if cfg!(target_os = "linux") { &[][..] } else { &["--lang", "en"] });
        Run::of(command.current_dir(self.path(folder)).args(arguments.split_whitespace()))
    }

    /// The first map of the JSON report, with its entries.
    pub fn report(&self, arguments: &str) -> Value {
        self.run(&format!("{arguments} --budget --format json")).json()["maps"][0].take()
    }

    /// The summary and the page of the first map in the HTML report.
    pub fn page(&self, arguments: &str) -> Value {
        self.run(&format!("{arguments} --format html")).page()
    }

    /// Lists the commands that `--help` does, each with its own help.
    pub fn commands(&self) -> Vec<(String, String)> {
        let help = self.run("--help").out;
        let list = help.split("\n\n").find(|part| part.starts_with("Commands:")).unwrap();
        let names = list.lines().skip(1).filter_map(|line| line.split_whitespace().next());
        names.map(|name| (name.to_owned(), self.run(&format!("{name} --help")).out)).collect()
    }
}

impl Run {
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self {
            status: output.status.code().expect("it was not killed"),
            out: text(output.stdout),
            err: text(output.stderr),
        }
    }

    pub fn json(&self) -> Value {
        serde_json::from_str(&self.out).unwrap_or_else(|error| panic!("{error}: {self:?}"))
    }

    pub fn page(&self) -> Value {
        let (_, rest) = self.out.split_once(r#"class="map">"#).unwrap();
        let (data, _) = rest.split_once("</script>").unwrap();
        serde_json::from_str::<Value>(data).unwrap()["read"]["Ok"].take()
    }

    #[track_caller]
    pub fn exits(self, status: i32) -> Self {
        assert_eq!(self.status, status, "{}{}", self.out, self.err);
        self
    }

    /// On either stream, wherever the lines are wrapped.
    pub fn times(&self, words: &str) -> usize {
        let all = format!("{} {}", self.out, self.err);
        all.split_whitespace().collect::<Vec<_>>().join(" ").matches(words).count()
    }

    #[track_caller]
    pub fn says(self, words: &str) -> Self {
        assert!(self.times(words) > 0, "no {words:?} in:\n{}{}", self.out, self.err);
        self
    }

    #[track_caller]
    pub fn omits(self, words: &str) -> Self {
        assert!(self.times(words) == 0, "{words:?} in:\n{}{}", self.out, self.err);
        self
    }
}

/// The JSON report on one map, through the library.
pub fn report(file: &[u8]) -> Value {
    report_with(file, &Settings::default())
}

pub fn report_with(file: &[u8], settings: &Settings) -> Value {
    let json = render(&check("map.scx", file, settings).unwrap(), Format::Json);
    serde_json::from_str::<Value>(&json).unwrap()["maps"][0].take()
}

pub fn error_code(file: &[u8]) -> &'static str {
    check("map.scx", file, &Settings::default()).err().expect("it is refused").code()
}

/// One field of each object in a list.
pub fn column(list: &Value, key: &str) -> Value {
    list.as_array().unwrap().iter().map(|row| row[key].clone()).collect()
}

/// The rules that fired on a map, the gravest first.
pub fn rules(report: &Value) -> Vec<String> {
    serde_json::from_value(column(&report["diagnostics"], "rule")).unwrap()
}

/// With a fixed seed, so that a run is repeatable.
pub fn seeded() -> proptest::prelude::ProptestConfig {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(1);
    proptest::prelude::ProptestConfig { rng_seed, failure_persistence: None, ..Default::default() }
}

pub fn project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// Compares with a file of the project, which `SNAPSHOTS=overwrite cargo test` rewrites.
#[track_caller]
pub fn assert_matches_file(actual: &str, path: &str) {
    let expected = snapbox::Data::read_from(&project(path), Some(snapbox::data::DataFormat::Text));
    snapbox::assert_data_eq!(actual, expected.raw());
}
