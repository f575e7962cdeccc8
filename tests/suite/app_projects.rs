//! What the app ticks when a file comes in, and how work moves on to a new save.

use serde_json::{Value, json};

use crate::app::{Page, ticked};
use crate::builder::Map;
use crate::sandbox::column;

const LINES: [&str; 5] = ["one", "two", "three", "four", "five"];

/// An open map, and its first export.
fn exported() -> (Page, String) {
    let mut page = Page::open(Map::saying(&LINES).scx());
    let text = page.exported_text();
    (page, text)
}

fn edited(text: &str, edits: &[(&str, &str)]) -> String {
    edits.iter().fold(text.to_owned(), |text, (old, new)| {
        text.replace(&format!("\t{old}\n"), &format!("\t{new}\n"))
    })
}

impl Page {
    /// Accepts an import as it is ticked, and gives the edits that result.
    fn accept(&mut self, file: String) -> Value {
        if let work @ Value::Object(_) = self.import(file)["work"].take() {
            self.work = work;
        }
        self.work["edits"].clone()
    }

    /// Gives the proposal to move this page's work from its `earlier` save to the `next`.
    pub fn carried_to(&self, earlier: Vec<u8>, next: &mut Page) -> Value {
        next.send_about(2, json!({"ask": "open", "name": "earlier.scx"}), earlier);
        next.ask(json!({"ask": "carry", "old": 2, "work": self.work}))
    }
}

#[test]
fn an_edit_that_was_made_here_is_never_removed_or_replaced_by_default() {
    let (mut page, first) = exported();
    page.work["edits"] = json!({"1": "mine", "2": "mine too"});
    page.exported_text();
    let file = edited(&first, &[("two", "둘"), ("three", "셋")]);
    let proposal = page.import(file.clone());
    assert_eq!(ticked(&proposal), [false, false, true]);
    assert!(proposal["summary"].as_str().unwrap().ends_with("Rows skipped: 2."));
    assert_eq!(page.accept(file), json!({"1": "mine", "2": "mine too", "3": "셋"}));
}

#[test]
fn edits_follow_a_later_version_of_their_own_file_and_no_other() {
    let (mut page, first) = exported();
    let earlier = edited(&first, &[("one", "하나"), ("two", "둘"), ("three", "셋")]);
    page.accept(earlier.clone());
    page.accept(edited(&first, &[("one", "일"), ("five", "다섯")]));
    let corrected = edited(&first, &[("one", "하나"), ("two", "두울")]);
    let proposal = page.import(corrected.clone());
    assert_eq!(proposal["changes"][0]["change"]["id"], 3);
    assert!(
        proposal["summary"].as_str().unwrap().contains("Edits taken back: 1. Rows skipped: 1.")
    );
    assert_eq!(page.accept(corrected), json!({"1": "하나", "2": "두울", "5": "다섯"}));
    assert_eq!(page.accept(earlier)["2"], "두울");
}

#[test]
fn a_second_translator_who_started_from_the_firsts_work_keeps_their_own() {
    let (mut page, first) = exported();
    let of_first = [("one", "하나"), ("two", "둘")];
    page.accept(edited(&first, &of_first));
    let handed_on = page.exported_text();
    page.accept(edited(&handed_on, &[("five", "다섯")]));
    let later = edited(&edited(&first, &of_first), &[("three", "셋")]);
    assert_eq!(page.accept(later), json!({"1": "하나", "2": "둘", "3": "셋", "5": "다섯"}));
}

#[test]
fn after_revert_all_the_same_file_is_ticked_again() {
    let (mut page, first) = exported();
    let file = edited(&first, &[("one", "하나"), ("two", "둘")]);
    let edits = page.accept(file.clone());
    page.work["edits"] = json!({});
    assert_eq!(page.accept(file), edits);
}

#[test]
fn a_corrected_row_takes_its_conflict_with_it() {
    let (_, old) = exported();
    let mut page = Page::open(Map::saying(&["one", "2", "three", "four", "five"]).scx());
    page.accept(edited(&old, &[("one", "하나"), ("two", "둘")]));
    assert_eq!(column(&page.work["conflicts"], "yours"), json!(["둘"]));
    let notes = page.ask(json!({"ask": "copy"}))["notes"].take();
    assert!(
        notes[0][0] == "warning" && notes[0][1].to_string().contains("lacks 1 edit"),
        "{notes}"
    );

    let renewed =
        Page::open(Map::saying(&["one", "2", "three", "four", "five"]).scx()).exported_text();
    assert_eq!(page.accept(edited(&renewed, &[("one", "하나"), ("2", "이")]))["2"], "이");
    assert_eq!(page.work["conflicts"], json!([]));
}

#[test]
fn a_new_save_gets_the_edits_marks_ticks_and_sources_and_keeps_its_own() {
    let (mut page, first) = exported();
    page.accept(edited(&first, &[("one", "하나"), ("two", "둘"), ("three", "셋")]));
    page.work["marks"] = json!({"4": "needs-none"});
    page.work["steps"] = json!(["comments"]);
    page.work["target"] = json!("classic");
    let mut next = Page::open(Map::saying(&["zero", "one", "two", "three", "four", "five"]).scx());
    next.work["edits"] = json!({"4": "삼"});
    next.work["steps"] = json!(["switches"]);

    let mut proposal = page.carried_to(Map::saying(&LINES).scx(), &mut next);
    assert!(proposal["summary"].to_string().contains("get ticked: drop comments"), "{proposal}");
    next.work = proposal["work"].take();
    assert_eq!(next.work["edits"], json!({"2": "하나", "3": "둘", "4": "삼"}));
    assert_eq!(column(&next.work["conflicts"], "yours"), json!(["셋"]));
    assert_eq!(next.work["marks"], json!({"5": "needs-none"}));
    assert_eq!(
        [&next.work["steps"], &next.work["target"]],
        [&json!(["switches", "comments"]), &json!("classic")]
    );
    assert_eq!(next.accept(edited(&first, &[("one", "하나"), ("two", "두울")]))["3"], "두울");
}

#[test]
fn work_that_is_only_ticks_is_carried() {
    let (mut page, _) = exported();
    page.work["steps"] = json!(["comments"]);
    let mut next = Page::open(Map::saying(&["other"]).scx());
    assert_eq!(
        page.carried_to(Map::saying(&LINES).scx(), &mut next)["work"]["steps"],
        json!(["comments"])
    );
}

#[test]
fn what_every_new_map_has_is_no_likeness() {
    let map = |own: &[&str]| {
        Map::saying(&[&["Untitled Scenario", "Force 1", "Force 2"], own].concat()).scx()
    };
    let mut page = Page::open(map(&["one", "two"]));
    let sketches = [map(&["other"]), map(&["one", "two", "three", "four"])].map(|file| {
        page.send_about(2, json!({"ask": "open", "name": "a"}), file).0["Ok"]["sketch"].take()
    });
    assert_eq!(page.ask(json!({"ask": "recognise", "sketches": sketches})), json!([0, 50]));
}
