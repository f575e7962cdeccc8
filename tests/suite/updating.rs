//! `export --update`, and the rows that must not stop it.

use serde_json::json;

use crate::builder::{Line, Map, Use};
use crate::projects::rewrite;
use crate::sandbox::{Sandbox, column};

const FILES: [&str; 3] = ["ko.txt", "ko.xlsx", "ko.po"];

/// Exports the first save, replaces the texts that start so, and puts the second save in its place.
fn translated(
    file: &str,
    flags: &str,
    [first, second]: [Map; 2],
    edits: &[(&str, &str)],
) -> Sandbox {
    let sandbox = Sandbox::with_map(first.scx());
    sandbox.run(&format!("export map.scx -o {file} {flags}")).exits(0);
    rewrite(&sandbox, file, |text| {
        Some(edits.iter().find(|it| text.starts_with(it.0))?.1.to_owned())
    });
    sandbox.write("map.scx", second.scx());
    sandbox
}

fn versions() -> [Map; 2] {
    ["Quest 1.0", "Quest 1.1"].map(|title| {
        Map::of([
            Line::new(Use::Title, title),
            Line::new(Use::Location, "Well"),
            Line::message("Hello"),
        ])
    })
}

#[test]
fn one_command_brings_a_stopped_release_back() {
    for file in FILES {
        let sandbox =
            translated(file, "--in-game", versions(), &[("Quest", "모험 1.0"), ("Hello", "안녕")]);
        sandbox.write(
            "strlint.toml",
            format!("[[release]]\nmap = 'map.scx'\ntext = '{file}'\noutput = 'ko.scx'"),
        );
        let (earlier, update) = (sandbox.read(file), format!("export map.scx --update {file}"));
        sandbox.run("build").exits(2).says(&update);
        sandbox
            .run(&update)
            .exits(0)
            .says("(2 strings)")
            .says("To review: 1")
            .says("strlint build");
        assert_eq!(sandbox.read(&format!("{file}.bak")), earlier);
        sandbox.run("build").exits(0);
        assert_eq!(
            column(&sandbox.report("ko.scx")["entries"], "text"),
            json!(["Quest 1.1", "Well", "안녕"])
        );
    }
}

#[test]
fn a_file_that_would_not_change_is_not_touched() {
    for file in FILES {
        let sandbox = translated(file, "", versions(), &[("Hello", "안녕")]);
        sandbox.run(&format!("export map.scx --update {file}")).exits(0).says("(3 strings)");
        let (names, updated) = (sandbox.names(), sandbox.read(file));
        sandbox.run(&format!("export map.scx --update {file}")).exits(0).says("up to date");
        assert_eq!((sandbox.names(), sandbox.read(file)), (names, updated));
    }
}

#[test]
fn no_earlier_version_is_replaced_and_the_format_goes_by_the_content() {
    let sandbox = translated("ko.po", "", versions(), &[("Hello", "안녕")]);
    sandbox.write("ko.txt", sandbox.read("ko.po"));
    sandbox.write("ko.txt.bak", "mine");
    sandbox.run("export map.scx --update ko.txt").exits(0).says("ko.txt.2.bak");
    assert_eq!(sandbox.read("ko.txt.bak"), b"mine");
    assert!(String::from_utf8(sandbox.read("ko.txt")).unwrap().contains("msgstr \"안녕\""));
    sandbox.run("export map.scx --update map.scx").exits(2);
    sandbox.run("export map.scx --update ko.txt -o new.txt").exits(2);
}

#[test]
fn an_edit_whose_string_is_now_unused_is_a_conflict() {
    let saves = [Use::Message, Use::None]
        .map(|usage| Map::of([Line::message("Hello"), Line::new(usage, "Shut")]));
    for file in FILES {
        let sandbox = translated(file, "", saves.clone(), &[("Shut", "닫힘")]);
        let said =
            sandbox.run(&format!("import map.scx {file} --dry-run --format json")).exits(2).json();
        assert_eq!(column(&said["conflicts"], "new_text"), json!(["닫힘"]));
        sandbox.run(&format!("export map.scx --update {file}")).exits(0).says("To review: 1");
    }
}

#[test]
fn an_edit_goes_by_its_other_use_where_a_file_name_has_its_text() {
    let first = Map::of([Line { also: Some(Use::Sound), ..Line::new(Use::Unit, "Tower") }]);
    let second = Map::of([Line::new(Use::Sound, "Tower"), Line::new(Use::Unit, "Tower")]);
    for file in FILES {
        let sandbox = translated(file, "", [first.clone(), second.clone()], &[("Tower", "탑")]);
        sandbox.run(&format!("export map.scx --update {file}")).exits(0).says("Edits carried: 1");
        sandbox.run(&format!("import map.scx {file} -o new.scx")).exits(0);
        assert_eq!(column(&sandbox.report("new.scx")["entries"], "text"), json!(["Tower", "탑"]));
    }
}
