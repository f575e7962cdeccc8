//! What more releases of one map cost, and how soon a save reaches its release under `--watch`.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};

use crate::builder::{Charset, Map};
use crate::measure::{Job, STRLINT, median, medians, milliseconds};

pub fn measure(scratch: &Path) {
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
    watch.kill().and_then(|()| watch.wait()).unwrap();
}
