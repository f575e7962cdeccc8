//! `strlint log`, with real git.

use serde_json::{Value, json};
use unicode_width::UnicodeWidthStr;

use crate::git::{GOOD, OVER, chapter, map};
use crate::sandbox::{Run, STRLINT, Sandbox, assert_matches_file, column};

fn rows(run: Run) -> Value {
    let row = |commit: &Value| json!([commit["subject"], commit["used"], commit["delta"]]);
    run.exits(0).json()["commits"].as_array().unwrap().iter().map(row).collect()
}

fn story() -> Sandbox {
    let repository = Sandbox::repository();
    let commit = |day: u8, subject: &str| {
        let date = format!("2026-03-{day:02}T21:00:00+09:00");
        let mut git = repository.command("git");
        git.env("GIT_AUTHOR_DATE", &date).env("GIT_COMMITTER_DATE", &date);
        Run::of(git.args(["commit", "-am", subject])).exits(0);
    };
    repository.stage("[초안] 달.scx", map(30_000));
    commit(1, "1장");
    repository.stage("notes.txt", "no map");
    commit(2, "메모");
    repository.write("[초안] 달.scx", map(60_000));
    commit(3, "2장 \x1B[2J: 등대지기가 아주 오랫동안 이야기한다");
    Run::of(repository.command("git").args(["mv", "[초안] 달.scx", "달빛.scx"])).exits(0);
    commit(4, "이름");
    repository.write("달빛.scx", &map(60_000)[..900]);
    commit(5, "끊긴 저장");
    repository.write("달빛.scx", map(OVER));
    commit(6, "3장");
    repository
}

#[test]
fn it_follows_a_rename_and_goes_on_past_an_unreadable_version() {
    let repository = story();
    let commits = repository.run("log 달빛.scx --format json").exits(0).json()["commits"].take();
    assert_eq!(column(&commits, "used"), json!([OVER, null, 60_000, 60_000, 30_000]));
    assert_eq!(column(&commits, "delta"), json!([OVER - 60_000, null, 0, 30_000, null]));
    assert_eq!(
        [&commits[1]["error"]["code"], &commits[3]["path"], &commits[0]["date"]],
        ["cut-short", "[초안] 달.scx", "2026-03-06T21:00:00+09:00"]
    );
    assert_eq!(commits[0]["commit"], repository.git("rev-parse HEAD").out.trim());
    assert_eq!(rows(repository.run("log HEAD~2:달빛.scx --format json"))[0][0], "이름");
    repository.run("log 달빛.scx --top 2").exits(0).says("and 3 more").omits("grew most");
}

#[test]
fn its_report_is_pinned_in_both_languages_and_fits_80_columns() {
    let repository = story();
    let printed =
        ["en", "ko"].map(|lang| repository.run(&format!("log 달빛.scx --lang {lang}")).out);
    assert_matches_file(&printed.join("\n"), "tests/suite/snapshots/log.txt");
    assert!(printed.concat().lines().all(|line| line.width() <= 80));
}

#[test]
fn a_change_counts_from_the_parent_and_a_merge_shows_if_it_made_a_version() {
    let repository = Sandbox::repository();
    repository.commit("first", "map.scx", map(GOOD));
    repository.git("switch -qc side").exits(0);
    repository.commit("side", "map.scx", map(GOOD + 300));
    repository.git("switch -q main").exits(0);
    repository.commit("main", "map.scx", map(GOOD + 30));
    repository.git("merge side").exits(1);
    repository.commit("merge", "map.scx", map(GOOD + 330));

    let log = rows(repository.run("log map.scx --format json"));
    let log = log.as_array().unwrap();
    assert_eq!((log.len(), &log[0]), (4, &json!(["merge", GOOD + 330, 300])));
    assert!(log.contains(&json!(["side", GOOD + 300, 300])));
    assert!(log.contains(&json!(["main", GOOD + 30, 30])));
}

#[test]
fn it_finds_a_deleted_map_from_any_folder_whatever_git_is_set_to() {
    let (repository, elsewhere) = (Sandbox::repository(), Sandbox::new());
    repository.commit("first", "a/map.scx", map(GOOD));
    repository.git("mv a b").exits(0);
    repository.git("commit -m moved").exits(0);
    repository.git("mv b a").exits(0);
    repository.git("commit -m back").exits(0);
    repository.git("rm -q a/map.scx").exits(0);
    repository.commit("gone", "c/notes.txt", "");
    for setting in [
        "log.follow true",
        "log.showRoot false",
        "diff.relative true",
        "diff.renames copies",
        "color.ui always",
        "log.decorate full",
        "i18n.logOutputEncoding UTF-16",
    ] {
        repository.git(&format!("config {setting}")).exits(0);
    }
    let all =
        json!([["gone", null, null], ["back", GOOD, 0], ["moved", GOOD, 0], ["first", GOOD, null]]);
    assert_eq!(rows(repository.run_in("c", "log ../a/map.scx --format json")), all);
    let mut outside = elsewhere.command(STRLINT);
    outside.args(["log", "--format", "json"]).arg(repository.path("a/map.scx"));
    assert_eq!(rows(Run::of(&mut outside)), all);
}

#[test]
fn a_lost_object_and_a_shallow_clone_are_told() {
    let repository = Sandbox::repository();
    for step in 0..3 {
        repository.commit("step", "map.scx", map(GOOD + 3 * step));
    }
    repository.git("clone -q --no-local --depth 1 . shallow").exits(0);
    repository.run("log shallow/map.scx").exits(0).says("--unshallow");

    let id = repository.git("rev-parse HEAD~1:map.scx").out;
    let object = format!(".git/objects/{}/{}", &id[..2], id[2..].trim());
    std::fs::rename(repository.path(&object), repository.path("lost")).unwrap();
    let commits = repository.run("log map.scx --format json").exits(0).json()["commits"].take();
    assert_eq!(column(&commits, "used"), json!([GOOD + 6, null, GOOD]));
    assert_eq!(commits[1]["error"]["code"], "lost-in-git");
}

#[test]
fn a_map_without_a_history_is_an_error_of_the_same_shape() {
    let repository = Sandbox::repository();
    repository.write("new.scx", map(GOOD));
    repository.run("log new.scx").exits(2).says("Commit it first");
    repository.commit("first", "maps/a.scx", map(GOOD));
    for (arguments, code) in [
        ("new.scx", "no-history"),
        ("typo.scx", "not-found"),
        ("maps", "not-a-file"),
        ("", "usage"),
    ] {
        let json = repository.run(&format!("log {arguments} --format json")).exits(2).json();
        assert_eq!([&json["error"]["code"], &json["commits"]], [&json!(code), &json!([])]);
    }
    Sandbox::with_map(map(GOOD)).run("log map.scx").exits(2).says("git repository");
}

#[test]
fn a_folder_with_a_commands_name_is_linted_as_a_path() {
    let repository = Sandbox::repository();
    repository.commit("first", "log/a.scx", map(OVER));
    repository.run("log").exits(2).says("Missing: <MAP>");
    repository.run("./log").exits(1).says("str-overflow");
    repository.run("log log/a.scx").exits(0).says("Over the limit since");
}

#[test]
fn a_map_that_is_renamed_and_edited_at_once_keeps_its_history() {
    let repository = Sandbox::repository();
    repository.stage("other.scx", chapter("바다", 0..20));
    repository.commit("first", "v1.scx", chapter("달빛", 0..20));
    repository.git("rm -q v1.scx other.scx").exits(0);
    repository.stage("new.scx", chapter("숲길", 0..20));
    repository.stage("backup/v1.scx", chapter("달빛", 0..20));
    repository.commit("second", "maps/v2.scx", chapter("달빛", 5..40));
    let paths = |map| {
        column(&repository.run(&format!("log {map} --format json")).json()["commits"], "path")
    };
    assert_eq!(
        paths("maps/v2.scx"),
        json!([std::path::Path::new("maps").join("v2.scx"), "v1.scx"])
    );
    assert_eq!(paths("new.scx"), json!(["new.scx"]));
}

#[test]
fn it_works_where_git_dir_is_set() {
    let (repository, elsewhere) = (Sandbox::repository(), Sandbox::repository());
    repository.commit("first", "maps/a.scx", map(GOOD));
    elsewhere.commit("elsewhere", "b.scx", map(GOOD));
    repository.git("worktree add -q tree").exits(0);
    let alias = format!("alias.sizes=!'{STRLINT}' log --format json");
    let in_alias = |map: &str| {
        rows(Run::of(repository.command("git").args(["-C", "tree", "-c", &alias, "sizes", map])))
    };
    let first = json!([["first", GOOD, null]]);
    assert_eq!(in_alias("maps/a.scx"), first);
    assert_eq!(in_alias("HEAD:maps/a.scx"), first);
    assert_eq!(in_alias(elsewhere.path("b.scx").to_str().unwrap())[0][0], "elsewhere");

    std::fs::rename(repository.path(".git"), repository.path("apart")).unwrap();
    let mut apart = repository.command(STRLINT);
    apart.env("GIT_DIR", "apart").args(["log", "maps/a.scx", "--format", "json"]);
    assert_eq!(rows(Run::of(&mut apart)), first);
}
