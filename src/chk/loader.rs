//! 1.16.1 refuses a map as Use Map Settings if it lacks one of these sections, or has any copy of
//! one in another size. The facts are those of Magnetar and OpenBW.

use super::Version;
use super::record::RECORD_BYTES;
use super::sections::{Section, SectionName, Sections, section_bytes, section_label};
use crate::lang::Lang;

pub const UNIT_BYTES: usize = 36;

const ORIGINAL: &[Version] = &[Version::ORIGINAL];
const BEFORE_BROOD_WAR: &[Version] = &[Version::ORIGINAL, Version::HYBRID];
const SINCE_HYBRID: &[Version] = &[Version::HYBRID, Version::BROOD_WAR];
const BROOD_WAR: &[Version] = &[Version::BROOD_WAR];
const ALL: &[Version] = &[Version::ORIGINAL, Version::HYBRID, Version::BROOD_WAR];

/// The string table is not among them, since every copy gets a new one.
const LOADED: [LoadedSection; 28] = [
    needed(b"VER ", SizeRule::Exactly(2), ALL),
    needed(b"DIM ", SizeRule::Exactly(4), ALL),
    needed(b"ERA ", SizeRule::Exactly(2), ALL),
    needed(b"OWNR", SizeRule::Exactly(12), ALL),
    needed(b"SIDE", SizeRule::Exactly(12), ALL),
    needed(b"SPRP", SizeRule::Exactly(4), ALL),
    needed(b"FORC", SizeRule::AtMost(20), ALL),
    needed(b"VCOD", SizeRule::Exactly(1040), ALL),
    needed(b"MTXM", SizeRule::AtMost(131_072), ALL),
    needed(b"MASK", SizeRule::Any, ALL),
    needed(b"THG2", SizeRule::Records(10), ALL),
    needed(b"UNIT", SizeRule::Records(UNIT_BYTES), ALL),
    needed(b"TRIG", SizeRule::Records(RECORD_BYTES), ALL),
    needed(b"PUNI", SizeRule::Exactly(5700), ALL),
    needed(b"UPRP", SizeRule::Exactly(1280), ALL),
    // One source asks for the smaller size, and a real map has the larger.
    needed(b"MRGN", SizeRule::Either(1280, 5100), ORIGINAL),
    needed(b"MRGN", SizeRule::Exactly(5100), SINCE_HYBRID),
    needed(b"UNIS", SizeRule::Exactly(4048), BEFORE_BROOD_WAR),
    needed(b"UPGS", SizeRule::Exactly(598), BEFORE_BROOD_WAR),
    needed(b"TECS", SizeRule::Exactly(216), BEFORE_BROOD_WAR),
    needed(b"UPGR", SizeRule::Exactly(1748), BEFORE_BROOD_WAR),
    needed(b"PTEC", SizeRule::Exactly(912), BEFORE_BROOD_WAR),
    needed(b"UNIx", SizeRule::Exactly(4168), BROOD_WAR).read_in(ALL),
    needed(b"UPGx", SizeRule::Exactly(794), BROOD_WAR).read_in(ALL),
    needed(b"TECx", SizeRule::Exactly(396), BROOD_WAR).read_in(ALL),
    needed(b"PUPx", SizeRule::Exactly(2318), BROOD_WAR).read_in(ALL),
    needed(b"PTEx", SizeRule::Exactly(1672), BROOD_WAR).read_in(ALL),
    needed(b"COLR", SizeRule::Exactly(8), BROOD_WAR),
];

struct LoadedSection {
    name: &'static SectionName,
    size: SizeRule,
    needed_in: &'static [Version],
    /// These versions load the section if it is there.
    read_in: &'static [Version],
}

const fn needed(
    name: &'static SectionName,
    size: SizeRule,
    versions: &'static [Version],
) -> LoadedSection {
    LoadedSection { name, size, needed_in: versions, read_in: versions }
}

impl LoadedSection {
    const fn read_in(self, versions: &'static [Version]) -> Self {
        Self { read_in: versions, ..self }
    }

    fn fault(&self, sections: &Sections, version: Version) -> Option<SectionFault> {
        if !self.read_in.contains(&version) {
            return None;
        }
        if self.needed_in.contains(&version) && !sections.has(self.name) {
            return Some(SectionFault::Absent(*self.name));
        }
        let wrong = sections.named(self.name).iter().find(|copy| !self.size.suits(copy))?;
        Some(SectionFault::WrongSize(*self.name, wrong.body.len()))
    }
}

#[derive(Clone, Copy)]
enum SizeRule {
    Exactly(usize),
    Either(usize, usize),
    AtMost(usize),
    /// The section is any number of records of this size.
    Records(usize),
    Any,
}

impl SizeRule {
    fn suits(self, section: &Section) -> bool {
        let len = section.body.len();
        let is_right = match self {
            Self::Exactly(size) => len == size,
            Self::Either(small, large) => len == small || len == large,
            Self::AtMost(size) => len <= size,
            Self::Records(size) => len.is_multiple_of(size),
            Self::Any => true,
        };
        is_right && section.is_whole()
    }
}

/// 1.16.1 refuses a map that has a fault, even a copy with STR and an older version.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SectionFault {
    Absent(SectionName),
    WrongSize(SectionName, usize),
    /// Neither 1.16.1 nor Remastered has this version.
    UnknownVersion(Version),
}

impl SectionFault {
    /// A copy mends this one, with [`standard_colours`].
    pub const NO_COLOURS: Self = Self::Absent(*b"COLR");

    pub(super) fn find(sections: &Sections, version: Option<Version>) -> Vec<Self> {
        let Some(version) = version.map(Version::for_classic) else {
            return vec![Self::Absent(*b"VER ")];
        };
        if !ALL.contains(&version) {
            return vec![Self::UnknownVersion(version)];
        }
        LOADED.iter().filter_map(|loaded| loaded.fault(sections, version)).collect()
    }

    pub fn section(self) -> String {
        match self {
            Self::Absent(name) | Self::WrongSize(name, _) => section_label(name),
            Self::UnknownVersion(_) => section_label(*b"VER "),
        }
    }

    /// Words several faults, with the absent sections together.
    pub fn list(faults: &[Self], lang: Lang) -> String {
        let mut absent_names = Vec::new();
        let mut other_words = Vec::new();
        for fault in faults {
            match fault {
                Self::Absent(_) => absent_names.push(fault.section()),
                _ => other_words.push(fault.words(lang)),
            }
        }

        let mut words = Vec::new();
        match &absent_names[..] {
            [] => {}
            [only] => words.push(absent(lang, only)),
            [first @ .., last] => words.push(none_of(lang, first.join(", "), last)),
        }
        words.extend(other_words);
        words.join(", ")
    }

    pub fn words(self, lang: Lang) -> String {
        match self {
            Self::Absent(_) => absent(lang, self.section()),
            Self::WrongSize(_, len) => wrong_size(lang, self.section(), lang.bytes(len)),
            Self::UnknownVersion(version) => unknown_version(lang, version),
        }
    }
}

/// Gives the section in which each of the eight players has the colour of its own number. A map
/// without the section has those colours too.
pub fn standard_colours() -> Vec<u8> {
    section_bytes(b"COLR", &[0, 1, 2, 3, 4, 5, 6, 7])
}

messages! {
    absent(name): "no {name} section", "{name} 섹션 없음";
    none_of(first, last): "no {first} or {last} section", "{first}, {last} 섹션 없음";
    wrong_size(name, len): "the wrong size for its {name} section ({len})", "{name} 섹션의 크기가 틀림({len})";
    unknown_version(version): "an unknown version in VER ({version})", "VER 섹션의 버전({version})을 알 수 없음";
}
