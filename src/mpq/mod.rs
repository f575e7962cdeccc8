//! MPQ version 1 archives are read as the game reads them. Protectors fill every field that the
//! game ignores with junk, so a check that the game does not make would refuse a playable map.

mod archive;
mod compression;
mod crypt;
pub mod dcl;
mod huffman;
mod inventory;
mod member;
mod rewrite;
#[cfg(test)]
mod tests;

pub use archive::{Archive, Names};
pub use compression::Method;
pub use inventory::Inventory;
