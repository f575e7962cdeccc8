//! `diff --base`, and a map's text in git's own diffs.

use serde_json::{Value, json};

use crate::builder::{Charset, Line, Map, Use};
use crate::git::{GOOD, OVER, chapter, map};
use crate::sandbox::{Sandbox, column};

fn saying(lines: &[&str]) -> Vec<u8> {
    Map { actions_per_trigger: Some(1), ..Map::saying(lines) }.scx()
}

#[test]
fn base_covers_every_map_that_differs_and_goes_on_past_an_unreadable_one() {
    let repository = Sandbox::repository();
    for (size, name) in [(3000, "changed"), (6000, "cut"), (9000, "deleted"), (12_000, "same")] {
        repository.stage(&format!("maps/{name}.scx"), map(size));
    }
    repository.stage("strlint.toml", "exclude = ['backup/']");
    repository.stage(".gitignore", "ignored.scx");
    repository.commit("first", "moved.scx", map(OVER));
    repository.run("diff --base HEAD").exits(0).says("No map differs from HEAD");

    repository.commit("second", "maps/changed.scx", map(3030));
    repository.git("mv moved.scx maps/moved.scx").exits(0);
    repository.git("rm -q maps/deleted.scx").exits(0);
    repository.write("maps/cut.scx", "");
    repository.write("maps/same.scx", map(12_000));
    repository.write("maps/untracked.SCM", chapter("new", 0..1));
    repository.write("Ctemp/TRIGP1.chk", [1; 2400]);
    repository.write("backup/a.scx", map(GOOD));
    repository.write("ignored.scx", map(GOOD));

    let maps = repository.run("diff --base HEAD~1 --format json").exits(2).json()["maps"].take();
    let name = |side: &Value| side["path"].as_str().map(|path| path.replace('\\', "/"));
    let row = |map: &Value| json!([name(&map["old"]), name(&map["new"]), map["delta"]]);
    assert_eq!(
        maps.as_array().unwrap().iter().map(row).collect::<Value>(),
        json!([
            ["HEAD~1:maps/changed.scx", "maps/changed.scx", 30],
            [null, null, null],
            ["HEAD~1:maps/deleted.scx", null, -9000],
            ["HEAD~1:moved.scx", "maps/moved.scx", 0],
            [null, "maps/untracked.SCM", 2057],
        ])
    );
    assert_eq!(maps[1]["error"]["code"], "empty");
    assert!(maps[2]["removed"][0]["text"].is_string() && maps[4]["added"][0]["text"].is_string());

    let from_below = repository.run_in("Ctemp", "diff --base HEAD~1").exits(2);
    from_below.says("deleted.scx: deleted").says("untracked.SCM: new").says("is empty");
    repository.run("diff --base HEAD~1 maps/deleted.scx").exits(0).omits("changed.scx");
    repository.run("diff --base HEAD~1 maps/typo.scx").exits(2).says("no such file");
}

#[test]
fn a_map_that_only_left_the_index_has_not_changed() {
    let repository = Sandbox::repository();
    repository.commit("first", "map.scx", map(GOOD));
    repository.git("rm -q --cached map.scx").exits(0);
    let maps = repository.run("diff --base HEAD --format json").exits(0).json()["maps"].take();
    assert_eq!(column(&maps, "delta"), json!([0]));
}

#[test]
fn a_bad_base_is_an_error_of_the_same_shape_and_never_an_option_for_git() {
    let repository = Sandbox::repository();
    repository.commit("first", "map.scx", map(GOOD));
    for (base, code) in [("=nowhere", "no-revision"), ("=--output=x", "no-revision"), ("", "usage")]
    {
        let json = repository.run(&format!("diff --format json --base{base}")).exits(2).json();
        assert_eq!([&json["error"]["code"], &json["maps"]], [&json!(code), &json!([])]);
    }
    assert!(!repository.path("x").exists());
}

#[test]
fn revisions_alone_are_answered_with_commands_that_run() {
    let repository = Sandbox::repository();
    repository.commit("first", "maps/달빛.scx", map(GOOD));
    repository.commit("second", "maps/달빛.scx", map(GOOD + 30));
    for sides in ["HEAD~1 HEAD", "HEAD~1 maps/달빛.scx"] {
        let said = repository.run(&format!("diff {sides}")).exits(2).omits("no such file").err;
        let commands: Vec<_> =
            said.lines().filter_map(|it| it.strip_prefix("  - strlint")).collect();
        assert_eq!(commands.len(), 2, "{said}");
        for command in commands {
            repository.run(&command.replace('"', "")).exits(0).says("+30 bytes");
        }
    }
    repository.run("diff HEAD~1..HEAD").exits(2).says("--base");
}

#[test]
fn the_sides_of_a_conflict_are_compared_from_any_folder() {
    let repository = Sandbox::repository();
    repository.commit("first", "maps/a.scx", saying(&["처음"]));
    repository.git("switch -qc side").exits(0);
    repository.commit("side", "maps/a.scx", saying(&["저쪽"]));
    repository.git("switch -q main").exits(0);
    repository.commit("main", "maps/a.scx", saying(&["이쪽"]));
    repository.git("merge side").exits(1);
    repository.run("diff :2:maps/a.scx :3:maps/a.scx").exits(0).says("- 이쪽 + 저쪽");
    repository.run_in("maps", "diff :1:a.scx :3:a.scx").exits(0).says("- 처음 + 저쪽");
}

#[test]
fn renumbering_and_merging_duplicates_change_no_line() {
    let for_diff =
        |map: Map| Sandbox::with_map(map.scx()).run("export map.scx --for-diff").exits(0).out;
    let lines = [
        Line::new(Use::None, "옛말"),
        Line::new(Use::Title, "\x04달빛"),
        Line::new(Use::Unit, "마린"),
        Line::new(Use::None, "남은 말"),
        Line::message("마린"),
    ];
    let text = "map title: <04>달빛\nunit 0 Terran Marine: 마린\n\n\
        # trigger (P1)\nDisplay Text Message: 마린\n\n\
        # no visible use\nstring: 남은 말\nstring: 옛말\n";
    assert_eq!(for_diff(Map::of(lines.clone())), text);
    assert_eq!(
        for_diff(Map { encoding: Charset::Cp949, ..Map::of(lines.clone().into_iter().rev()) }),
        text
    );
    let mut merged = lines[..4].to_vec();
    merged[2].also = Some(Use::Message);
    assert_eq!(for_diff(Map::of(merged)), text);
}

#[test]
fn git_shows_and_searches_dialogue_past_an_unreadable_version() {
    let repository = Sandbox::repository();
    repository.write(".git/info/attributes", "*.txt text");
    repository.stage(".gitattributes", "*.SCX binary\n");
    repository.stage("strlint.toml", "lang = 'ko'");
    repository.commit("cut", "maps/달빛.SCX", &saying(&["첫째"])[..900]);
    repository.commit("first", "maps/달빛.SCX", saying(&["첫째", "둘째"]));
    repository.commit("well", "maps/달빛.SCX", saying(&["우물", "첫째", "둘째"]));
    repository.run_in("maps", "install-hook --diff").exits(0);
    let attributes = repository.read(".git/info/attributes");
    repository.run("install-hook --diff").exits(0);
    assert_eq!(repository.read(".git/info/attributes"), attributes);
    assert!(attributes.starts_with(b"*.txt text\n"));
    assert!(!repository.path(".git/hooks/pre-commit").exists());

    repository.write("maps/달빛.SCX", saying(&["새로", "우물", "첫째", "둘째!"]));
    let diff = repository.git("-C maps diff -U0").exits(0).out;
    let changes =
        diff.lines().skip(4).filter(|line| line.starts_with(['+', '-']) && line.contains(':'));
    assert_eq!(
        changes.collect::<Vec<_>>(),
        [
            "+Display Text Message: 새로",
            "-Display Text Message: 둘째",
            "+Display Text Message: 둘째!"
        ]
    );
    assert_eq!(diff.matches("\n+# 트리거").count(), 1, "{diff}");
    assert_eq!(repository.git("log --format=%s -S우물").exits(0).out, "well\n");
    repository.git("log -p").exits(0).says("cut-short").says("+Display Text Message: 첫째");
}

#[test]
fn both_sides_of_gits_diff_are_read_with_the_maps_code_page() {
    let repository = Sandbox::repository();
    let chinese = |last| Map { encoding: Charset::Gbk, ..Map::saying(&["灯塔", last]) }.scx();
    repository.stage("zh/strlint.toml", "codepage = 'gbk'");
    repository.commit("first", "zh/map.scx", chinese("月光"));
    repository.run("install-hook --diff").exits(0);
    repository.write("zh/map.scx", chinese("星光"));
    repository.git("diff -U0").exits(0).says("-Display Text Message: 月光").omits("灯塔");

    repository.write("zh/strlint.toml", "codepage =");
    repository.git("log -p").exits(0).says("strlint.toml").says("Display Text Message");
}

#[test]
fn a_renamed_and_edited_map_is_paired_with_the_likest_one_that_went() {
    let repository = Sandbox::repository();
    let stock = |text| saying(&["Untitled Scenario", "Force 1", "Force 2", "Anywhere", text]);
    repository.stage("draft.scx", chapter("달빛", 0..12));
    repository.stage("gone.scx", [stock("하나"), vec![1; 9000]].concat());
    repository.commit("first", "v1.scx", chapter("달빛", 0..20));
    repository.git("rm -q draft.scx gone.scx v1.scx").exits(0);
    repository.write("new.scx", stock("둘"));
    repository.write("v2.scx", chapter("달빛", 1..25));

    let pairs = |paths: &str| {
        let json = repository.run(&format!("diff --base HEAD --format json {paths}")).json();
        let pair = |map: &Value| json!([map["old"]["path"], map["new"]["path"]]);
        json["maps"].as_array().unwrap().iter().map(pair).collect::<Value>()
    };
    let renamed = json!(["HEAD:v1.scx", "v2.scx"]);
    let all =
        json!([["HEAD:draft.scx", null], ["HEAD:gone.scx", null], [null, "new.scx"], renamed]);
    assert_eq!(pairs(""), all);
    assert_eq!(pairs("v2.scx"), json!([renamed]));
    repository.git("add v2.scx").exits(0);
    assert_eq!(pairs(""), all);
    let delta = repository.run("diff HEAD:v1.scx v2.scx --format json").json()["delta"].take();
    for arguments in ["--staged", "--staged v2.scx"] {
        assert_eq!(repository.report(arguments)["delta"], delta);
    }
}

#[test]
fn maps_of_one_name_each_get_their_own_code_page() {
    let repository = Sandbox::repository();
    let map = |encoding, lines| Map { encoding, ..Map::saying(lines) }.scx();
    repository.stage("zh/strlint.toml", "codepage = 'gbk'");
    repository.stage("ko/[1] map.scx", map(Charset::Cp949, &["등대", "달빛"]));
    repository.commit("first", "zh/[1] map.scx", map(Charset::Gbk, &["灯塔", "月光"]));
    repository.run("install-hook --diff").exits(0);
    repository.write("ko/[1] map.scx", map(Charset::Cp949, &["등대", "별빛"]));
    repository.write("zh/[1] map.scx", map(Charset::Gbk, &["灯塔", "星光"]));
    let shows_both = |arguments| {
        let diff = repository.git(arguments).exits(0).omits("등대").omits("灯塔");
        diff.says("Message: 달빛")
            .says("Message: 별빛")
            .says("Message: 月光")
            .says("Message: 星光");
    };
    shows_both("diff -U0");
    repository.git("add ko zh").exits(0);
    shows_both("diff -U0 --cached");
    repository.git("commit -m second").exits(0);
    repository.git("rm -q zh/*.scx").exits(0);
    repository.git("commit -m third").exits(0);
    shows_both("show -U0 HEAD~1");
}

#[test]
fn strings_overrule_the_renames_that_git_guesses() {
    let repository = Sandbox::repository();
    let with_sound =
        |line, sound| [saying(&[line]), format!("sound {sound}\n").repeat(2000).into()].concat();
    repository.stage("a1.scx", with_sound("하나", 1));
    repository.stage("b1.scx", with_sound("둘", 2));
    repository.commit("first", "c1.scx", with_sound("셋", 3));
    repository.git("rm -q a1.scx b1.scx c1.scx").exits(0);
    repository.stage("a2.scx", with_sound("하나", 2));
    repository.stage("c2.scx", with_sound("three", 3));
    let maps = repository.run("diff --base HEAD --format json").exits(0).json()["maps"].take();
    let [old, new] = ["old", "new"].map(|side| column(&column(&maps, side), "path"));
    assert_eq!(old, json!(["HEAD:a1.scx", "HEAD:b1.scx", "HEAD:c1.scx"]));
    assert_eq!(new, json!(["a2.scx", null, "c2.scx"]));
}
