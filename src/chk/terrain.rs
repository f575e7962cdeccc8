//! The terrain is read only to tell whether it needs Remastered.

use std::ops::Range;

use super::sections::{Name, Sections};
use crate::bytes::{ByteSource, u16_at};
use crate::error::Result;

/// For each tileset, how many groups of tiles 1.16.1 has. Remastered added its own behind them,
/// and in three tilesets also in a run of groups that had been empty.
const TILESETS: [(u16, Range<u16>); 8] = [
    (1665, 0..0),
    (1513, 933..1024),
    (1265, 0..0),
    (1262, 0..0),
    (1578, 0..0),
    (1520, 770..1024),
    (1415, 0..0),
    (1494, 797..1024),
];
const LARGEST_SIDE: usize = 256;
const CREEP_FLAG: u16 = 0x8000;
const TILES_IN_A_GROUP: u16 = 16;

#[derive(Clone, Debug, Default)]
pub struct Terrain {
    /// How many tiles 1.16.1 lacks.
    pub new_tiles: usize,
    /// The column and the row of the first few, counted from 0 at the top left.
    pub first_new_tiles: Vec<(usize, usize)>,
}

/// Where the sections of the terrain lie, so that they can be unpacked later or not at all.
#[derive(Default)]
pub struct TerrainSections {
    tileset: Option<Range<usize>>,
    size: Option<Range<usize>>,
    tiles: Vec<Range<usize>>,
}

impl TerrainSections {
    pub(super) fn find(sections: &Sections) -> Self {
        let last = |name: &Name, len: usize| {
            let copy = sections.named(name).rfind(|copy| copy.body.len() >= len)?;
            Some(copy.body.start..copy.body.start + len)
        };
        let tiles = sections.named(b"MTXM").map(|copy| copy.body.clone()).collect();
        Self { tileset: last(b"ERA ", 2), size: last(b"DIM ", 4), tiles }
    }

    pub fn read(&self, source: &mut dyn ByteSource) -> Result<Terrain> {
        const MOST_NAMED: usize = 3;
        let mut read =
            |range: &Option<Range<usize>>| source.read(range.clone().unwrap_or_default());
        let tileset = read(&self.tileset)?;
        let size = read(&self.size)?;
        let side = |at| {
            u16_at(&size, at).map_or(LARGEST_SIDE, |it| usize::from(it).clamp(1, LARGEST_SIDE))
        };
        let (width, height) = (side(0), side(2));

        // A later copy of the section covers as much of the earlier ones as it is long.
        let mut tiles = Vec::new();
        for copy in self.tiles.iter().rev() {
            let end = copy.end.min(copy.start + 2 * width * height);
            source.append(end.min(copy.start + tiles.len())..end, &mut tiles)?;
        }
        let (groups, added) = &TILESETS[usize::from(tileset.first().unwrap_or(&0) & 7)];
        let is_new = |&tile: &[u8; 2]| {
            let group = (u16::from_le_bytes(tile) & !CREEP_FLAG) / TILES_IN_A_GROUP;
            group >= *groups || added.contains(&group)
        };
        let new_tiles = tiles.as_chunks().0.iter().enumerate().filter(|(_, tile)| is_new(tile));
        Ok(Terrain {
            new_tiles: new_tiles.clone().count(),
            first_new_tiles: new_tiles
                .take(MOST_NAMED)
                .map(|(at, _)| (at % width, at / width))
                .collect(),
        })
    }
}
