//! Reports for a terminal of 80 columns. Terminals disagree on the width of many Korean symbols,
//! so a map's own text always stands in a table's last column.

mod budget;
mod diff;
mod excerpt;
mod explain;
mod export;
mod findings;
mod fit;
mod fix;
mod lint;
pub mod page;
mod savings;
mod strings;
pub mod verdict;

pub use diff::{diff, diff_all};
pub use explain::{rule_list, rule_page};
pub use export::{export_warnings, exported};
pub use fit::fit;
pub use fix::fix;
pub use lint::{error, map, summary};
