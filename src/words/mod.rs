//! What things are called, in map makers' own words. Findings and reports share these.
//!
//! A Korean particle depends on the sound before it, so none follows a name or a bare number:
//! it follows a fixed counter such as 바이트, 자 or 개.

mod command;
pub mod place;
pub mod terms;
mod units;

pub use command::fix_command;
