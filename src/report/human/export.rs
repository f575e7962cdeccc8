//! `strlint export`: what was written, what was carried over, and how it goes back.

use super::Page;
use super::style::{GOOD, paint};
use crate::advice::Action;
use crate::edits::{Export, FileFormat, Remark};
use crate::lang::{Lang, Num, printable, sentences};
use crate::lint::{Diagnostic, Order, Report, Severity, Standing};
use crate::report::words::wrote;
use crate::report::{Help, command, next_step};
use crate::verdict::Verdict;

/// What `export` has done with its file.
pub struct Exported<'a> {
    pub file: &'a str,
    pub format: FileFormat,
    pub change: FileChange<'a>,
    /// The release that takes this file already.
    pub release: Option<&'a Order>,
}

pub enum FileChange<'a> {
    Written,
    /// The earlier version has been kept under this name.
    Updated(&'a str),
    None,
}

pub fn exported(verdict: &Verdict, export: &Export, exported: &Exported) -> String {
    let lang = verdict.report().settings.lang;
    let file = printable(exported.file);
    let headline = match exported.change {
        FileChange::Written => wrote(lang, file),
        FileChange::Updated(_) => updated(lang, file),
        FileChange::None => is_up_to_date(lang, file),
    };

    let mut page = Page::default();
    page.line(format!("{} ({})", paint(GOOD.bold(), headline), lang.strings(export.strings())));
    if let FileChange::Updated(earlier) = exported.change {
        page.paragraph(&kept_earlier(lang, printable(earlier)));
    }
    add_carried(&mut page, export, exported.format, lang);
    if verdict.report().document().origin.refusal.is_none() {
        let is_translation = export.scope.is_for_translation(exported.format == FileFormat::Po);
        page.help(&mending(verdict, exported, is_translation));
        page.help(&way_back(verdict, exported, is_translation));
    }
    page.finish()
}

/// Says how the map is mended, if it is damaged.
fn mending(verdict: &Verdict, exported: &Exported, is_translation: bool) -> Help {
    let Some(step) = verdict.next_step() else { return Help::default() };
    let Action::Mend(cut) = &step.action else { return Help::default() };
    // Where mending takes a cut, this file is the one to make it in, and its way back mends.
    if cut.is_some() && !is_translation && exported.release.is_none() {
        return Help::words(&next_step::about_copy(step, &verdict.site));
    }
    next_step::help(step, &verdict.site)
}

/// Says how the file goes into a copy.
fn way_back(verdict: &Verdict, exported: &Exported, is_translation: bool) -> Help {
    let site = &verdict.site;
    let lang = verdict.report().settings.lang;
    let edit = match exported.format {
        FileFormat::Text => edit_text_file(lang),
        FileFormat::Workbook => fill_workbook(lang),
        FileFormat::Po => translate_po(lang),
    };

    let mut help = Help::default();
    if exported.release.is_some() {
        help.say_with_command(edit, command::build(site));
        return help;
    }
    // Only the maker knows the flags with which this file has been imported so far.
    if !matches!(exported.change, FileChange::Written) {
        help.say(import_as_before(lang));
        return help;
    }

    let orders = verdict.orders_for_text(exported.file, is_translation);
    for (index, order) in orders.iter().enumerate() {
        let words = if index > 0 {
            or_another_release(lang).to_owned()
        } else if order.standing == Standing::Configured {
            sentences([&goes_into(lang, printable(&order.output)), edit])
        } else {
            edit.to_owned()
        };
        help.say_with_command(words, command::copy(site, order));
    }
    if let [only] = &orders[..] {
        help.say(next_step::ignore(only, site, lang));
    }
    help
}

/// Says what `--from` has brought, if it was given.
pub fn carried(export: &Export, format: FileFormat, lang: Lang) -> String {
    let mut page = Page::default();
    add_carried(&mut page, export, format, lang);
    page.finish()
}

fn add_carried(page: &mut Page, export: &Export, format: FileFormat, lang: Lang) {
    let Some(carried) = export.carried() else { return };
    let for_review = carried.for_review;
    page.paragraph(&counts(lang, Num(carried.edits), Num(for_review), Num(carried.new_strings)));
    if for_review > 0 {
        page.paragraph(match format {
            FileFormat::Text => review_text_file(lang),
            FileFormat::Workbook => review_workbook(lang),
            FileFormat::Po => review_po(lang),
        });
    }
}

/// Says what a maker should know before spending work on the file.
pub fn export_warnings(report: &Report, remarks: &[Remark]) -> String {
    let lang = report.settings.lang;
    let mut page = Page::default();
    if let Some(refusal) = report.own_refusal() {
        page.labelled(Severity::Warning, &cannot_come_back(lang, refusal.message(lang)), lang);
    }
    for Diagnostic { rule, finding, .. } in report.diagnostics() {
        if rule.doubts_the_reading() {
            page.labelled(Severity::Warning, &sentences([&finding.message, &finding.help]), lang);
        }
    }
    for remark in remarks {
        page.labelled(Severity::Warning, &remark.words(lang), lang);
    }
    page.finish()
}

messages! {
    updated(file): "Updated {file}", "갱신했습니다: {file}";
    is_up_to_date(file): "{file} is up to date", "갱신할 것이 없습니다: {file}";
    kept_earlier(file): "Its earlier version is kept as {file}.", "갱신하기 전의 파일은 여기에 두었습니다: {file}";
    goes_into(output):
        "Its edits can go into {output}.",
        "고친 내용은 배포본({output})에 넣을 수 있습니다.";
    import_as_before:
        "Once you have edited it, run your `strlint import` command again.",
        "고친 다음, 쓰던 `strlint import` 명령을 다시 실행하세요.";
    or_another_release:
        "Or, if it is a translation, leave that release as it is and add another:",
        "번역이라면 그 배포본은 그대로 두고, 아래 명령으로 배포본을 하나 더 만드세요.";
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
        "Search for #? to review them. Such a line is not imported. Copy the text that you want into the string's own line, and delete the #? line.",
        "검토할 곳은 #?로 찾으세요. #? 줄은 맵에 들어가지 않으니, 쓸 텍스트는 그 스트링의 원래 줄에 옮겨 적고 #? 줄은 지우세요.";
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
