//! `TRIG` and `MBRF` are read for their uses of strings, and for what tells their triggers apart.

use std::ops::Range;

use super::eud;
use super::record::{
    ActionFields, IdField, RECORD_BYTES, Record, TextRole, TriggerAction, TriggerList, TriggerLogic,
};
use super::references::References;
use super::sections::{SectionName, Sections};
use super::uses::{Index, StringId, TriggerId, Use, UseKind};
use crate::bytes::ByteSource;
use crate::error::Result;
use crate::limits::Limit;

/// These are bits of a trigger's owners.
const PLAYER_BITS: Range<u32> = 0..12;
const ALL_PLAYERS_BIT: u32 = 17;
const FORCE_BITS: Range<u32> = 18..22;

#[derive(Clone, Copy, Default)]
pub struct Trigger {
    /// Each of the 27 players and groups has a bit.
    owners: u32,
    /// Editors show its first Comment as its title.
    pub comment: StringId,
    /// This is worked out only for a trigger that has a string.
    pub logic: TriggerLogic,
    has_mask: bool,
    has_unknown_type: bool,
}

impl Trigger {
    pub fn is_for_all_players(self) -> bool {
        self.has_owner(ALL_PLAYERS_BIT)
    }

    pub fn forces(self) -> Vec<u32> {
        self.owners_among(FORCE_BITS)
    }

    pub fn players(self) -> Vec<u32> {
        self.owners_among(PLAYER_BITS)
    }

    fn has_owner(self, bit: u32) -> bool {
        self.owners & (1 << bit) != 0
    }

    /// Numbers them from 1, as editors do.
    fn owners_among(self, bits: Range<u32>) -> Vec<u32> {
        let first = bits.start;
        bits.filter(|&bit| self.has_owner(bit)).map(|bit| bit - first + 1).collect()
    }
}

#[derive(Clone, Default)]
pub struct Triggers {
    triggers: Vec<Trigger>,
    briefings: Vec<Trigger>,
    /// These triggers have a bit mask.
    pub masked: Option<Tally>,
    /// These have a condition or an action that 1.16.1 does not know.
    pub unknown: Option<Tally>,
}

/// A tally names the first of some triggers, and counts them all.
#[derive(Clone, Copy)]
pub struct Tally {
    pub first: TriggerId,
    pub count: usize,
}

impl Tally {
    fn of(triggers: &[Trigger], counts: fn(&Trigger) -> bool) -> Option<Self> {
        let index = Index(triggers.iter().position(counts)? as u32);
        let count = triggers.iter().filter(|trigger| counts(trigger)).count();
        Some(Self { first: TriggerId { list: TriggerList::Triggers, index }, count })
    }
}

impl Triggers {
    pub(super) fn read(
        scenario: &mut dyn ByteSource,
        sections: &Sections,
        references: &mut References,
    ) -> Result<Self> {
        let triggers = read_list(TriggerList::Triggers, scenario, sections, references)?;
        let briefings = read_list(TriggerList::Briefings, scenario, sections, references)?;
        let masked = Tally::of(&triggers, |trigger| trigger.has_mask);
        let unknown = Tally::of(&triggers, |trigger| trigger.has_unknown_type);
        Ok(Self { triggers, briefings, masked, unknown })
    }

    pub fn get(&self, id: TriggerId) -> Trigger {
        let list = match id.list {
            TriggerList::Triggers => &self.triggers,
            TriggerList::Briefings => &self.briefings,
        };
        list.get(id.index.0 as usize).copied().unwrap_or_default()
    }
}

/// Reads every copy of the list's section: the game appends them.
fn read_list(
    list: TriggerList,
    scenario: &mut dyn ByteSource,
    sections: &Sections,
    references: &mut References,
) -> Result<Vec<Trigger>> {
    let copies = sections.named(section_of(list));
    // Copies can overlap, so together they may declare more than a 32-bit `usize` holds.
    let counts = copies.iter().map(|copy| copy.body.len() / RECORD_BYTES);
    Limit::Triggers.check(counts.fold(0, usize::saturating_add))?;

    let mut triggers = Vec::new();
    let mut bytes = Vec::new();
    for copy in copies {
        if !copy.is_whole() || !copy.body.len().is_multiple_of(RECORD_BYTES) {
            references.unreadable = Some(copy.name);
        }
        for position in 0..copy.body.len() / RECORD_BYTES {
            let start = copy.body.start + position * RECORD_BYTES;
            bytes.clear();
            scenario.append(start..start + RECORD_BYTES, &mut bytes)?;
            let Some(record) = bytes.first_chunk().map(Record) else { continue };
            let reader = RecordReader { list, index: Index(triggers.len() as u32), start, record };
            triggers.push(reader.read(references)?);
        }
    }
    Ok(triggers)
}

fn section_of(list: TriggerList) -> &'static SectionName {
    match list {
        TriggerList::Triggers => b"TRIG",
        TriggerList::Briefings => b"MBRF",
    }
}

struct RecordReader<'a> {
    list: TriggerList,
    index: Index,
    /// The record lies here in the scenario.
    start: usize,
    record: Record<'a>,
}

impl RecordReader<'_> {
    fn read(&self, references: &mut References) -> Result<Trigger> {
        let record = self.record;
        if record.is_scrambled() {
            references.unreadable = Some(*section_of(self.list));
            return Ok(Trigger::default());
        }
        if self.list == TriggerList::Triggers {
            references.has_eud_triggers = references.has_eud_triggers || record.is_eud();
            if let Some(hazard) = eud::hazard(record, self.index) {
                references.add_hazard(hazard);
            }
        }

        let mut trigger = Trigger {
            owners: record.owners(),
            has_mask: record.has_mask(),
            has_unknown_type: record.has_unknown_type(),
            ..Trigger::default()
        };
        let uses_before = references.count();
        self.read_actions(&mut trigger, references)?;
        if references.count() > uses_before {
            trigger.logic = record.logic(self.list);
        }
        Ok(trigger)
    }

    /// Adds the actions' uses to the references, and gives the trigger its Comment.
    fn read_actions(&self, trigger: &mut Trigger, references: &mut References) -> Result<()> {
        let trigger_runs = trigger.owners != 0 && !self.record.is_disabled();
        let holds_text = self.holds_text();
        let mut has_ended = false;
        for fields in self.record.actions() {
            has_ended |= fields.ends_list();
            let Some(signature) = self.action(fields).signature() else { continue };
            let mut add = |kind, field| {
                let usage = self.usage(fields, kind, field, trigger_runs);
                pin_low_bits(&usage, references);
                if has_ended { add_behind_end(usage, references) } else { references.add(usage) }
            };

            if let Some(role) = signature.text {
                let kind = self.kind_of(role, holds_text);
                if kind == UseKind::Comment && !has_ended && trigger.comment == StringId::NONE {
                    trigger.comment = fields.text().id;
                }
                add(kind, fields.text())?;
            }
            if signature.plays_sound {
                add(UseKind::SoundPath, fields.sound())?;
            }
        }
        Ok(())
    }

    fn usage(
        &self,
        fields: ActionFields,
        kind: UseKind,
        field: IdField,
        trigger_runs: bool,
    ) -> Use {
        let in_game = match kind {
            UseKind::HeldText => true,
            UseKind::Comment => false,
            _ => trigger_runs && fields.is_enabled(),
        };
        Use {
            id: field.id,
            kind,
            index: self.index,
            action: Some(self.action(fields)),
            in_game,
            field_at: self.start + field.at,
            field_bytes: IdField::BYTES,
        }
    }

    fn action(&self, fields: ActionFields) -> TriggerAction {
        TriggerAction { list: self.list, slot: fields.slot, code: fields.code() }
    }

    fn kind_of(&self, role: TextRole, holds_text: bool) -> UseKind {
        match (role, self.list) {
            (TextRole::Shown, TriggerList::Triggers) => UseKind::TriggerText,
            (TextRole::Shown, TriggerList::Briefings) => UseKind::BriefingText,
            (TextRole::NextScenario, _) => UseKind::NextScenario,
            (TextRole::Comment, _) if holds_text => UseKind::HeldText,
            (TextRole::Comment, _) => UseKind::Comment,
        }
    }

    /// CtrigAsm keeps the text that its code shows in Comments. Such a trigger is disabled, has no
    /// conditions, and has several different Comments.
    fn holds_text(&self) -> bool {
        if !self.record.is_disabled()
            || self.record.listed_conditions().any(|fields| fields.code() != 0)
        {
            return false;
        }
        let mut comments = self.record.actions().filter_map(|fields| self.comment_of(fields));
        let Some(first) = comments.next() else { return false };
        comments.any(|id| id != first)
    }

    /// Gives the action's string, if it is a Comment and has one.
    fn comment_of(&self, fields: ActionFields) -> Option<StringId> {
        let is_comment = self.action(fields).signature()?.text == Some(TextRole::Comment);
        let id = fields.text().id;
        (is_comment && id != StringId::NONE).then_some(id)
    }
}

/// The game stops before an action behind the list's end, but Chkdraft still shows it.
fn add_behind_end(usage: Use, references: &mut References) -> Result<()> {
    match usage.kind {
        UseKind::HeldText => references.add(usage),
        UseKind::Comment => references.add_leftover_comment(usage),
        _ => {
            references.pin(usage.id);
            Ok(())
        }
    }
}

/// 1.16.1 looks up only the low 16 bits of an id, and code reads held text by its number.
fn pin_low_bits(usage: &Use, references: &mut References) {
    let low_bits = StringId(usage.id.0 & 0xFFFF);
    let is_pinned = match usage.kind {
        UseKind::HeldText => true,
        UseKind::Comment => false,
        _ => low_bits != usage.id,
    };
    if is_pinned {
        references.pin(low_bits);
    }
}
