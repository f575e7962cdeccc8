//! A remedy says what to do about a table that is too large, in steps and in words.

use crate::budget::{Budget, Shortfall, Step};
use crate::chk::{STR_LIMIT, TableKind, Version};
use crate::document::{Document, Origin};
use crate::error::{Cause, Error};
use crate::lang::{Amount, Lang, sentences};
use crate::text::Encoding;

#[derive(Clone)]
pub enum Advice {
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
    /// The maker shortens the text in an exported file, and imports it with these steps.
    Export {
        steps: Vec<Step>,
    },
    /// What follows does not keep the UTF-8 that was asked for.
    GiveUpUtf8,
    /// The maker runs `fix` with these steps, of which no words so far have named the `unasked`.
    Fix {
        steps: Vec<Step>,
        unasked: Vec<Step>,
    },
    /// `fix` would refuse the map.
    Refused,
    /// STRx is the way out that loses 1.16.1.
    AllowStrx,
}

/// Gives every way to end an overflow, with STRx as the last.
pub fn to_fit(budget: &Budget) -> Vec<Advice> {
    let strx = can_have_strx(&budget.document.origin).then_some(Advice::AllowStrx);
    way_out(budget, STR_LIMIT).into_iter().chain(strx).collect()
}

/// Says how to bring a linted map down to `goal`.
pub fn way_out(budget: &Budget, goal: usize) -> Vec<Advice> {
    if !budget.document.origin.kind.is_editable() {
        return vec![Advice::Refused];
    }
    let conversion = Step::converting_to(budget.encoding);
    let (mut remedy, steps) = search(budget, budget.encoding, goal, conversion.as_slice());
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

/// Says what to do when a copy with the `asked` steps does not fit.
pub fn after_fix(budget: &Budget, asked: &[Step]) -> Vec<Advice> {
    let (mut remedy, steps) = search(budget, Encoding::Stored, STR_LIMIT, asked);
    remedy.extend(steps.map(|steps| with_unasked(steps, asked)));
    remedy.extend(can_have_strx(&budget.document.origin).then_some(Advice::AllowStrx));
    remedy
}

/// Says whether the table is STRx already, or a copy with STRx can be written.
pub fn can_have_strx(origin: &Origin) -> bool {
    origin.table_kind == TableKind::StrX
        || origin.refusal.is_none() && origin.version.and_then(Version::for_strx).is_some()
}

/// Gives the `fix` that takes these steps, if there is one. It writes only a map that fits, so it
/// may take more.
pub fn fix(budget: &Budget, asked: &[Step]) -> Vec<Advice> {
    let named = [asked, Step::converting_to(budget.encoding).as_slice()].concat();
    Vec::from_iter(budget.steps_to_fix(asked).map(|steps| with_unasked(steps, &named)))
}

fn with_unasked(steps: Vec<Step>, asked: &[Step]) -> Advice {
    let unasked = steps.iter().filter(|step| !step.is_lossless() && !asked.contains(step));
    Advice::Fix { unasked: unasked.copied().collect(), steps }
}

/// Finds the steps that are enough, and what must be said first if those that were asked for are not.
fn search(
    budget: &Budget,
    start: Encoding,
    goal: usize,
    asked: &[Step],
) -> (Vec<Advice>, Option<Vec<Step>>) {
    let shortfall = match budget.way_out(start, goal, asked) {
        Ok(steps) => return (Vec::new(), Some(steps)),
        Err(shortfall) => shortfall,
    };
    let is_utf8 = Step::encoding_after(asked) == Encoding::Utf8;
    let others: Vec<_> = asked.iter().copied().filter(|&step| step != Step::Utf8).collect();
    let steps = is_utf8.then(|| budget.way_out(start, goal, &others).ok()).flatten();
    let export = Advice::Export { steps: Step::in_order(&[asked, &shortfall.steps].concat()) };
    let mut remedy = vec![Advice::StillToCut { shortfall, is_utf8 }];
    remedy.extend(budget.document.origin.refusal.is_none().then_some(export));
    remedy.extend(steps.as_ref().map(|_| Advice::GiveUpUtf8));
    (remedy, steps)
}

/// Puts an overflow, whose bytes the finding has given, in syllables.
pub fn cut(budget: &Budget, lang: Lang) -> String {
    say::cut(lang, lang.syllables(budget.tightest().excess().syllables))
}

pub fn refusal(error: &Error, lang: Lang) -> String {
    match error.reason() {
        Some(Cause::IsTable) => error.advice(lang),
        _ => say::refused(lang, error.message(lang)),
    }
}

impl Advice {
    /// Says whether it starts another way than the advice before it.
    pub fn is_alternative(&self) -> bool {
        matches!(self, Self::GiveUpUtf8 | Self::Refused | Self::AllowStrx)
    }

    /// Gives no words where a command says it all.
    pub fn words(&self, Document { origin, .. }: &Document, lang: Lang) -> String {
        let with_timing = |words: &str, steps: &[Step]| {
            let timing =
                steps.contains(&Step::CarriageReturns).then(|| Step::shorter_display(lang));
            sentences([words, timing.unwrap_or_default()])
        };
        match self {
            &Self::Free(amount) => say::free(lang, lang.amount(amount)),
            Self::Take { steps, frees } => {
                let is_sure = !origin.may_hide_uses() || !steps.iter().any(|it| it.removes_text());
                let words = if is_sure { say::take } else { say::take_with_care };
                with_timing(&words(lang, lang.bytes(*frees), Step::names(steps, lang)), steps)
            }
            Self::StillToCut { shortfall: Shortfall { steps, rest }, is_utf8 } => {
                // The figure would mislead whoever would not take these.
                let drastic: Vec<_> =
                    steps.iter().copied().filter(|it| it.rewrites_text()).collect();
                let rest = match drastic[..] {
                    [] => say::rest(lang, lang.amount(*rest)),
                    _ => say::rest_even_with(lang, Step::names(&drastic, lang), lang.amount(*rest)),
                };
                sentences([if *is_utf8 { say::not_as_utf8(lang) } else { "" }, &rest])
            }
            Self::Export { .. } => say::export(lang).to_owned(),
            Self::GiveUpUtf8 => say::give_up_utf8(lang).to_owned(),
            Self::Fix { unasked, .. } if unasked.is_empty() => String::new(),
            Self::Fix { unasked, .. } => {
                with_timing(&say::more_steps(lang, Step::names(unasked, lang)), unasked)
            }
            Self::Refused => {
                origin.refusal.as_ref().map(|it| refusal(it, lang)).unwrap_or_default()
            }
            Self::AllowStrx if origin.table_kind == TableKind::StrX => {
                say::keep_strx(lang).to_owned()
            }
            Self::AllowStrx => say::get_strx(lang).to_owned(),
        }
    }
}

mod say {
    messages! {
        cut(syllables): "Cut about {syllables}, anywhere.", "어디에서든 약 {syllables}를 줄이세요.";
        free(amount): "Free {amount}, anywhere.", "어디에서든 {amount}를 줄이세요.";
        take(frees, names):
            "These steps free {frees} and change no word that players see: {names}.",
            "게임에 나오는 말은 그대로 두고 {frees}를 줄일 수 있습니다: {names}.";
        take_with_care(frees, names):
            "These steps free {frees}, if no EUD code shows what they drop: {names}.",
            "지우는 텍스트를 EUD 코드가 쓰지 않는다면 {frees}를 줄일 수 있습니다: {names}.";
        not_as_utf8: "No option makes it fit as UTF-8.", "UTF-8로는 어떤 옵션을 써도 들어가지 않습니다.";
        rest(rest):
            "After every step, {rest} must still go.",
            "모든 방법을 써도 {rest}를 더 줄여야 합니다.";
        rest_even_with(names, rest):
            "After every step (even {names}), {rest} must still go.",
            "{names}까지 모든 방법을 써도 {rest}를 더 줄여야 합니다.";
        export: "Take the text out, shorten it, and put it back:", "텍스트를 내보내서 줄인 다음 다시 넣으세요.";
        give_up_utf8: "Or give up UTF-8.", "UTF-8을 포기하는 방법도 있습니다.";
        more_steps(names):
            "To make it fit, this command takes more steps: {names}.",
            "한도 안에 들어가도록 아래 명령에 다음 방법을 추가했습니다: {names}.";
        refused(why):
            "strlint cannot write a copy of this map. {why}",
            "strlint로는 고칠 수 없는 맵입니다. {why}";
        keep_strx:
            "Or give up 1.16.1 and keep STRx, with `--target remastered`.",
            "1.16.1을 포기하고 STRx를 그대로 쓰려면 `--target remastered`를 붙이세요.";
        get_strx:
            "Or give up 1.16.1: with `--target remastered`, the copy gets STRx.",
            "1.16.1을 포기하고 STRx로 저장하려면 `--target remastered`를 붙이세요.";
    }
}
