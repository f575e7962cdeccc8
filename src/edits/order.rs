//! The order in which strings are written out: that of their uses, so that a scene reads on.

use crate::chk::{List, UseKind};
use crate::document::{Document, Entry};

/// Strings that belong together: one trigger's, or all names of one kind.
pub fn scenes(document: &Document) -> Vec<Vec<&Entry>> {
    let mut entries: Vec<_> = document.entries().iter().collect();
    let within_scene = |entry: &Entry| {
        entry.uses.first().map(|it| (it.index, it.action.map(|action| action.slot)))
    };
    entries.sort_by_cached_key(|entry| (scene(entry), within_scene(entry)));
    entries.chunk_by(|a, b| scene(a) == scene(b)).map(<[_]>::to_vec).collect()
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Scene {
    Lobby(UseKind),
    Briefing(u32),
    Trigger(u32),
    Names(UseKind),
    Unused,
}

fn scene(entry: &Entry) -> Scene {
    let Some(usage) = entry.uses.first() else { return Scene::Unused };
    match usage.action.map(|action| action.list) {
        Some(List::Briefings) => Scene::Briefing(usage.index.0),
        Some(List::Triggers) => Scene::Trigger(usage.index.0),
        None if usage.kind <= UseKind::ForceName => Scene::Lobby(usage.kind),
        None => Scene::Names(usage.kind),
    }
}
