//! A word is replaced as players read it. The new word takes over the old one's capitals and
//! colours, and the particle behind it is made to agree.

use std::ops::Range;

use super::particle::{self, Particle};
use super::search::{self, Letter};
use super::{codes, notation};

pub struct Replacement {
    /// What was typed, with its escapes worked out.
    old: String,
    pub new: String,
    wanted: String,
    takes_parts_of_words: bool,
}

impl Replacement {
    /// Both texts are in the notation.
    pub fn new(old: &str, new: &str, takes_parts_of_words: bool) -> Self {
        let (old, new) = (notation::unescape(old), notation::unescape(new));
        let wanted = search::folded(&old, old.contains(codes::is_invisible));
        Self { old, new, wanted, takes_parts_of_words }
    }

    /// Whoever spells out a line break or several spaces means just that.
    fn is_exact(&self) -> bool {
        let words = self.old.strip_prefix(' ').unwrap_or(&self.old);
        let mut words = words.strip_suffix(' ').unwrap_or(words).split(' ');
        words.any(|word| word.is_empty() || word.contains(search::is_space))
    }

    fn has_codes(&self) -> bool {
        self.old.contains(codes::is_invisible)
    }

    /// An upper bound of the matches, by which a result can be limited before it is built.
    pub fn most_matches(&self, text: &str) -> usize {
        match self.is_exact() {
            _ if self.old.is_empty() => 0,
            true => text.matches(&self.old).count(),
            false => search::folded(text, self.has_codes()).matches(&self.wanted).count(),
        }
    }

    pub fn apply(&self, text: &str) -> String {
        if self.old.is_empty() {
            return text.to_owned();
        } else if self.is_exact() {
            return text.replace(&self.old, &self.new);
        }
        let letters: Vec<_> = search::letters(text, self.has_codes()).collect();
        let (mut replaced, mut done) = (String::new(), 0);
        for found in search::among(&letters, &self.wanted) {
            let (old, behind) = (&letters[found.clone()], &letters[found.end..]);
            let bytes = old[0].1.start..old[old.len() - 1].1.end;
            // One letter can fold to two, which two matches may share.
            let Some(before) = text.get(done..bytes.start) else { continue };
            if !self.takes_parts_of_words && !is_whole_word(&letters[..found.start], old, behind) {
                continue;
            }
            let new = self.with_capitals_of(old);
            replaced += before;
            replaced +=
                &if self.has_codes() { new } else { with_codes_of(&text[bytes.clone()], &new) };
            done = bytes.end;
            let last = self.new.chars().rfind(|&it| !is_transparent(it));
            let is_joined = !self.old.ends_with(' ') && !self.new.ends_with(' ');
            if let Some((wrong, right)) =
                last.filter(|_| is_joined).and_then(|last| mend(last, behind))
            {
                replaced += &text[done..wrong.start];
                replaced += right;
                replaced.extend(text[wrong.clone()].chars().filter(|&it| codes::is_invisible(it)));
                done = wrong.end;
            }
        }
        replaced + &text[done..]
    }

    /// A match that is spelled as it was typed gets the new text as that was typed.
    fn with_capitals_of(&self, old: &[Letter]) -> String {
        let old = String::from_iter(old.iter().map(|(letter, _)| letter));
        let starts_upper =
            |word: &str| word.chars().find(|it| it.is_alphabetic()).is_some_and(char::is_uppercase);
        let (upper, lower) =
            (old.matches(char::is_uppercase).count(), old.matches(char::is_lowercase).count());
        let words: Vec<_> = old.split_whitespace().collect();
        match (upper, lower) {
            _ if old == self.old => self.new.clone(),
            (2.., 0) => self.new.to_uppercase(),
            (0, 1..) => self.new.to_lowercase(),
            _ if words.len() > 1 && words.iter().all(|word| starts_upper(word)) => {
                self.new.split_inclusive(' ').map(capitalised).collect()
            }
            _ if starts_upper(&old) => capitalised(&self.new),
            _ => self.new.clone(),
        }
    }
}

fn capitalised(word: &str) -> String {
    let (before, word) = word.split_at(word.find(char::is_alphabetic).unwrap_or(0));
    let mut letters = word.chars();
    before
        .chars()
        .chain(letters.next().into_iter().flat_map(char::to_uppercase))
        .chain(letters)
        .collect()
}

fn is_transparent(character: char) -> bool {
    codes::is_invisible(character) || particle::is_closing_mark(character)
}

/// No ending is longer, so no more of a word needs to be looked at.
const LONGEST_ENDING: usize = 12;

/// The syllables that go on from a match, and what stands behind them.
fn rest_of_word(behind: &[Letter]) -> (&[Letter], Option<char>) {
    let marks =
        behind.iter().take(LONGEST_ENDING).take_while(|(it, _)| is_transparent(*it)).count();
    let rest = &behind[marks..];
    let len =
        rest.iter().take(LONGEST_ENDING).take_while(|(it, _)| particle::is_syllable(*it)).count();
    (&rest[..len], rest.get(len).map(|(it, _)| *it))
}

fn spelled(letters: &[Letter]) -> String {
    letters.iter().map(|(letter, _)| letter).collect()
}

/// Gives the bytes of the particle at the start of `behind`, and the form that belongs there, if it
/// does not agree with the character before it.
pub fn mend(last: char, behind: &[Letter]) -> Option<(Range<usize>, &'static str)> {
    let (rest, next) = rest_of_word(behind);
    let particle = Particle::starting(&spelled(rest), particle::is_call(next))?;
    let right = particle.form_behind(last).filter(|&form| form != particle.form)?;
    Some((rest[0].1.start..rest[particle.form.chars().count() - 1].1.end, right))
}

fn is_whole_word(before: &[Letter], word: &[Letter], behind: &[Letter]) -> bool {
    // Chinese and Japanese have no spaces, so their letters are left out here.
    let is_western = |it: char| it.is_ascii_digit() || it.is_lowercase() || it.is_uppercase();
    let are_joined = |own: char, other: Option<&Letter>| {
        other.is_some_and(|&(other, _)| {
            [is_western, particle::is_syllable].iter().any(|is| is(own) && is(other))
        })
    };
    let (first, last) = (word[0].0, word[word.len() - 1].0);
    // A particle that disagrees with one syllable shows that they are one word, such as 사과.
    let has_ending = || {
        particle::is_syllable(last)
            && particle::is_ending(&spelled(rest_of_word(behind).0))
            && (word.len() > 1 || mend(last, behind).is_none())
    };
    !are_joined(first, before.last()) && (!are_joined(last, behind.first()) || has_ending())
}

/// Each new word takes the codes of the old word in its position, behind as many letters as before,
/// and the white space in front of that word. No code is lost, so what follows keeps its colour.
fn with_codes_of(old: &str, new: &str) -> String {
    let codes_in =
        |text: &str| String::from_iter(text.chars().filter(|&it| codes::is_invisible(it)));
    let letters: Vec<_> = search::letters(old, false).collect();
    let mut gaps = letters.iter().filter(|(letter, _)| *letter == ' ').map(|(_, bytes)| bytes);
    let mut old_words = letters.split(|(letter, _)| *letter == ' ');
    let (mut merged, mut done) = (String::new(), 0);
    for (position, word) in new.split(' ').enumerate() {
        match (position > 0).then(|| gaps.next()) {
            Some(Some(gap)) => {
                merged += &codes_in(&old[done..gap.start]);
                merged += &old[gap.clone()];
                done = gap.end;
            }
            Some(None) => merged.push(' '),
            None => {}
        }
        let mut word = word.chars();
        for (_, bytes) in old_words.next().unwrap_or_default() {
            merged += &codes_in(&old[done..bytes.end]);
            merged.extend(word.next());
            done = bytes.end;
        }
        merged.extend(word);
    }
    merged + &codes_in(&old[done..])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[track_caller]
    fn assert_replaces(takes_parts: bool, cases: &[[&str; 4]]) {
        for [text, old, new, replaced] in cases {
            let result = Replacement::new(old, new, takes_parts).apply(&notation::unescape(text));
            assert_eq!(notation::escape(&result), *replaced, "{old}");
        }
    }

    #[test]
    fn colours_go_word_by_word() {
        assert_replaces(
            false,
            &[
                [
                    "<06>H<04>ero <06>S<04>elector",
                    "Hero Selector",
                    "Champion Picker",
                    "<06>C<04>hampion <06>P<04>icker",
                ],
                [
                    "<04>컴<07>퓨터<03> 컴퓨터",
                    "컴퓨터",
                    "인공지능",
                    "<04>인<07>공지능<03> 인공지능",
                ],
                ["컴퓨<07>터!", "컴퓨터", "", "<07>!"],
                ["Hero <06>Selector!", "Hero Selector", "Picker", "Picker<06>!"],
                ["달빛\\r\\n등대", "달빛 등대", "별빛 항구 앞", "별빛\\r\\n항구 앞"],
                ["가<07>나 가나", "<07>나", "다", "가다 가나"],
            ],
        );
    }

    #[test]
    fn the_particle_behind_a_name_is_mended() {
        assert_replaces(
            false,
            &[
                [
                    "기지를 지켜. 기지로, <07>기지<04>가 \"기지\"와",
                    "기지",
                    "본진",
                    "본진을 지켜. 본진으로, <07>본진<04>이 \"본진\"과",
                ],
                [
                    "검객으로 검객이다 검객아, 검객에게는",
                    "검객",
                    "기사",
                    "기사로 기사이다 기사야, 기사에게는",
                ],
                ["Marine이 온다", "Marine", "마법사", "마법사가 온다"],
                ["기사가 온다", "기사", "Knight", "Knight가 온다"],
                ["기사 가 온다", "기사 ", "검객 ", "검객 가 온다"],
            ],
        );
    }

    #[test]
    fn only_whole_words_are_taken_unless_parts_are_asked_for() {
        let text = "Hero Heroes antihero 기사단 흑기사 기사들이";
        assert_replaces(
            false,
            &[
                [text, "hero", "ace", "Ace Heroes antihero 기사단 흑기사 기사들이"],
                [text, "기사", "검객", "Hero Heroes antihero 기사단 흑기사 검객들이"],
                ["사과 사가", "사", "넷", "사과 넷이"],
                ["勇者が来た", "勇者", "騎士", "騎士が来た"],
            ],
        );
        assert_replaces(true, &[["기사단 흑기사가", "기사", "검객", "검객단 흑검객이"]]);
    }

    #[test]
    fn a_match_keeps_its_capitals() {
        assert_replaces(
            false,
            &[
                ["hero Hero HERO", "hero", "champion", "champion Champion CHAMPION"],
                ["hero Hero HERO", "Hero", "McCoy", "mccoy McCoy MCCOY"],
                ["Hero Selector", "hero selector", "ace picker", "Ace Picker"],
            ],
        );
    }

    #[test]
    fn a_space_at_an_end_is_a_space_as_players_see_it() {
        assert_replaces(
            false,
            &[
                ["<07>해랑<04>: 안녕", "해랑: ", "소라: ", "<07>소라<04>: 안녕"],
                ["해랑:안녕", "해랑: ", "소라: ", "해랑:안녕"],
                ["가  나 다", "  ", " ", "가 나 다"],
                ["가나", "", "다", "가나"],
                ["BOSS \u{1112}\u{1161}\u{11AB}", "BOSS 한", "왕 둘", "왕 둘"],
            ],
        );
    }
}
