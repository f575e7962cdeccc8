//! What holds for every map.

use std::collections::BTreeMap;

use proptest::prelude::*;
use proptest::sample::{Index, select, subsequence};
use serde_json::Value;
use strlint::budget::{Draft, Fit, Step};
use strlint::lang::Lang;
use strlint::lint::Settings;
use strlint::report::Format;
use strlint::text::Encoding;

use crate::builder::archive::SCENARIO;
use crate::builder::{Archive, Charset, Line, Map, Member, Packing, Table, Use};
use crate::reader;
use crate::sandbox::{report, report_with, seeded};

const LOSSLESS: [Step; 3] = [Step::Gaps, Step::Unused, Step::Duplicates];
const DROPS: [(Step, &str); 4] = [
    (Step::Comments, "comment"),
    (Step::Locations, "location-name"),
    (Step::Switches, "switch-name"),
    (Step::SpareSlots, ""),
];

/// Few texts, so that duplicates are common, and each awkward in its own way.
const TEXTS: &[&str] = &[
    "",
    "a",
    "달빛",
    "달빛 등대",
    "등대",
    "마린",
    "6000킬",
    "45°",
    "달🌙",
    "café",
    "“a”",
    "\x04\r\n",
    "\u{1103}\u{1161}",
];
const USES: &[Use] = &[
    Use::Message,
    Use::Message,
    Use::Title,
    Use::Force,
    Use::Unit,
    Use::Location,
    Use::Switch,
    Use::Sound,
    Use::Comment,
    Use::Briefing,
    Use::NextScenario,
    Use::None,
];

prop_compose! {
    fn line()(
        text in select(TEXTS),
        usage in select(USES),
        also in prop::option::weighted(0.2, select(USES)),
        encoding in select(&[Charset::Utf8, Charset::Cp949, Charset::Cp1252][..]),
        cut in prop::bool::weighted(0.05),
        shares_from in prop::option::weighted(0.15, 0..8_usize),
        gap in select(&[0, 0, 0, 0, 3][..]),
    ) -> Line {
        Line { text: text.to_owned(), usage, also, encoding: Some(encoding), cut: cut.into(), shares_from, gap, ..Line::default() }
    }
}

prop_compose! {
    fn map()(
        strings in prop::collection::vec(line(), 0..14),
        slots in 0..20_usize,
        table in select(&[Table::Str, Table::StrX][..]),
        show_id in prop::option::weighted(0.2, 1..25_u32),
    ) -> Map {
        Map { slots: Some(slots), table, show_id, ..Map::of(strings) }
    }
}

prop_compose! {
    /// An archive or a bare scenario with a few bytes changed.
    fn damaged()(
        map in map(),
        packing in prop::option::of(select(&[Packing::Stored, Packing::Pkware, Packing::Zlib][..])),
        edits in prop::collection::vec((any::<Index>(), select(&[0, 1, 0x7F, 0x80, 0xFF][..])), 1..5),
    ) -> Vec<u8> {
        let chk = map.sections().without(b"MTXM").without(b"UNIx").without(b"MRGN").without(b"WAV ").bytes();
        let mut file = packing.map_or(chk.clone(), |packing| Archive::holding([Member { packing, ..Member::new(SCENARIO, chk) }]).bytes());
        for (number, (at, value)) in edits.into_iter().enumerate() {
            // The first lands among the headers and offsets.
            let at = at.index(if number == 0 { 64 } else { file.len() });
            file[at] = value;
        }
        file
    }
}

fn judged_as(encoding: Encoding) -> Settings {
    Settings { encoding, ..Settings::default() }
}

fn any_encoding() -> impl Strategy<Value = Encoding> {
    select(&[Encoding::Stored, Encoding::Utf8, Encoding::Cp949][..])
}

fn total(rows: &Value) -> i64 {
    rows.as_array().unwrap().iter().map(|row| row["bytes"].as_i64().unwrap()).sum()
}

/// What each place shows, read from a bare scenario by Remastered's rule without exceptions.
fn shown(chk: &[u8], dropped: &[&str]) -> BTreeMap<String, String> {
    let (report, sections) = (report(chk), crate::builder::Sections::parse(chk));
    let mut shown = BTreeMap::new();
    for entry in report["entries"].as_array().unwrap() {
        let bytes = reader::string(&sections, entry["id"].as_u64().unwrap() as usize);
        let text = reader::decode(bytes);
        for place in entry["uses"]
            .as_array()
            .unwrap()
            .iter()
            .filter(|place| !dropped.contains(&place["kind"].as_str().unwrap()))
        {
            shown.insert(
                place.to_string(),
                if place["kind"] == "sound-path" { format!("{bytes:?}") } else { text.to_string() },
            );
        }
    }
    shown
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn the_breakdown_adds_up_and_no_byte_is_saved_twice(map in map(), encoding in any_encoding()) {
        let budget = &report_with(&map.chk(), &judged_as(encoding))["budget"];
        prop_assert_eq!(total(&budget["breakdown"]), budget["used"].as_i64().unwrap());
        prop_assert!(total(&budget["savings"]) < budget["used"].as_i64().unwrap());
        if encoding == Encoding::Stored {
            let converts = budget["savings"].as_array().unwrap().iter().any(|step| step["kind"] == "cp949");
            let shortens = budget["savings"].as_array().unwrap().iter().any(|step| step["kind"] == "carriage-returns");
            let steps: Vec<_> = DROPS.iter().map(|drop| drop.0).chain(converts.then_some(Step::Cp949)).chain(shortens.then_some(Step::CarriageReturns)).collect();
            let smallest = crate::engine::fix(&map.chk(), &steps).unwrap().unwrap();
            let really_saved = budget["used"].as_i64().unwrap() - report(&smallest)["table"]["section_bytes"].as_i64().unwrap();
            prop_assert_eq!(total(&budget["savings"]), really_saved);
        }
    }

    #[test]
    fn a_fix_saves_its_plan_once_and_changes_no_text(
        map in map(),
        drops in subsequence(&DROPS[..], 0..=4),
        conversion in prop::option::of(select(&[Step::Cp949, Step::Utf8][..])),
    ) {
        let steps: Vec<_> = LOSSLESS.into_iter().chain(drops.iter().map(|drop| drop.0)).chain(conversion).collect();
        let check = |file: &[u8]| strlint::lint::check("map.scx", file, &Settings::default()).unwrap();
        let fix = |file: &[u8]| crate::engine::fix(file, &steps).unwrap().unwrap();
        let (before, after) = (map.chk(), fix(&map.chk()));

        let planned: i64 = check(&before).budget.plan(&steps).savings.iter().map(|saving| saving.bytes).sum();
        prop_assert_eq!(check(&before).used() as i64 - check(&after).used() as i64, planned);
        prop_assert_eq!(check(&fix(&after)).used(), check(&after).used());
        let dropped: Vec<_> = drops.iter().map(|drop| drop.1).collect();
        prop_assert_eq!(shown(&after, &[]), shown(&before, &dropped));
        let mut of_archive = report(&fix(&map.scx()));
        // Only an archive shows which sounds are missing.
        of_archive["diagnostics"].as_array_mut().unwrap().retain(|it| it["rule"] != "missing-sound");
        prop_assert_eq!(of_archive, report(&after));
    }

    #[test]
    fn a_damaged_file_is_refused_or_reported_as_text(file in damaged(), encoding in any_encoding(), lang in select(&[Lang::En, Lang::Ko][..])) {
        let mut settings = judged_as(encoding);
        settings.lang = lang;
        if let Ok(report) = strlint::lint::check("map.scx", &file, &settings) {
            for format in [Format::Human, Format::Concise, Format::Json, Format::Github, Format::Html, Format::Sarif, Format::Markdown] {
                prop_assert!(!crate::engine::render(&report, format).contains(|c: char| c.is_control() && c != '\n'));
            }
            let budget = &report_with(&file, &settings)["budget"];
            prop_assert_eq!(total(&budget["breakdown"]), report.used() as i64);
        }
        let refusal = crate::engine::fix(&file, &[Step::Comments, Step::SpareSlots, Step::Cp949]).err();
        prop_assert_ne!(refusal.map(|error| error.code()), Some("verification-failed"));
    }

    #[test]
    fn a_draft_never_costs_more_than_it_has_bytes_and_lines(draft in r"[<>\\0-9a-fnrt가\r\n ]{0,40}") {
        let report = strlint::lint::check("map.scx", &Map::default().chk(), &Settings::default()).unwrap();
        match Draft::parse("", draft.as_bytes()) {
            Ok(lines) => prop_assert!(Fit::new(&report.budget, report.budget.encoding, None, &[lines]).cost <= draft.len() + 1),
            Err(error) => prop_assert_eq!((error.code(), draft.contains("<00>")), ("draft-nul", true)),
        }
    }
}
