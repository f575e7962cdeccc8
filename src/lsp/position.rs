//! strlint counts the places in a line in bytes, and the protocol counts them in UTF-16 units.

use lsp_types::{Position, Range};
use strlint::edits::text_file::Line;
use strlint::text::notation;

/// The protocol counts lines from 0.
pub fn index_of(line: Line) -> u32 {
    line.number as u32 - 1
}

pub fn at(line: Line, byte: usize) -> Position {
    let before = &line.whole[..line.whole.floor_char_boundary(byte)];
    Position::new(index_of(line), width(before))
}

pub fn range(line: Line, bytes: std::ops::Range<usize>) -> Range {
    Range::new(at(line, bytes.start), at(line, bytes.end))
}

pub fn whole(line: Line) -> Range {
    range(line, 0..line.whole.len())
}

/// Gives the line under the cursor, and the byte that the cursor is in front of.
pub fn find(text: &str, cursor: Position) -> Option<(Line<'_>, usize)> {
    let line = Line::all(text).find(|&line| index_of(line) == cursor.line)?;
    let mut column = 0;
    for (byte, character) in line.whole.char_indices() {
        column += character.len_utf16();
        if column > cursor.character as usize {
            return Some((line, byte));
        }
    }
    Some((line, line.whole.len()))
}

/// A `<04>` or a `\n` in a string's line.
pub struct TypedEscape {
    /// The escape stands for this character.
    pub character: char,
    pub range: Range,
}

pub fn escapes(line: Line) -> Vec<TypedEscape> {
    let Ok((_, typed)) = line.string() else { return Vec::new() };
    let mut escapes = Vec::new();
    let mut end = at(line, line.span_of(typed).start);
    for (character, bytes) in notation::pieces(typed) {
        let piece = &typed[bytes];
        let start = end;
        end.character += width(piece);
        if piece.len() > character.len_utf8() {
            escapes.push(TypedEscape { character, range: Range::new(start, end) });
        }
    }
    escapes
}

fn width(text: &str) -> u32 {
    text.encode_utf16().count() as u32
}
