//! Strings are paired across two versions of a map, to show which were added, removed or changed.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::Budget;
use crate::chk::{Index, List, TriggerId, Use, UseKind};
use crate::document::{Document, Entry};

pub struct Rewording<'a> {
    pub old: &'a Entry,
    pub new: &'a Entry,
    pub delta: i64,
}

impl Rewording<'_> {
    fn is_change(&self) -> bool {
        let Self { old, new, delta } = *self;
        // The rest of a map can change how the same bytes are read.
        let is_reworded = old.as_str() != new.as_str() && old.text != new.text;
        delta != 0 || is_reworded || old.kinds.is_empty() != new.kinds.is_empty()
    }
}

/// Each list is costliest first.
#[derive(Default)]
pub struct Diff<'a> {
    pub delta: i64,
    pub added: Vec<&'a Entry>,
    pub removed: Vec<&'a Entry>,
    pub changed: Vec<Rewording<'a>>,
    /// The sites of these old strings show the same text from another string now.
    pub merged: Vec<&'a Entry>,
    /// The sites of these new strings showed the same text from another string before.
    pub split: Vec<&'a Entry>,
}

impl<'a> Diff<'a> {
    pub fn new(old: &'a Budget, new: &'a Budget) -> Self {
        let pairing = Pairing::new(&old.document, &new.document);
        let len = |side: &Budget, entry| side.judged().span(entry).len() as i64;
        let cost = |side: &Budget, entry| side.cost(entry) as i64;
        let rewording = |old, new, delta| Rewording { old, new, delta };
        let [before, after] = pairing.singles();
        let paired = pairs(&pairing.old, &pairing.new)
            .map(|(was, is)| rewording(was, is, len(new, is) - len(old, was)));
        let merged = before.reworded.iter().map(|&(was, is)| rewording(was, is, -cost(old, was)));
        let split = after.reworded.iter().map(|&(is, was)| rewording(was, is, cost(new, is)));
        let mut changed: Vec<_> =
            paired.filter(Rewording::is_change).chain(merged).chain(split).collect();
        changed.sort_by_key(|change| Reverse(change.delta.abs()));
        Self {
            delta: old.size().left() - new.size().left(),
            added: new.by_cost(after.alone),
            removed: old.by_cost(before.alone),
            changed,
            merged: old.by_cost(before.copies),
            split: new.by_cost(after.copies),
        }
    }
}

struct Pairing<'a> {
    old: Vec<Candidate<'a>>,
    new: Vec<Candidate<'a>>,
    moves: Moves,
}

/// The strings of one side that found no partner.
#[derive(Default)]
struct Singles<'a> {
    /// The other side shows their text at their site, from a string that it shares.
    copies: Vec<&'a Entry>,
    /// The other side shows other text at their site, from this string, which it shares.
    reworded: Vec<(&'a Entry, &'a Entry)>,
    alone: Vec<&'a Entry>,
}

struct Candidate<'a> {
    entry: &'a Entry,
    /// Equal texts get one number, since comparing the text for each use is slow.
    wording: usize,
    /// The partner has this position on the other side.
    partner: Option<usize>,
}

impl<'a> Candidate<'a> {
    fn sites(&self) -> impl Iterator<Item = Site> + use<'a> {
        self.entry.uses.iter().map(Site::of)
    }

    fn text_in_sites(&self) -> impl Iterator<Item = (usize, Site)> + use<'a> {
        let wording = self.wording;
        self.sites().map(move |site| (wording, site))
    }
}

impl<'a> Pairing<'a> {
    fn new(old: &'a Document, new: &'a Document) -> Self {
        let has_fixed_ids = old.origin.kind.has_fixed_ids() && new.origin.kind.has_fixed_ids();
        let mut wordings = HashMap::with_capacity(old.entries().len() + new.entries().len());
        let [mut old, mut new] = [old, new].map(|side| {
            let candidate = |entry: &'a Entry| {
                let next = wordings.len();
                let wording = *wordings.entry(entry.as_str()).or_insert(next);
                Candidate { entry, wording, partner: None }
            };
            side.entries().iter().map(candidate).collect::<Vec<_>>()
        });
        if has_fixed_ids {
            pair(&mut old, &mut new, |one| [one.entry.id], |one| [one.entry.id]);
            return Self { old, new, moves: Moves(BTreeMap::new()) };
        }
        pair(&mut old, &mut new, Candidate::text_in_sites, Candidate::text_in_sites);
        let text_in_use = |one: &Candidate| [(one.wording, one.entry.kinds.is_empty())];
        pair(&mut old, &mut new, text_in_use, text_in_use);
        let moves = Moves::of(&old, &new);
        let moved_sites = |one: &Candidate<'a>| one.sites().flat_map(|site| moves.candidates(site));
        pair(&mut old, &mut new, moved_sites, Candidate::sites);
        pair(&mut old, &mut new, |one| [one.wording], |one| [one.wording]);
        Self { old, new, moves }
    }

    /// Gives the old side's first.
    fn singles(&self) -> [Singles<'a>; 2] {
        let moved = |one: &Candidate<'a>| {
            one.text_in_sites().flat_map(|(wording, site)| {
                self.moves.candidates(site).map(move |site| (wording, site))
            })
        };
        [
            singles(&self.old, &self.new, moved, Candidate::text_in_sites),
            singles(&self.new, &self.old, Candidate::text_in_sites, moved),
        ]
    }
}

fn pairs<'a>(
    old: &[Candidate<'a>],
    new: &[Candidate<'a>],
) -> impl Iterator<Item = (&'a Entry, &'a Entry)> {
    old.iter().filter_map(|one| Some((one.entry, new[one.partner?].entry)))
}

/// Pairs strings that are still single and share a key.
fn pair<'a, K: Copy + Ord, A: IntoIterator<Item = K>, B: IntoIterator<Item = K>>(
    old: &mut [Candidate<'a>],
    new: &mut [Candidate<'a>],
    old_keys: impl Fn(&Candidate<'a>) -> A,
    new_keys: impl Fn(&Candidate<'a>) -> B,
) {
    // Keys come nearly in order, so a tree stays in the cache where a hash table would not.
    let mut waiting: BTreeSet<_> = (new.iter().enumerate())
        .filter(|(_, one)| one.partner.is_none())
        .flat_map(|(position, one)| new_keys(one).into_iter().map(move |key| (key, position)))
        .collect();
    for (position, one) in old.iter_mut().enumerate().filter(|(_, one)| one.partner.is_none()) {
        one.partner = old_keys(one).into_iter().find_map(|key| {
            let sharing = waiting.extract_if((key, 0)..=(key, usize::MAX), |_| true);
            sharing.map(|(_, other)| other).find(|&other| new[other].partner.is_none())
        });
        if let Some(other) = one.partner {
            new[other].partner = Some(position);
        }
    }
}

fn singles<'a, A: Iterator<Item = (usize, Site)>, B: Iterator<Item = (usize, Site)>>(
    side: &[Candidate<'a>],
    other_side: &[Candidate<'a>],
    keys: impl Fn(&Candidate<'a>) -> A,
    other_keys: impl Fn(&Candidate<'a>) -> B,
) -> Singles<'a> {
    let shared = || other_side.iter().filter(|other| other.entry.uses.len() > 1);
    let shown: BTreeSet<_> = shared().flat_map(&other_keys).collect();
    let has_more_uses = |other: &&Candidate| {
        other.partner.is_some_and(|it| side[it].entry.uses.len() < other.entry.uses.len())
    };
    let taken_over: BTreeMap<_, _> = (shared().filter(has_more_uses))
        .flat_map(|other| other_keys(other).map(|(_, site)| (site, other.entry)))
        .collect();
    let mut singles = Singles::default();
    for one in side.iter().filter(|one| one.partner.is_none()) {
        if keys(one).any(|key| shown.contains(&key)) {
            singles.copies.push(one.entry);
        } else if let Some(other) = keys(one).find_map(|(_, site)| taken_over.get(&site)) {
            singles.reworded.push((one.entry, other));
        } else {
            singles.alone.push(one.entry);
        }
    }
    singles
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Site {
    kind: UseKind,
    index: Index,
    action: Option<(List, u8)>,
}

impl Site {
    fn of(usage: &Use) -> Self {
        let action = usage.action.map(|action| (action.list, action.slot));
        Self { kind: usage.kind, index: usage.index, action }
    }
}

/// Unchanged text shows how far triggers moved when others were inserted or deleted.
struct Moves(BTreeMap<TriggerId, i64>);

impl Moves {
    fn of(old: &[Candidate], new: &[Candidate]) -> Self {
        let moved = |(old, new): (&Entry, &Entry)| {
            let ([before], [after]) = (&*old.uses, &*new.uses) else { return None };
            let shift = i64::from(after.trigger()?.index.0) - i64::from(before.index.0);
            Some((before.trigger()?, shift))
        };
        Self(pairs(old, new).filter_map(moved).collect())
    }

    /// Says where an old site is now, if it moved with the trigger before it or the one after it.
    fn candidates(&self, site: Site) -> impl Iterator<Item = Site> {
        let shifts = site.action.map_or([Some(0), None], |(list, _)| {
            let [first, here, last] =
                [0, site.index.0, u32::MAX].map(|at| TriggerId { list, index: Index(at) });
            let (before, after) =
                (self.0.range(first..=here).next_back(), self.0.range(here..=last).next());
            [Some(before.map_or(0, |(_, &shift)| shift)), after.map(|(_, &shift)| shift)]
        });
        shifts.into_iter().flatten().filter_map(move |shift| {
            let index = Index(u32::try_from(i64::from(site.index.0) + shift).ok()?);
            Some(Site { index, ..site })
        })
    }
}
