//! A scenario's sections and a trigger's record, as bytes.

#[derive(Clone, Default)]
pub struct Sections(pub Vec<([u8; 4], Vec<u8>)>);

impl Sections {
    pub fn with(mut self, name: &[u8; 4], body: impl Into<Vec<u8>>) -> Self {
        self.0.push((*name, body.into()));
        self
    }

    /// Gives the sections that the game loads in this version, apart from those with the tiles, the
    /// strings and their uses. They have the right sizes, and not what a game would need in them.
    pub fn of_settings(version: u16) -> Self {
        let common = [
            (b"VCOD", 1040),
            (b"OWNR", 12),
            (b"ERA ", 2),
            (b"SIDE", 12),
            (b"PUNI", 5700),
            (b"UNIT", 0),
            (b"THG2", 0),
            (b"MASK", 64 * 64),
            (b"UPRP", 1280),
        ];
        let original =
            [(b"UNIS", 4048), (b"UPGS", 598), (b"TECS", 216), (b"UPGR", 1748), (b"PTEC", 912)];
        let brood_war = [(b"UPGx", 794), (b"TECx", 396), (b"PUPx", 2318), (b"PTEx", 1672)];
        let own = if version < 205 { &original[..] } else { &brood_war };
        let mut sections =
            Self::default().with(b"DIM ", [64, 0, 64, 0]).with(b"COLR", [0, 1, 2, 3, 4, 5, 6, 7]);
        for &(name, len) in common.iter().chain(own) {
            sections = sections.with(name, vec![0; len]);
        }
        sections
    }

    pub fn without(mut self, name: &[u8; 4]) -> Self {
        self.0.retain(|(found, _)| found != name);
        self
    }

    pub fn body(&mut self, name: &[u8; 4]) -> &mut Vec<u8> {
        &mut self.0.iter_mut().find(|(found, _)| found == name).expect("the section is there").1
    }

    pub fn bytes(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        for (name, body) in &self.0 {
            bytes.extend(header(name, body.len() as i32));
            bytes.extend(body);
        }
        bytes
    }

    /// Of a scenario that plays no tricks.
    pub fn parse(mut bytes: &[u8]) -> Self {
        let mut sections = Self::default();
        while let Some((&[a, b, c, d, len @ ..], rest)) = bytes.split_first_chunk::<8>() {
            let (body, rest) = rest.split_at(u32::from_le_bytes(len) as usize);
            (sections, bytes) = (sections.with(&[a, b, c, d], body), rest);
        }
        sections
    }
}

pub fn header(name: &[u8; 4], len: i32) -> Vec<u8> {
    [*name, len.to_le_bytes()].concat()
}

pub fn put(bytes: &mut [u8], at: usize, value: &[u8]) {
    bytes[at..at + value.len()].copy_from_slice(value);
}

/// A count, offsets of `width` bytes and the text. An offset too large for its field wraps.
pub fn table(
    width: usize,
    slots: usize,
    offsets: impl Iterator<Item = usize>,
    text: &[u8],
) -> Vec<u8> {
    let words = [slots].into_iter().chain(offsets);
    words
        .flat_map(|word| word.to_le_bytes().into_iter().take(width))
        .chain(text.iter().copied())
        .collect()
}

/// Owned by player 1, with the condition Always.
#[derive(Clone)]
pub struct Trigger {
    pub bytes: Vec<u8>,
    pub actions: usize,
}

impl Trigger {
    pub const BRIEFING_TEXT: u8 = 3;
    pub const PLAY_WAV: u8 = 8;
    pub const DISPLAY_TEXT: u8 = 9;
    pub const NEXT_SCENARIO: u8 = 41;
    pub const COMMENT: u8 = 47;
    pub const OWNERS_AT: usize = 2372;

    pub fn new() -> Self {
        let mut bytes = vec![0; 2400];
        (bytes[15], bytes[Self::OWNERS_AT]) = (22, 1);
        Self { bytes, actions: 0 }
    }

    /// Returns the action's 32 bytes.
    pub fn push(&mut self, code: u8, id: u32) -> &mut [u8] {
        let action = &mut self.bytes[320 + 32 * self.actions..][..32];
        self.actions += 1;
        put(action, if code == Self::PLAY_WAV { 8 } else { 4 }, &id.to_le_bytes());
        action[26] = code;
        action
    }

    /// Makes a trigger whose condition is that so many seconds have passed.
    pub fn waiting(seconds: u32) -> Self {
        let mut trigger = Self::new();
        trigger.bytes[15] = 12;
        put(&mut trigger.bytes, 8, &seconds.to_le_bytes());
        trigger
    }

    /// Disabled and without a condition, as CtrigAsm writes those that hold its text.
    pub fn holder() -> Self {
        let mut trigger = Self::new();
        (trigger.bytes[15], trigger.bytes[2368]) = (0, 0x08);
        trigger
    }

    /// Writes the string table's pointer.
    pub fn eud() -> Self {
        Self::writing(0x59_93D4)
    }

    /// Deaths of the player whose counter would lie at this address.
    pub fn reading(address: u32) -> Self {
        let mut trigger = Self::new();
        trigger.bytes[15] = 15;
        put(&mut trigger.bytes, 4, &player_at(address));
        trigger
    }

    /// Set Deaths for the player whose counter would lie at this address.
    pub fn writing(address: u32) -> Self {
        let mut trigger = Self::new();
        put(trigger.push(45, 0), 16, &player_at(address));
        trigger
    }
}

fn player_at(address: u32) -> [u8; 4] {
    (address.wrapping_sub(0x58_A364) / 4).to_le_bytes()
}
