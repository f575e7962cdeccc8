//! A pipe or a save may take a file's UTF-8 for a code page. Its damage must not pass for edits.

use std::collections::HashSet;

use encoding_rs::{EUC_KR, GBK, SHIFT_JIS, WINDOWS_1252};

use super::{ENCODING, ENCODING_MARK, header};
use crate::edits::Row;
use crate::text::notation;

pub fn is_garbled(file: &str, rows: &[Row]) -> bool {
    match header::values(file, ENCODING).next() {
        Some(ENCODING_MARK) => false,
        // The mark itself is damaged, and so is every edit that could be.
        Some(_) => rows.iter().any(has_edit_at_risk),
        None => are_mostly_mangled(rows),
    }
}

/// Plain ASCII comes through any such damage unharmed, but what is lost becomes a question mark.
fn has_edit_at_risk(row: &Row) -> bool {
    let Some(new) = row.edit() else { return false };
    let old = row.original.as_deref().unwrap_or_default();
    !old.is_ascii() || !new.text.is_ascii() || has_more_question_marks(old, &new.text)
}

/// Whether several, and most, of the lines beyond ASCII are what such damage makes of them.
fn are_mostly_mangled(rows: &[Row]) -> bool {
    let mut at_risk = 0;
    let mut mangled = 0;
    for row in rows {
        let old = row.original.as_deref().unwrap_or_default();
        if old.is_ascii() {
            continue;
        }
        at_risk += 1;
        if row.edit().is_some_and(|new| is_mangled(old, &new.text)) {
            mangled += 1;
        }
    }
    mangled >= 2 && 2 * mangled > at_risk
}

/// Whether all that is new in a text is question marks, and its own UTF-8 read in a code page.
fn is_mangled(old: &str, new: &str) -> bool {
    let known: HashSet<char> = notation::escape(old).chars().chain(old.chars()).collect();
    let added: Vec<char> = new.chars().filter(|it| !known.contains(it)).collect();
    if added.is_empty() {
        return has_more_question_marks(old, new);
    }
    // A code page makes a character of one byte or of two.
    let pieces: HashSet<&[u8]> =
        old.as_bytes().chunks(1).chain(old.as_bytes().windows(2)).collect();
    added.into_iter().all(|it| matches!(it, '?' | '\u{FFFD}') || is_misreading_of(it, &pieces))
}

fn is_misreading_of(character: char, pieces: &HashSet<&[u8]>) -> bool {
    if character.is_ascii() {
        return false;
    }
    let mut buffer = [0; char::MAX_LEN_UTF8];
    let character = character.encode_utf8(&mut buffer);
    [EUC_KR, WINDOWS_1252, GBK, SHIFT_JIS].iter().any(|codepage| {
        let (bytes, _, _) = codepage.encode(character);
        pieces.contains(&*bytes)
    })
}

fn has_more_question_marks(old: &str, new: &str) -> bool {
    new.matches('?').count() > old.matches('?').count()
}
