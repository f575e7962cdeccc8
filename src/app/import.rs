//! The edits of a file are offered to the work. What the file has and the work lacks is ticked. An
//! edit that the work has is replaced or removed by default only by a later version of the file
//! that it came from.

use std::collections::{BTreeSet, HashSet};

use serde::Deserialize;

use super::proposal::{Offer, Picks, Proposal};
use super::work::{Source, Typed, Unsettled, Work};
use super::workspace::Workspace;
use crate::bytes::fingerprint;
use crate::chk::StringId;
use crate::edits::{
    Anchors, ConflictReason, EditedFile, Landing, Placed, PlacedFile, Remark, Staleness,
};
use crate::error::Result;
use crate::lang::Num;

/// What the page remembers of its exports.
#[derive(Default, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Exported {
    fingerprints: Vec<String>,
    /// The edits that the last exported file held.
    edits: Typed,
}

/// A file, with its rows placed in the map at hand.
pub struct Incoming {
    pub file: EditedFile,
    pub placed: Placed,
    /// The edits that have no certain string, or are marked for review.
    pub unsettled: Vec<Unsettled>,
}

impl Incoming {
    pub fn read(now: &Workspace, bytes: &[u8]) -> Result<Self> {
        now.map.check_writable()?;
        let anchors = Anchors::of(now.document());
        let mut text = PlacedFile::read(bytes, &anchors, false, None)?;
        // The maker vouches for a bare file's ids by accepting the preview.
        if text.file.staleness == Some(Staleness::Bare) {
            text = PlacedFile::read(bytes, &anchors, true, None)?;
            text.file.remarks.extend(text.file.staleness.is_none().then_some(Remark::ByPreview));
        }
        text.check_faults()?;
        let PlacedFile { file, placed } = text;
        let lost = placed.conflicts.iter().map(|it| Unsettled {
            reason: it.reason,
            then: it.then.clone(),
            likeliest: it.now.as_ref().map(|(id, _)| id.0),
            yours: it.new_text.clone(),
        });
        let marked = file.rows.iter().zip(&placed.landings).filter(|(row, _)| row.is_for_review);
        let marked = marked.filter_map(|(row, landing)| {
            let likeliest =
                landing.id().and_then(|id| now.document().entry(id)).map(|entry| entry.id.0);
            Some(Unsettled {
                reason: likeliest.map_or(ConflictReason::Gone, |_| ConflictReason::Ambiguous),
                then: row.then().map(str::to_owned),
                likeliest,
                yours: row.new.as_ref()?.text.clone(),
            })
        });
        let unsettled = lost.chain(marked).collect();
        Ok(Self { file, placed, unsettled })
    }

    /// Adds the file's conflicts to the work's, unless they are there or are settled already.
    pub fn add_conflicts(&self, now: &Workspace, work: &mut Work) {
        let key = |it: &Unsettled| (it.likeliest, it.yours.clone());
        let mut known: HashSet<_> = work.conflicts.iter().map(key).collect();
        let is_settled =
            |it: &Unsettled| it.likeliest.is_some_and(|id| now.map.text(StringId(id)) == it.yours);
        work.conflicts.extend(
            self.unsettled.iter().filter(|it| !is_settled(it) && known.insert(key(it))).cloned(),
        );
    }

    /// The strings of which the file says for certain what they should hold.
    fn ids(&self) -> BTreeSet<StringId> {
        let rows = self.file.rows.iter().zip(&self.placed.landings);
        let certain = rows.filter_map(|(row, &landing)| match landing {
            Landing::Sure(id) if !row.is_for_review => Some(id),
            _ => None,
        });
        certain.chain(self.placed.edits.keys().copied()).collect()
    }

    /// A name proves nothing, so content decides. A later version still edits at least half of the
    /// strings that the file brought, and agrees on at least half of those. A file that brought only
    /// conflicts is known by any one of them.
    fn is_later_version_of(&self, source: &Source, own: &Typed) -> bool {
        if source.edits.is_empty() {
            let edited = self.file.rows.iter().filter(|row| row.new.is_some());
            let new_texts: HashSet<_> =
                edited.filter_map(|row| Some(&*row.new.as_ref()?.text)).collect();
            return source.conflicts.iter().any(|yours| new_texts.contains(&**yours));
        }
        let in_both = source.edits.iter().filter_map(|(id, typed)| Some(own.get(id)? == typed));
        let (overlap, equal) =
            in_both.fold((0, 0), |(all, equal), is_equal| (all + 1, equal + usize::from(is_equal)));
        equal > 0 && 2 * equal >= overlap && 2 * overlap >= source.edits.len()
    }
}

pub fn import(
    now: &Workspace,
    bytes: &[u8],
    exported: &Exported,
    picks: &Picks,
) -> Result<Proposal> {
    let (import, lang) = (Import::new(now, bytes, exported)?, now.lang);
    let offers = import.offers(picks);
    let ticked = || offers.iter().filter(|offer| offer.is_ticked());
    let changed: HashSet<_> = ticked().map(|offer| offer.id.0).collect();
    let taken_back = ticked().filter(|offer| offer.new.is_none()).count();
    let mut proposal = Proposal::new(now, import.work_without_edits(&changed, exported), offers);

    let skipped = proposal.unticked();
    if taken_back + skipped > 0 {
        proposal.add_to_summary(counts(lang, Num(taken_back), Num(skipped)));
    }
    proposal.remarks.extend(import.incoming.file.remarks.iter().map(|remark| remark.words(lang)));
    Ok(proposal)
}

struct Import<'a> {
    now: &'a Workspace<'a>,
    incoming: Incoming,
    fingerprint: String,
    /// The file's edits, spelled as the work would hold them.
    typed: Typed,
    /// The positions of the work's sources that the file is a later version of.
    followed: Vec<usize>,
}

impl<'a> Import<'a> {
    fn new(now: &'a Workspace, bytes: &[u8], exported: &Exported) -> Result<Self> {
        let (incoming, fingerprint, sources) =
            (Incoming::read(now, bytes)?, fingerprint(bytes), &now.work.sources);
        let edits = incoming.placed.edits.iter();
        let typed = edits.map(|(&id, new)| (id.0, new.in_lines(now.document().text(id)))).collect();
        // A file that was seen before is an earlier version, if it is any.
        let mut seen = sources.iter().flat_map(|it| &it.files).chain(&exported.fingerprints);
        let is_new = !seen.any(|it| *it == fingerprint);
        let is_followed =
            |&at: &usize| is_new && incoming.is_later_version_of(&sources[at], &typed);
        let followed = (0..sources.len()).filter(is_followed).collect();
        Ok(Self { now, incoming, fingerprint, typed, followed })
    }

    fn earlier_versions(&self) -> impl Iterator<Item = &Source> {
        self.followed.iter().map(|&at| &self.now.work.sources[at])
    }

    /// Offers every difference between the file and the work. Edits that are taken back come first,
    /// and then the rows that are skipped.
    fn offers(&self, picks: &Picks) -> Vec<Offer> {
        let now = self.now;
        let offer = |id: StringId| {
            let (new, held) = (self.incoming.placed.edits.get(&id), now.typed(id));
            let is_own = || self.earlier_versions().any(|it| it.edits.get(&id.0) == held);
            let doubt = (held.is_some() && !is_own()).then(|| not_from_this_file(now.lang));
            let differs = new.map_or(now.document().text(id), |new| &new.text) != now.map.text(id);
            differs.then(|| Offer::new(id, new.cloned(), doubt, picks))
        };
        let mut offers: Vec<_> = self.incoming.ids().into_iter().filter_map(offer).collect();
        offers.sort_by_key(|it| (it.new.is_some() || it.has_doubt(), !it.has_doubt()));
        offers
    }

    /// Gives the work with the conflicts and the sources that it has once these strings are `changed`.
    fn work_without_edits(&self, changed: &HashSet<u32>, exported: &Exported) -> Work {
        let mut work = self.now.work.clone();
        let outdated: HashSet<_> = self.earlier_versions().flat_map(|it| &it.conflicts).collect();
        let is_applied = |conflict: &Unsettled| {
            let id = conflict.likeliest.filter(|id| changed.contains(id));
            let new = id.and_then(|id| self.incoming.placed.edits.get(&StringId(id)));
            new.is_some_and(|new| new.text == conflict.yours)
        };
        work.conflicts.retain(|it| !outdated.contains(&it.yours) && !is_applied(it));
        let kept = work.conflicts.len();
        self.incoming.add_conflicts(self.now, &mut work);

        let mut edits = self.typed.clone();
        edits.retain(|id, _| changed.contains(id));
        let conflicts = work.conflicts[kept..].iter().map(|it| it.yours.clone()).collect();
        // Edits that went out in an export may have reached this file that way, and not from its own
        // earlier version. What it adds is then kept apart from them.
        let was_exported = |at: usize| {
            work.sources[at].edits.iter().any(|(id, typed)| exported.edits.get(id) == Some(typed))
        };
        let earlier = self.followed.iter().copied().find(|&at| !was_exported(at));
        work.note_source(
            Source { edits, conflicts, files: vec![self.fingerprint.clone()] },
            earlier,
            changed,
        );
        work
    }
}

messages! {
    not_from_this_file: "your edit did not come from this file", "이 파일에서 가져온 내용이 아님";
    counts(taken_back, skipped):
        "Edits taken back: {taken_back}. Rows skipped: {skipped}.",
        "되돌리는 것 {taken_back}개, 건너뛰는 것 {skipped}개.";
}
