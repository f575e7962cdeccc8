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
        /// The bytes that a piece costs besides its text: 1 for the NUL, except in a protector's
        /// table.
        overhead: isize,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PieceIndex(pub usize);

/// The first is always [`Piece::Offsets`].
#[derive(Clone)]
pub struct Pieces(Vec<Piece>);

impl Pieces {
    /// Also gives the piece of each of the table's strings.
    pub(super) fn of(table: &Table) -> (Self, Vec<PieceIndex>) {
        let in_str = |position: usize| match table.kind {
            TableKind::Str => position,
            TableKind::StrX => position - position.min(table.offsets_len) / 2,
        };
        let (offsets_end, end) =
            (in_str(table.offsets_len), in_str(table.section.len() - table.payload_len));
        let mut in_file_order: Vec<_> =
            table.strings.iter().map(|string| &string.span).zip(0..).collect();
        in_file_order.sort_by_key(|(span, _)| span.start);

        let (mut pieces, mut homes) = (Self(Vec::new()), vec![PieceIndex(0); table.strings.len()]);
        let mut passed = 0;
        for sharers in in_file_order.chunk_by(|(a, _), (b, _)| a.end == b.end) {
            let (longest, _) = sharers[0];
            pieces.pass_over(passed..in_str(longest.start), offsets_end);
            passed = in_str(longest.end + 1).min(end);
            let overhead = (passed - in_str(longest.start)) as isize - longest.len() as isize;
            let home = pieces.push(Piece::Text { overhead });
            sharers.iter().for_each(|&(_, string)| homes[string] = home);
        }
        pieces.pass_over(passed..end, offsets_end);
        (pieces, homes)
    }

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
        let (mut pieces, mut moved) =
            (Self(vec![self.0[0], Piece::Gap(self.gap_bytes())]), vec![None; self.0.len()]);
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
        self.0.iter().map(|piece| if let Piece::Gap(bytes) = piece { *bytes } else { 0 }).sum()
    }

    /// Puts so many bytes in place of all the gaps.
    pub(super) fn set_gap_bytes(&mut self, bytes: usize) {
        for piece in self.0.iter_mut().filter(|piece| matches!(piece, Piece::Gap(_))) {
            *piece = Piece::Gap(0);
        }
        self.push(Piece::Gap(bytes));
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
            let found = Pieces::of(&crate::input::open(&file.as_slice()).unwrap().1.table);
            assert_eq!(
                (found.0.all(), &found.1[..]),
                (pieces, &homes.map(PieceIndex)[..]),
                "{text:?}"
            );
        }
    }
}
