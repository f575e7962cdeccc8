//! Any bytes as an edited file. It is refused for a cause of its own, or gives a map whose
//! strings say what its lines do.

#![no_main]

#[allow(dead_code)]
#[path = "../edited_files.rs"]
mod edited_files;

use strlint::report::Format;

use self::edited_files::{MAP, file_of};

libfuzzer_sys::fuzz_target!(
    // If the map itself were refused, every input would pass.
    init: assert!(engine::import(MAP, b"1\ttitle").unwrap().is_some()),
    |edited: &[u8]| check(&file_of(edited))
);

fn check(edited: &[u8]) {
    let copy = match engine::import(MAP, edited) {
        Ok(Some(copy)) => copy,
        Ok(None) => return assert!(edited.len() > 1000),
        Err(error) => {
            assert!(!error.to_string().contains(char::is_control));
            return assert_ne!(error.code(), "verification-failed");
        }
    };
    let report = strlint::lint::check("map.chk", &copy, &Default::default()).unwrap();
    let json: serde_json::Value =
        serde_json::from_str(&engine::render(&report, Format::Json)).unwrap();
    let entries = json["maps"][0]["entries"].as_array().unwrap();
    assert_eq!(entries.last().unwrap()["text"], "a.wav");

    // An anchor may send a line to another string than its id's.
    let lines = str::from_utf8(edited)
        .ok()
        .filter(|it| !it.contains('@'))
        .unwrap_or_default()
        .split(['\r', '\n']);
    let is_plain =
        |text: &&str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_alphanumeric());
    if let Some(title) = lines.filter_map(|line| line.strip_prefix("1\t")).find(is_plain) {
        assert_eq!(entries[0]["text"], title);
    }
}
