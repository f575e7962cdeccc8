//! A project moves on to a new save of its map. The maker says which project that is, and a sketch
//! of each only suggests the likeliest.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::exchange::export;
use super::import::Incoming;
use super::proposal::{Offer, Picks, Proposal};
use super::work::{Source, Unsettled, Work, hash};
use super::workspace::Workspace;
use crate::budget::Step;
use crate::document::Document;
use crate::edits::{ConflictReason, FileFormat, Key, Landing, Row};
use crate::error::Result;
use crate::lang::sentences;

/// Every new map starts with these, so they show no kinship.
const EDITORS_OWN: [&str; 6] = [
    "Untitled Scenario",
    "Destroy all enemy buildings.",
    "Force 1",
    "Force 2",
    "Force 3",
    "Force 4",
];

/// A few hashes of the strings that players see. The least are taken, so that they come from all
/// over the map.
pub fn sketch(document: &Document) -> Vec<u32> {
    const HASHES: usize = 64;
    hashes(document).into_iter().take(HASHES).collect()
}

/// Says of each sketch how many in a hundred of its strings this map has. One string in common is
/// chance, and counts as none.
pub fn likeness(document: &Document, sketches: &[Vec<u32>]) -> Vec<usize> {
    let (own, common) = (hashes(document), EDITORS_OWN.map(hash));
    let percent = |sketch: &Vec<u32>| {
        let particular: Vec<_> = sketch.iter().filter(|it| !common.contains(it)).collect();
        let shared = particular.iter().filter(|it| own.contains(it)).count();
        if shared > 1 { 100 * shared / particular.len() } else { 0 }
    };
    sketches.iter().map(percent).collect()
}

fn hashes(document: &Document) -> BTreeSet<u32> {
    document
        .entries()
        .iter()
        .filter(|entry| entry.is_shown())
        .map(|entry| hash(entry.as_str()))
        .collect()
}

/// Gives the work that an earlier save's comes to on this one, together with what was done here.
pub fn carry(earlier: &Workspace, now: &Workspace) -> Result<Proposal> {
    let (incoming, lang) = (Incoming::read(now, &export(earlier, FileFormat::Text)?.1)?, now.lang);
    let mut work = with_recipe_of(earlier.work, now.work.clone());
    incoming.add_conflicts(now, &mut work);
    let mut offers = Vec::new();
    for (&id, new) in &incoming.placed.edits {
        match now.typed(id).is_some() && now.map.text(id) != new.text {
            false => offers.push(Offer::new(id, Some(new.clone()), None, &Picks::new())),
            true => work.conflicts.push(Unsettled {
                reason: ConflictReason::Changed,
                then: Some(now.document().text(id).to_owned()),
                likeliest: Some(id.0),
                yours: new.text.clone(),
            }),
        }
    }

    let new_id = |(row, &landing): (&Row, &Landing)| match (&row.key, landing) {
        (Key::Anchor(anchor), Landing::Sure(id)) => Some((anchor.id.0, id.0)),
        _ => None,
    };
    let new_ids =
        incoming.file.rows.iter().zip(&incoming.placed.landings).filter_map(new_id).collect();
    work.marks = renumbered(&earlier.work.marks, &new_ids).into_iter().chain(work.marks).collect();
    let source = |it: &Source| Source { edits: renumbered(&it.edits, &new_ids), ..it.clone() };
    work.sources.extend(earlier.work.sources.iter().map(source));

    work.traces =
        renumbered(&earlier.work.traces, &new_ids).into_iter().chain(work.traces).collect();
    for offer in &mut offers {
        offer.stays_to_do = work.is_to_do(offer.id.0);
    }

    let made = earlier.map.edits.len() + earlier.faults.len() + earlier.work.conflicts.len();
    let needing_a_look = work.conflicts.len() - now.work.conflicts.len();
    let count = |edits| lang.count(edits, "edit", "개");
    let ticks: Vec<_> =
        earlier.ticked.iter().copied().filter(|step| !now.ticked.contains(step)).collect();
    let summary = [
        (made > 0)
            .then(|| earlier_edits(lang, count(made), count(made.saturating_sub(needing_a_look)))),
        (needing_a_look > 0).then(|| need_a_look(lang, count(needing_a_look))),
        (!ticks.is_empty()).then(|| brings_ticks(lang, Step::names(&ticks, lang))),
        Some(brings_settings(lang).to_owned()),
    ];
    let proposal = Proposal::new(now, work.clone(), offers);
    Ok(Proposal {
        summary: sentences(summary.into_iter().flatten()),
        work: proposal.work.or(Some(work)),
        ..proposal
    })
}

/// The ticks of both count. A setting that the maker has changed on the new save stays.
fn with_recipe_of(earlier: &Work, mut work: Work) -> Work {
    fn chosen<T: Default + PartialEq>(own: T, earlier: T) -> T {
        if own == T::default() { earlier } else { own }
    }
    let more: Vec<_> =
        earlier.steps.iter().filter(|it| !work.steps.contains(it)).cloned().collect();
    work.steps.extend(more);
    let configured = if work.config.is_some() { &work } else { earlier };
    Work {
        before_config: configured.before_config.clone(),
        release: configured.release.clone(),
        other_releases: configured.other_releases.clone(),
        encoding: chosen(work.encoding, earlier.encoding),
        target: chosen(work.target, earlier.target),
        config: chosen(work.config, earlier.config.clone()),
        ..work
    }
}

fn renumbered<T: Clone>(by_id: &BTreeMap<u32, T>, new_ids: &HashMap<u32, u32>) -> BTreeMap<u32, T> {
    by_id.iter().filter_map(|(id, value)| Some((*new_ids.get(id)?, value.clone()))).collect()
}

messages! {
    earlier_edits(made, applied):
        "You made {made} to an earlier save. This one can take {applied}.",
        "예전 저장본에서 스트링 {made}를 고쳤습니다. 그중 {applied}는 그대로 적용할 수 있습니다.";
    need_a_look(edits): "{edits} will need a look.", "{edits}는 확인이 필요합니다.";
    brings_ticks(names): "These steps get ticked: {names}.", "함께 체크되는 항목: {names}.";
    brings_settings:
        "Its settings come along, unless you have changed them here.",
        "설정도 이어집니다. 여기서 바꾼 설정은 그대로 둡니다.";
}
