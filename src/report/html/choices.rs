//! The savings plan for every set of boxes that a reader can tick.

use std::collections::BTreeMap;

use serde::Serialize;

use super::data::Gauge;
use crate::budget::{Saving, Step};
use crate::chk::STR_LIMIT;
use crate::lint::Report;
use crate::words::terms;

#[derive(Serialize)]
pub struct Choices {
    boxes: Vec<TickBox>,
    /// By the ticked boxes, a bit each.
    outcomes: BTreeMap<usize, Outcome>,
    caveat: Option<&'static str>,
}

#[derive(Serialize)]
struct TickBox {
    /// `fix` always takes the lossless steps, so they share a box that any other box ticks too.
    is_implied: bool,
    steps: Vec<Row>,
}

#[derive(Serialize)]
struct Row {
    kind: &'static str,
    label: &'static str,
    gives_up: &'static str,
    /// In the whole plan.
    bytes: i64,
}

#[derive(Serialize)]
struct Outcome {
    gauge: Gauge,
    /// By kind. A step saves more when an earlier one is left out.
    saved: BTreeMap<&'static str, i64>,
    command: Option<String>,
}

impl Choices {
    pub fn new(report: &Report) -> Self {
        let (lang, savings) = (report.settings.lang, report.budget.planner().savings());
        let is_lossless = |step| Step::LOSSLESS.contains(&step);
        let groups: Vec<_> =
            savings.chunk_by(|a, b| is_lossless(a.step) && is_lossless(b.step)).collect();
        let has_implied = savings.first().is_some_and(|saving| is_lossless(saving.step));

        let outcome = |ticked: usize| {
            let chosen = groups.iter().enumerate().filter(|(bit, _)| ticked >> bit & 1 == 1);
            let steps = chosen.flat_map(|(_, group)| group.iter().map(|saving| saving.step));
            (ticked, Outcome::new(report, steps.collect()))
        };
        let allowed =
            (0..1 << groups.len()).filter(|ticked| *ticked == 0 || !has_implied || ticked & 1 == 1);
        let tick_box = |group: &&[Saving]| TickBox {
            is_implied: is_lossless(group[0].step),
            steps: (group.iter())
                .map(|saving| Row {
                    kind: saving.step.id(),
                    label: terms::step(saving.step, lang),
                    gives_up: terms::gives_up(saving.step, lang),
                    bytes: saving.bytes,
                })
                .collect(),
        };
        Self {
            boxes: groups.iter().map(tick_box).collect(),
            outcomes: allowed.map(outcome).collect(),
            caveat: report.map().scenario.obstacle.map(|obstacle| terms::caveat(obstacle, lang)),
        }
    }
}

impl Outcome {
    fn new(report: &Report, mut steps: Vec<Step>) -> Self {
        if !steps.is_empty() {
            steps.extend(Step::LOSSLESS);
        }
        let plan = report.budget.planner().plan(&steps);
        Self {
            gauge: Gauge::new(report, plan.size, report.budget.encoding_after(&steps)),
            saved: plan.savings.iter().map(|saving| (saving.step.id(), saving.bytes)).collect(),
            command: (!steps.is_empty() && plan.size <= STR_LIMIT)
                .then(|| report.command(&steps))
                .flatten(),
        }
    }
}
