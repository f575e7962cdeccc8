//! Finds out what became of each use that a file remembers.
//!
//! The map at hand may descend from the source or from an edited copy, and a maker may have
//! reworded any line. So each use is sought three times: with its original text, with its new
//! text, and by its surroundings alone. The most alike find wins.

use std::cell::OnceCell;

use foldhash::{HashMap, HashSet};

use super::exported::{Exported, ExportedString, ExportedUse};
use super::pairing::{Candidate, EQUAL, Likeness, Look, Partner, Sought, likeness, pair};
use crate::chk::{StringId, TriggerId};
use crate::edits::anchor::{Anchors, Hash, PartSets, Parts, Surroundings};

/// What became of one use. A number is an index into the map's occurrences.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Trace {
    HoldsNew(usize),
    HoldsOriginal(usize),
    /// The use is plainly there, and holds a text that is neither of the two.
    HoldsOther(usize),
    Lost(Hints),
}

/// What is known of a use that was not found.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Hints {
    /// The likeliest of several uses of the original that cannot be told apart.
    pub one_of: Option<(usize, Likeness)>,
    /// A use with other text that resembles it, though not enough to be plainly the same.
    pub successor: Option<usize>,
}

impl Trace {
    /// Gives `None` unless the use is lost.
    pub fn hints(self) -> Option<Hints> {
        if let Self::Lost(hints) = self { Some(hints) } else { None }
    }
}

impl Hints {
    /// Whether several strings have the original in just the use's surroundings.
    pub fn is_among_equals(self) -> bool {
        self.one_of.is_some_and(|(_, likeness)| likeness >= EQUAL)
    }
}

pub struct Traces {
    /// For each of [`Exported::uses`].
    pub of_uses: Vec<Trace>,
    /// For each occurrence in the map, the exported use whose original or new text it holds.
    pub claims: Vec<Option<u32>>,
}

pub fn trace(exported: &Exported, anchors: &Anchors) -> Traces {
    let mut tracer = Tracer {
        exported,
        anchors,
        traces: Traces {
            of_uses: vec![Trace::Lost(Hints::default()); exported.uses.len()],
            claims: vec![None; anchors.occurrences.len()],
        },
        likenesses: vec![0; exported.uses.len()],
        sole_triggers: OnceCell::new(),
    };
    let (originals, new_texts) = (tracer.seek_originals(), tracer.seek_new_texts());
    tracer.choose(originals, new_texts);
    tracer.keep_equals_on_their_strings();
    tracer.find_rewordings();
    tracer.find_successors();
    tracer.traces
}

/// An exported use, an occurrence that it was paired with, and how alike they are.
#[derive(Clone, Copy)]
struct Find {
    usage: usize,
    occurrence: usize,
    likeness: Likeness,
}

#[derive(Default)]
struct Finds {
    sure: Vec<Find>,
    unsure: Vec<Find>,
}

struct Tracer<'a> {
    exported: &'a Exported<'a>,
    anchors: &'a Anchors<'a>,
    traces: Traces,
    /// How alike each exported use is to the occurrence that it has claimed.
    likenesses: Vec<Likeness>,
    /// For each hash of conditions, its trigger if only one has it.
    sole_triggers: OnceCell<HashMap<Surroundings, Option<TriggerId>>>,
}

impl Tracer<'_> {
    fn seek_originals(&mut self) -> Vec<Find> {
        let has_order = self.exported.uses.iter().any(|it| it.order != 0);
        let finds = self.seek(
            (0..self.exported.uses.len()).collect(),
            (0..self.anchors.occurrences.len()).collect(),
            |usage| self.sought(usage),
            |at| Look {
                order: if has_order { self.anchors.order_of(at) } else { 0 },
                ..self.look(at)
            },
            |surroundings, parts| self.proves_with_text(surroundings, parts),
        );
        for Find { usage, occurrence, likeness } in finds.unsure {
            let one_of = Some((occurrence, likeness));
            self.traces.of_uses[usage] = Trace::Lost(Hints { one_of, successor: None });
        }
        finds.sure
    }

    /// Seeks the uses as an import would have left them, with their neighbours edited too.
    fn seek_new_texts(&self) -> Vec<Find> {
        let Exported { strings, uses, .. } = self.exported;
        let empty = Hash::of("");
        let is_in_map =
            |&text: &Hash| text == empty || self.anchors.with_text(text).next().is_some();
        let edited = strings.iter().filter(|it| it.is_edited());
        let texts: HashSet<_> = edited.map(|it| it.imported).filter(is_in_map).collect();
        if texts.is_empty() {
            return Vec::new();
        }
        let neighbours = self.exported.imported_neighbours();
        let as_imported = |usage: usize| {
            let Sought { look, wish, .. } = self.sought(usage);
            let surroundings = neighbours(&uses[usage]);
            let look =
                Look { text: strings[uses[usage].string].imported, surroundings, order: 0, ..look };
            Sought { look, wish, shared: PartSets::default(), can_be_tied: false }
        };
        let occurrences = &self.anchors.occurrences;
        let finds = self.seek(
            (0..uses.len())
                .filter(|&it| texts.contains(&strings[uses[it].string].imported))
                .collect(),
            (0..occurrences.len()).filter(|&it| texts.contains(&occurrences[it].text)).collect(),
            as_imported,
            |at| self.look(at),
            |surroundings, parts| self.proves_with_text(surroundings, parts),
        );
        // Unedited uses only keep the edited ones from taking their text for an import's.
        let is_an_import = |find: &Find| {
            let still_there = self.hints(find.usage).and_then(|it| it.one_of);
            strings[uses[find.usage].string].is_edited()
                && still_there.is_none_or(|(_, likeness)| likeness < find.likeness)
        };
        // An import changes no trigger, so new text in the use's very action is all but certain,
        // unless a neighbour speaks against it.
        let weighed = |find @ Find { usage, occurrence, .. }: Find| {
            let expected = neighbours(&uses[usage]);
            let kept = expected
                .agreement(self.look(occurrence).surroundings)
                .or(self.agreement(usage, occurrence));
            let is_in_place = kept.includes(Parts::LOGIC.or(expected.texts()));
            Find { likeness: find.likeness.max(if is_in_place { EQUAL - 1 } else { 0 }), ..find }
        };
        finds.sure.into_iter().map(weighed).filter(is_an_import).collect()
    }

    /// Gives each use and each occurrence its most alike find. An original is left in doubt if
    /// an import explains the map as well: another row's, as in a chain or a swap, or its own.
    fn choose(&mut self, originals: Vec<Find>, new_texts: Vec<Find>) {
        let mut in_doubt = HashSet::default();
        for level in (1..=EQUAL + 1).rev() {
            let open = |finds: &[Find]| -> Vec<Find> {
                let is_open = |it: &&Find| self.is_open(it) && !in_doubt.contains(&it.usage);
                finds.iter().filter(|it| it.likeness == level).filter(is_open).copied().collect()
            };
            let (originals, new_texts) = (open(&originals), open(&new_texts));
            let imports: HashMap<_, _> =
                new_texts.iter().map(|it| (it.usage, it.occurrence)).collect();
            let maybe_imported: HashSet<_> = imports.values().collect();
            let of_originals: HashSet<_> = originals.iter().map(|it| it.occurrence).collect();
            let is_contested = |it: &Find| {
                let own_new_text = imports.get(&it.usage).filter(|_| level < EQUAL);
                maybe_imported.contains(&it.occurrence)
                    || own_new_text.is_some_and(|at| !of_originals.contains(at))
            };
            let (contested, mut certain): (Vec<_>, Vec<_>) =
                originals.into_iter().partition(is_contested);
            let mut contested: HashMap<_, _> =
                contested.into_iter().map(|it| (it.occurrence, it)).collect();
            while let Some(find) = certain.pop() {
                self.claim(find, Trace::HoldsOriginal);
                // A use that still holds its original has put its new text nowhere.
                certain.extend(imports.get(&find.usage).and_then(|it| contested.remove(it)));
            }
            in_doubt.extend(contested.values().map(|it| it.usage));
            for find in new_texts {
                let is_doubted =
                    in_doubt.contains(&find.usage) || contested.contains_key(&find.occurrence);
                if !is_doubted && self.is_open(&find) {
                    self.claim(find, Trace::HoldsNew);
                }
            }
        }
    }

    /// A use that a twin has too is told by its string, once another of its uses has found that.
    fn keep_equals_on_their_strings(&mut self) {
        let found_string = |usage: usize| {
            let uses = self.exported.strings[self.exported.uses[usage].string].uses.clone();
            self.traces.of_uses[uses].iter().find_map(|trace| match *trace {
                Trace::HoldsOriginal(at) => Some(self.anchors.occurrences[at].id),
                _ => None,
            })
        };
        let is_among_equals =
            |&usage: &usize| self.hints(usage).is_some_and(Hints::is_among_equals);
        let on =
            |string: Option<StringId>, look| Look { order: string.map_or(0, |id| id.0), ..look };
        let finds = self.seek(
            (0..self.exported.uses.len()).filter(is_among_equals).collect(),
            self.unclaimed().collect(),
            |usage| Sought {
                look: on(found_string(usage), self.sought(usage).look),
                ..self.sought(usage)
            },
            |at| on(Some(self.anchors.occurrences[at].id), self.look(at)),
            |_, _| false,
        );
        finds.sure.into_iter().for_each(|find| self.claim(find, Trace::HoldsOriginal));
    }

    /// Finds the uses that are plainly there with other text, even if something less alike holds
    /// their own.
    fn find_rewordings(&mut self) {
        let is_unsure = |usage: usize| self.likenesses[usage] < EQUAL;
        let uses: Vec<_> = (0..self.exported.uses.len()).filter(|&it| is_unsure(it)).collect();
        if uses.is_empty() {
            return;
        }
        let occurrences = (0..self.anchors.occurrences.len())
            .filter(|&at| self.traces.claims[at].is_none_or(|usage| is_unsure(usage as usize)));
        let occurrences: Vec<_> = occurrences.collect();
        let in_triggers: HashSet<_> = (occurrences.iter().map(|&at| &self.anchors.occurrences[at]))
            .filter_map(|it| Some((it.usage.trigger()?, it.text)))
            .collect();
        let roaming = self.roaming_texts();
        let is_rewording = |&Find { usage, occurrence, likeness }: &Find| {
            let (string, there) = (self.string_of(usage), &self.anchors.occurrences[occurrence]);
            let has_moved_within_trigger = |text| {
                there.text == text
                    || there.usage.trigger().is_some_and(|it| in_triggers.contains(&(it, text)))
            };
            let has_moved_here =
                self.traces.claims[occurrence].is_some() || roaming.contains(&there.text);
            let is_best = likeness > self.likenesses[usage]
                && self.hints(usage).and_then(|it| it.one_of).is_none_or(|it| likeness > it.1);
            // Logic that many triggers have says less than the use's own text does.
            let surroundings = self.exported.uses[usage].surroundings;
            let is_particular = self.hints(usage).is_some()
                || surroundings.texts() != Parts::default()
                || self.has_own_conditions(surroundings);
            is_best
                && is_particular
                && !string.into_iter().any(has_moved_within_trigger)
                && (!has_moved_here || self.has_kept_a_neighbour(usage, occurrence))
        };
        let finds = self.seek_without_text(uses, occurrences, is_plain).sure;
        for find in Vec::from_iter(finds.into_iter().filter(is_rewording)) {
            let trace = &mut self.traces.of_uses[find.usage];
            if let Trace::HoldsNew(at) | Trace::HoldsOriginal(at) = *trace {
                self.traces.claims[at] = None;
            }
            *trace = Trace::HoldsOther(find.occurrence);
        }
    }

    /// Finds a new text that resembles each lost use, for a conflict to show.
    fn find_successors(&mut self) {
        let lost: Vec<_> =
            (0..self.exported.uses.len()).filter(|&it| self.hints(it).is_some()).collect();
        if lost.is_empty() {
            return;
        }
        let reworded = self.traces.of_uses.iter().filter_map(|trace| match *trace {
            Trace::HoldsOther(at) => Some(at),
            _ => None,
        });
        let (reworded, roaming) = (HashSet::from_iter(reworded), self.roaming_texts());
        let is_new = |at: &usize| {
            !reworded.contains(at) && !roaming.contains(&self.anchors.occurrences[*at].text)
        };
        let resembles = |surroundings: Surroundings, parts: Parts| {
            parts.and(surroundings.texts().or(Parts::LOGIC)).count() >= 2
                || parts == Parts::CONDITIONS && self.has_own_conditions(surroundings)
        };
        let finds =
            self.seek_without_text(lost, self.unclaimed().filter(is_new).collect(), resembles);
        let unsure = finds.unsure.into_iter().filter(|it| it.likeness >= likeness(Parts::LOGIC));
        for Find { usage, occurrence, .. } in finds.sure.into_iter().chain(unsure) {
            if let Trace::Lost(hints) = &mut self.traces.of_uses[usage] {
                hints.successor = Some(occurrence);
            }
        }
    }

    /// The originals that may stand anywhere, since a use of theirs is lost or was not listed.
    fn roaming_texts(&self) -> HashSet<Hash> {
        let is_roaming = |it: &&ExportedString| {
            it.anchor.has_more_uses() || it.uses.clone().any(|usage| self.hints(usage).is_some())
        };
        self.exported.strings.iter().filter(is_roaming).map(|it| it.anchor.text).collect()
    }

    /// Whether an adjacent text says that the occurrence is the use, and not what the use has claimed.
    fn has_kept_a_neighbour(&self, usage: usize, occurrence: usize) -> bool {
        let adjacent = self.exported.uses[usage].surroundings.texts().and(Parts::ADJACENT);
        let kept = |at| self.agreement(usage, at).and(adjacent);
        let by_claim = match self.traces.of_uses[usage] {
            Trace::HoldsNew(_) => Parts::ADJACENT,
            Trace::HoldsOriginal(at) => kept(at),
            _ => Parts::default(),
        };
        !by_claim.includes(kept(occurrence))
    }

    /// With the text, one thing that is particular to a use proves it. The condition Always, or
    /// a trigger that only shows a message, is found all over a map.
    fn proves_with_text(&self, surroundings: Surroundings, parts: Parts) -> bool {
        parts.count() >= 2
            || parts.overlaps(surroundings.texts())
            || parts == Parts::CONDITIONS && self.has_own_conditions(surroundings)
    }

    fn has_own_conditions(&self, surroundings: Surroundings) -> bool {
        let sole_triggers = self.sole_triggers.get_or_init(|| {
            let mut sole_triggers = HashMap::default();
            for it in &self.anchors.occurrences {
                let conditions = it.surroundings.only(Parts::CONDITIONS);
                let sole = sole_triggers.entry(conditions).or_insert(it.usage.trigger());
                sole.take_if(|&mut sole| Some(sole) != it.usage.trigger());
            }
            sole_triggers
        });
        sole_triggers.get(&surroundings.only(Parts::CONDITIONS)).is_some_and(Option::is_some)
    }

    fn seek_without_text(
        &self,
        uses: Vec<usize>,
        mut occurrences: Vec<usize>,
        is_enough: impl Fn(Surroundings, Parts) -> bool,
    ) -> Finds {
        let (empty, text) = (Hash::of(""), Hash::default());
        occurrences.retain(|&at| self.anchors.occurrences[at].text != empty);
        let sought = |usage| {
            let own = self.sought(usage);
            Sought {
                look: Look { text, order: 0, ..own.look },
                shared: PartSets::default(),
                can_be_tied: false,
                ..own
            }
        };
        self.seek(uses, occurrences, sought, |at| Look { text, ..self.look(at) }, is_enough)
    }

    /// Pairs some of the exported uses with some of the occurrences, each seen in a certain way.
    fn seek(
        &self,
        uses: Vec<usize>,
        occurrences: Vec<usize>,
        sought: impl Fn(usize) -> Sought,
        look: impl Fn(usize) -> Look,
        is_enough: impl Fn(Surroundings, Parts) -> bool,
    ) -> Finds {
        let mut finds = Finds::default();
        if uses.is_empty() {
            return finds;
        }
        let candidate =
            |&at: &usize| Candidate { look: look(at), string: self.anchors.occurrences[at].id };
        let candidates: Vec<_> = occurrences.iter().map(candidate).collect();
        let sought: Vec<_> = uses.iter().copied().map(sought).collect();
        for (usage, partner) in uses.into_iter().zip(pair(&sought, &candidates, is_enough)) {
            let find = |at: usize, likeness| Find { usage, occurrence: occurrences[at], likeness };
            match partner {
                Partner::None => {}
                Partner::Sure(at, likeness) => finds.sure.push(find(at, likeness)),
                Partner::OneOf(at, likeness) => finds.unsure.push(find(at, likeness)),
            }
        }
        finds
    }

    fn sought(&self, usage: usize) -> Sought {
        let ExportedUse { string, kind, surroundings, order, shared, .. } =
            self.exported.uses[usage];
        let (text, wanted) =
            (self.exported.strings[string].anchor.text, self.exported.strings[string].wanted);
        Sought {
            look: Look { text, kind, surroundings, order },
            wish: [text, wanted],
            shared,
            can_be_tied: true,
        }
    }

    fn look(&self, occurrence: usize) -> Look {
        let it = &self.anchors.occurrences[occurrence];
        Look {
            text: it.text,
            kind: it.kind,
            surroundings: it.surroundings.to_compare(it.kind),
            order: 0,
        }
    }

    fn agreement(&self, usage: usize, occurrence: usize) -> Parts {
        self.exported.uses[usage].surroundings.agreement(self.look(occurrence).surroundings)
    }

    /// The original of the use's string, and its new text.
    fn string_of(&self, usage: usize) -> [Hash; 2] {
        let string = &self.exported.strings[self.exported.uses[usage].string];
        [string.anchor.text, string.imported]
    }

    fn hints(&self, usage: usize) -> Option<Hints> {
        self.traces.of_uses[usage].hints()
    }

    fn unclaimed(&self) -> impl Iterator<Item = usize> {
        (0..self.traces.claims.len()).filter(|&at| self.traces.claims[at].is_none())
    }

    fn is_open(&self, find: &Find) -> bool {
        self.hints(find.usage).is_some() && self.traces.claims[find.occurrence].is_none()
    }

    fn claim(&mut self, Find { usage, occurrence, likeness }: Find, trace: fn(usize) -> Trace) {
        (self.traces.of_uses[usage], self.likenesses[usage]) = (trace(occurrence), likeness);
        self.traces.claims[occurrence] = Some(usage as u32);
    }
}

/// Without its text, a use is plainly the same if its trigger's logic and an adjacent text are, or
/// if the trigger's other texts and half of its logic are.
fn is_plain(surroundings: Surroundings, parts: Parts) -> bool {
    let (others, adjacent) =
        (surroundings.parts().and(Parts::TEXTS), surroundings.texts().and(Parts::ADJACENT));
    let half = if adjacent == Parts::default() { Parts::CONDITIONS } else { Parts::LOGIC };
    parts.includes(Parts::LOGIC) && parts.overlaps(adjacent)
        || parts.includes(others) && parts.overlaps(half)
}
