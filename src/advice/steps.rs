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
    let (mut worthwhile, mut unnoticed, mut all) = (Vec::new(), Vec::new(), Vec::new());
    for saving in offered {
        all.push(saving.step);
        if saving.step != Step::CarriageReturns {
            unnoticed.push(saving.step);
            if saving.bytes >= FEWEST_BYTES {
                worthwhile.push(saving.step);
            }
        }
    }

    let size = if worthwhile.is_empty() { size } else { size_with(&worthwhile) };
    if size.used <= goal {
        return fewest(Chosen { steps: worthwhile, size }, goal, size_with);
    }
    let smaller = if unnoticed == worthwhile { size } else { size_with(&unnoticed) };
    if smaller.used <= goal {
        return fewest(Chosen { steps: unnoticed, size: smaller }, goal, size_with);
    }
    // Players can notice shorter line breaks, so those only ever make a map fit.
    if all != unnoticed && !smaller.fits() {
        let smallest = size_with(&all);
        if smallest.used <= goal {
            return fewest(Chosen { steps: all, size: smallest }, goal, size_with);
        }
    }
    Chosen { steps: worthwhile, size }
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
