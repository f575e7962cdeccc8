//! An anchor as a file holds it:
//!
//! ```text
//! @ID-TABLE-TEXT-TWINS-FLAGS-USE-USE-…-CHECKSUM
//! ```
//!
//! A use is ten hexadecimal numbers with dots between them, less the zeros at the end. They are
//! the fields of [`UseNumbers`].

use std::fmt;

use super::brief::BriefUse;
use super::{
    Anchor, AnchoredUse, Hash, KINDS, MOST_USES_OF_A_TWIN, OrderHash, PartHash, PartSets, Purposes,
    Surroundings, TwinsOfKind,
};
use crate::chk::{StringId, UseKind, UseKinds};

const EDITOR_FLAGS: [(u8, UseKind); 3] =
    [(0x01, UseKind::Comment), (0x02, UseKind::LocationName), (0x04, UseKind::SwitchName)];
const IN_GAME_FLAG: u8 = 0x08;
const MORE_USES_FLAG: u8 = 0x10;
const ALL_FLAGS: u8 = 0x1F;

impl Anchor {
    /// Reads the anchor that ends a comment or fills a cell. One that a search and replace has
    /// touched fails its checksum, and counts as none.
    pub fn parse(text: &str) -> Option<Self> {
        let (_, spelled) = text.trim_end().rsplit_once('@')?;
        let (body, written_checksum) = spelled.rsplit_once('-')?;
        if u16::from_str_radix(written_checksum, 16) != Ok(checksum(body)) {
            return None;
        }

        let mut fields = body.split('-');
        let id = StringId(fields.next()?.parse().ok()?);
        let table = Hash::parse(fields.next()?)?;
        let text = Hash::parse(fields.next()?)?;
        let twins = fields.next()?.parse().ok()?;
        let flags = u8::from_str_radix(fields.next()?, 16).ok()?;

        let mut uses = Vec::new();
        let mut brief_uses = Vec::new();
        for field in fields.take(MOST_USES_OF_A_TWIN) {
            let numbers = UseNumbers::parse(field);
            match BriefUse::from_numbers(&numbers) {
                Some(usage) => brief_uses.push(usage),
                None => uses.push(AnchoredUse::from_numbers(&numbers)?),
            }
        }
        // No version writes either of these, so nothing says what they would mean.
        let mixes_versions = !uses.is_empty() && !brief_uses.is_empty();
        if mixes_versions || flags & !ALL_FLAGS != 0 {
            return None;
        }
        Some(Self {
            id,
            table,
            text,
            twins,
            purposes: Purposes::from_flags(flags),
            uses,
            has_more_uses: flags & MORE_USES_FLAG != 0,
            brief_uses,
            stated_kind: None,
        })
    }

    fn flags(&self) -> u8 {
        let mut flags = 0;
        for (flag, kind) in EDITOR_FLAGS {
            if self.purposes.in_editor.contains(kind) {
                flags |= flag;
            }
        }
        if self.purposes.is_in_game {
            flags |= IN_GAME_FLAG;
        }
        if self.has_more_uses {
            flags |= MORE_USES_FLAG;
        }
        flags
    }
}

impl fmt::Display for Anchor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        use fmt::Write;

        let Self { id, table, text, twins, .. } = self;
        let mut body = format!("{id}-{table}-{text}-{twins}-{:x}", self.flags());
        for usage in &self.uses {
            write!(body, "-{}", usage.numbers())?;
        }
        for usage in &self.brief_uses {
            write!(body, "-{}", usage.numbers())?;
        }
        write!(f, "@{body}-{:04x}", checksum(&body))
    }
}

fn checksum(body: &str) -> u16 {
    crc32fast::hash(body.as_bytes()) as u16
}

impl Purposes {
    fn from_flags(flags: u8) -> Self {
        let mut in_editor = UseKinds::default();
        for (flag, kind) in EDITOR_FLAGS {
            if flags & flag != 0 {
                in_editor = in_editor.with(UseKinds::of(kind));
            }
        }
        Self { in_editor, is_in_game: flags & IN_GAME_FLAG != 0 }
    }
}

/// The numbers of one use, in the order in which they are spelled. Each is 0 where it is absent.
#[derive(Default)]
pub(super) struct UseNumbers {
    /// Only a [`BriefUse`] has this one.
    pub most_in_common: u32,
    pub surroundings: Surroundings,
    /// The kind's position in [`KINDS`], from 1.
    pub kind: u32,
    pub twins: u32,
    pub shared: u32,
    pub order: u32,
}

impl UseNumbers {
    fn parse(field: &str) -> Self {
        let mut all = [0; 10];
        for (number, hex) in all.iter_mut().zip(field.split('.')) {
            *number = u32::from_str_radix(hex, 16).unwrap_or(0);
        }
        let [most_in_common, parts @ .., kind, twins, shared, order] = all;
        let surroundings = Surroundings::from_array(parts.map(PartHash));
        Self { most_in_common, surroundings, kind, twins, shared, order }
    }
}

impl fmt::Display for UseNumbers {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { most_in_common, surroundings, kind, twins, shared, order } = *self;
        let [conditions, actions, before, behind, others] = surroundings.to_array().map(|it| it.0);
        let mut rest =
            &[conditions, actions, before, behind, others, kind, twins, shared, order][..];
        while let [shorter @ .., 0] = rest {
            rest = shorter;
        }

        write!(f, "{most_in_common:x}")?;
        for number in rest {
            write!(f, ".{number:x}")?;
        }
        Ok(())
    }
}

impl AnchoredUse {
    /// Gives `None` for a kind that this version does not know.
    fn from_numbers(numbers: &UseNumbers) -> Option<Self> {
        let kind = *KINDS.get(numbers.kind.checked_sub(1)? as usize)?;
        let mut twins = None;
        if numbers.twins > 1 {
            twins = Some(TwinsOfKind {
                count: numbers.twins as usize,
                shared: PartSets(numbers.shared),
                order: OrderHash::from_number(numbers.order),
            });
        }
        Some(Self { surroundings: numbers.surroundings, kind, twins })
    }

    fn numbers(&self) -> UseNumbers {
        let mut numbers = UseNumbers { surroundings: self.surroundings, ..UseNumbers::default() };
        if let Some(position) = KINDS.iter().position(|&kind| kind == self.kind) {
            numbers.kind = position as u32 + 1;
        }
        if let Some(twins) = self.twins {
            numbers.twins = twins.count as u32;
            numbers.shared = twins.shared.0;
            numbers.order = twins.order.map_or(0, OrderHash::number);
        }
        numbers
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parsed(flags_and_uses: &str) -> Option<String> {
        let body = format!("7-00000000000a-00000000000b-2-{flags_and_uses}");
        let spelled = Anchor::parse(&format!("@{body}-{:04x}", checksum(&body)))?.to_string();
        Some(spelled.split_once("-2-")?.1.rsplit_once('-')?.0.to_owned())
    }

    #[test]
    fn only_a_brief_use_keeps_its_first_number() {
        assert_eq!(parsed("18-6.a.b.0.0.0.1.2.f.c").unwrap(), "18-0.a.b.0.0.0.1.2.f.c");
        assert_eq!(parsed("9-6.a.b.c").unwrap(), "9-6.a.b.c");
    }

    #[test]
    fn an_anchor_that_no_version_wrote_counts_as_none() {
        assert_eq!(parsed("40-0.a.b.0.0.0.1"), None);
        assert_eq!(parsed("8-0.a.b.0.0.0.1-0.a.b"), None);
        assert_eq!(parsed("8-0.a.b.0.0.0.ff"), None);
    }
}
