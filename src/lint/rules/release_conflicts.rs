use super::{Context, Definition, Finding, Remedy, Subject};
use crate::lang::{printable, sentences};
use crate::lint::ReleaseIndex;

pub const RULE: Definition = Definition::new(Subject::Map, title, check);

fn check(cx: &Context) -> Option<Finding> {
    let lang = cx.lang;
    let first_release = cx.releases.iter().position(|release| !release.conflicts.is_empty())?;

    let mut messages = Vec::new();
    for release in cx.releases {
        let Some(text) = &release.order.text else { continue };
        let Some(first) = release.conflicts.first() else { continue };
        let edits = lang.edits(release.conflicts.len());
        let effect = if release.order.recipe.import.skips_conflicts { left_out } else { blocked };
        messages.push(have_no_string(lang, printable(text), edits));
        messages.push(effect(lang, printable(&release.order.output)));
        messages.push(printable(&the_first(lang, first.spot.name(lang), first.why(lang))));
    }

    let remedy = Remedy::UpdateText(ReleaseIndex(first_release));
    Some(Finding { remedy, ..Finding::new(sentences(messages), "") })
}

messages! {
    title: "edits in conflict", "충돌하는 텍스트";
    have_no_string(text, edits):
        "{text} has {edits} in conflict with the map.",
        "{text}의 새 텍스트 {edits}가 맵과 충돌합니다.";
    left_out(output): "{output} keeps the map's own text there.", "배포본({output})의 그 자리에는 원문이 들어갑니다.";
    blocked(output):
        "Until that is settled, {output} is not built.",
        "충돌을 정리하기 전에는 배포본({output})을 만들지 않습니다.";
    the_first(spot, why): "The first is {spot}: {why}", "첫 충돌은 {spot}입니다. {why}";
}
