//! The language server, which reports on a workspace's maps, its configuration and exported text.

mod features;
mod gauge;
mod open_text;
mod position;
mod problem;
mod protocol;
mod review;
mod server;
mod workspace;

pub use gauge::Gauge;
pub use review::Review;
pub use server::run;
