use super::{Context, Definition, Finding, Mark, Remedy, Subject};
use crate::budget::Step;
use crate::chk::UseKind;
use crate::document::Entry;
use crate::lang::Num;
use crate::tbl;
use crate::text::{Charset, Encoding};

pub const RULE: Definition = Definition::new(Subject::Strings, title, check);

fn check(cx: &Context) -> Option<Finding> {
    let usual = cx.origin.usual.korean?;
    let cp949 = korean_strings(cx, Charset::Cp949);
    let utf8 = korean_strings(cx, Charset::Utf8);
    if cp949.is_empty() || utf8.is_empty() {
        return None;
    }

    let message = message(cx.lang, Num(cp949.len()), Num(utf8.len()));
    let unusual = if usual == Encoding::Cp949 { utf8 } else { cp949 };
    let can_convert = !cx.origin.is_compiled()
        && unusual.iter().any(|entry| cx.document.converted(entry, usual).is_ok());
    let conversion = if can_convert { Step::converting_to(usual) } else { None };

    let help = if !cx.origin.kind.is_editable() {
        tbl::keep_cp949(cx.lang).to_owned()
    } else if cx.origin.is_compiled() {
        compiler_adds_utf8(cx.lang).to_owned()
    } else if conversion.is_some() {
        convert(cx.lang, usual.id().to_uppercase())
    } else {
        reword(cx.lang, usual.id().to_uppercase())
    };
    let remedy = match conversion {
        Some(step) => Remedy::NewSource(vec![step]),
        None => Remedy::None,
    };
    let marks = unusual.into_iter().map(Mark::whole).collect();
    Some(Finding { marks, remedy, ..Finding::new(message, help) })
}

/// Lists the Korean strings that the maker has stored in this charset.
fn korean_strings<'a>(cx: &Context<'a>, charset: Charset) -> Vec<&'a Entry> {
    let is_compiled = cx.origin.is_compiled();
    let mut strings = Vec::new();
    for entry in cx.document.entries() {
        // The compiler converts unit names, whatever the source has.
        let is_converted = is_compiled && entry.kinds.contains(UseKind::UnitName);
        if entry.text.charset != charset || entry.is_file_name() || is_converted {
            continue;
        }
        if entry.text.korean_letters() > 0 {
            strings.push(entry);
        }
    }
    strings
}

messages! {
    title: "mixed encodings", "인코딩 섞임";
    message(cp949, utf8):
        "The Korean text is in two encodings: {cp949} in CP949 and {utf8} in UTF-8. Remastered shows both, and 1.16.1 only CP949.",
        "한글 스트링의 인코딩이 섞여 있습니다. CP949가 {cp949}개, UTF-8이 {utf8}개입니다. 리마스터에서는 둘 다 보이지만 1.16.1에서는 CP949만 보입니다.";
    compiler_adds_utf8:
        "A compiler adds its own text as UTF-8, which does no harm in Remastered. Only a lint of the source shows whether that is mixed too.",
        "컴파일러가 넣는 텍스트는 UTF-8이고, 리마스터에서는 문제가 되지 않습니다. 원본에도 섞여 있는지는 원본을 검사해 봐야 알 수 있습니다.";
    reword(usual):
        "These strings cannot be converted to {usual}. If the map must have one encoding, reword them.",
        "이 스트링은 {usual} 인코딩으로 바꿀 수 없습니다. 인코딩을 하나로 맞춰야 한다면 다른 말로 바꾸세요.";
    convert(usual):
        "An editor may garble one of the two. Most of the text is {usual}, so convert the rest to it in the source map.",
        "에디터에서는 한쪽이 깨질 수 있습니다. 대부분이 {usual}이니 원본 맵에서 나머지도 같은 인코딩으로 맞추세요.";
}
