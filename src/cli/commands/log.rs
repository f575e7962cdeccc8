//! `strlint log MAP`.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use rayon::prelude::*;
use strlint::error::Result;
use strlint::lint::Settings;
use strlint::report::history::{Commit, History, Measure};
use strlint::report::{human, json};

use crate::cli::error::CliError;
use crate::cli::git::{Blob, Logged, Repository, Store};
use crate::cli::outcome::{Failure, Status};
use crate::cli::session::Session;
use crate::cli::{files, git, progress, revision};

pub fn run(session: &Session, map: &Path) -> Result<Status, Failure> {
    let (wants_json, lang) = (session.wants_json()?, session.lang());
    let history = session.settings(map).and_then(|settings| {
        history(session, map, &settings).map_err(Failure::about(map.to_string_lossy()))
    });
    let status = if history.is_ok() { Status::Pass } else { Status::Trouble };
    let text = if wants_json {
        json::log(history.as_ref().map_err(Failure::parts), lang)
    } else {
        human::log(&history?, lang)
    };
    session.print(&text, &[map], status)
}

fn history(session: &Session, map: &Path, settings: &Settings) -> Result<History> {
    if map.is_dir() {
        return Err(files::not_a_file());
    }
    let place = revision::place(map);
    // The map may be in another repository, or deleted along with its folder.
    let folder = place.ancestors().skip(1).find(|it| it.is_dir()).unwrap_or(Path::new(""));
    let repository = Repository::seen_from(&Path::new(".").join(folder))?;
    let start = match revision::split(map) {
        Some((revision, _)) => repository.commit(revision)?,
        None => repository.commit("HEAD").map_err(|_| CliError::NoHistory)?,
    };
    let mut logged =
        git::history(&repository, start, place.strip_prefix(folder).unwrap_or(&place))?;
    let all = logged.len();
    if all == 0 {
        return Err(if map.exists() { CliError::NoHistory } else { CliError::NotFound }.into());
    }
    logged.truncate(session.view.rows_or(usize::MAX));

    let measures = measure(session, &repository, &logged, settings)?;
    let of = |blob: &Option<Blob>| blob.as_ref().map(|blob| measures[&blob.id].clone());
    let from_here = |blob: Blob| {
        let [here, path] = [Path::new("."), &folder.join(blob.path)].map(files::absolute);
        files::seen_from(&here, &path).to_string_lossy().into_owned()
    };
    let commit = |logged: Logged| Commit {
        before: of(&logged.old),
        after: of(&logged.new),
        path: logged.new.or(logged.old).map(from_here).unwrap_or_default(),
        id: logged.commit,
        date: logged.date,
        subject: logged.subject,
    };
    Ok(History {
        name: map.to_string_lossy().into_owned(),
        commits: logged.into_iter().map(commit).collect(),
        all,
        is_shallow: repository.is_shallow(),
    })
}

/// Each version once, by its id. One thread reads at a time, and all of them measure.
fn measure(
    session: &Session,
    repository: &Repository,
    logged: &[Logged],
    settings: &Settings,
) -> Result<HashMap<String, Result<Measure>>> {
    let mut seen = HashSet::new();
    // Git stores a version as a change to its neighbour, so their order is kept.
    let versions = logged.iter().flat_map(|it| it.new.iter().chain(&it.old));
    let versions: Vec<_> = versions.filter(|blob| seen.insert(&blob.id)).collect();
    let (mut store, progress) =
        (Store::open(repository)?, progress::bar(versions.len(), &session.view));
    let read = versions.into_iter().map(move |blob| (blob, store.read(blob)));
    let measured = read.par_bridge().map(|(blob, bytes)| {
        let report = bytes.and_then(|bytes| revision::check("", blob, &bytes, settings));
        progress.inc(1);
        (blob.id.clone(), report.map(|report| Measure::of(&report)))
    });
    let measures = measured.collect();
    progress.finish_and_clear();
    Ok(measures)
}
