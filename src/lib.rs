//! Measures the string table of a StarCraft map.

mod bytes;
mod chk;
mod error;
mod input;
mod lang;
mod limits;
mod mpq;
mod text;
