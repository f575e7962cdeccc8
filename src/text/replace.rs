//! A word is replaced as players read it. Each match comes with the ways to write the new word
//! there, and with a doubt unless there is just one way and it is surely meant.

use std::ops::Range;

use super::article::Article;
use super::korean::{self, Agreement, Case, Form, Link, Word};
use super::restyle::{self, Gaps};
use super::search::{self, Letter, Spaces, Strictness};
use super::splice::{self, Splice};
use super::{codes, notation};
use crate::lang::Lang;

/// So many letters on each side tell a match from its neighbours.
const CONTEXT: usize = 12;

#[derive(Clone, Copy, Default)]
pub struct ReplaceOptions {
    pub matches_case: bool,
    /// A match inside a longer word is meant too.
    pub takes_parts: bool,
}

pub struct Replacement {
    /// What was typed, as players would read it.
    old: String,
    pub new: String,
    wanted: String,
    strictness: Strictness,
    takes_parts: bool,
    is_given_name: bool,
}

pub struct Match {
    /// Where it starts in the text.
    pub start: usize,
    /// The letters before it, its own with its ending, and those behind.
    pub lead: String,
    pub old: String,
    pub trail: String,
    pub doubt: Option<MatchDoubt>,
    /// There is at least one.
    pub spellings: Vec<Spelling>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MatchDoubt {
    PartOfWord,
    /// The search has a capital, and the match has none: Will and will.
    LowerCase,
    SeveralForms,
    UnknownEnding,
}

impl MatchDoubt {
    pub fn words(self, lang: Lang) -> &'static str {
        match self {
            Self::PartOfWord => {
                lang.pick("may be part of another word", "다른 단어의 일부일 수 있음")
            }
            Self::LowerCase => lang.pick("in lower case", "소문자로 쓰임"),
            Self::SeveralForms => lang.pick("choose a form", "알맞은 형태를 고르세요"),
            Self::UnknownEnding => lang.pick("check the ending", "뒤에 붙은 말을 확인하세요"),
        }
    }
}

/// One way to write the new word in the place of a match.
#[derive(Clone)]
pub struct Spelling {
    /// What players would read in the place of [`Match::old`].
    pub text: String,
    pub cases: Vec<Case>,
    splices: Vec<Splice>,
}

/// Gives the text with one spelling for each of some of its matches.
pub fn rewritten<'a>(text: &str, chosen: impl IntoIterator<Item = &'a Spelling>) -> String {
    splice::spliced(text, chosen.into_iter().flat_map(|it| it.splices.clone()).collect())
}

/// A match, as a range of its text's letters.
struct Spot<'a> {
    text: &'a str,
    letters: &'a [Letter],
    found: Range<usize>,
}

impl Replacement {
    /// Both texts are in the notation.
    pub fn new(old: &str, new: &str, options: ReplaceOptions) -> Self {
        let old = notation::unescape(old);
        let strictness = Strictness {
            codes: old.contains(codes::is_invisible),
            spaces: Spaces::meant_by(&old),
            case: options.matches_case,
        };
        Self {
            wanted: search::folded(&old, strictness),
            old: search::folded(&old, Strictness { case: true, ..strictness }),
            new: notation::unescape(new),
            strictness,
            takes_parts: options.takes_parts,
            is_given_name: false,
        }
    }

    /// Counts the matches without building them, so that a result can be limited first.
    pub fn count(&self, text: &str) -> usize {
        if self.wanted.is_empty() {
            return 0;
        }
        search::folded(text, self.strictness).matches(&self.wanted).count()
    }

    /// Learns from a text whether the old word is a given name. Each 해랑이 is in doubt once some
    /// line has 해랑이가.
    pub fn study(&mut self, text: &str) {
        if self.is_given_name || !self.old.contains(korean::is_syllable) {
            return;
        }
        let letters: Vec<_> = search::letters(text, self.strictness).collect();
        for found in search::among(&letters, &self.wanted, self.strictness) {
            let word = Spot { text, letters: &letters, found }.word();
            self.is_given_name |= word.is_some_and(|word| korean::shows_given_name(&word));
        }
    }

    /// Lists every match, except one that reads as the new word already.
    pub fn matches(&self, text: &str) -> Vec<Match> {
        let letters: Vec<_> = search::letters(text, self.strictness).collect();
        let mut matches = Vec::new();
        for found in search::among(&letters, &self.wanted, self.strictness) {
            matches.extend(self.match_at(&Spot { text, letters: &letters, found }));
        }
        matches
    }

    fn match_at(&self, spot: &Spot) -> Option<Match> {
        let bytes = spot.bytes();
        let old = search::spelled(spot.own());
        let new = self.in_style_of(&old, &spot.text[bytes.clone()]);
        if new == spot.text[bytes.clone()] {
            return None;
        }
        let replaced = Spelling {
            text: codes::without(&new),
            cases: Vec::new(),
            splices: vec![Splice { bytes: bytes.clone(), text: new }],
        };
        let mut found = Match {
            start: bytes.start,
            lead: spot.lead(),
            old: codes::without(&old),
            trail: spot.trail(bytes.end),
            doubt: None,
            spellings: vec![replaced],
        };
        if let Some(word) = spot.word() {
            self.mend_ending(&mut found, spot, &word);
        }
        if found.doubt.is_none() {
            offer_articles(&mut found, spot);
        }
        if spot.is_inside_word() && !self.takes_parts {
            found.doubt = Some(MatchDoubt::PartOfWord);
        } else if self.old.contains(char::is_uppercase) && !old.contains(char::is_uppercase) {
            found.doubt = Some(MatchDoubt::LowerCase);
        }
        Some(found)
    }

    /// A match that is spelled as it was typed gets the new text as that was typed.
    fn in_style_of(&self, letters: &str, with_codes: &str) -> String {
        let mut new = self.new.clone();
        if letters != self.old {
            new = restyle::with_capitals_of(letters, &new);
        }
        if self.strictness.codes {
            return new;
        }
        let gaps = if self.strictness.spaces == Spaces::Alike { Gaps::Kept } else { Gaps::AsTyped };
        restyle::with_codes_of(with_codes, &new, gaps)
    }

    /// Gives the match a spelling for each form that the rest of its word may take.
    fn mend_ending(&self, found: &mut Match, spot: &Spot, word: &Word) {
        if word.rest.is_empty() {
            return;
        }
        let new = format!("{}{}", found.lead, self.new.trim_end());
        let may_go_on = word.is_hangul() && word.link == Link::Nothing && !self.takes_parts;
        let only = |rest| vec![Form { rest, cases: Vec::new() }];
        let (forms, doubt) = match korean::agree(word, &new, self.is_given_name) {
            Agreement::Certain(form) => (only(form), None),
            Agreement::Choice(forms) if forms.len() > 1 => (forms, Some(MatchDoubt::SeveralForms)),
            Agreement::Choice(forms) => (forms, may_go_on.then_some(MatchDoubt::PartOfWord)),
            Agreement::Unknown { may_change: true } => {
                (only(word.rest.clone()), Some(MatchDoubt::UnknownEnding))
            }
            Agreement::Unknown { may_change: false } => {
                (only(word.rest.clone()), may_go_on.then_some(MatchDoubt::PartOfWord))
            }
        };
        let between = codes::without(&spot.text[spot.bytes().end..word.rest_bytes.start]);
        let replaced = found.spellings.remove(0);
        for Form { rest, cases } in forms {
            let mut splices = replaced.splices.clone();
            if rest != word.rest {
                splices.push(word.with_rest(spot.text, &rest));
            }
            let text = format!("{}{between}{rest}", replaced.text);
            found.spellings.push(Spelling { text, cases, splices });
        }
        found.old += &format!("{between}{}", word.rest);
        found.trail = spot.trail(word.rest_bytes.end);
        found.doubt = doubt;
    }
}

/// Offers "an Orc" beside "a Orc" for "a Hero".
fn offer_articles(found: &mut Match, spot: &Spot) {
    let before = &spot.letters[..spot.found.start];
    let words = [found.old.as_str(), &found.spellings[0].text];
    let Some(article) = Article::in_doubt(spot.text, before, words) else { return };
    let mut kept = found.spellings.remove(0);
    let mut mended = kept.clone();
    mended.text = format!("{} {}", article.other, mended.text);
    mended.splices.push(article.splice);
    kept.text = format!("{} {}", article.old, kept.text);
    found.spellings = vec![mended, kept];
    found.lead = found.lead.trim_end().trim_end_matches(&article.old).to_owned();
    found.old = format!("{} {}", article.old, found.old);
    found.doubt = Some(MatchDoubt::SeveralForms);
}

impl Spot<'_> {
    fn own(&self) -> &[Letter] {
        &self.letters[self.found.clone()]
    }

    fn bytes(&self) -> Range<usize> {
        search::bytes_of(self.own())
    }

    /// Gives the last word of the match, unless that is all white space.
    fn word(&self) -> Option<Word> {
        let last = self.own().iter().rposition(|(it, _)| !search::is_space(*it))?;
        Some(Word::ending_at(self.text, self.letters, self.found.start + last + 1))
    }

    fn lead(&self) -> String {
        let start = self.found.start.saturating_sub(CONTEXT);
        codes::without(&search::spelled(&self.letters[start..self.found.start]))
    }

    /// Gives the letters from this byte on.
    fn trail(&self, byte: usize) -> String {
        let start = self.letters.partition_point(|(_, bytes)| bytes.start < byte);
        let end = self.letters.len().min(start + CONTEXT);
        codes::without(&search::spelled(&self.letters[start..end]))
    }

    /// Hangul behind a match may be its ending, so only the table can judge that.
    fn is_inside_word(&self) -> bool {
        // Chinese and Japanese have no spaces, so their letters are left out here.
        let is_western =
            |it: char| it.is_ascii_digit() || it.is_lowercase() || it.is_uppercase() || it == '_';
        let own = self.own();
        let (first, last) = (own[0].0, own[own.len() - 1].0);
        let letter =
            |at: Option<usize>| at.and_then(|at| self.letters.get(at)).map_or(' ', |it| it.0);
        let [before, before_that] = [1, 2].map(|step| letter(self.found.start.checked_sub(step)));
        let [behind, behind_that] = [0, 1].map(|step| letter(Some(self.found.end + step)));
        is_western(before) && is_western(first)
            || is_western(last) && is_western(behind)
            || korean::is_syllable(before) && korean::is_syllable(first)
            || is_one_number([before_that, before, first])
            || is_one_number([last, behind, behind_that])
    }
}

/// Whether a comma or a point joins two digits: 1,100 and 100.5.
fn is_one_number([first, sign, last]: [char; 3]) -> bool {
    first.is_ascii_digit() && matches!(sign, ',' | '.') && last.is_ascii_digit()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Replaces the certain matches, and puts a question mark before each of the others.
    fn preview(text: &str, old: &str, new: &str, options: ReplaceOptions) -> String {
        let text = notation::unescape(text);
        let mut splices = Vec::new();
        for Match { start, doubt, mut spellings, .. } in
            Replacement::new(old, new, options).matches(&text)
        {
            match doubt {
                None => splices.append(&mut spellings[0].splices),
                Some(_) => splices.push(Splice { bytes: start..start, text: "?".to_owned() }),
            }
        }
        notation::escape(&splice::spliced(&text, splices))
    }

    #[track_caller]
    fn assert_replaces(takes_parts: bool, cases: &[[&str; 4]]) {
        for [text, old, new, expected] in cases {
            let options = ReplaceOptions { takes_parts, ..ReplaceOptions::default() };
            assert_eq!(preview(text, old, new, options), *expected, "{old}");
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
    fn an_ending_keeps_its_own_colour() {
        assert_replaces(
            false,
            &[
                ["<07>기지<04>가 온다", "기지", "본진", "<07>본진<04>이 온다"],
                ["<07>해랑이<04>가 온다", "해랑", "소라", "<07>소라<04>가 온다"],
                ["기사<03>였<04>다", "기사", "검객", "검객<03>이었<04>다"],
            ],
        );
    }

    #[test]
    fn a_part_of_a_word_is_in_doubt_unless_parts_are_asked_for() {
        let text = "Hero Heroes antihero Hero_1 기사단 흑기사가 기사들이";
        assert_replaces(
            false,
            &[
                [text, "hero", "Zed", "Zed ?Heroes anti?hero ?Hero_1 기사단 흑기사가 기사들이"],
                [text, "기사", "검객", "Hero Heroes antihero Hero_1 ?기사단 흑?기사가 검객들이"],
                ["100 1,100 100.5 100으로", "100", "2", "2 1,?100 ?100.5 2로"],
                ["勇者が来た", "勇者", "騎士", "騎士が来た"],
            ],
        );
        let text = "기사단 흑기사가 기사라이더";
        assert_replaces(true, &[[text, "기사", "검객", "검객단 흑검객이 ?기사라이더"]]);
    }

    #[test]
    fn an_english_article_may_change_with_its_noun() {
        let text = "A Hero, the Hero";
        let matches = Replacement::new("Hero", "Orc", ReplaceOptions::default()).matches(text);
        let results = matches[0].spellings.iter().map(|it| rewritten(text, [it]));
        assert_eq!(Vec::from_iter(results), ["An Orc, the Hero", "A Orc, the Hero"]);
        assert_eq!([matches[0].doubt, matches[1].doubt], [Some(MatchDoubt::SeveralForms), None]);
    }

    #[test]
    fn a_search_that_spells_out_white_space_reads_as_any_other() {
        assert_replaces(
            false,
            &[
                [
                    "<07>달빛\\r\\n<04>기사가",
                    "달빛\\n기사",
                    "별빛\\r\\n검객",
                    "<07>별빛\\r\\n<04>검객이",
                ],
                ["달빛\\n기사 달빛 기사", "달빛\\r\\n기사", "검객", "검객 달빛 기사"],
                ["GO  <07>ON, go  online", "go  on", "run off", "RUN <07>OFF, ?go  online"],
                ["가\\r\\n<13>나\\r\\n", "\\r\\n", " ", "가 <13>나 "],
                ["가\\r\\n나", "\\r", "", "가\\n나"],
            ],
        );
    }

    #[test]
    fn a_match_keeps_its_capitals() {
        assert_replaces(
            false,
            &[
                ["hero Hero HERO", "hero", "champion", "champion Champion CHAMPION"],
                ["hero Hero HERO", "Hero", "McCoy", "?hero McCoy MCCOY"],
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
