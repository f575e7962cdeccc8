//! The engine's main jobs in one call each, for the tests, the benchmark and the fuzzers.

use std::rc::Rc;

use strlint::advice::Site;
use strlint::budget::Step;
use strlint::edits::ImportOptions;
use strlint::error::Result;
use strlint::lint::{Order, Recipe, Report, Settings};
use strlint::release::Source;
use strlint::report::{Checked, Format, View, render};
use strlint::verdict::Verdict;

/// What `strlint MAP --budget` prints in this format, without colour.
pub fn render(report: &Report, format: Format) -> String {
    let view = View { format, lang: report.settings.lang, budget: true, ..View::default() };
    let map = Rc::new(report.under(&report.settings));
    let verdict = Verdict::new(&map, Vec::new(), Site::of(&report.name));
    let text = render::alone(&Checked::new(&report.name, Ok(&verdict)), &view);
    if format == Format::Human { anstream::adapter::strip_str(&text).to_string() } else { text }
}

/// The verified copy after the lossless steps and these, or `None` if it would not fit STR.
pub fn fix(file: &[u8], steps: &[Step]) -> Result<Option<Vec<u8>>> {
    copy(file, Recipe::default().with_steps(steps), None)
}

/// Conflicts are skipped, and a bare file goes by its ids.
pub fn import(file: &[u8], edited: &[u8]) -> Result<Option<Vec<u8>>> {
    let import = ImportOptions { skips_conflicts: true, by_id: true };
    copy(file, Recipe { import, ..Recipe::default() }, Some(edited))
}

fn copy(file: &[u8], recipe: Recipe, text: Option<&[u8]>) -> Result<Option<Vec<u8>>> {
    let source = Source::new("map.scx", file.to_vec(), &Settings::default())?;
    let release = source.release(Order { recipe, ..Order::default() }, Ok(text));
    let new = source.write(&release).map_err(|refusal| refusal.error)?;
    Ok(new.map(|new| new.file))
}
