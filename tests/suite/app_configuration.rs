//! `strlint.toml` and releases in the app, held against the command line.

use serde_json::json;

use crate::app::Page;
use crate::builder::{Charset, Line, Map, Use, story};
use crate::releases::project_with;
use crate::sandbox::{Sandbox, column};

impl Page {
    pub fn configure(&mut self, config: &str) {
        self.work = self.send(json!({"ask": "configure"}), config.into()).0["Ok"].take();
    }
}

#[test]
fn the_findings_and_the_verdict_are_those_of_the_command_line() {
    let mixed = [
        Line::message("달빛"),
        Line::message("바다 😀"),
        Line::message("등대").stored_as(Charset::Cp949),
    ];
    let maps = [
        story::sample(),
        Map::filled(Charset::Utf8, 62_000),
        Map::filled(Charset::Utf8, 70_000).strx(),
        Map::of(mixed),
    ];
    let configs = [
        "",
        "budget = 50000\nrules.near-limit = 'error'",
        "max-strings = 2",
        "encoding = 'utf-8'",
        "encoding = 'cp949'\nrules.not-in-cp949 = 'error'",
        "target = 'remastered'\nwarn-at = 50",
        "[[overrides]]\nfiles = ['**/MAP.*']\nrules.utf8-overflow = 'error'\n[[accept]]\nrule = 'mixed-encoding'",
    ];
    for (file, config) in
        maps.map(|map| map.scx()).iter().flat_map(|map| configs.map(|it| (map, it)))
    {
        let run = project_with(config, file.clone()).run("map.scx --format json");
        let mut page = Page::open(file.clone());
        page.configure(config);
        let view = page.ask(json!({"ask": "view"}));
        for field in ["rule", "severity"] {
            let of_command = column(&run.json()["maps"][0]["diagnostics"], field);
            assert_eq!(column(&view["page"]["findings"], field), of_command, "{config}");
        }
        assert_eq!(view["verdict"]["is_bad"], run.status == 1, "{config}");
    }
}

#[test]
fn a_pattern_means_what_it_means_to_the_command_line() {
    let file = story::sample().scx();
    for (patterns, is_match) in [
        ("'*.SCX'", true),
        (r"'.\map.scx'", true),
        ("'/**/m?p.*'", true),
        ("'{map,other}.scx'", true),
        ("'[^x]ap.scx'", true),
        ("'m**.scx'", true),
        ("'map.scx '", true),
        ("'!map.scx', '*.scx'", true),
        ("'*.scx', '!map.scx'", false),
        ("'map.scx/'", false),
        ("'old/*.scx'", false),
    ] {
        let config = format!(
            "[[overrides]]\nfiles = [{patterns}]\nmax-strings = 2\nrules.near-limit = 'error'"
        );
        let run = project_with(&config, file.clone()).run("map.scx");
        assert_eq!(run.status == 1, is_match, "{patterns}");

        let mut page = Page::open(file.clone());
        page.configure(&config);
        assert_eq!(page.ask(json!({"ask": "view"}))["verdict"]["is_bad"], is_match, "{patterns}");
    }
}

#[test]
fn a_pattern_that_the_command_line_refuses_is_refused() {
    let config = "exclude = ['{a,b.scx']";
    let file = story::sample().scx();
    project_with(config, file.clone()).run("map.scx").exits(2).says("Write a list of patterns");
    let (answer, _) = Page::open(file).send(json!({"ask": "configure"}), config.into());
    assert!(answer["Err"].to_string().contains("Write a list of patterns"), "{answer}");
}

#[test]
fn a_configuration_sets_only_what_it_names_and_keeps_the_makers_own_choices() {
    let mut page = Page::open(story::sample().scx());
    page.work["encoding"] = json!("cp949");
    page.configure("target = 'remastered'\nencoding = 'utf-8'\n[[overrides]]\nfiles = ['old/']");
    assert_eq!([&page.work["encoding"], &page.work["target"]], ["cp949", "remastered"]);
    assert!(page.ask(json!({"ask": "view"}))["config_remarks"].to_string().contains("old/"));
    page.configure("budget = 60000");
    assert_eq!([&page.work["target"], &page.work["before_config"]["target"]], ["str", "str"]);
}

#[test]
fn a_release_waits_for_its_text_and_for_conflicts_and_then_is_what_build_writes() {
    let config = "[[release]]\nmap = 'map.scx'\ntext = 'text/ko.txt'\noutput = 'out/ko.scx'";
    let file = Map::saying(&["Moon", "Sea"]).scx();
    let mut page = Page::open(file.clone());
    let text = page.exported_text().replace("\tMoon", "\t달");
    page.configure(config);
    let release = |page: &mut Page| page.send(json!({"ask": "release"}), Vec::new());
    assert!(release(&mut page).0["Err"].to_string().contains("text/ko.txt"));
    let notes = page.ask(json!({"ask": "copy"}))["notes"].take();
    assert!(notes[0][0] == "error" && notes[0][1].to_string().contains("text/ko.txt"), "{notes}");

    page.work = page.import_as("KO.txt", text.clone(), json!(null))["work"].take();
    let text = text.replace("\t달", "\t달님");
    page.accept("ko (1).txt", &text, "KO.txt");
    page.work["conflicts"] = json!([{"reason": "gone", "yours": "산"}]);
    assert!(release(&mut page).0["Err"].to_string().contains("1 edit in conflict"));
    page.work["conflicts"][0]["is_skipped"] = json!(true);

    let sandbox = project_with(config, file);
    sandbox.write("text/ko.txt", text);
    sandbox.run("build").exits(0);
    let (answer, written) = release(&mut page);
    assert_eq!(answer["Ok"]["name"], "ko.scx");
    assert_eq!(written, sandbox.read("out/ko.scx"));
}

#[test]
fn one_releases_text_is_not_written_as_another_release() {
    let config = "[[release]]\nmap = 'map.scx'\ntext = 'ko.txt'\noutput = 'ko.scx'\n\
        [[release]]\nmap = 'map.scx'\noutput = 'en.scx'";
    let mut page = Page::open(Map::saying(&["Moon", "Sea"]).scx());
    let text = page.exported_text().replace("\tMoon", "\t달");
    page.configure(config);
    page.accept("ko.txt", text, "");
    let view = page.ask(json!({"ask": "view"}));
    page.switch(&view["releases"][1][1]);
    let (refusal, file) = page.send(json!({"ask": "release"}), Vec::new());
    assert!(refusal["Err"].to_string().contains("for another release") && file.is_empty());
    let after = page.ask(json!({"ask": "view"}));
    assert_eq!(after["verdict"]["gauges"][1], view["verdict"]["gauges"][1]);
    assert_eq!(after["config_remarks"], json!([]));
}

#[test]
fn the_recipe_builds_the_apps_own_copy_and_sets_the_app_again() {
    let lines =
        [Line::message("달빛\r\n등대"), Line::new(Use::Comment, "1장"), Line::message("바다")];
    let file = Map::of(lines).strx().scx();
    for (target, encoding, steps, edits) in [
        ("classic", "stored", json!(["comments"]), json!({})),
        ("str", "utf-8", json!(["cp949", "carriage-returns"]), json!({"3": "항구"})),
        ("remastered", "utf-8", json!(["spare-slots"]), json!({"1": "Moon"})),
    ] {
        let (mut page, sandbox) = (Page::open(file.clone()), Sandbox::with_map(&file));
        page.work = json!({"target": target, "encoding": encoding, "steps": steps, "edits": edits});
        let recipe = String::from_utf8(page.send(json!({"ask": "recipe"}), Vec::new()).1).unwrap();
        sandbox.write("strlint.toml", &recipe);
        sandbox.write("map.txt", page.exported_text());
        sandbox.run("build").exits(0);
        assert_eq!(sandbox.read("release/map.scx"), page.copy(), "{recipe}");

        let mut fresh = Page::open(file.clone());
        fresh.configure(&recipe);
        fresh.work["edits"] = edits;
        assert_eq!(fresh.copy(), page.copy(), "{recipe}");
    }
}

#[test]
fn work_still_opens_if_its_stored_configuration_is_refused() {
    let mut page = Page::open(story::sample().scx());
    page.configure("budget = 50000");
    page.work["config"] = json!("exclude = ['{old.scx']");
    let remarks = page.ask(json!({"ask": "view"}))["config_remarks"].to_string();
    assert!(remarks.contains("strlint.toml is not applied. Bad value on line 1"), "{remarks}");

    page.configure("budget = 50000");
    assert_eq!(page.ask(json!({"ask": "view"}))["config_remarks"], json!([]));
}
