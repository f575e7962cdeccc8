//! What other programs can do with a [`Report`]. Whatever is public stays supported, so the
//! details are offered as JSON and not as types.

use crate::budget::{Draft, Fit, Saving, Step};
use crate::error::Result;
use crate::fix::{Fix, Outcome};
use crate::lint::{Report, Severity};
use crate::report::{Checked, Format, Summary, View};
use crate::text::Codepage;

impl Report {
    /// The table's size as a STR section, in the judged encoding.
    pub fn used(&self) -> usize {
        self.budget.used()
    }

    /// The bytes that remain of the 65,535. Negative if the table is over the limit.
    pub fn left(&self) -> i64 {
        self.budget.judged().left()
    }

    /// Whether no finding is an error.
    pub fn passes(&self) -> bool {
        self.count(Severity::Error) == 0
    }

    /// What each of these steps saves after the safer ones among them. A step that changes
    /// nothing, or is unsafe for this map, is left out.
    pub fn plan(&self, steps: &[Step]) -> Vec<Saving> {
        let conversion = Step::conversion_among(steps).unwrap_or(Step::Cp949);
        self.budget.planner_from(self.budget.encoding, conversion).plan(steps).savings
    }

    /// What [`Self::left`] would be with a draft's lines added, as `strlint fit` counts them.
    pub fn left_after(&self, draft: &[u8]) -> Result<i64> {
        Ok(Fit::new(&self.budget, &[Draft::parse("", draft)?]).left)
    }

    /// What `strlint MAP --budget` prints in this format, without colour.
    pub fn render(&self, format: Format) -> String {
        let view = View { format, lang: self.settings.lang, budget: true, ..View::default() };
        let checked = Checked { name: &self.name, result: Ok(self), change: None };
        let text = view.opening() + &view.map(&checked) + &view.closing(&Summary::of(&checked));
        if format == Format::Human { anstream::adapter::strip_str(&text).to_string() } else { text }
    }
}

/// A verified copy of the map after the lossless steps and these, or `None` if it would not fit
/// STR. A map that cannot be rewritten safely is an error.
pub fn fix(file: &[u8], steps: &[Step], codepage: Option<Codepage>) -> Result<Option<Vec<u8>>> {
    Ok(match Fix::new(file, steps, codepage)?.outcome {
        Outcome::Fits { file, .. } => Some(file),
        Outcome::NeedsSteps(_) | Outcome::NeedsCuts(_) => None,
    })
}
