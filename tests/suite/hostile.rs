//! Files made to be slow or large get their answer under a memory cap. The benchmark times them.

use std::process::Command;
use std::time::{Duration, Instant};

use rayon::prelude::*;

use crate::builder::Map;
use crate::builder::hostile::{CASES, Case};
use crate::sandbox::{Run, STRLINT, Sandbox};

fn capped(sandbox: &Sandbox, mebibytes: usize) -> Command {
    if !cfg!(target_os = "linux") {
        return sandbox.command(STRLINT);
    }
    let mut shell = sandbox.command("sh");
    shell.args(["-c", &format!(r#"ulimit -v {}; exec "$0" "$@""#, mebibytes << 10), STRLINT]);
    shell
}

fn lengthen(sandbox: &Sandbox, mebibytes: u64) {
    let file = std::fs::File::options().write(true).open(sandbox.path("map.scx")).unwrap();
    file.set_len(mebibytes << 20).unwrap();
}

/// Unoptimised, every command on every file takes minutes, so the files take these in turn.
const IN_TURN: [&str; 6] = [
    "map.scx --budget --format concise",
    "map.scx --budget --format json",
    "map.scx --budget --format github",
    "diff map.scx map.scx",
    "map.scx --budget",
    "map.scx --budget --format html --output out",
];

#[test]
fn each_gets_a_right_answer_or_a_clear_refusal() {
    CASES.par_iter().enumerate().for_each(|(index, case)| {
        check(case, IN_TURN[index % IN_TURN.len()]);
    });
}

fn check(case: &Case, in_turn: &str) {
    let sandbox = Sandbox::with_map((case.build)());
    if case.name == "jumps between Huffman sectors" {
        // The file's size counts towards the limit, so the slowest decoder meets it much sooner.
        lengthen(&sandbox, 250);
    }
    let run = |arguments: &str| Run::of(capped(&sandbox, 512).args(arguments.split(' ')));
    let report = &run("map.scx --format json").json()["maps"][0];
    let used = report["budget"]["used"].as_u64().map(|used| used as usize);
    let outcome = used.ok_or(report["error"]["code"].as_str());
    assert_eq!(outcome, case.outcome.map_err(Some), "{}", case.name);

    // A refusal comes before any format is at work, so the next test tries them all on one file.
    if let Ok(used) = case.outcome {
        let fails = used > 65_535 && !in_turn.starts_with("diff");
        assert_eq!(run(in_turn).status, i32::from(fails), "{}: {in_turn}", case.name);
    }

    let fix = run("fix map.scx --dry-run --format json");
    let result = fix.json();
    let fits = result["fits"].as_bool().filter(|_| fix.status < 2);
    let fixed = fits.ok_or(result["error"]["code"].as_str());
    assert_eq!(fixed, case.fixed.map_err(Some), "{}", case.name);
}

#[test]
fn every_command_fails_on_a_file_that_passes_a_limit() {
    let case = CASES.iter().find(|case| case.outcome == Err("limit")).unwrap();
    let sandbox = Sandbox::with_map((case.build)());
    for arguments in IN_TURN {
        Run::of(capped(&sandbox, 512).args(arguments.split(' '))).exits(2);
    }
}

#[test]
fn a_string_with_thousands_of_uses_is_not_printed_whole_for_each() {
    let case = CASES.iter().find(|case| case.name.starts_with("a 4 MB comment")).unwrap();
    let sandbox = Sandbox::with_map((case.build)());
    let run = Run::of(capped(&sandbox, 512).args(["export", "map.scx", "--for-diff"])).exits(0);
    assert_eq!(run.out.matches("\n# trigger").count(), 6000);
    assert!(run.out.len() < 16 << 20, "{}", run.out.len());
}

#[test]
fn a_lint_leaves_the_rest_of_a_large_archive_on_the_disk() {
    let sandbox = Sandbox::with_map(Map::saying(&["달빛"]).scx());
    lengthen(&sandbox, 250);
    Run::of(capped(&sandbox, 100).arg("map.scx")).exits(0).says("2,058 / 65,535");
}

#[test]
fn an_oversized_file_or_draft_is_refused_before_it_is_read() {
    let sandbox = Sandbox::with_map(Map::saying(&["a"]).scx());
    std::fs::File::create(sandbox.path("huge")).unwrap().set_len(257 << 20).unwrap();
    sandbox.run("huge").exits(2).says("limit on file size in bytes: 268,435,456");
    sandbox.run("fit map.scx huge").exits(2).says("limit on draft size in bytes");
}

#[test]
fn a_po_file_of_nothing_but_comments_is_refused_by_its_limit() {
    let sandbox = Sandbox::with_map(Map::saying(&["달빛"]).scx());
    sandbox.write("text.po", "#\n".repeat(31_000_000));
    let run = Run::of(capped(&sandbox, 512).args(["import", "map.scx", "text.po", "--dry-run"]));
    run.exits(2).says("2,000,000");
}

#[test]
fn an_entry_with_thousands_of_anchors_and_notes_is_read_and_carried() {
    let sandbox = Sandbox::with_map(Map::saying(&["달빛"]).scx());
    sandbox.run("export map.scx -o text.po").exits(0);
    let exported = String::from_utf8(sandbox.read("text.po")).unwrap();
    let (head, _) = exported.split_once("msgid \"달빛\"").unwrap();
    let anchor = head.lines().rfind(|line| line.starts_with("#. @")).unwrap();
    let anchors = format!("{anchor}\n").repeat(50_000);
    let notes: String = (0..50_000).map(|number| format!("# note {number}\n")).collect();
    let text = "moon ".repeat(10_000);
    sandbox.write("text.po", format!("{head}{anchors}{notes}msgid \"달빛\"\nmsgstr \"{text}\"\n"));

    let started = Instant::now();
    for arguments in
        ["import map.scx text.po -o new.scx", "export map.scx --from text.po -o new.po"]
    {
        Run::of(capped(&sandbox, 1024).args(arguments.split(' '))).exits(0);
    }
    assert!(started.elapsed() < Duration::from_secs(60));
    sandbox.run("find moon new.scx").exits(0);
    assert_eq!(
        String::from_utf8(sandbox.read("new.po")).unwrap().matches("# note ").count(),
        50_000
    );
}
