//! `strlint fit`.

use serde_json::json;

use crate::builder::{Charset, Map};
use crate::sandbox::{Run, Sandbox, column};

fn fit(map: &Map, draft: impl AsRef<[u8]>, flags: &str) -> Run {
    let sandbox = Sandbox::with_map(map.scx());
    sandbox.write("draft.txt", draft);
    sandbox.run(&format!("fit map.scx draft.txt {flags}"))
}

#[test]
fn a_line_costs_what_an_editor_would_add() {
    let map =
        Map { slots: Some(2), encoding: Charset::Cp949, ..Map::saying(&["이미 있는 말"]) };
    let draft = "<04>달빛\\n\n\n   \n이미 있는 말\n별빛\n별빛\n달🌙";
    let result = fit(&map, draft, "--format json").exits(0).json();
    assert_eq!(column(&result["lines"], "line"), json!([1, 4, 5, 6, 7]));
    assert_eq!(
        column(&result["lines"], "cost"),
        json!([1 + 4 + 1 + 1, 0, 4 + 1 + 2, 0, 7 + 1 + 2])
    );
    assert_eq!((&result["cost"], &result["left"]), (&json!(24), &json!(65_535 - 20 - 24)));
    assert_eq!(fit(&map, "별빛", "--format json --encoding utf-8").json()["cost"], 7);
}

#[test]
fn the_first_line_that_does_not_fit_is_named() {
    let map = Map::filled(Charset::Utf8, 65_535 - 14);
    fit(&map, "달빛\n별빛", "").exits(0).says("It fits, with 0 bytes (about 0 syllables) left");
    fit(&map, "달빛\n별빛!\n햇빛", "")
        .exits(1)
        .says("8 bytes (about 3 syllables) over")
        .says("draft.txt, line 2: \"별빛!\"");
}

#[test]
fn notepads_encodings_read_the_same_and_others_are_refused() {
    let (map, text) = (Map::saying(&["a"]), "\u{FEFF}달빛\r\n별빛\r\n");
    let utf16 = |text: &str, order: fn(u16) -> [u8; 2]| {
        text.encode_utf16().flat_map(order).collect::<Vec<_>>()
    };
    for saved in [
        text.into(),
        text.replace('\n', "").into(),
        utf16(text, u16::to_le_bytes),
        utf16(text, u16::to_be_bytes),
    ] {
        assert_eq!(
            column(&fit(&map, saved, "--format json").json()["lines"], "text"),
            json!(["달빛", "별빛"])
        );
    }
    for saved in [Charset::Cp949.encode("달빛"), utf16("no BOM", u16::to_le_bytes)] {
        fit(&map, saved, "").exits(2).says("draft.txt").says("set Encoding to UTF-8");
    }
}

#[test]
fn lines_that_cost_more_than_they_seem_to_are_named() {
    let (map, draft) = (Map::saying(&["a"]), "\u{1103}\u{1161}\u{11AF}\n\\x07달빛\n\\\\x07");
    let lines = fit(&map, draft, "--format json").exits(0).json()["lines"].take();
    assert_eq!(column(&lines, "warnings"), json!([["decomposed-hangul"], ["bad-escape"], []]));
    fit(&map, draft, "").says("line 1: its Hangul is in separate jamo").says("write `<07>`");
}

#[test]
fn the_budget_the_target_and_the_code_page_count() {
    let full = Map::filled(Charset::Utf8, 65_535);
    fit(&full, "달빛", "--target remastered").exits(0).says("It fits only STRx");
    let chinese = Map { encoding: Charset::Gbk, ..Map::saying(&["月光"]) };
    let result = fit(&chinese, "灯塔", "--codepage gbk --format json").json();
    assert_eq!((&result["cost"], &result["encoding"]), (&json!(5), &json!("gbk")));

    let sandbox = Sandbox::with_map(Map::filled(Charset::Utf8, 5000).scx());
    sandbox.write("draft.txt", "달빛");
    sandbox.write("strlint.toml", "budget = 5006");
    sandbox
        .run("fit map.scx draft.txt")
        .exits(1)
        .says("1 byte (about 1 syllable) over")
        .says("`budget` of 5,006");
    sandbox.write("strlint.toml", "budget = 5007");
    sandbox.run("fit map.scx draft.txt").exits(0);
}
