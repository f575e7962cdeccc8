//! The engine of strlint, which measures the string table of a StarCraft map and says what to cut.
//!
//! It takes bytes and settings, and touches no file, terminal or environment. No input makes it
//! panic. `docs/architecture.md` describes its stages. Its items are for strlint's own front ends,
//! and change freely.

#[macro_use]
pub mod lang;
#[macro_use]
pub mod error;

pub mod advice;
pub mod app;
pub mod budget;
pub mod bytes;
pub mod chk;
pub mod config;
pub mod document;
pub mod edited;
pub mod edits;
pub mod file_names;
pub mod forecast;
pub mod input;
pub mod limits;
pub mod lint;
pub mod mpq;
pub mod release;
pub mod report;
pub mod tbl;
pub mod text;
pub mod verdict;
pub mod write;
