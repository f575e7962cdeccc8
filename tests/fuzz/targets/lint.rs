//! The whole lint with each renderer. Nothing unprintable gets out, and the breakdown adds up.

#![no_main]

use strlint::{Encoding, Format, Lang, Settings};

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    // The last byte chooses the settings, so that a seed stays an ordinary map.
    let choice = usize::from(file.last().copied().unwrap_or(0));
    let mut settings = Settings::default();
    settings.encoding = [Encoding::Stored, Encoding::Utf8, Encoding::Cp949][choice % 3];
    settings.lang = [Lang::En, Lang::Ko][choice / 3 % 2];
    settings.codepage = ["", "", "gbk", "shift_jis", "cp1251"][choice / 6 % 5].parse().ok();
    let Ok(report) = strlint::check("map.scx", file, &settings) else { return };

    for format in [Format::Human, Format::Concise, Format::Github, Format::Html] {
        assert!(!report.render(format).contains(|c: char| c.is_control() && c != '\n'));
    }
    let json: serde_json::Value = serde_json::from_str(&report.render(Format::Json)).unwrap();
    let rows = json["maps"][0]["budget"]["breakdown"].as_array().unwrap();
    assert_eq!(
        rows.iter().map(|row| row["bytes"].as_u64().unwrap()).sum::<u64>(),
        report.used() as u64
    );
});
