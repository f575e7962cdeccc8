//! What the command line and the language server share: files, git, the configuration, projects and
//! watching. Nothing here prints, or writes a file.

pub mod config;
pub mod error;
pub mod file_system;
pub mod files;
mod folder;
pub mod foreign;
pub mod git;
mod gitignores;
pub mod identity;
pub mod inputs;
pub mod links;
pub mod project;
pub mod release_paths;
pub mod releases;
pub mod scripts;
pub mod session;
mod walk;
pub mod watch;
