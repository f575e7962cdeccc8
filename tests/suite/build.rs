//! `strlint build`: what it writes, and what it will not write over.

use std::fs;
use std::process::Stdio;
use std::time::Duration;

use serde_json::json;
use strlint::bytes::fingerprint;

use crate::builder::Map;
use crate::releases::{CLASSIC, ENGLISH, project_with, source};
use crate::sandbox::{Run, STRLINT, Sandbox, column};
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
fn only_its_own_output_is_replaced_without_force() {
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
fn a_release_with_an_error_does_not_replace_the_last_good_one() {
    let strict = format!("rules.broken-text = 'error'\n{CLASSIC}").replace("classic", "str");
    for (config, text, rule) in
        [(CLASSIC, "달빛 😀", "remastered-only"), (&strict, "달\u{FFFD}", "broken-text")]
    {
        let sandbox = project_with(config, Map::saying(&["달빛"]).scx());
        sandbox.run("build").exits(0);
        let last_good = sandbox.read("out/old.scx");
        sandbox.write("map.scx", Map::saying(&[text]).scx());
        let target = if config == CLASSIC { "classic" } else { "str" };
        let remember = format!("fix map.scx -o out/old.scx --target {target} --remember");
        for command in ["build", "build --force", "build --check", &remember] {
            sandbox.run(command).exits(1).says(&format!("error[{rule}]"));
            assert_eq!(sandbox.read("out/old.scx"), last_good);
        }
        assert_eq!(sandbox.run(&format!("{remember} --format json")).json()["written"], false);
    }
}

#[test]
fn check_writes_nothing_and_fails_unless_every_output_is_right() {
    let sandbox = project_with(CLASSIC, source(5000));
    sandbox.run("build --check").exits(1).says("not built yet").says("without `--check`");
    assert_eq!(sandbox.names(), ["map.scx", "strlint.toml"]);
    sandbox.run("build").exits(0);
    // A machine in CI has never written the output.
    fs::remove_dir_all(sandbox.path(".state")).unwrap();
    sandbox.run("build --check").exits(0).says("up to date");

    let built = sandbox.read("out/old.scx");
    sandbox.write("map.scx", source(6000));
    sandbox.run("build --check --quiet").exits(1).says("out of date").omits("--force");
    let release = sandbox.run("build --check --format json").exits(1).json()["releases"][0].take();
    assert_eq!([&release["written"], &release["up_to_date"]], [false, false]);
    assert_eq!(sandbox.read("out/old.scx"), built);
    assert_eq!(sandbox.names(), ["map.scx", "out", "strlint.toml"]);

    fs::remove_file(sandbox.path("map.scx")).unwrap();
    sandbox.run("build --check").exits(2);
    sandbox.run("build --check --watch").exits(2).says("cannot be used with");
}

#[test]
fn an_older_release_and_one_in_a_moved_project_are_still_its_own() {
    let sandbox = Sandbox::new();
    sandbox.write("one/strlint.toml", CLASSIC);
    let build = |folder: &str, size| {
        sandbox.write(&format!("{folder}/map.scx"), source(size));
        sandbox.run_in(folder, "build").exits(0).says("written");
        sandbox.read(&format!("{folder}/out/old.scx"))
    };
    let oldest = build("one", 5000);
    build("one", 6000);
    sandbox.write("one/out/old.scx", oldest);
    build("one", 6000);
    fs::rename(sandbox.path("one"), sandbox.path("two")).unwrap();
    build("two", 7000);
}

#[test]
fn a_checksum_that_0_2_noted_counts() {
    let sandbox = project_with(CLASSIC, source(5000));
    sandbox.write("out/old.scx", source(4000));
    let output = sandbox.path("out/old.scx").canonicalize().unwrap();
    let note =
        format!(".state/strlint/releases/{}", fingerprint(output.as_os_str().as_encoded_bytes()));
    sandbox.write(&note, fingerprint(&source(3000)));
    sandbox.run("build").exits(2);
    sandbox.write(&note, fingerprint(&source(4000)));
    sandbox.run("build").exits(0);
}

#[test]
fn a_release_that_git_holds_unchanged_is_replaced() {
    let repository = Sandbox::repository();
    repository.write("maps/strlint.toml", CLASSIC.replace("out/", "../out/"));
    repository.write("maps/map.scx", source(5000));
    // A teammate has built and committed this.
    repository.commit("release", "out/old.scx", source(4000));
    repository.stage("out/old.scx", source(4100));
    repository.run("build maps").exits(2).says("--force");
    repository.git("checkout HEAD out").exits(0);
    repository.run("build maps").exits(0).says("written");

    // The output's own repository is not the project's.
    let project = project_with("", source(6000));
    repository.git("checkout HEAD out").exits(0);
    let output = repository.path("out/old.scx");
    project.write("strlint.toml", CLASSIC.replace("out/old.scx", output.to_str().unwrap()));
    project.run("build").exits(2).says("--force");
}

#[test]
fn a_build_that_is_killed_disowns_no_output() {
    let sandbox = project_with(CLASSIC, source(5000));
    for round in 0..20 {
        sandbox.write("map.scx", source(5000 + round));
        let stamp = || fs::metadata(sandbox.path("out/old.scx")).and_then(|it| it.modified()).ok();
        let before = stamp();
        let mut build =
            sandbox.command(STRLINT).arg("build").stdout(Stdio::null()).spawn().unwrap();
        // The worst moment is right behind the rename.
        while stamp() == before && build.try_wait().unwrap().is_none() {}
        build.kill().unwrap();
        build.wait().unwrap();
        sandbox.write("map.scx", source(6000 + round));
        sandbox.run("build").exits(0);
    }
}

#[test]
fn no_output_replaces_a_source_of_another_configuration() {
    let sandbox = project_with(&CLASSIC.replace("out/old.scx", "sub/deep/story.scx"), source(5000));
    sandbox.write("sub/deep/story.scx", source(4000));
    let other = "[[release]]\nmap = 'deep/story.scx'\noutput = 'out.scx'";
    for (config, words) in [(other, "is made from this file"), ("[[release]", "sub/strlint.toml")] {
        sandbox.write("sub/strlint.toml", config);
        sandbox.run("build --force").exits(2).says(words);
        sandbox.run("map.scx").exits(1).says("release-refused");
        assert_eq!(sandbox.read("sub/deep/story.scx"), source(4000));
    }
}

#[test]
fn a_subfolders_own_releases_are_named_and_built_only_on_request() {
    let sandbox = project_with(CLASSIC, source(5000));
    sandbox.write("sub/strlint.toml", CLASSIC);
    sandbox.write("sub/map.scx", source(4000));
    sandbox.run("build").exits(0).says("sub/strlint.toml are not part of this run");
    sandbox.run("build --check").exits(0).says("sub/strlint.toml are not part of this run");
    assert!(!sandbox.path("sub/out").exists());
    sandbox.run("build . sub").exits(0).omits("not part of this run");
    assert!(sandbox.path("sub/out/old.scx").exists());

    sandbox.write("strlint.toml", format!("exclude = ['sub/']\n{CLASSIC}"));
    sandbox.run("build").exits(0).omits("sub/");
    fs::remove_file(sandbox.path("strlint.toml")).unwrap();
    sandbox.run("build").exits(2).says("no strlint.toml in or above").says("sub/strlint.toml");
}

#[test]
fn a_release_that_a_nearer_configuration_hides_counts_nowhere_and_is_named() {
    let sandbox = Sandbox::new();
    sandbox.write("strlint.toml", CLASSIC.replace("map.scx", "sub/map.scx"));
    sandbox.write("sub/map.scx", source(5000));
    sandbox.write("sub/strlint.toml", "budget = 60000");
    sandbox.run("build").exits(2).says("into sub/strlint.toml");
    sandbox.run("build sub/map.scx").exits(2).says("sub/strlint.toml has no release");
    sandbox.run(".").exits(0).says("into sub/strlint.toml");
    assert!(!sandbox.path("out").exists());
    sandbox.run("build --config strlint.toml").exits(0).says("written");
}

#[test]
fn a_folder_that_cannot_be_made_is_named() {
    let sandbox = project_with(CLASSIC, source(5000));
    sandbox.write("out", "notes");
    sandbox.run("build").exits(2).says("because out is a file").omits("The game");
    if !cfg!(windows) {
        sandbox.write("strlint.toml", CLASSIC.replace("out/", "C:/Maps/"));
        sandbox.run("build").exits(2).says("Only Windows has drives");
        // CI lints a Windows team's project all the same.
        sandbox.run("map.scx").exits(0);
        assert!(!sandbox.path("C:").exists());
    }
}

#[test]
fn a_leading_tilde_is_the_users_folder_and_a_variable_is_refused() {
    let home = Sandbox::new();
    let sandbox = project_with(&CLASSIC.replace("out/", "~\\Maps\\"), source(5000));
    let run = |arguments: &str| {
        let mut command = sandbox.command(STRLINT);
        command.env("HOME", home.path("")).env("USERPROFILE", home.path(""));
        Run::of(command.args(["--lang", "en"]).args(arguments.split(' ')))
    };
    run("build").exits(0);
    run("fix map.scx -o ~/Maps/new.scx --remember").exits(0);
    run("export map.scx -o ~/Maps/text.txt").exits(0);
    assert_eq!(fs::read_dir(home.path("Maps")).unwrap().count(), 3);
    assert!(sandbox.read("strlint.toml").ends_with(b"output = \"~/Maps/new.scx\"\n"));

    for variable in
        ["%USERPROFILE%", "$HOME", "${HOME}", "$env:USERPROFILE", "a/%ProgramFiles(x86)%"]
    {
        sandbox.write("strlint.toml", CLASSIC.replace("out/", &format!("{variable}/")));
        run("build").exits(2).says("`~`");
        run(&format!("fix map.scx -o {variable}/a.scx")).exits(2).says("`~`");
    }
    assert_eq!(sandbox.names(), [".state", "map.scx", "strlint.toml"]);
    sandbox.write("strlint.toml", CLASSIC.replace("out/old", "100%/$5/$HOME"));
    run("build").exits(0);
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

#[test]
fn under_watch_force_holds_only_for_the_first_round() {
    let sandbox = project_with(CLASSIC, source(5000));
    sandbox.write("out/old.scx", source(4000));
    let watch = Watch::start(sandbox.command(STRLINT).args(["build", "--force"]));
    watch.wait_for("), written");
    sandbox.write("out/old.scx", source(4000));
    sandbox.write("map.scx", source(6000));
    watch.wait_for("not written");
    assert_eq!(sandbox.read("out/old.scx"), source(4000));
}

#[cfg(unix)]
#[test]
fn an_output_that_is_held_is_tried_at_a_walk_and_reported_once() {
    use notify::Watcher;

    let sandbox = project_with(CLASSIC, source(5000));
    sandbox.write("out/old.scx", source(4000));
    // In a sticky folder, a temporary file can be made and cannot take a stranger's file's place.
    sandbox.set_mode("out", 0o1777);
    sandbox.set_mode("out/old.scx", 0o666);
    let run = Run::of(sandbox.unprivileged().args(["build", "--force"]));
    if run.status == 0 {
        // Only root can make a file that is not the other user's own.
        return;
    }
    run.says("The game or an editor may hold the file");

    let (sender, events) = std::sync::mpsc::channel();
    let mut watcher = notify::recommended_watcher(sender).unwrap();
    watcher.watch(&sandbox.path("out"), notify::RecursiveMode::NonRecursive).unwrap();
    sandbox.write(&format!(".state/strlint/written/{}", fingerprint(&source(4000))), "");
    let watch = Watch::start(sandbox.unprivileged().arg("build"));
    watch.wait_for("not written");
    std::thread::sleep(Duration::from_secs(5));
    let tries = events.try_iter().flatten().filter(|event| event.kind.is_create()).count();
    assert!((1..=4).contains(&tries), "{tries}");
    sandbox.set_mode("out", 0o777);
    assert!(watch.next_line().ends_with("), written"));
}

#[test]
fn two_projects_with_one_output_do_not_take_turns() {
    let sandbox = Sandbox::new();
    for (folder, size) in [("one", 5000), ("two", 6000)] {
        sandbox.write(&format!("{folder}/strlint.toml"), CLASSIC.replace("out/", "../"));
        sandbox.write(&format!("{folder}/map.scx"), source(size));
    }
    sandbox.run("build one two --dry-run").exits(2).says("Another release has this file");

    let watch = Watch::start(sandbox.command(STRLINT).args(["build", "one"]));
    watch.wait_for("), written");
    sandbox.run("build two").exits(0);
    watch.wait_for("not written");
    sandbox.run("build two --check").exits(0);
    sandbox.write("one/map.scx", source(5100));
    watch.wait_for("), written");
}

#[test]
fn not_even_force_replaces_exported_text() {
    let sandbox = project_with(CLASSIC, source(5000));
    sandbox.write("out/old.scx", sandbox.run("export map.scx").out);
    sandbox.run("build --force").exits(2).says("exported text");
}
