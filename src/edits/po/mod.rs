//! gettext's PO format, which Poedit, Weblate and Crowdin open. `msgid` is the original and `msgstr`
//! the new text, both in the notation, and the anchor is a comment.

mod catalog;
mod grammar;
mod read;
mod tokens;
mod write;

pub use catalog::Message;
pub use grammar::messages;
pub use read::{is_po, read};
pub use write::write;

/// The header field that names the exported save.
const TABLE: &str = "X-Strlint-Table";
const SCOPE: &str = "X-Strlint-Scope";
/// An empty `msgid` is the header's, so a row whose original is unknown has this one.
const UNKNOWN_ORIGINAL: &str = "?";
