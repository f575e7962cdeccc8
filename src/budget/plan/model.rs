//! A regular STR table that steps can be taken on.

use std::collections::BTreeMap;

use super::forms::{Form, Forms};
use crate::budget::layout::Layout;
use crate::budget::step::Step;
use crate::chk::{UseKind, UseKinds};
use crate::text::{Entry, Map};

#[derive(Clone)]
pub struct Model {
    /// One for each of the map's entries.
    strings: Vec<Slot>,
    slots: usize,
    gaps: usize,
    /// The highest id without text that each kind of use refers to, or that is pinned (`None`).
    /// Its slot is needed too.
    highest_empty: BTreeMap<Option<UseKind>, u32>,
    merges: bool,
    trims: bool,
}

#[derive(Clone)]
struct Slot {
    id: u32,
    form: Form,
    kinds: UseKinds,
    is_pinned: bool,
    fate: Fate,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Fate {
    Stays,
    Removed,
    MergedInto(usize),
}

/// Equal strings merge only within their class.
#[derive(Clone, Copy)]
enum Class {
    Text,
    /// eudplib blanks a location's or switch's name even where a trigger shares its id.
    Name,
    /// Text merged with a path could never be converted.
    FileName,
}

impl Slot {
    fn class(&self) -> Option<Class> {
        let is_name = self.kinds.overlaps(UseKinds::NAMES);
        if self.is_pinned || is_name && !self.kinds.without(UseKinds::EDITOR_ONLY).is_empty() {
            None
        } else if is_name {
            Some(Class::Name)
        } else if self.kinds.overlaps(UseKinds::FILE_NAMES) {
            Some(Class::FileName)
        } else {
            Some(Class::Text)
        }
    }
}

impl Model {
    pub fn new(map: &Map, layout: &Layout, forms: &Forms) -> Self {
        let scenario = &map.scenario;
        let slot = |(entry, &form): (&Entry, &Form)| {
            let is_pinned = scenario.pinned.contains(&entry.id);
            Slot { id: entry.id, form, kinds: entry.kinds, is_pinned, fate: Fate::Stays }
        };
        let referenced = scenario.uses.iter().map(|found| (Some(found.kind), found.id));
        let mut highest_empty = BTreeMap::new();
        for (kind, id) in referenced.chain(scenario.pinned.iter().map(|&id| (None, id))) {
            if id <= scenario.table.slots && map.entry(id).is_none() {
                let highest = highest_empty.entry(kind).or_insert(id);
                *highest = id.max(*highest);
            }
        }
        Self {
            strings: map.entries.iter().zip(&forms.original).map(slot).collect(),
            slots: scenario.table.slots as usize,
            gaps: layout.gaps,
            highest_empty,
            merges: false,
            trims: false,
        }
    }

    /// Returns the ids that the step touches.
    pub fn take(&mut self, step: Step, forms: &Forms) -> Vec<u32> {
        let mut touched = Vec::new();
        match step {
            Step::Gaps => self.gaps = self.gaps.min(1),
            Step::Unused => self.remove_unreferenced(|_| true, &mut touched),
            Step::Duplicates => self.merges = true,
            Step::SpareSlots => self.trims = true,
            Step::Cp949 | Step::Utf8 => self.convert(forms, &mut touched),
            Step::Comments | Step::Locations | Step::Switches => {
                let dropped = step.dropped_kind().map(UseKinds::of).unwrap_or_default();
                self.highest_empty.remove(&step.dropped_kind());
                let release = |slot: &mut Slot| {
                    let had_it = slot.kinds.overlaps(dropped);
                    slot.kinds = slot.kinds.without(dropped);
                    had_it
                };
                self.remove_unreferenced(release, &mut touched);
            }
        }
        // A later step can make new duplicates and spare slots. It gets the credit for them.
        if self.merges {
            self.merge_duplicates(forms, &mut touched);
        }
        if self.trims {
            let in_use =
                self.staying().map(|slot| slot.id).chain(self.highest_empty.values().copied());
            self.slots = in_use.max().unwrap_or(0) as usize;
        }
        touched.sort_unstable();
        touched.dedup();
        touched
    }

    fn staying(&self) -> impl Iterator<Item = &Slot> {
        self.strings.iter().filter(|slot| slot.fate == Fate::Stays)
    }

    fn remove_unreferenced(
        &mut self,
        mut release: impl FnMut(&mut Slot) -> bool,
        touched: &mut Vec<u32>,
    ) {
        for slot in self.strings.iter_mut().filter(|slot| slot.fate == Fate::Stays) {
            if release(slot) && slot.kinds.is_empty() && !slot.is_pinned {
                slot.fate = Fate::Removed;
                touched.push(slot.id);
            }
        }
    }

    fn convert(&mut self, forms: &Forms, touched: &mut Vec<u32>) {
        for (slot, &converted) in self.strings.iter_mut().zip(&forms.converted) {
            let Some(form) = converted.filter(|_| slot.fate == Fate::Stays) else { continue };
            if form.text != slot.form.text {
                touched.push(slot.id);
            }
            slot.form = form;
        }
    }

    /// The lowest id stays, which fits every field that held a higher one.
    fn merge_duplicates(&mut self, forms: &Forms, touched: &mut Vec<u32>) {
        let mut keepers = vec![[None::<u32>; 3]; forms.text_count()];
        for index in 0..self.strings.len() {
            let slot = &mut self.strings[index];
            let Some(class) = slot.class().filter(|_| slot.fate == Fate::Stays) else { continue };
            let keeper =
                *keepers[slot.form.text][class as usize].get_or_insert(index as u32) as usize;
            if keeper != index {
                slot.fate = Fate::MergedInto(keeper);
                touched.push(slot.id);
                let kinds = slot.kinds;
                self.strings[keeper].kinds = self.strings[keeper].kinds.with(kinds);
            }
        }
    }

    pub fn id_of(&self, mut index: usize) -> u32 {
        loop {
            match self.strings[index].fate {
                Fate::Stays => return self.strings[index].id,
                Fate::Removed => return 0,
                Fate::MergedInto(keeper) => index = keeper,
            }
        }
    }

    /// The size of each family's one copy, NUL included; 0 if none of it stays.
    fn copy_sizes(&self, forms: &Forms) -> Vec<usize> {
        let mut sizes = vec![0; forms.families];
        for Slot { form, .. } in self.staying() {
            sizes[form.family] = sizes[form.family].max(form.len + 1);
        }
        sizes
    }

    /// Empty slots need a NUL to point at. Without a gap, a string's will do while one stays.
    fn gap_bytes(&self) -> usize {
        let lost_every_nul = !self.strings.is_empty() && self.staying().next().is_none();
        self.gaps.max(usize::from(lost_every_nul && self.slots > 0))
    }

    pub fn size(&self, forms: &Forms) -> usize {
        2 + 2 * self.slots + self.gap_bytes() + self.copy_sizes(forms).iter().sum::<usize>()
    }

    /// The table in id order, as editors write it.
    pub fn section(&self, forms: &Forms) -> Vec<u8> {
        let text_start = 2 + 2 * self.slots;
        let sizes = self.copy_sizes(forms);
        let mut nuls = vec![None; forms.families];
        let mut body = vec![0; text_start + self.gap_bytes()];
        let mut offsets = vec![None; self.slots];
        for Slot { id, form, .. } in self.staying() {
            let nul = *nuls[form.family].get_or_insert_with(|| {
                body.resize(body.len() + sizes[form.family], 0);
                body.len() - 1
            });
            body[nul - form.len..nul].copy_from_slice(forms.bytes(*form));
            offsets[*id as usize - 1] = Some(nul - form.len);
        }
        let empty = text_start + memchr::memchr(0, &body[text_start..]).unwrap_or(0);
        let words =
            [self.slots].into_iter().chain(offsets.iter().map(|offset| offset.unwrap_or(empty)));
        for (field, word) in body.as_chunks_mut().0.iter_mut().zip(words) {
            *field = (word as u16).to_le_bytes();
        }
        body
    }
}
