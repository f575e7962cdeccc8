//! `strlint diff OLD NEW` compares two maps, and `strlint diff --base REV` all that have changed.

use std::path::{Path, PathBuf};

use strlint::report::{Format, Versions, command, human, json, markdown};

use crate::cli::{console, output};
use crate::host::error::{Failure, Misuse, RunError, Status};
use crate::host::git::{self, FileDiff, Repository, Store};
use crate::host::project::Project;
use crate::host::session::Session;
use crate::host::{files, foreign, inputs};

pub fn run(session: &Session, base: Option<&str>, maps: &[PathBuf]) -> Result<Status, Failure> {
    if !matches!(session.view.format, Format::Human | Format::Json | Format::Markdown) {
        return Err(Misuse::FormatOfDiff.into());
    }
    match (base, maps) {
        (Some(base), _) => every_map(session, base, maps),
        (None, [old, new]) => one_map(session, old, new),
        (None, _) => Err(Misuse::SidesOfDiff.into()),
    }
}

fn one_map(session: &Session, old: &Path, new: &Path) -> Result<Status, Failure> {
    let read = || {
        refuse_bare_revisions([old, new]).map_or(Ok(()), Err)?;
        // Both sides are judged alike, or the change would not be the map's.
        let project = Project::of(session, new)?;
        output::remark(&project.overruled_flags());
        let check = |side: &Path| {
            project.judge_version(side, &side.to_string_lossy()).map_err(Failure::about(side))
        };
        Ok(Versions::Both(check(old)?, check(new)?))
    };
    let (versions, view) = (read(), &session.view);
    let status = if versions.is_ok() { Status::Pass } else { Status::Error };
    let text = match view.format {
        Format::Json => json::diff(versions.as_ref().map_err(Failure::parts), view.lang),
        Format::Markdown => markdown::diff(&[Ok(&versions?)], None, view),
        _ => human::diff(&versions?, view),
    };
    console::print(session, &text, &[old, new], status)
}

fn every_map(session: &Session, base: &str, paths: &[PathBuf]) -> Result<Status, Failure> {
    let (view, inputs) = (&session.view, Vec::from_iter(paths.iter().map(PathBuf::as_path)));
    let maps = match changed_maps(session, base, paths) {
        Err(failure) if view.format == Format::Json => {
            let text = json::diff_all(Err(failure.parts()), view.lang);
            return console::print(session, &text, &inputs, Status::Error);
        }
        maps => maps?,
    };
    let results: Vec<_> = maps.iter().map(|it| it.as_ref().map_err(Failure::parts)).collect();
    let text = match view.format {
        Format::Json => json::diff_all(Ok(&results), view.lang),
        Format::Markdown => markdown::diff(&results, Some(base), view),
        _ => {
            maps.iter()
                .filter_map(|it| it.as_ref().err())
                .for_each(|it| console::complain(session, it));
            human::diff_all(&results, base, view)
        }
    };
    let status = if maps.iter().all(Result::is_ok) { Status::Pass } else { Status::Error };
    // A report on some of the maps is a result, and so replaces an earlier one.
    let of_report = if maps.iter().any(Result::is_ok) { Status::Pass } else { status };
    console::print(session, &text, &inputs, of_report).map(|_| status)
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
    let mistyped = inputs::mistyped(paths, &changes);
    let mut maps: Vec<_> = mistyped.map(|it| Err(Failure::about(it)(RunError::NotFound))).collect();
    let mut store = Store::open(&repository)?;
    for changed @ FileDiff { old, new, path } in &changes {
        if !inputs::is_taken_from_git(session, path, paths)? {
            continue;
        }
        if new.iter().all(|_| foreign::is_foreign_file(path))
            && old.iter().all(foreign::is_foreign_blob)
        {
            output::remark(&foreign::passed_over(session, path));
        } else {
            maps.extend(versions(session, &mut store, base, changed).transpose());
        }
    }
    Ok(maps)
}

fn versions(
    session: &Session,
    store: &mut Store,
    base: &str,
    FileDiff { old, new, path }: &FileDiff,
) -> Result<Option<Versions>, Failure> {
    let project = Project::of(session, path)?;
    output::remark(&project.overruled_flags());
    let old = old.as_ref().map(|blob| {
        let name = format!("{base}:{}", files::with_slashes(&blob.path));
        let verdict =
            store.fetch(blob).and_then(|it| project.judge_bytes(&name, it, &project.read_texts()));
        verdict.map_err(Failure::about(name))
    });
    let new = new.as_ref().map(|_| project.judge());
    Ok(Versions::of(old.transpose()?, new.transpose().map_err(Failure::about(path))?))
}

/// Git would take `diff HEAD~5 HEAD`, so the answer to that gives the commands that were meant.
fn refuse_bare_revisions(sides @ [old, new]: [&Path; 2]) -> Option<Failure> {
    let commits = sides.map(|side| {
        let is_map = side.exists() || files::is_stdin(side) || git::split(side).is_some();
        let revision = side.to_str().filter(|_| !is_map)?;
        Repository::here().ok()?.commit(revision).ok()
    });
    let (name, map) = match &commits {
        [None, None] => return None,
        [Some(_), None] => (old, Some(git::on_disk(new).into_owned())),
        [None, Some(_)] => (new, Some(git::on_disk(old).into_owned())),
        [Some(from), Some(to)] => {
            let mut changes = Repository::here().ok()?.between(from, to, &|_| false).ok()?;
            changes.retain(|it| it.new.is_some() && it.old.iter().any(|old| old.path == it.path));
            (old, changes.into_iter().map(|it| it.path).find(|it| files::has_map_extension(it)))
        }
    };
    let map = map.unwrap_or_else(|| "MAP.scx".into());
    let [old, new] = [0, 1].map(|side| match commits[side] {
        Some(_) => format!("{}:{}", sides[side].display(), map.display()),
        None => sides[side].display().to_string(),
    });
    let commands = both_commands(&old, &new, &name.to_string_lossy());
    Some(Failure::about(name)(RunError::RevisionWithoutPath(commands)))
}

/// Spells the two ways to compare with a revision.
fn both_commands(old: &str, new: &str, revision: &str) -> [String; 2] {
    let [old, new] = command::arguments([old, new], ["REV:MAP.scx", "MAP.scx"]);
    let [revision] = command::arguments([revision], ["REV"]);
    [format!("strlint diff {old} {new}"), format!("strlint diff --base {revision}")]
}
