//! The progress bar of a long run.

use indicatif::{ProgressBar, ProgressStyle};
use strlint::report::View;

/// It draws on standard error, and only if that is a terminal.
pub fn bar(steps: usize, view: &View) -> ProgressBar {
    let bar = if view.quiet { ProgressBar::hidden() } else { ProgressBar::new(steps as u64) };
    bar.with_style(ProgressStyle::default_bar().progress_chars("█░"))
}
