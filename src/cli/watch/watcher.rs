//! A watcher waits until a file has been saved, so that a map is read again only then.

use std::collections::BTreeSet;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant, SystemTime};

use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher as _};
use same_file::Handle;
use strlint::document::Damage;
use strlint::error::{Error, Result};
use strlint::lint::{Report, Settings};

use super::error::{CliError, Failure};
use super::files;
use super::project::Project;
use super::releases::Configured;

/// A save is several writes, or a delete and a rename. It is over after so long without one.
const QUIET: Duration = Duration::from_millis(200);
/// An unreadable map counts as still being written for this long, and a busy folder may put off a
/// report no longer.
const PATIENCE: Duration = Duration::from_secs(2);

pub struct Watcher {
    /// A map's folder is watched, since a save by rename replaces the map.
    folders: Vec<(PathBuf, RecursiveMode)>,
    /// The folders that had those names when the subscription was made.
    watched: Vec<Option<Handle>>,
    subscription: Option<RecommendedWatcher>,
    /// The sender is kept so that a wait takes its time when there is no watcher.
    sender: Sender<()>,
    events: Receiver<()>,
}

impl Watcher {
    pub fn new(roots: &[&Path]) -> Result<Self, Failure> {
        let mut folders = Vec::new();
        for root in roots {
            let (folder, mode) = if root.is_dir() {
                (*root, RecursiveMode::Recursive)
            } else {
                (files::folder_of(root), RecursiveMode::NonRecursive)
            };
            folder.metadata().map_err(cannot_watch).map_err(Failure::about(root))?;
            folders.push((files::absolute(folder), mode));
        }
        let (sender, events) = mpsc::channel();
        let mut watcher = Self { folders, watched: Vec::new(), subscription: None, sender, events };
        watcher.renew_subscription();
        Ok(watcher)
    }

    /// Watches these files from now on, in place of what was watched before.
    pub fn follow(&mut self, files: impl Iterator<Item = PathBuf>) {
        let folders: BTreeSet<_> =
            files.map(|file| files::absolute(files::folder_of(&file))).collect();
        self.folders = folders
            .into_iter()
            .filter(|it| it.is_dir())
            .map(|it| (it, RecursiveMode::NonRecursive))
            .collect();
        self.renew_subscription();
    }

    /// Where the system gives no word of a save, only looking now and then finds one.
    pub fn is_polling(&self) -> bool {
        self.subscription.is_none()
    }

    /// Returns after a save, and also now and then without one: a linked map, a configuration in
    /// a folder above and a network drive send no event. Says whether anything was heard of.
    pub fn wait(&mut self) -> bool {
        let has_event = self.events.recv_timeout(PATIENCE).is_ok();
        if has_event {
            let start = Instant::now();
            while start.elapsed() < PATIENCE && self.events.recv_timeout(QUIET).is_ok() {}
        }
        self.renew_subscription();
        has_event
    }

    /// A watcher stays with a deleted folder, so a new one of the same name needs a new watcher.
    fn renew_subscription(&mut self) {
        let handle = |folder: &Path| folder.is_dir().then(|| Handle::from_path(folder).ok())?;
        let present: Vec<_> = self.folders.iter().map(|(folder, _)| handle(folder)).collect();
        if present != self.watched {
            self.watched = present;
            self.subscription = self.subscribe().ok();
        }
    }

    fn subscribe(&self) -> notify::Result<RecommendedWatcher> {
        let sender = self.sender.clone();
        let mut watcher = notify::recommended_watcher(move |event: notify::Result<Event>| {
            if !event.is_ok_and(|event| event.kind.is_access()) {
                // Nobody listens once the run is ending.
                let _ = sender.send(());
            }
        })?;
        for (folder, mode) in &self.folders {
            watcher.watch(folder, *mode)?;
        }
        Ok(watcher)
    }
}

pub fn cannot_watch(error: io::Error) -> Error {
    CliError::CannotWatch(error.to_string()).into()
}

/// A report on one map depends on nothing else.
#[derive(PartialEq)]
struct Stamp {
    /// The map, and then each release's text.
    files: Vec<Option<(SystemTime, u64)>>,
    settings: Settings,
    releases: Vec<Configured>,
}

#[derive(Default)]
pub struct WatchedMap {
    reported: Option<Stamp>,
    /// A version that could not be read whole, and since when the file has been so.
    unfinished: Option<(Stamp, Instant)>,
}

impl WatchedMap {
    /// Runs `check` if the map, its settings, its releases or their text have changed. With
    /// `is_patient`, a map that may still be being written gives no result yet.
    pub fn check_if_changed<T: AsRef<Report>>(
        &mut self,
        Project { path, releases, settings, .. }: &Project,
        is_patient: bool,
        check: impl FnOnce() -> Result<T>,
    ) -> Option<Result<T>> {
        let stamp =
            |path: &Path| path.metadata().and_then(|it| Ok((it.modified()?, it.len()))).ok();
        let texts = releases.iter().filter_map(|it| it.text.as_deref());
        let files = [&**path].into_iter().chain(texts).map(stamp).collect();
        let version = Stamp { files, settings: settings.clone(), releases: releases.to_vec() };
        if self.reported.as_ref() == Some(&version) {
            return None;
        }
        let unfinished = self.unfinished.take().filter(|(doubted, _)| *doubted == version);
        let since = unfinished.map_or_else(Instant::now, |(_, since)| since);
        let report = check();
        let damage = report.as_ref().map(|report| report.as_ref().document().origin.damage());
        let is_whole = !matches!(damage, Err(_) | Ok(Some(Damage::Incomplete)));
        if !is_whole && is_patient && since.elapsed() < PATIENCE {
            self.unfinished = Some((version, since));
            return None;
        }
        self.reported = Some(version);
        Some(report)
    }

    /// Makes the map count as changed.
    pub fn forget(&mut self) {
        self.reported = None;
    }
}
