//! Lays the maps out in the bytes that a comment may have.

use super::code::{self, CodeBlock};
use crate::lang::Lang;
use crate::lint::Severity;
use crate::report::words as say;

/// GitHub takes 65,536 characters. The rest is for a team's own words around the report.
const MOST_BYTES: usize = 60_000;
const MOST_BYTES_OF_TABLE: usize = MOST_BYTES / 2;
/// Less than this would say nothing of a map, so the later ones go without.
const FEWEST_BYTES_A_MAP: usize = 2_000;

/// What a comment has to say of one map.
pub struct MarkdownSection {
    /// The gravest come first, and so are the last to be left out.
    pub(super) gravity: Option<Severity>,
    /// The cells of the map's row in the table.
    pub(super) cells: Vec<String>,
    /// The Markdown that stands above the details.
    pub(super) heading: String,
    /// The lines that go into a code block, if there is more to say.
    pub(super) details: String,
}

impl MarkdownSection {
    fn row(&self) -> String {
        let mark = match self.gravity {
            Some(Severity::Error) => "❌",
            Some(Severity::Warning) => "⚠️",
            Some(Severity::Note) | None => "✅",
        };
        format!("| {mark} {} |\n", self.cells.join(" | "))
    }

    /// Estimates the bytes that the details take if they are not cut.
    fn bytes_of_details(&self) -> usize {
        const FENCE_BYTES: usize = 32;
        self.heading.len() + self.details.len() + FENCE_BYTES
    }
}

/// `syntax` names the language that GitHub colours the details as.
pub fn comment(
    title: &str,
    columns: &[&str],
    syntax: &str,
    mut sections: Vec<MarkdownSection>,
    lang: Lang,
) -> String {
    sections.sort_by_key(|section| (section.gravity.is_none(), section.gravity));
    let notice = format!("\n{}\n", say::cut_to_fit(lang));

    let mut comment = format!("### {title}\n");
    let listed = add_table(&mut comment, columns, &sections);
    let has_all_details = add_details(&mut comment, syntax, listed, MOST_BYTES - notice.len());
    if listed.len() < sections.len() || !has_all_details {
        comment += &notice;
    }
    comment
}

/// Adds a row for each section while there is room, and gives the sections that have one.
fn add_table<'a>(
    comment: &mut String,
    columns: &[&str],
    sections: &'a [MarkdownSection],
) -> &'a [MarkdownSection] {
    if sections.is_empty() {
        return sections;
    }
    *comment += &format!("\n| {} |\n{}|\n", columns.join(" | "), "|---".repeat(columns.len()));
    for (index, section) in sections.iter().enumerate() {
        let row = section.row();
        if comment.len() + row.len() > MOST_BYTES_OF_TABLE {
            return &sections[..index];
        }
        *comment += &row;
    }
    sections
}

/// Adds as much of the details as keeps the comment within `most_bytes`, and says if that is all.
fn add_details(
    comment: &mut String,
    syntax: &str,
    sections: &[MarkdownSection],
    most_bytes: usize,
) -> bool {
    let detailed: Vec<_> = sections.iter().filter(|section| !section.details.is_empty()).collect();
    let mut has_all = true;
    for (index, section) in detailed.iter().enumerate() {
        let heading = format!("\n{}", section.heading);
        let room = most_bytes.saturating_sub(comment.len() + heading.len());
        let bytes = share_of_room(room, &detailed[index + 1..]);
        match code::block(syntax, &section.details, bytes) {
            CodeBlock::Whole(block) => *comment += &format!("{heading}{block}"),
            CodeBlock::Cut(block) => {
                *comment += &format!("{heading}{block}");
                has_all = false;
            }
            CodeBlock::NoRoom => has_all = false,
        }
    }
    has_all
}

/// A map gets an even share of the room, and what the `later` maps will not need of theirs.
fn share_of_room(room: usize, later: &[&MarkdownSection]) -> usize {
    let even_share = (room / (later.len() + 1)).max(FEWEST_BYTES_A_MAP);
    let kept_for_later = later.iter().map(|it| it.bytes_of_details().min(even_share)).sum();
    room.saturating_sub(kept_for_later).max(even_share).min(room)
}
