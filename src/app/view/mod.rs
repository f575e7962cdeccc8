//! What the page shows: a map that is being worked on, one of its strings, a draft, and two maps
//! that are compared.

pub(super) mod comparison;
pub(super) mod draft;
pub(super) mod map;
mod rewritten;
pub(super) mod string;

pub use self::comparison::comparison;
pub use self::draft::draft;
pub use self::map::{overview, whole};
pub use self::rewritten::Rewritten;
pub use self::string::string;
