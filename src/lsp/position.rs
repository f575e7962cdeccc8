//! Places in a line: bytes here, and UTF-16 units in the protocol.

use lsp_types::{Position, Range};
use strlint::edits::text_file::Line;
use strlint::text::notation;

pub fn at(line: Line, byte: usize) -> Position {
    let before = &line.whole[..line.whole.floor_char_boundary(byte)];
    Position::new(line.number as u32 - 1, width(before))
}

pub fn range(line: Line, bytes: std::ops::Range<usize>) -> Range {
    Range::new(at(line, bytes.start), at(line, bytes.end))
}

pub fn whole(line: Line) -> Range {
    range(line, 0..line.whole.len())
}

/// The line under the cursor, and the byte that the cursor is in front of.
pub fn find(text: &str, cursor: Position) -> Option<(Line<'_>, usize)> {
    let line = Line::all(text).find(|line| line.number - 1 == cursor.line as usize)?;
    let mut column = 0;
    let under = line.whole.char_indices().find(|(_, character)| {
        column += character.len_utf16();
        column > cursor.character as usize
    });
    Some((line, under.map_or(line.whole.len(), |(byte, _)| byte)))
}

/// Each `<04>` or `\n` of a string's line, and the character that it stands for.
pub fn escapes(line: Line) -> impl Iterator<Item = (char, Range)> {
    let typed = line.string().map_or("", |(_, typed)| typed);
    let mut end = at(line, line.span_of(typed).start);
    notation::pieces(typed).filter_map(move |(character, bytes)| {
        let (start, is_escape) = (end, bytes.len() > character.len_utf8());
        end.character += width(&typed[bytes]);
        is_escape.then_some((character, Range::new(start, end)))
    })
}

fn width(text: &str) -> u32 {
    text.encode_utf16().count() as u32
}
