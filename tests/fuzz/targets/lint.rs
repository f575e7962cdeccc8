//! The whole lint with each renderer. Nothing unprintable gets out, and the breakdown adds up.

#![no_main]

use serde_json::Value;
use strlint::lang::Lang;
use strlint::lint::Settings;
use strlint::report::Format;
use strlint::text::Encoding;
use strum::VariantNames;

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    // The last byte chooses the settings, so that a seed stays an ordinary map.
    let choice = usize::from(file.last().copied().unwrap_or(0));
    let settings = Settings {
        encoding: [Encoding::Stored, Encoding::Utf8, Encoding::Cp949][choice % 3],
        lang: [Lang::En, Lang::Ko][choice / 3 % 2],
        codepage: ["", "", "gbk", "shift_jis", "cp1251"][choice / 6 % 5].parse().ok(),
        ..Settings::default()
    };
    let Ok(report) = strlint::lint::check("map.scx", file, &settings) else { return };

    for name in Format::VARIANTS {
        let format = name.parse().unwrap();
        let output = engine::render(&report, format);
        assert!(!output.contains(|c: char| c.is_control() && c != '\n'), "in {name}");
        match format {
            Format::Json => check_breakdown(&serde_json::from_str(&output).unwrap(), report.used()),
            Format::Sarif => {
                let log: Value = serde_json::from_str(&output).unwrap();
                let results = log["runs"][0]["results"].as_array().unwrap();
                assert_eq!(results.len(), report.diagnostics().len());
            }
            _ => {}
        }
    }
});

fn check_breakdown(json: &Value, used: usize) {
    let rows = json["maps"][0]["budget"]["breakdown"].as_array().unwrap();
    assert_eq!(rows.iter().map(|row| row["bytes"].as_u64().unwrap()).sum::<u64>(), used as u64);
}
