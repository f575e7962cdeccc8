//! An exported text laid over its map, as `import` would lay it.

use std::collections::{BTreeMap, HashMap};
use std::rc::Rc;

use strlint::budget::Step;
use strlint::chk::StringId;
use strlint::document::Entry;
use strlint::edits;
use strlint::edits::{EditFault, Line, NewTexts, text_file, text_header};
use strlint::error::Result;
use strlint::lang::Lang;
use strlint::limits::Limit;
use strlint::lint::Report;
use strlint::text::{Encoding, Unconverted};

pub struct Judged {
    pub(super) original: Rc<Report>,
    /// With the new texts.
    pub(super) edited: Report,
    /// After the lossless steps too: what `import` would write.
    pub(super) copy: Report,
    pub(super) new_texts: NewTexts,
    pub(super) unconverted: BTreeMap<StringId, Unconverted>,
    /// By line. These lines count for nothing until they are mended.
    pub(super) faults: BTreeMap<usize, EditFault>,
    pub(super) lang: Lang,
    line_numbers: HashMap<StringId, usize>,
}

impl Judged {
    pub(super) fn new(text: &str, original: Rc<Report>) -> Result<Self> {
        let (document, settings) = (original.document(), &original.settings);
        document.origin.require_map()?;
        Limit::Edited.check(text.len())?;
        text_header::check(text, document)?;
        let (mut new_texts, mut faults, mut line_numbers) =
            (NewTexts::new(), BTreeMap::new(), HashMap::new());
        for (line, string) in text_file::strings(text, document) {
            match string.and_then(|(entry, text)| Ok((entry.id, edits::new_text(entry, &text)?))) {
                Ok((id, text)) => {
                    line_numbers.insert(id, line.number);
                    new_texts.extend(text.map(|text| (id, text)));
                }
                Err(fault) => faults.extend([(line.number, fault)]),
            }
            Limit::Strings.check(faults.len())?;
        }
        Limit::Text.check(new_texts.values().map(String::len).sum())?;

        let (edited, unconverted) = document.with_texts(&new_texts, Encoding::Stored);
        let edited = Report::new(&original.name, edited, settings);
        let steps: &[_] = if document.origin.refusal.is_none() { &Step::LOSSLESS } else { &[] };
        let copy = edited.budget.plan_from(Encoding::Stored, steps).document;
        let (copy, lang) = (Report::new(&original.name, copy, settings), settings.lang);
        Ok(Self { original, edited, copy, new_texts, unconverted, faults, lang, line_numbers })
    }

    /// The lines that count, each with its string as the map has it.
    pub(super) fn strings<'a>(&self, text: &'a str) -> impl Iterator<Item = (Line<'a>, &Entry)> {
        Line::all(text).filter_map(|line| Some((line, self.string_on(line)?)))
    }

    pub(super) fn string_on(&self, line: Line) -> Option<&Entry> {
        let (id, _) = line.string().ok()?;
        self.original
            .document()
            .entry(id)
            .filter(|_| self.line_numbers.get(&id) == Some(&line.number))
    }

    /// In the copy, where a duplicate or an unused string costs nothing.
    pub(super) fn cost(&self, id: StringId) -> usize {
        self.copy.document().entry(id).map_or(0, |entry| self.copy.budget.cost(entry))
    }

    pub(super) fn growth(&self, id: StringId) -> i64 {
        self.edited.budget.growth(&self.original.budget, id, self.edited.budget.encoding)
    }
}
