//! The costliest strings and triggers, counted in the bytes that the maker is told to cut.

use super::words as say;
use crate::budget::TriggerCost;
use crate::document::{Document, Entry};
use crate::lang::{Lang, printable, sentences};
use crate::lint::Report;
use crate::verdict::Verdict;

pub struct Ranking<'a> {
    /// The copy that is counted, or else the map itself.
    pub counted: &'a Report,
    /// Triggers are named as the source has them, since a copy may have lost their Comments.
    pub source: &'a Document,
    /// The output of the release that is counted.
    release: Option<&'a str>,
}

impl<'a> Ranking<'a> {
    pub fn of(verdict: &'a Verdict) -> Self {
        let release = match verdict.copy() {
            // A copy that is judged by itself is no release of the map.
            Some(_) => None,
            None => verdict.fullest_release().map(|release| release.order.output.as_str()),
        };
        match verdict.counted() {
            Some(map) => Self { counted: map.copy(), source: map.edited.document(), release },
            None => {
                Self { counted: verdict.report(), source: verdict.report().document(), release }
            }
        }
    }

    /// Shortening an unused string would save nothing, since every copy drops it.
    pub fn strings(&self) -> Vec<&'a Entry> {
        let document = self.counted.document();
        let in_use = document.entries().iter().filter(|entry| !document.is_unused(entry));
        self.counted.budget.by_cost(in_use)
    }

    pub fn triggers(&self) -> Vec<TriggerCost> {
        self.counted.budget.trigger_costs()
    }

    /// Says what is counted, if that is not plainly the whole map.
    pub fn remark(&self, lang: Lang) -> String {
        let counted = match self.release {
            Some(output) => say::counted_in_release(lang, printable(output)),
            None if self.counted.is_copy => say::counted_in_copy(lang).to_owned(),
            None => String::new(),
        };
        let unused = self.source.entries().iter().filter(|it| self.source.is_unused(it)).count();
        if unused == 0 {
            return counted;
        }
        sentences([counted, say::unused_are_left_out(lang, lang.strings(unused))])
    }
}
