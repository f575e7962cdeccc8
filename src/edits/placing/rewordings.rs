//! Seeks uses by their surroundings alone, to find those that the maker has given other text.

use foldhash::HashSet;

use super::exported::ExportedUseId;
use super::profile::{Likeness, UsePair};
use super::search::Searcher;
use super::tracing::{Traces, UseTrace};
use crate::chk::TriggerId;
use crate::edits::anchor::{Hash, OccurrenceId, Parts, Surroundings};

/// Finds the uses that are plainly there with other text, even if something less alike holds
/// their own. A use whose claim is equal to it in every part takes no part in this.
pub fn plain(searcher: &Searcher, traces: &Traces) -> Vec<UsePair> {
    let is_unsure = |usage: ExportedUseId| traces.of_uses[usage].likeness() < Likeness::EQUAL;
    let uses = Vec::from_iter(traces.of_uses.indices().filter(|&usage| is_unsure(usage)));
    if uses.is_empty() {
        return Vec::new();
    }
    let mut occurrences = Vec::new();
    for (occurrence, claimant) in traces.claimants.iter_enumerated() {
        if claimant.is_none_or(is_unsure) {
            occurrences.push(occurrence);
        }
    }

    let judge = RewordingJudge {
        searcher,
        traces,
        texts_in_triggers: texts_in_triggers(searcher, &occurrences),
        roaming: roaming_texts(searcher, traces),
    };
    let mut pairs = searcher.without_text(&uses, &occurrences, &is_plainly_same).sure;
    pairs.retain(|&pair| judge.is_rewording(pair));
    pairs
}

/// Without its text, a use is plainly the same if its trigger's logic and an adjacent text are, or
/// if all of the trigger's other texts and half of its logic are.
fn is_plainly_same(surroundings: Surroundings, parts: Parts) -> bool {
    let adjacent = surroundings.texts().and(Parts::ADJACENT);
    if parts.includes(Parts::LOGIC) && parts.overlaps(adjacent) {
        return true;
    }
    // Many triggers only show one text, so the actions of such a one say nothing.
    let telling_logic = if adjacent == Parts::NONE { Parts::CONDITIONS } else { Parts::LOGIC };
    parts.includes(surroundings.present().and(Parts::TEXTS)) && parts.overlaps(telling_logic)
}

/// Another text may stand in a use's place without the use having been reworded, as when lines move.
struct RewordingJudge<'a> {
    searcher: &'a Searcher<'a>,
    traces: &'a Traces,
    texts_in_triggers: HashSet<(TriggerId, Hash)>,
    roaming: HashSet<Hash>,
}

impl RewordingJudge<'_> {
    fn is_rewording(&self, pair: UsePair) -> bool {
        if !self.outweighs_claim(pair) || self.has_own_text_in_trigger(pair) {
            return false;
        }
        // Another row's line may have moved here. Then only an adjacent text can prove the place.
        let text = self.searcher.anchors.occurrences[pair.occurrence].text;
        let is_another_rows =
            self.traces.is_claimed(pair.occurrence) || self.roaming.contains(&text);
        !is_another_rows || self.has_neighbour_that_claim_lacks(pair)
    }

    fn outweighs_claim(&self, pair: UsePair) -> bool {
        let trace = self.traces.of_uses[pair.usage];
        if trace.is_lost() {
            return true;
        }
        // Logic that many triggers have says less than the use's own text does.
        let surroundings = self.searcher.save.uses[pair.usage].surroundings;
        let is_particular =
            surroundings.texts() != Parts::NONE || self.searcher.has_sole_conditions(surroundings);
        is_particular && pair.likeness > trace.likeness()
    }

    /// Whether the use's original or new text is there after all, or elsewhere in that trigger.
    fn has_own_text_in_trigger(&self, pair: UsePair) -> bool {
        let string = self.searcher.save.string_of(pair.usage);
        let occurrence = &self.searcher.anchors.occurrences[pair.occurrence];
        let is_there = |text| match occurrence.usage.trigger() {
            Some(trigger) => self.texts_in_triggers.contains(&(trigger, text)),
            None => occurrence.text == text,
        };
        is_there(string.original) || is_there(string.imported)
    }

    fn has_neighbour_that_claim_lacks(&self, pair: UsePair) -> bool {
        let kept_by_claim = match self.traces.of_uses[pair.usage].claim() {
            Some(claim) => self.kept_neighbours(pair.usage, claim),
            None => Parts::NONE,
        };
        !kept_by_claim.includes(self.kept_neighbours(pair.usage, pair.occurrence))
    }

    /// Which of the use's adjacent texts the occurrence has too.
    fn kept_neighbours(&self, usage: ExportedUseId, occurrence: OccurrenceId) -> Parts {
        let then = self.searcher.save.uses[usage].surroundings;
        let now = self.searcher.anchors.occurrences[occurrence].surroundings_to_compare();
        then.in_common_with(now).and(then.texts()).and(Parts::ADJACENT)
    }
}

fn texts_in_triggers(searcher: &Searcher, among: &[OccurrenceId]) -> HashSet<(TriggerId, Hash)> {
    let mut texts = HashSet::default();
    for &id in among {
        let occurrence = &searcher.anchors.occurrences[id];
        if let Some(trigger) = occurrence.usage.trigger() {
            texts.insert((trigger, occurrence.text));
        }
    }
    texts
}

/// The originals that may stand anywhere, since a use of theirs is lost or was not listed.
fn roaming_texts(searcher: &Searcher, traces: &Traces) -> HashSet<Hash> {
    let mut texts = HashSet::default();
    for string in &searcher.save.strings {
        let has_lost_a_use = string.uses().any(|usage| traces.of_uses[usage].is_lost());
        if has_lost_a_use || string.anchor.has_more_uses {
            texts.insert(string.original);
        }
    }
    texts
}

/// Finds for each lost use a text that no row accounts for, in surroundings that resemble its own.
pub fn successors(searcher: &Searcher, traces: &Traces) -> Vec<UsePair> {
    let mut lost = Vec::new();
    let mut reworded = HashSet::default();
    for (usage, &trace) in traces.of_uses.iter_enumerated() {
        match trace {
            UseTrace::Lost(_) => lost.push(usage),
            UseTrace::HoldsOther(occurrence) => {
                reworded.insert(occurrence);
            }
            UseTrace::HoldsOriginal(..) | UseTrace::HoldsNew(..) => {}
        }
    }
    if lost.is_empty() {
        return Vec::new();
    }

    let roaming = roaming_texts(searcher, traces);
    let mut unaccounted = Vec::new();
    for (id, occurrence) in searcher.anchors.occurrences.iter_enumerated() {
        if !traces.is_claimed(id) && !reworded.contains(&id) && !roaming.contains(&occurrence.text)
        {
            unaccounted.push(id);
        }
    }

    let resembles = |surroundings: Surroundings, parts: Parts| {
        let telling = surroundings.texts().or(Parts::LOGIC);
        parts.and(telling).count() >= 2
            || (parts == Parts::CONDITIONS && searcher.has_sole_conditions(surroundings))
    };
    let pairs = searcher.without_text(&lost, &unaccounted, &resembles);
    // A successor is only shown, so one of several will do if it is alike enough.
    let mut successors = pairs.unsure;
    successors.retain(|pair| pair.likeness >= Likeness::of(Parts::LOGIC));
    successors.extend(pairs.sure);
    successors
}
