//! Changes to many strings are shown before they are made. A proposal holds the whole work that
//! would result, so accepting it twice is the same as accepting it once.

use std::collections::{BTreeSet, HashSet};

use serde::Serialize;

use super::view::Rewritten;
use super::work::Work;
use super::workspace::Workspace;
use crate::chk::{StringId, UseKinds};
use crate::document::Entry;
use crate::edits::suggestion::Suggestions;
use crate::edits::{EditFault, Edits, NewText};
use crate::error::Result;
use crate::forecast::Progress;
use crate::limits::Limit;
use crate::report::FixRun;
use crate::text::replace::Replacement;
use crate::text::{Search, codes};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Proposal {
    /// What the ticked changes do to the copy.
    pub summary: String,
    pub remarks: Vec<String>,
    pub changes: Vec<Proposed>,
    /// The work that would result, or `None` if nothing would change.
    pub work: Option<Work>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Proposed {
    change: Rewritten,
    pub is_ticked: bool,
}

/// One string's part in a proposal.
pub struct Offer {
    pub id: StringId,
    /// The new text, or `None` to take an edit back.
    pub new: Option<NewText>,
    /// Says why it is not ticked at first.
    pub doubt: Option<&'static str>,
    /// The string still needs a translator afterwards.
    pub stays_to_do: bool,
}

impl Offer {
    pub fn new(id: StringId, new: Option<NewText>) -> Self {
        Self { id, new, doubt: None, stays_to_do: false }
    }

    pub fn is_ticked(&self, toggled: &BTreeSet<u32>) -> bool {
        self.doubt.is_none() != toggled.contains(&self.id.0)
    }
}

impl Proposal {
    /// Adds the ticked offers to `work`. The maker has turned the ticks of the `toggled` strings.
    pub fn new(now: &Workspace, mut work: Work, offers: &[Offer], toggled: &BTreeSet<u32>) -> Self {
        let (document, lang) = (now.document(), now.lang);

        let mut count = 0;
        for Offer { id, new, stays_to_do, .. } in
            offers.iter().filter(|offer| offer.is_ticked(toggled))
        {
            count += 1;
            work.marks.extend(stays_to_do.then_some((id.0, Progress::ToDo)));
            match new.as_ref().filter(|new| new.text != document.text(*id)) {
                Some(new) => work.edits.insert(id.0, new.in_lines(document.text(*id))),
                None => work.edits.remove(&id.0),
            };
        }

        let after = now.with_work(&work);
        let proposed = |offer: &Offer| {
            let new = offer.new.as_ref().map_or(document.text(offer.id), |new| &new.text);
            let kind = match (&offer.new, now.map.edits.contains_key(&offer.id)) {
                (None, _) => takes_back(lang),
                (Some(_), true) => changes_edit(lang),
                (Some(_), false) => adds_edit(lang),
            };
            let growth = after.map.growth(offer.id) - now.map.growth(offer.id);
            let texts = [now.map.text(offer.id), new];
            let change = Rewritten::new(&now.map.original, offer.id, texts, growth);
            let change = change.noting([kind].into_iter().chain(offer.doubt));
            Proposed { change, is_ticked: offer.is_ticked(toggled) }
        };
        let growth = now.map.copy().budget.size().left() - after.map.copy().budget.size().left();
        let known: HashSet<_> = now.work.conflicts.iter().collect();
        let conflicts = work.conflicts.iter().filter(|it| !known.contains(it)).count();
        let warnings = FixRun::new(&after.release, &after.site, None)
            .warnings()
            .into_iter()
            .map(|(_, words)| words);
        let cautions = super::verdict::cautions(&after)
            .into_iter()
            .filter(|(_, ids)| !ids.is_empty())
            .map(|(words, _)| words);
        let to_settle =
            (conflicts > 0).then(|| to_settle(lang, lang.count(conflicts, "edit", "개")));
        Self {
            summary: match count {
                0 => no_change(lang).to_owned(),
                _ => effect(lang, lang.strings(count), lang.bytes_more(growth)),
            },
            remarks: to_settle
                .into_iter()
                .chain(warnings.chain(cautions).filter(|_| count > 0))
                .collect(),
            changes: offers.iter().map(proposed).collect(),
            work: (count > 0 || work.conflicts != now.work.conflicts).then_some(work),
        }
    }

    pub fn refused(why: String) -> Self {
        Self { summary: why, remarks: Vec::new(), changes: Vec::new(), work: None }
    }
}

#[derive(serde::Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Replacing {
    find: String,
    with: String,
    /// The strings that the table lists, unless it lists all.
    among: Option<BTreeSet<u32>>,
    /// Location and switch names are replaced too.
    has_names: bool,
    /// A match may be a part of a word.
    #[serde(default)]
    has_parts: bool,
    toggled: BTreeSet<u32>,
}

/// A string that holds what was typed.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Found {
    id: u32,
    /// Where each match starts and ends in the text of the string's runs, in UTF-16.
    matches: Vec<[usize; 2]>,
}

pub fn find(Workspace { map, .. }: &Workspace, typed: &str) -> Vec<Found> {
    const MOST_MARKED: usize = 20;
    let search = Search::new(typed);
    let found = |entry: &Entry| {
        let drawn = |end: usize| {
            codes::runs(&entry.as_str()[..end])
                .iter()
                .map(|run| run.text.encode_utf16().count())
                .sum()
        };
        let spans = search.spans(entry.as_str()).into_iter().take(MOST_MARKED);
        Found {
            id: entry.id.0,
            matches: spans.map(|span| [span.start, span.end].map(drawn)).collect(),
        }
    };
    map.edited
        .document()
        .entries()
        .iter()
        .filter(|entry| search.matches(entry.as_str()))
        .map(found)
        .collect()
}

pub fn replace(now: &Workspace, asked: &Replacing) -> Result<Proposal> {
    now.map.check_writable()?;
    let replacement = Replacement::new(&asked.find, &asked.with, asked.has_parts);
    if replacement.new.contains('\0') {
        return Ok(Proposal::refused(EditFault::Nul.words(now.lang)));
    }
    let (mut offers, mut length) = (Vec::new(), 0_usize);
    let (mut hidden, mut names, mut shared_names) = (0, 0, 0);
    let is_listed = |id: StringId| asked.among.as_ref().is_none_or(|ids| ids.contains(&id.0));
    for entry in now.document().entries().iter().filter(|it| now.document().is_editable(it)) {
        let old = now.map.text(entry.id);
        // The result is bounded before it is built.
        let found = replacement.most_matches(old);
        length = length.saturating_add(found.saturating_mul(replacement.new.len()));
        Limit::Text.check(length)?;
        let new = if found > 0 { replacement.apply(old) } else { continue };
        let is_name = entry.kinds.overlaps(UseKinds::NAMES);
        if new == old {
            continue;
        } else if !is_listed(entry.id) {
            hidden += 1;
        } else if is_name && !asked.has_names && !entry.is_shown() {
            names += 1;
        } else {
            shared_names += usize::from(is_name && entry.is_shown());
            // One word that is replaced does not make a string translated.
            let stays_to_do =
                !now.map.edits.contains_key(&entry.id) && !now.work.marks.contains_key(&entry.id.0);
            offers.push(Offer { stays_to_do, ..Offer::new(entry.id, Some(NewText::plain(&new))) });
        }
    }
    let mut proposal = Proposal::new(now, now.work.clone(), &offers, &asked.toggled);
    proposal.remarks.extend((hidden > 0).then(|| are_hidden(now.lang, now.lang.strings(hidden))));
    proposal.remarks.extend((names > 0).then(|| names_left(now.lang, now.lang.strings(names))));
    proposal
        .remarks
        .extend((shared_names > 0).then(|| renamed_too(now.lang, now.lang.strings(shared_names))));
    Ok(proposal)
}

fn edit_of(now: &Workspace, id: StringId) -> Edits {
    Edits::from_iter(now.map.edits.get(&id).map(|new| (id, new.clone())))
}

fn untouched<'a>(now: &'a Workspace) -> impl Iterator<Item = &'a Entry> {
    let is_touched =
        |id: StringId| now.map.edits.contains_key(&id) || now.work.marks.contains_key(&id.0);
    now.document().entries().iter().filter(move |entry| !is_touched(entry.id))
}

/// Counts the strings that [`suggest`] would reach. It follows each pause in typing, so it builds
/// no text.
pub fn count_alike(now: &Workspace, id: StringId) -> usize {
    let model = edit_of(now, id);
    let suggestions = Suggestions::new(now.document(), &model);
    untouched(now).filter(|entry| suggestions.has_model_for(entry)).count()
}

/// Offers one string's edit to those that are like it and are not done. A text that could not be
/// adapted for certain stays to do.
pub fn suggest(now: &Workspace, id: StringId) -> Option<Proposal> {
    let model = edit_of(now, id);
    let suggestions = Suggestions::new(now.document(), &model);
    let offer = |entry: &Entry| {
        let suggestion = suggestions.for_string(entry)?;
        Some(Offer {
            stays_to_do: !suggestion.is_adapted,
            ..Offer::new(entry.id, Some(suggestion.new))
        })
    };
    let offers: Vec<_> = untouched(now).filter_map(offer).collect();
    let mut proposal = (!offers.is_empty())
        .then(|| Proposal::new(now, now.work.clone(), &offers, &BTreeSet::new()))?;
    let unsure = offers.iter().filter(|offer| offer.stays_to_do).count();
    proposal.remarks.extend((unsure > 0).then(|| not_adapted(now.lang, now.lang.strings(unsure))));
    Some(proposal)
}

messages! {
    are_hidden(strings):
        "Left alone, since the search or a filter hides them: {strings} with a match.",
        "검색어나 필터에 가려진 {strings}에도 찾는 말이 있지만 바꾸지 않습니다.";
    not_adapted(strings):
        "Marked as still to do, since the numbers or codes could not be adapted: {strings}.",
        "{strings}는 숫자나 코드를 맞추지 못해서 ‘할 일’로 표시합니다.";
    no_change: "No string changes.", "바뀌는 스트링이 없습니다.";
    effect(strings, growth): "{strings}, {growth} in the copy", "{strings}, 복사본 용량 {growth}";
    adds_edit: "new edit", "처음 고침";
    changes_edit: "changes your edit", "새 텍스트를 덮어씀";
    takes_back: "takes your edit back", "원문으로 되돌림";
    to_settle(edits):
        "{edits} without a certain string will wait under “Changes”.",
        "넣을 곳이 확실하지 않은 {edits}는 ‘바꾼 내용’ 탭에서 정할 수 있습니다.";
    renamed_too(strings):
        "A location or a switch is renamed too, since it shares its name with text that players see: {strings}.",
        "{strings}는 로케이션이나 스위치의 이름으로도 쓰여서 그 이름도 함께 바뀝니다.";
    names_left(strings):
        "Left alone, as location or switch names: {strings}.",
        "로케이션이나 스위치 이름인 {strings}는 그대로 둡니다.";
}
