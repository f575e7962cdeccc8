//! Recovering offsets that an editor cut to 16 bits when it wrote a STR past the limit.

use std::collections::HashSet;

use super::table::{STR_LIMIT, Stored};
use crate::error::Result;

/// Puts the true start in place of each wrapped one, and returns their ids.
pub fn recover(
    starts: &mut [u32],
    section_len: usize,
    is_referenced: impl Fn(u32) -> bool,
    mut end_of: impl FnMut(usize) -> Result<usize>,
) -> Result<Vec<u32>> {
    let mut wrapped = Vec::new();
    let mut next_byte = 0;
    for index in 0..starts.len() {
        let id = index as u32 + 1;
        let lands_on_next_byte = (STR_LIMIT + 1..section_len).contains(&next_byte)
            && starts[index] as usize == next_byte % (STR_LIMIT + 1);
        // When that is where the empty slots point, the string is the one among them that is used.
        if lands_on_next_byte
            && (starts.get(index + 1) != Some(&starts[index]) || is_referenced(id))
        {
            starts[index] = next_byte as u32;
            wrapped.push(id);
        }
        if starts[index] as usize >= next_byte {
            next_byte = end_of(starts[index] as usize)? + 1;
        }
    }
    Ok(wrapped)
}

/// Recovery follows strings that lie end to end. Stray bytes leave text past the limit that no
/// string covers, and a second id on a wrapped offset is left pointing at other text.
pub fn is_incomplete(
    section: &[u8],
    strings: &[Stored],
    wrapped: &[u32],
    is_referenced: impl Fn(u32) -> bool,
) -> bool {
    let mut spans: Vec<_> = strings.iter().map(|string| string.span.clone()).collect();
    spans.push(section.len()..section.len());
    spans.sort_by_key(|span| span.start);
    let mut covered = STR_LIMIT + 1;
    let has_uncovered_text = spans.iter().any(|span| {
        let between = section.get(covered..span.start).unwrap_or_default();
        covered = covered.max(span.end);
        between.iter().any(|&byte| byte != 0)
    });

    let (moved, stood): (Vec<_>, Vec<_>) =
        strings.iter().partition(|string| wrapped.binary_search(&string.id).is_ok());
    let cut_offsets: HashSet<_> =
        moved.iter().map(|string| string.span.start % (STR_LIMIT + 1)).collect();
    // An offset can also land on an early string's start by chance, and that string is sound.
    let is_inside_other_text = |start: usize| start > 0 && section[start - 1] != 0;
    has_uncovered_text
        || stood.iter().any(|Stored { id, span }| {
            cut_offsets.contains(&span.start)
                && is_inside_other_text(span.start)
                && is_referenced(*id)
        })
}
