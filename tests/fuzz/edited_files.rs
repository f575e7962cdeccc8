//! A small map, and edited files for it in every format.

use std::io::{Cursor, Read, Write};
use std::sync::LazyLock;

use strlint::chk::StringId;
use strlint::edits::{Anchors, Edits, Export, FileFormat, NewText};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

/// The map has a title and a description that share an ending, two forces that are twins, and a
/// sound.
pub const MAP: &[u8] =
    b"STR \x1C\0\0\0\x05\0\x0C\0\x0E\0\x12\0\x14\0\x16\0a \xB4\xDE!\0b\0b\0a.wav\0\
    SPRP\x04\0\0\0\x01\0\x02\0FORC\x14\0\0\0\0\0\0\0\0\0\0\0\x03\0\x04\0\0\0\0\0\0\0\0\0\
    WAV \x04\0\0\0\x05\0\0\0";

const SHEET: &str = "xl/worksheets/sheet1.xml";

/// Each part of a workbook, by its name.
static PARTS: LazyLock<Vec<(String, Vec<u8>)>> = LazyLock::new(|| {
    let mut zip =
        ZipArchive::new(Cursor::new(exported(&earlier_save(), FileFormat::Workbook))).unwrap();
    let indices = 0..zip.len();
    let part = |index| {
        let (mut entry, mut xml) = (zip.by_index(index).unwrap(), Vec::new());
        entry.read_to_end(&mut xml).unwrap();
        (String::from_utf8(entry.name_raw().to_vec()).unwrap(), xml)
    };
    indices.map(part).collect()
});

fn earlier_save() -> Vec<u8> {
    MAP.iter().map(|&byte| if byte == b'!' { b'?' } else { byte }).collect()
}

fn exported(map: &[u8], format: FileFormat) -> Vec<u8> {
    let report = strlint::lint::check("map.chk", map, &Default::default()).unwrap();
    let edits = Edits::from([2, 3].map(|id| (StringId(id), NewText::typed("<04>달빛\\r\\n"))));
    let anchors = Anchors::of(report.document());
    format.write(&Export::new(&anchors, &edits), "map.chk", Default::default()).unwrap()
}

/// A change to a packed workbook only fails its checksum, so one seed is the bare sheet.
pub fn seeds() -> Vec<Vec<u8>> {
    let formats = [FileFormat::Text, FileFormat::Workbook, FileFormat::Po];
    let files = [MAP, &earlier_save()].map(|map| formats.map(|format| exported(map, format)));
    let sheet = PARTS.iter().filter(|(name, _)| name == SHEET).map(|(_, xml)| xml.clone());
    files.into_iter().flatten().chain(sheet).collect()
}

/// Packs a bare sheet into a workbook, and leaves any other input as it is.
pub fn file_of(input: &[u8]) -> Vec<u8> {
    if !input.starts_with(b"<") {
        return input.to_vec();
    }
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, xml) in PARTS.iter() {
        zip.start_file(
            name,
            SimpleFileOptions::default().compression_method(CompressionMethod::Stored),
        )
        .unwrap();
        zip.write_all(if name == SHEET { input } else { xml }).unwrap();
    }
    zip.finish().unwrap().into_inner()
}
