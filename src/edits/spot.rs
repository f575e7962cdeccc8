//! Where in an edited file something stands.

use crate::lang::Lang;

/// A line or a cell of an edited file.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Spot {
    /// Lines count from 1.
    Line(usize),
    /// Rows and columns count from 0. The sheet is named where there are several.
    Cell { sheet: Option<String>, row: u32, column: u32 },
    /// The edit is in no file, but in the work that a front end keeps.
    Kept,
}

impl Spot {
    pub fn name(&self, lang: Lang) -> String {
        const LAST_COLUMN: u32 = 16_383;
        match self {
            Self::Line(number) => tr!(lang, "line {number}", "{number}번째 줄"),
            Self::Kept => tr!(lang, "an edit that was carried over", "이어받은 새 텍스트"),
            Self::Cell { sheet, row, column } => {
                let letters = rust_xlsxwriter::utility::column_number_to_name(
                    (*column).min(LAST_COLUMN) as u16,
                );
                let sheet = sheet.as_ref().map(|name| format!("{name}!")).unwrap_or_default();
                let number = u64::from(*row) + 1;
                tr!(lang, "cell {sheet}{letters}{number}", "{sheet}{letters}{number} 셀")
            }
        }
    }
}
