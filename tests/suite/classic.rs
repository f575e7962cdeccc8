//! The target `classic`: what a copy mends for 1.16.1, and what only the editor can.

use serde_json::{Value, json};

use crate::builder::{Archive, Charset, Line, Map, Member, Packing, Sections, Trigger, Use};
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

fn warnings(map: Vec<u8>) -> Value {
    let run = Sandbox::with_map(map).run("fix map.scx --dry-run --target classic --format json");
    column(&run.exits(0).json()["warnings"], "code")
}

#[test]
fn an_ogg_sound_is_told_by_its_first_bytes() {
    let playing = |name| Map::of([Line::new(Use::Sound, name)]);
    let content = |start: &[u8]| [start, &[7; 9000]].concat();
    for packing in [Packing::Stored, Packing::Pkware, Packing::Zlib] {
        for (name, start, expected) in [
            (r"staredit\wav\파도.wav", b"OggS", json!(["ogg-sounds"])),
            (r"staredit\wav\tide.ogg", b"RIFF", json!([])),
        ] {
            let sound = Member { packing, is_encrypted: true, ..Member::new(name, content(start)) };
            let unplayed = Member::new("other.ogg", content(b"OggS"));
            let mut archive = Archive::of(playing(name).chk());
            archive.members.extend([sound, unplayed]);
            assert_eq!(warnings(archive.bytes()), expected, "{name} {packing:?}");
        }
    }
    // A bare scenario has only the name.
    let bare = Sandbox::with_map(playing("tide.ogg").chk());
    bare.run("fix map.scx --dry-run --target classic").says("as trigger 1 (P1), action 1 Play WAV");
    assert_eq!(warnings(playing("tide.OGG").chk()), json!(["ogg-sounds"]));
}

#[test]
fn a_palette_colour_is_a_warning_only_in_a_remastered_map() {
    let coloured = |version, colour| {
        let mut sections = Map { version: Some(version), ..Map::saying(&["moon"]) }.sections();
        sections.body(b"COLR")[2] = colour;
        sections.bytes()
    };
    assert_eq!(warnings(coloured(206, 12)), json!(["palette-colours"]));
    assert_eq!([warnings(coloured(206, 11)), warnings(coloured(205, 21))], [json!([]), json!([])]);
    Sandbox::with_map(coloured(206, 21)).run("fix map.scx --dry-run --target classic").says("P3");
}

#[test]
fn a_start_location_past_player_8_is_a_warning() {
    let placing = |kind: u8, owner: u8| {
        let (mut sections, mut unit) = (korean().sections(), [0; 36]);
        (unit[8], unit[16]) = (kind, owner);
        sections.body(b"UNIT").extend([[0; 36], unit].concat());
        sections.bytes()
    };
    assert_eq!(warnings(placing(214, 8)), json!(["start-locations"]));
    assert_eq!([warnings(placing(214, 7)), warnings(placing(188, 11))], [json!([]), json!([])]);
    Sandbox::with_map(placing(214, 9)).run("fix map.scx --dry-run --target classic").says("P10");
}

#[test]
fn a_copy_gets_the_colours_that_its_version_needs() {
    for (version, is_added) in [(206, true), (205, true), (64, false)] {
        let map = Map { version: Some(version), ..Map::saying(&["moon", "moon"]) };
        // A section behind these few bytes would never be found.
        let sandbox =
            Sandbox::with_map([map.sections().without(b"COLR").bytes(), vec![9; 3]].concat());
        let lint = sandbox.run("map.scx --target classic").exits(1).says("strlint fix");
        assert_eq!(lint.times("no COLR section") > 0, is_added);
        sandbox
            .run("fix map.scx -o old.chk --target classic")
            .exits(0)
            .says("Nothing that strlint");
        let copy = Sections::parse(&sandbox.read("old.chk"));
        let colours = copy.0.iter().find(|(name, _)| name == b"COLR").map(|(_, body)| &body[..]);
        assert_eq!(colours, is_added.then_some(&[0, 1, 2, 3, 4, 5, 6, 7][..]));
        sandbox.run("old.chk --target classic").exits(0);

        sandbox.run("fix map.scx -o new.chk").exits(0);
        assert!(
            Sections::parse(&sandbox.read("new.chk")).0.iter().all(|(name, _)| name != b"COLR")
        );
    }
}

/// Sees that the lint and `fix` both name the section, and that no copy is written or advised.
fn assert_is_refused_for(section: &str, sections: &Sections) {
    let sandbox = Sandbox::with_map(sections.bytes());
    let run = sandbox.run("fix map.scx -o old.chk --target classic --format json").exits(2);
    let error = &run.json()["error"];
    assert_eq!(error["code"], "missing-sections", "{section}");
    assert!(error["message"].as_str().unwrap().contains(section), "{error}");
    assert_eq!(sandbox.names(), ["map.scx"]);

    let report = sandbox.report("map.scx --target classic");
    assert_eq!(report["refusal"]["message"], error["message"]);
    assert_eq!(report["compatibility"]["missing_sections"], json!([section]));
    assert_eq!(
        [&report["next"]["action"], &report["next"]["commands"]],
        [&json!("resave"), &json!([])]
    );
    assert_eq!(run.json()["next"]["action"], "resave", "{section}");
    sandbox.run("map.scx --target classic").exits(1).says("remastered-only").says(section);
}

#[test]
fn every_section_that_the_loader_needs_must_be_there() {
    let common = "VER,DIM,ERA,OWNR,SIDE,VCOD,PUNI,UPRP,MTXM,MASK,THG2,UNIT,MRGN";
    for (version, own) in [(206, "UNIx,UPGx,TECx,PUPx,PTEx"), (64, "UNIS,UPGS,TECS,UPGR,PTEC")] {
        for name in common.split(',').chain(own.split(',')) {
            let map =
                Map { version: Some(version), without: vec![format!("{name:4}")], ..korean() };
            assert_is_refused_for(name, &map.sections());
        }
    }
    let spared = ["MBRF", "SWNM", "WAV ", "UNIx", "COLR"].map(str::to_owned).to_vec();
    let hybrid = Map { version: Some(64), without: spared, ..korean() };
    Sandbox::with_map(hybrid.chk()).run("fix map.scx --dry-run --target classic").exits(0);
}

#[test]
fn every_copy_of_a_section_must_have_its_size() {
    let sizes = [(b"COLR", 9), (b"VCOD", 1039), (b"UNIT", 37), (b"THG2", 15), (b"MTXM", 131_074)];
    for (name, len) in sizes.into_iter().chain([(b"MRGN", 1280), (b"UNIx", 4048)]) {
        let mut sections = korean().sections();
        sections.body(name).resize(len, 0);
        assert_is_refused_for(str::from_utf8(name).unwrap(), &sections);
    }
    let mut repeated = korean().sections();
    repeated.0.insert(0, (*b"OWNR", vec![0; 3]));
    assert_is_refused_for("OWNR", &repeated);
    assert_is_refused_for("VER", &Map { version: Some(57), ..korean() }.sections());
}

#[test]
fn no_other_target_promises_1_16_1_to_a_map_that_lacks_a_section() {
    let without = vec!["VCOD".to_owned()];
    let sandbox =
        Sandbox::with_map(Map { without, ..Map::filled(Charset::Utf8, 70_000) }.strx().scx());
    sandbox.run("map.scx").exits(1).says("strlint fix").omits("classic");
    sandbox.run("fix map.scx -o new.scx --encoding cp949").exits(0).omits("classic");

    let old = Map { without: vec!["VCOD".to_owned()], ..Map::saying(&["moon"]) };
    Sandbox::with_map(old.scx()).run("map.scx --budget").exits(0).says("VCOD").omits("can both");
}

#[test]
fn a_damaged_map_is_mended_before_it_is_sent_to_the_editor() {
    let wrapped = Map { without: vec!["VCOD".to_owned()], ..Map::filled(Charset::Utf8, 70_000) };
    let run = Sandbox::with_map(wrapped.scx()).run("fix map.scx -o old.scx --target classic");
    run.exits(2).says("Do not save").says("--strx").omits("Open the map in an editor");
}

#[test]
fn an_unknown_condition_or_action_rules_it_out_if_it_can_run() {
    let (condition, action, disabled) = (15, 320 + 26, 0x02);
    for (changes, is_ruled_out) in [
        (vec![(action, 60)], true),
        (vec![(condition, 24)], true),
        (vec![(320 + 28, disabled), (action + 32, 255)], true),
        (vec![(action, 59), (condition, 23)], false),
        (vec![(action, 60), (320 + 28, disabled)], false),
        (vec![(condition, 24), (17, disabled)], false),
        (vec![(action + 32, 60), (condition + 40, 24)], false),
        (vec![(action, 60), (2368, 0x08)], false),
    ] {
        let (mut sections, mut trigger) = (korean().sections(), Trigger::new());
        for &(at, byte) in &changes {
            trigger.bytes[at] = byte;
        }
        sections.body(b"TRIG").extend(trigger.bytes);
        let sandbox = Sandbox::with_map(sections.bytes());
        let reasons = sandbox.report("map.scx")["compatibility"]["reasons"].take();
        assert_eq!(reasons.to_string().contains("unknown-triggers"), is_ruled_out, "{changes:?}");
        let run = sandbox.run("fix map.scx --dry-run --target classic --format json");
        if is_ruled_out {
            run.exits(2).says("needs-remastered").says("trigger 2");
        } else {
            run.exits(0);
        }
    }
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
