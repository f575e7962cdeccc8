//! The savings plan: its order, its bytes, and what it must never offer.

use serde_json::{Value, json};

use crate::builder::{Charset, Line, Map, Sections, Trigger, Use};
use crate::reader;
use crate::sandbox::{Sandbox, column, report};

fn savings(file: &[u8]) -> Value {
    report(file)["budget"]["savings"].take()
}

#[test]
fn each_step_counts_only_what_the_earlier_ones_left() {
    let lines = [
        Line { gap: 3, ..Line::message("달빛") },
        Line::new(Use::None, "달빛"),
        Line::message("달빛"),
        Line::new(Use::Comment, "주석"),
        Line::new(Use::Location, "마을"),
        Line::message("달빛").stored_as(Charset::Cp949),
        Line::new(Use::Switch, "문"),
    ];
    assert_eq!(
        savings(&Map::of(lines).scx()),
        json!([
            {"kind": "gaps", "bytes": 3, "string_ids": []},
            {"kind": "unused", "bytes": 7, "string_ids": [2]},
            {"kind": "duplicates", "bytes": 7, "string_ids": [3]},
            {"kind": "comments", "bytes": 7, "string_ids": [4]},
            {"kind": "locations", "bytes": 7, "string_ids": [5]},
            {"kind": "switches", "bytes": 4, "string_ids": [7]},
            {"kind": "spare-slots", "bytes": 2 * (1024 - 6), "string_ids": []},
            {"kind": "cp949", "bytes": 2 + 5 + 2 * 5, "string_ids": [1, 6]},
        ])
    );
}

#[test]
fn text_that_the_game_shows_is_not_dropped_and_a_sound_path_not_converted() {
    let shown = |usage| Line { also: Some(Use::Message), ..Line::new(usage, format!("{usage:?}")) };
    let lines = [
        shown(Use::Comment),
        shown(Use::Location),
        shown(Use::Switch),
        Line::new(Use::Sound, "달빛.wav"),
    ];
    assert_eq!(column(&savings(&Map::of(lines).scx()), "kind"), json!(["spare-slots"]));
}

#[test]
fn nothing_is_unused_where_code_may_reach_it() {
    let map = Map::of([Line::new(Use::None, "a"), Line::message("b")]);
    let mut after_the_end = Trigger::new();
    after_the_end.push(0, 0);
    after_the_end.push(Trigger::DISPLAY_TEXT, 1);
    let with = |edit: &dyn Fn(&mut Sections)| {
        let mut sections = map.sections();
        edit(&mut sections);
        sections.bytes()
    };
    let offers_unused = |file: Vec<u8>| {
        savings(&file).as_array().unwrap().iter().any(|step| step["kind"] == "unused")
    };
    assert!(offers_unused(map.chk()));
    assert!(!offers_unused(Map { eud_trigger: true, ..map.clone() }.chk()));
    assert!(!offers_unused(Map { payload: 4800, ..map.clone() }.chk()));
    assert!(!offers_unused(with(&|sections| sections.body(b"UNIx").truncate(100))));
    assert!(!offers_unused(with(&|sections| sections.body(b"TRIG").push(0))));
    assert!(!offers_unused(with(&|sections| sections.body(b"TRIG").extend(&after_the_end.bytes))));
}

#[test]
fn the_help_gives_the_shortest_way_out() {
    let over_by = |bytes: usize| {
        let strings = vec![
            Line::new(Use::None, "u".repeat(99)),
            Line::new(Use::Comment, "c".repeat(149)),
            Line::new(Use::Location, "l".repeat(499)),
        ];
        Sandbox::with_map(
            Map { strings, ..Map::filled(Charset::Cp949, 65_535 + bytes) }.strx().scx(),
        )
    };
    let command = |bytes| over_by(bytes).report("map.scx")["diagnostics"][0]["command"].clone();
    let fix = "strlint fix map.scx -o release/map.scx --target classic";
    assert_eq!(command(100), format!("{fix} --remember"));
    assert_eq!(command(250), format!("{fix} --drop comments --remember"));
    assert_eq!(command(251), format!("{fix} --drop locations --remember"));
    assert_eq!(command(5000), Value::Null);
    over_by(5000).run("map.scx").exits(1).says("shorten the text by");
}

#[test]
fn carriage_returns_go_last_only_when_asked_and_never_unannounced() {
    let lines = [
        Line::message("가\r\n나\r\r\n다\r"),
        Line::new(Use::Sound, "a\r\n.wav"),
        Line::message("가\n나\r\n"),
    ];
    let sandbox = Sandbox::with_map(Map { encoding: Charset::Cp949, ..Map::of(lines) }.chk());
    let plan = sandbox.report("map.scx")["budget"]["savings"].take();
    assert_eq!(
        plan.as_array().unwrap().last().unwrap(),
        &json!({"kind": "carriage-returns", "bytes": 4, "string_ids": [1, 3]})
    );
    let full = Map { fill_to: Some(45_000), ..Map::saying(&[&"가\r\n".repeat(200)]) };
    Sandbox::with_map(full.chk()).run("map.scx --budget").says("50 ms less for each line");

    sandbox.run("fix map.scx -o kept.scx").exits(0);
    assert_eq!(reader::messages(&sandbox.read("kept.scx"))[1], "가\n나\r\n");
    let run = sandbox.run("fix map.scx -o new.scx --drop carriage-returns").exits(0);
    run.says("apart from its line breaks").says("50 ms less for each line");
    assert_eq!(
        column(&sandbox.report("new.scx")["entries"], "text"),
        json!(["가\n나\n다\r", "a\r\n.wav", "가\n나\n"])
    );
    sandbox.run("fix new.scx -o again.scx --drop carriage-returns").exits(0);
    assert_eq!(sandbox.read("again.scx"), sandbox.read("new.scx"));
}

#[test]
fn the_way_out_takes_carriage_returns_only_if_nothing_else_is_enough() {
    let over_by = |bytes: usize| {
        let strings =
            vec![Line::new(Use::Comment, "c".repeat(99)), Line::message("a\r\n".repeat(3000))];
        let map = Map { strings, slots: Some(700), ..Map::filled(Charset::Cp949, 65_535 + bytes) };
        report(&map.strx().scx())["diagnostics"][0].take()
    };
    assert!(over_by(100)["command"].as_str().unwrap().ends_with("--drop comments"));
    assert!(over_by(2000)["command"].as_str().unwrap().ends_with("--drop carriage-returns"));
    assert!(over_by(2000)["help"].as_str().unwrap().contains("50 ms less"));
}

#[test]
fn similar_strings_are_grouped_with_what_each_group_would_save() {
    let texts = ["1단계", "문이 열렸다", "\x0412단계", "문이  열렸다\u{3000}", "1단계", "2 단계"];
    let file = Map { fill_to: Some(60_000), ..Map::saying(&texts) }.scx();
    let findings = report(&file)["diagnostics"].take();
    let similar =
        findings.as_array().unwrap().iter().find(|it| it["rule"] == "similar-strings").unwrap();
    assert_eq!(
        similar["groups"],
        json!([{"bytes": 17, "string_ids": [3, 6, 1, 5]}, {"bytes": 17, "string_ids": [4, 2]}])
    );
}
