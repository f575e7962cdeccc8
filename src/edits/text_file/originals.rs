//! An edit takes the place of its original, which a conflict must still show. So the file's last
//! line holds the originals, packed to be out of the maker's way and safe from a search and replace.

use std::collections::HashMap;
use std::io::{Read, Write};

use base64::Engine;
use base64::engine::general_purpose::STANDARD as BASE64;
use flate2::read::DeflateDecoder;
use flate2::write::DeflateEncoder;

use super::{ORIGINALS, header};
use crate::edits::Hash;
use crate::limits::Limit;

pub fn pack(texts: &[&str]) -> String {
    let mut encoder = DeflateEncoder::new(Vec::new(), flate2::Compression::default());
    // Writing to memory cannot fail.
    let _ = encoder.write_all(texts.join("\0").as_bytes());
    BASE64.encode(encoder.finish().unwrap_or_default())
}

/// The originals serve only to be shown, so what cannot be read is passed over.
pub fn unpack(file: &str) -> HashMap<Hash, String> {
    let most_bytes = char::MAX_LEN_UTF8 * Limit::Text.max();
    let mut bytes = Vec::new();
    for value in header::values(file, ORIGINALS) {
        let Ok(packed) = BASE64.decode(value) else { continue };
        let room = most_bytes.saturating_sub(bytes.len()) as u64;
        let _ = DeflateDecoder::new(packed.as_slice()).take(room).read_to_end(&mut bytes);
        bytes.push(0);
    }
    let all = String::from_utf8_lossy(&bytes);
    all.split('\0').take(Limit::Rows.max()).map(|text| (Hash::of(text), text.to_owned())).collect()
}
