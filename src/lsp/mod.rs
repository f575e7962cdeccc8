//! The language server, which reports on a workspace's maps, its configuration and exported text.

mod budget_status;
mod event;
mod features;
mod launch;
mod open_text;
mod position;
mod problem;
mod protocol;
mod review;
mod server;
mod workspace;

pub use server::run;
