//! How the app's work moves on to a new save.

use serde_json::{Value, json};

use crate::app::Page;
use crate::app_imports::{LINES, edited, exported};
use crate::builder::Map;
use crate::sandbox::column;

impl Page {
    /// Gives what this page's work comes to when it moves from its `earlier` save to the `next`.
    pub fn carried_to(&self, earlier: Vec<u8>, next: &mut Page) -> Value {
        next.send_about(2, json!({"ask": "open", "name": "earlier.scx"}), earlier);
        next.ask(json!({"ask": "carry", "old": 2, "work": self.work}))
    }

    fn moved(&self, earlier: &[u8], next: &[u8]) -> Page {
        let mut page = Page::open(next.to_vec());
        page.work = self.carried_to(earlier.to_vec(), &mut page)["work"].take();
        page
    }
}

#[test]
fn a_new_save_gets_the_edits_marks_ticks_and_files_and_keeps_its_own() {
    let (mut page, first) = exported();
    page.accept("ko.txt", edited(&first, &[("one", "하나"), ("two", "둘"), ("three", "셋")]), "");
    page.work["marks"] = json!({"4": "needs-none"});
    page.work["steps"] = json!(["comments"]);
    page.work["target"] = json!("classic");
    let mut next = Page::open(Map::saying(&["zero", "one", "two", "three", "four", "five"]).scx());
    next.work["edits"] = json!({"4": "삼"});
    next.work["steps"] = json!(["switches"]);

    let mut carried = page.carried_to(Map::saying(&LINES).scx(), &mut next);
    assert!(carried["summary"].to_string().contains("get ticked: drop comments"), "{carried}");
    assert_eq!(carried["new_ids"], json!({"1": 2, "2": 3, "3": 4, "4": 5, "5": 6}));
    next.work = carried["work"].take();
    assert_eq!(next.work["edits"], json!({"2": "하나", "3": "둘", "4": "삼"}));
    assert_eq!(column(&next.work["conflicts"], "yours"), json!(["셋"]));
    assert_eq!(next.work["marks"], json!({"5": "needs-none"}));
    assert_eq!(
        [&next.work["steps"], &next.work["target"]],
        [&json!(["switches", "comments"]), &json!("classic")]
    );
    let corrected = edited(&first, &[("one", "하나"), ("two", "두울")]);
    assert_eq!(next.accept("ko.txt", corrected, "ko.txt")["3"], "두울");
}

#[test]
fn edits_outlive_saves_that_hold_their_text() {
    let source = Map::saying(&["one", "two", "three"]).scx();
    let mut page = Page::open(source.clone());
    page.work["edits"] = json!({"1": "하나", "2": "둘", "3": "셋"});
    let copy = page.copy();
    let mut at_copy = page.moved(&source, &copy);
    assert_eq!(at_copy.ask(json!({"ask": "view"}))["adopted"], 3);
    assert_eq!(at_copy.work["conflicts"], json!([]));

    let resaved = Map::saying(&["하나", "둘", "셋", "four"]).scx();
    let later = Map::saying(&["zero", "one", "two", "three"]).scx();
    let at_later = at_copy.moved(&copy, &resaved).moved(&resaved, &later);
    assert_eq!(at_later.work["edits"], json!({"2": "하나", "3": "둘", "4": "셋"}));
    assert_eq!([&at_later.work["adopted"], &at_later.work["conflicts"]], [&json!({}), &json!([])]);
}

#[test]
fn an_imported_edit_whose_text_the_save_holds_reaches_the_next() {
    let (_, first) = exported();
    let copy = Map::saying(&["하나", "two", "three", "four", "five"]).scx();
    let mut page = Page::open(copy.clone());
    page.accept("ko.txt", edited(&first, &[("one", "하나")]), "");
    assert_eq!(page.moved(&copy, &Map::saying(&LINES).scx()).work["edits"], json!({"1": "하나"}));
}

/// Gives the same anchor with a 6 as its use's first number, as earlier versions spelled twins.
fn in_earlier_spelling(anchor: &str) -> String {
    let (body, _) = anchor.trim_start_matches('@').rsplit_once('-').unwrap();
    assert!(body.contains("-0."), "{anchor}");
    let body = body.replace("-0.", "-6.");
    format!("@{body}-{:04x}", crc32fast::hash(body.as_bytes()) as u16)
}

#[test]
fn a_file_and_its_edits_stay_single_however_the_stored_work_spells_their_anchors() {
    let (_, first) = exported();
    let file = edited(&first, &[("one", "하나")]);
    let mut page = Page::open(Map::saying(&["하나", "two", "three", "four", "five"]).scx());
    page.accept("ko.txt", &file, "");
    let imported = page.work.clone();

    let anchor = imported["adopted"].as_object().unwrap().keys().next().unwrap();
    let stored = imported.to_string().replace(anchor, &in_earlier_spelling(anchor));
    page.work = serde_json::from_str(&stored).unwrap();
    page.work["files"][0]["id"] = json!("made of the earlier spelling");

    page.accept("ko.txt", &file, "");
    assert_eq!(page.work["adopted"], imported["adopted"]);
    assert_eq!(page.work["files"], imported["files"]);
}

#[test]
fn a_conflict_stays_skipped_and_lands_once_its_line_is_back() {
    let saves = [&["one", "two"][..], &["one"], &["zero", "one"], &["zero", "one", "two"]]
        .map(|lines| Map::saying(lines).scx());
    let mut page = Page::open(saves[0].clone());
    page.work["edits"] = json!({"2": "둘"});
    page = page.moved(&saves[0], &saves[1]);
    assert_eq!(page.verdict()["open_conflicts"], 1);
    page.work["conflicts"][0]["is_skipped"] = json!(true);
    page = page.moved(&saves[1], &saves[2]);
    assert_eq!(column(&page.work["conflicts"], "yours"), json!(["둘"]));
    assert_eq!(page.verdict()["open_conflicts"], 0);
    page = page.moved(&saves[2], &saves[3]);
    assert_eq!([&page.work["edits"], &page.work["conflicts"]], [&json!({"3": "둘"}), &json!([])]);
}

#[test]
fn an_edit_that_the_editor_has_taken_over_does_not_land_on_a_new_line() {
    let saves = [&["Wave 1", "end"][..], &["Wave 2", "end"], &["Wave 1", "Wave 2", "end"]]
        .map(|lines| Map::saying(lines).scx());
    let mut page = Page::open(saves[0].clone());
    page.work["edits"] = json!({"1": "Wave 2"});
    page = page.moved(&saves[0], &saves[1]).moved(&saves[1], &saves[2]);
    assert_eq!(page.work["edits"], json!({}));
    assert_eq!(page.ask(json!({"ask": "view"}))["adopted"], 1);
}

#[test]
fn edits_that_swap_two_lines_are_asked_about_after_a_save_that_holds_them() {
    let source = Map::saying(&["left", "right"]).scx();
    let mut page = Page::open(source.clone());
    page.work["edits"] = json!({"1": "right", "2": "left"});
    let copy = page.copy();
    let work = page.moved(&source, &copy).moved(&copy, &source).work;
    assert_eq!(column(&work["conflicts"], "likeliest"), json!([1, 2]));
}

#[test]
fn a_known_file_outlives_saves_in_which_its_lines_are_changed_or_pasted() {
    let source = Map::saying(&LINES).scx();
    for between in [["1", "2", "three", "four", "five"], ["하나", "2", "three", "four", "five"]] {
        let (mut page, first) = exported();
        let all = [("one", "하나"), ("two", "둘"), ("three", "셋")];
        page.accept("ko.txt", edited(&first, &all), "");
        page.work["edits"].as_object_mut().unwrap().remove("2");
        let between = Map::saying(&between).scx();
        page = page.moved(&source, &between).moved(&between, &source);
        assert_eq!(page.accept("ko.txt", edited(&first, &all[1..]), "ko.txt"), json!({"3": "셋"}));
    }
}

#[test]
fn a_new_version_ends_its_own_waiting_edits_and_none_of_the_makers() {
    let (mut page, first) = exported();
    page.accept("ko.txt", edited(&first, &[("one", "Go"), ("two", "둘")]), "");
    page.work["edits"]["4"] = json!("Go");
    let next = Map::saying(&["1", "둘", "three", "4", "five"]).scx();
    page = page.moved(&Map::saying(&LINES).scx(), &next);
    page.accept("ko.txt", first, "ko.txt");
    assert_eq!(column(&page.work["conflicts"], "then"), json!(["four"]));
    assert_eq!(page.work["adopted"], json!({}));
}

#[test]
fn an_edit_that_is_being_typed_moves_as_it_is() {
    let saves = [&["one", "two"][..], &["zero", "one", "two"]].map(|it| Map::saying(it).scx());
    let mut page = Page::open(saves[0].clone());
    page.work["edits"] = json!({"1": "하<00>", "2": "<0a>둘 <0"});
    let edits = page.moved(&saves[0], &saves[1]).work["edits"].take();
    assert_eq!(edits, json!({"2": "하<00>", "3": "<0a>둘 <0"}));
}

#[test]
fn work_that_is_only_ticks_is_carried() {
    let (mut page, _) = exported();
    page.work["steps"] = json!(["comments"]);
    let next = page.moved(&Map::saying(&LINES).scx(), &Map::saying(&["other"]).scx());
    assert_eq!(next.work["steps"], json!(["comments"]));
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
