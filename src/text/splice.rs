//! Changes to parts of a text are gathered first, and then made in one pass.

use std::ops::Range;

/// A splice puts a text in the place of some bytes.
#[derive(Clone)]
pub struct Splice {
    pub bytes: Range<usize>,
    pub text: String,
}

/// Of two splices that overlap, only the one that starts first is made.
pub fn spliced(text: &str, mut splices: Vec<Splice>) -> String {
    splices.sort_by_key(|splice| splice.bytes.start);
    let mut result = String::with_capacity(text.len());
    let mut done = 0;
    for splice in splices {
        if splice.bytes.start < done {
            continue;
        }
        result += &text[done..splice.bytes.start];
        result += &splice.text;
        done = splice.bytes.end;
    }
    result + &text[done..]
}
