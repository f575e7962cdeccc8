use super::{Context, Definition, Finding, Remedy, Subject};
use crate::chk::{Incomplete, Obstacle, section_label};
use crate::error::save_it_whole;

pub const RULE: Definition = Definition::new(Subject::Damage, title, check);

fn check(cx: &Context) -> Option<Finding> {
    let Some(Obstacle::Incomplete(sign)) = cx.origin.obstacle else { return None };
    let message = match sign {
        Incomplete::Cut(name) => cut(cx.lang, section_label(name)),
        Incomplete::Zeroed(name) => zeroed(cx.lang, section_label(name)),
        Incomplete::Missing(name) => missing(cx.lang, section_label(name)),
    };
    Some(Finding { remedy: Remedy::Mend, ..Finding::new(message, save_it_whole(cx.lang)) })
}

messages! {
    title: "half saved", "저장이 덜 됨";
    cut(name):
        "The map was only partly saved: it ends in the middle of its {name} section.",
        "맵이 끝까지 저장되지 않았습니다. {name} 섹션 중간에서 파일이 끝납니다.";
    zeroed(name):
        "The map was only partly saved: from its {name} section on, it holds only zeros.",
        "맵이 끝까지 저장되지 않았습니다. {name} 섹션 중간부터는 0으로만 채워져 있습니다.";
    missing(name):
        "The map was only partly saved: it has no {name} section.",
        "맵이 끝까지 저장되지 않았습니다. {name} 섹션이 없습니다.";
}
