//! Changes to many strings are shown before they are made. A proposal holds the whole work that
//! would result, so accepting it twice is the same as accepting it once.

use std::collections::BTreeSet;

use serde::Serialize;

use super::view::Rewritten;
use super::work::Work;
use super::workspace::Workspace;
use crate::chk::{StringId, UseKinds};
use crate::edits::{EditFault, NewText};
use crate::error::Result;
use crate::limits::Limit;
use crate::report::FixRun;
use crate::text::Search;
use crate::text::replace::Replacement;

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
}

impl Proposal {
    /// Adds the ticked offers to `work`. The maker has turned the ticks of the `toggled` strings.
    pub fn new(now: &Workspace, mut work: Work, offers: &[Offer], toggled: &BTreeSet<u32>) -> Self {
        let (document, lang) = (now.document(), now.lang);
        let is_ticked = |offer: &Offer| offer.doubt.is_none() != toggled.contains(&offer.id.0);
        let mut count = 0;
        for Offer { id, new, .. } in offers.iter().filter(|offer| is_ticked(offer)) {
            count += 1;
            match new.as_ref().filter(|new| new.text != document.text(*id)) {
                Some(new) => work.edits.insert(id.0, new.in_lines(document.text(*id))),
                None => work.edits.remove(&id.0),
            };
        }

        let after = Workspace::new(now.map.original.clone(), &work);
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
            Proposed { change, is_ticked: is_ticked(offer) }
        };
        let growth = now.map.copy().budget.size().left() - after.map.copy().budget.size().left();
        let conflicts = work.conflicts.len().saturating_sub(now.work.conflicts.len());
        let warnings = FixRun::of(&after.map, None).warnings().into_iter().map(|(_, words)| words);
        let cautions = super::verdict::cautions(&after).into_iter().map(|(words, _)| words);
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
            work: (count + conflicts > 0).then_some(work),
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

/// Lists the strings that hold what was typed.
pub fn find(Workspace { map, .. }: &Workspace, typed: &str) -> Vec<u32> {
    let search = Search::new(typed);
    let entries = map.edited.document().entries().iter();
    entries.filter(|entry| search.matches(entry.as_str())).map(|entry| entry.id.0).collect()
}

pub fn replace(now: &Workspace, asked: &Replacing) -> Result<Proposal> {
    now.map.refusal().map_or(Ok(()), Err)?;
    let replacement = Replacement::new(&asked.find, &asked.with, asked.has_parts);
    if replacement.new.contains('\0') {
        return Ok(Proposal::refused(EditFault::Nul.words(now.lang)));
    }
    let (mut offers, mut names, mut shared_names, mut length) = (Vec::new(), 0, 0, 0_usize);
    let is_listed = |id: StringId| asked.among.as_ref().is_none_or(|ids| ids.contains(&id.0));
    for entry in now
        .document()
        .entries()
        .iter()
        .filter(|it| is_listed(it.id) && now.document().is_editable(it))
    {
        let old = now.map.text(entry.id);
        // The result is bounded before it is built.
        let found = replacement.most_matches(old);
        length = length.saturating_add(found.saturating_mul(replacement.new.len()));
        Limit::Text.check(length)?;
        let new = if found > 0 { replacement.apply(old) } else { continue };
        let is_name = entry.kinds.overlaps(UseKinds::NAMES);
        if new == old {
            continue;
        } else if is_name && !asked.has_names && !entry.is_shown() {
            names += 1;
        } else {
            shared_names += usize::from(is_name && entry.is_shown());
            offers.push(Offer { id: entry.id, new: Some(NewText::plain(&new)), doubt: None });
        }
    }
    let mut proposal = Proposal::new(now, now.work.clone(), &offers, &asked.toggled);
    proposal.remarks.extend((names > 0).then(|| names_left(now.lang, now.lang.strings(names))));
    proposal
        .remarks
        .extend((shared_names > 0).then(|| renamed_too(now.lang, now.lang.strings(shared_names))));
    Ok(proposal)
}

messages! {
    no_change: "No string changes.", "바뀌는 스트링이 없습니다.";
    effect(strings, growth): "{strings}, {growth} in the copy", "{strings}, 복사본 용량 {growth}";
    adds_edit: "new edit", "처음 고침";
    changes_edit: "changes your edit", "고친 것을 바꿈";
    takes_back: "takes your edit back", "고친 것을 되돌림";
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
