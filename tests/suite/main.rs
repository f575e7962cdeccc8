//! The tests that use strlint from outside: as a command, or as a library.

#[path = "../builder/mod.rs"]
mod builder;
mod editor;
#[path = "../engine.rs"]
mod engine;
mod reader;
mod sandbox;
mod save;

mod app;
mod archives;
mod bad_input;
mod budget;
mod build;
mod checks;
mod claims;
mod classic;
mod config;
mod damaged;
mod diff;
mod docs;
mod doubt;
mod eud;
mod find;
mod fit;
mod fix;
mod folders;
mod formats;
mod git;
mod git_diff;
mod git_log;
mod hooks;
mod hostile;
mod layering;
mod lsp_text;
mod lsp_workspace;
mod markdown;
mod one_engine;
mod output;
mod placing;
mod placing_at_random;
mod po;
mod properties;
mod releases;
mod releases_in_git;
mod rules;
mod sarif;
mod savings;
mod scenarios;
mod tbl;
mod terminal;
mod text_file;
mod translation;
mod watch;
mod workbook;
