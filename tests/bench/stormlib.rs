//! The whole lint beside StormLib's bare extraction of the scenario.

use std::fs;
use std::path::{Path, PathBuf};

use crate::measure::{Job, STRLINT, medians};

/// Returns the archives that both can read.
pub fn compare(folder: &Path, scratch: &Path) -> Vec<PathBuf> {
    let (source, extract) =
        (concat!(env!("CARGO_MANIFEST_DIR"), "/tests/stormlib/extract.c"), scratch.join("extract"));
    assert_eq!(
        Job::new(scratch, "cc", ["-O2", "-o", "extract", source, "-lstorm"]).status(),
        0,
        "libstorm-dev is needed"
    );

    let mut archives: Vec<_> =
        fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    archives.sort();
    archives.retain(|path| {
        path.is_file()
            && Job::new(scratch, &extract, [path]).status() == 0
            && Job::new(scratch, STRLINT, [path]).status() < 2
    });

    println!("| Archive | strlint | StormLib | Ratio | Memory |\n|---|---|---|---|---|");
    let (mut all_ours, mut all_theirs) = (0.0, 0.0);
    for path in &archives {
        let jobs = [Job::new(scratch, STRLINT, [path]), Job::new(scratch, &extract, [path])];
        let ([ours, theirs], memory) = (medians(&jobs, 101), jobs[0].megabytes());
        let name = path.file_name().unwrap().display();
        println!(
            "| {name} | {ours:.2} ms | {theirs:.2} ms | {:.2}× | {memory:.1} MB |",
            ours / theirs
        );
        (all_ours, all_theirs) = (all_ours + ours, all_theirs + theirs);
    }
    println!(
        "| All {} | {all_ours:.1} ms | {all_theirs:.1} ms | {:.2}× | |",
        archives.len(),
        all_ours / all_theirs
    );
    archives
}
