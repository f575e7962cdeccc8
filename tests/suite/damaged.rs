//! A damaged table or a half-written scenario never passes, and `fix` never harms its text.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use serde_json::{Value, json};

use crate::builder::{Archive, Charset, Line, Map, Use, story};
use crate::sandbox::{column, report, rules, seeded};

/// Unused text up to just short of the limit, so that the lines behind it wrap and a fix fits.
fn wrapping(late: impl IntoIterator<Item = Line>) -> Map {
    let early = [Line::message("첫 대사"), Line::new(Use::None, "a".repeat(63_400))];
    Map::of(early.into_iter().chain([Line::message("가".repeat(40))]).chain(late))
}

fn late_texts(file: &[u8]) -> Vec<Value> {
    let entries = report(file)["entries"].take();
    let late = entries.as_array().unwrap().iter().filter(|entry| entry["id"].as_u64() > Some(3));
    late.map(|entry| entry["text"].clone()).collect()
}

fn fix(file: &[u8]) -> Result<Vec<u8>, &'static str> {
    crate::engine::fix(file, &[]).map(Option::unwrap).map_err(|error| error.code())
}

#[test]
fn stray_bytes_do_not_defeat_recovery() {
    let strays = [vec![0], vec![0; 255], b"left over".to_vec(), vec![0xFF, 0, 1]];
    for (stray, eud_trigger) in strays.into_iter().zip([false, true, false, true]) {
        let late = [Line { stray, ..Line::message("진짜 결말") }, Line::message("끝".repeat(900))];
        let file = Map { eud_trigger, ..wrapping(late) }.chk();
        assert_eq!(rules(&report(&file))[0], "wrapped-offsets");
        assert_eq!(report(&file)["table"]["payload_bytes"], 0);
        let mended = if eud_trigger { file } else { fix(&file).unwrap() };
        assert_eq!(late_texts(&mended), [json!("진짜 결말"), json!("끝".repeat(900))]);
    }
}

#[test]
fn text_behind_a_gap_too_long_to_cross_is_reported_and_never_dropped() {
    let late = [Line { gap: 3000, ..Line::message("진짜 결말") }, Line::message("끝")];
    let file = wrapping(late).chk();
    assert_eq!(report(&file)["diagnostics"][0]["string_ids"], json!([4, 5]));
    assert_eq!(fix(&file), Err("stranded-text"));
}

#[test]
fn a_second_id_on_a_wrapped_string_gets_its_text_or_stops_the_fix() {
    let sharing = |from, with| {
        let second = Line { shares_from: Some(from), shares_with: Some(with), ..Line::default() };
        wrapping([Line::message("b".repeat(2500)), Line::message("진짜 결말"), second]).chk()
    };
    assert_eq!(late_texts(&sharing(0, 5))[2], "진짜 결말");
    let mended = report(&fix(&sharing(0, 5)).unwrap());
    assert_eq!(mended["entries"][3]["uses"].as_array().unwrap().len(), 2);

    // As they stand, these offsets are an ending of an early string, and the start of one.
    assert_eq!(late_texts(&sharing(7, 5))[2], "결말");
    for file in [sharing(7, 5), sharing(0, 1)] {
        assert_eq!(rules(&report(&file))[0], "wrapped-offsets");
        assert_eq!(fix(&file), Err("stranded-text"));
    }
}

#[test]
fn only_code_behind_eud_triggers_is_a_payload() {
    let old_text = (0..40).map(|number| story::line(number) + "\0\x04\0").collect::<String>();
    let code = crate::builder::Trigger::eud().bytes.repeat(2);
    for (tail, eud_trigger, is_payload) in [
        (vec![0; 5000], true, false),
        (old_text.as_bytes()[1..].to_vec(), true, false),
        (Charset::Cp949.encode(&old_text), true, false),
        (code.clone(), false, false),
        (code[..2399].to_vec(), true, false),
        ([vec![0; 50_000], code].concat(), true, true),
    ] {
        let len = tail.len();
        let report = report(&Map { tail, eud_trigger, ..Map::filled(Charset::Utf8, 0xFFFF) }.chk());
        assert_eq!(report["table"]["payload_bytes"], if is_payload { len } else { 0 });
        assert_eq!(rules(&report)[0], if is_payload { "eud-payload" } else { "str-overflow" });
    }
}

#[test]
fn a_half_written_scenario_fails_and_loses_no_text() {
    let whole = story::sample().chk();
    let start_of = |name: &[u8]| memchr::memmem::find(&whole, name).unwrap();
    let zeroed = |from: usize| [&whole[..from], &vec![0; whole.len() - from]].concat();
    for scenario in [
        whole[..start_of(b"SPRP")].to_vec(),
        whole[..start_of(b"TRIG") + 5000].to_vec(),
        zeroed(start_of(b"TRIG") + 5000),
        zeroed(start_of(b"TRIG") + 2),
        zeroed(start_of(b"MRGN") + 100),
    ] {
        for file in [Archive::of(scenario.clone()).bytes(), scenario] {
            let report = report(&file);
            assert_eq!(rules(&report)[0], "incomplete-scenario");
            assert!(
                !column(&report["budget"]["breakdown"], "category").to_string().contains("unused")
            );
            assert_eq!(fix(&file), Err("incomplete-scenario"));
        }
    }
}

prop_compose! {
    fn late_line()(
        number in 0..5000_usize,
        repeats in 0..3_usize,
        stray in prop::option::weighted(0.2, prop::collection::vec(select(&[0, 0, b'x', 0xB0][..]), 1..=255)),
        shares in prop::option::weighted(0.04, (any::<Index>(), any::<bool>())),
    ) -> (Line, Option<(Index, bool)>) {
        let text = format!("{number} {}", story::line(number).repeat(repeats));
        (Line { stray: stray.unwrap_or_default(), ..Line::message(text) }, shares)
    }
}

prop_compose! {
    /// A table past the limit, and the text that each of its messages was meant to show.
    fn past_the_limit()(
        filler in 58_000..63_480_usize,
        late in prop::collection::vec(late_line(), 70..90),
        tail in select(vec![vec![], vec![0; 3000], b"old text\0".to_vec()]),
        eud_trigger in prop::bool::weighted(0.2),
    ) -> (Map, Vec<String>) {
        let mut lines = vec![Line::message("첫 대사"), Line::new(Use::None, "a".repeat(filler))];
        for (line, shares) in late {
            let Some((which, is_whole)) = shares else {
                lines.push(line);
                continue;
            };
            // Any message as a whole, or the ending of the one before.
            let index = if is_whole { which.index(lines.len()) } else { lines.len() - 1 };
            let index = if index == 1 { 0 } else { index };
            let from = if is_whole { 0 } else { lines[index].text.find(' ').unwrap_or(0) };
            let text = &lines[index].text[from..];
            lines.push(Line { shares_from: Some(from), shares_with: Some(index + 1), ..Line::message(text) });
        }
        let meant = lines.iter().filter(|line| line.usage == Use::Message).map(|line| line.text.clone());
        (Map { tail, eud_trigger, ..Map::of(lines.clone()) }, meant.collect())
    }
}

#[test]
fn a_table_past_the_limit_never_passes_and_is_mended_or_refused() {
    let written = std::cell::Cell::new(0);
    proptest!(seeded(), |((map, meant) in past_the_limit())| {
        let (file, mut settings) = (map.chk(), strlint::lint::Settings::default());
        settings.target = strlint::lint::Target::Remastered;
        prop_assert_ne!(strlint::lint::check("map.chk", &file, &settings).unwrap().count(strlint::lint::Severity::Error), 0);
        match fix(&file) {
            Ok(mended) => {
                prop_assert_eq!(crate::reader::messages(&mended), meant);
                written.set(written.get() + 1);
            }
            Err(code) => prop_assert!(["stranded-text", "eud-triggers"].contains(&code), "{code}"),
        }
    });
    assert!(written.get() > 30, "only {} were mended", written.get());
}
