//! A file that is no map gets exit 2, its name, the cause and what to do.

use serde_json::Value;

use crate::builder::{Archive, Map, Member};
use crate::sandbox::{Run, STRLINT, Sandbox, column};

#[test]
fn each_cause_is_named_in_both_languages_and_in_json() {
    let good = Map::saying(&["달빛"]);
    let cases: [(Vec<u8>, _, _, _); 9] = [
        (vec![], "empty", "is empty", "비어 있습니다"),
        (
            b"version https://git-lfs.github.com/spec/v1\n".into(),
            "lfs-pointer",
            "git lfs pull",
            "LFS 포인터",
        ),
        (good.scx()[..900].into(), "cut-short", "cut short", "끊겨 있습니다"),
        (good.chk()[..9000].into(), "cut-short", "cut short", "끊겨 있습니다"),
        (b"\0\0\0\0\x01\0\0\0\x04\0\0\0seRS".into(), "replay", "a replay", "리플레이"),
        (b"PK\x03\x04....".into(), "zip", "a zip file", "zip 압축 파일"),
        (
            Archive::holding([Member::new("a.txt", "a")]).bytes(),
            "no-scenario",
            "scenario.chk",
            "맵이 아닙니다",
        ),
        (
            good.sections().without(b"STR ").bytes(),
            "no-string-table",
            "no string table",
            "스트링 테이블",
        ),
        (
            b"Dear diary, today I made a map.".into(),
            "not-a-map",
            "not a StarCraft map",
            "맵이 아닙니다",
        ),
    ];
    for (bytes, code, english, korean) in cases {
        let sandbox = Sandbox::with_map(bytes);
        assert_eq!(
            sandbox.run("map.scx").exits(2).says("map.scx").says(english).says("help:").out,
            ""
        );
        sandbox.run("map.scx --lang ko").exits(2).says(korean).says("도움말:");
        let report = sandbox.report("map.scx");
        assert_eq!((&report["error"]["code"], &report["budget"]), (&code.into(), &Value::Null));
    }
}

#[test]
fn one_unreadable_map_does_not_stop_the_others() {
    let sandbox = Sandbox::with_map(Map::saying(&["달빛"]).scx());
    let run = sandbox.run("missing.scx map.scx").exits(2).says("no such file");
    assert!(run.out.starts_with("map.scx: 21,159 syllables left"));
    let maps = &sandbox.run("missing.scx map.scx --format json").exits(2).json()["maps"];
    assert_eq!(column(maps, "path"), serde_json::json!(["missing.scx", "map.scx"]));
}

#[test]
fn the_content_decides_and_not_the_name() {
    let (sandbox, map) = (Sandbox::new(), Map::saying(&["달빛"]));
    sandbox.write("bare.scx", map.chk());
    sandbox.write("packed.txt", map.scx());
    for name in ["bare.scx", "packed.txt"] {
        assert_eq!(sandbox.report(name)["budget"]["used"], 2058);
        let stdin = std::fs::File::open(sandbox.path(name)).unwrap();
        Run::of(sandbox.command(STRLINT).arg("-").stdin(stdin)).exits(0).says("2,058");
    }
}

#[test]
fn bad_usage_is_exit_2_with_the_nearest_name() {
    let sandbox = Sandbox::new();
    sandbox.run("--budgte").exits(2).says("Did you mean `--budget`?");
    sandbox.run("--encoding cp94 --lang ko").exits(2).says("가장 비슷한 이름: `cp949`");
    sandbox.run("--codepage klingon").exits(2).says("Try gbk");
    sandbox.run("explain near-limt").exits(2).says("`near-limit`");
    sandbox.run("fit map.scx").exits(2).says("Missing: <DRAFT>");
    sandbox.run("--staged --watch").exits(2).says("cannot be used with");
    sandbox.run("diff a b --format html").exits(2).says("`--format human`, `json` or `markdown`");
    sandbox.run("fit a b --format markdown").exits(2).says("`--format human` or `json`");
}

#[test]
fn bad_usage_honours_the_format_and_the_colour() {
    let sandbox = Sandbox::new();
    for arguments in ["--budgte", "--top many", "- --watch", "-o fix --budgte"] {
        let run = sandbox.run(&format!("{arguments} --format json")).exits(2);
        assert_eq!(run.json()["maps"][0]["error"]["code"], "usage", "{arguments}");
        assert_eq!(run.err, "");
    }
    let mut misuses = Vec::from(["fix", "--budgte diff", "--top many log"].map(str::to_owned));
    for (command, _) in sandbox
        .commands()
        .iter()
        .filter(|(_, help)| help.contains("(default) or json") || help.contains("json or markdown"))
    {
        misuses.push(format!("{command} --budgte"));
    }
    for command in misuses {
        let json = sandbox.run(&format!("--format=json {command}")).exits(2).json();
        assert_eq!(json["error"]["code"], "usage", "{command}");
    }
    sandbox.run("--encoding euc-kr").exits(2).says("Did you mean `cp949`?");

    let is_coloured = |arguments: [&str; 2]| {
        let run = Run::of(sandbox.command(STRLINT).env("CLICOLOR_FORCE", "1").args(arguments));
        (run.out + &run.err).contains('\x1B')
    };
    for mistake_or_help in ["--budgte", "--help"] {
        assert!(is_coloured([mistake_or_help, "--color=auto"]));
        assert!(!is_coloured([mistake_or_help, "--color=never"]));
    }
}
