//! What a file knows of its strings' twins. A translator may have deleted rows, so an anchor says
//! how many twins there were, and the rows that are left say what those want.

use foldhash::HashMap;
use index_vec::IndexVec;

use super::consensus::Consensus;
use super::exported::{ExportedSave, ExportedString, ExportedUse, ExportedUseId, ToldKind};
use crate::chk::UseKind;
use crate::edits::anchor::{Hash, PartSets, Parts, Surroundings};

pub struct Twins {
    /// How many rows the file has for each text that had twins.
    rows: HashMap<TwinText, usize>,
    of_kind: HashMap<(TwinText, ToldKind), TwinRows>,
}

/// Strings are twins only within one save.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct TwinText {
    table: Hash,
    text: Hash,
}

impl TwinText {
    fn of(string: &ExportedString) -> Self {
        Self { table: string.anchor.table, text: string.original }
    }
}

/// The rows of the twins that had a use of one kind.
#[derive(Clone, Copy, Default)]
struct TwinRows {
    count: usize,
    wanted: Consensus,
}

impl Twins {
    pub fn of(save: &ExportedSave) -> Self {
        let mut twins = Self { rows: HashMap::default(), of_kind: HashMap::default() };
        for string in &save.strings {
            if !string.anchor.has_twins() || string.anchor.is_unused() {
                continue;
            }
            let text = TwinText::of(string);
            *twins.rows.entry(text).or_default() += 1;
            for kind in string.kinds() {
                let rows = twins.of_kind.entry((text, kind)).or_default();
                rows.count += 1;
                rows.wanted.add(string.wanted);
            }
        }
        twins
    }

    fn rows_of_kind(&self, string: &ExportedString, kind: ToldKind) -> TwinRows {
        if !string.anchor.has_twins() {
            return TwinRows::default();
        }
        self.of_kind.get(&(TwinText::of(string), kind)).copied().unwrap_or_default()
    }

    /// Whether the file has a row for a twin of the string that had a use of this kind.
    pub fn has_any(&self, string: &ExportedString, kind: ToldKind) -> bool {
        self.rows_of_kind(string, kind).count > 1
    }

    /// Whether the file has a row for every twin of the string that had a use of this kind.
    pub fn has_all(&self, string: &ExportedString, kind: ToldKind) -> bool {
        let anchor = string.anchor;
        if !anchor.has_twins() {
            return true;
        }
        let rows = self.rows.get(&TwinText::of(string)).copied().unwrap_or(0);
        if rows >= anchor.twins {
            return true;
        }
        // Some rows are missing, but they may all be of other kinds.
        let Some(usage) = anchor.uses.iter().find(|usage| ToldKind::Is(usage.kind) == kind) else {
            return false;
        };
        let had = usage.twins.map_or(1, |twins| twins.count);
        self.rows_of_kind(string, kind).count >= had
    }

    /// What the string's twins of this kind want, itself included if it has that kind.
    pub fn wanted(&self, string: &ExportedString, kind: ToldKind) -> Consensus {
        self.rows_of_kind(string, kind).wanted
    }

    /// Whether every string that had this text and kind is to get this string's text.
    pub fn all_agree(&self, string: &ExportedString, kind: ToldKind) -> bool {
        self.has_all(string, kind)
            && kind.rivals().all(|rival| self.wanted(string, rival).allows(string.wanted))
    }

    /// Gives for each use the sets of parts that prove nothing, since a twin's use had them too.
    ///
    /// Say that two twins "Yes" both stood behind "Ready?". If the file lacks one of them, a "Yes"
    /// behind "Ready?" may be that one, so every set that the anchor lists is barred. If the file
    /// has both, pairing sees the rivalry for itself, and may place one by elimination once the
    /// other is found. Then only a single part is barred, and only if the twins want different texts.
    pub fn shared_parts(&self, save: &ExportedSave) -> IndexVec<ExportedUseId, PartSets> {
        let mut wanted: HashMap<PartOfTwin, Consensus> = HashMap::default();
        for usage in &save.uses {
            let string = &save.strings[usage.string];
            if string.anchor.has_twins() {
                for part in Parts::EACH {
                    wanted
                        .entry(PartOfTwin::of(string, usage, part))
                        .or_default()
                        .add(string.wanted);
                }
            }
        }

        let mut all = IndexVec::new();
        for usage in &save.uses {
            let string = &save.strings[usage.string];
            let mut shared = PartSets::NONE;
            if !self.has_all(string, ToldKind::Is(usage.kind)) {
                shared = usage.twins.map_or(PartSets::NONE, |twins| twins.shared);
            } else if string.anchor.has_twins() {
                for part in Parts::EACH {
                    if wanted[&PartOfTwin::of(string, usage, part)] == Consensus::Split {
                        shared.insert(part);
                    }
                }
            }
            all.push(shared);
        }
        all
    }
}

/// One part of the surroundings of a twin's use.
#[derive(PartialEq, Eq, Hash)]
struct PartOfTwin {
    text: Hash,
    kind: UseKind,
    part: Surroundings,
}

impl PartOfTwin {
    fn of(string: &ExportedString, usage: &ExportedUse, part: Parts) -> Self {
        Self { text: string.original, kind: usage.kind, part: usage.surroundings.only(part) }
    }
}
