//! In a savings plan, each step edits a document and saves what that shrinks by, so no byte is
//! counted twice. `fix` writes that same document out.

use super::step::edits;
use super::{Layout, Saving, Size, Step};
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
    pub(super) fn then(mut self, steps: &[Step]) -> Self {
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
        let mut string_ids = self.no_longer_projected(step);
        let has_edits = self.apply(step, self.layout.encoding, &mut string_ids);
        // A conversion is real, so after it the text is measured as it is stored.
        let converts = step.encoding().is_some() && !string_ids.is_empty();
        let encoding = if converts { Encoding::Stored } else { self.layout.encoding };
        // A later step can make new duplicates and spare slots. It gets the credit for them.
        let changes_strings = step != Step::SpareSlots && (has_edits || converts);
        for earlier in [Step::Duplicates, Step::SpareSlots] {
            if changes_strings && self.taken.contains(&earlier) {
                self.apply(earlier, encoding, &mut string_ids);
            }
        }
        self.taken.push(step);
        if !has_edits && !converts {
            return;
        }
        string_ids.sort_unstable();
        string_ids.dedup();

        let before = std::mem::replace(&mut self.layout, Layout::new(&self.document, encoding));
        let bytes = self.size().left() - before.size.left();
        if bytes != 0 || !string_ids.is_empty() {
            self.savings.push(Saving { step, bytes, string_ids });
        }
    }

    fn apply(&mut self, step: Step, encoding: Encoding, touched: &mut Vec<u32>) -> bool {
        let edits = edits(step, &self.document, encoding);
        touched.extend(edits.iter().filter_map(Edit::id).map(|id| id.0));
        let has_edits = !edits.is_empty();
        self.document.apply(edits);
        has_edits
    }

    /// Lists the strings that a conversion leaves alone, but that were measured in another form.
    fn no_longer_projected(&self, step: Step) -> Vec<u32> {
        let entries = self.document.entries().iter().filter(|entry| {
            step.encoding().is_some_and(|encoding| entry.text.charset.is_in(encoding))
                && !entry.text.charset.is_in(self.layout.encoding)
        });
        entries.filter(|entry| !entry.is_sound_path()).map(|entry| entry.id.0).collect()
    }

    /// Gives the size without the offset table and the gaps.
    pub fn text_bytes(&self) -> usize {
        self.layout.size.used.saturating_sub(self.layout.offsets_len + self.layout.gaps)
    }

    pub fn size(&self) -> Size {
        // Converting a map without Korean text does not change how Korean would be added to it.
        let conversion = self.document.origin.usual.korean.and(Step::conversion_among(&self.taken));
        let after = |encoding| Size::new(self.layout.size.used, encoding, &self.document);
        conversion.and_then(Step::encoding).map_or(self.layout.size, after)
    }
}
