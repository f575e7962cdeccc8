//! The workbook: a row for each string, a column for its new text, and a hidden one for its anchor.
//!
//! It is read in three steps. [`xlsx`] gives the cells as a spreadsheet shows them, [`table`] finds
//! our columns among those, and [`mod@read`] gives each row its key in the map.

mod cell_text;
mod column;
mod header;
mod headless;
mod legacy;
mod read;
mod table;
mod width;
mod write;
mod xlsx;

pub use column::is_saved_as_text;
pub use read::read;
pub use write::write;

use crate::lang::Words;

/// No cell holds the scope. It follows these words in the name of a custom property.
const SCOPE: &str = "strlint scope ";
/// This status marks a row for review.
const REVIEW: Words = ["review", "검토 필요"];
/// The place and the kind of a string that nothing uses.
const UNUSED: Words = ["unused", "쓰이지 않음"];
