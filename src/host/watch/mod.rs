//! A watch looks at the disk again and again, and catches up with whatever it finds there. The
//! system's events only make it look sooner, so nothing depends on which of them arrive.

mod map;
mod watcher;

pub use map::{WatchResult, WatchedMap};
pub use watcher::{Round, Watcher, cannot_watch};
