//! What a maker sees.

use std::process::Stdio;

use unicode_width::UnicodeWidthStr;

use crate::builder::{Charset, Line, Map, Use, story};
use crate::sandbox::{Run, STRLINT, Sandbox, assert_matches_file};

#[test]
fn each_report_is_pinned_in_both_languages_and_fits_80_columns() {
    let sandbox = Sandbox::with_map(story::sample().scx());
    sandbox.write("draft.txt", "가".repeat(9000));
    let commands = [
        ("budget", "map.scx --budget --top 3"),
        ("overflow", "map.scx --encoding utf-8"),
        ("fix", "fix map.scx -o new.scx --force --drop comments --top 2"),
        ("diff", "diff map.scx new.scx --top 2"),
        ("fit", "fit map.scx draft.txt"),
        ("help", "--help"),
    ];
    for (name, arguments) in commands {
        let printed = ["en", "ko"]
            .map(|lang| sandbox.run(&format!("--lang {lang} {arguments}")).out)
            .join("\n");
        assert_matches_file(&printed, &format!("tests/suite/snapshots/{name}.txt"));
        for line in printed.lines().filter(|line| !line.trim_start().starts_with("strlint ")) {
            assert!(line.width() <= 80, "{line}");
        }
    }
}

#[test]
fn a_healthy_map_prints_one_line_and_under_quiet_none() {
    let sandbox = Sandbox::with_map(Map::saying(&["달빛"]).scx());
    assert_eq!(
        sandbox.run("map.scx").exits(0).out,
        "map.scx: 21,159 syllables left (2,058 / 65,535 bytes, 3%)\n"
    );
    assert_eq!(sandbox.run("map.scx --quiet").exits(0).out, "");
}

#[test]
fn the_caret_is_under_the_first_syllable_with_a_byte_past_the_limit() {
    // The text starts at byte 2,051, which leaves 63,484 for it.
    for (stored, judged, before) in [
        (Charset::Utf8, "stored", 21_161),
        (Charset::Cp949, "utf-8", 21_161),
        (Charset::Utf8, "cp949", 31_742),
    ] {
        let line = Line::message("가".repeat(before) + "끝나다").stored_as(stored);
        let out = Sandbox::with_map(Map::of([line]).scx())
            .run(&format!("map.scx --encoding {judged}"))
            .exits(1)
            .out;
        let column = |mark| out.lines().find_map(|line| line.split_once(mark)).unwrap().0.width();
        assert_eq!(column("끝"), column("─┬"), "{out}");
    }
}

#[test]
fn hundreds_of_strings_past_the_limit_are_one_screen() {
    let sandbox = Sandbox::with_map(Map::filled(Charset::Utf8, 120_000).strx().scx());
    let run = sandbox.run("map.scx").exits(1).says("more (--top 0 lists all)");
    assert!(run.out.lines().count() <= 24, "{}", run.out);
    assert!(sandbox.run("map.scx --top 0").out.lines().count() > 400);
}

#[test]
fn remastered_makes_overflow_a_note_and_warnings_can_be_denied() {
    let over = Sandbox::with_map(Map::filled(Charset::Utf8, 70_000).strx().scx());
    over.run("map.scx --target remastered --deny-warnings --budget")
        .exits(0)
        .says("note[str-overflow]");
    let near = Sandbox::with_map(Map::filled(Charset::Utf8, 65_000).scx());
    near.run("map.scx").exits(0);
    near.run("map.scx --deny-warnings").exits(1);
}

#[test]
fn a_map_whose_strx_is_intended_is_not_told_to_cut() {
    let optional = "Nothing has to go";
    for size in [65_000, 70_000] {
        let strx = Sandbox::with_map(Map::filled(Charset::Utf8, size).strx().scx());
        assert_eq!(strx.run("map.scx --target remastered").out.lines().count(), 1);
        strx.run("map.scx --target remastered --budget").says(optional);
        strx.run("map.scx").omits(optional);
    }
    let near = Sandbox::with_map(Map::filled(Charset::Utf8, 65_000).scx());
    near.run("map.scx --target remastered").omits(optional);
}

#[test]
fn colour_is_used_only_where_it_is_wanted() {
    let sandbox = Sandbox::with_map(Map::filled(Charset::Utf8, 65_540).scx());
    let has_colour = |flag: &str, variables: &[(&str, &str)]| {
        let mut command = sandbox.command(STRLINT);
        Run::of(command.args(["map.scx", flag]).envs(variables.iter().copied()))
            .out
            .contains('\x1B')
    };
    assert!(!has_colour("--color=auto", &[]));
    assert!(has_colour("--color=always", &[("NO_COLOR", "1")]));
    assert!(has_colour("--color=auto", &[("CLICOLOR_FORCE", "1")]));
    assert!(!has_colour("--color=auto", &[("CLICOLOR_FORCE", "1"), ("NO_COLOR", "1")]));
}

#[test]
fn a_closed_pipe_ends_the_output_quietly_and_keeps_the_status() {
    let sandbox = Sandbox::with_map(Map::filled(Charset::Utf8, 120_000).strx().scx());
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let run = Run::of(
        sandbox
            .command(STRLINT)
            .args(["map.scx", "--budget", "--top", "0"])
            .stdout(Stdio::from(writer)),
    );
    assert_eq!(run.exits(1).err, "");
}

#[cfg(target_os = "linux")]
#[test]
fn a_korean_system_gets_korean() {
    let sandbox = Sandbox::with_map(Map::saying(&["달빛"]).scx());
    let korean = |argument| {
        Run::of(
            sandbox
                .command(STRLINT)
                .env_remove("LANGUAGE")
                .env("LC_ALL", "ko_KR.UTF-8")
                .arg(argument),
        )
    };
    korean("map.scx").says("21,159자 남음");
    korean("--help").says("사용법:");
}

#[test]
fn completions_name_the_flags() {
    for shell in ["bash", "powershell"] {
        Sandbox::new().run(&format!("completions {shell}")).exits(0).says("--deny-warnings");
    }
}

#[test]
fn the_gauges_of_a_huge_map_fit_80_columns() {
    let sandbox = Sandbox::with_map(Map::filled(Charset::Utf8, 1_200_000).strx().scx());
    for lang in ["en", "ko"] {
        let out = sandbox.run(&format!("map.scx --budget --lang {lang}")).out;
        assert!(out.lines().all(|line| line.width() <= 80), "{out}");
    }
}

#[test]
fn no_help_sends_a_wrapped_map_to_the_editor_before_the_warning() {
    let map =
        Map { strings: vec![Line::new(Use::None, "옛말")], ..Map::filled(Charset::Utf8, 70_000) };
    let findings = Sandbox::with_map(map.scx()).report("map.scx")["diagnostics"].take();
    let (first, others) = findings.as_array().unwrap().split_first().unwrap();
    assert_eq!((first["rule"].as_str(), others.len()), (Some("wrapped-offsets"), 2));
    for other in others {
        let help = other["help"].as_str().unwrap();
        assert!(
            help == first["help"] || help.starts_with("First mend `wrapped-offsets`."),
            "{help}"
        );
    }
}
