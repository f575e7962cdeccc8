//! The formats for machines, and that a map's text and name stay text in every format.

use crate::builder::{Charset, Line, Map, Use};
use crate::sandbox::{Run, STRLINT, Sandbox};

const AWKWARD: &str = "\x1B[2J\u{9B}\u{202E}%0A\n::error::x ##[error]x</script><!--";

/// The text is a title, a broken string and past the limit, so that every format quotes it.
fn awkward() -> Vec<u8> {
    let long = Line::message("가".repeat(22_000) + AWKWARD);
    Map::of([
        Line::new(Use::Comment, AWKWARD),
        Line::message(format!("{AWKWARD}\u{FFFD}")),
        long,
        Line::new(Use::None, AWKWARD),
    ])
    .strx()
    .scx()
}

#[test]
fn concise_is_one_line_a_finding_and_a_problem_matcher_reads_it() {
    let sandbox = Sandbox::with_map(awkward());
    let out = sandbox.run("map.scx --format concise --lang ko").exits(1).out;
    let findings = sandbox.report("map.scx")["diagnostics"].take();
    assert_eq!(out.lines().count(), findings.as_array().unwrap().len());

    // The first release told makers to put this one in their `tasks.json`.
    let pattern =
        regex::Regex::new(r"^(.+?): (error|warning|note)\[([a-z0-9-]+)\]: (.*)$").unwrap();
    for (line, finding) in out.lines().zip(findings.as_array().unwrap()) {
        let (_, [file, severity, rule, _]) = pattern.captures(line).unwrap().extract();
        assert_eq!(
            (file, severity, rule),
            ("map.scx", finding["severity"].as_str().unwrap(), finding["rule"].as_str().unwrap())
        );
    }
}

#[test]
fn no_control_code_or_workflow_command_gets_out() {
    let name = if cfg!(unix) { "\x1B[2J,a:\n::b<img>.scx" } else { "a,b.scx" };
    let sandbox = Sandbox::with_map(Map::saying(&["a"]).scx());
    sandbox.write(name, awkward());
    sandbox.write("draft.txt", AWKWARD);
    let run =
        |arguments: &[&str]| Run::of(sandbox.command(STRLINT).args(arguments).args(["--top", "0"]));
    let mut runs = Vec::from(
        ["human", "concise", "json", "github", "html", "sarif", "markdown"]
            .map(|format| run(&[name, "--budget", "--format", format])),
    );
    for format in ["human", "json"] {
        runs.push(run(&["diff", "map.scx", name, "--format", format]));
        runs.push(run(&["fit", name, "draft.txt", "--format", format]));
        runs.push(run(&["fix", name, "--dry-run", "--encoding", "cp949", "--format", format]));
    }
    runs.extend([run(&[&format!("--{name}")]), run(&[&format!("missing{name}")])]);
    for Run { out, err, .. } in &runs {
        assert!(!format!("{out}{err}").contains(['\x1B', '\u{9B}', '\u{202E}']), "{out}{err}");
    }

    assert_eq!(runs[2].json()["maps"][0]["entries"][0]["text"], AWKWARD);
    let annotation =
        regex::Regex::new("^::(error|warning|notice) file=[^,:]+,title=strlint [a-z0-9-]+::")
            .unwrap();
    for line in runs[3].out.lines() {
        assert!(
            annotation.is_match(line) && !line.contains("%0A") && !line.contains("##["),
            "{line}"
        );
    }
    assert_eq!(
        (runs[4].out.matches("</script>").count(), runs[4].out.matches("<!--").count()),
        (2, 0)
    );
}

#[test]
fn an_annotations_message_starts_with_the_path() {
    let sandbox = Sandbox::with_map(Map::filled(Charset::Utf8, 65_540).scx());
    let run = sandbox.run("map.scx gone.scx --format github").exits(2);
    run.says("str-overflow::map.scx: The text").says("not-found::gone.scx: There is");
}

#[test]
fn output_goes_to_a_file_but_never_over_a_map() {
    let map = Map::filled(Charset::Utf8, 65_540).scx();
    let sandbox = Sandbox::with_map(&map);
    assert_eq!(sandbox.run("map.scx --output report.txt").exits(1).out, "");
    assert_eq!(sandbox.read("report.txt"), sandbox.run("map.scx").out.into_bytes());

    sandbox.write("map.bak", &map);
    for target in ["map.scx", "map.bak"] {
        sandbox.run(&format!("map.scx --output {target}")).exits(2).says("take the place of a map");
        assert_eq!(sandbox.read(target), map);
    }
    sandbox.run("map.scx --output no/such/report.txt").exits(2).says("cannot be written");
}

#[test]
fn output_spares_a_damaged_map_and_replaces_an_earlier_report() {
    let map = Map::saying(&["달빛"]);
    let sandbox = Sandbox::with_map(map.scx());
    let headless = [b"damaged!", &map.scx()[8..]].concat();
    for damaged in [&map.scx()[..900], &map.scx()[..4], &map.chk()[..9000], &headless] {
        sandbox.write("map.scx.bak", damaged);
        sandbox.run("map.scx -o map.scx.bak").exits(2).says("take the place of a map");
        assert_eq!(sandbox.read("map.scx.bak"), damaged);
    }
    // This name starts a report as a section's name starts a scenario.
    sandbox.write("UNIT.scx", map.scx());
    sandbox.write("map.scx.txt", b"\xFF\xFEo\0l\0d\0");
    for format in ["human", "html", "json", "human"] {
        let arguments = format!("UNIT.scx --format {format} --color always");
        sandbox.run(&format!("{arguments} -o map.scx.txt")).exits(0);
        assert_eq!(sandbox.read("map.scx.txt"), sandbox.run(&arguments).out.into_bytes());
    }
}

#[test]
fn no_command_writes_over_the_configuration() {
    let sandbox = Sandbox::with_map(Map::saying(&["달빛"]).scx());
    sandbox.write("draft.txt", "등대");
    let config = b"budget = 60000";
    sandbox.write("strlint.toml", config);
    sandbox.write("named.toml", config);
    std::fs::hard_link(sandbox.path("strlint.toml"), sandbox.path("link.toml")).unwrap();
    for command in
        ["", "--watch", "diff map.scx map.scx", "fit map.scx draft.txt", "fix map.scx --force"]
    {
        for output in ["strlint.toml", "link.toml", "named.toml --config named.toml"] {
            sandbox.run(&format!("{command} -o {output}")).exits(2).says("configuration");
        }
    }
    assert_eq!([sandbox.read("strlint.toml"), sandbox.read("named.toml")], [config; 2]);
}

#[cfg(unix)]
#[test]
fn fix_does_not_replace_the_map_that_is_piped_to_it() {
    let map = Map::of([Line::new(Use::None, "옛말"), Line::message("달빛")]).scx();
    let sandbox = Sandbox::with_map(&map);
    sandbox.write("new.scx", "an earlier copy");
    let piped = |new| {
        let script = r#"cat map.scx | "$0" fix - -o "$1" --force --lang en"#;
        Run::of(sandbox.command("sh").args(["-c", script, STRLINT, new]))
    };
    piped("map.scx").exits(2).says("the map itself");
    assert_eq!(sandbox.read("map.scx"), map);
    piped("new.scx").exits(0);
    assert!(sandbox.read("new.scx").starts_with(b"MPQ"));
}

#[cfg(unix)]
#[test]
fn fit_does_not_replace_the_draft_that_is_piped_to_it() {
    let sandbox = Sandbox::with_map(Map::saying(&["달빛"]).scx());
    sandbox.write("draft.txt", "별빛");
    sandbox.write("report.txt", "an earlier report");
    let piped = |arguments| {
        let script = format!(r#"cat draft.txt | "$0" fit {arguments} --lang en"#);
        Run::of(sandbox.command("sh").args(["-c", &script, STRLINT]))
    };
    for arguments in ["map.scx - -o draft.txt", "gone.scx - -o draft.txt --format json"] {
        piped(arguments).exits(2).says("take the place of");
        assert_eq!(sandbox.read("draft.txt"), "별빛".as_bytes());
    }
    let report = piped("map.scx -").exits(0).out;
    assert_eq!(piped("map.scx - -o -").exits(0).out, report);
    piped("map.scx - -o report.txt").exits(0);
    assert_eq!(sandbox.read("report.txt"), report.into_bytes());
}

#[test]
fn a_commands_help_lists_its_own_formats_and_its_arguments_in_order() {
    let sandbox = Sandbox::with_map(Map::saying(&["a"]).scx());
    sandbox.run("build --help").says("human (default) or json");
    // The commands that take a map have formats of their own.
    for (_, help) in sandbox.commands().iter().filter(|(_, help)| help.contains("MAP")) {
        assert!(!help.contains("concise") && !help.contains("html"), "{help}");
    }
    sandbox.run("diff --help").says("<OLD> <NEW>").says("json or markdown").omits("html");
    sandbox.run("fit --help").says("Arguments: <MAP>");
    for arguments in ["--format json diff map.scx map.scx", "diff map.scx map.scx --format json"] {
        assert_eq!(sandbox.run(arguments).exits(0).json()["delta"], 0);
    }
}

#[test]
fn the_help_says_where_encoding_converts() {
    let sandbox = Sandbox::new();
    for command in ["fix", "import"] {
        sandbox.run(&format!("{command} --help")).says("Convert the text").omits("Size to judge");
        sandbox.run(&format!("--lang ko {command} --help")).says("변환").omits("기준 인코딩");
    }
    sandbox.run("fit --help").says("Size to judge");
}

#[test]
fn a_commands_help_keeps_its_flags_apart_from_its_arguments() {
    for (_, help) in Sandbox::new().commands() {
        let arguments = help.split("\n\n").find(|part| part.starts_with("Arguments:"));
        assert!(!arguments.unwrap_or_default().contains("  --"), "{help}");
        assert!(help.contains("\nOptions:"), "{help}");
    }
    Sandbox::new().run("import --help").says("Arguments: <MAP>").says("<FILE>");
}

#[test]
fn export_refuses_the_format_of_a_report() {
    let sandbox = Sandbox::with_map(Map::saying(&["a"]).scx());
    for format in ["json", "html"] {
        let run = sandbox.run(&format!("export map.scx -o text.txt --format {format}"));
        run.exits(2).says("This command has no such format");
    }
    assert_eq!(sandbox.names(), ["map.scx"]);
    sandbox.run("export map.scx --format human").exits(0);
}

#[cfg(unix)]
#[test]
fn no_line_of_human_or_concise_output_is_a_workflow_command() {
    let (sandbox, name) = (Sandbox::with_map(Map::saying(&["a"]).scx()), "::error::x##[y].scx");
    sandbox.write(name, awkward());
    sandbox.write(" ::error::empty.scx", "");
    sandbox.write("draft.txt", AWKWARD);
    for arguments in [
        "--budget".to_owned(),
        "--format concise".to_owned(),
        "--format markdown".to_owned(),
        format!("diff map.scx {name}"),
        format!("fit {name} draft.txt"),
        format!("fix {name} --dry-run"),
        format!("--top {}", name.repeat(5)),
    ] {
        let Run { out, err, .. } = sandbox.run(&arguments);
        assert!(format!("{out}{err}").contains("::error::"), "{arguments}");
        for line in out.lines().chain(err.lines()) {
            assert!(!line.trim_start().starts_with("::") && !line.contains("##["), "{line}");
        }
    }
    let concise = sandbox.run(&format!("{name} --format concise")).out;
    assert!(concise.starts_with("./::error::x## [y].scx: "), "{concise}");
    assert_eq!(sandbox.report(name)["path"], name);
}
