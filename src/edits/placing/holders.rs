//! Which strings of the map at hand hold a text, and which rows have a stake in each of them.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use foldhash::{HashMap, HashSet};

use super::exported::{Agreement, Exported, ExportedString};
use super::tracing::Traces;
use crate::chk::{StringId, UseKind, UseKinds};
use crate::edits::anchor::{Anchors, Hash, KINDS};
use crate::edits::conflict::Doubt;

/// A text, and a kind of use. Without a kind, every string with the text counts.
type TextOfKind = (Hash, Option<UseKind>);

pub struct Holders<'a> {
    exported: &'a Exported<'a>,
    traces: &'a Traces,
    anchors: &'a Anchors<'a>,
    /// Uses of these kinds will not be in the copy, so no edit can reach them.
    dropped: UseKinds,
    /// What the rows want that have lost a use of a text that had twins.
    wanted_by_lost: HashMap<TextOfKind, Agreement>,
    /// The texts that a row has lost altogether, with no use found.
    wholly_lost: HashSet<TextOfKind>,
    /// The edited strings, by their new text.
    importers: OnceCell<HashMap<TextOfKind, usize>>,
    lists: RefCell<HashMap<TextOfKind, Rc<List>>>,
    stakes: RefCell<HashMap<StringId, Stakes>>,
    handed_out: RefCell<HashSet<(TextOfKind, Hash)>>,
}

/// The strings that have one text in one kind of use.
struct List {
    /// The strings that have the text. Any with a use of the kind that no row has claimed come
    /// first.
    strings: Vec<StringId>,
    free: usize,
    /// One of the strings has no claimed use at all.
    has_stranger: bool,
}

/// Who has a stake in one string.
#[derive(Clone, Copy, Default)]
struct Stakes {
    /// What the rows want whose uses were found on it.
    wanted: Agreement,
    /// The kinds of its uses that no row has claimed.
    unclaimed: UseKinds,
}

impl<'a> Holders<'a> {
    pub fn new(
        exported: &'a Exported<'a>,
        traces: &'a Traces,
        anchors: &'a Anchors<'a>,
        dropped: UseKinds,
    ) -> Self {
        let (mut wanted_by_lost, mut wholly_lost) =
            (HashMap::<_, Agreement>::default(), HashSet::default());
        for string in exported.strings.iter().filter(|it| it.anchor.twins > 1) {
            let is_lost = |&usage: &usize| traces.of_uses[usage].hints().is_some();
            let lost = string.uses.clone().filter(is_lost).map(|it| Some(exported.uses[it].kind));
            let is_unlisted = string.uses.is_empty() || string.anchor.has_more_uses();
            let unlisted = string.each_kind().filter(|_| is_unlisted && !string.anchor.is_unused());
            let is_wholly_lost = string.uses.clone().all(|usage| is_lost(&usage));
            for key in lost.chain(unlisted).map(|kind| (string.anchor.text, kind)) {
                wanted_by_lost.entry(key).or_default().add(string.wanted);
                wholly_lost.extend(is_wholly_lost.then_some(key));
            }
        }
        let (importers, lists, stakes, handed_out) = Default::default();
        Self {
            exported,
            traces,
            anchors,
            dropped,
            wanted_by_lost,
            wholly_lost,
            importers,
            lists,
            stakes,
            handed_out,
        }
    }

    /// The likeliest string with this text: one that no row has claimed, if there is one.
    pub fn first(&self, text: Hash, kind: Option<UseKind>) -> Option<StringId> {
        self.list(text, kind).strings.first().copied()
    }

    pub fn count(&self, text: Hash, kind: Option<UseKind>) -> usize {
        self.list(text, kind).strings.len()
    }

    /// A few of the strings with this text, to name in a message, and how many there are.
    pub fn some(&self, text: Hash, kind: Option<UseKind>) -> (Vec<StringId>, usize) {
        const MOST_NAMED: usize = 3;
        let strings = &self.list(text, kind).strings;
        (strings.iter().take(MOST_NAMED).copied().collect(), strings.len())
    }

    /// Whether the text stands in a use of this kind that no row has claimed.
    pub fn is_free(&self, text: Hash, kind: Option<UseKind>) -> bool {
        self.list(text, kind).free > 0
    }

    /// Gives the strings that have the original in a use that no row has claimed. Twins that want
    /// one text get them only once, so that the work does not grow with their square.
    pub fn hand_out(&self, string: &ExportedString, kind: Option<UseKind>) -> Vec<StringId> {
        let (key, list) = ((string.anchor.text, kind), self.list(string.anchor.text, kind));
        let is_first = list.free > 0 && self.handed_out.borrow_mut().insert((key, string.wanted));
        if is_first { list.strings[..list.free].to_vec() } else { Vec::new() }
    }

    /// Whether a string that no row accounts for may be where one of this string's uses went.
    pub fn may_have_split(&self, string: &ExportedString, kind: Option<UseKind>) -> bool {
        let text = string.anchor.text;
        self.list(text, kind).has_stranger && !self.wholly_lost.contains(&(text, kind))
    }

    /// Finds an edited string of the same kind whose new text is this string's original.
    pub fn importer(&self, string: &ExportedString) -> Option<&'a ExportedString<'a>> {
        let importers = self.importers.get_or_init(|| {
            let edited = self.exported.strings.iter().enumerate().filter(|(_, it)| it.is_edited());
            let keys = edited
                .flat_map(|(at, it)| it.each_kind().map(move |kind| ((it.imported, kind), at)));
            keys.collect()
        });
        let any_kind = KINDS.map(Some).into_iter().filter(|_| string.kinds.is_empty());
        let mut kinds = string.each_kind().chain(any_kind).chain([None]);
        let at = kinds.find_map(|kind| importers.get(&(string.anchor.text, kind)))?;
        Some(&self.exported.strings[*at])
    }

    /// Says why the edit must not go into this string, if an editor has merged another into it.
    pub fn objection(&self, string: &ExportedString, id: StringId) -> Option<Doubt> {
        let (Stakes { wanted, unclaimed }, text) = (self.stakes(id), string.anchor.text);
        let mut unclaimed = KINDS.into_iter().filter(|&kind| unclaimed.contains(kind));
        let may_be_a_twins = |kind: UseKind| {
            let is_wanted_otherwise = |kind| {
                self.wanted_by_lost.get(&(text, kind)).is_some_and(|it| !it.allows(string.wanted))
            };
            !self.exported.has_every_twin(string, Some(kind))
                || [Some(kind), None].into_iter().any(is_wanted_otherwise)
        };
        let reaches_players = |kind: UseKind| {
            string.anchor.is_dropped_with(UseKinds::EDITOR_ONLY)
                && !UseKinds::EDITOR_ONLY.contains(kind)
                && self.exported.wanted_by_twins(string, Some(kind)) != Agreement::On(string.wanted)
        };
        if unclaimed.clone().any(reaches_players) {
            Some(Doubt::ReachesPlayers(id))
        } else {
            let is_merged = !wanted.allows(string.wanted) || unclaimed.any(may_be_a_twins);
            is_merged.then_some(Doubt::Merged(id))
        }
    }

    fn stakes(&self, id: StringId) -> Stakes {
        let (uses, mut stakes) = (self.anchors.uses_of(id), Stakes::default());
        let is_worth_keeping = uses.len() > 1;
        if is_worth_keeping && let Some(&known) = self.stakes.borrow().get(&id) {
            return known;
        }
        for at in uses.filter(|&at| !self.dropped.contains(self.anchors.occurrences[at].kind)) {
            match self.traces.claims[at].map(|usage| &self.exported.uses[usage as usize]) {
                Some(usage) => stakes.wanted.add(self.exported.strings[usage.string].wanted),
                None => {
                    stakes.unclaimed =
                        stakes.unclaimed.with(UseKinds::of(self.anchors.occurrences[at].kind))
                }
            }
        }
        if is_worth_keeping {
            self.stakes.borrow_mut().insert(id, stakes);
        }
        stakes
    }

    fn list(&self, text: Hash, kind: Option<UseKind>) -> Rc<List> {
        let make = || {
            let is_free = |at: usize| self.traces.claims[at].is_none();
            let (mut free, mut claimed, mut has_stranger) = (Vec::new(), Vec::new(), false);
            for (entry, uses) in self.anchors.twins_with_uses(text) {
                let is_of_kind =
                    |&at: &usize| kind.is_none_or(|it| it == self.anchors.occurrences[at].kind);
                let mut of_kind = uses.clone().filter(is_of_kind).peekable();
                // Code may read a string that has no use in sight.
                let is_hidden = uses.is_empty() && kind.is_none();
                if is_hidden || of_kind.clone().any(is_free) {
                    free.push(entry.id);
                    has_stranger |= uses.into_iter().all(is_free);
                } else if of_kind.peek().is_some() {
                    claimed.push(entry.id);
                }
            }
            Rc::new(List { free: free.len(), strings: [free, claimed].concat(), has_stranger })
        };
        self.lists.borrow_mut().entry((text, kind)).or_insert_with(make).clone()
    }
}
