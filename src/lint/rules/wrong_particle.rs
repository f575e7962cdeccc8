use super::{Context, Definition, Finding, Mark, Subject};
use crate::document::Entry;
use crate::lang::Lang;
use crate::lint::QuickFix;
use crate::text::korean::{self, Mismatch, OldAndNew};

pub const RULE: Definition = Definition::new(Subject::Strings, title, check);

fn check(cx: &Context) -> Option<Finding> {
    let mut judged = Vec::new();
    for (entry, edit) in cx.edits() {
        judged.push(OldAndNew { old: edit.old.as_str(), new: entry.as_str() });
    }
    // Every edit is evidence of a rename, even where the report has only one string to judge.
    let all = cx
        .report
        .changes
        .iter()
        .map(|it| OldAndNew { old: it.old.as_str(), new: it.new.text.as_str() });

    let mut marks = Vec::new();
    for ((entry, _), mismatches) in cx.edits().zip(korean::mismatches(&judged, all)) {
        marks.extend(mismatches.iter().map(|it| mark(entry, it, cx.lang)));
    }

    let marks = cx.unaccepted(marks.into_iter());
    let finding = Finding::about(marks, cx.lang, message, help(cx.lang))?;
    Some(Finding { help_in_text: Some(String::new()), ..finding })
}

fn mark(entry: &Entry, mismatch: &Mismatch, lang: Lang) -> Mark {
    let word = &mismatch.word;
    let mut mark = Mark::at(entry.id, word.rest_bytes.clone());
    let mut mended = Vec::new();
    for form in &mismatch.forms {
        let spelled = format!("{}{form}", word.stem);
        let splice = word.with_rest(entry.as_str(), form);
        mark.fixes.push(QuickFix {
            title: write(lang, &spelled),
            range: splice.bytes,
            text: splice.text,
            is_certain: mismatch.is_certain,
        });
        mended.push(spelled);
    }
    mark.note(format!("{}{} → {}", word.stem, word.rest, mended.join(lang.pick(" or ", " 또는 "))))
}

messages! {
    title: "wrong particle", "조사가 맞지 않음";
    message(strings):
        "In {strings} that you edited, a Korean particle no longer agrees with the word before it.",
        "고친 {strings}에 앞말과 맞지 않는 조사가 있습니다.";
    help:
        "Mend it in your file, and import that again.",
        "파일에서 조사를 고친 다음 다시 넣으세요.";
    write(word): "Write {word}", "조사 고치기: {word}";
}
