use super::{Context, Definition, Finding, Remedy, SpeaksOf, Subject};
use crate::budget::{Size, Step};
use crate::tbl;
use crate::text::Encoding;

pub const RULE: Definition =
    Definition::new(Subject::Map, title, check).speaking_of(SpeaksOf::ReleasesAndSource);

fn check(cx: &Context) -> Option<Finding> {
    // A copy that is converted has one size, whatever encoding its source is saved in.
    if Step::conversion_among(&cx.report.steps).is_some() {
        return None;
    }
    let as_utf8 = cx.budget.projected(Encoding::Utf8);
    let as_judged = cx.budget.projected(cx.encoding_to_fit());
    if !as_judged.size.fits() || cx.origin.is_compiled() || as_utf8.size.fits() {
        return None;
    }

    let lang = cx.lang;
    let marks = cx.past_limit(as_utf8);
    let over = lang.bytes(as_utf8.size.over());
    let finding = if cx.origin.kind.allows_strx() {
        let message = if cx.origin.has_strx() { over_with_strx } else { over_with_str };
        with_advice(cx, message(lang, over, lang.strings(marks.len())), as_utf8.size)
    } else {
        Finding::new(over_in_tbl(lang, over), tbl::keep_cp949(lang))
    };
    Some(cx.about_str_limit(Finding { marks, ..finding }))
}

fn with_advice(cx: &Context, message: String, as_utf8: Size) -> Finding {
    if cx.report.is_copy {
        let remedy = Remedy::Release(vec![Step::Cp949]);
        return Finding { remedy, ..Finding::new(message, convert(cx.lang)) };
    }
    let help = keep_or_cut(cx.lang, cx.lang.amount(as_utf8.excess()));
    let remedy = if cx.report.is_held_only_by_str() { Remedy::MayLift } else { Remedy::None };
    Finding { remedy, ..Finding::new(message, help) }
}

messages! {
    title: "over as UTF-8", "UTF-8로는 초과";
    over_with_str(over, strings):
        "Saved as UTF-8, the text would be {over} over the STR limit: {strings} would force STRx, which opens only in Remastered.",
        "UTF-8로 저장하면 스트링 용량을 {over} 넘습니다. 그러면 {strings}가 한도 밖으로 밀려나 리마스터 전용인 STRx가 필요해집니다.";
    over_with_strx(over, strings):
        "Saved as UTF-8, the text would be {over} over the STR limit. The map has STRx, which would hold it all, but STR would have no room for {strings}.",
        "UTF-8로 저장하면 STR의 한도를 {over} 넘습니다. 이 맵은 STRx라서 다 들어가지만, STR에서는 {strings}가 한도 밖으로 밀려납니다.";
    over_in_tbl(over):
        "Saved as UTF-8, the table would be {over} over a .tbl's limit of 65,535 bytes.",
        "UTF-8로 저장하면 .tbl의 한도인 65,535바이트를 {over} 넘습니다.";
    convert:
        "Have the copy converted to CP949, so that it fits however the editor saves the source.",
        "복사본을 CP949로 변환하게 해 두면, 에디터가 원본을 어떻게 저장하든 한도 안에 들어갑니다.";
    keep_or_cut(amount):
        "Keep the editor from saving this map as UTF-8, or first cut {amount}.",
        "에디터가 이 맵을 UTF-8로 저장하지 않게 하거나, 먼저 {amount}를 줄이세요.";
}
