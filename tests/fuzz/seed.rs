//! Writes each target's starting corpus, from the tests' map builder. A target passes whatever
//! strlint refuses, so the seeds that are meant to be accepted are checked here.

#[allow(dead_code, unused_imports)]
#[path = "../builder/mod.rs"]
mod builder;
mod edited_files;

use std::collections::BTreeSet;
use std::path::Path;
use std::{fs, io};

use strlint::budget::Step;
use strlint::lint::check;

use self::builder::archive::{SCENARIO, compress, implode, masks};
use self::builder::{Archive, Charset, Line, Map, Member, Packing, Tbl, Use};

/// Small, so that most changes land on a byte that is read.
fn scenarios() -> Vec<Vec<u8>> {
    let lines = [
        Line::new(Use::Title, "\x04달빛 등대"),
        Line { shares_from: Some(8), ..Line::new(Use::Force, "") },
        Line::new(Use::Comment, "주석"),
        Line { gap: 2, also: Some(Use::Location), ..Line::message("6000킬") },
        Line::message("주석"),
        Line::message("첫 줄\r\n끝 줄"),
        Line { cut: 1, ..Line::message("달🌙\u{1103}\u{1161}빛") },
        Line::message("첫 줄\r\n끝 줄"),
        Line::new(Use::Location, "항구"),
        Line::new(Use::Switch, "밤"),
        Line::new(Use::Comment, "끝"),
        Line::new(Use::Sound, "달.wav"),
        Line::new(Use::None, "café").stored_as(Charset::Cp1252),
    ];
    let small = Map { slots: Some(16), actions_per_trigger: Some(64), ..Map::of(lines) };
    let maps = [
        Map { encoding: Charset::Cp949, show_id: Some(40), ..small.clone() },
        Map { payload: 2400, eud_trigger: true, ..small.clone() },
        small.strx(),
    ];
    let trimmed = |map: Map| {
        let mut sections = map.sections().without(b"MTXM").without(b"UNIx");
        [b"MRGN", b"SWNM", b"WAV "].into_iter().for_each(|name| sections.body(name).truncate(40));
        sections.bytes()
    };
    maps.map(trimmed).into()
}

fn archives(scenario: &[u8]) -> Vec<Vec<u8>> {
    let mut archives = Vec::new();
    for packing in [Packing::Stored, Packing::Imploded, Packing::Pkware, Packing::Zlib] {
        for is_encrypted in [false, true] {
            let member = |name, bytes: &[u8]| Member {
                packing,
                is_encrypted,
                key_depends_on_position: is_encrypted,
                ..Member::new(name, bytes)
            };
            let attributes = [[100, 0, 0, 0, 1, 0, 0, 0].as_slice(), &[0; 12]].concat();
            let members = [
                member(SCENARIO, scenario),
                member("a.wav", &[7; 700]),
                member("(attributes)", &attributes),
            ];
            let is_header_last = packing == Packing::Imploded;
            archives.push(
                Archive {
                    sector_shift: 0,
                    hash_slots: 4,
                    is_header_last,
                    ..Archive::holding(members)
                }
                .bytes(),
            );
        }
    }
    archives
}

/// Over the limit, and packed so that the file is small all the same.
fn overflowing() -> Vec<Vec<u8>> {
    let lines = [
        Line::new(Use::None, "a".repeat(65_500)),
        Line::message("달빛 등대 아래에서"),
        Line::message("끝"),
    ];
    let map = Map { slots: Some(4), ..Map::of(lines) };
    [map.clone(), map.strx()].map(|map| map.scx()).into()
}

fn tables() -> Vec<Vec<u8>> {
    let strings = ["Marine\0*\0", "", "t\x04깃발", "o\0처치"].map(String::from).to_vec();
    let small = Tbl { strings, ..Tbl::default() };
    let wrapped = Tbl { entries: 8, fill_to: Some(90_000), ..small.clone() };
    let stat_txt = Tbl { entries: 1547, encoding: Charset::Cp949, ..small.clone() };
    [small, wrapped, stat_txt].map(|table| table.bytes()).into()
}

fn sectors(scenario: &[u8]) -> Vec<Vec<u8>> {
    let other_tables = (1..=8).map(|table| [&[0x01, table], &scenario[..100]].concat());
    masks().map(|mask| compress(scenario, mask)).chain(other_tables).collect()
}

fn drafts() -> Vec<Vec<u8>> {
    vec![
        "<04>달빛\\n\\<\r\n\n🌙".into(),
        "\u{FEFF}<61>\n달<U+3000>\r달\u{3000}\n<U+AC00>\\\\t\\x07".into(),
        b"\xFF\xFEa\0\n\0".into(),
        b"\xFE\xFF\xAC\0\0\n".into(),
    ]
}

fn assert_accepted(target: &str, seeds: &[Vec<u8>]) {
    let read = |name, file: &[u8]| check(name, file, &Default::default()).unwrap();
    match target {
        "archive" | "lint" | "scenario" => seeds.iter().for_each(|it| drop(read("map.scx", it))),
        "tbl" => seeds.iter().for_each(|seed| drop(read("stat_txt.tbl", seed))),
        "edits" => {
            for seed in seeds {
                engine::import(edited_files::MAP, &edited_files::file_of(seed)).unwrap().unwrap();
            }
        }
        "sector" => {
            for seed in seeds.chunks(1).take(masks().count()) {
                read("map.scx", &Archive::of_sectors(seed, 6).bytes());
            }
        }
        "fix" => {
            let mut taken = BTreeSet::new();
            for seed in seeds {
                if let Ok(Some(_)) = engine::fix(seed, &Step::SAVINGS) {
                    let plan = read("map.scx", seed).budget.plan(&Step::SAVINGS);
                    taken.extend(plan.savings.iter().map(|saving| saving.step));
                }
            }
            assert_eq!(taken, Step::SAVINGS.into(), "each step must change some copy");
        }
        _ => {}
    }
}

fn main() -> io::Result<()> {
    let (scenarios, archives) = (scenarios(), archives(&scenarios()[0]));
    let corpora = [
        ("archive", archives.clone()),
        ("dcl", scenarios.iter().map(|scenario| implode(scenario)).collect()),
        ("sector", sectors(&scenarios[0])),
        ("scenario", scenarios.clone()),
        ("draft", drafts()),
        ("tbl", tables()),
        (
            "edits",
            [
                edited_files::seeds(),
                vec!["# strlint text 1\n1\ttitle\n2\t<04>달빛\\r\\n<20>\n5\ta.wav".into()],
            ]
            .concat(),
        ),
        ("lint", [scenarios.clone(), overflowing()].concat()),
        ("fix", [scenarios, archives, overflowing()].concat()),
    ];
    for (target, seeds) in corpora {
        assert_accepted(target, &seeds);
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("corpus").join(target);
        fs::create_dir_all(&folder)?;
        for (number, seed) in seeds.iter().enumerate() {
            fs::write(folder.join(format!("seed-{number}")), seed)?;
        }
    }
    Ok(())
}
