//! A scenario is a row of sections. Each header has a name, and a length that leads to the next.

use std::collections::BTreeSet;
use std::ops::Range;

use crate::bytes::ByteSource;
use crate::error::Result;
use crate::limits::Limit;

pub type SectionName = [u8; 4];
pub const HEADER_BYTES: usize = 8;

pub fn section_label(name: SectionName) -> String {
    name.trim_ascii().escape_ascii().to_string()
}

/// Editors write these sections. The first nine hold string ids.
const KNOWN: [&SectionName; 42] = [
    b"SPRP", b"FORC", b"UNIS", b"UNIx", b"MRGN", b"SWNM", b"WAV ", b"TRIG", b"MBRF", b"STR ",
    b"STRx", b"VER ", b"ERA ", b"DIM ", b"MTXM", b"CRGB", b"TYPE", b"IVER", b"IVE2", b"VCOD",
    b"IOWN", b"OWNR", b"SIDE", b"PUNI", b"UPGR", b"PTEC", b"UNIT", b"ISOM", b"TILE", b"DD2 ",
    b"THG2", b"MASK", b"UPRP", b"UPUS", b"UPGS", b"TECS", b"COLR", b"PUPx", b"PTEx", b"UPGx",
    b"TECx", b"KSTR",
];
pub const HOLD_IDS: &[&SectionName] = KNOWN.split_at(9).0;

/// Gives a section as it lies in a scenario.
pub fn section_bytes(name: &SectionName, body: &[u8]) -> Vec<u8> {
    [name.as_slice(), &(body.len() as u32).to_le_bytes(), body].concat()
}

#[derive(Clone, Debug)]
pub struct Section {
    pub name: SectionName,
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
    /// Each name in [`KNOWN`] has its copies here.
    copies: [Vec<Section>; KNOWN.len()],
    /// Some name was one that editors write, so this is a scenario.
    pub recognised: bool,
    /// A negative length sent the walk backward, so sections may share bytes.
    pub stacked: bool,
    /// This section has a known name, and runs past the end of the scenario.
    pub overrun: Option<Section>,
    /// From here on, nothing but zeros follows the last section.
    pub zeros_from: Option<usize>,
}

impl Sections {
    pub fn walk(scenario: &mut dyn ByteSource) -> Result<Self> {
        let mut sections = Self {
            copies: std::array::from_fn(|_| Vec::new()),
            recognised: false,
            stacked: false,
            overrun: None,
            zeros_from: None,
        };
        // The walk ends where it comes round again. Every circle has a backward jump in it, and
        // only known sections are noted, so no other header need be remembered.
        let mut visited = BTreeSet::new();
        let mut header = Vec::new();
        let mut at = 0;
        let mut walked = 0;
        while scenario.len().saturating_sub(at) >= HEADER_BYTES {
            walked += 1;
            Limit::Sections.check(walked)?;
            header.clear();
            scenario.append(at..at + HEADER_BYTES, &mut header)?;
            let &[name, length] = header.as_chunks().0 else { break };
            sections.note_zeros(at, &header);

            let length = i32::from_le_bytes(length);
            if length < 0 || KNOWN.contains(&&name) {
                let is_first_visit = visited.insert(at);
                if !is_first_visit {
                    break;
                }
            }

            let start = at + HEADER_BYTES;
            match usize::try_from(length) {
                Ok(declared_len) => {
                    let body = start..scenario.len().min(start.saturating_add(declared_len));
                    sections.note(Section { name, body, declared_len });
                }
                Err(_) => sections.stacked = true,
            }
            let Some(next) = start.checked_add_signed(length as isize) else { break };
            at = next;
        }

        if (1..HEADER_BYTES).contains(&scenario.len().saturating_sub(at)) {
            sections.note_zeros(at, &scenario.read(at..scenario.len())?);
        }
        Ok(sections)
    }

    fn note_zeros(&mut self, at: usize, header: &[u8]) {
        if header.iter().any(|&byte| byte != 0) {
            self.zeros_from = None;
        } else if self.zeros_from.is_none() {
            self.zeros_from = Some(at);
        }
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
    pub fn named(&self, name: &SectionName) -> &[Section] {
        match known_index(name) {
            Some(index) => &self.copies[index],
            None => &[],
        }
    }

    pub fn count(&self, name: &SectionName) -> usize {
        self.named(name).len()
    }

    pub fn has(&self, name: &SectionName) -> bool {
        self.count(name) > 0
    }

    /// Finds the last copy that has at least `len` bytes. The game passes over shorter ones.
    pub fn last_holding(&self, name: &SectionName, len: usize) -> Option<&Section> {
        self.named(name).iter().rfind(|copy| copy.body.len() >= len)
    }

    /// Says where the first `len` bytes of that copy lie.
    pub fn first_bytes_of(&self, name: &SectionName, len: usize) -> Option<Range<usize>> {
        let start = self.last_holding(name, len)?.body.start;
        Some(start..start + len)
    }
}

fn known_index(name: &SectionName) -> Option<usize> {
    KNOWN.iter().position(|known| *known == name)
}
