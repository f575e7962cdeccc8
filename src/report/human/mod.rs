//! The reports for a terminal, with a file for each command.

mod budget;
mod diff;
mod excerpt;
mod explain;
mod export;
mod find;
mod findings;
mod fit;
mod fix;
mod gauges;
mod lint;
mod page;
mod release;
mod style;

pub use diff::{diff, diff_all};
pub use explain::{rule_list, rule_page};
pub use export::{Exported, FileChange, carried, export_warnings, exported};
pub use find::find;
pub use fit::fit;
pub use fix::{fix, refused};
pub use gauges::{SHORT_GAUGE_CELLS, gauge};
pub use lint::{error, map, summary};
pub use page::{Align, Page};
pub use release::{built, built_error, what_to_do};
pub use style::{BOLD, DIM, paint};
