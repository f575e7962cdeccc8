//! The two languages. Every message is written with [`tr!`], so one that lacks a language does
//! not compile.

use std::fmt::{self, Display};

/// The language of messages. JSON keys and rule ids are always English.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    clap::ValueEnum,
    serde::Deserialize,
    schemars::JsonSchema,
)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Lang {
    /// English.
    #[default]
    En,
    /// Korean.
    Ko,
}

impl Lang {
    pub(crate) fn pick<T>(self, english: T, korean: T) -> T {
        match self {
            Self::En => english,
            Self::Ko => korean,
        }
    }

    pub(crate) fn bytes(self, count: usize) -> String {
        self.count(count, "byte", "바이트")
    }

    pub(crate) fn syllables(self, count: usize) -> String {
        self.count(count, "syllable", "자")
    }

    pub(crate) fn strings(self, count: usize) -> String {
        self.pick("", "스트링 ").to_owned() + &self.count(count, "string", "개")
    }

    /// "1 byte", "1,204 bytes", "1,204바이트".
    pub(crate) fn count(self, count: usize, noun: &str, counter: &str) -> String {
        let (number, plural) = (Num(count), if count == 1 { "" } else { "s" });
        tr!(self, "{number} {noun}{plural}", "{number}{counter}")
    }
}

/// Formats the English or the Korean of a message, both given as `format!` strings.
macro_rules! tr {
    ($lang:expr, $english:literal, $korean:literal $(,)?) => {
        match $lang {
            $crate::lang::Lang::En => format!($english),
            $crate::lang::Lang::Ko => format!($korean),
        }
    };
}
pub(crate) use tr;

/// A number with thousands separators, which both languages write as commas.
#[derive(Clone, Copy)]
pub struct Num<T>(pub T);

impl<T: Display> Display for Num<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = self.0.to_string();
        let first_digit = usize::from(text.starts_with('-'));
        for at in (first_digit + 1..text.len()).rev().skip(2).step_by(3) {
            text.insert(at, ',');
        }
        if f.sign_plus() && first_digit == 0 {
            text.insert(0, '+');
        }
        f.pad(&text)
    }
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
