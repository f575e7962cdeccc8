//! An import into the app is a merge with a known base.

use serde_json::{Value, json};

use crate::app::{Page, ticked};
use crate::builder::Map;
use crate::sandbox::column;

pub const LINES: [&str; 5] = ["one", "two", "three", "four", "five"];

/// An open map, and its first export.
pub fn exported() -> (Page, String) {
    let mut page = Page::open(Map::saying(&LINES).scx());
    let text = page.exported_text();
    (page, text)
}

pub fn edited(text: &str, edits: &[(&str, &str)]) -> String {
    let mut text = text.to_owned();
    for (old, new) in edits {
        text = text.replace(&format!("\t{old}\n"), &format!("\t{new}\n"));
    }
    text
}

impl Page {
    /// Gives the proposal under the first answer whose label has these words, if the import asks.
    pub fn import_answering(&mut self, name: &str, file: &[u8], answer: &str) -> Value {
        let unanswered = self.import_as(name, file, Value::Null);
        let kinships = unanswered["kinships"].as_array().unwrap();
        if kinships.is_empty() {
            return unanswered;
        }
        assert_eq!([&unanswered["work"], &unanswered["changes"]], [&Value::Null, &json!([])]);
        let chosen = kinships.iter().find(|it| it["label"].as_str().unwrap().contains(answer));
        self.import_as(name, file, chosen.expect("the answer is offered")["id"].clone())
    }

    /// Accepts an import as it is ticked, and gives the edits that result.
    pub fn accept(&mut self, name: &str, file: impl AsRef<[u8]>, answer: &str) -> Value {
        if let work @ Value::Object(_) =
            self.import_answering(name, file.as_ref(), answer)["work"].take()
        {
            self.work = work;
        }
        self.work["edits"].clone()
    }
}

#[test]
fn the_only_line_of_a_file_is_corrected_by_its_new_version_and_not_by_another_file() {
    let (mut page, first) = exported();
    assert_eq!(page.import(edited(&first, &[("one", "하나")]))["kinships"], json!([]));
    page.accept("ko.txt", edited(&first, &[("one", "하나")]), "");

    let corrected = edited(&first, &[("one", "일")]);
    let kinships = page.import(corrected.clone())["kinships"].take();
    assert_eq!(column(&kinships, "effect"), json!(["brings 1 edit", "leaves 1 for you to decide"]));
    let as_another = page.import_answering("ko.txt", corrected.as_bytes(), "Another");
    assert_eq!(ticked(&as_another), [false]);
    let change = &as_another["changes"][0]["change"];
    assert_eq!([&change["before"][0][1], &change["after"][0][1]], ["하나", "일"]);
    assert_eq!(page.accept("renamed.txt", corrected, "imported ko.txt"), json!({"1": "일"}));
    assert_eq!(column(&page.work["files"], "name"), json!(["renamed.txt"]));
}

#[test]
fn a_second_persons_file_takes_nothing_back_and_each_follows_its_own_versions() {
    let (mut page, first) = exported();
    page.accept("a.txt", edited(&first, &[("one", "하나"), ("two", "둘")]), "");
    let second = edited(&first, &[("one", "하나"), ("five", "다섯")]);
    assert_eq!(
        page.accept("b.txt", second, "Another"),
        json!({"1": "하나", "2": "둘", "5": "다섯"})
    );
    let later = edited(&first, &[("one", "하나"), ("three", "셋")]);
    assert_eq!(page.accept("a.txt", later, "a.txt"), json!({"1": "하나", "3": "셋", "5": "다섯"}));
}

#[test]
fn an_import_does_not_ask_where_every_answer_comes_to_the_same() {
    let (mut page, first) = exported();
    page.accept("a.txt", edited(&first, &[("one", "하나")]), "");
    let proposal = page.import(edited(&first, &[("one", "하나"), ("two", "둘")]));
    assert_eq!(proposal["kinships"], json!([]));
    assert_eq!(ticked(&proposal), [true]);
}

#[test]
fn an_emptied_cell_a_deleted_row_and_a_fuzzy_mark_withdraw_an_edit() {
    let mut page = Page::open(Map::saying(&LINES).scx());
    let mut po = String::from_utf8(page.export("po")).unwrap();
    let entry = |old: &str, new: &str| format!("msgid \"{old}\"\nmsgstr \"{new}\"\n");
    for (old, new) in [("one", "하나"), ("two", "둘"), ("three", "셋"), ("four", "넷")] {
        po = po.replace(&entry(old, ""), &entry(old, new));
    }
    page.accept("ko.po", &po, "");

    let kept: Vec<_> = po.split("\n\n").filter(|it| !it.contains("둘")).collect();
    let later = kept
        .join("\n\n")
        .replace(&entry("one", "하나"), &entry("one", ""))
        .replace(&entry("three", "셋"), &format!("#, fuzzy\n{}", entry("three", "셋")));
    assert_eq!(page.accept("ko.po", later, "ko.po"), json!({"4": "넷"}));
    assert_eq!(column(&page.work["conflicts"], "yours"), json!(["셋"]));
    let view = page.ask(json!({"ask": "view"}));
    assert_eq!(view["conflicts"][0]["why"], "Its file marks it for review.");
    assert_eq!(view["verdict"]["open_conflicts"], 0);
}

#[test]
fn a_row_that_has_not_changed_does_nothing_and_one_changed_on_both_sides_is_unticked() {
    let (mut page, first) = exported();
    let all = [("one", "하나"), ("two", "둘"), ("three", "셋"), ("four", "넷")];
    page.accept("ko.txt", edited(&first, &all), "");
    page.work["edits"] = json!({"2": "mine", "3": "mine too", "4": "mine as well"});
    let later = edited(&first, &[("one", "하나"), ("two", "둘"), ("three", "삼"), ("five", "오")]);
    let proposal = page.import_answering("ko.txt", later.as_bytes(), "ko.txt");
    assert_eq!(ticked(&proposal), [false, false, true]);
    assert_eq!(
        proposal["work"]["edits"],
        json!({"2": "mine", "3": "mine too", "4": "mine as well", "5": "오"})
    );
}

#[test]
fn an_export_is_a_base_for_everyone_who_got_it() {
    let (mut page, _) = exported();
    page.work["edits"] = json!({"1": "mine", "2": "mine too"});
    let handed_on = page.exported_text();
    page.accept("a.txt", edited(&handed_on, &[("mine", "하나")]), "exported");
    let second = edited(&handed_on, &[("mine too", "둘")]);
    assert_eq!(page.accept("b.txt", second, "exported"), json!({"1": "하나", "2": "둘"}));
    assert_eq!(page.accept("c.txt", handed_on, "exported"), json!({"1": "하나", "2": "둘"}));
}

#[test]
fn a_new_version_replaces_the_conflicts_of_its_base_and_a_discarded_one_stays_away() {
    let (_, old) = exported();
    let mut page = Page::open(Map::saying(&["one", "2", "3", "4", "five"]).scx());
    let conflicts = |page: &Page| column(&page.work["conflicts"], "yours");
    page.accept("ko.txt", edited(&old, &[("two", "둘"), ("three", "셋"), ("four", "넷")]), "");
    assert_eq!(conflicts(&page), json!(["둘", "셋", "넷"]));
    let notes = page.ask(json!({"ask": "copy"}))["notes"].take();
    assert!(notes[0][1].to_string().contains("lacks 3 edits"), "{notes}");

    page.work["conflicts"].as_array_mut().unwrap().pop();
    page.accept("ko.txt", edited(&old, &[("three", "삼"), ("four", "넷")]), "ko.txt");
    assert_eq!(conflicts(&page), json!(["삼"]));
}

#[test]
fn a_row_that_cannot_be_placed_withdraws_nothing() {
    let mut page = Page::open(Map::saying(&["one", "two"]).scx());
    let first = page.exported_text();
    page.accept("ko.txt", edited(&first, &[("one", "하나"), ("two", "둘")]), "");
    let of_other_save = Page::open(Map::saying(&["1", "two"]).scx()).exported_text();
    let later = edited(&of_other_save, &[("1", "하나"), ("two", "이")]);
    assert_eq!(page.accept("ko.txt", later, "ko.txt"), json!({"1": "하나", "2": "이"}));
    assert_eq!(page.work["conflicts"], json!([]));
}

#[test]
fn a_file_that_stored_work_3_remembers_is_a_base() {
    let (mut page, first) = exported();
    page.work["edits"] = json!({"1": "<04>하\n나"});
    page.work["files"] = json!([{
        "id": "0", "name": "", "earlier_names": [], "time": 0, "direction": "imported",
        "held": {"edits": {"1": "<04>하\n나"}, "conflicts": []},
    }]);
    let corrected = edited(&first, &[("one", "일")]);
    assert_eq!(page.accept("ko.txt", corrected, "brought 1 string"), json!({"1": "일"}));
}
