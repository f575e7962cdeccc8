//! `strlint diff OLD NEW`, and `strlint diff --base REV`.

use std::path::{Path, PathBuf};

use strlint::report::{Format, Versions, command, human, json, markdown};

use crate::cli::error::{CliError, Misuse};
use crate::cli::git::Repository;
use crate::cli::outcome::{Failure, Status};
use crate::cli::session::Session;
use crate::cli::{base, files, git, revision};

pub fn run(session: &Session, base: Option<&str>, maps: &[PathBuf]) -> Result<Status, Failure> {
    if !matches!(session.view.format, Format::Human | Format::Json | Format::Markdown) {
        return Err(Misuse::FormatOfDiff.into());
    }
    let (text, status) = match (base, maps) {
        (Some(base), _) => every_map(session, base, maps)?,
        (None, [old, new]) => one_map(session, old, new)?,
        (None, _) => return Err(Misuse::SidesOfDiff.into()),
    };
    session.print(&text, &maps.iter().map(PathBuf::as_path).collect::<Vec<_>>(), status)
}

fn one_map(session: &Session, old: &Path, new: &Path) -> Result<(String, Status), Failure> {
    let (versions, view) = (versions(session, old, new), &session.view);
    let status = if versions.is_ok() { Status::Pass } else { Status::Trouble };
    let text = match view.format {
        Format::Json => json::diff(versions.as_ref().map_err(Failure::parts), view.lang),
        Format::Markdown => markdown::diff(&[Ok(&versions?)], None, view),
        _ => human::diff(&versions?, view),
    };
    Ok((text, status))
}

fn every_map(
    session: &Session,
    base: &str,
    paths: &[PathBuf],
) -> Result<(String, Status), Failure> {
    let view = &session.view;
    let maps = match base::changed_maps(session, base, paths) {
        Err(failure) if view.format == Format::Json => {
            return Ok((json::diff_all(Err(failure.parts()), view.lang), Status::Trouble));
        }
        maps => maps?,
    };
    let results: Vec<_> = maps.iter().map(|it| it.as_ref().map_err(Failure::parts)).collect();
    let text = match view.format {
        Format::Json => json::diff_all(Ok(&results), view.lang),
        Format::Markdown => markdown::diff(&results, Some(base), view),
        _ => {
            maps.iter().filter_map(|it| it.as_ref().err()).for_each(|it| session.complain(it));
            human::diff_all(&results, base, view)
        }
    };
    Ok((text, if maps.iter().all(Result::is_ok) { Status::Pass } else { Status::Trouble }))
}

fn versions(session: &Session, old: &Path, new: &Path) -> Result<Versions, Failure> {
    if let Some(mistake) = revision_without_path(old, new) {
        return Err(mistake);
    }
    // Both sides are judged alike, or the change would not be the map's.
    let settings = session.settings(new)?;
    Ok(Versions::Both(session.check_file(old, &settings)?, session.check_file(new, &settings)?))
}

/// For `strlint diff HEAD~5 HEAD`, as git would take it.
fn revision_without_path(old: &Path, new: &Path) -> Option<Failure> {
    let sides = [old, new];
    let commits = sides.map(|side| {
        let is_map = side.exists() || files::is_stdin(side) || revision::split(side).is_some();
        let revision = side.to_str().filter(|_| !is_map)?;
        Repository::here().ok()?.commit(revision).ok()
    });
    let (name, map) = match &commits {
        [None, None] => return None,
        [Some(_), None] => (old, Some(revision::place(new).into_owned())),
        [None, Some(_)] => (new, Some(revision::place(old).into_owned())),
        [Some(from), Some(to)] => {
            let changes = git::between(&Repository::here().ok()?, from, to).ok()?.into_iter();
            let changed =
                changes.filter(|it| it.old.as_ref().is_some_and(|old| old.path == it.path));
            let mut kept = changed.filter_map(|it| Some(it.new?.path));
            (old, kept.find(|path| files::has_map_extension(path)))
        }
    };
    let map = map.map_or("MAP.scx".into(), |map| map.to_string_lossy().into_owned());
    let [old, new] = [0, 1].map(|side| match (sides[side].to_string_lossy(), &commits[side]) {
        (revision, Some(_)) => format!("{revision}:{map}"),
        (typed, None) => typed.into_owned(),
    });
    let name = name.to_string_lossy();
    Some(Failure::about(&*name)(CliError::RevisionWithoutPath(command::diffs(&old, &new, &name))))
}
