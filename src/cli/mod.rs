//! The command line: everything that touches files, git, the terminal or the environment.

mod args;
mod commands;
mod config;
mod desktop;
mod files;
mod git;
mod inputs;
mod on_disk;
mod output;
mod saves;
mod session;
mod usage;

use std::process::ExitCode;

use self::args::Command;
use self::session::Session;
use crate::error::Error;

/// The exit status.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Status {
    Pass = 0,
    Findings = 1,
    Trouble = 2,
}

/// An error and the file that it is about. The name is empty if it is about none.
#[derive(Clone)]
struct Failure {
    name: String,
    error: Error,
}

impl Failure {
    fn about(name: impl Into<String>) -> impl FnOnce(Error) -> Self {
        |error| Self { name: name.into(), error }
    }

    fn parts(&self) -> (&str, &Error) {
        (&self.name, &self.error)
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self { name: String::new(), error }
    }
}

/// Runs the `strlint` command on this process's arguments. Not part of the library's API.
pub fn main() -> ExitCode {
    let arguments: Vec<_> = wild::args_os().collect();
    let mut args = match usage::parse(&arguments) {
        Ok(args) => args,
        Err(status) => return ExitCode::from(status as u8),
    };
    let was_dropped = desktop::was_dropped_on(&arguments);
    args.lint.budget |= was_dropped;

    let session = Session::new(&args);
    let status = match &args.command {
        None => commands::lint::run(&session, &args.lint),
        Some(Command::Explain { rule }) => commands::explain::run(&session, rule.as_deref()),
        Some(Command::Diff { old, new }) => commands::diff::run(&session, old, new),
        Some(Command::Fit { map, drafts }) => commands::fit::run(&session, map, drafts),
        Some(Command::Fix(fix)) => commands::fix::run(&session, fix),
        Some(Command::InstallHook) => commands::install_hook::run(&session),
        Some(Command::Completions { shell }) => commands::completions::run(&session, *shell),
    };
    let status = status.unwrap_or_else(|failure| {
        session.complain(&failure);
        Status::Trouble
    });
    if was_dropped {
        desktop::wait_for_enter(&session);
    }
    ExitCode::from(status as u8)
}
