//! The walk from one section header to the next shows whether the scenario is whole.

use std::collections::BTreeSet;
use std::fmt;
use std::ops::Range;

use crate::bytes::ByteSource;
use crate::error::Result;
use crate::limits::Limit;

pub type Name = [u8; 4];
pub const HEADER_BYTES: usize = 8;

pub fn section_label(name: Name) -> String {
    name.trim_ascii().escape_ascii().to_string()
}

/// Editors write these sections. The first nine hold string ids.
const KNOWN: [&Name; 42] = [
    b"SPRP", b"FORC", b"UNIS", b"UNIx", b"MRGN", b"SWNM", b"WAV ", b"TRIG", b"MBRF", b"STR ",
    b"STRx", b"VER ", b"ERA ", b"DIM ", b"MTXM", b"CRGB", b"TYPE", b"IVER", b"IVE2", b"VCOD",
    b"IOWN", b"OWNR", b"SIDE", b"PUNI", b"UPGR", b"PTEC", b"UNIT", b"ISOM", b"TILE", b"DD2 ",
    b"THG2", b"MASK", b"UPRP", b"UPUS", b"UPGS", b"TECS", b"COLR", b"PUPx", b"PTEx", b"UPGx",
    b"TECx", b"KSTR",
];
pub const HOLD_IDS: &[&Name] = KNOWN.split_at(9).0;

/// Gives a section as it lies in a scenario.
pub fn section_bytes(name: &Name, body: &[u8]) -> Vec<u8> {
    [name.as_slice(), &(body.len() as u32).to_le_bytes(), body].concat()
}

#[derive(Clone, Debug)]
pub struct Section {
    pub name: Name,
    /// The range ends early if the scenario does.
    pub body: Range<usize>,
    pub declared_len: usize,
}

impl Section {
    pub fn is_whole(&self) -> bool {
        self.body.len() == self.declared_len
    }
}

pub struct Sections {
    /// Each of [`KNOWN`] has its copies here.
    copies: [Vec<Section>; KNOWN.len()],
    /// Some name was one that editors write, so this is a scenario.
    pub recognised: bool,
    /// A negative length sent the walk backward, so sections may share bytes.
    pub stacked: bool,
    /// A section that runs past the end of the scenario, if editors write one of its name.
    pub overrun: Option<Section>,
    /// From here on, nothing but zeros follows the last section.
    pub zeros_from: Option<usize>,
}

impl Sections {
    pub fn walk(source: &mut dyn ByteSource) -> Result<Self> {
        let mut sections = Self {
            copies: std::array::from_fn(|_| Vec::new()),
            recognised: false,
            stacked: false,
            overrun: None,
            zeros_from: None,
        };
        // Every loop has a backward jump in it, so the other sections need not be remembered.
        let mut visited = BTreeSet::new();
        let mut header = Vec::new();
        let (mut at, mut walked) = (0, 0);
        while source.len().saturating_sub(at) >= HEADER_BYTES {
            walked += 1;
            Limit::Sections.check(walked)?;
            header.clear();
            source.append(at..at + HEADER_BYTES, &mut header)?;
            let &[name, length] = header.as_chunks().0 else { break };
            sections.note_zeros(at, &header);
            let length = i32::from_le_bytes(length);
            if (length < 0 || KNOWN.contains(&&name)) && !visited.insert(at) {
                break;
            }
            let start = at + HEADER_BYTES;
            match usize::try_from(length) {
                Ok(declared_len) => {
                    let body = start..source.len().min(start.saturating_add(declared_len));
                    sections.note(Section { name, body, declared_len });
                }
                Err(_) => sections.stacked = true,
            }
            let Some(next) = start.checked_add_signed(length as isize) else { break };
            at = next;
        }
        if (1..HEADER_BYTES).contains(&source.len().saturating_sub(at)) {
            sections.note_zeros(at, &source.read(at..source.len())?);
        }
        Ok(sections)
    }

    fn note_zeros(&mut self, at: usize, header: &[u8]) {
        let is_blank = header.iter().all(|&byte| byte == 0);
        self.zeros_from = is_blank.then(|| self.zeros_from.unwrap_or(at));
    }

    fn note(&mut self, section: Section) {
        let Some(index) = known_index(&section.name) else { return };
        self.recognised = true;
        if !section.is_whole() {
            self.overrun = Some(section.clone());
        }
        self.copies[index].push(section);
    }

    /// Lists every copy of a section, in the order in which the game meets them.
    pub fn named(&self, name: &Name) -> impl DoubleEndedIterator<Item = &Section> {
        known_index(name).map_or(&[][..], |index| &self.copies[index]).iter()
    }
}

fn known_index(name: &Name) -> Option<usize> {
    KNOWN.iter().position(|known| *known == name)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Incomplete {
    Cut(Name),
    /// The room was reserved, and only zeros stand where this section's end should.
    Zeroed(Name),
    Missing(Name),
}

impl Incomplete {
    /// Protectors end a map with a broken second copy of a section, so only a sole copy counts.
    pub(super) fn find(source: &mut dyn ByteSource, sections: &Sections) -> Result<Option<Self>> {
        let mut sole_copies = HOLD_IDS.iter().filter_map(|name| {
            let mut copies = sections.named(name);
            copies.next().filter(|_| copies.next().is_none())
        });
        let last =
            sole_copies.find(|copy| !copy.is_whole() || Some(copy.body.end) == sections.zeros_from);
        if let Some(copy) = last {
            if !copy.is_whole() {
                return Ok(Some(Self::Cut(copy.name)));
            }
            if source.read(copy.body.end - 1..copy.body.end)? == [0] {
                return Ok(Some(Self::Zeroed(copy.name)));
            }
        }
        // A map may lack TRIG, but not where zeros stand in its place.
        let needed = [b"SPRP", b"FORC"].into_iter().chain(sections.zeros_from.map(|_| b"TRIG"));
        let mut missing = needed.filter(|name| sections.named(name).next().is_none());
        Ok(missing.next().map(|name| Self::Missing(*name)))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd)]
pub struct Version(pub u16);

impl Version {
    pub const ORIGINAL: Self = Self(59);
    pub const HYBRID: Self = Self(63);
    pub const REMASTERED_HYBRID: Self = Self(64);
    pub const BROOD_WAR: Self = Self(205);
    pub const REMASTERED: Self = Self(206);

    /// Only then does the game use STRx.
    pub fn is_remastered(self) -> bool {
        matches!(self, Self::REMASTERED_HYBRID | Self::REMASTERED)
    }

    /// Gives the version that has the same sections and that 1.16.1 knows.
    pub fn for_classic(self) -> Self {
        match self {
            Self::REMASTERED_HYBRID => Self::HYBRID,
            Self::REMASTERED => Self::BROOD_WAR,
            _ => self,
        }
    }

    /// Gives the version that has the same sections and may use STRx.
    pub fn for_strx(self) -> Option<Self> {
        match self {
            Self::HYBRID | Self::REMASTERED_HYBRID => Some(Self::REMASTERED_HYBRID),
            Self::BROOD_WAR | Self::REMASTERED => Some(Self::REMASTERED),
            _ => None,
        }
    }
}

impl fmt::Display for Version {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
