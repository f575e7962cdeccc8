//! The columns that strlint writes, and the titles by which it finds them again.

use crate::lang::Words;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Column {
    Id,
    Place,
    Bytes,
    Text,
    NewText,
    Kind,
    Status,
    MadeFor,
    Anchor,
}

const TITLE_OF_MADE_FOR_IN_0_1: &str = "고칠 당시의 텍스트";

impl Column {
    pub const ALL: [Self; 9] = [
        Self::Id,
        Self::Place,
        Self::Bytes,
        Self::Text,
        Self::NewText,
        Self::Kind,
        Self::Status,
        Self::MadeFor,
        Self::Anchor,
    ];

    /// Columns are found by their titles, so one that was released must always be read. The later
    /// ones must not be what a translator would call a column of their own.
    pub fn titles(self) -> Words {
        match self {
            Self::Id => ["id", "번호"],
            Self::Place => ["place", "위치"],
            Self::Bytes => ["bytes", "바이트"],
            Self::Text => ["text", "텍스트"],
            Self::NewText => ["new text", "새 텍스트"],
            Self::Kind => ["kind of use", "쓰임새"],
            Self::Status => ["strlint status", "strlint 상태"],
            Self::MadeFor => ["text it was made for", "strlint 이전 원문"],
            Self::Anchor => ["strlint anchor", "strlint 앵커"],
        }
    }

    pub fn width(self) -> u32 {
        match self {
            Self::Id | Self::Bytes => 9,
            Self::Kind | Self::Status | Self::Anchor => 18,
            Self::Place | Self::MadeFor => 42,
            Self::Text | Self::NewText => 60,
        }
    }

    /// A title counts in either language, however it is spaced and capitalised.
    pub fn titled(cell: &str) -> Option<Self> {
        const MOST_BYTES_COMPARED: usize = 64;
        let cell = cell.get(..cell.len().min(MOST_BYTES_COMPARED))?;
        let is_title = |title: &str| letters(title).eq(letters(cell));
        if is_title(TITLE_OF_MADE_FOR_IN_0_1) {
            return Some(Self::MadeFor);
        }
        Self::ALL.into_iter().find(|column| column.titles().into_iter().any(is_title))
    }
}

fn letters(title: &str) -> impl Iterator<Item = char> {
    let is_letter = |it: &char| !it.is_whitespace() && !matches!(it, '_' | '-');
    title.chars().filter(is_letter).map(|it| it.to_ascii_lowercase())
}

/// Whether these lines are a workbook that was saved as CSV or as tab-separated text.
pub fn is_saved_as_text<'a>(lines: impl Iterator<Item = &'a str>) -> bool {
    const ROWS_ABOVE_HEADER: usize = 20;
    lines.take(ROWS_ABOVE_HEADER).any(|line| {
        let cells = line.split([',', ';', '\t']);
        let columns: Vec<_> =
            cells.filter_map(|cell| Column::titled(cell.trim_matches('"'))).collect();
        columns.contains(&Column::Text) && columns.contains(&Column::NewText)
    })
}

#[test]
fn the_earlier_korean_title_is_still_read() {
    assert!(Column::titled("고칠 당시의 텍스트") == Some(Column::MadeFor));
}
