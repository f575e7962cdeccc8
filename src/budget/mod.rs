//! What the text costs, where the bytes go, and what could be saved.

mod breakdown;
mod compatibility;
mod conversion;
mod diff;
mod fit;
mod layout;
mod measure;
mod plan;
mod step;

pub use breakdown::{Category, TriggerCost};
pub use compatibility::RemasteredOnly;
pub use conversion::{Kept, convert};
pub use diff::Diff;
pub use fit::{Draft, Fit, FitLine, Placement};
pub use layout::Layout;
pub use measure::Budget;
pub use plan::Plan;
pub use step::{Saving, Step};
