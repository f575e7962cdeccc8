//! `strlint export` and `import`, by way of the text format.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use serde_json::json;

use crate::builder::{Archive, Charset, Line, Map, Member, Use, story};
use crate::reader;
use crate::sandbox::{Run, Sandbox, assert_matches_file, column, seeded};

fn village() -> Map {
    let lines = [
        Line::new(Use::Location, "우물"),
        Line::message("\x07약초꾼\x04: 조심하게.\r\n돌아오게.  "),
        Line::new(Use::Title, "달빛 <04> ##[x]"),
        Line::new(Use::Sound, r"sound\terran\new.wav"),
        Line::message("잘 가게"),
    ];
    Map { encoding: Charset::Cp949, ..Map::of(lines) }
}

/// As the first release of the format wrote it. Every later one must read it.
const VERSION_1: &str = "\
# strlint text 1
# map: map.scx
# table: fc888ae4b93a1115
# Change the text behind a number and its tab. <04> is a colour, \\r\\n a line break, <20> a last space.

# map title
3\t달빛 \\<04> #<23>[x]

# trigger 1 (P1), action 1 Display Text Message
2\t<07>약초꾼<04>: 조심하게.\\r\\n돌아오게. <20>
# trigger 1 (P1), action 2 Play WAV and 1 more (a file name: leave it)
4\tsound\\\\terran\\\\new.wav
# trigger 1 (P1), action 3 Display Text Message
5\t잘 가게

# location 1
1\t우물
";

/// The anchors are part of the format too, since files in use hold them. These are strlint 0.1's.
const VERSION_2: &str = include_str!("samples/text-2.txt");
const WITH_KINDS: &str = include_str!("samples/text-2-with-kinds.txt");
const PRESENT: &str = include_str!("samples/text-2-with-scope.txt");

fn import(sandbox: &Sandbox, file: impl AsRef<[u8]>, flags: &str) -> Run {
    sandbox.write("edits.txt", file);
    sandbox.run(&format!("import map.scx edits.txt -o new.scx --force --by-id {flags}"))
}

fn edited_ids(file: impl AsRef<[u8]>) -> serde_json::Value {
    column(
        &import(&Sandbox::with_map(village().scx()), file, "--format json").exits(0).json()["edited"],
        "id",
    )
}

#[test]
fn the_text_comes_out_in_the_order_of_its_uses_and_goes_back_unchanged() {
    let sandbox = Sandbox::with_map(village().scx());
    assert_matches_file(
        &sandbox.run("export map.scx").exits(0).out,
        "tests/suite/samples/text-2-with-scope.txt",
    );
    for file in [VERSION_1, VERSION_2, WITH_KINDS, PRESENT] {
        import(&sandbox, file, "").exits(0).says("The file changes no string");
        assert_eq!(
            sandbox.read("new.scx"),
            crate::engine::fix(&village().scx(), &[]).unwrap().unwrap()
        );
    }

    std::fs::create_dir(sandbox.path("text")).unwrap();
    let run = sandbox.run("export map.scx -o text/a.txt").exits(0);
    run.says("strlint import map.scx text/a.txt -o release/map-a.scx --remember");
    assert_eq!(sandbox.read("text/a.txt"), PRESENT.replace("map: ", "map: ../").as_bytes());
}

#[test]
fn an_edit_is_reported_with_its_cost_and_reaches_no_other_id() {
    let ending = Line { shares_from: Some(7), ..Line::default() };
    let map = Map::of([Line { also: Some(Use::Message), ..Line::message("달빛 등대") }, ending]);
    let sandbox = Sandbox::with_map(map.chk());
    import(&sandbox, "1\t별빛 등대로", "")
        .exits(0)
        .says("+3 1 trigger 1 and 1 more - 달빛 등대 + 별빛 등대로");
    assert_eq!(reader::messages(&sandbox.read("new.scx")), ["별빛 등대로", "별빛 등대로", "등대"]);
    let result = import(&sandbox, "2\t", "--format json").exits(0).json();
    assert_eq!(result["edited"], json!([{"id": 2, "old": "등대", "new": "", "delta": 0}]));
    assert_eq!(reader::messages(&sandbox.read("new.scx")), ["달빛 등대", "달빛 등대", ""]);
    assert_eq!(sandbox.read("map.scx"), map.chk());
}

#[test]
fn new_text_takes_the_maps_encoding_where_remastered_reads_it_so() {
    let (sandbox, edits) = (Sandbox::with_map(village().scx()), "2\t새 대사\n3\t달🌙\n5\t6000킬");
    let result = import(&sandbox, edits, "--format json").exits(0).json();
    assert_eq!(column(&result["not_converted"], "reason"), json!(["not-in-cp949", "misread"]));
    let encodings = || column(&sandbox.report("new.scx")["entries"], "encoding");
    assert_eq!(encodings(), json!(["cp949", "cp949", "utf-8", "ascii", "utf-8"]));
    import(&sandbox, edits, "--encoding utf-8").exits(0);
    assert_eq!(encodings(), json!(["utf-8", "utf-8", "utf-8", "ascii", "utf-8"]));
    import(&sandbox, "2\t\\x07안녕", "")
        .exits(0)
        .says("players see `\\x07` as it is; write `<07>`");
}

#[test]
fn the_file_reads_the_same_however_it_is_saved() {
    let sandbox = Sandbox::with_map(village().scx());
    import(&sandbox, "5\t\u{1103}\u{1161}\u{11AF}\t", "").exits(0);
    assert_eq!(sandbox.report("new.scx")["entries"][4]["text"], "달");

    let utf16 = |text: String| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    for edited in [VERSION_1, VERSION_2].map(|file| file.replace("잘 가게", "또 오게")) {
        let each_line = |change: fn(&str) -> String| edited.lines().map(change).collect::<String>();
        for saved in [
            format!("\u{FEFF}{edited}").into(),
            utf16(format!("\u{FEFF}{}", edited.replace('\n', "\r\n"))),
            each_line(|line| format!("{}\n\n", line.trim_end())).into(),
            each_line(|line| format!(" {line}  \r")).into(),
            edited.replace("우물", "\u{110B}\u{116E}\u{1106}\u{116E}\u{11AF}").into(),
        ] {
            assert_eq!(edited_ids(saved), json!([5]));
        }
    }
}

#[test]
fn a_file_that_a_shell_has_garbled_is_refused() {
    let sandbox = Sandbox::with_map(village().scx());
    let as_ascii = |file: &str| file.replace(|it: char| !it.is_ascii(), "?");
    let misread = |file: &str, page: &'static encoding_rs::Encoding| {
        page.decode(file.as_bytes()).0.replace('\u{FFFD}', "?")
    };
    for file in [VERSION_1, VERSION_2] {
        for garbled in [
            as_ascii(file),
            misread(file, encoding_rs::EUC_KR),
            misread(file, encoding_rs::WINDOWS_1252),
        ] {
            let result = import(&sandbox, &garbled, "--format json").exits(2).json();
            assert_eq!(result["error"]["code"], "garbled-text", "{garbled}");
        }
        let in_english = file.replace("잘 가게", "Leaving?").replace("우물", "Well?");
        assert_eq!(edited_ids(in_english), json!([1, 5]));
    }
}

#[test]
fn every_line_that_cannot_be_used_is_named_in_one_run() {
    let sandbox = Sandbox::with_map(village().scx());
    let file = "2\t하나\n이어지는 줄\n2\t둘\n77\t셋\n3\t넷<00>\n4\tother.wav\n5\t다섯\t여섯\n1\t\0";
    let run = import(&sandbox, file, "").exits(2).says("edits.txt").says("7 places");
    run.says("line 2: It does not start with a number and a tab")
        .says("line 3: The same string is given in line 1")
        .says("line 4: The map has no string 77")
        .says("line 5: It holds a NUL")
        .says("line 6: It changes a file name")
        .says("line 7: It has a second tab")
        .says("line 8: It holds a NUL");
    import(&sandbox, file, "--lang ko").says("3번째 줄: 같은 스트링이 1번째 줄에도");
    let result = import(&sandbox, file, "--format json").exits(2).json();
    assert!(
        result["error"]["message"].as_str().unwrap().contains("line 8")
            && result["edited"] == json!([])
    );
    assert_eq!(sandbox.names(), ["edits.txt", "map.scx"]);
}

#[test]
fn a_file_that_could_be_misapplied_is_refused() {
    let sandbox = Sandbox::with_map(village().scx());
    let code = |file: &[u8], flags: &str| {
        import(&sandbox, file, &format!("--format json {flags}")).exits(2).json()["error"]["code"]
            .take()
    };
    assert_eq!(code(VERSION_1.replace("text 1", "text 3").as_bytes(), ""), "newer-text");
    assert_eq!(code(VERSION_1.as_bytes(), "--codepage gbk"), "other-codepage");
    assert_eq!(code(&Charset::Cp949.encode(VERSION_1), ""), "text-encoding");
    assert_eq!(code(b"id,place,bytes,text,new text\n1,,4,a,b", ""), "not-xlsx");
    assert_eq!(
        code("제목\n번호\t위치\t바이트\t텍스트\t새 텍스트\n1\t\t4\ta\tb".as_bytes(), ""),
        "not-xlsx"
    );
    assert_eq!(code(b"", ""), "not-exported");

    let mut renumbered = village();
    renumbered.strings.swap(1, 4);
    sandbox.write("map.scx", renumbered.scx());
    assert_eq!(code(VERSION_1.as_bytes(), ""), "stale-text");
    assert_eq!(
        code(VERSION_1.replace("# table", "# was").as_bytes(), "--skip-conflicts"),
        "stale-text"
    );

    std::fs::File::create(sandbox.path("huge.txt")).unwrap().set_len(65 << 20).unwrap();
    sandbox
        .run("import map.scx huge.txt --dry-run")
        .exits(2)
        .says("limit on size of an edited file");
}

#[test]
fn a_bare_file_is_refused_until_the_maker_vouches_for_its_ids() {
    let sandbox = Sandbox::with_map(village().scx());
    sandbox.write("bare.txt", "5\tGoodbye\n1\tWell");
    for flags in ["", "--skip-conflicts"] {
        let run = sandbox.run(&format!("import map.scx bare.txt -o new.scx {flags}")).exits(2);
        run.says("line 1 would replace string 5: 잘 가게 → Goodbye").says("add `--by-id`");
    }
    let run = sandbox.run("import map.scx bare.txt -o new.scx --format json");
    assert_eq!(run.json()["error"]["code"], "stale-text");
    sandbox.run("export map.scx --from bare.txt").says("#? 5 Goodbye").says("To review: 2");
    sandbox.run("export map.scx --from bare.txt --by-id").says("Edits carried: 2. To review: 0");
    sandbox.run("import map.scx bare.txt -o new.scx --by-id").exits(0).says("+ Goodbye");
}

#[test]
fn a_header_without_lines_has_no_ids_to_doubt() {
    let sandbox = Sandbox::with_map(village().scx());
    sandbox.write("empty.txt", "# strlint text 2\n# map: map.scx\n");
    sandbox.run("import map.scx empty.txt --dry-run").exits(0).says("changes no string");
}

#[test]
fn a_name_that_a_stray_play_wav_points_at_can_be_edited() {
    let named = |text| Line { also: Some(Use::Sound), ..Line::new(Use::Unit, text) };
    let map = Map::of([
        named("Guard"),
        named("bell.wav"),
        named(r"sound\x.wav"),
        Line::new(Use::Sound, "lost.wav"),
    ]);
    let mut archive = Archive::of(map.chk());
    archive.members.push(Member::new("BELL.wav", b"RIFF".to_vec()));
    for file in [archive.bytes(), map.chk()] {
        let sandbox = Sandbox::with_map(file);
        import(&sandbox, "1\t경비병", "").exits(0);
        assert_eq!(sandbox.report("new.scx")["entries"][0]["text"], "경비병");
        assert_eq!(
            import(&sandbox, "2\ta\n3\tb\n4\tc", "").exits(2).times("changes a file name"),
            3
        );
    }
}

#[test]
fn over_the_limit_nothing_is_written_and_the_costliest_edits_are_named() {
    let sandbox = Sandbox::with_map(Map { slots: Some(0), ..village() }.scx());
    let edits = format!("2\t{}\n5\t{}", "가".repeat(3000), "나".repeat(30_000));
    let run = import(&sandbox, edits, "").exits(1).says("522 bytes over");
    run.says("Changed, costliest first: 2 strings bytes id used by text +59,993 5 ")
        .omits("strlint export");
    assert_eq!(sandbox.names(), ["edits.txt", "map.scx"]);
    sandbox
        .run("import map.scx edits.txt --by-id -o new.scx --target remastered")
        .exits(0)
        .says("1.16.1 cannot open it");
}

#[test]
fn a_failed_imports_command_stands_under_its_help() {
    let sandbox = Sandbox::with_map(village().scx());
    let out = import(&sandbox, format!("5\t{}", "가".repeat(32_000)), "").exits(1).out;
    let indent = |start| out.lines().find_map(|line| line.find(start)).expect(&out);
    assert_eq!([indent("strlint import"), indent("Or, if the map")], [4, 2], "{out}");
}

#[test]
fn the_commands_in_the_help_lead_from_an_overflow_to_a_map_that_fits() {
    let sandbox = Sandbox::with_map(Map::filled(Charset::Cp949, 70_000).strx().scx());
    let out = sandbox.run("map.scx").exits(1).out.replace(".xlsx", ".txt");
    let commands: Vec<_> = out
        .lines()
        .filter_map(|line| line.strip_prefix("    ")?.trim_start().strip_prefix("strlint "))
        .collect();
    sandbox.run(commands[0]).exits(0);
    let text = String::from_utf8(sandbox.read("map.txt")).unwrap();
    sandbox.write(
        "map.txt",
        text.replace("날이 밝으면 같이 가 보자.", "").replace("믿기 어렵겠지만 정말이야.", ""),
    );
    sandbox.run(commands[1]).exits(0);
    sandbox.run("map.scx").exits(0);
}

#[test]
fn no_edited_file_and_no_map_is_overwritten() {
    let sandbox = Sandbox::with_map(village().scx());
    sandbox.write("edits.txt", "5\t번역");
    sandbox.run("export map.scx -o edits.txt").exits(2).says("--force");
    sandbox.run("import map.scx edits.txt -o edits.txt --force").exits(2).says("take the place of");
    sandbox.run("import map.scx edits.txt -o map.scx --force").exits(2).says("the map itself");
    sandbox.run("export map.scx -o map.scx --force").exits(2).says("take the place of a map");
    sandbox.run("export map.scx -o text.csv").exits(2).says("Excel workbook (.xlsx)");
    assert_eq!(
        (sandbox.read("edits.txt"), sandbox.read("map.scx")),
        ("5\t번역".into(), village().scx())
    );
    sandbox.run("export map.scx -o edits.txt --force").exits(0);
}

#[test]
fn a_map_that_cannot_be_written_is_exported_with_a_warning() {
    let sandbox = Sandbox::with_map(Map { payload: 4800, ..village() }.scx());
    let run = sandbox.run("export map.scx").exits(0).says("strlint cannot put edits back");
    assert!(run.out.contains("\n5\t잘 가게\n") && !run.out.contains("warning"));
    assert_eq!(
        import(&sandbox, VERSION_1, "--format json").exits(2).json()["error"]["code"],
        "compiled"
    );
}

/// Written apart from strlint's notation, and more heavily.
fn typed(text: &str) -> String {
    let code = |c: char| if c.is_ascii() { format!("<{:02X}>", c as u8) } else { c.to_string() };
    text.chars().map(code).collect()
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn random_edits_change_just_their_strings(
        shares in prop::collection::vec(prop::option::weighted(0.3, select(&[0, 1][..])), 1..12),
        encoding in select(&[Charset::Utf8, Charset::Cp949][..]),
        edits in prop::collection::vec((any::<Index>(), r"(달빛|6000킬|🌙|é|\r\n|<04>|\\n|[\x01-\x7F]){0,4}"), 0..6),
    ) {
        let line = |(number, shares_from): (usize, Option<usize>)| Line {
            shares_from: shares_from.filter(|_| number > 0),
            ..Line::message(story::line(number % 4))
        };
        let map = Map { encoding, ..Map::of(shares.into_iter().enumerate().map(line)) }.chk();
        let mut meant = reader::messages(&map);
        let edits = edits.into_iter().map(|(which, text)| (which.index(meant.len()), text));
        let mut file = String::from("# strlint text 1\n");
        for (index, text) in edits.collect::<std::collections::BTreeMap<_, _>>() {
            file += &format!("{}\t{}\n", index + 1, typed(&text));
            meant[index] = text;
        }
        let copy = crate::engine::import(&map, file.as_bytes()).unwrap().unwrap();
        prop_assert_eq!(reader::messages(&copy), meant);
    }
}
