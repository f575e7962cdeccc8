//! The shape of the code, as `docs/architecture.md` describes it.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use regex::Regex;

use crate::sandbox::project;

const STAGES: [&str; 23] = [
    "lang",
    "limits",
    "error",
    "bytes",
    "file_names",
    "mpq",
    "chk",
    "tbl",
    "input",
    "text",
    "document",
    "edits",
    "budget",
    "lint",
    "config",
    "write",
    "edited",
    "release",
    "forecast",
    "advice",
    "verdict",
    "report",
    "app",
];

/// What only the command line may use.
const SYSTEM: &[&str] = &[
    "std::fs",
    "std::env",
    "std::process",
    "std::net",
    "std::thread",
    "std::time",
    "std::io::stdin",
    "std::io::stdout",
    "std::io::stderr",
    "clap",
    "clap_complete",
    "glob",
    "ignore::Walk",
    "ignore::WalkBuilder",
    "indicatif",
    "notify",
    "rayon",
    "tempfile",
];

/// Each file's code without its unit tests, by its module path.
fn modules() -> BTreeMap<String, String> {
    let files = ignore::Walk::new(project("src")).map(|entry| entry.unwrap().into_path());
    let module = |file: std::path::PathBuf| {
        let name = file.strip_prefix(project("src")).unwrap().to_str()?.strip_suffix(".rs")?;
        let name = name.replace(['/', '\\'], "::").trim_end_matches("::mod").to_owned();
        let source = std::fs::read_to_string(&file).unwrap();
        let is_root_or_test = ["lib", "main"].contains(&name.as_str()) || name.ends_with("tests");
        (!is_root_or_test)
            .then(|| (name, source.split("#[cfg(test)]\nmod").next().unwrap().to_owned()))
    };
    files.filter_map(module).collect()
}

/// Every path that the code names, with `use` trees spelt out.
fn paths(source: &str) -> Vec<String> {
    static NOT_CODE: LazyLock<Regex> = LazyLock::new(|| Regex::new("//.*").unwrap());
    static INNERMOST: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"([\w:]+::)\{([^{}]*)\}").unwrap());
    static PATH: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"\w+(::\w+)+").unwrap());
    let mut code = NOT_CODE.replace_all(source, "").into_owned();
    while INNERMOST.is_match(&code) {
        let spell_out = |tree: &regex::Captures| {
            tree[2]
                .split(',')
                .map(|leaf| tree[1].to_owned() + leaf.trim())
                .collect::<Vec<_>>()
                .join(",")
        };
        code = INNERMOST.replace_all(&code, spell_out).into_owned();
    }
    PATH.find_iter(&code).map(|path| path.as_str().to_owned()).collect()
}

fn is_within(path: &str, prefix: &str) -> bool {
    path.strip_prefix(prefix).is_some_and(|rest| rest.is_empty() || rest.starts_with("::"))
}

#[test]
fn paths_are_seen_inside_use_trees() {
    let source = "use std::{fs, io::{stdout, Read}}; // std::env\n#[derive(clap::ValueEnum)]";
    assert_eq!(paths(source), ["std::fs", "std::io::stdout", "std::io::Read", "clap::ValueEnum"]);
}

#[test]
fn stages_import_only_backward_and_only_the_edge_touches_the_system() {
    for (module, source) in modules() {
        if ["host", "lsp", "cli"].iter().any(|layer| is_within(&module, layer)) {
            continue;
        }
        let own = STAGES.iter().position(|stage| is_within(&module, stage));
        let earlier = &STAGES[..=own.expect("a new stage has its place")];
        for path in paths(&source) {
            let is_allowed = match path.strip_prefix("crate::") {
                Some(inner) => earlier.iter().any(|stage| is_within(inner, stage)),
                None if is_within(&path, "miette") => is_within(&module, "report::human"),
                None => !SYSTEM.iter().any(|it| is_within(&path, it)),
            };
            assert!(is_allowed, "{module} uses {path}");
        }
    }
}
