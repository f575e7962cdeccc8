//! The language server, which reports on a workspace's maps, its configuration and exported text.

pub mod colours;
pub mod completion;
mod findings;
mod gauge;
pub mod hints;
pub mod hover;
mod judged;
mod open_text;
mod position;
mod problem;
mod protocol;
mod review;
mod server;
mod slips;
pub mod symbols;
mod words;
mod workspace;

pub use gauge::Gauge;
pub use review::Review;
pub use server::run;
