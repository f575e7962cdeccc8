//! What Replace and "Apply to more" offer in the app, and what they leave to the maker.

use serde_json::{Value, json};

use crate::app::{Page, ticked};
use crate::builder::{Line, Map, Use};

impl Page {
    fn suggest(&mut self, id: u32) -> Value {
        self.ask(json!({"ask": "suggest", "id": id, "picks": {}}))
    }

    fn take(&mut self, mut proposal: Value) {
        self.work = proposal["work"].take();
    }
}

#[test]
fn each_match_has_its_own_tick_and_the_summary_counts_what_is_left() {
    let mut page = Page::open(Map::saying(&["소라가 온다", "소라야! 소라를 봐. 소라껍데기"]).scx());
    let proposal = page.replace("소라", "해랑", false);
    assert_eq!(ticked(&proposal), [false, true, false, true]);
    assert!(proposal["summary"].as_str().unwrap().ends_with("Matches left as they are: 2."));
    assert_eq!(proposal["work"]["edits"]["2"], "소라야! 해랑을 봐. 소라껍데기");

    let ticks = &proposal["changes"][0]["ticks"];
    let forms = json!([
        {"text": "해랑아", "cases": ["a call"], "shared_cases": []},
        {"text": "해랑이야", "cases": ["“it is”"], "shared_cases": []},
    ]);
    assert_eq!(ticks[0]["found"]["forms"], forms);
    let [call, object] = [0, 1].map(|at| ticks[at]["key"].as_str().unwrap());
    let picked = page.replace_with("소라", "해랑", json!({"picks": {call: 0, object: null}}));
    assert_eq!(picked["work"]["edits"]["2"], "해랑아! 소라를 봐. 소라껍데기");
}

#[test]
fn a_match_that_was_unticked_stays_so_when_its_string_changes() {
    let mut page = Page::open(Map::saying(&["소라가 온다"]).scx());
    let key = page.replace("소라", "해랑", false)["changes"][0]["ticks"][0]["key"].take();
    page.work["edits"] = json!({"1": "저기 소라가 온다"});
    let picks = json!({"picks": {key.as_str().unwrap(): null}});
    assert_eq!(ticked(&page.replace_with("소라", "해랑", picks)), [false]);
}

#[test]
fn a_given_name_is_still_known_once_its_certain_lines_are_replaced() {
    let mut page = Page::open(Map::saying(&["해랑이가 왔다", "해랑이 덕분이야"]).scx());
    let first = page.replace("해랑", "소라", false);
    page.take(first);
    assert_eq!(ticked(&page.replace("해랑", "소라", false)), [false]);
}

#[test]
fn a_name_with_a_capital_is_not_the_word_without_one() {
    let mut page = Page::open(Map::saying(&["Will: I will go. WILL"]).scx());
    let proposal = page.replace("Will", "Tom", false);
    assert_eq!(ticked(&proposal), [true, false, true]);
    assert_eq!(proposal["work"]["edits"]["1"], "Tom: I will go. TOM");
    assert_eq!(ticked(&page.replace_with("Will", "Tom", json!({"matches_case": true}))), [true]);
}

#[test]
fn no_match_is_left_out_in_silence() {
    let lines = [
        Line::message("달빛"),
        Line::new(Use::Location, "달빛 문"),
        Line::new(Use::Sound, "달빛.wav"),
        Line::message("달빛 길"),
    ];
    let mut page = Page::open(Map::of(lines).scx());
    let proposal = page.replace_with("달빛", "별빛", json!({"among": [1, 2, 3]}));
    assert_eq!(ticked(&proposal), [false, true]);
    let remarks = proposal["remarks"].to_string();
    assert!(remarks.contains("hides them: 1 string") && remarks.contains("sound files: 1 string"));
}

#[test]
fn replacing_a_word_leaves_a_foreign_line_to_do_and_feeds_no_forecast() {
    let lines = (0..40).map(|it| Line::message(format!("Hero {it} wins")));
    let mut page = Page::open(Map::of(lines).scx());
    let proposal = page.replace_with("Hero", "영웅", json!({"among": Vec::from_iter(1..=30)}));
    page.take(proposal);
    assert_eq!(page.ask(json!({"ask": "view"}))["forecast"], Value::Null);
    page.work["marks"] = json!({"40": "needs-none"});
    let forecast = page.ask(json!({"ask": "view"}))["forecast"].to_string();
    assert!(forecast.contains("31 of 40 strings done"));
}

#[test]
fn a_rename_in_a_korean_map_leaves_nothing_to_do() {
    let mut page = Page::open(Map::saying(&["Hero의 칼", "Hero x3", "등대"]).scx());
    assert_eq!(page.replace("Hero", "용사", false)["work"]["marks"], json!({}));
}

#[test]
fn an_import_clears_the_mark_of_each_line_that_it_changes() {
    let mut page = Page::open(Map::saying(&["one", "two"]).scx());
    let file = page.exported_text().replace("\tone\n", "\t하나\n");
    page.work["marks"] = json!({"1": "to-do", "2": "to-do"});
    assert_eq!(page.import(file)["work"]["marks"], json!({"2": "to-do"}));
}

#[test]
fn a_line_whose_numbers_or_codes_cannot_be_carried_over_is_unticked() {
    let lines =
        ["Wave 1: 1 boss", "Wave 2: 1 boss", "Wave 3: 3 boss", "Wave \x074: 4 boss", "Boss"];
    let mut page = Page::open(Map::saying(&lines).scx());
    page.work["edits"] = json!({"1": "웨이브 1: 보스 1마리"});
    assert_eq!(page.ask(json!({"ask": "alike", "id": 1})), 3);
    let proposal = page.suggest(1);
    assert_eq!(ticked(&proposal), [false, false, true]);
    assert!(proposal["summary"].as_str().unwrap().ends_with("Strings left as they are: 2."));
    assert_eq!(
        proposal["work"]["edits"],
        json!({"1": "웨이브 1: 보스 1마리", "3": "웨이브 3: 보스 3마리"})
    );
}

#[test]
fn an_edit_and_its_correction_reach_the_lines_that_nobody_wrote() {
    let lines = ["Hero level 1", "Hero level 2", "Hero level 3", "Hero level 4"];
    let mut page = Page::open(Map::saying(&lines).scx());
    let replaced = page.replace("Hero", "영웅", false);
    page.take(replaced);
    assert_eq!(page.ask(json!({"ask": "alike", "id": 1})), 0);

    page.work["edits"]["1"] = json!("영웅 래벨 1");
    page.work["marks"].as_object_mut().unwrap().remove("1");
    let passed_on = page.suggest(1);
    page.take(passed_on);
    assert_eq!(page.work["marks"], json!({}));

    page.work["edits"]["1"] = json!("영웅 레벨 1");
    page.work["edits"]["4"] = json!("마지막 레벨");
    let corrected = page.suggest(1);
    assert_eq!(ticked(&corrected), [false, true, true]);
    assert_eq!(
        corrected["work"]["edits"],
        json!({"1": "영웅 레벨 1", "2": "영웅 레벨 2", "3": "영웅 레벨 3", "4": "마지막 레벨"})
    );
}

#[test]
fn a_replacement_that_the_model_never_had_is_not_undone() {
    let mut page = Page::open(Map::saying(&["기사 1을 봄", "기사 2를 봄", "기사 3을 봄"]).scx());
    let replaced = page.replace("기사 3", "궁수 3", false);
    page.take(replaced);
    page.work["edits"]["1"] = json!("기사 1을 만남");
    let proposal = page.suggest(1);
    assert_eq!(ticked(&proposal), [false, true]);
    assert_eq!(proposal["work"]["edits"]["2"], "기사 2를 만남");
}

#[test]
fn a_new_save_remembers_which_lines_only_followed_or_are_to_do() {
    let earlier = Map::saying(&["Hero 1", "Hero 2"]).scx();
    let mut page = Page::open(earlier.clone());
    let replaced = page.replace("Hero", "영웅", false);
    page.take(replaced);
    let mut next = Page::open(Map::saying(&["Start", "Hero 1", "Hero 2"]).scx());
    let carried = page.carried_to(earlier, &mut next);
    next.take(carried);
    assert_eq!(next.work["marks"], json!({"2": "to-do", "3": "to-do"}));
    next.work["edits"]["2"] = json!("용사 1");
    assert_eq!(ticked(&next.suggest(2)), [true]);
}
