//! The target `classic`: what a copy mends for 1.16.1, and what only the editor can.

use serde_json::json;

use crate::builder::{Charset, Line, Map, Sections, Trigger, Use};
use crate::reader::{messages, string};
use crate::sandbox::{Sandbox, column, rules};

const NEW_TILE: u16 = 26_640;

fn korean() -> Map {
    Map::saying(&["달빛", "moon"]).strx()
}

#[test]
fn a_copy_has_str_cp949_and_the_version_before_remastered() {
    for (saved, lowered) in [(206_u16, 205_u16), (64, 63), (205, 205), (59, 59)] {
        let sandbox = Sandbox::with_map(Map { version: Some(saved), ..korean() }.chk());
        let run = sandbox.run("fix map.scx -o old.chk --target classic").exits(0);
        run.says("Nothing that strlint knows of keeps 1.16.1 from opening it.");
        let mut copy = Sections::parse(&sandbox.read("old.chk"));
        assert_eq!(*copy.body(b"VER "), lowered.to_le_bytes());
        assert_eq!(string(&copy, 1), Charset::Cp949.encode("달빛"));
        assert_eq!(messages(&sandbox.read("old.chk")), ["달빛", "moon"]);
        sandbox.run("old.chk --target classic --deny-warnings").exits(0);
    }
}

#[test]
fn other_targets_leave_the_version_alone() {
    let sandbox = Sandbox::with_map(korean().chk());
    sandbox.run("fix map.scx -o new.chk").exits(0).omits("keeps 1.16.1");
    assert_eq!(*Sections::parse(&sandbox.read("new.chk")).body(b"VER "), 206_u16.to_le_bytes());
}

#[test]
fn the_flag_and_the_configuration_give_one_finding_whose_command_mends_it() {
    let sandbox = Sandbox::with_map(korean().scx());
    let by_flag = sandbox.report("map.scx --target classic");
    sandbox.write("strlint.toml", "target = 'classic'");
    let messages = |report: &serde_json::Value| column(&report["diagnostics"], "message");
    assert_eq!(messages(&sandbox.report("map.scx")), messages(&by_flag));
    assert_eq!(rules(&by_flag)[0], "remastered-only");
    let command = by_flag["diagnostics"][0]["command"].as_str().unwrap();
    sandbox.run(command.strip_prefix("strlint").unwrap()).exits(0);
    for map in ["map.scx", "release/map.scx"] {
        sandbox.run(map).exits(0).omits("remastered-only");
    }
}

#[test]
fn new_terrain_is_located_and_no_copy_is_written() {
    let tiles = vec![(3, 2, NEW_TILE), (40, 63, NEW_TILE)];
    let sandbox = Sandbox::with_map(Map { tiles, ..korean() }.scx());
    let run = sandbox.run("map.scx --target classic").exits(1);
    run.says("(3, 2)").says("(40, 63)").says("--target remastered --remember").omits("strlint fix");
    let run = sandbox.run("fix map.scx -o old.scx --target classic --format json").exits(2);
    assert_eq!(run.json()["error"]["code"], "needs-remastered");
    assert_eq!(sandbox.names(), ["map.scx"]);
}

#[test]
fn where_terrain_rules_it_out_no_cut_is_advised_first() {
    let map = Map { tiles: vec![(0, 0, NEW_TILE)], ..Map::filled(Charset::Utf8, 70_000) };
    let run = Sandbox::with_map(map.strx().scx()).run("map.scx").exits(1);
    let run = run.says("1.16.1 cannot open this map at any size").omits("strlint fix");
    run.omits("cannot reach");
}

#[test]
fn a_masked_trigger_rules_it_out() {
    let mut sections = korean().sections();
    let mut trigger = Trigger::reading(0x0058_A364);
    trigger.bytes[18..20].copy_from_slice(b"SC");
    sections.body(b"TRIG").extend(trigger.bytes);
    let sandbox = Sandbox::with_map(sections.bytes());
    sandbox.run("map.scx --target classic").exits(1).says("remastered-only").says("mask");
    sandbox.run("fix map.scx -o old.chk --target classic").exits(2).says("mask");
}

#[test]
fn text_that_cp949_lacks_is_named_and_the_promise_is_not_made() {
    let sandbox = Sandbox::with_map(Map::saying(&["달빛", "달빛 😀"]).strx().scx());
    let report = sandbox.report("map.scx --target classic");
    assert_eq!(rules(&report)[0], "remastered-only");
    sandbox.run("map.scx --target classic").exits(1).says("😀");
    sandbox.run("fix map.scx -o old.scx --target classic").omits("Nothing that strlint knows of");
}

#[test]
fn an_ogg_sound_is_a_warning() {
    let lines = [Line::message("moon"), Line::new(Use::Sound, "staredit\\wav\\tide.ogg")];
    let sandbox = Sandbox::with_map(Map::of(lines).strx().chk());
    let run = sandbox.run("fix map.scx -o old.chk --target classic --format json").exits(0);
    assert_eq!(column(&run.json()["warnings"], "code"), json!(["ogg-sounds"]));
}

#[test]
fn classic_and_utf8_contradict_each_other() {
    let sandbox = Sandbox::with_map(korean().scx());
    sandbox.run("fix map.scx -o old.scx --target classic --encoding utf-8").exits(2).says("1.16.1");
}

#[test]
fn an_english_map_is_not_told_of_syllables() {
    let long = "moon ".repeat(14_000);
    let sandbox = Sandbox::with_map(Map::saying(&[&long, "sea"]).strx().scx());
    sandbox.run("map.scx").exits(1).says("shorten the text by").omits("syllable");
}
