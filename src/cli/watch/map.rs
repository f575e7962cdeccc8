//! Decides when a map must be judged again. No file is read to find that out, since on Windows an
//! editor cannot save a file while another program reads it.

use std::path::Path;
use std::time::{Duration, Instant, SystemTime};

use file_id::FileId;
use strlint::document::Damage;
use strlint::error::Result;
use strlint::lint::{Report, Settings};

use super::Round;
use crate::cli::error::is_refused_by_system;
use crate::cli::files;
use crate::cli::project::Project;
use crate::cli::releases::Configured;

/// A map that cannot be read whole counts as still being saved for this long.
const PATIENCE: Duration = Duration::from_secs(2);
/// Nothing tells when another program lets go of a file, so it is tried this often.
const RETRY_EVERY: Duration = Duration::from_secs(2);

#[derive(Default)]
pub struct WatchedMap {
    /// The inputs of the last result.
    reported: Option<Inputs>,
    /// The outputs as they were before that result.
    outputs: Vec<Option<Stamp>>,
    /// Inputs that could not be read whole, and since when they have been so.
    unfinished: Option<(Inputs, Instant)>,
    retry_at: Option<Instant>,
    watches_outputs: bool,
}

pub struct Version<T> {
    pub result: Result<T>,
    /// The map, a text or a setting has changed. If not, the result may be the last one again.
    pub is_new: bool,
}

/// The verdict on one map depends on nothing else.
#[derive(PartialEq)]
struct Inputs {
    files: Vec<Option<Stamp>>,
    settings: Settings,
    releases: Vec<Configured>,
}

/// What the system tells of a file without reading it.
#[derive(PartialEq)]
struct Stamp {
    id: Option<FileId>,
    size: u64,
    modified: Option<SystemTime>,
    #[cfg(unix)]
    changed: (i64, i64),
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
            changed: (metadata.ctime(), metadata.ctime_nsec()),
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
    ) -> Option<Version<T>> {
        if round.reports_all {
            self.forget();
        }
        // The stamps come before the reading, so that a save in between shows in the next round.
        let inputs = Inputs {
            files: project.inputs().map(Stamp::of).collect(),
            settings: project.settings.clone(),
            releases: project.releases.clone(),
        };
        let watched: Vec<_> = project.outputs().filter(|_| self.watches_outputs).collect();
        let outputs: Vec<_> = watched.iter().copied().map(Stamp::of).collect();
        let is_new = self.reported.as_ref() != Some(&inputs);
        let is_doubted = self.unfinished.is_some()
            || outputs != self.outputs
            || self.retry_at.is_some_and(|time| time <= Instant::now())
            || project.inputs().chain(watched).any(|file| round.doubts(file));
        if !is_new && !is_doubted {
            return None;
        }

        let result = judge();
        let is_locked = is_locked(&result);
        // A lock that has been reported is not waited out again at each try.
        let is_retry = !is_new && self.retry_at.is_some();
        let unfinished = self.unfinished.take();
        if (is_locked || is_cut_short(&result)) && !round.is_first && !is_retry {
            let since = match unfinished {
                Some((earlier, since)) if earlier == inputs => since,
                _ => Instant::now(),
            };
            if since.elapsed() < PATIENCE {
                self.unfinished = Some((inputs, since));
                return None;
            }
        }
        self.reported = Some(inputs);
        self.outputs = outputs;
        self.retry_at = None;
        if is_locked {
            self.retry_later();
        }
        Some(Version { result, is_new })
    }

    /// Has the map judged again in a while, even if nothing is seen to change.
    pub fn retry_later(&mut self) {
        self.retry_at = Some(Instant::now() + RETRY_EVERY);
    }

    /// An output that is deleted right after it was written would look as absent as it did before,
    /// so the next round must not go by the stamps.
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
    match result {
        Err(error) => is_refused_by_system(error),
        Ok(judged) => {
            let mut refusals = judged.as_ref().releases.iter().map(|it| it.measured.as_ref().err());
            refusals.any(|refusal| refusal.is_some_and(|it| is_refused_by_system(&it.error)))
        }
    }
}

fn is_cut_short<T: AsRef<Report>>(result: &Result<T>) -> bool {
    match result {
        Err(_) => true,
        Ok(judged) => judged.as_ref().document().origin.damage() == Some(Damage::Incomplete),
    }
}
