//! Pieces are what lies in a table, in file order and measured as in STR.

use std::ops::Range;

use crate::chk::{Table, TableKind};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Piece {
    /// A protector's text parts the count and the offsets into several pieces.
    Offsets(usize),
    Gap(usize),
    /// All entries that end on one NUL share the text in front of it. It takes no room once none is
    /// left.
    Text {
        /// The piece costs so many bytes besides its text: 1 for the NUL, except in a protector's
        /// table.
        overhead: isize,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PieceIndex(pub usize);

/// The first piece is always [`Piece::Offsets`].
#[derive(Clone)]
pub struct Pieces(Vec<Piece>);

impl Pieces {
    /// Also gives the piece of each of the table's strings.
    pub(super) fn of(table: &Table) -> (Self, Vec<PieceIndex>) {
        let offsets_end = as_in_str(table, table.offsets_len);
        let end = as_in_str(table, table.section.len() - table.payload_len);
        let span = |position: usize| &table.strings[position].span;
        let mut in_file_order: Vec<_> = (0..table.strings.len()).collect();
        in_file_order.sort_by_key(|&position| span(position).start);

        let mut pieces = Self(Vec::new());
        let mut homes = vec![PieceIndex(0); table.strings.len()];
        let mut passed = 0;
        for sharers in in_file_order.chunk_by(|&a, &b| span(a).end == span(b).end) {
            let longest = span(sharers[0]);
            let start = as_in_str(table, longest.start);
            pieces.pass_over(passed..start, offsets_end);
            passed = as_in_str(table, longest.end + 1).min(end);

            let overhead = (passed - start) as isize - longest.len() as isize;
            let home = pieces.push(Piece::Text { overhead });
            for &position in sharers {
                homes[position] = home;
            }
        }
        pieces.pass_over(passed..end, offsets_end);
        (pieces, homes)
    }

    /// Adds the pieces for a stretch that has no string: offsets, a gap, or both.
    fn pass_over(&mut self, bytes: Range<usize>, offsets_end: usize) {
        let in_offsets = (bytes.start..bytes.end.min(offsets_end)).len();
        if in_offsets > 0 || self.0.is_empty() {
            self.push(Piece::Offsets(in_offsets));
        }
        if bytes.len() > in_offsets {
            self.push(Piece::Gap(bytes.len() - in_offsets));
        }
    }

    /// Lays them out as a copy is written: the gaps first, and then the texts in the order of
    /// `homes`, which are renumbered to match.
    pub(super) fn in_id_order<'a>(&self, homes: impl Iterator<Item = &'a mut PieceIndex>) -> Self {
        let mut pieces = Self(vec![self.0[0], Piece::Gap(self.gap_bytes())]);
        let mut moved = vec![None; self.0.len()];
        for home in homes {
            *home = *moved[home.0].get_or_insert_with(|| pieces.add_text());
        }
        pieces
    }

    pub fn all(&self) -> &[Piece] {
        &self.0
    }

    fn push(&mut self, piece: Piece) -> PieceIndex {
        self.0.push(piece);
        PieceIndex(self.0.len() - 1)
    }

    pub(super) fn add_text(&mut self) -> PieceIndex {
        self.push(Piece::Text { overhead: 1 })
    }

    pub(super) fn add_slots(&mut self, count: isize) {
        if let Some(Piece::Offsets(bytes)) = self.0.first_mut() {
            *bytes = bytes.saturating_add_signed(count * TableKind::Str.word_bytes() as isize);
        }
    }

    pub fn gap_bytes(&self) -> usize {
        let mut total = 0;
        for piece in &self.0 {
            if let Piece::Gap(bytes) = piece {
                total += bytes;
            }
        }
        total
    }

    /// Puts so many bytes in place of all the gaps.
    pub(super) fn set_gap_bytes(&mut self, bytes: usize) {
        for piece in &mut self.0 {
            if let Piece::Gap(gap) = piece {
                *gap = 0;
            }
        }
        self.push(Piece::Gap(bytes));
    }
}

/// Says where a byte of the table would lie in STR, whose offsets are half as wide as those of
/// STRx.
fn as_in_str(table: &Table, at: usize) -> usize {
    match table.kind {
        TableKind::Str => at,
        TableKind::StrX => at - at.min(table.offsets_len) / 2,
    }
}

#[cfg(test)]
mod tests {
    use super::Piece::{Gap, Offsets};
    use super::*;

    const TEXT: Piece = Piece::Text { overhead: 1 };

    #[test]
    fn strings_that_end_on_one_nul_are_one_piece() {
        let unterminated = Piece::Text { overhead: 0 };
        for (name, starts, text, pieces, homes) in [
            (b"STR ", [0, 3], "ab\0c\0", &[Offsets(6), TEXT, TEXT][..], [1, 2]),
            (b"STR ", [3, 0], "ab\0c\0", &[Offsets(6), TEXT, TEXT], [2, 1]),
            (b"STR ", [0, 0], "ab\0", &[Offsets(6), TEXT], [1, 1]),
            (b"STR ", [2, 1], "\0ab\0x\0", &[Offsets(6), Gap(1), TEXT, Gap(2)], [2, 2]),
            (b"STRx", [2, 1], "\0ab\0x\0", &[Offsets(6), Gap(1), TEXT, Gap(2)], [2, 2]),
            (b"STR ", [0, 1], "ab", &[Offsets(6), unterminated], [1, 1]),
        ] {
            let width = if name == b"STRx" { 4 } else { 2 };
            let word = |value: usize| value.to_le_bytes()[..width].to_vec();
            let [first, second] = starts.map(|start| word(3 * width + start));
            let body = [word(2), first, second, text.into()].concat();
            let file = [&name[..], &(body.len() as u32).to_le_bytes(), &body].concat();
            let file = file.as_slice();
            let (_, scenario) = crate::input::open(&file).unwrap();
            let (found_pieces, found_homes) = Pieces::of(&scenario.table);
            assert_eq!(found_pieces.all(), pieces, "{text:?}");
            assert_eq!(found_homes, homes.map(PieceIndex), "{text:?}");
        }
    }
}
