use super::{Context, Definition, Finding, Remedy, Subject};
use crate::lang::{printable, sentences};
use crate::lint::ReleaseIndex;

pub const RULE: Definition = Definition::new(Subject::Map, title, check);

fn check(cx: &Context) -> Option<Finding> {
    const MOST_DETAILS: usize = 3;
    let first = cx.releases.iter().position(|it| it.measured.is_err())?;
    let (mut messages, mut helps, lang) = (Vec::new(), Vec::new(), cx.lang);
    for release in cx.releases {
        let Err(refusal) = &release.measured else { continue };
        let [output, file] = [&release.order.output, &refusal.file].map(|it| printable(it));
        let details = refusal.error.details(lang).into_iter().take(MOST_DETAILS);
        messages.push(sentences(
            [cannot_be_made(lang, output, file), refusal.error.cause(lang)]
                .into_iter()
                .chain(details),
        ));
        helps.extend(Some(refusal.error.advice(lang)).filter(|help| !helps.contains(help)));
    }
    let finding = Finding::new(sentences(messages), sentences(helps));
    Some(Finding { remedy: Remedy::Unblock(ReleaseIndex(first)), ..finding })
}

messages! {
    title: "release cannot be made", "배포본을 만들 수 없음";
    cannot_be_made(output, file):
        "{output} cannot be made, because of {file}.",
        "{file} 때문에 배포본({output})을 만들 수 없습니다.";
}
