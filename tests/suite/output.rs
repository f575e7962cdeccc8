//! What `-o` may replace, and what it leaves as it was.

use crate::git::{GOOD, map};
use crate::sandbox::Sandbox;

fn project() -> Sandbox {
    let repository = Sandbox::repository();
    repository.commit("first", "map.scx", map(GOOD));
    repository.write("draft.txt", "등대");
    repository.write("edits.txt", "1\t등대");
    repository
}

const REPORTS: [&str; 9] = [
    "map.scx",
    "diff map.scx map.scx",
    "diff --base HEAD",
    "log map.scx",
    "fit map.scx draft.txt",
    "explain",
    "completions fish",
    "export map.scx --for-diff",
    "install-hook --diff",
];

#[test]
fn no_command_but_export_replaces_exported_text() {
    let sandbox = project();
    sandbox.run("export map.scx -o story.txt").exits(0);
    let text = sandbox.read("story.txt");
    let others = [
        "map.scx --watch",
        "install-hook",
        "gone.scx --format json",
        "fix map.scx --force",
        "import map.scx edits.txt --force",
    ];
    for command in REPORTS.iter().chain(&others) {
        sandbox.run(&format!("{command} -o story.txt")).exits(2).says("exported text");
        assert_eq!(sandbox.read("story.txt"), text, "{command}");
    }
    assert!(!sandbox.path(".git/info/attributes").exists());
    sandbox.run("export map.scx -o story.txt --force").exits(0);
}

#[test]
fn exported_text_is_known_in_every_form() {
    let sandbox = project();
    sandbox.run("export map.scx -o book.xlsx").exits(0);
    let utf16 = |order: fn(u16) -> [u8; 2]| {
        "\u{FEFF}# strlint text 1".encode_utf16().flat_map(order).collect()
    };
    let forms: [Vec<u8>; 9] = [
        "\u{FEFF}# strlint text 1\n".into(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
        b"\xEF\xBB? strlint text 1\r\n".into(),
        "할 일: 2장\n\n# strlint text 2\n".into(),
        "\u{FEFF}12\t등대".into(),
        b"notes\r 7 \t\xB5\xEE\xB4\xEB\r".into(),
        "#, fuzzy\nmsgid \"등대\"\nmsgstr \"lighthouse\"\n".into(),
        sandbox.read("book.xlsx"),
    ];
    for bytes in forms {
        sandbox.write("work", &bytes);
        sandbox.run("map.scx -o work").exits(2).says("exported text");
        assert_eq!(sandbox.read("work"), bytes);
    }
}

#[test]
fn any_report_replaces_any_other() {
    let sandbox = project();
    let formats = ["concise", "json", "github", "html", "sarif", "markdown", "human"];
    let lints = formats.map(|format| format!("map.scx --budget --format {format}"));
    for command in lints.iter().map(String::as_str).chain(REPORTS) {
        sandbox.run(&format!("{command} -o report")).exits(0);
        assert_eq!(sandbox.read("report"), sandbox.run(command).out.into_bytes(), "{command}");
    }
}

#[test]
fn a_run_that_fails_leaves_the_earlier_report_and_says_why() {
    let sandbox = project();
    sandbox.write("report", "earlier");
    sandbox.write("bad.toml", "budget =");
    let names = sandbox.names();
    for (command, why) in [
        ("gone.scx", "no such file"),
        ("gone.scx --format json", "no such file"),
        ("map.scx --config bad.toml --format html", "bad.toml"),
        ("diff gone.scx map.scx --format json", "no such file"),
        ("diff --base HEAD gone.scx", "no such file"),
        ("log gone.scx --format json", "no such file"),
        ("fit map.scx gone.txt --format json", "no such file"),
        ("export gone.scx --for-diff", "no such file"),
    ] {
        sandbox.run(&format!("{command} -o report")).exits(2).says(why);
        assert_eq!(
            (sandbox.read("report"), &sandbox.names()),
            ("earlier".into(), &names),
            "{command}"
        );
    }
    sandbox.run("gone.scx map.scx -o report").exits(2);
    assert!(sandbox.read("report").starts_with(b"map.scx: "));
    sandbox.run("gone.scx --format json -o new.json").exits(2);
    assert!(String::from_utf8(sandbox.read("new.json")).unwrap().contains("not-found"));
}

#[cfg(unix)]
mod unix {
    use std::os::unix::fs::{MetadataExt, symlink};

    use super::project;
    use crate::sandbox::{Run, STRLINT};

    #[test]
    fn a_replaced_file_keeps_its_mode_and_a_read_only_one_stays() {
        let sandbox = project();
        for (command, file) in [
            ("map.scx", "report"),
            ("fix map.scx --force", "new.scx"),
            ("export map.scx --force", "text.txt"),
        ] {
            let run = || sandbox.run(&format!("{command} -o {file}"));
            sandbox.write(file, "earlier");
            sandbox.set_mode(file, 0o444);
            run().exits(2).says("read-only");
            assert_eq!(sandbox.read(file), b"earlier");
            sandbox.set_mode(file, 0o600);
            run().exits(0);
            assert_eq!(sandbox.path(file).metadata().unwrap().mode() & 0o777, 0o600);
        }
    }

    #[test]
    fn links_devices_and_streams_are_written_through() {
        let sandbox = project();
        let report = sandbox.run("map.scx").out;
        symlink("target", sandbox.path("link")).unwrap();
        symlink("loop", sandbox.path("loop")).unwrap();
        sandbox.run("explain -o link").exits(0);
        std::fs::hard_link(sandbox.path("target"), sandbox.path("twin")).unwrap();
        sandbox.run("map.scx -o link").exits(0);
        assert_eq!([sandbox.read("target"), sandbox.read("twin")], [report.as_bytes(); 2]);
        sandbox.run("export map.scx -o link --force").exits(0);
        assert!(sandbox.path("link").is_symlink());
        sandbox.run("map.scx -o link").exits(2).says("exported text");
        sandbox.run("map.scx -o loop").exits(2);

        assert_eq!(sandbox.run("map.scx -o /dev/null").exits(0).out, "");
        assert_eq!(sandbox.run("map.scx -o /dev/stdout").exits(0).out, report);
        let script = r#"echo first >all; "$0" map.scx --lang en -o /dev/stdout >>all"#;
        Run::of(sandbox.command("sh").args(["-c", script, STRLINT])).exits(0);
        assert_eq!(sandbox.read("all"), format!("first\n{report}").into_bytes());
    }

    #[test]
    fn a_writable_report_in_a_closed_folder_is_replaced() {
        let sandbox = project();
        sandbox.write("closed/report", "earlier");
        sandbox.set_mode("closed/report", 0o666);
        sandbox.set_mode("closed", 0o555);
        let run = Run::of(sandbox.unprivileged().args(["map.scx", "-o", "closed/report"]));
        sandbox.set_mode("closed", 0o755);
        run.exits(0);
        assert!(sandbox.read("closed/report").starts_with(b"map.scx: "));
    }
}
