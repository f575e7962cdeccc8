//! A word is replaced as players read it. Each match comes with the ways to write the new word
//! there, and with a doubt unless there is just one way and it is surely meant.
//!
//! Each hit of the search becomes a match in four phases, which [`Replacement::match_at`] runs:
//!
//! 1. The new word takes the capitals and the colours of the old one.
//! 2. A Korean ending behind it takes each form that may suit the new word.
//! 3. An English article before it is offered both ways.
//! 4. A hit that may not be the word at all is put in doubt.

use super::article::Article;
use super::korean::{self, Agreement, Case, Form, Link, StemKind, Word};
use super::restyle::{self, Gaps};
use super::search::{self, Hit, Letter, Spaces, Strictness};
use super::splice::{self, Splice};
use super::{codes, notation};
use crate::lang::Lang;

/// So many letters on each side tell a match from its neighbours.
const CONTEXT_LETTERS: usize = 12;

#[derive(Clone, Copy, Default)]
pub struct ReplaceOptions {
    pub matches_case: bool,
    /// A match inside a longer word is meant too.
    pub takes_parts: bool,
}

pub struct Replacement {
    /// The old word as players would read it, in the case in which it was typed.
    old: String,
    pub new: String,
    /// The old word, folded for the search.
    wanted: String,
    strictness: Strictness,
    takes_parts: bool,
    /// What the texts that were studied show of the old word.
    stem_kind: StemKind,
}

pub struct Match {
    /// The byte of the text at which the old word starts.
    pub start: usize,
    /// The letters before [`Self::old`].
    pub lead: String,
    /// The old word, with the ending or the article that may change with it.
    pub old: String,
    /// The letters behind [`Self::old`].
    pub trail: String,
    pub doubt: Option<MatchDoubt>,
    /// A match has at least one spelling, and just one unless it is in doubt.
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

/// What may stand behind the new word in the place of the old word's ending.
struct NewEnding {
    forms: Vec<Form>,
    doubt: Option<MatchDoubt>,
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
            stem_kind: StemKind::Unknown,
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
        if self.stem_kind == StemKind::GivenName || !self.old.contains(korean::is_syllable) {
            return;
        }
        let letters: Vec<_> = search::letters(text, self.strictness).collect();
        for hit in search::hits(&letters, &self.wanted, self.strictness) {
            if last_word(text, hit).is_some_and(|word| korean::shows_given_name(&word)) {
                self.stem_kind = StemKind::GivenName;
                return;
            }
        }
    }

    /// Lists every match, except one that reads as the new word already.
    pub fn matches(&self, text: &str) -> Vec<Match> {
        let letters: Vec<_> = search::letters(text, self.strictness).collect();
        let hits = search::hits(&letters, &self.wanted, self.strictness);
        hits.into_iter().filter_map(|hit| self.match_at(text, hit)).collect()
    }

    fn match_at(&self, text: &str, hit: Hit) -> Option<Match> {
        let styled = self.in_style_of(text, hit);
        if styled == text[hit.bytes()] {
            return None;
        }
        let new_word = Spelling {
            text: codes::without(&styled),
            cases: Vec::new(),
            splices: vec![Splice { bytes: hit.bytes(), text: styled }],
        };

        let mut found = match last_word(text, hit) {
            Some(word) if !word.rest.is_empty() => self.with_ending(text, hit, &word, &new_word),
            _ => without_ending(hit, new_word),
        };

        if found.doubt.is_none() {
            found = with_article(text, hit, found);
        }

        // Whether the word is meant at all matters more than which form it takes.
        if let Some(doubt) = self.doubt_whether_meant(hit) {
            found.doubt = Some(doubt);
        }
        Some(found)
    }

    /// Gives the new word with the capitals and the codes of the hit. A hit that is spelled as the
    /// old word was typed gets the new word in the case in which that was typed.
    fn in_style_of(&self, text: &str, hit: Hit) -> String {
        let spelled = search::spelled(hit.own());
        let new = if spelled == self.old {
            self.new.clone()
        } else {
            restyle::with_capitals_of(&spelled, &self.new)
        };

        // Whoever searches for codes has typed the new ones too.
        if self.strictness.codes {
            return new;
        }
        let gaps = if self.strictness.spaces == Spaces::Alike { Gaps::Kept } else { Gaps::AsTyped };
        restyle::with_codes_of(&text[hit.bytes()], &new, gaps)
    }

    /// Makes a match that takes in the rest of the `word`, with a spelling for each of its forms.
    fn with_ending(&self, text: &str, hit: Hit, word: &Word, new_word: &Spelling) -> Match {
        let lead = lead_of(hit.before());
        let NewEnding { forms, doubt } = self.new_ending(word, &lead);
        let gap = codes::without(&text[hit.bytes().end..word.rest_bytes.start]);

        let mut spellings = Vec::new();
        for Form { rest, cases } in forms {
            let mut splices = new_word.splices.clone();
            if rest != word.rest {
                splices.push(word.with_rest(text, &rest));
            }
            let text = format!("{}{gap}{rest}", new_word.text);
            spellings.push(Spelling { text, cases, splices });
        }

        let behind = hit.behind();
        let taken_in = behind.partition_point(|letter| letter.bytes.start < word.rest_bytes.end);
        Match {
            start: hit.bytes().start,
            lead,
            old: format!("{}{gap}{}", as_read(hit.own()), word.rest),
            trail: trail_of(&behind[taken_in..]),
            doubt,
            spellings,
        }
    }

    /// The `lead` counts, since the new word may be empty, or be a number that follows a letter.
    fn new_ending(&self, word: &Word, lead: &str) -> NewEnding {
        let new_stem = format!("{lead}{}", self.new.trim_end());
        let may_be_part = word.is_hangul() && word.link == Link::Nothing && !self.takes_parts;
        let doubt_if_part = if may_be_part { Some(MatchDoubt::PartOfWord) } else { None };

        match korean::agree(word, &new_stem, self.stem_kind) {
            Agreement::Certain(form) => NewEnding { forms: vec![Form::plain(&form)], doubt: None },
            Agreement::Choice(forms) if forms.len() > 1 => {
                NewEnding { forms, doubt: Some(MatchDoubt::SeveralForms) }
            }
            Agreement::Choice(forms) => NewEnding { forms, doubt: doubt_if_part },
            Agreement::Unknown { may_change } => NewEnding {
                forms: vec![Form::plain(&word.rest)],
                doubt: if may_change { Some(MatchDoubt::UnknownEnding) } else { doubt_if_part },
            },
        }
    }

    fn doubt_whether_meant(&self, hit: Hit) -> Option<MatchDoubt> {
        if !self.takes_parts && (starts_inside_word(hit) || ends_inside_word(hit)) {
            return Some(MatchDoubt::PartOfWord);
        }
        let has_capital = hit.own().iter().any(|letter| letter.character.is_uppercase());
        if self.old.contains(char::is_uppercase) && !has_capital {
            return Some(MatchDoubt::LowerCase);
        }
        None
    }
}

/// Gives the last word of the hit, unless the hit is all white space.
fn last_word(text: &str, hit: Hit) -> Option<Word> {
    let hit = hit.trim_end()?;
    Some(Word::between(text, hit.before_and_own(), hit.behind()))
}

fn without_ending(hit: Hit, new_word: Spelling) -> Match {
    Match {
        start: hit.bytes().start,
        lead: lead_of(hit.before()),
        old: as_read(hit.own()),
        trail: trail_of(hit.behind()),
        doubt: None,
        spellings: vec![new_word],
    }
}

/// Offers "an Orc" beside "a Orc" for "a Hero". Any other match comes back as it is.
fn with_article(text: &str, hit: Hit, found: Match) -> Match {
    let [spelling] = found.spellings.as_slice() else { return found };
    if !Article::may_differ(&found.old, &spelling.text) {
        return found;
    }
    let Some(article) = Article::at_end_of(text, hit.before()) else { return found };

    let mut with_other = spelling.clone();
    with_other.text = format!("{} {}", article.other, spelling.text);
    with_other.splices.push(article.splice);
    let with_same =
        Spelling { text: format!("{} {}", article.old, spelling.text), ..spelling.clone() };

    Match {
        lead: found.lead.trim_end().trim_end_matches(&article.old).to_owned(),
        old: format!("{} {}", article.old, found.old),
        doubt: Some(MatchDoubt::SeveralForms),
        spellings: vec![with_other, with_same],
        ..found
    }
}

fn as_read(letters: &[Letter]) -> String {
    codes::without(&search::spelled(letters))
}

fn lead_of(before: &[Letter]) -> String {
    as_read(&before[before.len().saturating_sub(CONTEXT_LETTERS)..])
}

fn trail_of(behind: &[Letter]) -> String {
    as_read(&behind[..behind.len().min(CONTEXT_LETTERS)])
}

fn starts_inside_word(hit: Hit) -> bool {
    let Some(first) = hit.own().first() else { return false };
    let Some((before, earlier)) = hit.before().split_last() else { return false };
    if earlier.last().is_some_and(|digit| is_one_number(digit, before, first)) {
        return true;
    }
    is_western(before.character) && is_western(first.character)
        || korean::is_syllable(before.character) && korean::is_syllable(first.character)
}

/// Hangul behind a hit may be its ending, so only the table of endings can judge that.
fn ends_inside_word(hit: Hit) -> bool {
    let Some(last) = hit.own().last() else { return false };
    let Some((behind, later)) = hit.behind().split_first() else { return false };
    if later.first().is_some_and(|digit| is_one_number(last, behind, digit)) {
        return true;
    }
    is_western(last.character) && is_western(behind.character)
}

/// Chinese and Japanese have no spaces between words, so their letters are left out here.
fn is_western(letter: char) -> bool {
    letter.is_ascii_digit() || letter.is_lowercase() || letter.is_uppercase() || letter == '_'
}

/// Whether a comma or a point joins two digits: 1,100 and 100.5.
fn is_one_number(first: &Letter, sign: &Letter, last: &Letter) -> bool {
    first.character.is_ascii_digit()
        && matches!(sign.character, ',' | '.')
        && last.character.is_ascii_digit()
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
