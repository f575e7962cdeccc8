//! The budget in a few words, for a status bar and for the top of a text.

use lsp_types::{CodeLens, Command};
use serde::Serialize;
use strlint::lang::Num;
use strlint::lint::{Fullness, Report, Target};
use strlint::text::Encoding;
use strlint::words::{reports, terms};

use super::words as say;

#[derive(Clone, PartialEq, Serialize)]
pub struct Gauge {
    text: String,
    detail: String,
    state: Fullness,
}

impl Gauge {
    pub fn of_map(report: &Report) -> Self {
        let (size, settings, lang) =
            (report.budget.tightest(), &report.settings, report.settings.lang);
        let fullness = report.fullness(size);
        let state = match fullness {
            Fullness::Over if settings.target == Target::Str => Fullness::Over,
            Fullness::Near => Fullness::Near,
            _ if settings.budget.is_some_and(|budget| size.used > budget) => Fullness::Near,
            _ => Fullness::Fits,
        };
        let share = reports::share_of_limit(lang, Num(size.used), Num(size.limit), size.percent());
        let detail = match fullness {
            Fullness::Unlimited => reports::compiled_text(lang, lang.bytes(size.used)),
            _ => format!("{share}, {}", terms::judged_as(settings.encoding, lang)),
        };
        Self { text: terms::room(size, fullness, lang), detail, state }
    }

    pub(super) fn of_copy(copy: &Report, original: &Report) -> Self {
        let (size, lang) = (copy.budget.size(), copy.settings.lang);
        let share = reports::share_of_limit(lang, Num(size.used), Num(size.limit), size.percent());
        let share = match copy.settings.encoding {
            Encoding::Stored => share,
            judged => format!("{share}, {}", terms::judged_as(judged, lang)),
        };
        let detail = say::new_map(lang, share, Num(original.budget.size().used));
        let is_written = copy.document().origin.refusal.is_none();
        let gauge = Self::of_map(copy);
        if is_written { Self { detail, ..gauge } } else { gauge }
    }

    pub fn lens(&self) -> CodeLens {
        let title = format!("{} · {}", self.text, self.detail);
        CodeLens { command: Some(Command { title, ..Command::default() }), ..CodeLens::default() }
    }
}
