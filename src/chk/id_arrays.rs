//! Outside triggers, the uses of strings lie in arrays at fixed positions.

use std::ops::RangeInclusive;

use super::references::References;
use super::sections::{Section, SectionName, Sections};
use super::{Index, StringId, Use, UseKind, UseKinds, Version, units};
use crate::bytes::{ByteSource, u16_at, u32_at};
use crate::error::Result;

/// An array has `count` ids of `bytes` each. They start at `first` in the section, `stride` apart.
struct IdArray {
    section: &'static SectionName,
    valid_len: RangeInclusive<usize>,
    kind: UseKind,
    first: usize,
    stride: usize,
    count: usize,
    bytes: u8,
}

/// No size is wrong for a section that the game never loads.
const ANY_LEN: RangeInclusive<usize> = 0..=usize::MAX;

const UNITS: usize = units::COUNT;

#[rustfmt::skip]
const ID_ARRAYS: [IdArray; 8] = [
    IdArray { section: b"SPRP", valid_len: 4..=4,       kind: UseKind::MapTitle,       first: 0,    stride: 2,  count: 1,     bytes: 2 },
    IdArray { section: b"SPRP", valid_len: 4..=4,       kind: UseKind::MapDescription, first: 2,    stride: 2,  count: 1,     bytes: 2 },
    IdArray { section: b"FORC", valid_len: 0..=20,      kind: UseKind::ForceName,      first: 8,    stride: 2,  count: 4,     bytes: 2 },
    IdArray { section: b"UNIS", valid_len: 4048..=4048, kind: UseKind::UnitName,       first: 3192, stride: 2,  count: UNITS, bytes: 2 },
    IdArray { section: b"UNIx", valid_len: 4168..=4168, kind: UseKind::UnitName,       first: 3192, stride: 2,  count: UNITS, bytes: 2 },
    IdArray { section: b"MRGN", valid_len: 0..=5100,    kind: UseKind::LocationName,   first: 16,   stride: 20, count: 255,   bytes: 2 },
    IdArray { section: b"SWNM", valid_len: ANY_LEN,     kind: UseKind::SwitchName,     first: 0,    stride: 4,  count: 256,   bytes: 4 },
    IdArray { section: b"WAV ", valid_len: ANY_LEN,     kind: UseKind::SoundPath,      first: 0,    stride: 4,  count: 512,   bytes: 4 },
];

pub fn read(
    scenario: &mut dyn ByteSource,
    sections: &Sections,
    version: Option<Version>,
    references: &mut References,
) -> Result<()> {
    for array in &ID_ARRAYS {
        let copies = sections.named(array.section);
        if copies.len() > 1 {
            references.has_repeated_section = true;
        }
        if !copies.iter().all(|copy| array.is_valid(copy)) {
            references.unreadable = Some(*array.section);
        }
        let last_valid = copies.iter().rfind(|copy| array.is_valid(copy));
        if let Some(copy) = last_valid.or(copies.last()) {
            array.read(scenario, copy, version, references)?;
        }
    }
    Ok(())
}

impl IdArray {
    fn is_valid(&self, copy: &Section) -> bool {
        copy.is_whole() && self.valid_len.contains(&copy.body.len())
    }

    fn is_read_by_game(&self, version: Option<Version>) -> bool {
        match self.section {
            b"UNIS" => version.is_none_or(|version| version < Version::BROOD_WAR),
            b"WAV " => false,
            _ => !UseKinds::EDITOR_ONLY.contains(self.kind),
        }
    }

    fn id_at(&self, body: &[u8], at: usize) -> Option<StringId> {
        let id = if self.bytes == 2 { u16_at(body, at)?.into() } else { u32_at(body, at)? };
        Some(StringId(id))
    }

    fn read(
        &self,
        scenario: &mut dyn ByteSource,
        copy: &Section,
        version: Option<Version>,
        references: &mut References,
    ) -> Result<()> {
        let len = copy.body.len().min(self.first + self.stride * self.count);
        let body = scenario.read(copy.body.start..copy.body.start + len)?;
        let is_read_by_game = self.is_read_by_game(version);
        for index in 0..self.count {
            let at = self.first + self.stride * index;
            let Some(id) = self.id_at(&body, at) else { break };
            // The units' section starts with a byte for each, which is set if it uses its defaults.
            let uses_defaults = self.kind == UseKind::UnitName && body[index] != 0;
            references.add(Use {
                id,
                kind: self.kind,
                index: Index(index as u32),
                action: None,
                in_game: is_read_by_game && !uses_defaults,
                field_at: copy.body.start + at,
                field_bytes: self.bytes,
            })?;
        }
        Ok(())
    }
}
