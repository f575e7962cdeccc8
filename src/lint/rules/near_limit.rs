use super::{Context, Definition, Finding, Remedy, SpeaksOf, Subject};
use crate::lang::{Num, sentences};
use crate::lint::Fullness;

pub const RULE: Definition =
    Definition::new(Subject::Size, title, check).speaking_of(SpeaksOf::ReleasesAndSource);

fn check(cx: &Context) -> Option<Finding> {
    let is_source = cx.report.is_held_only_by_str();
    let near = nearness(cx);
    let growth = if is_source { cx.report.growth_when_saved() } else { None };
    let over_budget = past_budget(cx);
    let too_many = past_max_strings(cx);

    let is_near = near.is_some();
    let is_about_str = is_near || growth.is_some();
    let is_about_configuration = over_budget.is_some() || too_many.is_some();
    if !is_about_str && !is_about_configuration {
        return None;
    }

    let goal = cx.report.goal_of_warning();
    let is_too_long = (is_near || over_budget.is_some()) && cx.report.used() > goal.bytes();
    let message = sentences([near, growth, over_budget, too_many].into_iter().flatten());
    let finding = if is_source && is_about_str {
        Finding { remedy: Remedy::Lift, ..Finding::new(message, "") }
    } else if is_too_long {
        Finding { remedy: Remedy::Shrink(goal), ..Finding::new(message, "") }
    } else {
        Finding::new(message, remove_strings(cx.lang))
    };

    // The configuration's own limits hold under any target.
    if is_about_configuration {
        return Some(finding);
    }
    // A map that only grows when it is saved has passed no threshold, so it fails no run.
    if !is_near {
        return Some(Finding { is_only_a_note: true, ..finding });
    }
    // Without releases the map may as well be a copy, which gets STRx once it needs that.
    if cx.releases.is_empty() {
        return Some(cx.about_str_limit(finding));
    }
    Some(finding)
}

fn nearness(cx: &Context) -> Option<String> {
    let is_source = cx.report.is_held_only_by_str();
    let size = if is_source { cx.report.size_in_editor() } else { cx.budget.tightest() };
    // A compiler's output is not held to STR's limit.
    if cx.origin.is_compiled() || cx.settings.fullness(size, cx.origin) != Fullness::Near {
        return None;
    }
    let words = if is_source { source_is_near } else { near };
    Some(words(cx.lang, size.percent(), cx.lang.amount(size.below(size.limit))))
}

/// The configuration's own limits are for the releases, if there are any.
fn past_budget(cx: &Context) -> Option<String> {
    let budget = cx.settings.budget?;
    let used = cx.report.used();
    if used <= budget || !cx.releases.is_empty() {
        return None;
    }
    Some(over_budget(cx.lang, cx.lang.bytes(used - budget), Num(budget)))
}

fn past_max_strings(cx: &Context) -> Option<String> {
    let max = cx.settings.max_strings?;
    let count = cx.document.entries().len();
    if count <= max || !cx.releases.is_empty() {
        return None;
    }
    Some(too_many(cx.lang, cx.lang.strings(count), Num(max)))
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
