//! For a diff, each string of one version of a map looks for its partner in the other. An editor
//! may renumber strings when it saves, so they are known by their texts and their uses.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::moves::{Moves, UseAddress};
use crate::document::{Document, Entry};

/// Each string has at most one partner, and is that one's partner in turn.
pub struct Partners<'a> {
    pub old: ComparedMap<'a>,
    pub new: ComparedMap<'a>,
}

pub struct ComparedMap<'a> {
    strings: Vec<ComparedString<'a>>,
    /// Uses are compared by their addresses in the new map, so that map has no moves.
    moves: Moves,
}

struct ComparedString<'a> {
    entry: &'a Entry,
    text: TextId,
    partner: Option<&'a Entry>,
}

/// Equal texts of both maps get one number, since comparing the text for each use is slow.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct TextId(usize);

/// A position among the strings of the new map.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct NewPosition(usize);

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct TextAtAddress {
    text: TextId,
    address: UseAddress,
}

/// A string of one map, and its partner in the other.
pub struct Partnered<'a> {
    pub own: &'a Entry,
    pub partner: &'a Entry,
}

/// The strings of one map that have no partner, by what the other map has at their uses.
#[derive(Default)]
pub struct Singles<'a> {
    /// The other map shows the same text there, from a string that has other uses too.
    pub duplicates: Vec<&'a Entry>,
    /// The other map shows other text there, from a string that has other uses too.
    pub taken_over: Vec<TakenOver<'a>>,
    /// The other map has nothing in their place.
    pub alone: Vec<&'a Entry>,
}

pub struct TakenOver<'a> {
    pub single: &'a Entry,
    /// This string of the other map serves a use of the single one.
    pub shared: &'a Entry,
}

impl<'a> Partners<'a> {
    /// Pairs the strings in phases, the surest first. Each phase sees only those still single.
    pub fn new(old: &'a Document, new: &'a Document) -> Self {
        let mut text_ids = HashMap::with_capacity(old.entries().len() + new.entries().len());
        let mut partners = Self {
            old: ComparedMap::unpaired(old, &mut text_ids),
            new: ComparedMap::unpaired(new, &mut text_ids),
        };
        if old.origin.kind.has_fixed_ids() && new.origin.kind.has_fixed_ids() {
            partners.pair_by(|string| string.entry.id);
            return partners;
        }

        // Strings that have kept their text and a use.
        partners.pair_by_text_at_address();

        // Strings that have kept their text, and are used in both maps or in neither. After this
        // phase, the pairs show how far the triggers have moved.
        partners.pair_by(|string| (string.text, string.entry.kinds.is_empty()));
        partners.old.moves = partners.moves_of_pairs();

        // Strings that have kept a use, and so were reworded.
        partners.pair_by_address();

        // Strings that have kept their text, but have come into use or gone out of it.
        partners.pair_by(|string| string.text);
        partners
    }

    fn pair_by<Key: Copy + Ord>(&mut self, key_of: impl Fn(&ComparedString) -> Key) {
        let keys = |string: &ComparedString| [key_of(string)];
        pair(&mut self.old.strings, &mut self.new.strings, keys, keys);
    }

    fn pair_by_text_at_address(&mut self) {
        pair(
            &mut self.old.strings,
            &mut self.new.strings,
            |string| string.text_at_addresses(&self.old.moves),
            |string| string.text_at_addresses(&self.new.moves),
        );
    }

    fn pair_by_address(&mut self) {
        pair(
            &mut self.old.strings,
            &mut self.new.strings,
            |string| string.addresses(&self.old.moves),
            |string| string.addresses(&self.new.moves),
        );
    }

    /// Only a pair with one use on each side says for certain which trigger became which.
    fn moves_of_pairs(&self) -> Moves {
        let mut moves = Moves::default();
        for Partnered { own, partner } in self.old.pairs() {
            if let ([old_use], [new_use]) = (&*own.uses, &*partner.uses) {
                moves.note(old_use, new_use);
            }
        }
        moves
    }
}

/// Gives each single old string the first single new string that has one of its keys.
fn pair<'a, Key, OldKeys, NewKeys>(
    old: &mut [ComparedString<'a>],
    new: &mut [ComparedString<'a>],
    old_keys: impl Fn(&ComparedString<'a>) -> OldKeys,
    new_keys: impl Fn(&ComparedString<'a>) -> NewKeys,
) where
    Key: Copy + Ord,
    OldKeys: IntoIterator<Item = Key>,
    NewKeys: IntoIterator<Item = Key>,
{
    let mut keyed = Vec::new();
    for (position, string) in new.iter().enumerate() {
        if string.is_single() {
            keyed.extend(new_keys(string).into_iter().map(|key| (key, NewPosition(position))));
        }
    }
    // Keys come nearly in order, so a tree stays in the cache where a hash table would not.
    let mut waiting = BTreeSet::from_iter(keyed);

    for string in old.iter_mut().filter(|string| string.is_single()) {
        for key in old_keys(string) {
            if let Some(partner) = take_single(&mut waiting, key, new) {
                string.partner = Some(partner.entry);
                partner.partner = Some(string.entry);
                break;
            }
        }
    }
}

/// Takes the first single string that waits under this key. Those before it have found a partner
/// by another key, and are taken off too, so that none is passed over twice.
fn take_single<'a, 'new, Key: Copy + Ord>(
    waiting: &mut BTreeSet<(Key, NewPosition)>,
    key: Key,
    new: &'new mut [ComparedString<'a>],
) -> Option<&'new mut ComparedString<'a>> {
    let with_key = (key, NewPosition(0))..=(key, NewPosition(usize::MAX));
    for (_, NewPosition(position)) in waiting.extract_if(with_key, |_| true) {
        if new[position].is_single() {
            return Some(&mut new[position]);
        }
    }
    None
}

impl<'a> ComparedMap<'a> {
    fn unpaired(document: &'a Document, text_ids: &mut HashMap<&'a str, TextId>) -> Self {
        let mut strings = Vec::with_capacity(document.entries().len());
        for entry in document.entries() {
            let next_id = TextId(text_ids.len());
            let text = *text_ids.entry(entry.as_str()).or_insert(next_id);
            strings.push(ComparedString { entry, text, partner: None });
        }
        Self { strings, moves: Moves::default() }
    }

    pub fn pairs(&self) -> impl Iterator<Item = Partnered<'a>> {
        self.strings.iter().filter_map(|it| Some(Partnered { own: it.entry, partner: it.partner? }))
    }

    pub fn singles(&self, other: &Self) -> Singles<'a> {
        let shared_texts = other.shared_texts();
        let shared_more = other.shared_more_than_partners();

        let mut singles = Singles::default();
        for string in self.strings.iter().filter(|string| string.is_single()) {
            if string.text_at_addresses(&self.moves).any(|it| shared_texts.contains(&it)) {
                singles.duplicates.push(string.entry);
                continue;
            }
            match string.addresses(&self.moves).find_map(|address| shared_more.get(&address)) {
                Some(shared) => singles.taken_over.push(TakenOver { single: string.entry, shared }),
                None => singles.alone.push(string.entry),
            }
        }
        singles
    }

    /// Gives the strings that have several uses.
    fn shared(&self) -> impl Iterator<Item = &ComparedString<'a>> {
        self.strings.iter().filter(|string| string.entry.uses.len() > 1)
    }

    fn shared_texts(&self) -> BTreeSet<TextAtAddress> {
        self.shared().flat_map(|string| string.text_at_addresses(&self.moves)).collect()
    }

    /// Gives the shared strings that have more uses than their partners, under each of those uses.
    fn shared_more_than_partners(&self) -> BTreeMap<UseAddress, &'a Entry> {
        let mut by_address = Vec::new();
        for string in self.shared() {
            if string.partner.is_some_and(|partner| partner.uses.len() < string.entry.uses.len()) {
                by_address.extend(string.addresses(&self.moves).map(|at| (at, string.entry)));
            }
        }
        BTreeMap::from_iter(by_address)
    }
}

impl<'a> ComparedString<'a> {
    fn is_single(&self) -> bool {
        self.partner.is_none()
    }

    /// Gives the addresses that its uses may have after these moves.
    fn addresses<'m>(&self, moves: &'m Moves) -> impl Iterator<Item = UseAddress> + use<'a, 'm> {
        self.entry.uses.iter().flat_map(|usage| moves.addresses_of(usage))
    }

    fn text_at_addresses<'m>(
        &self,
        moves: &'m Moves,
    ) -> impl Iterator<Item = TextAtAddress> + use<'a, 'm> {
        let text = self.text;
        self.addresses(moves).map(move |address| TextAtAddress { text, address })
    }
}
