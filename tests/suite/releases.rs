//! A map that has releases is judged by them.

use serde_json::json;

use crate::builder::{Charset, Line, Map};
use crate::editor::{Editor, uri};
use crate::sandbox::{STRLINT, Sandbox, column, project, rules};

pub const CLASSIC: &str =
    "[[release]]\nmap = 'map.scx'\noutput = 'out/old.scx'\ntarget = 'classic'\n";
pub const ENGLISH: &str = "[[release]]\nmap = 'map.scx'\ntext = 'en.txt'\noutput = 'out/en.scx'\n";

/// A save as Remastered. As CP949 it takes about 72% of this size.
pub fn source(size: usize) -> Vec<u8> {
    Map::filled(Charset::Utf8, size).strx().scx()
}

pub fn project_with(config: &str, map: Vec<u8>) -> Sandbox {
    let sandbox = Sandbox::with_map(map);
    sandbox.write("strlint.toml", config);
    sandbox
}

impl Sandbox {
    /// Exports `map.scx` to `en.txt`, and replaces some words there.
    pub fn translate(&self, old: &str, new: &str) {
        let exported = self.run("export map.scx").exits(0).out;
        assert!(exported.contains(old), "no {old} in {exported}");
        self.write("en.txt", exported.replacen(old, new, 1));
    }
}

#[test]
fn the_release_decides_and_the_source_may_be_any_size() {
    let sandbox = project_with(CLASSIC, source(75_000));
    sandbox.run("map.scx --deny-warnings").exits(0).says("out/old.scx").omits("needless-strx");
    let release = sandbox.report("map.scx")["releases"][0].take();
    let built = sandbox.run("fix map.scx --dry-run --target classic --format json").json();
    assert_eq!(release["used"], built["after"]);
    assert_eq!(sandbox.names(), ["map.scx", "strlint.toml"]);

    sandbox.write("map.scx", source(100_000));
    sandbox.run("map.scx").exits(1).says("str-overflow").says("out/old.scx");
}

#[test]
fn every_format_names_the_release_that_is_over() {
    let sandbox = project_with(CLASSIC, source(100_000));
    for format in ["human", "json", "sarif", "markdown", "html", "github", "concise"] {
        sandbox.run(&format!("map.scx --format {format}")).exits(1).says("old.scx");
    }
}

#[test]
fn a_text_rule_speaks_of_the_source_once() {
    let lines = [Line::message("달빛"), Line::message("바다").stored_as(Charset::Cp949)];
    let second = CLASSIC.replace("old.scx", "other.scx");
    let sandbox = project_with(&format!("{CLASSIC}{second}"), Map::of(lines).scx());
    let report = sandbox.report("map.scx");
    assert_eq!(rules(&report).iter().filter(|&rule| rule == "mixed-encoding").count(), 1);
}

#[test]
fn a_translation_that_outgrows_the_table_is_an_error() {
    let sandbox = project_with(ENGLISH, Map::saying(&["달빛", "바다"]).scx());
    sandbox.translate("달빛", "Moonlight");
    sandbox.run("map.scx").exits(0);
    sandbox.translate("달빛", &"Moonlight ".repeat(7000));
    sandbox.run("map.scx").exits(1).says("str-overflow").says("out/en.scx");
}

#[test]
fn a_release_that_cannot_be_made_says_why() {
    let sandbox = project_with(ENGLISH, Map::saying(&["달빛"]).scx());
    sandbox.run("map.scx").exits(1).says("release-refused").says("en.txt");
}

#[test]
fn a_folder_search_passes_over_outputs() {
    let sandbox = project_with(CLASSIC, source(75_000));
    sandbox.run("build").exits(0);
    let maps = sandbox.run(". --format json").exits(0).json()["maps"].take();
    assert_eq!(maps.as_array().unwrap().len(), 1);
    sandbox.run("out/old.scx").exits(0).says("old.scx");
}

#[test]
fn a_draft_must_fit_the_release() {
    let sandbox = project_with(CLASSIC, source(75_000));
    sandbox.write("draft.txt", "달빛이 바다에 내린다");
    sandbox.run("fit map.scx draft.txt").exits(0).says("out/old.scx");
    sandbox.write("draft.txt", "달".repeat(9000));
    sandbox.run("fit map.scx draft.txt").exits(1);
}

#[test]
fn the_servers_gauge_follows_the_release_that_names_the_text() {
    let config = format!("{ENGLISH}target = 'classic'\n");
    let sandbox = project_with(&config, source(75_000));
    let exported = sandbox.run("export map.scx").exits(0).out;
    sandbox.write("en.txt", &exported);
    let mut editor =
        Editor::start(&mut sandbox.command(STRLINT), json!({ "locale": "en", "capabilities": {} }));
    let mut open = |name| {
        let uri = uri(&sandbox.path(name));
        editor.open(&uri, &exported);
        let codes = column(&editor.diagnostics(&uri), "code");
        (codes, editor.notification("strlint/budget", &uri)["budget"].take())
    };
    let (codes, gauge) = open("en.txt");
    assert_eq!((codes, &gauge["state"]), (json!([]), &json!("fits")));
    assert!(gauge["detail"].as_str().unwrap().contains("54,255"), "{gauge}");
    assert_eq!(open("other.txt").1["state"], "over");
}

#[test]
fn a_mistake_in_a_release_gets_its_line() {
    let release = |rest: &str| format!("budget = 60000\n[[release]]\nmap = 'map.scx'\n{rest}");
    let cases = [
        (release(""), 2),
        (release("output = 'notes.txt'"), 4),
        (release("output = './MAP.scx'"), 4),
        (release("output = 'a/../map.scx'"), 4),
        (release("output = \"maps\\release.scx\""), 4),
        (release("output = 'a.scx'\ntext = '../en.txt'"), 5),
        (release("output = 'a.scx'\ntext = 'C:/en.txt'"), 5),
        (release("output = 'a.scx'\ntext = '~/en.txt'"), 5),
        (release("output = 'a.scx'\ndrop = ['coments']"), 5),
        (release("output = 'a.scx'\ntraget = 'classic'"), 5),
        (release("output = 'a.scx'\nskip-conflicts = 'yes'"), 5),
        (release("output = 'a.scx'\ntarget = 'classic'\nencoding = 'utf-8'"), 6),
        (release("output = 'a.scx'\n[[release]]\nmap = 'map.scx'\noutput = 'A.scx'"), 7),
    ];
    for (config, line) in cases {
        let sandbox = project_with(&config, source(10_000));
        sandbox.run("build").exits(2).says(&format!("line {line}:"));
        assert_eq!(sandbox.names(), ["map.scx", "strlint.toml"], "{config}");
    }
}

#[test]
fn conflicts_are_a_warning_where_the_release_skips_them() {
    let config = format!("{ENGLISH}skip-conflicts = true\n");
    let sandbox = project_with(&config, Map::saying(&["달빛", "바다"]).scx());
    sandbox.translate("달빛", "Moonlight");
    sandbox.write("map.scx", Map::saying(&["햇빛", "바다"]).scx());
    let findings = sandbox.report("map.scx")["diagnostics"].take();
    assert_eq!(column(&findings, "rule")[0], "release-conflicts");
    sandbox.run("map.scx").exits(0);
}

#[test]
fn the_pre_commit_hook_takes_every_kind_of_file_that_a_release_reads() {
    use strlint::file_names::{MAPS, PO_FILES, TABLES, TEXT_FILES, WORKBOOKS};
    let known = [&MAPS[..], &TABLES, &TEXT_FILES, &WORKBOOKS, &PO_FILES].concat().join("|");
    for file in [".pre-commit-hooks.yaml", "docs/install.md"] {
        let hook = std::fs::read_to_string(project(file)).unwrap();
        assert!(hook.contains(&format!("\\.({known})")), "{file} lacks {known}");
    }
}

#[test]
fn similar_strings_of_a_release_are_quoted_as_the_release_has_them() {
    let lines = Map::saying(&["Open gate 12", "Open gate 3"]);
    let sandbox = project_with(ENGLISH, Map { fill_to: Some(60_000), ..lines }.scx());
    let exported = sandbox.run("export map.scx").out;
    sandbox.write("en.txt", exported.replace("Open gate", "Shut door"));
    sandbox.run("map.scx --top 0").exits(0).says("\"Shut door 12\"").omits("Open gate");
}

#[test]
fn a_lint_counts_the_edits_that_wait_for_review() {
    let sandbox = project_with(ENGLISH, Map::saying(&["문이 닫혔다"]).scx());
    sandbox.translate("문이 닫혔다", "The gate is shut");
    sandbox.run("map.scx").exits(0).omits("to review");

    sandbox.write("map.scx", Map::saying(&["문이 열렸다"]).scx());
    sandbox.run("export map.scx --update en.txt").exits(0);
    sandbox.run("map.scx").exits(0).says("1 to review");
    sandbox.run("map.scx --lang ko").says("검토 필요 1개");
    assert_eq!(sandbox.report("map.scx")["releases"][0]["for_review"], 1);
}
