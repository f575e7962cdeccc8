//! `TRIG` and `MBRF`: records of 16 conditions and 64 actions.

use super::sections::{Name, Sections};
use super::uses::{References, Use, UseKind};
use crate::bytes::{Source, u16_at, u32_at};
use crate::error::Result;
use crate::limits;

pub const RECORD_BYTES: usize = 2400;
const CONDITION_BYTES: usize = 20;
const ACTION_BYTES: usize = 32;
const ACTIONS_AT: usize = 320;
const FLAGS_AT: usize = 2368;
const OWNERS_AT: usize = 2372;
const OWNER_COUNT: usize = 27;

const TEXT_ID_AT: usize = 4;
const SOUND_ID_AT: usize = 8;

const STEP_DISABLED: u8 = 0x02;
const TRIGGER_DISABLED: u32 = 0x08;
/// Set by the freeze protector on the records that it scrambles.
const TRIGGER_SCRAMBLED: u32 = 1 << 31;

const DEATHS: u8 = 15;
const SET_DEATHS: u8 = 45;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum List {
    Triggers,
    Briefings,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Action {
    pub list: List,
    /// Which of the trigger's actions, from 0.
    pub slot: u8,
    pub code: u8,
}

#[derive(Clone, Copy, Default)]
pub struct Trigger {
    /// A bit for each of the 27 players and groups.
    pub owners: u32,
    /// The string of its first Comment, or 0.
    pub comment: u32,
}

/// What an action's two id fields mean. Any other action may hold junk in them.
struct Signature {
    name: &'static str,
    text: Option<UseKind>,
    plays_sound: bool,
}

impl Action {
    /// As the editors show it, which is in English for Korean makers too.
    pub fn name(self) -> &'static str {
        self.signature().map_or("", |signature| signature.name)
    }

    fn signature(self) -> Option<Signature> {
        use List::{Briefings, Triggers};
        let (text, briefing) = (Some(UseKind::TriggerText), Some(UseKind::BriefingText));
        let (name, text, plays_sound) = match (self.list, self.code) {
            (Triggers, 7) => ("Transmission", text, true),
            (Triggers, 8) | (Briefings, 2) => ("Play WAV", None, true),
            (Triggers, 9) => ("Display Text Message", text, false),
            (Triggers, 12) => ("Set Mission Objectives", text, false),
            (Triggers, 17..=21) => ("Leaderboard", text, false),
            (Triggers, 33..=37) => ("Leaderboard Goal", text, false),
            (Triggers, 41) => ("Set Next Scenario", Some(UseKind::NextScenario), false),
            (Triggers, 47) => ("Comment", Some(UseKind::Comment), false),
            (Briefings, 3) => ("Text Message", briefing, false),
            (Briefings, 4) => ("Mission Objectives", briefing, false),
            (Briefings, 8) => ("Transmission", briefing, true),
            _ => return None,
        };
        Some(Signature { name, text, plays_sound })
    }
}

impl List {
    fn section(self) -> &'static Name {
        match self {
            Self::Triggers => b"TRIG",
            Self::Briefings => b"MBRF",
        }
    }

    /// Reads every copy of the section: the game appends them.
    pub(super) fn read(
        self,
        source: &mut dyn Source,
        sections: &Sections,
        found: &mut References,
    ) -> Result<Vec<Trigger>> {
        let copies = || sections.named(self.section());
        limits::TRIGGERS.check(copies().map(|copy| copy.body.len() / RECORD_BYTES).sum())?;
        let mut triggers = Vec::new();
        let mut bytes = Vec::new();
        for copy in copies() {
            if !copy.is_whole() || copy.body.len() % RECORD_BYTES != 0 {
                found.unreadable = Some(copy.name);
            }
            for start in
                copy.body.clone().step_by(RECORD_BYTES).take(copy.body.len() / RECORD_BYTES)
            {
                bytes.clear();
                source.append(start..start + RECORD_BYTES, &mut bytes)?;
                let record =
                    Record { list: self, index: triggers.len() as u32, start, bytes: &bytes };
                triggers.push(record.read(found)?);
            }
        }
        Ok(triggers)
    }
}

struct Record<'a> {
    list: List,
    index: u32,
    start: usize,
    bytes: &'a [u8],
}

impl Record<'_> {
    fn read(&self, found: &mut References) -> Result<Trigger> {
        let flags = u32_at(self.bytes, FLAGS_AT).unwrap_or(0);
        if flags & TRIGGER_SCRAMBLED != 0 {
            found.unreadable = Some(*self.list.section());
            return Ok(Trigger::default());
        }
        let owners = &self.bytes[OWNERS_AT..OWNERS_AT + OWNER_COUNT];
        let owners = owners.iter().rfold(0, |set, &owns| set << 1 | u32::from(owns != 0));
        let runs = owners != 0 && flags & TRIGGER_DISABLED == 0;
        let mut trigger = Trigger { owners, comment: 0 };
        found.has_eud_triggers |= self.list == List::Triggers && self.has_eud_condition();

        let mut ended = false;
        let (actions, _) = self.bytes[ACTIONS_AT..FLAGS_AT].as_chunks::<ACTION_BYTES>();
        for (slot, fields) in actions.iter().enumerate() {
            let action = Action { list: self.list, slot: slot as u8, code: fields[26] };
            let enabled = fields[28] & STEP_DISABLED == 0;
            // The game tests the disabled bit first, so a disabled empty action ends nothing.
            ended |= enabled && action.code == 0;
            if action.code == SET_DEATHS && self.list == List::Triggers && !ended {
                found.has_eud_triggers |= is_eud_address(u32_at(fields, 16), u16_at(fields, 24));
            }
            let Some(signature) = action.signature() else { continue };
            let sound = signature.plays_sound.then_some(UseKind::SoundPath);
            for (kind, at) in [(signature.text, TEXT_ID_AT), (sound, SOUND_ID_AT)] {
                let (Some(kind), Some(id)) = (kind, u32_at(fields, at)) else { continue };
                let is_comment = kind == UseKind::Comment;
                let reference = Use {
                    id,
                    kind,
                    index: self.index,
                    action: Some(action),
                    in_game: runs && enabled && !is_comment,
                    field_at: self.start + ACTIONS_AT + slot * ACTION_BYTES + at,
                    field_bytes: 4,
                };
                if is_comment && !ended && trigger.comment == 0 {
                    trigger.comment = id;
                } else if !is_comment && id > u32::from(u16::MAX) {
                    // 1.16.1 looks up the low 16 bits.
                    found.pin(id & 0xFFFF);
                }
                // The game stops before an action behind the end, but Chkdraft still shows it.
                match (ended, is_comment) {
                    (false, _) => found.add(reference)?,
                    (true, true) => found.add_leftover_comment(reference)?,
                    (true, false) => found.pin(id),
                }
            }
        }
        Ok(trigger)
    }

    fn has_eud_condition(&self) -> bool {
        let (conditions, _) = self.bytes[..ACTIONS_AT].as_chunks::<CONDITION_BYTES>();
        conditions
            .iter()
            .take_while(|fields| fields[15] != 0 || fields[17] & STEP_DISABLED != 0)
            .any(|fields| {
                fields[15] == DEATHS && is_eud_address(u32_at(fields, 4), u16_at(fields, 12))
            })
    }
}

/// A death counter beyond the real players or units is an address elsewhere in the game's memory.
fn is_eud_address(player: Option<u32>, unit: Option<u16>) -> bool {
    player > Some(26) || unit > Some(232)
}
