//! A map's text in a file that a maker edits: out as text, a workbook or PO, and back as edits.
//!
//! Each format only turns its file into [`Row`]s, and an [`Export`] into its file. An editor may
//! renumber the strings on any save, so a row names its string by an [`Anchor`], and a
//! [`PlacedFile`] finds that in the map at hand.

mod anchor;
mod carry;
mod conflict;
mod edited_copy;
mod edited_file;
mod error;
mod export;
mod file_format;
pub mod for_diff;
mod new_text;
mod notes;
mod placed_file;
mod placing;
pub mod po;
mod remark;
mod spot;
pub mod suggestion;
pub mod text_file;
mod workbook;

pub use anchor::{Anchor, Anchors, Hash};
pub use conflict::{Conflict, ConflictReason};
pub use edited_file::{BareIds, EditedFile, ImportOptions, Key, Row, RowId};
pub use error::{EditFault, FileError, FileErrorCode, Staleness};
pub use export::{CarriedCounts, Export, Scope};
pub use file_format::FileFormat;
pub use new_text::{Edits, NewText, in_lines};
pub use notes::Notes;
pub use placed_file::PlacedFile;
pub use placing::{Landing, Placed};
pub use remark::Remark;
pub use spot::Spot;
