//! Measures the string table of a StarCraft map.

mod budget;
mod bytes;
mod chk;
mod error;
mod fix;
mod input;
mod lang;
mod limits;
mod mpq;
mod text;
