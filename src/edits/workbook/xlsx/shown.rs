//! A spreadsheet changes what is typed into it. This file works out what the maker typed, or why
//! that cannot be told.

use calamine::DataRef;

use super::markup::CellMarkup;
use super::styles::{CellStyle, NumberFormat};

/// Why a cell's text cannot be taken for what the maker wants.
#[derive(Clone, Copy, PartialEq)]
pub enum Flaw {
    NotText,
    ErrorValue,
    Struck,
    DoubtfulQuote,
}

pub struct ShownValue {
    pub text: String,
    pub flaw: Option<Flaw>,
}

impl ShownValue {
    pub fn of(value: &DataRef, style: CellStyle, cell: CellMarkup) -> Self {
        match value {
            DataRef::SharedString(text) => Self::of_text(text, style, cell),
            DataRef::String(text) => Self::of_text(text, style, cell),
            DataRef::Int(number) => Self::of_number(*number as f64, style, cell),
            DataRef::Float(number) => Self::of_number(*number, style, cell),
            // calamine tells a date by its own list of styles, which may be off.
            DataRef::DateTime(date) => Self::of_number(date.as_f64(), style, cell),
            DataRef::Error(_) => Self::flawed("", Flaw::ErrorValue),
            DataRef::Empty if !cell.is_formula => Self::sound(""),
            _ => Self::flawed("", Flaw::NotText),
        }
    }

    fn of_text(text: &str, style: CellStyle, cell: CellMarkup) -> Self {
        if style.has_quote_prefix && !cell.is_formula {
            return match is_quotation(text) {
                Some(true) => Self::sound(format!("'{text}")),
                Some(false) => Self::sound(text),
                None => Self::flawed(text, Flaw::DoubtfulQuote),
            };
        }
        if is_error_value(text.trim()) || (cell.is_formula && is_failed_result(text.trim())) {
            return Self::flawed(text, Flaw::ErrorValue);
        }
        Self::sound(text)
    }

    /// A typed `50%` is stored as 0.5, and `1,000` as 1000, so only a plain number is as typed.
    fn of_number(number: f64, style: CellStyle, cell: CellMarkup) -> Self {
        let is_as_typed = match style.numbers {
            NumberFormat::Plain => true,
            NumberFormat::Rounded => number.fract() == 0.0,
            NumberFormat::Other => false,
        };
        if is_as_typed && !cell.is_formula {
            Self::sound(number.to_string())
        } else {
            Self::flawed(number.to_string(), Flaw::NotText)
        }
    }

    fn sound(text: impl Into<String>) -> Self {
        Self { text: text.into(), flaw: None }
    }

    fn flawed(text: impl Into<String>, flaw: Flaw) -> Self {
        Self { text: text.into(), flaw: Some(flaw) }
    }
}

/// Google Sheets stores the result of its own functions as text, even where that is an error.
fn is_error_value(text: &str) -> bool {
    const ERRORS: &str = "#NULL! #DIV/0! #VALUE! #REF! #NAME? #NUM! #N/A #ERROR! #SPILL! #CALC! \
        #FIELD! #BLOCKED! #CONNECT! #BUSY! #UNKNOWN! #PYTHON! #EXTERNAL! #GETTING_DATA";
    text.starts_with('#') && ERRORS.split(' ').any(|error| error == text)
}

/// A maker could type these too, so they are errors only as the result of a formula.
fn is_failed_result(text: &str) -> bool {
    const UNFINISHED: [&str; 4] = ["Loading...", "Loading…", "로드 중...", "로드 중…"];
    let is_numbered = text.strip_prefix("Err:").is_some_and(|code| code.parse::<u16>().is_ok());
    is_numbered || UNFINISHED.contains(&text)
}

/// Whether the `'` that a spreadsheet took off the front of `text` opened a quotation. It did if
/// a later quote closes one. `None` means that this quote could as well end a word.
fn is_quotation(text: &str) -> Option<bool> {
    let mut quotes = QuoteMark::all_in(text).filter(|quote| !quote.is_apostrophe());
    let Some(first) = quotes.next() else { return Some(false) };
    let is_paired_later = quotes.count() % 2 == 1;
    if first.opens() || first.is_measure() || is_paired_later {
        return Some(false);
    }
    if first.may_end_a_word() { None } else { Some(true) }
}

/// A single quote, by the text on either side of it.
struct QuoteMark<'a> {
    before: &'a str,
    after: &'a str,
}

impl<'a> QuoteMark<'a> {
    fn all_in(text: &'a str) -> impl Iterator<Item = Self> {
        let quotes = text.match_indices(['\'', '‘', '’']);
        quotes.map(|(at, quote)| Self { before: &text[..at], after: &text[at + quote.len()..] })
    }

    /// A Korean particle follows a closing quote without a space, and an English ending does not.
    fn is_apostrophe(&self) -> bool {
        const FIRST_HANGUL: char = '\u{1100}';
        self.before.ends_with(char::is_alphanumeric)
            && self.after.starts_with(|it: char| it.is_alphanumeric() && it < FIRST_HANGUL)
    }

    fn opens(&self) -> bool {
        let starts_word = self.before.ends_with([' ', '\n', '(', '['])
            && self.after.starts_with(|it: char| !it.is_whitespace());
        self.before.is_empty() || starts_word
    }

    fn follows_digit(&self) -> bool {
        self.before.ends_with(|it: char| it.is_ascii_digit())
    }

    /// As in `5' tall`.
    fn is_measure(&self) -> bool {
        self.follows_digit() && !self.before.contains(char::is_alphabetic)
    }

    /// As in `the boys' room` and `goin' home`.
    fn may_end_a_word(&self) -> bool {
        let has_such_ending =
            self.follows_digit() || self.before.ends_with('s') || self.before.ends_with("in");
        let next_word = self.after.strip_prefix(' ').unwrap_or_default();
        has_such_ending && next_word.starts_with(|it: char| it.is_ascii_alphabetic())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_an_unmatched_closing_quote_makes_a_quotation() {
        let quotations = "배고프다'|배고프다'라고 했다|가' 또는 '나'|...'|I'm off'|레벨 5'|Go!' he said|<04>끝<01>'";
        for text in quotations.split('|') {
            assert_eq!(is_quotation(text), Some(true), "{text}");
        }
        let others =
            "007|1-2|=====|don't|5'|5' tall|5'10\"|== '제목' ==|'가'|'가|<04>'가'|get 'em|마린's";
        for text in others.split('|') {
            assert_eq!(is_quotation(text), Some(false), "{text}");
        }
        for text in ["the boys' room", "goin' home"] {
            assert_eq!(is_quotation(text), None, "{text}");
        }
    }
}
