//! The fields of a trigger's record: 16 conditions, 64 actions, its flags and its owners.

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

const STEP_DISABLED: u8 = 0x02;
/// The last two bytes of a condition or an action that has its bit mask switched on.
const MASK_MARKER: &[u8] = b"SC";

#[derive(Clone, Copy)]
pub struct Record<'a>(pub &'a [u8; RECORD_BYTES]);

impl<'a> Record<'a> {
    fn has_flag(self, flag: u32) -> bool {
        u32_at(self.0, FLAGS_AT).is_some_and(|flags| flags & flag != 0)
    }

    pub fn is_disabled(self) -> bool {
        self.has_flag(0x08)
    }

    /// By the freeze protector.
    pub fn is_scrambled(self) -> bool {
        self.has_flag(1 << 31)
    }

    /// A bit for each of the 27 players and groups.
    pub fn owners(self) -> u32 {
        let owners = &self.0[OWNERS_AT..OWNERS_AT + OWNER_COUNT];
        owners.iter().rfold(0, |set, &owns| set << 1 | u32::from(owns != 0))
    }

    /// Hashes all that is not text: the owners and conditions, and then the actions. Anchors hold
    /// these, so what goes in never changes. It leaves out the flags that editors set for themselves.
    pub fn logic(self, list: List) -> [u32; 2] {
        let [mut conditions, mut actions] =
            [(); 2].map(|()| crc32fast::Hasher::new_with_initial(list as u32));
        conditions.update(&self.owners().to_le_bytes());
        for fields in self.listed_conditions() {
            conditions.update(&fields.0[..ConditionFields::FLAGS_AT]);
        }
        for fields in self.listed_actions() {
            let mut bytes = *fields.bytes;
            bytes[ActionFields::TEXT_AT..ActionFields::SOUND_AT + 4].fill(0);
            actions.update(&bytes[..ActionFields::FLAGS_AT]);
        }
        [conditions.finalize(), actions.finalize()]
    }

    /// Whether a Deaths or a Set Deaths that can run has a bit mask, which came with Remastered.
    pub fn has_mask(self) -> bool {
        let mut conditions = self.listed_conditions();
        let mut actions = self.listed_actions();
        conditions
            .any(|it| it.0.ends_with(MASK_MARKER) && it.is_enabled() && it.counter().is_some())
            || actions.any(|it| {
                it.bytes.ends_with(MASK_MARKER) && it.is_enabled() && it.counter().is_some()
            })
    }

    /// Whether a condition or an action that can run has a type which 1.16.1 would crash on.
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

/// The counter that a Deaths condition reads, or a Set Deaths action writes.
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
    pub fn is_eud(self) -> bool {
        self.player > 26 || self.unit > 232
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
        let counter = || DeathCounter::at(self.0, Self::PLAYER_AT, Self::UNIT_AT);
        (self.code() == Self::DEATHS).then(counter)?
    }
}

#[derive(Clone, Copy)]
pub struct ActionFields<'a> {
    pub slot: u8,
    bytes: &'a [u8; ACTION_BYTES],
}

/// A string id, and where it lies in the record.
pub struct IdField {
    pub id: StringId,
    pub at: usize,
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
        let counter = || DeathCounter::at(self.bytes, Self::PLAYER_AT, Self::UNIT_AT);
        (self.code() == Self::SET_DEATHS).then(counter)?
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

/// What an action's two id fields mean. Any other action may hold junk in them.
pub struct Signature {
    name: &'static str,
    pub text: Option<TextRole>,
    pub plays_sound: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum TextRole {
    Shown,
    NextScenario,
    Comment,
}

impl Action {
    /// As the editors show it, which is in English for Korean makers too.
    pub fn name(self) -> &'static str {
        self.signature().map_or("", |signature| signature.name)
    }

    pub(super) fn signature(self) -> Option<Signature> {
        use List::{Briefings, Triggers};
        let shown = Some(TextRole::Shown);
        let (name, text, plays_sound) = match (self.list, self.code) {
            (Triggers, 7) | (Briefings, 8) => ("Transmission", shown, true),
            (Triggers, 8) | (Briefings, 2) => ("Play WAV", None, true),
            (Triggers, 9) => ("Display Text Message", shown, false),
            (Triggers, 12) => ("Set Mission Objectives", shown, false),
            (Triggers, 17..=21) => ("Leaderboard", shown, false),
            (Triggers, 33..=37) => ("Leaderboard Goal", shown, false),
            (Triggers, 41) => ("Set Next Scenario", Some(TextRole::NextScenario), false),
            (Triggers, 47) => ("Comment", Some(TextRole::Comment), false),
            (Briefings, 3) => ("Text Message", shown, false),
            (Briefings, 4) => ("Mission Objectives", shown, false),
            _ => return None,
        };
        Some(Signature { name, text, plays_sound })
    }
}
