//! The rows of the table in `docs/advice.md`, and what the front ends make of a release.

use serde_json::{Value, json};

use crate::app::Page;
use crate::builder::{Charset, Line, Map, Use, story};
use crate::releases::{CLASSIC, ENGLISH, project_with, source};
use crate::sandbox::{Sandbox, column, rules};
use crate::workbook;

fn next(sandbox: &Sandbox) -> Value {
    sandbox.report("map.scx")["next"].take()
}

#[test]
fn remastered_leads_where_str_is_out_of_reach_and_nobody_has_chosen() {
    let over = Map::filled(Charset::Utf8, 70_000).strx();
    let terrain = Sandbox::with_map(Map { tiles: vec![(3, 2, 26_640)], ..over.clone() }.scx());
    let (script, novel) = (Sandbox::with_map(over.scx()), Sandbox::with_map(source(200_000)));
    script.write("main.edd", "");
    for sandbox in [terrain, script, novel] {
        assert_eq!(
            next(&sandbox)["commands"],
            json!(["strlint map.scx --target remastered --remember"])
        );
        assert_ne!(sandbox.report("map.scx --target str")["next"]["action"], "choose-remastered");
        sandbox.run("map.scx --target remastered --remember").exits(0);
        assert_eq!(sandbox.run("map.scx").exits(0).out.lines().count(), 1);
    }
    assert_eq!(next(&Sandbox::with_map(over.scx()))["action"], "copy");
}

#[test]
fn a_cut_says_what_it_reaches() {
    let bare = |size| Map { slots: Some(0), ..Map::filled(Charset::Cp949, size) }.strx().scx();
    for (size, config, reaches) in
        [(70_000, "", "limit"), (64_000, "", "threshold"), (40_000, "budget = 30000", "budget")]
    {
        assert_eq!(next(&project_with(config, bare(size)))["cut"]["reaches"], reaches);
    }
    project_with("", bare(64_000)).run("map.scx").says("the warning's threshold of 58,982 bytes");
}

#[test]
fn line_breaks_are_shortened_only_to_make_a_map_fit() {
    let steps = |size| {
        let map = Map {
            encoding: Charset::Cp949,
            fill_to: Some(size),
            ..Map::saying(&[&"가\r\n".repeat(3000)])
        };
        next(&Sandbox::with_map(map.strx().scx()))["steps"].to_string()
    };
    assert!(steps(68_000).contains("carriage-returns"));
    assert!(
        !steps(61_000).contains("carriage-returns") && !steps(80_000).contains("carriage-returns")
    );
}

#[test]
fn a_map_that_needs_nothing_gets_one_line_and_keeps_its_notes_for_json() {
    let small = Map::saying(&["달빛"]);
    for (map, flags, note) in [
        (small.clone().strx(), "", "needless-strx"),
        (Map { payload: 4800, ..small }, "", "eud-payload"),
        (Map::filled(Charset::Utf8, 90_000).strx(), "--target remastered", "str-overflow"),
    ] {
        let sandbox = Sandbox::with_map(map.scx());
        assert_eq!(sandbox.run(&format!("map.scx {flags}")).exits(0).out.lines().count(), 1);
        assert!(rules(&sandbox.report(&format!("map.scx {flags}"))).contains(&note.to_owned()));
        sandbox.run(&format!("map.scx {flags} --budget")).says(note);
    }
}

#[test]
fn a_roomy_maps_plan_is_one_line() {
    let run = Sandbox::with_map(Map::saying(&["달빛"]).scx()).run("map.scx --budget");
    run.says("Nothing has to go. Every step together would free").omits("gives up");
    Sandbox::with_map(story::sample().scx()).run("map.scx --budget").says("gives up");
}

#[test]
fn a_compiled_map_with_str_is_not_told_that_it_has_no_limit() {
    let sandbox = Sandbox::with_map(Map { payload: 4800, ..Map::saying(&["달빛"]) }.scx());
    sandbox.run("map.scx --budget").says("left").omits("no limit");
}

#[test]
fn the_hook_leaves_out_a_note_that_head_had() {
    let (repository, title) = (Sandbox::repository(), Line::new(Use::Title, "긴".repeat(20)));
    repository.stage("map.scx", Map::of([title.clone()]).scx());
    repository.run("--staged").says("cut-in-game");
    repository.git("commit -m first").exits(0);
    repository.stage("map.scx", Map::of([title, Line::message("달빛")]).scx());
    assert_eq!(repository.run("--staged").exits(0).out.lines().count(), 1);
    repository.stage("map.scx", Map::of([Line::new(Use::Title, "새".repeat(20))]).scx());
    repository.run("--staged").says("cut-in-game");
}

#[test]
fn the_lint_remembers_its_target_for_the_paths_that_it_is_given() {
    let sandbox = project_with("# Mine.\nwarn-at = 80\n", source(70_000));
    sandbox.write("[old] 1.scx", source(70_000));
    sandbox.write("novels/a.scx", source(70_000));
    sandbox.run("map.scx --remember").exits(2).says("--target");
    for _ in 0..2 {
        sandbox.run("map.scx novels --target remastered --remember").exits(0);
    }
    let config = String::from_utf8(sandbox.read("strlint.toml")).unwrap();
    assert!(
        config.starts_with("# Mine.\n") && config.matches("remastered").count() == 2,
        "{config}"
    );
    let maps = sandbox.run("--format json").exits(1).json()["maps"].take();
    let fails = maps.as_array().unwrap().iter().filter(|map| !map["next"].is_null());
    assert_eq!(column(&fails.cloned().collect(), "path"), json!(["[old] 1.scx"]));
    sandbox.run(". --target remastered --remember").exits(0);
    sandbox.run("").exits(0);
}

#[test]
fn a_new_release_goes_under_release_which_git_should_ignore() {
    let repository = Sandbox::repository();
    repository.write("map.scx", source(70_000));
    repository.run("map.scx").says("-o release/map.scx").says("`release/` to .gitignore");
    repository.write(".gitignore", "release/");
    repository.write("release/map.scx", "mine");
    repository.run("map.scx").says("-o release/map-2.scx").omits(".gitignore");
}

#[test]
fn build_names_no_flag_that_it_lacks_and_says_which_it_does_not_follow() {
    let sandbox =
        project_with(&format!("{ENGLISH}target = 'classic'"), Map::saying(&["달빛"]).scx());
    sandbox.translate("\t달빛", "\tMoon");
    sandbox
        .run("build --target remastered")
        .exits(0)
        .says("out/en.scx has `target = \"classic\"`, which overrules");
    sandbox.write("map.scx", Map::saying(&["별빛"]).scx());
    sandbox.run("build").exits(2).says("export map.scx --update en.txt").omits("--skip-conflicts");
}

#[test]
fn export_leads_on_to_the_maps_release_with_all_of_its_recipe() {
    let sandbox = project_with(&format!("{CLASSIC}drop = ['comments']"), source(100_000));
    let run = sandbox.run("export map.scx -o a.txt").exits(0);
    run.says("import map.scx a.txt -o out/old.scx --target classic --drop comments");
}

#[test]
fn a_release_with_text_is_told_its_steps_and_where_to_retype() {
    let config = format!("{ENGLISH}target = 'classic'");
    let strings = vec![Line::message("달빛"), Line::new(Use::Comment, "c".repeat(500))];
    let sandbox =
        project_with(&config, Map { strings, ..Map::filled(Charset::Utf8, 100_000) }.strx().scx());
    sandbox.translate("\t달빛", "\tMoon");
    sandbox.run("map.scx").says("after these steps: drop comments").says("Shorten it in en.txt");
    sandbox.translate("\t달빛", "\t달 — 빛");
    sandbox
        .run("map.scx")
        .says("Reword those strings in en.txt")
        .omits("map editor")
        .omits("source map");
}

#[test]
fn classic_excludes_utf8_for_every_command_alike() {
    let release =
        "target = 'classic'\n[[release]]\nmap = 'map.scx'\noutput = 'a.scx'\nencoding = 'utf-8'";
    let sandbox = project_with(release, source(5000));
    let fixed = sandbox.run("fix map.scx -o a.scx --encoding utf-8 --format json").exits(2).json();
    let built = sandbox.run("build --format json").exits(2).json();
    let linted = sandbox.report("map.scx");
    for said in [&fixed, &built["releases"][0], &linted["releases"][0]] {
        assert_eq!(said["error"]["code"], "classic-as-utf8");
    }
}

#[cfg(unix)]
#[test]
fn a_source_that_links_out_of_the_folder_fails_the_lint_as_it_fails_build() {
    let sandbox = Sandbox::with_map(source(5000));
    sandbox.write("project/strlint.toml", CLASSIC);
    std::os::unix::fs::symlink("../map.scx", sandbox.path("project/map.scx")).unwrap();
    sandbox.run_in("project", "build").exits(2);
    sandbox.run_in("project", "map.scx").exits(1).says("release-refused");
}

#[test]
fn history_goes_by_the_releases() {
    let repository = Sandbox::repository();
    repository.write("strlint.toml", CLASSIC);
    repository.commit("first", "map.scx", source(60_000));
    repository.commit("second", "map.scx", source(75_000));
    let diff = "diff --base HEAD~1 --format markdown";
    repository.run(diff).says("✅").omits("❌");
    repository.run("log map.scx").omits("over");
    repository.commit("third", "map.scx", source(100_000));
    repository.run(diff).says("❌");
    repository.run("log map.scx").says("over");
}

#[test]
fn rankings_and_a_workbook_count_as_the_fullest_release_does() {
    let lines = [Line::message("가".repeat(100)), Line::new(Use::None, "나".repeat(200))];
    let sandbox = project_with(CLASSIC, Map::of(lines).strx().scx());
    sandbox.run("map.scx --budget").says("201 1 trigger 1").says("Left out").omits("나나");
    sandbox.run("export map.scx -o a.xlsx").exits(0);
    assert_eq!(workbook::rows_of(&sandbox.read("a.xlsx"))[1][2].to_string(), "200");
}

#[test]
fn a_release_that_converts_is_not_told_of_utf8_and_one_that_does_not_gets_a_command() {
    let level = "rules.utf8-overflow = 'error'\n";
    project_with(&format!("{level}{CLASSIC}"), source(75_000)).run("map.scx").exits(0);
    let plain = format!("{level}[[release]]\nmap = 'map.scx'\noutput = 'a.scx'");
    let sandbox = project_with(&plain, story::sample().strx().scx());
    assert_eq!(
        next(&sandbox)["commands"],
        json!(["strlint fix map.scx -o a.scx --encoding cp949 --remember"])
    );
}

#[test]
fn a_cut_by_hand_takes_no_conversion_that_is_not_judged() {
    let map = Map { eud_trigger: true, ..Map::filled(Charset::Cp949, 60_000) }.strx();
    let step = next(&project_with("encoding = 'utf-8'\ntarget = 'str'", map.scx()));
    assert_eq!([&step["action"], &step["steps"]], [&json!("cut"), &json!([])]);
}

#[test]
fn someone_who_is_shortening_gets_no_forecast() {
    let sandbox = Sandbox::with_map(Map::filled(Charset::Cp949, 75_000).strx().scx());
    sandbox.write("a.txt", (1..=30).map(|id| format!("{id}\t짧게 {id}\n")).collect::<String>());
    sandbox
        .run("import map.scx a.txt --by-id --dry-run")
        .exits(1)
        .says("over")
        .omits("at this rate");
}

#[test]
fn the_pages_command_writes_the_size_of_its_gauge() {
    for (config, flags) in
        [("target = 'classic'", ""), (CLASSIC, ""), (CLASSIC, "--encoding cp949")]
    {
        let sandbox = project_with(config, source(75_000));
        let plan = &sandbox.page(&format!("map.scx {flags}"))[1]["plan"];
        for outcome in plan["outcomes"].as_object().unwrap().values() {
            let command = outcome["command"].as_str().unwrap().strip_prefix("strlint ").unwrap();
            let written = sandbox.run(&format!("{command} --dry-run --format json")).json();
            assert_eq!(written["after"], outcome["gauge"]["used"], "{command}");
            assert_eq!(outcome["gauge"]["state"], "fits");
        }
    }
}

#[test]
fn the_apps_ticks_know_what_the_target_converts() {
    let mut page = Page::open(source(70_000));
    page.work["target"] = json!("classic");
    let plan = page.ask(json!({"ask": "view"}))["page"]["plan"].take();
    assert!(!column(&plan["boxes"], "id").as_array().unwrap().contains(&json!("cp949")), "{plan}");
}

#[test]
fn the_app_judges_every_release_and_shows_the_one_that_needs_work() {
    let config = format!("{CLASSIC}[[release]]\nmap = 'map.scx'\noutput = 'b.scx'\ntarget = 'str'");
    let mut page = Page::open(source(70_000));
    page.configure(&config);
    let verdict = page.verdict();
    assert_eq!(column(&verdict["gauges"], "label"), json!(["Original", "out/old.scx", "b.scx"]));
    assert_eq!(
        [&verdict["is_bad"], &verdict["next"]["switch"]["release"]],
        [&json!(true), &json!("b.scx")]
    );
    page.switch(&verdict["next"]["switch"]);
    assert_eq!(page.verdict()["is_bad"], false);
}

#[test]
fn a_text_that_lacks_rows_is_completed_before_the_cut_and_its_reviews_are_named() {
    let map =
        Map {
            fill_to: Some(80_000), encoding: Charset::Cp949, ..Map::saying(&["달빛", "등대"])
        };
    let sandbox = project_with(&format!("{ENGLISH}target = 'str'"), map.strx().scx());
    let exported = sandbox.run("export map.scx").out;
    let (head, _) = exported.split_once("2\t등대").unwrap();
    sandbox.write("en.txt", format!("{head}#? 2\tTower"));
    let commands = next(&sandbox)["commands"].take();
    assert_eq!(commands[0], "strlint export map.scx --update en.txt");
    sandbox.run("export map.scx --update en.txt").exits(0);
    assert_eq!(next(&sandbox)["commands"], json!([commands[1]]));
    sandbox.run("map.scx").says("1 edit that you have yet to review");
}

#[test]
fn a_remembered_folder_wins_over_an_earlier_override() {
    let sandbox =
        project_with("[[overrides]]\nfiles = ['map.scx']\ntarget = 'classic'\n", source(70_000));
    sandbox.run(". --target remastered --remember").exits(0);
    let config = sandbox.read("strlint.toml");
    sandbox.run("map.scx").exits(0);
    sandbox.run(". --target remastered --remember").exits(0);
    assert_eq!(sandbox.read("strlint.toml"), config);
}

#[test]
fn no_step_is_given_that_would_not_help() {
    let budget = project_with("budget = 52000", source(70_000));
    budget.run("map.scx").omits("nothing has to go");
    let without_text = project_with(&format!("{CLASSIC}{ENGLISH}"), source(86_000));
    without_text.run("map.scx").exits(1).says("release-refused").omits("What to do");
    let taken = project_with(CLASSIC, source(86_000));
    taken.write("out/old.scx", source(5000));
    taken.run("build").exits(2).says("--force").omits("What to do");
}

#[test]
fn a_version_from_git_leaves_a_releases_text_with_the_map_on_the_disk() {
    let repository = Sandbox::repository();
    repository.write("strlint.toml", ENGLISH);
    repository.commit("first", "map.scx", Map::saying(&["별빛"]).scx());
    repository.write("map.scx", Map::saying(&["달빛"]).scx());
    repository.translate("\t달빛", "\tMoon");
    repository.run("HEAD:map.scx").says("strlint export map.scx --update en.txt");
}

#[test]
fn export_does_not_take_the_code_page_of_another_texts_release() {
    let map = Map { encoding: Charset::Cp949, ..Map::saying(&["달빛"]) };
    let sandbox =
        project_with("[[release]]\nmap = 'map.scx'\noutput = 'a.scx'\ncodepage = 'gbk'", map.scx());
    sandbox.run("export map.scx").says("달빛");
    sandbox.run("export map.scx -o a.txt").omits("gbk").omits("-o a.scx");
}
