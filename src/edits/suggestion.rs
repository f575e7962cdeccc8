//! A string that equals an edited one but for its numbers, codes and padding gets a suggestion:
//! `Level 2 cleared` gets `2단계 통과` from `1단계 통과`.

use std::collections::HashMap;

use super::{Edits, NewText};
use crate::document::{Document, Entry};
use crate::text::{codes, numbers, replace, search};

pub struct Suggestion<'a> {
    pub new: NewText,
    /// The original of the edit that the suggestion comes from.
    pub made_for: &'a str,
    /// The text has the string's own numbers, codes and padding.
    pub is_adapted: bool,
}

/// Trying more edits of one pattern would hardly ever help, and the work must stay linear.
const MOST_MODELS: usize = 4;

pub struct Suggestions<'a> {
    document: &'a Document,
    /// For each pattern, some edits as their original and their new text.
    models: HashMap<Pattern, Vec<(&'a str, &'a NewText)>>,
}

impl<'a> Suggestions<'a> {
    pub fn new(document: &'a Document, edits: &'a Edits) -> Self {
        let mut models = HashMap::<_, Vec<_>>::new();
        for (entry, new) in edits.iter().filter_map(|(&id, new)| Some((document.entry(id)?, new))) {
            if let Some(pattern) = Pattern::of(entry).filter(|_| is_like_a_translation(entry, new))
            {
                let known = models.entry(pattern).or_default();
                known.extend((known.len() < MOST_MODELS).then_some((entry.as_str(), new)));
            }
        }
        Self { document, models }
    }

    fn models_for(&self, entry: &Entry) -> Option<&[(&'a str, &'a NewText)]> {
        let is_wanted =
            !self.models.is_empty() && self.document.is_editable(entry) && !entry.uses.is_empty();
        self.models.get(&is_wanted.then(|| Pattern::of(entry))??).map(Vec::as_slice)
    }

    pub fn has_model_for(&self, entry: &Entry) -> bool {
        self.models_for(entry).is_some()
    }

    /// Where no edit can be adapted for certain, one is suggested as it is.
    pub fn for_string(&self, entry: &Entry) -> Option<Suggestion<'a>> {
        let models = self.models_for(entry)?;
        let adapted = models.iter().find_map(|&(made_for, new)| {
            Some(Suggestion {
                new: NewText::plain(&adapted([made_for, entry.as_str()], &new.text)?),
                made_for,
                is_adapted: true,
            })
        });
        let as_it_is =
            || Suggestion { new: models[0].1.clone(), made_for: models[0].0, is_adapted: false };
        Some(adapted.unwrap_or_else(as_it_is)).filter(|it| it.new.text != entry.as_str())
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
struct Pattern {
    words: String,
    /// A translation for players is of no use to a Comment, nor the other way round.
    is_shown: bool,
}

impl Pattern {
    fn of(entry: &Entry) -> Option<Self> {
        let masked = with_numbers(entry.as_str(), |_| Some("\0".to_owned()));
        let words = String::from_iter(
            Padded::of(&masked).middle.chars().filter(|&it| !codes::is_invisible(it)),
        );
        words.contains(char::is_alphabetic).then(|| Self { words, is_shown: entry.is_shown() })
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
        let is_padding = |it: char| it != '\0' && (it.is_whitespace() || codes::is_invisible(it));
        let rest = text.trim_start_matches(is_padding);
        let middle = rest.trim_end_matches(is_padding);
        Self { start: &text[..text.len() - rest.len()], middle, end: &rest[middle.len()..] }
    }
}

/// Changes `new` as `model` differs from `wanted`, or gives `None` if that is not certain.
fn adapted([model, wanted]: [&str; 2], new: &str) -> Option<String> {
    let [model, wanted, new] = [model, wanted, new].map(Padded::of);
    let middle = with_codes_swapped([model.middle, wanted.middle], new.middle)?;
    let middle = with_numbers_swapped([model.middle, wanted.middle], &middle)?;
    let start = swapped([model.start, wanted.start], new.start)?;
    Some([start, &middle, swapped([model.end, wanted.end], new.end)?].concat())
}

/// A part can be swapped only where the edit has kept the model's.
fn swapped<T: PartialEq>([model, wanted]: [T; 2], new: T) -> Option<T> {
    if model == wanted { Some(new) } else { (model == new).then_some(wanted) }
}

/// The codes are swapped one for one, which takes them to stand at the same letters in both originals.
fn with_codes_swapped(originals: [&str; 2], new: &str) -> Option<String> {
    let codes_in = |text: &str| Vec::from_iter(text.chars().filter(|&it| codes::is_invisible(it)));
    let [model, wanted] = originals.map(|text| {
        with_numbers(text, |_| Some("0".to_owned())).replace(codes::is_invisible, "\x01")
    });
    let old = originals.map(codes_in);
    let mut codes = (model == wanted).then(|| swapped(old, codes_in(new)))??.into_iter();
    new.chars().map(|it| if codes::is_invisible(it) { codes.next() } else { Some(it) }).collect()
}

/// A number that differs must stand as often in the edit as in the model, and always for one other.
fn with_numbers_swapped(originals: [&str; 2], new: &str) -> Option<String> {
    let [model, wanted] = originals.map(numbers::all_in);
    let mut swaps = HashMap::new();
    for (old, its_match) in model.iter().zip(&wanted) {
        let spelled = &originals[1][its_match.bytes.clone()];
        let (first, count) = swaps.entry(&*old.digits).or_insert((spelled, 0));
        (*first == spelled).then_some(())?;
        *count += i32::from(old.digits != its_match.digits);
    }
    swaps.retain(|_, (_, count)| *count > 0);
    let swapped = with_numbers(new, |digits| {
        let (spelled, count) = swaps.get_mut(digits)?;
        *count -= 1;
        Some((*spelled).to_owned())
    });
    swaps
        .values()
        .all(|&(_, count)| count == 0)
        .then(|| if swaps.is_empty() { swapped } else { with_particles_mended(&swapped) })
}

fn with_numbers(text: &str, mut replacement: impl FnMut(&str) -> Option<String>) -> String {
    let (mut replaced, mut done) = (String::new(), 0);
    for number in numbers::all_in(text) {
        if let Some(new) = replacement(&number.digits) {
            replaced += &text[done..number.bytes.start];
            replaced += &new;
            done = number.bytes.end;
        }
    }
    replaced + &text[done..]
}

/// 레벨 1을 becomes 레벨 2를.
fn with_particles_mended(text: &str) -> String {
    let letters: Vec<_> = search::letters(text, false).collect();
    let (mut mended, mut done) = (String::new(), 0);
    for (at, (digit, _)) in letters.iter().enumerate().filter(|(_, (it, _))| it.is_ascii_digit()) {
        if let Some((wrong, right)) = replace::mend(*digit, &letters[at + 1..]) {
            mended += &text[done..wrong.start];
            mended += right;
            done = wrong.end;
        }
    }
    mended + &text[done..]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_edit_is_adapted_only_where_that_is_certain() {
        for (model, new, wanted, expected) in [
            ("Level 1 cleared", "1단계 통과", "Level 2 cleared", Some("2단계 통과")),
            ("\x04Level 1 ", "\x04레벨 1을 ", "\x13\x07Level 2", Some("\x13\x07레벨 2를")),
            ("Kill 3 for 1,000", "1000원에 3마리", "Kill 5 for 3", Some("3원에 5마리")),
            (
                "\x08Red\x04 wins",
                "\x08빨강\x04 승리",
                "\x0ERed\x03 wins",
                Some("\x0E빨강\x03 승리"),
            ),
            ("Wave 1 of 9", "9번 중 1번", "Wave 9 of 9", Some("9번 중 9번")),
            ("Wave 1 of 1", "1번 중 1번", "Wave 1 of 2", None),
            ("Level 1", "첫 단계", "Level 2", None),
            ("Level 1", "1단계 (1인용)", "Level 2", None),
            ("\x04Go", "가자", "\x07Go", None),
            ("Go \x04on", "계속 \x04가", "G\x04o on", None),
        ] {
            assert_eq!(adapted([model, wanted], new).as_deref(), expected, "{wanted:?}");
        }
    }
}
