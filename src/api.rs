//! What other programs can do with a [`Report`]. Whatever is public stays supported, so the
//! details are offered as JSON and not as types.

use crate::budget::{Draft, Fit, Saving, Step};
use crate::chk::StringId;
use crate::document::Edit;
use crate::edits;
use crate::error::Result;
use crate::lint::{Report, Severity};
use crate::report::{Checked, Format, View, render};
use crate::text::Codepage;
use crate::write::{Fix, Original, Request};

impl Report {
    /// The table's size as a STR section, in the judged encoding.
    pub fn used(&self) -> usize {
        self.budget.size().used
    }

    /// The bytes that remain of the 65,535. Negative if the table is over the limit.
    pub fn left(&self) -> i64 {
        self.budget.size().left()
    }

    /// Whether no finding is an error.
    pub fn passes(&self) -> bool {
        self.count(Severity::Error) == 0
    }

    /// What each of these steps saves after the safer ones among them. A step that changes
    /// nothing, or is unsafe for this map, is left out.
    pub fn plan(&self, steps: &[Step]) -> Vec<Saving> {
        self.budget.plan(steps).savings
    }

    /// What [`Self::left`] would be with a draft's lines added, as `strlint fit` counts them.
    pub fn left_after(&self, draft: &[u8]) -> Result<i64> {
        Ok(Fit::new(&self.budget, self.limit(), &[Draft::parse("", draft)?]).size.left())
    }

    /// What `strlint MAP --budget` prints in this format, without colour.
    pub fn render(&self, format: Format) -> String {
        let view = View { format, lang: self.settings.lang, budget: true, ..View::default() };
        let text =
            render::alone(&Checked { name: &self.name, result: Ok(self), change: None }, &view);
        if format == Format::Human { anstream::adapter::strip_str(&text).to_string() } else { text }
    }

    /// The report as it would be with this text in one string. Not part of the library's API: the
    /// benchmark times it.
    pub fn with_text(&self, id: u32, text: &str) -> Self {
        let mut document = self.document().clone();
        let (text, _) = document.typed(text, self.settings.encoding);
        document.apply([Edit::Replace(StringId(id), text)]);
        Self::new(&self.name, document, &self.settings)
    }
}

/// A verified copy of the map after the lossless steps and these, or `None` if it would not fit
/// STR. A map that cannot be rewritten safely is an error.
pub fn fix(file: &[u8], steps: &[Step], codepage: Option<Codepage>) -> Result<Option<Vec<u8>>> {
    let request = Request { steps: steps.to_vec(), ..Request::default() };
    Ok(Fix::new(Original::open(&file, codepage)?, request)?.outcome.ok().map(|new| new.file))
}

/// [`fix`] with the edits of an exported file. Not part of the library's API: it is fuzzed.
pub fn import(file: &[u8], edited: &[u8]) -> Result<Option<Vec<u8>>> {
    let original = Original::open(&file, None)?;
    let request =
        Request { new_texts: Some(edits::read(edited, &original.document)?), ..Request::default() };
    Ok(Fix::new(original, request)?.outcome.ok().map(|new| new.file))
}
