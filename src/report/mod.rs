//! Reports turn results into text.

mod built;
pub mod command;
mod fix_run;
mod found;
mod help;
pub mod html;
pub mod human;
pub mod json;
pub mod markdown;
pub mod next_step;
pub mod prose;
mod ranking;
pub mod render;
mod sarif;
mod view;
pub mod words;

pub use built::{Built, Delivery};
pub use fix_run::FixRun;
pub use found::Found;
pub use help::{Help, Way};
pub use ranking::Ranking;
pub use view::{Checked, Compared, Format, SizeChange, Summary, Versions, View};
