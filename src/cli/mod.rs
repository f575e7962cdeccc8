//! The command line, which holds everything that touches files, git, the terminal or the environment.

pub mod args;
mod commands;
pub mod config;
mod config_edit;
mod delivery;
pub mod error;
mod file_system;
pub mod files;
mod folder;
mod foreign;
mod git;
mod gitignores;
mod hook;
mod identity;
pub mod inputs;
mod ledger;
mod output;
pub mod project;
pub mod release_paths;
pub mod releases;
mod remember;
pub mod session;
mod usage;
pub mod watch;
mod words;

use std::ffi::OsString;
use std::io::{self, IsTerminal};
use std::process::ExitCode;

use self::error::{CliError, Status};
use self::session::Session;

pub fn main() -> ExitCode {
    let arguments: Vec<_> = std::env::args_os().collect();
    let mut args = match usage::parse(&arguments) {
        Ok(args) => args,
        Err(status) => return ExitCode::from(status as u8),
    };
    let was_dropped = was_dropped_on(&arguments);
    args.lint.budget |= was_dropped;

    let session = Session::of_command(&args);
    let status = commands::run(&session, &args).unwrap_or_else(|failure| {
        match failure.error.reason() {
            Some(CliError::Usage(..)) => usage::report(&failure.error, &arguments, session.lang()),
            _ => session.complain(&failure),
        }
        Status::Error
    });
    if was_dropped {
        // The window would close before anyone could read it. It may close however the wait ends.
        session.say(words::press_enter);
        let _ = io::stdin().read_line(&mut String::new());
    }
    ExitCode::from(status as u8)
}

/// When a map is dropped on `strlint.exe`, Explorer passes only paths and opens a new console.
fn was_dropped_on(arguments: &[OsString]) -> bool {
    cfg!(windows)
        && !arguments.iter().any(|argument| usage::is_flag(argument))
        && io::stdin().is_terminal()
        && io::stdout().is_terminal()
        && parent_is_explorer().unwrap_or(false)
}

#[cfg(windows)]
fn parent_is_explorer() -> Option<bool> {
    use sysinfo::{ProcessRefreshKind, ProcessesToUpdate, System};

    let mut system = System::new().ok()?;
    system.refresh_processes_specifics(
        ProcessesToUpdate::All,
        false,
        ProcessRefreshKind::nothing(),
    );
    let parent = system.process(sysinfo::get_current_pid().ok()?)?.parent()?;
    Some(system.process(parent)?.name().eq_ignore_ascii_case("explorer.exe"))
}

#[cfg(not(windows))]
fn parent_is_explorer() -> Option<bool> {
    None
}
