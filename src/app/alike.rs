//! One string's edit is offered to the strings that are like it.

use super::proposal::{Offer, Picks, Proposal};
use super::work::{NO_HISTORY, Operation, history_after};
use super::workspace::Workspace;
use crate::chk::StringId;
use crate::edits::Edits;
use crate::edits::suggestion::Suggestions;
use crate::forecast::Progress;
use crate::lang::Num;

/// Counts the strings that [`suggest`] would list.
pub fn count(now: &Workspace, model: StringId) -> usize {
    offers(now, model, &Picks::new()).len()
}

pub fn suggest(now: &Workspace, model: StringId, picks: &Picks) -> Proposal {
    let mut work = now.work.clone();
    let is_derived = now.work.is_derived(model);
    work.trace(model, Operation { history: history_of_passing_on(now, model), is_derived });
    let mut proposal = Proposal::new(now, work, offers(now, model, picks));
    if proposal.unticked() > 0 {
        proposal.add_to_summary(strings_left(now.lang, Num(proposal.unticked())));
    }
    proposal
}

/// The model's text takes the place of all that happened before.
fn history_of_passing_on(now: &Workspace, model: StringId) -> u32 {
    history_after(NO_HISTORY, &[now.map.text(model)])
}

/// An edit may be replaced unasked if nobody typed it, and the model has been through the same.
fn would_lose_work(now: &Workspace, id: StringId, model: StringId) -> bool {
    let has_own_history = now.work.history(id) != now.work.history(model);
    now.has_own_edit(id) || (now.typed(id).is_some() && has_own_history)
}

fn offers(now: &Workspace, model: StringId, picks: &Picks) -> Vec<Offer> {
    let Some(edit) = now.map.edits.get(&model) else { return Vec::new() };
    let edits = Edits::from([(model, edit.clone())]);
    let suggestions = Suggestions::new(now.document(), &edits);
    let operation =
        Some(Operation { history: history_of_passing_on(now, model), is_derived: true });
    let mut offers = Vec::new();
    for entry in now.document().entries() {
        if entry.id == model || now.work.marks.get(&entry.id.0) == Some(&Progress::NeedsNone) {
            continue;
        }
        let Some(suggestion) = suggestions.for_string(entry) else { continue };
        if suggestion.new.text == now.map.text(entry.id) {
            continue;
        }
        let doubt = if would_lose_work(now, entry.id, model) {
            Some(has_own_text(now.lang))
        } else {
            suggestion.doubt.map(|doubt| doubt.words(now.lang))
        };
        let offer = Offer::new(entry.id, Some(suggestion.new), doubt, picks);
        // A model that is only half translated passes that on.
        offers.push(Offer { stays_to_do: now.work.is_to_do(model), operation, ..offer });
    }
    offers.sort_by_key(|offer| !offer.has_doubt());
    offers
}

messages! {
    has_own_text: "has a text of its own", "따로 고친 스트링";
    strings_left(count): "Strings left as they are: {count}.", "그대로 남는 스트링 {count}개.";
}
