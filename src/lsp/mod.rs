//! The language server, which reports on a workspace's maps, its configuration and exported text.

mod budget_status;
mod codes;
mod event;
mod features;
mod findings;
mod highlights;
mod launch;
mod open_text;
mod overlay;
mod position;
mod problem;
mod protocol;
mod requests;
mod review;
mod server;
mod workspace;

pub use server::run;
