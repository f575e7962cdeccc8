//! In a savings plan, each step edits a document and saves what that shrinks by, so no byte is
//! counted twice. `fix` writes that same document out.

use super::{Layout, Saving, Size, Step, step_edits};
use crate::chk::StringId;
use crate::document::{Document, Edit};
use crate::text::Encoding;

#[derive(Clone)]
pub struct Plan {
    pub document: Document,
    /// Each step that changed anything has a row, in order.
    pub savings: Vec<Saving>,
    layout: Layout,
    taken: Vec<Step>,
}

impl Plan {
    pub(super) fn new(document: Document, layout: Layout) -> Self {
        Self { document, savings: Vec::new(), layout, taken: Vec::new() }
    }

    /// Takes the steps in their own order, and those that are unsafe for this map not at all.
    pub(super) fn with_steps(mut self, steps: &[Step]) -> Self {
        for step in Step::in_order(steps) {
            let is_done =
                self.taken.contains(&step) || step.encoding() == Some(self.layout.encoding);
            if !is_done && step.is_offered(self.document.origin.obstacle) {
                self.take(step);
            }
        }
        self
    }

    fn take(&mut self, step: Step) {
        let mut string_ids = self.measured_in_other_form(step);
        let has_edits = self.apply(step, self.layout.encoding, &mut string_ids);
        let converts = step.encoding().is_some() && !string_ids.is_empty();
        if !has_edits && !converts {
            self.taken.push(step);
            return;
        }

        // A conversion is real, so after it the text is measured as it is stored.
        let encoding = if converts { Encoding::Stored } else { self.layout.encoding };

        // A step that changes strings can make new duplicates and spare slots. It gets the credit
        // for them.
        if step != Step::SpareSlots {
            for earlier in [Step::Duplicates, Step::SpareSlots] {
                if self.taken.contains(&earlier) {
                    self.apply(earlier, encoding, &mut string_ids);
                }
            }
        }
        self.taken.push(step);

        let left_before = self.layout.size.left();
        self.layout = Layout::new(&self.document, encoding);
        let bytes = self.size().left() - left_before;
        string_ids.sort_unstable();
        string_ids.dedup();
        if bytes != 0 || !string_ids.is_empty() {
            self.savings.push(Saving { step, bytes, string_ids });
        }
    }

    /// Makes the step's edits and adds their strings to `touched`. Says whether there were any.
    fn apply(&mut self, step: Step, encoding: Encoding, touched: &mut Vec<StringId>) -> bool {
        let edits = step_edits::of(step, &self.document, encoding);
        touched.extend(edits.iter().filter_map(Edit::id));
        let has_edits = !edits.is_empty();
        self.document.apply(edits);
        has_edits
    }

    /// Lists the strings that a conversion leaves alone, but that the layout measures in another
    /// encoding. Their cost changes without an edit.
    fn measured_in_other_form(&self, step: Step) -> Vec<StringId> {
        let Some(target) = step.encoding() else { return Vec::new() };
        let mut ids = Vec::new();
        for entry in self.document.entries() {
            let charset = entry.text.charset;
            let is_projected = !charset.is_in(self.layout.encoding) && !entry.is_sound_path();
            if is_projected && charset.is_in(target) {
                ids.push(entry.id);
            }
        }
        ids
    }

    /// Gives the size without the offset table and the gaps.
    pub fn text_bytes(&self) -> usize {
        self.layout.size.used.saturating_sub(self.layout.offsets_len + self.layout.gaps)
    }

    pub fn size(&self) -> Size {
        let converted_to = Step::encoding_after(&self.taken);
        // Converting a map without Korean text does not change how Korean would be added to it.
        if converted_to == Encoding::Stored || self.document.origin.usual.korean.is_none() {
            return self.layout.size;
        }
        Size::new(self.layout.size.used, converted_to, &self.document)
    }
}
