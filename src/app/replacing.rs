//! Replace offers every match in the listed strings, each with a tick of its own.

use std::collections::BTreeSet;

use serde::Deserialize;

use super::proposal::{FormView, MatchView, Offer, Picks, Proposal, Tick};
use super::work::{Operation, hash, history_after};
use super::workspace::Workspace;
use crate::chk::{StringId, UseKinds};
use crate::document::{Document, Entry};
use crate::edits::{EditFault, NewText};
use crate::error::Result;
use crate::forecast::Progress;
use crate::lang::{Lang, Num};
use crate::limits::Limit;
use crate::text::hangul_count;
use crate::text::korean::Case;
use crate::text::replace::{self, Match, ReplaceOptions, Replacement, Spelling};

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Replacing {
    find: String,
    with: String,
    /// The strings that the table lists, unless it lists all.
    among: Option<BTreeSet<u32>>,
    /// Location and switch names are ticked too.
    has_names: bool,
    /// A match that is part of a word is ticked too.
    has_parts: bool,
    matches_case: bool,
    picks: Picks,
}

pub fn replace(now: &Workspace, asked: &Replacing) -> Result<Proposal> {
    now.map.check_writable()?;
    let options = ReplaceOptions { matches_case: asked.matches_case, takes_parts: asked.has_parts };
    let mut replacement = Replacement::new(&asked.find, &asked.with, options);
    if replacement.new.contains('\0') {
        return Ok(Proposal::refused(EditFault::Nul.words(now.lang)));
    }
    let reach = Reach::of(now, asked, &replacement)?;
    for text in &reach.texts {
        replacement.study(text);
    }
    // An earlier Replace may have taken the telling lines out of the edited text.
    for &id in now.map.edits.keys() {
        replacement.study(now.document().text(id));
    }

    let is_korean_map = is_korean(now.document());
    let mut offers = Vec::new();
    let mut shared_names = 0;
    for entry in reach.listed {
        let matches = replacement.matches(now.map.text(entry.id));
        if matches.is_empty() {
            continue;
        }
        let mut offer = offer(now, asked, entry, &matches);
        offer.stays_to_do = stays_to_do(now, entry, is_korean_map);
        if offer.is_ticked() && entry.is_shown() && entry.kinds.overlaps(UseKinds::NAMES) {
            shared_names += 1;
        }
        offers.push(offer);
    }
    // What the maker has to decide comes first.
    offers.sort_by_key(|offer| !offer.has_doubt());

    let lang = now.lang;
    let mut proposal = Proposal::new(now, now.work.clone(), offers);
    if proposal.unticked() > 0 {
        proposal.add_to_summary(matches_left(lang, Num(proposal.unticked())));
    }
    if reach.hidden > 0 {
        proposal.remarks.push(are_hidden(lang, lang.strings(reach.hidden)));
    }
    if reach.file_names > 0 {
        proposal.remarks.push(are_file_names(lang, lang.strings(reach.file_names)));
    }
    if shared_names > 0 {
        proposal.remarks.push(renamed_too(lang, lang.strings(shared_names)));
    }
    Ok(proposal)
}

/// Sorts the strings that have a match by whether Replace may change them.
#[derive(Default)]
struct Reach<'a> {
    /// The texts of all of them.
    texts: Vec<&'a str>,
    listed: Vec<&'a Entry>,
    hidden: usize,
    file_names: usize,
}

impl<'a> Reach<'a> {
    /// Refuses a result that would be too large, before any of it is built.
    fn of(now: &'a Workspace, asked: &Replacing, replacement: &Replacement) -> Result<Self> {
        let mut reach = Self::default();
        let mut all_matches = 0;
        for entry in now.document().entries() {
            let text = now.map.text(entry.id);
            let matches = replacement.count(text);
            if matches == 0 {
                continue;
            }
            reach.texts.push(text);
            if !now.document().is_editable(entry) {
                reach.file_names += 1;
            } else if asked.among.as_ref().is_some_and(|ids| !ids.contains(&entry.id.0)) {
                reach.hidden += 1;
            } else {
                reach.listed.push(entry);
                all_matches += matches;
            }
        }
        Limit::Text.check(all_matches.saturating_mul(replacement.new.len()))?;
        Limit::Matches.check(all_matches)?;
        Ok(reach)
    }
}

fn offer(now: &Workspace, asked: &Replacing, entry: &Entry, matches: &[Match]) -> Offer {
    let is_spared = !asked.has_names && !entry.is_shown() && entry.kinds.overlaps(UseKinds::NAMES);
    let keys = TickKeys::new(entry.id, now.map.text(entry.id));
    let has_changed = keys.are_outdated_in(&asked.picks);
    let mut ticks = Vec::new();
    let mut spellings = Vec::new();
    for found in matches {
        let doubt = if is_spared {
            Some(is_a_name(now.lang))
        } else if let Some(doubt) = found.doubt {
            Some(doubt.words(now.lang))
        } else if has_changed {
            Some(changed_since(now.lang))
        } else {
            None
        };
        let key = format!("{}{}", keys.of_text, found.start);
        let tick = Tick::new(key, doubt, Some(view(found, now.lang)), &asked.picks);
        if let Some(form) = tick.chosen {
            spellings.push(&found.spellings[form]);
        }
        ticks.push(tick);
    }
    // A string with one way to change shows it even while it is unticked.
    if let [only] = matches
        && let [spelling] = &only.spellings[..]
    {
        spellings = vec![spelling];
    }
    let new = NewText::plain(&replace::rewritten(now.map.text(entry.id), spellings));
    let operation = Operation {
        history: history_after(now.work.history(entry.id), &[&asked.find, &asked.with]),
        is_derived: !now.has_own_edit(entry.id),
    };
    Offer { id: entry.id, new: Some(new), ticks, stays_to_do: false, operation: Some(operation) }
}

/// How the keys of a string's ticks start. A pick holds for one text of its string, since another
/// text has other matches.
struct TickKeys {
    of_string: String,
    of_text: String,
}

impl TickKeys {
    fn new(id: StringId, text: &str) -> Self {
        let of_string = format!("{}:", id.0);
        Self { of_text: format!("{of_string}{}:", hash(text)), of_string }
    }

    /// Whether the maker has set a tick for another text of this string.
    fn are_outdated_in(&self, picks: &Picks) -> bool {
        let keys = picks.range(self.of_string.clone()..).map(|(key, _)| key);
        let mut own = keys.take_while(|key| key.starts_with(&self.of_string));
        own.any(|key| !key.starts_with(&self.of_text))
    }
}

fn view(found: &Match, lang: Lang) -> MatchView {
    // Where the rest may be another word, nothing that is known of the new word settles it.
    let stands_alone = found.spellings.iter().any(|it| it.cases.contains(&Case::OtherWord));
    let mut forms = Vec::new();
    for Spelling { text, cases, .. } in &found.spellings {
        let mut form = FormView { text: text.clone(), cases: Vec::new(), shared_cases: Vec::new() };
        for case in cases {
            form.cases.push(case.words(lang));
            if case.is_about_new_word() && !stands_alone {
                form.shared_cases.push(case.words(lang));
            }
        }
        forms.push(form);
    }
    MatchView {
        lead: found.lead.clone(),
        old: found.old.clone(),
        trail: found.trail.clone(),
        forms,
    }
}

/// One replaced word does not translate a line. In Korean text it is a rename, and leaves nothing to do.
fn stays_to_do(now: &Workspace, entry: &Entry, is_korean_map: bool) -> bool {
    if let Some(&mark) = now.work.marks.get(&entry.id.0) {
        return mark == Progress::ToDo;
    }
    let is_rename = is_korean_map || hangul_count(entry.as_str()) > 0;
    !is_rename && !now.map.edits.contains_key(&entry.id)
}

/// Whether most of the lines that players read have Hangul.
fn is_korean(document: &Document) -> bool {
    let mut lines = 0;
    let mut korean = 0;
    for entry in document.entries() {
        if !entry.is_shown() || !entry.as_str().contains(char::is_alphabetic) {
            continue;
        }
        lines += 1;
        if hangul_count(entry.as_str()) > 0 {
            korean += 1;
        }
    }
    2 * korean > lines
}

messages! {
    matches_left(count): "Matches left as they are: {count}.", "그대로 남는 곳 {count}군데.";
    is_a_name: "a location or switch name", "로케이션이나 스위치 이름";
    changed_since: "changed since you set its ticks", "체크한 뒤에 바뀐 스트링";
    are_hidden(strings):
        "Left alone, since the search or a filter hides them: {strings} with a match.",
        "검색어나 필터에 가려진 {strings}에도 찾는 말이 있지만 바꾸지 않습니다.";
    are_file_names(strings):
        "Left alone, as names of sound files: {strings} with a match.",
        "사운드 파일 이름인 {strings}에도 찾는 말이 있지만 바꾸지 않습니다.";
    renamed_too(strings):
        "A location or a switch is renamed too, since it shares its name with text that players see: {strings}.",
        "{strings}는 로케이션이나 스위치의 이름으로도 쓰여서 그 이름도 함께 바뀝니다.";
}
