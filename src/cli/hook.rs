//! A hook passes a commit only if a fresh clone of it would pass every map that it affects. So the
//! run reads the commit in place of the disk, and asks of each map whether anything that its
//! verdict depends on is other than before.

use std::collections::{BTreeSet, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use strlint::limits::Limit;
use strlint::lint::Severity;

use super::args::LintArgs;
use super::words;
use crate::host::error::{Failure, RunError};
use crate::host::file_system::FileSystem;
use crate::host::git::{Blob, FileDiff, Repository, Tree};
use crate::host::identity::FileIndex;
use crate::host::inputs::{self, History, Inputs};
use crate::host::project::Project;
use crate::host::session::Session;
use crate::host::{config, files, foreign};

/// Lists the maps for `--staged`, or for `--force-exclude`, which pre-commit runs.
pub fn collect(session: &Session, args: &LintArgs) -> Result<Inputs, Failure> {
    let mut hook = if args.staged {
        Hook::with_staged_maps(session, &args.paths)?
    } else {
        Hook::with_given_maps(session, &args.roots())?
    };
    hook.add_sources()?;
    hook.add_linked_maps()?;
    hook.add_reconfigured_maps()?;
    hook.note_forgotten_configs();
    Ok(hook.inputs)
}

struct Hook<'a> {
    session: &'a Session,
    commit: NextCommit,
    /// The last commit, in a repository.
    head: Option<Arc<Tree>>,
    /// The configurations that may have a release which the commit affects.
    configs: BTreeSet<PathBuf>,
    shows_change: bool,
    inputs: Inputs,
}

/// The files before and after. Where git cannot tell, both are the disk.
#[derive(Default)]
struct NextCommit {
    before: FileSystem,
    after: FileSystem,
    /// The files and links that git would have afterwards.
    tracked: Vec<PathBuf>,
    /// Those that are added, changed or deleted.
    touched: Vec<PathBuf>,
    touched_files: FileIndex,
}

impl NextCommit {
    fn between(head: &Arc<Tree>, staged: &Tree, after: FileSystem) -> Self {
        let tracked = staged.paths().into_iter().map(Path::to_owned).collect();
        Self { before: FileSystem::of_commit(head), after, tracked, ..Self::default() }
    }

    fn touch(&mut self, path: &Path) {
        self.touched_files.insert(&self.after.identity(path), self.touched.len());
        self.touched.push(path.to_owned());
    }

    /// Whether the path leads to another file than before, or to one that is touched.
    fn changes(&self, path: &Path) -> bool {
        self.before.in_commit(path) != self.after.in_commit(path)
            || self.touched_files.has(&self.after.identity(path))
    }
}

impl<'a> Hook<'a> {
    fn with_staged_maps(session: &'a Session, paths: &[PathBuf]) -> Result<Self, Failure> {
        let repository = Repository::here()?;
        let head = Arc::new(Tree::at_head(&repository)?);
        let staged = Arc::new(head.with_staged()?);
        let mut commit = NextCommit::between(&head, &staged, FileSystem::of_commit(&staged));
        let asked: Vec<_> = paths.iter().map(|path| files::comparable(path)).collect();
        for path in head.differences(&staged) {
            if asked.is_empty() || asked.iter().any(|it| files::comparable(path).starts_with(it)) {
                commit.touch(path);
            }
        }
        let mut hook = Self { shows_change: true, ..Self::new(session, commit, Some(head))? };

        let is_wanted = |path: &Path| inputs::is_taken_from_git(session, path, paths) == Ok(true);
        let changes = repository.staged(paths, &is_wanted)?;
        for path in inputs::mistyped(paths, &changes) {
            hook.inputs.add_unreadable(Project::of(session, path)?, RunError::NotFound.into());
        }
        for FileDiff { path, old, new } in changes {
            if new.is_some() && inputs::is_taken_from_git(session, &path, paths)? {
                hook.add_renamed(&path, old)?;
            }
        }
        Ok(hook)
    }

    /// pre-commit passes maps, configurations and any text files, but none that is deleted.
    fn with_given_maps(session: &'a Session, paths: &[&Path]) -> Result<Self, Failure> {
        let head = Repository::here().and_then(|it| Tree::at_head(&it)).ok().map(Arc::new);
        let mut commit = NextCommit::default();
        if let Some(head) = &head {
            let staged = Arc::new(head.with_staged()?);
            // Whoever names an untracked file or a folder is asking about the disk.
            if paths.iter().all(|path| staged.file(path).is_some()) {
                commit = NextCommit::between(head, &staged, FileSystem::of_tracked_files(&staged));
                for path in head.differences(&staged) {
                    if staged.file(path).is_none() {
                        commit.touch(path);
                    }
                }
            }
        }
        paths.iter().for_each(|path| commit.touch(path));
        let mut hook = Self::new(session, commit, head)?;

        for &path in paths {
            if !files::is_stdin(path) && path.is_dir() {
                hook.inputs.add_folder(session, path)?;
            } else if hook.may_be_map(path) && !hook.is_excluded(path)? {
                hook.add(path)?;
            }
        }
        Ok(hook)
    }

    /// Makes the session read the commit, and refuses one that brings a bad configuration.
    fn new(
        session: &'a Session,
        commit: NextCommit,
        head: Option<Arc<Tree>>,
    ) -> Result<Self, Failure> {
        session.configs.read_from(commit.after.clone());
        let is_used = |file: &Path| !session.configs.is_in_excluded_folder(file);
        let mut configs = BTreeSet::new();
        for path in &commit.touched {
            configs.extend(session.configs.files_above(path).iter().cloned());
        }
        for path in commit.tracked.iter().filter(|path| config::has_the_name(path)) {
            configs.insert(files::absolute(path));
        }
        configs.retain(|file| commit.after.with_ignored().is_file(file) && is_used(file));
        for file in configs.iter().filter(|file| commit.changes(file)) {
            let checked = commit.after.with_ignored().read(file, Limit::Config);
            checked
                .and_then(|it| config::check(&it))
                .map_err(Failure::about(files::from_here(file)))?;
        }
        if let Some(named) = &session.flags.config {
            configs = BTreeSet::from([named.clone()]);
        }
        // A bad one that the commit leaves alone is reported only for a map that needs it.
        configs.retain(|file| session.configs.at(file).is_ok());
        Ok(Self { session, commit, head, configs, shows_change: false, inputs: Inputs::default() })
    }

    fn may_be_map(&self, path: &Path) -> bool {
        let is_text_by = |file: &PathBuf| {
            self.session.configs.at(file).is_ok_and(|it| !it.releases.with_text(path).is_empty())
        };
        let is_text = files::has_export_extension(path)
            || !inputs::is_candidate(path) && self.configs.iter().any(is_text_by);
        !is_text && !config::has_the_name(path) && !inputs::is_not_included(self.session, path)
    }

    /// Adds the source of each release whose map, text or recipe is not as before. One that the
    /// commit lacks is added too, and fails.
    fn add_sources(&mut self) -> Result<(), Failure> {
        for file in self.configs.clone() {
            let config = self.session.configs.at(&file)?;
            let has_new_recipes = self.commit.changes(&file);
            for release in &config.releases.all {
                if !has_new_recipes && !release.inputs().any(|it| self.commit.changes(it)) {
                    continue;
                }
                let map = files::from_here(&release.map);
                if !self.inputs.has_seen(&map) && !self.is_excluded(&map)? {
                    self.add(&map)?;
                }
            }
        }
        Ok(())
    }

    /// Git lists no link as a changed map, though a search of the clone would follow it.
    fn add_linked_maps(&mut self) -> Result<(), Failure> {
        for map in self.unseen_maps() {
            if self.commit.changes(&map) && inputs::is_taken_from_git(self.session, &map, &[])? {
                self.add(&map)?;
            }
        }
        Ok(())
    }

    fn add_reconfigured_maps(&mut self) -> Result<(), Failure> {
        let is_config = |path: &PathBuf| config::has_the_name(path);
        let changes_config = self.commit.touched.iter().any(is_config)
            || self.configs.iter().any(|file| self.commit.changes(file));
        if !changes_config {
            return Ok(());
        }
        let before = self.session.reading(self.commit.before.clone());
        let mut maps = self.unseen_maps();
        for file in &self.configs {
            let config = self.session.configs.at(file)?;
            maps.extend(config.releases.all.iter().map(|release| files::from_here(&release.map)));
        }
        let mut asked = HashSet::new();
        for map in maps {
            let is_open = !self.inputs.has_seen(&map) && asked.insert(map.clone());
            if is_open && self.is_reconfigured(&map, &before)? {
                self.add(&map)?;
            }
        }
        Ok(())
    }

    /// A map counts if it has or had releases by a file that changes. Any other counts only if the
    /// commit makes it fail, so that no old fault keeps a configuration from being committed.
    fn is_reconfigured(&self, map: &Path, before: &Session) -> Result<bool, Failure> {
        let (Ok(then), Ok(now)) = (Project::of(before, map), Project::of(self.session, map)) else {
            return Ok(false);
        };
        if !inputs::is_taken_from_git(self.session, map, &[])? {
            return Ok(false);
        }
        if !then.releases.is_empty() || !now.releases.is_empty() {
            for config in [before.configs.nearest(map)?, self.session.configs.nearest(map)?] {
                if config.file().is_some_and(|file| self.commit.changes(file)) {
                    return Ok(true);
                }
            }
        }
        let was_judged = inputs::is_taken_from_git(before, map, &[]) == Ok(true)
            && !inputs::is_output(before, &then);
        if was_judged && then.settings == now.settings && then.releases == now.releases {
            return Ok(false);
        }
        let passes = |project: &Project| project.judge().is_ok_and(|verdict| verdict.passes());
        Ok(!passes(&now) && (!was_judged || passes(&then)))
    }

    /// Without this note, a map would fail here that passes on the disk, and nothing would say why.
    fn note_forgotten_configs(&mut self) {
        if self.session.flags.config.is_some() {
            return;
        }
        let disk = self.session.reading(FileSystem::default());
        let mut on_disk = BTreeSet::new();
        for input in &self.inputs.maps {
            on_disk.extend(disk.configs.files_above(input.path()).first().cloned());
        }
        let (counted, lang) = (self.commit.after.with_ignored(), self.session.lang());
        for file in on_disk {
            let name = files::from_here(&file);
            let text = if !counted.is_file(&file) {
                words::config_not_in_commit(lang, name.display())
            } else if without_returns(&counted, &file)
                != without_returns(&FileSystem::default(), &file)
            {
                words::config_not_staged(lang, name.display())
            } else {
                continue;
            };
            self.inputs.remark(self.session, Severity::Note, &text);
        }
    }

    fn unseen_maps(&self) -> Vec<PathBuf> {
        let is_unseen_map = |path: &&PathBuf| {
            inputs::is_candidate(path)
                && !self.inputs.has_seen(path)
                && self.commit.after.is_file(path)
        };
        self.commit.tracked.iter().filter(is_unseen_map).cloned().collect()
    }

    fn is_excluded(&self, map: &Path) -> Result<bool, Failure> {
        inputs::is_excluded(self.session, map, Path::new("."))
    }

    fn add(&mut self, map: &Path) -> Result<(), Failure> {
        let committed = self.head.as_ref().and_then(|head| head.file(map)).cloned();
        self.add_renamed(map, committed)
    }

    /// `committed` is the map at the last commit, where it may have had another name.
    fn add_renamed(&mut self, map: &Path, committed: Option<Blob>) -> Result<(), Failure> {
        let project = Project::of(self.session, map)?;
        if inputs::is_output(self.session, &project) {
            return Ok(());
        }
        // What was a scenario at the last commit has been damaged since.
        if foreign::is_foreign_in(&project.file_system, map)
            && committed.iter().all(foreign::is_foreign_blob)
        {
            self.inputs.pass_over(self.session, map);
            return Ok(());
        }
        let history = self.head.as_ref().map(|head| History {
            map: committed,
            texts: FileSystem::of_commit(head),
            shows_change: self.shows_change && self.commit.after.is_tracked(map),
        });
        self.inputs.add(project, history);
        Ok(())
    }
}

/// Git may have other line endings than the disk.
fn without_returns(file_system: &FileSystem, config: &Path) -> Vec<u8> {
    let mut bytes = file_system.read(config, Limit::Config).unwrap_or_default();
    bytes.retain(|&byte| byte != b'\r');
    bytes
}
