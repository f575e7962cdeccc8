use std::collections::HashSet;

use super::{Context, Definition, Finding, Mark, Subject};
use crate::text::particle::{self, Particle};
use crate::text::search::{self, Letter};

pub const RULE: Definition = Definition::new(Subject::Strings, title, check);

/// Some nouns look like a word with a wrong particle.
const NOUNS: [&str; 14] = [
    "전문가",
    "모험가",
    "예술가",
    "탐험가",
    "정치가",
    "혁명가",
    "사나이",
    "국가",
    "효과",
    "사과",
    "마을",
    "가을",
    "노을",
    "아이",
];
/// A longer run of letters is no word, and would take too long to split.
const LONGEST_WORD: usize = 40;

fn check(cx: &Context) -> Option<Finding> {
    let marks = cx.marks_in_edits(|entry, change| {
        let letters = [change.old.as_str(), entry.as_str()].map(letters);
        let [old, new] = [&letters[0], &letters[1]].map(|letters| Word::all_in(letters));
        let mark = |(word, split): (&Word, Split)| {
            let (stem, rest) = word.letters.split_at(split.stem_len);
            let wrong = rest[0].1.start..rest[split.particle.form.chars().count() - 1].1.end;
            let stem = String::from_iter(stem.iter().map(|(letter, _)| letter));
            let note = format!("{stem}{} → {stem}{}", split.particle.form, split.right);
            Mark::at(entry.id, wrong.clone()).note(note).fix(
                write(cx.lang, split.right),
                wrong,
                split.right,
            )
        };
        left_behind(&old, &new).into_iter().map(mark).collect::<Vec<_>>()
    });
    let finding = Finding::about(marks, cx.lang, message, help(cx.lang))?;
    Some(Finding { help_in_text: Some(String::new()), ..finding })
}

fn letters(text: &str) -> Vec<Letter> {
    search::letters(text, false).filter(|&(it, _)| !particle::is_closing_mark(it)).collect()
}

struct Word<'a> {
    letters: &'a [Letter],
    text: String,
    behind: Option<char>,
}

/// One way to read a word as a stem and an ending.
struct Split {
    stem_len: usize,
    last_of_stem: char,
    ending: String,
    particle: Particle,
    right: &'static str,
}

impl<'a> Word<'a> {
    fn all_in(letters: &'a [Letter]) -> Vec<Self> {
        let word = |piece: &'a [Letter]| {
            let behind = piece.last().map(|&(it, _)| it).filter(|it| !it.is_alphanumeric());
            let letters = &piece[..piece.len() - usize::from(behind.is_some())];
            (!letters.is_empty()).then(|| Self {
                letters,
                text: letters.iter().map(|(it, _)| it).collect(),
                behind,
            })
        };
        letters.split_inclusive(|(it, _)| !it.is_alphanumeric()).filter_map(word).collect()
    }

    fn splits(&self) -> impl Iterator<Item = Split> {
        let starts = self.text.char_indices().enumerate().skip(1);
        starts.filter(|_| self.letters.len() <= LONGEST_WORD).filter_map(|(stem_len, (at, _))| {
            let (ending, last_of_stem) = (&self.text[at..], self.letters[stem_len - 1].0);
            let particle = Particle::starting(ending, particle::is_call(self.behind))?;
            Some(Split {
                stem_len,
                last_of_stem,
                ending: ending.to_owned(),
                particle,
                right: particle.form_behind(last_of_stem)?,
            })
        })
    }
}

/// A word of the edit stands for one of the original if they have one of these in common.
#[derive(PartialEq, Eq, Hash)]
enum Position<'a> {
    Behind(Option<&'a str>),
    Before(Option<&'a str>),
    Number { index: usize, of: usize },
}

/// Lists the words that the other text lacks, each with its positions.
fn changed<'a>(words: &'a [Word], other: &[Word]) -> Vec<(&'a Word<'a>, [Position<'a>; 3])> {
    let known: HashSet<_> = other.iter().map(|word| &word.text).collect();
    let text = |index: Option<usize>| words.get(index?).map(|word| &*word.text);
    let positions = |index: usize| {
        [
            Position::Behind(text(index.checked_sub(1))),
            Position::Before(text(Some(index + 1))),
            Position::Number { index, of: words.len() },
        ]
    };
    let changed = words.iter().enumerate().filter(|(_, word)| !known.contains(&word.text));
    changed.map(|(index, word)| (word, positions(index))).collect()
}

/// Finds the endings that agreed with a word of the original, and do not with the word in its place.
fn left_behind<'a>(old: &'a [Word], new: &'a [Word]) -> Vec<(&'a Word<'a>, Split)> {
    let (old_words, mut endings) = (changed(old, new), HashSet::new());
    for (word, positions) in &old_words {
        for split in word.splits().filter(|it| it.right == it.particle.form) {
            endings
                .extend(positions.iter().map(|it| (split.ending.clone(), it, split.stem_len > 1)));
        }
    }
    let wrong = |(word, positions): (&'a Word, [Position; 3])| {
        // Two stems of one syllable are more often two plain words, such as 휴가 and 국가.
        let was_there = |split: &Split| {
            let had = |it, is_long| endings.contains(&(split.ending.clone(), it, is_long));
            positions.iter().any(|it| had(it, true) || split.stem_len > 1 && had(it, false))
        };
        let is_wrong = |it: &Split| {
            let is_noun = || {
                word.text
                    .strip_suffix(&it.ending[it.particle.form.len()..])
                    .is_some_and(|word| NOUNS.iter().any(|it| word.ends_with(it)))
            };
            it.right != it.particle.form
                && !it.particle.may_end_verb(it.last_of_stem)
                && !is_noun()
                && was_there(it)
        };
        Some((word, word.splits().find(is_wrong)?))
    };
    changed(new, old).into_iter().filter_map(wrong).collect()
}

messages! {
    title: "wrong particle", "조사가 맞지 않음";
    message(strings):
        "In {strings} that you edited, a Korean particle no longer agrees with the word before it.",
        "고친 {strings}에 앞말과 맞지 않는 조사가 있습니다.";
    help:
        "Mend it in your file, and import that again.",
        "파일에서 조사를 고친 다음 다시 넣으세요.";
    write(form): "Write {form}", "조사 고치기: {form}";
}
