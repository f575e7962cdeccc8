//! A slip is something typed that looks meant as a code, but stands for itself. Makers mistype
//! codes, and translation programs mangle them.

use unicode_normalization::UnicodeNormalization;

use super::codes;
use super::notation::{escape, hex, pieces, printable, unescape};
use crate::lang::Lang;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Slip {
    pub typed: String,
    /// The text that it was surely meant for.
    pub meant: Option<String>,
}

/// A slip's length behind its first character, and what it was meant for.
type Rest = (usize, Option<String>);

impl Slip {
    /// Finds what needs no original to be seen: `\x07`, `<7>`, `<0G>`, `<04`, full-width forms, a
    /// backslash alone, and HTML.
    pub fn all_in(typed: &str) -> impl Iterator<Item = Self> {
        let mut end = 0;
        let plain = pieces(typed).filter(|(character, at)| at.len() == character.len_utf8());
        plain.filter_map(move |(first, at)| {
            let rest = &typed[at.end..];
            let (len, meant) = match first {
                _ if at.start < end => return None,
                '\\' | '₩' | '￦' | '＼' => {
                    after_backslash(rest).or((first == '\\').then_some((0, None)))?
                }
                '<' => html_tag(rest).or_else(|| after_bracket(rest, true))?,
                '＜' | '〈' => after_bracket(rest, false)?,
                '&' => after_ampersand(rest)?,
                _ => return None,
            };
            end = at.end + len;
            Some(Self { typed: typed[at.start..end].to_owned(), meant })
        })
    }

    /// Finds the remains of codes that the `new` text has lost: `/r/n` for a line break, or `[07]`
    /// for a colour, in whatever symbols a program has put around them.
    pub fn remains<'a>(original: &str, new: &'a str) -> impl Iterator<Item = Self> + use<'a> {
        let is_lost = |&code: &char| new.matches(code).count() < original.matches(code).count();
        let lost: Vec<_> = ('\x01'..' ').filter(is_lost).collect();
        let mut end = 0;
        new.char_indices().filter_map(move |(at, _)| {
            let rest = Some(&new[at..]).filter(|_| at >= end && !lost.is_empty())?;
            let line_break = remains_of_break(rest).filter(|_| lost.contains(&'\n'));
            let (len, meant) = line_break.or_else(|| remains_of_code(rest, &lost))?;
            end = at + len;
            Some(Self { typed: rest[..len].to_owned(), meant })
        })
    }

    #[rustfmt::skip]
    pub fn words(&self, lang: Lang) -> String {
        let typed = printable(&self.typed);
        match self.meant.as_deref().map(escape) {
            Some(code) if code == typed => tr!(lang,
                "players see `{typed}` as it is, since it has a backslash too many",
                "역슬래시(₩)가 하나 더 붙어서 `{typed}` 부분이 게임에 그대로 나옵니다"),
            Some(code) => tr!(lang,
                "players see `{typed}` as it is; write `{code}`",
                "`{typed}` 부분이 게임에 그대로 나옵니다. `{code}`처럼 쓰세요"),
            None if typed == "\\" => tr!(lang,
                "players see the backslash; a line break is \\r\\n, and a backslash that you mean is \\\\",
                "역슬래시(₩)가 게임에 그대로 나옵니다. 줄바꿈은 \\r\\n, 역슬래시 자체는 \\\\로 적으세요"),
            None if typed.starts_with('&') => tr!(lang,
                "players see `{typed}` as it is; write the character that it stands for",
                "`{typed}` 부분이 게임에 그대로 나옵니다. 원래 글자로 바꿔 쓰세요"),
            None => tr!(lang,
                "players see `{typed}` as it is; a code is like <04>, and a < that you mean is \\<",
                "`{typed}` 부분이 게임에 그대로 나옵니다. 코드는 <04>처럼, < 기호 자체는 \\<로 적으세요"),
        }
    }
}

fn after_backslash(rest: &str) -> Option<Rest> {
    let (len, meant) = match rest.as_bytes().first()? {
        b'x' => (3, char::from_u32(hex(rest.get(1..3)?)?)?),
        b'n' => (1, '\n'),
        b'r' => (1, '\r'),
        _ => return None,
    };
    Some((len, Some(meant.into())))
}

fn after_bracket(rest: &str, is_ascii: bool) -> Option<Rest> {
    const MOST_INSIDE: usize = 5;
    let mut near = rest.char_indices().take(MOST_INSIDE + 1);
    let closed = near.find(|(_, it)| ['>', '＞', '〉'].contains(it)).and_then(|(end, bracket)| {
        let inside = rest[..end].nfkc().collect::<String>();
        let digits = inside.trim().trim_start_matches("0x");
        let code = hex(digits).filter(|code| (1..0x20).contains(code)).and_then(char::from_u32);
        // `<HP>` is a word, and so is a number in wide brackets that is no code.
        let is_like_code = is_ascii
            && digits.len() <= 2
            && digits.bytes().all(|it| it.is_ascii_alphanumeric())
            && digits.bytes().any(|it| it.is_ascii_digit());
        let code = code.filter(|_| digits.starts_with(|it: char| it.is_ascii_digit()));
        (code.is_some() || is_like_code).then(|| (end + bracket.len_utf8(), code.map(String::from)))
    });
    let is_unclosed =
        is_ascii && matches!(*rest.as_bytes(), [b'0', digit, ..] if digit.is_ascii_hexdigit());
    closed.or(is_unclosed.then_some((2, None)))
}

/// `<Enter>` is a word. Only a slash, an attribute or the name `br` shows that a tag is markup.
fn html_tag(rest: &str) -> Option<Rest> {
    const LONGEST_TAG: usize = 80;
    let end =
        rest.bytes().take(LONGEST_TAG).take_while(|&it| it != b'<').position(|it| it == b'>')?;
    let inside = &rest[..end];
    let name = inside.trim_matches(['/', ' ']);
    let is_name = !name.is_empty() && name.bytes().all(|it| it.is_ascii_alphanumeric());
    let has_attribute =
        name.starts_with(|it: char| it.is_ascii_alphabetic()) && name.contains("=\"");
    match name.eq_ignore_ascii_case("br") {
        true => Some((end + 1, Some("\r\n".into()))),
        false => (is_name && inside.contains('/') || has_attribute).then_some((end + 1, None)),
    }
}

/// Reads an HTML entity, or two of them with a code's digits between.
fn after_ampersand(rest: &str) -> Option<Rest> {
    let (len, meant) = entity(rest)?;
    let code = || {
        let (digits, behind) = rest[len..].split_at_checked(2)?;
        let (closing_len, closing) = entity(behind.strip_prefix('&')?)?;
        let code = unescape(&format!("{}{digits}{}", meant?, closing?));
        (code.len() == 1).then_some((len + 3 + closing_len, Some(code)))
    };
    code().or(Some((len, meant.map(String::from))))
}

fn entity(rest: &str) -> Option<(usize, Option<char>)> {
    const LONGEST_NAME: usize = 8;
    let name = &rest[..rest.bytes().take(LONGEST_NAME + 1).position(|it| it == b';')?];
    let meant = match (name, name.strip_prefix('#')) {
        (_, Some(number)) => {
            let code = number.strip_prefix(['x', 'X']).map_or_else(|| number.parse().ok(), hex)?;
            char::from_u32(code).filter(|&it| it != '\0')
        }
        ("lt", _) => Some('<'),
        ("gt", _) => Some('>'),
        ("amp", _) => Some('&'),
        ("quot", _) => Some('"'),
        ("apos", _) => Some('\''),
        ("nbsp", _) => Some(' '),
        _ if name.len() > 2 && name.bytes().all(|it| it.is_ascii_lowercase()) => None,
        _ => return None,
    };
    Some((name.len() + 1, meant))
}

fn is_symbol(character: char) -> bool {
    !character.is_alphanumeric() && !character.is_whitespace() && !codes::is_invisible(character)
}

/// A symbol stands for the backslash. Before an `n` alone, it must look like one and not start a word.
fn remains_of_break(text: &str) -> Option<Rest> {
    let symbol = text.chars().next().filter(|&it| is_symbol(it))?;
    let behind_symbol = &text[symbol.len_utf8()..];
    let of_both =
        behind_symbol.strip_prefix('r').and_then(|it| it.strip_prefix(symbol)?.strip_prefix('n'));
    let of_one = || {
        let behind =
            behind_symbol.strip_prefix('n').filter(|_| "\\/¥￥₩￦＼／".contains(symbol))?;
        (symbol != '/' || !behind.starts_with(|it: char| it.is_ascii_lowercase())).then_some(behind)
    };
    Some((text.len() - of_both.or_else(of_one)?.len(), Some("\r\n".into())))
}

fn remains_of_code(text: &str, lost: &[char]) -> Option<Rest> {
    let inside = text.strip_prefix(['<', '(', '[', '{', '«', '‹', '《', '【', '（', '「'])?;
    let (digits, behind) = inside.strip_prefix(' ').unwrap_or(inside).split_at_checked(2)?;
    let code = char::from_u32(hex(digits)?).filter(|code| lost.contains(code))?;
    let behind = behind.strip_prefix(' ').unwrap_or(behind);
    let behind = behind.strip_prefix(['>', ')', ']', '}', '»', '›', '》', '】', '）', '」'])?;
    Some((text.len() - behind.len(), Some(code.into())))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn listed(slips: impl Iterator<Item = Slip>) -> Vec<String> {
        slips
            .map(|it| format!("{} {}", it.typed, it.meant.as_deref().map_or("?".into(), escape)))
            .collect()
    }

    #[test]
    fn a_mistyped_code_is_found_with_what_it_was_meant_for() {
        let found = |typed| listed(Slip::all_in(typed));
        for typed in [
            r"\x07",
            "<7>",
            "＜07＞",
            "<０７>",
            "<07＞",
            "〈07〉",
            "< 07 >",
            "<007>",
            "<0x07>",
            "₩x07",
            "&lt;07&gt;",
            "&#60;07&#62;",
        ] {
            assert_eq!(found(typed), [format!("{typed} <07>")]);
        }
        assert_eq!(found("가<0G>나<04 \\q"), ["<0G> ?", "<04 ?", "\\ ?"]);
        assert!(found(r"<04> \<7> \\x07 <HP> <A> <100> ＜50＞ <1장> ₩500 a < b > c").is_empty());
    }

    #[test]
    fn html_is_found_and_plain_words_are_not() {
        let found = |typed| listed(Slip::all_in(typed));
        assert_eq!(
            found(r#"It&#39;s</04><BR /><x id="1"/>&hellip;"#),
            ["&#39; '", "</04> ?", r"<BR /> \r\n", r#"<x id="1"/> ?"#, "&hellip; ?"]
        );
        assert!(found(r"R&D; a & b; <Enter> <1/2> <Yes/No> \<br> <-- go -->").is_empty());
    }

    #[test]
    fn remains_count_only_where_their_code_is_lost() {
        let found = |original, new| listed(Slip::remains(original, new));
        for remains in [r"\r\n", "¥r¥n", "/r/n", "|r|n", "¥n", "/n"] {
            assert_eq!(
                listed(Slip::remains("a\r\nb", &format!("가{remains}나"))),
                [format!(r"{remains} \r\n")]
            );
        }
        assert_eq!(found("\x07a\x04b", "[07]가\x04나 (04)"), ["[07] <07>"]);
        assert!(found("a\r\nb", "가/r/n\r\n나").is_empty());
        assert!(found("a\r\nb", "yes/no, rock'n'roll (13)").is_empty());
    }
}
