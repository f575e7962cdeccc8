//! Chooses the steps that are worth advising to bring a map down to a goal.

use crate::budget::{Saving, Size, Step};

/// A step that frees less than a line of dialogue is advised only if the goal is reached by it.
const FEWEST_BYTES: i64 = 100;

pub struct Chosen {
    pub steps: Vec<Step>,
    /// The map has this size after the steps. It is above the goal if they are not enough.
    pub size: Size,
}

/// Gives as few and as safe steps as reach the goal, or else all that are worth what they give up.
/// `offered` is in the plan's order, and `size_with` measures the map after some of its steps.
pub fn choose(offered: &[Saving], goal: usize, size_with: impl Fn(&[Step]) -> Size) -> Chosen {
    let size = size_with(&[]);
    if size.used <= goal {
        return Chosen { steps: Vec::new(), size };
    }

    // Each of these three choices includes the one before it.
    let worthwhile = steps_where(offered, |it| !is_noticeable(it) && it.bytes >= FEWEST_BYTES);
    let unnoticed = steps_where(offered, |it| !is_noticeable(it));
    let all = steps_where(offered, |_| true);

    let after_worthwhile = if worthwhile.is_empty() { size } else { size_with(&worthwhile) };
    if after_worthwhile.used <= goal {
        return fewest(Chosen { steps: worthwhile, size: after_worthwhile }, goal, size_with);
    }

    let after_unnoticed =
        if unnoticed == worthwhile { after_worthwhile } else { size_with(&unnoticed) };
    if after_unnoticed.used <= goal {
        return fewest(Chosen { steps: unnoticed, size: after_unnoticed }, goal, size_with);
    }

    // A step that players can notice is advised only to make a map fit, and never to make room.
    if all != unnoticed && !after_unnoticed.fits() {
        let after_all = size_with(&all);
        if after_all.used <= goal {
            return fewest(Chosen { steps: all, size: after_all }, goal, size_with);
        }
    }
    Chosen { steps: worthwhile, size: after_worthwhile }
}

fn is_noticeable(saving: &Saving) -> bool {
    saving.step == Step::CarriageReturns
}

fn steps_where(offered: &[Saving], is_wanted: fn(&Saving) -> bool) -> Vec<Step> {
    offered.iter().filter(|saving| is_wanted(saving)).map(|saving| saving.step).collect()
}

/// Leaves out each step that the goal does not need, starting with the one that gives up most.
fn fewest(mut chosen: Chosen, goal: usize, size_with: impl Fn(&[Step]) -> Size) -> Chosen {
    for step in chosen.steps.clone().into_iter().rev() {
        let steps: Vec<_> = chosen.steps.iter().copied().filter(|&other| other != step).collect();
        // Without any step, the map is known to be above the goal.
        if steps.is_empty() {
            break;
        }
        let size = size_with(&steps);
        if size.used <= goal {
            chosen = Chosen { steps, size };
        }
    }
    chosen
}
