//! A watcher waits until a file has been saved, so that a map is read again only then.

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

/// A save is several writes, or a delete and a rename. It is over after so long without one.
const QUIET: Duration = Duration::from_millis(200);
/// An unreadable map counts as still being written for this long, and a busy folder may put off a
/// report no longer.
const PATIENCE: Duration = Duration::from_secs(2);

pub struct Watcher {
    /// A map's folder is watched, since a save by rename replaces the map.
    folders: Vec<(PathBuf, RecursiveMode)>,
    /// These had each folder's name when the watcher started.
    watched: Vec<Option<Handle>>,
    subscription: Option<RecommendedWatcher>,
    /// This is kept so that a wait takes its time when there is no watcher.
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
    file: Option<(SystemTime, u64)>,
    settings: Settings,
}

#[derive(Default)]
pub struct WatchedMap {
    reported: Option<Stamp>,
    /// This version could not be read whole, and the file has been so since this time.
    unfinished: Option<(Stamp, Instant)>,
}

impl WatchedMap {
    /// Runs `check` if the map or its settings have changed. With `is_patient`, a map that may
    /// still be being written gives no result yet.
    pub fn check_if_changed(
        &mut self,
        path: &Path,
        settings: &Settings,
        is_patient: bool,
        check: impl FnOnce() -> Result<Report>,
    ) -> Option<Result<Report>> {
        let file = path.metadata().and_then(|metadata| Ok((metadata.modified()?, metadata.len())));
        let version = Stamp { file: file.ok(), settings: settings.clone() };
        if self.reported.as_ref() == Some(&version) {
            return None;
        }
        let unfinished = self.unfinished.take().filter(|(doubted, _)| *doubted == version);
        let since = unfinished.map_or_else(Instant::now, |(_, since)| since);
        let report = check();
        let damage = report.as_ref().map(|report| report.document().origin.damage());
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
