//! Any bytes as a `.tbl`. Its size is the file's, and each entry is what lies at its offset.

#![no_main]

use serde_json::Value;
use strlint::report::Format;

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    let Ok(report) = strlint::lint::check("stat_txt.tbl", file, &Default::default()) else {
        return;
    };
    let json: Value = serde_json::from_str(&engine::render(&report, Format::Json)).unwrap();
    let table = &json["maps"][0];
    if table["table"]["kind"] != "TBL" {
        return;
    }
    assert!(
        !engine::render(&report, Format::Human).contains(|c: char| c.is_control() && c != '\n')
    );
    assert_eq!(report.used(), file.len());

    let number = |value: &Value| value.as_u64().unwrap() as usize;
    for entry in table["entries"].as_array().unwrap() {
        let (id, start) = (number(&entry["id"]), number(&entry["offset"]));
        assert_eq!((start as u16).to_le_bytes(), file[2 * id..2 * id + 2]);
        let end = start + number(&entry["bytes"]["stored"]);
        assert_eq!(file[end], 0);
    }
});
