//! `strlint.toml`.

use serde_json::json;

use crate::builder::{Charset, Map};
use crate::sandbox::{Sandbox, column, project};

fn near_limit(config: impl AsRef<[u8]>) -> Sandbox {
    let sandbox = Sandbox::with_map(Map::filled(Charset::Utf8, 62_000).scx());
    sandbox.write("strlint.toml", config);
    sandbox
}

#[test]
fn a_rule_takes_each_level() {
    for (level, status, severities) in
        [("error", 1, json!(["error"])), ("note", 0, json!(["note"])), ("off", 0, json!([]))]
    {
        let sandbox = near_limit(format!("[rules]\nnear-limit = \"{level}\""));
        sandbox.run("map.scx --deny-warnings").exits(status);
        assert_eq!(column(&sandbox.report("map.scx")["diagnostics"], "severity"), severities);
    }
}

#[test]
fn the_nearest_file_above_each_map_applies_and_flags_win() {
    let sandbox = near_limit("encoding = \"cp949\"\nlang = \"ko\"");
    sandbox.write("a/b/map.scx", sandbox.read("map.scx"));
    sandbox.write("c/map.scx", sandbox.read("map.scx"));
    sandbox.write("c/strlint.toml", "encoding = \"utf-8\"");
    let encodings = |folder, arguments: &str| {
        let maps =
            sandbox.run_in(folder, &format!("{arguments} --format json")).json()["maps"].take();
        column(&column(&maps, "budget"), "encoding")
    };
    assert_eq!(encodings(".", "a c"), json!(["cp949", "utf-8"]));
    assert_eq!(encodings("c", "../a/b/map.scx map.scx"), json!(["cp949", "utf-8"]));
    assert_eq!(encodings(".", "a c --encoding stored"), json!(["stored", "stored"]));
    assert_eq!(encodings(".", "a --config c/strlint.toml"), json!(["utf-8"]));
    sandbox.run("map.scx --lang en").says("syllables left");
    if cfg!(target_os = "linux") {
        sandbox.run("map.scx").says("자 남음");
    }
}

#[test]
fn overrides_exclusions_and_acceptances_match_by_pattern() {
    let sandbox = near_limit(
        r#"exclude = ["backup/", '.\old\*.SCX']
           [[overrides]]
           files = ["release/"]
           rules = { near-limit = "error" }
           [[accept]]
           rule = "near-limit"
           files = ["known.scx"]"#,
    );
    for name in ["a/backup/x.scx", "old/y.scx", "release/z.scx", "release/known.scx"] {
        sandbox.write(name, sandbox.read("map.scx"));
    }
    sandbox.write("a/backup/strlint.toml", "an old, broken copy");
    let out = sandbox.run("--format concise").exits(1).out.replace('\\', "/");
    let starts: Vec<_> = out.lines().map(|line| line.split('[').next().unwrap()).collect();
    assert_eq!(starts, ["map.scx: warning", "release/z.scx: error"]);
    sandbox.run("old/y.scx").says("near-limit");
    assert_eq!(sandbox.run("old/y.scx --force-exclude").exits(0).out, "");
}

#[test]
fn accepting_one_string_leaves_the_others() {
    let sandbox =
        Sandbox::with_map(Map::saying(&["\x04가\u{FFFD}", "나\u{FFFD}", "다\u{FFFD}"]).scx());
    sandbox.write("strlint.toml", "accept = [{ rule = 'broken-text', text = '<04>가' }, { rule = 'broken-text', string = 3 }]");
    assert_eq!(sandbox.report("map.scx")["diagnostics"][0]["string_ids"], json!([2]));
}

#[test]
fn a_mistake_shows_its_line_and_the_way_to_mend_it() {
    let mistakes = [
        ("\nbudgt = 60000", "line 2: budgt = 60000", "Did you mean `budget`?"),
        ("[rules]\nnear-limt = \"error\"", "line 2: near-limt", "Did you mean `near-limit`?"),
        ("[rules]\n\nnear-limit = \"eror\"", "line 3", "Did you mean `error`?"),
        ("target = \"Remaster\"", "line 1", "Did you mean `remastered`?"),
        ("[[overrides]]\nfiles = []\nencodng = \"cp949\"", "line 3", "Did you mean `encoding`?"),
        ("[rules]\nbudget = 60000", "line 2", "belongs at the top"),
        ("encoding = 'euc-kr'", "line 1", "Did you mean `cp949`?"),
        ("encoding = 'MS949'", "line 1", "Did you mean `cp949`?"),
        ("encoding = 'gbk'", "line 1", "with `codepage`"),
        ("target = 'budget'", "line 1", "Valid here: str, classic, remastered"),
        ("[[overrides]]\nfiles = []\nlang = 'ko'", "line 3", "belongs at the top"),
        ("budget = \"60,000\"", "line 1", "from 1 to 65535"),
        ("warn-at = 900", "line 1", "from 1 to 100"),
        ("codepage = \"klingon\"", "line 1", "such as gbk"),
        (r#"exclude = ["maps\test"]"#, "line 1", "with / between folders"),
        ("target = str", "line 1", "in quotes"),
        ("[[overrides]]\nbudget = 1", "line 1", "Add the key `files`"),
        ("[[accept]]\nrule = \"near-limit\"\nstring = 3", "line 1", "about the whole map"),
        ("[[accept]]\nrule = 'near-limit'\n[[accept]]\nstring = 3", "line 3", "Add the key `rule`"),
        ("accept = [{ rule = 'near-limt' }]", "line 1", "Did you mean `near-limit`?"),
        ("[[overrides]]\nfiles = []\nrules.near-limit = 1", "line 3", "It takes: "),
        ("[rule]\nnear-limit = 'off'", "line 1", "Did you mean `rules`?"),
        ("budget = 1\nbudget = 2", "line 2", "Keep only one"),
        ("[[release]]\nmap = 'a.scx'\n\nmap = 'b.scx'", "line 4", "write `[[release]]` above"),
        (r#"release = [{ map = "a.scx", output = "C:\Users\a.scx" }]"#, "line 1", "single quotes"),
        ("target = '1.16.1'", "line 1", "Did you mean `classic`?"),
        ("[rules]\n[rules]", "line 2", "Keep only one"),
        ("exclude = 'backup/'", "line 1", "Write a list of patterns"),
        ("exclude = [\n'a',\n3]", "line 1", "Write a list of patterns"),
        ("예산 = 1", "line 1", "in quotes"),
        ("[overrides]\nfiles = []", "line 1", "Write `[[overrides]]`"),
        ("[release]\nmap = 'a.scx'", "line 1", "Write `[[release]]`"),
        ("[[release]]\nmap = 'a.scx'\n[release]", "line 3", "Write `[[release]]`"),
        ("release = 'a.scx'", "line 1", "a list in brackets"),
        (
            "release = [{ map = 'a', output = 'b.scx', drop = 'comments' }]",
            "line 1",
            r#"`drop = ["comments"]`"#,
        ),
        (
            "release = [{ map = 'a', output = 'b.scx', drop = 'comments, switches' }]",
            "line 1",
            r#"["comments", "switches"]"#,
        ),
        (
            "budget = 1\r\n\u{FEFF}[[release]]",
            "line 2",
            "Character 1 of the line is invisible: U+FEFF, byte order mark",
        ),
        ("budget\u{3000}= 1", "line 1", "Character 7 of the line is invisible: U+3000"),
        ("exclude = [\n\u{A0}'a',\n]", "line 2", "U+00A0"),
        ("target = str # \u{200B}", "line 1", "in quotes"),
        ("budget.most = 1", "line 1", "from 1 to 65535"),
    ];
    for (config, line, advice) in mistakes {
        near_limit(config).run("map.scx").exits(2).says("strlint.toml").says(line).says(advice);
    }
    let sandbox = near_limit("budgt = 1");
    sandbox.run("map.scx --lang ko").exits(2).says("1번째 줄에 알 수 없는 이름이 있습니다");
    assert_eq!(sandbox.report("map.scx")["error"]["code"], "bad-config");
    sandbox.run("map.scx --config missing.toml").exits(2).says("missing.toml");
}

#[test]
fn the_file_as_notepad_saves_it_reads_the_same() {
    let text = "\u{FEFF}# 설정\r\n[rules]\r\nnear-limit = \"error\"\r\n";
    near_limit(text).run("map.scx").exits(1);
    near_limit(text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>())
        .run("map.scx")
        .exits(1);
    near_limit(Charset::Cp949.encode("# 설정"))
        .run("map.scx")
        .exits(2)
        .says("set Encoding to UTF-8");
}

#[test]
fn the_documented_example_is_read() {
    let docs = std::fs::read_to_string(project("docs/configuration.md")).unwrap();
    let example = docs.split("```toml").nth(1).unwrap().split("```").next().unwrap();
    near_limit(example).run("map.scx").exits(1).says("error[near-limit]");
}

#[test]
fn patterns_match_hangul_whether_or_not_it_is_decomposed() {
    let (composed, decomposed) = ("달", "\u{1103}\u{1161}\u{11AF}");
    for (pattern, name) in [(composed, decomposed), (decomposed, composed)] {
        let (sandbox, name) = (Sandbox::new(), format!("{name}.scx"));
        sandbox.write(&name, Map::filled(Charset::Utf8, 62_000).scx());
        let files = format!("['{pattern}.scx']");
        let config = format!("exclude = {files}\n[[accept]]\nrule = 'near-limit'\nfiles = {files}");
        sandbox.write("strlint.toml", config);
        sandbox.run("").exits(0).says("No maps found");
        assert_eq!(sandbox.report(&name)["diagnostics"], json!([]));
    }
}
