//! `strlint install-hook` installs git's hooks, or with `--diff` makes strlint this clone's
//! `textconv`.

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
use crate::host::error::{Failure, RunError, Status, cannot_read, cannot_write};
use crate::host::files;
use crate::host::git::Repository;
use crate::host::session::Session;

/// A merge without conflicts makes its commit without running the first.
const HOOKS: [&str; 2] = ["pre-commit", "pre-merge-commit"];

// Installed hooks are recognised by these parts, so a change to them needs a migration. They name
// this very program, since a git client's PATH often lacks it.
const OPENING: &str =
    "#!/bin/sh\n# Installed by `strlint install-hook`. Delete this file to remove it.\nstrlint='";
const CLOSING: &str = "'\n[ -x \"$strlint\" ] || strlint=strlint\nexec \"$strlint\" --staged\n";
const QUOTE_IN_QUOTES: &str = r"'\''";

pub fn run(session: &Session, for_diff: bool) -> Result<Status, Failure> {
    let (repository, lang, mut output) =
        (Repository::here()?, session.lang(), console::open_report(session, &[])?);
    let program = std::env::current_exe().map_err(|error| cannot_read(&error))?;
    let program = files::with_slashes(&program).replace('\'', QUOTE_IN_QUOTES);
    if for_diff {
        install_textconv(&repository, &program)?;
        output.write(words::diff_installed(lang))?;
    } else {
        let folder = repository.own_path("hooks")?;
        if has_shared_hooks(&repository) {
            return Err(Failure::about(folder)(RunError::SharedHooks));
        }
        for hook in HOOKS.map(|name| folder.join(name)) {
            output.write(&install(&hook, &program, lang).map_err(Failure::about(&hook))?)?;
        }
        output.write(words::hooks_check(lang))?;
    }
    output.finish().map(|()| Status::Pass)
}

/// A relative folder is each repository's own, wherever it was set.
fn has_shared_hooks(repository: &Repository) -> bool {
    repository.path_setting("core.hooksPath").is_some_and(|(folder, is_own_setting)| {
        let leads_out = |part| !matches!(part, Component::Normal(_) | Component::CurDir);
        !is_own_setting && folder.components().any(leads_out)
    })
}

/// Installs one hook, and gives the line that says so.
fn install(hook: &Path, program: &str, lang: Lang) -> Result<String> {
    let (shown, script) = (printable(&hook.to_string_lossy()), files::text_of(hook, Limit::File));
    // A hook that is unchanged since it was installed loses nothing by being written again.
    let path = script.strip_prefix(OPENING).and_then(|rest| rest.strip_suffix(CLOSING));
    let is_ours = path.is_some_and(|path| !path.replace(QUOTE_IN_QUOTES, "").contains('\''));
    if !hook.is_symlink() && (!hook.exists() || is_ours) {
        fs::create_dir_all(files::folder_of(hook)).map_err(cannot_write)?;
        fs::write(hook, [OPENING, program, CLOSING].concat()).map_err(cannot_write)?;
        #[cfg(unix)]
        fs::set_permissions(hook, fs::Permissions::from_mode(0o755)).map_err(cannot_write)?;
        return Ok(words::hook_installed(lang, shown));
    }
    if !stops_on_findings(&script) {
        return Err(RunError::HookExists(script.contains("strlint")).into());
    }
    #[cfg(unix)]
    if hook.metadata().is_ok_and(|metadata| metadata.permissions().mode() & 0o111 == 0) {
        return Err(RunError::HookNotExecutable.into());
    }
    Ok(words::hook_runs_already(lang, shown))
}

/// Says whether someone else's hook surely reaches `strlint --staged`, and fails when that does.
/// The call must come before any line that could branch or leave. A wrong "yes" would leave maps
/// unchecked, while a wrong "no" only asks for one more line, so the shell is not parsed further.
fn stops_on_findings(script: &str) -> bool {
    const BRANCHES: [&str; 9] =
        ["if", "case", "for", "while", "until", "exit", "exec", "return", "trap"];
    let interpreter = script.lines().next().and_then(|line| line.strip_prefix("#!"));
    if interpreter.is_some_and(|it| !it.split_whitespace().any(|word| word.ends_with("sh"))) {
        return false;
    }
    // A line with an open quote cannot be read, and counts as one that leaves.
    let words = |line| shlex::split(line).unwrap_or_else(|| vec!["exit".to_owned()]);
    let script = script.replace("\\\n", "");
    let lines: Vec<_> = script.lines().map(words).filter(|words| !words.is_empty()).collect();
    let mut exits_on_error = interpreter.is_some_and(|it| it.contains(" -e"));
    for (at, line) in lines.iter().enumerate() {
        let words: Vec<_> = line.iter().map(String::as_str).collect();
        let is_last = lines.get(at + 1).is_none_or(|next| next == &["exit", "$?"]);
        let call = match &words[..] {
            ["exec", call @ ..]
            | [call @ .., "||", "exit"]
            | [call @ .., "||", "exit", "1" | "2" | "$?"] => call,
            call if exits_on_error || is_last => call,
            _ => &[],
        };
        if is_call(call) {
            return true;
        }
        let branches = |word: &&str| {
            word.split([';', '&', '|']).any(|it| BRANCHES.contains(&it))
                || word.contains("<<")
                || word.starts_with('(')
                || word.ends_with(['{', '('])
        };
        if words.iter().any(branches) || words.last().is_some_and(|it| it.ends_with(['|', '&'])) {
            return false;
        }
        if let ["set", options @ ..] = &words[..] {
            let has = |sign| {
                options.iter().any(|it| {
                    it.starts_with(sign) && (it.contains('e') || options.contains(&"errexit"))
                })
            };
            exits_on_error = (exits_on_error || has('-')) && !has('+');
        }
    }
    false
}

fn is_call(words: &[&str]) -> bool {
    let Some((program, arguments)) = words.split_first() else { return false };
    let name = Path::new(program).file_stem().unwrap_or_default();
    let hides_status = |word: &&str| {
        word.contains(['|', ';']) || word.ends_with('&') || ["-h", "--help"].contains(word)
    };
    (name == "strlint" || name == "$strlint")
        && arguments.contains(&"--staged")
        && !arguments.iter().any(hides_status)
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
    let any_case = |it: &str| {
        String::from_iter(it.chars().map(|it| format!("[{it}{}]", it.to_ascii_uppercase())))
    };
    let lines = file_names::MAPS.map(|it| format!("*.{} diff=strlint", any_case(it)));
    let mut missing = lines.iter().filter(|&line| present.lines().all(|other| other != line));
    missing.try_for_each(|line| writeln!(file, "{line}"))
}
