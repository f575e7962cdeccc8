//! A word in a text, with the place where its ending would stand.

use std::ops::Range;

use super::sound::is_syllable;
use super::table::{self, Kind};
use crate::text::codes;
use crate::text::restyle::{self, Gaps};
use crate::text::search::{self, Letter, spelled};
use crate::text::splice::Splice;

/// No ending is longer, and no more of a word or a bracket is looked at, so the work stays linear.
pub const MOST_LETTERS: usize = 24;

#[derive(Clone)]
pub struct Word {
    /// The word up to its ending.
    pub stem: String,
    /// The syllables that may be its ending.
    pub rest: String,
    /// The bytes of the text that hold the rest.
    pub rest_bytes: Range<usize>,
    pub link: Link,
    /// The word behind the rest, if only white space lies between.
    pub next: String,
}

/// Says what stands between a word and its rest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Link {
    /// 기사가
    Nothing,
    /// [기사]가
    ClosingMark,
    /// 기사 가, 기사(남자)가 and 검객(기사)가: the rest may not belong to this word.
    Gap,
    /// 기사을(를) has both forms, and so suits any word.
    BothForms,
}

impl Word {
    /// Reads the word whose stem has its last letter just before `end`. The `letters` are the text's.
    pub fn ending_at(text: &str, letters: &[Letter], end: usize) -> Self {
        let before = visible(letters[..end].iter().rev());
        let behind = visible(letters[end..].iter());
        let stem = last_word(&before.iter().rev().map(|(it, _)| it).collect::<String>()).to_owned();

        let (mut link, skipped) = link_between(text, &before, &behind);
        let behind = &behind[skipped..];
        let (mut rest, after) = behind.split_at(syllables_at_start(behind));
        if has_both_forms(&spelled(behind)) {
            link = Link::BothForms;
        } else if link == Link::Gap && !may_stand_apart(&spelled(rest)) {
            link = Link::Nothing;
            rest = &[];
        }
        let rest_bytes = search::bytes_of(rest);
        Self { stem, rest: spelled(rest), rest_bytes, link, next: next_word(after) }
    }

    /// Puts another form in the place of the rest. What both end in keeps its colour.
    pub fn with_rest(&self, text: &str, form: &str) -> Splice {
        let old = &text[self.rest_bytes.clone()];
        let mut kept = old.len();
        let mut new = form;
        while let Some(last) = old[..kept].trim_end_matches(codes::is_invisible).chars().next_back()
        {
            let Some(shorter) = new.strip_suffix(last) else { break };
            new = shorter;
            kept = old[..kept].trim_end_matches(codes::is_invisible).len() - last.len_utf8();
        }
        let text = restyle::with_codes_of(&old[..kept], new, Gaps::Kept) + &old[kept..];
        Splice { bytes: self.rest_bytes.clone(), text }
    }

    pub fn is_hangul(&self) -> bool {
        self.stem.ends_with(is_syllable)
    }

    pub fn is_number(&self) -> bool {
        self.stem.ends_with(|it: char| it.is_numeric())
    }
}

/// Gives the letters and digits that a text ends in before any closing marks, or else its last sign.
pub fn last_word(text: &str) -> &str {
    let text = text.trim_end_matches(is_closing_mark);
    let mut start = text.trim_end_matches(char::is_alphanumeric).len();
    if start == text.len() {
        start -= text.chars().next_back().map_or(0, char::len_utf8);
    }
    &text[start..]
}

/// Gives the first letters that are no codes.
fn visible<'a>(letters: impl Iterator<Item = &'a Letter>) -> Vec<Letter> {
    let near = letters.take(2 * MOST_LETTERS);
    near.filter(|(it, _)| !codes::is_invisible(*it)).take(MOST_LETTERS).cloned().collect()
}

fn syllables_at_start(letters: &[Letter]) -> usize {
    letters.iter().take_while(|(it, _)| is_syllable(*it)).count()
}

fn next_word(after: &[Letter]) -> String {
    let spaces = after.iter().take_while(|(it, _)| search::is_space(*it)).count();
    let word = after[spaces..].iter().map(|(letter, _)| letter);
    word.take_while(|it| it.is_alphanumeric() || is_opening_mark(**it)).collect()
}

/// Gives the link, and how many letters it takes. The letters `before` run backwards.
fn link_between(text: &str, before: &[Letter], behind: &[Letter]) -> (Link, usize) {
    let marks = behind.iter().take_while(|(it, _)| is_closing_mark(*it)).count();
    let after_marks = &behind[marks..];
    if has_both_forms(&spelled(after_marks)) {
        return (Link::BothForms, marks);
    }
    let closing = match after_marks.first() {
        Some(('(', _)) => Some(')'),
        Some(('[', _)) => Some(']'),
        _ => None,
    };
    if let Some(end) = after_marks.iter().position(|(it, _)| Some(*it) == closing) {
        return (Link::Gap, marks + end + 1);
    }
    let is_space_in_line =
        |(it, bytes): &&Letter| search::is_space(*it) && !text[bytes.clone()].contains('\n');
    let spaces = after_marks.iter().take_while(is_space_in_line).count();
    if spaces > 0 {
        return (Link::Gap, marks + spaces);
    }
    if marks == 0 {
        return (Link::Nothing, 0);
    }
    let closes_round_bracket = behind[..marks].iter().any(|(it, _)| *it == ')');
    if closes_round_bracket && is_in_gloss(before) {
        return (Link::Gap, marks);
    }
    (Link::ClosingMark, marks)
}

/// Whether the bracket that is open here hangs on a word. A particle behind it belongs to that word
/// by the book, and to the last word in the bracket by many people's habit.
fn is_in_gloss(before: &[Letter]) -> bool {
    let Some(opening) = before.iter().position(|(it, _)| *it == '(') else { return false };
    before.get(opening + 1).is_some_and(|(it, _)| it.is_alphanumeric())
}

/// Behind a gap most syllables are words of their own, such as 다 and 나.
fn may_stand_apart(rest: &str) -> bool {
    let is_long = rest.chars().count() > 1;
    table::spelled(rest).iter().any(|it| it.changes() && (it.kind == Kind::Plain || is_long))
}

/// Whether a text starts with 을(를), 을/를, (을)를 or (으)로.
fn has_both_forms(text: &str) -> bool {
    let mut parts = text.split(|it| !is_syllable(it));
    let (first, second) = (parts.next().unwrap_or(""), parts.next().unwrap_or(""));
    let behind_first = &text[first.len()..];
    if first.is_empty() {
        let is_in_brackets = behind_first.starts_with(&format!("({second})"));
        let is_particle = table::spelled(second).iter().any(|it| it.changes());
        return is_in_brackets && (second == "으" || is_particle);
    }
    behind_first.starts_with(['(', '/']) && table::are_forms_of_one_ending(first, second)
}

/// A particle follows the word inside these marks: "기사"가.
pub fn is_closing_mark(character: char) -> bool {
    "\"'’”)]}>」』》〉】〕）］＞»".contains(character)
}

fn is_opening_mark(character: char) -> bool {
    "‘“([{<「『《〈【〔（［＜«".contains(character)
}
