//! Placing a file's edits in a later save of its map, in which every string has another id.

use strlint::edits::{Anchors, BareIds, EditedFile, Export, FileFormat, NewText, PlacedFile};
use strlint::lint::{Report, check};

use crate::builder::{Line, Map, Trigger, Use};
use crate::measure::{median, milliseconds};

const EDITS: usize = 10_000;
/// With the one that the later save adds, the larger map stays within the limit on strings.
const TEN_TIMES: usize = 10 * EDITS - 1;

pub fn measure() {
    println!("\n| Placing | A tenth | All | Growth |\n|---|---|---|---|");
    let row = |name: &str, counts: [usize; 2], text: fn(usize) -> String| {
        let [tenth, all] = counts.map(|count| time(count, text));
        println!("| {name} | {tenth:.1} ms | {all:.1} ms | {:.1}× |", all / tenth);
    };
    row("100,000 edits", [EDITS, TEN_TIMES], |number| format!("대사 {number}"));
    row("10,000 twins", [EDITS / 10, EDITS], |_| "문이 열렸다".to_owned());
}

fn time(count: usize, text: fn(usize) -> String) -> f64 {
    let [before, after] = [1, 0].map(|first| save(first..=count, text));
    let (before, after) = (before.document(), after.document());
    let edits =
        before.entries().iter().map(|it| (it.id, NewText::plain(&format!("line {}", it.id))));
    let anchors = Anchors::of(before);
    let file =
        FileFormat::Text.write(&Export::new(&anchors, &edits.collect()), "", Default::default());
    let bytes = file.unwrap();
    let once = || {
        let mut file =
            Some(EditedFile::read(&bytes, &Anchors::of(after), BareIds::Doubted).unwrap());
        milliseconds(|| {
            let text = PlacedFile::new(file.take().unwrap(), &Anchors::of(after), None).unwrap();
            assert_eq!(text.placed.edits.len(), count);
            // Freeing the rows is no part of placing them.
            file = Some(text.file);
        })
    };
    median((0..11).map(|_| once()).collect())
}

/// Each trigger has a condition of its own and up to four of the lines.
fn save(lines: std::ops::RangeInclusive<usize>, text: fn(usize) -> String) -> Report {
    let numbered: Vec<_> = lines.clone().zip(1..).collect();
    let triggers = numbered.chunk_by(|a, b| a.0.div_ceil(4) == b.0.div_ceil(4)).flat_map(|scene| {
        let mut trigger = Trigger::waiting(scene[0].0 as u32);
        for &(_, id) in scene {
            trigger.push(Trigger::DISPLAY_TEXT, id);
        }
        trigger.bytes
    });
    let mut sections = Map::of(lines.map(|it| Line::new(Use::None, text(it)))).strx().sections();
    *sections.body(b"TRIG") = triggers.collect();
    check("map.chk", &sections.bytes(), &Default::default()).unwrap()
}
