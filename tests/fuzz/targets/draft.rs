//! Any bytes as a draft. It costs what a second reading of `docs/commands.md` makes it cost.

#![no_main]

use std::collections::HashSet;
use std::sync::LazyLock;

use regex::{Captures, Regex};
use strlint::budget::{Draft, Fit};
use strlint::lint::{Report, Settings};
use strlint::text::Encoding;

/// A title, one free slot, and the sections without which a scenario is incomplete.
const SCENARIO: [&[u8]; 3] = [
    b"STR \x09\0\0\0\x02\0\x07\0\x06\0\0a\0",
    b"SPRP\x04\0\0\0\x01\0\0\0",
    b"FORC\x14\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0",
];
const TITLE: &str = "a";
const FREE_SLOTS: usize = 1;
const LEFT: i64 = 65_535 - 9;

static MAPS: LazyLock<[(Encoding, Report); 2]> = LazyLock::new(|| {
    [Encoding::Utf8, Encoding::Cp949].map(|encoding| {
        let settings = Settings { encoding, ..Settings::default() };
        (encoding, strlint::lint::check("map.chk", &SCENARIO.concat(), &settings).unwrap())
    })
});

libfuzzer_sys::fuzz_target!(|draft: &[u8]| {
    let new_lines = new_lines(draft);
    let draft = Draft::parse("", draft).ok().map(|draft| [draft]);
    for (encoding, map) in &*MAPS {
        let expected = new_lines.as_ref().map(|lines| LEFT - cost(lines, *encoding) as i64);
        let left = draft
            .as_ref()
            .map(|it| Fit::new(&map.budget, map.budget.encoding, map.limit(), it).size.left());
        assert_eq!(left, expected, "in {encoding:?}");
    }
});

/// `None` if the draft must be refused.
fn new_lines(draft: &[u8]) -> Option<HashSet<String>> {
    let typed = decode(draft)?;
    let lines = typed.split(['\r', '\n']).filter(|line| !line.trim().is_empty());
    let lines: HashSet<_> = lines.map(unescape).filter(|line| line != TITLE).collect();
    lines.iter().all(|line| !line.contains('\0')).then_some(lines)
}

fn decode(draft: &[u8]) -> Option<String> {
    let utf16 = |bytes: &[u8], unit: fn([u8; 2]) -> u16| {
        let (pairs, []) = bytes.as_chunks() else { return None };
        char::decode_utf16(pairs.iter().copied().map(unit)).map(Result::ok).collect()
    };
    match draft {
        [0xFF, 0xFE, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xFE, 0xFF, rest @ ..] => utf16(rest, u16::from_be_bytes),
        [0xEF, 0xBB, 0xBF, rest @ ..] | rest => String::from_utf8(rest.to_vec()).ok(),
    }
}

fn unescape(line: &str) -> String {
    static ESCAPE: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"\\[nrt\\<>]|<([0-7][[:xdigit:]])>|<U\+([[:xdigit:]]{4})>").unwrap()
    });
    let replace = |escape: &Captures| {
        let code =
            |group| char::from_u32(u32::from_str_radix(escape.get(group)?.as_str(), 16).ok()?);
        match &escape[0] {
            r"\n" => "\n".to_owned(),
            r"\r" => "\r".to_owned(),
            r"\t" => "\t".to_owned(),
            typed => match code(1).or(code(2).filter(has_wide_code)) {
                Some(character) => character.to_string(),
                None => typed.strip_prefix('\\').unwrap_or(typed).to_owned(),
            },
        }
    };
    ESCAPE.replace_all(line, replace).into_owned()
}

fn has_wide_code(character: &char) -> bool {
    matches!(
        u32::from(*character),
        0x80..=0xA0 | 0x1680 | 0x2000..=0x200A | 0x2028..=0x202F | 0x205F | 0x2066..=0x2069
            | 0x3000 | 0xFFFE | 0xFFFF
    )
}

fn cost(lines: &HashSet<String>, encoding: Encoding) -> usize {
    let len = |line: &String| match encoding_rs::EUC_KR.encode(line) {
        (cp949, _, false) if encoding == Encoding::Cp949 => cp949.len(),
        _ => line.len(),
    };
    let new_slots = lines.len().saturating_sub(FREE_SLOTS);
    lines.iter().map(|line| len(line) + 1).sum::<usize>() + 2 * new_slots
}
