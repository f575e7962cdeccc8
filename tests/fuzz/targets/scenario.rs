//! Any bytes as a bare scenario. The report agrees with a second reading of its table, and the
//! plan with the table that `fix` writes.

#![no_main]

#[path = "../plain_table.rs"]
mod plain_table;

use serde_json::Value;
use strlint::budget::Step;
use strlint::lint::Report;
use strlint::report::Format;

use self::plain_table::PlainTable;

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    let Ok(report) = strlint::lint::check("map.chk", file, &Default::default()) else { return };
    let saved: i64 =
        report.budget.plan(&Step::SAVINGS).savings.iter().map(|saving| saving.bytes).sum();
    let Some(table) = PlainTable::find(file) else { return };
    compare(&report, &table);

    if let Ok(Some(fixed)) = engine::fix(file, &Step::SAVINGS) {
        let written = PlainTable::find(&fixed).expect("a plain table stays plain");
        assert_eq!(table.size_as_str as i64 - written.size_as_str as i64, saved);
    }
});

fn compare(report: &Report, table: &PlainTable) {
    let json: Value = serde_json::from_str(&engine::render(report, Format::Json)).unwrap();
    let map = &json["maps"][0];
    let number = |value: &Value| value.as_u64().unwrap() as usize;
    assert_eq!(report.used() + number(&map["table"]["payload_bytes"]), table.size_as_str);

    let strings = map["entries"].as_array().unwrap().iter();
    let lengths: Vec<_> =
        strings.map(|string| (number(&string["id"]), number(&string["bytes"]["stored"]))).collect();
    assert_eq!(lengths, table.lengths);
}
