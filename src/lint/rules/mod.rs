//! Each rule has its file here, its line in each of the two lists below, and its folder under `rules/`.

mod ambiguous_encoding;
mod bad_escape;
mod broken_text;
mod changed_codes;
mod changed_numbers;
mod cut_in_game;
mod dangling_string;
mod decomposed_hangul;
mod duplicate_strings;
mod editor_only_strings;
mod eud_payload;
mod foreign_codepage;
mod incomplete_scenario;
mod missing_sound;
mod mixed_encoding;
mod near_limit;
mod needless_strx;
mod not_in_cp949;
mod release_conflicts;
mod release_refused;
mod remastered_only;
mod shown_as_korean;
mod similar_strings;
mod stat_txt_overflow;
mod stays_utf8;
mod str_overflow;
mod strx_version;
mod uneven_twins;
mod unused_strings;
mod utf8_overflow;
mod wrapped_offsets;
mod wrong_particle;

use std::sync::LazyLock;

use super::rule::{Context, Definition, Registered};
use super::{Advice, Finding, Mark, Subject};
use crate::input::Kind;

macro_rules! rules {
    ($($file:ident = $id:literal,)*) => {
        pub const IDS: &[&str] = &[$($id),*];

        pub static RULES: [Registered; IDS.len()] = [$(Registered {
            definition: $file::RULE,
            defaults: LazyLock::new(|| {
                toml::from_str(include_str!(concat!("../../../rules/", $id, "/rule.toml")))
                    .expect("the tests read every rule.toml")
            }),
            pages: [
                include_str!(concat!("../../../rules/", $id, "/en.md")),
                include_str!(concat!("../../../rules/", $id, "/ko.md")),
            ],
        }),*];
    };
}

// Findings of one severity are reported in this order.
rules! {
    incomplete_scenario = "incomplete-scenario",
    wrapped_offsets = "wrapped-offsets",
    stat_txt_overflow = "stat-txt-overflow",
    str_overflow = "str-overflow",
    release_refused = "release-refused",
    remastered_only = "remastered-only",
    near_limit = "near-limit",
    utf8_overflow = "utf8-overflow",
    release_conflicts = "release-conflicts",
    bad_escape = "bad-escape",
    stays_utf8 = "stays-utf8",
    broken_text = "broken-text",
    ambiguous_encoding = "ambiguous-encoding",
    decomposed_hangul = "decomposed-hangul",
    not_in_cp949 = "not-in-cp949",
    dangling_string = "dangling-string",
    foreign_codepage = "foreign-codepage",
    shown_as_korean = "shown-as-korean",
    strx_version = "strx-version",
    cut_in_game = "cut-in-game",
    changed_codes = "changed-codes",
    changed_numbers = "changed-numbers",
    wrong_particle = "wrong-particle",
    uneven_twins = "uneven-twins",
    missing_sound = "missing-sound",
    mixed_encoding = "mixed-encoding",
    needless_strx = "needless-strx",
    eud_payload = "eud-payload",
    similar_strings = "similar-strings",
    unused_strings = "unused-strings",
    duplicate_strings = "duplicate-strings",
    editor_only_strings = "editor-only-strings",
}
