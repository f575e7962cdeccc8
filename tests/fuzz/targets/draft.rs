//! Any bytes as a draft. It never makes room.

#![no_main]

use std::sync::LazyLock;

use strlint::{Encoding, Report, Settings};

static MAPS: LazyLock<[Report; 2]> = LazyLock::new(|| {
    [Encoding::Utf8, Encoding::Cp949].map(|encoding| {
        let mut settings = Settings::default();
        settings.encoding = encoding;
        strlint::check("map.chk", b"STR \x09\0\0\0\x02\0\x07\0\x06\0\0a\0", &settings).unwrap()
    })
});

libfuzzer_sys::fuzz_target!(|draft: &[u8]| {
    for map in &*MAPS {
        assert!(map.left_after(draft).ok().is_none_or(|left| left <= map.left()));
    }
});
