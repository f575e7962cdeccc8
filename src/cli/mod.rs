//! The command line: everything that touches files, git, the terminal or the environment.

pub mod args;
pub mod base;
pub mod commands;
pub mod configs;
pub mod desktop;
pub mod error;
pub mod files;
pub mod followed;
pub mod foreign_hook;
pub mod git;
pub mod gitignores;
pub mod inputs;
pub mod language;
pub mod new_file;
pub mod on_disk;
pub mod outcome;
pub mod output;
pub mod overwrite;
pub mod own_program;
pub mod patterns;
pub mod progress;
pub mod raw_args;
pub mod revision;
pub mod saves;
pub mod session;
pub mod stray_chk;
pub mod usage;
pub mod usage_report;
pub mod wildcards;
pub mod words;
pub mod workflow_commands;

use std::process::ExitCode;

use self::args::Command;
use self::outcome::Status;
use self::session::Session;
use crate::cli::error::CliError;
use crate::lsp;

/// Runs the `strlint` command on this process's arguments.
pub fn main() -> ExitCode {
    let arguments: Vec<_> = std::env::args_os().collect();
    let mut args = match usage::parse(&arguments) {
        Ok(args) => args,
        Err(status) => return ExitCode::from(status as u8),
    };
    let was_dropped = desktop::was_dropped_on(&arguments);
    args.lint.budget |= was_dropped;

    let session = Session::new(&args);
    let status = match &args.command {
        None if args.lint.watch => commands::watch::run(&session, &args.lint),
        None => commands::lint::run(&session, &args.lint),
        Some(Command::Explain { rule }) => commands::explain::run(&session, rule.as_deref()),
        Some(Command::Diff { maps, base }) => commands::diff::run(&session, base.as_deref(), maps),
        Some(Command::Log { map }) => commands::log::run(&session, map),
        Some(Command::Fit { map, drafts }) => commands::fit::run(&session, map, drafts),
        Some(Command::Fix(fix)) => commands::fix::run(&session, fix, None),
        Some(Command::Export { map, for_diff: true, .. }) => {
            commands::export_for_diff::run(&session, map)
        }
        Some(Command::Export { map, force, .. }) => commands::export::run(&session, map, *force),
        Some(Command::Import { fix, file }) => commands::fix::run(&session, fix, Some(file)),
        Some(Command::InstallHook { diff: true }) => commands::install_diff::run(&session),
        Some(Command::InstallHook { .. }) => commands::install_hook::run(&session),
        Some(Command::Lsp { .. }) => Ok(lsp::run(&args.shared)),
        Some(Command::Completions { shell }) => commands::completions::run(&session, *shell),
    };
    let status = status.unwrap_or_else(|failure| {
        if matches!(failure.error.reason(), Some(CliError::Usage(..))) {
            usage_report::print(&failure, &arguments, &usage::command(), session.lang());
        } else {
            session.complain(&failure);
        }
        Status::Trouble
    });
    if was_dropped {
        desktop::wait_for_enter(&session);
    }
    ExitCode::from(status as u8)
}
