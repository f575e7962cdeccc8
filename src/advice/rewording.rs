//! These steps send the maker to the text: to settle conflicts, or to replace characters.

use super::{Action, Adviser, NextStep};

impl Adviser<'_> {
    /// Gives the step for a text file that has conflicts, if this copy's has any.
    pub fn update_text(&self) -> Option<NextStep> {
        if self.release.conflicts.is_empty() {
            return None;
        }
        let lacks_anchors =
            self.release.text.as_ref().is_some_and(|text| text.file.staleness.is_some());
        Some(self.step(Action::UpdateText { lacks_anchors }))
    }

    /// Gives the step for strings that a copy for 1.16.1 cannot convert, if there are any.
    pub(super) fn retype(&self) -> Option<NextStep> {
        let stuck = self.judged.text_that_stays_utf8();
        if stuck.map == 0 && stuck.edits == 0 {
            return None;
        }

        // The map's own text is retyped in the editor, whose save must not harm the map.
        if stuck.map > 0 {
            if self.origin().damage().is_some() {
                return Some(self.mend_source());
            }
            if self.source().overflows_when_saved() && self.can_lift() {
                return Some(self.lift_source());
            }
        }

        let or_remastered = Some(self.order_for_remastered());
        Some(NextStep { or_remastered, ..self.step(Action::Retype(stuck)) })
    }
}
