//! Each rule has a file here, and a folder under `rules/` at the top of the project. To add one:
//!
//! 1. Copy `broken_text.rs`. It declares `RULE`, a [`Definition`] with the rule's subject, its
//!    title and its `check`, which gives at most one [`Finding`] for a map.
//! 2. Add the file to the modules below, and to `rules!` with the rule's id.
//! 3. Copy `rules/broken-text/` to a folder that is named by that id. It has the default level, the
//!    pages that `strlint explain` prints, and recipes for maps that must and must not fire the rule.
//! 4. Run `SNAPSHOTS=overwrite cargo test`, without a filter. Read what it changed: the rule's
//!    snapshot, `docs/rules.md` and `docs/schemas/config.json`.
//!
//! | For a rule that | See |
//! |---|---|
//! | Judges each string | `broken_text.rs` |
//! | Judges a maker's edits | `changed_numbers.rs` |
//! | Offers a quick fix | `decomposed_hangul.rs` |
//! | Judges the whole map | `eud_payload.rs` |
//! | Leads to a next step, by a [`Remedy`] | `stat_txt_overflow.rs` |
//! | Judges each release | `needless_strx.rs` |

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

use super::context::Context;
use super::rule::{Definition, Registered, SpeaksOf};
use super::{Finding, Mark, Remedy, Subject};
use crate::input::InputKind;

/// Declares [`Rule`], and three lists that have the rules in the order of its variants.
macro_rules! rules {
    ($($name:ident in $file:ident = $id:literal,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum Rule {
            $($name,)*
        }

        pub const ALL: &[Rule] = &[$(Rule::$name),*];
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
    IncompleteScenario in incomplete_scenario = "incomplete-scenario",
    WrappedOffsets in wrapped_offsets = "wrapped-offsets",
    StatTxtOverflow in stat_txt_overflow = "stat-txt-overflow",
    StrOverflow in str_overflow = "str-overflow",
    ReleaseRefused in release_refused = "release-refused",
    RemasteredOnly in remastered_only = "remastered-only",
    NearLimit in near_limit = "near-limit",
    Utf8Overflow in utf8_overflow = "utf8-overflow",
    ReleaseConflicts in release_conflicts = "release-conflicts",
    BadEscape in bad_escape = "bad-escape",
    StaysUtf8 in stays_utf8 = "stays-utf8",
    BrokenText in broken_text = "broken-text",
    AmbiguousEncoding in ambiguous_encoding = "ambiguous-encoding",
    DecomposedHangul in decomposed_hangul = "decomposed-hangul",
    NotInCp949 in not_in_cp949 = "not-in-cp949",
    DanglingString in dangling_string = "dangling-string",
    ForeignCodepage in foreign_codepage = "foreign-codepage",
    ShownAsKorean in shown_as_korean = "shown-as-korean",
    StrxVersion in strx_version = "strx-version",
    CutInGame in cut_in_game = "cut-in-game",
    ChangedCodes in changed_codes = "changed-codes",
    ChangedNumbers in changed_numbers = "changed-numbers",
    WrongParticle in wrong_particle = "wrong-particle",
    UnevenTwins in uneven_twins = "uneven-twins",
    MissingSound in missing_sound = "missing-sound",
    MixedEncoding in mixed_encoding = "mixed-encoding",
    NeedlessStrx in needless_strx = "needless-strx",
    EudPayload in eud_payload = "eud-payload",
    SimilarStrings in similar_strings = "similar-strings",
    UnusedStrings in unused_strings = "unused-strings",
    DuplicateStrings in duplicate_strings = "duplicate-strings",
    EditorOnlyStrings in editor_only_strings = "editor-only-strings",
}
