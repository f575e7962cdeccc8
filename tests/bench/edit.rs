//! Measuring again after one edit, as an editor does on each keystroke.

use std::rc::Rc;

use strlint::chk::StringId;
use strlint::edited::EditedMap;
use strlint::edits::{Edits, NewText};
use strlint::lint::{Recipe, Report, Settings};
use strlint::text::Encoding;

use crate::builder::{Charset, Map};
use crate::measure::{median, milliseconds};

const FULL: usize = 65_535;
const ROUNDS: usize = 1001;
const EDITED_STRINGS: usize = 500;

/// A table's size, and the goal for it in milliseconds.
const TABLES: [(usize, f64); 2] = [(FULL, 1.0), (10 * FULL, 10.0)];

pub fn measure() {
    println!("\n| One edit in | As stored | Judged as UTF-8 | Goal |\n|---|---|---|---|");
    for (size, goal) in TABLES {
        let file = table_of(size);
        let [stored, utf8] = [Encoding::Stored, Encoding::Utf8].map(|encoding| {
            let settings = Settings { encoding, ..Settings::default() };
            let report = Rc::new(strlint::lint::check("map.chk", &file, &settings).unwrap());
            assert!(encoding != Encoding::Stored || report.used() == size);
            median(
                (0..ROUNDS).map(|round| time_edit(&report, 1 + round % EDITED_STRINGS)).collect(),
            )
        });
        let verdict = if stored.max(utf8) < goal { "met" } else { "missed" };
        println!("| {size} bytes | {stored:.3} ms | {utf8:.3} ms | {goal} ms, {verdict} |");
    }
}

/// Korean dialogue in CP949, of exactly this size.
fn table_of(size: usize) -> Vec<u8> {
    let map = Map { slots: Some(1024 * size / FULL), ..Map::filled(Charset::Cp949, size) };
    map.strx().chk()
}

fn time_edit(report: &Rc<Report>, id: usize) -> f64 {
    let (mut used, edits) = (0, || Edits::from([(StringId(id as u32), NewText::plain("달빛"))]));
    let time =
        milliseconds(|| used = EditedMap::new(report, edits(), &Recipe::default()).copy().used());
    assert!(used < report.used(), "string {id} did not get shorter");
    time
}
