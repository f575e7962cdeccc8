//! How a string is known again in a later save: by its text, and by what stands around its uses.

use std::cell::OnceCell;
use std::fmt::{self, Write};

use foldhash::{HashMap, HashMapExt};
use md5::{Digest, Md5};

use crate::chk::{StringId, TriggerId, Use, UseKind, UseKinds};
use crate::document::{Document, Entry};

/// Stands for a text or a whole table. Files hold these, so the hash never changes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Hash(u64);

impl Hash {
    pub fn of(bytes: impl AsRef<[u8]>) -> Self {
        Self(Md5::digest(bytes)[..6].iter().fold(0, |hash, &byte| hash << 8 | u64::from(byte)))
    }

    pub fn parse(hex: &str) -> Option<Self> {
        u64::from_str_radix(hex, 16).ok().map(Self)
    }
}

impl fmt::Display for Hash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:012x}", self.0)
    }
}

/// What stands around one use, as five hashes: its trigger's owners and conditions, its actions,
/// the text before, the text behind, and all other texts. A name has only the first two, for its
/// unit or force and its kind. A part that is absent is 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Surroundings([u32; PARTS]);

const PARTS: usize = 5;

/// Two surroundings are as alike as they have parts in common, and most alike if they are equal.
pub type Likeness = u8;
pub const EQUAL: Likeness = PARTS as u8 + 1;
/// One part alone, such as the condition Always, is found all over a map.
pub const LEAST: Likeness = 2;

impl Surroundings {
    /// The parts that no edit to any text changes.
    pub fn logic(self) -> [u32; 2] {
        [self.0[0], self.0[1]]
    }

    /// Two surroundings share one of these keys if they are at least that alike.
    fn keys(self, likeness: Likeness) -> impl Iterator<Item = Self> {
        let present =
            (0..PARTS).filter(|&part| self.0[part] != 0).fold(0_u8, |set, part| set | 1 << part);
        let sets = (0..1 << PARTS).filter(move |&set: &u8| match likeness {
            EQUAL => set == present,
            _ => set & !present == 0 && set.count_ones() == u32::from(likeness),
        });
        sets.map(move |set| {
            Self(std::array::from_fn(|part| self.0[part] * u32::from(set >> part & 1)))
        })
    }
}

fn part(values: &[u64]) -> u32 {
    let mut hasher = crc32fast::Hasher::new();
    values.iter().for_each(|value| hasher.update(&value.to_le_bytes()));
    (hasher.finalize() >> 8).max(1)
}

/// One use of a string in the map at hand.
#[derive(Clone, Copy)]
pub struct Occurrence {
    pub id: StringId,
    pub surroundings: Surroundings,
}

/// Finds the occurrences that are like a use, without comparing it with each.
pub struct Index {
    pub all: Vec<Occurrence>,
    by_likeness: [OnceCell<HashMap<Surroundings, Vec<usize>>>; EQUAL as usize + 1],
}

impl Index {
    /// The occurrences come in id order.
    pub fn new(all: impl Iterator<Item = Occurrence>) -> Self {
        Self { all: all.collect(), by_likeness: Default::default() }
    }

    /// Gives lists of positions in `all`, each in id order.
    pub fn alike(&self, to: Surroundings, likeness: Likeness) -> impl Iterator<Item = &[usize]> {
        let by_key = self.by_likeness[usize::from(likeness)].get_or_init(|| {
            let mut by_key = HashMap::<_, Vec<_>>::with_capacity(self.all.len());
            for (position, occurrence) in self.all.iter().enumerate() {
                occurrence
                    .surroundings
                    .keys(likeness)
                    .for_each(|key| by_key.entry(key).or_default().push(position));
            }
            by_key
        });
        to.keys(likeness).filter_map(|key| by_key.get(&key).map(Vec::as_slice))
    }

    /// How alike the most similar occurrence of any other string is.
    fn margin(&self, own: Occurrence) -> Likeness {
        let has_other = |list: &[usize]| {
            [list[0], list[list.len() - 1]].iter().any(|&it| self.all[it].id != own.id)
        };
        (LEAST..=EQUAL)
            .rfind(|&likeness| self.alike(own.surroundings, likeness).any(has_other))
            .unwrap_or(0)
    }
}

/// What a file remembers of a string. Its spelling is part of the file formats.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Anchor {
    /// The id holds only in the table that was exported.
    pub id: StringId,
    pub table: Hash,
    pub text: Hash,
    /// How many strings in use had this text, its own included.
    pub twins: usize,
    /// It has a bit for each of [`DROPPABLE`], and one more for any other use.
    kinds: u8,
    /// Each use, and how alike the most similar use of a twin was.
    pub uses: Vec<(Surroundings, Likeness)>,
}

const DROPPABLE: [UseKind; 3] = [UseKind::Comment, UseKind::LocationName, UseKind::SwitchName];
const OTHER_KIND: u8 = 1 << DROPPABLE.len();
/// A string without a twin needs its uses only to tell what became of it.
const MOST_USES: usize = 4;
const MOST_USES_OF_A_TWIN: usize = 200;

impl Anchor {
    /// Makes do for a file that has only the original text, and perhaps its kinds of use.
    pub fn of_text(text: &str, twins: usize, kinds: Option<UseKinds>) -> Self {
        let (id, table, text) = (StringId::NONE, Hash::default(), Hash::of(text));
        Self {
            id,
            table,
            text,
            twins,
            kinds: kinds.map_or(OTHER_KIND, kind_bits),
            uses: Vec::new(),
        }
    }

    pub fn is_unused(&self) -> bool {
        self.kinds == 0
    }

    /// Whether a copy that loses these kinds of use loses the string.
    pub fn is_dropped_with(&self, dropped: UseKinds) -> bool {
        self.kinds & !kind_bits(dropped) == 0
    }

    /// Whether it may have had more uses than it lists.
    pub fn lacks_uses(&self) -> bool {
        self.uses.is_empty() || self.uses.len() >= MOST_USES_OF_A_TWIN
    }

    /// Reads the anchor that ends a comment or fills a cell. One that a search and replace has
    /// touched fails its checksum, and counts as none.
    pub fn parse(text: &str) -> Option<Self> {
        let (body, checksum) = text.trim_end().rsplit_once('@')?.1.rsplit_once('-')?;
        (u16::from_str_radix(checksum, 16).ok()? == crc32fast::hash(body.as_bytes()) as u16)
            .then_some(())?;
        let mut fields = body.split('-');
        let [id, table, text, twins, kinds] = [(); 5].map(|()| fields.next().unwrap_or_default());
        let usage = |field: &str| {
            let mut numbers = field.split('.').map(|it| u32::from_str_radix(it, 16).unwrap_or(0));
            let margin = numbers.next()? as Likeness;
            Some((Surroundings(std::array::from_fn(|_| numbers.next().unwrap_or(0))), margin))
        };
        Some(Self {
            id: StringId(id.parse().ok()?),
            table: Hash::parse(table)?,
            text: Hash::parse(text)?,
            twins: twins.parse().ok()?,
            kinds: u8::from_str_radix(kinds, 16).ok()?,
            uses: fields.take(MOST_USES_OF_A_TWIN).map(usage).collect::<Option<_>>()?,
        })
    }
}

impl fmt::Display for Anchor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { id, table, text, twins, kinds, .. } = self;
        let mut body = format!("{id}-{table}-{text}-{twins}-{kinds:x}");
        for (Surroundings(parts), margin) in &self.uses {
            write!(body, "-{margin}")?;
            let present = parts.iter().rposition(|&part| part != 0).map_or(0, |last| last + 1);
            parts[..present].iter().try_for_each(|part| write!(body, ".{part:x}"))?;
        }
        write!(f, "@{body}-{:04x}", crc32fast::hash(body.as_bytes()) as u16)
    }
}

fn kind_bits(kinds: UseKinds) -> u8 {
    let own = (0..).zip(DROPPABLE).map(|(bit, kind)| u8::from(kinds.contains(kind)) << bit);
    own.sum::<u8>() + if kinds.without(UseKinds::EDITOR_ONLY).is_empty() { 0 } else { OTHER_KIND }
}

/// The strings of the map at hand, as anchors see them.
pub struct Anchors<'a> {
    pub document: &'a Document,
    /// It stands for every id, text and use.
    pub table: Hash,
    /// For each entry, its text and its uses.
    strings: Vec<(Hash, Vec<Surroundings>)>,
    /// The positions of the entries that have each text.
    by_text: HashMap<Hash, Vec<usize>>,
}

impl<'a> Anchors<'a> {
    pub fn of(document: &'a Document) -> Self {
        let entries = document.entries();
        let texts: Vec<_> = entries.iter().map(|entry| Hash::of(entry.as_str())).collect();
        let mut scenes = HashMap::<TriggerId, Vec<_>>::default();
        for (entry, text) in entries.iter().zip(&texts) {
            for usage in entry.uses.iter() {
                usage
                    .trigger()
                    .inspect(|&it| scenes.entry(it).or_default().push((usage.field_at, text.0)));
            }
        }
        scenes.values_mut().for_each(|scene| scene.sort_unstable());

        let (mut all, mut strings, mut by_text) =
            (Vec::new(), Vec::new(), HashMap::<_, Vec<_>>::default());
        for (position, (entry, text)) in entries.iter().zip(texts).enumerate() {
            let uses: Vec<_> =
                entry.uses.iter().map(|it| surroundings(document, it, &scenes)).collect();
            let numbers =
                [entry.id.0, uses.len() as u32].into_iter().chain(uses.iter().flat_map(|it| it.0));
            all.extend(numbers.flat_map(u32::to_le_bytes).chain(text.0.to_le_bytes()));
            by_text.entry(text).or_default().push(position);
            strings.push((text, uses));
        }
        Self { document, table: Hash::of(all), strings, by_text }
    }

    /// Gives the entries with this text, in id order.
    pub fn with_text(&self, text: Hash) -> impl Iterator<Item = &'a Entry> {
        self.positions(text).map(|position| &self.document.entries()[position])
    }

    /// Gives those that an edit to this text may be meant for. An editor leaves old text behind
    /// in unused strings, which are no twins.
    pub fn twins(&self, text: Hash) -> impl Iterator<Item = &'a Entry> {
        self.with_text(text)
            .filter(|entry| !self.document.is_unused(entry) && !entry.is_file_name())
    }

    /// Gives every use of this text that is not a file name's.
    pub fn occurrences(&self, text: Hash) -> impl Iterator<Item = Occurrence> {
        let prose = self.positions(text).filter(|&it| !self.document.entries()[it].is_file_name());
        prose.flat_map(|position| self.occurrences_at(position))
    }

    pub fn all_occurrences(&self) -> impl Iterator<Item = (Hash, Occurrence)> {
        let with_text =
            move |at: usize| self.occurrences_at(at).map(move |it| (self.strings[at].0, it));
        (0..self.strings.len()).flat_map(with_text)
    }

    /// Gives each entry's anchor, in id order.
    pub fn all(&self) -> Vec<Anchor> {
        let mut groups = HashMap::default();
        let anchor = |(position, entry): (usize, &Entry)| {
            let text = self.strings[position].0;
            let (twins, index) =
                groups.entry(text).or_insert_with(|| (self.twins(text).count(), OnceCell::new()));
            let uses = self.occurrences_at(position).take(if *twins > 1 {
                MOST_USES_OF_A_TWIN
            } else {
                MOST_USES
            });
            let margin = |own| {
                if *twins > 1 {
                    index.get_or_init(|| Index::new(self.occurrences(text))).margin(own)
                } else {
                    0
                }
            };
            let kinds = if entry.kinds.is_empty() && !self.document.is_unused(entry) {
                OTHER_KIND
            } else {
                kind_bits(entry.kinds)
            };
            let uses = uses.map(|own| (own.surroundings, margin(own))).collect();
            Anchor { id: entry.id, table: self.table, text, twins: *twins, kinds, uses }
        };
        self.document.entries().iter().enumerate().map(anchor).collect()
    }

    /// Names each string that shares its text with another, by as little of its surroundings as
    /// tells it from them, so that the name stays the same from save to save.
    pub fn contexts(&self) -> HashMap<StringId, String> {
        let mut contexts = HashMap::default();
        for equals in self.by_text.values().filter(|equals| equals.len() > 1) {
            let names = |&position: &usize| {
                let mut uses = self.strings[position].1.clone();
                uses.sort_unstable();
                let name = |parts: usize| {
                    part(&Vec::from_iter(
                        uses.iter().flat_map(|it| &it.0[..parts]).map(|&it| it.into()),
                    ))
                };
                let kind = self.document.entries()[position]
                    .uses
                    .first()
                    .map_or("unused", |it| it.kind.into_str());
                [
                    format!("{kind} {:06x}", name(2)),
                    format!("{kind} {:06x} {:06x}", name(2), name(PARTS)),
                ]
            };
            let names: Vec<_> = equals.iter().map(names).collect();
            let (mut counts, mut seen) =
                (HashMap::<&str, usize>::default(), HashMap::<&str, usize>::default());
            names.iter().flatten().for_each(|name| *counts.entry(name).or_default() += 1);
            let in_use = equals.iter().filter(|&&it| !self.strings[it].1.is_empty()).count();
            for (&position, [short, long]) in equals.iter().zip(&names) {
                let context = match [short, long].map(|name| counts[name.as_str()]) {
                    // What an editor leaves behind must not give a string in use a context.
                    _ if in_use == 1 && !self.strings[position].1.is_empty() => continue,
                    [1, _] => short.clone(),
                    [_, 1] => long.clone(),
                    // With their count in it, the name changes when one of them comes or goes.
                    [_, count] => format!(
                        "{long} {}/{count}",
                        seen.entry(long).and_modify(|it| *it += 1).or_insert(1)
                    ),
                };
                contexts.insert(self.document.entries()[position].id, context);
            }
        }
        contexts
    }

    fn positions(&self, text: Hash) -> impl Iterator<Item = usize> {
        self.by_text.get(&text).into_iter().flatten().copied()
    }

    fn occurrences_at(&self, position: usize) -> impl Iterator<Item = Occurrence> {
        let id = self.document.entries()[position].id;
        self.strings[position].1.iter().map(move |&surroundings| Occurrence { id, surroundings })
    }
}

/// `scenes` has the place and the text of each use in a trigger, in order.
fn surroundings(
    document: &Document,
    usage: &Use,
    scenes: &HashMap<TriggerId, Vec<(usize, u64)>>,
) -> Surroundings {
    let kind = u64::from(crc32fast::hash(usage.kind.into_str().as_bytes()));
    let Some((id, action)) = usage.trigger().zip(usage.action) else {
        return Surroundings([part(&[kind, usage.index.0.into()]), part(&[kind]), 0, 0, 0]);
    };
    let ([conditions, actions], scene) = (document.origin.triggers.get(id).logic, &scenes[&id]);
    let (before, behind) = scene.split_at(scene.partition_point(|&(at, _)| at < usage.field_at));
    let (before, previous) = before.split_at(before.len().saturating_sub(1));
    let (next, behind) = behind[1..].split_at(behind.len().min(2) - 1);
    let texts = |one: &[(usize, u64)], other: &[(usize, u64)]| {
        let sum = one.iter().chain(other).map(|&(_, text)| text).reduce(u64::wrapping_add);
        sum.map_or(0, |sum| part(&[sum]))
    };
    Surroundings([
        part(&[conditions.into()]),
        part(&[actions.into(), action.slot.into(), kind]),
        texts(previous, &[]),
        texts(next, &[]),
        texts(before, behind),
    ])
}
