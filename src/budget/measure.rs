//! A map and its size in the judged encoding. The rest is worked out only when it is asked for.

use std::sync::OnceLock;

use super::layout::Layout;
use super::plan::Planner;
use super::step::Step;
use crate::chk::STR_LIMIT;
use crate::text::{Encoding, Entry, Map};

pub struct Budget {
    pub map: Map,
    pub encoding: Encoding,
    layouts: [OnceLock<Layout>; Encoding::ALL.len()],
    /// By the encoding that they start from, then by whether they convert to UTF-8.
    planners: [[OnceLock<Planner>; 2]; Encoding::ALL.len()],
}

impl Budget {
    pub fn new(map: Map, encoding: Encoding) -> Self {
        Self { map, encoding, layouts: Default::default(), planners: Default::default() }
    }

    pub fn projected(&self, encoding: Encoding) -> &Layout {
        self.layouts[encoding as usize].get_or_init(|| Layout::new(&self.map, encoding))
    }

    pub fn judged(&self) -> &Layout {
        self.projected(self.encoding)
    }

    /// The judged one first.
    pub fn encodings(&self) -> impl Iterator<Item = Encoding> {
        let others = Encoding::ALL.into_iter().filter(|&encoding| encoding != self.encoding);
        [self.encoding].into_iter().chain(others)
    }

    pub fn used(&self) -> usize {
        self.judged().used
    }

    pub fn cost(&self, entry: &Entry) -> usize {
        self.judged().cost(&self.map, entry)
    }

    pub fn planner(&self) -> &Planner {
        self.planner_from(self.encoding, Step::Cp949)
    }

    pub fn planner_from(&self, start: Encoding, conversion: Step) -> &Planner {
        self.planners[start as usize][usize::from(conversion == Step::Utf8)]
            .get_or_init(|| Planner::new(&self.map, self.projected(start), conversion))
    }

    /// `wanted`, the conversion to the judged encoding, and whatever else `fix` needs to make the
    /// map fit. It starts from the stored text, and keeps strings that a projection converts.
    pub fn steps_to_fix(&self, wanted: &[Step]) -> Option<Vec<Step>> {
        let conversion = Step::conversion_among(wanted).or(Step::converting_to(self.encoding));
        let wanted: Vec<_> = wanted.iter().copied().chain(conversion).collect();
        let planner = self.planner_from(Encoding::Stored, conversion.unwrap_or(Step::Cp949));
        planner.way_out(STR_LIMIT, &wanted)
    }

    /// The encoding that a table is judged in once these steps are taken. Converting a map
    /// without Korean text does not change how Korean would be added to it.
    pub fn encoding_after(&self, steps: &[Step]) -> Encoding {
        let conversion = self.map.korean_encoding.and(Step::conversion_among(steps));
        conversion.and_then(Step::encoding).unwrap_or(self.encoding)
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
        self.syllables_left_at(self.projected(encoding).used, encoding)
    }

    pub fn syllables_left_at(&self, used: usize, encoding: Encoding) -> usize {
        STR_LIMIT.saturating_sub(used) / self.bytes_per_syllable(encoding)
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
