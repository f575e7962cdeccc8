//! What the checks on an edit say. The recipes under `rules/` show when they speak at all.

use serde_json::json;

use crate::app::Page;
use crate::builder::{Archive, Charset, Line, Map, Member, Use, story};
use crate::sandbox::{Run, Sandbox, column};

fn edit(original: Line, new: &str) -> Run {
    let sandbox = Sandbox::with_map(Map { encoding: Charset::Cp949, ..Map::of([original]) }.scx());
    sandbox.write("edit.txt", format!("1\t{new}\n"));
    sandbox.run("import map.scx edit.txt --by-id --dry-run --top 0").exits(0)
}

#[test]
fn a_shortened_message_gets_one_short_note() {
    let run = edit(Line::message("\x13one\r\n\x13two\r\n\x13three"), "<13>one");
    run.says("lost 2 line breaks").omits("centring");
}

#[test]
fn a_title_is_told_what_a_line_break_risks() {
    edit(Line::new(Use::Title, "Moon"), r"Moon\r\nKnights").says("from joining the game");
}

#[test]
fn every_character_that_keeps_a_string_utf8_is_named() {
    let run = edit(Line::message("어서"), "어서 \u{2014}\u{200B} é\u{2014}");
    assert_eq!(["U+2014", "U+200B", "U+00E9"].map(|code| run.times(code)), [1; 3]);
}

#[test]
fn the_command_in_the_help_suggests_a_text_for_the_twin_that_was_left() {
    let sandbox = Sandbox::with_map(Map::saying(&["Yes", "No", "Yes"]).scx());
    let exported = sandbox.run("export map.scx").out;
    sandbox.write("ko.txt", exported.replacen("\tYes", "\t예", 1).replace("\tNo", "\t아니요"));
    let import = sandbox.run("import map.scx ko.txt --dry-run").exits(0);
    import.says("[uneven-twins]").says("strlint export MAP --update FILE");

    sandbox.run("export map.scx --update ko.txt").exits(0).says("To review: 1.");
    assert_eq!(String::from_utf8(sandbox.read("ko.txt")).unwrap().matches('예').count(), 2);
}

#[test]
fn the_app_names_no_command_for_the_twin_that_was_left() {
    let mut page = Page::open(Map::saying(&["Yes", "No", "Yes"]).scx());
    page.work["edits"] = json!({"1": "예", "2": "아니요"});
    let view = page.ask(json!({"ask": "view"})).to_string();
    assert!(view.contains("\"Edit these too.\"") && !view.contains("--update"), "{view}");
}

#[test]
fn a_sound_under_its_name_in_another_encoding_is_told_apart() {
    const NAME: &str = "staredit\\wav\\파도.wav";
    let lint = |encoding| {
        let map = Map {
            encoding,
            ..Map::of([Line::new(Use::Sound, NAME), Line::message("달빛 등대")])
        };
        let mut archive = Archive::of(map.chk());
        archive.members.push(Member::new(NAME, "RIFF"));
        Sandbox::with_map(archive.bytes()).run("map.scx").exits(0)
    };
    lint(Charset::Utf8).omits("missing-sound");
    lint(Charset::Cp949).says("missing-sound").says("its name is in another encoding");
}

#[test]
fn a_blind_rename_in_the_sample_is_found_and_the_apps_replace_leaves_nothing_to_find() {
    let sandbox = Sandbox::with_map(story::sample().scx());
    let findings = |text: &[u8]| {
        sandbox.write("edit.txt", text);
        let result = sandbox.run("import map.scx edit.txt --dry-run --format json").json();
        assert!(result["edited"].as_array().unwrap().len() > 200);
        column(&result["diagnostics"], "rule")
    };
    let blind = sandbox.run("export map.scx").out.replace("소라", "은솔");
    assert_eq!(findings(blind.as_bytes()), json!(["utf8-overflow", "wrong-particle"]));

    let mut page = Page::open(story::sample().scx());
    page.work = page.replace("소라", "은솔", false)["work"].take();
    let text = page.exported_text();
    assert!(text.contains("은솔을 기다린") && text.contains("은솔이 불을"));
    assert_eq!(findings(text.as_bytes()), json!(["utf8-overflow"]));
}

#[test]
fn the_apps_text_box_takes_the_other_edits_as_evidence_of_a_rename() {
    let mut page = Page::open(Map::saying(&["기사가 온다", "기사"]).scx());
    let mut remarks = |edits| {
        page.work["edits"] = edits;
        page.ask(json!({"ask": "string", "id": 1}))["remarks"].to_string()
    };
    assert_eq!(remarks(json!({"1": "검객가 온다"})), "[]");
    assert!(remarks(json!({"1": "검객가 온다", "2": "검객"})).contains("검객가 → 검객이"));
}

#[test]
fn a_name_that_players_see_is_replaced_though_a_location_shares_it() {
    let shared = Line { also: Some(Use::Location), ..Line::message("본진") };
    let mut page = Page::open(Map::of([shared, Line::new(Use::Location, "본진 입구")]).scx());
    let proposal = page.replace("본진", "기지", false);
    assert_eq!(proposal["work"]["edits"], json!({"1": "기지"}));
    assert!(proposal["remarks"].to_string().contains("is renamed too"));
}
