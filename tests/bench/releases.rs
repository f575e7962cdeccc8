//! What more releases cost, and how soon `--watch` catches up.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};

use crate::builder::{Charset, Map};
use crate::measure::{Job, STRLINT, median, medians, milliseconds};

pub fn measure(scratch: &Path) {
    of_one_map(scratch);
    of_many_maps(&scratch.join("many"));
}

/// Each map lies in a folder of its own, and one configuration has all their releases.
fn of_many_maps(folder: &Path) {
    let map = Map::filled(Charset::Utf8, 8000).strx().scx();
    println!(
        "\n| Maps with a release each | Lint | Memory | Build | Memory |\n|---|---|---|---|---|"
    );
    for count in [300, 3000] {
        let mut config = String::new();
        for number in 0..count {
            fs::create_dir_all(folder.join(number.to_string())).unwrap();
            fs::write(folder.join(format!("{number}/map.scx")), &map).unwrap();
            config += &format!(
                "[[release]]\nmap = '{number}/map.scx'\noutput = 'out/{number}.scx'\ntarget = 'classic'\n"
            );
        }
        fs::write(folder.join("strlint.toml"), config).unwrap();
        let jobs = [".", "build --dry-run"].map(|it| Job::strlint(folder, it));
        let [lint, build] = medians(&jobs, 5);
        let [lint_memory, build_memory] = jobs.map(|job| job.megabytes());
        println!(
            "| {count} | {lint:.0} ms | {lint_memory:.0} MB | {build:.0} ms | {build_memory:.0} MB |"
        );
    }
}

fn of_one_map(scratch: &Path) {
    let save = |size| {
        fs::write(scratch.join("map.scx"), Map::filled(Charset::Utf8, size).strx().scx()).unwrap();
    };
    let configure = |count| {
        let release =
            |n| format!("[[release]]\nmap = 'map.scx'\noutput = '{n}.scx'\ntarget = 'classic'\n");
        fs::write(scratch.join("strlint.toml"), String::from_iter((0..count).map(release)))
            .unwrap();
    };
    save(80_000);
    println!("\n| Releases of one map | Lint | Build |\n|---|---|---|");
    for count in [10, 1] {
        configure(count);
        let jobs = ["map.scx", "build --dry-run"].map(|it| Job::strlint(scratch, it));
        let [lint, build] = medians(&jobs, 21);
        println!("| {count} | {lint:.1} ms | {build:.1} ms |");
    }

    let mut watch = Command::new(&*STRLINT);
    watch.args(["build", "--watch"]).current_dir(scratch).env("XDG_STATE_HOME", scratch);
    let mut watch = watch.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let mut lines = BufReader::new(watch.stdout.take().unwrap()).lines();
    let mut wait = || lines.find(|line| line.as_ref().unwrap().starts_with("0.scx")).unwrap();
    wait().unwrap();
    let latency = |round: usize| {
        save(80_000 + 300 * round);
        milliseconds(&mut wait)
    };
    println!("\nFrom a save to its release: {:.0} ms", median((1..=11).map(latency).collect()));
    let rebuild = |_| {
        fs::remove_file(scratch.join("0.scx")).unwrap();
        milliseconds(&mut wait)
    };
    println!(
        "From a deleted output to a new one: {:.0} ms",
        median((1..=11).map(rebuild).collect())
    );
    watch.kill().and_then(|()| watch.wait()).unwrap();
}
