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
        Self::named("map.scx", file)
    }

    /// A browser gives the page a file's name without its folder.
    pub fn named(path: &str, file: Vec<u8>) -> Self {
        let name = path.rsplit('/').next().unwrap();
        let work = json!({"edits": {}, "steps": [], "encoding": "stored", "codepage": null, "target": "str"});
        let mut page = Self { app: strlint::app::App::default(), work };
        let (opened, _) = page.send(json!({"ask": "open", "name": name}), file);
        assert_eq!(opened["Ok"]["name"], name);
        page
    }

    pub fn send(&mut self, question: Value, file: Vec<u8>) -> (Value, Vec<u8>) {
        self.send_about(1, question, file)
    }

    pub fn send_about(&mut self, map: u32, question: Value, file: Vec<u8>) -> (Value, Vec<u8>) {
        let request = json!({"lang": "en", "map": map, "work": self.work, "question": question});
        let (answer, file) = self.app.ask(&request.to_string(), file);
        (serde_json::from_str(&answer).unwrap(), file)
    }

    pub fn ask(&mut self, question: Value) -> Value {
        self.send(question, Vec::new()).0["Ok"].take()
    }

    pub fn verdict(&mut self) -> Value {
        self.ask(json!({"ask": "view"}))["verdict"].take()
    }

    /// Sets the controls as a button does.
    pub fn switch(&mut self, switch: &Value) {
        for (control, value) in switch.as_object().expect("the button sets controls") {
            self.work[control] = value.clone();
        }
    }

    pub fn import(&mut self, file: impl Into<Vec<u8>>) -> Value {
        self.import_as("file.txt", file, Value::Null)
    }

    /// `kinship` is the id of the maker's answer.
    pub fn import_as(&mut self, name: &str, file: impl Into<Vec<u8>>, kinship: Value) -> Value {
        let question =
            json!({"ask": "import", "name": name, "time": 1, "kinship": kinship, "picks": {}});
        self.send(question, file.into()).0["Ok"].take()
    }

    pub fn export(&mut self, format: &str) -> Vec<u8> {
        let question = json!({"ask": "export", "format": format, "time": 1});
        let (answer, file) = self.send(question, Vec::new());
        if let known @ Value::Object(_) = &answer["Ok"]["known"] {
            let mut files = self.work["files"].as_array().cloned().unwrap_or_default();
            files.push(known.clone());
            self.work["files"] = files.into();
        }
        file
    }

    pub fn exported_text(&mut self) -> String {
        String::from_utf8(self.export("text")).unwrap()
    }

    pub fn replace(&mut self, find: &str, with: &str, has_names: bool) -> Value {
        self.replace_with(find, with, json!({"has_names": has_names}))
    }

    /// Takes the fields of `more` into the question.
    pub fn replace_with(&mut self, find: &str, with: &str, more: Value) -> Value {
        let mut question = json!({
            "ask": "replace", "find": find, "with": with, "among": null,
            "has_names": false, "has_parts": false, "matches_case": false, "picks": {},
        });
        question.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
        self.ask(question)
    }

    pub fn copy(&mut self) -> Vec<u8> {
        self.send(json!({"ask": "copy"}), Vec::new()).1
    }
}

/// Says of each tick in a proposal whether it is set.
pub fn ticked(proposal: &Value) -> Vec<bool> {
    let rows = proposal["changes"].as_array().unwrap();
    let ticks = rows.iter().flat_map(|row| row["ticks"].as_array().unwrap());
    ticks.map(|tick| !tick["chosen"].is_null()).collect()
}

#[test]
fn following_the_advice_ends_in_a_copy_of_the_size_that_was_shown() {
    let mut page = Page::open(Map::filled(Charset::Utf8, 70_206).strx().scx());
    let verdict = page.verdict();
    assert_eq!(verdict["headline"], "The text is 4,671 bytes over the limit.");
    assert_eq!(verdict["can_download"], false);
    assert!(page.copy().is_empty());

    page.switch(&verdict["next"]["switch"]);
    let verdict = page.verdict();
    assert_eq!([&verdict["next"]["do"], &verdict["is_bad"]], [&json!("download"), &json!(false)]);
    assert_eq!(report(&page.copy())["budget"]["used"], verdict["copy"]["used"]);
}

#[test]
fn text_that_no_step_can_save_is_to_be_shortened_or_given_strx() {
    let mut page = Page::open(Map::filled(Charset::Cp949, 90_000).strx().scx());
    let verdict = page.verdict();
    page.switch(&verdict["next"]["switch"]);
    assert_eq!(page.verdict()["next"]["do"], "shorten");
    page.switch(&verdict["allow_strx"]);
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
    let proposal = page.replace("달빛", "<04>달", false);
    assert_eq!(proposal["summary"], "1 string, -4 bytes in the copy");
    assert_eq!(proposal["work"]["edits"], json!({"1": "<04>달 <04>달"}));
}

#[test]
fn replacing_reaches_what_search_finds_but_names_only_when_asked() {
    let lines = [Line::message("컴\x07퓨터"), Line::new(Use::Location, "컴퓨터 기지")];
    let mut page = Page::open(Map::of(lines).scx());
    assert_eq!(
        page.ask(json!({"ask": "find", "text": "퓨터"})),
        json!([{"id": 1, "matches": [[1, 3]]}, {"id": 2, "matches": [[1, 3]]}])
    );
    assert_eq!(page.replace("컴퓨터", "적군", false)["work"]["edits"], json!({"1": "적<07>군"}));
    assert_eq!(page.replace("컴퓨터", "적군", true)["work"]["edits"]["2"], "적군 기지");
    let refused = page.replace("컴퓨터", "<00>", false);
    assert!(refused["work"].is_null() && refused["summary"].to_string().contains("NUL"));
}

#[test]
fn conflicts_and_faulty_edits_go_out_and_come_back_for_review() {
    let file = Map::saying(&["달빛", "바다"]).scx();
    let mut page = Page::open(file.clone());
    page.work["edits"] = json!({"1": "별<00>빛"});
    page.work["conflicts"] = json!([
        {"reason": "changed", "then": "강", "likeliest": 2, "yours": "호수"},
        {"reason": "gone", "then": "산", "likeliest": null, "yours": "언덕"},
    ]);
    for format in ["text", "workbook", "po"] {
        let work = Page::open(file.clone()).import(page.export(format))["work"].take();
        assert_eq!(
            column(&work["conflicts"], "yours"),
            json!(["별\0빛", "호수", "언덕"]),
            "{format}"
        );
        assert_eq!(work["edits"], json!({}), "{format}");
    }
}

#[test]
fn an_edit_that_the_copy_leaves_out_saves_nothing_and_is_not_called_checked() {
    let mut page =
        Page::open(Map::of([Line::new(Use::Comment, "긴 주석"), Line::message("등대")]).scx());
    page.work["edits"] = json!({"1": "주"});
    page.work["steps"] = json!(["comments"]);
    let view = page.ask(json!({"ask": "view"}));
    assert_eq!(view["changes"][0]["growth"], 0);
    assert_eq!(view["verdict"]["cautions"][0]["about"], json!([1]));
    let proofs = page.ask(json!({"ask": "copy"}))["proofs"].take();
    page.work["edits"] = json!({});
    assert_eq!(page.ask(json!({"ask": "copy"}))["proofs"], proofs);
}

#[test]
fn an_edit_that_makes_the_copy_remastered_only_is_named_at_once() {
    let mut page = Page::open(Map::saying(&["Moon", "Sea"]).scx());
    page.work["edits"] = json!({"1": "Sun", "2": "바다"});
    let caution = page.verdict()["cautions"][0].take();
    assert!(caution["words"].to_string().contains("Remastered-only"), "{caution}");
    assert_eq!(caution["about"], json!([2]));
}

#[test]
fn rows_follow_the_ticks_and_utf8_is_not_given_up_unasked() {
    let mut page = Page::open(Map::filled(Charset::Cp949, 60_000).scx());
    page.work["encoding"] = json!("utf-8");
    let forces_strx = |page: &mut Page| {
        let rows = page.ask(json!({"ask": "view"}))["page"]["rows"].take();
        column(&rows, "forces_strx").as_array().unwrap().contains(&json!(true))
    };
    assert!(forces_strx(&mut page));
    let verdict = page.verdict();
    assert_eq!(verdict["next"]["switch"]["encoding"], "utf-8");
    assert!(verdict["advice"].as_str().unwrap().ends_with("As CP949, no text would have to go."));
    page.work["steps"] = json!(["cp949"]);
    assert!(!forces_strx(&mut page));
}

#[test]
fn names_are_not_given_up_for_a_map_that_stays_over() {
    let long = "가".repeat(40_000);
    let lines = [Line::new(Use::Location, "본진"), Line::message(&long)];
    let verdict = Page::open(Map::of(lines).strx().scx()).verdict();
    assert!(!verdict["next"].to_string().contains("locations"), "{verdict}");
}

#[test]
fn a_configuration_sets_the_menus_and_the_rules() {
    let mut page = Page::open(Map::filled(Charset::Utf8, 70_000).strx().scx());
    let config = "[[overrides]]\nfiles = ['.\\MAP.*']\ntarget = 'remastered'";
    page.work = page.send(json!({"ask": "configure"}), config.into()).0["Ok"].take();
    assert_eq!(page.verdict()["can_download"], true);
    let (mistake, _) = page.send(json!({"ask": "configure"}), "targt = 1".into());
    assert!(mistake["Err"].to_string().contains("targt"), "{mistake}");
}

#[test]
fn an_edit_that_no_cell_holds_is_named() {
    let mut page = Page::open(Map::saying(&["달빛", "등대"]).scx());
    page.work["edits"] = json!({"2": "가".repeat(35_000)});
    let (refusal, _) =
        page.send(json!({"ask": "export", "format": "workbook", "time": 1}), Vec::new());
    let cause = refusal["Err"][0].as_str().unwrap();
    assert!(cause.contains("action 2") && cause.contains("32,767 characters"), "{cause}");
}

#[test]
fn a_map_that_tidying_alone_mends_says_so() {
    let line = "가".repeat(12_000);
    let mut page = Page::open(Map::saying(&[&line, &line]).strx().scx());
    page.work = page.send(json!({"ask": "configure"}), "target = 'str'".into()).0["Ok"].take();
    let verdict = page.verdict();
    let advice = verdict["advice"].as_str().unwrap();
    assert!(
        advice.starts_with("Every copy is tidied, which frees 36,001 bytes. Download"),
        "{advice}"
    );
}

#[test]
fn the_copy_of_a_copy_is_numbered() {
    let mut page = Page::open(Map::saying(&["달빛"]).scx());
    for (name, copy) in [("a-fixed.scx", "a-fixed-2.scx"), ("a-fixed-2.scx", "a-fixed-3.scx")] {
        page.send(json!({"ask": "open", "name": name}), Map::saying(&["달빛"]).scx());
        assert_eq!(page.ask(json!({"ask": "copy"}))["name"], copy);
    }
}

#[test]
fn each_tick_moves_the_gauge_by_its_figure_under_every_target() {
    let in_utf8 = Map { encoding: Charset::Utf8, ..story::sample() }.strx();
    for (map, target, encoding) in [
        (&story::sample(), "str", "stored"),
        (&story::sample(), "classic", "stored"),
        (&story::sample(), "remastered", "utf-8"),
        (&in_utf8, "str", "stored"),
        (&in_utf8, "classic", "stored"),
        (&in_utf8, "classic", "cp949"),
        (&in_utf8, "remastered", "stored"),
    ] {
        let mut page = Page::open(map.scx());
        page.work["target"] = json!(target);
        page.work["encoding"] = json!(encoding);
        page.work["edits"] = json!({"9": "새 대사\n둘째 줄"});
        let used = |view: &Value| view["verdict"]["copy"]["used"].as_i64().unwrap();
        let mut view = page.ask(json!({"ask": "view"}));
        let boxes = column(&view["page"]["plan"]["boxes"], "id");
        let boxes = boxes.as_array().unwrap();
        assert!(boxes.len() > 2);
        assert!(target != "classic" || !boxes.contains(&json!("cp949")));
        assert_eq!(view["fixed_encoding"] == "cp949", target == "classic");
        for id in boxes.iter().rev() {
            let plan = &view["page"]["plan"];
            let offered = column(&plan["boxes"], "id");
            let bit = offered.as_array().unwrap().iter().position(|it| it == id).unwrap();
            let outcome = plan["outcomes"].as_object().unwrap().values().next().unwrap();
            page.work["steps"].as_array_mut().unwrap().push(id.clone());
            let after = page.ask(json!({"ask": "view"}));
            assert_eq!(outcome["worth"][bit][0], used(&view) - used(&after), "{target} {id}");
            view = after;
        }
    }
}

#[test]
fn a_copy_that_1_16_1_would_garble_is_not_green_and_is_no_release() {
    let mut page = Page::open(Map::saying(&["달빛", "바다"]).scx());
    page.work["target"] = json!("classic");
    assert_eq!(page.verdict()["copy"]["is_failing"], false);
    assert_eq!(page.send(json!({"ask": "release"}), Vec::new()).1, page.copy());

    page.work["edits"] = json!({"1": "달빛 😀"});
    let verdict = page.verdict();
    assert_eq!([&verdict["is_bad"], &verdict["copy"]["is_failing"]], [true, true]);
    assert_eq!(page.ask(json!({"ask": "overview"}))["gauge"]["is_failing"], true);
    assert!(page.ask(json!({"ask": "copy"}))["notes"].to_string().contains("\"error\""));
    let (refusal, file) = page.send(json!({"ask": "release"}), Vec::new());
    assert!(refusal["Err"][0].to_string().contains("1.16.1 cannot") && file.is_empty());
}

#[test]
fn a_recipe_that_is_refused_leaves_the_map_open_to_work() {
    let mut page = Page::open(Map::saying(&["달빛"]).scx());
    page.work["target"] = json!("classic");
    page.work["encoding"] = json!("utf-8");
    let view = page.ask(json!({"ask": "view"}));
    assert_eq!(view["verdict"]["copy"]["is_failing"], true);
    assert_eq!(view["verdict"]["can_download"], false);
    assert_eq!(view["fixed_encoding"], Value::Null);
}

#[test]
fn the_title_line_speaks_of_the_file_whatever_is_done_to_the_copy() {
    let mut page = Page::open(Map::saying(&["달빛", "바다"]).scx());
    let headline = |page: &mut Page| page.ask(json!({"ask": "view"}))["page"]["headline"].take();
    let before = headline(&mut page);
    page.work["target"] = json!("classic");
    page.work["edits"] = json!({"1": "별빛"});
    assert_eq!(headline(&mut page), before);
}

#[test]
fn a_mended_string_loses_its_instruction() {
    let mut file = Map::saying(&["달빛 등대"]).chk();
    let end = file.windows(3).position(|bytes| bytes == "대".as_bytes()).unwrap();
    file[end + 2] = 0;
    let mut page = Page::open(file);
    let remarks = |page: &mut Page| page.ask(json!({"ask": "string", "id": 1}))["remarks"].take();
    assert!(remarks(&mut page).to_string().contains("Type its end again"));
    page.work["edits"] = json!({"1": "달빛 등대"});
    assert_eq!(remarks(&mut page), json!([]));
}

#[test]
fn an_export_imports_on_the_command_line_to_the_same_map() {
    let file = Map::saying(&["달빛\r\n등대", "바다"]).scx();
    let mut page = Page::open(file.clone());
    let edited = page.exported_text().replace("등대", "항구");
    page.work = page.import(edited.clone())["work"].take();
    assert_eq!(page.work["edits"], json!({"1": "달빛\n항구"}));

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
    for format in ["workbook", "text", "po"] {
        let imported = Page::open(file.clone()).import(page.export(format));
        assert_eq!(imported["work"]["edits"], edits);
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

        let line = strlint::edits::text_file::spell(&new);
        prop_assume!(new != old);
        page.work = page.import(format!("1\t{line}"))["work"].take();
        prop_assert_eq!(&report(&page.copy())["entries"][0]["text"], &json!(new));
    }
}
