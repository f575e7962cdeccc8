//! `strlint export`: what was written, what was carried over, and how it goes back.

use super::{GOOD, Page, paint};
use crate::edits::{Export, FileFormat, Remark};
use crate::lang::{Lang, Num, printable, sentences};
use crate::lint::{Diagnostic, Report, Severity};
use crate::report::command::{self, Paths};
use crate::report::prose::{Help, Way};
use crate::report::words::wrote;

pub fn exported(report: &Report, export: &Export, file: &str) -> String {
    let (mut page, lang, origin) =
        (Page::default(), report.settings.lang, &report.document().origin);
    let format = FileFormat::of_name(file);
    page.line(format!(
        "{} ({})",
        paint(GOOD.bold(), wrote(lang, printable(file))),
        lang.strings(export.strings())
    ));
    carried(export, format, lang).lines().for_each(|line| page.line(line));
    if origin.refusal.is_none() {
        let text = match format {
            FileFormat::Text => edit_text_file(lang),
            FileFormat::Workbook => fill_workbook(lang),
            FileFormat::Po => translate_po(lang),
        };
        let paths = Paths { edits: Some(file), ..Paths::of(report) };
        let commands = vec![command::fix(&paths, &[], false, origin.codepage.as_ref())];
        page.ways("  ", &Help(vec![Way { text: text.to_owned(), commands }]));
    }
    page.finish()
}

/// Says what `--from` has brought, if it was given.
pub fn carried(export: &Export, format: FileFormat, lang: Lang) -> String {
    let mut page = Page::default();
    if let Some(it) = export.carried() {
        page.paragraph(&counts(lang, Num(it.edits), Num(it.for_review), Num(it.new_strings)));
        if it.for_review > 0 {
            page.paragraph(match format {
                FileFormat::Text => review_text_file(lang),
                FileFormat::Workbook => review_workbook(lang),
                FileFormat::Po => review_po(lang),
            });
        }
    }
    page.finish()
}

/// Says what a maker should know before spending work on the file.
pub fn export_warnings(report: &Report, remarks: &[Remark]) -> String {
    let (mut page, lang) = (Page::default(), report.settings.lang);
    let refusal =
        report.document().origin.refusal.iter().map(|it| cannot_come_back(lang, it.message(lang)));
    let foreign = report.diagnostics().iter().filter(|it| it.rule.id() == "foreign-codepage");
    let foreign =
        foreign.map(|Diagnostic { finding, .. }| sentences([&finding.message, &finding.help]));
    for warning in refusal.chain(foreign).chain(remarks.iter().map(|remark| remark.words(lang))) {
        page.labelled(Severity::Warning, &warning, lang);
    }
    page.finish()
}

messages! {
    edit_text_file: "Edit it, and put it back:", "고쳐서 저장한 다음, 아래 명령으로 맵에 넣으세요.";
    fill_workbook:
        "Fill in the new text column where a string is to change, and put it back:",
        "바꿀 스트링의 `새 텍스트` 열을 채워 저장한 다음, 아래 명령으로 맵에 넣으세요.";
    translate_po:
        "Translate it in Poedit or the like, and put it back:",
        "Poedit 같은 프로그램에서 번역해 저장한 다음, 아래 명령으로 맵에 넣으세요.";
    counts(edits, for_review, new):
        "Edits carried: {edits}. To review: {for_review}. New strings: {new}.",
        "그대로 옮긴 텍스트 {edits}개, 검토할 텍스트 {for_review}개, 새 스트링 {new}개";
    review_text_file:
        "Search for #? to review them. Such a line is not imported.",
        "검토할 곳은 #?로 찾으세요. 줄 앞에 #?가 남아 있으면 맵에 들어가지 않습니다.";
    review_workbook:
        "Filter the status column to review them. A row is imported once you clear its \"review\".",
        "검토할 행은 `strlint 상태` 열을 필터링해서 보세요. ‘검토 필요’를 지워야 맵에 들어갑니다.";
    review_po:
        "They are marked fuzzy, and are imported once you take that mark off.",
        "검토할 것은 fuzzy(작업 필요)로 표시했습니다. 표시를 없애야 맵에 들어갑니다.";
    cannot_come_back(why):
        "You can read this text, but strlint cannot put edits back. {why}",
        "텍스트를 읽을 수는 있지만, 고친 내용을 이 맵에 다시 넣을 수는 없습니다. {why}";
}
