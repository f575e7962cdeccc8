//! The paths on the command line lead to the maps of a run, in a stable order.

use std::collections::{BTreeSet, HashSet};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use ignore::{DirEntry, WalkBuilder};
use strlint::error::{Error, Result};
use strlint::lang::printable;
use strlint::lint::{self, Severity};
use strlint::report::SizeChange;
use strlint::report::human::Page;
use strlint::verdict::Verdict;

use super::error::{Failure, cannot_read};
use super::file_system::FileSystem;
use super::git::{Blob, FileDiff};
use super::gitignores::{Gitignores, PathKind};
use super::project::Project;
use super::releases::Configured;
use super::session::Session;
use super::{config, files, foreign, release_paths};

#[derive(Default)]
pub struct Inputs {
    pub maps: Vec<Input>,
    /// The remarks go to standard error, and leave the exit status as it is.
    pub remarks: BTreeSet<String>,
    /// The paths of `maps`, and of the files that were passed over.
    seen: HashSet<PathBuf>,
}

pub struct Input {
    pub project: Project,
    /// A folder that could not be listed may hide maps, and a path that leads nowhere may be a typo.
    fault: Option<Error>,
    history: Option<History>,
}

/// What a hook knows of the last commit, whose report the maker has seen.
pub struct History {
    /// The map as it was committed, under whatever name.
    pub map: Option<Blob>,
    pub texts: FileSystem,
    /// The report says how much the map has grown since.
    pub shows_change: bool,
}

/// What a run has found of one input.
pub struct Judged {
    pub verdict: Result<Verdict>,
    pub change: Option<SizeChange>,
    /// The verdict at the last commit, where that decides which notes are news.
    pub committed: Option<Verdict>,
}

impl Input {
    pub fn path(&self) -> &Path {
        &self.project.path
    }

    pub fn judge(&self) -> Result<Verdict> {
        match &self.fault {
            Some(error) => Err(error.clone()),
            None => self.project.judge(),
        }
    }

    /// Also compares the map with the last commit, if a hook has passed it.
    pub fn judge_with_history(&self) -> Judged {
        let verdict = self.judge();
        let (Ok(report), Some(history)) = (verdict.as_ref().map(Verdict::report), &self.history)
        else {
            return Judged { verdict, change: None, committed: None };
        };
        let has_notes = report.count(Severity::Note) > 0;
        let committed = if has_notes { self.judge_committed(history) } else { None };
        let change = match &history.map {
            _ if !history.shows_change => None,
            None => Some(SizeChange::New),
            Some(blob) => {
                let used =
                    committed.as_ref().map(|it| it.report().used()).or_else(|| self.used_by(blob));
                // A committed version that cannot be read gives no change, and is no fault now.
                used.map(|used| SizeChange::between(Some(used), report))
            }
        };
        Judged { verdict, change, committed }
    }

    fn used_by(&self, blob: &Blob) -> Option<usize> {
        let report =
            lint::check(&self.project.site.map, &blob.read().ok()?, &self.project.settings);
        Some(report.ok()?.used())
    }

    /// Takes the map and its texts from the last commit, and the recipes as they are now.
    fn judge_committed(&self, history: &History) -> Option<Verdict> {
        let map = history.map.as_ref()?.read().ok()?;
        let texts = self.project.read_texts_from(&history.texts);
        self.project.judge_bytes(&self.project.site.map, map, &texts).ok()
    }
}

impl Inputs {
    /// Takes the files that are named, and searches the folders.
    pub fn collect(session: &Session, roots: &[&Path]) -> Result<Self, Failure> {
        let mut inputs = Self::default();
        for &root in roots {
            if !files::is_stdin(root) && root.is_dir() {
                inputs.add_folder(session, root)?;
            } else {
                inputs.add(Project::of(session, root)?, None);
            }
        }
        Ok(inputs)
    }

    /// Leaves the releases out, for a command that only reads the maps.
    pub fn without_releases(mut self) -> Self {
        self.maps.retain(|it| it.project.releases.is_empty() || it.path().exists());
        self.maps.iter_mut().for_each(|it| it.project.releases.clear());
        self
    }

    pub fn add_folder(&mut self, session: &Session, root: &Path) -> Result<(), Failure> {
        // A bad configuration is reported even where no map is found.
        let mut configs = vec![session.configs.nearest(root)?];
        let mut tables = Vec::new();
        let mut found = Vec::new();
        for (path, fault) in walk(root, is_map_or_config) {
            if config::has_the_name(&path) {
                if is_excluded(session, &path, root) == Ok(false) {
                    configs.extend(session.configs.nearest(&path));
                }
                continue;
            }
            if needs_include(&path) {
                tables.push(path.clone());
            }
            if !is_not_included(session, &path) && !is_excluded(session, &path, root)? {
                found.push((path, fault));
            }
        }
        // Only now are all outputs known.
        for (path, fault) in found {
            let project = Project::of(session, &path)?;
            if let Some(fault) = fault {
                self.add_unreadable(project, fault);
            } else if foreign::is_foreign_file(&path) {
                self.pass_over(session, &path);
            } else if !is_output(session, &project) {
                self.add(project, None);
            }
        }
        let whole_root = files::absolute(root);
        for release in configs.iter().flat_map(|it| &it.releases.all) {
            if release.map.starts_with(&whole_root) {
                self.notice_release(session, release)?;
            }
        }
        // Only a search of a configuration's whole folder shows that a pattern matches nothing.
        for config in configs.iter().filter(|it| it.folder.starts_with(&whole_root)) {
            for pattern in config.unmatched_includes(&tables) {
                let file = files::from_here(&config.path);
                let text = include_matches_nothing(session.lang(), pattern, file.display());
                self.remark(session, Severity::Warning, &text);
            }
        }
        Ok(())
    }

    /// A search would miss a release that does not count, and one whose map is missing.
    fn notice_release(&mut self, session: &Session, release: &Configured) -> Result<(), Failure> {
        let map = files::from_here(&release.map);
        if let Err(error) = release_paths::check_counts(release, &session.configs) {
            let text = format!("{}: {}", map.display(), error.message(session.lang()));
            self.remark(session, Severity::Warning, &text);
        }
        if !map.exists() && !self.has_seen(&map) && !is_excluded(session, &map, Path::new("."))? {
            self.add(Project::of(session, &map)?, None);
        }
        Ok(())
    }

    pub fn has_seen(&self, path: &Path) -> bool {
        self.seen.contains(&files::comparable(path))
    }

    pub fn add(&mut self, project: Project, history: Option<History>) {
        self.seen.insert(files::comparable(&project.path));
        self.remarks.insert(project.overruled_flags());
        self.maps.push(Input { project, fault: None, history });
    }

    pub fn add_unreadable(&mut self, project: Project, fault: Error) {
        self.maps.push(Input { project, fault: Some(fault), history: None });
    }

    /// Notes a file that only has a map's name.
    pub fn pass_over(&mut self, session: &Session, path: &Path) {
        self.seen.insert(files::comparable(path));
        self.remarks.insert(foreign::passed_over(session, path));
    }

    pub fn remark(&mut self, session: &Session, severity: Severity, text: &str) {
        let mut page = Page::default();
        page.labelled(severity, &printable(text), session.lang());
        self.remarks.insert(page.finish());
    }
}

/// A release is judged through its source, so a search and a hook pass over its output.
pub fn is_output(session: &Session, project: &Project) -> bool {
    project.releases.is_empty() && session.configs.is_output(&project.path)
}

/// Says whether a file that git lists is checked.
pub fn is_taken_from_git(
    session: &Session,
    path: &Path,
    named: &[PathBuf],
) -> Result<bool, Failure> {
    let is_named = || named.iter().any(|it| files::absolute(it) == files::absolute(path));
    let is_wanted = is_candidate(path) && (!is_not_included(session, path) || is_named());
    Ok(is_wanted && !is_excluded(session, path, Path::new("."))?)
}

pub fn is_candidate(path: &Path) -> bool {
    files::has_map_extension(path) || needs_include(path)
}

/// Many other programs use the extension `.tbl`, so it takes `include` to ask for such a file.
fn needs_include(path: &Path) -> bool {
    files::has_extension(path, &strlint::file_names::TABLES)
}

pub fn is_not_included(session: &Session, path: &Path) -> bool {
    needs_include(path) && !session.configs.nearest(path).is_ok_and(|config| config.includes(path))
}

/// The searched folder's configuration is asked first, since a backup may bring a `strlint.toml`
/// of its own.
pub fn is_excluded(session: &Session, path: &Path, searched: &Path) -> Result<bool, Failure> {
    let outer = session.configs.nearest(searched)?;
    Ok(outer.covers(path) && outer.excludes(path) || session.configs.nearest(path)?.excludes(path))
}

/// Finds the paths that are neither on the disk nor among git's changes.
pub fn mistyped<'a>(
    paths: &'a [PathBuf],
    changes: &[FileDiff],
) -> impl Iterator<Item = &'a PathBuf> {
    paths.iter().filter(|path| !path.exists()).filter(|path| {
        let path = files::absolute(path);
        !changes.iter().any(|changed| files::absolute(&changed.path).starts_with(&path))
    })
}

/// Lists the files that are wanted, and with its error each folder that cannot be listed. Links to
/// folders are not followed, so no loop is met.
fn walk(
    folder: &Path,
    is_wanted: fn(&Path) -> bool,
) -> impl Iterator<Item = (PathBuf, Option<Error>)> {
    let shown = |path: &Path| {
        path.strip_prefix(".").ok().filter(|rest| *rest != Path::new("")).unwrap_or(path).to_owned()
    };
    let real = folder.canonicalize().unwrap_or_else(|_| files::absolute(folder));
    let (typed, gitignores) = (folder.to_owned(), Mutex::new(Gitignores::new()));
    let is_visible = move |entry: &DirEntry| {
        let is_folder = entry.file_type().is_some_and(|kind| kind.is_dir());
        let kind = if is_folder { PathKind::Folder } else { PathKind::File };
        let path = real.join(entry.path().strip_prefix(&typed).unwrap_or(entry.path()));
        (is_folder || is_wanted(&path))
            && !gitignores.lock().is_ok_and(|mut it| it.hide(&path, kind))
    };
    let mut walker = WalkBuilder::new(folder);
    walker
        .standard_filters(false)
        .hidden(true)
        .filter_entry(is_visible)
        .sort_by_file_name(Ord::cmp);
    walker.build().filter_map(move |entry| match entry {
        Ok(entry) => (is_wanted(entry.path()) && may_be_file(entry.path()))
            .then(|| (shown(entry.path()), None)),
        Err(error) => {
            let path =
                if let ignore::Error::WithPath { path, .. } = &error { path } else { folder };
            Some((shown(path), Some(cannot_read(error.io_error()?))))
        }
    })
}

fn is_map_or_config(path: &Path) -> bool {
    is_candidate(path) || config::has_the_name(path)
}

/// Lists the files of a kind that a search for maps would come across.
pub fn files_in(folder: &Path, is_wanted: fn(&Path) -> bool) -> impl Iterator<Item = PathBuf> {
    let listed = walk(folder, is_wanted).filter(|(_, fault)| fault.is_none());
    listed.map(|(path, _)| path)
}

/// A folder that can be listed but not entered gives only names. Reading one then says why.
fn may_be_file(path: &Path) -> bool {
    match path.metadata() {
        Ok(metadata) => metadata.is_file(),
        // A link that leads nowhere is no map.
        Err(error) if path.is_symlink() => error.kind() == ErrorKind::PermissionDenied,
        Err(error) => error.kind() != ErrorKind::NotFound,
    }
}

messages! {
    include_matches_nothing(pattern, config):
        "`{pattern}` under `include` in {config} matches no .tbl file. A pattern with a slash counts from that file's folder unless it starts with `**/`, and the search skips what .gitignore lists.",
        "{config}의 `include` 패턴에 맞는 .tbl 파일이 없습니다: `{pattern}`. 슬래시가 든 패턴은 `**/`로 시작하지 않으면 설정 파일이 있는 폴더가 기준이고, .gitignore에 적힌 파일은 찾지 않습니다.";
}
