use super::{Context, Definition, Finding, Remedy, Subject};
use crate::text::Encoding;

pub const RULE: Definition = Definition::new(Subject::Map, title, check);

fn check(cx: &Context) -> Option<Finding> {
    let version = cx.origin.version?;
    if !cx.origin.has_strx() || version.is_remastered() {
        return None;
    }

    // A save with STR would damage a text that is too long for it.
    let has_room =
        cx.report.size_when_saved().fits() && cx.budget.projected(Encoding::Stored).size.fits();
    let help = if has_room { save_either_way } else { save_as_remastered };
    Some(Finding {
        remedy: Remedy::NewSource(Vec::new()),
        ..Finding::new(message(cx.lang, version.0), help(cx.lang))
    })
}

messages! {
    title: "STRx in an old version", "STRx와 버전 불일치";
    message(version):
        "The table is STRx, but the map's version is {version}, in which the game may show none of its text.",
        "STRx로 저장되어 있는데 맵 버전({version})이 리마스터용이 아닙니다. 게임에서 텍스트가 하나도 나오지 않을 수 있습니다.";
    save_as_remastered:
        "Save it from the editor as a Remastered map. Its text is too long for STR.",
        "에디터에서 리마스터용 맵으로 저장하세요. STR에는 텍스트가 다 들어가지 않습니다.";
    save_either_way:
        "Save it from the editor as a Remastered map, or with STR.",
        "에디터에서 리마스터용 맵으로 저장하거나 STR로 저장하세요.";
}
