//! Whatever `fix` accepts passes its own verification, saves its plan, and saves it only once.

#![no_main]

use strlint::budget::Step::{self, Cp949, Utf8};
use strlint::lint::Report;

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    let choice = file.last().copied().unwrap_or(0);
    let optional = Step::DROPS.into_iter().chain([Cp949, Utf8]).enumerate();
    let mut steps = Step::LOSSLESS.to_vec();
    steps.extend(optional.filter(|(bit, _)| choice >> bit & 1 == 0).map(|(_, step)| step));

    let fixed = match engine::fix(file, &steps) {
        Ok(Some(fixed)) => fixed,
        Ok(None) => return,
        Err(error) => return assert_ne!(error.code(), "verification-failed"),
    };
    let check = |file: &[u8]| strlint::lint::check("map.scx", file, &Default::default()).unwrap();
    let (before, after) = (check(file), check(&fixed));
    assert_eq!(before.used() as i64 - after.used() as i64, saved(&before, &steps));
    // What is in doubt depends on a map's other strings, so a conversion may find more to do.
    steps.retain(|step| ![Cp949, Utf8].contains(step));
    assert_eq!(saved(&after, &steps), 0);
});

fn saved(report: &Report, steps: &[Step]) -> i64 {
    report.budget.plan(steps).savings.iter().map(|saving| saving.bytes).sum()
}
