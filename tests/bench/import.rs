//! Importing a file that changes every string of a full table, and of ten times that.

use std::fs;
use std::path::Path;

use rust_xlsxwriter::Workbook;

use crate::builder::{Line, Map, story};
use crate::measure::{Job, medians};

/// About as many as fill a table in CP949.
const LINES: usize = 680;

pub fn measure(scratch: &Path) {
    let folders = [1, 10].map(|scale| scratch.join(format!("times-{scale}")));
    write_files(&folders[0], LINES);
    write_files(&folders[1], 10 * LINES);
    println!("\n| Import of | A full table | Ten times that | Growth |\n|---|---|---|---|");
    for file in ["edits.txt", "edits.xlsx"] {
        let arguments =
            format!("import map.scx {file} --by-id -o new.scx --force --target remastered");
        let jobs = folders.each_ref().map(|folder| Job::strlint(folder, &arguments));
        assert!(jobs.iter().all(|job| job.status() == 0));
        let [full, tenfold] = medians(&jobs, 31);
        println!("| `{file}` | {full:.1} ms | {tenfold:.1} ms | {:.1}× |", tenfold / full);
    }
}

fn write_files(folder: &Path, count: usize) {
    let line =
        |number: usize| format!("{number} {}", story::line(number).replace(char::is_control, ""));
    let lines = (1..=count).map(|number| Line::message(line(number)));
    let map = Map { encoding: crate::builder::Charset::Cp949, ..Map::of(lines) };
    fs::create_dir(folder).unwrap();
    fs::write(folder.join("map.scx"), map.strx().scx()).unwrap();

    let (mut text, mut workbook) = (String::new(), Workbook::new());
    let sheet = workbook.add_worksheet().write_row(0, 0, ["text", "new text"]).unwrap();
    for id in 1..=count {
        text += &format!("{id}\t{}\n", line(id + count));
        sheet.write_row(id as u32, 0, [line(id), line(id + count)]).unwrap();
    }
    fs::write(folder.join("edits.txt"), text).unwrap();
    workbook.save(folder.join("edits.xlsx")).unwrap();
}
