//! The engine's main jobs in one call each, for the tests, the benchmark and the fuzzers.

use strlint::budget::Step;
use strlint::edited::EditedMap;
use strlint::edits::{self, Edits, ImportOptions};
use strlint::error::Result;
use strlint::lint::{Report, Settings, check};
use strlint::report::{Checked, Format, View, render};

/// What `strlint MAP --budget` prints in this format, without colour.
pub fn render(report: &Report, format: Format) -> String {
    let view = View { format, lang: report.settings.lang, budget: true, ..View::default() };
    let text =
        render::alone(&Checked { name: &report.name, result: Ok(report), change: None }, &view);
    if format == Format::Human { anstream::adapter::strip_str(&text).to_string() } else { text }
}

/// The verified copy after the lossless steps and these, or `None` if it would not fit STR.
pub fn fix(file: &[u8], steps: &[Step]) -> Result<Option<Vec<u8>>> {
    copy(file, check("map.scx", file, &Settings::default())?, Edits::new(), steps)
}

/// Conflicts are skipped, and a bare file goes by its ids.
pub fn import(file: &[u8], edited: &[u8]) -> Result<Option<Vec<u8>>> {
    let original = check("map.scx", file, &Settings::default())?;
    let options = ImportOptions { skips_conflicts: true, by_id: true };
    let edits = edits::import(edited, original.document(), Default::default(), options)?.edits;
    copy(file, original, edits, &[])
}

fn copy(file: &[u8], original: Report, edits: Edits, steps: &[Step]) -> Result<Option<Vec<u8>>> {
    Ok(EditedMap::new(original.into(), edits, steps).write(file)?.map(|new| new.file))
}
