//! Any bytes as a bare scenario. Its plan never saves more than the table has.

#![no_main]

use strlint::Step::{Comments, Cp949, Duplicates, Gaps, Locations, SpareSlots, Switches, Unused};

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    if let Ok(report) = strlint::check("map.chk", file, &Default::default()) {
        let plan = report
            .plan(&[Gaps, Unused, Duplicates, Comments, Locations, Switches, SpareSlots, Cp949]);
        assert!(plan.iter().map(|saving| saving.bytes).sum::<i64>() <= report.used() as i64);
    }
});
