//! Pairs sought uses with candidates, the most alike first.
//!
//! A pair is made only where neither use has another partner that is as alike. A use that has two
//! such partners is *torn*, and takes no less alike one either. Uses are compared by grouping them
//! under a key, so the work never grows with the square of their number.

use foldhash::HashMap;
use index_vec::{IndexVec, index_vec};

use super::profile::{Candidate, Likeness, Profile, Sought, UsePair};
use crate::edits::anchor::{Parts, Surroundings};

index_vec::define_index_type! { struct SoughtId = u32; }
index_vec::define_index_type! { struct CandidateId = u32; }

/// A use is in at most one sure pair.
#[derive(Default)]
pub struct Pairs {
    pub sure: Vec<UsePair>,
    /// Each of these uses has no sure partner, but several that are equally alike. It is paired
    /// with the one that has its rank among them.
    pub unsure: Vec<UsePair>,
}

/// Says whether having these parts of its surroundings in common is enough to prove a use.
pub type Proof<'a> = &'a dyn Fn(Surroundings, Parts) -> bool;

/// Whether a search looks for ties. See [`Pairing::find_ties`].
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ties {
    Respected,
    Ignored,
}

pub fn pair(sought: Vec<Sought>, candidates: Vec<Candidate>, proof: Proof, ties: Ties) -> Pairs {
    let mut pairing = Pairing::new(sought.into(), candidates.into());
    pairing.sweep(proof, ties);
    // Each pair has taken a rival away from the torn uses, which may now be told apart.
    pairing.sweep(proof, ties);

    let mut pairs = Pairs::default();
    for partner in pairing.partners {
        match partner {
            Partner::None => {}
            Partner::Sure(pair) => pairs.sure.push(pair),
            Partner::Unsure(pair) => pairs.unsure.push(pair),
        }
    }
    pairs
}

struct Pairing {
    sought: IndexVec<SoughtId, Sought>,
    candidates: IndexVec<CandidateId, Candidate>,
    partners: IndexVec<SoughtId, Partner>,
    /// The uses that may still get a partner, in their order.
    open: Peers,
    sought_states: IndexVec<SoughtId, UseState>,
    candidate_states: IndexVec<CandidateId, UseState>,
}

#[derive(Clone, Copy)]
enum Partner {
    None,
    Sure(UsePair),
    Unsure(UsePair),
}

/// Some uses from both sides.
#[derive(Default)]
struct Peers {
    sought: Vec<SoughtId>,
    candidates: Vec<CandidateId>,
}

/// What one sweep has found out about a use.
#[derive(Clone, Copy)]
struct UseState {
    progress: PairingProgress,
    /// The parts by which the use belongs to one on the other side.
    ties: Parts,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum PairingProgress {
    Open,
    /// One partner has been proposed at the present likeness.
    Proposed,
    Paired,
    Torn,
}

impl UseState {
    const FRESH: Self = Self { progress: PairingProgress::Open, ties: Parts::NONE };

    fn note_proposal(&mut self) {
        self.progress = match self.progress {
            PairingProgress::Open => PairingProgress::Proposed,
            _ => PairingProgress::Torn,
        };
    }
}

impl Pairing {
    fn new(
        sought: IndexVec<SoughtId, Sought>,
        candidates: IndexVec<CandidateId, Candidate>,
    ) -> Self {
        Self {
            partners: index_vec![Partner::None; sought.len()],
            open: Peers {
                sought: sought.indices().collect(),
                candidates: candidates.indices().collect(),
            },
            sought_states: index_vec![UseState::FRESH; sought.len()],
            candidate_states: index_vec![UseState::FRESH; candidates.len()],
            sought,
            candidates,
        }
    }

    /// Goes once through every degree of likeness.
    fn sweep(&mut self, proof: Proof, ties: Ties) {
        self.sought_states.raw.fill(UseState::FRESH);
        self.candidate_states.raw.fill(UseState::FRESH);

        let in_order = self.groups(|profile, _| Some((profile.surroundings, profile.order?)));
        let proposals = self.propose(in_order, None, Likeness::EQUAL_IN_ORDER);
        self.accept(proposals, Likeness::EQUAL_IN_ORDER);

        let equal = self.groups(|profile, _| Some(profile.surroundings));
        let proposals = self.propose(equal, Some(Parts::ALL), Likeness::EQUAL);
        self.accept(proposals, Likeness::EQUAL);

        self.close_uses_without_counterpart();
        if ties == Ties::Respected {
            self.find_ties();
        }
        for likeness in Likeness::descending().filter(|&likeness| likeness < Likeness::EQUAL) {
            self.pair_alike(likeness, proof);
        }
    }

    /// Pairs the uses that have in common any set of parts of this weight.
    fn pair_alike(&mut self, likeness: Likeness, proof: Proof) {
        let mut proposals = Vec::new();
        for set in Parts::every_set().filter(|&set| Likeness::of(set) == likeness) {
            let alike = self.groups(|Profile { surroundings, .. }, ties| {
                let counts = surroundings.present().includes(set)
                    && keeps_ties(surroundings, set, ties)
                    && proof(surroundings, set);
                if counts { Some(surroundings.only(set)) } else { None }
            });
            proposals.extend(self.propose(alike, Some(set), likeness));
        }
        self.accept(proposals, likeness);
    }

    /// Groups the open uses by text, kind and the key that their profile and ties give. Leaves out
    /// the uses without a key, and the groups that only one side has.
    fn groups<K: Eq + std::hash::Hash>(
        &self,
        key_of: impl Fn(Profile, Parts) -> Option<K>,
    ) -> Vec<Peers> {
        let mut groups: HashMap<_, Peers> = HashMap::default();
        for &id in &self.open.sought {
            let profile = self.sought[id].profile;
            if let Some(key) = key_of(profile, self.sought_states[id].ties) {
                groups.entry((profile.text, profile.kind, key)).or_default().sought.push(id);
            }
        }
        if groups.is_empty() {
            return Vec::new();
        }
        for &id in &self.open.candidates {
            let profile = self.candidates[id].profile;
            if let Some(key) = key_of(profile, self.candidate_states[id].ties)
                && let Some(group) = groups.get_mut(&(profile.text, profile.kind, key))
            {
                group.candidates.push(id);
            }
        }
        groups.into_values().filter(|group| !group.candidates.is_empty()).collect()
    }

    /// Proposes the pairs within each group that leaves no doubt, and tears the uses of the others.
    /// `set` is the parts that make up the groups' key, if parts alone do.
    fn propose(
        &mut self,
        groups: Vec<Peers>,
        set: Option<Parts>,
        likeness: Likeness,
    ) -> Vec<(SoughtId, CandidateId)> {
        let mut proposals = Vec::new();
        for group in groups {
            if set.is_some_and(|set| self.is_shared_with_a_twin(&group, set)) {
                self.tear(&group);
            } else if self.leaves_no_doubt(&group) {
                proposals.extend(group.by_rank());
            } else {
                self.note_unsure_partners(&group, likeness);
                self.tear(&group);
            }
        }
        proposals
    }

    fn is_shared_with_a_twin(&self, group: &Peers, set: Parts) -> bool {
        group.sought.iter().any(|&id| self.sought[id].shared.contains(set))
    }

    /// It does not matter which use is which if they all have one wish, and every candidate is
    /// either taken or on the same string as one that is.
    fn leaves_no_doubt(&self, group: &Peers) -> bool {
        let wish = self.sought[group.sought[0]].wish;
        if group.sought.iter().any(|&id| self.sought[id].wish != wish) {
            return false;
        }
        let string = self.candidates[group.candidates[0]].string;
        group.candidates.len() <= group.sought.len()
            || group.candidates.iter().all(|&id| self.candidates[id].string == string)
    }

    fn note_unsure_partners(&mut self, group: &Peers, likeness: Likeness) {
        // Once one of the uses is gone, a rank says nothing.
        if group.candidates.len() < group.sought.len() {
            return;
        }
        for (sought, candidate) in group.by_rank() {
            if matches!(self.partners[sought], Partner::None) {
                self.partners[sought] = Partner::Unsure(self.use_pair(sought, candidate, likeness));
            }
        }
    }

    fn tear(&mut self, group: &Peers) {
        for &id in &group.sought {
            self.sought_states[id].progress = PairingProgress::Torn;
        }
        for &id in &group.candidates {
            self.candidate_states[id].progress = PairingProgress::Torn;
        }
    }

    /// Makes each proposed pair, unless one of its uses is torn or is in another proposal too.
    fn accept(&mut self, mut proposals: Vec<(SoughtId, CandidateId)>, likeness: Likeness) {
        use PairingProgress::{Paired, Proposed, Torn};

        // Several sets of parts may have proposed the same pair.
        proposals.sort_unstable();
        proposals.dedup();
        for &(sought, candidate) in &proposals {
            self.sought_states[sought].note_proposal();
            self.candidate_states[candidate].note_proposal();
        }

        for (sought, candidate) in proposals {
            let is_sure = self.sought_states[sought].progress == Proposed
                && self.candidate_states[candidate].progress == Proposed;
            if is_sure {
                self.partners[sought] = Partner::Sure(self.use_pair(sought, candidate, likeness));
            }
            let progress = if is_sure { Paired } else { Torn };
            self.sought_states[sought].progress = progress;
            self.candidate_states[candidate].progress = progress;
        }
        self.open.sought.retain(|&id| self.sought_states[id].progress != Paired);
        self.open.candidates.retain(|&id| self.candidate_states[id].progress != Paired);
    }

    fn use_pair(&self, sought: SoughtId, candidate: CandidateId, likeness: Likeness) -> UsePair {
        let usage = self.sought[sought].usage;
        UsePair { usage, occurrence: self.candidates[candidate].occurrence, likeness }
    }

    /// Saves the work on uses whose text and kind the other side does not have.
    fn close_uses_without_counterpart(&mut self) {
        let mut open = Peers::default();
        for group in self.groups(|_, _| Some(())) {
            open.sought.extend(group.sought);
            open.candidates.extend(group.candidates);
        }
        open.sought.sort_unstable();
        open.candidates.sort_unstable();
        self.open = open;
    }

    /// If just one sought use has some conditions or some adjacent text, and a candidate has them
    /// too, the two are *tied*: neither is paired by a set that lacks that part. So a "Yes" goes
    /// with the question in front of it, even if another "Yes" has taken its place in the trigger.
    fn find_ties(&mut self) {
        self.tie_by(Parts::CONDITIONS);
        let by_text_before = self.tie_by(Parts::BEFORE);
        let by_text_behind = self.tie_by(Parts::BEHIND);

        // A candidate that has one use's text before it and another's behind it may be either.
        for (candidate, one) in by_text_before {
            if let Some(&other) = by_text_behind.get(&candidate)
                && other != one
            {
                self.tear(&Peers { sought: vec![one, other], candidates: Vec::new() });
            }
        }
    }

    /// Gives each candidate that it has tied, with the sought use that it is tied to.
    fn tie_by(&mut self, part: Parts) -> HashMap<CandidateId, SoughtId> {
        let groups = self.groups(|Profile { surroundings, .. }, _| {
            if surroundings.present().includes(part) { Some(surroundings.only(part)) } else { None }
        });
        let mut tied = HashMap::default();
        for group in groups {
            let [sought] = group.sought[..] else { continue };
            self.sought_states[sought].ties = self.sought_states[sought].ties.or(part);
            for candidate in group.candidates {
                let state = &mut self.candidate_states[candidate];
                state.ties = state.ties.or(part);
                tied.insert(candidate, sought);
            }
        }
        tied
    }
}

impl Peers {
    /// Pairs the first with the first, the second with the second, and so on.
    fn by_rank(&self) -> impl Iterator<Item = (SoughtId, CandidateId)> {
        self.sought.iter().copied().zip(self.candidates.iter().copied())
    }
}

/// Whether a use with these ties may be paired by this set of its parts. Two texts outweigh a tie
/// by the conditions, which shift from trigger to trigger when a maker inserts a stage.
fn keeps_ties(surroundings: Surroundings, set: Parts, ties: Parts) -> bool {
    let has_two_texts = set.and(surroundings.texts()).count() >= 2;
    let binding = if has_two_texts { ties.and(Parts::ADJACENT) } else { ties };
    set.includes(binding)
}
