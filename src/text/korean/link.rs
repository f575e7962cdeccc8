//! What stands between a word and the syllables that may be its ending. Makers put brackets, stars
//! and spaces there, so an ending is looked for behind all of those.

use super::sound::is_syllable;
use super::table::{self, EndingKind, LISTS};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Link {
    /// 기사가
    Nothing,
    /// [기사]가
    ClosingMark,
    /// 기사 가, ★기사★가, 기사(남자)가 and 검객(기사)가: the rest may not belong to this word.
    Gap,
    /// 기사을(를) has both forms, and so suits any word.
    BothForms,
}

/// The text behind a word, cut into its parts.
pub struct Behind<'a> {
    pub gap: &'a str,
    pub rest: &'a str,
    /// The word behind the rest, if only white space lies between.
    pub next: &'a str,
    pub link: Link,
}

impl<'a> Behind<'a> {
    /// The text `before` ends with the word. A rest that cannot be its ending is left empty.
    pub fn read(before: &str, behind: &'a str) -> Self {
        let (gap, behind_gap) = behind.split_at(gap_len(behind));
        let rest = leading(behind_gap, is_syllable);
        let behind_rest = behind_gap[rest.len()..].trim_start();
        let next = leading(behind_rest, |it| it.is_alphanumeric() || is_opening_mark(it));

        let mut parts = Self { gap, rest, next, link: Link::Gap };
        if has_both_forms(behind_gap) {
            parts.link = Link::BothForms;
        } else if gap.is_empty() {
            parts.link = Link::Nothing;
        } else if closes_around(before, gap) && !is_word_of_its_own(rest) {
            parts.link = Link::ClosingMark;
        } else if !parts.may_be_ending() {
            parts.rest = "";
        }
        parts
    }

    /// The wider the gap, the likelier is a word of its own: 소라 다 왔어, and "소라! 이 바보야".
    fn may_be_ending(&self) -> bool {
        let changes = table::has_other_form(self.rest);
        if !self.gap.ends_with(char::is_whitespace) {
            return changes || !table::after_name_suffix(self.rest).is_empty();
        }
        if !changes {
            return false;
        }
        if !LISTS.words.has(self.rest) {
            return true;
        }
        let ends_sentence = self.gap.contains(['\n', '.', ',', '!', '?', ':', ';', '…', '~']);
        !ends_sentence && (!is_word_of_its_own(self.rest) || self.next.is_empty())
    }
}

/// Gives the longest start of the text whose characters all belong.
fn leading(text: &str, belongs: impl Fn(char) -> bool) -> &str {
    let behind = text.trim_start_matches(belongs);
    &text[..text.len() - behind.len()]
}

/// A speaker's name may stand in brackets right before the first word: [소라]나 배고파.
fn is_word_of_its_own(rest: &str) -> bool {
    LISTS.words.has(rest) && !table::is_form_of(EndingKind::Plain, rest)
}

/// Measures the signs, spaces and glosses that a text starts with. The denominator of 1/3 counts too,
/// since Korean reads it first.
fn gap_len(text: &str) -> usize {
    let mut rest = text;
    while let Some(first) = rest.chars().next() {
        if first.is_alphanumeric() || has_both_forms(rest) {
            break;
        }
        rest = &rest[first.len_utf8()..];
        if first == '/' {
            rest = rest.trim_start_matches(|it: char| it.is_ascii_digit());
        } else if is_opening_mark(first) {
            match rest.split_once(is_closing_mark) {
                Some((_, behind_gloss)) => rest = behind_gloss,
                None => return 0,
            }
        }
    }
    text.len() - rest.len()
}

/// Whether the gap only closes the marks around the word, as in "기사"가 and [ 기사 ]가.
fn closes_around(before: &str, gap: &str) -> bool {
    let marks = gap.trim_start_matches(' ');
    if marks.is_empty() || !marks.chars().all(is_closing_mark) {
        return false;
    }

    // A straight quote opens as well as it closes. It closes if it touches the word and has a mate.
    let touches_word = marks == gap;
    for quote in ['"', '\''] {
        let closes = touches_word && before.contains(quote);
        if marks.contains(quote) && !closes {
            return false;
        }
    }

    // A particle behind 검객(기사) belongs to 검객 by the book, and to 기사 by many people's habit.
    let is_in_gloss = marks.contains(')') && has_gloss(before);
    !is_in_gloss
}

/// Whether the last round bracket of a text hangs on a word.
pub fn has_gloss(text: &str) -> bool {
    text.rsplit_once('(').is_some_and(|(word, _)| word.ends_with(char::is_alphanumeric))
}

/// Whether a text starts with 을(를), 을/를, (을)를 or (으)로.
fn has_both_forms(text: &str) -> bool {
    let mut parts = text.split(|it| !is_syllable(it));
    let first = parts.next().unwrap_or("");
    let second = parts.next().unwrap_or("");
    let behind_first = &text[first.len()..];
    if !behind_first.starts_with(['(', '/']) {
        return false;
    }
    if first.is_empty() {
        let is_in_brackets = behind_first.starts_with(&format!("({second})"));
        let is_particle = table::has_other_form(second);
        return is_in_brackets && (second == "으" || is_particle);
    }
    table::are_forms_of_one_ending(first, second)
}

pub fn is_closing_mark(character: char) -> bool {
    "\"'’”)]}>」』》〉】〕）］＞»".contains(character)
}

fn is_opening_mark(character: char) -> bool {
    "‘“([{<「『《〈【〔（［＜«".contains(character)
}
