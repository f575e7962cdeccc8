//! The figures: both sides of the limit, each string's encoding, and what each byte is charged to.

use serde_json::{Value, json};

use crate::builder::{Charset, Line, Map, Use};
use crate::sandbox::{Sandbox, column, report};

fn last(list: &Value) -> &Value {
    list.as_array().unwrap().last().unwrap()
}

#[test]
fn the_limit_is_65535_bytes_in_both_encodings_and_both_tables() {
    for charset in [Charset::Utf8, Charset::Cp949] {
        for (size, status) in [(65_535, 0), (65_536, 1)] {
            for map in [Map::filled(charset, size), Map::filled(charset, size).strx()] {
                let sandbox = Sandbox::with_map(map.scx());
                sandbox.run("map.scx").exits(status);
                let report = sandbox.report("map.scx");
                assert_eq!(
                    (&report["budget"]["used"], &report["budget"]["left"]),
                    (&json!(size), &json!(65_535 - size as i64))
                );
                assert_eq!(last(&report["entries"])["forces_strx"], status == 1);
                assert_eq!(last(&report["entries"])["starts_past_limit"], false);
            }
        }
    }
}

#[test]
fn a_projection_meets_the_limit_at_the_same_byte() {
    for (padding, status) in [("..", 0), ("...", 1)] {
        let text = "가".repeat(21_160) + "." + padding;
        let sandbox =
            Sandbox::with_map(Map::of([Line::message(text).stored_as(Charset::Cp949)]).scx());
        sandbox.run("map.scx --encoding utf-8").exits(status);
        sandbox.run("map.scx").exits(0);
    }
}

#[test]
fn an_entry_has_its_size_in_each_encoding() {
    let entries = &report(
        &Map::of([Line::new(Use::Force, "용사 일행"), Line::message("달🌙")]).scx(),
    )["entries"];
    assert_eq!(
        entries[0],
        json!({
            "id": 1, "text": "용사 일행", "encoding": "utf-8", "graphemes": 5,
            "bytes": {"stored": 13, "utf8": 13, "cp949": 9}, "cost": 14, "offset": 2051,
            "forces_strx": false, "starts_past_limit": false, "uses": [{"kind": "force-name", "index": 0}],
        })
    );
    assert_eq!(entries[1]["bytes"], json!({"stored": 7, "utf8": 7, "cp949": null}));
}

#[test]
fn syllables_left_follow_the_encoding_of_the_korean_text() {
    let left = |line: Line, flags: &str| {
        Sandbox::with_map(Map::of([line]).scx()).report(&format!("map.scx {flags}"))["budget"]["syllables_left"].clone()
    };
    assert_eq!(left(Line::message("달빛").stored_as(Charset::Cp949), ""), (65_535 - 2056) / 2);
    assert_eq!(left(Line::message("달빛"), ""), (65_535 - 2058) / 3);
    assert_eq!(left(Line::message("moon"), ""), (65_535 - 2056) / 3);
    assert_eq!(left(Line::message("달빛"), "--encoding cp949"), (65_535 - 2056) / 2);
}

#[test]
fn each_string_is_read_as_remastered_reads_it_with_two_exceptions() {
    let lines = [
        Line::message("달빛 아래에서 만나요").stored_as(Charset::Cp949),
        Line::message("마린"),
        Line::message("café au lait").stored_as(Charset::Cp1252),
        Line::message("plain"),
        Line { cut: 1, ..Line::message("마린과") },
        Line::message("6000킬").stored_as(Charset::Cp949),
    ];
    let entries = &report(&Map::of(lines).scx())["entries"];
    assert_eq!(
        column(entries, "encoding"),
        json!(["cp949", "utf-8", "cp1252", "ascii", "utf-8", "cp949"])
    );
    assert_eq!(
        column(entries, "text"),
        json!(["달빛 아래에서 만나요", "마린", "café au lait", "plain", "마린\u{FFFD}", "6000킬"])
    );
}

#[test]
fn a_code_page_replaces_both_fallbacks() {
    let sandbox =
        Sandbox::with_map(Map::of([Line::message("月光之下").stored_as(Charset::Gbk)]).scx());
    let entry = &sandbox.report("map.scx --codepage gbk")["entries"][0];
    assert_eq!((&entry["text"], &entry["encoding"]), (&json!("月光之下"), &json!("gbk")));
}

#[test]
fn shared_text_is_charged_once_and_a_sound_path_is_not_converted() {
    let ending = Line { shares_from: Some(7), ..Line::new(Use::Unit, "") };
    let report = report(
        &Map::of([Line::message("달빛 등대"), ending, Line::new(Use::Sound, "달.wav")]).scx(),
    );
    assert_eq!(column(&report["entries"], "text"), json!(["달빛 등대", "등대", "달.wav"]));
    assert_eq!(column(&report["entries"], "cost"), json!([14, 0, 8]));
    assert_eq!(report["budget"]["projected"], json!({"stored": 2073, "utf8": 2073, "cp949": 2069}));
}

#[test]
fn a_use_in_the_game_claims_a_string_before_an_editors() {
    let shared = Line { also: Some(Use::Message), gap: 5, ..Line::new(Use::Location, "마을") };
    let breakdown =
        &report(&Map::of([shared, Line::new(Use::None, "a")]).scx())["budget"]["breakdown"];
    assert_eq!(
        column(breakdown, "category"),
        json!(["offset-table", "trigger-text", "gaps", "unused"])
    );
    assert_eq!(column(breakdown, "bytes"), json!([2050, 7, 6, 2]));
}

#[test]
fn a_payload_is_not_text() {
    let report = report(&Map { payload: 100_000, ..Map::saying(&["달빛"]) }.strx().scx());
    assert_eq!(
        report["table"],
        json!({"kind": "STRx", "section_bytes": 104_108, "slots": 1024, "payload_bytes": 100_000})
    );
    assert_eq!(report["budget"]["used"], 2058);
}

#[test]
fn wrapped_offsets_give_the_text_that_was_written() {
    let map = Map::filled(Charset::Utf8, 80_000);
    let (wrapped, whole) = (report(&map.scx()), report(&map.strx().scx()));
    assert_eq!(wrapped["entries"], whole["entries"]);
    assert_eq!(wrapped["table"]["payload_bytes"], 0);
}

#[test]
fn who_can_read_the_text() {
    let reasons = |map: Map| report(&map.scx())["compatibility"]["reasons"].clone();
    let korean = Map::saying(&["달빛"]);
    assert_eq!(reasons(Map { encoding: Charset::Cp949, ..korean.clone() }), json!([]));
    assert_eq!(reasons(Map::of([Line::new(Use::Comment, "달빛")])), json!([]));
    assert_eq!(reasons(korean.clone()), json!(["utf8-text"]));
    assert_eq!(
        reasons(Map { payload: 4800, ..korean }.strx()),
        json!(["strx", "version", "utf8-text", "eud-payload"])
    );
}
