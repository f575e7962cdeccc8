//! The hook, `--staged` and `REV:path`, with real git.

use serde_json::json;

use crate::builder::{Charset, Line, Map, Use};
use crate::sandbox::{Run, STRLINT, Sandbox, column};

pub fn map(size: usize) -> Vec<u8> {
    Map::filled(Charset::Utf8, size).scx()
}

/// Git sees no likeness between two of these, as it sees none between real compressed maps.
pub fn chapter(name: &str, lines: std::ops::Range<u32>) -> Vec<u8> {
    let mut file = Map::of(lines.map(|number| Line::message(format!("{name} {number}")))).scx();
    let mut noise = crc32fast::hash(&file);
    file.extend((0..4 * file.len()).map(|_| {
        noise = crc32fast::hash(&noise.to_le_bytes());
        noise as u8
    }));
    file
}

pub const GOOD: usize = 10_000;
pub const OVER: usize = 65_540;

impl Sandbox {
    pub fn repository() -> Self {
        let sandbox = Self::new();
        sandbox.write(".gitconfig", "[user]\nname = strlint\nemail = strlint@example.invalid");
        sandbox.git("init -q").exits(0);
        sandbox.git("symbolic-ref HEAD refs/heads/main").exits(0);
        sandbox
    }

    pub fn git(&self, arguments: &str) -> Run {
        Run::of(self.command("git").args(arguments.split_whitespace()))
    }

    pub fn stage(&self, name: &str, bytes: impl AsRef<[u8]>) {
        self.write(name, bytes);
        Run::of(self.command("git").args(["add", "--", name])).exits(0);
    }

    pub fn commit(&self, subject: &str, name: &str, bytes: impl AsRef<[u8]>) {
        self.stage(name, bytes);
        Run::of(self.command("git").args(["commit", "-m", subject])).exits(0);
    }
}

#[test]
fn the_hook_judges_what_is_staged_from_the_first_commit_on() {
    let repository = Sandbox::repository();
    repository.run("install-hook").exits(0);
    repository.stage("맵 폴더/달빛 1.SCM", map(OVER));
    repository.git("commit -m over").exits(1).says("달빛 1.SCM").says("str-overflow");
    repository.write("맵 폴더/달빛 1.SCM", map(GOOD));
    repository.git("commit -m still-over").exits(1);
    repository.git("commit -am good").exits(0);

    repository.stage("맵 폴더/달빛 1.SCM", map(GOOD + 1204));
    repository.write("맵 폴더/달빛 1.SCM", map(OVER));
    repository.git("commit -m more").exits(0).says("+1,204 bytes, 18,110 syllables left");
}

#[test]
fn staged_follows_renames_and_works_from_a_subfolder() {
    let repository = Sandbox::repository();
    for name in ["a/old.scx", "b/gone.scx", "b/same.scx"] {
        repository.stage(name, map(if name == "a/old.scx" { GOOD } else { 3000 }));
    }
    repository.git("commit -m first").exits(0);
    repository.stage("notes.txt", "no map");
    let nothing = repository.run("--staged").exits(0);
    assert_eq!(nothing.out + &nothing.err, "");

    repository.git("mv a/old.scx a/new.scx").exits(0);
    repository.git("rm -q b/gone.scx").exits(0);
    let maps = &repository.run_in("b", "--staged --format json").exits(0).json()["maps"];
    assert_eq!(
        (column(maps, "path"), column(maps, "delta")),
        (json!([format!("..{0}a{0}new.scx", std::path::MAIN_SEPARATOR)]), json!([0]))
    );
}

#[test]
fn a_map_in_git_lfs_is_read_from_its_store() {
    let (repository, id) = (Sandbox::repository(), "ab".repeat(32));
    repository.stage(
        "map.scx",
        format!("version https://git-lfs.github.com/spec/v1\noid sha256:{id}\nsize 1\n"),
    );
    repository.run("--staged").exits(2).says("git lfs pull");
    repository.write(&format!(".git/lfs/objects/ab/ab/{id}"), map(OVER));
    repository.run("--staged").exits(1).says("5 bytes over");
}

#[test]
fn diff_reads_revisions() {
    let repository = Sandbox::repository();
    repository.stage("maps/달빛.scx", map(GOOD));
    repository.git("commit -m first").exits(0);
    repository.write("maps/달빛.scx", map(GOOD + 30));
    repository.run("diff HEAD:maps/달빛.scx maps/달빛.scx").exits(0).says("+30 bytes");
    for old in ["HEAD:maps/달빛.scx", "HEAD:./달빛.scx", "HEAD:달빛.scx", ":달빛.scx"] {
        repository.run_in("maps", &format!("diff 달빛.scx {old}")).exits(0).says("-30 bytes");
    }
    repository.run("diff nowhere:a.scx maps/달빛.scx").exits(2).says("no such revision");
    repository.run("diff -- --output=x:a.scx maps/달빛.scx").exits(2);
}

#[test]
fn a_revision_is_linted_with_its_maps_settings_and_its_fix_runs() {
    let repository = Sandbox::repository();
    let notes = (0..40).map(|number| Line::new(Use::None, format!("옛말 {number}")));
    let over = Map { strings: notes.collect(), ..Map::filled(Charset::Utf8, OVER) };
    repository.commit("over", "maps/a.scx", over.scx());
    repository.commit("good", "maps/a.scx", map(GOOD));
    repository.run("HEAD:maps/a.scx").exits(0).says("HEAD:maps/a.scx: 18,511 syllables left");
    repository.run("HEAD~1:maps/a.scx").exits(1).says(r#"fix "HEAD~1:maps/a.scx" -o a-fixed.scx"#);
    repository.run("fix HEAD~1:maps/a.scx -o a-fixed.scx").exits(0);
    repository.run("a-fixed.scx").exits(0);
    repository.run("fix HEAD~1:maps/a.scx -o maps/a.scx --force").exits(2).says("the map itself");
    repository.run("export HEAD~1:maps/a.scx").exits(0).says("옛말 39");
    repository.run("HEAD:maps/b.scx HEAD:maps").exits(2).says("no such path").says("a folder");

    repository.write("maps/strlint.toml", "target = 'remastered'");
    repository.write("other/notes.txt", "");
    repository.run_in("other", "HEAD~1:maps/a.scx").exits(0).says("note[str-overflow]");
}

#[test]
fn a_path_for_staged_is_a_typo_or_unstaged_or_a_deletion() {
    let repository = Sandbox::repository();
    repository.commit("first", "old/gone.scx", map(GOOD));
    repository.git("rm -q old/gone.scx").exits(0);
    repository.stage("over.scx", map(OVER));
    repository.write("unstaged.scx", map(OVER));
    repository.run("--staged ovre.scx").exits(2).says("ovre.scx There is no such file");
    repository.run("--staged ovre.scx over.scx").exits(2).says("str-overflow");
    repository.run("--staged unstaged.scx").exits(0).says("none was checked");
    repository.run("--staged old old/gone.scx").exits(0);
}

#[test]
fn a_broken_configuration_is_not_committed_even_without_a_map() {
    let repository = Sandbox::repository();
    repository.run("install-hook").exits(0);
    repository.stage("maps/strlint.toml", "budgte = 1");
    repository.run("--force-exclude maps/strlint.toml").exits(2).says("`budget`");
    repository.write("maps/strlint.toml", "budget = 1");
    repository.git("commit -m broken").exits(1).says("maps/strlint.toml").says("`budget`");
    repository.run("--force-exclude maps/strlint.toml").exits(0);

    repository.git("add maps").exits(0);
    repository.stage("strlint.toml", "exclude = ['backup/']");
    repository.commit("sound", "backup/strlint.toml", "budgte = 1");
}

#[test]
fn a_file_that_starts_with_a_dash_needs_no_two_dashes_before_it() {
    let sandbox = Sandbox::new();
    sandbox.write("-a.scm", map(OVER));
    sandbox.write("-q", "");
    sandbox.run("--force-exclude --deny-warnings -q -a.scm").exits(1).says("-a.scm: 5 bytes over");
    sandbox.run("-b.scm").exits(2).says("Unexpected argument");
}

#[cfg(unix)]
#[test]
fn the_documented_attributes_are_added_to_those_of_git_lfs() {
    for page in ["docs/git.md", "docs/git.ko.md"] {
        let (repository, page) = (
            Sandbox::repository(),
            std::fs::read_to_string(crate::sandbox::project(page)).unwrap(),
        );
        repository.write(".gitattributes", "*.scx filter=lfs");
        let line = page.lines().find(|line| line.ends_with("> .gitattributes")).unwrap();
        Run::of(repository.command("sh").args(["-c", line])).exits(0);
        let attributes = repository.git("check-attr -a a.scx b.SCM c.chk").says("filter: lfs");
        assert_eq!(attributes.times("text: unset"), 3);
    }
}

#[test]
fn install_hook_can_be_run_twice_and_leaves_another_hook_alone() {
    let repository = Sandbox::repository();
    repository.run("install-hook").exits(0);
    let ours = repository.read(".git/hooks/pre-commit");
    repository.run("install-hook").exits(0);
    assert_eq!(repository.read(".git/hooks/pre-commit"), ours);

    for (script, status) in
        [(b"#!/bin/sh\nmake lint\n".to_vec(), 2), ([ours, b"# mine\n".to_vec()].concat(), 0)]
    {
        repository.write(".git/hooks/pre-commit", &script);
        repository.run("install-hook").exits(status);
        assert_eq!(repository.read(".git/hooks/pre-commit"), script);
    }
    Sandbox::new().run("install-hook").exits(2).says("git repository");
    Sandbox::new().run("--staged").exits(2).says("git repository");
}

#[test]
fn install_hook_honours_hooks_path_and_worktrees() {
    let repository = Sandbox::repository();
    repository.stage("maps/a.scx", map(GOOD));
    repository.git("commit -m first").exits(0);
    repository.git("worktree add -q tree").exits(0);
    repository.run_in("tree/maps", "install-hook").exits(0);
    repository.write("tree/maps/a.scx", map(OVER));
    repository.git("-C tree commit -am over").exits(1).says("str-overflow");

    repository.git("config core.hooksPath .hooks").exits(0);
    repository.run_in("maps", "install-hook").exits(0);
    assert!(repository.path(".hooks/pre-commit").is_file());
}

#[cfg(unix)]
#[test]
fn the_programs_own_path_stays_text_in_the_hook() {
    let repository = Sandbox::repository();
    let program = repository.path("it's $(touch ran) `touch ran`");
    // Copied by another process, since a file that this one has open cannot be run.
    Run::of(repository.command("cp").arg(STRLINT).arg(&program)).exits(0);
    for _ in 0..2 {
        Run::of(repository.command(program.to_str().unwrap()).args([
            "install-hook",
            "--lang",
            "en",
        ]))
        .exits(0)
        .says("Installed");
    }
    repository.stage("map.scx", map(OVER));
    repository.git("commit -m over").exits(1).says("str-overflow");
    assert!(!repository.path("ran").exists());
}

#[test]
fn a_gitignore_above_the_repository_hides_nothing() {
    let home = Sandbox::repository();
    home.write(".gitignore", "*");
    home.write("maps/a.scx", map(OVER));
    home.git("-C maps init -q").exits(0);
    home.run_in("maps", "").exits(1);
}

#[cfg(unix)]
#[test]
fn a_hook_that_git_would_skip_is_no_success() {
    let repository = Sandbox::repository();
    repository.write(".git/hooks/pre-commit", "#!/bin/sh\nstrlint --staged || exit 1\n");
    repository.run("install-hook").exits(2).says("chmod +x");
}

#[test]
fn the_hook_passes_over_trigger_records_but_not_a_scenario_that_was_destroyed() {
    let repository = Sandbox::repository();
    repository.run("install-hook").exits(0);
    repository.stage("Ctemp/TRIGP1.chk", [1; 2400]);
    repository.stage("scenario.chk", Map::saying(&["a"]).chk());
    repository.git("commit -m first").exits(0).says("TRIGP1.chk");
    repository.stage("Ctemp/TRIGP1.chk", [2; 4800]);
    assert_eq!(repository.run("--staged --format json").exits(0).json()["maps"], json!([]));
    repository.stage("scenario.chk", [1; 2400]);
    repository.run("--staged").exits(2).says("not a StarCraft map");
}

#[test]
fn a_missing_file_with_a_colon_is_only_missing() {
    for command in ["", "log", "export", "fix --dry-run"] {
        let arguments = format!("{command} ch1:intro.scx");
        Sandbox::new().run(&arguments).exits(2).says("There is no such file.").omits("git");
        Sandbox::repository().run(&arguments).exits(2).says("There is no such file");
    }
    Sandbox::new().run("HEAD:a.scx").exits(2).says("git repository");
}

#[test]
fn without_git_only_what_needs_it_fails() {
    let repository = Sandbox::repository();
    repository.commit("first", "map.scx", map(GOOD));
    let run = |arguments: &str| {
        let mut command = repository.command(STRLINT);
        Run::of(
            command
                .env("PATH", repository.path("none"))
                .arg("--lang=en")
                .args(arguments.split(' ')),
        )
    };
    for arguments in [".", "diff map.scx map.scx", "export map.scx --for-diff"] {
        run(arguments).exits(0);
    }
    for arguments in ["--staged", "log map.scx", "diff --base HEAD", "HEAD:map.scx", "install-hook"]
    {
        run(arguments).exits(2).says("Install git");
    }
    for arguments in ["ch1:intro.scx", "diff gone.scx map.scx"] {
        run(arguments).exits(2).says("no such file");
    }
}
