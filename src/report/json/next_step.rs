//! The next step as JSON.

use serde::Serialize;

use crate::advice::{self, Action, Site};
use crate::budget::Step;
use crate::lint::{Goal, Standing};
use crate::report::next_step;
use crate::verdict::Verdict;

/// The next step is the one thing that the maker should do.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct NextStep {
    /// The action is `mend`, `resave`, `choose-remastered`, `strx`, `update-text`, `retype`, `copy`, `cut` or `lint-source`.
    action: &'static str,
    /// The step is about the release that has this output. It is null for a map or a single copy.
    release: Option<String>,
    /// The help ends with the commands.
    help: String,
    /// These are run in order, from the current folder. A cut is made before the last of them, and a copy from `--strx` takes the map's place at once.
    commands: Vec<String>,
    /// The step adds these to the recipe.
    steps: Vec<&'static str>,
    /// So much text has to go, after the steps.
    cut: Option<Cut>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct Cut {
    bytes: usize,
    /// The cut reaches the `limit`, the warning's `threshold` or the configuration's `budget`.
    reaches: &'static str,
}

impl Cut {
    fn new(cut: &advice::Cut) -> Self {
        let reaches = match cut.goal {
            Goal::Limit(_) => "limit",
            Goal::Threshold(_) => "threshold",
            Goal::Budget(_) => "budget",
        };
        Self { bytes: cut.amount.bytes, reaches }
    }
}

impl NextStep {
    pub fn of(verdict: &Verdict) -> Option<Self> {
        Some(Self::new(verdict.next_step()?, &verdict.site))
    }

    pub fn new(step: &advice::NextStep, site: &Site) -> Self {
        let help = next_step::help(step, site);
        let is_about_release = step.order.standing == Standing::Configured;
        Self {
            action: step.action.id(),
            release: if is_about_release { Some(step.order.output.clone()) } else { None },
            help: help.in_one_line(),
            commands: help.commands().cloned().collect(),
            steps: new_steps(&step.action).iter().map(|step| step.id()).collect(),
            cut: step.action.cut().map(Cut::new),
        }
    }
}

fn new_steps(action: &Action) -> &[Step] {
    if let Action::Copy { new_steps, .. } = action {
        return new_steps;
    }
    match action.cut() {
        Some(cut) => &cut.new_steps,
        None => &[],
    }
}
