//! The maps on the disk that differ from a revision.

use std::path::PathBuf;

use strlint::report::Versions;

use super::git::{Changed, Repository, Store};
use super::outcome::Failure;
use super::session::Session;
use super::{files, git, inputs, on_disk, revision, stray_chk};
use crate::cli::error::CliError;

/// In name order. One unreadable map does not stop the others.
pub fn changed_maps(
    session: &Session,
    base: &str,
    paths: &[PathBuf],
) -> Result<Vec<Result<Versions, Failure>>, Failure> {
    let repository = Repository::here()?;
    let changes = git::since(&repository, &repository.commit(base)?, paths)?;
    let mut maps: Vec<_> = inputs::mistyped(paths, &changes)
        .map(|path| Err(Failure::about(path.to_string_lossy())(CliError::NotFound)))
        .collect();
    let mut store = Store::open(&repository)?;
    for changed in &changes {
        if inputs::is_taken_from_git(session, &changed.path, paths)? {
            maps.extend(versions(session, &mut store, base, changed).transpose());
        }
    }
    Ok(maps)
}

/// `None` for a `.chk` that is no scenario on either side.
fn versions(
    session: &Session,
    store: &mut Store,
    base: &str,
    Changed { old, new, path }: &Changed,
) -> Result<Option<Versions>, Failure> {
    let old = old.as_ref().map(|blob| (blob, store.fetch(blob)));
    let was_stray = old.iter().all(|(blob, bytes)| stray_chk::are_stray(&blob.path, bytes));
    if was_stray && new.iter().all(|_| stray_chk::is_stray_on_disk(path)) {
        inputs::note_stray(session, path);
        return Ok(None);
    }
    let settings = session.settings(path)?;
    let old = old.map(|(blob, bytes)| {
        let name = format!("{base}:{}", files::with_slashes(&blob.path));
        let report = bytes.and_then(|bytes| revision::check(&name, blob, &bytes, &settings));
        report.map_err(Failure::about(name))
    });
    let new = new
        .as_ref()
        .map(|_| on_disk::check(path, &settings).map_err(Failure::about(path.to_string_lossy())));
    Ok(Versions::of(old.transpose()?, new.transpose()?))
}
