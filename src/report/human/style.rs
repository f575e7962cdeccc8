//! The colours of a terminal's report.

use std::fmt::Display;

use anstyle::{AnsiColor, Style};

use crate::lint::{Fullness, Severity};

pub const BOLD: Style = Style::new().bold();
pub const DIM: Style = Style::new().dimmed();
pub const GOOD: Style = AnsiColor::Green.on_default();
pub const CLOSE: Style = AnsiColor::Yellow.on_default();
pub const BAD: Style = AnsiColor::Red.on_default();
pub const ADVICE: Style = AnsiColor::Cyan.on_default();

pub fn paint(style: Style, text: impl Display) -> String {
    format!("{style}{text}{style:#}")
}

pub fn severity_style(severity: Severity) -> Style {
    match severity {
        Severity::Error => BAD.bold(),
        Severity::Warning => CLOSE.bold(),
        Severity::Note => ADVICE.bold(),
    }
}

pub fn fullness_style(fullness: Fullness) -> Style {
    match fullness {
        Fullness::Fits | Fullness::Strx | Fullness::Unlimited => GOOD,
        Fullness::Source => Style::new(),
        Fullness::Near => CLOSE,
        Fullness::Over => BAD,
    }
}
