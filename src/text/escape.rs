//! The editors' notation for control codes (`<04>`, `\n`), which also keeps a map's text and
//! file name from acting on a terminal.

use std::borrow::Cow;
use std::fmt::Write;

use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

/// Controls, line separators and the marks that reorder the text around them.
pub fn is_unprintable(character: char) -> bool {
    character.is_control() || matches!(character, '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
}

pub fn visible(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for character in text.chars() {
        let code = u32::from(character);
        // Writing to a String cannot fail.
        let _ = match character {
            '\n' => shown.write_str("\\n"),
            '\r' => shown.write_str("\\r"),
            '\t' => shown.write_str("\\t"),
            _ if character.is_ascii_control() => write!(shown, "<{code:02X}>"),
            _ if is_unprintable(character) => write!(shown, "<U+{code:04X}>"),
            _ => shown.write_char(character),
        };
    }
    shown
}

/// The start of the text, made visible, in at most `columns` terminal cells.
pub fn head(text: &str, columns: usize) -> String {
    fitting(text.graphemes(true), columns).concat()
}

/// [`head`], from where the words start.
pub fn preview(text: &str, columns: usize) -> String {
    head(&without_padding(text), columns)
}

/// Makers push a message down the screen with blank lines, which would fill a preview.
pub fn without_padding(text: &str) -> Cow<'_, str> {
    const NOTICEABLE: usize = 4;
    let words = text.trim_start();
    if words.is_empty() || text.len() - words.len() < NOTICEABLE {
        text.into()
    } else {
        format!("…{words}").into()
    }
}

/// The end of the text, made visible, in at most `columns` terminal cells.
pub fn tail(text: &str, columns: usize) -> String {
    fitting(text.graphemes(true).rev(), columns).into_iter().rev().collect()
}

/// One grapheme, made visible. A syllable can carry any number of combining marks.
pub fn grapheme(grapheme: &str) -> Cow<'_, str> {
    const MOST_BYTES: usize = 36;
    let start = &grapheme[..grapheme.floor_char_boundary(MOST_BYTES)];
    if start.contains(is_unprintable) { visible(start).into() } else { start.into() }
}

fn fitting<'a>(graphemes: impl Iterator<Item = &'a str>, columns: usize) -> Vec<Cow<'a, str>> {
    let cells = |piece: &str| piece.width().max(1);
    let mut pieces: Vec<Cow<str>> = Vec::new();
    let mut used = 0;
    for piece in graphemes.map(grapheme) {
        if used + cells(&piece) > columns {
            while used >= columns {
                let Some(last) = pieces.pop() else { break };
                used -= cells(&last);
            }
            pieces.push("…".into());
            break;
        }
        used += cells(&piece);
        pieces.push(piece);
    }
    pieces
}

/// The text that an editor stores for what was typed. What is no escape stands for itself.
pub fn unescape(typed: &str) -> String {
    let mut text = String::with_capacity(typed.len());
    let mut rest = typed;
    while let Some(first) = rest.chars().next() {
        let (character, len) = escape_at(rest.as_bytes()).unwrap_or((first, first.len_utf8()));
        text.push(character);
        rest = &rest[len..];
    }
    text
}

fn escape_at(typed: &[u8]) -> Option<(char, usize)> {
    let digit = |byte: u8| char::from(byte).to_digit(16);
    match *typed {
        [b'\\', b'n', ..] => Some(('\n', 2)),
        [b'\\', b'r', ..] => Some(('\r', 2)),
        [b'\\', b't', ..] => Some(('\t', 2)),
        [b'\\', quoted @ (b'\\' | b'<' | b'>'), ..] => Some((quoted.into(), 2)),
        [b'<', high, low, b'>', ..] => char::from_u32(16 * digit(high)? + digit(low)?)
            .filter(char::is_ascii)
            .map(|code| (code, 4)),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn control_codes_are_shown_as_the_editors_show_them() {
        assert_eq!(
            visible("\x1B[2J\x04가\r\n\u{9B}\u{202E}"),
            r"<1B>[2J<04>가\r\n<U+009B><U+202E>"
        );
    }

    #[test]
    fn clipping_counts_cells_and_keeps_escapes_whole() {
        assert_eq!(head("가나다라", 8), "가나다라");
        assert_eq!(head("가나다라마", 8), "가나다…");
        assert_eq!(head("ab\x04cd", 5), "ab…");
        assert_eq!(preview("\r\n\r\n\r\n가나", 8), "…가나");
        assert_eq!(tail("가나다라마", 7), "…다라마");
        assert!(head(&format!("가{}", "\u{301}".repeat(100_000)), 10).len() < 40);
    }

    #[test]
    fn only_real_escapes_are_read() {
        assert_eq!(unescape(r"<04>가\n<1b>\<04>\\n"), "\x04가\n\x1B<04>\\n");
        assert_eq!(unescape(r"<GG> <4> <AB> <가> \x a<"), r"<GG> <4> <AB> <가> \x a<");
    }
}
