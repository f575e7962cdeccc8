//! Plain signs tell a map's language from its bytes. A statistical detector would take many real
//! Korean maps for Chinese or European, so there is none.

use std::collections::HashSet;
use std::iter::Sum;

use super::{Charset, Text, hangul_count};

/// Fewer two-byte letters than this prove nothing.
const FEWEST_LETTERS: usize = 20;
/// A ruled line or a protector's filler is long, but has few different letters.
const FEWEST_DIFFERENT: usize = 10;

/// CP949 reads these two bytes as one character.
#[derive(Clone, Copy)]
pub struct Pair {
    pub lead: u8,
    trail: u8,
    is_behind_letter: bool,
    is_before_letter: bool,
}

impl Pair {
    pub fn all_in(mut bytes: &[u8]) -> impl Iterator<Item = Self> {
        std::iter::from_fn(move || {
            let start = bytes.iter().position(|byte| !byte.is_ascii())?;
            let is_behind_letter = bytes[..start].last().is_some_and(u8::is_ascii_alphabetic);
            let (&[lead, trail], rest) = bytes[start..].split_first_chunk()?;
            bytes = rest;
            let is_before_letter = rest.first().is_some_and(u8::is_ascii_alphabetic);
            Some(Self { lead, trail, is_behind_letter, is_before_letter })
        })
    }

    /// Says whether it lies in KS X 1001. The other pairs are rare syllables, and are what a
    /// Western quote and a letter make.
    pub fn is_standard(self) -> bool {
        self.lead >= 0xA1 && self.trail >= 0xA1
    }

    /// Says whether it is one of the 2,350 syllables of KS X 1001.
    pub fn is_common_syllable(self) -> bool {
        self.is_standard() && matches!(self.lead, 0xB0..=0xC8)
    }

    pub fn is_symbol(self) -> bool {
        self.is_standard() && self.lead < 0xB0
    }

    pub fn touches_letter(self) -> bool {
        self.is_behind_letter || self.is_before_letter || self.trail.is_ascii_alphabetic()
    }

    fn is_hangul(self) -> bool {
        self.is_common_syllable() || self.is_standard() && self.lead == 0xA4
    }

    fn is_hanja(self) -> bool {
        self.is_standard() && self.lead >= 0xCA
    }

    /// Western pairs such as `»»`, and the `ÇÃ` of `AÇÃO`, are not plainly Hangul.
    pub fn is_plainly_hangul(self) -> bool {
        self.is_hangul() && self.lead != self.trail && !self.is_before_letter
    }
}

/// One pass over a string counts all of these. A map's counts are the sum of its strings'.
#[derive(Clone, Copy, Default)]
pub struct Counts {
    /// Syllables and jamo both count.
    pub hangul: usize,
    pub non_ascii: usize,
    /// The rest is counted only in valid CP949.
    pub plainly_hangul: usize,
    /// Hangul and Hanja both count.
    letters: usize,
    /// Two letters that follow each other make a step.
    steps: usize,
    /// How often the text goes from Hangul to Hanja, or back.
    changes: usize,
}

impl Counts {
    pub fn of(text: &Text) -> Self {
        let mut counts = Self::default();
        if text.charset == Charset::Ascii {
            return counts;
        }
        counts.hangul = hangul_count(text.as_str());
        // A count that fits a byte is vectorised eight times as widely.
        let first_bytes = |part: &[u8]| part.iter().map(|&byte| u8::from(byte >= 0xC0)).sum::<u8>();
        counts.non_ascii =
            text.as_str().as_bytes().chunks(128).map(first_bytes).map(usize::from).sum();
        let bytes = if text.charset == Charset::Cp949 { text.bytes() } else { &[] };
        let mut was_hanja = None;
        for letter in Pair::all_in(bytes).filter(|pair| pair.is_hangul() || pair.is_hanja()) {
            counts.plainly_hangul += usize::from(letter.is_plainly_hangul());
            counts.letters += 1;
            counts.steps += usize::from(was_hanja.is_some());
            counts.changes += usize::from(was_hanja == Some(!letter.is_hanja()));
            was_hanja = Some(letter.is_hanja());
        }
        counts
    }
}

impl Sum for Counts {
    fn sum<I: Iterator<Item = Self>>(all: I) -> Self {
        all.fold(Self::default(), |sum, next| Self {
            hangul: sum.hangul + next.hangul,
            non_ascii: sum.non_ascii + next.non_ascii,
            plainly_hangul: sum.plainly_hangul + next.plainly_hangul,
            letters: sum.letters + next.letters,
            steps: sum.steps + next.steps,
            changes: sum.changes + next.changes,
        })
    }
}

/// Says whether a map's legacy strings, read without a code page, are neither Korean nor Western.
pub fn is_foreign(legacy: &[&Text]) -> bool {
    let counts: Counts = legacy.iter().map(|text| text.counts()).sum();
    let is_mostly_hangul = 5 * counts.plainly_hangul > 4 * counts.non_ascii;
    is_simplified_chinese(counts)
        || !is_mostly_hangul && (is_other_double_byte(legacy) || is_other_alphabet(legacy))
}

/// Simplified Chinese lies across the Hangul and the Hanja rows, and changes between them at about
/// 40% of its letters. Korean with Hanja in it does so at 15% at most.
fn is_simplified_chinese(counts: Counts) -> bool {
    counts.letters >= FEWEST_LETTERS && 4 * counts.changes > counts.steps.max(FEWEST_LETTERS / 2)
}

/// In Big5 and Shift JIS about half of the pairs or more lie outside KS X 1001, and in Korean 3%
/// at most. A Western accent and its next letter lie outside too, but such pairs stand alone.
fn is_other_double_byte(legacy: &[&Text]) -> bool {
    let is_letter =
        |pair: Pair| pair.lead < 0xFF && matches!(pair.trail, 0x40..=0x7E | 0x80..=0xFE);
    let (mut all, mut in_runs) = (0, Vec::new());
    // A protector's junk is not made of whole letters.
    for text in legacy.iter().filter(|text| Pair::all_in(text.bytes()).all(is_letter)) {
        let mut rest = text.bytes();
        while let Some(start) = rest.iter().position(|byte| !byte.is_ascii()) {
            let pairs = rest[start..].as_chunks::<2>().0.iter();
            let len = 2 * pairs.take_while(|[lead, _]| !lead.is_ascii()).count();
            all += len / 2;
            in_runs.extend(Pair::all_in(&rest[start..start + len]).filter(|_| len > 2));
            rest = &rest[start + len.max(1)..];
        }
    }
    let outside = in_runs.iter().filter(|pair| !pair.is_standard());
    in_runs.len() >= FEWEST_LETTERS
        && 2 * in_runs.len() > all
        && 5 * outside.clone().count() >= in_runs.len()
        && different(in_runs.iter().map(|pair| (pair.lead, pair.trail))) >= FEWEST_DIFFERENT
        && different(outside.map(|pair| (pair.lead, pair.trail))) >= FEWEST_DIFFERENT / 2
}

/// A Russian or Greek letter is one byte from 0xC0 on, so a word of odd length is not valid CP949.
/// Unlike Western accents, the letters stand in runs.
fn is_other_alphabet(legacy: &[&Text]) -> bool {
    let invalid = legacy.iter().filter(|text| text.charset == Charset::Legacy).count();
    let runs = legacy.iter().flat_map(|text| text.bytes().split(|&byte| byte < 0xC0));
    let letters = runs.filter(|run| run.len() > 2).flatten();
    let all = legacy.iter().flat_map(|text| text.bytes()).filter(|byte| !byte.is_ascii());
    let count = letters.clone().count();
    4 * invalid >= legacy.len()
        && count >= FEWEST_LETTERS
        && 3 * count > 2 * all.count()
        && different(letters) >= FEWEST_DIFFERENT
}

/// Says whether strings that were read in another code page are common syllables as CP949. Letters
/// of most code pages are such syllables half of the time, so `fewest` different ones must agree.
pub fn is_plainly_korean(legacy: &[&Text], fewest: usize) -> bool {
    let letters =
        || legacy.iter().flat_map(|text| Pair::all_in(text.bytes())).filter(|it| !it.is_symbol());
    let syllables = letters().filter(|pair| pair.is_common_syllable() && pair.lead != pair.trail);
    let syllables: Vec<_> = syllables.map(|pair| (pair.lead, pair.trail)).collect();
    // In a long text chance plays no part, which leaves room for Hanja and for broken strings.
    let least_percent = if syllables.len() < 2 * FEWEST_LETTERS { 90 } else { 75 };
    100 * syllables.len() >= least_percent * letters().count()
        && different(syllables.iter()) >= fewest
}

fn different<T: Eq + std::hash::Hash>(all: impl Iterator<Item = T>) -> usize {
    all.collect::<HashSet<_>>().len()
}
