//! `.tbl` string tables.

use proptest::prelude::*;
use serde_json::json;

use crate::builder::{Charset, Map, Tbl, tbl};
use crate::sandbox::{Run, Sandbox, assert_matches_file, column, report, rules, seeded};

fn with_table(bytes: impl AsRef<[u8]>) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("stat_txt.tbl", bytes);
    sandbox
}

#[test]
fn an_entry_runs_to_the_next_offset_and_is_padded_as_eudplib_pads_it() {
    let stimpack = [b"\xC0\x00", &*Charset::Cp949.encode("전투 자극제")].concat();
    let entries = [&b"Marine\0*\0Ground"[..], b"", &stimpack, b"o\0Siege\0\0"];
    let table = with_table(tbl::of(&entries)).report("stat_txt.tbl");
    assert_eq!(
        table["table"],
        // 12 for the offsets, and then 20, 4, 20 and 16.
        json!({ "kind": "TBL", "section_bytes": 51, "slots": 4, "payload_bytes": 0, "padded_bytes": 72 })
    );
    assert_eq!(table["budget"]["used"], 51);
    assert_eq!(column(&table["entries"], "id"), json!([1, 3, 4]));
    assert_eq!(
        column(&table["entries"], "text"),
        json!(["Marine\0*\0Ground", "À\0전투 자극제", "o\0Siege"])
    );
    assert_eq!(table["diagnostics"], json!([]));
}

#[test]
fn the_report_leads_with_the_buffer_in_both_languages() {
    let sandbox = with_table(
        Tbl::stat_txt(Charset::Cp949, &["달빛 기사의 이름은 꽤나 길다, 정말 길다"], 40_000).bytes(),
    );
    let flags =
        ["--lang en", "--lang ko", "--budget --top 2 --lang en", "--budget --top 2 --lang ko"];
    let printed = flags.map(|flags| sandbox.run(&format!("stat_txt.tbl {flags}")).exits(0).out);
    assert_matches_file(&printed.join("\n"), "tests/suite/snapshots/tbl.txt");
    let table = sandbox.report("stat_txt.tbl");
    let padded = table["table"]["padded_bytes"].as_i64().unwrap();
    assert_eq!(table["budget"]["buffer_left"], 64_864 - padded);
}

#[test]
fn the_buffer_holds_exactly_its_size() {
    for (extra, findings) in [(0, 0), (1, 1)] {
        // Padded: 3,096 for the offsets, 4 for each empty entry, and 55,584 for this one.
        let strings = vec!["a".repeat(55_580 + extra)];
        let table = report(&Tbl { strings, entries: 1547, ..Tbl::default() }.bytes());
        assert_eq!(table["table"]["padded_bytes"], 64_864 + 4 * extra);
        assert_eq!(rules(&table).iter().filter(|it| *it == "stat-txt-overflow").count(), findings);
    }
}

#[test]
fn wrapped_offsets_are_an_error_whatever_the_target_and_no_advice_is_for_a_map() {
    let mut entries: Vec<_> = (0..1547).map(|id| format!("{id:>45}")).collect();
    entries[7] = entries[8].clone();
    let sandbox = with_table(tbl::of(&entries));
    sandbox.write("strlint.toml", "max-strings = 1024");
    let table = sandbox.report("stat_txt.tbl --target remastered");
    assert_eq!(rules(&table), ["wrapped-offsets", "str-overflow", "stat-txt-overflow"]);
    assert_eq!(table["diagnostics"][0]["string_ids"][0], 1359);
    assert_eq!(column(&table["entries"], "text"), json!(entries));
    for format in ["human", "concise"] {
        let run = sandbox.run(&format!("stat_txt.tbl --budget --format {format}")).exits(1);
        run.says("EUD Editor").omits("STRx").omits("strlint fix").omits("the map.");
    }
}

#[test]
fn utf8_that_the_game_reads_as_cp949_is_shown_both_ways_with_the_remedy() {
    let mut entries = ["달빛 기사", "처치", "깃발"].map(|it| Charset::Cp949.encode(it));
    entries[2] = "깃발".into();
    let sandbox = with_table(tbl::of(&entries));
    let table = sandbox.report("stat_txt.tbl");
    assert_eq!(column(&table["entries"], "text"), json!(["달빛 기사", "처치", "깃발"]));
    assert_eq!(table["diagnostics"][0]["string_ids"], json!([3]));
    sandbox
        .run("stat_txt.tbl")
        .exits(0)
        .says(r#""源껊컻" as CP949, "깃발" as UTF-8"#)
        .says("U+2009");
}

#[test]
fn diff_goes_by_number_since_the_game_does() {
    let sandbox = with_table(tbl::of(&["a", "b", "c", ""]));
    sandbox.write("new.tbl", tbl::of(&["b", "a", "", "dd"]));
    let diff = sandbox.run("diff stat_txt.tbl new.tbl --format json").exits(0).json();
    assert_eq!(diff["changed"].as_array().unwrap().len(), 2);
    assert_eq!(
        [column(&diff["added"], "id"), column(&diff["removed"], "id")],
        [json!([4]), json!([3])]
    );
    assert_eq!(diff["delta"], 1);
}

#[test]
fn commands_that_need_a_map_say_so() {
    let sandbox = with_table(tbl::of(&["a"]));
    sandbox.write("text.txt", "1\tb");
    for command in
        ["fix % -o new.tbl", "import % text.txt -o new.tbl", "export %", "fit % text.txt"]
    {
        sandbox.run(&command.replace('%', "stat_txt.tbl")).exits(2).says("edits only maps");
    }
    assert_eq!(sandbox.names(), ["stat_txt.tbl", "text.txt"]);
}

#[test]
fn what_is_no_table_gets_its_own_error() {
    let whole = Tbl::stat_txt(Charset::Utf8, &[], 9000).bytes();
    for (bytes, code) in [
        (&b"00=A\n01=B\n"[..], "not-a-table"),
        (&[0; 100], "not-a-table"),
        (b"\x02\0\x06\0\x01\0a\0", "not-a-table"),
        (b"", "empty"),
        (&whole[..100], "cut-short"),
        (&whole[..5000], "cut-short"),
        (&whole[..8999], "cut-short"),
    ] {
        let run = with_table(bytes).run("stat_txt.tbl --format json").exits(2);
        assert_eq!(run.json()["maps"][0]["error"]["code"], code);
    }
    // The content decides.
    assert_eq!(
        with_table(Map::saying(&["a"]).scx()).report("stat_txt.tbl")["table"]["kind"],
        "STR"
    );
}

#[test]
fn folders_and_hooks_take_a_table_only_when_asked() {
    let repository = Sandbox::repository();
    repository.stage("temp/stat_txt.tbl", Tbl::stat_txt(Charset::Cp949, &[], 70_000).bytes());
    repository.stage("rom/font.tbl", "00=A");
    let unnamed = [".", "--staged", "--force-exclude temp/stat_txt.tbl rom/font.tbl"];
    for arguments in unnamed {
        repository.run(arguments).exits(0).omits(".tbl");
    }
    repository.run("--staged temp/stat_txt.tbl").exits(1).says("wrapped-offsets");
    repository.stage("strlint.toml", "include = ['temp/*.tbl']");
    for arguments in unnamed {
        repository.run(arguments).exits(1).says("wrapped-offsets").omits("font");
    }
}

#[test]
fn git_shows_a_tables_history() {
    let repository = Sandbox::repository();
    for text in ["a", "abc"] {
        repository.stage(
            "stat_txt.tbl",
            Tbl { strings: vec!["x".into(), text.into()], entries: 1547, ..Tbl::default() }.bytes(),
        );
        Run::of(repository.command("git").args(["commit", "-m", text])).exits(0);
    }
    let log = repository.run("log stat_txt.tbl --format json").exits(0).json();
    assert_eq!(column(&log["commits"], "used"), json!([4647, 4645]));
    // Padded, it has 3,096 + 1,545 × 4 + 8 + 8 bytes.
    repository.run("log stat_txt.tbl").says("18,524 syllables left");
    repository.run("diff --base HEAD~1 stat_txt.tbl").exits(0).says("+2 bytes");
    repository
        .run("export --for-diff stat_txt.tbl")
        .exits(0)
        .says("string 2, unit 1 Terran Ghost: abc");
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn however_the_offsets_lie_the_rows_add_up_to_the_file(
        entries in prop::collection::vec(prop::collection::vec(prop::sample::select(&b"\0\0a\xB0\xEA"[..]), 0..6), 2..8),
        moves in prop::collection::vec((any::<prop::sample::Index>(), any::<prop::sample::Index>()), 0..3),
    ) {
        let (mut bytes, first) = (tbl::of(&entries), 2 * (entries.len() + 1));
        for (slot, to) in moves {
            bytes[4 + 2 * slot.index(entries.len() - 1)] = (first + to.index(bytes.len() - first)) as u8;
        }
        let budget = &report(&bytes)["budget"];
        let rows: Vec<usize> = serde_json::from_value(column(&budget["breakdown"], "bytes")).unwrap();
        prop_assert_eq!(&budget["used"], bytes.len());
        prop_assert_eq!(rows.iter().sum::<usize>(), bytes.len());
    }
}

#[test]
fn eud_editors_default_table_is_an_empty_one() {
    let sandbox = Sandbox::new();
    sandbox.write("custom_txt.tbl", [0, 0]);
    sandbox.run("custom_txt.tbl --budget").exits(0).says("0 strings");
    assert_eq!(sandbox.report("custom_txt.tbl")["budget"]["used"], 2);
    sandbox.write("half-saved.scx", [0, 0]);
    sandbox.run("half-saved.scx").exits(2);
}
