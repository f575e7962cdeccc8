//! Every front end says of a copy what a lint of that copy says.

use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use serde_json::{Value, json};

use crate::app::Page;
use crate::builder::{Charset, Line, Map, Use, story};
use crate::editor::{Editor, uri};
use crate::sandbox::{STRLINT, Sandbox, column, rules, seeded};

/// New texts in the notation, which between them fire most rules about single strings.
const TEXTS: [&str; 10] = [
    "Hello",
    "달빛 등대",
    "달빛 기사단의 마지막 모험",
    "Café",
    "Größe",
    "45° 😀",
    "깨진 \u{FFFD}",
    r"<04>가\r\n나",
    "<7>초록",
    "",
];
/// Only a front end that knows the edits can run these.
const ABOUT_EDITS: [&str; 6] = [
    "bad-escape",
    "stays-utf8",
    "changed-codes",
    "changed-numbers",
    "wrong-particle",
    "uneven-twins",
];

fn map() -> impl Strategy<Value = Map> {
    let texts = ["Start", "등대", "선장의 편지", "★ Boss", "déjà vu", "Start"];
    let uses = [Use::Title, Use::Force, Use::Message, Use::Message, Use::Comment, Use::Location];
    let charsets = [Charset::Utf8, Charset::Cp949, Charset::Cp1252];
    (
        prop::array::uniform6(select(texts.to_vec())),
        select(charsets.to_vec()),
        select(vec![None, Some(58_990), Some(65_530)]),
    )
        .prop_map(move |(texts, encoding, size)| Map {
            encoding,
            fill_to: size.filter(|_| encoding != Charset::Cp1252),
            ..Map::of(uses.into_iter().zip(texts).map(|(usage, text)| Line::new(usage, text)))
        })
}

fn edits() -> impl Strategy<Value = Vec<(u32, &'static str)>> {
    (subsequence(vec![1, 2, 3, 4, 5, 6], 1..=6), prop::array::uniform6(select(&TEXTS[..])))
        .prop_map(|(ids, texts)| ids.into_iter().zip(texts).collect())
}

fn text_file(edits: &[(u32, &str)]) -> String {
    edits.iter().map(|(id, text)| format!("{id}\t{text}\n")).collect()
}

fn set(names: impl IntoIterator<Item = String>) -> std::collections::BTreeSet<String> {
    names.into_iter().collect()
}

fn strings(list: Value) -> Vec<String> {
    serde_json::from_value(list).unwrap()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 48, ..seeded() })]

    #[test]
    fn what_import_says_of_a_copy_is_what_lint_says(
        map in map(),
        edits in edits(),
        flags in select(&["", "--encoding cp949", "--encoding utf-8", "--drop comments,carriage-returns"][..]),
        config in select(&["", "encoding = 'utf-8'", "encoding = 'cp949'", "[rules]\nbroken-text = 'error'"][..]),
    ) {
        let sandbox = Sandbox::with_map(map.chk());
        sandbox.write("edits.txt", text_file(&edits));
        sandbox.write("strlint.toml", format!("target = 'remastered'\n{config}").replacen("remastered", if flags.is_empty() { "str" } else { "remastered" }, 1));
        let run = sandbox.run(&format!("import map.scx edits.txt --by-id -o new.scx --format json {flags}"));
        let said = run.json();
        prop_assume!(said["written"] == true);
        let lint = sandbox.run("new.scx --format json");
        let report = lint.json()["maps"][0].take();
        prop_assert_eq!(run.status, lint.status);
        for (own, linted) in [("after", "used"), ("left", "left"), ("syllables_left", "syllables_left")] {
            prop_assert_eq!(&said[own], &report["budget"][linted], "{}", own);
        }
        let mut findings = said["diagnostics"].as_array().unwrap().clone();
        findings.retain(|it| !ABOUT_EDITS.contains(&it["rule"].as_str().unwrap()));
        let mut linted = report["diagnostics"].as_array().unwrap().clone();
        // A copy that converts is made again in one size, which a lint of its file cannot know.
        linted.retain(|it| it["rule"] != "utf8-overflow" || !flags.contains("--encoding"));
        // A lint takes the file for one that an editor saves, which keeps the text as it is stored.
        let stored = report["budget"]["projected"]["stored"].as_u64();
        if !flags.is_empty() && report["table"]["kind"] == "STR" && stored > said["after"].as_u64() {
            let is_about_size = |it: &Value| it["rule"] == "near-limit";
            prop_assert_eq!(linted.iter().any(is_about_size), stored >= Some(58_982));
            if said["after"].as_u64() < Some(58_982) {
                linted.retain(|it| !is_about_size(it));
            }
        }
        for key in ["rule", "severity", "string_ids"] {
            prop_assert_eq!(column(&json!(findings), key), column(&json!(linted), key));
        }
    }

    #[test]
    fn import_fit_the_app_and_the_server_give_one_size_and_one_set_of_findings(map in map(), edits in edits()) {
        let (sandbox, lines) = (Sandbox::with_map(map.chk()), text_file(&edits));
        sandbox.write("edits.txt", &lines);
        let said = sandbox.run("import map.scx edits.txt --by-id -o new.scx --format json").json();
        prop_assume!(said["edited"] != json!([]));
        let (used, findings) = (said["after"].as_i64().unwrap(), set(rules(&said)));

        let mut page = Page::open(map.chk());
        page.work["edits"] = edits.iter().map(|&(id, text)| (id.to_string(), text)).collect();
        let view = page.ask(json!({"ask": "view"}));
        prop_assert_eq!(&view["verdict"]["copy"]["used"], used);
        // The app's verdict stands for the findings about the size.
        let about_size = match view["verdict"]["copy"]["state"].as_str().unwrap() {
            "over" => Some("str-overflow".to_owned()),
            state => (state == "near").then(|| "near-limit".to_owned()),
        };
        prop_assert_eq!(&set(strings(column(&view["page"]["findings"], "rule")).into_iter().chain(about_size)), &findings);

        let exported = sandbox.run("export map.scx").out;
        let is_edited = |line: &&str| edits.iter().any(|(id, _)| line.starts_with(&format!("{id}\t")));
        let text = exported.lines().filter(|line| !is_edited(line)).collect::<Vec<_>>().join("\n") + "\n" + &lines;
        let mut editor = Editor::start(&mut sandbox.command(STRLINT), json!({"locale": "en"}));
        let uri = uri(&sandbox.path("map.txt"));
        editor.open(&uri, &exported);
        prop_assert_eq!(&set(strings(column(&editor.change(&uri, &text), "code"))), &findings);
        let lens = editor.ask_about(&uri, "codeLens", json!({}))[0]["command"]["title"].to_string();
        let size = format!("new map: {used} /");
        prop_assert!(lens.replace(',', "").contains(&size), "{}", lens);

        if said["written"] == true {
            sandbox.write("draft.txt", "한 줄 더");
            let fit = sandbox.run("fit new.scx draft.txt --format json").json();
            prop_assert_eq!(fit["left"].as_i64().unwrap() + fit["cost"].as_i64().unwrap(), 65_535 - used);
        }
    }
}

#[test]
fn the_app_measures_a_draft_against_the_makers_own_file_as_fit_does() {
    let (file, draft) = (story::sample().scx(), "가".repeat(6000));
    let sandbox = Sandbox::with_map(&file);
    sandbox.write("draft.txt", &draft);
    let trial = Page::open(file).ask(json!({"ask": "draft", "text": draft}));
    sandbox.run("fit map.scx draft.txt").exits(1).says(trial["answer"].as_str().unwrap());
    assert_eq!(trial["fits"], false);
    assert!(trial["remarks"].to_string().contains("In the copy that you can download: It fits"));
}

#[test]
fn the_app_warns_of_an_import_as_the_command_line_does() {
    let mut page =
        Page::open(Map { encoding: Charset::Cp949, ..Map::saying(&["등대", "달빛"]) }.scx());
    let imported = page.import("1\t<7>Café");
    let summary = imported["remarks"].to_string();
    assert!(summary.contains("write `<07>`") && summary.contains("CP949 lacks é"), "{summary}");
    page.work = imported["work"].clone();
    let remarks = page.ask(json!({"ask": "string", "id": 1}))["remarks"].to_string();
    assert!(remarks.contains("write `<07>`") && remarks.contains("CP949 lacks é"), "{remarks}");
}
