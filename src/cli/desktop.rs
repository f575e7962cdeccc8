//! A map dropped on `strlint.exe`, whose console window would close before anyone could read it.

use std::ffi::OsString;
use std::io;
use std::io::IsTerminal;

use super::session::Session;
use crate::cli::words;

/// Explorer passes only paths, and gives the program a console of its own.
pub fn was_dropped_on(arguments: &[OsString]) -> bool {
    let has_flag =
        arguments.iter().skip(1).any(|argument| argument.as_encoded_bytes().starts_with(b"-"));
    cfg!(windows)
        && !has_flag
        && io::stdin().is_terminal()
        && io::stdout().is_terminal()
        && parent_is_explorer().unwrap_or(false)
}

pub fn wait_for_enter(session: &Session) {
    session.say(words::press_enter);
    // However the wait ends, the window may close.
    let _ = io::stdin().read_line(&mut String::new());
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
