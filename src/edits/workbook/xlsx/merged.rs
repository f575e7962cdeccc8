//! A merged cell shows the value of its first cell, and covers the others.

use std::collections::BTreeMap;

use super::Cell;

/// Rows and columns count from 0, and both ends belong to the area.
#[derive(Clone, Copy)]
pub struct Area {
    pub top: u32,
    pub left: u32,
    pub bottom: u32,
    pub right: u32,
}

impl Area {
    /// Reads a reference such as `E5:E6`.
    pub fn parse(reference: &str) -> Option<Self> {
        let (from, to) = reference.split_once(':')?;
        let from = Corner::parse(from)?;
        let to = Corner::parse(to)?;
        Some(Self {
            top: from.row.min(to.row),
            left: from.column.min(to.column),
            bottom: from.row.max(to.row),
            right: from.column.max(to.column),
        })
    }
}

struct Corner {
    row: u32,
    column: u32,
}

impl Corner {
    /// Reads a cell's name such as `E5` or `$E$5`.
    fn parse(name: &str) -> Option<Self> {
        const LETTERS: u32 = 26;
        let name = name.replace('$', "");
        let (letters, digits) = name.split_at(name.find(|it: char| it.is_ascii_digit())?);
        let mut column = 0_u32;
        for letter in letters.chars() {
            if !letter.is_ascii_alphabetic() {
                return None;
            }
            let value = u32::from(letter.to_ascii_uppercase()) - u32::from('A') + 1;
            column = column.checked_mul(LETTERS)?.checked_add(value)?;
        }
        let row: u32 = digits.parse().ok()?;
        Some(Self { row: row.checked_sub(1)?, column: column.checked_sub(1)? })
    }
}

/// Marks the cells, which must be in order, that start a merged area or lie under one. This sweeps
/// down the sheet, since one area can span billions of cells.
pub fn mark(cells: &mut [Cell], areas: &mut [Area]) {
    areas.sort_by_key(|area| area.top);
    let mut waiting = areas.iter().peekable();
    let mut begun_by_left = BTreeMap::new();
    for cell in cells {
        while let Some(&area) = waiting.next_if(|area| area.top <= cell.row) {
            begun_by_left.insert(area.left, area);
        }
        let Some(area) = nearest_to_the_left(&mut begun_by_left, cell) else { continue };
        if area.top == cell.row && area.left == cell.column {
            cell.last_row = area.bottom;
        } else {
            cell.is_covered = cell.column <= area.right;
        }
    }
}

/// Finds the only area that can hold the cell, and forgets those that have ended above it.
fn nearest_to_the_left(begun_by_left: &mut BTreeMap<u32, Area>, cell: &Cell) -> Option<Area> {
    loop {
        let (_, &area) = begun_by_left.range(..=cell.column).next_back()?;
        if area.bottom >= cell.row {
            return Some(area);
        }
        begun_by_left.remove(&area.left);
    }
}
