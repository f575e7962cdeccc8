//! The hash by which a file remembers a text, or a whole table.

use std::fmt;

use md5::{Digest, Md5};
use serde::{Deserialize, Serialize};

/// The first six bytes of an MD5 digest.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Deserialize, Serialize,
)]
pub struct Hash(pub(super) u64);

impl Hash {
    pub fn of(bytes: impl AsRef<[u8]>) -> Self {
        let mut number = [0; 8];
        number[2..].copy_from_slice(&Md5::digest(bytes)[..6]);
        Self(u64::from_be_bytes(number))
    }

    pub fn parse(hex: &str) -> Option<Self> {
        u64::from_str_radix(hex, 16).ok().map(Self)
    }
}

impl fmt::Display for Hash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:012x}", self.0)
    }
}
