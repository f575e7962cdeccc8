//! An edit reaches every use of its string. So before an edit goes where the table has aimed it,
//! this checks who else has a stake in those strings.

use foldhash::{HashMap, HashSet};
use index_vec::IndexVec;

use super::Decision;
use super::consensus::Consensus;
use super::exported::{ExportedString, ExportedStringId, ToldKind, Wish};
use super::inquiry::Facts;
use super::table::{Aim, FreeHolders, Ruling};
use crate::chk::{StringId, UseKind, UseKinds};
use crate::document::Document;
use crate::edits::anchor::KINDS;
use crate::edits::conflict::Uncertainty;

pub fn decisions(
    rulings: IndexVec<ExportedStringId, Ruling>,
    facts: &Facts,
) -> IndexVec<ExportedStringId, Decision> {
    let guard = ReachGuard { facts, stakes: stakes(facts) };
    let free = guard.judge_free_holders(&rulings);

    let mut listed = HashSet::default();
    let mut decisions = IndexVec::new();
    for (string, ruling) in facts.save.strings.iter().zip(rulings) {
        let decision = match ruling {
            Ruling::Final(decision) => decision,
            Ruling::Aims(aim) if !string.is_edited() => Decision::Applied(aim.strings),
            Ruling::Aims(aim) => match guard.own_strings(string, &aim, &free) {
                Err(why) => Decision::Conflict(why),
                Ok(mut strings) => {
                    // Twins with one edit reach the same free holders, so it does not matter which
                    // of them lists those. If each did, the work would grow with their square.
                    for request in FreeRequest::all_of(string, &aim) {
                        if listed.insert(request) {
                            strings.extend(free[&request].iter().flatten());
                        }
                    }
                    Decision::Applied(strings)
                }
            },
        };
        decisions.push(decision);
    }
    decisions
}

/// Some free holders, as all rows with one edit ask for them.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct FreeRequest {
    holders: FreeHolders,
    wish: Wish,
    was_editor_only: bool,
}

impl FreeRequest {
    fn all_of(string: &ExportedString, aim: &Aim) -> impl Iterator<Item = Self> {
        let wish = string.wish();
        let was_editor_only = string.was_editor_only();
        aim.free_holders.iter().map(move |&holders| Self { holders, wish, was_editor_only })
    }
}

/// For each request, the strings that take the edit, or why one that must take it cannot.
type JudgedRequests = HashMap<FreeRequest, Result<Vec<StringId>, Uncertainty>>;

/// Who has a stake in one string of the map at hand.
#[derive(Clone, Copy, Default)]
struct Stakes {
    /// What the rows want whose uses were found on it.
    wanted: Consensus,
    /// The kinds of its uses that no row has claimed.
    unclaimed: UseKinds,
}

/// A use that the copy will lose has no stake.
fn stakes(facts: &Facts) -> HashMap<StringId, Stakes> {
    let dropped = facts.dropped.unwrap_or_default();
    let mut all: HashMap<StringId, Stakes> = HashMap::default();
    for (id, occurrence) in facts.anchors.occurrences.iter_enumerated() {
        if dropped.contains(occurrence.kind) {
            continue;
        }
        let stakes = all.entry(occurrence.string).or_default();
        match facts.traces.claimants[id] {
            Some(usage) => stakes.wanted.add(facts.save.string_of(usage).wanted),
            None => stakes.unclaimed = stakes.unclaimed.with(UseKinds::of(occurrence.kind)),
        }
    }
    all
}

struct ReachGuard<'a> {
    facts: &'a Facts<'a>,
    stakes: HashMap<StringId, Stakes>,
}

impl ReachGuard<'_> {
    fn judge_free_holders(&self, rulings: &IndexVec<ExportedStringId, Ruling>) -> JudgedRequests {
        let mut judged = JudgedRequests::default();
        for (string, ruling) in self.facts.save.strings.iter().zip(rulings) {
            if let Ruling::Aims(aim) = ruling
                && string.is_edited()
            {
                for request in FreeRequest::all_of(string, aim) {
                    judged.entry(request).or_insert_with(|| self.takers(string, request.holders));
                }
            }
        }
        judged
    }

    fn takers(
        &self,
        string: &ExportedString,
        holders: FreeHolders,
    ) -> Result<Vec<StringId>, Uncertainty> {
        let (FreeHolders::ForLostUse(kind) | FreeHolders::AsNewTwins(kind)) = holders;
        let mut takers = Vec::new();
        for holder in self.facts.holders.free(string.original, kind) {
            match (self.check(string, holder.string), holders) {
                (Ok(()), _) => takers.push(holder.string),
                (Err(why), FreeHolders::ForLostUse(_)) => return Err(why),
                (Err(_), FreeHolders::AsNewTwins(_)) => {}
            }
        }
        Ok(takers)
    }

    /// Gives the strings that the row itself stands for, unless one of them refuses its edit, or a
    /// free holder that may have its lost use does.
    fn own_strings(
        &self,
        string: &ExportedString,
        aim: &Aim,
        free: &JudgedRequests,
    ) -> Result<Vec<StringId>, Uncertainty> {
        let mut strings = aim.strings.clone();
        // If its own strings all turn out to be file names, the row stands for a free holder.
        for request in FreeRequest::all_of(string, aim) {
            if let Ok(holders) = &free[&request] {
                strings.extend(holders.first());
            }
        }
        let strings = without_file_names(strings, self.facts.anchors.document)?;
        for &id in &strings {
            self.check(string, id)?;
        }
        for request in FreeRequest::all_of(string, aim) {
            if let Err(why) = &free[&request] {
                return Err(why.clone());
            }
        }
        Ok(strings)
    }

    /// Refuses a string that an editor has merged with one that the edit was not made for.
    fn check(&self, string: &ExportedString, id: StringId) -> Result<(), Uncertainty> {
        let stakes = self.stakes.get(&id).copied().unwrap_or_default();
        let unclaimed = || KINDS.into_iter().filter(|&kind| stakes.unclaimed.contains(kind));
        if unclaimed().any(|kind| self.would_reach_players(string, kind)) {
            return Err(Uncertainty::ReachesPlayers(id));
        }
        let is_wanted_otherwise = !stakes.wanted.allows(string.wanted);
        if is_wanted_otherwise || unclaimed().any(|kind| self.may_be_a_twins(string, kind)) {
            return Err(Uncertainty::Merged(id));
        }
        Ok(())
    }

    /// Whether an edit of the editor's own text would show in a use of this kind, unasked.
    fn would_reach_players(&self, string: &ExportedString, kind: UseKind) -> bool {
        if !string.was_editor_only() || UseKinds::EDITOR_ONLY.contains(kind) {
            return false;
        }
        self.facts.twins.wanted(string, ToldKind::Is(kind)) != Consensus::On(string.wanted)
    }

    /// Whether an unclaimed use of this kind may belong to a twin that the file lacks, or to one
    /// that has lost a use and wants other text.
    fn may_be_a_twins(&self, string: &ExportedString, kind: UseKind) -> bool {
        let kind = ToldKind::Is(kind);
        if !self.facts.twins.has_all(string, kind) {
            return true;
        }
        kind.rivals().any(|rival| {
            !self.facts.lost_twins.with(string.original, rival).wanted.allows(string.wanted)
        })
    }
}

/// The game finds a file by its name, so an edit goes by its other uses alone.
fn without_file_names(
    strings: Vec<StringId>,
    document: &Document,
) -> Result<Vec<StringId>, Uncertainty> {
    let mut editable = Vec::new();
    let mut file_name = None;
    for id in strings {
        match document.entry(id) {
            Some(entry) if !document.is_editable(entry) => {
                // Another use of this string would be left without the edit.
                if !entry.kinds.without(UseKinds::FILE_NAMES).is_empty() {
                    return Err(Uncertainty::FileName(id));
                }
                file_name = Some(id);
            }
            _ => editable.push(id),
        }
    }
    match file_name {
        Some(id) if editable.is_empty() => Err(Uncertainty::FileName(id)),
        _ => Ok(editable),
    }
}
