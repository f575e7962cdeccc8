//! The lines of a text file become rows.

use std::cell::OnceCell;
use std::collections::HashMap;

use super::garbling::is_garbled;
use super::{
    CODEPAGE, ENCODING, FORMAT, Line, MAP, NOTE, ORIGINALS, SCOPE, TABLE, THEN, header,
    how_to_edit, how_to_review, keep_originals, new_mark, originals,
};
use crate::chk::StringId;
use crate::document::Document;
use crate::edits::export::{known_uses, uses_in_words};
use crate::edits::new_text::is_typed_original;
use crate::edits::{
    Anchor, Anchors, BareIds, EditFault, EditedFile, FileError, Hash, Key, NewText, Notes, Remark,
    Row, Spot, Staleness,
};
use crate::error::Result;
use crate::lang::Lang;
use crate::text::notation;

pub fn read(text: &str, anchors: &Anchors, bare_ids: BareIds) -> Result<EditedFile> {
    header::check(text, anchors.document)?;
    let reader = LineReader::new(text, anchors, bare_ids);
    let scope = header::values(text, SCOPE).find_map(|scope| scope.parse().ok());
    let mut file = EditedFile { scope, ..EditedFile::default() };
    if reader.headings.is_empty() && has_strings(text) {
        file.staleness = reader.staleness;
    }
    if file.staleness == Some(Staleness::Bare) {
        file.remarks.push(Remark::BareText);
    }

    reader.add_rows(&mut file)?;
    if is_garbled(text, &file.rows) {
        return Err(FileError::GarbledText.into());
    }
    Ok(file)
}

fn has_strings(text: &str) -> bool {
    Line::all(text).any(|line| line.string().is_ok() || line.behind_review_mark().is_some())
}

/// A comment that ends in an anchor.
struct Heading<'a> {
    line: usize,
    used_in: &'a str,
    anchor: Anchor,
}

impl<'a> Heading<'a> {
    fn parse(line: Line<'a>) -> Option<Self> {
        let comment = line.comment()?;
        let anchor = Anchor::parse(comment)?;
        let (words, _) = comment.rsplit_once('@')?;
        let words = words.trim_end();
        let unmarked = Lang::ALL.into_iter().find_map(|lang| words.strip_prefix(new_mark(lang)));
        Some(Self { line: line.number, used_in: unmarked.unwrap_or(words), anchor })
    }
}

/// A line that has an id, a tab and a text.
struct StringLine<'a> {
    number: usize,
    id: StringId,
    typed: &'a str,
    is_for_review: bool,
    /// The comments between this line and the string before it.
    comments: Vec<&'a str>,
}

impl StringLine<'_> {
    /// Gives the text that an edit for review was made for, which the comment above it tells.
    fn made_for(&self) -> Option<String> {
        if !self.is_for_review {
            return None;
        }
        let typed = self.comments.last()?.strip_prefix(THEN)?;
        Some(notation::unescape(typed.strip_prefix(' ').unwrap_or(typed)))
    }
}

/// Two lines are for one string if they have one id in one save.
#[derive(PartialEq, Eq, Hash)]
struct IdInSave {
    id: StringId,
    table: Option<Hash>,
}

/// Turns the lines of one file into rows.
struct LineReader<'a> {
    text: &'a str,
    anchors: &'a Anchors<'a>,
    headings: Vec<Heading<'a>>,
    /// The position in `headings` of the first one whose anchor has each id.
    headings_by_id: HashMap<StringId, usize>,
    /// Why a line without an anchor cannot be taken by its id.
    staleness: Option<Staleness>,
    originals: OnceCell<HashMap<Hash, String>>,
    ids_by_uses: OnceCell<HashMap<String, StringId>>,
}

impl<'a> LineReader<'a> {
    fn new(text: &'a str, anchors: &'a Anchors<'a>, bare_ids: BareIds) -> Self {
        let headings: Vec<Heading> = Line::all(text).filter_map(Heading::parse).collect();
        let mut headings_by_id = HashMap::with_capacity(headings.len());
        for (position, heading) in headings.iter().enumerate() {
            headings_by_id.entry(heading.anchor.id).or_insert(position);
        }
        Self {
            text,
            anchors,
            staleness: staleness(text, &headings, anchors, bare_ids),
            headings,
            headings_by_id,
            originals: OnceCell::new(),
            ids_by_uses: OnceCell::new(),
        }
    }

    /// Gives the file a row or a fault for each line that is no comment.
    fn add_rows(&self, file: &mut EditedFile) -> Result<()> {
        let mut comments_above = Vec::new();
        let mut first_lines = HashMap::new();
        for line in Line::all(self.text) {
            let for_review = line.behind_review_mark();
            let line = for_review.unwrap_or(line);
            if let Some(comment) = line.comment() {
                comments_above.push(comment);
                continue;
            }

            let comments = std::mem::take(&mut comments_above);
            match line.string() {
                Ok((id, typed)) => {
                    let line = StringLine {
                        number: line.number,
                        id,
                        typed: typed.trim_end_matches('\t'),
                        is_for_review: for_review.is_some(),
                        comments,
                    };
                    self.add_row(&line, &mut first_lines, file)?;
                }
                Err(fault) => file.fault(Spot::Line(line.number), fault)?,
            }
        }
        Ok(())
    }

    /// `first_lines` has the number of the first line of each string so far. Lines for review are
    /// not among them, since a string may have any number of those.
    fn add_row(
        &self,
        line: &StringLine,
        first_lines: &mut HashMap<IdInSave, usize>,
        file: &mut EditedFile,
    ) -> Result<()> {
        let heading = self.heading(line);
        if !line.is_for_review {
            let string = IdInSave { id: line.id, table: heading.map(|it| it.anchor.table) };
            let first = *first_lines.entry(string).or_insert(line.number);
            if first != line.number {
                return file.fault(Spot::Line(line.number), EditFault::Twice(Spot::Line(first)));
            }
        }
        let row = self.row(line, heading);
        if row.new.is_some() && line.typed.contains('\t') {
            return file.fault(row.spot, EditFault::SecondTab);
        }
        file.push(row)
    }

    /// A line that was moved away from its heading still finds it, by the id in the anchor.
    fn heading(&self, line: &StringLine) -> Option<&Heading<'a>> {
        let above = &self.headings[..self.headings.partition_point(|it| it.line < line.number)];
        if let Some(nearest) = above.last()
            && nearest.anchor.id == line.id
        {
            return Some(nearest);
        }
        let position = *self.headings_by_id.get(&line.id)?;
        Some(&self.headings[position])
    }

    fn row(&self, line: &StringLine, heading: Option<&Heading>) -> Row {
        let new = self.new_text(line, heading);
        let key = match heading {
            Some(heading) => Key::Anchor(heading.anchor.clone()),
            None => self.key_without_anchor(line, new.as_ref()),
        };
        Row {
            spot: Spot::Line(line.number),
            original: self.original(line, &key, new.as_ref()),
            key,
            made_for: line.made_for(),
            used_in: heading.map(|it| known_uses(it.used_in)).unwrap_or_default(),
            new,
            is_for_review: line.is_for_review,
            notes: self.notes(line),
        }
    }

    /// Gives `None` for a line that is as it was exported.
    fn new_text(&self, line: &StringLine, heading: Option<&Heading>) -> Option<NewText> {
        let is_original = |text: &str| match heading {
            Some(heading) => Hash::of(text) == heading.anchor.text,
            None if self.staleness == Some(Staleness::Renumbered) => {
                id_with_text(self.anchors, text).is_some()
            }
            None => self.anchors.document.entry(line.id).is_some_and(|it| it.as_str() == text),
        };
        // Export spells out a string's own last white space, so what a line ends in is no edit.
        if is_typed_original(line.typed.trim_end(), is_original) {
            return None;
        }
        Some(NewText::typed(line.typed))
    }

    fn key_without_anchor(&self, line: &StringLine, new: Option<&NewText>) -> Key {
        if self.staleness.is_none() && !line.is_for_review {
            return Key::Id(line.id);
        }
        let likeliest = if self.staleness == Some(Staleness::Bare) {
            self.anchors.document.entry(line.id).map(|entry| entry.id)
        } else if new.is_none() {
            id_with_text(self.anchors, &notation::unescape(line.typed))
        } else {
            line.comments.last().and_then(|uses| self.id_used_in(uses))
        };
        Key::Unproven(likeliest)
    }

    fn original(&self, line: &StringLine, key: &Key, new: Option<&NewText>) -> Option<String> {
        match key {
            Key::Anchor(anchor) if anchor.table != self.anchors.table => {
                if new.is_none() {
                    return Some(notation::unescape(line.typed.trim_end()));
                }
                let originals = self.originals.get_or_init(|| originals::unpack(self.text));
                originals.get(&anchor.text).cloned()
            }
            Key::Anchor(_) | Key::Id(_) => Some(self.anchors.document.text(line.id).to_owned()),
            Key::Unproven(_) => None,
        }
    }

    fn notes(&self, line: &StringLine) -> Notes {
        // Without anchors, the export's own comments cannot be told from a translator's.
        if self.headings.is_empty() {
            return Notes::default();
        }
        let notes: Vec<&str> = line.comments.iter().filter_map(|comment| note(comment)).collect();
        Notes::of_comments(&notes)
    }

    fn id_used_in(&self, words: &str) -> Option<StringId> {
        self.ids_by_uses.get_or_init(|| ids_by_uses(self.anchors.document)).get(words).copied()
    }
}

fn id_with_text(anchors: &Anchors, text: &str) -> Option<StringId> {
    anchors.with_text(Hash::of(text)).next().map(|entry| entry.id)
}

fn ids_by_uses(document: &Document) -> HashMap<String, StringId> {
    let mut ids = HashMap::new();
    for entry in document.entries().iter().filter(|entry| !entry.uses.is_empty()) {
        for lang in Lang::ALL {
            ids.insert(uses_in_words(document, entry, lang), entry.id);
        }
    }
    ids
}

/// Gives a comment's text, unless `export` wrote the comment for a purpose of its own.
fn note(comment: &str) -> Option<&str> {
    const KEYS: [&str; 8] = [FORMAT, MAP, TABLE, CODEPAGE, ENCODING, THEN, SCOPE, ORIGINALS];
    if let Some(note) = comment.strip_prefix(NOTE) {
        return Some(note.trim_start());
    }
    let is_ours = KEYS.iter().any(|key| comment.starts_with(key))
        || is_instruction(comment)
        || Anchor::parse(comment).is_some();
    if is_ours { None } else { Some(comment) }
}

fn is_instruction(comment: &str) -> bool {
    Lang::ALL.into_iter().any(|lang| {
        [how_to_edit(lang), how_to_review(lang), keep_originals(lang)].contains(&comment)
    })
}

/// Judges the file's ids by the best evidence that it has: its header, its anchors, or its lines.
fn staleness(
    text: &str,
    headings: &[Heading],
    anchors: &Anchors,
    bare_ids: BareIds,
) -> Option<Staleness> {
    let tables: Vec<&str> = header::values(text, TABLE).collect();
    let do_ids_hold = if !tables.is_empty() {
        header::are_tables_of(&tables, anchors)
    } else if !headings.is_empty() {
        headings.iter().all(|heading| heading.anchor.table == anchors.table)
    } else if bare_ids == BareIds::Trusted {
        !shows_renumbering(text, anchors)
    } else {
        return Some(Staleness::Bare);
    };
    if do_ids_hold { None } else { Some(Staleness::Renumbered) }
}

/// Whether several lines have the text of another string than their own. One may be an edit.
fn shows_renumbering(text: &str, anchors: &Anchors) -> bool {
    let mut moved = 0;
    for line in Line::all(text) {
        let Ok((id, typed)) = line.string() else { continue };
        let text = notation::unescape(typed);
        if text != anchors.document.text(id) && id_with_text(anchors, &text).is_some() {
            moved += 1;
        }
    }
    moved > 1
}
