//! The savings plan. Each step is carried out on a model of the table and saves what the model
//! shrinks by, so no byte is counted twice. `fix` writes that same model out.

mod forms;
mod model;

use std::sync::OnceLock;

use self::forms::Forms;
use self::model::Model;
use super::layout::Layout;
use super::step::{Saving, Step};
use crate::chk::Obstacle;
use crate::text::Map;

pub struct Planner {
    forms: Forms,
    untouched: Model,
    conversion: Step,
    obstacle: Option<Obstacle>,
    used: usize,
    savings: OnceLock<Vec<Saving>>,
}

pub struct Plan {
    /// A row for each step that changes anything, in order.
    pub savings: Vec<Saving>,
    /// The table's size after all of them.
    pub size: usize,
    model: Model,
}

impl Planner {
    /// Plans from `layout`. Of the two converting steps, its plans can take `conversion`.
    pub fn new(map: &Map, layout: &Layout, conversion: Step) -> Self {
        let forms = Forms::new(map, layout, conversion.encoding());
        let untouched = Model::new(map, layout, &forms);
        Self {
            forms,
            untouched,
            conversion,
            obstacle: map.scenario.obstacle,
            used: layout.used,
            savings: OnceLock::new(),
        }
    }

    fn possible(&self) -> impl DoubleEndedIterator<Item = Step> {
        Step::LOSSLESS.into_iter().chain(Step::DROPS).chain([self.conversion])
    }

    /// The steps are taken in their own order, and those that are unsafe for this map not at all.
    pub fn plan(&self, steps: &[Step]) -> Plan {
        let mut plan = Plan { savings: Vec::new(), size: self.used, model: self.untouched.clone() };
        for step in
            self.possible().filter(|step| steps.contains(step) && step.is_offered(self.obstacle))
        {
            let string_ids = plan.model.take(step, &self.forms);
            let size = plan.model.size(&self.forms);
            let bytes = plan.size as i64 - size as i64;
            if bytes != 0 || !string_ids.is_empty() {
                plan.savings.push(Saving { step, bytes, string_ids });
            }
            plan.size = size;
        }
        plan
    }

    /// Every step that saves something.
    pub fn savings(&self) -> &[Saving] {
        self.savings.get_or_init(|| {
            let all = self.plan(&Step::SAVINGS).savings;
            all.into_iter().filter(|saving| saving.bytes > 0).collect()
        })
    }

    /// Conversion is not always among them: it can part strings that shared an ending.
    pub fn useful_steps(&self) -> Vec<Step> {
        self.savings().iter().map(|saving| saving.step).collect()
    }

    /// The lossless steps, `wanted`, and as few and as safe others as bring the size to `goal`.
    pub fn way_out(&self, goal: usize, wanted: &[Step]) -> Option<Vec<Step>> {
        let is_required = |step: &Step| Step::LOSSLESS.contains(step) || wanted.contains(step);
        let required: Vec<_> = self.possible().filter(is_required).collect();
        if self.plan(&required).size <= goal {
            return Some(required);
        }
        let useful = self.useful_steps();
        let mut steps: Vec<_> =
            self.possible().filter(|step| is_required(step) || useful.contains(step)).collect();
        if self.plan(&steps).size > goal {
            return None;
        }
        for costliest in self.possible().rev().filter(|step| !is_required(step)) {
            let without: Vec<_> = steps.iter().copied().filter(|&step| step != costliest).collect();
            if self.plan(&without).size <= goal {
                steps = without;
            }
        }
        Some(steps)
    }

    /// The body of the STR section that `plan` leaves. It must fit.
    pub fn section(&self, plan: &Plan) -> Vec<u8> {
        plan.model.section(&self.forms)
    }
}

impl Plan {
    /// The id that stands for the entry at this index of the map from now on, or 0.
    pub fn id_of(&self, entry_index: usize) -> u32 {
        self.model.id_of(entry_index)
    }
}
