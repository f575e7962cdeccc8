//! `strlint diff OLD NEW` compares two maps, and `strlint diff --base REV` all that have changed.

use std::path::{Path, PathBuf};

use strlint::error::Result;
use strlint::report::{Format, Versions, command, human, json, markdown};

use crate::cli::{console, output};
use crate::host::error::{DiffCommands, Failure, Misuse, RunError, Status};
use crate::host::git::{self, FileDiff, Repository, Store};
use crate::host::project::Project;
use crate::host::session::Session;
use crate::host::{files, foreign, inputs};

/// A suggested command has this where no map can be named.
const ANY_MAP: &str = "MAP.scx";

pub fn run(session: &Session, base: Option<&str>, maps: &[PathBuf]) -> Result<Status, Failure> {
    if !matches!(session.view.format, Format::Human | Format::Json | Format::Markdown) {
        return Err(Misuse::FormatOfDiff.into());
    }
    if let Some(base) = base {
        return every_map(session, base, maps);
    }
    let [old, new] = maps else { return Err(Misuse::SidesOfDiff.into()) };
    one_map(session, old, new)
}

fn one_map(session: &Session, old: &Path, new: &Path) -> Result<Status, Failure> {
    let view = &session.view;
    let versions = match read_both(session, old, new) {
        Ok(versions) => versions,
        Err(failure) if view.format == Format::Json => {
            let text = json::diff(Err(failure.parts()), view.lang);
            return console::print(session, &text, &[old, new], Status::Error);
        }
        Err(failure) => return Err(failure),
    };

    let text = match view.format {
        Format::Json => json::diff(Ok(&versions), view.lang),
        Format::Markdown => markdown::diff(&[Ok(&versions)], None, view),
        _ => human::diff(&versions, view),
    };
    console::print(session, &text, &[old, new], Status::Pass)
}

fn read_both(session: &Session, old: &Path, new: &Path) -> Result<Versions, Failure> {
    check_no_bare_revision(old, new)?;
    // Both sides are judged alike, or the change would not be the map's.
    let project = Project::of(session, new)?;
    output::remark(&project.overruled_flags());
    let old = project.judge_version(old, &old.to_string_lossy()).map_err(Failure::about(old))?;
    let new = project.judge_version(new, &new.to_string_lossy()).map_err(Failure::about(new))?;
    Ok(Versions::Both(old, new))
}

fn every_map(session: &Session, base: &str, paths: &[PathBuf]) -> Result<Status, Failure> {
    let view = &session.view;
    let inputs: Vec<_> = paths.iter().map(PathBuf::as_path).collect();
    let maps = match changed_maps(session, base, paths) {
        Ok(maps) => maps,
        Err(failure) if view.format == Format::Json => {
            let text = json::diff_all(Err(failure.parts()), view.lang);
            return console::print(session, &text, &inputs, Status::Error);
        }
        Err(failure) => return Err(failure),
    };

    let results: Vec<_> = maps.iter().map(|map| map.as_ref().map_err(Failure::parts)).collect();
    let text = match view.format {
        Format::Json => json::diff_all(Ok(&results), view.lang),
        Format::Markdown => markdown::diff(&results, Some(base), view),
        _ => {
            for map in &maps {
                if let Err(failure) = map {
                    console::complain(session, failure);
                }
            }
            human::diff_all(&results, base, view)
        }
    };

    if maps.iter().all(Result::is_ok) {
        console::print(session, &text, &inputs, Status::Pass)
    } else if maps.iter().any(Result::is_ok) {
        console::print_partial(session, &text, &inputs)
    } else {
        console::print(session, &text, &inputs, Status::Error)
    }
}

/// The maps come in name order. One that is unreadable does not stop the others.
fn changed_maps(
    session: &Session,
    base: &str,
    paths: &[PathBuf],
) -> Result<Vec<Result<Versions, Failure>>, Failure> {
    let repository = Repository::here()?;
    let is_wanted = |path: &Path| inputs::is_taken_from_git(session, path, paths) == Ok(true);
    let changes = repository.since(&repository.commit(base)?, paths, &is_wanted)?;

    let mut maps = Vec::new();
    for path in inputs::mistyped(paths, &changes) {
        maps.push(Err(Failure::about(path)(RunError::NotFound)));
    }
    let mut store = Store::open(&repository)?;
    for change in &changes {
        if !inputs::is_taken_from_git(session, &change.path, paths)? {
            continue;
        }
        if is_foreign(change) {
            output::remark(&foreign::passed_over(session, &change.path));
            continue;
        }
        match versions(session, &mut store, base, change) {
            Ok(Some(versions)) => maps.push(Ok(versions)),
            Ok(None) => {}
            Err(failure) => maps.push(Err(failure)),
        }
    }
    Ok(maps)
}

/// Whether neither side is a map, though the file has a map's extension.
fn is_foreign(change: &FileDiff) -> bool {
    let new_is_no_map = change.new.is_none() || foreign::is_foreign_file(&change.path);
    new_is_no_map && change.old.as_ref().is_none_or(foreign::is_foreign_blob)
}

fn versions(
    session: &Session,
    store: &mut Store,
    base: &str,
    change: &FileDiff,
) -> Result<Option<Versions>, Failure> {
    let project = Project::of(session, &change.path)?;
    output::remark(&project.overruled_flags());

    let mut old = None;
    if let Some(blob) = &change.old {
        let name = format!("{base}:{}", files::with_slashes(&blob.path));
        let bytes = store.fetch(blob).map_err(Failure::about(&name))?;
        let verdict = project.judge_bytes(&name, bytes, &project.read_texts());
        old = Some(verdict.map_err(Failure::about(&name))?);
    }
    let mut new = None;
    if change.new.is_some() {
        new = Some(project.judge().map_err(Failure::about(&change.path))?);
    }
    Ok(Versions::of(old, new))
}

/// Git would take `diff HEAD~5 HEAD`, so the answer to that gives the commands that were meant.
fn check_no_bare_revision(old: &Path, new: &Path) -> Result<(), Failure> {
    match (commit_named_by(old), commit_named_by(new)) {
        (None, None) => Ok(()),
        (Some(_), None) => {
            let old_side = at_revision(old, &git::on_disk(new));
            Err(bare_revision(old, &old_side, &new.to_string_lossy()))
        }
        (None, Some(_)) => {
            let new_side = at_revision(new, &git::on_disk(old));
            Err(bare_revision(new, &old.to_string_lossy(), &new_side))
        }
        (Some(from), Some(to)) => {
            // If git cannot compare them, the run goes on and reports that there is no such file.
            let Ok(map) = map_changed_between(&from, &to) else { return Ok(()) };
            let map = map.unwrap_or_else(|| PathBuf::from(ANY_MAP));
            Err(bare_revision(old, &at_revision(old, &map), &at_revision(new, &map)))
        }
    }
}

/// Gives the commit's id, if the argument is a revision and no map.
fn commit_named_by(argument: &Path) -> Option<String> {
    if argument.exists() || files::is_stdin(argument) || git::split(argument).is_some() {
        return None;
    }
    let revision = argument.to_str()?;
    let repository = Repository::here().ok()?;
    repository.commit(revision).ok()
}

/// Finds a map that differs between the commits, and has the same name in both.
fn map_changed_between(from: &str, to: &str) -> Result<Option<PathBuf>> {
    let follows_no_rename = |_: &Path| false;
    for change in Repository::here()?.between(from, to, &follows_no_rename)? {
        let is_in_both =
            change.new.is_some() && change.old.is_some_and(|old| old.path == change.path);
        if is_in_both && files::has_map_extension(&change.path) {
            return Ok(Some(change.path));
        }
    }
    Ok(None)
}

fn at_revision(revision: &Path, map: &Path) -> String {
    format!("{}:{}", revision.display(), map.display())
}

/// The error spells the two ways to compare with a revision.
fn bare_revision(revision: &Path, old_side: &str, new_side: &str) -> Failure {
    let [old, new] = command::arguments([old_side, new_side], ["REV:MAP.scx", ANY_MAP]);
    let [base] = command::arguments([&revision.to_string_lossy()], ["REV"]);
    let commands = DiffCommands {
        one_map: format!("strlint diff {old} {new}"),
        every_map: format!("strlint diff --base {base}"),
    };
    Failure::about(revision)(RunError::RevisionWithoutPath(commands))
}
