//! `endings.toml`, read into the table that says which endings are spelled in a given way.

use std::collections::{HashMap, HashSet};
use std::sync::LazyLock;

use serde::Deserialize;

use super::sound::Sound;

/// A given name that ends in a consonant may take this before its ending.
pub const NAME_SUFFIX: &str = "이";

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Lists {
    plain: WordList,
    particles: WordList,
    carriers: WordList,
    calls: WordList,
    copula: WordList,
    suffixes: WordList,
    lookalikes: WordList,
    pub intransitives: WordList,
    pub counters: WordList,
    pub after_names: WordList,
    pub words: WordList,
    pub sure_carriers: WordList,
    pub unsure_behind_number: WordList,
    pub unsure_behind_syllable: WordList,
    pub on_verbs_too: WordList,
    pub never_in_words: WordList,
    pub never_in_numbers: WordList,
}

/// The entries of a list are parted by white space.
#[derive(Deserialize)]
pub struct WordList(String);

impl WordList {
    fn entries(&self) -> impl Iterator<Item = &str> {
        self.0.split_whitespace()
    }

    pub fn has(&self, text: &str) -> bool {
        self.entries().any(|entry| entry == text)
    }

    pub fn has_start_of(&self, text: &str) -> bool {
        self.entries().any(|entry| text.starts_with(entry))
    }
}

pub static LISTS: LazyLock<Lists> = LazyLock::new(|| {
    toml::from_str(include_str!("endings.toml")).expect("a test reads the table of endings")
});

/// Each ending stands under each of its forms.
static BY_FORM: LazyLock<HashMap<&str, Vec<Ending>>> = LazyLock::new(|| {
    let mut by_form: HashMap<_, Vec<_>> = HashMap::new();
    for ending in all() {
        by_form.entry(ending.after_consonant).or_default().push(ending);
        if ending.changes() {
            by_form.entry(ending.after_vowel).or_default().push(ending);
        }
        if let Some(misspelled) = ending.misspelled {
            by_form.entry(misspelled).or_default().push(ending);
        }
    }
    by_form
});

static LOOKALIKES: LazyLock<HashSet<&str>> = LazyLock::new(|| LISTS.lookalikes.entries().collect());

/// Names the list that an ending stands in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EndingKind {
    Plain,
    Particle,
    Carrier,
    Call,
    Copula,
    Suffix,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Ending<'a> {
    after_consonant: &'a str,
    after_vowel: &'a str,
    /// People also write this behind a vowel.
    misspelled: Option<&'a str>,
    pub kind: EndingKind,
}

impl<'a> Ending<'a> {
    fn new(entry: &'a str, kind: EndingKind) -> Self {
        let mut forms = entry.split('/');
        let after_consonant = forms.next().unwrap_or(entry);
        let after_vowel = forms.next().unwrap_or(entry);
        Self { after_consonant, after_vowel, misspelled: forms.next(), kind }
    }

    pub fn changes(self) -> bool {
        self.after_consonant != self.after_vowel
    }

    pub fn form_after(self, sound: Sound) -> &'a str {
        match sound {
            Sound::Vowel => self.after_vowel,
            Sound::Rieul if self.after_consonant.starts_with('으') => self.after_vowel,
            Sound::Rieul | Sound::Consonant => self.after_consonant,
        }
    }

    /// Whether this form of the ending is right behind one of the sounds.
    pub fn allows(self, form: &str, sounds: &[Sound]) -> bool {
        let is_full_copula = self.kind == EndingKind::Copula && form == self.after_consonant;
        let is_misspelled = self.misspelled == Some(form) && sounds.contains(&Sound::Vowel);
        is_full_copula
            || is_misspelled
            || sounds.iter().any(|&sound| self.form_after(sound) == form)
    }
}

fn all() -> Vec<Ending<'static>> {
    let lists = [
        (&LISTS.plain, EndingKind::Plain),
        (&LISTS.particles, EndingKind::Particle),
        (&LISTS.carriers, EndingKind::Carrier),
        (&LISTS.calls, EndingKind::Call),
        (&LISTS.copula, EndingKind::Copula),
        (&LISTS.suffixes, EndingKind::Suffix),
    ];
    let mut endings = Vec::new();
    for (list, kind) in lists {
        endings.extend(list.entries().map(|entry| Ending::new(entry, kind)));
    }
    endings
}

/// Gives the endings that have this form, behind whatever sound.
pub fn spelled(form: &str) -> Vec<Ending<'_>> {
    if let Some(endings) = BY_FORM.get(form) {
        return endings.clone();
    }
    if is_carried(form) { vec![Ending::new(form, EndingKind::Carrier)] } else { Vec::new() }
}

/// Whether an ending of this kind has this form.
pub fn is_form_of(kind: EndingKind, form: &str) -> bool {
    spelled(form).iter().any(|ending| ending.kind == kind)
}

/// Whether this is a form of an ending that has another.
pub fn has_other_form(form: &str) -> bool {
    spelled(form).iter().any(|ending| ending.changes())
}

/// Gives the endings that have this form behind one of the sounds.
pub fn after<'a>(sounds: &[Sound], form: &'a str) -> Vec<Ending<'a>> {
    let mut endings = spelled(form);
    endings.retain(|ending| ending.allows(form, sounds));
    endings
}

/// Gives the endings that a rest has behind the 이 of a given name: 해랑이가.
pub fn after_name_suffix(rest: &str) -> Vec<Ending<'_>> {
    let Some(form) = rest.strip_prefix(NAME_SUFFIX) else { return Vec::new() };
    let mut endings = after(&[Sound::Vowel], form);
    endings.retain(|ending| ending.kind != EndingKind::Suffix);
    endings
}

pub fn are_forms_of_one_ending(first: &str, second: &str) -> bool {
    let Some(endings) = BY_FORM.get(first) else { return false };
    first != second
        && endings.iter().any(|it| [it.after_consonant, it.after_vowel].contains(&second))
}

/// Whether it is a carrier and an ending that agrees with that, as 들이 is.
fn is_carried(form: &str) -> bool {
    for (at, _) in form.char_indices().skip(1) {
        let (start, rest) = form.split_at(at);
        let Some(endings) = BY_FORM.get(start) else { continue };
        if endings.iter().any(|it| it.kind == EndingKind::Carrier)
            && !after(Sound::at_end_of(start), rest).is_empty()
        {
            return true;
        }
    }
    false
}

/// Gives the endings that have a form with which this text starts, each with that form.
pub fn starting(text: &str) -> Vec<(Ending<'static>, &str)> {
    let mut found = Vec::new();
    for (at, letter) in text.char_indices() {
        let form = &text[..at + letter.len_utf8()];
        let Some(endings) = BY_FORM.get(form) else { continue };
        for &ending in endings {
            found.push((ending, form));
        }
    }
    found
}

/// Whether the stem and some of the rest are one word, as in 우회로는.
pub fn starts_with_lookalike(stem: &str, rest: &str) -> bool {
    let mut word = stem.to_owned();
    for letter in rest.chars() {
        word.push(letter);
        if LOOKALIKES.contains(word.as_str()) {
            return true;
        }
    }
    false
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::text::korean::is_syllable;

    #[test]
    fn each_ending_stands_once_and_its_two_forms_differ_as_korean_lets_them() {
        const STARTS: [&str; 10] = [
            "이/",
            "이/가",
            "은/는",
            "을/를",
            "과/와",
            "으/",
            "아/야",
            "이었/였",
            "이어/여",
            "이에/예",
        ];
        let endings = all();
        for (at, ending) in endings.iter().enumerate() {
            let Ending { after_consonant: full, after_vowel: short, .. } = *ending;
            assert!(full.chars().chain(short.chars()).all(is_syllable), "{full}");
            assert!(!endings[..at].contains(ending), "{full} stands twice");
            let is_regular = STARTS.iter().any(|starts| {
                let (long_start, short_start) = starts.split_once('/').unwrap();
                full.strip_prefix(long_start)
                    .is_some_and(|it| short == format!("{short_start}{it}"))
            });
            assert!(!ending.changes() || is_regular || full == "이오", "{full}/{short}");
        }
    }
}
