//! A map's text in a file that a maker edits: out as text or as a workbook, and back as new texts.

mod error;
pub mod for_diff;
mod import;
mod imported_rows;
mod new_texts;
mod order;
mod sheet;
pub mod text_box;
pub mod text_file;
pub mod text_header;
mod text_line;
mod words;
pub mod workbook;
mod workbook_cells;
mod workbook_rows;

pub use error::{EditFault, FileError, FileErrorCode, Spot};
pub use import::read;
pub use new_texts::{NewTexts, new_text};
pub use text_line::Line;
