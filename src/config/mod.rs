//! `strlint.toml`, from its text to the settings for one map. Finding the file, and matching its
//! patterns against a path, are left to whoever has files.

pub mod encoding_hint;
mod file;
mod mistakes;
mod settings;

pub use file::Config;
pub use mistakes::{BAD_PATTERN, ConfigMistake, Hint};
