//! `strlint install-hook` installs git's hooks, or with `--diff` makes strlint this clone's
//! `textconv`.

mod shell;

use std::fs::{self, File};
use std::io::{self, Write};
#[cfg(unix)]
use std::os::unix::fs::PermissionsExt;
use std::path::{Component, Path};

use strlint::edits::for_diff;
use strlint::error::Result;
use strlint::file_names;
use strlint::lang::{Lang, printable};
use strlint::limits::Limit;

use crate::cli::{console, words};
use crate::host::error::{ExistingHook, Failure, RunError, Status, cannot_read, cannot_write};
use crate::host::files;
use crate::host::git::Repository;
use crate::host::session::Session;

/// A merge without conflicts runs `pre-merge-commit` in place of `pre-commit`.
const HOOKS: [&str; 2] = ["pre-commit", "pre-merge-commit"];

// Installed hooks are recognised by these parts, so a change to them needs a migration. They name
// this very program, since a git client's PATH often lacks it.
const OPENING: &str =
    "#!/bin/sh\n# Installed by `strlint install-hook`. Delete this file to remove it.\nstrlint='";
const CLOSING: &str = "'\n[ -x \"$strlint\" ] || strlint=strlint\nexec \"$strlint\" --staged\n";
const QUOTE_IN_QUOTES: &str = r"'\''";

#[cfg(unix)]
const MODE_OF_HOOK: u32 = 0o755;
#[cfg(unix)]
const EXECUTE_BITS: u32 = 0o111;

pub fn hooks(session: &Session) -> Result<Status, Failure> {
    let repository = Repository::here()?;
    let mut output = console::open_report(session, &[])?;
    let program = this_program()?;
    let folder = repository.own_path("hooks")?;
    if has_shared_hooks(&repository) {
        return Err(Failure::about(folder)(RunError::SharedHooks));
    }

    for name in HOOKS {
        let hook = folder.join(name);
        let line = install(&hook, &program, session.lang()).map_err(Failure::about(&hook))?;
        output.write(&line)?;
    }
    output.write(words::hooks_check(session.lang()))?;
    output.finish()?;
    Ok(Status::Pass)
}

pub fn textconv(session: &Session) -> Result<Status, Failure> {
    let repository = Repository::here()?;
    let mut output = console::open_report(session, &[])?;
    install_textconv(&repository, &this_program()?)?;

    output.write(words::diff_installed(session.lang()))?;
    output.finish()?;
    Ok(Status::Pass)
}

/// Spells this program's path as it stands between a shell's single quotes.
fn this_program() -> Result<String> {
    let program = std::env::current_exe().map_err(|error| cannot_read(&error))?;
    Ok(files::with_slashes(&program).replace('\'', QUOTE_IN_QUOTES))
}

fn has_shared_hooks(repository: &Repository) -> bool {
    let Some(setting) = repository.path_setting("core.hooksPath") else {
        return false;
    };
    // A relative folder is each repository's own, wherever it was set.
    let stays_inside = setting
        .path
        .components()
        .all(|part| matches!(part, Component::Normal(_) | Component::CurDir));
    !setting.is_own && !stays_inside
}

/// Installs one hook, and gives the line that says so.
fn install(hook: &Path, program: &str, lang: Lang) -> Result<String> {
    let name = printable(&hook.to_string_lossy());
    let script = files::text_of(hook, Limit::File);
    if !hook.is_symlink() && (!hook.exists() || is_as_installed(&script)) {
        write_hook(hook, program).map_err(cannot_write)?;
        return Ok(words::hook_installed(lang, name));
    }

    if !shell::stops_on_findings(&script) {
        let existing = if script.contains("strlint") {
            ExistingHook::Doubtful
        } else {
            ExistingHook::Unrelated
        };
        return Err(RunError::HookExists(existing).into());
    }
    #[cfg(unix)]
    if hook.metadata().is_ok_and(|metadata| metadata.permissions().mode() & EXECUTE_BITS == 0) {
        return Err(RunError::HookNotExecutable.into());
    }
    Ok(words::hook_runs_already(lang, name))
}

/// A hook that is unchanged since it was installed loses nothing by being written again.
fn is_as_installed(script: &str) -> bool {
    let Some(rest) = script.strip_prefix(OPENING) else { return false };
    let Some(program) = rest.strip_suffix(CLOSING) else { return false };
    // Any other quote would end the program's path, and what follows it would be someone's code.
    !program.replace(QUOTE_IN_QUOTES, "").contains('\'')
}

fn write_hook(hook: &Path, program: &str) -> io::Result<()> {
    fs::create_dir_all(files::folder_of(hook))?;
    fs::write(hook, [OPENING, program, CLOSING].concat())?;
    #[cfg(unix)]
    fs::set_permissions(hook, fs::Permissions::from_mode(MODE_OF_HOOK))?;
    Ok(())
}

fn install_textconv(repository: &Repository, program: &str) -> Result<(), Failure> {
    let fallback = r#"[ -x "$strlint" ] || strlint=strlint"#;
    let command = format!(r#"strlint='{program}'; {fallback}; "$strlint" export --for-diff --"#);
    repository.set("diff.strlint.textconv", &command)?;
    repository.set("diff.strlint.xfuncname", for_diff::HEADING_PATTERN)?;

    // This file outranks `.gitattributes`, where `binary` and Git LFS each set `diff` too.
    let attributes = repository.own_path("info/attributes")?;
    add_attributes(&attributes).map_err(cannot_write).map_err(Failure::about(&attributes))
}

fn add_attributes(path: &Path) -> io::Result<()> {
    let present = files::text_of(path, Limit::File);
    fs::create_dir_all(files::folder_of(path))?;
    let mut file = File::options().create(true).append(true).open(path)?;
    if !present.is_empty() && !present.ends_with('\n') {
        writeln!(file)?;
    }

    for extension in file_names::MAPS {
        let line = format!("*.{} diff=strlint", in_any_case(extension));
        if !present.lines().any(|other| other == line) {
            writeln!(file, "{line}")?;
        }
    }
    Ok(())
}

/// Turns `scx` into the pattern `[sS][cC][xX]`.
fn in_any_case(extension: &str) -> String {
    extension.chars().map(|letter| format!("[{letter}{}]", letter.to_ascii_uppercase())).collect()
}
