//! Reports turn results into text.

mod built;
pub mod command;
mod fix_run;
mod found;
pub mod html;
pub mod human;
pub mod json;
pub mod markdown;
pub mod prose;
pub mod render;
mod sarif;
mod view;
pub mod words;

pub use built::{Built, Delivery};
pub use command::Paths;
pub use fix_run::FixRun;
pub use found::Found;
pub use prose::{Help, Way};
pub use view::{Change, Checked, Compared, Format, Summary, Versions, View};
