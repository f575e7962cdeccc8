//! Waiting until a file has been saved.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::sync::mpsc::{Receiver, Sender};
use std::time::{Duration, Instant};

use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher};
use same_file::Handle;
use strlint::error::Error;

use super::files;
use super::outcome::Failure;
use crate::cli::error::CliError;

/// A save is several writes, or a delete and a rename. It is over after so long without one.
const QUIET: Duration = Duration::from_millis(200);
/// How long an unreadable map counts as still being written, and the most that a busy folder
/// may put off a report.
pub const PATIENCE: Duration = Duration::from_secs(2);

pub struct Saves {
    /// A map's folder and not the map, which a save by rename replaces.
    folders: Vec<(PathBuf, RecursiveMode)>,
    /// What had each folder's name when the watcher started.
    watched: Vec<Option<Handle>>,
    watcher: Option<RecommendedWatcher>,
    /// Kept so that a wait takes its time when there is no watcher.
    sender: Sender<()>,
    events: Receiver<()>,
}

impl Saves {
    pub fn of(roots: &[&Path]) -> Result<Self, Failure> {
        let mut folders = Vec::new();
        for root in roots {
            let (folder, mode) = if root.is_dir() {
                (*root, RecursiveMode::Recursive)
            } else {
                (files::folder_of(root), RecursiveMode::NonRecursive)
            };
            if let Err(error) = folder.metadata() {
                return Err(Failure::about(root.to_string_lossy())(cannot_watch(&error)));
            }
            folders.push((files::absolute(folder), mode));
        }
        let (sender, events) = mpsc::channel();
        let mut saves = Self { folders, watched: Vec::new(), watcher: None, sender, events };
        saves.follow_folders();
        Ok(saves)
    }

    /// Whether the system gives no word of a save, so that only looking now and then finds one.
    pub fn is_polling(&self) -> bool {
        self.watcher.is_none()
    }

    /// Returns after a save, and also now and then without one: a linked map, a configuration in
    /// a folder above and a network drive send no event. Says whether anything was heard of.
    pub fn wait(&mut self) -> bool {
        let has_event = self.events.recv_timeout(PATIENCE).is_ok();
        if has_event {
            let start = Instant::now();
            while start.elapsed() < PATIENCE && self.events.recv_timeout(QUIET).is_ok() {}
        }
        self.follow_folders();
        has_event
    }

    /// A watcher stays with a deleted folder, so a new one of the same name needs a new watcher.
    fn follow_folders(&mut self) {
        let handle = |folder: &Path| folder.is_dir().then(|| Handle::from_path(folder).ok())?;
        let present: Vec<_> = self.folders.iter().map(|(folder, _)| handle(folder)).collect();
        if present != self.watched {
            self.watched = present;
            self.watcher = self.subscribe().ok();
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

pub fn cannot_watch(error: &io::Error) -> Error {
    CliError::CannotWatch(error.to_string()).into()
}
