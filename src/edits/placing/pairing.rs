//! Pairs the uses that a file remembers with the uses of the map at hand, the most alike first.
//!
//! A pair is made only where neither use has another partner that is as alike. Uses are grouped
//! by sorting their keys, so the work never grows with the square of their number.

use std::collections::HashMap;
use std::hash::BuildHasher;

use foldhash::fast::FixedState;

use crate::chk::{StringId, UseKind};
use crate::edits::anchor::{Hash, PartSets, Parts, Surroundings};

/// How alike two uses are: the weight of the parts that they have in common.
pub type Likeness = u8;
/// The two uses agree in every part, and lack the same ones.
pub const EQUAL: Likeness = 7;
/// The two uses are equal, and so are their ranks among uses that are all equal.
const EQUAL_IN_ORDER: Likeness = 8;

/// Conditions count double, since they say more about a trigger than anything else in it.
pub fn likeness(parts: Parts) -> Likeness {
    parts.count() + u8::from(parts.includes(Parts::CONDITIONS))
}

/// What is compared of a use. Only uses with the same text and kind can be paired.
#[derive(Clone, Copy)]
pub struct Look {
    pub text: Hash,
    pub kind: UseKind,
    pub surroundings: Surroundings,
    /// Tells equal uses apart, or is 0 where nothing does.
    pub order: u32,
}

/// A use that the file remembers.
#[derive(Clone, Copy)]
pub struct Sought {
    pub look: Look,
    /// The original and the new text. Uses with the same two may take each other's partners.
    pub wish: [Hash; 2],
    /// The sets of parts that prove nothing, since a twin that is not in the file has them too.
    pub shared: PartSets,
    /// See [`Pairing::find_ties`]. Only a use that is sought just as it was can be tied.
    pub can_be_tied: bool,
}

/// A use in the map at hand.
#[derive(Clone, Copy)]
pub struct Candidate {
    pub look: Look,
    pub string: StringId,
}

/// What was found for a sought use. The number is the position of a candidate.
#[derive(Clone, Copy, Default)]
pub enum Partner {
    #[default]
    None,
    Sure(usize, Likeness),
    /// Several candidates are equally alike. This one has the use's rank among them.
    OneOf(usize, Likeness),
}

/// `is_enough` says whether having these parts of its surroundings in common proves a use.
pub fn pair(
    sought: &[Sought],
    candidates: &[Candidate],
    is_enough: impl Fn(Surroundings, Parts) -> bool,
) -> Vec<Partner> {
    /// Each pair takes a rival away from the uses that are left, which may then be told apart.
    const MOST_SWEEPS: usize = 3;
    let mut pairing = Pairing::new(sought, candidates);
    for _ in 0..MOST_SWEEPS {
        let open_before = pairing.open_sought.len();
        pairing.sweep(&is_enough);
        if [0, open_before].contains(&pairing.open_sought.len()) {
            break;
        }
    }
    pairing.partners
}

struct Pairing<'a> {
    sought: &'a [Sought],
    candidates: &'a [Candidate],
    partners: Vec<Partner>,
    open_sought: Vec<usize>,
    open_candidates: Vec<usize>,
    sought_states: Vec<State>,
    candidate_states: Vec<State>,
}

#[derive(Clone, Copy, Default)]
struct State {
    is_paired: bool,
    /// The use had two partners that were equally alike, so a less alike one will not do.
    is_torn: bool,
    /// The parts by which the use belongs to one on the other side. See [`Pairing::find_ties`].
    ties: Parts,
}

/// The open uses that share a key.
struct Group<'a> {
    sought: &'a [Keyed],
    candidates: &'a [Keyed],
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Keyed {
    key: u64,
    is_candidate: bool,
    position: u32,
}

impl<'a> Pairing<'a> {
    fn new(sought: &'a [Sought], candidates: &'a [Candidate]) -> Self {
        Self {
            sought,
            candidates,
            partners: vec![Partner::None; sought.len()],
            open_sought: (0..sought.len()).collect(),
            open_candidates: (0..candidates.len()).collect(),
            sought_states: vec![State::default(); sought.len()],
            candidate_states: vec![State::default(); candidates.len()],
        }
    }

    fn sweep(&mut self, is_enough: &impl Fn(Surroundings, Parts) -> bool) {
        self.open_sought.iter().for_each(|&it| self.sought_states[it] = State::default());
        self.open_candidates.iter().for_each(|&it| self.candidate_states[it] = State::default());

        let in_order =
            self.keyed(|look, _| (look.order != 0).then_some((look.surroundings, look.order)));
        let offers = self.offers(&in_order, None, EQUAL_IN_ORDER);
        self.accept(offers, EQUAL_IN_ORDER);

        let equal = self.keyed(|look, _| Some(look.surroundings));
        let offers = self.offers(&equal, Some(Parts::ALL), EQUAL);
        self.accept(offers, EQUAL);

        self.close_those_without_counterpart();
        self.find_ties();
        for level in (1..EQUAL).rev() {
            let mut offers = Vec::new();
            for set in Parts::every_set().filter(|&set| likeness(set) == level) {
                let alike = self.keyed(|Look { surroundings, .. }, ties| {
                    let counts = surroundings.parts().includes(set)
                        && respects(set.and(surroundings.texts().or(Parts::LOGIC)), ties)
                        && is_enough(surroundings, set);
                    counts.then(|| surroundings.only(set))
                });
                offers.extend(self.offers(&alike, Some(set), level));
            }
            self.accept(offers, level);
        }
    }

    /// Sorts the open uses by text, kind and the key that they are given, if they get one.
    fn keyed<K: std::hash::Hash>(&self, key: impl Fn(Look, Parts) -> Option<K>) -> Vec<Keyed> {
        let keyed = |position: usize, look: Look, state: State, is_candidate| {
            let key =
                FixedState::default().hash_one((look.text, look.kind, key(look, state.ties)?));
            Some(Keyed { key, is_candidate, position: position as u32 })
        };
        let sought = self.open_sought.iter();
        let mut all: Vec<_> = sought
            .filter_map(|&it| keyed(it, self.sought[it].look, self.sought_states[it], false))
            .collect();
        if !all.is_empty() {
            all.extend(self.open_candidates.iter().filter_map(|&it| {
                keyed(it, self.candidates[it].look, self.candidate_states[it], true)
            }));
        }
        all.sort_unstable();
        all
    }

    /// Offers the pairs within each group that leaves no doubt, and marks the others' uses as torn.
    fn offers(
        &mut self,
        keyed: &[Keyed],
        set: Option<Parts>,
        level: Likeness,
    ) -> Vec<(usize, usize)> {
        let mut offers = Vec::new();
        for group in groups(keyed) {
            let sought = || group.sought().map(|it| &self.sought[it]);
            let is_shared = set.is_some_and(|set| sought().any(|it| it.shared.contains(set)));
            let has_one_wish = are_equal(sought().map(|it| it.wish));
            let has_one_string = are_equal(group.candidates().map(|it| self.candidates[it].string));
            let [wanted, there] = [group.sought.len(), group.candidates.len()];
            if !is_shared && has_one_wish && (there <= wanted || has_one_string) {
                offers.extend(group.sought().zip(group.candidates()));
                continue;
            }
            if !is_shared && there >= wanted {
                for (sought, candidate) in group.sought().zip(group.candidates()) {
                    if matches!(self.partners[sought], Partner::None) {
                        self.partners[sought] = Partner::OneOf(candidate, level);
                    }
                }
            }
            group.sought().for_each(|it| self.sought_states[it].is_torn = true);
            group.candidates().for_each(|it| self.candidate_states[it].is_torn = true);
        }
        offers
    }

    /// Makes the offered pairs, but for those whose uses were offered another partner too.
    fn accept(&mut self, mut offers: Vec<(usize, usize)>, level: Likeness) {
        if offers.is_empty() {
            return;
        }
        offers.sort_unstable();
        offers.dedup();
        for &(sought, candidate) in &offers {
            for state in [&mut self.sought_states[sought], &mut self.candidate_states[candidate]] {
                state.is_torn |= std::mem::replace(&mut state.is_paired, true);
            }
        }
        for (position, candidate_position) in offers {
            let (sought, candidate) =
                (&mut self.sought_states[position], &mut self.candidate_states[candidate_position]);
            if sought.is_torn || candidate.is_torn {
                for state in [sought, candidate] {
                    (state.is_torn, state.is_paired) = (true, false);
                }
            } else {
                self.partners[position] = Partner::Sure(candidate_position, level);
            }
        }
        self.open_sought.retain(|&it| !self.sought_states[it].is_paired);
        self.open_candidates.retain(|&it| !self.candidate_states[it].is_paired);
    }

    /// Saves the work on uses whose text and kind the other side does not have.
    fn close_those_without_counterpart(&mut self) {
        let keyed = self.keyed(|_, _| Some(()));
        self.open_sought = groups(&keyed).flat_map(|group| group.sought()).collect();
        self.open_candidates = groups(&keyed).flat_map(|group| group.candidates()).collect();
        self.open_sought.sort_unstable();
        self.open_candidates.sort_unstable();
    }

    /// A part that just one sought use has, and some candidate too, ties them to each other. So an
    /// answer stays with its question, even if another answer has taken its position. A candidate
    /// that has one use's text before it and another's behind it may be either, so both are torn.
    fn find_ties(&mut self) {
        let mut tied_by_text = HashMap::new();
        for part in [Parts::CONDITIONS, Parts::BEFORE, Parts::BEHIND] {
            let keyed = self.keyed(|Look { surroundings, .. }, _| {
                surroundings.parts().includes(part).then(|| surroundings.only(part))
            });
            let is_tied = |group: &Group| {
                group.sought.len() == 1 && group.sought().all(|it| self.sought[it].can_be_tied)
            };
            for group in groups(&keyed).filter(is_tied) {
                let tie = |state: &mut State| state.ties = state.ties.or(part);
                group.sought().for_each(|it| tie(&mut self.sought_states[it]));
                group.candidates().for_each(|it| tie(&mut self.candidate_states[it]));
                let own = group.sought[0].position as usize;
                for candidate in group.candidates().filter(|_| part != Parts::CONDITIONS) {
                    if let Some(rival) = tied_by_text.insert(candidate, own).filter(|&it| it != own)
                    {
                        [own, rival]
                            .into_iter()
                            .for_each(|it| self.sought_states[it].is_torn = true);
                    }
                }
            }
        }
    }
}

/// Whether having these parts in common is enough for a use with these ties. Two texts outweigh
/// the conditions, which shift from trigger to trigger when a maker inserts a stage.
fn respects(common: Parts, ties: Parts) -> bool {
    let has_two_texts = common.and(Parts::TEXTS).count() >= 2;
    common.includes(if has_two_texts { ties.and(Parts::ADJACENT) } else { ties })
}

/// Leaves out the keys that only one side has.
fn groups(keyed: &[Keyed]) -> impl Iterator<Item = Group<'_>> {
    keyed.chunk_by(|a, b| a.key == b.key).filter_map(|group| {
        let (sought, candidates) = group.split_at(group.partition_point(|it| !it.is_candidate));
        (!sought.is_empty() && !candidates.is_empty()).then_some(Group { sought, candidates })
    })
}

impl<'a> Group<'a> {
    fn sought(&self) -> impl Iterator<Item = usize> + use<'a> {
        self.sought.iter().map(|it| it.position as usize)
    }

    fn candidates(&self) -> impl Iterator<Item = usize> + use<'a> {
        self.candidates.iter().map(|it| it.position as usize)
    }
}

fn are_equal<T: PartialEq>(mut all: impl Iterator<Item = T>) -> bool {
    all.next().is_none_or(|first| all.all(|other| other == first))
}
