//! Decides when a map must be judged again. That goes by stamps and not by content, since on Windows
//! an editor cannot save a map for as long as another program is reading it.

use std::path::Path;
use std::time::{Duration, Instant, SystemTime};

use file_id::FileId;
use strlint::document::Damage;
use strlint::error::Result;
use strlint::lint::{Report, Settings};

use super::watcher::Round;
use crate::host::error::is_refused_by_system;
use crate::host::files;
use crate::host::project::Project;
use crate::host::releases::Configured;

/// A map that cannot be read whole counts as still being saved for this long.
const PATIENCE: Duration = Duration::from_secs(2);
/// Nothing tells when another program lets go of a file, so it is tried this often.
const RETRY_EVERY: Duration = Duration::from_secs(2);

#[derive(Default)]
pub struct WatchedMap {
    /// What the last result was made from.
    reported: Option<Basis>,
    /// The outputs as they were before that result.
    outputs: Vec<Option<Stamp>>,
    unfinished: Option<UnfinishedSave>,
    retry_at: Option<Instant>,
    watches_outputs: bool,
}

/// A save that could not be read whole.
struct UnfinishedSave {
    basis: Basis,
    since: Instant,
}

pub struct WatchResult<T> {
    pub result: Result<T>,
    /// The map, a text or a setting has changed. If not, the result may be the last one again.
    pub is_new: bool,
}

/// The verdict on one map depends on nothing else.
#[derive(Clone, PartialEq)]
struct Basis {
    files: Vec<Option<Stamp>>,
    settings: Settings,
    releases: Vec<Configured>,
}

impl Basis {
    fn of(project: &Project) -> Self {
        Self {
            files: project.inputs().map(Stamp::of).collect(),
            settings: project.settings.clone(),
            releases: project.releases.clone(),
        }
    }
}

/// What the system tells of a file without reading it.
#[derive(Clone, PartialEq)]
struct Stamp {
    id: Option<FileId>,
    size: u64,
    modified: Option<SystemTime>,
    /// No program can set this time back.
    #[cfg(unix)]
    changed_seconds: i64,
    #[cfg(unix)]
    changed_nanoseconds: i64,
}

impl Stamp {
    fn of(path: &Path) -> Option<Self> {
        #[cfg(unix)]
        use std::os::unix::fs::MetadataExt;

        let metadata = path.metadata().ok()?;
        Some(Self {
            id: files::id_of(path),
            size: metadata.len(),
            modified: metadata.modified().ok(),
            #[cfg(unix)]
            changed_seconds: metadata.ctime(),
            #[cfg(unix)]
            changed_nanoseconds: metadata.ctime_nsec(),
        })
    }
}

impl WatchedMap {
    pub fn with_outputs() -> Self {
        Self { watches_outputs: true, ..Self::default() }
    }

    /// Runs `judge` unless the last result is known to hold. A map that may still be being saved
    /// gives no result yet.
    pub fn renew<T: AsRef<Report>>(
        &mut self,
        project: &Project,
        round: &Round,
        judge: impl FnOnce() -> Result<T>,
    ) -> Option<WatchResult<T>> {
        if round.reports_all {
            self.forget();
        }

        // The stamps come before the reading, so that a save in between shows in the next round.
        let basis = Basis::of(project);
        let watched_outputs =
            if self.watches_outputs { project.outputs().collect() } else { Vec::new() };
        let outputs: Vec<_> = watched_outputs.iter().copied().map(Stamp::of).collect();
        let is_new = self.reported.as_ref() != Some(&basis);
        let is_doubted = project.inputs().chain(watched_outputs).any(|file| round.doubts(file));
        if !is_new && !is_doubted && outputs == self.outputs && !self.is_due() {
            return None;
        }

        let result = judge();
        let is_locked = is_locked(&result);
        let may_be_unfinished = is_locked || is_cut_short(&result);
        // A lock that has been reported is not waited out again at each try.
        let is_retry = !is_new && self.retry_at.is_some();
        if may_be_unfinished && !round.is_first && !is_retry && self.waits_for(&basis) {
            return None;
        }

        self.reported = Some(basis);
        self.outputs = outputs;
        self.unfinished = None;
        self.retry_at = None;
        if is_locked {
            self.retry_later();
        }
        Some(WatchResult { result, is_new })
    }

    /// Whether a file that could not be used is to be tried again now.
    fn is_due(&self) -> bool {
        self.unfinished.is_some() || self.retry_at.is_some_and(|time| time <= Instant::now())
    }

    /// Gives a save some time to be finished, which starts anew whenever the save goes on.
    fn waits_for(&mut self, save: &Basis) -> bool {
        if let Some(unfinished) = &self.unfinished
            && unfinished.basis == *save
        {
            return unfinished.since.elapsed() < PATIENCE;
        }
        self.unfinished = Some(UnfinishedSave { basis: save.clone(), since: Instant::now() });
        true
    }

    /// Has the map judged again in a while, even if nothing is seen to change.
    pub fn retry_later(&mut self) {
        self.retry_at = Some(Instant::now() + RETRY_EVERY);
    }

    /// Makes the next round look at the outputs, whatever their stamps. One that is deleted right
    /// after it was written has the stamp that it had before.
    pub fn forget_outputs(&mut self) {
        self.outputs.clear();
    }

    /// Makes the map count as changed.
    pub fn forget(&mut self) {
        self.reported = None;
    }
}

/// Whether the system has refused to read the map or a release's text.
fn is_locked<T: AsRef<Report>>(result: &Result<T>) -> bool {
    let report = match result {
        Ok(judged) => judged.as_ref(),
        Err(error) => return is_refused_by_system(error),
    };
    let mut refusals = report.releases.iter().filter_map(|it| it.measured.as_ref().err());
    refusals.any(|refusal| is_refused_by_system(&refusal.error))
}

fn is_cut_short<T: AsRef<Report>>(result: &Result<T>) -> bool {
    match result {
        Err(_) => true,
        Ok(judged) => judged.as_ref().document().origin.damage() == Some(Damage::Incomplete),
    }
}
