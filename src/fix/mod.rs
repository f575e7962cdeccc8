//! Carrying out the savings plan on a copy of the map.

mod patch;
mod refusal;
mod verify;

pub use refusal::refusal;
pub use verify::verify;

use crate::budget::{Kept, Layout, Planner, RemasteredOnly, Saving, Step, convert};
use crate::chk::STR_LIMIT;
use crate::error::Result;
use crate::input::{self, Container};
use crate::mpq::Inventory;
use crate::text::{Codepage, Encoding, Map};

pub struct Fix {
    pub map: Map,
    /// The lossless steps and the requested ones.
    pub steps: Vec<Step>,
    pub savings: Vec<Saving>,
    pub before: usize,
    pub after: usize,
    /// The ids that conversion leaves as they are.
    pub kept: Vec<(u32, Kept)>,
    pub outcome: Outcome,
}

pub enum Outcome {
    Fits {
        /// The new map, verified against the old.
        file: Vec<u8>,
        remastered_only: Vec<RemasteredOnly>,
    },
    StillOver {
        /// Steps that would be enough, if any are.
        enough: Option<Vec<Step>>,
        /// What is over after every step that there is.
        over_at_best: usize,
    },
}

impl Fix {
    pub fn new(file: &[u8], requested: &[Step], codepage: Option<Codepage>) -> Result<Self> {
        let (container, scenario) = input::open(file)?;
        if let Some(refusal) = refusal(container, &scenario) {
            return Err(refusal);
        }
        let map = Map::new(scenario, codepage);
        let layout = Layout::new(&map, Encoding::Stored);
        let conversion = requested.iter().copied().find(|step| step.encoding().is_some());
        let mut steps = Step::LOSSLESS.to_vec();
        steps.extend(
            Step::DROPS.into_iter().filter(|step| requested.contains(step)).chain(conversion),
        );
        let planner = Planner::new(&map, &layout, conversion.unwrap_or(Step::Cp949));
        let plan = planner.plan(&steps);

        let outcome = if plan.size <= STR_LIMIT {
            let scenario = patch::apply(
                container.scenario_bytes()?,
                &map,
                &steps,
                &plan,
                &planner.section(&plan),
            );
            let fixed = match container {
                Container::Bare(_) => scenario,
                Container::Archive(archive) => Inventory::of(archive)?.rewrite(&scenario)?,
            };
            let result = verify(file, &fixed, &steps, map.codepage.as_ref())?;
            Outcome::Fits { remastered_only: RemasteredOnly::reasons(&result), file: fixed }
        } else {
            Outcome::still_over(&map, &layout, &planner, &steps)
        };

        let staying = map.entries.iter().filter(|entry| plan.id_of(entry.index) == entry.id);
        let kept = staying.filter_map(|entry| {
            Some((entry.id, convert(&map, entry, conversion?.encoding()?).err()?))
        });
        Ok(Self {
            kept: kept.collect(),
            steps,
            before: layout.used,
            after: plan.size,
            savings: plan.savings,
            outcome,
            map,
        })
    }
}

impl Outcome {
    fn still_over(map: &Map, layout: &Layout, planner: &Planner, steps: &[Step]) -> Self {
        if let Some(enough) = planner.way_out(STR_LIMIT, steps) {
            return Self::StillOver { enough: Some(enough), over_at_best: 0 };
        }
        // It may be the conversion to UTF-8 that stands in the way.
        let planner = Planner::new(map, layout, Step::Cp949);
        let over_at_best = planner.plan(&Step::SAVINGS).size.saturating_sub(STR_LIMIT);
        Self::StillOver { enough: planner.way_out(STR_LIMIT, steps), over_at_best }
    }
}
