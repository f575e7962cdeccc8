//! Gives the budget in a few words, for a status bar and for the top of a text.

use lsp_types::{CodeLens, Command};
use serde::Serialize;
use strlint::edited::EditedMap;
use strlint::forecast::Forecast;
use strlint::lang::Num;
use strlint::lint::{Fullness, Report};
use strlint::report::RoomAndSize;

#[derive(Clone, PartialEq, Serialize)]
pub struct BudgetStatus {
    text: String,
    detail: String,
    state: Fullness,
}

impl BudgetStatus {
    pub fn of_map(report: &Report) -> Self {
        let RoomAndSize { room, size } = RoomAndSize::of(report);
        Self { text: room, detail: size, state: report.state() }
    }

    pub fn of_copy(map: &EditedMap) -> Self {
        let lang = map.original.settings.lang;
        let mut budget = Self::of_map(map.copy());
        if map.check_writable().is_ok() {
            budget.detail = new_map(lang, &budget.detail, Num(map.original.used()));
        }
        if let Some(forecast) = Forecast::of(map)
            && let Some(words) = forecast.words_unless_shortening(lang)
        {
            budget.detail += &format!(" · {words}");
        }
        budget
    }

    pub fn lens(&self) -> CodeLens {
        let title = format!("{} · {}", self.text, self.detail);
        CodeLens { command: Some(Command { title, ..Command::default() }), ..CodeLens::default() }
    }
}

messages! {
    new_map(share, before):
        "new map: {share} (original: {before})",
        "새 맵: {share} (원본 {before}바이트)";
}
