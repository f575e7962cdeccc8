//! `strlint build`: what it writes, and what it will not write over.

use std::fs;
use std::time::Duration;

use serde_json::json;

use crate::builder::Map;
use crate::releases::{CLASSIC, ENGLISH, project_with, source};
use crate::sandbox::{STRLINT, Sandbox, column};
use crate::watch::Watch;

#[test]
fn a_release_is_what_fix_or_import_writes() {
    let sandbox = project_with(&format!("{CLASSIC}{ENGLISH}"), Map::saying(&["달빛"]).strx().scx());
    sandbox.translate("달빛", "Moonlight");
    sandbox.run("build").exits(0);
    sandbox.run("fix map.scx -o fixed.scx --target classic").exits(0);
    sandbox.run("import map.scx en.txt -o imported.scx").exits(0);
    assert_eq!(sandbox.read("out/old.scx"), sandbox.read("fixed.scx"));
    assert_eq!(sandbox.read("out/en.scx"), sandbox.read("imported.scx"));
}

#[test]
fn an_output_that_is_up_to_date_is_not_touched() {
    let sandbox = project_with(CLASSIC, source(75_000));
    let written = || column(&sandbox.run("build --format json").json()["releases"], "written");
    let changed_at = || fs::metadata(sandbox.path("out/old.scx")).unwrap().modified().unwrap();
    assert_eq!(written(), json!([true]));
    let first = changed_at();
    assert_eq!(written(), json!([false]));
    assert_eq!(changed_at(), first);
    sandbox.write("map.scx", source(76_000));
    assert_eq!(written(), json!([true]));
}

#[test]
fn only_its_own_last_output_is_replaced_without_force() {
    let sandbox = project_with(CLASSIC, source(75_000));
    sandbox.write("out/old.scx", source(5000));
    sandbox.run("build").exits(2).says("--force");
    assert_eq!(sandbox.read("out/old.scx"), source(5000));
    sandbox.run("build --force").exits(0);

    sandbox.write("out/old.scx", source(6000));
    sandbox.write("map.scx", source(76_000));
    sandbox.run("build").exits(2).says("--force");
    assert_eq!(sandbox.read("out/old.scx"), source(6000));
}

#[test]
fn a_failed_release_keeps_its_last_output_and_the_others_are_built() {
    let roomy = "[[release]]\nmap = 'map.scx'\noutput = 'out/new.scx'\ntarget = 'remastered'\n";
    let sandbox = project_with(&format!("{CLASSIC}{roomy}"), source(75_000));
    sandbox.run("build").exits(0);
    let (old, new) = (sandbox.read("out/old.scx"), sandbox.read("out/new.scx"));
    sandbox.write("map.scx", source(100_000));
    sandbox.run("build").exits(1).says("out/old.scx");
    assert_eq!(sandbox.read("out/old.scx"), old);
    assert_ne!(sandbox.read("out/new.scx"), new);
}

#[test]
fn a_dry_run_and_a_folder_without_releases_write_nothing() {
    let sandbox = Sandbox::with_map(source(75_000));
    sandbox.run("build").exits(2).says("--remember");
    sandbox.write("strlint.toml", CLASSIC);
    sandbox.run("build --dry-run").exits(0);
    assert_eq!(sandbox.names(), ["map.scx", "strlint.toml"]);
}

#[cfg(unix)]
#[test]
fn no_link_leads_a_write_onto_a_source_or_a_file_that_is_no_map() {
    use std::os::unix::fs::symlink;
    for (link, leads_to) in [
        ("out/old.scx", "../map.scx"),
        ("out/old.scx", "../notes.txt"),
        ("out/old.scx", "../new.sh"),
    ] {
        let sandbox = project_with(CLASSIC, source(75_000));
        sandbox.write("notes.txt", "mine");
        fs::create_dir(sandbox.path("out")).unwrap();
        symlink(leads_to, sandbox.path(link)).unwrap();
        sandbox.run("build --force").exits(2);
        assert_eq!(sandbox.read("map.scx"), source(75_000));
        assert_eq!(sandbox.read("notes.txt"), b"mine");
        assert!(!sandbox.path("new.sh").exists());
    }
    let sandbox = project_with(&CLASSIC.replace("out/old.scx", "here/map.scx"), source(75_000));
    symlink(".", sandbox.path("here")).unwrap();
    sandbox.run("build --force").exits(2);
    assert_eq!(sandbox.read("map.scx"), source(75_000));
}

#[cfg(unix)]
#[test]
fn no_link_brings_in_a_file_from_outside_the_folder() {
    let (outside, sandbox) = (Sandbox::with_map(source(10_000)), Sandbox::new());
    sandbox.write("strlint.toml", CLASSIC);
    std::os::unix::fs::symlink(outside.path("map.scx"), sandbox.path("map.scx")).unwrap();
    sandbox.run("build").exits(2);
    assert!(!sandbox.path("out").exists());
}

#[test]
fn watching_follows_the_map_the_text_and_the_configuration() {
    let sandbox = project_with(ENGLISH, Map::saying(&["달빛"]).scx());
    sandbox.translate("달빛", "Moonlight");
    let watch = Watch::start(sandbox.command(STRLINT).arg("build"));
    let has = |output: &str, words: &str| {
        watch.wait_for(output);
        sandbox.run(&format!("export {output}")).says(words);
    };
    has("out/en.scx", "Moonlight");

    sandbox.translate("달빛", "Moonshine");
    has("out/en.scx", "Moonshine");

    let save = Map::saying(&["달빛", "바다"]).scx();
    sandbox.write("map.scx", &save[..200]);
    std::thread::sleep(Duration::from_millis(500));
    sandbox.write("map.scx", save);
    has("out/en.scx", "바다");

    sandbox.write("strlint.toml", "[[release]");
    std::thread::sleep(Duration::from_millis(500));
    sandbox.write("strlint.toml", CLASSIC);
    has("out/old.scx", "달빛");
}

#[test]
fn watching_tries_again_when_an_output_could_not_be_written() {
    let sandbox = project_with(CLASSIC, source(75_000));
    sandbox.write("out", "a file where the folder should be");
    let _watch = Watch::start(sandbox.command(STRLINT).arg("build"));
    std::thread::sleep(Duration::from_secs(1));
    fs::remove_file(sandbox.path("out")).unwrap();
    let is_built = || {
        std::thread::sleep(Duration::from_millis(100));
        sandbox.path("out/old.scx").exists()
    };
    assert!((0..600).any(|_| is_built()));
}
