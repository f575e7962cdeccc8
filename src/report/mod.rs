//! Reports turn results into text.

mod built;
mod checked;
pub mod command;
mod fix_run;
mod found;
pub mod github;
mod help;
pub mod html;
pub mod human;
pub mod json;
pub mod markdown;
pub mod next_step;
mod one_line;
pub mod prose;
mod ranking;
pub mod render;
mod room;
mod sarif;
mod versions;
mod view;
pub mod words;

pub use built::{Built, Delivery};
pub use checked::{Checked, SizeChange, Summary};
pub use fix_run::FixRun;
pub use found::Found;
pub use help::{Help, Way};
pub use ranking::Ranking;
pub use room::RoomAndSize;
pub use versions::{Compared, Versions};
pub use view::{Format, View};
