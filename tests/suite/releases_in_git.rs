//! A maker's saves and a translator's work, through the hook, with real git.

use crate::builder::{Charset, Line, Map, Use};
use crate::lifting::sharing;
use crate::releases::{CLASSIC, ENGLISH, source};
use crate::sandbox::Sandbox;

/// A save as Remastered, with a Comment and these lines, filled up with more Korean.
fn save(lines: &[&str], size: usize) -> Vec<u8> {
    let spoken = lines.iter().map(|&line| Line::message(line));
    let strings = [Line::new(Use::Comment, "1장")].into_iter().chain(spoken).collect();
    Map { strings, ..Map::filled(Charset::Utf8, size) }.strx().scx()
}

#[test]
fn a_maker_saves_again_and_again_and_only_a_full_release_stops_a_commit() {
    let repository = Sandbox::repository();
    let commit = |subject: &str| {
        repository.git("add -- . :!out :!.state").exits(0);
        repository.git(&format!("commit -m {subject}"))
    };
    let english = || repository.run("export out/en.scx").exits(0);
    repository.run("install-hook").exits(0);

    repository.write("map.scx", save(&["등대에 불이 켜졌다", "배가 떠났다"], 72_000));
    commit("first").exits(1).says("--target classic").says("--remember");
    repository.run("fix map.scx -o out/old.scx --target classic --remember").exits(0);
    commit("first").exits(0).says("out/old.scx");

    repository.translate("등대에 불이 켜졌다", "The lighthouse is lit");
    repository.run("import map.scx en.txt -o out/en.scx --target classic --remember").exits(0);
    commit("translation").exits(0).says("out/en.scx");

    repository.write("map.scx", save(&["비가 온다", "등대에 불이 켜졌다", "배가 떠났다"], 76_000));
    commit("rain").exits(0);
    repository.run("build").exits(0);
    english().says("The lighthouse is lit").says("비가 온다");
    repository.run("out/old.scx out/en.scx --target classic").exits(0);

    repository.write("map.scx", save(&["비가 온다", "등대에 불이 꺼졌다", "배가 떠났다"], 76_000));
    commit("reworded").says("release-conflicts");
    repository.run("build").exits(2).says("out/en.scx");
    english().says("The lighthouse is lit");
    repository.translate("등대에 불이 꺼졌다", "The lighthouse is dark");
    commit("retranslated").exits(0).omits("release-conflicts");
    repository.run("build").exits(0);
    english().says("The lighthouse is dark");

    let last_good = repository.read("out/old.scx");
    repository.write("map.scx", save(&["비가 온다", "등대에 불이 꺼졌다"], 100_000));
    commit("too-long").exits(1).says("str-overflow").says("out/old.scx");
    repository.run("build").exits(1);
    assert_eq!(repository.read("out/old.scx"), last_good);
}

#[test]
fn a_log_is_of_the_releases_and_names_the_commit_that_overfilled_the_source() {
    let repository = Sandbox::repository();
    repository.write("strlint.toml", CLASSIC);
    let commit = |size: usize| {
        repository.write("map.scx", Map::filled(Charset::Utf8, size).scx());
        repository.git("add map.scx").exits(0);
        repository.git(&format!("commit -m {size}")).exits(0);
        repository.git("rev-parse --short=7 HEAD").out.trim().to_owned()
    };
    commit(65_000);
    repository.run("log map.scx").says("has STR: 178 syllables left").omits("passed the limit");
    let first_over = commit(70_000);
    commit(71_000);
    let log = repository.run("log map.scx").exits(0).says("syllables left at its last commit");
    log.says("has STR: 5,465 bytes over").says(&format!("passed the limit in {first_over}"));
    repository.run("log map.scx --encoding cp949").says(&format!("the limit in {first_over}"));

    repository.write("map.scx", sharing().scx());
    repository.git("commit -am sharing").exits(0);
    repository.run("log map.scx").says("only because strings share bytes");
}

fn translated_repository() -> Sandbox {
    let repository = Sandbox::repository();
    repository.write("map.scx", Map::saying(&["달빛"]).scx());
    repository.write("strlint.toml", ENGLISH);
    repository.translate("달빛", "Moonlight");
    repository.git("add .").exits(0);
    repository.git("commit -m first").exits(0);
    repository
}

#[test]
fn a_text_is_judged_as_it_is_staged() {
    let repository = translated_repository();
    repository.translate("달빛", &"Moonlight ".repeat(7000));
    repository.git("add en.txt").exits(0);
    // The pre-commit framework names the files, and puts aside what is not staged.
    repository.run("--force-exclude -- en.txt").exits(1).says("out/en.scx");
    repository.translate("달빛", "Moon");
    repository.run("--staged").exits(1).says("out/en.scx");
}

#[test]
fn a_text_that_no_release_names_is_passed_over_in_silence() {
    let repository = translated_repository();
    repository.stage("notes.txt", "to do");
    for arguments in ["--staged", "--force-exclude -- notes.txt"] {
        let run = repository.run(arguments).exits(0);
        assert_eq!(run.out + &run.err, "");
    }
}

#[test]
fn the_configuration_is_judged_as_it_is_staged() {
    let repository = Sandbox::repository();
    repository.stage("strlint.toml", CLASSIC);
    repository.commit("first", "map.scx", source(75_000));
    repository.stage("strlint.toml", CLASSIC.replace("classic", "str"));
    repository.write("strlint.toml", CLASSIC);
    repository.run("--staged").exits(1).says("out/old.scx");
}

#[test]
fn a_commit_that_takes_a_releases_file_away_is_stopped() {
    for change in
        ["mv en.txt new.txt", "mv map.scx new.scx", "rm -q map.scx", "rm -q --cached en.txt"]
    {
        let repository = translated_repository();
        repository.git(change).exits(0);
        let hook = repository.run("--staged").says("the commit would not have it");
        assert_ne!(hook.status, 0, "{change}");
    }
}

#[test]
fn an_untracked_configuration_counts_only_if_git_ignores_it() {
    let repository = Sandbox::repository();
    repository.write("strlint.toml", CLASSIC);
    repository.stage("map.scx", source(75_000));
    let hooks = ["--staged", "--force-exclude -- map.scx"];
    for hook in hooks {
        repository.run(hook).exits(1).says("would not have strlint.toml");
    }
    repository.write(".git/info/exclude", "*.toml");
    for hook in hooks {
        repository.run(hook).exits(0).says("out/old.scx").omits("would not have");
    }
}

#[test]
fn a_configuration_with_unstaged_changes_is_named() {
    let repository = Sandbox::repository();
    repository.commit("settings", "strlint.toml", "budget = 3000\n");
    repository.stage("map.scx", save(&["달빛"], 5000));
    repository.write("strlint.toml", "budget = 3000\r\n");
    repository.run("--staged").says("near-limit").omits("not staged");
    repository.write("strlint.toml", "budget = 60000\n");
    repository
        .run("--staged")
        .says("near-limit")
        .says("strlint.toml has changes that are not staged");
}

#[test]
fn a_fault_that_a_commit_does_not_bring_does_not_stop_it() {
    let repository = translated_repository();
    repository.commit("over", "old.scx", source(100_000));
    repository.stage("strlint.toml", format!("budget = 60000\n{ENGLISH}"));
    repository.run("--staged").exits(0).says("out/en.scx").omits("old.scx");
}

#[cfg(unix)]
#[test]
fn a_text_may_be_reached_through_a_link() {
    let repository = translated_repository();
    repository.git("mv en.txt real.txt").exits(0);
    std::os::unix::fs::symlink("real.txt", repository.path("en.txt")).unwrap();
    repository.git("add en.txt").exits(0);
    repository.run("--staged").exits(0).says("out/en.scx");
    repository.git("commit -m link").exits(0);
    repository.translate("달빛", &"Moonlight ".repeat(7000));
    repository.git("add real.txt").exits(0);
    repository.run("--staged").exits(1).says("str-overflow");
}

#[test]
fn a_configuration_that_makes_a_map_of_another_one_fail_is_stopped() {
    let repository = Sandbox::repository();
    repository.stage("strlint.toml", format!("exclude = ['old/']\n{CLASSIC}"));
    repository.stage("old/strlint.toml", "");
    repository.stage("old/big.scx", source(100_000));
    repository.commit("first", "map.scx", source(5000));
    repository.stage("strlint.toml", CLASSIC);
    repository.run("--staged").exits(1).says("big.scx");

    repository.git("reset -q --hard").exits(0);
    repository.stage("out/old.scx", source(5000));
    repository.stage("out/strlint.toml", "[[release]]\nmap = 'old.scx'\noutput = 'new.scx'");
    repository.run("--staged").exits(1).says("release-refused");
}
