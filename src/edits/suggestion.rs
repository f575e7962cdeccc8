//! A string that equals an edited one but for its numbers, codes and padding gets a suggestion:
//! `Level 2 cleared` gets `2단계 통과` from `1단계 통과`.

use std::collections::HashMap;

use super::{Edits, NewText};
use crate::document::{Document, Entry};
use crate::lang::Lang;
use crate::text::korean::{self, Agreement, StemKind, Word};
use crate::text::numbers::{self, Number};
use crate::text::search::{self, Strictness};
use crate::text::splice::{Splice, spliced};
use crate::text::{codes, hangul_count};

pub struct Suggestion<'a> {
    pub new: NewText,
    /// The original of the edit that the suggestion comes from.
    pub made_for: &'a str,
    pub doubt: Option<SuggestionDoubt>,
}

/// Says what a suggestion may have got wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SuggestionDoubt {
    Numbers,
    /// The codes or the padding are still those of the edit.
    Codes,
    /// The Korean ending behind a new number is still that of the edit.
    Ending,
}

impl SuggestionDoubt {
    pub fn words(self, lang: Lang) -> &'static str {
        match self {
            Self::Numbers => lang.pick("check the numbers", "숫자를 확인하세요"),
            Self::Codes => lang.pick("check the codes and spaces", "코드와 공백을 확인하세요"),
            Self::Ending => lang.pick("check the particle", "조사를 확인하세요"),
        }
    }
}

/// Trying more edits of one wording would hardly ever help, and the work must stay linear.
const MOST_MODELS: usize = 4;

pub struct Suggestions<'a> {
    document: &'a Document,
    models: HashMap<Wording, Vec<ModelEdit<'a>>>,
}

/// An edit from which suggestions are made.
struct ModelEdit<'a> {
    original: &'a str,
    new_text: &'a str,
}

impl<'a> Suggestions<'a> {
    pub fn new(document: &'a Document, edits: &'a Edits) -> Self {
        let mut models = HashMap::<_, Vec<_>>::new();
        for (&id, new) in edits {
            let Some(entry) = document.entry(id) else { continue };
            let Some(wording) = Wording::of(entry) else { continue };
            let known = models.entry(wording).or_default();
            if known.len() < MOST_MODELS && is_like_a_translation(entry, new) {
                known.push(ModelEdit { original: entry.as_str(), new_text: &new.text });
            }
        }
        Self { document, models }
    }

    fn models_for(&self, entry: &Entry) -> Option<&[ModelEdit<'a>]> {
        if self.models.is_empty() || !self.document.is_editable(entry) || entry.uses.is_empty() {
            return None;
        }
        self.models.get(&Wording::of(entry)?).map(Vec::as_slice)
    }

    /// Where no edit can be adapted for certain, the first is adapted as far as it goes.
    pub fn for_string(&self, entry: &Entry) -> Option<Suggestion<'a>> {
        let mut best = None;
        for &ModelEdit { original: made_for, new_text } in self.models_for(entry)? {
            let Adapted { text, doubt } = adapted(made_for, entry.as_str(), new_text);
            if best.is_none() || doubt.is_none() {
                best = Some(Suggestion { new: NewText::plain(&text), made_for, doubt });
            }
            if doubt.is_none() {
                break;
            }
        }
        best.filter(|it| it.new.text != entry.as_str())
    }
}

/// An emptied string suggests nothing. Nor does a text that is far longer than its original, which
/// could multiply a small file into gigabytes.
fn is_like_a_translation(original: &Entry, new: &NewText) -> bool {
    const MOST_GROWTH: usize = 10;
    const SHORT: usize = 30;
    (1..=MOST_GROWTH * original.as_str().len().max(SHORT)).contains(&new.text.len())
}

/// What is left of a string without its numbers, codes and padding.
#[derive(PartialEq, Eq, Hash)]
struct Wording {
    words: String,
    /// A translation for players is of no use to a Comment, nor the other way round.
    is_shown: bool,
}

impl Wording {
    fn of(entry: &Entry) -> Option<Self> {
        let masked = with_ones(entry.as_str());
        let words = codes::without(Padded::of(&masked).middle);
        if !words.contains(char::is_alphabetic) {
            return None;
        }
        Some(Self { words, is_shown: entry.is_shown() })
    }
}

/// A text, with the codes and the white space at its ends set apart.
struct Padded<'a> {
    start: &'a str,
    middle: &'a str,
    end: &'a str,
}

impl<'a> Padded<'a> {
    fn of(text: &'a str) -> Self {
        let is_padding = |it: char| it.is_whitespace() || codes::is_invisible(it);
        let rest = text.trim_start_matches(is_padding);
        let middle = rest.trim_end_matches(is_padding);
        Self { start: &text[..text.len() - rest.len()], middle, end: &rest[middle.len()..] }
    }
}

struct Adapted {
    text: String,
    doubt: Option<SuggestionDoubt>,
}

/// Changes `new` as `model` differs from `wanted`. A part that cannot be changed for certain stays.
fn adapted(model: &str, wanted: &str, new: &str) -> Adapted {
    let model = Padded::of(model);
    let wanted = Padded::of(wanted);
    let new = Padded::of(new);
    let start = swapped(model.start, wanted.start, new.start);
    let end = swapped(model.end, wanted.end, new.end);
    let middle = with_codes_swapped(model.middle, wanted.middle, new.middle);
    let lacks_codes = start.is_none() || middle.is_none() || end.is_none();

    let middle = middle.as_deref().unwrap_or(new.middle);
    let Adapted { text: middle, mut doubt } =
        with_numbers_swapped(model.middle, wanted.middle, middle);
    if doubt.is_none() && lacks_codes {
        doubt = Some(SuggestionDoubt::Codes);
    }
    Adapted { text: [start.unwrap_or(new.start), &middle, end.unwrap_or(new.end)].concat(), doubt }
}

/// Gives the part that the suggestion gets, or `None` if the edit has changed the model's part and
/// the wanted string differs there too.
fn swapped<T: PartialEq>(model: T, wanted: T, new: T) -> Option<T> {
    if model == wanted {
        Some(new)
    } else if model == new {
        Some(wanted)
    } else {
        None
    }
}

/// The codes are swapped one for one, so they must stand at the same letters in both originals.
fn with_codes_swapped(model: &str, wanted: &str, new: &str) -> Option<String> {
    if with_codes_masked(model) != with_codes_masked(wanted) {
        return None;
    }
    let codes = swapped(codes::only(model), codes::only(wanted), codes::only(new))?;
    let mut codes = codes.chars();
    let mut text = String::with_capacity(new.len());
    for character in new.chars() {
        text.push(if codes::is_invisible(character) { codes.next()? } else { character });
    }
    Some(text)
}

/// Makes all codes one code, and all numbers one number, so that only their places count.
fn with_codes_masked(text: &str) -> String {
    with_ones(text).replace(codes::is_invisible, "\x01")
}

/// Makes every number a 1, so that 레벨 2를 and 레벨 3을 are alike.
fn with_ones(text: &str) -> String {
    let numbers = numbers::all_in(text).into_iter();
    let ones: Vec<_> = numbers.map(|it| Splice { bytes: it.bytes, text: "1".to_owned() }).collect();
    if ones.is_empty() || hangul_count(text) == 0 {
        return spliced(text, ones);
    }
    with_endings_mended(text, ones).text
}

/// Each number of the edit follows the model's number that it equals, and equal ones go by their
/// order. That is certain only if they all become one number, and the edit has as many.
fn with_numbers_swapped(model: &str, wanted: &str, new: &str) -> Adapted {
    let mut successors: HashMap<String, Vec<Number>> = HashMap::new();
    for (old, successor) in numbers::all_in(model).into_iter().zip(numbers::all_in(wanted)) {
        successors.entry(old.digits).or_default().push(successor);
    }
    successors.retain(|old, all| all.iter().any(|it| it.digits != *old));
    let mut in_edit: HashMap<String, Vec<Number>> = HashMap::new();
    for number in numbers::all_in(new) {
        in_edit.entry(number.digits.clone()).or_default().push(number);
    }

    let mut splices = Vec::new();
    let mut is_certain = true;
    for (old, successors) in &successors {
        let numbers = in_edit.remove(old).unwrap_or_default();
        let are_alike = successors.iter().all(|it| it.digits == successors[0].digits);
        is_certain &= are_alike && numbers.len() == successors.len();
        for (number, successor) in numbers.iter().zip(successors) {
            let text = wanted[successor.bytes.clone()].to_owned();
            splices.push(Splice { bytes: number.bytes.clone(), text });
        }
    }
    let mut adapted = with_endings_mended(new, splices);
    if !is_certain {
        adapted.doubt = Some(SuggestionDoubt::Numbers);
    }
    adapted
}

/// Puts in the new numbers, so that 레벨 1을 becomes 레벨 2를.
fn with_endings_mended(text: &str, numbers: Vec<Splice>) -> Adapted {
    let letters: Vec<_> = search::letters(text, Strictness::NONE).collect();
    let mut splices = Vec::new();
    let mut doubt = None;
    for number in numbers {
        let start = letters.partition_point(|letter| letter.bytes.start < number.bytes.start);
        let end = letters.partition_point(|letter| letter.bytes.start < number.bytes.end);
        let (before, behind) = letters.split_at(end);
        let word = Word::between(text, before, behind);
        // A letter before the number decides how that is read.
        let mut new = String::new();
        if let Some(letter_before) = letters[..start].last() {
            new.push(letter_before.character);
        }
        new += &number.text;
        match korean::agree(&word, &new, StemKind::Unknown) {
            Agreement::Certain(form) if form != word.rest => {
                splices.push(word.with_rest(text, &form));
            }
            Agreement::Certain(_) | Agreement::Unknown { may_change: false } => {}
            Agreement::Choice(_) | Agreement::Unknown { .. } => {
                doubt = Some(SuggestionDoubt::Ending)
            }
        }
        splices.push(number);
    }
    Adapted { text: spliced(text, splices), doubt }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_edit_takes_the_numbers_codes_and_padding_of_its_like() {
        for [model, new, wanted, expected] in [
            ["Level 1 cleared", "1단계 통과", "Level 2 cleared", "2단계 통과"],
            ["\x04Level 1 ", "\x04레벨 1을 ", "\x13\x07Level 2", "\x13\x07레벨 2를"],
            ["Kill 3 for 1,000", "1000원에 3마리", "Kill 5 for 3", "3원에 5마리"],
            ["\x08Red\x04 wins", "\x08빨강\x04 승리", "\x0ERed\x03 wins", "\x0E빨강\x03 승리"],
            ["Wave 1 of 9", "9번 중 1번", "Wave 9 of 9", "9번 중 9번"],
            ["Choose 2", "2가지를 고르세요", "Choose 3", "3가지를 고르세요"],
            ["Lane 1", "1라인이 위험합니다", "Lane 3", "3라인이 위험합니다"],
            ["Lane 2", "2라인이 위험합니다", "Lane 6", "6라인이 위험합니다"],
            ["Level 1", "[레벨 1]\x04이 되었다", "Level 5", "[레벨 5]\x04가 되었다"],
            ["Level 2", "레벨 2였다", "Level 10", "레벨 10이었다"],
            ["Level 3", "레벨 3으로", "Level 7", "레벨 7로"],
            ["Level 1", "레벨 1을(를)", "Level 2", "레벨 2을(를)"],
            ["가스 100을 얻다", "가스 100을 획득", "가스 2를 얻다", "가스 2를 획득"],
            ["Level 1 for 2", "2원을 내면 1단계", "Level 3 for 2", "2원을 내면 3단계"],
        ] {
            let Adapted { text, doubt } = adapted(model, wanted, new);
            assert_eq!((&*text, doubt), (expected, None), "{wanted:?}");
        }
    }

    #[test]
    fn what_cannot_be_carried_over_for_certain_is_doubted() {
        use SuggestionDoubt::{Codes, Ending, Numbers};
        for ([model, new, wanted, expected], expected_doubt) in [
            (["Wave 1: 1 boss", "웨이브 1: 1마리", "Wave 2: 1 boss", "웨이브 2: 1마리"], Numbers),
            (["Level 1", "첫 단계", "Level 2", "첫 단계"], Numbers),
            (["Level 1", "1단계 (1인용)", "Level 2", "2단계 (1인용)"], Numbers),
            (["\x04Go", "가자", "\x07Go", "가자"], Codes),
            (["Go \x04on", "계속 \x04가", "G\x04o on", "계속 \x04가"], Codes),
            (["Stage \x071", "\x071단계", "Stage 12", "\x0712단계"], Codes),
            (["Area 2", "2면 통과", "Area 3", "3면 통과"], Ending),
            (["Lesson 1", "제1과 이동", "Lesson 2", "제2과 이동"], Ending),
            (["Lose 1/3", "1/3을 잃다", "Lose 1/2", "1/2을 잃다"], Ending),
            (["Lose 1/3", "1/3을 잃다", "Lose 2/3", "2/3을 잃다"], Ending),
            (["Go P1", "P1이 간다", "Go P2", "P2이 간다"], Ending),
        ] {
            let Adapted { text, doubt } = adapted(model, wanted, new);
            assert_eq!((&*text, doubt), (expected, Some(expected_doubt)), "{wanted:?}");
        }
    }
}
