//! Walking folders.

use serde_json::{Value, json};

use crate::builder::Map;
#[cfg(unix)]
use crate::sandbox::{Run, STRLINT};
use crate::sandbox::{Sandbox, column};

fn paths(sandbox: &Sandbox) -> Value {
    column(&sandbox.run("--format json").exits(0).json()["maps"], "path")
}

#[test]
fn maps_of_any_letter_case_are_found_and_ignored_ones_are_not() {
    let sandbox = Sandbox::new();
    for name in ["달빛 1.scx", "B.SCM", "a.Chk", "notes.txt", "build/out.scx"] {
        sandbox.write(name, Map::saying(&["a"]).scx());
    }
    sandbox.write(".gitignore", "build/");
    assert_eq!(paths(&sandbox), json!(["B.SCM", "a.Chk", "달빛 1.scx"]));
    sandbox.run("").exits(0).says("Checked 3 maps: 0 errors, 0 warnings");
}

#[test]
fn the_order_is_stable_however_long_each_map_takes() {
    let sandbox = Sandbox::new();
    let names: Vec<_> = (0..150).map(|number| format!("{number:03}.scx")).collect();
    let maps = [Map::saying(&["a"]).scx(), crate::builder::story::sample().scx()];
    for (number, name) in names.iter().enumerate() {
        sandbox.write(name, &maps[usize::from(number % 7 == 0)]);
    }
    assert_eq!(paths(&sandbox), json!(names));
}

#[test]
fn finding_no_map_is_said_plainly() {
    Sandbox::new().run("").exits(0).says("No maps found");
    assert_eq!(paths(&Sandbox::new()), json!([]));
}

#[cfg(unix)]
#[test]
fn a_symlink_loop_and_a_named_pipe_do_not_hold_it_up() {
    let sandbox = Sandbox::with_map(Map::saying(&["a"]).scx());
    for (target, link) in [(".", "loop"), ("self.scx", "self.scx"), ("map.scx", "link.scx")] {
        std::os::unix::fs::symlink(target, sandbox.path(link)).unwrap();
    }
    assert!(
        sandbox.command("mkfifo").args(["pipe.scx", "strlint.toml"]).status().unwrap().success()
    );
    assert_eq!(paths(&sandbox), json!(["link.scx", "map.scx"]));
    sandbox.run("pipe.scx").exits(2).says("a pipe");
}

#[test]
fn a_chk_that_is_no_scenario_is_passed_over_unless_it_is_named() {
    let sandbox = Sandbox::with_map(Map::saying(&["a"]).scx());
    let mut records = vec![0; 2 * 2400];
    (records[15], records[2400 + 15]) = (22, 22);
    let strays =
        [("Ctemp/TRIGP1.chk", &records[..]), ("Ctemp/TRIGP2.chk", &[]), ("other.CHK", &records)];
    for (name, bytes) in strays {
        sandbox.write(name, bytes);
        assert_eq!(paths(&sandbox), json!(["map.scx"]));
        assert!(sandbox.run("").err.replace('\\', "/").contains(&format!("Passed over {name}")));
        sandbox.run(&format!("--force-exclude -- {name}")).exits(0).says("Passed over");
        sandbox.run(name).exits(2);
    }
}

#[test]
fn a_damaged_scenario_in_a_folder_is_still_an_error() {
    let chk = Map::saying(&["a"]).chk();
    let headless = [b"damaged!", &chk[8..]].concat();
    for bytes in [&[], &chk[..2], &chk[..7], &chk[..4800], &vec![0; chk.len()], &headless] {
        let sandbox = Sandbox::new();
        sandbox.write("scenario.chk", bytes);
        sandbox.run("").exits(2).says("error: scenario.chk");
    }
}

#[cfg(unix)]
impl Sandbox {
    pub fn set_mode(&self, name: &str, mode: u32) {
        let permissions = std::os::unix::fs::PermissionsExt::from_mode(mode);
        std::fs::set_permissions(self.path(name), permissions).unwrap();
    }

    /// strlint as a user whom permissions bind, which they do not root.
    pub fn unprivileged(&self) -> std::process::Command {
        use std::os::unix::fs::MetadataExt;
        use std::os::unix::process::CommandExt;
        const NOBODY: u32 = 65_534;

        // The build folder may be closed to that user.
        Run::of(self.command("cp").args([STRLINT, "strlint"])).exits(0);
        self.set_mode(".", 0o755);
        let mut command = self.command(self.path("strlint").to_str().unwrap());
        if self.path(".").metadata().unwrap().uid() == 0 {
            command.uid(NOBODY).gid(NOBODY);
        }
        command.args(["--lang", "en"]);
        command
    }
}

#[cfg(unix)]
#[test]
fn a_folder_that_can_be_listed_but_not_entered_is_an_error() {
    let sandbox = Sandbox::new();
    sandbox.write("maps/a.scx", Map::saying(&["a"]).scx());
    sandbox.set_mode("maps", 0o444);
    let runs = [".", "maps"].map(|folder| Run::of(sandbox.unprivileged().arg(folder)));
    sandbox.set_mode("maps", 0o755);
    for run in runs {
        run.exits(2).says("maps/a.scx").says("cannot be read");
    }
}

#[cfg(unix)]
#[test]
fn a_named_pipe_for_an_ignore_file_hides_nothing_and_the_others_still_apply() {
    let sandbox = Sandbox::new();
    for name in ["a/b/map.scx", "a/b/old.scx", "a/c/old.scx", "a/private.scx", ".git/info/x"] {
        sandbox.write(name, Map::saying(&["a"]).scx());
    }
    sandbox.write(".gitignore", "old.scx");
    sandbox.write("a/c/.gitignore", "!old.scx");
    sandbox.write(".git/info/exclude", "/a/private.scx");
    Run::of(sandbox.command("mkfifo").args(["a/.gitignore", "a/b/.gitignore"])).exits(0);
    assert_eq!(paths(&sandbox), json!(["a/b/map.scx", "a/c/old.scx"]));
    let below = sandbox.run_in("a/b", "--format json").exits(0).json();
    assert_eq!(column(&below["maps"], "path"), json!(["map.scx"]));
}

#[test]
fn scheme_is_passed_over_but_a_damaged_scm_is_not() {
    let sandbox = Sandbox::new();
    sandbox.write("queries/highlights.scm", "; 주석\n(comment) @comment\n");
    sandbox.run("").exits(0).says("Passed over");
    sandbox.run("queries/highlights.scm").exits(2);
    let map = Map::saying(&["a"]).scx();
    for bytes in [&[], &map[..3], &map[8..], &[0; 900], b"<html lang=\"en\">".as_slice()] {
        sandbox.write("map.scm", bytes);
        sandbox.run("").exits(2).says("error: map.scm");
    }
}

#[test]
fn an_include_that_matches_nothing_is_reported_where_its_whole_folder_is_searched() {
    let repository = Sandbox::repository();
    repository.stage("eud/maps/a.scx", Map::saying(&["a"]).scx());
    repository.stage("eud/BuildData_달빛/temp/custom_txt.tbl", b"\x01\0\x04\0a\0");
    repository.stage("eud/strlint.toml", "include = ['temp/*.tbl', '**/temp/*.tbl', '!old.tbl']");
    for arguments in ["", "eud", "eud --deny-warnings --quiet --format json"] {
        let run = repository.run(arguments).exits(0).says("warning: `temp/*.tbl`");
        assert_eq!((run.times("matches no"), run.out.contains("custom_txt.tbl")), (1, true));
        assert!(run.err.contains("strlint.toml"));
    }
    for arguments in ["--staged", "eud/maps", "eud/maps/a.scx", "--force-exclude eud/strlint.toml"]
    {
        assert_eq!(repository.run(arguments).exits(0).err, "");
    }
}
