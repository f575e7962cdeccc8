//! `cargo bench -- [FOLDER]` times the release binary as whole processes, and prints the tables of
//! `docs/performance.md`. FOLDER holds real archives to compare with StormLib on.
//!
//! It needs Linux, `cc`, `libstorm-dev`, GNU `time` and `taskset`.

#![allow(clippy::print_stdout)]

#[allow(dead_code, unused_imports)]
#[path = "../builder/mod.rs"]
mod builder;
mod measure;
mod scaling;
mod stormlib;

use std::fs;
use std::path::{Path, PathBuf};

use self::builder::hostile::CASES;
use self::measure::{Job, medians};

const MODES: [&str; 9] = [
    "map.scx",
    "map.scx --budget --top 0",
    "map.scx --format concise",
    "map.scx --format github",
    "map.scx --budget --format json",
    "map.scx --format html",
    "diff other.scx map.scx",
    "fit map.scx draft.txt",
    "fix map.scx -o new.scx --force --encoding cp949",
];

fn main() {
    let scratch = tempfile::tempdir().unwrap();
    let folder = std::env::args().skip(1).find(|argument| !argument.starts_with("--"));
    let folder = folder.map_or(Path::new(env!("CARGO_MANIFEST_DIR")).join("docs"), PathBuf::from);
    let archives = stormlib::compare(&folder.canonicalize().unwrap(), scratch.path());
    many_maps(&archives, &scratch.path().join("many"));
    scaling::measure(scratch.path());
    hostile(scratch.path());
}

fn many_maps(archives: &[PathBuf], folder: &Path) {
    println!("\n| Maps | One core | Two cores | Speed-up | Memory |\n|---|---|---|---|---|");
    fs::create_dir(folder).unwrap();
    for count in [100, 1000] {
        for (number, archive) in archives.iter().cycle().enumerate().take(count) {
            let copy = folder.join(format!("{number}.scx"));
            if !copy.exists() {
                fs::copy(archive, &copy).unwrap();
                // Otherwise the system writes it out on one of the cores while they are timed.
                fs::File::open(copy).and_then(|file| file.sync_all()).unwrap();
            }
        }
        let jobs =
            ["0", "0,1"].map(|cores| Job::new(folder, "taskset", ["-c", cores, measure::STRLINT]));
        let [one, two] = medians(&jobs, 101);
        let memory = jobs[1].megabytes();
        println!("| {count} | {one:.0} ms | {two:.0} ms | {:.2}× | {memory:.0} MB |", one / two);
    }
}

fn hostile(folder: &Path) {
    println!("\n| File | Slowest command | Most memory |\n|---|---|---|");
    for case in CASES {
        let bytes = (case.build)();
        fs::write(folder.join("map.scx"), &bytes).unwrap();
        fs::write(folder.join("other.scx"), &bytes).unwrap();
        fs::write(folder.join("draft.txt"), "달빛").unwrap();
        let jobs = MODES.map(|mode| Job::strlint(folder, mode));
        let slowest = medians(&jobs, 3).into_iter().fold(0.0, f64::max);
        let memory = jobs.iter().map(Job::megabytes).fold(0.0, f64::max);
        let refused = if case.outcome.is_err() { " (refused)" } else { "" };
        println!("| {}{refused} | {slowest:.0} ms | {memory:.0} MB |", case.name);
    }
}
