//! What the rest of a word becomes when the word is changed. The answer is certain only where one
//! parse is possible, or all parses come to the same.

use super::link::{Link, has_gloss};
use super::sound::{Sound, is_syllable};
use super::table::{self, Ending, EndingKind, LISTS, NAME_SUFFIX};
use super::word::{Word, last_word};
use crate::lang::Lang;
use crate::text::codes;

#[derive(Debug, PartialEq, Eq)]
pub enum Agreement {
    Certain(String),
    /// A single form is a choice too, if the word may be another one that should stay.
    Choice(Vec<Form>),
    /// The rest is no ending in the table.
    Unknown {
        /// It starts like an ending that the new word would change.
        may_change: bool,
    },
}

#[derive(Debug, PartialEq, Eq)]
pub struct Form {
    pub rest: String,
    /// This form is the right one in these cases.
    pub cases: Vec<Case>,
}

impl Form {
    /// Makes a form that names no case.
    pub fn plain(rest: &str) -> Self {
        Self { rest: rest.to_owned(), cases: Vec::new() }
    }

    fn in_case(rest: &str, case: Case) -> Self {
        Self { rest: rest.to_owned(), cases: vec![case] }
    }
}

/// A case is what a maker knows and strlint cannot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Case {
    Particle,
    Suffix,
    NoParticle,
    Call,
    ItIs,
    OtherWord,
    /// The new word is a given name.
    GivenName,
    NoGivenName,
    /// The new word ends in this sound.
    EndsIn(Sound),
}

impl Case {
    /// Such a case holds for every match, once the maker has said it of one.
    pub fn is_about_new_word(self) -> bool {
        matches!(self, Self::GivenName | Self::NoGivenName | Self::EndsIn(_))
    }

    pub fn words(self, lang: Lang) -> &'static str {
        match self {
            Self::Particle => lang.pick("a particle", "조사"),
            Self::Suffix => lang.pick("a suffix", "접미사"),
            Self::NoParticle => lang.pick("the name alone", "이름만"),
            Self::Call => lang.pick("a call", "부르는 말"),
            Self::ItIs => lang.pick("“it is”", "‘~이다’의 뜻"),
            Self::OtherWord => lang.pick("another word", "다른 단어"),
            Self::GivenName => lang.pick("a given name", "사람 이름"),
            Self::NoGivenName => lang.pick("no given name", "사람 이름 아님"),
            Self::EndsIn(Sound::Vowel) => lang.pick("after a vowel", "받침 없음"),
            Self::EndsIn(Sound::Consonant) => lang.pick("after a consonant", "받침 있음"),
            Self::EndsIn(Sound::Rieul) => lang.pick("after ㄹ", "ㄹ 받침"),
        }
    }
}

/// A parse is one way to read the rest of a word.
#[derive(Clone, Copy)]
enum Parse<'a> {
    Ending(Ending<'a>),
    /// 해랑이가
    NameAndEnding(Ending<'a>),
    /// 해랑이 덕분에
    NameAlone,
    /// 전문가, or the 이 of "해랑 이 바보야"
    OtherWord,
}

/// Says what the map's lines show of a word's stem.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum StemKind {
    Unknown,
    /// Some line shows that it is one, which [`shows_given_name`] finds.
    GivenName,
}

/// Answers for a word whose stem becomes `new`.
pub fn agree(word: &Word, new: &str, stem_kind: StemKind) -> Agreement {
    if word.rest.is_empty() || word.link == Link::BothForms {
        return Agreement::Certain(word.rest.clone());
    }
    let new = spoken_end(new);
    let mut parses = parses_of(word, stem_kind);
    let is_in_doubt = may_be_other_word(word, &parses);
    if parses.is_empty() {
        // The original has the wrong form, or else is a word such as 진입로.
        parses.extend(table::spelled(&word.rest).into_iter().map(Parse::Ending));
    }
    if parses.is_empty() {
        return Agreement::Unknown { may_change: may_change(word, &new) };
    }
    if is_in_doubt {
        parses.push(Parse::OtherWord);
    }

    let mut forms = Vec::new();
    for &parse in &parses {
        for form in forms_of(parse, &parses, word, &new) {
            add(&mut forms, form);
        }
    }

    // Only a Hangul stem that touches its rest can be the start of another word.
    let may_be_part = is_in_doubt && word.is_hangul() && word.link == Link::Nothing;
    if forms.len() == 1 && !may_be_part {
        return Agreement::Certain(forms.remove(0).rest);
    }
    Agreement::Choice(forms)
}

/// Whether the word is called (해랑아), or has the 이 of a given name before a particle. A copula
/// proves nothing, since 검객이였다 is a common misspelling.
pub fn shows_given_name(word: &Word) -> bool {
    let parses = parses_of(word, StemKind::Unknown);
    let is_telling = |parse: &Parse| match parse {
        Parse::Ending(ending) => ending.kind == EndingKind::Call,
        Parse::NameAndEnding(ending) => ending.kind != EndingKind::Copula,
        Parse::NameAlone | Parse::OtherWord => false,
    };
    parses.iter().any(is_telling) && !may_be_other_word(word, &parses)
}

/// Gives the word that an ending would follow, or nothing if that is in a gloss: 기사(남자).
fn spoken_end(new: &str) -> String {
    let new = codes::without(new);
    if new.ends_with(')') && has_gloss(&new) {
        return String::new();
    }
    last_word(&new).to_owned()
}

/// Gives the parses in which the rest agrees with the stem as it is.
fn parses_of(word: &Word, stem_kind: StemKind) -> Vec<Parse<'_>> {
    let sounds = Sound::at_end_of(&word.stem);
    let mut parses = Vec::new();
    for ending in table::after(sounds, &word.rest) {
        // Nobody calls a number.
        if ending.kind != EndingKind::Call || !word.is_number() {
            parses.push(Parse::Ending(ending));
        }
    }
    if !word.is_hangul() || sounds == [Sound::Vowel] || word.link == Link::Gap {
        return parses;
    }
    if word.rest == NAME_SUFFIX && may_be_name_alone(word, stem_kind) {
        parses.push(Parse::NameAlone);
    } else if parses.is_empty() {
        parses.extend(table::after_name_suffix(&word.rest).into_iter().map(Parse::NameAndEnding));
    }
    parses
}

fn may_be_name_alone(word: &Word, stem_kind: StemKind) -> bool {
    // A subject has more of its sentence behind it.
    if word.next.is_empty() || LISTS.after_names.has_start_of(&word.next) {
        return true;
    }
    stem_kind == StemKind::GivenName && !LISTS.intransitives.has(&word.next)
}

fn may_be_other_word(word: &Word, parses: &[Parse]) -> bool {
    let is_suffix = |it: &Parse| matches!(it, Parse::Ending(it) if it.kind == EndingKind::Suffix);
    if word.link == Link::Gap || parses.is_empty() || parses.iter().all(is_suffix) {
        return true;
    }
    if word.link == Link::ClosingMark {
        return false;
    }
    let syllables = &word.stem[word.stem.trim_end_matches(is_syllable).len()..];
    if word.is_hangul() && table::starts_with_lookalike(syllables, &word.rest) {
        return true;
    }
    let is_short = word.is_number() || syllables.chars().count() == 1;
    is_short && !parses.iter().all(|&it| is_sure_behind_short_stem(it, word))
}

/// One syllable starts many words: 불만, 살인, 길이가, 가다가.
fn is_sure_behind_short_stem(parse: Parse, word: &Word) -> bool {
    let Parse::Ending(ending) = parse else { return false };
    let is_long = word.rest.chars().count() > 1;
    match ending.kind {
        EndingKind::Plain if word.is_number() => !LISTS.unsure_behind_number.has(&word.rest),
        EndingKind::Plain => !LISTS.unsure_behind_syllable.has(&word.rest),
        EndingKind::Particle => is_long,
        EndingKind::Carrier => LISTS.sure_carriers.has_start_of(&word.rest),
        // The copula's short forms are those of any verb.
        EndingKind::Copula => {
            is_long && (word.is_number() || Sound::at_end_of(&word.stem) != [Sound::Vowel])
        }
        EndingKind::Call | EndingKind::Suffix => false,
    }
}

/// Gives the forms that one of `all` parses has behind the new word, each with its cases.
fn forms_of(parse: Parse, all: &[Parse], word: &Word, new: &str) -> Vec<Form> {
    let sounds = Sound::at_end_of(new);
    let mut forms = match parse {
        Parse::Ending(ending) if sounds_alike(&word.stem, new) && agrees(word, ending) => {
            vec![Form::plain(&word.rest)]
        }
        Parse::Ending(ending) | Parse::NameAndEnding(ending) => forms_after(ending, sounds),
        Parse::NameAlone => vec![Form::plain("")],
        Parse::OtherWord => vec![Form::plain(&word.rest)],
    };

    // A form names its parse only where the maker must choose between several.
    if all.len() > 1 {
        for form in &mut forms {
            form.cases.insert(0, case_of(parse));
        }
    }

    // If the new word is a given name too, it keeps the 이 and with that the whole rest.
    let may_take_suffix = new.ends_with(is_syllable) && sounds != [Sound::Vowel];
    if may_take_suffix && matches!(parse, Parse::NameAndEnding(_)) {
        for form in &mut forms {
            form.cases.push(Case::NoGivenName);
        }
    }
    if may_take_suffix && matches!(parse, Parse::NameAndEnding(_) | Parse::NameAlone) {
        forms.insert(0, Form::in_case(&word.rest, Case::GivenName));
    }
    forms
}

fn agrees(word: &Word, ending: Ending) -> bool {
    ending.allows(&word.rest, Sound::at_end_of(&word.stem))
}

/// Whether both surely end in one sound, as 기사 and 마녀 do, or Marine and Space Marine.
fn sounds_alike(stem: &str, new: &str) -> bool {
    let sounds = Sound::at_end_of(stem);
    if sounds.len() == 1 {
        return sounds == Sound::at_end_of(new);
    }
    !stem.is_empty() && new.eq_ignore_ascii_case(stem)
}

fn forms_after(ending: Ending, sounds: &[Sound]) -> Vec<Form> {
    if sounds.len() == 1 || !ending.changes() {
        return vec![Form::plain(ending.form_after(sounds[0]))];
    }
    let mut forms = Vec::new();
    for &sound in sounds {
        forms.push(Form::in_case(ending.form_after(sound), Case::EndsIn(sound)));
    }
    forms
}

fn case_of(parse: Parse) -> Case {
    match parse {
        Parse::Ending(ending) | Parse::NameAndEnding(ending) => match ending.kind {
            EndingKind::Plain | EndingKind::Particle => Case::Particle,
            EndingKind::Carrier => Case::Suffix,
            EndingKind::Call => Case::Call,
            EndingKind::Copula => Case::ItIs,
            EndingKind::Suffix => Case::OtherWord,
        },
        Parse::NameAlone => Case::NoParticle,
        Parse::OtherWord => Case::OtherWord,
    }
}

/// Equal forms become one, which has the cases of both.
fn add(forms: &mut Vec<Form>, new: Form) {
    let Some(known) = forms.iter_mut().find(|it| it.rest == new.rest) else {
        forms.push(new);
        return;
    };
    for case in new.cases {
        if !known.cases.contains(&case) {
            known.cases.push(case);
        }
    }
}

/// Whether an unknown rest may be an ending that the table lacks, and that would have to change.
fn may_change(word: &Word, new: &str) -> bool {
    let is_counter = word.is_number() && LISTS.counters.has_start_of(&word.rest);
    if is_counter || sounds_alike(&word.stem, new) {
        return false;
    }

    let old_sounds = Sound::at_end_of(&word.stem);
    let new_sounds = Sound::at_end_of(new);
    for (ending, form) in table::starting(&word.rest) {
        let differs = new_sounds.iter().any(|&sound| ending.form_after(sound) != form);
        // A syllable that makes words, as 지 does in 등대지기, is no sign of an ending.
        let makes_words = table::is_form_of(EndingKind::Suffix, form);
        if differs && !makes_words && ending.allows(form, old_sounds) {
            return true;
        }
    }

    // Behind a vowel every past copula starts with 였, which the table does not have by itself.
    word.rest.starts_with('였')
}
