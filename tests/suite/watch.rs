//! `--watch`.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc;
use std::time::Duration;

use crate::builder::{Charset, Map};
use crate::sandbox::{STRLINT, Sandbox};

pub struct Watch {
    child: Child,
    lines: mpsc::Receiver<String>,
}

impl Watch {
    pub fn start(command: &mut Command) -> Self {
        command.args(["--watch", "--lang", "en"]).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut child = command.spawn().unwrap();
        let (sender, lines) = mpsc::channel();
        let stdout = BufReader::new(child.stdout.take().unwrap());
        std::thread::spawn(move || {
            stdout.lines().map_while(Result::ok).try_for_each(|line| sender.send(line))
        });
        Self { child, lines }
    }

    /// Passes over lines until one has these words.
    #[track_caller]
    pub fn wait_for(&self, words: &str) {
        while !self.lines.recv_timeout(Duration::from_secs(60)).expect(words).contains(words) {}
    }

    #[track_caller]
    pub fn next_line(&self) -> String {
        self.lines.recv_timeout(Duration::from_secs(60)).unwrap()
    }

    #[track_caller]
    fn expect(&self, start: &str) {
        let line = self.next_line();
        assert!(line.starts_with(start), "{line}");
    }
}

impl Drop for Watch {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

fn map(size: usize) -> Vec<u8> {
    Map::filled(Charset::Utf8, size).scx()
}

#[test]
fn every_kind_of_save_is_reported_with_its_change() {
    for watched in ["map.scx", "."] {
        let sandbox = Sandbox::with_map(map(10_000));
        let watch = Watch::start(sandbox.command(STRLINT).arg(watched));
        let expect = |start| watch.expect(start);
        expect("map.scx: 18,511 syllables left");

        sandbox.write("map.scx", map(10_100));
        expect("map.scx: +100 bytes");

        sandbox.write("save.tmp", map(10_050));
        std::fs::rename(sandbox.path("save.tmp"), sandbox.path("map.scx")).unwrap();
        expect("map.scx: -50 bytes");

        sandbox.write("map.scx", &map(12_000)[..500]);
        std::thread::sleep(Duration::from_millis(500));
        sandbox.write("map.scx", map(12_000));
        expect("map.scx: +1,950 bytes");
    }
}

#[test]
fn a_save_with_the_same_size_and_time_is_reported() {
    let bare = |size| {
        let mut file = Map::filled(Charset::Utf8, size).chk();
        file.resize(200_000, 0);
        file
    };
    let sandbox = Sandbox::with_map(bare(10_000));
    let watch = Watch::start(sandbox.command(STRLINT).arg("map.scx"));
    watch.expect("map.scx: 18,511 syllables left");
    sandbox.write_unseen("map.scx", bare(10_100));
    watch.wait_for("map.scx: +100 bytes");
}

#[cfg(unix)]
#[test]
fn a_folder_that_is_deleted_and_made_again_is_still_watched() {
    let places =
        [("maps", ".", "map.scx"), ("maps", "map.scx", "map.scx"), (".", "maps", "maps/map.scx")];
    let watch = |(current, watched, name): (&str, &str, &str)| {
        let sandbox = Sandbox::new();
        sandbox.write("maps/map.scx", map(10_000));
        let watch =
            Watch::start(sandbox.command(STRLINT).current_dir(sandbox.path(current)).arg(watched));
        watch.expect(&format!("{name}: 18,511 syllables left"));

        std::fs::remove_dir_all(sandbox.path("maps")).unwrap();
        std::thread::sleep(Duration::from_millis(500));
        for size in [10_100, 10_200] {
            sandbox.write("maps/map.scx", map(size));
            watch.expect(&format!("{name}: +100 bytes"));
        }
    };
    // Each spends its time waiting, so they run side by side.
    std::thread::scope(|scope| {
        for place in places {
            scope.spawn(move || watch(place));
        }
    });
}

#[cfg(unix)]
#[test]
fn where_no_watcher_starts_it_polls() {
    let sandbox = Sandbox::new();
    sandbox.write("maps/map.scx", map(10_000));
    // A folder that cannot be listed cannot be watched, though its files can be read.
    sandbox.set_mode("maps", 0o311);
    let watch = Watch::start(sandbox.unprivileged().arg("maps/map.scx"));
    watch.expect("maps/map.scx: 18,511 syllables left");
    sandbox.write("maps/map.scx", map(10_100));
    watch.expect("maps/map.scx: +100 bytes");
    sandbox.set_mode("maps", 0o755);
    sandbox.run("missing/map.scx --watch").exits(2).says("cannot be watched");
}

#[test]
fn only_a_file_is_said_to_be_written() {
    for (output, first_remark) in [("-", "Watching"), ("report.txt", "Wrote the report")] {
        let sandbox = Sandbox::with_map(map(10_000));
        let mut command = sandbox.command(STRLINT);
        command.args(["--watch", "--lang", "en", "-o", output]);
        let mut child = command.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
        let remark = BufReader::new(child.stderr.take().unwrap()).lines().next();
        child.kill().and_then(|()| child.wait()).unwrap();
        assert!(remark.unwrap().unwrap().starts_with(first_remark));
    }
}
