//! `--watch`.

use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};
use std::sync::mpsc;
use std::time::Duration;

use crate::builder::{Charset, Map};
use crate::sandbox::{STRLINT, Sandbox};

struct KillOnDrop(Child);

impl Drop for KillOnDrop {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

#[test]
fn every_kind_of_save_is_reported_with_its_change() {
    let map = |size| Map::filled(Charset::Utf8, size).scx();
    for watched in ["map.scx", "."] {
        let sandbox = Sandbox::with_map(map(10_000));
        let mut command = sandbox.command(STRLINT);
        command
            .args([watched, "--watch", "--lang", "en"])
            .stdout(Stdio::piped())
            .stderr(Stdio::null());
        let mut child = KillOnDrop(command.spawn().unwrap());
        let (sender, lines) = mpsc::channel();
        let stdout = BufReader::new(child.0.stdout.take().unwrap());
        std::thread::spawn(move || {
            stdout.lines().map_while(Result::ok).try_for_each(|line| sender.send(line))
        });
        let expect = |start: &str| {
            let line = lines.recv_timeout(Duration::from_secs(60)).unwrap();
            assert!(line.starts_with(start), "{line}");
        };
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
