//! A sketch of each project's save suggests which project a new file may continue. Only the maker
//! says whether it does.

use std::collections::BTreeSet;

use super::work::hash;
use crate::document::Document;

/// Every new map starts with these, so they show no kinship.
const EDITORS_OWN: [&str; 6] = [
    "Untitled Scenario",
    "Destroy all enemy buildings.",
    "Force 1",
    "Force 2",
    "Force 3",
    "Force 4",
];

/// Gives a few hashes of the strings that players see. The least are taken, so that they come
/// from all over the map.
pub fn sketch(document: &Document) -> Vec<u32> {
    const HASHES: usize = 64;
    hashes(document).into_iter().take(HASHES).collect()
}

/// Says of each sketch how many in a hundred of its strings this map has.
pub fn likeness(document: &Document, sketches: &[Vec<u32>]) -> Vec<usize> {
    let own = hashes(document);
    sketches.iter().map(|sketch| percent_shared(sketch, &own)).collect()
}

fn percent_shared(sketch: &[u32], own: &BTreeSet<u32>) -> usize {
    let in_every_map = EDITORS_OWN.map(hash);
    let particular: Vec<_> = sketch.iter().filter(|it| !in_every_map.contains(it)).collect();
    let shared = particular.iter().filter(|it| own.contains(it)).count();
    // One string in common is chance.
    if shared > 1 { 100 * shared / particular.len() } else { 0 }
}

fn hashes(document: &Document) -> BTreeSet<u32> {
    document
        .entries()
        .iter()
        .filter(|entry| entry.is_shown())
        .map(|entry| hash(entry.as_str()))
        .collect()
}
