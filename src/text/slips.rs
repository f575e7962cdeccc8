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

/// Says where a slip ends in the text that a function was given, and what it was meant for.
struct SlipEnd {
    end: usize,
    meant: Option<String>,
}

impl SlipEnd {
    fn meaning(end: usize, meant: impl Into<String>) -> Self {
        Self { end, meant: Some(meant.into()) }
    }

    fn unclear(end: usize) -> Self {
        Self { end, meant: None }
    }
}

impl Slip {
    /// Finds what needs no original to be seen: `\x07`, `<7>`, `<0G>`, `<04`, full-width forms, a
    /// backslash alone, and HTML.
    pub fn all_in(typed: &str) -> impl Iterator<Item = Self> {
        let mut done = 0;
        pieces(typed).filter_map(move |(first, bytes)| {
            let is_escape = bytes.len() != first.len_utf8();
            if is_escape || bytes.start < done {
                return None;
            }
            let SlipEnd { end, meant } = slip_behind(first, &typed[bytes.end..])?;
            done = bytes.end + end;
            Some(Self { typed: typed[bytes.start..done].to_owned(), meant })
        })
    }

    /// Finds the remains of codes that the `new` text has lost: `/r/n` for a line break, or `[07]`
    /// for a colour, in whatever symbols a program has put around them.
    pub fn remains<'a>(original: &str, new: &'a str) -> impl Iterator<Item = Self> + use<'a> {
        let is_lost = |&code: &char| new.matches(code).count() < original.matches(code).count();
        let lost: Vec<_> = ('\x01'..' ').filter(is_lost).collect();

        let mut done = 0;
        new.char_indices().filter_map(move |(start, _)| {
            if lost.is_empty() || start < done {
                return None;
            }
            let SlipEnd { end, meant } = remains_at_start(&new[start..], &lost)?;
            done = start + end;
            Some(Self { typed: new[start..done].to_owned(), meant })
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

/// Reads the `rest` of a slip, if one starts with the character `first`.
fn slip_behind(first: char, rest: &str) -> Option<SlipEnd> {
    match first {
        '\\' => Some(after_backslash(rest).unwrap_or(SlipEnd::unclear(0))),
        '₩' | '￦' | '＼' => after_backslash(rest),
        '<' => after_ascii_bracket(rest),
        '＜' | '〈' => after_wide_bracket(rest),
        '&' => after_ampersand(rest),
        _ => None,
    }
}

fn after_backslash(rest: &str) -> Option<SlipEnd> {
    match rest.as_bytes().first()? {
        b'x' => {
            let end = "x07".len();
            let code = hex(rest.get(1..end)?)?;
            Some(SlipEnd::meaning(end, char::from_u32(code)?))
        }
        b'n' => Some(SlipEnd::meaning(1, '\n')),
        b'r' => Some(SlipEnd::meaning(1, '\r')),
        _ => None,
    }
}

fn after_ascii_bracket(rest: &str) -> Option<SlipEnd> {
    if let Some(tag) = html_tag(rest) {
        return Some(tag);
    }
    if let Some(bracketed) = Bracketed::at_start_of(rest) {
        if let Some(code) = bracketed.code() {
            return Some(SlipEnd::meaning(bracketed.end, code));
        }
        if bracketed.looks_like_code() {
            return Some(SlipEnd::unclear(bracketed.end));
        }
    }
    let is_unclosed = matches!(*rest.as_bytes(), [b'0', digit, ..] if digit.is_ascii_hexdigit());
    is_unclosed.then_some(SlipEnd::unclear("04".len()))
}

/// Wide brackets are ordinary punctuation, so only a real code in them is a slip.
fn after_wide_bracket(rest: &str) -> Option<SlipEnd> {
    let bracketed = Bracketed::at_start_of(rest)?;
    Some(SlipEnd::meaning(bracketed.end, bracketed.code()?))
}

/// A few characters that an angle bracket closes.
struct Bracketed {
    /// The characters are in their narrow forms, without spaces around them and without a `0x`.
    inside: String,
    /// The byte behind the closing bracket.
    end: usize,
}

impl Bracketed {
    fn at_start_of(text: &str) -> Option<Self> {
        const MOST_INSIDE: usize = 5;
        let mut near = text.char_indices().take(MOST_INSIDE + 1);
        let (at, bracket) = near.find(|(_, it)| matches!(it, '>' | '＞' | '〉'))?;
        let narrow: String = text[..at].nfkc().collect();
        let inside = narrow.trim().trim_start_matches("0x").to_owned();
        Some(Self { inside, end: at + bracket.len_utf8() })
    }

    /// Gives the control code that it spells. `<A>` is a word, though A is a hexadecimal digit.
    fn code(&self) -> Option<char> {
        if !self.inside.starts_with(|it: char| it.is_ascii_digit()) {
            return None;
        }
        let code = char::from_u32(hex(&self.inside)?)?;
        ('\x01'..' ').contains(&code).then_some(code)
    }

    /// `<0G>` looks like a code, and `<HP>` is a word.
    fn looks_like_code(&self) -> bool {
        self.inside.len() <= 2
            && self.inside.bytes().all(|it| it.is_ascii_alphanumeric())
            && self.inside.bytes().any(|it| it.is_ascii_digit())
    }
}

/// `<Enter>` is a word. Only a slash, an attribute or the name `br` shows that a tag is markup.
fn html_tag(rest: &str) -> Option<SlipEnd> {
    const LONGEST_TAG: usize = 80;
    let mut near = rest.bytes().take(LONGEST_TAG).take_while(|&it| it != b'<');
    let inside = &rest[..near.position(|it| it == b'>')?];
    let end = inside.len() + ">".len();

    let name = inside.trim_matches(['/', ' ']);
    if name.eq_ignore_ascii_case("br") {
        return Some(SlipEnd::meaning(end, "\r\n"));
    }
    let is_name = !name.is_empty() && name.bytes().all(|it| it.is_ascii_alphanumeric());
    let has_attribute =
        name.starts_with(|it: char| it.is_ascii_alphabetic()) && name.contains("=\"");
    let is_markup = is_name && inside.contains('/') || has_attribute;
    is_markup.then_some(SlipEnd::unclear(end))
}

/// Reads an HTML entity, or two of them with a code's digits between.
fn after_ampersand(rest: &str) -> Option<SlipEnd> {
    let first = Entity::at_start_of(rest)?;
    if let Some(code) = code_between_entities(&first, rest) {
        return Some(code);
    }
    Some(SlipEnd { end: first.len, meant: first.character.map(String::from) })
}

/// Reads `lt;07&gt;`, which starts with the `opening` entity.
fn code_between_entities(opening: &Entity, rest: &str) -> Option<SlipEnd> {
    let (digits, behind) = rest[opening.len..].split_at_checked(2)?;
    let closing = Entity::at_start_of(behind.strip_prefix('&')?)?;
    let code = unescape(&format!("{}{digits}{}", opening.character?, closing.character?));
    if code.len() != 1 {
        return None;
    }
    Some(SlipEnd::meaning(opening.len + digits.len() + "&".len() + closing.len, code))
}

/// An HTML entity, without its ampersand.
struct Entity {
    len: usize,
    /// The character that it stands for, if that is known.
    character: Option<char>,
}

impl Entity {
    fn at_start_of(text: &str) -> Option<Self> {
        const LONGEST_NAME: usize = 8;
        let semicolon = text.bytes().take(LONGEST_NAME + 1).position(|it| it == b';')?;
        let name = &text[..semicolon];
        let len = semicolon + 1;

        if let Some(number) = name.strip_prefix('#') {
            let code = match number.strip_prefix(['x', 'X']) {
                Some(digits) => hex(digits)?,
                None => number.parse().ok()?,
            };
            return Some(Self { len, character: char::from_u32(code).filter(|&it| it != '\0') });
        }

        let character = match name {
            "lt" => Some('<'),
            "gt" => Some('>'),
            "amp" => Some('&'),
            "quot" => Some('"'),
            "apos" => Some('\''),
            "nbsp" => Some(' '),
            _ => None,
        };
        let looks_like_name = name.len() > 2 && name.bytes().all(|it| it.is_ascii_lowercase());
        (character.is_some() || looks_like_name).then_some(Self { len, character })
    }
}

fn remains_at_start(text: &str, lost: &[char]) -> Option<SlipEnd> {
    if lost.contains(&'\n')
        && let Some(behind) = behind_mangled_break(text)
    {
        return Some(SlipEnd::meaning(text.len() - behind.len(), "\r\n"));
    }
    remains_of_code(text, lost)
}

/// Gives the text behind a `\r\n` or a `\n` in which a symbol stands for the backslash.
fn behind_mangled_break(text: &str) -> Option<&str> {
    let mut characters = text.chars();
    let symbol = characters.next().filter(|&it| is_symbol(it))?;
    let behind_symbol = characters.as_str();
    if let Some(behind_r) = behind_symbol.strip_prefix('r') {
        return behind_r.strip_prefix(symbol)?.strip_prefix('n');
    }

    // Before an `n` alone, the symbol must look like a backslash, and not part two words: yes/no.
    let behind = behind_symbol.strip_prefix('n')?;
    let looks_like_backslash = "\\/¥￥₩￦＼／".contains(symbol);
    let starts_word = symbol == '/' && behind.starts_with(|it: char| it.is_ascii_lowercase());
    (looks_like_backslash && !starts_word).then_some(behind)
}

fn is_symbol(character: char) -> bool {
    !character.is_alphanumeric() && !character.is_whitespace() && !codes::is_invisible(character)
}

fn remains_of_code(text: &str, lost: &[char]) -> Option<SlipEnd> {
    let inside = text.strip_prefix(['<', '(', '[', '{', '«', '‹', '《', '【', '（', '「'])?;
    let (digits, behind) = inside.strip_prefix(' ').unwrap_or(inside).split_at_checked(2)?;
    let code = char::from_u32(hex(digits)?)?;
    if !lost.contains(&code) {
        return None;
    }
    let behind = behind.strip_prefix(' ').unwrap_or(behind);
    let behind = behind.strip_prefix(['>', ')', ']', '}', '»', '›', '》', '】', '）', '」'])?;
    Some(SlipEnd::meaning(text.len() - behind.len(), code))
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
    fn signs_that_each_stand_for_several_digits_make_no_code() {
        assert_eq!(Slip::all_in("<㉛㉛㉛㉛㉛> ＜㊿㊿㊿㊿㊿＞").next(), None);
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
