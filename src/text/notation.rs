//! The one notation for a map's text, as editors show it: `<04>`, `\r`, `\n`, `\t`, `\\` and `\<`.
//! It is lossless, and it keeps the text from acting on a terminal.

use std::ops::Range;

use unicode_normalization::UnicodeNormalization;

use crate::lang::{Lang, push_code, push_printable};
pub use crate::lang::{is_unprintable, printable};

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

/// Something typed that looks meant as an escape, but stands for itself.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NearMiss {
    pub typed: String,
    /// The character that it was surely meant for.
    pub meant: Option<char>,
}

impl NearMiss {
    /// Finds `\x07`, `<7>`, `<0G>`, `<04`, full-width forms and a backslash alone.
    pub fn all_in(typed: &str) -> impl Iterator<Item = Self> {
        let plain = pieces(typed).filter(|(character, at)| at.len() == character.len_utf8());
        plain.filter_map(|(first, at)| {
            let rest = &typed[at.end..];
            let (len, meant) = match first {
                '\\' | '₩' | '￦' | '＼' => {
                    Self::after_backslash(rest).or((first == '\\').then_some((0, None)))?
                }
                '<' | '＜' | '〈' => Self::after_bracket(rest, first == '<')?,
                _ => return None,
            };
            Some(Self { typed: typed[at.start..at.end + len].to_owned(), meant })
        })
    }

    fn after_backslash(rest: &str) -> Option<(usize, Option<char>)> {
        match rest.as_bytes().first()? {
            b'x' => Some((3, char::from_u32(hex(rest.get(1..3)?)?))),
            b'n' => Some((1, Some('\n'))),
            b'r' => Some((1, Some('\r'))),
            _ => None,
        }
    }

    fn after_bracket(rest: &str, is_ascii: bool) -> Option<(usize, Option<char>)> {
        const MOST_INSIDE: usize = 5;
        let mut near = rest.char_indices().take(MOST_INSIDE + 1);
        let closed =
            near.find(|(_, it)| ['>', '＞', '〉'].contains(it)).and_then(|(end, bracket)| {
                let inside = rest[..end].nfkc().collect::<String>();
                let digits = inside.trim().trim_start_matches("0x");
                let code =
                    hex(digits).filter(|code| (1..0x20).contains(code)).and_then(char::from_u32);
                // `<HP>` is a word, and so is a number in wide brackets that is no code.
                let is_like_code = is_ascii
                    && digits.len() <= 2
                    && digits.bytes().all(|it| it.is_ascii_alphanumeric())
                    && digits.bytes().any(|it| it.is_ascii_digit());
                let code = code.filter(|_| digits.starts_with(|it: char| it.is_ascii_digit()));
                (code.is_some() || is_like_code).then(|| (end + bracket.len_utf8(), code))
            });
        let is_unclosed =
            is_ascii && matches!(*rest.as_bytes(), [b'0', digit, ..] if digit.is_ascii_hexdigit());
        closed.or(is_unclosed.then_some((2, None)))
    }

    #[rustfmt::skip]
    pub fn words(&self, lang: Lang) -> String {
        let typed = printable(&self.typed);
        match self.meant.map(|meant| escape(&meant.to_string())) {
            Some(code) => tr!(lang,
                "players see `{typed}` as it is; for the code, write `{code}`",
                "`{typed}` 부분이 게임에 그대로 나옵니다. 코드라면 `{code}`처럼 쓰세요"),
            None if typed == "\\" => tr!(lang,
                "players see the backslash; a line break is \\r\\n, and a backslash that you mean is \\\\",
                "역슬래시(₩)가 게임에 그대로 나옵니다. 줄바꿈은 \\r\\n, 역슬래시 자체는 \\\\로 적으세요"),
            None => tr!(lang,
                "players see `{typed}` as it is; a code is like <04>, and a < that you mean is \\<",
                "`{typed}` 부분이 게임에 그대로 나옵니다. 코드는 <04>처럼, < 기호 자체는 \\<로 적으세요"),
        }
    }
}

/// Where this byte of the text was typed.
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

fn hex(digits: &str) -> Option<u32> {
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

    #[test]
    fn a_mistyped_code_is_found_with_what_it_was_meant_for() {
        let found =
            |typed| NearMiss::all_in(typed).map(|it| (it.typed, it.meant)).collect::<Vec<_>>();
        for typed in [
            r"\x07", "<7>", "＜07＞", "<０７>", "<07＞", "〈07〉", "< 07 >", "<007>", "<0x07>",
            "₩x07",
        ] {
            assert_eq!(found(typed), [(typed.to_owned(), Some('\x07'))]);
        }
        assert_eq!(found("가<0G>나<04 \\q"), ["<0G>", "<04", "\\"].map(|it| (it.to_owned(), None)));
        assert_eq!(found(r"<04> \<7> \\x07 <HP> <A> <100> ＜50＞ <1장> ₩500 a < b > c"), []);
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
