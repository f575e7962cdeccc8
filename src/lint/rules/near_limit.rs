use crate::chk::STR_LIMIT;
use crate::lang::{Num, tr};
use crate::lint::{Context, Finding, Fullness};

pub fn check(cx: &Context) -> Option<Finding> {
    let (lang, used, count) = (cx.lang, cx.budget.used(), cx.map.entries.len());
    // A compiler's output is not held to STR's limit.
    let is_near = cx.settings.fullness(used) == Fullness::Near && !cx.map.is_compiled();
    let threshold = is_near.then(|| cx.settings.threshold());
    let budget = cx.settings.budget.filter(|&budget| used > budget);
    let max_strings = cx.settings.max_strings.filter(|&max| count > max);

    let near = threshold.map(|_| {
        let (percent, left) = (100 * used / STR_LIMIT, lang.bytes(STR_LIMIT - used));
        let syllables = lang.syllables(cx.budget.syllables_left(cx.budget.encoding));
        tr!(
            lang,
            "The string table is {percent}% full: {left} left, about {syllables}.",
            "스트링 용량의 {percent}%를 썼습니다. {left}(약 {syllables})가 남았습니다.",
        )
    });
    let over_budget = budget.map(|budget| {
        let (over, budget) = (lang.bytes(used - budget), Num(budget));
        tr!(
            lang,
            "The text is {over} over the `budget` of {budget} in strlint.toml.",
            "strlint.toml에 정한 `budget`({budget}바이트)을 {over} 넘었습니다.",
        )
    });
    let too_many = max_strings.map(|max| {
        let (strings, max) = (lang.strings(count), Num(max));
        tr!(
            lang,
            "The map has {strings}, more than the `max-strings` of {max} in strlint.toml.",
            "{strings}가 있어서 strlint.toml에 정한 `max-strings`({max}개)를 넘었습니다.",
        )
    });
    let message = [near, over_budget, too_many]
        .into_iter()
        .flatten()
        .reduce(|all, next| all + " " + &next)?;
    let is_about_str_limit = budget.is_none() && max_strings.is_none();
    let finding = Finding { message, is_about_str_limit, ..Finding::default() };

    let Some(goal) = threshold.map(|from| from.saturating_sub(1)).into_iter().chain(budget).min()
    else {
        let help = tr!(
            lang,
            "Remove or merge strings, or raise `max-strings`.",
            "스트링을 지우거나 합치세요. 아니면 `max-strings` 값을 올리세요.",
        );
        return Some(Finding { help, ..finding });
    };
    let bytes = lang.bytes(used - goal);
    let syllables = lang.syllables(cx.budget.syllables_in(used - goal, cx.budget.encoding));
    let help = tr!(
        lang,
        "Free {bytes} (about {syllables}) to be clear of this.",
        "{bytes}(약 {syllables})를 줄이면 이 알림이 사라집니다.",
    );
    Some(cx.with_way_out(goal, Finding { help, ..finding }))
}
