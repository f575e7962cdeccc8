use crate::budget::{Step, convert};
use crate::chk::UseKinds;
use crate::lang::{Num, tr};
use crate::lint::{Context, Finding};
use crate::text::{Charset, Encoding, Entry, hangul_count};

pub fn check(cx: &Context) -> Option<Finding> {
    let (lang, usual) = (cx.lang, cx.map.korean_encoding?);
    let korean_in = |charset| {
        let is_prose = |entry: &&Entry| !entry.kinds.overlaps(UseKinds::FILE_NAMES);
        let stored_so = cx.map.entries.iter().filter(move |entry| entry.charset == charset);
        stored_so.filter(is_prose).filter(|entry| hangul_count(&entry.text) > 0)
    };
    let (majority, minority, name) = match usual {
        Encoding::Cp949 => (Charset::Cp949, Charset::Utf8, "CP949"),
        _ => (Charset::Utf8, Charset::Cp949, "UTF-8"),
    };
    korean_in(minority).next().and_then(|_| korean_in(majority).next())?;
    let [cp949, utf8] =
        [Charset::Cp949, Charset::Utf8].map(|charset| Num(korean_in(charset).count()));
    let finding = Finding {
        message: tr!(
            lang,
            "The Korean text is in two encodings: {cp949} in CP949 and {utf8} in UTF-8. Remastered shows both, and 1.16.1 only CP949.",
            "한글 스트링의 인코딩이 섞여 있습니다. CP949가 {cp949}개, UTF-8이 {utf8}개입니다. 리마스터에서는 둘 다 보이지만 1.16.1에서는 CP949만 보입니다.",
        ),
        help: tr!(
            lang,
            "An editor may garble one of the two. Most of the text is {name}, so convert the rest to it in the source map.",
            "에디터에서는 한쪽이 깨질 수 있습니다. 대부분이 {name}이니 원본 맵에서 나머지도 같은 인코딩으로 맞추세요.",
        ),
        items: korean_in(minority).map(|entry| entry.id.into()).collect(),
        ..Finding::default()
    };
    let can_convert = korean_in(minority).any(|entry| convert(cx.map, entry, usual).is_ok());
    Some(if can_convert {
        cx.with_command(Step::converting_to(usual).as_slice(), finding)
    } else {
        finding
    })
}
