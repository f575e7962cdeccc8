//! The language server on an exported text.

use proptest::prelude::*;
use serde_json::{Value, json};

use crate::builder::{Charset, Line, Map, Use, story};
use crate::editor::{Editor, uri};
use crate::sandbox::{Run, STRLINT, Sandbox, column, seeded};

const MAP: &str = "내 맵/달빛 #1.scx";
const TEXT: &str = "대사 100%.txt";

struct OpenText {
    editor: Editor,
    sandbox: Sandbox,
    uri: String,
    exported: String,
}

impl OpenText {
    fn new(map: &Map, config: &str) -> Self {
        let sandbox = Sandbox::new();
        sandbox.write(MAP, map.scx());
        sandbox.write("strlint.toml", config);
        let exported = Run::of(sandbox.command(STRLINT).args(["export", MAP])).exits(0).out;
        let refreshes = json!({ "workspace": { "inlayHint": { "refreshSupport": true } } });
        let params = json!({ "locale": "en", "capabilities": refreshes });
        let mut editor = Editor::start(&mut sandbox.command(STRLINT), params);
        // It is never saved.
        let uri = uri(&sandbox.path(TEXT));
        editor.open(&uri, &exported);
        Self { editor, sandbox, uri, exported }
    }

    fn saying(messages: &[&str]) -> Self {
        Self::new(&Map::saying(messages), "")
    }

    /// The exported text with one change, and its diagnostics.
    fn edit(&mut self, old: &str, new: &str) -> (String, Value) {
        assert!(self.exported.contains(old), "no {old} in {}", self.exported);
        let text = self.exported.replacen(old, new, 1);
        let diagnostics = self.editor.change(&self.uri, &text);
        (text, diagnostics)
    }

    fn ask(&mut self, what: &str, params: Value) -> Value {
        self.editor.ask_about(&self.uri, what, params)
    }

    fn hints(&mut self) -> Value {
        let range = json!({ "start": at(0, 0), "end": at(100_000, 0) });
        self.ask("inlayHint", json!({ "range": range }))
    }

    fn lens(&mut self) -> String {
        self.ask("codeLens", json!({}))[0]["command"]["title"].as_str().unwrap().to_owned()
    }

    /// The text after a diagnostic's quick fix.
    fn mend(&mut self, text: &str, diagnostic: &Value) -> String {
        let params = json!({ "range": diagnostic["range"], "context": { "diagnostics": [] } });
        let edit = self.ask("codeAction", params)[0]["edit"]["changes"][&self.uri][0].take();
        let mut mended = text.to_owned();
        mended.replace_range(bytes(text, &edit["range"]), edit["newText"].as_str().unwrap());
        mended
    }
}

fn at(line: usize, character: usize) -> Value {
    json!({ "line": line, "character": character })
}

/// The position just behind a part of the text.
fn behind(text: &str, part: &str) -> Value {
    let before = &text[..text.find(part).unwrap() + part.len()];
    let line = before.rsplit('\n').next().unwrap();
    json!({ "position": at(before.matches('\n').count(), line.encode_utf16().count()) })
}

fn bytes(text: &str, range: &Value) -> std::ops::Range<usize> {
    let [start, end] = ["start", "end"].map(|end| {
        let [line, column] =
            ["line", "character"].map(|it| range[end][it].as_u64().unwrap() as usize);
        let start: usize = text.split_inclusive('\n').take(line).map(str::len).sum();
        let units: Vec<_> = text[start..].encode_utf16().take(column).collect();
        start + String::from_utf16(&units).unwrap().len()
    });
    start..end
}

/// Each diagnostic's code, and the text that it underlines.
fn underlined(text: &str, diagnostics: &Value) -> Vec<String> {
    let shown = |it: &Value| {
        format!("{} {}", it["code"].as_str().unwrap(), &text[bytes(text, &it["range"])])
    };
    diagnostics.as_array().unwrap().iter().map(shown).collect()
}

#[test]
fn the_budget_and_the_crossing_follow_unsaved_text_and_agree_with_import() {
    let mut open = OpenText::new(&story::sample(), "");
    let (text, diagnostics) = open.edit("달빛 등대", &"달".repeat(7500));
    let overflow = &diagnostics[0];
    assert_eq!((&overflow["code"], &overflow["severity"]), (&json!("str-overflow"), &json!(1)));
    let grown = &overflow["relatedInformation"][0];
    assert!(text[bytes(&text, &grown["location"]["range"])].starts_with("1\t<03>달달"));
    assert_eq!(grown["message"], "the edit to string 1 adds 14,991 bytes");
    assert!(overflow["message"].as_str().unwrap().contains("strlint import"), "{overflow}");
    assert_eq!(open.editor.notification("strlint/budget", &open.uri)["budget"]["state"], "over");

    open.sandbox.write(TEXT, &text);
    let import = ["import", MAP, TEXT, "-o", "new.scx", "--target", "remastered"];
    Run::of(open.sandbox.command(STRLINT).args(import)).exits(0);
    let report = open.sandbox.report("new.scx");
    let (lens, used) = (open.lens().replace(',', ""), &report["budget"]["used"]);
    assert!(lens.contains(&format!("bytes over · new map: {used} / 65535")), "{lens}");
    let line = text.lines().nth(overflow["range"]["start"]["line"].as_u64().unwrap() as usize);
    let first_over = &report["diagnostics"][0]["string_ids"][0];
    assert!(line.unwrap().starts_with(&format!("{first_over}\t")));

    let (_, diagnostics) = open.edit("달빛 등대", "달");
    assert!(!column(&diagnostics, "severity").as_array().unwrap().contains(&json!(1)));
}

#[test]
fn each_line_shows_its_cost_at_its_end() {
    let strings =
        ["가나", "다", "다"].map(Line::message).into_iter().chain([Line::new(Use::None, "옛")]);
    let mut open = OpenText::new(&Map { encoding: Charset::Cp949, ..Map::of(strings) }, "");
    let (text, _) = open.edit("가나", "가나다<04>");
    let hints = open.hints();
    assert_eq!(
        column(&hints, "label"),
        json!([
            "8 bytes (+3)",
            "3 bytes",
            "0 bytes (stored once with another)",
            "0 bytes (unused)"
        ])
    );
    assert_eq!(hints[0]["position"], behind(&text, "가나다<04>")["position"]);
}

#[test]
fn findings_and_slips_lie_at_their_own_ranges_in_utf16() {
    let mut open = OpenText::new(&Map::saying(&["하나", "둘", "<HP> 셋"]), "encoding = 'cp949'");
    for (old, new, expected) in [
        ("하나", "<04>가\\t😀나\u{FFFD}다", &["broken-text \u{FFFD}", "not-in-cp949 😀"][..]),
        (
            "하나",
            "😀<4>가\\q<0G>",
            &["bad-escape <4>", "bad-escape \\", "bad-escape <0G>", "not-in-cp949 😀"],
        ),
        ("셋", "넷 \\<AB> \\\\", &[]),
        ("1\t", "77\t", &["bad-edits 77"]),
        ("2\t", " 1\t", &["bad-edits 1"]),
        ("하나", "하\t나", &["bad-edits \t"]),
        ("하나", "하\n나", &["bad-edits 나"]),
    ] {
        let (text, diagnostics) = open.edit(old, new);
        assert_eq!(underlined(&text, &diagnostics), expected, "{new}");
        let with_bom_and_crlf = format!("\u{FEFF}{}", text.replace('\n', "\r\n"));
        assert_eq!(open.editor.change(&open.uri, &with_bom_and_crlf), diagnostics);
    }
}

#[test]
fn text_that_a_cp949_map_must_keep_as_utf8_is_a_warning() {
    let mut open = OpenText::new(&Map { encoding: Charset::Cp949, ..Map::saying(&["하나"]) }, "");
    let (text, diagnostics) = open.edit("하나", "하😀나");
    assert_eq!(underlined(&text, &diagnostics), ["stays-utf8 😀"]);
}

#[test]
fn a_particle_is_mended_unasked_only_where_one_form_is_right() {
    let mut open = OpenText::new(&Map::saying(&["기사가 왔다. 기사야!"]), "");
    let (_, diagnostics) = open.edit("기사가 왔다. 기사야", "검객가 왔다. 검객야");
    let params = json!({ "range": diagnostics[0]["range"], "context": { "diagnostics": [] } });
    let actions = open.ask("codeAction", params);
    assert_eq!(
        column(&actions, "title"),
        json!(["Write 검객이", "Write 검객아", "Write 검객이야"])
    );
    assert_eq!(column(&actions, "isPreferred"), json!([true, false, false]));
}

#[test]
fn quick_fixes_leave_nothing_to_report() {
    let loose = "\u{1112}\u{1161}\u{11AB}";
    let strings = [
        Line::message(format!("😀{loose}")),
        Line::message(" 둘"),
        Line::new(Use::Sound, "sound\\b.wav"),
    ];
    let mut open = OpenText::new(&Map::of(strings), "");
    let (text, diagnostics) = open.edit("", "");
    assert_eq!(underlined(&text, &diagnostics), ["decomposed-hangul \u{1112}\u{1161}"]);
    open.exported = open.mend(&text, &diagnostics[0]);
    assert!(open.exported.contains("\t😀한\n"));

    for (old, typed, meant) in [
        ("둘", &*format!("둘{loose}"), "둘한"),
        ("둘", "\\x07둘", "<07>둘"),
        ("둘", "둘<00>!", "둘!"),
        ("2\t", "2   ", "2\t"),
        ("b.wav", "c.wav", "b.wav"),
    ] {
        let (text, diagnostics) = open.edit(old, typed);
        let mended = open.mend(&text, &diagnostics[0]);
        assert_eq!((mended, json!([])), open.edit(old, meant), "{typed}");
    }
}

#[test]
fn hover_gives_the_code_the_sizes_and_the_uses() {
    let line = Line { also: Some(Use::Force), ..Line::message("\x07가나") };
    let mut open = OpenText::new(&Map::of([line]), "");
    let (text, _) = open.edit("가나", "가나다");
    snapbox::assert_data_eq!(
        open.ask("hover", behind(&text, "1\t<0"))["contents"]["value"].as_str().unwrap(),
        snapbox::str![[r#"
<07> green
String 1 costs 11 bytes (+3), with its end mark
Its text: UTF-8 10 bytes, CP949 7 bytes
· force 1
· trigger 1 (P1), action 1 Display Text Message
"#]]
    );
    assert_eq!(open.ask("hover", behind(&text, "# map")), Value::Null);
}

#[test]
fn a_bracket_completes_codes_by_name_in_either_language() {
    let mut open = OpenText::saying(&["하나"]);
    for (typed, first, replaced) in [
        ("😀<", "<01> previous colour", "<"),
        ("😀<초록", "<07> green", "<초록"),
        ("<04>😀<Whi", "<04> white", "<Whi"),
        ("😀<1f", "<1F> cyan", "<1f"),
    ] {
        let (text, _) = open.edit("하나", &format!("{typed}하나"));
        let item = open.ask("completion", behind(&text, typed))["items"][0].take();
        assert_eq!(item["label"], first);
        assert_eq!(item["textEdit"]["newText"], first[..4]);
        assert_eq!(&text[bytes(&text, &item["textEdit"]["range"])], replaced);
    }
    for typed in ["😀\\<", "😀<04>", "😀"] {
        let (text, _) = open.edit("하나", typed);
        assert_eq!(open.ask("completion", behind(&text, typed))["items"][0], Value::Null);
    }
}

#[test]
fn triggers_are_symbols_and_codes_have_their_colours() {
    let strings = [(Use::Title, "달"), (Use::Comment, "1장"), (Use::Message, "😀\x07가\n")];
    let mut open = OpenText::new(&Map::of(strings.map(|(usage, text)| Line::new(usage, text))), "");
    let symbols = open.ask("documentSymbol", json!({}));
    assert_eq!(column(&symbols, "name"), json!(["map title", "trigger 1 \"1장\" (P1)"]));
    assert_eq!(column(&symbols, "detail"), json!(["4 bytes", "15 bytes"]));

    let swatch = open.ask("documentColor", json!({}))[0].take();
    assert_eq!(&open.exported[bytes(&open.exported, &swatch["range"])], "<07>");
    assert_eq!(open.ask("colorPresentation", swatch)[0]["label"], "<07>");
    let tokens: Vec<u32> =
        serde_json::from_value(open.ask("semanticTokens/full", json!({}))["data"].take()).unwrap();
    let last_string = [1, 0, 1, 1, 0, 0, 4, 4, 2, 0, 0, 5, 2, 3, 0];
    assert!(tokens.windows(last_string.len()).any(|it| it == last_string), "{tokens:?}");
}

#[test]
fn edits_follow_a_map_that_is_saved_again_and_conflicts_show_on_their_lines() {
    let mut open = OpenText::saying(&["하나", "둘", "셋"]);
    let text = open.exported.replace("\t하나", "\t하나뿐").replace("\t둘", "\t둘이");
    assert_eq!(open.editor.change(&open.uri, &text), json!([]));
    let mut saved = Map::saying(&["하나", "넷", "셋"]);
    saved.strings.insert(0, Line::new(Use::Location, "우물"));
    open.sandbox.write(MAP, saved.scx());
    let diagnostics = open.editor.diagnostics(&open.uri);
    assert_eq!(underlined(&text, &diagnostics), ["conflict 2\t둘이"]);
    let message = diagnostics[0]["message"].as_str().unwrap();
    assert!(message.contains("둘\n") && message.contains("넷"), "{message}");
    open.editor.wait_for(|message| message["method"] == "workspace/inlayHint/refresh");
    assert!(open.hints()[0]["label"].as_str().unwrap().contains("+3"), "{}", open.hints());
}

#[test]
fn a_text_without_anchors_is_stale_once_its_map_has_changed() {
    let mut open = OpenText::saying(&["하나"]);
    let text = format!("# strlint text 1\n# map: {MAP}\n# table: fc888ae4b93a1115\n1\t<4>");
    let underlined = underlined(&text, &open.editor.change(&open.uri, &text));
    assert!(matches!(&underlined[..], [only] if only.starts_with("stale-text # table: ")));
    assert_eq!(open.hints(), Value::Null);
}

#[test]
fn what_keeps_a_text_from_its_map_is_said_in_the_header() {
    let mut open = OpenText::new(&Map { payload: 5000, ..Map::saying(&["하나"]) }, "lang = 'ko'");
    for (old, new, expected) in [
        ("", "", format!("compiled # map: {MAP}")),
        (MAP, "없음.scx", "not-found # map: 없음.scx".to_owned()),
        (MAP, "strlint.toml", "not-a-map # map: strlint.toml".to_owned()),
        ("# map:", "#", "not-found # strlint text 2".to_owned()),
    ] {
        let (text, diagnostics) = open.edit(old, new);
        assert_eq!(underlined(&text, &diagnostics)[0], expected);
        assert!(diagnostics[0]["message"].as_str().unwrap().contains("니다"));
    }
    let (text, diagnostics) = OpenText::saying(&["하나"]).edit("text 2", "text 3");
    assert_eq!(underlined(&text, &diagnostics), ["newer-text # strlint text 3"]);
}

#[test]
fn whatever_is_typed_each_range_lies_in_the_text_and_each_request_is_answered() {
    let open = std::cell::RefCell::new(OpenText::saying(&["하나"]));
    let typed = r"(\n|\t|1|#| |<|>|\\|x|0|4|U\+|가|😀|\u{1100}|\u{1161}|\u{FEFF}|\u{FFFD}){0,12}";
    proptest!(seeded(), |(typed in typed, column in 0..20_usize)| {
        let mut open = open.borrow_mut();
        let (text, diagnostics) = open.edit("하나", &typed);
        prop_assert!(!underlined(&text, &diagnostics).iter().any(|part| part.contains('\n')));
        let line = behind(&text, "\n1\t")["position"]["line"].as_u64().unwrap() as usize;
        for what in ["hover", "completion", "documentSymbol", "documentColor", "semanticTokens/full"] {
            open.ask(what, json!({ "position": at(line, column) }));
        }
    });
}
