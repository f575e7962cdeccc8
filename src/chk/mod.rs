//! The scenario (`scenario.chk`): its sections, its string table and every use of a string.

mod fixed;
mod scenario;
mod sections;
mod table;
mod triggers;
mod uses;
mod wrapped;

pub use scenario::{Obstacle, Scenario};
pub use sections::HEADER_BYTES;
pub use table::{STR_LIMIT, Table, TableKind};
pub use triggers::List;
pub use uses::{Use, UseKind, UseKinds};
