//! The one sentence at the top of the page: what is gravely wrong, or else how full the map is.

use super::workspace::Workspace;
use crate::lang::printable;
use crate::lint::{Fullness, Order, Remedy, Report, Severity, Standing, Subject};
use crate::text::Encoding;
use crate::verdict::Verdict;

pub fn headline(workspace: &Workspace, verdict: &Verdict) -> String {
    let lang = workspace.lang;
    if let Some(refusal) = verdict.copy().and_then(|copy| copy.refusal.as_ref()) {
        return refusal.error.cause(lang);
    }

    let report = verdict.fullest_report();
    if let Some(gravest) = verdict.report().diagnostics().first()
        && gravest.severity == Severity::Error
    {
        if gravest.rule.subject() == Subject::Damage {
            return gravest.rule.summary(lang).to_owned();
        }
        let is_only_overflow = report.fullness(report.budget.tightest()) == Fullness::Over
            && matches!(gravest.finding.remedy, Remedy::Shrink(_));
        if !is_only_overflow {
            return gravest.finding.whole_message();
        }
    }

    match verdict.fullest_release() {
        Some(release) => about(&release.order, fullness_of_copy(workspace, report)),
        None => fullness_of_map(workspace, report),
    }
}

fn fullness_of_map(workspace: &Workspace, report: &Report) -> String {
    let lang = workspace.lang;
    let size = report.budget.tightest();
    let left = lang.syllables(size.syllables_left());
    let encoding = report.budget.encoding;
    let needs_conversion = workspace.map.table().is_none() && encoding != Encoding::Stored;
    match report.fullness(size) {
        Fullness::Unlimited => has_no_limit(lang).to_owned(),
        Fullness::Over => is_over(lang, lang.bytes(size.over())),
        Fullness::Fits | Fullness::Near | Fullness::Strx | Fullness::Source if needs_conversion => {
            only_as_judged(lang, encoding.id().to_uppercase())
        }
        Fullness::Fits => has_room(lang, left),
        Fullness::Near => is_near(lang, left),
        Fullness::Strx | Fullness::Source => strx_holds_it(lang).to_owned(),
    }
}

fn fullness_of_copy(workspace: &Workspace, copy: &Report) -> String {
    let lang = workspace.lang;
    let size = copy.budget.tightest();
    match copy.fullness(size) {
        Fullness::Over => copy_is_over(lang, lang.bytes(size.over())),
        Fullness::Strx => copy_holds_it(lang).to_owned(),
        _ => copy_has_room(lang, lang.syllables(size.syllables_left())),
    }
}

/// Words about a release start with its name.
pub fn about(order: &Order, words: String) -> String {
    if order.standing != Standing::Configured {
        return words;
    }
    format!("{}: {words}", printable(&order.output))
}

messages! {
    has_room(left):
        "It fits, with room for about {left}.",
        "한도 안입니다. 약 {left}를 더 넣을 수 있습니다.";
    is_near(left):
        "It fits, but is nearly full: about {left} left.",
        "한도 안이지만 약 {left}밖에 남지 않았습니다.";
    is_over(over): "The text is {over} over the limit.", "스트링 용량이 한도를 {over} 넘었습니다.";
    only_as_judged(encoding):
        "As {encoding} the text is within the limit, but a copy has to be converted to get there.",
        "{encoding} 기준으로는 한도 안이지만, 복사본은 변환해야 그 크기가 됩니다.";
    has_no_limit: "A compiled map has no limit.", "컴파일된 맵에는 용량 제한이 없습니다.";
    strx_holds_it: "STRx holds all of the text.", "STRx에는 텍스트가 모두 들어갑니다.";
    copy_holds_it: "With STRx, your copy holds all of the text.", "복사본은 STRx라서 텍스트가 모두 들어갑니다.";
    copy_has_room(left):
        "Your copy fits, with room for about {left}.",
        "복사본은 한도 안입니다. 약 {left}를 더 넣을 수 있습니다.";
    copy_is_over(over): "Your copy is {over} over the limit.", "복사본이 한도를 {over} 넘습니다.";
}
