//! Text is clipped to so many terminal cells, and shown in the notation.

use std::borrow::Cow;
use std::ops::Range;

use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use super::notation;

const MARK: &str = "…";

pub fn head(text: &str, columns: usize) -> String {
    fitting(text, text.grapheme_indices(true), columns).concat()
}

pub fn tail(text: &str, columns: usize) -> String {
    fitting(text, text.grapheme_indices(true).rev(), columns).into_iter().rev().collect()
}

/// Gives the [`head`], from where the words start.
pub fn preview(text: &str, columns: usize) -> String {
    head(&unpadded(text), columns)
}

/// Makers push a message down the screen with blank lines, which would fill a preview.
pub fn unpadded(text: &str) -> Cow<'_, str> {
    const NOTICEABLE: usize = 4;
    let words = text.trim_start();
    if words.is_empty() || text.len() - words.len() < NOTICEABLE {
        text.into()
    } else {
        format!("{MARK}{words}").into()
    }
}

/// Two texts, clipped so that what tells them apart is in view.
pub struct ClippedPair {
    pub old: String,
    pub new: String,
}

/// Clips two texts from just before where they differ.
pub fn difference(old: &str, new: &str, columns: usize) -> ClippedPair {
    let old_head = head(old, columns);
    let new_head = head(new, columns);
    let is_clipped = old_head.ends_with(MARK) || new_head.ends_with(MARK);
    if old == new || !is_clipped {
        return ClippedPair { old: old_head, new: new_head };
    }

    let alike = old.graphemes(true).zip(new.graphemes(true)).take_while(|(a, b)| a == b);
    let alike_len: usize = alike.map(|(grapheme, _)| grapheme.len()).sum();
    let before = tail(&old[..alike_len], columns / 3);
    let room = columns - before.width();
    ClippedPair {
        old: before.clone() + &head(&old[alike_len..], room),
        new: before + &head(&new[alike_len..], room),
    }
}

/// A syllable can carry any number of combining marks, so only its start is shown.
pub fn grapheme(text: &str, span: Range<usize>) -> String {
    const MOST_BYTES: usize = 36;
    let end = text.floor_char_boundary(span.end.min(span.start + MOST_BYTES));
    notation::escape_part(text, span.start..end)
}

/// Gives the graphemes that fit, in the notation, and a mark in the place of the others.
fn fitting<'a>(
    text: &str,
    graphemes: impl Iterator<Item = (usize, &'a str)>,
    columns: usize,
) -> Vec<String> {
    let mut pieces: Vec<String> = Vec::new();
    let mut used = 0;
    for (at, whole) in graphemes {
        let piece = grapheme(text, at..at + whole.len());
        if used + cells(&piece) > columns {
            // The mark needs a cell too.
            while used >= columns
                && let Some(last) = pieces.pop()
            {
                used -= cells(&last);
            }
            pieces.push(MARK.into());
            break;
        }
        used += cells(&piece);
        pieces.push(piece);
    }
    pieces
}

fn cells(piece: &str) -> usize {
    piece.width().max(1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn clipping_counts_cells_and_keeps_escapes_whole() {
        assert_eq!(head("가나다라", 8), "가나다라");
        assert_eq!(head("가나다라마", 8), "가나다…");
        assert_eq!(head("ab\x04cd", 5), "ab…");
        assert_eq!(head("<04>", 5), r"\<04>");
        assert_eq!(preview("\r\n\r\n\r\n가나", 8), "…가나");
        assert_eq!(tail("가나다라마", 7), "…다라마");
        assert!(head(&format!("가{}", "\u{301}".repeat(100_000)), 10).len() < 40);
    }

    #[test]
    fn a_difference_stays_in_view_behind_any_number_of_codes() {
        let [old, new] = ["낮", "밤"].map(|word| "\x04가\r\n".repeat(20) + word + "이다");
        let long = difference(&old, &new, 16);
        assert_eq!([long.old, long.new], [r"…\r\n낮이다", r"…\r\n밤이다"]);
        let short = difference("가나다낮", "가나다밤", 8);
        assert_eq!([short.old, short.new], ["가나다낮", "가나다밤"]);
    }
}
