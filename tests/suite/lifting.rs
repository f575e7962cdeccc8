//! `fix --strx`, and the advice that keeps a source with STR from being saved past its limit.

use proptest::prelude::*;
use serde_json::{Value, json};

use crate::app::Page;
use crate::builder::{Archive, Charset, Line, Map, Member, Sections, Use, story};
use crate::releases::{CLASSIC, project_with};
use crate::sandbox::{Sandbox, column, report, rules, seeded};

const LIFT: &str = "strlint fix map.scx -o map-strx.scx --strx";

/// Its STR is 99% full, and its release for 1.16.1 has room.
fn full() -> Map {
    Map::filled(Charset::Utf8, 65_000)
}

/// It is 64% full, and passes the limit by 16,517 bytes once its strings no longer share any.
pub fn sharing() -> Map {
    let shared = Line { shares_from: Some(1), ..Line::default() };
    Map::of([Line::message("a".repeat(40_000)), shared])
}

fn without_vcod(map: Map) -> Map {
    Map { without: vec!["VCOD".to_owned()], ..map }
}

fn lift_and_replace(sandbox: &Sandbox) {
    sandbox.run(LIFT.strip_prefix("strlint").unwrap()).exits(0).says("put the copy in its place");
    std::fs::rename(sandbox.path("map-strx.scx"), sandbox.path("map.scx")).unwrap();
}

fn line() -> impl Strategy<Value = Line> {
    let uses = [Use::Message, Use::Unit, Use::Location, Use::Comment, Use::Sound, Use::None];
    let texts = ["", "달빛", "달빛", "moon\r\nsea", "😀"];
    let form = (prop::option::weighted(0.2, 0..3_usize), 0..3_usize, any::<bool>());
    (prop::sample::select(uses.to_vec()), prop::sample::select(texts.to_vec()), form).prop_map(
        |(usage, text, (shares_from, gap, is_cp949))| Line {
            shares_from,
            gap,
            encoding: is_cp949.then_some(Charset::Cp949),
            ..Line::new(usage, text)
        },
    )
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, ..seeded() })]

    #[test]
    fn the_copy_differs_in_nothing_but_its_table_and_its_version(
        strings in prop::collection::vec(line(), 0..12),
        slots in prop::option::of(0..20_usize),
        is_strx in any::<bool>(),
    ) {
        let map = Map { slots, ..Map::of(strings) };
        let map = if is_strx { map.strx() } else { map };
        let sandbox = Sandbox::with_map(map.chk());
        sandbox.run("fix map.scx -o new.chk --strx").exits(0);

        let (before, after) = (report(&map.chk()), report(&sandbox.read("new.chk")));
        for key in ["id", "text", "encoding", "bytes", "uses"] {
            prop_assert_eq!(column(&before["entries"], key), column(&after["entries"], key));
        }
        prop_assert_eq!(&before["table"]["slots"], &after["table"]["slots"]);
        let mut copy = Sections::parse(&sandbox.read("new.chk"));
        prop_assert_eq!(&*copy.body(b"VER "), &206_u16.to_le_bytes());
        let rest = |sections: Sections| sections.without(b"VER ").without(b"STRx").bytes();
        prop_assert!(rest(copy) == rest(map.sections().without(b"STR ")));
    }
}

#[test]
fn the_copy_keeps_the_sounds_and_says_no_limit() {
    let mut archive = Archive::of(story::sample().chk());
    let sound = Member::new("tide.wav", *b"RIFF and the rest of the tide");
    archive.members.push(sound.clone());
    let sandbox = Sandbox::with_map(archive.bytes());
    let run = sandbox.run("fix map.scx -o new.scx --strx").exits(0);
    run.says("54,240 → 54,240 bytes, STRx and version 206, no limit").omits("does not fit");
    assert!(sound.is_stored_in(&sandbox.read("new.scx"), 4096));
    sandbox.run("fix map.scx --strx --dry-run").exits(0).omits("in its place");
    let next = sandbox.run("fix map.scx -o other.scx --strx --format json").json()["next"].take();
    assert_eq!([&next["action"], &next["commands"]], [&json!("strx"), &json!([])]);
}

#[test]
fn it_takes_no_step_and_no_other_target_and_is_no_release() {
    let sandbox = Sandbox::with_map(full().scx());
    for flags in
        ["--drop comments", "--remember", "--encoding cp949", "--target classic", "--target str"]
    {
        let run = sandbox.run(&format!("fix map.scx -o new.scx --strx {flags} --format json"));
        assert_eq!(run.exits(2).json()["error"]["code"], "usage", "{flags}");
    }
    sandbox.run("--encoding utf-8 fix map.scx -o new.scx --strx").exits(2);
    sandbox.run("fix map.scx -o map.scx --strx --force").exits(2);
    assert_eq!(sandbox.names(), ["map.scx"]);
    sandbox.run("fix map.scx -o new.scx --strx --target remastered").exits(0);
}

#[test]
fn what_the_configuration_asks_of_releases_does_not_touch_it() {
    let config = "target = 'classic'\nbudget = 100\nrules.near-limit = 'error'";
    let sandbox = project_with(config, Map { tiles: vec![(0, 0, 26_640)], ..full() }.scx());
    let before = sandbox.report("map.scx");
    lift_and_replace(&sandbox);
    let after = sandbox.report("map.scx");
    assert_eq!(after["table"]["kind"], "STRx");
    assert_eq!(column(&before["entries"], "encoding"), column(&after["entries"], "encoding"));
}

#[test]
fn import_takes_it_too() {
    let sandbox = Sandbox::with_map(Map::saying(&["moon", "moon", "sea"]).scx());
    sandbox.write("a.txt", "3\t바다\n");
    sandbox.run("import map.scx a.txt --by-id -o new.scx --strx").exits(0);
    let new = sandbox.report("new.scx");
    assert_eq!(new["table"]["kind"], "STRx");
    assert_eq!(column(&new["entries"], "text"), json!(["moon", "moon", "바다"]));
}

#[test]
fn a_version_before_brood_war_is_refused_and_never_advised() {
    for version in [59, 63, 64] {
        let sandbox = project_with(CLASSIC, Map { version: Some(version), ..full() }.scx());
        let run = sandbox.run("fix map.scx -o new.scx --strx --format json").exits(2);
        assert_eq!(run.json()["error"]["code"], "old-version");
        sandbox.run("map.scx").exits(0).says("near-limit").says("Brood War").omits("--strx");
    }
}

#[test]
fn a_damaged_hybrid_map_is_not_sent_to_the_editor_and_its_copy_warns_of_chkdraft() {
    let wrapped = Map { version: Some(63), ..Map::filled(Charset::Utf8, 70_000) };
    let sandbox = Sandbox::with_map(wrapped.scx());
    let mend = "fix map.scx -o map-fixed.scx --target remastered";
    sandbox.run("fix map.scx -o new.scx --strx").exits(2).says(mend).omits("Save it from");
    let warnings = sandbox.run(&format!("{mend} --format json")).exits(0).json()["warnings"].take();
    assert_eq!(column(&warnings, "code"), json!(["strx", "version-64"]));
}

#[test]
fn a_damaged_map_keeps_str_only_where_that_serves_1_16_1() {
    let unused = Line::new(Use::None, "a".repeat(9000));
    let map = Map { strings: vec![unused], ..Map::filled(Charset::Cp949, 67_000) };
    let command = |map: Map, config| {
        project_with(config, map.scx()).report("map.scx")["next"]["commands"][0].take()
    };
    assert_eq!(command(map.clone(), ""), "strlint fix map.scx -o map-fixed.scx");
    assert_eq!(command(map.clone(), CLASSIC), LIFT);
    assert_eq!(command(Map { version: Some(206), ..map }, ""), LIFT);
}

#[test]
fn a_release_does_not_hide_a_full_source() {
    let sandbox = project_with(CLASSIC, full().scx());
    let report = sandbox.report("map.scx");
    assert_eq!(rules(&report), ["near-limit"]);
    let finding = &report["diagnostics"][0];
    assert_eq!([&finding["severity"], &finding["release"]], [&json!("warning"), &Value::Null]);
    assert_eq!([&report["next"]["action"], &finding["command"]], ["strx", LIFT]);
    sandbox.run("build").exits(0).says("written").says("99% full").says(LIFT);
    sandbox.run("map.scx --deny-warnings").exits(1);

    let release = sandbox.read("out/old.scx");
    lift_and_replace(&sandbox);
    sandbox.run("map.scx --deny-warnings").exits(0).omits("--strx");
    sandbox.run("build").exits(0).says("up to date");
    assert!(sandbox.read("out/old.scx") == release);
}

#[test]
fn the_run_that_makes_a_release_says_that_its_source_is_full() {
    let sandbox = Sandbox::with_map(full().scx());
    sandbox.run("fix map.scx -o once.scx --target classic").exits(0).omits("--strx");
    sandbox.run("fix map.scx -o out/map.scx --target classic --remember").exits(0).says(LIFT);
}

#[test]
fn a_full_source_comes_before_a_full_release() {
    let sandbox = Sandbox::with_map(Map::filled(Charset::Cp949, 64_000).scx());
    sandbox.run("fix map.scx -o out/map.scx --remember").exits(0).says(LIFT).omits("shorten");
}

#[test]
fn a_source_that_fits_only_by_sharing_is_lifted() {
    let sandbox = project_with(CLASSIC, sharing().scx());
    assert_eq!(sandbox.run("map.scx --deny-warnings").exits(0).says(LIFT).times("82,052 bytes"), 1);
    let finding = sandbox.report("map.scx")["diagnostics"][0].take();
    assert_eq!(
        [&finding["rule"], &finding["severity"], &finding["command"]],
        ["near-limit", "note", LIFT]
    );
    sandbox.write("draft.txt", "moon");
    for command in ["build", "fit map.scx draft.txt", "fix map.scx -o out/new.scx --remember"] {
        sandbox.run(command).exits(0).says(LIFT);
    }
    lift_and_replace(&sandbox);
    sandbox.run("map.scx").exits(0).omits("--strx");

    let silenced = format!("rules.near-limit = 'off'\n{CLASSIC}");
    project_with(&silenced, sharing().scx()).run("map.scx").exits(0).omits("--strx");
    project_with(&silenced, sharing().scx()).run("map.scx --budget").says("82,052 bytes");
}

#[test]
fn a_save_that_would_pass_the_limit_is_advised_only_after_a_cut() {
    const CUT: &str = "shorten the text by 16,517 bytes before you save";
    let hybrid = || Map { version: Some(63), ..sharing() };
    let with_eud = Map { eud_trigger: true, ..sharing() };
    for map in [hybrid(), Map { version: Some(59), ..sharing() }, with_eud] {
        let sandbox = project_with("target = 'remastered'", map.scx());
        sandbox.run("map.scx").says(CUT);
        assert_eq!(sandbox.run("fix map.scx -o new.scx --strx").exits(2).times(CUT), 1);
    }
    let sandbox = project_with("target = 'classic'", without_vcod(hybrid()).scx());
    for command in ["map.scx", "fix map.scx -o new.scx"] {
        sandbox.run(command).says("VCOD").says(CUT);
    }
    let has_room = Map { version: Some(63), ..full() };
    project_with(CLASSIC, has_room.scx()).run("map.scx").says("Brood War").omits("before you save");
}

#[test]
fn no_other_step_invites_a_save_past_the_limit() {
    const CARE: &str = "before you save";
    let hybrid = |map| Map { version: Some(63), ..map };
    let with_line = |line| Map::of(sharing().strings.into_iter().chain([line]));
    let with_emoji = || with_line(Line::message("달빛 😀"));
    let new_tiles = Map { tiles: vec![(0, 0, 26_640)], ..sharing() };
    for map in [hybrid(new_tiles), hybrid(with_emoji())] {
        project_with("target = 'classic'", map.scx()).run("map.scx").says(CARE);
    }
    project_with("target = 'classic'", with_emoji().scx()).run("map.scx").says(LIFT);

    Sandbox::with_map(sharing().scx()).run("map.scx").exits(0).says("before you edit it");
    let sandbox = project_with("budget = 30000", sharing().scx());
    sandbox.run("map.scx").says("Take the text out").omits("Cut in the editor");
    project_with("budget = 20000", sharing().scx()).run("map.scx").says("Cut in the editor");
    let with_eud = Map { eud_trigger: true, ..sharing() };
    project_with("budget = 42000", with_eud.scx()).run("map.scx").says(CARE).omits("To keep to");
    project_with("budget = 20000", with_eud.scx()).run("map.scx").omits(CARE);
    let run = project_with("target = 'remastered'", with_eud.scx()).run("map.scx");
    assert_eq!(run.says(CARE).times("Keep a backup"), 1);
}

#[test]
fn judging_another_encoding_hides_no_full_source() {
    let config = format!("encoding = 'cp949'\n{CLASSIC}");
    let sandbox = project_with(&config, full().scx());
    for command in ["map.scx", "build"] {
        sandbox.run(command).exits(0).says("99% full").says(LIFT);
    }
    sandbox.run("map.scx --format markdown").says("178 syllables left");
    let over = Map::of([Line::message("달".repeat(21_500))]);
    assert_eq!(rules(&project_with(&config, over.scx()).report("map.scx")), ["str-overflow"]);
    sandbox.write("draft.txt", "달".repeat(200));
    sandbox.run("fit map.scx draft.txt").says(LIFT);
    let config = "encoding = 'cp949'\ntarget = 'classic'";
    project_with(config, without_vcod(full()).scx()).run("map.scx").says(LIFT);
}

#[test]
fn an_output_is_not_taken_for_a_map_that_is_edited() {
    let config = "target = 'remastered'\n[[release]]\nmap = 'map.scx'\noutput = 'out/map.scx'";
    let sandbox = project_with(config, full().strx().scx());
    sandbox.run("build").exits(0);
    assert_eq!(sandbox.run("out/map.scx").exits(0).out.lines().count(), 1);
    sandbox.run("fix out/map.scx -o new.scx --strx").exits(0).omits("in its place");
}

#[test]
fn only_the_limit_of_str_speaks_of_the_source() {
    let config = format!("budget = 40000\nmax-strings = 1000\n{CLASSIC}");
    let sandbox = project_with(&config, Map::filled(Charset::Utf8, 50_000).scx());
    assert_eq!(sandbox.report("map.scx")["diagnostics"], json!([]));

    let sandbox = project_with(CLASSIC, story::sample().scx());
    let report = sandbox.report("map.scx");
    assert_eq!((rules(&report), &report["next"]), (vec!["utf8-overflow".to_owned()], &Value::Null));
    assert_eq!(report["diagnostics"][0]["command"], LIFT);
    let as_utf8 = sandbox.report("map.scx --encoding utf-8");
    assert_eq!(as_utf8["diagnostics"][0]["rule"], "str-overflow");
    assert_eq!(as_utf8["next"]["commands"], json!([LIFT]));
}

#[test]
fn utf8_is_said_to_force_strx_only_on_a_map_that_lacks_it() {
    let message = |map: Map| {
        let report = Sandbox::with_map(map.scx()).report("map.scx");
        assert_eq!(report["diagnostics"][0]["rule"], "utf8-overflow");
        report["diagnostics"][0]["message"].as_str().unwrap().to_owned()
    };
    let map = || Map::filled(Charset::Cp949, 50_000);
    assert!(message(map()).contains("would force STRx"));
    let with_strx = message(map().strx());
    assert!(with_strx.contains("The map has STRx") && !with_strx.contains("force"), "{with_strx}");
}

#[test]
fn under_remastered_a_full_str_is_still_shown() {
    let sandbox = project_with("target = 'remastered'", full().scx());
    sandbox.run("map.scx --deny-warnings").exits(0).says("near-limit").says(LIFT);
    lift_and_replace(&sandbox);
    assert_eq!(sandbox.run("map.scx").exits(0).out.lines().count(), 1);
}

#[test]
fn a_full_str_hides_no_limit_of_the_configuration() {
    for (key, value) in [("max-strings", 5), ("budget", 100)] {
        let config = format!("target = 'remastered'\n{key} = {value}\nrules.near-limit = 'error'");
        project_with(&config, full().scx()).run("map.scx").exits(1).says(key).says(LIFT);
    }
}

#[test]
fn remastered_is_chosen_after_the_source_has_strx() {
    let sandbox = Sandbox::with_map(Map { tiles: vec![(0, 0, 26_640)], ..full() }.scx());
    let commands = sandbox.report("map.scx")["next"]["commands"].take();
    assert_eq!(commands, json!([LIFT, "strlint map.scx --target remastered --remember"]));
}

#[test]
fn a_map_that_strlint_cannot_write_is_lifted_in_the_editor() {
    let sandbox = project_with("target = 'remastered'", Map { eud_trigger: true, ..full() }.scx());
    sandbox.run("map.scx").exits(0).says("Repair Strings").omits("--strx");
    sandbox.run("fix map.scx -o new.scx --strx").exits(2).says("EUD").says("Repair Strings");
}

#[test]
fn a_draft_that_fits_the_release_must_fit_the_source_too() {
    for config in [CLASSIC, "target = 'remastered'"] {
        let sandbox = project_with(config, Map::filled(Charset::Utf8, 50_000).scx());
        sandbox.write("short.txt", "달빛");
        sandbox.write("long.txt", "달".repeat(6000));
        sandbox.run("fit map.scx short.txt").exits(0).omits("--strx");
        sandbox.run("fit map.scx long.txt").exits(0).says("no room for the draft").says(LIFT);
        let answer = sandbox.run("fit map.scx long.txt --format json").json();
        assert_eq!(answer["next"]["commands"], json!([LIFT]));
    }
}

#[test]
fn no_offered_source_brings_a_full_str_back() {
    let mixed = |size, config| {
        let other = Line::message("별빛이 내린다").stored_as(Charset::Cp949);
        let map = Map { strings: vec![other], ..Map::filled(Charset::Utf8, size) };
        let report = project_with(config, map.strx().scx()).report("map.scx");
        let findings = report["diagnostics"].as_array().unwrap();
        findings.iter().find(|it| it["rule"] == "mixed-encoding").unwrap()["command"].clone()
    };
    assert!(mixed(20_000, "").is_string());
    assert!(mixed(64_000, "").is_null() && mixed(20_000, CLASSIC).is_null());

    let old_version = Map { version: Some(205), ..Map::saying(&["moon"]).strx() };
    project_with(CLASSIC, old_version.scx()).run("map.scx").says("strx-version").says(LIFT);
}

#[test]
fn a_full_str_is_lifted_before_anything_sends_it_to_the_editor() {
    let new_tiles = Map { tiles: vec![(0, 0, 26_640)], ..full() };
    for map in [without_vcod(full()), without_vcod(sharing()), new_tiles] {
        for config in ["target = 'classic'", "target = 'classic'\nrules.near-limit = 'off'"] {
            let sandbox = project_with(config, map.scx());
            for command in ["map.scx", "fix map.scx -o new.scx"] {
                sandbox.run(command).says(LIFT);
            }
        }
    }
}

#[test]
fn a_map_with_strx_is_to_be_saved_as_remastered() {
    let map = without_vcod(Map { version: Some(64), ..full().strx() });
    let sandbox = Sandbox::with_map(map.scx());
    for flags in ["--strx", "--target classic"] {
        sandbox
            .run(&format!("fix map.scx -o new.scx {flags}"))
            .exits(2)
            .says("as a Remastered map");
    }
    Sandbox::with_map(full().strx().scx())
        .run("fix map.scx -o new.scx --strx")
        .says("STRx already");
}

#[test]
fn no_run_invites_a_save_of_a_damaged_source() {
    let wrapped = Map::filled(Charset::Utf8, 70_000);
    let sandbox = Sandbox::with_map(Map { eud_trigger: true, ..wrapped.clone() }.scx());
    for command in ["map.scx", "fix map.scx -o a.scx --strx", "fix map.scx -o a.scx"] {
        sandbox.run(command).says("Do not save").says("backup").omits("changes in the editor");
    }
    for command in ["map.scx --budget", "export map.scx -o a.txt"] {
        sandbox.run(command).says("backup").omits("changes in the editor");
    }
    let sandbox = Sandbox::with_map(wrapped.scx());
    sandbox.run("fix map.scx -o a.scx").exits(1).says("Do not save").omits("Go on editing");
    sandbox.run("fix map.scx -o a.scx --target classic --remember").exits(0).says("Do not save");
    sandbox.run("build").says("wrapped-offsets").says(LIFT);
    sandbox.write("draft.txt", "달빛");
    sandbox.run("fit map.scx draft.txt").says("It fits").says("Do not save").says(LIFT);
}

#[test]
fn a_copy_that_loses_something_leaves_the_source_to_be_mended() {
    let sandbox = Sandbox::with_map(Map::filled(Charset::Utf8, 70_000).scx());
    sandbox.run("export map.scx -o a.txt").exits(0).says("Do not save").says(LIFT);
    for command in [
        "fix map.scx -o a.scx --target classic",
        "fix map.scx -o b.scx --encoding cp949",
        "fix map.scx --dry-run --target remastered",
        "import map.scx a.txt -o c.scx --target remastered",
    ] {
        sandbox.run(command).exits(0).says("Do not save").says(LIFT);
    }
    sandbox.run("fix map.scx -o d.scx --strx").says("in its place").omits("Do not save");
}

#[test]
fn a_copy_that_was_not_written_takes_no_place() {
    let holding_a_map = |padding: usize| {
        let body = [vec![0; padding], Map::saying(&["sea"]).scx()].concat();
        Sandbox::with_map(Map::saying(&["moon"]).sections().with(b"NOTE", body).bytes())
    };
    let sandbox = holding_a_map(0);
    sandbox.run("fix map.scx -o new.chk --strx").exits(0);
    // A bare copy is refused if the map inside it comes to lie where an archive can start.
    let inner_at = memchr::memmem::find(&sandbox.read("new.chk"), b"MPQ\x1A").unwrap();
    let sandbox = holding_a_map(inner_at.next_multiple_of(512) - inner_at);
    sandbox.run("fix map.scx -o new.chk --strx").exits(2).omits("in its place");
    let answer = sandbox.run("fix map.scx -o new.chk --strx --format json").json();
    assert_eq!(
        [&answer["error"]["code"], &answer["next"]],
        [&json!("holds-archive"), &Value::Null]
    );
}

/// It is wrapped, cannot have STRx, and is too long for STR after every step.
fn needing_a_cut() -> Map {
    let (long, late) = ("a".repeat(64_000), "b".repeat(3000));
    Map { version: Some(59), ..Map::saying(&[&long, &late, "end"]) }
}

#[test]
fn a_damaged_map_that_needs_a_cut_is_mended_by_the_commands_of_its_export() {
    let sandbox = Sandbox::with_map(needing_a_cut().scx());
    let import = "import map.scx cut.txt -o map-fixed.scx --target str --drop spare-slots";
    sandbox.run("export map.scx -o cut.txt").says("Do not save").says(import).omits("--remember");
    sandbox.run(import).exits(1).says("Shorten it in cut.txt").says("Do not save");

    let text = String::from_utf8(sandbox.read("cut.txt")).unwrap();
    sandbox.write("cut.txt", text.replace(&"b".repeat(3000), "short"));
    for flags in ["--dry-run", "--dry-run --target remastered", "-o other.scx --drop comments"] {
        let run = sandbox.run(&format!("import map.scx cut.txt {flags}"));
        run.says("import map.scx cut.txt -o map-fixed.scx").omits("strlint export");
    }
    sandbox.run(import).exits(0).says("in its place").omits("Do not save");
}

#[test]
fn a_step_that_completes_the_cut_ends_the_mending() {
    let lines = ["a".repeat(60_000), "x\r\n".repeat(1300), "b".repeat(3000), "end".to_owned()];
    let map = Map { version: Some(59), ..Map::of(lines.map(Line::message)) };
    let sandbox = Sandbox::with_map(map.scx());
    sandbox.run("export map.scx -o cut.txt").exits(0);
    let text = String::from_utf8(sandbox.read("cut.txt")).unwrap();
    sandbox.write("cut.txt", text.replace(&"b".repeat(3000), &"b".repeat(2000)));
    let answer = sandbox.run("import map.scx cut.txt -o new.scx --format json").exits(1).json();
    let command = answer["next"]["commands"][0].as_str().unwrap();
    assert!(command.contains("carriage-returns"), "{command}");
    sandbox.run(command.strip_prefix("strlint").unwrap()).exits(0).omits("strlint import");
}

#[test]
fn a_translation_never_takes_the_place_of_a_damaged_map() {
    let sandbox = Sandbox::with_map(needing_a_cut().scx());
    for (file, flags) in [("en.po", ""), ("en.txt", "--in-game")] {
        sandbox.run(&format!("export map.scx -o {file} {flags}")).says("strlint export");
        for flags in ["-o a.scx", "-o out/a.scx --remember", "--dry-run"] {
            let run = sandbox.run(&format!("import map.scx {file} {flags}"));
            run.says("strlint export").omits(&format!("strlint import map.scx {file}"));
        }
    }
}

#[test]
fn a_text_that_is_too_long_is_not_to_be_saved_with_str() {
    let advice = |size| {
        let map = Map { version: Some(63), ..Map::filled(Charset::Utf8, size).strx() };
        project_with("target = 'remastered'", map.scx()).run("map.scx")
    };
    advice(20_000).says("or with STR");
    advice(70_000).says("as a Remastered map").omits("or with STR");
}

#[test]
fn the_app_calls_no_copy_mended_that_drops_more_than_it_must() {
    let unused = Line::new(Use::None, "a".repeat(9000));
    let strings = vec![unused, Line::new(Use::Comment, "note")];
    let mut page = Page::open(Map { strings, ..Map::filled(Charset::Cp949, 67_000) }.scx());
    assert_eq!(page.verdict()["next"]["do"], "download");
    page.work["steps"] = json!(["comments"]);
    let button = page.verdict()["next"].take();
    assert_eq!([&button["do"], &button["switch"]["steps"]], [&json!("tick"), &json!([])]);
}

#[test]
fn every_command_mends_a_map_with_releases_alike() {
    let unused = Line::new(Use::None, "a".repeat(9000));
    let map = Map { strings: vec![unused], ..Map::filled(Charset::Cp949, 67_000) };
    let sandbox = project_with(CLASSIC, map.scx());
    for command in
        ["map.scx", "fix map.scx -o out/old.scx --target classic", "fix map.scx --dry-run"]
    {
        sandbox.run(command).says(LIFT);
    }
}

#[test]
fn no_error_sends_a_damaged_map_to_the_editor() {
    let wrapped = || Map::filled(Charset::Utf8, 70_000);
    let new_tiles = || Map { tiles: vec![(0, 0, 26_640)], ..wrapped() };
    for (map, advice) in [
        (without_vcod(wrapped()), "Mend it first"),
        (new_tiles(), "Mend it first"),
        (Map { eud_trigger: true, ..new_tiles() }, "Go back to a backup"),
    ] {
        let sandbox = project_with(CLASSIC, map.scx());
        sandbox.write("draft.txt", "달빛");
        for command in [
            "fit map.scx draft.txt",
            "map.scx --format json",
            "build --format json",
            "fix map.scx -o a.scx --target classic --format json",
        ] {
            sandbox.run(command).says(advice).omits("Open the map").omits("Change that in");
        }
    }
}

#[test]
fn a_partly_saved_map_has_one_step_in_every_command() {
    let sandbox = Sandbox::with_map(Map::saying(&["moon"]).sections().without(b"TRIG").bytes());
    let refused = sandbox.run("fix map.scx --dry-run --format json").exits(2).json();
    let linted = sandbox.report("map.scx");
    assert_eq!([&refused["next"]["action"], &linted["next"]["action"]], ["mend", "mend"]);
}

#[test]
fn a_release_that_can_never_be_made_is_to_be_taken_out() {
    let sandbox = project_with(CLASSIC, Map { eud_trigger: true, ..Map::saying(&["moon"]) }.scx());
    for command in ["map.scx", "build", "fix map.scx -o out/old.scx --target classic"] {
        sandbox.run(command).says("Take the release out").omits("Make the changes");
    }
}

#[test]
fn a_summary_shows_the_source_where_that_is_the_fullest() {
    let sandbox = project_with(CLASSIC, full().scx());
    sandbox.run("map.scx --format markdown").says("178 syllables left");
    sandbox.write("other.scx", Map::saying(&["moon"]).scx());
    sandbox.run(".").says("Fullest: map.scx, 178 syllables left");

    let sandbox = Sandbox::with_map(story::sample().scx());
    let run = sandbox.run("map.scx --target remastered --encoding utf-8").exits(0);
    run.says("9,353 bytes over").says(LIFT).omits("as intended");
}

#[test]
fn the_app_offers_the_bytes_that_the_command_writes() {
    let sandbox = Sandbox::with_map(full().scx());
    sandbox.run("fix map.scx -o new.scx --strx").exits(0);
    let mut page = Page::open(full().scx());
    assert_eq!(page.verdict()["can_lift"], true);
    page.work["target"] = json!("remastered");
    assert_eq!(page.verdict()["next"]["do"], "lift");

    page.work["edits"] = json!({"1": "고친 말"});
    let (answer, file) = page.send(json!({"ask": "lift"}), Vec::new());
    assert_eq!(answer["Ok"]["name"], "map-strx.scx");
    assert!(answer["Ok"]["notes"].to_string().contains("none of your edits"));
    assert!(file == sandbox.read("new.scx"));
    assert_eq!(Page::open(file).verdict()["can_lift"], false);
}
