//! Carrying out the savings plan on a copy of the map.

mod patch;
mod refusal;
mod verify;

pub use refusal::refusal;
pub use verify::verify;

use crate::budget::{Budget, Kept, RemasteredOnly, Saving, Step, convert};
use crate::chk::STR_LIMIT;
use crate::error::Result;
use crate::input::{self, Container};
use crate::mpq::Inventory;
use crate::text::{Codepage, Encoding, Entry, Map};

pub struct Fix {
    /// Of the original, as stored.
    pub budget: Budget,
    /// The lossless steps and the requested ones.
    pub steps: Vec<Step>,
    pub savings: Vec<Saving>,
    pub after: usize,
    /// The ids that conversion leaves as they are.
    pub kept: Vec<(u32, Kept)>,
    pub is_bare: bool,
    pub outcome: Outcome,
    /// For each entry, whether its own or a merged string holds its text from now on.
    stays: Vec<bool>,
}

pub enum Outcome {
    Fits {
        /// The new map, verified against the old.
        file: Vec<u8>,
        remastered_only: Vec<RemasteredOnly>,
    },
    /// The result would be over the limit, but not after these steps.
    NeedsSteps(Vec<Step>),
    /// So many bytes are over after every step that there is.
    NeedsCuts(usize),
}

impl Fix {
    pub fn new(file: &[u8], requested: &[Step], codepage: Option<Codepage>) -> Result<Self> {
        let (container, scenario) = input::open(&file)?;
        if let Some(refusal) = refusal(container, &scenario) {
            return Err(refusal);
        }
        let budget = Budget::new(Map::new(scenario, codepage), Encoding::Stored);
        let map = &budget.map;
        let conversion = Step::conversion_among(requested);
        let drops = Step::DROPS.into_iter().filter(|step| requested.contains(step));
        let steps: Vec<_> = Step::LOSSLESS.into_iter().chain(drops).chain(conversion).collect();
        let planner = budget.planner_from(Encoding::Stored, conversion.unwrap_or(Step::Cp949));
        let plan = planner.plan(&steps);

        let outcome = if plan.size <= STR_LIMIT {
            let table = planner.section(&plan);
            let scenario = patch::apply(&mut *container.scenario()?, map, &steps, &plan, &table)?;
            let fixed = match container {
                Container::Bare(_) => scenario,
                Container::Archive(archive) => Inventory::of(archive)?.rewrite(&scenario)?,
            };
            let result = verify(file, &fixed, &steps, map.codepage.as_ref())?;
            Outcome::Fits { remastered_only: RemasteredOnly::reasons(&result), file: fixed }
        } else {
            // It may be the conversion to UTF-8 that stands in the way.
            let smallest = budget.planner();
            match [planner, smallest].iter().find_map(|planner| planner.way_out(STR_LIMIT, &steps))
            {
                Some(enough) => Outcome::NeedsSteps(enough),
                None => Outcome::NeedsCuts(
                    smallest.plan(&smallest.useful_steps()).size.saturating_sub(STR_LIMIT),
                ),
            }
        };

        let encoding = conversion.and_then(Step::encoding);
        let staying = map.entries.iter().filter(|entry| plan.id_of(entry.index) == entry.id);
        let kept = staying
            .filter_map(|entry| Some((entry.id, convert(map, entry, encoding?).err()?)))
            .collect();
        let stays = map.entries.iter().map(|entry| plan.id_of(entry.index) != 0).collect();
        let is_bare = matches!(container, Container::Bare(_));
        Ok(Self {
            kept,
            stays,
            is_bare,
            steps,
            after: plan.size,
            savings: plan.savings,
            outcome,
            budget,
        })
    }

    pub fn fits(&self) -> bool {
        matches!(self.outcome, Outcome::Fits { .. })
    }

    /// The strings whose text is gone, and the step that took each. An id that only pointed into
    /// text that stays is not among them.
    pub fn removed(&self) -> impl Iterator<Item = (Step, &Entry)> {
        let map = &self.budget.map;
        let removes = |step: Step| step == Step::Unused || step.dropped_kind().is_some();
        let savings = self.savings.iter().filter(move |saving| removes(saving.step));
        let touched = savings.flat_map(|saving| {
            saving.string_ids.iter().filter_map(|&id| Some((saving.step, map.entry(id)?)))
        });
        touched.filter(|(_, entry)| !self.stays[map.copies[entry.copy].owner])
    }
}
