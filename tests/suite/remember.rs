//! `fix --remember` and `import --remember` write a recipe, and cost nobody one.

use std::process::Stdio;

use crate::builder::{Line, Map, Use};
use crate::releases::{CLASSIC, ENGLISH, project_with, source};
use crate::sandbox::{STRLINT, Sandbox};

fn story() -> Vec<u8> {
    Map::of([Line::message("달빛"), Line::message("바다"), Line::new(Use::Comment, "1장")])
        .strx()
        .scx()
}

fn config(sandbox: &Sandbox) -> String {
    String::from_utf8(sandbox.read("strlint.toml")).unwrap()
}

#[test]
fn a_release_is_added_and_renewed_in_place() {
    let before =
        "# 우리 맵\r\nbudget = 60000   # bytes\r\n\r\n[rules]\r\nnear-limit = \"error\"\r\n";
    let sandbox = project_with(before, story());
    sandbox.run("fix map.scx -o out/old.scx --target classic --remember").exits(0);
    assert!(config(&sandbox).starts_with(before));
    sandbox.run("build").exits(0).says("up to date");

    let commented = config(&sandbox).replace("\"classic\"", "'classic' # 1.16.1");
    let commented = commented.replace("\"map.scx\"", "'.\\map.scx'");
    sandbox.write("strlint.toml", &commented);
    sandbox.run("fix map.scx -o out/old.scx --target classic --drop comments --remember").exits(0);
    assert_eq!(config(&sandbox), commented + "drop = [\"comments\"]\r\n");
}

#[test]
fn a_run_that_writes_nothing_is_not_remembered() {
    let sandbox = Sandbox::with_map(source(100_000));
    sandbox.run("fix map.scx -o old.scx --target classic --remember").exits(1);
    assert_eq!(sandbox.names(), ["map.scx"]);
}

#[test]
fn a_renewal_that_loses_something_says_what_and_needs_force() {
    let whole = "import map.scx en.txt -o out.scx --target str --drop comments,switches --encoding cp949 --remember";
    let slips = [
        ("import map.scx en.txt", "fix map.scx", r#"text = "en.txt""#),
        ("en.txt", "other.txt", r#"text = "en.txt""#),
        ("map.scx", "other.scx", r#"map = "map.scx""#),
        ("--target str", "", r#"target = "str""#),
        ("comments,", "", r#"drop = ["comments", "switches"]"#),
        ("--encoding cp949", "", r#"encoding = "cp949""#),
    ];
    for (given, instead, lost) in slips {
        let sandbox = Sandbox::with_map(story());
        sandbox.translate("달빛", "별빛");
        sandbox.write("other.txt", sandbox.read("en.txt"));
        sandbox.write("other.scx", story());
        sandbox.run(whole).exits(0);
        let before = (config(&sandbox), sandbox.read("out.scx"));

        let slip = whole.replace(given, instead);
        sandbox.run(&slip).exits(2).says(lost).says("--force");
        sandbox.run(&format!("{slip} --dry-run")).exits(2).says(lost);
        assert_eq!((config(&sandbox), sandbox.read("out.scx")), before);
        sandbox.run(&format!("{slip} --force")).exits(0).says(lost);
        assert!(!config(&sandbox).contains(lost));
        assert_eq!(config(&sandbox).matches("[[release]]").count(), 1);
    }
}

#[test]
fn a_renewal_may_choose_another_target() {
    let sandbox = Sandbox::with_map(story());
    sandbox.run("fix map.scx -o out.scx --encoding cp949 --remember").exits(0);
    sandbox.run("fix map.scx -o out.scx --target classic --remember").exits(0);
    sandbox.run("fix map.scx -o out.scx --target remastered --remember").exits(0);
}

#[test]
fn a_new_release_does_not_take_the_output_of_another_project() {
    let sandbox = project_with("", story());
    sandbox.write("two/map.scx", Map::saying(&["둘"]).scx());
    sandbox.write("two/strlint.toml", "");
    sandbox.run("fix map.scx -o out.scx --remember").exits(0);
    let first = sandbox.read("out.scx");
    sandbox.run("fix two/map.scx -o out.scx --remember").exits(2).says("--force");
    sandbox.run("fix two/map.scx -o map.scx --remember --force").exits(2).says("is made from");
    assert_eq!((sandbox.read("out.scx"), sandbox.read("map.scx")), (first, story()));
}

#[test]
fn runs_at_once_lose_no_release() {
    const RUNS: usize = 12;
    let sandbox = Sandbox::with_map(story());
    let start = |number| {
        let mut command = sandbox.command(STRLINT);
        command.args(["fix", "map.scx", "--remember", "-o", &format!("{number}.scx")]);
        command.stdout(Stdio::null()).spawn().unwrap()
    };
    for mut run in Vec::from_iter((0..RUNS).map(start)) {
        assert!(run.wait().unwrap().success());
    }
    assert_eq!(sandbox.run("build").exits(0).times("up to date"), RUNS);
}

#[test]
fn comments_in_a_list_stay() {
    let release = "[[release]]\nmap = 'map.scx'\noutput = 'out.scx'\n";
    let list = "drop = [ # a\n  # b\n  'comments', # c\n  'switches', # d\n] # e\n";
    let cases = [
        (list, "switches,comments", list),
        (
            list,
            "comments,switches,locations",
            "drop = [ # a\n  # b\n  'comments', # c\n  'switches', # d\n  \"locations\",\n] # e\n",
        ),
        (list, "switches", "drop = [ # a\n  # b\n   # c\n  'switches', # d\n] # e\n"),
        (list, "comments", "drop = [ # a\n  # b\n  'comments', # c\n   # d\n] # e\n"),
        (
            "drop = [\n  'comments' # a\n]\n",
            "comments,switches",
            "drop = [\n  'comments', # a\n  \"switches\"\n]\n",
        ),
        ("drop = [ 'comments' ]\n", "comments,switches", "drop = [ 'comments', \"switches\" ]\n"),
        ("drop = ['comments', 'switches']\n", "switches", "drop = ['switches']\n"),
        ("drop = []\n", "switches", "drop = [\"switches\"]\n"),
    ];
    for (before, steps, after) in cases {
        let sandbox = project_with(&format!("{release}{before}"), story());
        sandbox.run(&format!("fix map.scx -o out.scx --drop {steps} --remember --force")).exits(0);
        assert_eq!(config(&sandbox), format!("{release}{after}"));
    }
    let sandbox = project_with(&format!("{release}{list}"), story());
    sandbox.run("fix map.scx -o out.scx --remember --force").exits(0);
    let comments = "# a\n# b\n# c\n# d\n# e\n";
    assert_eq!(config(&sandbox), release.replace("output", &format!("{comments}output")));
}

#[cfg(target_os = "linux")]
#[test]
fn a_name_is_written_so_that_it_reads_back_or_is_refused() {
    use std::ffi::OsStr;
    use std::os::unix::ffi::OsStrExt;

    use crate::sandbox::Run;

    let names: [(&[u8], bool); 7] = [
        ("\"달'빛\" #1 😀.scx".as_bytes(), true),
        (b"./~/a.scx", true),
        (b"~a.scx", true),
        (b"a\\b.scx", false),
        (b"a\tb.scx", false),
        (b"a\x7Fb.scx", false),
        (b"\xB4\xDE\xBA\xFB.scx", false),
    ];
    for (name, is_held) in names {
        for is_map in [true, false] {
            let sandbox = Sandbox::with_map(story());
            let name = OsStr::from_bytes(name);
            let [map, output] =
                if is_map { [name, "out.scx".as_ref()] } else { ["map.scx".as_ref(), name] };
            let map_path = sandbox.path(".").join(map);
            std::fs::create_dir_all(map_path.parent().unwrap()).unwrap();
            std::fs::write(map_path, story()).unwrap();
            let mut command = sandbox.command(STRLINT);
            let run = Run::of(command.arg("fix").arg(map).args(["--remember", "-o"]).arg(output));
            if is_held {
                run.exits(0);
                sandbox.run("build --check").exits(0);
            } else {
                run.exits(2).says("cannot hold this name");
                assert!(!sandbox.path("strlint.toml").exists());
            }
        }
    }
}

#[test]
fn a_bare_text_is_no_releases_text_until_it_has_anchors() {
    let sandbox = Sandbox::with_map(story());
    sandbox.write("en.txt", "2\tThe sea\n");
    let anchor = "export map.scx --update en.txt --by-id";
    let import = "import map.scx en.txt -o out/en.scx --remember";
    sandbox.run("import map.scx en.txt --by-id --dry-run").exits(0);
    sandbox.run(&format!("{import} --by-id")).exits(2).says(anchor).says(import);
    assert_eq!(sandbox.names(), ["en.txt", "map.scx"]);

    sandbox.run(anchor).exits(0);
    sandbox.run(&format!("{import} --by-id")).exits(0);
    assert!(!config(&sandbox).contains("by-id"));
    sandbox.write("map.scx", Map::saying(&["비", "달빛", "바다"]).scx());
    sandbox.run("build").exits(0);
    sandbox.run("export out/en.scx").says("달빛").says("The sea").omits("바다");
}

#[test]
fn a_stored_by_id_is_refused_with_a_command_that_vouches_for_nothing() {
    let later_save = Map::saying(&["비", "달빛", "바다"]).scx();
    let sandbox = project_with(&format!("{ENGLISH}by-id = true\n"), later_save);
    sandbox.write("en.txt", "2\tThe sea\n");
    let anchor = "strlint export map.scx --update en.txt";
    sandbox.run("map.scx").exits(1).says(anchor);
    sandbox.run("build").exits(2).says(anchor).omits("en.txt --by-id");
    assert!(!sandbox.path("out").exists());

    sandbox.run(anchor.trim_start_matches("strlint")).exits(0);
    sandbox.run("build").exits(0).says("review");
    sandbox.run("export out/en.scx").says("달빛").omits("The sea");
}

#[test]
fn an_output_that_no_release_may_have_is_blamed_and_no_line_of_the_file() {
    let sandbox = project_with(CLASSIC, source(5000));
    for output in ["out/new", "out/OLD.scx", "MAP.scx"] {
        // Where letter case does not count, the last two are the very files.
        if output == "out/new" || cfg!(target_os = "linux") {
            let run = sandbox.run(&format!("fix map.scx -o {output} --remember"));
            run.exits(2).says(output).omits("on line");
        }
    }
    assert_eq!(sandbox.read("strlint.toml"), CLASSIC.as_bytes());
}

#[test]
fn a_folder_is_no_output_whether_or_not_it_exists() {
    let sandbox = Sandbox::with_map(story());
    sandbox.write("old/notes", "");
    for command in ["fix map.scx --remember", "fix map.scx", "export map.scx", "map.scx"] {
        for folder in ["old", "new/", "new/.", "new.scx/"] {
            sandbox.run(&format!("{command} -o {folder}")).exits(2).says("name after the folder");
        }
    }
    assert_eq!(sandbox.names(), ["map.scx", "old"]);
}
