//! The engine's side of the browser app, held against the command line.

use proptest::prelude::*;
use serde_json::{Value, json};

use crate::builder::{Archive, Charset, Line, Map, Use, story};
use crate::sandbox::{Sandbox, column, report, seeded};

/// One open map, and the work that a page would keep.
pub struct Page {
    app: strlint::app::App,
    pub work: Value,
}

impl Page {
    pub fn open(file: Vec<u8>) -> Self {
        let work = json!({"edits": {}, "steps": [], "encoding": "stored", "codepage": null, "target": "str"});
        let mut page = Self { app: strlint::app::App::default(), work };
        let (opened, _) = page.send(json!({"ask": "open", "name": "map.scx"}), file);
        assert_eq!(opened["Ok"]["name"], "map.scx");
        page
    }

    pub fn send(&mut self, question: Value, file: Vec<u8>) -> (Value, Vec<u8>) {
        let request = json!({"lang": "en", "map": 1, "work": self.work, "question": question});
        let (answer, file) = self.app.ask(&request.to_string(), file);
        (serde_json::from_str(&answer).unwrap(), file)
    }

    pub fn ask(&mut self, question: Value) -> Value {
        self.send(question, Vec::new()).0["Ok"].take()
    }

    fn verdict(&mut self) -> Value {
        self.ask(json!({"ask": "view"}))["verdict"].take()
    }

    fn copy(&mut self) -> Vec<u8> {
        self.send(json!({"ask": "copy"}), Vec::new()).1
    }
}

#[test]
fn following_the_advice_ends_in_a_copy_of_the_size_that_was_shown() {
    let mut page = Page::open(Map::filled(Charset::Utf8, 70_206).strx().scx());
    let verdict = page.verdict();
    assert_eq!(verdict["headline"], "The text is 4,671 bytes over the limit.");
    assert_eq!(verdict["can_download"], false);
    assert!(page.copy().is_empty());

    page.work["steps"] = verdict["next"]["steps"].clone();
    let verdict = page.verdict();
    assert_eq!(verdict["next"]["do"], "download");
    assert_eq!(report(&page.copy())["budget"]["used"], verdict["copy"]["used"]);
}

#[test]
fn text_that_no_step_can_save_is_to_be_shortened_or_given_strx() {
    let mut page = Page::open(Map::filled(Charset::Cp949, 90_000).strx().scx());
    if let steps @ Value::Array(_) = page.verdict()["next"]["steps"].take() {
        page.work["steps"] = steps;
    }
    assert_eq!(page.verdict()["next"]["do"], "shorten");
    assert_eq!(page.verdict()["offers_strx"], true);
    page.work["target"] = json!("remastered");
    assert_eq!(page.verdict()["next"]["do"], "download");
    assert_eq!(report(&page.copy())["table"]["kind"], "STRx");
}

#[test]
fn a_damaged_map_is_called_so_and_a_protected_one_offers_no_work() {
    let wrapped = Map::filled(Charset::Utf8, 70_000);
    let verdict = Page::open(wrapped.scx()).verdict();
    assert!(verdict["advice"].as_str().unwrap().starts_with("Do not save the original"));

    let protected = Archive { is_header_last: true, ..Archive::of(Map::saying(&["달빛"]).chk()) };
    let mut page = Page::open(protected.bytes());
    let verdict = page.verdict();
    assert!(verdict["advice"].as_str().unwrap().contains("protected"));
    assert_eq!([&verdict["copy"], &verdict["next"]], [&Value::Null; 2]);
    assert_eq!(page.ask(json!({"ask": "string", "id": 1}))["is_editable"], false);
}

#[test]
fn an_edit_that_cannot_be_saved_stops_the_download() {
    let mut page = Page::open(Map::saying(&["달빛", "등대"]).scx());
    page.work["edits"] = json!({"2": "등<00>대"});
    assert_eq!(page.verdict()["next"], json!({"do": "mend", "id": 2}));
    assert!(page.ask(json!({"ask": "string", "id": 2}))["remarks"].to_string().contains("NUL"));
    assert!(page.copy().is_empty());
}

#[test]
fn editing_one_of_two_equal_strings_is_remarked_on() {
    let mut page = Page::open(Map::saying(&["달빛", "달빛", "등대"]).scx());
    let mut remarks = |id| page.ask(json!({"ask": "string", "id": id}))["remarks"].to_string();
    assert!(remarks(1).contains("The same text is also in 1 string"));
    assert_eq!(remarks(3), "[]");
}

#[test]
fn replacing_says_its_saving_first_and_spares_file_names() {
    let lines =
        [Line::message("달빛 달빛"), Line::new(Use::Sound, "달빛.wav"), Line::message("등대")];
    let mut page = Page::open(Map::of(lines).scx());
    let proposal = page.ask(json!({"ask": "replace", "find": "달빛", "with": "<04>달"}));
    assert_eq!(proposal, json!({"summary": "1 string, -4 bytes", "edits": {"1": "<04>달 <04>달"}}));
}

#[test]
fn each_tick_states_what_it_changes_now() {
    let mut page = Page::open(story::sample().scx());
    let outcome = |page: &mut Page| {
        let plan = page.ask(json!({"ask": "view"}))["page"]["plan"].take();
        (
            column(&plan["boxes"], "id"),
            plan["outcomes"].as_object().unwrap().values().next().cloned(),
        )
    };
    let (boxes, _) = outcome(&mut page);
    assert!(boxes.as_array().unwrap().len() > 2);
    for (bit, id) in boxes.as_array().unwrap().iter().enumerate().rev() {
        let before = outcome(&mut page).1.unwrap();
        page.work["steps"].as_array_mut().unwrap().push(id.clone());
        let after = outcome(&mut page).1.unwrap();
        let used = |outcome: &Value| outcome["gauge"]["used"].as_i64().unwrap();
        assert_eq!(before["worth"][bit][0], used(&before) - used(&after), "{id}");
    }
}

#[test]
fn an_export_imports_on_the_command_line_to_the_same_map() {
    let file = Map::saying(&["달빛\r\n등대", "바다"]).scx();
    let mut page = Page::open(file.clone());
    let (_, exported) = page.send(json!({"ask": "export", "as_workbook": false}), Vec::new());
    let edited = String::from_utf8(exported).unwrap().replace("등대", "항구");
    let (imported, _) = page.send(json!({"ask": "import"}), edited.clone().into_bytes());
    assert_eq!(imported["Ok"]["edits"], json!({"1": "달빛\n항구"}));
    page.work["edits"] = imported["Ok"]["edits"].clone();

    let sandbox = Sandbox::with_map(file);
    sandbox.write("map.txt", edited);
    sandbox.run("import map.scx map.txt -o new.scx").exits(0);
    assert_eq!(page.copy(), sandbox.read("new.scx"));
}

#[test]
fn an_export_carries_the_edits() {
    let file = Map::saying(&["달빛", "바다"]).scx();
    let (mut page, edits) = (Page::open(file.clone()), json!({"2": "<04>밤\n바다 "}));
    page.work["edits"] = edits.clone();
    for as_workbook in [true, false] {
        let (_, exported) =
            page.send(json!({"ask": "export", "as_workbook": as_workbook}), Vec::new());
        let (imported, _) = Page::open(file.clone()).send(json!({"ask": "import"}), exported);
        assert_eq!(imported["Ok"]["edits"], edits);
    }
}

#[test]
fn a_bad_request_or_file_gets_an_error_and_loses_no_map() {
    let mut page = Page::open(Map::saying(&["달빛"]).scx());
    let (empty, _) = page.send(json!({"ask": "open", "name": "empty.scx"}), Vec::new());
    assert_eq!(empty["Err"][0], "The file is empty.");
    for question in [json!({"ask": "admit", "bytes": 1_u64 << 40}), json!({"ask": "sing"})] {
        assert!(page.send(question, Vec::new()).0["Err"].is_array());
    }
    assert_eq!(page.verdict()["is_bad"], false);
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_text_box_gives_back_what_it_was_given(
        old in r"[가a<04>\\rn\r\n\t\x04 ]{1,12}",
        new in r"[나b<04>\\rn\r\n\t\x04 ]{1,12}",
    ) {
        let mut page = Page::open(Map::saying(&[&old]).chk());
        page.work["edits"]["1"] = page.ask(json!({"ask": "string", "id": 1}))["original"].take();
        prop_assert_eq!(&page.ask(json!({"ask": "view"}))["changes"], &json!([]));

        let whole = |text: &str| text.replace('\\', r"\\").replace('<', r"\<");
        let replace = json!({"ask": "replace", "find": whole(&old), "with": whole(&new)});
        page.work["edits"] = page.ask(replace)["edits"].take();
        prop_assert_eq!(&report(&page.copy())["entries"][0]["text"], &json!(new));
    }
}
