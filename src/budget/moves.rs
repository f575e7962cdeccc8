//! Triggers move when others are inserted or deleted. Text that is unchanged shows how far, and the
//! triggers beside it are taken to have moved with it.

use std::collections::BTreeMap;

use crate::chk::{Index, TriggerId, TriggerList, Use, UseKind};

/// An address says where a use is, in numbers that another save of the map has too.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct UseAddress {
    kind: UseKind,
    index: Index,
    /// The use is in this list of triggers, and in this slot of its trigger's actions.
    action: Option<(TriggerList, u8)>,
}

impl UseAddress {
    fn of(usage: &Use) -> Self {
        let action = usage.action.map(|action| (action.list, action.slot));
        Self { kind: usage.kind, index: usage.index, action }
    }

    /// Gives `None` if no trigger can have that index.
    fn shifted(self, shift: Shift) -> Option<Self> {
        let index = u32::try_from(i64::from(self.index.0) + shift.0).ok()?;
        Some(Self { index: Index(index), ..self })
    }
}

/// A trigger has moved by so many places towards the end of its list.
#[derive(Clone, Copy)]
struct Shift(i64);

/// Holds the shifts that are known, by each trigger's id in the old map.
#[derive(Default)]
pub struct Moves {
    shifts: BTreeMap<TriggerId, Shift>,
}

impl Moves {
    /// Takes two uses for one and the same. Those outside triggers say nothing.
    pub fn note(&mut self, old: &Use, new: &Use) {
        if let (Some(old), Some(new)) = (old.trigger(), new.trigger()) {
            self.shifts.insert(old, Shift(i64::from(new.index.0) - i64::from(old.index.0)));
        }
    }

    /// Says where a use is if it has moved with the known trigger before it, and where if with the
    /// one behind it. Without any known move, that is just its own address.
    pub fn addresses_of(&self, usage: &Use) -> impl Iterator<Item = UseAddress> + use<> {
        let address = UseAddress::of(usage);
        let addresses = match usage.trigger() {
            None => [Some(address), None],
            Some(trigger) => [
                address.shifted(self.shift_before(trigger)),
                self.shift_behind(trigger).and_then(|shift| address.shifted(shift)),
            ],
        };
        addresses.into_iter().flatten()
    }

    /// The start of a list does not move, so there is always a shift before a trigger.
    fn shift_before(&self, trigger: TriggerId) -> Shift {
        let first = TriggerId { index: Index(0), ..trigger };
        self.shifts.range(first..=trigger).next_back().map_or(Shift(0), |(_, &shift)| shift)
    }

    fn shift_behind(&self, trigger: TriggerId) -> Option<Shift> {
        let last = TriggerId { index: Index(u32::MAX), ..trigger };
        self.shifts.range(trigger..=last).next().map(|(_, &shift)| shift)
    }
}
