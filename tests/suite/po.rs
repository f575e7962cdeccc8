//! PO files as gettext, Poedit, Weblate and polib write them.

use std::collections::BTreeMap;

use proptest::prelude::*;
use strlint::edits::po;

use crate::builder::{Charset, Map};
use crate::reader;
use crate::sandbox::{Run, Sandbox, seeded};

const HEADER: &str = "msgid \"\"\nmsgstr \"Content-Type: text/plain; charset=UTF-8\\n\"\n\n";

impl Sandbox {
    fn text(&self, name: &str) -> String {
        String::from_utf8(self.read(name)).unwrap()
    }

    fn exported_po(&self, flags: &str) -> String {
        self.run(&format!("export map.scx -o out.po --force {flags}")).exits(0);
        self.text("out.po")
    }

    fn import_po(&self, file: impl AsRef<[u8]>) -> Run {
        self.write("in.po", file);
        self.run("import map.scx in.po -o new.chk --force")
    }

    #[track_caller]
    fn messages_after(&self, file: impl AsRef<[u8]>) -> Vec<String> {
        self.import_po(file).exits(0);
        reader::messages(&self.read("new.chk"))
    }
}

fn saying(messages: &[&str]) -> Sandbox {
    Sandbox::with_map(Map::saying(messages).chk())
}

fn translate(po: &str, original: &str, new: &str) -> String {
    let entry = format!("msgid \"{original}\"\nmsgstr \"");
    assert!(po.contains(&entry), "{po}");
    po.replacen(&entry, &format!("{entry}{new}"), 1)
}

#[test]
fn every_spelling_of_an_entry_is_read() {
    let sandbox = saying(&["Gate"]);
    for entry in [
        r#"msgid "Gate" msgstr "\353\254\270""#,
        r#"msgid "" "Ga""te" msgstr "\xeb\xac" "\xb8" # done"#,
        "msgid\n\"Gate\"\nmsgstr \"\\\n문\"",
        "#| msgid \"Door\"\nmsgid \"Gate\"\nmsgstr \"문\"\n#, fuzzy\n#~| msgid \"a\"\n#~ msgid \"b\"\n#~ msgstr \"c\"",
        "msgid \"one\"\nmsgid_plural \"many\"\nmsgstr[0] \"\"\nmsgstr[1] \"\"\nmsgid \"Gate\"\nmsgstr \"문\"",
    ] {
        assert_eq!(sandbox.messages_after(format!("{HEADER}{entry}")), ["문"], "{entry}");
    }
    let legacy = format!("{}msgid \"Gate\"\nmsgstr \"문\"", HEADER.replace("UTF-8", "CP949"));
    assert_eq!(sandbox.messages_after(Charset::Cp949.encode(&legacy)), ["문"]);
    for flags in ["#= fuzzy", "#, no-wrap,fuzzy"] {
        let fuzzy = format!("{HEADER}{flags}\nmsgid \"Gate\"\nmsgstr \"문\"");
        assert_eq!(sandbox.messages_after(fuzzy), ["Gate"]);
    }
}

#[test]
fn each_fault_is_named_with_its_line() {
    let sandbox = saying(&["Gate"]);
    let fenced = format!("```po\n{HEADER}msgid \"Gate\"\nmsgstr \"문\"\n```\n");
    sandbox
        .import_po(fenced)
        .exits(2)
        .says("line 1: This line is no")
        .says("line 7: This line is no");
    for (entry, words) in [
        ("msgid \"Gate\"\nmsgstr \"\\<04>\"", "line 5: It has a backslash"),
        ("msgid \"Gate\"\nmsgstr \"\\353\"", "line 5: Its escapes"),
        ("msgid \"Gate\"\n\nmsgid \"Door\"\nmsgstr \"\"", "line 4: This entry is not whole"),
        ("msgstr \"문\"", "line 4: This entry is not whole"),
    ] {
        sandbox.import_po(format!("{HEADER}{entry}")).exits(2).says(words);
    }
    let typed_over = sandbox.exported_po("").replace("msgid \"Gate\"", "msgid \"문\"");
    sandbox.import_po(typed_over).exits(2).says("The msgid was typed over");
}

#[test]
fn an_anchor_survives_being_wrapped() {
    let sandbox = saying(&["Ask", "Yes", "Tell", "Yes"]);
    let po = translate(&sandbox.exported_po(""), "Yes", "예");
    let rewrap = |line: &str| match line {
        _ if line.starts_with("#. @") => line.replace('-', "-\n#. "),
        _ if line.starts_with("msgctxt") => String::new(),
        _ => line.to_owned(),
    };
    let wrapped = String::from_iter(po.split_inclusive('\n').map(rewrap));
    assert_eq!(sandbox.messages_after(wrapped), ["Ask", "예", "Tell", "Yes"]);
}

#[test]
fn carrying_keeps_the_header_and_obsolete_entries_and_shows_the_earlier_original() {
    let sandbox = saying(&["Hello", "The gate is shut"]);
    let po = translate(&sandbox.exported_po(""), "The gate is shut", "문이 닫혔다");
    let obsolete = "# keep\n#~ msgid \"Zebra\"\n#~ msgstr \"얼룩말\"\n";
    sandbox.write("ko.po", format!("{}\n{obsolete}", po.replace("Language: ", "Language: ko")));
    sandbox.write("map.scx", Map::saying(&["Hello", "The gate is open"]).chk());
    let carried = sandbox.exported_po("--from ko.po");
    let review =
        "#: trigger:1\n#, fuzzy\n#| msgid \"The gate is shut\"\nmsgid \"The gate is open\"";
    for part in ["\"Language: ko\\n\"", obsolete, review] {
        assert_eq!(carried.matches(part).count(), 1, "{part} in {carried}");
    }
    sandbox.write("ko.po", &carried);
    assert_eq!(sandbox.exported_po("--from ko.po"), carried);

    let of_first_release =
        carried.replace("#| msgid \"The gate is shut\"", "#. then: The gate is shut");
    sandbox.write("ko.po", of_first_release);
    assert_eq!(sandbox.exported_po("--from ko.po"), carried);

    sandbox.write("map.scx", Map::saying(&["Zebra"]).chk());
    let revived = sandbox.exported_po("--from ko.po");
    assert!(revived.contains("\nmsgid \"Zebra\"\nmsgstr \"얼룩말\"") && !revived.contains("#~"));
}

#[test]
fn a_suggestion_waits_for_review_in_every_format() {
    let sandbox = saying(&["Level 1 cleared", "Level 2 cleared", "Level up"]);
    sandbox.write("ko.po", translate(&sandbox.exported_po(""), "Level 1 cleared", "1단계 통과"));
    for file in ["next.txt", "next.xlsx", "next.po"] {
        sandbox
            .run(&format!("export map.scx --from ko.po -o {file}"))
            .exits(0)
            .says("To review: 1");
        let po = sandbox.exported_po(&format!("--from {file}"));
        assert_eq!(sandbox.messages_after(&po), ["1단계 통과", "Level 2 cleared", "Level up"]);
        let accepted = sandbox.messages_after(po.replace("#, fuzzy\n", ""));
        assert_eq!(accepted, ["1단계 통과", "2단계 통과", "Level up"]);
    }
}

/// What a compiled catalog holds: each context and id, joined by EOT, with its translation.
type Compiled = BTreeMap<String, String>;

fn as_strlint_reads(file: &[u8]) -> Compiled {
    let messages =
        po::messages(file).unwrap_or_else(|_| panic!("{}", String::from_utf8_lossy(file)));
    let is_compiled = |it: &po::Message| {
        !(it.is_header() || it.is_fuzzy() || it.is_obsolete || it.translation.is_empty())
    };
    let key = |it: &po::Message| {
        it.context.as_ref().map_or(it.id.clone(), |context| format!("{context}\x04{}", it.id))
    };
    messages.into_iter().filter(is_compiled).map(|it| (key(&it), it.translation)).collect()
}

/// Reads a `.mo` file, of whose plural forms only the first counts.
fn as_msgfmt_read(mo: &[u8], charset: &'static encoding_rs::Encoding) -> Compiled {
    let word = |at: usize| u32::from_ne_bytes(mo[at..at + 4].try_into().unwrap()) as usize;
    let string = |at: usize| {
        let bytes = mo[word(at + 4)..].split(|&byte| byte == 0).next().unwrap();
        charset.decode_without_bom_handling(bytes).0.into_owned()
    };
    let pairs =
        (0..word(8)).map(|index| (string(word(12) + 8 * index), string(word(16) + 8 * index)));
    pairs.filter(|(id, _)| !id.is_empty()).collect()
}

/// An entry's text ends in its number, since gettext takes each id only once.
fn catalogs() -> impl Strategy<Value = String> {
    let text = r##"(\\[ntr"\\abfv]|\\101|\\x7e |\\353\\254\\270|" "|"\n"|\\\n|[a-f0-9 <>#~|,-]|[가똠방햏]){0,40}"##;
    let head = prop::sample::select(vec![
        "",
        "#, fuzzy\n",
        "#, fuzzy\n#| msgctxt \"c\"\n#| msgid \"\"\n#| \"old\"\n",
        "# 메모 \"\n#. a-b\n#: trigger:1\n#, no-wrap\n",
    ]);
    let entry = (head, prop::option::of(text), text, text, 0..6_u8);
    prop::collection::vec(entry, 1..12).prop_map(|entries| {
        let spell = |(number, (head, context, id, new, kind)): (
            usize,
            (&str, Option<String>, String, String, u8),
        )| {
            let context = context.map(|it| format!("msgctxt \"{it}\"\n")).unwrap_or_default();
            let id = format!("{context}msgid \"<{id}>{number}\"\n");
            match kind {
                0 => format!(
                    "{head}{id}msgid_plural \"s\"\nmsgstr[0] \"<{new}>\"\nmsgstr[1] \"x\"\n"
                ),
                1 => format!(
                    "{}#~ msgid \"{number}\"\n#~ msgstr \"\"\n#~ \"x\"\n",
                    head.replace("#|", "#~|")
                ),
                2 => format!("{head}{id}msgstr \"\"\n"),
                _ => format!("{head}{id}msgstr\t\"<{new}>\"\n"),
            }
        };
        HEADER.to_owned() + &String::from_iter(entries.into_iter().enumerate().map(spell))
    })
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 48, max_shrink_iters: 200, ..seeded() })]

    #[test]
    #[ignore = "needs gettext"]
    fn a_catalog_is_read_as_gettext_reads_it(catalog in catalogs()) {
        let sandbox = Sandbox::new();
        let tool = |command: &str| {
            let mut words = command.split_whitespace();
            let output = sandbox.command(words.next().unwrap()).args(words).output().unwrap();
assert!(output.status.success(), "{command}: {}", String::from_utf8_lossy(&output.stderr));
        };
        sandbox.write("made.po", &catalog);
let legacy = catalog.replace("UTF-8", "CP949").replace(r"\353\254\270", r"\271\256");
sandbox.write("legacy.po", Charset::Cp949.encode(&legacy));
        tool("msgfmt made.po -o made.mo");
        let expected = as_msgfmt_read(&sandbox.read("made.mo"), encoding_rs::UTF_8);
        prop_assert_eq!(&as_strlint_reads(catalog.as_bytes()), &expected);
        prop_assert_eq!(&as_strlint_reads(catalog.replace('\n', "\r\n").as_bytes()), &expected);
        for command in [
            "msgunfmt made.mo",
            "msgunfmt --escape --indent made.mo",
            "msgcat --width=20 made.po",
            "msgcat --no-wrap --sort-output made.po",
            "msgcat --escape --strict --width=20 made.po",
"msgcat --indent legacy.po",
"msgcat --escape --width=20 legacy.po",
            "msgattrib --set-fuzzy --previous --only-fuzzy made.po",
        ] {
            tool(&format!("{command} --force-po -o spelled.po"));
            tool("msgfmt spelled.po -o spelled.mo");
            let charset = if command.contains("legacy") { encoding_rs::EUC_KR } else { encoding_rs::UTF_8 };
            let compiled = std::fs::read(sandbox.path("spelled.mo")).map(|mo| as_msgfmt_read(&mo, charset));
            prop_assert_eq!(as_strlint_reads(&sandbox.read("spelled.po")), compiled.unwrap_or_default(), "{}", command);
            let _ = std::fs::remove_file(sandbox.path("spelled.mo"));
        }
        let written = po::messages(catalog.as_bytes()).ok().unwrap();
        sandbox.write("ours.po", String::from_iter(written.iter().map(|it| format!("{it}\n"))));
        tool("msgfmt ours.po -o ours.mo");
        prop_assert_eq!(as_msgfmt_read(&sandbox.read("ours.mo"), encoding_rs::UTF_8), expected);
    }
}
