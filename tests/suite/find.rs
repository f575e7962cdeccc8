//! `strlint find`.

use serde_json::json;

use crate::builder::{Charset, Line, Map, Use};
use crate::sandbox::{Sandbox, column};

fn campaign() -> Sandbox {
    let sandbox = Sandbox::with_map(Map::saying(&["\x04등\x07대로 가게", "Bye"]).scx());
    let second =
        Map { encoding: Charset::Cp949, ..Map::of([Line::new(Use::Title, "달빛 등대")]) };
    sandbox.write("more/2.scm", second.scx());
    sandbox
}

#[test]
fn a_word_is_found_across_colour_codes_and_encodings() {
    let sandbox = campaign();
    let run = sandbox.run("find 등대").exits(0);
    run.says("map.scx: 1 string - string 1, trigger 1 (P1), action 1")
        .says("string 1, map title: \"달빛 등대\"");
    assert_eq!(
        sandbox.run("find BYE map.scx --format json").exits(0).json()["matches"],
        json!([{
            "path": "map.scx", "id": 2, "text": "Bye",
            "uses": [{ "kind": "trigger-text", "index": 0, "action": 1, "briefing": false }],
        }])
    );
    sandbox.run("find Bye more").exits(1).says("no string has that text");
}

#[test]
fn an_unreadable_map_is_an_error_that_hides_no_match() {
    let sandbox = campaign();
    sandbox.write("cut.scx", "");
    sandbox.run("find 등대").exits(2).says("The file is empty").says("달빛 등대");
    let result = sandbox.run("find 등대 --format json").exits(2).json();
    assert_eq!(
        (&result["error"]["code"], column(&result["matches"], "id")),
        (&json!("empty"), json!([1, 1]))
    );
    assert_eq!(sandbox.run("find --format json").exits(2).json()["error"]["code"], "usage");
}

#[test]
fn what_was_not_searched_is_said_with_or_without_a_match() {
    let sandbox = campaign();
    sandbox.run("find 탄약").exits(1).omits("not searched");
    sandbox.write("built.scx", Map { payload: 4800, ..Map::saying(&["Bye"]) }.strx().scx());
    sandbox.write("more/src/hud.eps", "print(\"탄약\");");
    sandbox.write("main.edd", "");
    for text in ["탄약", "Bye"] {
        sandbox.run(&format!("find {text} built.scx")).says("code too, which was not searched");
        sandbox.run(&format!("find {text} map.scx")).says("not searched: main.edd").omits("code");
    }
    let left_out = sandbox.run("find 탄약 --format json").exits(1).json()["not_searched"].take();
    assert_eq!(column(&left_out, "kind"), json!(["compiled-code", "script", "script"]));
    sandbox.write("more/plugin.py", "");
    sandbox.run("find 탄약 more").exits(1).says("hud.eps").says("plugin.py").omits("main.edd");
    sandbox.run("find 탄약 --top 1").says("main.edd and 2 more");
}
