//! Recovering offsets that an editor cut to 16 bits when it wrote a STR past the limit.

use super::table::STR_LIMIT;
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
