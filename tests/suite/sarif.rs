//! `--format sarif`. `web/tests/schemas.test.js` holds it to the standard's schema.

use serde_json::json;

use crate::builder::{Charset, Line, Map, Use};
use crate::sandbox::{Sandbox, column, project};

#[test]
fn each_finding_is_a_result_and_each_rule_has_its_page() {
    let sandbox = Sandbox::with_map(Map::saying(&["a"]).scx());
    sandbox.write("맵 1.scx", Map::filled(Charset::Utf8, 65_540).scx());
    sandbox.write("z.scx", "");
    let run = &sandbox.run("--format sarif --quiet --lang ko").exits(2).json()["runs"][0];
    assert_eq!(column(&run["results"], "ruleId"), json!(["empty", "str-overflow"]));
    let place = &run["results"][1]["locations"][0]["physicalLocation"];
    assert_eq!(place["artifactLocation"]["uri"], "%EB%A7%B5%201.scx");
    assert_eq!(run["invocations"][0]["executionSuccessful"], true);
    assert!(!run.to_string().contains("primaryLocationLineHash"));

    let rules = run["tool"]["driver"]["rules"].as_array().unwrap();
    assert_eq!(rules.len(), project("rules").read_dir().unwrap().count());
    for rule in rules {
        let page = project("rules").join(rule["id"].as_str().unwrap()).join("ko.md");
        assert_eq!(rule["help"]["markdown"], std::fs::read_to_string(page).unwrap());
    }
    assert_eq!(
        sandbox.run("map.scx --format sarif").exits(0).json()["runs"][0]["results"],
        json!([])
    );
}

#[test]
fn a_maps_text_makes_no_link_or_placeholder() {
    let map = Map::of([Line::new(Use::Comment, "[a](b) {0}"), Line::message("\u{FFFD}")]);
    let sarif = Sandbox::with_map(map.scx()).run("map.scx --format sarif").json();
    let message = sarif["runs"][0]["results"][0]["message"]["text"].as_str().unwrap();
    assert!(message.contains("[a] (b) {{0}}"), "{message}");
}

#[test]
fn a_run_that_came_to_no_map_is_not_successful() {
    let sandbox = Sandbox::with_map("");
    let is_successful = || {
        let sarif = sandbox.run("--format sarif").exits(2).json();
        sarif["runs"][0]["invocations"][0]["executionSuccessful"] == true
    };
    assert!(is_successful());
    sandbox.write("strlint.toml", "budget =");
    assert!(!is_successful());
}
