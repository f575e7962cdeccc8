//! `cargo bench -- [FOLDER] [PART...]` prints the figures of `docs/performance.md`. FOLDER holds
//! real archives to compare with StormLib on. Without a PART, all of [`PARTS`] run.
//!
//! `STRLINT=path` times that binary in place of this build. The parts `edit` and `placing` call the
//! library, so they always time this build.
//!
//! It needs Linux, `cc`, `libstorm-dev`, GNU `time` and `taskset`.

#![allow(clippy::print_stdout)]

#[allow(dead_code, unused_imports)]
#[path = "../builder/mod.rs"]
mod builder;
mod copy;
mod edit;
#[allow(dead_code)]
#[path = "../suite/editor.rs"]
mod editor;
// So that rustfmt and clippy see it.
#[expect(dead_code)]
mod floor;
mod folder;
mod growth;
mod hostile;
mod import;
mod lsp;
mod measure;
mod placing;
mod releases;
mod stormlib;

use std::path::Path;

/// From the folder of real archives, and an empty one.
type Part = fn(&Path, &Path);

const PARTS: [(&str, Part); 10] = [
    ("stormlib", stormlib::compare),
    ("folder", |maps, scratch| {
        folder::measure(&stormlib::readable_by_both(maps, scratch), &scratch.join("many"))
    }),
    ("copy", copy::compare),
    ("releases", |_, scratch| releases::measure(scratch)),
    ("edit", |_, _| edit::measure()),
    ("placing", |_, _| placing::measure()),
    ("lsp", |_, scratch| lsp::measure(scratch)),
    ("import", |_, scratch| import::measure(scratch)),
    ("growth", |_, scratch| growth::measure(scratch)),
    ("hostile", |_, scratch| hostile::measure(scratch)),
];

const MODES: [&str; 10] = [
    "map.scx",
    "map.scx --budget --top 0",
    "map.scx --format concise",
    "map.scx --format github",
    "map.scx --budget --format json",
    "map.scx --format html",
    "diff other.scx map.scx",
    "export map.scx",
    "fit map.scx draft.txt",
    "fix map.scx -o new.scx --force --encoding cp949",
];

fn main() {
    let names = PARTS.map(|(name, _)| name);
    // Cargo adds `--bench`.
    let arguments = std::env::args().skip(1).filter(|argument| !argument.starts_with("--"));
    let (chosen, others): (Vec<_>, Vec<_>) =
        arguments.partition(|argument| names.contains(&argument.as_str()));
    let maps = match &others[..] {
        [] => Path::new(env!("CARGO_MANIFEST_DIR")).join("docs"),
        [maps] if Path::new(maps).is_dir() => Path::new(maps).canonicalize().unwrap(),
        _ => panic!("expected one folder and any of {names:?}, but got {others:?}"),
    };
    for (name, run) in PARTS {
        if chosen.is_empty() || chosen.iter().any(|part| part == name) {
            run(&maps, tempfile::tempdir().unwrap().path());
        }
    }
}
