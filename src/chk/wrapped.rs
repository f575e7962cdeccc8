//! An editor that writes a STR past the limit cuts its offsets to 16 bits. They are recovered here.
//!
//! Editors write in id order, so true starts rise. An offset that drops has wrapped if one lap
//! further on it lands just behind the previous string, or within one that was recovered. Where
//! it makes as much sense as it stands, the table is in doubt and must not be rewritten.

use std::ops::RangeInclusive;

use super::table::Body;
use super::{STR_LIMIT, StringId};
use crate::error::Result;

/// An offset loses a multiple of this when it is cut to 16 bits.
pub const LAP: usize = STR_LIMIT + 1;
const MOST_STRAY_BYTES: usize = 255;

#[derive(Default)]
pub struct Wrapped {
    /// The game finds other bytes for these ids than were written. They are in order.
    pub ids: Vec<StringId>,
    /// Some id may mean other text than it was given here.
    pub is_in_doubt: bool,
}

/// Puts the true start in place of each wrapped one.
pub fn recover(
    starts: &mut [u32],
    offsets_len: usize,
    body: &mut Body,
    is_referenced: impl Fn(StringId) -> bool,
) -> Result<Wrapped> {
    let mut walk = Walk::new(starts, offsets_len, body);
    for index in 0..starts.len() {
        let id = StringId(index as u32 + 1);
        let slot = Slot {
            id,
            offset: starts[index] as usize,
            is_referenced: is_referenced(id),
            is_repeated_next: starts.get(index + 1) == Some(&starts[index]),
        };
        starts[index] = walk.locate(&slot)? as u32;
    }
    walk.finish()
}

struct Slot {
    id: StringId,
    offset: usize,
    is_referenced: bool,
    is_repeated_next: bool,
}

struct Walk<'a, 'b> {
    body: &'a mut Body<'b>,
    offsets_len: usize,
    /// For each 16-bit offset, how many slots hold it.
    holders: Vec<u16>,
    /// For each 16-bit offset, whether an earlier id was found to start there.
    is_start: Vec<bool>,
    /// The strings stand in the order in which they were written, each with its NUL.
    written: Vec<RangeInclusive<usize>>,
    /// The ids that are used, but were left pointing at no string's start.
    astray: Vec<(StringId, usize)>,
    wrapped: Wrapped,
}

impl<'a, 'b> Walk<'a, 'b> {
    fn new(starts: &[u32], offsets_len: usize, body: &'a mut Body<'b>) -> Self {
        let mut holders = vec![0; LAP];
        starts.iter().for_each(|&offset| holders[offset as usize] += 1);
        Self {
            body,
            offsets_len,
            holders,
            is_start: vec![false; LAP],
            written: Vec::new(),
            astray: Vec::new(),
            wrapped: Wrapped::default(),
        }
    }

    /// The next string would be written here.
    fn next_byte(&self) -> usize {
        self.written.last().map_or(self.offsets_len, |string| string.end() + 1)
    }

    fn locate(&mut self, slot: &Slot) -> Result<usize> {
        let (offset, next_byte) = (slot.offset, self.next_byte());
        if offset >= next_byte {
            self.write(offset)?;
            return self.stand(slot, offset - next_byte <= MOST_STRAY_BYTES);
        }
        let ahead = offset + (next_byte - offset).next_multiple_of(LAP);
        let start = if self.is_next_string(slot, ahead)? {
            self.write(ahead)?;
            ahead
        } else if self.shares_late_string(slot, ahead - LAP)? {
            ahead - LAP
        } else {
            let is_explained = self.is_start[offset] || self.is_empty_slot(offset)?;
            return self.stand(slot, is_explained);
        };
        self.wrapped.ids.push(slot.id);
        Ok(start)
    }

    fn write(&mut self, start: usize) -> Result<()> {
        self.written.push(start..=self.body.end_of(start)?);
        Ok(())
    }

    fn stand(&mut self, slot: &Slot, is_explained: bool) -> Result<usize> {
        if is_explained || self.starts_text(slot.offset)? {
            self.is_start[slot.offset] = true;
        } else if slot.is_referenced {
            self.astray.push((slot.id, slot.offset));
        }
        Ok(slot.offset)
    }

    fn is_next_string(&mut self, slot: &Slot, start: usize) -> Result<bool> {
        let gap = self.next_byte()..start;
        if gap.len() > MOST_STRAY_BYTES || start >= self.body.len() {
            return Ok(false);
        }
        let has_text = self.body.has_text_at(start)?;
        let is_clean = has_text && self.body.loaded[gap].iter().all(|&byte| byte == 0);
        let is_empty_slot = self.is_empty_slot(slot.offset)?;
        // Behind stray text, an offset that already means something may land here by chance.
        let may_stand = is_empty_slot || self.is_start[slot.offset] || !has_text;
        self.wrapped.is_in_doubt |= slot.is_referenced && may_stand && !is_clean;
        // Where the empty slots point, the string is the one among them that is used.
        Ok(!is_empty_slot || is_clean && (slot.is_referenced || !slot.is_repeated_next))
    }

    fn shares_late_string(&mut self, slot: &Slot, start: usize) -> Result<bool> {
        let Some(string) = self.written_at(start).filter(|_| start >= LAP) else {
            return Ok(false);
        };
        let is_whole_string = *string.start() == start;
        if self.is_empty_slot(slot.offset)? {
            self.wrapped.is_in_doubt |= slot.is_referenced && is_whole_string;
            return Ok(false);
        }
        let may_be_early_ending = !is_whole_string && self.written_at(slot.offset).is_some();
        let has_two_late_readings = start >= 2 * LAP;
        self.wrapped.is_in_doubt |= self.is_start[slot.offset]
            || slot.is_referenced && (may_be_early_ending || has_two_late_readings);
        Ok(!self.is_start[slot.offset])
    }

    fn written_at(&self, at: usize) -> Option<RangeInclusive<usize>> {
        let string = self.written.get(self.written.partition_point(|string| *string.end() < at));
        string.filter(|string| string.contains(&at)).cloned()
    }

    /// Empty slots share a NUL, by custom the first byte behind the offsets, or else hold 0.
    fn is_empty_slot(&mut self, offset: usize) -> Result<bool> {
        let is_shared = self.holders[offset] > 1;
        let is_customary = is_shared || offset == self.offsets_len;
        Ok(is_shared && offset == 0 || is_customary && !self.body.has_text_at(offset)?)
    }

    fn starts_text(&mut self, at: usize) -> Result<bool> {
        let has_text = at >= self.offsets_len && self.body.has_text_at(at)?;
        Ok(has_text && (at == self.offsets_len || !self.body.has_text_at(at - 1)?))
    }

    /// A longer gap breaks the chain. The ids behind it stay astray, yet most of them start a
    /// text one lap further on, which chance does not bring about.
    fn finish(mut self) -> Result<Wrapped> {
        let mut astray = std::mem::take(&mut self.astray);
        astray.retain(|&(_, offset)| offset + LAP < self.body.len());
        let mut lost = Vec::new();
        for &(id, offset) in &astray {
            self.wrapped.is_in_doubt |= self.body.has_text_at(offset + LAP)?;
            lost.extend(self.starts_text(offset + LAP)?.then_some(id));
        }
        if 2 * lost.len() > astray.len() {
            self.wrapped.ids.append(&mut lost);
            self.wrapped.ids.sort_unstable();
        }
        Ok(self.wrapped)
    }
}

#[cfg(test)]
mod tests {
    use std::borrow::Cow;

    use super::*;

    const OFFSETS_LEN: usize = 16;
    /// Two strings start within the limit, and the second has its NUL just in front of `NEXT`.
    const EARLY: [(usize, usize); 2] = [(17, 100), (118, 65_500)];
    const NEXT: usize = 65_619;

    /// Writes a string at `late`, and gives slots from id 3 on these starts, cut to 16 bits.
    fn recovered(late: usize, starts: &[usize]) -> (Vec<usize>, Wrapped) {
        let mut section = vec![0; 70_000];
        for (start, len) in EARLY.into_iter().chain([(late, 50)]) {
            section[start..start + len].fill(b'a');
        }
        let all = EARLY.iter().map(|(start, _)| start).chain(starts);
        let mut slots: Vec<_> = all.map(|start| (start % LAP) as u32).collect();
        let mut source = Cow::from(section);
        let mut body = Body::new(&mut source, 0..70_000);
        let wrapped = recover(&mut slots, OFFSETS_LEN, &mut body, |_| true).unwrap();
        (slots[2..].iter().map(|&start| start as usize).collect(), wrapped)
    }

    #[test]
    fn a_start_is_recovered_behind_the_previous_string_or_within_a_recovered_one() {
        for (case, starts, ids, is_in_doubt) in [
            ("the next string", &[NEXT][..], &[3][..], false),
            ("behind the longest gap", &[NEXT + 255], &[3], false),
            ("empty slots", &[NEXT, OFFSETS_LEN, OFFSETS_LEN], &[3], false),
            ("a second id on it", &[NEXT, NEXT], &[3, 4], false),
            ("its ending, or an early string's", &[NEXT, NEXT + 10], &[3, 4], true),
            ("an early start, or its ending", &[NEXT, 118], &[3], true),
        ] {
            let (found, wrapped) = recovered(starts[0], starts);
            assert_eq!(found, starts, "{case}");
            assert_eq!(StringId::numbers(&wrapped.ids), ids, "{case}");
            assert_eq!(wrapped.is_in_doubt, is_in_doubt, "{case}");
        }
    }

    #[test]
    fn behind_a_longer_gap_an_id_is_reported_but_not_moved() {
        let (found, wrapped) = recovered(NEXT + 256, &[NEXT + 256]);
        assert_eq!(found, [NEXT + 256 - LAP]);
        assert_eq!((wrapped.ids, wrapped.is_in_doubt), (vec![StringId(3)], true));
    }
}
