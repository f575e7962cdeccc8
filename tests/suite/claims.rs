//! A report never says more than is true of the map, and says each thing once.

use serde_json::json;

use crate::builder::archive::SCENARIO;
use crate::builder::{Archive, Charset, Line, Map, Member, Packing, Use, story};
use crate::sandbox::{Sandbox, column, report};

#[test]
fn a_compiled_strx_map_has_no_limit() {
    let sandbox =
        Sandbox::with_map(Map { payload: 4800, ..Map::filled(Charset::Utf8, 70_000) }.strx().scx());
    assert_eq!(sandbox.run("map.scx").out, "map.scx: no limit (70,000 bytes of text, compiled)\n");
    let run = sandbox.run("map.scx --budget").exits(0).says("no limit");
    run.says("scripts keep in the code is not counted").omits(" over");
    assert_eq!(sandbox.report("map.scx")["budget"]["left"], -4465);
    sandbox.write("draft.txt", "달빛");
    sandbox.run("fit map.scx draft.txt").exits(0).says("a compiled map has no limit");
}

#[test]
fn zlib_and_foreign_text_are_not_said_to_show_everywhere() {
    let member =
        Member { packing: Packing::Zlib, ..Member::new(SCENARIO, Map::saying(&["달빛"]).chk()) };
    assert_eq!(
        report(&Archive::holding([member]).bytes())["compatibility"]["reasons"],
        json!(["utf8-text", "zlib"])
    );
    let chinese =
        Sandbox::with_map(Map::of([Line::message("月光之下").stored_as(Charset::Gbk)]).scx());
    chinese
        .run("map.scx --budget --codepage gbk")
        .says("Remastered may garble it")
        .omits("can both show");
}

#[test]
fn the_budget_and_the_page_say_once_why_fix_would_refuse() {
    let over = Map::filled(Charset::Utf8, 70_000).strx();
    let protected = |map: &Map| Archive { is_header_last: true, ..Archive::of(map.chk()) }.bytes();
    for map in [Map::saying(&["달빛"]), over] {
        let sandbox = Sandbox::with_map(protected(&map));
        assert_eq!(sandbox.run("map.scx --budget").times("This archive is protected"), 1);
        assert_eq!(
            sandbox.run("map.scx --format html").times("\"refusal\":\"strlint cannot write"),
            1
        );
        assert_eq!(sandbox.report("map.scx")["refusal"]["code"], "protected");
    }
}

#[test]
fn advice_keeps_what_was_asked_for_or_says_that_it_does_not() {
    let sandbox = Sandbox::with_map(story::sample().scx());
    let run = sandbox.run("fix map.scx --dry-run --encoding utf-8").exits(1);
    run.says("shorten the text by 1,886 bytes (about 629 syllables), counted as UTF-8")
        .says("As CP949, no text would have to go")
        .says("--target remastered --encoding utf-8 --remember");

    sandbox.write("map.scx", Map::filled(Charset::Utf8, 120_000).strx().scx());
    let run = sandbox.run("fix map.scx --dry-run").exits(1);
    run.says("counted as CP949. That much must go even after these steps");

    let strings = vec![
        Line::new(Use::Comment, "c".repeat(900)),
        Line::message("달빛").stored_as(Charset::Cp949),
    ];
    sandbox.write("map.scx", Map { strings, ..Map::filled(Charset::Utf8, 65_534) }.scx());
    let findings = sandbox.report("map.scx")["diagnostics"].take();
    let mixed =
        findings.as_array().unwrap().iter().find(|it| it["rule"] == "mixed-encoding").unwrap();
    // The copy would take the source's place, so it must not drop the Comment to fit.
    assert_eq!(mixed["command"], json!(null));
}

#[test]
fn an_overflowing_report_gives_one_command_and_ends_on_what_to_do() {
    let sandbox = Sandbox::with_map(story::sample().scx());
    for flags in ["", "--budget"] {
        let run = sandbox.run(&format!("map.scx --encoding utf-8 {flags}")).exits(1);
        assert_eq!(run.times("strlint import"), 1);
        let (_, end) = run.out.split_once("\nWhat to do\n").unwrap();
        assert!(end.contains("    strlint import") && !end.contains("\n\n"), "{end}");
    }
}

#[test]
fn needless_strx_is_shown_only_where_it_is_asked_for() {
    let sandbox = Sandbox::with_map(Map::saying(&["달빛"]).strx().scx());
    sandbox.run("map.scx").omits("needless-strx");
    sandbox.run("map.scx --budget").says("needless-strx").says("map.scx --target classic");
    sandbox.write(
        "map.scx",
        Map { tiles: vec![(3, 2, 26_640)], ..Map::saying(&["달빛"]) }.strx().scx(),
    );
    sandbox.run("map.scx").omits("needless-strx");
    sandbox.run("map.scx --budget").says("still need Remastered").omits("--target classic");
    sandbox.write("other.scx", Map { version: Some(205), ..Map::saying(&["moon"]) }.strx().scx());
    sandbox.run("other.scx --budget").says("note[needless-strx]").omits("still need Remastered");
    sandbox.write("strlint.toml", "rules = { needless-strx = \"note\" }");
    sandbox.run("map.scx").says("note[needless-strx]");
}

#[test]
fn a_table_that_fits_only_by_sharing_says_what_it_grows_to() {
    let sharing = |len| {
        Map::of([Line::message("a".repeat(len)), Line { shares_from: Some(1), ..Line::default() }])
            .scx()
    };
    Sandbox::with_map(sharing(40_000))
        .run("map.scx")
        .exits(0)
        .says("on its own makes it 82,052 bytes");
    Sandbox::with_map(sharing(4000)).run("map.scx --budget").omits("on its own");
    assert_eq!(report(&sharing(4000))["budget"]["unshared"], 10_052);
}

#[test]
fn an_empty_string_in_use_needs_a_nul_of_its_own_once() {
    let growth = |map: Map| {
        let budget = &report(&map.scx())["budget"];
        budget["unshared"].as_i64().unwrap() - budget["used"].as_i64().unwrap()
    };
    let moon = || Map::saying(&["moon"]);
    assert_eq!(growth(Map { show_id: Some(7), unit_name_id: Some(8), ..moon() }), 2);
    assert_eq!(growth(Map { show_id: Some(7), unit_name_id: Some(7), ..moon() }), 1);
    assert_eq!(growth(Map { show_id: Some(2000), ..moon() }), 0);
    assert_eq!(growth(Map::saying(&["moon", "", ""])), 0);
    let at_the_end = Line { shares_from: Some(4), ..Line::default() };
    assert_eq!(growth(Map::of([Line::message("moon"), at_the_end])), 1);
}

#[test]
fn a_missing_sound_is_named_by_the_trigger_that_plays_it() {
    let both = Line { also: Some(Use::Sound), ..Line::new(Use::Unit, "Captain") };
    let sandbox = Sandbox::with_map(Map::of([both]).scx());
    for format in ["human", "json", "html"] {
        let run = sandbox.run(&format!("map.scx --format {format}"));
        run.says("string 1, trigger 1 (P1), action 1 Play WAV").omits("string 1, unit");
    }
}

#[test]
fn a_scenario_under_another_locale_is_not_said_to_be_absent() {
    let mut archive = Archive::of(Map::saying(&["달빛"]).chk());
    archive.members[0].locale = 0x412;
    let alone = archive.bytes();
    archive.members.extend(Archive::of(vec![0]).members);
    let behind_decoy = archive.bytes();
    for map in [alone, behind_decoy] {
        let run = Sandbox::with_map(map).run("map.scx").exits(2);
        run.says("locale 0x412 (Korean)").omits("not a StarCraft map");
    }
}

#[test]
fn fix_says_that_a_signature_is_lost() {
    let archive = || Archive::of(Map::saying(&["달빛"]).chk());
    for signed in [archive().weakly_signed().bytes(), archive().strongly_signed_bytes()] {
        Sandbox::with_map(signed)
            .run("fix map.scx -o new.scx")
            .exits(0)
            .says("no signature holds for the copy");
    }
    Sandbox::with_map(archive().bytes()).run("fix map.scx -o new.scx").omits("signature");
}

#[test]
fn dropping_names_warns_of_the_scripts_that_need_them() {
    let sandbox = Sandbox::with_map(story::sample().scx());
    sandbox.run("map.scx --budget").says("EUD scripts find locations and switches by name");
    let warnings = |drop: &str| {
        column(
            &sandbox.run(&format!("fix map.scx --dry-run --drop {drop} --format json")).json()["warnings"],
            "code",
        )
    };
    assert_eq!(warnings("locations"), json!([]));
    sandbox.write("Main.EPS", "");
    assert_eq!([warnings("switches"), warnings("comments")], [json!(["scripts"]), json!([])]);
    sandbox
        .run("fix map.scx -o new.scx --drop locations")
        .exits(0)
        .says("warning: Main.EPS lies beside the map");
}

#[test]
fn a_renamed_location_warns_of_the_scripts_too() {
    let sandbox =
        Sandbox::with_map(Map::of([Line::new(Use::Location, "부두"), Line::message("출발")]).scx());
    sandbox.write("main.eps", "");
    let warnings = |edit: &str| {
        sandbox.write("edits.txt", edit);
        column(
            &sandbox.run("import map.scx edits.txt --by-id --dry-run --format json").json()["warnings"],
            "code",
        )
    };
    assert_eq!(warnings("1\t항구"), json!(["scripts"]));
    assert_eq!(warnings("2\t＜04＞출발"), json!(["bad-escape"]));
}

#[test]
fn a_conversion_that_cuts_a_force_name_says_so() {
    let map = Map {
        encoding: Charset::Cp949,
        ..Map::of([Line::new(Use::Force, "달빛기사단의마지막편")])
    };
    let sandbox = Sandbox::with_map(map.scx());
    sandbox.run("fix map.scx --dry-run").omits("cut-in-game");
    sandbox
        .run("fix map.scx --dry-run --encoding utf-8")
        .says("the lobby keeps \"달빛기사단의마지막\"");
}

#[test]
fn the_first_line_says_what_is_true_for_the_target() {
    let sandbox = Sandbox::with_map(Map::filled(Charset::Cp949, 73_000).strx().scx());
    for command in ["map.scx", "map.scx --budget", "fix map.scx --dry-run"] {
        let out = sandbox.run(&format!("{command} --target remastered")).exits(0).out;
        let verdict = out.split("\n\n").next().unwrap();
        assert!(verdict.contains("takes STRx, as intended") && !verdict.contains("over"), "{out}");
    }
}

#[test]
fn an_overflowing_budget_is_one_screen_with_each_figure_once() {
    let run = Sandbox::with_map(story::sample().scx()).run("map.scx --budget --encoding utf-8");
    assert!(run.out.lines().count() <= 52, "{}", run.out);
    assert_eq!(["9,353", "74,888", "54,240"].map(|figure| run.times(figure)), [1; 3]);
}

#[test]
fn the_same_bytes_are_not_given_two_numbers_of_syllables() {
    let map = Map { encoding: Charset::Cp949, ..Map::saying(&["★ 月光"]) };
    let out = Sandbox::with_map(map.scx()).run("map.scx --budget").out;
    assert!(out.lines().nth(1).unwrap().ends_with(" left"), "{out}");
}

#[test]
fn a_folders_summary_names_its_fullest_map() {
    let sandbox = Sandbox::with_map(Map::saying(&["달빛"]).scx());
    sandbox.write("full.scx", Map::filled(Charset::Cp949, 55_535).scx());
    sandbox.run(".").says("Fullest: full.scx, 5,000 syllables left");
}

#[test]
fn no_file_gets_a_name_that_promises_another_format() {
    let sandbox = Sandbox::with_map(Map::saying(&["달빛"]).scx());
    for command in [
        "export map.scx -o x.xlsm",
        "export map.scx -o x.docx",
        "fix map.scx -o x.chk",
        "fix map.scx -o x.txt",
    ] {
        sandbox.run(command).exits(2).says("promises another format");
    }
    assert_eq!(sandbox.names(), ["map.scx"]);
}

#[test]
fn the_html_report_gives_a_command_where_strx_is_allowed() {
    let sandbox = Sandbox::with_map(Map::filled(Charset::Cp949, 90_000).strx().scx());
    let run = sandbox.run("map.scx --target remastered --format html").exits(0);
    run.says(".scx --target remastered --remember\"");
}
