//! The anchors of strlint 0.1 hold no order. Their rows do say where each string was used, which
//! proves the order in a briefing, or a list of triggers, that has not changed at all.

use foldhash::{HashMap, HashSet};

use crate::chk::List;
use crate::document::{Entry, whereabouts};
use crate::edits::anchor::{Anchors, Hash};
use crate::edits::export::uses_in_words;
use crate::edits::{Key, Row};
use crate::lang::Lang;

/// Gives the order of a row's first use, by the row's position.
pub fn first_orders(rows: &[Row], anchors: &Anchors) -> HashMap<usize, u32> {
    let needs_order =
        |row: &Row| matches!(&row.key, Key::Anchor(it) if it.is_brief() && it.twins > 1);
    let lists = [List::Briefings, List::Triggers].into_iter();
    let lists = lists.filter(|&list| rows.iter().any(|row| needs_order(row) && is_in(list, row)));
    lists.filter_map(|list| orders_if_unchanged(list, rows, anchors)).flatten().collect()
}

fn is_in(list: List, row: &Row) -> bool {
    Lang::ALL.into_iter().any(|lang| row.used_in.starts_with(whereabouts::list_name(list, lang)))
}

fn orders_if_unchanged(list: List, rows: &[Row], anchors: &Anchors) -> Option<Vec<(usize, u32)>> {
    let starts_in_list =
        |it: &&Entry| it.uses.first().and_then(|it| it.trigger()).is_some_and(|it| it.list == list);
    let entries = anchors.document.entries().iter().filter(starts_in_list);
    let keys = entries.clone().flat_map(|entry| {
        let first = anchors.uses_of(entry.id).start;
        let (text, surroundings) =
            (Hash::of(entry.as_str()), anchors.occurrences[first].surroundings);
        Lang::ALL
            .map(|lang| ((uses_in_words(anchors.document, entry, lang), text, surroundings), first))
    });
    let (first_uses, mut seen) = (HashMap::from_iter(keys), HashSet::default());
    let mut orders = Vec::new();
    for (position, row) in rows.iter().enumerate().filter(|(_, row)| is_in(list, row)) {
        let Key::Anchor(anchor) = &row.key else { return None };
        let key = (row.used_in.clone(), anchor.text, anchor.uses.first()?.surroundings);
        let first = *first_uses.get(&key)?;
        seen.insert(anchors.occurrences[first].id);
        orders.push((position, anchors.order_of(first)));
    }
    // A file from `--in-game` has no rows for the rest.
    let mut shown = entries.filter(|it| it.is_shown() && !it.is_file_name());
    shown.all(|entry| seen.contains(&entry.id)).then_some(orders)
}
