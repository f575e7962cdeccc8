//! Each entry's bytes before and after conversion, worked out once for all plans.

use indexmap::IndexSet;

use crate::budget::conversion::convert;
use crate::budget::layout::Layout;
use crate::text::{Encoding, Entry, Map, to_cp949};

#[derive(Clone, Copy)]
pub struct Form {
    /// Equal for equal bytes.
    pub text: usize,
    pub len: usize,
    /// Forms of one family are endings of each other, and are stored as one copy.
    pub family: usize,
}

pub struct Forms {
    pub original: Vec<Form>,
    /// `None` where conversion leaves the entry's form as it is.
    pub converted: Vec<Option<Form>>,
    pub families: usize,
    texts: IndexSet<Vec<u8>>,
}

impl Forms {
    pub fn new(map: &Map, layout: &Layout, conversion: Option<Encoding>) -> Self {
        let mut texts = IndexSet::with_capacity(map.entries.len());
        let original: Vec<_> = (map.entries.iter())
            .map(|entry| Form {
                text: texts.insert_full(projected(map, entry, layout.encoding)).0,
                len: layout.place(entry).len(),
                family: entry.copy,
            })
            .collect();

        let conversion = conversion.filter(|&encoding| encoding != layout.encoding);
        let text_after = |(entry, form): (&Entry, &Form)| match conversion
            .map(|encoding| convert(map, entry, encoding))
        {
            Some(Ok(Some(bytes))) => texts.insert_full(bytes).0,
            Some(Ok(None)) if layout.encoding != Encoding::Stored => {
                texts.insert_full(map.bytes_of(entry).to_vec()).0
            }
            _ => form.text,
        };
        let after: Vec<_> = map.entries.iter().zip(&original).map(text_after).collect();

        // An ending stays shared if it still is one. Otherwise it needs a copy of its own.
        let copies = map.copies.len();
        let form_after = |entry: &Entry| {
            let (text, owner) = (after[entry.index], map.copies[entry.copy].owner);
            let follows_owner =
                after[owner] != original[owner].text && texts[after[owner]].ends_with(&texts[text]);
            let family = if follows_owner { copies + entry.copy } else { 2 * copies + entry.index };
            (follows_owner || text != original[entry.index].text).then(|| Form {
                text,
                len: texts[text].len(),
                family,
            })
        };
        let converted = map.entries.iter().map(form_after).collect();
        Self { original, converted, families: 2 * copies + map.entries.len(), texts }
    }

    pub fn text_count(&self) -> usize {
        self.texts.len()
    }

    pub fn bytes(&self, form: Form) -> &[u8] {
        &self.texts[form.text]
    }
}

fn projected(map: &Map, entry: &Entry, encoding: Encoding) -> Vec<u8> {
    let converted = match encoding {
        Encoding::Utf8 if entry.converts_to(encoding) => Some(entry.text.clone().into_bytes()),
        Encoding::Cp949 if entry.converts_to(encoding) => to_cp949(&entry.text).ok(),
        _ => None,
    };
    converted.unwrap_or_else(|| map.bytes_of(entry).to_vec())
}
