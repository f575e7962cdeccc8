//! Each way in which real maps are packed or protected gives the same scenario.

use serde_json::json;

use crate::builder::archive::{SCENARIO, masks};
use crate::builder::sections::put;
use crate::builder::{Archive, Line, Map, Member, Packing, Use};
use crate::sandbox::{Sandbox, column, error_code, report};

fn scenario(text: &str) -> Member {
    Member::new(SCENARIO, Map::saying(&[text]).chk())
}

fn real() -> Archive {
    Archive::holding([scenario("진짜")])
}

#[track_caller]
fn assert_reads_real(file: &[u8]) {
    assert_eq!(column(&report(file)["entries"], "text"), json!(["진짜"]));
}

#[test]
fn every_packing_encryption_and_sector_size() {
    for packing in [Packing::Stored, Packing::Imploded, Packing::Pkware, Packing::Zlib] {
        for (is_encrypted, key_depends_on_position) in [(false, false), (true, false), (true, true)]
        {
            for sector_shift in [0, 3, 15] {
                let member =
                    Member { packing, is_encrypted, key_depends_on_position, ..scenario("진짜") };
                assert_reads_real(&Archive { sector_shift, ..Archive::holding([member]) }.bytes());
            }
        }
    }
}

#[test]
fn every_combination_of_methods_is_read_and_is_copied_for_the_oldest_game() {
    let map = Map::of([Line::message("true"), Line::new(Use::None, "unused")]);
    let plain = Sandbox::with_map(map.scx());
    let copies = |sandbox: &Sandbox| {
        sandbox.write("edits.txt", "# strlint text 1\n1\tedited\n");
        sandbox.run("fix map.scx -o fixed.scx").exits(0);
        sandbox.run("import map.scx edits.txt --by-id -o imported.scx").exits(0);
        ["fixed.scx", "imported.scx"].map(|name| sandbox.read(name))
    };
    let expected = copies(&plain);
    for mask in masks() {
        let member = Member { packing: Packing::Methods(mask), ..Member::new(SCENARIO, map.chk()) };
        let file = Archive::holding([member]).bytes();
        let report = report(&file);
        assert_eq!(column(&report["entries"], "text"), json!(["true", "unused"]));
        let later_methods = [(0x02, "zlib"), (0x10, "bzip2")].into_iter();
        let reasons: Vec<_> = later_methods.filter(|it| mask & it.0 != 0).map(|it| it.1).collect();
        assert_eq!(report["compatibility"]["reasons"], json!(reasons));
        assert!(copies(&Sandbox::with_map(file)) == expected, "{mask:#04x}");
    }
    for copy in expected {
        assert_eq!(report(&copy)["compatibility"]["remastered_only"], false);
    }
}

#[test]
fn a_header_behind_other_data_or_a_false_header() {
    let mut false_header = real().bytes()[..32].to_vec();
    put(&mut false_header, 16, &0x7000_0000_u32.to_le_bytes());
    for mut front in [b"MZ".to_vec(), false_header] {
        front.resize(1024, 0);
        assert_reads_real(&[front, real().bytes()].concat());
    }
}

#[test]
fn tables_and_members_in_front_of_the_header() {
    let member = Member { is_encrypted: true, key_depends_on_position: true, ..scenario("진짜") };
    assert_reads_real(&Archive { is_header_last: true, ..Archive::holding([member]) }.bytes());
}

#[test]
fn junk_in_the_header_fields_that_the_game_ignores() {
    let junk: [(usize, u32); 5] =
        [(4, u32::MAX), (8, 1), (12, 0xFFE3_FFFF), (24, 0x8000_0010), (28, 0x0019_0002)];
    for (at, value) in junk {
        let mut file = real().bytes();
        put(&mut file, at, &value.to_le_bytes());
        assert_reads_real(&file);
    }
}

#[test]
fn the_games_locale_wins_and_else_the_last_neutral_entry() {
    let english = Member { locale: 0x409, ..scenario("진짜") };
    let korean = Member { locale: 0x412, ..scenario("가짜") };
    assert_reads_real(
        &Archive::holding([scenario("가짜"), english.clone(), scenario("가짜")]).bytes(),
    );
    assert_reads_real(&Archive::holding([english]).bytes());
    assert_reads_real(&Archive::holding([scenario("가짜"), scenario("진짜"), korean]).bytes());
}

#[test]
fn a_hash_table_with_no_free_slot() {
    assert_reads_real(&Archive { fills_hash_table: true, ..real() }.bytes());
}

#[test]
fn the_single_unit_flag_is_ignored_as_the_game_ignores_it() {
    assert_reads_real(
        &Archive::holding([Member { extra_flags: 0x0100_0000, ..scenario("진짜") }]).bytes(),
    );
}

#[test]
fn short_sectors_are_padded_with_zeros() {
    let chk = Map::saying(&["진짜"]).sections().with(b"COLR", [1; 8]).bytes();
    assert_reads_real(
        &Archive::holding([Member { trims_sectors: true, ..Member::new(SCENARIO, chk) }]).bytes(),
    );
}

#[test]
fn a_payload_is_never_inflated() {
    let mut file = Map { payload: 1 << 20, ..Map::of([Line::message("진짜")]) }.strx().scx();
    // The middle of this file is the payload's sectors, which no longer unpack.
    let middle = file.len() / 2;
    file[middle..middle + 200].fill(0xFF);
    assert_eq!(report(&file)["table"]["payload_bytes"], 1 << 20);
}

#[test]
fn a_method_that_we_lack_is_named() {
    for (method, name) in [(0x22, "sparse"), (0x41, "ADPCM mono"), (0x12, "LZMA")] {
        let file =
            Archive::holding([Member { packing: Packing::Labelled(method), ..scenario("진짜") }])
                .bytes();
        let error = strlint::lint::check("map.scx", &file, &Default::default()).err().unwrap();
        assert_eq!(error.code(), "unsupported-compression");
        assert!(error.to_string().contains(name), "{error}");
    }
}

#[test]
fn a_file_cut_anywhere_gives_no_figure() {
    let file = real().bytes();
    for len in 4..file.len() {
        assert_eq!(error_code(&file[..len]), "cut-short", "at {len}");
    }
}

#[test]
fn a_header_with_absurd_tables_counts_only_if_there_is_no_other() {
    for count_at in [24, 28] {
        let mut absurd = Archive::holding([scenario("가짜")]).bytes();
        put(&mut absurd, count_at, &0x0F12_3456_u32.to_le_bytes());
        absurd.resize(absurd.len().next_multiple_of(512), 0);
        assert_reads_real(&[absurd, real().bytes()].concat());
    }
    let mut alone = real().bytes();
    put(&mut alone, 28, &0x0F12_3456_u32.to_le_bytes());
    assert_reads_real(&alone);
}

#[test]
fn only_five_bits_of_the_sector_shift_count() {
    for (sector_shift, written) in [(0, 0x40_u16), (4, 0xC4), (15, 0xFF2F), (22, 0x36)] {
        let mut file = Archive { sector_shift, ..real() }.bytes();
        put(&mut file, 14, &written.to_le_bytes());
        assert_reads_real(&file);
    }
}

#[test]
fn an_empty_sector_is_all_zeros() {
    // Triggers are mostly zeros, and here the last sector is too.
    let chk = Map::saying(&["진짜"]).sections().with(b"MASK", [0; 2000]).bytes();
    for packing in [Packing::Imploded, Packing::Pkware, Packing::Zlib] {
        let member = Member { packing, ..Member::new(SCENARIO, chk.clone()) };
        let [full, emptied] = [false, true].map(|empties_sectors| {
            let member = Member { empties_sectors, ..member.clone() };
            Archive { sector_shift: 0, ..Archive::holding([member]) }.bytes()
        });
        assert!(emptied.len() < full.len());
        assert_reads_real(&emptied);
        assert_eq!(report(&emptied), report(&full));
    }
}

#[test]
fn malformed_attributes_do_not_stop_a_lint_but_do_stop_a_fix() {
    let one_column = [100_u32, 1].map(u32::to_le_bytes).concat();
    for malformed in [vec![], vec![7; 16], one_column.clone(), [one_column, vec![0; 999]].concat()]
    {
        let members = [scenario("진짜"), Member::new("(attributes)", malformed)];
        let file = Archive::holding(members).bytes();
        assert_reads_real(&file);
        let run = Sandbox::with_map(file).run("fix map.scx --dry-run");
        run.exits(2).says("(attributes) are malformed");
    }
}

#[test]
fn a_signed_archive_reads_as_any_other() {
    assert_reads_real(&real().weakly_signed().bytes());
    assert_reads_real(&real().strongly_signed_bytes());
}
