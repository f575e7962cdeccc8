//! What the language server says of a map, a configuration and an exported text. `cli::lsp`
//! brings the files and talks to the editor.

mod board;
pub mod colours;
pub mod completion;
pub mod files;
mod findings;
mod folder;
mod gauge;
pub mod hints;
pub mod hover;
mod judged;
mod open_text;
mod position;
mod problem;
mod requests;
mod review;
mod server;
mod setup;
mod slips;
pub mod symbols;
mod transport;
mod uri;
mod words;

pub use gauge::Gauge;
pub use review::Review;
pub use server::run;
