//! The rules judge a measured map, and give findings. `rules/mod.rs` says how to add one.

mod context;
mod editor_save;
mod finding;
mod order;
mod read;
mod report;
mod room;
mod rule;
mod rules;
mod settings;

pub use finding::{Diagnostic, Finding, Goal, Mark, QuickFix, Remedy, Severity};
pub use order::{Measured, Order, Recipe, Refusal, ReleaseIndex, ReleaseSummary, Standing};
pub use read::{check, check_file};
pub use report::{AppliedEdit, Report, StuckText};
pub use room::Fullness;
pub use rule::Subject;
pub use rules::Rule;
pub use settings::{Acceptance, Level, Settings, Target};
