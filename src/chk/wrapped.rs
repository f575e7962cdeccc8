//! An editor that writes a STR past the limit cuts its offsets to 16 bits. They are recovered here.
//!
//! Editors write in id order, so true starts rise. An offset that drops has wrapped if one lap
//! further on it lands just behind the previous string, or within one that was recovered. Where
//! it makes as much sense as it stands, the table is in doubt and must not be rewritten.

use std::ops::RangeInclusive;

use super::lazy_section::LazySection;
use super::{STR_LIMIT, StringId};
use crate::error::Result;

/// An offset loses a multiple of this when it is cut to 16 bits.
pub const LAP: usize = STR_LIMIT + 1;
/// A string counts as just behind the previous one if at most so many bytes lie between them.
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
    body: &mut LazySection,
    is_referenced: impl Fn(StringId) -> bool,
) -> Result<Wrapped> {
    let mut recovery = Recovery::new(starts, offsets_len, body);
    for index in 0..starts.len() {
        let id = StringId(index as u32 + 1);
        let slot = StoredOffset {
            id,
            offset: starts[index] as usize,
            is_referenced: is_referenced(id),
            is_repeated_next: starts.get(index + 1) == Some(&starts[index]),
        };
        starts[index] = recovery.locate(&slot)? as u32;
    }
    recovery.finish()
}

/// A slot of the table holds this offset, which may have been cut.
struct StoredOffset {
    id: StringId,
    offset: usize,
    is_referenced: bool,
    is_repeated_next: bool,
}

struct Recovery<'a, 'b> {
    body: &'a mut LazySection<'b>,
    offsets_len: usize,
    /// So many slots hold each 16-bit offset.
    holders: Vec<u16>,
    /// A 16-bit offset is marked once an id is found to start there.
    is_start: Vec<bool>,
    /// The strings stand in the order in which they were written, each with its NUL.
    written: Vec<RangeInclusive<usize>>,
    /// These ids are used, but were left with an offset that is no string's start.
    astray: Vec<(StringId, usize)>,
    wrapped: Wrapped,
}

impl<'a, 'b> Recovery<'a, 'b> {
    fn new(starts: &[u32], offsets_len: usize, body: &'a mut LazySection<'b>) -> Self {
        let mut holders = vec![0; LAP];
        for &offset in starts {
            holders[offset as usize] += 1;
        }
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

    /// Gives the true start of the slot's string.
    fn locate(&mut self, slot: &StoredOffset) -> Result<usize> {
        let offset = slot.offset;
        let next_byte = self.next_byte();
        if offset >= next_byte {
            self.note_written(offset)?;
            let follows_closely = offset - next_byte <= MOST_STRAY_BYTES;
            self.note_unwrapped(slot, follows_closely)?;
            return Ok(offset);
        }

        // The offset drops. It is tried in the first lap that lies ahead, and in the one before.
        let ahead = offset + (next_byte - offset).next_multiple_of(LAP);
        if self.is_next_string(slot, ahead)? {
            self.note_written(ahead)?;
            self.wrapped.ids.push(slot.id);
            return Ok(ahead);
        }
        let behind = ahead - LAP;
        if self.shares_late_string(slot, behind)? {
            self.wrapped.ids.push(slot.id);
            return Ok(behind);
        }

        let is_explained = self.is_start[offset] || self.is_empty_slot(offset)?;
        self.note_unwrapped(slot, is_explained)?;
        Ok(offset)
    }

    fn note_written(&mut self, start: usize) -> Result<()> {
        self.written.push(start..=self.body.end_of(start)?);
        Ok(())
    }

    /// Notes an offset that is left as it stands, as a start or else as astray.
    fn note_unwrapped(&mut self, slot: &StoredOffset, is_explained: bool) -> Result<()> {
        if is_explained || self.starts_text(slot.offset)? {
            self.is_start[slot.offset] = true;
        } else if slot.is_referenced {
            self.astray.push((slot.id, slot.offset));
        }
        Ok(())
    }

    /// Says whether the slot's string was written at `start`, just behind the previous one. It also
    /// notes any doubt of that.
    fn is_next_string(&mut self, slot: &StoredOffset, start: usize) -> Result<bool> {
        let gap = self.next_byte()..start;
        if gap.len() > MOST_STRAY_BYTES || start >= self.body.len() {
            return Ok(false);
        }
        let has_text = self.body.has_text_at(start)?;
        let is_clean = has_text && self.body.loaded[gap].iter().all(|&byte| byte == 0);
        let is_empty_slot = self.is_empty_slot(slot.offset)?;

        // Behind stray text, an offset that already means something may land here by chance.
        let may_stand = is_empty_slot || self.is_start[slot.offset] || !has_text;
        if slot.is_referenced && may_stand && !is_clean {
            self.wrapped.is_in_doubt = true;
        }

        if !is_empty_slot {
            return Ok(true);
        }
        // The empty slots have this offset too. The string is the one among them that is used, or
        // else the last of a row.
        Ok(is_clean && (slot.is_referenced || !slot.is_repeated_next))
    }

    /// Says whether the slot means `start`, within a string that was written past the limit. It
    /// also notes any doubt of that.
    fn shares_late_string(&mut self, slot: &StoredOffset, start: usize) -> Result<bool> {
        if start < LAP {
            return Ok(false);
        }
        let Some(string) = self.written_at(start) else { return Ok(false) };
        let is_whole_string = *string.start() == start;

        if self.is_empty_slot(slot.offset)? {
            if slot.is_referenced && is_whole_string {
                self.wrapped.is_in_doubt = true;
            }
            return Ok(false);
        }
        if self.is_start[slot.offset] {
            self.wrapped.is_in_doubt = true;
            return Ok(false);
        }

        let may_be_early_ending = !is_whole_string && self.written_at(slot.offset).is_some();
        let has_two_late_readings = start >= 2 * LAP;
        if slot.is_referenced && (may_be_early_ending || has_two_late_readings) {
            self.wrapped.is_in_doubt = true;
        }
        Ok(true)
    }

    fn written_at(&self, at: usize) -> Option<RangeInclusive<usize>> {
        let position = self.written.partition_point(|string| *string.end() < at);
        self.written.get(position).filter(|string| string.contains(&at)).cloned()
    }

    /// Empty slots share a NUL, by custom the first byte behind the offsets, or else hold 0.
    fn is_empty_slot(&mut self, offset: usize) -> Result<bool> {
        let is_shared = self.holders[offset] > 1;
        if is_shared && offset == 0 {
            return Ok(true);
        }
        let is_customary = is_shared || offset == self.offsets_len;
        Ok(is_customary && !self.body.has_text_at(offset)?)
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
            if self.body.has_text_at(offset + LAP)? {
                self.wrapped.is_in_doubt = true;
            }
            if self.starts_text(offset + LAP)? {
                lost.push(id);
            }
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
        let mut scenario = Cow::from(section);
        let mut body = LazySection::new(&mut scenario, 0..70_000);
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
