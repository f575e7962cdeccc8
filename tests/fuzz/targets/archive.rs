//! Any bytes behind an archive's signature.

#![no_main]

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    if file.windows(4).any(|window| window == b"MPQ\x1A") {
        let _ = strlint::lint::check("map.scx", file, &Default::default());
    }
});
