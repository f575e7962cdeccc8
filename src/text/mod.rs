//! From the table's bytes to text, and from text back to bytes or to the screen.

mod charset;
mod entry;
pub mod escape;
mod map;
mod read;

pub use charset::{Charset, Codepage, Encoding, to_cp949};
pub use entry::Entry;
pub use map::{Map, TextCopy};
pub use read::{Guess, as_remastered, hangul_count, read};
