//! The language server on a workspace's maps and configuration, and on bad messages.

use std::time::Duration;

use serde_json::{Value, json};

use crate::builder::{Charset, Map};
use crate::editor::{Editor, uri};
use crate::sandbox::{STRLINT, Sandbox, column};

fn start(sandbox: &Sandbox, locale: &str) -> Editor {
    let folders = json!([{ "uri": uri(&sandbox.path("")), "name": "maps" }]);
    let params = json!({ "capabilities": {}, "locale": locale, "workspaceFolders": folders });
    Editor::start(&mut sandbox.command(STRLINT), params)
}

fn too_large() -> Vec<u8> {
    Map::filled(Charset::Cp949, 70_000).strx().scx()
}

#[test]
fn maps_have_the_findings_of_a_lint_and_follow_each_save() {
    let (sandbox, name) = (Sandbox::new(), "내 맵/달빛 #1.scx");
    sandbox.write(name, too_large());
    sandbox.write("backup/old.scx", too_large());
    sandbox.write("strlint.toml", "exclude = ['backup']");
    let (mut editor, map) = (start(&sandbox, "ko"), uri(&sandbox.path(name)));
    let (diagnostics, linted) =
        (editor.diagnostics(&map), sandbox.report("--lang ko")["diagnostics"].take());
    assert_eq!(column(&diagnostics, "code"), column(&linted, "rule"));
    assert!(
        diagnostics[0]["message"]
            .as_str()
            .unwrap()
            .starts_with(linted[0]["message"].as_str().unwrap())
    );
    assert_eq!(editor.notification("strlint/budget", &map)["budget"]["text"], "4,465바이트 초과");

    // Half a save, and then all of it.
    let small = Map::saying(&["가"]).scx();
    sandbox.write(name, &small[..small.len() / 2]);
    std::thread::sleep(Duration::from_millis(500));
    sandbox.write(name, &small);
    assert_eq!(editor.diagnostics(&map), json!([]));

    sandbox.write(name, "no map");
    assert_eq!(column(&editor.diagnostics(&map), "code"), json!(["not-a-map"]));
    std::fs::remove_file(sandbox.path(name)).unwrap();
    assert_eq!(editor.diagnostics(&map), json!([]));
    sandbox.write("new.scx", too_large());
    assert_eq!(editor.diagnostics(&uri(&sandbox.path("new.scx")))[0]["code"], "str-overflow");
    assert!(!json!(editor.unread).to_string().contains("old.scx"));
}

#[test]
fn scheme_files_are_no_maps() {
    let sandbox = Sandbox::new();
    for (name, text) in [("a.scm", "(define x 1)"), ("b.scm", ""), ("c.SCM", "x")] {
        sandbox.write(name, text);
    }
    sandbox.write("z.scm", &too_large()[..900]);
    let mut editor = start(&sandbox, "en");
    assert_eq!(editor.diagnostics(&uri(&sandbox.path("z.scm")))[0]["code"], "cut-short");
    assert_eq!(editor.unread, [] as [Value; 0]);
}

#[test]
fn folders_come_and_go() {
    let sandbox = Sandbox::with_map(too_large());
    let mut editor = Editor::start(&mut sandbox.command(STRLINT), json!({ "rootUri": null }));
    let folders = json!([{ "uri": uri(&sandbox.path("")), "name": "maps" }]);
    for (added, removed, is_reported) in
        [(&folders, &json!([]), true), (&json!([]), &folders, false)]
    {
        let event = json!({ "event": { "added": added, "removed": removed } });
        editor.tell("workspace/didChangeWorkspaceFolders", event);
        assert_eq!(editor.diagnostics(&uri(&sandbox.path("map.scx"))) != json!([]), is_reported);
    }
}

#[test]
fn a_configuration_has_its_errors_at_their_lines_saved_or_not() {
    let sandbox = Sandbox::with_map(too_large());
    sandbox.write("strlint.toml", "\n\nbudgte = 1");
    let (mut editor, config) = (start(&sandbox, "en"), uri(&sandbox.path("strlint.toml")));
    let place = |all: Value| (all[0]["code"].clone(), all[0]["range"]["start"]["line"].clone());
    assert_eq!(place(editor.diagnostics(&config)), (json!("bad-config"), json!(2)));

    editor.open(&config, "");
    assert_eq!(place(editor.change(&config, "[rules]\nnear-limit = 'loud'")).1, 1);
    assert_eq!(editor.change(&config, "budget = 1"), json!([]));
    editor.tell("textDocument/didClose", json!({ "textDocument": { "uri": config } }));
    assert_eq!(place(editor.diagnostics(&config)).1, 2);

    sandbox.write("strlint.toml", "target = 'remastered'");
    assert_eq!(editor.diagnostics(&config), json!([]));
    let diagnostics = editor.diagnostics(&uri(&sandbox.path("map.scx")));
    assert!(!column(&diagnostics, "severity").as_array().unwrap().contains(&json!(1)));
}

#[test]
fn other_files_are_left_alone() {
    let sandbox = Sandbox::new();
    let mut editor = start(&sandbox, "en");
    let notes = uri(&sandbox.path("notes.txt"));
    for (uri, text) in
        [(&*notes, "1\t<\n# strlint text 1"), ("untitled:1", "# strlint text 1\n1\t<")]
    {
        editor.open(uri, text);
        let position = json!({ "position": { "line": 0, "character": 3 } });
        for what in ["hover", "completion", "documentSymbol", "semanticTokens/full"] {
            assert_eq!(editor.ask_about(uri, what, position.clone()), Value::Null);
        }
    }
    assert_eq!(editor.unread, [] as [Value; 0]);
}

#[test]
fn a_drive_letter_comes_back_as_it_was_sent() {
    let sandbox = Sandbox::new();
    let (mut editor, text) = (start(&sandbox, "en"), "file:///q%3A/%EB%A7%B5/a%20b.txt");
    editor.open(text, "# strlint text 1\n# map: ../a.scx");
    assert_eq!(editor.diagnostics(text)[0]["code"], "not-found");
    let map = editor.notification("strlint/budget", text)["map"].take();
    assert_eq!(map.as_str().unwrap().to_lowercase(), "file:///q:/a.scx");
}

#[test]
fn no_bad_message_ends_the_server() {
    let sandbox = Sandbox::new();
    let mut editor = start(&sandbox, "en");
    for bad in [
        &b"Content-Length: 5\r\n\r\n{oops"[..],
        b"Content-Length: 2\r\n\r\n\xFF\xFE",
        b"Content-Length: 2\r\n\r\n{}and more",
        b"Content-Length: 99999999999999\r\n\r\n{}",
        b"Content-Length: many\r\n\r\n[]",
        b"hello\n\n",
    ] {
        editor.send_raw(bad);
        assert_eq!(editor.ask("textDocument/hover", json!([1]))["error"]["code"], -32602);
    }
    editor.tell("textDocument/didOpen", json!({ "textDocument": 7 }));
    assert_eq!(editor.ask("textDocument/rename", json!({}))["error"]["code"], -32601);
    assert_eq!(editor.ask("shutdown", Value::Null)["error"], Value::Null);
    assert_eq!(editor.quit(), Some(0));
    assert_eq!(start(&sandbox, "en").quit(), Some(1));
}
