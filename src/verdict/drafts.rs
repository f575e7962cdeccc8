//! Says whether lines that the maker has yet to add would fit.

use super::Verdict;
use crate::advice::NextStep;
use crate::budget::{Draft, Fit};
use crate::lint::{Order, Refusal, Report};
use crate::release::Release;

/// Says whether some drafts would fit.
pub struct DraftVerdict<'a> {
    /// The map, or the copy of the release that has the least room for the drafts.
    pub report: &'a Report,
    pub release: Option<&'a Order>,
    pub fit: Fit<'a>,
    /// The editor can save the map with the drafts only after this step, whatever `fit` says.
    pub first_step: Option<NextStep>,
}

impl Verdict {
    /// A draft must fit every release. Without one, it must fit the maker's own file.
    pub fn fit<'a>(&'a self, drafts: &'a [Draft]) -> Result<DraftVerdict<'a>, Refusal> {
        let mut verdict = self.tightest_fit(drafts)?;
        if self.is_damaged() {
            verdict.first_step = self.own_step().cloned();
        } else if self.source.is_held_only_by_str() && !self.source.can_be_saved_with(drafts) {
            verdict.first_step = Some(self.map_adviser().lift());
        }
        Ok(verdict)
    }

    fn tightest_fit<'a>(&'a self, drafts: &'a [Draft]) -> Result<DraftVerdict<'a>, Refusal> {
        if let Some(copy) = self.copy() {
            return DraftVerdict::of_map(&copy.map.edited, drafts);
        }

        let mut releases = self.releases();
        let Some(first) = releases.next() else {
            return DraftVerdict::of_map(&self.source, drafts);
        };
        let mut tightest = DraftVerdict::of_release(first, drafts)?;
        for release in releases {
            let verdict = DraftVerdict::of_release(release, drafts)?;
            if verdict.fit.room() < tightest.fit.room() {
                tightest = verdict;
            }
        }
        Ok(tightest)
    }
}

impl<'a> DraftVerdict<'a> {
    fn of_map(report: &'a Report, drafts: &'a [Draft]) -> Result<Self, Refusal> {
        report
            .document()
            .origin
            .require_map()
            .map_err(|error| Refusal::new(&report.name, error))?;
        let fit = Fit::new(&report.budget, report.budget.encoding, report.limit(), drafts);
        Ok(Self { report, release: None, fit, first_step: None })
    }

    fn of_release(release: &'a Release, drafts: &'a [Draft]) -> Result<Self, Refusal> {
        if let Some(refusal) = &release.refusal {
            return Err(refusal.clone());
        }
        Ok(Self {
            report: release.map.copy(),
            release: Some(&release.order),
            fit: release.map.fit_in_copy(drafts),
            first_step: None,
        })
    }
}
