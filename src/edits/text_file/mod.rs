//! The text format: a header, and then one `id`, tab, text line for each string, under a comment
//! that ends in its anchor.

mod garbling;
mod header;
mod line;
mod mend;
mod originals;
mod read;
mod write;

pub use header::{codepage, has_header, line_of, map};
pub use line::Line;
pub use mend::{Mend, locate};
pub use read::read;
pub use write::spell;
pub(super) use write::write;

/// The version is raised only with a migration. Version 1 had no anchors.
const VERSION: u32 = 2;
pub const FORMAT: &str = "strlint text";
const MAP: &str = "map:";
const TABLE: &str = "table:";
const CODEPAGE: &str = "codepage:";
const ENCODING: &str = "encoding:";
/// No Windows code page has this character, so it shows any damage to the file's encoding.
const ENCODING_MARK: &str = "✓ UTF-8";
/// This comment gives the text that the edit for review below it was made for.
const THEN: &str = "then:";
const NOTE: &str = "note:";
/// The character behind the `#` of a line that is marked for review.
const REVIEW: char = '?';
const SCOPE: &str = "strlint scope:";
const ORIGINALS: &str = "originals:";

messages! {
    how_to_edit:
        "Change the text behind a number and its tab. <04> is a colour, \\r\\n a line break, <20> a last space.",
        "번호와 탭 뒤의 텍스트만 고치세요. <04>는 색상 코드, \\r\\n은 줄바꿈, <20>은 줄 끝의 공백입니다.";
    new_mark: "[new] ", "[새 스트링] ";
    how_to_review:
        "REVIEW: your text behind #? is not applied. To use it, copy it into the string's own line, and delete the #? line.",
        "검토 필요: #? 줄의 텍스트는 맵에 넣지 않습니다. 쓰려면 해당 스트링의 줄에 옮겨 적고 #? 줄은 지우세요.";
    keep_originals:
        "strlint keeps the original text here, to show it if the map changes. Leave it as it is.",
        "맵이 바뀌었을 때 보여 줄 원문을 strlint가 보관하는 곳입니다. 그대로 두세요.";
}
