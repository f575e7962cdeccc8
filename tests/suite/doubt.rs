//! Text that may be misread, or that code may show, is never converted or removed.

use serde_json::{Value, json};

use crate::builder::{Charset, Line, Map, Use};
use crate::sandbox::{Sandbox, column, report, rules};

/// The reasons for which `fix --encoding` leaves strings alone, and the copy.
fn converted(map: &Map, encoding: &str) -> (Value, Sandbox) {
    let sandbox = Sandbox::with_map(map.scx());
    let run = sandbox.run(&format!("fix map.scx -o new.scx --encoding {encoding} --format json"));
    (column(&run.exits(0).json()["not_converted"], "reason"), sandbox)
}

#[test]
fn chinese_is_named_and_survives_a_conversion() {
    let texts = ["月光下的灯塔还没有点亮", "船长正在码头等待你们回来", "找到钥匙以后打开洞穴的门"];
    let (reasons, sandbox) =
        converted(&Map { encoding: Charset::Gbk, ..Map::saying(&texts) }, "utf-8");
    assert_eq!(reasons, json!(["guessed", "guessed", "guessed"]));
    sandbox.run("map.scx").exits(0).says("warning[foreign-codepage]").says("--codepage gbk");
    assert_eq!(column(&sandbox.report("new.scx --codepage gbk")["entries"], "text"), json!(texts));
}

#[test]
fn western_text_never_becomes_hangul() {
    let texts = ["I don’t know", "It’s over…", "Pokémon", "AÇÃO", "“Wait…”", "»» go"];
    let map = Map { encoding: Charset::Cp1252, ..Map::saying(&texts) };
    assert_eq!(rules(&report(&map.scx())), ["shown-as-korean"]);
    let (_, sandbox) = converted(&map, "utf-8");
    let entries = sandbox.report("new.scx --codepage cp1252")["entries"].take();
    assert_eq!(column(&entries, "text"), json!(texts));
    assert_eq!(entries[2]["encoding"], "utf-8");
}

#[test]
fn korean_with_a_user_defined_code_or_a_lost_byte_is_not_rewritten_as_western() {
    let odd = Line { bytes: Some(b"\xB4\xDE\xBA\xFB \xC9\xA1".to_vec()), ..Line::default() };
    let broken_utf8 =
        Line { bytes: Some(b"\xEB\x8B\xAC\xFF\xEB\xB9\x9B".to_vec()), ..Line::default() };
    assert_eq!(converted(&Map::of([broken_utf8]), "utf-8").0, json!(["guessed"]));
    let apostrophe = Line::message("don’t").stored_as(Charset::Cp1252);
    let korean = Line::message("달빛 등대").stored_as(Charset::Cp949);
    assert_eq!(converted(&Map::of([odd.clone()]), "utf-8").0, json!(["guessed"]));
    assert_eq!(
        converted(&Map::of([korean, odd, apostrophe]), "utf-8").0,
        json!(["guessed", "guessed"])
    );
}

#[test]
fn a_cut_string_keeps_its_encoding_only_on_evidence() {
    let cut = |text, charset| Line { cut: 1, ..Line::message(text).stored_as(charset) };
    let last = |lines: Vec<Line>| {
        report(&Map::of(lines).scx())["entries"].as_array().unwrap().last().unwrap()["encoding"]
            .clone()
    };
    assert_eq!(last(vec![cut("月光之下", Charset::Utf8)]), "utf-8");
    assert_eq!(last(vec![cut("달빛", Charset::Cp949)]), "cp1252");
    assert_eq!(last(vec![Line::message("등대"), cut("달빛", Charset::Cp949)]), "cp949");
}

#[test]
fn a_syllable_that_starts_like_an_apostrophe_stays_utf8() {
    assert_eq!(converted(&Map::saying(&["달빛 뭪", "달빛"]), "cp949").0, json!(["misread"]));
}

#[test]
fn comments_that_hold_text_for_code_keep_their_text_and_number() {
    let lines = [
        Line::message("잔액 부족"),
        Line::new(Use::Comment, "상점"),
        Line::new(Use::Held, "잔액 부족"),
        Line::new(Use::Held, "구매 완료"),
    ];
    let drop_comments = |lines: &[Line]| {
        let copy =
            crate::engine::fix(&Map::of(lines.to_vec()).scx(), &[strlint::budget::Step::Comments]);
        report(&copy.unwrap().unwrap())["entries"].take()
    };
    assert_eq!(column(&drop_comments(&lines), "id"), json!([1, 3, 4]));
    assert_eq!(drop_comments(&lines)[2]["uses"][0]["kind"], "held-text");
    // One Comment alone is the title of a trigger that was switched off.
    assert_eq!(column(&drop_comments(&lines[..3]), "id"), json!([1]));
}

fn texts(sandbox: &Sandbox, arguments: &str) -> serde_json::Value {
    column(&sandbox.report(arguments)["entries"], "text")
}

#[test]
fn russian_is_not_converted_until_its_code_page_is_named() {
    let lines = ["Игроки", "Зажгите огонь на маяке", "Капитан ждёт в порту"];
    let sandbox = Sandbox::with_map(Map { encoding: Charset::Cp1251, ..Map::saying(&lines) }.scx());
    sandbox.run("fix map.scx -o kept.scx --encoding utf-8").exits(0).says("[foreign-codepage]");
    assert_eq!(texts(&sandbox, "kept.scx --codepage cp1251"), json!(lines));
    sandbox.run("fix map.scx -o new.scx --encoding utf-8 --codepage cp1251").exits(0);
    assert_eq!(texts(&sandbox, "new.scx"), json!(lines));
}

#[test]
fn korean_is_not_converted_from_a_wrong_code_page() {
    let map = Map {
        encoding: Charset::Cp949,
        ..Map::saying(&["네 명이 함께 떠나는 이야기입니다"])
    };
    let sandbox = Sandbox::with_map(map.scx());
    for codepage in ["cp1252", "gbk"] {
        let run =
            sandbox.run(&format!("fix map.scx -o new.scx --encoding utf-8 --codepage {codepage}"));
        run.exits(2).says("reads as Korean");
    }
    assert_eq!(sandbox.names(), ["map.scx"]);
}

#[test]
fn an_accent_imported_into_a_cp949_map_reads_back_as_typed_or_the_import_says_so() {
    let map =
        Map { encoding: Charset::Cp949, ..Map::saying(&["a", "b", "달빛 기사단의 모험"]) };
    let sandbox = Sandbox::with_map(map.scx());
    sandbox.write("edits.txt", "1\tCafé\n2\t1\u{A0}000");
    let run = sandbox.run("import map.scx edits.txt --by-id -o new.scx --format json").exits(0);
    assert_eq!(run.json()["compatibility"]["reasons"], json!(["utf8-text"]));
    assert_eq!(texts(&sandbox, "new.scx"), json!(["Café", "1\u{A0}000", "달빛 기사단의 모험"]));

    sandbox.write("edits.txt", "1\t5 é");
    let run = sandbox.run("import map.scx edits.txt --by-id --dry-run").exits(0);
    run.says("strlint will read it back as \"5 챕\"").says("shows only in Remastered");
}

#[test]
fn new_text_keeps_the_maps_code_page_and_costs_what_fit_says() {
    let chinese =
        ["月光下的灯塔还没有点亮", "船长正在码头等待你们回来", "找到钥匙以后打开洞穴的门"];
    for (encoding, lines, flags, label) in [
        (Charset::Gbk, &chinese[..], "--codepage gbk", "gbk"),
        (Charset::Cp1252, &["Défense du café"], "", "cp1252"),
    ] {
        let sandbox = Sandbox::with_map(Map { encoding, ..Map::saying(lines) }.scx());
        let new = format!("{}!", lines[0]);
        sandbox.write("edits.txt", format!("1\t{new}"));
        let run = sandbox
            .run(&format!("import map.scx edits.txt --by-id -o new.scx --format json {flags}"));
        assert_eq!(run.exits(0).json()["compatibility"]["remastered_only"], false);
        let entry = sandbox.report(&format!("new.scx {flags}"))["entries"][0].take();
        assert_eq!([&entry["text"], &entry["encoding"]], [&json!(new), &json!(label)]);
        sandbox.write("draft.txt", new);
        assert_eq!(
            sandbox.run(&format!("fit map.scx draft.txt --format json {flags}")).json()["cost"],
            entry["cost"]
        );
    }
}

#[test]
fn an_edit_beside_misread_letters_keeps_their_bytes() {
    let sandbox = Sandbox::with_map(
        Map { encoding: Charset::Cp1252, ..Map::saying(&["Größe", "café"]) }.scx(),
    );
    sandbox.write("edits.txt", sandbox.run("export map.scx").out.replace("秤e", "秤e!"));
    sandbox.run("import map.scx edits.txt --by-id -o new.scx --encoding utf-8").exits(0);
    assert_eq!(texts(&sandbox, "new.scx --codepage cp1252"), json!(["Größe!", "café"]));
}
