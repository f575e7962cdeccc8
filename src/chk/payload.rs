//! An EUD compiler puts its code behind the table's text. Editors leave stale text there too.

use std::ops::Range;

use super::record::RECORD_BYTES;
use crate::bytes::ByteSource;
use crate::error::Result;

const FIELD_BYTES: usize = 4;

/// Reads only as far as the first stretch of code, so that a real payload stays packed.
pub fn is_code(scenario: &mut dyn ByteSource, tail: Range<usize>) -> Result<bool> {
    if tail.len() < RECORD_BYTES {
        return Ok(false);
    }
    let mut stretch = Vec::new();
    for start in tail.clone().step_by(RECORD_BYTES) {
        stretch.clear();
        scenario.append(start..tail.end.min(start.saturating_add(RECORD_BYTES)), &mut stretch)?;
        // A fold has no early exit, so it is optimised to check many bytes at once.
        let is_blank = stretch.iter().fold(0, |bits, byte| bits | byte) == 0;
        if !is_blank && has_numbers(&stretch) {
            return Ok(true);
        }
    }
    Ok(false)
}

/// Says whether numbers are at least a quarter of the bytes that are not zero. A few bytes prove
/// nothing, since a real string is now and then one colour code alone.
fn has_numbers(stretch: &[u8]) -> bool {
    let mut all_bytes = 0;
    let mut number_bytes = 0;
    for run in stretch.split(|&byte| byte == 0) {
        all_bytes += run.len();
        if !is_readable(run) {
            number_bytes += run.len();
        }
    }
    number_bytes >= FIELD_BYTES && 4 * number_bytes >= all_bytes
}

/// Code is triggers, whose fields are small numbers and addresses with zeros between them.
fn is_readable(run: &[u8]) -> bool {
    let is_field = run.len() <= FIELD_BYTES && run.iter().any(u8::is_ascii_control);
    !is_field && !run.iter().any(|byte| matches!(byte, 0x7F | 0xFF))
}
