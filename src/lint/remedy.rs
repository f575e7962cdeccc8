//! What to do about a table that is too large, as steps.

use crate::budget::{Budget, Shortfall, Step};
use crate::chk::{STR_LIMIT, TableKind, Version};
use crate::lang::Amount;
use crate::text::Encoding;

#[derive(Clone)]
pub enum Advice {
    /// The map has the STRx that it is meant to have, so what follows is optional.
    StrxIsIntended,
    Free(Amount),
    /// These steps are enough.
    Take {
        steps: Vec<Step>,
        frees: usize,
    },
    /// No steps are enough.
    StillToCut {
        shortfall: Shortfall,
        is_utf8: bool,
    },
    /// Shorten the text in an exported file, and import it with these steps.
    Export {
        steps: Vec<Step>,
    },
    /// What follows does not keep the UTF-8 that was asked for.
    GiveUpUtf8,
    /// `fix` with these steps, of which the words so far have not named the `unasked`.
    Fix {
        steps: Vec<Step>,
        unasked: Vec<Step>,
    },
    /// `fix` would refuse the map.
    Refused,
    /// The way out that loses 1.16.1.
    AllowStrx,
}

impl Advice {
    /// Whether it starts another way than the advice before it.
    pub fn is_alternative(&self) -> bool {
        matches!(self, Self::GiveUpUtf8 | Self::Refused | Self::AllowStrx)
    }
}

/// How to bring a linted map down to `goal`.
pub fn way_out(budget: &Budget, goal: usize) -> Vec<Advice> {
    if budget.document.origin.is_tbl() {
        return vec![Advice::Refused];
    }
    let conversion = Step::converting_to(budget.encoding);
    let (mut remedy, steps) = search(budget, goal, conversion.as_slice());
    // Without any step to take, the amount to free has said it all.
    remedy.retain(
        |it| !matches!(it, Advice::StillToCut { shortfall, .. } if shortfall.steps.is_empty()),
    );
    if let Some(steps) = steps {
        let plan = budget.plan(&steps);
        let frees = budget.size().used.saturating_sub(plan.size().used);
        remedy.extend((frees > 0).then(|| Advice::Take { steps: plan.useful_steps(), frees }));
        remedy.extend(fix(budget, &steps));
    }
    remedy.extend(budget.document.origin.refusal.as_ref().map(|_| Advice::Refused));
    remedy
}

/// What to do when a `fix` with the `asked` steps does not fit.
pub fn after_fix(budget: &Budget, asked: &[Step], has_edits: bool) -> Vec<Advice> {
    let (mut remedy, steps) = search(budget, STR_LIMIT, asked);
    remedy.retain(|advice| !(has_edits && matches!(advice, Advice::Export { .. })));
    remedy.extend(steps.map(|steps| with_unasked(steps, asked)));
    remedy.extend(allow_strx(budget));
    remedy
}

/// For a table past the limit that is STRx already, or of which a copy with STRx can be written.
pub fn allow_strx(budget: &Budget) -> Option<Advice> {
    let origin = &budget.document.origin;
    let is_writable =
        origin.refusal.is_none() && origin.version.and_then(Version::for_strx).is_some();
    (is_writable || origin.table_kind == TableKind::StrX).then_some(Advice::AllowStrx)
}

/// The `fix` that takes these steps. It writes only a map that fits, so it may take more.
pub fn fix(budget: &Budget, asked: &[Step]) -> Option<Advice> {
    let judged = Step::converting_to(budget.encoding);
    Some(with_unasked(budget.steps_to_fix(asked)?, &[asked, judged.as_slice()].concat()))
}

fn with_unasked(steps: Vec<Step>, asked: &[Step]) -> Advice {
    let unasked = steps.iter().filter(|step| !step.is_lossless() && !asked.contains(step));
    Advice::Fix { unasked: unasked.copied().collect(), steps }
}

/// The steps that are enough, and what must be said first if those that were asked for are not.
fn search(budget: &Budget, goal: usize, asked: &[Step]) -> (Vec<Advice>, Option<Vec<Step>>) {
    let shortfall = match budget.way_out(budget.encoding, goal, asked) {
        Ok(steps) => return (Vec::new(), Some(steps)),
        Err(shortfall) => shortfall,
    };
    let is_utf8 = Step::conversion_among(asked).and_then(Step::encoding) == Some(Encoding::Utf8);
    let others: Vec<_> = asked.iter().copied().filter(|&step| step != Step::Utf8).collect();
    let steps = is_utf8.then(|| budget.way_out(budget.encoding, goal, &others).ok()).flatten();
    let export = Advice::Export { steps: Step::in_order(&[asked, &shortfall.steps].concat()) };
    let mut remedy = vec![Advice::StillToCut { shortfall, is_utf8 }];
    remedy.extend(budget.document.origin.refusal.is_none().then_some(export));
    remedy.extend(steps.as_ref().map(|_| Advice::GiveUpUtf8));
    (remedy, steps)
}
