//! MPQ version 1 archives are read as the game reads them. Protectors fill every field that the
//! game ignores with junk, so a check that the game does not make would refuse a playable map.

mod archive;
mod attributes;
mod compression;
mod crypt;
pub mod dcl;
mod header;
mod huffman;
mod huffman_weights;
mod inventory;
mod member;
mod old_member;
mod rewrite;
mod tables;
#[cfg(test)]
mod tests;

pub use archive::{Archive, Names};
pub use compression::Method;
pub use header::MAGIC;
pub use inventory::Inventory;
