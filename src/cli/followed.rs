//! A map that is read again when it has been saved.

use std::path::Path;
use std::time::{Instant, SystemTime};

use strlint::document::Damage;
use strlint::error::Result;
use strlint::lint::{Report, Settings};

use super::saves::PATIENCE;

/// What a report on one map depends on.
#[derive(PartialEq)]
struct Version {
    stamp: Option<(SystemTime, u64)>,
    settings: Settings,
}

#[derive(Default)]
pub struct Followed {
    reported: Option<Version>,
    /// A version that could not be read whole, and since when the file has been so.
    unfinished: Option<(Version, Instant)>,
}

impl Followed {
    /// What `check` gives, if the map or its settings differ from when it last did. With
    /// `is_patient`, a map that may still be being written is no news yet.
    pub fn news(
        &mut self,
        path: &Path,
        settings: &Settings,
        is_patient: bool,
        check: impl FnOnce() -> Result<Report>,
    ) -> Option<Result<Report>> {
        let stamp = path.metadata().and_then(|metadata| Ok((metadata.modified()?, metadata.len())));
        let version = Version { stamp: stamp.ok(), settings: settings.clone() };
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

    /// Makes the map news again.
    pub fn forget(&mut self) {
        self.reported = None;
    }
}
