//! `strlint export` and `import`, by way of a workbook.

use std::io::{Cursor, Read, Write};

use calamine::{Data, Reader, Xlsx};
use rust_xlsxwriter::{ExcelDateTime, Format, Formula, Workbook, Worksheet};
use serde_json::{Value, json};
use strlint::edits::{Anchors, BareIds, EditFault, EditedFile, Remark};
use strlint::lang::Lang;
use strlint::lint::{self, Settings};

use crate::builder::{Charset, Line, Map, Use};
use crate::reader;
use crate::sandbox::{Run, Sandbox, column};

const TEXTS: [&str; 5] = ["=====", "1-2", "잘 가게 ", "잘 가게 ", "첫 줄\n_x000D_"];
const STORY: [&str; 4] = ["문이 열렸다", "열쇠가 필요하다", "Hello there", "잘 가게"];
const NEW_TEXT: u16 = 4;

type Rows = Vec<Vec<Data>>;

fn exported(map: &Map, lang: &str) -> (Sandbox, Rows) {
    let sandbox = Sandbox::with_map(map.chk());
    sandbox.run(&format!("export map.scx -o text.xlsx --lang {lang}")).exits(0);
    let rows = rows_of(&sandbox.read("text.xlsx"));
    (sandbox, rows)
}

pub fn rows_of(file: &[u8]) -> Rows {
    let mut workbook = Xlsx::new(Cursor::new(file)).unwrap();
    workbook.worksheet_range_at(0).unwrap().unwrap().rows().map(<[_]>::to_vec).collect()
}

/// Keeps the five columns that the first workbooks had.
pub fn without_anchors(file: &[u8]) -> Vec<u8> {
    let mut rows = rows_of(file);
    for row in &mut rows {
        row.truncate(5);
    }
    saved([sheet_of(&rows, (0, 0))])
}

/// Saves the rows from `corner` on, as a spreadsheet would, and imports them.
pub fn import(
    sandbox: &Sandbox,
    rows: &Rows,
    corner: (u32, u16),
    more: impl Fn(&mut Worksheet),
) -> Run {
    let mut sheet = sheet_of(rows, corner);
    more(&mut sheet);
    import_file(sandbox, &saved([sheet]))
}

fn import_file(sandbox: &Sandbox, file: &[u8]) -> Run {
    sandbox.write("edited.xlsx", file);
    sandbox.run("import map.scx edited.xlsx -o new.scx --force")
}

pub fn sheet_of(rows: &[Vec<Data>], corner: (u32, u16)) -> Worksheet {
    let mut sheet = Worksheet::new();
    for (row, cells) in (corner.0..).zip(rows) {
        for (column, cell) in (corner.1..).zip(cells) {
            match cell {
                Data::Float(number) => sheet.write(row, column, *number).unwrap(),
                other => sheet.write(row, column, other.to_string()).unwrap(),
            };
        }
    }
    sheet
}

pub fn saved(sheets: impl IntoIterator<Item = Worksheet>) -> Vec<u8> {
    let mut workbook = Workbook::new();
    sheets.into_iter().for_each(|sheet| workbook.push_worksheet(sheet));
    workbook.save_to_buffer().unwrap()
}

/// Rewrites one part, to get what only other programs write.
fn patched(file: &[u8], part: &str, change: impl Fn(&str) -> String) -> Vec<u8> {
    let mut old = zip::ZipArchive::new(Cursor::new(file)).unwrap();
    let mut new = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for index in 0..old.len() {
        let (mut entry, mut xml) = (old.by_index(index).unwrap(), String::new());
        entry.read_to_string(&mut xml).unwrap();
        let name = String::from_utf8(entry.name_raw().to_vec()).unwrap();
        if name.ends_with(part) {
            let changed = change(&xml);
            assert!(changed != xml, "{part} is as it was");
            xml = changed;
        }
        let quickly = zip::write::SimpleFileOptions::default().compression_level(Some(1));
        new.start_file(name, quickly).unwrap();
        new.write_all(xml.as_bytes()).unwrap();
    }
    new.finish().unwrap().into_inner()
}

/// Makes a sheet whose second row has this cell as its new text, under these styles.
fn with_raw_cell(before_rows: &str, row_attributes: &str, cell: &str, styles: &str) -> Vec<u8> {
    let text = |text| format!(r#"<c t="inlineStr"><is><t>{text}</t></is></c>"#);
    let rows = format!(
        "<row>{}{}</row><row {row_attributes}>{}{cell}</row>",
        text("text"),
        text("new text"),
        text("old")
    );
    let sheet = format!("<worksheet>{before_rows}<sheetData>{rows}</sheetData></worksheet>");
    let file = patched(&saved([Worksheet::new()]), "sheet1.xml", |_| sheet.clone());
    patched(&file, "styles.xml", |_| format!("<styleSheet>{styles}</styleSheet>"))
}

fn read(file: &[u8]) -> strlint::error::Result<EditedFile> {
    let report = lint::check("map.scx", &Map::saying(&STORY).chk(), &Settings::default()).unwrap();
    EditedFile::read(file, &Anchors::of(report.document()), BareIds::Doubted)
}

fn first_new_text(file: &[u8]) -> Result<String, EditFault> {
    let EditedFile { mut rows, mut faults, .. } = read(file).unwrap();
    faults.pop().map_or_else(|| Ok(rows.remove(0).new.unwrap().text), |(_, fault)| Err(fault))
}

fn remarks(file: &[u8]) -> Vec<&'static str> {
    read(file).unwrap().remarks.iter().map(Remark::code).collect()
}

fn texts(cells: &[&str]) -> Vec<Data> {
    cells.iter().map(|&cell| Data::String(cell.to_owned())).collect()
}

fn fill(rows: &mut Rows, row: usize, text: &str) {
    rows[row][usize::from(NEW_TEXT)] = Data::String(text.to_owned());
}

fn shown(sandbox: &Sandbox) -> Vec<String> {
    reader::messages(&sandbox.read("new.scx"))
}

#[test]
fn every_text_is_a_string_under_a_frozen_header_with_a_filter() {
    let (sandbox, rows) = exported(&Map::saying(&TEXTS), "en");
    let text = |text: &str| Data::String(text.to_owned());
    let titles = ["id", "place", "bytes", "text", "new text", "kind of use", "strlint anchor"];
    assert_eq!(rows[0], titles.map(text));
    let place = text("trigger 1 (P1), action 1 Display Text Message");
    assert_eq!(
        rows[1][..5],
        [Data::Float(1.0), place, Data::Float(5.0), text("====="), Data::Empty]
    );
    assert_eq!(
        [&rows[2][3], &rows[3][3], &rows[5][3]],
        [&text("1-2"), &text("잘 가게<20>"), &text(r"첫 줄\n_x000D_")]
    );

    let mut zip = zip::ZipArchive::new(Cursor::new(sandbox.read("text.xlsx"))).unwrap();
    let mut xml = String::new();
    for part in ["xl/worksheets/sheet1.xml", "xl/styles.xml"] {
        zip.by_name(part).unwrap().read_to_string(&mut xml).unwrap();
    }
    for wanted in
        [r#"state="frozen""#, r#"<autoFilter ref="A1:G6""#, r#"numFmtId="49""#, r#"wrapText="1""#]
    {
        assert!(xml.contains(wanted), "{wanted}");
    }
    let result = sandbox.run("import map.scx text.xlsx --dry-run --format json").exits(0).json();
    assert_eq!(result["edited"], json!([]));
}

#[test]
fn a_workbook_may_be_sorted_filtered_titled_and_widened() {
    for lang in ["en", "ko"] {
        let (sandbox, mut rows) = exported(&Map::saying(&TEXTS), lang);
        fill(&mut rows, 1, "첫째\n둘째");
        rows[2][usize::from(NEW_TEXT)] = Data::Float(100.0);
        fill(&mut rows, 4, "<04>또 오게 ");
        fill(&mut rows, 5, "하나\r\n둘");
        rows.remove(3);
        rows[1..].reverse();
        rows.iter_mut().for_each(|row| row.insert(2, Data::String("메모".to_owned())));
        rows.iter_mut().for_each(|row| row.reverse());
        import(&sandbox, &rows, (3, 1), |sheet| drop(sheet.write(0, 0, "달빛 번역"))).exits(0);
        assert_eq!(
            shown(&sandbox),
            ["첫째\r\n둘째", "100", "잘 가게 ", "\x04또 오게 ", "하나\n둘"]
        );
    }
}

#[test]
fn a_row_finds_its_string_after_an_editor_has_renumbered_it() {
    let lines =
        [Line::message("같은 말"), Line::new(Use::Title, "같은 말"), Line::message("다른 말")];
    let (sandbox, mut rows) = exported(&Map::of(lines.clone()), "ko");
    fill(&mut rows, 2, "바뀐 말");
    fill(&mut rows, 3, "끝말");
    let [message, title, last] = lines;
    sandbox.write("map.scx", Map::of([title, Line::new(Use::Switch, "문"), message, last]).chk());
    import(&sandbox, &rows, (0, 0), |_| {}).exits(0);
    assert_eq!(
        column(&sandbox.report("new.scx")["entries"], "text"),
        json!(["같은 말", "문", "바뀐 말", "끝말"])
    );
}

#[test]
fn a_workbook_from_before_anchors_opens_whole_and_guesses_no_twin() {
    let lines = ["문이 열렸다", "열쇠가 필요하다", "문이 열렸다", "\x04잘 가게\r\n또 오게 "]
        .map(Line::message);
    let map =
        |lines: &[Line]| Map { actions_per_trigger: Some(1), ..Map::of(lines.to_vec()) }.chk();
    for file in [
        &include_bytes!("samples/five-columns.xlsx")[..],
        include_bytes!("samples/five-columns-ko.xlsx"),
    ] {
        let (sandbox, mut rows) = (Sandbox::with_map(map(&lines)), rows_of(file));
        import_file(&sandbox, file).exits(0).says("The file changes no string");
        for (row, text) in [(2, "<empty>"), (3, "뒷문"), (4, "안녕\n히")] {
            fill(&mut rows, row, text);
        }
        import(&sandbox, &rows, (0, 0), |_| {}).exits(0);
        assert_eq!(shown(&sandbox), ["문이 열렸다", "", "뒷문", "안녕\r\n히"]);

        let inserted = [Line::message("새 장면"), Line::message("또 새 장면")];
        sandbox.write("map.scx", map(&[&inserted[..], &lines].concat()));
        import(&sandbox, &rows, (0, 0), |_| {})
            .exits(2)
            .says("1 place")
            .says("cell E4: 2 strings have this text");
        sandbox.run("import map.scx edited.xlsx -o new.scx --force --skip-conflicts").exits(0);
        assert_eq!(shown(&sandbox)[2..], ["문이 열렸다", "", "문이 열렸다", "안녕\r\n히"]);
    }
}

#[test]
fn a_workbook_imports_into_its_own_result() {
    for lang in ["en", "ko"] {
        let texts = ["하나", "둘", "같은 말", "같은 말", "끝", "끝!", "줄", "나중"];
        let (sandbox, mut rows) = exported(&Map::saying(&texts), lang);
        // Two swap their texts, one leaves its equal behind, and one is merged with another.
        for (row, text) in [(1, "둘"), (2, "하나"), (3, "딴말"), (6, "끝"), (7, "<04>위\n아래")]
        {
            fill(&mut rows, row, text);
        }
        import(&sandbox, &rows, (0, 0), |_| {}).exits(0);
        sandbox.write("map.scx", sandbox.read("new.scx"));
        let again = sandbox.run("import map.scx edited.xlsx --dry-run --format json");
        assert_eq!(again.exits(0).json()["edited"], json!([]));

        fill(&mut rows, 8, "지금");
        import(&sandbox, &rows, (0, 0), |_| {}).exits(0);
        assert_eq!(
            shown(&sandbox),
            ["둘", "하나", "딴말", "같은 말", "끝", "끝", "\x04위\r\n아래", "지금"]
        );
        fill(&mut rows, 7, "끝");
        import(&sandbox, &rows, (0, 0), |_| {})
            .exits(2)
            .says("cell E8: The map has other text there now");
    }
}

#[test]
fn a_row_is_applied_though_its_id_has_passed_to_a_string_with_its_new_text() {
    let [message, title] = [Line::message("긴 말"), Line::new(Use::Title, "말")];
    let (sandbox, mut rows) = exported(&Map::of([message.clone(), title.clone()]), "en");
    fill(&mut rows, 2, "말");
    sandbox.write("map.scx", Map::of([title, message]).chk());
    import(&sandbox, &rows, (0, 0), |_| {}).exits(0);
    assert_eq!(shown(&sandbox), ["말"]);
}

#[test]
fn every_cell_that_cannot_be_used_is_named_in_one_run() {
    let texts = ["a", "b", "c", "d", "e", "f", "g", "g", &"긴".repeat(40_000)];
    let mut map = Map::saying(&texts).strx();
    map.strings.push(Line::new(Use::Sound, "a.wav"));
    let (sandbox, mut rows) = exported(&map, "en");
    rows.extend([rows[1].clone(), rows[7].clone()]);
    for (row, text) in [
        (1, "one"),
        (2, "two"),
        (3, "<00>"),
        (9, "짧게"),
        (10, "b.wav"),
        (11, "again"),
        (12, "which"),
    ] {
        fill(&mut rows, row, text);
    }
    rows[2][3] = Data::String("edited here".to_owned());
    rows[12][..2].fill(Data::Empty);
    rows[12].truncate(5);
    let run = import(&sandbox, &rows, (0, 0), |sheet| {
        let date = ExcelDateTime::from_ymd(2026, 1, 2).unwrap();
        sheet.write_with_format(4, NEW_TEXT, &date, &Format::new().set_num_format("m-d")).unwrap();
        sheet.write_with_format(5, NEW_TEXT, 0.5, &Format::new().set_num_format_index(9)).unwrap();
        sheet.write_formula(6, NEW_TEXT, "=1+1").unwrap();
    });
    run.exits(2)
        .says("9 places")
        .says("cell D3: The `text` column was typed over")
        .says("cell E4: It holds a NUL")
        .says("cell E5: The spreadsheet has made a date")
        .says("cell E6: The spreadsheet has made a date")
        .says("cell E7: The spreadsheet has made a date")
        .says("cell E10: This string is too long for a cell")
        .says("cell E11: It changes a file name")
        .says("cell E12: The same string is given in cell E2")
        .says("cell E13: 2 strings have this text");
}

#[test]
fn what_is_no_workbook_of_ours_is_refused_by_its_cause() {
    let (sandbox, rows) = exported(&Map::saying(&TEXTS), "en");
    import(&sandbox, &rows[1..].to_vec(), (0, 0), |_| {})
        .exits(2)
        .says("No sheet has a header row");
    let code = |name: &str, bytes: &[u8]| -> Value {
        sandbox.write(name, bytes);
        sandbox.run(&format!("import map.scx {name} --dry-run --format json")).exits(2).json()["error"]["code"].take()
    };
    assert_eq!(code("cut.xlsx", &sandbox.read("text.xlsx")[..900]), "not-xlsx");
    assert_eq!(code("locked.xlsx", b"\xD0\xCF\x11\xE0"), "not-xlsx");
    assert_eq!(code("korean.CSV", b"\xB9\xF8\xC8\xA3,"), "not-xlsx");

    let mut bomb = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let quickly = zip::write::SimpleFileOptions::default().compression_level(Some(1));
    bomb.start_file("xl/sharedStrings.xml", quickly).unwrap();
    (0..129).for_each(|_| bomb.write_all(&vec![b' '; 1 << 20]).unwrap());
    assert_eq!(code("bomb.xlsx", &bomb.finish().unwrap().into_inner()), "limit");
}

#[test]
fn a_hidden_sheet_is_named_and_not_imported() {
    let (sandbox, untouched) = exported(&Map::saying(&STORY), "ko");
    let (mut rows, mut draft) = (untouched.clone(), untouched.clone());
    fill(&mut rows, 1, "새 대사");
    fill(&mut draft, 2, "버린 초안");
    let sheets = || [&rows, &draft, &draft, &untouched].map(|rows| sheet_of(rows, (0, 0)));
    let mut all = sheets();
    all[1].set_hidden(true).set_name("초안").unwrap();
    all[2].set_very_hidden(true);
    all[3].set_hidden(true);
    let file = saved(all);
    import_file(&sandbox, &file).exits(0);
    assert_eq!(shown(&sandbox), ["새 대사", STORY[1], STORY[2], STORY[3]]);
    assert_eq!(remarks(&file), ["hidden-sheet"; 2]);
    let remark = read(&file).unwrap().remarks.remove(0);
    assert!(Lang::ALL.iter().all(|&lang| remark.words(lang).contains("초안")));

    let [mut only, ..] = sheets();
    only.set_hidden(true);
    let file = saved([Worksheet::new(), only]);
    import_file(&sandbox, &file).exits(2).says("Sheet2!A1: The only new text is in a hidden");
}

#[test]
fn hidden_rows_count_and_hidden_columns_do_not() {
    let (sandbox, mut rows) = exported(&Map::saying(&STORY), "en");
    fill(&mut rows, 1, "버린 초안");
    fill(&mut rows, 2, "이것도");
    let hide = |sheet: &mut Worksheet| {
        sheet.set_column_hidden(0).unwrap().set_column_hidden(NEW_TEXT).unwrap();
        sheet.set_row_hidden(1).unwrap();
    };
    import(&sandbox, &rows, (0, 0), hide)
        .exits(2)
        .says("cell E2: The only new text is in a hidden");
    rows[0].extend(texts(&["new text"]));
    rows[1].extend(texts(&["새 대사"]));
    import(&sandbox, &rows, (0, 0), hide).exits(0);
    assert_eq!(shown(&sandbox)[..2], ["새 대사", STORY[1]]);
    assert_eq!(remarks(&sandbox.read("edited.xlsx")), ["hidden-column", "hidden-rows"]);
}

#[test]
fn a_merged_cell_hides_what_is_under_it_and_may_not_span_strings() {
    let (sandbox, mut rows) = exported(&Map::saying(&STORY), "en");
    fill(&mut rows, 2, "가려진 말");
    fill(&mut rows, 4, "끝");
    let file = saved([sheet_of(&rows, (0, 0))]);
    let merged = |area: &str| {
        let merge = format!(r#"</sheetData><mergeCells><mergeCell ref="{area}"/></mergeCells>"#);
        patched(&file, "sheet1.xml", |xml| xml.replace("</sheetData>", &merge))
    };
    for area in ["E2:E3", "D3:E3", "A2:XFD4"] {
        import_file(&sandbox, &merged(area)).exits(0);
        assert_eq!(shown(&sandbox), [STORY[0], STORY[1], STORY[2], "끝"], "{area}");
        assert_eq!(remarks(&merged(area)), ["under-merged-cell"]);
    }
    for area in ["E3:G3", "E5:E9", "B2:B5"] {
        import_file(&sandbox, &merged(area)).exits(0);
        assert_eq!(shown(&sandbox), [STORY[0], "가려진 말", STORY[2], "끝"], "{area}");
    }
    import_file(&sandbox, &merged("E3:E5")).exits(2).says("cell E3: It is merged down to cell E5");
}

#[test]
fn struck_text_and_error_values_are_named() {
    let (sandbox, rows) = exported(&Map::saying(&["a", "b", "c", "d", "e", "f", "g"]), "en");
    let (plain, struck) = (Format::new(), Format::new().set_font_strikethrough());
    let run = import(&sandbox, &rows, (0, 0), |sheet| {
        sheet.write_with_format(1, NEW_TEXT, "버림", &struck).unwrap();
        sheet.write_rich_string(2, NEW_TEXT, &[(&plain, "남김 "), (&struck, "버림")]).unwrap();
        sheet.write(3, NEW_TEXT, Formula::new("=A1+1").set_result("#VALUE!")).unwrap();
        sheet.write(4, NEW_TEXT, "#N/A").unwrap();
        sheet.write(5, NEW_TEXT, Formula::new("=F6").set_result("#1 선수")).unwrap();
        sheet.write_blank(6, NEW_TEXT, &struck).unwrap();
        sheet.write_with_format(7, 3, "g", &struck).unwrap().write(7, NEW_TEXT, "새 말").unwrap();
    });
    run.exits(2)
        .says("4 places")
        .says("cell E2: The new text is struck through")
        .says("cell E3: The new text is struck through")
        .says("cell E4: It shows a formula's error")
        .says("cell E5: It shows a formula's error");
}

#[test]
fn a_strike_is_found_wherever_it_is_written() {
    let styles = r#"<fonts><font/><font><strike/></font><font><strike val="false"/></font></fonts>
        <cellStyleXfs><xf fontId="1"/></cellStyleXfs>
        <cellXfs><xf fontId="0"/><xf fontId="1"/><xf fontId="2"/></cellXfs>"#;
    let (column, row) =
        (r#"<cols><col min="2" max="9" style="1"/></cols>"#, r#"s="1" customFormat="1""#);
    for (columns, row, style, text, is_struck) in [
        (column, "", "", "<t>new</t>", true),
        ("", row, "", "<t>new</t>", true),
        (column, row, r#"s="2""#, "<t>new</t>", false),
        ("", "", "", "<r><t>n</t></r><r><rPr><strike/></rPr><t>ew</t></r>", true),
        ("", "", "", r#"<r><rPr><strike val="0"/></rPr><t>new</t></r>"#, false),
        ("", "", "", "<r><t>new</t></r><r><rPr><strike/></rPr><t/></r>", false),
        ("", "", r#"s="1""#, "<r><t>n</t></r><r><rPr><b/></rPr><t>ew</t></r>", true),
        ("", "", r#"s="1""#, "<r><rPr><b/></rPr><t>new</t></r>", false),
    ] {
        let cell = format!(r#"<c t="inlineStr" {style}><is>{text}</is></c>"#);
        let wanted = if is_struck { Err(EditFault::Struck) } else { Ok("new".to_owned()) };
        assert_eq!(first_new_text(&with_raw_cell(columns, row, &cell, styles)), wanted, "{cell}");
    }
}

#[test]
fn an_error_is_one_also_as_the_cached_text_of_a_formula() {
    for (kind, value) in [("str", "#VALUE!"), ("str", "Loading..."), ("e", "#N/A"), ("e", "#NEW!")]
    {
        let cell = format!(r#"<c t="{kind}"><f>A1</f><v>{value}</v></c>"#);
        assert_eq!(first_new_text(&with_raw_cell("", "", &cell, "")), Err(EditFault::ErrorValue));
    }
}

#[test]
fn styles_that_are_wrapped_in_alternatives_count_once() {
    let wrapped = |entry: &str| {
        format!(
            r#"<mc:AlternateContent><mc:Choice Requires="hs">{entry}</mc:Choice>
            <mc:Fallback>{entry}</mc:Fallback></mc:AlternateContent>"#
        )
    };
    let fonts = ["<font><b/></font>", "<font><strike/></font>"].map(wrapped).concat();
    let formats = [r#"numFmtId="14""#, r#"numFmtId="0""#, r#"numFmtId="9""#, r#"fontId="1""#];
    let formats = formats.map(|it| wrapped(&format!("<xf {it}/>"))).concat();
    let styles = format!("<fonts>{fonts}</fonts><cellXfs>{formats}</cellXfs>");
    let read = |style| {
        first_new_text(&with_raw_cell(
            "",
            "",
            &format!(r#"<c s="{style}"><v>0.5</v></c>"#),
            &styles,
        ))
    };
    let wanted = [Ok("0.5".to_owned()), Err(EditFault::NotText), Err(EditFault::Struck)];
    assert_eq!([1, 2, 3].map(read), wanted);
}

#[test]
fn a_quotation_gets_its_opening_quote_back_and_a_number_does_not() {
    let (sandbox, rows) = exported(&Map::saying(&["a", "b", "c", "d", "e", "f"]), "en");
    let prefixed = |typed: &'static [&str]| {
        import(&sandbox, &rows, (0, 0), |sheet| {
            for (row, &text) in (1..).zip(typed) {
                let format = Format::new().set_quote_prefix();
                sheet.write_with_format(row, NEW_TEXT, text, &format).unwrap();
            }
        })
    };
    prefixed(&["배고프다'", "50%", "=====", "don't", "5'", "#N/A"]).exits(0);
    assert_eq!(shown(&sandbox), ["'배고프다'", "50%", "=====", "don't", "5'", "#N/A"]);
    prefixed(&["the boys' room"]).exits(2).says("cell E2: The spreadsheet took a ' off");
}

#[test]
fn rows_above_the_header_are_imported_and_a_title_is_not() {
    let (sandbox, mut rows) = exported(&Map::saying(&STORY), "en");
    fill(&mut rows, 1, "아래");
    fill(&mut rows, 4, "위");
    rows.swap(0, 4);
    rows.swap(1, 4);
    rows.insert(0, texts(&["달빛 번역", "", "", "옮긴이", "김"]));
    rows.insert(0, texts(&["", "", "", "", "초안"]));
    rows.insert(0, texts(&["2026", "", "", "검수", "이"]));
    rows.push(texts(&["", "합계", "1234", "바이트쯤", ""]));
    for first_column in [0, 3] {
        let rows = rows.iter().map(|row| row[first_column..].to_vec()).collect();
        import(&sandbox, &rows, (0, 0), |_| {}).exits(0);
        assert_eq!(shown(&sandbox), ["아래", STORY[1], STORY[2], "위"]);
    }
}

#[test]
fn a_sheet_without_a_header_is_an_error_unless_it_holds_notes() {
    let (sandbox, mut rows) = exported(&Map::saying(&STORY), "ko");
    fill(&mut rows, 4, "끝");
    let moved = sheet_of(&rows[3..], (1, 0));
    let file = saved([sheet_of(&rows[..3], (0, 0)), moved]);
    import_file(&sandbox, &file).exits(2).says("cell Sheet2!A2: This sheet seems to hold strings");
    let pairs = [texts(&[STORY[0], "The door opens"])];
    let file = saved([sheet_of(&rows, (0, 0)), sheet_of(&pairs, (0, 0))]);
    import_file(&sandbox, &file).exits(2).says("cell Sheet2!A1: This sheet seems");

    let notes =
        [&["할 일"][..], &["1", "보스 대사 고치기", "3", "김"], &[STORY[0], "어색함"]].map(texts);
    let file = saved([sheet_of(&rows, (0, 0)), sheet_of(&notes, (0, 0)), Worksheet::new()]);
    import_file(&sandbox, &file).exits(0);
    assert_eq!(remarks(&file), ["other-sheet"]);
}

#[test]
fn typing_over_the_text_column_is_an_error_and_rewording_the_map_is_not() {
    let map = |texts: &[&str], charset| {
        Map::of(texts.iter().map(|&text| Line::message(text).stored_as(charset)))
    };
    for charset in [Charset::Utf8, Charset::Cp949] {
        let (sandbox, mut rows) = exported(&map(&STORY, charset), "en");
        fill(&mut rows, 4, "끝");
        // The last is as long in UTF-8 as the old text is in CP949.
        for (row, typed) in [(1, "문이 활짝 열렸다"), (3, "Hi"), (2, STORY[0]), (2, "열쇠가없다")]
        {
            let mut rows = rows.clone();
            rows[row][3] = Data::String(typed.to_owned());
            let words = format!("cell D{}: The `text` column was typed over", row + 1);
            import(&sandbox, &rows, (0, 0), |_| {}).exits(2).says(&words);
        }
        for saved_as in [Charset::Utf8, Charset::Cp949] {
            let reworded = ["문이 닫혔다", "열쇠가없다", "Hi", STORY[3]];
            sandbox.write("map.scx", map(&reworded, saved_as).chk());
            import(&sandbox, &rows, (0, 0), |_| {}).exits(0);
        }
    }
}

#[test]
fn each_limit_on_a_workbook_says_what_was_passed() {
    let blanks = format!("<c><v>1</v></c>{}", "<c/>".repeat(1 << 16));
    assert_eq!(first_new_text(&with_raw_cell("", "", &blanks, "")).as_deref(), Ok("1"));
    let mut sheet = Worksheet::new();
    (0..4200).for_each(|row| drop(sheet.write(row, 0, "x".repeat(32_000))));
    let error = read(&saved([sheet])).err().unwrap();
    assert!(error.to_string().contains("bytes of text in a workbook's cells"), "{error}");
}

#[test]
fn absurd_markup_never_panics() {
    let (code, styles) = ("0".repeat(1 << 20), r#"<xf numFmtId="164"/>"#.repeat(1 << 16));
    let styles = format!(
        r#"<numFmts><numFmt numFmtId="164" formatCode="{code}"/></numFmts><cellXfs>{styles}</cellXfs>"#
    );
    assert!(read(&with_raw_cell("", "", "", &styles)).is_err());
    let columns = r#"<cols><col min="0" max="4294967295" style="4294967295"/></cols>"#;
    let merges = r#"<mergeCell ref="ZZZZZZZZZ1:A0"/><mergeCell ref="B4294967295:A1"/>"#;
    for before in ["", columns, merges, r#"<dimension ref="C9:A1"/>"#] {
        for row in ["", r#"r="0""#, r#"r="4294967295""#, r#"r="99999999999999""#] {
            for cell in [
                r#"<c r="ZZZZZZZZZZ2"><v>1</v></c>"#,
                r#"<c r="XFE4294967295" s="99"><v>1e999</v></c><c><v>1</v></c>"#,
                r#"<c t="s"><v>99</v></c>"#,
                r#"<c><f t="shared" si="4000000000" ref="A1:XFD1048576">A1</f></c>"#,
                "<c><c>",
            ] {
                drop(read(&with_raw_cell(before, row, cell, "")));
            }
        }
    }
}

#[test]
#[ignore = "needs LibreOffice"]
fn a_workbook_reads_the_same_once_libreoffice_has_saved_it() {
    let sandbox = Sandbox::new();
    let (_, mut rows) = exported(&Map::saying(&["a", "b", "c", "d", "e", "f", "g", "h"]), "ko");
    fill(&mut rows, 1, "'배고프다'\n=====");
    let (plain, struck) = (Format::new(), Format::new().set_font_strikethrough());
    let (mut sheet, mut draft) = (sheet_of(&rows, (0, 0)), sheet_of(&rows, (0, 0)));
    draft.set_hidden(true);
    sheet.set_row_hidden(1).unwrap();
    sheet.write_with_format(2, NEW_TEXT, "버림", &struck).unwrap();
    sheet.write_rich_string(3, NEW_TEXT, &[(&plain, "남김 "), (&struck, "버림")]).unwrap();
    sheet.write(4, NEW_TEXT, Formula::new("=NA()").set_result("#N/A")).unwrap();
    sheet.write_with_format(5, NEW_TEXT, 0.5, &Format::new().set_num_format_index(9)).unwrap();
    sheet.write(6, NEW_TEXT, 100).unwrap();
    sheet.merge_range(7, NEW_TEXT, 8, NEW_TEXT, "둘 다", &plain).unwrap();
    let file = saved([sheet, draft]);
    sandbox.write("edited.xlsx", &file);
    let profile = format!("-env:UserInstallation=file://{}", sandbox.path("profile").display());
    let convert = "--headless --convert-to xlsx --outdir saved edited.xlsx".split(' ');
    Run::of(sandbox.command("soffice").arg(profile).args(convert)).exits(0);

    let new_texts = |file: &[u8]| {
        let EditedFile { rows, faults, .. } = read(file).unwrap();
        (Vec::from_iter(rows.into_iter().map(|row| row.new)), faults)
    };
    let resaved = sandbox.read("saved/edited.xlsx");
    assert_eq!(new_texts(&resaved), new_texts(&file));
    assert_eq!(new_texts(&resaved).1.len(), 5);
    assert_eq!(remarks(&resaved), ["hidden-rows", "hidden-sheet"]);
}
