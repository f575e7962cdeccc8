//! The shape of the code, as `docs/architecture.md` describes it.

use crate::sandbox::project;

const STAGES: [&str; 15] = [
    "lang", "error", "limits", "bytes", "mpq", "chk", "input", "text", "budget", "fix", "words",
    "lint", "report", "api", "cli",
];

#[test]
fn stages_import_only_backward_and_only_the_edge_touches_the_system() {
    let imports = regex::Regex::new(r"crate::(?:\{([^;]*)\}|(\w+))").unwrap();
    let system = regex::Regex::new(r"std::(fs|env|process)|stdout\(|stderr\(|println!").unwrap();
    for entry in ignore::Walk::new(project("src")).map(Result::unwrap) {
        let path = entry.path().strip_prefix(project("src")).unwrap();
        let top = path.iter().next().map(|top| top.to_str().unwrap().trim_end_matches(".rs"));
        let Some(top) = top.filter(|top| {
            !["lib", "main"].contains(top) && path.extension() == Some("rs".as_ref())
        }) else {
            continue;
        };
        let own = STAGES.iter().position(|stage| *stage == top).expect("a new stage has its place");
        let source = std::fs::read_to_string(entry.path()).unwrap();
        for found in imports.captures_iter(&source) {
            for name in found.iter().skip(1).flatten().flat_map(|names| names.as_str().split(", "))
            {
                assert!(STAGES[..=own].contains(&name), "{} imports {name}", path.display());
            }
        }
        assert!(top == "cli" || !system.is_match(&source), "{}", path.display());
        assert!(top == "report" || !source.contains("miette"), "{}", path.display());
    }
}
