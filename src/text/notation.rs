//! The one notation for a map's text, as editors show it: `<04>`, `\r`, `\n`, `\t`, `\\` and `\<`.
//! It is lossless, and it keeps the text from acting on a terminal.

use std::ops::Range;

pub use crate::lang::{is_unprintable, printable};
use crate::lang::{push_code, push_printable};

pub fn escape(text: &str) -> String {
    escape_part(text, 0..text.len())
}

/// Escapes a part of a text. It takes the whole, since a `<` needs its backslash only if what
/// follows would make it a code.
pub fn escape_part(text: &str, part: Range<usize>) -> String {
    let mut typed = String::with_capacity(part.len());
    for (at, character) in text[part.clone()].char_indices() {
        let looks_like_code = character == '<' && code_at(&text[part.start + at..]).is_some();
        if character == '\\' || looks_like_code {
            typed.push('\\');
        }
        push_printable(&mut typed, character);
    }
    typed
}

/// Escapes a line of a file. White space at its end becomes a code, since an editor may trim it.
pub fn escape_line(text: &str) -> String {
    let mut typed = escape(text);
    if let Some(last) = typed.chars().next_back()
        && last.is_whitespace()
    {
        typed.pop();
        push_code(&mut typed, last);
    }
    typed
}

/// Gives the text that was typed. What is no escape stands for itself.
pub fn unescape(typed: &str) -> String {
    pieces(typed).map(|(character, _)| character).collect()
}

/// Finds where this byte of the text was typed.
pub fn typed_at(typed: &str, byte: usize) -> usize {
    let mut text_len = 0;
    for (character, typed_bytes) in pieces(typed) {
        text_len += character.len_utf8();
        if text_len > byte {
            return typed_bytes.start;
        }
    }
    typed.len()
}

/// Gives each character of the text, and where it was typed.
pub fn pieces(typed: &str) -> impl Iterator<Item = (char, Range<usize>)> {
    let mut end = 0;
    std::iter::from_fn(move || {
        let start = end;
        let (character, len) = first_piece(&typed[start..])?;
        end += len;
        Some((character, start..end))
    })
}

/// Reads the first character, and says how many bytes it was typed in.
fn first_piece(typed: &str) -> Option<(char, usize)> {
    match *typed.as_bytes() {
        [b'\\', b'n', ..] => Some(('\n', 2)),
        [b'\\', b'r', ..] => Some(('\r', 2)),
        [b'\\', b't', ..] => Some(('\t', 2)),
        [b'\\', quoted @ (b'\\' | b'<' | b'>'), ..] => Some((quoted.into(), 2)),
        [b'<', ..] => Some(code_at(typed).unwrap_or(('<', 1))),
        _ => typed.chars().next().map(|first| (first, first.len_utf8())),
    }
}

/// Reads `<04>`, or `<U+2028>` for a character that cannot be seen, and gives its length too.
fn code_at(typed: &str) -> Option<(char, usize)> {
    if let Some(rest) = typed.strip_prefix("<U+") {
        let character = closed_code(rest, "2028".len())?;
        let is_unseen = is_unprintable(character) || character.is_whitespace();
        return (is_unseen && !character.is_ascii()).then_some((character, "<U+2028>".len()));
    }
    let character = closed_code(typed.strip_prefix('<')?, "04".len())?;
    character.is_ascii().then_some((character, "<04>".len()))
}

/// Reads so many hexadecimal digits as a character, if a `>` follows them.
fn closed_code(typed: &str, digit_count: usize) -> Option<char> {
    let (digits, rest) = typed.split_at_checked(digit_count)?;
    if !rest.starts_with('>') {
        return None;
    }
    char::from_u32(hex(digits)?)
}

/// Reads hexadecimal digits. Unlike `from_str_radix` it takes no sign.
pub(super) fn hex(digits: &str) -> Option<u32> {
    let mut number = 0_u32;
    for digit in digits.chars() {
        number = number.checked_mul(16)? + digit.to_digit(16)?;
    }
    Some(number)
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
