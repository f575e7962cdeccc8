//! Every place that refers to a string, and the tricks that protectors play on sections.

use serde_json::{Value, json};

use crate::builder::sections::{header, put, table};
use crate::builder::{Line, Map, Sections, Trigger, Use};
use crate::sandbox::{column, report};

fn first_uses(report: &Value) -> Value {
    report["entries"]
        .as_array()
        .unwrap()
        .iter()
        .map(|entry| entry["uses"][0]["kind"].clone())
        .collect()
}

fn with_triggers(map: &Map, triggers: &[Trigger]) -> Sections {
    triggers.iter().fold(map.sections().without(b"TRIG"), |sections, trigger| {
        sections.with(b"TRIG", trigger.bytes.clone())
    })
}

#[test]
fn every_kind_of_use_is_found() {
    let kinds = [
        (Use::Title, "map-title"),
        (Use::Description, "map-description"),
        (Use::Force, "force-name"),
        (Use::Unit, "unit-name"),
        (Use::Location, "location-name"),
        (Use::Switch, "switch-name"),
        (Use::Sound, "sound-path"),
        (Use::Message, "trigger-text"),
        (Use::Comment, "comment"),
        (Use::Briefing, "briefing-text"),
        (Use::NextScenario, "next-scenario"),
    ];
    let report = report(&Map::of(kinds.map(|(usage, name)| Line::new(usage, name))).chk());
    assert_eq!(first_uses(&report), column(&report["entries"], "text"));
}

#[test]
fn only_actions_with_text_hold_an_id() {
    let map = Map::of([Line::new(Use::None, "a")]);
    let holds_text = |&code: &u8| {
        let mut trigger = Trigger::new();
        put(trigger.push(code, 0), 4, &[1]);
        first_uses(&report(&with_triggers(&map, &[trigger]).bytes()))[0] != Value::Null
    };
    let codes: Vec<_> = (1..60).filter(holds_text).collect();
    assert_eq!(codes, [7, 9, 12, 17, 18, 19, 20, 21, 33, 34, 35, 36, 37, 41, 47]);
}

#[test]
fn repeated_trigger_sections_are_appended_and_a_disabled_blank_ends_nothing() {
    let mut second = Trigger::new();
    second.push(0, 0)[28] = 0x02;
    second.push(Trigger::DISPLAY_TEXT, 1);
    let report = report(
        &with_triggers(&Map::of([Line::new(Use::None, "a")]), &[Trigger::new(), second]).bytes(),
    );
    assert_eq!(
        report["entries"][0]["uses"],
        json!([{"kind": "trigger-text", "index": 1, "action": 1, "briefing": false}])
    );
}

#[test]
fn a_trigger_is_named_by_number_title_and_owners() {
    let mut sections =
        Map::of([Line::message("a"), Line::new(Use::Comment, "\x04시작"), Line::message("b")])
            .sections();
    for owner in [1, 2, 6, 19] {
        sections.body(b"TRIG")[2400 + Trigger::OWNERS_AT + owner] = 1;
    }
    let labels = column(&report(&sections.bytes())["triggers"], "label");
    assert_eq!(labels, json!(["trigger 2 \"<04>시작\" (Force 2, P1-3,7)", "trigger 1 (P1)"]));
}

#[test]
fn the_table_is_strx_or_else_the_last_that_holds_its_count() {
    let texts = |sections: Sections| column(&report(&sections.bytes())["entries"], "text");
    let other = || table(2, 1, [4].into_iter(), b"later\0");
    let first = Map::saying(&["first"]);
    assert_eq!(texts(first.sections().with(b"STR ", other()).with(b"STR ", [1])), json!(["later"]));
    assert_eq!(texts(first.strx().sections().with(b"STR ", other())), json!(["first"]));
}

#[test]
fn an_irregular_table_counts_only_what_is_referenced() {
    let mut sections = Map::of([Line::message("shown"), Line::new(Use::None, "junk")]).sections();
    put(sections.body(b"STR "), 0, &u16::MAX.to_le_bytes());
    let report = report(&sections.bytes());
    assert_eq!(column(&report["entries"], "text"), json!(["shown"]));
    assert_eq!(
        (&report["budget"]["used"], &report["budget"]["savings"]),
        (&json!(2062), &json!([]))
    );
}

#[test]
fn a_section_hidden_in_another_is_reached_by_a_backward_jump() {
    let hidden =
        [Sections::default().with(b"SPRP", [1, 0, 0, 0]).bytes(), header(b"SKIP", 8)].concat();
    let visible = Map::of([Line::new(Use::None, "a")])
        .sections()
        .without(b"SPRP")
        .with(b"JUNK", hidden)
        .bytes();
    assert_eq!(
        first_uses(&report(&[visible, header(b"JUMP", -28)].concat())),
        json!(["map-title"])
    );
}

#[test]
fn a_last_section_that_overruns_or_jumps_off_the_start_is_harmless() {
    for ending in [header(b"STUB", i32::MAX), header(b"ISOM", i32::MIN), vec![1, 2, 3]] {
        assert_eq!(report(&[Map::saying(&["a"]).chk(), ending].concat())["budget"]["used"], 2053);
    }
}
