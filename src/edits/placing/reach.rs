//! An edit reaches every use of its string. So before an edit goes where the table has aimed it,
//! this checks who else has a stake in those strings.

use foldhash::{HashMap, HashSet};
use index_vec::IndexVec;

use super::Decision;
use super::consensus::Consensus;
use super::exported::{ExportedString, ExportedStringId, ToldKind};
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
    let mut served = HashSet::default();
    let mut decisions = IndexVec::new();
    for (string, ruling) in facts.save.strings.iter().zip(rulings) {
        decisions.push(match ruling {
            Ruling::Final(decision) => decision,
            Ruling::Aims(aim) if !string.is_edited() => Decision::Applied(aim.strings),
            Ruling::Aims(mut aim) => {
                // Twins with one edit all aim at the same free holders. The first takes them for
                // the rest, so that the work does not grow with the square of their number.
                aim.free_holders.retain(|&free| served.insert((string.wish(), free)));
                match guard.strings_to_edit(string, aim) {
                    Ok(strings) => Decision::Applied(strings),
                    Err(why) => Decision::Conflict(why),
                }
            }
        });
    }
    decisions
}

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
    fn strings_to_edit(
        &self,
        string: &ExportedString,
        Aim { mut strings, free_holders }: Aim,
    ) -> Result<Vec<StringId>, Uncertainty> {
        for free in free_holders {
            let (FreeHolders::ForLostUse(kind) | FreeHolders::AsNewTwins(kind)) = free;
            for holder in self.facts.holders.free(string.original, kind) {
                let is_needed = matches!(free, FreeHolders::ForLostUse(_));
                if is_needed || self.check(string, holder.string).is_ok() {
                    strings.push(holder.string);
                }
            }
        }

        let strings = without_file_names(strings, self.facts.anchors.document)?;
        for &id in &strings {
            self.check(string, id)?;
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
        let was_editor_only = string.anchor.is_dropped_with(UseKinds::EDITOR_ONLY);
        if !was_editor_only || UseKinds::EDITOR_ONLY.contains(kind) {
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
