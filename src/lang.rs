//! Every message exists in two languages. It is written with [`tr!`], [`messages!`] or [`worded!`],
//! so one that lacks a language does not compile.
//!
//! In Korean, 스트링 is an entry and 텍스트 its content. A particle depends on the sound before
//! it, so none follows a name or a bare number: it follows a fixed counter such as 바이트, 자 or 개.

use std::fmt::{self, Display, Write};

use serde::Deserialize;
use strum::{EnumString, VariantNames};

/// Formats the English or the Korean, both given as `format!` strings.
#[macro_export]
macro_rules! tr {
    ($lang:expr, $english:literal, $korean:literal $(,)?) => {
        match $lang {
            $crate::lang::Lang::En => format!($english),
            $crate::lang::Lang::Ko => format!($korean),
        }
    };
}

/// Declares each message as a function of the language, and of whatever it mentions.
#[macro_export]
macro_rules! messages {
    ($($name:ident $(($($part:ident),+))?: $english:literal, $korean:literal;)*) => {
        $(messages!(@one $name $(($($part),+))? $english $korean);)*
    };
    (@one $name:ident $english:literal $korean:literal) => {
        pub fn $name(lang: $crate::lang::Lang) -> &'static str {
            lang.pick($english, $korean)
        }
    };
    (@one $name:ident ($($part:ident),+) $english:literal $korean:literal) => {
        pub fn $name(lang: $crate::lang::Lang, $($part: impl std::fmt::Display),+) -> String {
            tr!(lang, $english, $korean)
        }
    };
}

/// Declares an enum with each variant's words beside it, and the method `words` that gives them.
///
/// The words are `["English", "Korean"]`, which may mention the variant's fields, or the name of a
/// message, or a block that can use the language by the name behind `in`.
#[macro_export]
macro_rules! worded {
    ($(#[$meta:meta])* pub enum $name:ident in $lang:ident {
        $($(#[$doc:meta])* $variant:ident $(($($field:ident: $type:ty),+))?: $words:tt;)*
    }) => {
        $(#[$meta])*
        pub enum $name {
            $($(#[$doc])* $variant $(($($type),+))?,)*
        }

        impl $name {
            #[allow(unused_variables, reason = "the words need not mention every field")]
            pub fn words(&self, $lang: $crate::lang::Lang) -> String {
                match self {
                    $(Self::$variant $(($($field),+))? => worded!($lang $words),)*
                }
            }
        }
    };
    ($lang:ident [$english:literal, $korean:literal]) => { tr!($lang, $english, $korean) };
    ($lang:ident $message:ident) => { $message($lang).to_owned() };
    ($lang:ident { $($code:tt)* }) => {{ $($code)* }};
}

/// The language of messages. JSON keys and rule ids are always English.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, EnumString, VariantNames)]
#[cfg_attr(test, derive(schemars::JsonSchema, ts_rs::TS))]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
#[serde(rename_all = "lowercase")]
pub enum Lang {
    /// English.
    #[default]
    En,
    /// Korean.
    Ko,
}

/// A constant holds its English first, and then its Korean.
pub type Words = [&'static str; 2];

/// Holds words that are put together before it is known which language will be shown.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bilingual {
    english: String,
    korean: String,
}

impl Bilingual {
    pub fn new(words: impl Fn(Lang) -> String) -> Self {
        Self { english: words(Lang::En), korean: words(Lang::Ko) }
    }

    pub fn get(&self, lang: Lang) -> &str {
        lang.pick(&self.english, &self.korean)
    }
}

impl Lang {
    pub const ALL: [Self; 2] = [Self::En, Self::Ko];

    pub fn of(self, [english, korean]: Words) -> &'static str {
        self.pick(english, korean)
    }

    pub fn pick<T>(self, english: T, korean: T) -> T {
        match self {
            Self::En => english,
            Self::Ko => korean,
        }
    }

    pub fn bytes(self, count: usize) -> String {
        self.count(count, "byte", "바이트")
    }

    /// Writes a change, such as "+1,204 bytes".
    pub fn bytes_more(self, change: i64) -> String {
        let sign = if change < 0 { '-' } else { '+' };
        format!("{sign}{}", self.bytes(change.unsigned_abs() as usize))
    }

    pub fn syllables(self, count: usize) -> String {
        self.count(count, "syllable", "자")
    }

    pub fn strings(self, count: usize) -> String {
        let count = self.count(count, "string", "개");
        tr!(self, "{count}", "스트링 {count}")
    }

    pub fn edits(self, count: usize) -> String {
        self.count(count, "edit", "개")
    }

    pub fn lines(self, count: usize) -> String {
        self.count(count, "line", "줄")
    }

    /// Writes "1,204 bytes (about 602 syllables)".
    pub fn amount(self, ByteAmount { bytes, syllables }: ByteAmount) -> String {
        let bytes = self.bytes(bytes);
        let Some(syllables) = syllables else { return bytes };
        let syllables = self.syllables(syllables);
        tr!(self, "{bytes} (about {syllables})", "{bytes}(약 {syllables})")
    }

    /// Writes "1 byte", "1,204 bytes" or "1,204바이트".
    pub fn count(self, count: usize, noun: &str, counter: &str) -> String {
        let number = Num(count);
        let plural = if count == 1 { "" } else { "s" };
        tr!(self, "{number} {noun}{plural}", "{number}{counter}")
    }
}

/// Makers think in syllables, so an amount of bytes comes with those.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ByteAmount {
    pub bytes: usize,
    /// A map without Korean is told only the bytes.
    pub syllables: Option<usize>,
}

/// Shows a number with thousands separators, which both languages write as commas.
#[derive(Clone, Copy)]
pub struct Num<T>(pub T);

impl<T: Display> Display for Num<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = self.0.to_string();
        let is_negative = text.starts_with('-');
        let first_digit = if is_negative { 1 } else { 0 };
        let mut group_end = text.len();
        while group_end - first_digit > 3 {
            group_end -= 3;
            text.insert(group_end, ',');
        }
        if f.sign_plus() && !is_negative {
            text.insert(0, '+');
        }
        f.pad(&text)
    }
}

/// Finds controls, line separators, the marks that reorder the text around them, and what XML
/// forbids.
pub fn is_unprintable(character: char) -> bool {
    character.is_control()
        || matches!(character, '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}' | '\u{FFFE}' | '\u{FFFF}')
}

/// Escapes what is unprintable in a file's name or a system's message. Those are never parsed
/// again, so the backslash of `C:\maps` stays as it is.
pub fn printable(name: &str) -> String {
    let mut shown = String::with_capacity(name.len());
    for character in name.chars() {
        push_printable(&mut shown, character);
    }
    shown
}

pub(crate) fn push_printable(typed: &mut String, character: char) {
    match character {
        '\n' => typed.push_str("\\n"),
        '\r' => typed.push_str("\\r"),
        '\t' => typed.push_str("\\t"),
        other if is_unprintable(other) => push_code(typed, other),
        other => typed.push(other),
    }
}

pub(crate) fn push_code(typed: &mut String, character: char) {
    // Writing to a String cannot fail.
    let _ = match u32::from(character) {
        code @ ..0x80 => write!(typed, "<{code:02X}>"),
        code => write!(typed, "<U+{code:04X}>"),
    };
}

/// Joins the sentences that are not empty, with a space between them.
pub fn sentences(all: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let mut joined = String::new();
    for sentence in all {
        let sentence = sentence.as_ref();
        if !joined.is_empty() && !sentence.is_empty() {
            joined.push(' ');
        }
        joined.push_str(sentence);
    }
    joined
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_grouped_in_threes() {
        let shown = [0, 999, -999, 1_000, -65_535, 23_382_437].map(|n| Num(n).to_string());
        assert_eq!(shown, ["0", "999", "-999", "1,000", "-65,535", "23,382,437"]);
        assert_eq!(format!("{:>+7}", Num(1204)), " +1,204");
    }

    #[test]
    fn counts_agree_with_their_noun() {
        assert_eq!(Lang::En.bytes(1), "1 byte");
        assert_eq!(Lang::En.strings(2), "2 strings");
        assert_eq!(Lang::Ko.strings(1_200), "스트링 1,200개");
    }
}
