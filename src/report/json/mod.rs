//! The JSON output. Its types are its own, so that the code behind them is free to change.

mod diff;
mod entry;
pub mod envelope;
mod fit;
mod fix;
mod map;
mod report;

pub use diff::{diff, diff_all};
pub use envelope::to_string;
pub use fit::fit;
pub use fix::{fix, import};
pub use report::{CLOSING, map, opening};
