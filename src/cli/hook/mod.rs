//! A hook passes a commit only if a fresh clone of it would pass every map that it affects. So the
//! run reads the commit in place of the disk, and asks of each map whether anything that its
//! verdict depends on is other than before.

mod next_commit;

use std::collections::{BTreeSet, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use strlint::limits::Limit;
use strlint::lint::Severity;

use self::next_commit::NextCommit;
use super::args::LintArgs;
use super::words;
use crate::host::error::{Failure, RunError};
use crate::host::file_system::FileSystem;
use crate::host::git::{Blob, FileDiff, Repository, Tree};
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
    /// The report says how much each map has grown since the last commit.
    shows_change: bool,
    inputs: Inputs,
}

impl<'a> Hook<'a> {
    fn with_staged_maps(session: &'a Session, paths: &[PathBuf]) -> Result<Self, Failure> {
        let repository = Repository::here()?;
        let head = Arc::new(Tree::at_head(&repository)?);
        let staged = Arc::new(head.with_staged()?);
        let mut commit = NextCommit::between(&head, &staged, FileSystem::of_commit(&staged));
        let roots: Vec<_> = paths.iter().map(|path| files::comparable(path)).collect();
        for path in head.differences(&staged) {
            let is_asked_for = roots.is_empty()
                || roots.iter().any(|root| files::comparable(path).starts_with(root));
            if is_asked_for {
                commit.touch(path);
            }
        }
        let mut hook = Self::new(session, commit, Some(head))?;
        hook.shows_change = true;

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
        let head = last_commit();
        let mut commit = match &head {
            Some(head) => NextCommit::with_deletions(head, paths)?,
            None => NextCommit::default(),
        };
        for path in paths {
            commit.touch(path);
        }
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
        let mut configs = commit.configs(session);
        for file in configs.iter().filter(|file| commit.changes(file)) {
            commit.check_config(file).map_err(Failure::about(files::from_here(file)))?;
        }

        if let Some(named) = &session.flags.config {
            configs = BTreeSet::from([named.clone()]);
        }
        // A bad one that the commit leaves alone is reported only for a map that needs it.
        configs.retain(|file| session.configs.at(file).is_ok());
        Ok(Self { session, commit, head, configs, shows_change: false, inputs: Inputs::default() })
    }

    fn may_be_map(&self, path: &Path) -> bool {
        !self.is_text(path)
            && !config::has_the_name(path)
            && !inputs::is_not_included(self.session, path)
    }

    /// Whether the file holds edits, by its extension or because a release takes it as its text.
    fn is_text(&self, path: &Path) -> bool {
        if files::has_export_extension(path) {
            return true;
        }
        if inputs::is_candidate(path) {
            return false;
        }
        for file in &self.configs {
            if let Ok(config) = self.session.configs.at(file)
                && !config.releases.with_text(path).is_empty()
            {
                return true;
            }
        }
        false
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
        let changes_config = self.commit.touched.iter().any(|path| config::has_the_name(path))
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
            if self.inputs.has_seen(&map) || !asked.insert(map.clone()) {
                continue;
            }
            if self.is_reconfigured(&map, &before)? {
                self.add(&map)?;
            }
        }
        Ok(())
    }

    /// A map counts if it has or had releases by a file that changes. Any other counts only if the
    /// commit makes it fail, so that no old fault keeps a configuration from being committed.
    fn is_reconfigured(&self, map: &Path, before: &Session) -> Result<bool, Failure> {
        let Ok(then) = Project::of(before, map) else { return Ok(false) };
        let Ok(now) = Project::of(self.session, map) else { return Ok(false) };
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
        if passes(&now) {
            return Ok(false);
        }
        let failed_before = was_judged && !passes(&then);
        Ok(!failed_before)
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

        let in_commit = self.commit.after.with_ignored();
        let lang = self.session.lang();
        for file in on_disk {
            let name = files::from_here(&file);
            let text = if !in_commit.is_file(&file) {
                words::config_not_in_commit(lang, name.display())
            } else if without_returns(&in_commit, &file)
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
        let mut maps = Vec::new();
        for path in &self.commit.tracked {
            if inputs::is_candidate(path)
                && !self.inputs.has_seen(path)
                && self.commit.after.is_file(path)
            {
                maps.push(path.clone());
            }
        }
        maps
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
        // A file that was a scenario at the last commit is not foreign, but has been damaged since.
        if foreign::is_foreign_in(&project.file_system, map)
            && committed.as_ref().is_none_or(foreign::is_foreign_blob)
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

/// Gives `None` outside a repository, or if git cannot be asked.
fn last_commit() -> Option<Arc<Tree>> {
    let repository = Repository::here().ok()?;
    Tree::at_head(&repository).ok().map(Arc::new)
}

fn passes(project: &Project) -> bool {
    project.judge().is_ok_and(|verdict| verdict.passes())
}

/// Git may have other line endings than the disk.
fn without_returns(file_system: &FileSystem, config: &Path) -> Vec<u8> {
    let mut bytes = file_system.read(config, Limit::Config).unwrap_or_default();
    bytes.retain(|&byte| byte != b'\r');
    bytes
}
