//! `strlint diff`.

use serde_json::{Value, json};

use crate::builder::{Charset, Line, Map, Use};
use crate::sandbox::{Sandbox, column};

fn diff(old: &Map, new: &Map) -> Value {
    let sandbox = Sandbox::with_map(old.scx());
    sandbox.write("new.scx", new.scx());
    sandbox.run("diff map.scx new.scx --format json").exits(0).json()
}

fn changes(diff: &Value) -> Value {
    let pair =
        |change: &Value| json!([change["old"]["text"], change["new"]["text"], change["delta"]]);
    diff["changed"].as_array().unwrap().iter().map(pair).collect()
}

#[test]
fn a_renumbered_map_has_no_difference() {
    let lines = [
        Line::new(Use::Title, "제목"),
        Line::new(Use::Unit, "마린"),
        Line::message("마린"),
        Line::new(Use::None, "옛말"),
    ];
    let diff = diff(&Map::of(lines.clone()), &Map::of(lines.into_iter().rev()));
    assert_eq!(
        [&diff["delta"], &diff["added"], &diff["removed"], &diff["changed"]],
        [&json!(0), &json!([]), &json!([]), &json!([])]
    );
}

#[test]
fn strings_are_matched_by_text_and_use_and_listed_costliest_first() {
    let old = Map::of([
        Line::new(Use::Title, "달"),
        Line::new(Use::Location, "부두"),
        Line::message("그대로"),
    ]);
    let new = Map::of([
        Line::message("그대로"),
        Line::message("짧게"),
        Line::message("아주 길게"),
        Line::new(Use::Title, "달빛"),
    ]);
    let diff = diff(&old, &new);
    assert_eq!(diff["delta"], 7 + 14 + 3 - 7);
    assert_eq!(column(&diff["added"], "text"), json!(["아주 길게", "짧게"]));
    assert_eq!(column(&diff["removed"], "text"), json!(["부두"]));
    assert_eq!(changes(&diff), json!([["달", "달빛", 3]]));
}

#[test]
fn an_edited_line_is_followed_when_a_trigger_is_inserted_before_it() {
    let one_each = |lines| Map { actions_per_trigger: Some(1), ..Map::saying(lines) };
    let diff = diff(&one_each(&["a", "b", "c"]), &one_each(&["new", "a", "b!", "c"]));
    assert_eq!(
        (column(&diff["added"], "text"), changes(&diff)),
        (json!(["new"]), json!([["b", "b!", 1]]))
    );
}

#[test]
fn only_an_unreadable_input_fails() {
    let sandbox = Sandbox::with_map(Map::filled(Charset::Utf8, 70_000).strx().scx());
    sandbox.run("diff map.scx map.scx").exits(0).says("No string was added, removed or changed.");
    assert_eq!(
        sandbox.run("diff map.scx gone.scx --format json").exits(2).json()["error"]["path"],
        "gone.scx"
    );
    sandbox.run(r"diff C:\maps\old.scx map.scx").exits(2).says("no such file");
}

#[test]
fn text_that_an_edit_leaves_behind_hides_no_change() {
    let old = Map::saying(&["이겼다"]);
    let reworded = diff(&old, &Map::of([Line::new(Use::None, "이겼다"), Line::message("승리")]));
    assert_eq!(
        (changes(&reworded), column(&reworded["added"], "text")),
        (json!([["이겼다", "승리", -3]]), json!(["이겼다"]))
    );
    assert_eq!(
        changes(&diff(&old, &Map::of([Line::new(Use::None, "이겼다")]))),
        json!([["이겼다", "이겼다", 0]])
    );
}

#[test]
fn the_same_bytes_are_no_change_however_they_are_read() {
    let beside = |charset| {
        Map::of([Line::message("Pokémon"), Line::message("달빛 아래에서").stored_as(charset)])
    };
    assert_eq!(
        changes(&diff(&beside(Charset::Utf8), &beside(Charset::Cp949))),
        json!([["달빛 아래에서", "달빛 아래에서", -6]])
    );
}

#[test]
fn merged_text_is_not_removed_and_text_stored_again_not_added() {
    let sandbox = Sandbox::with_map(Map::saying(&["다시 오게", "잘 가게", "다시 오게"]).scx());
    sandbox.run("fix map.scx -o new.scx").exits(0);
    let merged = sandbox.run("diff map.scx new.scx --format json").json();
    assert_eq!((&merged["removed"], column(&merged["merged"], "id")), (&json!([]), json!([3])));
    let split = sandbox.run("diff new.scx map.scx --format json").json();
    assert_eq!((&split["added"], column(&split["split"], "id")), (&json!([]), json!([3])));
    sandbox
        .run("diff map.scx new.scx")
        .says("Merged into equal ones: 1 string, -14 bytes")
        .omits("Removed");
}

#[test]
fn a_change_at_the_end_of_a_long_line_is_in_view() {
    let line = |word: &str| Map::saying(&[&("\x04달빛\r\n\r\n\r\n".repeat(30) + word)]).scx();
    let sandbox = Sandbox::with_map(line("동쪽"));
    sandbox.write("new.scx", line("서쪽"));
    sandbox.run("diff map.scx new.scx").says("동쪽").says("서쪽");
}

#[test]
fn a_string_that_is_edited_into_a_copy_of_another_is_changed_and_not_removed() {
    let old = Map::saying(&["출발", "떠나자"]);
    let new = Map::of([Line { also: Some(Use::Message), ..Line::message("출발") }]);
    for (from, to, change) in
        [(&old, &new, json!(["떠나자", "출발", -10])), (&new, &old, json!(["출발", "떠나자", 10]))]
    {
        let diff = diff(from, to);
        assert_eq!(changes(&diff), json!([change]));
        assert_eq!([&diff["added"], &diff["removed"]], [&json!([]); 2]);
    }
}
