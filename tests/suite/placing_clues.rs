//! An example for each finer point of placing. Each comes out worse if that point is taken out of
//! the code. `placing.rs` explains the sketches, and has the cases of the table.

use calamine::Data;
use strlint::edits::FileFormat;

use crate::placing::{assert_lands, edited, outcome};
use crate::sandbox::Sandbox;
use crate::save::Save;
use crate::workbook::{rows_of, saved, sheet_of, without_anchors};

/// Gives a sketch in which one string has a use in each of so many triggers.
fn in_triggers(count: u32, text: &str) -> String {
    Vec::from_iter((1..=count).map(|timer| format!("{timer}: {text}"))).join("; ")
}

fn import_without_anchors(then: &str, now: &str) -> String {
    let (then, new_texts) = edited(then);
    let file = without_anchors(&then.export(&new_texts, FileFormat::Workbook));
    outcome(&Save { skipped_ids: 1, ..Save::of(now) }.import(&file))
}

mod pairing {
    use super::*;

    #[test]
    fn one_adjacent_text_proves_a_use() {
        assert_lands("10: Go | Now>지금", "20: Go | Now | Now", "Go | 지금 | Now");
    }

    #[test]
    fn conditions_that_no_other_trigger_has_prove_a_use() {
        assert_lands("10: Go>가", "10: Hm | Go; 20: Go | wait", "Hm | 가 | Go");
    }

    #[test]
    fn two_parts_prove_a_use_though_neither_is_particular() {
        assert_lands("10: Psst>", "20: ", "");
    }

    #[test]
    fn conditions_that_other_triggers_have_prove_nothing() {
        let now = "0: wait | Go | Hi; 0: Stop; 5: No | Go";
        assert_lands("0: Go>가", now, "Go | Hi | Stop | No | Go ! changed 가");
    }

    #[test]
    fn a_use_stays_with_conditions_that_only_it_had() {
        assert_lands(
            "10: Yes>그래; 20: Yes>예",
            "10: Hm | Yes; 20: Yes; 30: Yes",
            "Hm | 그래 | 예 | Yes",
        );
    }

    #[test]
    fn conditions_weigh_more_than_any_other_part() {
        let now = "30: Hm | A | B | Oh; 10: 나 | 가";
        assert_lands("10: A>가 | B>나", now, "Hm | A | B | Oh | 나 | 가");
    }

    #[test]
    fn a_torn_use_is_paired_once_its_rival_is() {
        let then = "0: Hi | Yes | Bye; 10: Hi>안녕 | wait | Bye";
        assert_lands(then, "10: Hi | Yes | Bye; 0: Hi | wait | Bye", "Hi | Yes | Bye | 안녕 | Bye");
    }

    #[test]
    fn two_texts_outweigh_conditions_that_have_shifted() {
        let then = "0: Yes>그래 | Go | Now; 1: Yes";
        assert_lands(then, "1: Yes | Go | Now; 2: Yes", "그래 | Go | Now | Yes");
    }

    #[test]
    fn one_part_that_a_twin_with_another_wish_has_too_proves_nothing() {
        let expected = "Hm | Yes | Yes ! ambiguous 그래";
        assert_lands("10: Yes>그래 | #Hm | Yes", "10: #Hm | Yes | Yes", expected);
    }

    #[test]
    fn the_last_twin_is_told_by_elimination() {
        let then = "10: Yes; 20: Go; 1: Yes>그래";
        assert_lands(then, "10: Yes; 1: Go; 20: Yes", "Yes | Go | 그래");
    }

    #[test]
    fn twins_with_one_wish_may_take_each_others_place() {
        assert_lands(
            "briefing: Yes>예 | Yes | Yes>예",
            "briefing: 예 | wait | Yes | 예",
            "예 | Yes | 예",
        );
    }

    #[test]
    fn a_conflict_stands_beside_the_twin_that_has_its_rank() {
        let (then, new_texts) = edited("10: Yes>그래; 20: Yes>예");
        let (_, conflicts) =
            Save::of("0: Yes; 0: Yes").import(&then.export(&new_texts, FileFormat::Text));
        let beside = conflicts.iter().map(|conflict| conflict.now.as_ref().unwrap().0.0);
        assert_eq!(Vec::from_iter(beside), [1, 2]);
    }

    #[test]
    fn candidates_on_one_string_leave_no_doubt() {
        assert_lands("10: Psst>", "merged 10: ; 10: ", " | ");
    }
}

mod edited_copies {
    use super::*;

    #[test]
    fn a_use_is_sought_beside_its_edited_neighbours() {
        assert_lands("10: #Hi>안녕 | Go | Run>Go", "10: wait | #Hi | Run | Go", "안녕 | Go | Go");
    }

    #[test]
    fn a_neighbour_with_twins_is_told_by_its_place() {
        assert_lands("10: Yes>그래 | Yes", "20: 그래 | Yes", "그래 | Yes");
    }

    #[test]
    fn an_emptied_neighbour_ties_no_use() {
        assert_lands(
            "10: Hi>안녕 | A> | B> | Bye>잘 가",
            "10: 안녕 |  |  | 잘 가",
            "안녕 |  |  | 잘 가",
        );
    }

    #[test]
    fn what_cannot_be_foreseen_does_not_count_against_a_use() {
        assert_lands(
            "10: A> | B> | #C>가",
            "10: B | #B | C; 10:  |  | #가",
            "B | B | C |  |  | 가",
        );
    }

    #[test]
    fn an_unedited_use_does_not_pass_for_an_import() {
        assert_lands("10: wait | #Hi | #Hey>Hi", "10: #Hi | #Bye | wait", "Hi | Bye ! changed Hi");
    }

    #[test]
    fn an_original_that_another_row_may_have_written_is_in_doubt() {
        let expected = "L | Hi | Bye | Go | R ! ambiguous L ! ambiguous R";
        assert_lands("10: Hi | Bye | R>L | L>R", "10: L | Hi | Bye | Go | R", expected);
    }

    #[test]
    fn an_original_beside_its_own_new_text_is_in_doubt() {
        assert_lands("briefing: Go>가", "briefing: Go | 가", "Go | 가 ! ambiguous 가");
    }

    #[test]
    fn an_original_in_unchanged_surroundings_is_not() {
        assert_lands("20: Go>가", "20: 가; 20: Go", "가 | 가");
    }

    #[test]
    fn a_new_text_that_is_another_rows_original_raises_no_doubt() {
        assert_lands("1: wait | 1>2 | 2>3", "1: 2 | 1 | wait", "3 | 2");
    }

    #[test]
    fn a_chain_is_cleared_from_its_start() {
        assert_lands("1: 2>3; 1: 1>2", "1: 2; 1: 1", "3 | 2");
    }

    #[test]
    fn a_use_that_still_holds_the_original_waits_for_the_edit() {
        assert_lands("10: =Go>가; 20: =Go>가", "10: 가; 20: Go", "가 | 가");
    }

    #[test]
    fn a_twin_that_was_left_alone_does_not_undo_an_import() {
        let then = "briefing: Yes>그래; 10: Yes";
        assert_lands(then, "5: Now | wait | 그래; 10: Yes", "Now | 그래 | Yes");
    }

    #[test]
    fn new_text_that_has_lost_its_carriage_returns_counts_as_imported() {
        assert_lands("10: Go>가\r\n나", "11: 가\n나", "가\n나");
    }
}

mod rewordings {
    use super::*;

    #[test]
    fn a_trigger_with_its_logic_and_an_adjacent_text_is_plainly_the_same() {
        let now = "10: Hi | Stop | Bye!; 77: wait | Go";
        assert_lands("10: Hi | Go>가 | Bye", now, "Hi | Stop | Bye! | Go ! changed 가");
    }

    #[test]
    fn so_is_one_with_all_its_other_texts_and_half_its_logic() {
        assert_lands("10: Hi | Go>가", "20: Hi | Stop; 77: Go", "Hi | Stop | Go ! changed 가");
    }

    #[test]
    fn the_actions_of_a_trigger_with_one_text_say_nothing() {
        assert_lands("10: Go>가", "20: Stop", "Stop ! gone 가");
    }

    #[test]
    fn a_rewording_outweighs_a_less_alike_original() {
        assert_lands(
            "0: Hi | Go>가",
            "0: Hi | Stop; 10: Hi | Go",
            "Hi | Stop | Hi | Go ! changed 가",
        );
    }

    #[test]
    fn it_does_not_outweigh_a_more_alike_one() {
        let now = "20: wait | Hi | Run; 10: wait | Hi | Hi | Go";
        assert_lands("10: wait | Hi | Go>가", now, "Hi | Run | Hi | Hi | 가");
    }

    #[test]
    fn nor_does_it_where_many_triggers_have_that_logic() {
        assert_lands("0: Go>가", "0: Stop; 0: Hi | Bye; 10: Go", "Stop | Hi | Bye | 가");
    }

    #[test]
    fn a_line_that_has_moved_within_its_trigger_was_not_reworded() {
        assert_lands("10: Hi | #Note | Go>가", "10: Go | #Note | Hi", "가 | Note | Hi");
    }

    #[test]
    fn another_rows_line_in_its_place_is_no_rewording() {
        assert_lands("10: Go>가; 20: Hi", "20: Go; 10: Hi", "가 | Hi");
        assert_lands("force 2: Hi; 0: Go>가", "0: Hi", "Hi ! gone 가");
    }

    #[test]
    fn unless_an_adjacent_text_proves_the_place() {
        assert_lands("10: Hi | wait | Go>가", "10: wait | Hi | wait | Hi", "Hi | Hi ! changed 가");
    }

    #[test]
    fn an_adjacent_text_proves_nothing_that_the_original_has_too() {
        let then = "briefing: Hi | Yes; 0: Yes | Go>가";
        let now = "0: Yes | Yes; briefing: Hi | Yes; 1: Yes | Go";
        assert_lands(then, now, "Yes | Yes | Hi | Yes | Yes | 가");
    }

    #[test]
    fn a_string_with_unlisted_uses_may_stand_anywhere() {
        let then = in_triggers(9, "=Hi") + "; 50: Go>가";
        let now = in_triggers(9, "=Hi") + "; 50: =Hi";
        assert_lands(&then, &now, &("Hi | ".repeat(9) + "Hi ! gone 가"));
    }

    #[test]
    fn a_use_is_not_tied_to_a_neighbour_that_may_have_been_reworded_too() {
        let now = "10: #Note | #Two | #Three; 1: #Four | One";
        assert_lands(
            "10: #One>하나 | #One | #Three",
            now,
            "Note | Two | Three | Four | One ! changed 하나",
        );
    }

    #[test]
    fn an_emptied_use_is_gone() {
        assert_lands("10: Go>가", "10: ", " ! gone 가");
    }

    #[test]
    fn a_lost_use_that_may_hold_the_original_goes_before_a_rewording() {
        assert_lands("10: Go>가 | wait", "10: #Note | Hi; 20: wait | Go", "Note | Hi | 가");
    }
}

mod files_that_were_cut_or_joined {
    use super::*;

    /// Imports a text file from which the rows with this text were deleted.
    fn import_without(deleted: &str, then: &str, now: &str) -> String {
        let (then, new_texts) = edited(then);
        let file = String::from_utf8(then.export(&new_texts, FileFormat::Text)).unwrap();
        let is_kept = |line: &&str| !line.ends_with(&format!("\t{deleted}\n"));
        let file = String::from_iter(file.split_inclusive('\n').filter(is_kept));
        outcome(&Save { skipped_ids: 2, ..Save::of(now) }.import(file.as_bytes()))
    }

    #[test]
    fn what_a_missing_twin_had_too_proves_nothing() {
        let shown = import_without("Yes", "0: Hi | Yes>그래; 1: Hi | Yes", "5: Hi | Yes");
        assert_eq!(shown, "Hi | Yes ! ambiguous 그래");
    }

    #[test]
    fn a_missing_twin_of_another_kind_does_not_matter() {
        let shown = import_without("Go", "force 0: Go; 10: Go>가", "force 0: Go; 77: wait | Go");
        assert_eq!(shown, "Go | 가");
    }

    #[test]
    fn rows_from_two_exports_are_no_rivals() {
        let export = |sketch| {
            let (save, new_texts) = edited(sketch);
            save.export(&new_texts, FileFormat::Text)
        };
        let file =
            [export("10: Yes>그래; 20: Yes"), export("5: Hi>안녕; 10: Yes; 20: Yes")].concat();
        let now = Save::of("5: Hi; 10: Yes; 20: Yes; 30: New");
        assert_eq!(outcome(&now.import(&file)), "안녕 | 그래 | Yes | New");
    }

    #[test]
    fn a_workbook_without_anchors_takes_no_old_text_for_an_import() {
        let import = import_without_anchors;
        assert_eq!(import("10: Hi | Hey>Hi", "10: Hi | wait | Hey"), "Hi | Hey ! ambiguous Hi");
        assert_eq!(
            import("location 0: Hey; 10: Hi | Hey>Hi", "location 0: Hey; 10: =Hi | =Hi | Hey"),
            "Hey | Hi | Hi | Hey ! ambiguous Hi"
        );
        assert_eq!(import("10: L>R | R>L", "10: R | L"), "R | L");
        assert_eq!(import("10: 1>2 | 2>", "10: 2 | "), "2 |  ! ambiguous ");
        assert_eq!(
            import("10: Hi; 20: Go>가", "5: 가; 6: Hi; 20: Go"),
            "가 | Hi | Go ! ambiguous 가"
        );
    }

    #[test]
    fn a_workbook_without_anchors_doubts_the_twins_of_a_string_that_has_lost_a_use() {
        let import = import_without_anchors;
        // The twin that was left alone had the description too.
        let then = "title: =Go; description: =Go; force 0: Go>가";
        assert_eq!(import(then, "merged description: Go; force 0: Go"), "Go | Go ! ambiguous 가");
        // The editor has given the second use a string of its own.
        let then = "force 0: =Go>가; 10: =Go>가; 20: Go";
        assert_eq!(import(then, "force 0: Go; 10: Go; 20: Go"), "Go | Go | Go ! ambiguous 가");
    }

    #[test]
    fn a_stray_use_is_doubted_even_if_the_twins_agree() {
        let then = "force 0: =Go>가; 10: =Go>가; force 1: Go>가";
        let shown = import_without_anchors(then, "force 0: Red; force 1: Go; 10: Go");
        assert_eq!(shown, "Red | Go | Go ! ambiguous 가 ! ambiguous 가");
        // For all that the triggers' row tells, the location may be its second use.
        let then = "location 0: Go>가; 10: =Go>가; 20: =Go>가";
        let shown = import_without_anchors(then, "location 0: Go; 10: Go");
        assert_eq!(shown, "Go | Go ! ambiguous 가 ! ambiguous 가");
        // The twin's edit has arrived, and so goes nowhere.
        let then = "force 0: =Go>가; 10: =Go>가; 20: Go>가";
        let shown = import_without_anchors(then, "force 0: Go; 10: Go; 20: 가");
        assert_eq!(shown, "Go | Go | 가 ! ambiguous 가");
    }

    #[test]
    fn a_row_that_waits_for_review_keeps_its_original_in_the_edited_copy() {
        let (then, new_texts) = edited("10: Go>가; 20: L>R | R>L");
        let mut rows = rows_of(&without_anchors(&then.export(&new_texts, FileFormat::Workbook)));
        rows[0].push(Data::String("strlint status".into()));
        rows[1].push(Data::String("review".into()));
        let now = Save { skipped_ids: 1, ..Save::of("10: Go; 20: R | L") };
        assert_eq!(outcome(&now.import(&saved([sheet_of(&rows, (0, 0))]))), "Go | R | L");
    }

    #[test]
    fn a_further_use_of_a_twin_that_was_left_alone_belongs_in_the_edited_copy() {
        let then = "force 0: =Go; 10: =Go; 20: Go>Hi; 30: Hi";
        let shown = import_without_anchors(then, "force 0: =Go; 10: =Go; 20: =Hi; 30: =Hi");
        assert_eq!(shown, "Go | Go | Hi | Hi");
    }

    #[test]
    fn a_row_with_several_uses_goes_by_the_kind_of_its_first() {
        let import = import_without_anchors;
        let then = "location 0: Go; 10: =Go>가; 20: =Go>가";
        assert_eq!(import(then, "location 0: Go; 10: =Go; 20: =Go"), "Go | 가 | 가");
        let then = "10: =Go>가; 20: =Go>가";
        assert_eq!(import(then, "force 0: Go; 10: Go!"), "Go | Go! ! gone 가");
        let then = "10: =Go>가; 20: =Go>가; 30: Go>가";
        assert_eq!(import(then, "10: Go; 30: Go"), "가 | 가");
        let then = "10: Go>가 | #=Go; 20: #=Go";
        assert_eq!(import(then, "10: Go | #Go"), "가 | Go");
    }
}

mod successors {
    use super::*;

    #[test]
    fn a_conflict_shows_a_text_that_resembles_the_lost_use() {
        assert_lands("10: Go>가 | #Note", "10: wait | Stop", "Stop ! changed 가");
    }

    #[test]
    fn one_of_several_will_do_if_it_has_the_same_logic() {
        assert_lands("10: Go>가", "10: Stop; 10: Halt", "Stop | Halt ! changed 가");
        assert_lands("10: Go>가", "10: Stop | Halt", "Stop | Halt ! gone 가");
    }

    #[test]
    fn a_text_that_another_row_has_lost_is_none() {
        assert_lands("10: Hi | Go>가 | Bye", "20: Hi | Bye | Run", "Hi | Bye | Run ! gone 가");
    }

    #[test]
    fn nor_is_another_rows_rewording() {
        assert_lands("0: wait | Go>가; 0: Hi | Bye", "0: Hi | Later", "Hi | Later ! gone 가");
    }

    #[test]
    fn the_new_text_is_a_better_account() {
        assert_lands("10: Go>가", "10: 가; 10: 가", "가 | 가");
    }

    #[test]
    fn so_is_a_twin_with_the_same_edit() {
        assert_lands("10: Yes>예 | Yes>예", "10: Hm | Yes", "Hm | 예");
    }
}

mod split_and_merged_strings {
    use super::*;

    #[test]
    fn an_edit_follows_a_lost_use_that_has_got_a_string_of_its_own() {
        assert_lands("title: =Go>가; 10: =Go>가 | Hi", "title: Go; 20: wait | Go", "가 | 가");
    }

    #[test]
    fn it_also_follows_the_uses_that_its_anchor_does_not_list() {
        let expected = ["가"; 12].join(" | ");
        assert_lands(&in_triggers(12, "=Go>가"), &in_triggers(12, "Go"), &expected);
    }

    #[test]
    fn a_twin_in_conflict_keeps_no_string_from_the_others() {
        let then = "10: =Go>가; 40: =Go>가; 20: Go>가; 50: #Go";
        let now = "10: =Go; 50: #=Go; 77: wait | Go; 88: No | Go";
        assert_lands(then, now, "Go | Go | 가 | No | 가 ! ambiguous 가");
    }

    #[test]
    fn a_string_whose_listed_uses_were_all_reworded_has_lost_none() {
        let now = in_triggers(12, "=Stop") + "; 77: wait | Go";
        let expected = "Stop | ".repeat(12) + "Go ! changed 가";
        assert_lands(&in_triggers(12, "=Go>가"), &now, &expected);
    }

    #[test]
    fn it_is_a_conflict_if_a_twin_wants_otherwise() {
        let then = "10: =Go>가; 20: =Go>가; 30: Go";
        assert_lands(then, "10: Go; 77: wait | Go; 30: Go", "Go | Go | Go ! ambiguous 가");
    }

    #[test]
    fn unless_that_twin_is_lost_and_may_be_the_other_string() {
        let then = "10: =Go>가; 20: =Go>가; 30: Go";
        assert_lands(then, "10: =Go; 77: wait | Go", "가 | Go");
    }

    #[test]
    fn a_new_twin_that_another_row_may_have_written_is_left() {
        let then = "10: Yes>예; 20: Yes>예; 30: Yeah>Yes";
        assert_lands(then, "10: Yes; 20: Yes; 77: wait | Yes", "예 | 예 | Yes");
    }

    #[test]
    fn a_new_twin_that_players_see_too_is_left() {
        let now = "10: #Go; 20: #Go; 30: #=Go | =Go";
        assert_lands("10: #Go>가; 20: #Go>가", now, "가 | 가 | Go | Go");
    }

    #[test]
    fn a_lost_twin_that_wants_otherwise_may_be_on_the_merged_string() {
        let now = "merged 10: Yes; 77: wait | Yes";
        assert_lands("10: Yes>그래; 20: Yes", now, "Yes | Yes ! ambiguous 그래");
    }

    #[test]
    fn a_use_that_the_copy_loses_has_no_say() {
        let (save, new_texts) = edited("10: #Go | Go>가");
        let sandbox = Sandbox::with_map(Save::of("merged 10: #Go | Go").chk());
        sandbox.write("ko.txt", save.export(&new_texts, FileFormat::Text));
        sandbox.run("import map.scx ko.txt --dry-run").exits(2);
        sandbox.run("import map.scx ko.txt --dry-run --drop comments").exits(0).says("가");
    }

    #[test]
    fn a_comment_may_reach_players_whose_own_row_wants_the_same() {
        assert_lands("10: #Go>가; 20: Go>가", "merged 10: #Go; 77: wait | Go", "가 | 가");
    }
}
