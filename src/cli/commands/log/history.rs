//! Reads a map's versions from git, and measures each.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use rayon::prelude::*;
use strlint::budget::Size;
use strlint::error::{Error, Result};
use strlint::lang::sentences;
use strlint::lint::{Fullness, ReleaseSummary, Report};
use strlint::report::RoomAndSize;

use crate::cli::output;
use crate::host::error::RunError;
use crate::host::files;
use crate::host::git::{self, Blob, Repository, Store};
use crate::host::project::Project;
use crate::host::session::Session;

pub struct SizeLog {
    /// The newest comes first.
    pub revisions: Vec<Revision>,
    /// The number of commits, with those that `--top` leaves out.
    pub commit_count: usize,
    pub is_shallow: bool,
}

/// The map as one commit left it.
pub struct Revision {
    pub commit: git::Commit,
    /// The map's name at this commit, from the current folder.
    pub path: String,
    /// The map's size, or `None` if the commit deleted the map.
    pub measure: Option<Result<Measure>>,
    /// The growth is `None` unless there is a readable version on both sides.
    pub growth: Option<CommitGrowth>,
}

impl Revision {
    pub fn readable(&self) -> Option<&Measure> {
        self.measure.as_ref()?.as_ref().ok()
    }

    pub fn error(&self) -> Option<&Error> {
        self.measure.as_ref()?.as_ref().err()
    }

    pub fn adds_the_map(&self) -> bool {
        self.commit.file.old.is_none()
    }
}

/// Says by how many bytes a commit has made the map grow.
#[derive(Clone, Copy)]
pub struct CommitGrowth {
    pub of_source: i64,
    pub of_judged: i64,
    /// The commit took the source's own STR past the limit.
    pub overfills_source: bool,
}

impl CommitGrowth {
    fn between(old: &Measure, new: &Measure) -> Self {
        Self {
            of_source: old.size.left() - new.size.left(),
            of_judged: old.judged.left() - new.judged.left(),
            overfills_source: old.fits_in_editor && !new.fits_in_editor,
        }
    }
}

/// Nothing else is kept of a version, so that thousands take no memory to speak of.
#[derive(Clone)]
pub struct Measure {
    /// The source's size.
    pub size: Size,
    /// The source's text fits STR, as its editor has it.
    pub fits_in_editor: bool,
    /// The size that is judged: that of the fullest release, or else the source's.
    pub judged: Size,
    pub fullness: Fullness,
    /// The verdict in a few words.
    pub room: String,
    /// The map has releases, and these words say that its own STR is nearly full or more.
    pub full_source: Option<String>,
    pub releases: Vec<ReleaseSummary>,
}

impl Measure {
    fn of(report: &Report) -> Self {
        let fullest_release = report.fullest_release();
        let judged = match fullest_release {
            Some((_, measured)) => measured,
            None => report.measured(),
        };
        Self {
            size: report.budget.size(),
            fits_in_editor: report.size_in_editor().fits(),
            judged: judged.size,
            fullness: judged.fullness,
            room: RoomAndSize::by_release(report, fullest_release).room,
            full_source: full_source(report),
            releases: report.releases.clone(),
        }
    }
}

fn full_source(report: &Report) -> Option<String> {
    if report.releases.is_empty() || !report.warns_of_full_str() {
        return None;
    }
    let room = source_is_full(report.settings.lang, report.room(report.size_in_editor()));
    Some(sentences([room, report.growth_when_saved().unwrap_or_default()]))
}

/// Each version is measured once, and found by the id of its blob.
type Measures = HashMap<String, Result<Measure>>;

pub fn read(session: &Session, map: &Path, project: &Project) -> Result<SizeLog> {
    if map.is_dir() {
        return Err(RunError::NotAFile.into());
    }
    let path = match git::find(map)? {
        Some(blob) => blob.path,
        None => map.to_owned(),
    };
    // The map may be in another repository, or deleted along with its folder.
    let folder = path.ancestors().skip(1).find(|folder| folder.is_dir()).unwrap_or(Path::new(""));
    let repository = Repository::containing(&Path::new(".").join(folder))?;

    let start = match git::split(map) {
        Some((revision, _)) => repository.commit(revision)?,
        None => repository.commit("HEAD").map_err(|_| RunError::NoHistory)?,
    };
    let mut commits = repository.history(start, path.strip_prefix(folder).unwrap_or(&path))?;
    if commits.is_empty() {
        let error = if map.exists() { RunError::NoHistory } else { RunError::NotFound };
        return Err(error.into());
    }
    let commit_count = commits.len();
    commits.truncate(session.view.rows_or(usize::MAX));

    let measures = measure(session, &repository, &commits, project)?;
    let revisions = revisions(commits, &measures, folder);
    Ok(SizeLog { revisions, commit_count, is_shallow: repository.is_shallow() })
}

/// One thread reads at a time, and all of them measure.
fn measure(
    session: &Session,
    repository: &Repository,
    commits: &[git::Commit],
    project: &Project,
) -> Result<Measures> {
    let versions = distinct_versions(commits);
    let progress = output::progress_bar(versions.len(), &session.view);
    let mut store = Store::open(repository)?;
    let texts = project.read_texts();

    let contents = versions.into_iter().map(move |blob| (blob, store.read(blob)));
    let measured = contents.par_bridge().map(|(blob, content)| {
        let name = blob.path.to_string_lossy();
        let verdict = content.and_then(|bytes| project.judge_bytes(&name, bytes, &texts));
        let measure = verdict.map(|verdict| Measure::of(verdict.report()));
        progress.inc(1);
        (blob.id.clone(), measure)
    });
    let measures = measured.collect();
    progress.finish_and_clear();
    Ok(measures)
}

/// Git stores a version as a change to its neighbour, so their order is kept.
fn distinct_versions(commits: &[git::Commit]) -> Vec<&Blob> {
    let mut versions = Vec::new();
    for commit in commits {
        versions.extend(commit.file.new_blob());
        versions.extend(&commit.file.old);
    }
    let mut seen = HashSet::new();
    versions.retain(|&blob| seen.insert(&blob.id));
    versions
}

/// Both the commits and the revisions come newest first. The commits' paths start at `folder`.
fn revisions(commits: Vec<git::Commit>, measures: &Measures, folder: &Path) -> Vec<Revision> {
    let mut revisions = Vec::new();
    let mut last_readable = None;
    for commit in commits.into_iter().rev() {
        let before = match measure_of(commit.file.old.as_ref(), measures) {
            Some(Ok(before)) => Some(before),
            // Behind an unreadable version, a change counts from the last readable one, so that no
            // growth goes unseen.
            Some(Err(_)) => last_readable,
            None => None,
        };
        let measure = measure_of(commit.file.new_blob(), measures);

        let mut growth = None;
        if let Some(Ok(after)) = measure {
            growth = before.map(|before| CommitGrowth::between(before, after));
            last_readable = Some(after);
        } else {
            last_readable = before;
        }
        let path = files::from_here(&folder.join(&commit.file.path)).display().to_string();
        revisions.push(Revision { commit, path, measure: measure.cloned(), growth });
    }
    revisions.reverse();
    revisions
}

fn measure_of<'a>(version: Option<&Blob>, measures: &'a Measures) -> Option<&'a Result<Measure>> {
    measures.get(&version?.id)
}

messages! {
    source_is_full(room): "The map that you edit has STR: {room}.", "편집하는 원본은 STR입니다: {room}.";
}
