//! What the page shows: a map that is being worked on, one of its strings, a draft, and two maps
//! that are compared.

mod comparison;
mod draft;
mod map;
mod rewritten;
mod string;

pub use self::comparison::comparison;
pub use self::draft::draft;
pub use self::map::{overview, whole};
pub use self::rewritten::Rewritten;
pub use self::string::string;
#[cfg(test)]
pub use self::{comparison::Comparison, draft::DraftView, map::MapView, string::StringView};
