use super::{Context, Definition, Finding, Mark, Remedy, Subject};

pub const RULE: Definition = Definition::new(Subject::Damage, title, check);

fn check(cx: &Context) -> Option<Finding> {
    let marks = cx.origin.wrapped.iter().map(|&id| Mark::at(id, 0..cx.document.text(id).len()));
    let help = if !cx.origin.kind.is_editable() {
        ""
    } else if cx.origin.refusal.is_some() {
        keep_from_editor(cx.lang)
    } else {
        write_a_copy(cx.lang)
    };
    let finding = Finding::about(marks.collect(), cx.lang, message, help)?;
    Some(Finding { remedy: Remedy::Mend, ..finding })
}

messages! {
    title: "damaged table", "테이블 손상";
    message(strings):
        "The table is already damaged. It was saved past the limit, so the game and editors read the wrong text for {strings}.",
        "스트링 테이블이 이미 손상되었습니다. 한도를 넘은 채 저장되어, 게임과 에디터에서 {strings}가 엉뚱한 텍스트로 나옵니다.";
    keep_from_editor:
        "Do not save this map from an editor, which would lose the text that is still in the file.",
        "이 맵을 에디터에서 저장하지 마세요. 파일 안에 남아 있는 원래 텍스트까지 사라집니다.";
    write_a_copy:
        "The right text is still in the file. Do not save this map from an editor, which would lose it: let strlint write a mended copy, or go back to a backup.",
        "원래 텍스트는 아직 파일 안에 남아 있지만, 에디터에서 저장하면 사라집니다. 저장하지 말고 strlint로 복구한 복사본을 만들거나 백업 파일을 쓰세요.";
}
