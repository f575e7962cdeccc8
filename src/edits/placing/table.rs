//! The table that rules on an edit, as `docs/text.md` shows it: one function for each case, in
//! order. The first that fits decides. When in doubt, a conflict is better than a wrong line.
//!
//! A case only reads the [`Facts`], so no string's ruling depends on another's.

use index_vec::IndexVec;

use super::exported::{ExportedStringId, ToldKind};
use super::inquiry::{Facts, Inquiry};
use super::{Decision, unused};
use crate::chk::StringId;
use crate::edits::Key;
use crate::edits::anchor::{Anchor, Anchors};
use crate::edits::conflict::Uncertainty;

pub enum ByKey<'a> {
    Decided(Decision),
    FromAnotherSave(&'a Anchor),
}

/// The first case needs no search: the save is the one that was exported, or the file vouches for
/// its ids. A line that has neither a valid id nor an anchor gives nothing to search by.
pub fn by_key<'a>(key: &'a Key, anchors: &Anchors) -> ByKey<'a> {
    ByKey::Decided(match key {
        Key::Anchor(anchor) if anchor.table != anchors.table => {
            return ByKey::FromAnotherSave(anchor);
        }
        Key::Anchor(anchor) => Decision::Applied(vec![anchor.id]),
        &Key::Id(id) => Decision::Applied(vec![id]),
        &Key::Unproven(likeliest) => Decision::Conflict(Uncertainty::Unproven(likeliest)),
    })
}

const CASES: [fn(&Inquiry) -> Option<Ruling>; 9] = [
    copy_drops_string,
    string_was_unused,
    use_holds_new_text,
    use_holds_original,
    use_holds_other_text,
    // From here on no use was found, and only strings of the same kind count.
    only_new_text_is_there,
    original_is_absent,
    original_may_be_imported,
    no_twin_wants_otherwise,
];

pub enum Ruling {
    /// The row stands for these strings, if [`super::reach`] finds nothing against them.
    Aims(Aim),
    Final(Decision),
}

pub struct Aim {
    /// There is at least one, and the first is the row's own.
    pub strings: Vec<StringId>,
    /// The edit also goes to the free holders of the original in these kinds of use.
    pub free_holders: Vec<FreeHolders>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum FreeHolders {
    /// One of them may have a use that the row has lost, so the edit must reach them all.
    ForLostUse(ToldKind),
    /// They are new twins, which take the edit where that does no harm.
    AsNewTwins(ToldKind),
}

pub fn rulings(facts: &Facts) -> IndexVec<ExportedStringId, Ruling> {
    let mut rulings = IndexVec::new();
    for (id, string) in facts.save.strings.iter_enumerated() {
        rulings.push(ruling(&Inquiry { id, string, facts }));
    }
    rulings
}

fn ruling(inquiry: &Inquiry) -> Ruling {
    for case in CASES {
        if let Some(ruling) = case(inquiry) {
            return ruling;
        }
    }
    ambiguous(inquiry)
}

fn conflict(why: Uncertainty) -> Ruling {
    Ruling::Final(Decision::Conflict(why))
}

fn copy_drops_string(&Inquiry { string, facts, .. }: &Inquiry) -> Option<Ruling> {
    let dropped = facts.dropped?;
    if !string.is_edited() || !string.anchor.is_dropped_with(dropped) {
        return None;
    }
    Some(Ruling::Final(Decision::Dropped))
}

fn string_was_unused(&Inquiry { id, string, facts }: &Inquiry) -> Option<Ruling> {
    if !unused::counts_as_unused(string, facts.anchors) {
        return None;
    }
    match facts.unused.get(&id) {
        Some(&equal) => Some(Ruling::Final(Decision::Applied(vec![equal]))),
        None => Some(conflict(Uncertainty::Gone)),
    }
}

fn use_holds_new_text(inquiry: &Inquiry) -> Option<Ruling> {
    let imported = inquiry.found_with_new_text()?;
    // Another use that still holds the original is still waiting for the edit.
    if !inquiry.found_with_original().is_empty() {
        return None;
    }
    Some(Ruling::Final(Decision::Imported(imported)))
}

fn use_holds_original(inquiry: &Inquiry) -> Option<Ruling> {
    let &Inquiry { string, facts, .. } = inquiry;
    let mut aim = Aim { strings: inquiry.found_with_original(), free_holders: Vec::new() };
    if aim.strings.is_empty() {
        return None;
    }
    if !string.is_edited() {
        return Some(Ruling::Aims(aim));
    }

    // An editor may have given a lost use a string of its own, and a maker may have added twins.
    for kind in string.kinds() {
        let has_lost_use = inquiry.has_lost_use(kind);
        if !has_lost_use && !facts.twins.has_any(string, kind) {
            continue;
        }
        if !facts.twins.all_agree(string, kind) {
            if has_lost_use && may_have_been_split(inquiry, kind) {
                return Some(ambiguous(inquiry));
            }
            continue;
        }
        // A free holder may have the original from an import of another row.
        if facts.save.writer_of_original(string).is_some() {
            continue;
        }
        if has_lost_use {
            aim.free_holders.push(FreeHolders::ForLostUse(kind));
        } else {
            aim.free_holders.push(FreeHolders::AsNewTwins(kind));
        }
    }
    Some(Ruling::Aims(aim))
}

/// Say that one string "Go" had two uses, of which one is lost, and that a new string "Go" has
/// appeared. The editor may have given it to the lost use. But if a twin "Go" has found none of its
/// uses, the new string is more likely that twin.
fn may_have_been_split(&Inquiry { string, facts, .. }: &Inquiry, kind: ToldKind) -> bool {
    facts.holders.has_stranger(string.original, kind)
        && !facts.lost_twins.with(string.original, kind).has_wholly_lost_row
}

fn use_holds_other_text(inquiry: &Inquiry) -> Option<Ruling> {
    let occurrence = match inquiry.found_with_other_text() {
        Some(reworded) => reworded,
        // A mere resemblance counts only where the cases below would find no better account.
        None if has_better_account(inquiry) => return None,
        None => inquiry.successor()?,
    };
    // Another use, which was not found, may still hold the original.
    if inquiry.refuge_with(inquiry.string.original).is_some() {
        return None;
    }
    let occurrence = &inquiry.facts.anchors.occurrences[occurrence];
    Some(conflict(Uncertainty::Changed(occurrence.string, *occurrence.usage)))
}

/// Whether a lost use may hold the new text, or twins that all want that text are still there.
fn has_better_account(inquiry: &Inquiry) -> bool {
    let &Inquiry { string, facts, .. } = inquiry;
    if inquiry.refuge_with(string.imported).is_some() {
        return true;
    }
    string.kinds().any(|kind| {
        facts.twins.has_any(string, kind)
            && facts.twins.all_agree(string, kind)
            && facts.holders.first(string.original, kind).is_some()
    })
}

fn only_new_text_is_there(inquiry: &Inquiry) -> Option<Ruling> {
    let string = inquiry.string;
    if !string.is_edited() {
        return None;
    }
    let imported = inquiry.holder_of(string.imported)?;
    // A twin that was left alone keeps the original, also in an edited copy.
    let is_only_in_twins =
        !inquiry.has_free_holder(string.original) && inquiry.has_free_holder(string.imported);
    if inquiry.holder_of(string.original).is_some() && !is_only_in_twins {
        return None;
    }
    Some(Ruling::Final(Decision::Imported(imported)))
}

fn original_is_absent(inquiry: &Inquiry) -> Option<Ruling> {
    match inquiry.holder_of(inquiry.string.original) {
        Some(_) => None,
        None => Some(conflict(Uncertainty::Gone)),
    }
}

fn original_may_be_imported(inquiry: &Inquiry) -> Option<Ruling> {
    let &Inquiry { string, facts, .. } = inquiry;
    if !string.is_edited() {
        return None;
    }
    let with_original = inquiry.likeliest()?;
    if let Some(writer) = facts.save.writer_of_original(string) {
        return Some(conflict(Uncertainty::MayBeImported(with_original, writer.spot.clone())));
    }
    // If the row's own new text has appeared too, the edit may have been made there.
    let with_new_text = inquiry.refuge_with(string.imported)?;
    Some(conflict(Uncertainty::BothTexts { with_original, with_new_text }))
}

fn no_twin_wants_otherwise(inquiry: &Inquiry) -> Option<Ruling> {
    let &Inquiry { string, facts, .. } = inquiry;
    let mut aim = Aim { strings: vec![inquiry.likeliest()?], free_holders: Vec::new() };
    for kind in inquiry.lost_kinds() {
        let holders = facts.holders.all(string.original, kind).len();
        if holders == 0 {
            continue;
        }
        // If a string that had no twin has got one, nothing says that the edit is meant for both.
        let is_meant_for_all =
            holders == 1 || facts.twins.has_any(string, kind) || inquiry.has_been_copied();
        if !is_meant_for_all || !facts.twins.all_agree(string, kind) {
            return None;
        }
        aim.free_holders.push(FreeHolders::ForLostUse(kind));
    }
    Some(Ruling::Aims(aim))
}

/// The last case fits every string that is left.
fn ambiguous(inquiry: &Inquiry) -> Ruling {
    const MOST_NAMED: usize = 3;
    let &Inquiry { string, facts, .. } = inquiry;
    let mut of_each_kind = string.kinds().map(|kind| facts.holders.all(string.original, kind));
    let holders = match of_each_kind.find(|holders| !holders.is_empty()) {
        Some(holders) => holders,
        None => facts.holders.all(string.original, ToldKind::Untold),
    };
    conflict(Uncertainty::Twins {
        likeliest: inquiry.likeliest(),
        named: holders.iter().take(MOST_NAMED).map(|holder| holder.string).collect(),
        count: holders.len(),
    })
}
