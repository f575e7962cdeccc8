//! The strings that a file was exported with, as far as their anchors tell.

use std::cell::LazyCell;
use std::ops::Range;

use foldhash::HashMap;

use crate::chk::{UseKind, UseKinds};
use crate::edits::anchor::{
    Anchor, AnchoredUse, Anchors, Details, Hash, KINDS, PartSets, Parts, Surroundings,
};
use crate::edits::{NewText, Spot};
use crate::text::with_bare_breaks;

pub struct Exported<'a> {
    pub strings: Vec<ExportedString<'a>>,
    pub uses: Vec<ExportedUse>,
    /// For each text that had twins, what the file has of them.
    twins: HashMap<TwinsKey, Twins>,
}

/// A table, a text, and a kind of use. Without a kind, the key stands for rows that tell none.
type TwinsKey = (Hash, Hash, Option<UseKind>);

pub struct ExportedString<'a> {
    pub anchor: &'a Anchor,
    pub spot: &'a Spot,
    /// The text that the file wants the string to have, which is the original if it is not edited.
    pub wanted: Hash,
    /// The wanted text as an earlier import into this map has left it.
    pub imported: Hash,
    /// The kinds of its uses. The set is empty if the row does not tell.
    pub kinds: UseKinds,
    /// Where its uses are in [`Exported::uses`].
    pub uses: Range<usize>,
    /// The file has a row for each of its twins, of every kind.
    has_every_twin: bool,
}

pub struct ExportedUse {
    /// The position of its string in [`Exported::strings`].
    pub string: usize,
    pub kind: UseKind,
    pub surroundings: Surroundings,
    pub order: u32,
    /// See [`super::pairing::Sought::shared`].
    pub shared: PartSets,
    /// How many strings had the text in a use of this kind, if the anchor tells.
    twins: Option<usize>,
}

#[derive(Default)]
struct Twins {
    rows: usize,
    wanted: Agreement,
}

/// The text that some rows want, if they agree on one.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Agreement {
    #[default]
    Nobody,
    On(Hash),
    Split,
}

impl Agreement {
    pub fn add(&mut self, text: Hash) {
        *self = if self.allows(text) { Self::On(text) } else { Self::Split };
    }

    /// Whether nobody wants another text.
    pub fn allows(self, text: Hash) -> bool {
        self == Self::Nobody || self == Self::On(text)
    }
}

/// A row with an anchor from another save.
#[derive(Clone, Copy)]
pub struct AnchoredRow<'a> {
    pub anchor: &'a Anchor,
    pub spot: &'a Spot,
    pub edit: Option<&'a NewText>,
    /// The order of its first use, for an anchor that holds none.
    pub first_order: u32,
}

impl<'a> Exported<'a> {
    /// Takes one row for each string.
    pub fn new(rows: impl Iterator<Item = AnchoredRow<'a>>, anchors: &Anchors) -> Self {
        // The hash of a trigger's actions covers the kind of use too.
        let kinds_by_actions: LazyCell<HashMap<_, _>, _> = LazyCell::new(|| {
            let all = anchors.occurrences.iter();
            all.map(|it| (it.surroundings.only(Parts::ACTIONS), it.kind)).collect()
        });
        let (mut strings, mut uses) = (Vec::new(), Vec::new());
        for AnchoredRow { anchor, spot, edit, first_order } in rows {
            let start = uses.len();
            for (rank, usage @ &AnchoredUse { surroundings, details }) in (0..).zip(&anchor.uses) {
                let (kind, twins, order) = match details {
                    Details::Full { kind, twins: None } => (kind, Some(1), 0),
                    Details::Full { kind, twins: Some(it) } => (kind, Some(it.count), it.order),
                    Details::Brief { .. } => {
                        let in_map = || kinds_by_actions.get(&surroundings.only(Parts::ACTIONS));
                        let kind = surroundings.kind_of_name().or_else(|| in_map().copied());
                        let order = if rank == 0 { first_order } else { 0 };
                        (kind.unwrap_or_else(|| likeliest_kind(anchor, rank)), None, order)
                    }
                };
                let (surroundings, shared) =
                    (surroundings.to_compare(kind), anchor.shared_with_twins(usage));
                let string = strings.len();
                uses.push(ExportedUse { string, kind, surroundings, order, shared, twins });
            }
            let droppable = anchor.flagged_kinds().filter(|&it| UseKinds::EDITOR_ONLY.contains(it));
            let kinds = uses[start..].iter().map(|it| it.kind).chain(anchor.stated_kind);
            let wanted = edit.map_or(anchor.text, |new| Hash::of(&new.text));
            strings.push(ExportedString {
                anchor,
                spot,
                wanted,
                imported: edit.and_then(|it| without_returns(it, anchors)).unwrap_or(wanted),
                kinds: kinds.chain(droppable).collect(),
                uses: start..uses.len(),
                has_every_twin: anchor.twins <= 1,
            });
        }
        let mut exported = Self { strings, uses, twins: HashMap::default() };
        exported.count_twins();
        exported.compare_twins();
        exported
    }

    fn count_twins(&mut self) {
        let mut rows = HashMap::<_, usize>::default();
        for string in self.strings.iter().filter(|it| it.anchor.twins > 1) {
            let Anchor { table, text, .. } = *string.anchor;
            *rows.entry((table, text)).or_default() += usize::from(!string.anchor.is_unused());
            for kind in string.each_kind().filter(|_| !string.anchor.is_unused()) {
                let twins = self.twins.entry((table, text, kind)).or_default();
                twins.rows += 1;
                twins.wanted.add(string.wanted);
            }
        }
        for string in self.strings.iter_mut().filter(|it| it.anchor.twins > 1) {
            let Anchor { table, text, twins, .. } = *string.anchor;
            string.has_every_twin = rows[&(table, text)] >= twins;
        }
    }

    /// Where the file has the twins themselves, pairing sees what they have in common, and may tell
    /// the last of them by elimination. A single part that a twin has too is too little for that.
    fn compare_twins(&mut self) {
        let of_twins = |it: &usize| self.strings[self.uses[*it].string].anchor.twins > 1;
        let uses: Vec<_> = (0..self.uses.len()).filter(of_twins).collect();
        let key = |usage: &ExportedUse, part| {
            (self.strings[usage.string].anchor.text, usage.kind, usage.surroundings.only(part))
        };
        let mut wanted = HashMap::<_, Agreement>::default();
        for usage in uses.iter().map(|&it| &self.uses[it]) {
            for part in Parts::every_set().filter(|set| set.count() == 1) {
                wanted.entry(key(usage, part)).or_default().add(self.strings[usage.string].wanted);
            }
        }
        let shared = |&position: &usize| {
            let usage = &self.uses[position];
            let is_shared =
                |set: Parts| set.count() == 1 && wanted[&key(usage, set)] == Agreement::Split;
            let has_all = self.has_every_twin(&self.strings[usage.string], Some(usage.kind));
            if has_all { PartSets::of(is_shared) } else { usage.shared }
        };
        for (shared, position) in Vec::from_iter(uses.iter().map(shared)).into_iter().zip(uses) {
            self.uses[position].shared = shared;
        }
    }

    /// Gives a use's surroundings as they are once the texts beside it have been edited too. What
    /// cannot be foreseen is left absent.
    pub fn imported_neighbours(&self) -> impl Fn(&ExportedUse) -> Surroundings {
        let part =
            |usage: &ExportedUse| Surroundings::part_for(self.strings[usage.string].anchor.text);
        // Of a neighbour's twins, the right one has the use's conditions, and the use beside it.
        let (mut by_text, mut by_use) =
            (HashMap::<_, Agreement>::default(), HashMap::<_, Agreement>::default());
        for usage in &self.uses {
            let (string, [conditions, _, before, behind, _]) =
                (&self.strings[usage.string], usage.surroundings.0);
            by_text.entry(part(usage)).or_default().add(string.imported);
            for side in [[before, 0], [0, behind]].into_iter().filter(|_| string.anchor.twins > 1) {
                by_use.entry((part(usage), conditions, side)).or_default().add(string.imported);
            }
        }
        let empty = Hash::of("");
        move |usage| {
            let [conditions, actions, before, behind, others] = usage.surroundings.0;
            let imported = |text: u32, side: [u32; 2]| match by_use
                .get(&(text, conditions, side))
                .or(by_text.get(&text))
            {
                Some(&Agreement::On(text)) if text != empty => Surroundings::part_for(text),
                Some(_) => 0,
                None => text,
            };
            let (own, others) = (
                part(usage),
                if usage.surroundings.texts().includes(Parts::OTHERS) { 0 } else { others },
            );
            Surroundings([
                conditions,
                actions,
                imported(before, [0, own]),
                imported(behind, [own, 0]),
                others,
            ])
        }
    }

    fn twins_of(&self, string: &ExportedString, kind: Option<UseKind>) -> Option<&Twins> {
        let Anchor { table, text, twins, .. } = *string.anchor;
        (twins > 1).then(|| self.twins.get(&(table, text, kind)))?
    }

    /// Whether the file has a row for every twin of the string that had a use of this kind.
    pub fn has_every_twin(&self, string: &ExportedString, kind: Option<UseKind>) -> bool {
        let own = || self.uses[string.uses.clone()].iter().find(|it| Some(it.kind) == kind);
        let rows = || self.twins_of(string, kind).map_or(0, |twins| twins.rows);
        string.has_every_twin || own().and_then(|it| it.twins).is_some_and(|all| rows() >= all)
    }

    /// Whether the string had twins of this kind, as far as the file has them.
    pub fn had_twins(&self, string: &ExportedString, kind: Option<UseKind>) -> bool {
        self.twins_of(string, kind).is_some_and(|twins| twins.rows > 1)
    }

    /// What the string's twins of this kind want, itself included if it has that kind.
    pub fn wanted_by_twins(&self, string: &ExportedString, kind: Option<UseKind>) -> Agreement {
        self.twins_of(string, kind).map_or(Agreement::Nobody, |twins| twins.wanted)
    }

    /// Whether every string that had this text and kind is to get this string's text.
    pub fn is_unanimous(&self, string: &ExportedString, kind: Option<UseKind>) -> bool {
        let rivals = if kind.is_some() { &[kind, None][..] } else { &EVERY_KIND };
        self.has_every_twin(string, kind)
            && rivals.iter().all(|&kind| self.wanted_by_twins(string, kind).allows(string.wanted))
    }
}

const EVERY_KIND: [Option<UseKind>; KINDS.len() + 1] = {
    let (mut all, mut at) = ([None; KINDS.len() + 1], 0);
    while at < KINDS.len() {
        (all[at], at) = (Some(KINDS[at]), at + 1);
    }
    all
};

impl ExportedString<'_> {
    pub fn is_edited(&self) -> bool {
        self.wanted != self.anchor.text
    }

    /// Lists its kinds of use, or gives one `None` if the row does not tell them.
    pub fn each_kind(&self) -> impl Iterator<Item = Option<UseKind>> + use<> {
        let kinds = self.kinds;
        EVERY_KIND
            .into_iter()
            .filter(move |kind| kind.map_or(kinds.is_empty(), |it| kinds.contains(it)))
    }
}

/// A brief anchor lists the uses that players see first, and its Comments last.
fn likeliest_kind(anchor: &Anchor, rank: usize) -> UseKind {
    let has = |kind| anchor.flagged_kinds().any(|it| it == kind);
    let is_comment = has(UseKind::Comment) && (rank > 0 || !has(UseKind::TriggerText));
    if is_comment { UseKind::Comment } else { UseKind::TriggerText }
}

/// An import may have dropped the carriage returns of the new text.
fn without_returns(new: &NewText, anchors: &Anchors) -> Option<Hash> {
    let is_in_map = |text| anchors.with_text(text).next().is_some();
    let bare = new.text.contains('\r').then(|| Hash::of(with_bare_breaks(&new.text)))?;
    (is_in_map(bare) && !is_in_map(Hash::of(&new.text))).then_some(bare)
}
