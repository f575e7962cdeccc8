//! The plan has a box to tick for each step, and says what each set of ticks comes to.

use std::collections::BTreeMap;

use serde::Serialize;

use super::Gauge;
use crate::advice::{TickEffect, TickSet, Ticks};
use crate::budget::Step;
use crate::lint::{Recipe, Report};
use crate::report::{next_step, words as say};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PlanData {
    /// The plan starts from the recipe of the release that has this output.
    pub release: Option<String>,
    /// What every copy takes, and the bytes that each frees.
    always: Vec<(StepName, i64)>,
    boxes: Vec<StepName>,
    /// The key has one bit for each box, which is set if that box is ticked.
    #[cfg_attr(test, ts(as = "BTreeMap<usize, PlanOutcome>"))]
    outcomes: BTreeMap<TickSet, PlanOutcome>,
    cautions: Vec<&'static str>,
    refusal: Option<String>,
}

impl PlanData {
    /// Works out the copy for each of these sets of ticks. `command` is asked for those that can be
    /// written.
    pub fn new(
        ticks: &Ticks,
        sets: impl IntoIterator<Item = TickSet>,
        command: impl Fn(Recipe) -> Option<String>,
    ) -> Self {
        let report = &*ticks.base.original;
        let lang = report.settings.lang;
        let mut always = Vec::new();
        for saving in ticks.always() {
            always.push((StepName::new(report, saving.step), saving.bytes));
        }
        let mut outcomes = BTreeMap::new();
        for set in sets {
            outcomes.insert(set, PlanOutcome::new(ticks, set, &command));
        }
        Self {
            release: None,
            always,
            boxes: ticks.optional.iter().map(|&step| StepName::new(report, step)).collect(),
            outcomes,
            cautions: Step::cautions(&ticks.optional, lang),
            refusal: ticks.base.check_writable().err().map(|it| next_step::refusal(&it, lang)),
        }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct StepName {
    id: &'static str,
    label: &'static str,
    gives_up: &'static str,
}

impl StepName {
    fn new(report: &Report, step: Step) -> Self {
        let lang = report.settings.lang;
        Self {
            id: step.id(),
            label: step.name(lang),
            gives_up: step.gives_up(&report.document().origin, lang),
        }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct PlanOutcome {
    gauge: Gauge,
    /// For each box, what its tick frees beside the others, and a mark if that makes the map fit.
    worth: Vec<(i64, Option<&'static str>)>,
    command: Option<String>,
}

impl PlanOutcome {
    fn new(ticks: &Ticks, set: TickSet, command: impl Fn(Recipe) -> Option<String>) -> Self {
        let report = &*ticks.base.original;
        let lang = report.settings.lang;
        let size = ticks.size(set);
        // This is a copy's size, so no editor holds it to STR.
        let fullness = report.settings.fullness(size, &report.document().origin);

        let mut worth = Vec::new();
        for TickEffect { without, with } in ticks.either_way(set) {
            let makes_it_fit = with.fits() && !without.fits();
            let mark = if makes_it_fit { Some(say::fits_from_here(lang)) } else { None };
            worth.push((with.left() - without.left(), mark));
        }
        Self {
            gauge: Gauge::with_fullness(size, fullness, say::after_steps(lang).into(), lang),
            worth,
            command: if ticks.is_writable(set) { command(ticks.recipe(set)) } else { None },
        }
    }
}
