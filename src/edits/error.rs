//! What can be wrong with a file that a maker wrote or edited.

use super::{Conflict, Spot};
use crate::error::save_as_utf8;
use crate::lang::Lang;
use crate::text::clip;

reasons! {
    /// Says why a file that a maker wrote or edited cannot be used.
    pub enum FileError, FileErrorCode in lang {
        /// An edited text file is not UTF-8 or UTF-16.
        TextEncoding:
            ["This file is not UTF-8 text.", "UTF-8 텍스트 파일이 아닙니다."],
            save_as_utf8;
        /// A spreadsheet is a CSV, of another format than `.xlsx`, or damaged.
        NotXlsx:
            ["Of all spreadsheets strlint takes only an undamaged .xlsx without a password. A CSV loses text that looks like a formula.",
             "엑셀 파일은 암호가 없고 손상되지 않은 .xlsx만 쓸 수 있습니다. CSV에서는 수식처럼 보이는 텍스트가 깨집니다."],
            ["Save it as an Excel workbook (.xlsx).",
             "Excel 통합 문서(.xlsx)로 저장하세요."];
        /// The text cannot be put into a workbook, as when an edit is too long for a cell.
        NoWorkbook(why: String):
            ["The workbook cannot be made: {why}", "엑셀 파일을 만들 수 없습니다: {why}"],
            ["Export a text file (.txt).", "텍스트 파일(.txt)로 내보내세요."];
        /// No sheet of a workbook has the columns for text and new text.
        NoHeaderRow:
            ["No sheet has a header row with the columns `text` and `new text`.",
             "`텍스트`와 `새 텍스트` 열이 있는 제목 행을 찾지 못했습니다."],
            start_from_export;
        /// A text file has no line of a number, a tab and text.
        NotExported:
            ["This file has no line of a string's number, a tab and its text.",
             "스트링 번호, 탭, 텍스트로 된 줄이 하나도 없습니다."],
            start_from_export;
        /// A text file was exported by a later release.
        NewerText(version: u32):
            ["This file is in text format {version}, which this strlint does not know.",
             "지금 쓰는 strlint로는 읽을 수 없는 형식(text {version})입니다."],
            ["Use a later strlint.", "strlint를 최신 버전으로 업데이트하세요."];
        /// A text file has no anchors, and nothing proves that its ids are this save's.
        StaleText(why: Staleness, conflicts: Vec<Conflict>):
            { if *why == Staleness::Bare { bare_text(lang) } else { renumbered(lang) }.to_owned() },
            give_anchors,
            replacements(*why, conflicts, lang);
        /// A pipe or a save in another encoding has garbled a text file.
        GarbledText:
            ["The file's encoding was damaged on the way, as by PowerShell's `>` or a save as ANSI. Its text would be garbled in the map.",
             "파일의 인코딩이 도중에 손상되었습니다. PowerShell의 `>`로 만들었거나 ANSI로 저장하면 이렇게 됩니다. 이대로 넣으면 맵의 글자가 깨집니다."],
            ["Export it again with `-o FILE.txt`, and save it as UTF-8. If every line reads right, delete the `# encoding:` line.",
             "`-o 파일.txt`로 다시 내보내고 UTF-8로 저장하세요. 깨진 줄이 하나도 없다면 `# encoding:` 줄을 지우면 됩니다."];
        /// A text file was exported under another `--codepage`.
        OtherCodepage(label: Option<String>):
            { exported_under(label.as_deref(), lang) },
            ["Import it the same way.", "내보낼 때와 같은 옵션으로 넣으세요."];
        /// Lines or cells of an edited file cannot be used, or are in conflict with the map. The message lists them all.
        BadEdits(faults: Vec<(Spot, EditFault)>, conflicts: Vec<Conflict>):
            { nothing_written(lang, lang.count(faults.len() + conflicts.len(), "place", "군데")) },
            { if faults.is_empty() { settle(lang) } else { mend(lang) }.to_owned() },
            listed(faults, conflicts, lang);
        /// A draft is not UTF-8 or UTF-16.
        DraftEncoding:
            ["The draft is not UTF-8 text.", "원고가 UTF-8 텍스트가 아닙니다."],
            save_as_utf8;
        /// A draft holds `<00>`.
        DraftNul(line: usize):
            ["Line {line} holds <00>, which would end the string there.",
             "{line}번째 줄에 <00>이 있어서 스트링이 거기서 끊깁니다."],
            ["Remove it, or write \\<00> to show it as text.",
             "지우거나, 글자 그대로 보이게 하려면 \\<00>으로 쓰세요."];
    }
}

fn exported_under(codepage: Option<&str>, lang: Lang) -> String {
    match codepage {
        Some(label) => with_codepage(lang, label),
        None => without_codepage(lang).to_owned(),
    }
}

fn listed(faults: &[(Spot, EditFault)], conflicts: &[Conflict], lang: Lang) -> Vec<String> {
    let mut lines = Vec::new();
    for (spot, fault) in faults {
        lines.push(format!("{}: {}", spot.name(lang), fault.words(lang)));
    }
    for conflict in conflicts {
        lines.extend(conflict.lines(lang));
    }
    lines
}

/// Why the ids of a text file without anchors cannot be trusted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Staleness {
    /// The file does not say which save it came from, and nobody has vouched for it.
    Bare,
    /// The file names another save, or its lines show that the ids have changed.
    Renumbered,
}

/// Shows what the first lines of a bare file would replace, so that the maker can judge its ids.
fn replacements(why: Staleness, conflicts: &[Conflict], lang: Lang) -> Vec<String> {
    const LINES: usize = 5;
    const COLUMNS: usize = 30;
    if why != Staleness::Bare {
        return Vec::new();
    }
    let mut lines = Vec::new();
    for conflict in conflicts {
        let Some((id, now)) = &conflict.now else { continue };
        let old = clip::preview(now, COLUMNS);
        let new = clip::preview(&conflict.new_text, COLUMNS);
        lines.push(would_replace(lang, conflict.spot.name(lang), id, old, new));
        if lines.len() == LINES {
            break;
        }
    }
    lines
}

worded! {
    #[derive(Clone, Debug, PartialEq, Eq)]
    pub enum EditFault in lang {
        NoId:
            ["It does not start with a number and a tab. A string stays on one line: write a line break as \\r\\n.",
             "번호와 탭으로 시작하지 않습니다. 스트링 하나는 한 줄에 쓰고, 줄바꿈은 \\r\\n으로 적으세요."];
        SecondTab:
            ["It has a second tab. Remove that, or write it as \\t.",
             "번호 뒤의 탭 말고도 탭이 더 있습니다. 그 탭을 지우거나 \\t로 적으세요."];
        UnknownId(id: u32):
            ["The map has no string {id}. New strings are added in the editor.",
             "맵에 {id}번 스트링이 없습니다. 새 스트링은 에디터에서 추가하세요."];
        Twice(first: Spot):
            { given_twice(lang, first.name(lang)) };
        Nul:
            ["It holds a NUL (<00>), which would end the string there. Remove it.",
             "NUL(<00>)이 있어서 스트링이 거기서 끊깁니다. 지우세요."];
        FileName:
            ["It changes a file name, by which the game finds a sound or a map. Put the old name back.",
             "사운드나 다음 맵의 파일 이름은 바꿀 수 없습니다. 원래대로 돌려놓으세요."];
        NotPo:
            ["This line is no part of a PO file. Delete it.",
             "PO 파일에 들어갈 수 없는 줄입니다. 지우세요."];
        PoQuotes:
            ["Its quotes do not match. A quote in the text is written \\\".",
             "큰따옴표의 짝이 맞지 않습니다. 텍스트 안의 큰따옴표는 \\\"로 적으세요."];
        PoEscape:
            ["It has a backslash that PO does not know. In a PO file, every backslash of the text is doubled.",
             "PO 형식에 맞지 않는 역슬래시가 있습니다. PO 파일에서는 텍스트의 역슬래시를 두 번씩 적습니다."];
        PoBytes:
            ["Its escapes spell no text in the charset that the file's header names.",
             "숫자로 적힌 바이트가 파일 머리말의 charset과 맞지 않습니다."];
        PoIncomplete:
            ["This entry is not whole. It needs a msgid and then a msgstr, each with a text in quotes.",
             "항목이 온전하지 않습니다. msgid와 msgstr가 차례로 있어야 하고, 각각 큰따옴표로 감싼 텍스트가 따라와야 합니다."];
        MsgidTypedOver:
            ["The msgid was typed over. Move your text to msgstr, and put the original back.",
             "msgid를 직접 고쳤습니다. 고친 내용은 msgstr로 옮기고, msgid는 원문으로 돌려놓으세요."];
        NotText:
            ["The spreadsheet has made a date, a formula or a formatted number of it. Type it again with ' in front.",
             "날짜나 수식, 서식 있는 숫자로 바뀌어 있습니다. 맨 앞에 작은따옴표(')를 붙여 다시 입력하세요."];
        TwoNewTexts:
            ["Two columns are called new text, and they differ here. Rename one.",
             "새 텍스트 열이 두 개인데 내용이 서로 다릅니다. 한쪽 열의 이름을 바꾸세요."];
        TooLongForCell:
            ["This string is too long for a cell, which shows only its start. Edit it in a .txt export.",
             "스트링이 너무 길어서 셀에는 앞부분만 들어 있습니다. .txt로 내보내서 고치세요."];
        Struck:
            ["The new text is struck through, wholly or in part. Delete what is struck, or take the line off it.",
             "새 텍스트에 취소선이 그어져 있습니다. 버릴 부분이면 지우고, 쓸 부분이면 취소선을 없애세요."];
        ErrorValue:
            ["It shows a formula's error, such as #VALUE! or #N/A, and no text. Mend the formula, or clear the cell.",
             "텍스트 대신 #VALUE!, #N/A 같은 수식 오류가 들어 있습니다. 수식을 고치거나 셀을 비우세요."];
        DoubtfulQuote:
            ["The spreadsheet took a ' off the front, which may have opened a quotation. Type it again with '' in front to keep the quote, or with none.",
             "맨 앞의 작은따옴표(')가 빠진 채 저장되었는데, 여는 따옴표였는지 알 수 없습니다. 따옴표를 살리려면 두 번('') 쓰고, 아니면 빼고 다시 입력하세요."];
        MergedRows(last: Spot):
            { merged_rows(lang, last.name(lang)) };
        NoHeader:
            ["This sheet seems to hold strings, but no header says which columns are `text` and `new text`. Copy the header row in, or hide the sheet.",
             "스트링이 든 시트 같은데 `텍스트`와 `새 텍스트` 열을 알려 주는 제목 행이 없습니다. 제목 행을 복사해 넣거나 시트를 숨기세요."];
        Hidden:
            ["The only new text is in a hidden column or sheet. Unhide it to import it.",
             "새 텍스트가 숨겨진 열이나 시트에만 있습니다. 맵에 넣으려면 숨기기를 취소하세요."];
        TypedOver:
            ["The `text` column was typed over. Move your text to `new text`, and put the old text back.",
             "`텍스트` 열을 직접 고쳤습니다. 고친 내용은 `새 텍스트` 열로 옮기고, 이 셀은 원래대로 돌려놓으세요."];
    }
}

impl FileError {
    pub fn conflicts(&self) -> &[Conflict] {
        match self {
            Self::BadEdits(_, conflicts) | Self::StaleText(_, conflicts) => conflicts,
            _ => &[],
        }
    }
}

messages! {
    bare_text:
        "This file has only ids and text, so nothing proves that its ids mean the strings of this save. Editors renumber strings when they save.",
        "번호와 텍스트만 있는 파일이라서, 번호가 지금 맵의 스트링과 맞는지 확인할 수 없습니다. 에디터는 저장할 때 스트링 번호를 바꾸기도 합니다.";
    would_replace(line, id, old, new):
        "{line} would replace string {id}: {old} → {new}",
        "{line}, 스트링 {id}번: {old} → {new}";
    renumbered:
        "The map's strings have changed since this file was exported, so its numbers may mean other strings now.",
        "이 파일을 내보낸 뒤에 맵의 스트링이 바뀌었습니다. 번호가 다른 스트링을 가리킬 수 있습니다.";
    give_anchors:
        "Export the text again from this file, which gives it anchors and marks its edits for review.",
        "이 파일을 바탕으로 텍스트를 다시 내보내세요. 앵커가 생기고, 고친 내용에는 검토 표시가 붙습니다.";
    start_from_export:
        "Start from a file that `strlint export` wrote, and keep its first lines.",
        "`strlint export`로 만든 파일을 고쳐서 쓰고, 맨 윗부분은 지우지 마세요.";
    with_codepage(label):
        "This file was exported with `--codepage {label}`.",
        "`--codepage {label}` 옵션으로 내보낸 파일입니다.";
    without_codepage:
        "This file was exported without `--codepage`.",
        "`--codepage` 옵션 없이 내보낸 파일입니다.";
    nothing_written(places):
        "Nothing was written, because of {places} in this file:",
        "아래 {places} 때문에 맵을 저장하지 않았습니다.";
    settle:
        "Bring the file up to date with the map, which marks these edits for review.",
        "파일을 지금 맵에 맞게 갱신하면 충돌한 곳에 검토 표시가 붙습니다.";
    mend:
        "Mend the file, save it, and import it again.",
        "고쳐서 저장한 뒤 다시 넣으세요.";
    given_twice(first):
        "The same string is given in {first} too. Keep one of them.",
        "같은 스트링이 {first}에도 있습니다. 하나만 남기세요.";
    merged_rows(last):
        "It is merged down to {last}, over the rows of several strings. Unmerge it, and give each row its own new text.",
        "{last}까지 병합되어 여러 스트링에 걸쳐 있습니다. 병합을 풀고 행마다 새 텍스트를 적으세요.";
}
