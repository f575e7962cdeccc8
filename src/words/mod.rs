//! Sentences in both languages.

pub mod app;
pub mod findings;
pub mod git;
pub mod reports;
pub mod tbl;
pub mod terms;
