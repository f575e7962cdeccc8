//! Any bytes as a scenario's one compressed sector: a mask of methods, and their stream.

#![no_main]

#[allow(dead_code, unused_imports)]
#[path = "../../builder/mod.rs"]
mod builder;

use self::builder::Archive;

libfuzzer_sys::fuzz_target!(|sector: &[u8]| {
    let file = Archive::of_sectors(&[sector.to_vec()], 6).bytes();
    let _ = strlint::lint::check("map.scx", &file, &Default::default());
});
