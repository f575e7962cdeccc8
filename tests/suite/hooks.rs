//! What `install-hook` installs, and when it will not.

use crate::git::{GOOD, OVER, map};
#[cfg(unix)]
use crate::sandbox::STRLINT;
use crate::sandbox::{Run, Sandbox};

const HOOK: &str = ".git/hooks/pre-commit";
const MERGE_HOOK: &str = ".git/hooks/pre-merge-commit";

#[test]
fn a_merge_does_not_bring_in_an_overflowing_map() {
    let repository = Sandbox::repository();
    repository.commit("first", "map.scx", map(GOOD));
    repository.git("switch -qc side").exits(0);
    repository.commit("over", "map.scx", map(OVER));
    repository.git("switch -q main").exits(0);
    repository.commit("notes", "notes.txt", "");
    repository.run("install-hook").exits(0).says("fast-forward");

    repository.git("merge --no-edit side").exits(1).says("str-overflow");
    repository.git("commit --no-edit").exits(1);
    repository.stage("map.scx", map(GOOD + 3));
    repository.git("commit --no-edit").exits(0).says("+3 bytes");
}

#[test]
fn the_first_releases_hook_is_upgraded() {
    const RELEASED: &str = "#!/bin/sh\n\
        # Installed by `strlint install-hook`. Delete this file to remove it.\n\
        strlint='/old/it'\\''s/strlint'\n\
        [ -x \"$strlint\" ] || strlint=strlint\n\
        exec \"$strlint\" --staged\n";
    let repository = Sandbox::repository();
    repository.write(HOOK, RELEASED);
    repository.run("install-hook").exits(0).omits("already");
    assert_eq!(repository.read(HOOK), repository.read(MERGE_HOOK));
    repository.stage("map.scx", map(OVER));
    repository.git("commit -m over").exits(1).says("str-overflow");
}

#[test]
fn hooks_that_all_repositories_share_are_left_alone() {
    let (repository, elsewhere) = (Sandbox::repository(), Sandbox::new());
    let share = |folder: &str| {
        let setting = ["config", "--global", "core.hooksPath", folder];
        Run::of(repository.command("git").args(setting)).exits(0);
    };
    for folder in [elsewhere.path("hooks").to_str().unwrap(), "~/hooks", "../hooks"] {
        share(folder);
        repository.run("install-hook").exits(2).says("git config core.hooksPath .git/hooks");
    }
    assert!(elsewhere.names().is_empty() && !repository.path("hooks").exists());
    repository.run("install-hook --diff").exits(0);

    share(".hooks");
    repository.run("install-hook").exits(0).says(".hooks");
    share("~/hooks");
    repository.git("config core.hooksPath .git/hooks").exits(0);
    repository.run("install-hook").exits(0);
    assert!(repository.path(HOOK).is_file());
}

#[cfg(unix)]
#[test]
fn another_hook_is_said_to_run_strlint_only_if_it_stops_the_commit() {
    let repository = Sandbox::repository();
    repository.commit("first", "map.scx", map(GOOD));
    for (stops, script) in [
        (true, "@ --staged || exit 1\necho done"),
        (true, "echo start\n@ --staged # the last\n\n# The end."),
        (true, "echo start\nexec @ --staged"),
        (true, "set -eu\n@ --quiet --staged\necho done"),
        (true, "set -o errexit\n@ \\\n  --staged\necho done"),
        (true, "@ --staged\nexit $?"),
        (false, "@ --staged\necho done"),
        (false, "@ --staged\nexit 0"),
        (false, "@ --staged; true"),
        (false, "@ --staged;true"),
        (false, "@ --staged || true"),
        (false, "@ --staged || exit 0"),
        (false, "@ --staged | cat"),
        (false, "@ --staged &"),
        (false, "@ --staged --help"),
        (false, "set -e\nset +e\n@ --staged\necho done"),
        (false, "exit 0\n@ --staged || exit 1"),
        (false, "true && exit 0\n@ --staged || exit 1"),
        (false, "exec true\n@ --staged || exit 1"),
        (false, "trap 'exit 0' EXIT\n@ --staged || exit 1"),
        (false, "echo @ --staged"),
        (false, "echo 'run\n@ --staged || exit 1\n'"),
        (false, "cat <<END\n@ --staged || exit 1\nEND"),
        (false, "# @ --staged || exit 1"),
        (false, "check() {\n  @ --staged || exit 1\n}"),
        (false, "(cd .\n@ --staged || exit 1\n)\necho done"),
        (false, "if false; then\n  @ --staged || exit 1\nfi"),
        (false, "false &&\n  @ --staged\necho done"),
        (false, "true ||\n  @ --staged || exit 1"),
        (false, "if ! @ --staged; then echo no; fi"),
    ] {
        let script = format!("#!/bin/sh\n{}\n", script.replace('@', &format!("\"{STRLINT}\"")));
        // Written by another process, since a file that this one has open cannot be run.
        let write = r#"printf %s "$0" >"$1" && chmod +x "$1""#;
        Run::of(repository.command("sh").args(["-c", write, &script, HOOK])).exits(0);
        let answer = repository.run("install-hook");
        assert_eq!(answer.status == 0, stops, "{script}");
        answer.says(if stops { "already runs strlint" } else { "may not stop the commit" });
        assert_eq!(repository.read(HOOK), script.as_bytes());

        repository.stage("map.scx", map(OVER));
        assert_eq!(repository.git("commit -m over").status != 0, stops, "{script}");
        repository.git("reset -q --hard :/first").exits(0);
    }
    assert!(repository.path(MERGE_HOOK).is_file());
}
