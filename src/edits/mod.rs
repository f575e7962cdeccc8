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
mod typed_over;
mod words;
pub mod workbook;
pub mod workbook_cells;
mod workbook_rows;
mod xlsx;
mod xlsx_markup;

pub use error::{EditFault, FileError, FileErrorCode, Remark, Spot};
pub use import::read;
pub use new_texts::{Edits, NewText};
pub use sheet::Column;
pub use text_line::Line;
