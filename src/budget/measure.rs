//! A map and its size in the judged encoding. The rest is worked out only when it is asked for.

use std::sync::OnceLock;

use super::layout::Layout;
use super::plan::Planner;
use super::step::Step;
use crate::text::{Encoding, Entry, Map};

pub struct Budget {
    pub map: Map,
    pub encoding: Encoding,
    layouts: [OnceLock<Layout>; Encoding::ALL.len()],
    planner: OnceLock<Planner>,
}

impl Budget {
    pub fn new(map: Map, encoding: Encoding) -> Self {
        Self { map, encoding, layouts: Default::default(), planner: OnceLock::new() }
    }

    pub fn projected(&self, encoding: Encoding) -> &Layout {
        self.layouts[encoding as usize].get_or_init(|| Layout::new(&self.map, encoding))
    }

    pub fn judged(&self) -> &Layout {
        self.projected(self.encoding)
    }

    pub fn used(&self) -> usize {
        self.judged().used
    }

    pub fn cost(&self, entry: &Entry) -> usize {
        self.judged().cost(&self.map, entry)
    }

    pub fn planner(&self) -> &Planner {
        self.planner.get_or_init(|| Planner::new(&self.map, self.judged(), Step::Cp949))
    }

    /// The encoding that new text would be saved in when the table is judged as `encoding`.
    pub fn writing_encoding(&self, encoding: Encoding) -> Encoding {
        match encoding {
            Encoding::Stored => self.map.korean_encoding.unwrap_or(Encoding::Utf8),
            _ => encoding,
        }
    }

    pub fn bytes_per_syllable(&self, encoding: Encoding) -> usize {
        if self.writing_encoding(encoding) == Encoding::Cp949 { 2 } else { 3 }
    }

    pub fn syllables_left(&self, encoding: Encoding) -> usize {
        usize::try_from(self.projected(encoding).left()).unwrap_or(0)
            / self.bytes_per_syllable(encoding)
    }

    /// The fewest syllables that must go to free so many bytes.
    pub fn syllables_in(&self, bytes: usize, encoding: Encoding) -> usize {
        bytes.div_ceil(self.bytes_per_syllable(encoding))
    }

    /// Costliest first, then by id.
    pub fn by_cost<'a>(&self, entries: impl IntoIterator<Item = &'a Entry>) -> Vec<&'a Entry> {
        let mut ranked: Vec<_> = entries.into_iter().collect();
        ranked.sort_by_cached_key(|entry| (std::cmp::Reverse(self.cost(entry)), entry.id));
        ranked
    }
}
