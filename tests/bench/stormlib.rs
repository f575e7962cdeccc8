//! The whole lint beside StormLib's bare extraction of the scenario, and beside the floor: a Rust
//! program that only opens the file.

use std::fs;
use std::path::{Path, PathBuf};

use crate::measure::{Job, STRLINT, median, medians};

/// The map that the speed goal names. It gets a row of its own where the folder has it.
const SHOWN: &str = "result-ko.scx";

struct Timing {
    name: String,
    ours: f64,
    theirs: f64,
    floor: f64,
    megabytes: f64,
}

impl Timing {
    fn of(archive: &Path, scratch: &Path) -> Self {
        let jobs = jobs(archive, scratch);
        let [ours, theirs, floor] = medians(&jobs, 101);
        let name = archive.file_name().unwrap().display().to_string();
        Self { name, ours, theirs, floor, megabytes: jobs[0].megabytes() }
    }

    fn figures(&self) -> [f64; 6] {
        let &Self { ours, theirs, floor, megabytes, .. } = self;
        [ours, theirs, ours / theirs, floor, ours / floor, megabytes]
    }
}

fn print(label: &str, [ours, theirs, to_theirs, floor, to_floor, megabytes]: [f64; 6]) {
    let others = format!("{theirs:.2} ms | {to_theirs:.2}× | {floor:.2} ms | {to_floor:.2}×");
    println!("| {label} | {ours:.2} ms | {others} | {megabytes:.1} MB |");
}

pub fn compare(folder: &Path, scratch: &Path) {
    let archives = readable_by_both(folder, scratch);
    let timings: Vec<_> = archives.iter().map(|archive| Timing::of(archive, scratch)).collect();
    let column = |index: usize| timings.iter().map(|it| it.figures()[index]).collect::<Vec<_>>();

    println!("\n| Archive | strlint | StormLib | Ratio | Floor | Ratio | Memory |");
    println!("|---|---|---|---|---|---|---|");
    print(&format!("Median of {}", timings.len()), std::array::from_fn(|it| median(column(it))));
    let worst = |index: usize| {
        timings.iter().max_by(|a, b| a.figures()[index].total_cmp(&b.figures()[index]))
    };
    let rows = [
        ("Slowest", worst(0)),
        ("Worst beside StormLib", worst(2)),
        ("Large", timings.iter().find(|it| it.name == SHOWN)),
    ];
    for (label, timing) in rows {
        timing.inspect(|it| print(&format!("{label}: {}", it.name), it.figures()));
    }
    let [ours, theirs] = [0, 1].map(|index| column(index).iter().sum::<f64>());
    println!("| Sum | {ours:.1} ms | {theirs:.1} ms | {:.2}× | | | |", ours / theirs);
}

/// Leaves one of the programs of `tests/stormlib` in `scratch`.
pub fn compile(program: &str, scratch: &Path) {
    let source = format!("{}/tests/stormlib/{program}.c", env!("CARGO_MANIFEST_DIR"));
    let compile = Job::new(scratch, "cc", ["-O2", "-o", program, &source, "-lstorm"]);
    assert_eq!(compile.status(), 0, "libstorm-dev is needed");
}

/// Leaves the compiled extractor and floor in `scratch`.
pub fn readable_by_both(folder: &Path, scratch: &Path) -> Vec<PathBuf> {
    compile("extract", scratch);
    let source = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/bench/floor.rs");
    let as_strlint = ["-O", "-Clto", "-Cpanic=abort", "-Cstrip=symbols", source];
    assert_eq!(Job::new(scratch, "rustc", as_strlint).status(), 0);

    let mut archives: Vec<_> =
        fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    archives.sort();
    archives.retain(|path| {
        let [ours, theirs, _] = jobs(path, scratch);
        path.is_file() && theirs.status() == 0 && ours.status() < 2
    });
    assert!(!archives.is_empty(), "{} has no archive that both read", folder.display());
    archives
}

fn jobs(archive: &Path, scratch: &Path) -> [Job; 3] {
    [&*STRLINT, &scratch.join("extract"), &scratch.join("floor")]
        .map(|program| Job::new(scratch, program, [archive]))
}
