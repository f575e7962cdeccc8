//! An import edits the texts around a use too. This foresees the surroundings that it leaves.

use foldhash::HashMap;

use super::consensus::Consensus;
use super::exported::{ExportedSave, ExportedUseId};
use crate::edits::anchor::{Hash, PartHash, Parts, Surroundings};

pub struct ImportedNeighbours<'a> {
    save: &'a ExportedSave<'a>,
    /// What the strings with an original become.
    by_text: HashMap<PartHash, Consensus>,
    /// Twins may become different texts. So each of their uses is also listed by where it stands.
    by_place: HashMap<NeighbourPlace, Consensus>,
    empty: Hash,
}

/// A use with this original stands directly beside another text, under these conditions.
#[derive(PartialEq, Eq, Hash)]
struct NeighbourPlace {
    original: PartHash,
    conditions: PartHash,
    stands: Stands,
}

#[derive(PartialEq, Eq, Hash)]
enum Stands {
    Before(PartHash),
    Behind(PartHash),
}

impl<'a> ImportedNeighbours<'a> {
    pub fn of(save: &'a ExportedSave<'a>) -> Self {
        let mut by_text: HashMap<PartHash, Consensus> = HashMap::default();
        let mut by_place: HashMap<NeighbourPlace, Consensus> = HashMap::default();
        for usage in &save.uses {
            let string = &save.strings[usage.string];
            let original = PartHash::of_text(string.original);
            by_text.entry(original).or_default().add(string.imported);
            if !string.anchor.has_twins() {
                continue;
            }
            let Surroundings { conditions, before, behind, .. } = usage.surroundings;
            for stands in [Stands::Behind(before), Stands::Before(behind)] {
                let place = NeighbourPlace { original, conditions, stands };
                by_place.entry(place).or_default().add(string.imported);
            }
        }
        Self { save, by_text, by_place, empty: Hash::of("") }
    }

    /// What cannot be foreseen is left absent.
    pub fn around(&self, id: ExportedUseId) -> Surroundings {
        let own = PartHash::of_text(self.save.string_of(id).original);
        let exported = self.save.uses[id].surroundings;
        let place =
            |original, stands| NeighbourPlace { original, conditions: exported.conditions, stands };

        let mut imported = exported;
        imported.before = self.imported(place(exported.before, Stands::Before(own)));
        imported.behind = self.imported(place(exported.behind, Stands::Behind(own)));
        // The other texts are hashed together, so nothing tells which rows they belong to.
        if exported.texts().includes(Parts::OTHERS) {
            imported.others = PartHash::ABSENT;
        }
        imported
    }

    fn imported(&self, place: NeighbourPlace) -> PartHash {
        let consensus = self.by_place.get(&place).or(self.by_text.get(&place.original));
        match consensus {
            // The file has no row for the neighbour, which so stays as it is.
            None | Some(Consensus::Nobody) => place.original,
            Some(&Consensus::On(text)) if text != self.empty => PartHash::of_text(text),
            // An emptied text makes way for the next one, which the anchor does not know.
            Some(Consensus::On(_) | Consensus::Split) => PartHash::ABSENT,
        }
    }
}
