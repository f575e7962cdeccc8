//! A translator's way from one version of a map to the next, in each format.

use serde_json::{Value, json};
use strlint::edits::FileFormat;

use crate::builder::{Charset, Line, Map, Use, story};
use crate::placing::edited;
use crate::sandbox::{Run, Sandbox, column};
use crate::save::Save;
use crate::{reader, workbook};

const FORMATS: [&str; 3] = ["txt", "xlsx", "po"];
const FIRST: [&str; 5] = ["Hello", "Go \"north\"", "The gate is shut", "Farewell", "Hello"];
const KOREAN: [&str; 5] = ["안녕", "\"북쪽\"으로", "문이 닫혔다", "잘 가게", "또 보는군"];

/// Makes a folder with the first version as `v1.scx`, its translation as `ko.scx` and in each
/// format, and a second version as `map.scx`.
fn translated() -> Sandbox {
    let version = |texts: &[&str]| Map { actions_per_trigger: Some(3), ..Map::saying(texts) };
    let mut second = version(&[FIRST[0], FIRST[1], "The gate is open", FIRST[3], FIRST[4]]);
    second.strings.insert(0, Line::new(Use::Location, "Well"));
    second.strings.push(Line::new(Use::Title, "Quest"));
    let sandbox = Sandbox::with_map(second.chk());
    sandbox.write("v1.scx", version(&FIRST).chk());
    sandbox.write("ko.scx", version(&KOREAN).chk());
    for format in FORMATS {
        let run = sandbox.run(&format!("export v1.scx --from ko.scx -o ko.{format}"));
        run.exits(0).says("Edits carried: 5. To review: 0. New strings: 0.");
    }
    sandbox
}

fn import(sandbox: &Sandbox, arguments: &str) -> Run {
    sandbox.run(&format!("import {arguments} -o new.scx --force"))
}

fn shown(sandbox: &Sandbox) -> Vec<String> {
    reader::messages(&sandbox.read("new.scx"))
}

fn text(sandbox: &Sandbox, name: &str) -> String {
    String::from_utf8(sandbox.read(name)).unwrap()
}

const ALL_BUT_ONE: [&str; 5] = [KOREAN[0], KOREAN[1], "The gate is open", KOREAN[3], KOREAN[4]];

#[test]
fn a_conflict_is_shown_as_then_now_and_yours_and_can_be_skipped() {
    let sandbox = translated();
    for format in FORMATS {
        import(&sandbox, &format!("v1.scx ko.{format}")).exits(0);
        assert_eq!(shown(&sandbox), KOREAN);
        let run = import(&sandbox, &format!("map.scx ko.{format}")).exits(2);
        run.says("then: The gate is shut now: The gate is open yours: 문이 닫혔다")
            .says("--skip-conflicts");
        let result =
            import(&sandbox, &format!("map.scx ko.{format} --format json")).exits(2).json();
        assert_eq!(result["error"]["code"], "bad-edits");
        assert_eq!(column(&result["conflicts"], "reason"), json!(["changed"]));
        assert_eq!(shown(&sandbox), KOREAN);

        import(&sandbox, &format!("map.scx ko.{format} --skip-conflicts"))
            .exits(0)
            .says("yours: 문이 닫혔다");
        assert_eq!(shown(&sandbox), ALL_BUT_ONE);
    }
}

#[test]
fn an_edit_for_review_is_carried_from_any_format_to_any_and_is_not_applied() {
    let sandbox = translated();
    for (from, to) in FORMATS.into_iter().flat_map(|from| FORMATS.map(|to| (from, to))) {
        let run = sandbox.run(&format!("export map.scx --from ko.{from} -o next.{to} --force"));
        run.exits(0).says("Edits carried: 4. To review: 1. New strings: 2.");
        import(&sandbox, &format!("map.scx next.{to}")).exits(0).says("Marked for review");
        assert_eq!(shown(&sandbox), ALL_BUT_ONE);
        let again = sandbox.run(&format!("export map.scx --from next.{to}")).exits(0);
        again
            .says("# then: The gate is shut #? 4 문이 닫혔다")
            .says("To review: 1. New strings: 0.");
    }
    sandbox.run("export map.scx --from ko.po -o ko.po --force").exits(2);

    sandbox.write("next.po", text(&sandbox, "next.po").replace("#, fuzzy\n", ""));
    import(&sandbox, "map.scx next.po").exits(0);
    assert_eq!(shown(&sandbox), KOREAN);
    let mut rows = workbook::rows_of(&sandbox.read("next.xlsx"));
    rows.iter_mut()
        .flatten()
        .filter(|cell| **cell == *"review")
        .for_each(|cell| *cell = calamine::Data::Empty);
    workbook::import(&sandbox, &rows, (0, 0), |_| {}).exits(0);
    assert_eq!(shown(&sandbox), KOREAN);
}

#[test]
fn an_edit_whose_string_is_gone_is_kept_at_the_end_until_the_string_is_back() {
    let sandbox = translated();
    sandbox.write("other.scx", Map::saying(&["Farewell"]).chk());
    for format in FORMATS {
        let run = sandbox.run(&format!("export other.scx --from ko.{format} -o other.{format}"));
        run.exits(0).says("Edits carried: 1. To review: 4.");
        let back = sandbox.run(&format!("export v1.scx --from other.{format}")).exits(0);
        assert!(KOREAN.iter().all(|text| back.out.contains(text)), "{}", back.out);
    }
}

#[test]
fn a_deleted_line_is_not_taken_for_the_reworded_one_beside_it() {
    let version = |texts: &[&str]| Map::saying(texts).chk();
    let sandbox = Sandbox::with_map(version(&["a", "b", "c", "d"]));
    let exported = sandbox.run("export map.scx").out;
    sandbox.write("ko.txt", exported.replace("\tb", "\t나").replace("\tc", "\t다"));
    sandbox.write("map.scx", version(&["a", "B", "", "d"]));
    let result = import(&sandbox, "map.scx ko.txt --format json").exits(2).json();
    assert_eq!(column(&result["conflicts"], "now"), json!(["B", null]));
}

#[test]
fn a_translators_own_columns_and_comments_come_along() {
    let sandbox = translated();
    let mut rows = workbook::rows_of(&sandbox.read("ko.xlsx"));
    for (row, note) in [(0, "메모"), (2, "방향 확인"), (3, "어색함")] {
        rows[row].push(calamine::Data::String(note.to_owned()));
    }
    sandbox.write("noted.xlsx", workbook::saved([workbook::sheet_of(&rows, (0, 0))]));
    sandbox.run("export map.scx --from noted.xlsx -o next.xlsx").exits(0);
    let rows = workbook::rows_of(&sandbox.read("next.xlsx"));
    let columns = |row: &Vec<calamine::Data>| [3, 6, 9].map(|column| row[column].to_string());
    assert_eq!(
        Vec::from_iter(rows.iter().map(columns))[..5],
        [
            ["text", "strlint status", "메모"],
            ["Quest", "new", ""],
            ["Hello", "", ""],
            [FIRST[1], "", "방향 확인"],
            ["The gate is open", "review", "어색함"],
        ]
    );
    sandbox.run("export map.scx --from next.xlsx -o next.po").exits(0);
    assert!(text(&sandbox, "next.po").contains("# 메모: 방향 확인\n"));
}

/// Carries a file through these saves, and gives the last file's name.
fn carry_through(sandbox: &Sandbox, first: &str, saves: &[&str], format: &str) -> String {
    let mut file = first.to_owned();
    for (number, save) in saves.iter().enumerate() {
        sandbox.write("map.scx", Save::of(save).chk());
        let next = format!("{number}.{format}");
        sandbox.run(&format!("export map.scx --from {file} -o {next} --force")).exits(0);
        import(sandbox, &format!("map.scx {next}")).exits(0);
        file = next;
    }
    file
}

fn with_edits(sketch: &str) -> Sandbox {
    let ((save, new_texts), sandbox) = (edited(sketch), Sandbox::new());
    sandbox.write("ko.txt", save.export(&new_texts, FileFormat::Text));
    sandbox
}

#[test]
fn an_edit_for_review_outlives_its_string() {
    let sandbox = with_edits("10: Hi | Shut>닫혔다");
    for format in FORMATS {
        let last =
            carry_through(&sandbox, "ko.txt", &["10: Hi | Open", "10: Hi", "20: Hi"], format);
        let run = sandbox.run(&format!("export map.scx --from {last}")).exits(0);
        run.says("no longer in the map").says("# then: Shut #? 2 닫혔다");
    }
}

#[test]
fn a_workbook_that_strlint_0_1_carried_past_its_string_opens() {
    let sandbox = Sandbox::with_map(Save::of("10: Hi").chk());
    sandbox.write("old.xlsx", include_bytes!("samples/lost-review-0.1.xlsx"));
    sandbox.run("export map.scx --from old.xlsx").exits(0).says("# then: Shut #? 0 닫혔다");
}

#[test]
fn each_text_stands_only_once_for_review() {
    let sandbox = with_edits("0: Yes>예; 0: Yes>예; 0: Yes>그래; 0: Yes>예; 0: Yes>그래");
    for format in FORMATS {
        let last =
            carry_through(&sandbox, "ko.txt", &["0: Yes", "1: Yes", "2: Hi", "3: Yes"], format);
        let run = sandbox.run(&format!("export map.scx --from {last}")).exits(0);
        assert_eq!([run.times(" 예 "), run.times(" 그래 ")], [1, 1], "{}", run.out);
    }
}

#[test]
fn a_note_follows_a_reworded_line_and_outlives_a_deleted_one() {
    let sandbox = with_edits("10: Hi | Shut | Bye; 20: Ho");
    let noted = text(&sandbox, "ko.txt")
        .replace("2\tShut", "# which gate?\n2\tShut")
        .replace("4\tHo", "# a laugh\n4\tHo");
    sandbox.write("ko.txt", noted);
    for format in FORMATS {
        let last = carry_through(
            &sandbox,
            "ko.txt",
            &["10: Hi | Open | Bye", "11: Hi | Open | Bye"],
            format,
        );
        let run = sandbox.run(&format!("export map.scx --from {last}")).exits(0);
        run.says("# note: which gate? # trigger 1 (P1), action 2")
            .says("# note: a laugh # no longer in the map");
    }
}

#[test]
fn an_edit_for_review_stands_only_beside_a_string_of_its_kind() {
    let sandbox = with_edits("unit 0: Guard>경비병; unit 1: Guard>문지기");
    sandbox.write("map.scx", Save::of("unit 5: Guard; unit 6: Guard; 10: #Guard").chk());
    let run = sandbox.run("export map.scx --from ko.txt --in-game").exits(0);
    run.says("#? 1 경비병").says("#? 1 문지기").says("[new] unit 6").omits("Comment");
}

#[test]
fn po_without_its_comments_goes_into_its_own_save_with_unused_strings() {
    let lines = [(Use::Message, "Hi"), (Use::None, "Old"), (Use::None, "Hi")];
    let sandbox =
        Sandbox::with_map(Map::of(lines.map(|(usage, text)| Line::new(usage, text))).chk());
    sandbox.run("export map.scx -o map.po").exits(0);
    let po = text(&sandbox, "map.po").replace("msgstr \"\"\n\n", "msgstr \"안녕\"\n\n") + "\n";
    let po = po.replace("msgstr \"\"\n\n", "msgstr \"끝\"\n");
    sandbox.write(
        "bare.po",
        String::from_iter(po.split_inclusive('\n').filter(|it| !it.starts_with('#'))),
    );
    import(&sandbox, "map.scx bare.po").exits(0).says("3 strings");
    assert_eq!(shown(&sandbox), ["안녕"]);
}

#[test]
fn only_triggers_that_are_equal_but_for_their_text_are_paired() {
    let sandbox = translated();
    let shorter = Map { actions_per_trigger: Some(3), ..Map::saying(&KOREAN[..4]) };
    sandbox.write("ko.scx", Map { encoding: Charset::Cp949, ..shorter }.scx());
    let run = sandbox.run("export v1.scx --from ko.scx").exits(0);
    run.says("Edits carried: 3")
        .says("Left without their edited text: 1 trigger")
        .says("3 문이 닫혔다")
        .says("4 Farewell");
}

#[test]
fn one_map_of_a_campaign_fills_in_another() {
    let names = |names: &[&str]| Map::of(names.iter().map(|&it| Line::new(Use::Unit, it))).chk();
    let sandbox = Sandbox::with_map(names(&["Captain", "Boatman"]));
    sandbox.write("second.scx", names(&["", "Wolf", "Captain"]));
    let exported = sandbox.run("export map.scx").out;
    sandbox.write(
        "first.txt",
        exported.replace("\tCaptain", "\t선장").replace("\tBoatman", "\t뱃사공"),
    );
    import(&sandbox, "second.scx first.txt --skip-conflicts").exits(0);
    assert_eq!(column(&sandbox.report("new.scx")["entries"], "text"), json!(["Wolf", "선장"]));
}

#[test]
fn in_game_leaves_out_what_no_player_sees() {
    let uses = [Use::Title, Use::Comment, Use::Message, Use::Location, Use::Sound, Use::None];
    let sandbox = Sandbox::with_map(Map::of(uses.map(|it| Line::new(it, format!("{it:?}")))).chk());
    let out = sandbox.run("export map.scx --in-game").exits(0).out;
    assert_eq!(
        Vec::from_iter(out.lines().filter(|line| line.contains('\t'))),
        ["1\tTitle", "3\tMessage"]
    );
    sandbox.write("seen.txt", out);
    sandbox.run("export map.scx --from seen.txt").exits(0).says("New strings: 0");
}

#[test]
fn the_forecast_comes_with_the_twentieth_edit_and_is_what_the_whole_comes_to() {
    let english = |number: usize| format!("{number:03} {}", "x".repeat(56));
    let sandbox = Sandbox::with_map(Map::of((1..=730).map(|it| Line::message(english(it)))).chk());
    let import = |count: usize, flags: &str| {
        let line = |number| format!("{number}\t{number:03} {}\n", "가".repeat(30));
        sandbox.write("ko.txt", String::from_iter((1..=count).map(line)));
        sandbox.run(&format!("import map.scx ko.txt --by-id --dry-run {flags}"))
    };
    let result = |count| import(count, "--format json").json();
    assert_eq!([&result(19)["forecast"], &result(730)["forecast"]], [&Value::Null; 2]);
    assert_eq!(
        result(20)["forecast"],
        json!({ "edited": 20, "total": 730, "used": result(730)["after"] })
    );
    import(214, "").says("214 of 730 strings done; at this rate 71,400 bytes as UTF-8, which is 5,900 bytes over; as CP949 it fits.");
}

#[test]
fn a_mark_empties_a_string_and_a_bad_entry_is_named_by_its_line() {
    let sandbox = translated();
    let po = text(&sandbox, "ko.po");
    sandbox.write(
        "edited.po",
        po.replace("잘 가게", "<empty>").replace("문이 닫혔다", "").replace("안녕", r"\\<empty>"),
    );
    import(&sandbox, "v1.scx edited.po").exits(0);
    assert_eq!(shown(&sandbox), ["<empty>", KOREAN[1], FIRST[2], "", KOREAN[4]]);

    let line = po.lines().position(|line| line.contains("잘 가게")).unwrap() + 1;
    for (typed, words) in [("잘 \"가게", "quotes do not match"), ("잘<00>", "It holds a NUL")] {
        sandbox.write("edited.po", po.replace("잘 가게", typed));
        import(&sandbox, "v1.scx edited.po").exits(2).says(&format!("line {line}: ")).says(words);
    }
}

#[test]
fn po_reads_the_same_however_it_is_saved() {
    let sandbox = translated();
    let po = text(&sandbox, "ko.po");
    let without_comments =
        String::from_iter(po.split_inclusive('\n').filter(|it| !it.starts_with('#')));
    let utf16 = format!("\u{FEFF}{po}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for saved in [
        format!("\u{FEFF}{}", po.replace('\n', "\r\n")).into_bytes(),
        utf16,
        without_comments.into(),
    ] {
        sandbox.write("saved.po", saved);
        import(&sandbox, "v1.scx saved.po").exits(0);
        assert_eq!(shown(&sandbox), KOREAN);
    }
}

#[test]
#[ignore = "needs gettext"]
fn po_passes_through_gettext() {
    let sandbox = translated();
    let tool = |command: &str| {
        let mut words = command.split(' ');
        Run::of(sandbox.command(words.next().unwrap()).args(words)).exits(0)
    };
    sandbox.write("story.scx", story::sample().scx());
    sandbox.run("export story.scx --from ko.po -o story.po").exits(0);
    sandbox.run("export map.scx -o map.pot").exits(0);
    for command in [
        "msgfmt --check story.po",
        "msgfmt --check ko.po",
        "msgmerge ko.po map.pot -o merged.po",
        "msgcat --sort-output --width=20 merged.po -o sorted.po",
        "msgmerge --no-fuzzy-matching ko.po map.pot -o obsolete.po",
    ] {
        tool(command);
    }
    assert!(text(&sandbox, "obsolete.po").contains("#~ msgid"));
    for file in ["merged.po", "sorted.po", "obsolete.po"] {
        import(&sandbox, &format!("map.scx {file}")).exits(0);
        assert_eq!(shown(&sandbox), ALL_BUT_ONE, "{file}");
    }
}
