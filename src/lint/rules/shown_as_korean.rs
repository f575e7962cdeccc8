use super::{Context, Definition, Finding, InputKind, Mark, Subject};
use crate::document::Entry;
use crate::lang::Lang;
use crate::text::{Charset, Doubt, Text, clip};

pub const RULE: Definition =
    Definition::new(Subject::Strings, title, check).only_for(InputKind::Map);

const COLUMNS: usize = 28;

fn check(cx: &Context) -> Option<Finding> {
    if !is_western_map(cx) {
        return None;
    }
    let marks = cx.marks(|entry| mark(entry, cx.lang));
    let finding = Finding::about(marks, cx.lang, message, help(cx.lang))?;
    Some(Finding { help_in_app: Some(in_settings(cx.lang).to_owned()), ..finding })
}

fn is_western_map(cx: &Context) -> bool {
    let has_other_codepage = cx.origin.codepage.as_ref().is_some_and(|it| !it.is_western());
    if cx.origin.usual.korean.is_some() || has_other_codepage {
        return false;
    }
    // A Korean map may hold nothing but Hanja and symbols, so it takes a sign of Western text.
    cx.document.entries().iter().any(|entry| is_western(&entry.text))
}

fn is_western(text: &Text) -> bool {
    match text.doubt {
        None => text.charset == Charset::Legacy,
        Some(Doubt::MayBeWestern) => text.looks_western(),
        Some(_) => false,
    }
}

fn mark(entry: &Entry, lang: Lang) -> Option<Mark> {
    if !entry.is_shown() {
        return None;
    }
    let readings = entry.text.western_and_korean()?;
    let clipped = clip::difference(&readings.western, &readings.korean, COLUMNS);
    Some(Mark::whole(entry).note(shown_as(lang, clipped.old, clipped.new)))
}

messages! {
    title: "shown as Korean", "한글로 잘못 보임";
    message(strings):
        "Remastered takes the Western text of {strings} for Korean, and shows other characters.",
        "서유럽어로 쓴 {strings}를 리마스터가 한국어로 읽어서 엉뚱한 글자가 나옵니다.";
    help:
        "Write it without the accent or the curly quote, or convert the map with `strlint fix --codepage cp1252 --encoding utf-8`, which only Remastered shows.",
        "악센트 문자나 둥근 따옴표 없이 쓰거나, `strlint fix --codepage cp1252 --encoding utf-8`로 변환하세요. 변환한 텍스트는 리마스터에서만 보입니다.";
    in_settings:
        "Write it without the accent or the curly quote, or choose cp1252 and UTF-8 in the settings, which only Remastered shows.",
        "악센트 문자나 둥근 따옴표 없이 쓰거나, 설정에서 cp1252와 UTF-8을 고르세요. 변환한 텍스트는 리마스터에서만 보입니다.";
    shown_as(western, korean): "\"{western}\" shows as \"{korean}\"", "\"{western}\" → \"{korean}\"";
}
