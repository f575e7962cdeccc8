//! Walking folders.

use serde_json::{Value, json};

use crate::builder::Map;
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
