//! `strlint install-hook`.

use std::io::Write;
use std::os::unix::fs::PermissionsExt;
use std::path::{Component, Path};
use std::{fs, io};

use strlint::error::Result;
use strlint::lang::Lang;
use strlint::text::notation;

use crate::cli::error::CliError;
use crate::cli::git::Repository;
use crate::cli::outcome::{Failure, Status};
use crate::cli::session::Session;
use crate::cli::{files, foreign_hook, own_program, words};

#[cfg(unix)]

/// A merge without conflicts makes its commit without running the first.
const HOOKS: [&str; 2] = ["pre-commit", "pre-merge-commit"];

/// Installed hooks are recognised by these two parts, so a change to them needs a migration.
const OPENING: &str =
    "#!/bin/sh\n# Installed by `strlint install-hook`. Delete this file to remove it.\n";
const CLOSING: &str = "\nexec \"$strlint\" --staged\n";

pub fn run(session: &Session) -> Result<Status, Failure> {
    let (repository, lang) = (Repository::here()?, session.lang());
    let folder = repository.own_path("hooks")?;
    if has_shared_hooks(&repository) {
        return Err(Failure::about(folder.to_string_lossy())(CliError::SharedHooks));
    }
    let mut output = session.output(std::iter::empty())?;
    for hook in HOOKS.map(|name| folder.join(name)) {
        output.write(&install(&hook, lang).map_err(Failure::about(hook.to_string_lossy()))?)?;
    }
    output.write(words::hooks_check(lang))?;
    Ok(Status::Pass)
}

/// A relative folder is each repository's own, wherever it was set.
fn has_shared_hooks(repository: &Repository) -> bool {
    repository.path_setting("core.hooksPath").is_some_and(|(folder, is_own_setting)| {
        let leads_out = |part| !matches!(part, Component::Normal(_) | Component::CurDir);
        !is_own_setting && folder.components().any(leads_out)
    })
}

/// What to say of it.
fn install(hook: &Path, lang: Lang) -> Result<String> {
    let shown = notation::printable(&hook.to_string_lossy());
    let script = String::from_utf8_lossy(&files::read_map(hook).unwrap_or_default()).into_owned();
    if !hook.is_symlink() && (!hook.exists() || is_ours(&script)) {
        write(hook).map_err(|error| files::cannot_write(&error))?;
        return Ok(words::hook_installed(lang, shown));
    }
    if !foreign_hook::stops_on_findings(&script) {
        let mentions_strlint = script.contains("strlint");
        return Err(CliError::HookExists { mentions_strlint }.into());
    }
    #[cfg(unix)]
    if hook.metadata().is_ok_and(|metadata| metadata.permissions().mode() & 0o111 == 0) {
        return Err(CliError::HookNotExecutable.into());
    }
    Ok(words::hook_runs_already(lang, shown))
}

/// Unchanged since it was installed, so that writing it again loses nothing.
fn is_ours(script: &str) -> bool {
    let middle = script.strip_prefix(OPENING).and_then(|rest| rest.strip_suffix(CLOSING));
    middle.is_some_and(own_program::is_assignment)
}

fn write(hook: &Path) -> io::Result<()> {
    let assignment = own_program::assignment()?;
    fs::create_dir_all(files::folder_of(hook))?;
    let mut file = fs::File::create(hook)?;
    write!(file, "{OPENING}{assignment}{CLOSING}")?;
    #[cfg(unix)]
    file.set_permissions(fs::Permissions::from_mode(0o755))?;
    Ok(())
}
