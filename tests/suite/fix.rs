//! `strlint fix`.

use md5::Digest;
use serde_json::{Value, json};
use strlint::budget::Step;

use crate::builder::archive::SCENARIO;
use crate::builder::sections::{header, put};
use crate::builder::{Archive, Charset, Line, Map, Member, Packing, Sections, Trigger, Use, story};
use crate::reader;
use crate::sandbox::{Sandbox, column, report};

fn fixed(file: &[u8], steps: &[Step]) -> Vec<u8> {
    crate::engine::fix(file, steps).unwrap().unwrap()
}

fn contains(bytes: &[u8], part: &[u8]) -> bool {
    bytes.windows(part.len()).any(|window| window == part)
}

#[test]
fn by_default_nothing_in_use_is_lost_and_ids_stay() {
    let lines = [
        Line::new(Use::None, "옛말"),
        Line::message("달빛"),
        Line::new(Use::Unit, "달빛"),
        Line::new(Use::Comment, "주석"),
    ];
    let mut before = Map::of(lines).sections();
    let file = fixed(&before.bytes(), &[]);
    let entries = &report(&file)["entries"];
    assert_eq!(
        (column(entries, "id"), column(entries, "text")),
        (json!([2, 4]), json!(["달빛", "주석"]))
    );

    put(before.body(b"UNIx"), 3192, &[2]);
    assert_eq!(Sections::parse(&file).without(b"STR ").0, before.without(b"STR ").0);
}

#[test]
fn dropped_text_is_gone_from_the_file() {
    let chk = Map::of([Line::new(Use::Comment, "the butler did it"), Line::message("달빛")]).chk();
    let file =
        Archive::holding([Member { packing: Packing::Stored, ..Member::new(SCENARIO, chk) }])
            .bytes();
    let release = fixed(&file, &[Step::Comments]);
    assert!(contains(&file, b"butler") && !contains(&release, b"butler"));
    assert_eq!(column(&report(&release)["entries"], "text"), json!(["달빛"]));
}

#[test]
fn conversion_keeps_and_lists_what_it_could_change() {
    let lines = [
        Line::message("달빛"),
        Line::message("달🌙"),
        Line::message("6000킬"),
        Line::new(Use::Sound, "달.wav"),
        Line { cut: 1, ..Line::message("달빛") },
    ];
    let sandbox = Sandbox::with_map(Map::of(lines).scx());
    let result =
        sandbox.run("fix map.scx -o new.scx --encoding cp949 --format json").exits(0).json();
    assert_eq!(
        column(&result["not_converted"], "reason"),
        json!(["not-in-cp949", "misread", "file-name", "guessed"])
    );
    assert_eq!(
        column(&sandbox.report("new.scx")["entries"], "encoding"),
        json!(["cp949", "utf-8", "utf-8", "utf-8", "utf-8"])
    );
}

#[test]
fn the_command_in_the_help_mends_a_wrapped_map_and_gives_a_strx_map_str() {
    let map = Map::filled(Charset::Utf8, 75_000);
    for (map, remark, copy, table) in [
        (map.clone(), "Mended the wrapped offsets", "map-strx.scx", "STRx"),
        (map.strx(), "keeps 1.16.1 from opening it", "release/map.scx", "STR"),
    ] {
        let sandbox = Sandbox::with_map(map.scx());
        let before = sandbox.report("map.scx");
        let command = before["diagnostics"][0]["command"].as_str().unwrap();
        sandbox.run(command.strip_prefix("strlint").unwrap()).exits(0).says(remark);
        let after = sandbox.report(copy);
        assert_eq!(after["table"]["kind"], table);
        assert_eq!(column(&after["entries"], "text"), column(&before["entries"], "text"));
    }
}

#[test]
fn a_result_that_would_not_fit_is_not_written() {
    let sandbox = Sandbox::with_map(Map::filled(Charset::Utf8, 75_000).strx().scx());
    sandbox
        .run("fix map.scx -o new.scx")
        .exits(1)
        .says("9,465 bytes over")
        .says("-o new.scx --target classic");
    sandbox.run("fix map.scx -o new.scx --encoding utf-8").exits(1).says("counted as UTF-8");
    sandbox.write("map.scx", Map::filled(Charset::Cp949, 75_000).strx().scx());
    sandbox.run("fix map.scx -o new.scx").exits(1).says("shorten the text by");
    assert_eq!(sandbox.names(), ["map.scx"]);
}

#[test]
fn other_members_keep_their_bytes_wherever_they_end_up() {
    let noise = |seed: u32| {
        (0..1200_u32).map(|at| (at.wrapping_mul(seed) >> 7) as u8 & 0xF0).collect::<Vec<_>>()
    };
    let sounds = [(false, false), (true, false), (true, true)].map(
        |(is_encrypted, key_depends_on_position)| {
            let name = format!("staredit\\wav\\{is_encrypted}{key_depends_on_position}.wav");
            Member {
                is_encrypted,
                key_depends_on_position,
                ..Member::new(&name, noise(name.len() as u32))
            }
        },
    );
    // The scenario shrinks by little, or by so much that even the last sound is moved and re-keyed.
    for map in [Map::saying(&["a"]), story::sample()] {
        let scenario = Member {
            is_encrypted: true,
            key_depends_on_position: true,
            ..Member::new(SCENARIO, map.chk())
        };
        let members = [scenario].into_iter().chain(sounds.clone());
        let file = fixed(&Archive { sector_shift: 0, ..Archive::holding(members) }.bytes(), &[]);
        for sound in &sounds {
            assert!(sound.is_stored_in(&file, 512), "{}", sound.name);
        }
    }
}

#[test]
fn attributes_stay_true() {
    let map = Map::of([Line::new(Use::None, "옛말"), Line::message("달빛")]);
    let attributes = |chk: &[u8]| {
        let header = [100, 1 | 4, crc32fast::hash(chk), 0].map(u32::to_le_bytes);
        [header.as_flattened(), &md5::Md5::digest(chk), &[0; 16]].concat()
    };
    let member =
        Member { packing: Packing::Stored, ..Member::new("(attributes)", attributes(&map.chk())) };
    let file = fixed(&Archive::holding([Member::new(SCENARIO, map.chk()), member]).bytes(), &[]);
    assert!(contains(&file, &attributes(&fixed(&map.chk(), &[]))));
}

#[test]
fn it_refuses_where_safety_cannot_be_shown() {
    let map = Map::saying(&["달빛"]);
    let edited = |name, edit: fn(&mut Vec<u8>)| {
        let mut sections = map.sections();
        edit(sections.body(name));
        sections.bytes()
    };
    let cases = [
        (Map { payload: 4800, ..map.clone() }.scx(), "compiled"),
        (Map { eud_trigger: true, ..map.clone() }.scx(), "eud-triggers"),
        (edited(b"STR ", |table| table[1] = 0xFF), "irregular-table"),
        (map.sections().with(b"STR ", [0]).bytes(), "several-tables"),
        ([map.chk(), header(b"JUMP", -8)].concat(), "stacked-sections"),
        (edited(b"SPRP", |section| section.push(0)), "unreadable-section"),
        (Archive { is_header_last: true, ..Archive::of(map.chk()) }.bytes(), "protected"),
        (
            Archive::holding([Member::new(SCENARIO, map.chk()), Member::new(SCENARIO, map.chk())])
                .bytes(),
            "protected",
        ),
    ];
    for (file, code) in cases {
        let sandbox = Sandbox::with_map(file);
        assert_eq!(
            sandbox.run("fix map.scx -o new.scx --format json").exits(2).json()["error"]["code"],
            code
        );
        assert_eq!(sandbox.names(), ["map.scx"]);
    }
}

#[test]
fn a_bare_copy_that_would_open_as_a_map_inside_it_is_refused() {
    let holding_a_map = |padding: usize| {
        let body = [vec![0; padding], Map::saying(&["다른 맵"]).scx()].concat();
        story::sample().sections().with(b"NOTE", body).bytes()
    };
    let inner_at = memchr::memmem::find(&fixed(&holding_a_map(0), &[]), b"MPQ\x1A").unwrap();
    let scenario = holding_a_map(inner_at.next_multiple_of(512) - inner_at);

    let sandbox = Sandbox::with_map(&scenario);
    let report = sandbox.run("fix map.scx -o new.scx --format json").exits(2).json();
    assert_eq!(report["error"]["code"], "holds-archive");
    assert_eq!(sandbox.names(), ["map.scx"]);
    // The advice holds.
    Sandbox::with_map(Archive::of(scenario).bytes()).run("fix map.scx -o new.scx").exits(0);
}

#[test]
fn no_file_is_overwritten_unasked_and_the_map_never() {
    let map = story::sample().scx();
    let sandbox = Sandbox::with_map(&map);
    std::fs::hard_link(sandbox.path("map.scx"), sandbox.path("hard.scx")).unwrap();
    #[cfg(unix)]
    std::os::unix::fs::symlink("map.scx", sandbox.path("soft.scx")).unwrap();
    for same in sandbox.names() {
        sandbox.run(&format!("fix map.scx -o ./{same} --force")).exits(2).says("the map itself");
    }
    sandbox.write("new.scx", "mine");
    sandbox.run("fix map.scx -o new.scx").exits(2).says("--force");
    sandbox.run("fix map.scx").exits(2).says("-o NEW.scx");
    assert_eq!(sandbox.read("new.scx"), b"mine");
    sandbox.run("fix map.scx -o new.scx --force").exits(0);
    assert_eq!((sandbox.read("map.scx"), sandbox.read("new.scx")), (map.clone(), fixed(&map, &[])));
}

#[cfg(unix)]
#[test]
fn a_write_that_is_cut_off_leaves_no_new_map() {
    let sandbox = Sandbox::with_map(story::sample().scx());
    let run = |script: &str| {
        sandbox.command("sh").args(["-c", script, crate::sandbox::STRLINT]).output().unwrap().status
    };
    let fix = r#"ulimit -c 0; ulimit -f 4; exec "$0" fix map.scx -o new.scx"#;
    // With the signal ignored, the size limit acts as a full disk; without, as a kill.
    assert_eq!(run(&format!("trap '' XFSZ; {fix}")).code(), Some(2));
    assert_eq!(sandbox.names(), ["map.scx"]);
    assert_eq!(run(fix).code(), None);
    assert!(!sandbox.path("new.scx").exists());
}

#[test]
fn a_dry_run_reports_the_same_and_the_configuration_converts_nothing() {
    let sandbox = Sandbox::with_map(story::sample().scx());
    sandbox.write("strlint.toml", "encoding = \"utf-8\"");
    let run = |flag: &str| {
        sandbox
            .run(&format!("fix map.scx -o new.scx --drop switches --format json {flag}"))
            .exits(1)
            .json()
    };
    let mut dry = run("--dry-run");
    assert_eq!(sandbox.names(), ["map.scx", "strlint.toml"]);
    assert_eq!(std::mem::replace(&mut dry["written"], Value::Bool(true)), false);
    // Only a file that has been written needs `--force` to be replaced.
    assert_eq!(dry.to_string(), run("").to_string().replace(" --force", ""));
    assert_eq!(column(&dry["steps"], "kind"), json!(["unused", "duplicates", "switches"]));
    let lint = sandbox.run("new.scx --format json").exits(1).json();
    assert_eq!(dry["left"], lint["maps"][0]["budget"]["left"]);
    assert_eq!(sandbox.report("new.scx")["entries"][0]["encoding"], "cp949");
}

#[test]
fn a_comment_behind_the_end_of_its_trigger_is_dropped_too() {
    let mut trigger = Trigger::new();
    trigger.push(0, 0);
    trigger.push(Trigger::COMMENT, 1);
    let file = Map::of([Line::new(Use::None, "secret")])
        .sections()
        .without(b"TRIG")
        .with(b"TRIG", trigger.bytes)
        .bytes();
    assert!(
        contains(&fixed(&file, &[]), b"secret")
            && !contains(&fixed(&file, &[Step::Comments]), b"secret")
    );
}

#[test]
fn an_id_that_points_into_text_that_stays_is_not_listed_as_removed() {
    let lines = [
        Line::message("달빛 등대"),
        Line { shares_from: Some(7), ..Line::new(Use::None, "") },
        Line::new(Use::None, "옛말"),
    ];
    let result =
        Sandbox::with_map(Map::of(lines).scx()).run("fix map.scx --dry-run --format json").json();
    assert_eq!(column(&result["removed"], "text"), json!(["옛말"]));
}

#[test]
fn for_remastered_a_result_that_does_not_fit_str_becomes_strx() {
    for (version, raised) in [(205, 206_u16), (63, 64)] {
        let map = Map { version: Some(version), ..story::sample() };
        let sandbox = Sandbox::with_map(map.chk());
        let run = sandbox.run("fix map.scx -o new.scx --encoding utf-8 --target remastered");
        run.exits(0).says("1.16.1 cannot open it");
        let copy = sandbox.read("new.scx");
        assert_eq!(report(&copy)["table"]["kind"], "STRx");
        assert_eq!(Sections::parse(&copy).body(b"VER "), &raised.to_le_bytes());
        assert_eq!(reader::messages(&copy), reader::messages(&map.chk()));

        let fits = sandbox.run("fix map.scx --dry-run --target remastered --format json").json();
        assert_eq!(fits["table"], "STR");
    }
    let original = Sandbox::with_map(Map { version: Some(59), ..story::sample() }.scx());
    let run =
        original.run("fix map.scx --dry-run --encoding utf-8 --target remastered --format json");
    assert_eq!(run.exits(2).json()["error"]["code"], "old-version");
}
