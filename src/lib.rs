//! Measures the string table of a StarCraft map.

mod bytes;
mod error;
mod lang;
mod limits;
mod mpq;
