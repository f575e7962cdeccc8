//! The one notation for a map's text, as editors show it: `<04>`, `\r`, `\n`, `\t`, `\\` and `\<`.
//! It is lossless, and it keeps the text from acting on a terminal.

use std::ops::Range;

pub use crate::lang::{is_unprintable, printable};
use crate::lang::{push_code, push_printable};

pub fn escape(text: &str) -> String {
    escape_part(text, 0..text.len())
}

/// Whether a `<` needs its backslash depends on what follows the part.
pub fn escape_part(text: &str, part: Range<usize>) -> String {
    let mut typed = String::with_capacity(part.len());
    for (at, character) in text[part.clone()].char_indices() {
        if character == '\\' || character == '<' && code_at(&text[part.start + at..]).is_some() {
            typed.push('\\');
        }
        push_printable(&mut typed, character);
    }
    typed
}

/// For a line of a file, whose last white space an editor may trim.
pub fn escape_line(text: &str) -> String {
    let mut typed = escape(text);
    if let Some(last) = typed.chars().next_back().filter(|last| last.is_whitespace()) {
        typed.pop();
        push_code(&mut typed, last);
    }
    typed
}

/// The text that was typed. What is no escape stands for itself.
pub fn unescape(typed: &str) -> String {
    pieces(typed).map(|(character, _)| character).collect()
}

/// Finds where this byte of the text was typed.
pub fn typed_at(typed: &str, byte: usize) -> usize {
    let mut end = 0;
    let piece = pieces(typed).find(|(character, _)| {
        end += character.len_utf8();
        end > byte
    });
    piece.map_or(typed.len(), |(_, at)| at.start)
}

/// Each character of the text, and where it was typed.
pub fn pieces(typed: &str) -> impl Iterator<Item = (char, Range<usize>)> {
    let mut at = 0;
    std::iter::from_fn(move || {
        let rest = &typed[at..];
        let (character, len) = match *rest.as_bytes() {
            [b'\\', b'n', ..] => ('\n', 2),
            [b'\\', b'r', ..] => ('\r', 2),
            [b'\\', b't', ..] => ('\t', 2),
            [b'\\', quoted @ (b'\\' | b'<' | b'>'), ..] => (quoted.into(), 2),
            _ => code_at(rest).or_else(|| rest.chars().next().map(|c| (c, c.len_utf8())))?,
        };
        at += len;
        Some((character, at - len..at))
    })
}

/// `<04>`, or `<U+2028>` for a character that cannot be seen, and its length.
fn code_at(typed: &str) -> Option<(char, usize)> {
    let inside = typed.strip_prefix('<')?;
    let (digits, is_wide) = inside.strip_prefix("U+").map_or((inside, false), |rest| (rest, true));
    let (digits, rest) = digits.split_at_checked(if is_wide { 4 } else { 2 })?;
    let character = char::from_u32(hex(digits).filter(|_| rest.starts_with('>'))?)?;
    let is_unseen = is_unprintable(character) || character.is_whitespace();
    let is_code = if is_wide { is_unseen && !character.is_ascii() } else { character.is_ascii() };
    is_code.then_some((character, typed.len() - rest.len() + 1))
}

pub(super) fn hex(digits: &str) -> Option<u32> {
    digits.chars().try_fold(0, |number, digit| Some(16 * number + digit.to_digit(16)?))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn codes_are_shown_as_the_editors_show_them_and_text_that_looks_like_one_is_not() {
        assert_eq!(escape("\x1B[2J\x04가\r\n\u{9B}\u{202E}"), r"<1B>[2J<04>가\r\n<U+009B><U+202E>");
        assert_eq!(escape(r"<04> <가> sound\terran\new.wav"), r"\<04> <가> sound\\terran\\new.wav");
        assert_eq!(escape_line("가  "), "가 <20>");
        assert_eq!(printable("C:\\new\n.scx"), r"C:\new\n.scx");
    }

    #[test]
    fn only_real_escapes_are_read() {
        assert_eq!(unescape(r"<04>가\n<1b>\<04>\\n"), "\x04가\n\x1B<04>\\n");
        let literal = r"<GG> <4> <AB> <+4> <가> <U+AC00> \x a<";
        assert_eq!(unescape(literal), literal);
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: prop::test_runner::RngSeed::Fixed(1),
            failure_persistence: None,
            ..ProptestConfig::with_cases(2000)
        })]

        #[test]
        fn any_text_comes_back_whole(
            text in r"(<|>|\\|[04nrt ]|<0[4A]>|<U\+|2028>|[\x00-\x1F\u{2028}\u{3000}\u{FFFF}]|(?s:.)){0,12}",
        ) {
            prop_assert_eq!(&unescape(&escape(&text)), &text);
            prop_assert_eq!(&unescape(escape_line(&text).trim_end()), &text);
            prop_assert!(!escape(&text).contains(is_unprintable));
        }
    }
}
