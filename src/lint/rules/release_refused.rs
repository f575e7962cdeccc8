use super::{Context, Definition, Finding, Remedy, Subject};
use crate::lang::{printable, sentences};
use crate::lint::ReleaseIndex;

pub const RULE: Definition = Definition::new(Subject::Map, title, check);

const MOST_DETAILS: usize = 3;

fn check(cx: &Context) -> Option<Finding> {
    let lang = cx.lang;
    let first_release = cx.releases.iter().position(|release| release.measured.is_err())?;

    let mut messages = Vec::new();
    let mut helps = Vec::new();
    for release in cx.releases {
        let Err(refusal) = &release.measured else { continue };
        let output = printable(&release.order.output);
        messages.push(cannot_be_made(lang, output, printable(&refusal.file)));
        messages.push(refusal.error.cause(lang));
        messages.extend(refusal.error.details(lang).into_iter().take(MOST_DETAILS));

        let help = refusal.error.advice(lang);
        if !helps.contains(&help) {
            helps.push(help);
        }
    }

    let remedy = Remedy::Unblock(ReleaseIndex(first_release));
    Some(Finding { remedy, ..Finding::new(sentences(messages), sentences(helps)) })
}

messages! {
    title: "release cannot be made", "배포본을 만들 수 없음";
    cannot_be_made(output, file):
        "{output} cannot be made, because of {file}.",
        "{file} 때문에 배포본({output})을 만들 수 없습니다.";
}
