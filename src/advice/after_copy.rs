//! `fix` and `import` judge one copy, but its source may be damaged or have a full STR. Those are
//! the table's first two rows, so their step comes before the copy's own.

use super::{Action, Adviser, NextStep};
use crate::chk::Version;
use crate::lint::Standing;

impl Adviser<'_> {
    /// Gives the step that the source needs, or says to go on with the copy if that is the step's
    /// result. The maker can do so only if the copy `is_written`.
    pub fn step_for_source(&self, is_written: bool) -> Option<NextStep> {
        // A refused copy has its own advice, and a release's output is nobody's source.
        if self.release.refusal.is_some() || self.site.made_from.is_some() {
            return None;
        }
        if self.origin().damage().is_some() {
            return Some(self.mend_or_use_copy(is_written));
        }
        if self.order().recipe.lifts_limit && is_written {
            return Some(self.use_lifted());
        }

        // A maker who has a release goes on saving its source, which must be able to take that.
        let is_good_release = self.order().standing != Standing::Once && self.release.passes();
        if is_good_release && self.source().warns_of_full_str() {
            return Some(self.lift_source());
        }
        None
    }

    /// A copy takes a damaged map's place only if it loses no more than mending must.
    fn mend_or_use_copy(&self, is_written: bool) -> NextStep {
        let order = self.order();
        let without_edits = self.mend_source();
        let with_edits = self.mend_with_edits(&without_edits);

        let loses_no_more = match &with_edits {
            Some(step) => step.covers(self.map()) || without_edits.covers(self.map()),
            None => order.text.is_none() && without_edits.covers(self.map()),
        };
        let is_mended_map = order.recipe.lifts_limit || loses_no_more;
        if is_written && order.standing == Standing::Once && is_mended_map {
            return self.step(Action::UseMended);
        }
        with_edits.unwrap_or(without_edits)
    }

    fn use_lifted(&self) -> NextStep {
        let origin = self.origin();
        let was_lifted = origin.has_strx() && origin.version == Some(Version::REMASTERED);
        self.step(Action::UseLifted { is_needless: was_lifted && self.map().edits.is_empty() })
    }
}
