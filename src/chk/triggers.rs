//! The uses of strings in `TRIG` and `MBRF`.

use super::eud;
use super::record::{
    Action, ActionFields, DeathCounter, IdField, List, RECORD_BYTES, Record, TextRole,
};
use super::sections::{Name, Sections};
use super::uses::{Index, References, StringId, TriggerId, Use, UseKind};
use crate::bytes::ByteSource;
use crate::error::Result;
use crate::limits::Limit;

#[derive(Clone, Copy, Default)]
pub struct Trigger {
    /// A bit for each of the 27 players and groups.
    owners: u32,
    /// The string of its first Comment.
    pub comment: StringId,
    /// See [`Record::logic`]. Only a trigger that has a string needs it.
    pub logic: [u32; 2],
    has_mask: bool,
    has_unknown_type: bool,
}

impl Trigger {
    pub fn is_for_all_players(self) -> bool {
        self.owners >> 17 & 1 == 1
    }

    /// From 1, as editors count them.
    pub fn forces(self) -> Vec<u32> {
        self.owners_among(18, 4)
    }

    /// From 1, as editors count them.
    pub fn players(self) -> Vec<u32> {
        self.owners_among(0, 12)
    }

    fn owners_among(self, first_bit: u32, count: u32) -> Vec<u32> {
        (1..=count).filter(|number| self.owners >> (first_bit + number - 1) & 1 == 1).collect()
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
        Some(Self { first: TriggerId { list: List::Triggers, index }, count })
    }
}

impl Triggers {
    pub(super) fn read(
        source: &mut dyn ByteSource,
        sections: &Sections,
        references: &mut References,
    ) -> Result<Self> {
        let mut read = |list| read_list(list, source, sections, references);
        let (triggers, briefings) = (read(List::Triggers)?, read(List::Briefings)?);
        let masked = Tally::of(&triggers, |trigger| trigger.has_mask);
        let unknown = Tally::of(&triggers, |trigger| trigger.has_unknown_type);
        Ok(Self { triggers, briefings, masked, unknown })
    }

    pub fn get(&self, id: TriggerId) -> Trigger {
        let list = match id.list {
            List::Triggers => &self.triggers,
            List::Briefings => &self.briefings,
        };
        list.get(id.index.0 as usize).copied().unwrap_or_default()
    }
}

/// Reads every copy of the list's section: the game appends them.
fn read_list(
    list: List,
    source: &mut dyn ByteSource,
    sections: &Sections,
    references: &mut References,
) -> Result<Vec<Trigger>> {
    let copies = || sections.named(section_of(list));
    // Copies can overlap, so together they may declare more than a 32-bit `usize` holds.
    let counts = copies().map(|copy| copy.body.len() / RECORD_BYTES);
    Limit::Triggers.check(counts.fold(0, usize::saturating_add))?;
    let (mut triggers, mut bytes) = (Vec::new(), Vec::new());
    for copy in copies() {
        if !copy.is_whole() || copy.body.len() % RECORD_BYTES != 0 {
            references.unreadable = Some(copy.name);
        }
        for start in copy.body.clone().step_by(RECORD_BYTES).take(copy.body.len() / RECORD_BYTES) {
            bytes.clear();
            source.append(start..start + RECORD_BYTES, &mut bytes)?;
            let Some(record) = bytes.first_chunk().map(Record) else { continue };
            let reader = Reader { list, index: Index(triggers.len() as u32), start, record };
            triggers.push(reader.read(references)?);
        }
    }
    Ok(triggers)
}

fn section_of(list: List) -> &'static Name {
    match list {
        List::Triggers => b"TRIG",
        List::Briefings => b"MBRF",
    }
}

struct Reader<'a> {
    list: List,
    index: Index,
    /// Where the record lies in the scenario.
    start: usize,
    record: Record<'a>,
}

impl Reader<'_> {
    fn read(&self, references: &mut References) -> Result<Trigger> {
        let record = self.record;
        if record.is_scrambled() {
            references.unreadable = Some(*section_of(self.list));
            return Ok(Trigger::default());
        }
        references.has_eud_triggers = references.has_eud_triggers || self.is_eud();
        if self.list == List::Triggers
            && let Some(hazard) = eud::hazard(record, self.index)
        {
            references.hazard.get_or_insert(eud::Hazard { count: 0, ..hazard }).count += 1;
        }
        let mut trigger = Trigger {
            owners: record.owners(),
            has_mask: record.has_mask(),
            has_unknown_type: record.has_unknown_type(),
            ..Trigger::default()
        };
        let uses_before = references.uses.len() + references.leftover_comments.len();
        let (runs, holds_text) = (trigger.owners != 0 && !record.is_disabled(), self.holds_text());

        let mut has_ended = false;
        for fields in record.actions() {
            has_ended |= fields.ends_list();
            let action = self.action(fields);
            let Some(signature) = action.signature() else { continue };
            let text = signature.text.map(|role| (self.kind_of(role, holds_text), fields.text()));
            let sound = signature.plays_sound.then(|| (UseKind::SoundPath, fields.sound()));
            for (kind, IdField { id, at }) in text.into_iter().chain(sound) {
                let (is_comment, is_held) = (kind == UseKind::Comment, kind == UseKind::HeldText);
                let usage = Use {
                    id,
                    kind,
                    index: self.index,
                    action: Some(action),
                    in_game: is_held || runs && fields.is_enabled() && !is_comment,
                    field_at: self.start + at,
                    field_bytes: 4,
                };
                if is_comment && !has_ended && trigger.comment == StringId::NONE {
                    trigger.comment = id;
                } else if is_held || !is_comment && id.0 > u32::from(u16::MAX) {
                    // 1.16.1 looks up the low 16 bits.
                    references.pin(StringId(id.0 & 0xFFFF));
                }
                // The game stops before an action behind the end, but Chkdraft still shows it.
                match (has_ended && !is_held, is_comment) {
                    (false, _) => references.add(usage)?,
                    (true, true) => references.add_leftover_comment(usage)?,
                    (true, false) => references.pin(id),
                }
            }
        }
        if references.uses.len() + references.leftover_comments.len() > uses_before {
            trigger.logic = record.logic(self.list);
        }
        Ok(trigger)
    }

    fn action(&self, fields: ActionFields) -> Action {
        Action { list: self.list, slot: fields.slot, code: fields.code() }
    }

    fn kind_of(&self, role: TextRole, holds_text: bool) -> UseKind {
        match (role, self.list) {
            (TextRole::Shown, List::Triggers) => UseKind::TriggerText,
            (TextRole::Shown, List::Briefings) => UseKind::BriefingText,
            (TextRole::NextScenario, _) => UseKind::NextScenario,
            (TextRole::Comment, _) if holds_text => UseKind::HeldText,
            (TextRole::Comment, _) => UseKind::Comment,
        }
    }

    /// CtrigAsm keeps the text that its code shows in the Comments of such triggers.
    fn holds_text(&self) -> bool {
        let is_comment = |&fields: &ActionFields| {
            self.action(fields).signature().is_some_and(|is| is.text == Some(TextRole::Comment))
        };
        let comments = self.record.actions().filter(is_comment).map(|fields| fields.text().id);
        let mut ids = comments.filter(|&id| id != StringId::NONE);
        let mut conditions = self.record.listed_conditions();
        self.record.is_disabled()
            && conditions.all(|fields| fields.code() == 0)
            && ids.next().is_some_and(|first| ids.any(|id| id != first))
    }

    fn is_eud(&self) -> bool {
        let conditions = self.record.listed_conditions();
        let actions = self.record.listed_actions();
        let read = conditions.filter_map(|fields| fields.counter());
        let mut counters = read.chain(actions.filter_map(|fields| fields.counter()));
        self.list == List::Triggers && counters.any(DeathCounter::is_eud)
    }
}
