//! The reader is tested on archives from the suite's builder.

#[allow(dead_code, reason = "these tests use only a part of the suite's builder")]
#[path = "../../tests/builder/archive.rs"]
mod builder;
#[path = "../../tests/builder/huffman.rs"]
mod huffman;

use self::builder::{Member, Packing, SCENARIO};
use super::{Archive, Inventory, Method};
use crate::bytes::ByteSource;
use crate::error::Result;

/// The builder's archives need no more of its sections.
mod sections {
    pub fn put(bytes: &mut [u8], at: usize, new: &[u8]) {
        bytes[at..at + new.len()].copy_from_slice(new);
    }
}

fn inventory<T>(file: &[u8], ask: impl Fn(Inventory) -> T) -> Result<T> {
    Inventory::of(Archive::find(&file).unwrap()?).map(ask)
}

fn scenario(file: &[u8]) -> Result<Vec<u8>> {
    let mut member = Archive::find(&file).unwrap()?.scenario()?;
    member.read(0..member.len())
}

/// Unpacks a sector of 512 bytes that is stored so.
fn of_sector(stored: Vec<u8>) -> Result<Vec<u8>> {
    scenario(&builder::Archive::of_sectors(&[stored], 0).bytes())
}

#[test]
fn methods_are_seen_behind_encryption_and_behind_a_sector_that_is_not_compressed() {
    let noise = (0..1024_u32).flat_map(|at| crc32fast::hash(&at.to_le_bytes()).to_le_bytes());
    let content: Vec<_> = [2].into_iter().chain(noise).chain([0; 9000]).collect();
    for (packing, methods) in [
        (Packing::Stored, &[][..]),
        (Packing::Imploded, &[]),
        (Packing::Pkware, &[Method::Pkware]),
        (Packing::Zlib, &[Method::Zlib]),
        (Packing::Methods(0x12), &[Method::Bzip2, Method::Zlib]),
    ] {
        for is_encrypted in [false, true] {
            let member = Member { packing, is_encrypted, ..Member::new(SCENARIO, content.clone()) };
            let sound = Member { packing: Packing::Zlib, ..Member::new("a.wav", [0; 900]) };
            let file = builder::Archive::holding([sound, member]).bytes();
            let seen = Archive::find(&file.as_slice()).unwrap().unwrap().scenario_methods();
            assert_eq!(seen, methods, "{packing:?}");
        }
    }
}

/// `tests/stormlib/make-vectors.sh` says what they hold.
#[test]
fn what_stormlib_packed_comes_out_whole() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/stormlib/vectors");
    let paths: Vec<_> = std::fs::read_dir(folder).unwrap().map(|it| it.unwrap().path()).collect();
    assert_eq!(paths.len(), 18);
    for path in paths {
        let name = path.file_stem().unwrap().to_str().unwrap();
        let numbers: Vec<usize> = name.split('-').map(|part| part.parse().unwrap()).collect();
        let [_mask, _table, byte, len] = numbers[..] else { panic!("{name}") };
        let mut expected: Vec<u8> = (0..=255).chain((0..=255).rev()).collect();
        expected.resize(512 + len, byte as u8);
        assert!(scenario(&std::fs::read(&path).unwrap()) == Ok(expected), "{name}");
    }
}

#[test]
fn a_sector_gives_no_more_than_its_size() {
    for mask in builder::masks() {
        let content = [vec![7; 500], vec![9; 500]].concat();
        assert_eq!(of_sector(builder::compress(&content, mask)), Ok(content[..512].to_vec()));
    }
}

#[test]
fn a_sector_that_stops_early_is_damaged_or_right() {
    let content = [vec![7; 300], vec![9; 200], b"twelve bytes".to_vec()].concat();
    for mask in builder::masks() {
        let sector = builder::compress(&content, mask);
        for len in 1..sector.len() {
            match of_sector(sector[..len].to_vec()) {
                // Only end marks and checksums were lost.
                Ok(bytes) => assert!(bytes == content && len > sector.len() / 2, "{mask} {len}"),
                Err(error) if mask == 0x12 && len < 4 => {
                    assert_eq!(error.code(), "unsupported-compression");
                }
                Err(error) => assert_eq!(error.code(), "damaged", "{mask} {len}"),
            }
        }
    }
}

#[test]
fn a_sector_that_no_writer_makes_is_damaged() {
    let mut wrong_checksum = builder::compress(&[7; 512], 0x10);
    wrong_checksum[11] ^= 1;
    for sector in [
        vec![0x00, 1, 2],
        [&[0x0C], &builder::implode(&[7; 512])[..]].concat(),
        // There is no table 9.
        vec![0x01, 9, 0xFF],
        // This escapes byte 0, which table 0 has a code for.
        [vec![0x01, 0, 0, 0xF8], vec![0xFF; 100]].concat(),
        b"\x10BZh0".to_vec(),
        wrong_checksum,
    ] {
        assert_eq!(of_sector(sector.clone()).unwrap_err().code(), "damaged", "{sector:?}");
    }
}

#[test]
fn a_bzip2_block_fits_even_where_its_runs_make_it_longer() {
    // Each run of four takes five bytes.
    for len in [79_996, 80_000, 99_000, 160_000] {
        let content: Vec<_> = (0..len).map(|at| (at / 4) as u8).collect();
        let member =
            Member { packing: Packing::Methods(0x10), ..Member::new(SCENARIO, content.clone()) };
        let archive = builder::Archive { sector_shift: 9, ..builder::Archive::holding([member]) };
        assert!(scenario(&archive.bytes()) == Ok(content), "{len}");
    }
}

#[test]
fn both_kinds_of_signature_are_seen() {
    let plain = builder::Archive::of(vec![0; 900]);
    let mut with_junk_size = plain.strongly_signed_bytes();
    sections::put(&mut with_junk_size, 8, &[0xFF; 4]);
    for (file, is_signed) in [
        (plain.bytes(), false),
        ([plain.bytes(), b"junk NGIS".to_vec()].concat(), false),
        (plain.clone().weakly_signed().bytes(), true),
        ([vec![0; 512], plain.strongly_signed_bytes()].concat(), true),
        (with_junk_size, true),
    ] {
        assert_eq!(inventory(&file, |inventory| inventory.is_signed()), Ok(is_signed));
    }
}

#[test]
fn the_inventory_itself_refuses_malformed_attributes() {
    let members = [Member::new(SCENARIO, [0; 900]), Member::new("(attributes)", [7; 16])];
    let refusal = inventory(&builder::Archive::holding(members).bytes(), |_| ()).unwrap_err();
    assert_eq!(refusal.code(), "protected");
}
