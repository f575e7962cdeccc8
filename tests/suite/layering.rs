//! The shape of the code, as `docs/architecture.md` describes it.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use proc_macro2::{Spacing, TokenStream, TokenTree};
use quote::ToTokens;
use regex::{Captures, Regex};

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

/// Only the binary may use these.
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

/// The binary's layers. `main` calls `cli`, which starts `lsp`.
const LAYERS: [&str; 3] = ["host", "lsp", "cli"];

/// The modules that lie directly in one of these must not depend on each other in a circle.
const WITHOUT_CIRCLES: [&str; 5] = ["host", "lsp", "cli", "cli::commands", "cli::commands::build"];

/// Gives the text of each file that is not all tests, by the file's module path.
fn sources() -> BTreeMap<String, String> {
    let mut sources = BTreeMap::new();
    for entry in ignore::Walk::new(project("src")) {
        let file = entry.unwrap().into_path();
        let name = file.strip_prefix(project("src")).unwrap().to_str().unwrap();
        let Some(name) = name.strip_suffix(".rs") else { continue };
        let name = name.replace(['/', '\\'], "::").trim_end_matches("::mod").to_owned();
        if name == "lib" || name == "main" || name.ends_with("tests") {
            continue;
        }
        sources.insert(name, std::fs::read_to_string(&file).unwrap());
    }
    sources
}

/// Gives the paths that each file names outside its test modules, by the file's module path.
fn modules() -> BTreeMap<String, Vec<String>> {
    sources().into_iter().map(|(module, source)| (module, paths(&source))).collect()
}

/// Lists every path that the code names outside its test modules, with `use` trees spelt out.
fn paths(source: &str) -> Vec<String> {
    static INNERMOST: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"([\w:]+::)\{([^{}]*)\}").unwrap());
    static PATH: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"\w+(::\w+)+").unwrap());

    let mut code = String::new();
    for item in syn::parse_file(source).unwrap().items {
        if !is_test_module(&item) {
            write_code(item.into_token_stream(), &mut code);
        }
    }
    code = code.replace(" :: ", "::");
    while INNERMOST.is_match(&code) {
        code = INNERMOST.replace_all(&code, spell_out).into_owned();
    }
    PATH.find_iter(&code).map(|path| path.as_str().to_owned()).collect()
}

/// Gives the modules that define each type name, leaving out JSON's types and the tests' own.
fn modules_by_type_name() -> BTreeMap<String, Vec<String>> {
    let mut modules: BTreeMap<String, Vec<String>> = BTreeMap::new();
    for (module, source) in sources() {
        if is_within(&module, "report::json") {
            continue;
        }
        for item in syn::parse_file(&source).unwrap().items {
            let name = match item {
                syn::Item::Struct(item) => item.ident,
                syn::Item::Enum(item) => item.ident,
                syn::Item::Trait(item) => item.ident,
                syn::Item::Type(item) => item.ident,
                _ => continue,
            };
            modules.entry(name.to_string()).or_default().push(module.clone());
        }
    }
    modules
}

fn is_test_module(item: &syn::Item) -> bool {
    let syn::Item::Mod(module) = item else { return false };
    module
        .attrs
        .iter()
        .any(|attribute| attribute.meta.to_token_stream().to_string() == "cfg (test)")
}

/// Writes the tokens with a space between them. Literals are left out, and with them doc comments.
fn write_code(tokens: TokenStream, code: &mut String) {
    for token in tokens {
        match token {
            TokenTree::Group(group) => {
                *code += "{ ";
                write_code(group.stream(), code);
                *code += "} ";
            }
            TokenTree::Punct(mark) if mark.spacing() == Spacing::Joint => code.push(mark.as_char()),
            TokenTree::Literal(_) => {}
            word => *code += &format!("{word} "),
        }
    }
}

/// Turns `a::{b, c}` into `a::b,a::c`.
fn spell_out(tree: &Captures) -> String {
    let (_, [prefix, leaves]) = tree.extract();
    let paths: Vec<_> = leaves.split(',').map(|leaf| prefix.to_owned() + leaf.trim()).collect();
    paths.join(",")
}

fn is_within(path: &str, prefix: &str) -> bool {
    path.strip_prefix(prefix).is_some_and(|rest| rest.is_empty() || rest.starts_with("::"))
}

/// Spells a path that `module` names from the crate's root, if it starts with `crate` or `super`.
fn from_root(path: &str, module: &str) -> Option<String> {
    if let Some(rest) = path.strip_prefix("crate::") {
        return Some(rest.to_owned());
    }
    if !path.starts_with("super::") {
        return None;
    }
    let mut parts: Vec<_> = module.split("::").collect();
    for part in path.split("::") {
        if part == "super" {
            parts.pop();
        } else {
            parts.push(part);
        }
    }
    Some(parts.join("::"))
}

/// Names the item directly in `folder` that the path leads into.
fn child_of(folder: &str, path: &str) -> Option<String> {
    let rest = path.strip_prefix(folder)?.strip_prefix("::")?;
    rest.split("::").next().map(str::to_owned)
}

/// Each module has the names of those that it uses.
type Uses = BTreeMap<String, BTreeSet<String>>;

fn uses_within(folder: &str, modules: &BTreeMap<String, Vec<String>>) -> Uses {
    let mut uses = Uses::new();
    for (module, paths) in modules {
        let Some(user) = child_of(folder, module) else { continue };
        for path in paths {
            let Some(path) = from_root(path, module) else { continue };
            let Some(used) = child_of(folder, &path) else { continue };
            if used != user {
                uses.entry(user.clone()).or_default().insert(used);
            }
        }
    }
    uses
}

/// Takes away the modules that use none of the others, until only circles and their users are left.
fn caught_in_circles(mut uses: Uses) -> Uses {
    loop {
        let left: BTreeSet<_> = uses.keys().cloned().collect();
        uses.retain(|_, used| !used.is_disjoint(&left));
        if uses.len() == left.len() {
            return uses;
        }
    }
}

#[test]
fn paths_are_seen_inside_use_trees() {
    let source =
        "use std::{fs, io::{stdout, Read}}; // std::env\n#[derive(clap::ValueEnum)] enum A {}";
    assert_eq!(paths(source), ["std::fs", "std::io::stdout", "std::io::Read", "clap::ValueEnum"]);
}

#[test]
fn code_behind_a_test_module_is_read() {
    let source = r#"
        #[cfg(test)]
        mod typescript;
        use std::fs;
        #[cfg(test)]
        mod tests { use std::env; const BRACE: char = '}'; }
        /// std::net
        fn last() { println!("https://{}", std::process::id()); }
    "#;
    assert_eq!(paths(source), ["std::fs", "std::process::id"]);
}

#[test]
fn a_circle_is_found_however_its_paths_are_spelt() {
    let mut modules = BTreeMap::from([
        ("cli::a".to_owned(), paths("use super::{b, d};")),
        ("cli::b::inner".to_owned(), paths("use super::super::c::Item;")),
        ("cli::c".to_owned(), paths("fn f() { crate::cli::a::f() }")),
    ]);
    let caught = caught_in_circles(uses_within("cli", &modules));
    assert_eq!(Vec::from_iter(caught.keys()), ["a", "b", "c"]);

    modules.remove("cli::c");
    assert_eq!(caught_in_circles(uses_within("cli", &modules)), Uses::new());
}

#[test]
fn stages_import_only_backward_and_only_the_edge_touches_the_system() {
    for (module, paths) in modules() {
        if LAYERS.iter().any(|layer| is_within(&module, layer)) {
            continue;
        }
        let own = STAGES.iter().position(|stage| is_within(&module, stage));
        let earlier = &STAGES[..=own.expect("a new stage has its place")];
        for path in paths {
            let is_allowed = match from_root(&path, &module) {
                Some(inner) => earlier.iter().any(|stage| is_within(&inner, stage)),
                None if is_within(&path, "miette") => is_within(&module, "report::human"),
                None => !SYSTEM.iter().any(|it| is_within(&path, it)),
            };
            assert!(is_allowed, "{module} uses {path}");
        }
    }
}

#[test]
fn the_binarys_layers_import_only_backward() {
    for (module, paths) in modules() {
        let Some(own) = LAYERS.iter().position(|layer| is_within(&module, layer)) else { continue };
        for path in paths {
            let Some(path) = from_root(&path, &module) else { continue };
            let is_allowed = LAYERS[..=own].iter().any(|layer| is_within(&path, layer));
            assert!(is_allowed, "{module} uses {path}");
        }
    }
}

#[test]
fn the_binarys_modules_form_no_circle() {
    let modules = modules();
    for folder in WITHOUT_CIRCLES {
        let uses = uses_within(folder, &modules);
        assert!(modules.contains_key(folder), "{folder} is no module");
        assert_eq!(caught_in_circles(uses), Uses::new(), "in {folder}");
    }
}

#[test]
fn no_two_types_share_a_name() {
    let mut modules = modules_by_type_name();
    assert_eq!(modules["Document"], ["document"]);
    modules.retain(|_, modules| modules.len() > 1);
    assert_eq!(modules, BTreeMap::new());
}
