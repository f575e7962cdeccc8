//! An example for each case of the table that places edits, and for what stands below that table.
//!
//! A save is written as a sketch, such as `10: #Intro | Open>열어라 | wait`. That is a trigger with
//! the timer 10, a Comment, a message with an edit, and a Wait. [`Save::of`] has the rest.

use std::collections::BTreeMap;

use strlint::edits::{Conflict, FileFormat};
use strlint::lang::Lang;

use crate::sandbox::Sandbox;
use crate::save::Save;

/// Splits a sketch whose edits are written `original>new` into the save and its new texts.
pub fn edited(sketch: &str) -> (Save, BTreeMap<usize, String>) {
    let (mut save, mut new_texts) = (Save::of(sketch), BTreeMap::new());
    for (at, usage) in save.uses_mut().enumerate() {
        if let Some((original, new)) = usage.text.clone().split_once('>') {
            usage.text = original.to_owned();
            new_texts.insert(at, new.to_owned());
        }
    }
    (save, new_texts)
}

pub fn outcome((shown, conflicts): &(Vec<String>, Vec<Conflict>)) -> String {
    let conflicts =
        conflicts.iter().map(|it| format!(" ! {} {}", it.reason.into_str(), it.new_text));
    shown.join(" | ") + &String::from_iter(conflicts)
}

/// Asserts what each use of `now` shows, and behind each `!` a conflict, in every format. Gives the
/// first conflict's message.
#[track_caller]
pub fn assert_lands(then: &str, now: &str, expected: &str) -> String {
    let ((then, new_texts), now) = (edited(then), Save { skipped_ids: 2, ..Save::of(now) });
    let mut message = String::new();
    for format in [FileFormat::Text, FileFormat::Workbook, FileFormat::Po] {
        let result = now.import(&then.export(&new_texts, format));
        assert_eq!(outcome(&result), expected, "{format:?}");
        message = result.1.first().map(|it| it.why(Lang::En).to_owned()).unwrap_or_default();
    }
    message
}

#[test]
fn the_save_that_was_exported_takes_edits_by_id() {
    let (save, new_texts) =
        edited("0: Yes>그래 | Yes | Yes>예 | Yes; 0: Left>Right; 0: Right>Left");
    let result = save.import(&save.export(&new_texts, FileFormat::Text));
    assert_eq!(outcome(&result), "그래 | Yes | 예 | Yes | Right | Left");
}

#[test]
fn a_string_that_this_run_drops_needs_no_place() {
    let (save, new_texts) = edited("10: #Intro>도입 | Hi>안녕");
    let sandbox = Sandbox::with_map(Save::of("10: #Opening | Hi").chk());
    sandbox.write("ko.txt", save.export(&new_texts, FileFormat::Text));
    sandbox.run("import map.scx ko.txt --dry-run").exits(2);
    sandbox.run("import map.scx ko.txt --dry-run --drop comments").exits(0).says("안녕");
}

#[test]
fn a_use_that_holds_the_new_text_is_left() {
    assert_lands("10: Open>열어라; 20: Run", "11: 열어라; 20: Run", "열어라 | Run");
    assert_lands("10: Open>열어라", "10: 열어라; 30: Why? | Open", "열어라 | Why? | Open");
    assert_lands("10: Left>Right; 20: Right>Left", "11: Right; 20: Left", "Right | Left");
    assert_lands("10: 1>2 | 2>3 | 3>4 | 4>5", "11: 2 | 3 | 4 | 5", "2 | 3 | 4 | 5");
    assert_lands("10: Psst> | Hi", "11:  | Hi", " | Hi");
}

#[test]
fn a_use_that_holds_the_original_takes_the_edit() {
    let twins = "10: Yes>그래; 20: Yes>예";
    assert_lands(twins, "10: Yes | wait; 20: Yes", "그래 | 예");
    assert_lands(twins, "20: Yes | wait; 10: Hm | Yes; 30: Yes", "예 | Hm | 그래 | Yes");
    assert_lands(twins, "11: Yes; 20: Yes", "그래 | 예");
    assert_lands("0: Go | On>계속", "0: Go | Now | On", "Go | Now | 계속");
    assert_lands("0: A>가; 0: B; 0: C", "0: A | wait; 0: New; 0: C", "가 | New | C");
    assert_lands("10: A>가 | B>나", "10: B | A", "나 | 가");
    assert_lands("10: A>가; 20: B>나", "20: A; 30: B", "가 | 나");
    assert_lands("0: 1>2; 0: 2>3", "0: 1; 0: 2; 0: 3", "2 | 3 | 3");
    assert_lands(
        "10: Way? | Right>오른쪽",
        "10: Way? | Right; 30: King? | Right",
        "Way? | 오른쪽 | King? | Right",
    );
}

#[test]
fn an_answer_stays_with_its_question() {
    let then = "10: King? | Yes>그래 | Slave? | Yes>예";
    assert_lands(then, "10: Slave? | Yes | King? | Yes", "Slave? | 예 | King? | 그래");
    assert_lands(
        then,
        "10: Slave? | Yes | Fool? | Yes",
        "Slave? | 예 | Fool? | Yes ! ambiguous 그래",
    );
}

#[test]
fn order_tells_twins_apart_only_where_the_triggers_around_them_are_unchanged() {
    let then = "briefing: A; briefing: …>하나; briefing: B; briefing: …>둘; 10: Hi";
    let unchanged = "briefing: A; briefing: …; briefing: B; briefing: …; 10: Hi; 20: New";
    assert_lands(then, unchanged, "A | 하나 | B | 둘 | Hi | New");
    let moved = "briefing: B; briefing: …; briefing: A; briefing: …; 10: Hi";
    assert_lands(then, moved, "B | … | A | … | Hi ! ambiguous 하나 ! ambiguous 둘");
}

#[test]
fn a_use_that_holds_other_text_is_changed_wherever_the_original_stands() {
    let (then, now) = ("10: Way? | Right>오른쪽", "10: Way? | Left; 30: King? | Right");
    let message = assert_lands(then, now, "Way? | Left | King? | Right ! changed 오른쪽");
    assert!(
        message.ends_with("string 4, trigger 1 (P1), action 2 Display Text Message."),
        "{message}"
    );
    assert_lands(
        "unit 0: Chief>촌장",
        "unit 0: Witch; unit 2: Chief",
        "Witch | Chief ! changed 촌장",
    );
    assert_lands("10: It is Bob>", "10: It is Bob! | wait", "It is Bob! ! changed ");
}

#[test]
fn a_line_that_was_revised_in_the_copy_points_to_the_source() {
    let message = assert_lands("10: A>가 | B>나", "10: 가 | 너", "가 | 너 ! changed 나");
    assert!(message.contains("import into the source"), "{message}");
}

#[test]
fn new_text_that_stands_in_place_of_a_lost_original_is_left() {
    assert_lands("10: Open>열어라", "99: Now | wait | 열어라", "Now | 열어라");
}

#[test]
fn an_original_that_its_kind_no_longer_has_is_gone() {
    let message = assert_lands("10: Bye>안녕; 20: Hi", "20: Hi", "Hi ! gone 안녕");
    assert!(message.contains("which was in trigger 1 (P1), action 1"), "{message}");
    assert_lands("description: Bob>밥; 10: Hi", "10: #Bob | Hi", "Bob | Hi ! gone 밥");
    assert_lands("location 0: Stage 2>; 10: Hi", "10: Hi; 20: Stage 2", "Hi | Stage 2 ! gone ");
    assert_lands("10: It is Bob>", "11: It is Bob!", "It is Bob! ! gone ");
    assert_lands("10: Bye>안녕", "unit 0: 안녕", "안녕 ! gone 안녕");
}

#[test]
fn an_original_that_is_another_rows_new_text_is_ambiguous() {
    let message = assert_lands("10: 1>2; 20: 2>3", "77: wait | 2", "2 ! ambiguous 3");
    assert!(message.contains("string 3 (trigger 1), but line"), "{message}");
    assert_lands("10: Go>가", "77: wait | 가; 88: No | Go", "가 | No | Go ! ambiguous 가");
    assert_lands("0: L>R; 0: R>L", "0: R; 0: L; 5: Hi", "R | L | Hi ! ambiguous R ! ambiguous L");
}

#[test]
fn a_lost_use_is_known_by_its_text_where_no_twin_wants_otherwise() {
    assert_lands("10: Open>열어라", "briefing: Now | Open", "Now | 열어라");
    assert_lands("location 0: Well>우물; 5: Well", "location 7: Well; 5: Well", "우물 | Well");
    assert_lands(
        "10: Yes>예; 20: Yes>예",
        "77: wait | Yes; 88: No | Yes; 99: Yes | No",
        "예 | No | 예 | 예 | No",
    );
    assert_lands("10: Yes>예; 20: Yes>예", "10: Yes; 20: Yes; 30: Yes", "예 | 예 | 예");
    assert_lands("10: Yes>예", "10: Yes; 10: Yes", "예 | 예");
}

#[test]
fn anything_else_is_ambiguous() {
    let message =
        assert_lands("10: Yes>그래; 20: Yes", "11: Yes; 21: Yes", "Yes | Yes ! ambiguous 그래");
    assert!(
        message.ends_with("which you edited: string 3 (trigger 1), string 4 (trigger 2)."),
        "{message}"
    );
    assert_lands("10: Yes>예", "77: wait | Yes; 88: No | Yes", "Yes | No | Yes ! ambiguous 예");
}

#[test]
fn an_edit_does_not_go_into_a_string_that_was_merged_with_another() {
    let merged = "merged 10: Yes; 20: Yes";
    let message = assert_lands("10: Yes>그래; 20: Yes", merged, "Yes | Yes ! ambiguous 그래");
    assert!(message.contains("share string 3 (trigger 1, trigger 2)"), "{message}");
    assert_lands("10: Yes>예; 20: Yes>예", merged, "예 | 예");
    assert_lands("10: Yes>예", merged, "예 | 예");
    let (then, now) = ("location 0: Gate>g", "merged location 0: Gate; 10: Gate");
    let message = assert_lands(then, now, "Gate | Gate ! ambiguous g");
    assert!(message.contains("players now see string 3"), "{message}");
}

#[test]
fn a_twin_that_the_file_leaves_out_still_counts() {
    let (save, new_texts) = edited("10: Yes>그래; 20: Yes");
    let file = String::from_utf8(save.export(&new_texts, FileFormat::Text)).unwrap();
    let file = file.replace("2\tYes\n", "");
    for (now, expected) in [
        ("10: Yes | wait; 20: Yes", "그래 | Yes"),
        ("20: Yes", "Yes ! ambiguous 그래"),
        ("merged 10: Yes; 20: Yes", "Yes | Yes ! ambiguous 그래"),
    ] {
        assert_eq!(outcome(&Save::of(now).import(file.as_bytes())), expected, "{now}");
    }
}

/// strlint 0.1 exported the samples from this save, with these edits.
const SAMPLED: &str = "title: Quest>모험; unit 0: Guard>경비병; location 0: Gate>g; \
    briefing: …>하나; briefing: …; briefing: …>셋; \
    10: #Guard | King? | Yes>그래; 20: Slave? | Yes>예; 30: Right>오른쪽";

#[test]
fn files_that_strlint_0_1_wrote_go_into_later_saves() {
    let later = Save::of(
        "title: Quest; unit 0: Guard; location 0: Gate; briefing: …; briefing: …; briefing: …; \
         5: Gate; 21: Slave? | Yes; 10: #Guard | King? | wait | Yes; 30: Left; 40: Me? | Right",
    );
    let files: [&[u8]; 3] = [
        include_bytes!("samples/anchors-0.1.txt"),
        include_bytes!("samples/anchors-0.1.xlsx"),
        include_bytes!("samples/anchors-0.1.po"),
    ];
    for file in files {
        assert_eq!(
            outcome(&edited(SAMPLED).0.import(file)),
            "모험 | 경비병 | g | 하나 | … | 셋 | Guard | King? | 그래 | Slave? | 예 | 오른쪽"
        );
        assert_eq!(
            outcome(&later.import(file)),
            "모험 | 경비병 | g | 하나 | … | 셋 | Gate | Slave? | 예 | Guard | King? | 그래 | Left | Me? | Right ! changed 오른쪽"
        );
    }
}

#[test]
fn a_line_that_either_twin_could_be_leaves_both_in_doubt() {
    let expected = "Yes | Yes | Yes ! ambiguous 그래 ! ambiguous 예";
    assert_lands("10: Well | Yes>그래 | Yes>예", "10: Yes | Yes | Yes", expected);
}
