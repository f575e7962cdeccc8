//! Plain signs tell a map's language from its bytes. A statistical detector would take many real
//! Korean maps for Chinese or European, so there is none.

use std::collections::HashSet;
use std::iter::Sum;
use std::ops::RangeInclusive;

use super::{Charset, Codepage, Text, hangul_count};

/// Fewer two-byte letters than this prove nothing.
const FEWEST_LETTERS: usize = 20;
/// A ruled line or a protector's filler is long, but has few different letters.
const FEWEST_DIFFERENT: usize = 10;

/// Both bytes of a character of KS X 1001 are this or higher. The first is the character's row.
const FIRST_STANDARD_BYTE: u8 = 0xA1;
const JAMO_ROW: u8 = 0xA4;
/// The rows before these hold symbols and other alphabets.
const SYLLABLE_ROWS: RangeInclusive<u8> = 0xB0..=0xC8;
const FIRST_HANJA_ROW: u8 = 0xCA;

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
        self.lead >= FIRST_STANDARD_BYTE && self.trail >= FIRST_STANDARD_BYTE
    }

    /// Says whether it is one of the 2,350 syllables of KS X 1001.
    pub fn is_common_syllable(self) -> bool {
        self.is_standard() && SYLLABLE_ROWS.contains(&self.lead)
    }

    pub fn is_symbol(self) -> bool {
        self.is_standard() && self.lead < *SYLLABLE_ROWS.start()
    }

    pub fn touches_letter(self) -> bool {
        self.is_behind_letter || self.is_before_letter || self.trail.is_ascii_alphabetic()
    }

    fn is_hangul(self) -> bool {
        self.is_common_syllable() || self.is_standard() && self.lead == JAMO_ROW
    }

    fn is_hanja(self) -> bool {
        self.is_standard() && self.lead >= FIRST_HANJA_ROW
    }

    /// Says whether it could be a letter in some code page of two-byte letters.
    fn is_double_byte_letter(self) -> bool {
        self.lead < 0xFF && matches!(self.trail, 0x40..=0x7E | 0x80..=0xFE)
    }

    fn bytes(self) -> [u8; 2] {
        [self.lead, self.trail]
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
    /// This count and those below it are made only in valid CP949.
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
        counts.non_ascii = non_ascii_count(text.as_str());
        if text.charset == Charset::Cp949 {
            counts.count_cp949_letters(text.bytes());
        }
        counts
    }

    fn count_cp949_letters(&mut self, bytes: &[u8]) {
        let mut previous: Option<Pair> = None;
        for letter in Pair::all_in(bytes).filter(|pair| pair.is_hangul() || pair.is_hanja()) {
            self.letters += 1;
            if letter.is_plainly_hangul() {
                self.plainly_hangul += 1;
            }
            if let Some(previous) = previous {
                self.steps += 1;
                if previous.is_hanja() != letter.is_hanja() {
                    self.changes += 1;
                }
            }
            previous = Some(letter);
        }
    }
}

/// Counts the characters that are not ASCII, by their first bytes.
fn non_ascii_count(text: &str) -> usize {
    /// A count that fits a byte is vectorised eight times as widely as a `usize`.
    const CHUNK_BYTES: usize = 128;
    const LOWEST_FIRST_BYTE: u8 = 0xC0;
    let mut count = 0;
    for chunk in text.as_bytes().chunks(CHUNK_BYTES) {
        let mut in_chunk = 0_u8;
        for &byte in chunk {
            if byte >= LOWEST_FIRST_BYTE {
                in_chunk += 1;
            }
        }
        count += usize::from(in_chunk);
    }
    count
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
    if is_simplified_chinese(counts) {
        return true;
    }
    let is_mostly_hangul = 5 * counts.plainly_hangul > 4 * counts.non_ascii;
    !is_mostly_hangul && (is_other_double_byte(legacy) || is_other_alphabet(legacy))
}

/// Simplified Chinese lies across the Hangul and the Hanja rows, and changes between them at about
/// 40% of its letters. Korean with Hanja in it does so at 15% at most.
fn is_simplified_chinese(counts: Counts) -> bool {
    let over_a_quarter_change = 4 * counts.changes > counts.steps.max(FEWEST_LETTERS / 2);
    counts.letters >= FEWEST_LETTERS && over_a_quarter_change
}

/// In Big5 and Shift JIS about half of the pairs or more lie outside KS X 1001, and in Korean 3%
/// at most. A Western accent and its next letter lie outside too, but such pairs stand alone.
fn is_other_double_byte(legacy: &[&Text]) -> bool {
    let mut alone = 0;
    let mut in_runs = Vec::new();
    for text in legacy {
        // A protector's junk is not made of whole letters.
        if !Pair::all_in(text.bytes()).all(Pair::is_double_byte_letter) {
            continue;
        }
        for run in runs_of_pairs(text.bytes()) {
            if run.len() == 1 {
                alone += 1;
            } else {
                in_runs.extend(Pair::all_in(run.as_flattened()));
            }
        }
    }
    if in_runs.len() < FEWEST_LETTERS || in_runs.len() <= alone {
        return false;
    }

    let outside: Vec<_> = in_runs.iter().filter(|pair| !pair.is_standard()).collect();
    let a_fifth_is_outside = 5 * outside.len() >= in_runs.len();
    a_fifth_is_outside
        && different(in_runs.iter().map(|pair| pair.bytes())) >= FEWEST_DIFFERENT
        && different(outside.iter().map(|pair| pair.bytes())) >= FEWEST_DIFFERENT / 2
}

/// Gives each run of pairs that no ASCII character interrupts.
fn runs_of_pairs(mut bytes: &[u8]) -> impl Iterator<Item = &[[u8; 2]]> {
    std::iter::from_fn(move || {
        let start = bytes.iter().position(|byte| !byte.is_ascii())?;
        let (pairs, _) = bytes[start..].as_chunks::<2>();
        let len = pairs.iter().take_while(|[lead, _]| !lead.is_ascii()).count();
        bytes = &bytes[start + 2 * len..];
        // Only the very last byte can lack its second.
        if len == 0 { None } else { Some(&pairs[..len]) }
    })
}

/// A Russian or Greek letter is one byte, so a word of odd length is not valid CP949. Unlike Western
/// accents, the letters stand in runs.
fn is_other_alphabet(legacy: &[&Text]) -> bool {
    const FIRST_LETTER: u8 = 0xC0;
    const SHORTEST_RUN: usize = 3;
    let invalid = legacy.iter().filter(|text| text.charset == Charset::Legacy).count();
    let a_quarter_is_invalid = 4 * invalid >= legacy.len();
    if !a_quarter_is_invalid {
        return false;
    }

    let mut non_ascii = 0;
    let mut in_runs = Vec::new();
    for text in legacy {
        non_ascii += text.bytes().iter().filter(|byte| !byte.is_ascii()).count();
        for run in text.bytes().split(|&byte| byte < FIRST_LETTER) {
            if run.len() >= SHORTEST_RUN {
                in_runs.extend_from_slice(run);
            }
        }
    }
    let two_thirds_are_in_runs = 3 * in_runs.len() > 2 * non_ascii;
    in_runs.len() >= FEWEST_LETTERS
        && two_thirds_are_in_runs
        && different(in_runs.iter()) >= FEWEST_DIFFERENT
}

/// Says whether strings that were read in the `given` code page are common syllables as CP949.
pub fn is_plainly_korean(legacy: &[&Text], given: &Codepage) -> bool {
    let mut letters = 0;
    let mut syllables = Vec::new();
    for text in legacy {
        for pair in Pair::all_in(text.bytes()).filter(|pair| !pair.is_symbol()) {
            letters += 1;
            if pair.is_common_syllable() && pair.lead != pair.trail {
                syllables.push(pair.bytes());
            }
        }
    }

    // In a long text chance plays no part, which leaves room for Hanja and for broken strings.
    let least_percent = if syllables.len() < 2 * FEWEST_LETTERS { 90 } else { 75 };
    // The letters of most foreign code pages are such syllables half of the time, by chance.
    let fewest_different = if given.is_foreign() { FEWEST_DIFFERENT } else { 3 };
    100 * syllables.len() >= least_percent * letters
        && different(syllables.iter()) >= fewest_different
}

/// Counts the different items.
fn different<T: Eq + std::hash::Hash>(all: impl Iterator<Item = T>) -> usize {
    all.collect::<HashSet<_>>().len()
}
