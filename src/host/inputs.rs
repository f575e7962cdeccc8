//! The paths on the command line lead to the maps of a run, in a stable order.

use std::collections::{BTreeSet, HashSet};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use strlint::error::{Error, Result};
use strlint::lang::printable;
use strlint::lint::{self, Report, Severity};
use strlint::report::SizeChange;
use strlint::report::human::Page;
use strlint::verdict::Verdict;

use super::config::LoadedConfig;
use super::error::Failure;
use super::file_system::FileSystem;
use super::git::{Blob, FileDiff};
use super::project::Project;
use super::releases::Configured;
use super::session::Session;
pub use super::walk::files_in;
use super::walk::{WalkedPath, walk};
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
        let mut committed = None;
        let mut change = None;
        if let Ok(verdict) = &verdict
            && let Some(history) = &self.history
        {
            let report = verdict.report();
            if report.count(Severity::Note) > 0 {
                committed = self.judge_committed(history);
            }
            if history.shows_change {
                change = self.change_since(history, committed.as_ref(), report);
            }
        }
        Judged { verdict, change, committed }
    }

    /// A committed version that cannot be read gives no change, and does not fail the run.
    fn change_since(
        &self,
        history: &History,
        committed: Option<&Verdict>,
        report: &Report,
    ) -> Option<SizeChange> {
        let Some(blob) = &history.map else { return Some(SizeChange::New) };
        let used_before = match committed {
            Some(committed) => committed.report().used(),
            None => self.used_by(blob).ok()?,
        };
        Some(SizeChange::between(Some(used_before), report))
    }

    fn used_by(&self, blob: &Blob) -> Result<usize> {
        let report = lint::check(&self.project.site.map, &blob.read()?, &self.project.settings)?;
        Ok(report.used())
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
        for input in &mut self.maps {
            input.project.releases.clear();
        }
        self
    }

    pub fn add_folder(&mut self, session: &Session, root: &Path) -> Result<(), Failure> {
        // The search reads every configuration first, so that all outputs are known below.
        let FolderSearch { configs, tables, maps } = FolderSearch::run(session, root)?;
        for WalkedPath { path, fault } in maps {
            let project = Project::of(session, &path)?;
            if let Some(fault) = fault {
                self.add_unreadable(project, fault);
            } else if foreign::is_foreign_file(&path) {
                self.pass_over(session, &path);
            } else if !is_output(session, &project) {
                self.add(project, None);
            }
        }

        let absolute_root = files::absolute(root);
        for config in &configs {
            for release in &config.releases.all {
                if release.map.starts_with(&absolute_root) {
                    self.notice_release(session, release)?;
                }
            }
            // Only a search of a configuration's whole folder shows that a pattern matches nothing.
            if config.folder.starts_with(&absolute_root) {
                self.warn_of_unmatched_includes(session, config, &tables);
            }
        }
        Ok(())
    }

    fn warn_of_unmatched_includes(
        &mut self,
        session: &Session,
        config: &LoadedConfig,
        tables: &[PathBuf],
    ) {
        for pattern in config.unmatched_includes(tables) {
            let file = files::from_here(&config.path);
            let text = include_matches_nothing(session.lang(), pattern, file.display());
            self.remark(session, Severity::Warning, &text);
        }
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

/// What a search finds in and below a folder.
struct FolderSearch {
    configs: Vec<Rc<LoadedConfig>>,
    /// Every `.tbl` file, whether or not it is included.
    tables: Vec<PathBuf>,
    /// The files that the configuration lets through, and the folders that cannot be listed.
    maps: Vec<WalkedPath>,
}

impl FolderSearch {
    fn run(session: &Session, root: &Path) -> Result<Self, Failure> {
        // A bad configuration is reported even where no map is found.
        let mut configs = vec![session.configs.nearest(root)?];
        let mut tables = Vec::new();
        let mut maps = Vec::new();
        for walked in walk(root, is_map_or_config) {
            let path = &walked.path;
            if config::has_the_name(path) {
                if is_excluded(session, path, root) == Ok(false)
                    && let Ok(config) = session.configs.nearest(path)
                {
                    configs.push(config);
                }
                continue;
            }
            if needs_include(path) {
                tables.push(path.clone());
            }
            if !is_not_included(session, path) && !is_excluded(session, path, root)? {
                maps.push(walked);
            }
        }
        Ok(Self { configs, tables, maps })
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
    if !is_candidate(path) {
        return Ok(false);
    }
    if is_not_included(session, path) {
        let path = files::absolute(path);
        if !named.iter().any(|it| files::absolute(it) == path) {
            return Ok(false);
        }
    }
    Ok(!is_excluded(session, path, Path::new("."))?)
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
    if outer.covers(path) && outer.excludes(path) {
        return Ok(true);
    }
    Ok(session.configs.nearest(path)?.excludes(path))
}

/// Finds the paths that are neither on the disk nor among git's changes.
pub fn mistyped<'a>(
    paths: &'a [PathBuf],
    changes: &[FileDiff],
) -> impl Iterator<Item = &'a PathBuf> {
    paths.iter().filter(|path| !path.exists() && !has_changes(path, changes))
}

fn has_changes(file_or_folder: &Path, changes: &[FileDiff]) -> bool {
    let place = files::absolute(file_or_folder);
    changes.iter().any(|change| files::absolute(&change.path).starts_with(&place))
}

fn is_map_or_config(path: &Path) -> bool {
    is_candidate(path) || config::has_the_name(path)
}

messages! {
    include_matches_nothing(pattern, config):
        "`{pattern}` under `include` in {config} matches no .tbl file. A pattern with a slash counts from that file's folder unless it starts with `**/`, and the search skips what .gitignore lists.",
        "{config}의 `include` 패턴에 맞는 .tbl 파일이 없습니다: `{pattern}`. 슬래시가 든 패턴은 `**/`로 시작하지 않으면 설정 파일이 있는 폴더가 기준이고, .gitignore에 적힌 파일은 찾지 않습니다.";
}
