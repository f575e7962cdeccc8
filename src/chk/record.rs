//! A trigger's record has 16 conditions, 64 actions, its flags and its owners.

use super::uses::StringId;
use crate::bytes::{u16_at, u32_at};

pub const RECORD_BYTES: usize = 2400;
const CONDITION_BYTES: usize = 20;
const ACTION_BYTES: usize = 32;
const ACTIONS_AT: usize = 320;
const FLAGS_AT: usize = 2368;
const OWNERS_AT: usize = 2372;
const OWNER_COUNT: usize = 27;

/// The game has no conditions and actions beyond these.
pub const LAST_CONDITION: u8 = 23;
pub const LAST_ACTION: u8 = 59;

/// The ids of players and of units are followed by those of groups, up to these.
pub const LAST_PLAYER_GROUP: u32 = 26;
pub const LAST_UNIT_GROUP: u16 = 232;

const TRIGGER_DISABLED: u32 = 0x08;
const TRIGGER_SCRAMBLED: u32 = 1 << 31;
const STEP_DISABLED: u8 = 0x02;
/// A condition or an action ends with these bytes if its bit mask is switched on.
const MASK_MARKER: &[u8] = b"SC";

/// Holds the hashes of all of a trigger that is not text.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct TriggerLogic {
    /// This hash covers the trigger's owners too.
    pub conditions: u32,
    pub actions: u32,
}

#[derive(Clone, Copy)]
pub struct Record<'a>(pub &'a [u8; RECORD_BYTES]);

impl<'a> Record<'a> {
    fn has_flag(self, flag: u32) -> bool {
        u32_at(self.0, FLAGS_AT).is_some_and(|flags| flags & flag != 0)
    }

    pub fn is_disabled(self) -> bool {
        self.has_flag(TRIGGER_DISABLED)
    }

    /// The freeze protector scrambles a record, and marks it so.
    pub fn is_scrambled(self) -> bool {
        self.has_flag(TRIGGER_SCRAMBLED)
    }

    /// Gives a bit for each of the 27 players and groups.
    pub fn owners(self) -> u32 {
        let owners = &self.0[OWNERS_AT..OWNERS_AT + OWNER_COUNT];
        let mut set = 0;
        for (bit, &owns) in owners.iter().enumerate() {
            if owns != 0 {
                set |= 1 << bit;
            }
        }
        set
    }

    /// Anchors hold these hashes, so what goes in never changes. It leaves out the flags that
    /// editors set for themselves.
    pub fn logic(self, list: TriggerList) -> TriggerLogic {
        let mut conditions = crc32fast::Hasher::new_with_initial(list as u32);
        conditions.update(&self.owners().to_le_bytes());
        for fields in self.listed_conditions() {
            conditions.update(&fields.0[..ConditionFields::FLAGS_AT]);
        }

        let mut actions = crc32fast::Hasher::new_with_initial(list as u32);
        for fields in self.listed_actions() {
            let mut bytes = *fields.bytes;
            bytes[ActionFields::TEXT_AT..ActionFields::SOUND_AT + usize::from(IdField::BYTES)]
                .fill(0);
            actions.update(&bytes[..ActionFields::FLAGS_AT]);
        }
        TriggerLogic { conditions: conditions.finalize(), actions: actions.finalize() }
    }

    /// Says whether a Deaths or a Set Deaths that can run has a bit mask, which came with
    /// Remastered.
    pub fn has_mask(self) -> bool {
        self.listed_conditions().any(ConditionFields::has_mask)
            || self.listed_actions().any(ActionFields::has_mask)
    }

    /// Says whether a Deaths or a Set Deaths in front of its list's end is an EUD.
    pub fn is_eud(self) -> bool {
        let mut read = self.listed_conditions().filter_map(ConditionFields::counter);
        let mut written = self.listed_actions().filter_map(ActionFields::counter);
        read.any(DeathCounter::is_eud) || written.any(DeathCounter::is_eud)
    }

    /// Says whether a condition or an action that can run has a type which 1.16.1 would crash on.
    pub fn has_unknown_type(self) -> bool {
        if self.is_disabled() {
            return false;
        }
        self.listed_conditions().any(|it| it.code() > LAST_CONDITION && it.is_enabled())
            || self.listed_actions().any(|it| it.code() > LAST_ACTION && it.is_enabled())
    }

    /// The game stops at the end of the list, whatever stands behind it.
    pub fn listed_conditions(self) -> impl Iterator<Item = ConditionFields<'a>> {
        self.conditions().take_while(|fields| !fields.ends_list())
    }

    pub fn listed_actions(self) -> impl Iterator<Item = ActionFields<'a>> {
        self.actions().take_while(|fields| !fields.ends_list())
    }

    pub fn conditions(self) -> impl Iterator<Item = ConditionFields<'a>> {
        self.0[..ACTIONS_AT].as_chunks().0.iter().map(ConditionFields)
    }

    pub fn actions(self) -> impl Iterator<Item = ActionFields<'a>> {
        let actions = self.0[ACTIONS_AT..FLAGS_AT].as_chunks().0;
        (0..).zip(actions).map(|(slot, bytes)| ActionFields { slot, bytes })
    }
}

/// A Deaths condition reads a counter, and a Set Deaths action writes one.
#[derive(Clone, Copy)]
pub struct DeathCounter {
    pub player: u32,
    pub unit: u16,
}

impl DeathCounter {
    fn at(bytes: &[u8], player_at: usize, unit_at: usize) -> Option<Self> {
        Some(Self { player: u32_at(bytes, player_at)?, unit: u16_at(bytes, unit_at)? })
    }

    /// Beyond the real players or units, it is an address elsewhere in the game's memory.
    fn is_eud(self) -> bool {
        self.player > LAST_PLAYER_GROUP || self.unit > LAST_UNIT_GROUP
    }
}

#[derive(Clone, Copy)]
pub struct ConditionFields<'a>(&'a [u8; CONDITION_BYTES]);

impl ConditionFields<'_> {
    const PLAYER_AT: usize = 4;
    const UNIT_AT: usize = 12;
    const CODE_AT: usize = 15;
    const FLAGS_AT: usize = 17;
    const DEATHS: u8 = 15;

    pub fn code(self) -> u8 {
        self.0[Self::CODE_AT]
    }

    /// The game tests the disabled bit first, so a disabled empty condition ends nothing.
    pub fn ends_list(self) -> bool {
        self.code() == 0 && self.is_enabled()
    }

    fn is_enabled(self) -> bool {
        self.0[Self::FLAGS_AT] & STEP_DISABLED == 0
    }

    pub fn counter(self) -> Option<DeathCounter> {
        if self.code() != Self::DEATHS {
            return None;
        }
        DeathCounter::at(self.0, Self::PLAYER_AT, Self::UNIT_AT)
    }

    fn has_mask(self) -> bool {
        self.0.ends_with(MASK_MARKER) && self.is_enabled() && self.counter().is_some()
    }
}

#[derive(Clone, Copy)]
pub struct ActionFields<'a> {
    pub slot: u8,
    bytes: &'a [u8; ACTION_BYTES],
}

pub struct IdField {
    pub id: StringId,
    /// The field lies here in the record.
    pub at: usize,
}

impl IdField {
    pub const BYTES: u8 = 4;
}

impl ActionFields<'_> {
    const TEXT_AT: usize = 4;
    const SOUND_AT: usize = 8;
    const PLAYER_AT: usize = 16;
    const UNIT_AT: usize = 24;
    const CODE_AT: usize = 26;
    const FLAGS_AT: usize = 28;
    const SET_DEATHS: u8 = 45;

    pub fn code(self) -> u8 {
        self.bytes[Self::CODE_AT]
    }

    pub fn is_enabled(self) -> bool {
        self.bytes[Self::FLAGS_AT] & STEP_DISABLED == 0
    }

    pub fn ends_list(self) -> bool {
        self.code() == 0 && self.is_enabled()
    }

    pub fn counter(self) -> Option<DeathCounter> {
        if self.code() != Self::SET_DEATHS {
            return None;
        }
        DeathCounter::at(self.bytes, Self::PLAYER_AT, Self::UNIT_AT)
    }

    fn has_mask(self) -> bool {
        self.bytes.ends_with(MASK_MARKER) && self.is_enabled() && self.counter().is_some()
    }

    pub fn text(self) -> IdField {
        self.id_at(Self::TEXT_AT)
    }

    pub fn sound(self) -> IdField {
        self.id_at(Self::SOUND_AT)
    }

    fn id_at(self, at: usize) -> IdField {
        let id = StringId(u32_at(self.bytes, at).unwrap_or(0));
        IdField { id, at: ACTIONS_AT + usize::from(self.slot) * ACTION_BYTES + at }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum TriggerList {
    Triggers,
    Briefings,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TriggerAction {
    pub list: TriggerList,
    /// The slot counts the trigger's actions, from 0.
    pub slot: u8,
    pub code: u8,
}

/// A signature says what an action's two id fields mean. An action without one may hold junk there.
pub struct Signature {
    name: &'static str,
    pub text: Option<TextRole>,
    pub plays_sound: bool,
}

impl Signature {
    fn silent(name: &'static str, text: TextRole) -> Self {
        Self { name, text: Some(text), plays_sound: false }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum TextRole {
    Shown,
    NextScenario,
    Comment,
}

impl TriggerAction {
    /// Gives the name that the editors show, which is in English for Korean makers too.
    pub fn name(self) -> &'static str {
        self.signature().map_or("", |signature| signature.name)
    }

    pub(super) fn signature(self) -> Option<Signature> {
        use TextRole::{Comment, NextScenario, Shown};
        use TriggerList::{Briefings, Triggers};
        Some(match (self.list, self.code) {
            (Triggers, 7) | (Briefings, 8) => {
                Signature { name: "Transmission", text: Some(Shown), plays_sound: true }
            }
            (Triggers, 8) | (Briefings, 2) => {
                Signature { name: "Play WAV", text: None, plays_sound: true }
            }
            (Triggers, 9) => Signature::silent("Display Text Message", Shown),
            (Triggers, 12) => Signature::silent("Set Mission Objectives", Shown),
            (Triggers, 17..=21) => Signature::silent("Leaderboard", Shown),
            (Triggers, 33..=37) => Signature::silent("Leaderboard Goal", Shown),
            (Triggers, 41) => Signature::silent("Set Next Scenario", NextScenario),
            (Triggers, 47) => Signature::silent("Comment", Comment),
            (Briefings, 3) => Signature::silent("Text Message", Shown),
            (Briefings, 4) => Signature::silent("Mission Objectives", Shown),
            _ => return None,
        })
    }
}
