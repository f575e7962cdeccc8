use super::{Context, Definition, Finding, Mark, Subject};
use crate::text::Doubt;

pub const RULE: Definition = Definition::new(Subject::Map, title, check).doubting_the_reading();

fn check(cx: &Context) -> Option<Finding> {
    let marks = cx.marks(|entry| match entry.text.doubt {
        Some(Doubt::ForeignCodepage) => Some(Mark::whole(entry)),
        _ => None,
    });
    let finding = Finding::about(marks, cx.lang, message, help(cx.lang))?;
    Some(Finding { help_in_app: Some(choose(cx.lang).to_owned()), ..finding })
}

messages! {
    title: "other code page", "다른 코드 페이지";
    message(strings):
        "The text seems to be neither Korean nor Western, so strlint misreads {strings}.",
        "한국어나 서유럽어 맵이 아닌 것 같습니다. {strings}를 제대로 읽지 못했습니다.";
    help:
        "Name the map's code page: `--codepage gbk` or big5 for Chinese, shift_jis for Japanese, windows-1251 for Russian.",
        "맵의 코드 페이지를 지정하세요. 중국어는 `--codepage gbk`나 big5, 일본어는 shift_jis, 러시아어는 windows-1251입니다.";
    choose: "Choose the map's code page in the settings.", "설정에서 맵의 코드 페이지를 고르세요.";
}
