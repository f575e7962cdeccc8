//! What a rule sees, and the questions that several rules ask.

use super::Report;
use super::finding::{Caret, Finding, Item};
use super::rule::Rule;
use super::settings::{Fullness, Settings};
use crate::budget::{Budget, Layout, Saving, Step};
use crate::lang::{Lang, tr};
use crate::text::{Entry, Map};

pub struct Context<'a> {
    pub report: &'a Report,
    pub budget: &'a Budget,
    pub map: &'a Map,
    pub settings: &'a Settings,
    pub lang: Lang,
    rule: &'a Rule,
}

impl<'a> Context<'a> {
    pub fn new(report: &'a Report, rule: &'a Rule) -> Self {
        let Report { budget, settings, .. } = report;
        Self { report, budget, map: &budget.map, settings, lang: settings.lang, rule }
    }

    pub fn is_accepted(&self, id: u32, text: &str) -> bool {
        self.settings.accepts(self.rule, Some((id, text)))
    }

    /// The entries in which `fault` finds something and that the maker has not accepted.
    pub fn faults<T>(&self, fault: impl Fn(&'a Entry) -> Option<T>) -> Vec<(&'a Entry, T)> {
        let found = self.map.entries.iter().filter_map(|entry| Some((entry, fault(entry)?)));
        found.filter(|(entry, _)| !self.is_accepted(entry.id, &entry.text)).collect()
    }

    /// What these steps of the plan save, if the map is full enough for that to matter.
    pub fn savings(&self, steps: &[Step]) -> Option<(usize, Vec<&'a Saving>)> {
        let used = self.budget.used();
        if self.settings.fullness(used) == Fullness::Fits
            && self.settings.budget.is_none_or(|budget| used <= budget)
        {
            return None;
        }
        let all = self.budget.planner().savings().iter();
        let savings: Vec<_> = all.filter(|saving| steps.contains(&saving.step)).collect();
        let bytes = savings.iter().map(|saving| saving.bytes.unsigned_abs() as usize).sum();
        (bytes > 0).then_some((bytes, savings))
    }

    /// The strings that these savings touch, costliest first.
    pub fn items(&self, savings: &[&Saving]) -> Vec<Item> {
        let ids = savings.iter().flat_map(|saving| &saving.string_ids);
        let entries = self.budget.by_cost(ids.filter_map(|&id| self.map.entry(id)));
        entries.iter().map(|entry| entry.id.into()).collect()
    }

    /// The strings past the limit, with a caret where it falls. The caller adds the words.
    pub fn overflow(&self, layout: &Layout) -> Finding {
        let (lang, past) = (self.lang, layout.past_limit(self.map));
        let caret = past.first().map(|first| {
            let at = layout.limit_in_text(self.map, first);
            let label = if layout.starts_past_limit(first) {
                tr!(lang, "starts past byte 65,535", "시작부터 한도 밖입니다")
            } else if at == first.text.len() {
                tr!(lang, "only its end mark is over", "끝 표시(NUL)만 한도를 넘습니다")
            } else {
                tr!(lang, "the 65,535 bytes end here", "여기가 65,535바이트 한도입니다")
            };
            Caret { at, label }
        });
        let items = past.iter().map(|entry| entry.id.into()).collect();
        Finding { items, caret, is_about_str_limit: true, ..Finding::default() }
    }
}
