use super::{Context, Definition, Finding, Remedy, Subject};
use crate::lang::{Num, sentences};
use crate::lint::Fullness;

pub const RULE: Definition = Definition::new(Subject::Size, title, check).of_releases_and_source();

fn check(cx: &Context) -> Option<Finding> {
    let (size, nearest, lang) = (cx.budget.size(), cx.budget.tightest(), cx.lang);
    let count = cx.document.entries().len();
    // A compiler's output is not held to STR's limit.
    let is_near =
        cx.settings.fullness(nearest, cx.origin) == Fullness::Near && !cx.origin.is_compiled();
    let is_source = cx.report.is_held_only_by_str();
    let growth = if is_source { cx.report.growth_when_saved() } else { None };
    let must_lift = is_source && is_near || growth.is_some();
    // The configuration's own limits are for the releases, if there are any.
    let has_releases = !cx.releases.is_empty();
    let budget = cx.settings.budget.filter(|&budget| !has_releases && size.used > budget);
    let max_strings = cx.settings.max_strings.filter(|&max| !has_releases && count > max);

    let near = if must_lift { source_is_near } else { near };
    let reasons = [
        is_near.then(|| near(lang, nearest.percent(), lang.amount(nearest.below(nearest.limit)))),
        growth,
        budget.map(|budget| over_budget(lang, lang.bytes(size.used - budget), Num(budget))),
        max_strings.map(|max| too_many(lang, lang.strings(count), Num(max))),
    ];
    let message = sentences(reasons.into_iter().flatten());

    if !is_near && !must_lift && budget.is_none() {
        return max_strings.map(|_| Finding::new(message, remove_strings(lang)));
    }
    let goal = cx.report.goal_of_warning();
    let finding = if must_lift {
        Finding { remedy: Remedy::Lift, ..Finding::new(message, "") }
    } else if size.used > goal.bytes() {
        Finding { remedy: Remedy::Shrink(goal), ..Finding::new(message, "") }
    } else {
        Finding::new(message, remove_strings(lang))
    };
    if budget.or(max_strings).is_some() {
        return Some(finding);
    }
    // Sharing alone passes no threshold, so it fails no run.
    if !is_near {
        return Some(Finding { is_only_a_note: true, ..finding });
    }
    // Without releases the map may as well be a copy, which gets STRx once it needs that.
    Some(if has_releases { finding } else { cx.about_str_limit(finding) })
}

messages! {
    title: "near the limit", "용량 부족";
    near(percent, left):
        "The string table is {percent}% full: {left} left.",
        "스트링 용량의 {percent}%를 썼습니다. {left}가 남았습니다.";
    source_is_near(percent, left):
        "The map that you edit has STR, which is {percent}% full: {left} left.",
        "편집하는 원본이 STR인데 용량의 {percent}%를 썼습니다. {left}가 남았습니다.";
    over_budget(over, budget):
        "The text is {over} over the `budget` of {budget} in strlint.toml.",
        "strlint.toml에 정한 `budget`({budget}바이트)을 {over} 넘었습니다.";
    too_many(strings, max):
        "The map has {strings}, more than the `max-strings` of {max} in strlint.toml.",
        "{strings}가 있어서 strlint.toml에 정한 `max-strings`({max}개)를 넘었습니다.";
    remove_strings:
        "Remove or merge strings, or raise `max-strings`.",
        "스트링을 지우거나 합치세요. 아니면 `max-strings` 값을 올리세요.";
}
