//! The terrain is read only to tell whether it needs Remastered.

use std::ops::Range;

use super::sections::Sections;
use crate::bytes::{ByteSource, u16_at};
use crate::error::Result;

struct Tileset {
    /// 1.16.1 has so many groups of tiles, and Remastered added its own behind them.
    classic_groups: u16,
    /// Remastered also filled these groups, which are empty in 1.16.1.
    filled_groups: Range<u16>,
}

const TILESETS: [Tileset; 8] = [
    Tileset { classic_groups: 1665, filled_groups: 0..0 },
    Tileset { classic_groups: 1513, filled_groups: 933..1024 },
    Tileset { classic_groups: 1265, filled_groups: 0..0 },
    Tileset { classic_groups: 1262, filled_groups: 0..0 },
    Tileset { classic_groups: 1578, filled_groups: 0..0 },
    Tileset { classic_groups: 1520, filled_groups: 770..1024 },
    Tileset { classic_groups: 1415, filled_groups: 0..0 },
    Tileset { classic_groups: 1494, filled_groups: 797..1024 },
];
const TILE_BYTES: usize = 2;
const LARGEST_SIDE: usize = 256;
const CREEP_FLAG: u16 = 0x8000;
const TILES_IN_A_GROUP: u16 = 16;

impl Tileset {
    fn is_new(&self, tile: u16) -> bool {
        let group = (tile & !CREEP_FLAG) / TILES_IN_A_GROUP;
        group >= self.classic_groups || self.filled_groups.contains(&group)
    }
}

#[derive(Clone, Debug, Default)]
pub struct Terrain {
    /// 1.16.1 lacks so many of the tiles.
    pub new_tiles: usize,
    /// Only the first few of them are listed.
    pub first_new_tiles: Vec<TilePosition>,
}

/// Columns and rows are counted from 0 at the top left.
#[derive(Clone, Copy, Debug)]
pub struct TilePosition {
    pub column: usize,
    pub row: usize,
}

/// These ranges of the scenario hold the terrain, which is unpacked later or not at all. That of a
/// missing section is empty.
#[derive(Default)]
pub struct TerrainSections {
    tileset: Range<usize>,
    size: Range<usize>,
    tiles: Vec<Range<usize>>,
}

impl TerrainSections {
    pub(super) fn find(sections: &Sections) -> Self {
        Self {
            tileset: sections.first_bytes_of(b"ERA ", 2).unwrap_or_default(),
            size: sections.first_bytes_of(b"DIM ", 4).unwrap_or_default(),
            tiles: sections.named(b"MTXM").iter().map(|copy| copy.body.clone()).collect(),
        }
    }

    pub fn read(&self, scenario: &mut dyn ByteSource) -> Result<Terrain> {
        const MOST_NAMED: usize = 3;
        let tileset_number = u16_at(&scenario.read(self.tileset.clone())?, 0).unwrap_or(0);
        let tileset = &TILESETS[usize::from(tileset_number) % TILESETS.len()];
        let size = scenario.read(self.size.clone())?;
        let width = side(u16_at(&size, 0));
        let height = side(u16_at(&size, 2));
        let tiles = self.read_tiles(scenario, TILE_BYTES * width * height)?;

        let mut terrain = Terrain::default();
        for (at, &tile) in tiles.as_chunks::<TILE_BYTES>().0.iter().enumerate() {
            if tileset.is_new(u16::from_le_bytes(tile)) {
                terrain.new_tiles += 1;
                if terrain.first_new_tiles.len() < MOST_NAMED {
                    terrain
                        .first_new_tiles
                        .push(TilePosition { column: at % width, row: at / width });
                }
            }
        }
        Ok(terrain)
    }

    /// A later copy of the section covers as much of the earlier ones as it is long.
    fn read_tiles(&self, scenario: &mut dyn ByteSource, most_bytes: usize) -> Result<Vec<u8>> {
        let mut tiles = Vec::new();
        for copy in self.tiles.iter().rev() {
            let end = copy.end.min(copy.start + most_bytes);
            let uncovered = end.min(copy.start + tiles.len())..end;
            scenario.append(uncovered, &mut tiles)?;
        }
        Ok(tiles)
    }
}

fn side(declared: Option<u16>) -> usize {
    match declared {
        Some(tiles) => usize::from(tiles).clamp(1, LARGEST_SIDE),
        None => LARGEST_SIDE,
    }
}
