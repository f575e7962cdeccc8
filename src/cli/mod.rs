//! The command line reads the arguments, runs a command, and writes its report and its files.

mod args;
mod commands;
mod config_edit;
mod console;
mod delivery;
mod disarming;
mod help;
mod hook;
mod ledger;
mod output;
mod overwriting;
mod remember;
mod saving;
mod usage;
mod watch;
mod wildcards;
mod words;

use std::ffi::OsString;
use std::io::{self, IsTerminal};
use std::process::ExitCode;

use crate::host::error::{RunError, Status};
use crate::host::session::{self, Session};

pub fn main() -> ExitCode {
    let arguments: Vec<_> = std::env::args_os().collect();
    let mut args = match usage::parse(&arguments) {
        Ok(args) => args,
        Err(status) => return ExitCode::from(status as u8),
    };
    let was_dropped = was_dropped_on(&arguments);
    args.lint.budget |= was_dropped;

    let mut session = Session::new(&args.shared.flags(), args.location(), session::system_lang);
    session.view.budget = args.lint.budget;
    let status = match commands::run(&session, &args) {
        Ok(status) => status,
        Err(failure) => {
            match failure.error.reason() {
                Some(RunError::Usage(..)) => {
                    usage::report(&failure.error, &arguments, session.lang())
                }
                _ => console::complain(&session, &failure),
            }
            Status::Error
        }
    };

    if was_dropped {
        // The window would close before anyone could read it. A failed read only ends the wait.
        console::say(&session, words::press_enter);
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

/// Gives `None` if the system does not tell.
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
