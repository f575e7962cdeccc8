//! Each folder under `rules/`: its pages, and the recipes that must and must not fire it.

use std::fs;

use serde::Deserialize;

use crate::builder::{Map, Tbl};
use crate::sandbox::{Run, Sandbox, assert_matches_file, project};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Recipes {
    fires: Vec<Recipe>,
    silent: Vec<Recipe>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Recipe {
    why: String,
    #[serde(default)]
    args: Vec<String>,
    #[serde(default)]
    config: String,
    /// Other files beside the map, by their names.
    #[serde(default)]
    files: std::collections::BTreeMap<String, String>,
    #[serde(default)]
    map: Map,
    /// In place of the map.
    tbl: Option<Tbl>,
    /// A new text for string 1, in the notation. The recipe then runs `import`.
    edit: Option<String>,
}

/// Each rule's id and default level, as the binary lists them.
fn registered() -> Vec<(String, String)> {
    let list = Sandbox::new().run("explain").exits(0).out;
    let titles = list.lines().filter_map(|line| line.strip_suffix(')')?.split_once(" ("));
    titles.map(|(id, level)| (id.to_owned(), level.to_owned())).collect()
}

fn read(id: &str, name: &str) -> String {
    fs::read_to_string(project(&format!("rules/{id}/{name}")))
        .unwrap_or_else(|_| panic!("{id} has no {name}"))
}

#[test]
fn the_folders_are_the_registered_rules() {
    let names = fs::read_dir(project("rules"))
        .unwrap()
        .map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let folders: std::collections::BTreeSet<_> = names.collect();
    assert_eq!(folders, registered().into_iter().map(|(id, _)| id).collect());
}

#[test]
fn every_rule_has_both_pages_and_explain_prints_them() {
    let pages = [
        ("en", ["What it finds", "Why it matters", "How to mend it"]),
        ("ko", ["무엇을 찾나요", "왜 문제인가요", "어떻게 고치나요"]),
    ];
    for (id, _) in registered() {
        for (lang, headings) in pages {
            let page = read(&id, &format!("{lang}.md"));
            assert!(page.starts_with(&format!("# {id}\n")), "{id}/{lang}.md");
            assert_eq!(
                page.lines().filter_map(|line| line.strip_prefix("## ")).collect::<Vec<_>>(),
                headings,
                "{id}"
            );
            Sandbox::new()
                .run(&format!("explain {id} --lang {lang}"))
                .exits(0)
                .says(page.lines().last().unwrap());
        }
    }
}

fn recipes(id: &str) -> Recipes {
    toml::from_str(&read(id, "recipes.toml")).unwrap()
}

impl Recipe {
    fn run(&self, flags: &str) -> Run {
        let (sandbox, name) =
            (Sandbox::new(), if self.tbl.is_some() { "stat_txt.tbl" } else { "map.scx" });
        sandbox.write(name, self.tbl.as_ref().map_or_else(|| self.map.scx(), Tbl::bytes));
        sandbox.write("strlint.toml", &self.config);
        self.files.iter().for_each(|(name, text)| sandbox.write(name, text));
        let command = self.edit.as_ref().map_or(name, |edit| {
            sandbox.write("edit.txt", format!("1\t{edit}\n"));
            "import map.scx edit.txt --by-id --dry-run"
        });
        sandbox.run(&format!("{command} {flags} {}", self.args.join(" ")))
    }
}

#[test]
fn every_recipe_fires_or_stays_silent() {
    for (id, level) in registered() {
        let Recipes { fires, silent } = recipes(&id);
        assert!(!fires.is_empty() && !silent.is_empty(), "{id} lacks recipes");
        for (recipes, levels) in [(fires, vec![level.as_str()]), (silent, vec![])] {
            for recipe in recipes {
                let json = recipe.run("--format json").json();
                let report = json.get("maps").map_or(&json, |maps| &maps[0]);
                assert!(report["error"].is_null(), "{id}: {}: {report}", recipe.why);
                let findings = report["diagnostics"].as_array().unwrap().iter();
                let own = findings.filter(|finding| finding["rule"] == *id);
                let severities: Vec<_> = own.map(|finding| &finding["severity"]).collect();
                assert_eq!(severities, levels, "{id}: {}", recipe.why);
            }
        }
    }
}

#[test]
fn each_rules_first_recipe_is_pinned_in_both_languages() {
    for (id, _) in registered() {
        let recipe = &recipes(&id).fires[0];
        // A map that needs nothing has its notes only under `--budget`.
        let budget = if ["eud-payload", "needless-strx"].contains(&&*id) { "--budget" } else { "" };
        let printed =
            ["en", "ko"].map(|lang| recipe.run(&format!("--lang {lang} --top 2 {budget}")));
        let printed = printed.map(|run| run.says(&format!("[{id}]")).out).join("\n");
        assert_matches_file(&printed, &format!("tests/suite/snapshots/rules/{id}.txt"));
    }
}

#[test]
fn the_table_in_the_docs_is_made_from_the_folders() {
    let mut page = String::from(
        "# Rules\n\n\
         `strlint explain RULE` prints a rule's page, and [`strlint.toml`](configuration.md) changes its level.\n\
         A rule gives at most one finding for a map, which lists every string that it concerns.\n\
         The tests generate this table from the folders under `rules/`.\n\n\
         | Rule | Default | Finds | 한국어 |\n|---|---|---|---|\n",
    );
    for (id, level) in registered() {
        let [english, korean] =
            ["en.md", "ko.md"].map(|name| read(&id, name).lines().nth(2).unwrap().to_owned());
        page += &format!(
            "| [`{id}`](../rules/{id}/en.md) | {level} | {english} | [{korean}](../rules/{id}/ko.md) |\n"
        );
    }
    assert_matches_file(&page, "docs/rules.md");
}
