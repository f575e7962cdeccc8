//! A verified copy beside StormLib's replacing of the same scenario, with the same compression.

use std::ffi::OsStr;
use std::path::Path;

use crate::measure::{Job, STRLINT, median, medians};
use crate::stormlib::{compile, readable_by_both};

pub fn compare(folder: &Path, scratch: &Path) {
    compile("replace", scratch);
    let time = |archive: &Path| {
        let fix = "fix --force --target remastered -o ours.scx".split(' ').map(OsStr::new);
        let jobs = [
            Job::new(scratch, &*STRLINT, fix.chain([archive.as_os_str()])),
            Job::new(scratch, scratch.join("replace"), [archive, Path::new("theirs.scx")]),
        ];
        let [ours, theirs] =
            jobs.iter().all(|job| job.status() == 0).then(|| medians(&jobs, 21))?;
        Some((archive.file_name()?.display().to_string(), ours, theirs, ours / theirs))
    };
    let archives = readable_by_both(folder, scratch);
    let mut timings: Vec<_> = archives.iter().filter_map(|archive| time(archive)).collect();
    timings.sort_by(|a, b| b.3.total_cmp(&a.3));

    println!("\n| A verified copy | strlint | StormLib | Ratio |\n|---|---|---|---|");
    for (name, ours, theirs, ratio) in &timings {
        println!("| {name} | {ours:.1} ms | {theirs:.1} ms | {ratio:.2}× |");
    }
    let ratios = timings.iter().map(|it| it.3).collect();
    println!("| Median of {} | | | {:.2}× |", timings.len(), median(ratios));
}
