//! Random commits with real git. Both hooks must pass just those whose fresh clone passes.
#![cfg(unix)]

use std::fs;
use std::os::unix::fs::symlink;
use std::sync::LazyLock;

use proptest::prelude::*;
use proptest::sample::select;

use crate::builder::{Line, Map, Use};
use crate::sandbox::{Run, Sandbox, seeded};

const MAPS: [&str; 5] = ["a.scx", "b.scx", "sub/c.scx", "sub/d.scx", "now.scx"];
const TEXTS: [&str; 5] = ["en.txt", "sub/en.txt", "texts/en.txt", "link.txt", "linked/en.txt"];
const CONFIGS: [&str; 3] = ["strlint.toml", "sub/strlint.toml", "texts/strlint.toml"];
/// Each link, with some places that it may lead to.
const LINKS: [(&str, &[&str]); 4] = [
    ("now.scx", &["a.scx", "sub/c.scx", "nowhere.scx", "now.scx"]),
    ("link.txt", &["en.txt", "texts/en.txt", "linked/en.txt", "../work/en.txt"]),
    ("linked", &["texts", "sub", "."]),
    ("sub/en.txt", &["../en.txt", "../link.txt"]),
];

#[derive(Clone, Copy, Debug)]
enum Save {
    Small,
    /// Only a release without the Comment fits.
    Commented,
    TooLong,
}

#[derive(Clone, Debug)]
enum Change {
    Save(&'static str, Save),
    Translate {
        text: &'static str,
        fits: bool,
    },
    Configure(&'static str, String),
    Link(&'static str, &'static str),
    Rename(&'static str, &'static str),
    Delete(&'static str),
    /// The file stays on the disk.
    Untrack(&'static str),
}

#[derive(Clone, Copy, Debug)]
enum Staging {
    Staged,
    NotStaged,
    /// `git add --intent-to-add`.
    Announced,
}

fn save(save: Save) -> Vec<u8> {
    let long = "x".repeat(66_000);
    let other = match save {
        Save::Small => Line::message("바다"),
        Save::Commented => Line::new(Use::Comment, long),
        Save::TooLong => Line::message(long),
    };
    Map::of([Line::message("달빛"), other]).strx().scx()
}

static EXPORTED: LazyLock<String> =
    LazyLock::new(|| Sandbox::with_map(save(Save::Small)).run("export map.scx").out);

fn release(map: &str, text: Option<&str>, output: &str) -> String {
    let text = text.map(|text| format!("text = '{text}'\n")).unwrap_or_default();
    format!("[[release]]\nmap = '{map}'\n{text}output = '{output}'\ndrop = ['comments']\n")
}

fn config(file: &'static str) -> impl Strategy<Value = Change> {
    let folder = file.trim_end_matches("strlint.toml");
    let within = |names: &[&'static str]| {
        let mut names: Vec<_> = names.iter().filter_map(|it| it.strip_prefix(folder)).collect();
        names.extend(names.is_empty().then_some("missing.scx"));
        select(names)
    };
    let top = select(&[
        "",
        "",
        "",
        "target = 'remastered'\n",
        "exclude = ['b.scx', 'd.scx']\n",
        "exclude = ['sub/']\n",
        "oops\n",
    ]);
    let releases = prop::collection::vec((within(&MAPS), prop::option::of(within(&TEXTS))), 0..4);
    (top, releases).prop_map(move |(top, releases)| {
        let mut text = top.to_owned();
        for (number, (map, edits)) in releases.into_iter().enumerate() {
            text += &release(map, edits, &format!("out/{number}.scx"));
        }
        Change::Configure(file, text)
    })
}

fn change() -> impl Strategy<Value = Change> {
    let any_file = || select([&MAPS[..], &TEXTS[..4], &CONFIGS, &["linked"]].concat());
    let renames = |names: &'static [&'static str]| {
        (select(names), select(names)).prop_map(|(old, new)| Change::Rename(old, new))
    };
    let maps = select([&MAPS[..], &["out/0.scx"]].concat());
    let saves = select(&[Save::Small, Save::Small, Save::Commented, Save::TooLong]);
    let link = |(link, targets)| select(targets).prop_map(move |it| Change::Link(link, it));
    prop_oneof![
        3 => (maps, saves).prop_map(|(map, save)| Change::Save(map, save)),
        3 => (select(&TEXTS[..4]), any::<bool>()).prop_map(|(text, fits)| Change::Translate { text, fits }),
        3 => select(&CONFIGS).prop_flat_map(config),
        2 => select(&LINKS).prop_flat_map(link),
        2 => prop_oneof![renames(&MAPS), renames(&TEXTS[..4]), renames(&CONFIGS)],
        2 => any_file().prop_map(Change::Delete),
        1 => any_file().prop_map(Change::Untrack),
    ]
}

fn commits() -> impl Strategy<Value = Vec<Vec<(Change, Staging)>>> {
    let staging = prop_oneof![6 => Just(Staging::Staged), 2 => Just(Staging::NotStaged), 1 => Just(Staging::Announced)];
    prop::collection::vec(prop::collection::vec((change(), staging), 1..3), 10)
}

/// The repository is in `work`, and its last commit always passes.
struct Team(Sandbox);

impl Team {
    fn new() -> Self {
        let team = Self(Sandbox::new());
        team.0.write(".gitconfig", "[user]\nname = strlint\nemail = strlint@example.invalid");
        team.0.git("init -q work").exits(0);
        let releases = [
            release("a.scx", None, "out/0.scx"),
            release("a.scx", Some("texts/en.txt"), "out/1.scx"),
            release("b.scx", Some("link.txt"), "out/2.scx"),
        ];
        let start = [
            Change::Save("a.scx", Save::Commented),
            Change::Save("b.scx", Save::Small),
            Change::Save("sub/c.scx", Save::Commented),
            Change::Translate { text: "en.txt", fits: true },
            Change::Translate { text: "texts/en.txt", fits: true },
            Change::Link("link.txt", "en.txt"),
            Change::Link("linked", "texts"),
            Change::Configure("strlint.toml", releases.concat()),
            Change::Configure("sub/strlint.toml", release("c.scx", None, "out/0.scx")),
            Change::Configure("texts/strlint.toml", String::new()),
        ];
        start.iter().for_each(|change| team.make(change, Staging::Staged));
        assert_eq!(team.commit_and_lint_a_clone().status, 0);
        team
    }

    fn git(&self, arguments: &str) -> Run {
        self.0.git(&format!("-C work {arguments}"))
    }

    fn make(&self, change: &Change, staging: Staging) {
        let path = |name: &str| self.0.path(&format!("work/{name}"));
        let clear = |name: &str| {
            fs::create_dir_all(path(name).parent().unwrap()).unwrap();
            let _ = fs::remove_file(path(name));
            path(name)
        };
        let names = match *change {
            Change::Save(map, kind) => {
                fs::write(clear(map), save(kind)).unwrap();
                vec![map]
            }
            Change::Translate { text, fits } => {
                let words = "Moon".repeat(if fits { 1 } else { 17_000 });
                fs::write(clear(text), EXPORTED.replacen("달빛", &words, 1)).unwrap();
                vec![text]
            }
            Change::Configure(file, ref text) => {
                fs::write(clear(file), text).unwrap();
                vec![file]
            }
            Change::Link(link, target) => {
                symlink(target, clear(link)).unwrap();
                vec![link]
            }
            Change::Rename(old, new) => {
                let _ = fs::rename(path(old), path(new));
                vec![old, new]
            }
            Change::Delete(name) => {
                clear(name);
                vec![name]
            }
            Change::Untrack(name) => {
                self.git(&format!("rm -qf --cached {name}"));
                return;
            }
        };
        for name in names {
            match staging {
                Staging::Staged => self.git(&format!("add -A {name}")),
                Staging::Announced => {
                    self.git(&format!("add --intent-to-add --ignore-removal {name}"))
                }
                Staging::NotStaged => continue,
            };
        }
    }

    /// pre-commit puts aside what is not staged, and names the ordinary files that are.
    fn run_as_pre_commit(&self) -> Option<Run> {
        let announced = self.git("diff --name-only --diff-filter=A").out;
        self.git(&format!("rm -qf --cached {announced}"));
        self.git("checkout -- .");
        let staged = self.git("diff --cached --name-only --diff-filter=ACMRT").out;
        let is_ordinary = |name: &&str| !self.0.path(&format!("work/{name}")).is_symlink();
        let given: Vec<_> = staged.lines().filter(is_ordinary).collect();
        if given.is_empty() {
            return None;
        }
        Some(self.0.run_in("work", &format!("--force-exclude -- {}", given.join(" "))))
    }

    fn commit_and_lint_a_clone(&self) -> Run {
        self.git("commit -q --allow-empty -m next").exits(0);
        let _ = fs::remove_dir_all(self.0.path("clone"));
        self.0.git("clone -q work clone").exits(0);
        // A search of the whole clone passes over a bad configuration that no map needs.
        let is_bad = |file: &&str| {
            fs::read(self.0.path(&format!("clone/{file}"))).is_ok_and(|it| it.starts_with(b"oops"))
        };
        let bad: Vec<_> = CONFIGS.into_iter().filter(is_bad).collect();
        let search = self.0.run_in("clone", ".");
        if search.status != 0 || bad.is_empty() {
            return search;
        }
        self.0.run_in("clone", &format!("--force-exclude {}", bad.join(" ")))
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: cases(), max_shrink_iters: 100, ..seeded() })]

    #[test]
    fn the_hooks_agree_with_a_fresh_clone(commits in commits()) {
        let team = Team::new();
        for changes in &commits {
            changes.iter().for_each(|(change, staging)| team.make(change, *staging));
            let hooks = [Some(team.0.run_in("work", "--staged")), team.run_as_pre_commit()];
            let clone = team.commit_and_lint_a_clone();
            for hook in hooks.iter().flatten() {
                prop_assert_eq!(
                    hook.status == 0,
                    clone.status == 0,
                    "after {:?}\nthe hook:\n{}{}\nthe clone:\n{}{}",
                    changes, hook.out, hook.err, clone.out, clone.err
                );
            }
            if clone.status != 0 {
                team.git("reset -q --hard HEAD~1").exits(0);
            }
        }
    }
}

fn cases() -> u32 {
    std::env::var("PROJECTS").map_or(16, |count| count.parse().unwrap())
}
