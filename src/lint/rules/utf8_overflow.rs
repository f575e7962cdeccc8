use crate::lang::tr;
use crate::lint::{Context, Finding};
use crate::text::Encoding;

pub fn check(cx: &Context) -> Option<Finding> {
    if !cx.budget.judged().fits() || cx.map.is_compiled() {
        return None;
    }
    let (lang, layout) = (cx.lang, cx.budget.projected(Encoding::Utf8));
    if layout.fits() {
        return None;
    }
    let finding = cx.overflow(layout);
    let (over, strings) = (lang.bytes(layout.over()), lang.strings(finding.items.len()));
    let syllables = lang.syllables(cx.budget.syllables_in(layout.over(), Encoding::Utf8));
    Some(Finding {
        message: tr!(
            lang,
            "Saved as UTF-8, the text would be {over} over the STR limit: {strings} would force STRx, which opens only in Remastered.",
            "UTF-8로 저장하면 스트링 용량이 한도를 {over}만큼 넘습니다. 그러면 {strings}가 한도 밖으로 밀려나 리마스터 전용인 STRx가 필요해집니다.",
        ),
        help: tr!(
            lang,
            "Keep the editor from saving this map as UTF-8, or first free {over} (about {syllables}). `--encoding utf-8 --budget` shows what to cut.",
            "에디터가 이 맵을 UTF-8로 저장하지 않게 하거나, 먼저 {over}(약 {syllables})를 줄이세요. 줄일 곳은 `--encoding utf-8 --budget`으로 볼 수 있습니다.",
        ),
        ..finding
    })
}
