//! 1.16.1 refuses a map as Use Map Settings if it lacks one of these sections, or has any copy of
//! one in another size. The facts are those of Magnetar and OpenBW.

use super::record::RECORD_BYTES;
use super::sections::{Name, Section, Sections, Version, section_bytes, section_label};
use crate::lang::Lang;

pub const UNIT_BYTES: usize = 36;

const ORIGINAL: &[Version] = &[Version::ORIGINAL];
const BEFORE_BROOD_WAR: &[Version] = &[Version::ORIGINAL, Version::HYBRID];
const SINCE_HYBRID: &[Version] = &[Version::HYBRID, Version::BROOD_WAR];
const BROOD_WAR: &[Version] = &[Version::BROOD_WAR];
const ALL: &[Version] = &[Version::ORIGINAL, Version::HYBRID, Version::BROOD_WAR];

/// The string table is not among them, since every copy gets a new one.
const LOADED: [Loaded; 28] = [
    Loaded::needed(b"VER ", Size::Exactly(2), ALL),
    Loaded::needed(b"DIM ", Size::Exactly(4), ALL),
    Loaded::needed(b"ERA ", Size::Exactly(2), ALL),
    Loaded::needed(b"OWNR", Size::Exactly(12), ALL),
    Loaded::needed(b"SIDE", Size::Exactly(12), ALL),
    Loaded::needed(b"SPRP", Size::Exactly(4), ALL),
    Loaded::needed(b"FORC", Size::AtMost(20), ALL),
    Loaded::needed(b"VCOD", Size::Exactly(1040), ALL),
    Loaded::needed(b"MTXM", Size::AtMost(131_072), ALL),
    Loaded::needed(b"MASK", Size::Any, ALL),
    Loaded::needed(b"THG2", Size::Records(10), ALL),
    Loaded::needed(b"UNIT", Size::Records(UNIT_BYTES), ALL),
    Loaded::needed(b"TRIG", Size::Records(RECORD_BYTES), ALL),
    Loaded::needed(b"PUNI", Size::Exactly(5700), ALL),
    Loaded::needed(b"UPRP", Size::Exactly(1280), ALL),
    // One source asks for the smaller size, and a real map has the larger.
    Loaded::needed(b"MRGN", Size::Either(1280, 5100), ORIGINAL),
    Loaded::needed(b"MRGN", Size::Exactly(5100), SINCE_HYBRID),
    Loaded::needed(b"UNIS", Size::Exactly(4048), BEFORE_BROOD_WAR),
    Loaded::needed(b"UPGS", Size::Exactly(598), BEFORE_BROOD_WAR),
    Loaded::needed(b"TECS", Size::Exactly(216), BEFORE_BROOD_WAR),
    Loaded::needed(b"UPGR", Size::Exactly(1748), BEFORE_BROOD_WAR),
    Loaded::needed(b"PTEC", Size::Exactly(912), BEFORE_BROOD_WAR),
    Loaded::needed(b"UNIx", Size::Exactly(4168), BROOD_WAR).read_in(ALL),
    Loaded::needed(b"UPGx", Size::Exactly(794), BROOD_WAR).read_in(ALL),
    Loaded::needed(b"TECx", Size::Exactly(396), BROOD_WAR).read_in(ALL),
    Loaded::needed(b"PUPx", Size::Exactly(2318), BROOD_WAR).read_in(ALL),
    Loaded::needed(b"PTEx", Size::Exactly(1672), BROOD_WAR).read_in(ALL),
    Loaded::needed(b"COLR", Size::Exactly(8), BROOD_WAR),
];

struct Loaded {
    name: &'static Name,
    size: Size,
    needed_in: &'static [Version],
    /// These versions load the section if it is there.
    read_in: &'static [Version],
}

impl Loaded {
    const fn needed(name: &'static Name, size: Size, versions: &'static [Version]) -> Self {
        Self { name, size, needed_in: versions, read_in: versions }
    }

    const fn read_in(self, versions: &'static [Version]) -> Self {
        Self { read_in: versions, ..self }
    }

    fn fault(&self, sections: &Sections, version: Version) -> Option<SectionFault> {
        if !self.read_in.contains(&version) {
            return None;
        }
        if self.needed_in.contains(&version) && sections.named(self.name).next().is_none() {
            return Some(SectionFault::Absent(*self.name));
        }
        let wrong = sections.named(self.name).find(|copy| !self.size.suits(copy))?;
        Some(SectionFault::WrongSize(*self.name, wrong.body.len()))
    }
}

#[derive(Clone, Copy)]
enum Size {
    Exactly(usize),
    Either(usize, usize),
    AtMost(usize),
    /// The section is any number of records of this size.
    Records(usize),
    Any,
}

impl Size {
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

/// A fault keeps the loader from a map, even once that has STR and a version that 1.16.1 knows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SectionFault {
    Absent(Name),
    WrongSize(Name, usize),
    /// No Remastered version stands for this one either.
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
        let (absent_ones, others): (Vec<Self>, _) =
            faults.iter().partition(|fault| matches!(fault, Self::Absent(_)));
        let names: Vec<_> = absent_ones.iter().map(|fault| fault.section()).collect();
        let mut words = Vec::new();
        match &names[..] {
            [] => {}
            [only] => words.push(absent(lang, only)),
            [first @ .., last] => words.push(none_of(lang, first.join(", "), last)),
        }
        words.extend(others.iter().map(|fault| fault.words(lang)));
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
