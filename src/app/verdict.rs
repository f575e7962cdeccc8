//! Whether the map fits, and the one thing to do next.

use serde::Serialize;

use super::workspace::Workspace;
use crate::budget::{Step, classic};
use crate::chk::{StringId, TableKind};
use crate::document::Damage;
use crate::lang::{Lang, sentences};
use crate::lint::{Advice, Diagnostic, Fullness, Severity, Subject, Target, advice, remedy};
use crate::report::html::Gauge;
use crate::text::{Encoding, Unconverted};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Verdict {
    headline: String,
    is_bad: bool,
    /// The original's and the copy's. Both are there from the start, so that no tick moves the page.
    gauges: Vec<Gauge>,
    /// `None` if no copy can be written.
    copy: Option<Gauge>,
    can_download: bool,
    advice: String,
    /// What the maker must know of the copy, each with the strings that it is about.
    cautions: Vec<(String, Vec<u32>)>,
    next: Option<Next>,
    /// As the other choice, where no steps are enough.
    offers_strx: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "do", rename_all = "lowercase")]
enum Next {
    Tick { steps: Vec<&'static str>, target: Option<Target> },
    Shorten,
    Mend { id: u32 },
    Download,
}

impl Verdict {
    pub fn new(workspace: &Workspace) -> Self {
        let Workspace { map, faults, lang, .. } = workspace;
        let (origin, refusal, lang) = (&workspace.document().origin, map.refusal(), *lang);
        let may_be_strx = refusal.is_none() && remedy::can_have_strx(origin);
        let table = map.table().filter(|&table| table == TableKind::Str || may_be_strx);
        let (mut offers_strx, is_strx) = (false, table == Some(TableKind::StrX));
        let (advice, next) = match (&refusal, faults.keys().next(), table) {
            (Some(_), ..)
                if map.is_classic()
                    && classic::is_ruled_out(origin)
                    && origin.refusal.is_none() =>
            {
                let next = Next::Tick { steps: Vec::new(), target: Some(Target::Remastered) };
                (advice::needs_remastered(origin, lang), Some(next))
            }
            (Some(refusal), ..) => (advice::refusal(refusal, lang), None),
            (_, Some(id), _) => (mend_string(lang, id), Some(Next::Mend { id: id.0 })),
            _ if is_strx => (copy_is_strx(lang).to_owned(), Some(Next::Download)),
            (.., Some(_)) => when_it_fits(workspace),
            (.., None) => {
                let (advice, next, is_enough) = when_it_is_over(workspace);
                offers_strx = may_be_strx && !is_enough;
                (advice, Some(next))
            }
        };
        let is_wrapped = origin.damage() == Some(Damage::Wrapped) && origin.kind.is_editable();
        let is_about_copy = refusal.is_none() && map.has_work();
        let (headline, is_bad) = headline(workspace, is_strx, is_about_copy);
        let first = Gauge::new(&map.original, map.original.budget.size(), the_original(lang));
        let second = refusal
            .is_none()
            .then(|| workspace.copy_gauge())
            .or_else(|| Gauge::padded(&map.original));
        Self {
            headline,
            is_bad,
            gauges: [first].into_iter().chain(second).collect(),
            copy: refusal.is_none().then(|| workspace.copy_gauge()),
            can_download: refusal.is_none() && faults.is_empty() && table.is_some(),
            advice: sentences([if is_wrapped { keep_out_of_editor(lang) } else { "" }, &advice]),
            cautions: cautions(workspace),
            next,
            offers_strx,
        }
    }

    /// Says why there is no copy to download, if there is none.
    pub fn objection(self) -> Option<Vec<String>> {
        (!self.can_download).then(|| vec![self.headline, self.advice])
    }
}

/// Gives the headline, and whether it is bad news.
fn headline(
    workspace @ &Workspace { ref map, lang, .. }: &Workspace,
    is_strx: bool,
    is_about_copy: bool,
) -> (String, bool) {
    let report = if is_about_copy { map.copy() } else { &map.original };
    let size = report.budget.tightest();
    let (over, left) = (lang.bytes(size.over()), lang.syllables(size.syllables_left()));
    let mut findings = report.diagnostics().iter().map(|it| it.rule);
    match (report.fullness(size), findings.find(|it| it.subject() == Subject::Damage)) {
        _ if let Some(failure) = configured_failure(workspace) => {
            (failure.finding.whole_message(), true)
        }
        _ if is_strx => (copy_holds_it(lang).to_owned(), false),
        _ if is_about_copy && size.fits() => (copy_has_room(lang, left), false),
        _ if is_about_copy => (copy_is_over(lang, over), true),
        (_, Some(damage)) => (damage.summary(lang).to_owned(), true),
        (Fullness::Fits, _) => (has_room(lang, left), false),
        (Fullness::Near, _) => (is_near(lang, left), false),
        (Fullness::Over, _) => (is_over(lang, over), true),
        (Fullness::Strx | Fullness::Source, _) => (strx_holds_it(lang).to_owned(), false),
        (Fullness::Unlimited, _) => (has_no_limit(lang).to_owned(), false),
    }
}

/// Gives the error for which the command line would fail under the maker's configuration.
fn configured_failure<'a>(workspace: &'a Workspace) -> Option<&'a Diagnostic> {
    workspace.work.config.as_ref().zip(workspace.map.table())?;
    workspace.latest().diagnostics().iter().find(|it| it.severity == Severity::Error)
}

fn when_it_fits(
    workspace @ &Workspace { ref map, lang, .. }: &Workspace,
) -> (String, Option<Next>) {
    let original = &map.original;
    if let Some(failure) =
        configured_failure(workspace).filter(|it| it.rule.subject() != Subject::Damage)
    {
        return (see_finding(lang, failure.rule.summary(lang)), None);
    } else if map.has_work()
        || original.document().origin.damage().is_some()
        || !original.budget.size().fits()
    {
        return (sentences([&tidying(workspace), copy_fits(lang)]), Some(Next::Download));
    }
    let advice = match original.diagnostics().iter().find(|it| it.severity != Severity::Note) {
        Some(gravest) if gravest.rule.subject() == Subject::Size => make_room(lang).to_owned(),
        Some(gravest) => see_finding(lang, gravest.rule.summary(lang)),
        None => nothing_to_do(lang).to_owned(),
    };
    (advice, None)
}

/// Puts the engine's first advice in terms of the app's controls, and says whether steps alone are
/// enough.
fn when_it_is_over(
    workspace @ &Workspace { ref map, lang, .. }: &Workspace,
) -> (String, Next, bool) {
    let (situation, origin) = (map.situation(), &workspace.document().origin);
    let remedy = situation.to_fit();
    let command = remedy.iter().find_map(|advice| match advice {
        Advice::Fix { steps, is_classic, .. } => Some((steps, *is_classic && !map.is_classic())),
        _ => None,
    });
    let (advice, steps, target) = match (&remedy[0], command) {
        (Advice::NeedsRemastered, _) => {
            (advice::needs_remastered(origin, lang), Vec::new(), Some(Target::Remastered))
        }
        (_, Some((steps, turns_classic))) => {
            // In the app, the tick for CP949 is what overrules a choice of UTF-8.
            let gives_up_utf8 = map.steps.contains(&Step::Utf8) && !steps.contains(&Step::Utf8);
            let steps = [&steps[..], gives_up_utf8.then_some(Step::Cp949).as_slice()].concat();
            let mut steps = Step::in_order(&steps);
            steps.retain(|step| !map.steps.contains(step));
            let words = if turns_classic { these_steps_reach_classic } else { these_steps_fit };
            (
                words(lang, Step::names(&steps, lang)),
                steps,
                turns_classic.then_some(Target::Classic),
            )
        }
        (Advice::Shorten { shortfall, .. }, None) => {
            let steps = situation.steps_worth_taking(shortfall);
            let after =
                map.edited.budget.plan_from(Encoding::Stored, &[&steps[..], &map.steps].concat());
            let rest = lang.amount(after.size().excess());
            let advice = match steps[..] {
                [_, ..] => steps_then_shorten(lang, Step::names(&steps, lang), rest),
                [] if shortfall.steps.iter().all(|step| map.steps.contains(step)) => {
                    shorten_by(lang, rest)
                }
                [] => steps_are_not_enough(lang, rest),
            };
            (advice, steps, None)
        }
        (first, None) => (first.words(workspace.document(), lang), Vec::new(), None),
    };
    let cautions = Step::cautions(&steps, lang).into_iter().map(str::to_owned);
    let next = match (&steps[..], target) {
        ([], None) => Next::Shorten,
        _ => Next::Tick { steps: steps.iter().map(|it| it.id()).collect(), target },
    };
    (
        sentences([tidying(workspace), advice].into_iter().chain(cautions)),
        next,
        command.is_some() || target.is_some(),
    )
}

/// Explains why a copy that nobody has worked on is smaller than its original.
fn tidying(&Workspace { ref map, lang, .. }: &Workspace) -> String {
    let freed = map.original.used().saturating_sub(map.plan().size().used);
    if map.has_work() || freed == 0 {
        String::new()
    } else {
        tidying_frees(lang, lang.bytes(freed))
    }
}

pub fn cautions(workspace: &Workspace) -> Vec<(String, Vec<u32>)> {
    let &Workspace { ref map, lang, .. } = workspace;
    let unsettled = Some(workspace.work.conflicts.len()).filter(|&count| count > 0);
    let unsettled =
        unsettled.map(|count| (lacks_conflicts(lang, lang.count(count, "edit", "개")), Vec::new()));
    if map.refusal().is_some() || !map.has_work() {
        return Vec::from_iter(unsettled);
    }
    let about = |words: fn(Lang, String) -> String, ids: Vec<StringId>| {
        (!ids.is_empty()).then(|| (words(lang, lang.strings(ids.len())), StringId::numbers(&ids)))
    };
    let mut kept = map.unconverted();
    kept.retain(|_, why| {
        Step::conversion_among(&map.steps).is_some() && *why != Unconverted::FileName
    });
    let unconverted = kept.values().next().map(|why| {
        let ids = kept.keys().map(|id| id.0).collect();
        (not_converted(lang, lang.strings(kept.len()), why.words(lang)), ids)
    });
    let all = [
        unsettled,
        about(needs_remastered, workspace.needing_remastered()),
        about(not_in_copy, workspace.left_out().into_iter().collect()),
        unconverted,
    ];
    all.into_iter().flatten().collect()
}

messages! {
    the_original: "Original", "원본";
    has_room(left):
        "It fits, with room for about {left}.",
        "한도 안입니다. 약 {left}를 더 넣을 수 있습니다.";
    is_near(left):
        "It fits, but is nearly full: about {left} left.",
        "한도 안이지만 약 {left}밖에 남지 않았습니다.";
    is_over(over): "The text is {over} over the limit.", "스트링 용량이 한도를 {over} 넘었습니다.";
    has_no_limit: "A compiled map has no limit.", "컴파일된 맵에는 용량 제한이 없습니다.";
    strx_holds_it: "STRx holds all of the text.", "STRx에는 텍스트가 모두 들어갑니다.";
    copy_holds_it: "With STRx, your copy holds all of the text.", "복사본은 STRx라서 텍스트가 모두 들어갑니다.";
    copy_has_room(left):
        "Your copy fits, with room for about {left}.",
        "복사본은 한도 안입니다. 약 {left}를 더 넣을 수 있습니다.";
    copy_is_over(over): "Your copy is {over} over the limit.", "복사본이 한도를 {over} 넘습니다.";

    nothing_to_do: "There is nothing to do.", "고칠 것이 없습니다.";
    make_room:
        "To make room before you add more, tick some steps under “What to cut”.",
        "대사를 더 넣을 계획이면 ‘줄이기’ 탭에서 미리 용량을 확보하세요.";
    see_finding(summary):
        "{summary} See the findings under “What to cut”.",
        "{summary} ‘줄이기’ 탭의 검사 결과를 확인하세요.";
    copy_fits:
        "Download the copy, which is within the limit, and keep your original.",
        "한도에 맞춘 복사본을 내려받아서 쓰세요. 원본도 보관해 두세요.";
    copy_is_strx:
        "The copy will have STRx, which only Remastered opens.",
        "복사본은 STRx로 저장되어 리마스터에서만 열립니다.";
    keep_out_of_editor:
        "Do not save the original from an editor, which would lose text.",
        "원본을 에디터에서 저장하면 텍스트가 사라집니다. 원본은 저장하지 마세요.";
    these_steps_fit(names):
        "These steps make it fit, and change no word that players see: {names}.",
        "게임에 나오는 텍스트는 그대로 두고 한도에 맞출 수 있습니다: {names}.";
    these_steps_reach_classic(names):
        "These steps make a copy for 1.16.1 that fits, and change no word that players see: {names}.",
        "게임에 나오는 텍스트는 그대로 두고, 한도 안에 들어가는 1.16.1용 복사본을 만들 수 있습니다: {names}.";
    steps_then_shorten(names, rest):
        "First take these steps: {names}. Then {rest} of text must still go.",
        "먼저 이 방법을 적용하세요: {names}. 그 뒤에도 텍스트를 {rest} 더 줄여야 합니다.";
    shorten_by(rest):
        "No step is left. Shorten the text by {rest}.",
        "자동으로 줄일 방법은 더 없습니다. 텍스트를 {rest} 줄이세요.";
    steps_are_not_enough(rest):
        "The steps that are left cannot make it fit. Shorten the text by {rest}.",
        "남은 방법만으로는 한도에 맞출 수 없습니다. 텍스트를 {rest} 줄이세요.";
    tidying_frees(bytes):
        "Every copy is tidied, which frees {bytes}.",
        "복사본은 자동 정리로 {bytes}가 줄어듭니다.";
    needs_remastered(strings):
        "Your edits put UTF-8 into {strings}, so the copy is Remastered-only.",
        "고친 {strings}가 UTF-8로 저장되어 복사본은 리마스터 전용이 됩니다.";
    lacks_conflicts(edits):
        "The copy lacks {edits} that you have yet to settle under “Changes”.",
        "‘바꾼 내용’ 탭에서 아직 정하지 않은 {edits}는 복사본에 들어가지 않습니다.";
    not_in_copy(strings):
        "The copy leaves out {strings} that you edited, as unused or as dropped by a step.",
        "고친 {strings}는 안 쓰는 스트링이거나 지우기로 한 것이라 복사본에 들어가지 않습니다.";
    not_converted(strings, why):
        "Not converted: {strings}. The first: {why}.",
        "{strings}는 인코딩을 바꾸지 못했습니다. 첫 스트링의 이유: {why}.";
    mend_string(id):
        "Your edit of string {id} cannot go into a map. Mend it, or revert it.",
        "스트링 {id}번의 고친 내용은 맵에 넣을 수 없습니다. 다시 고치거나 ‘원래대로’를 누르세요.";
}
