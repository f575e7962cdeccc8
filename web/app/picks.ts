// What the maker has ticked, unticked and chosen in a proposal.

import type { Tick } from "../engine/types.ts";
import type { NewIds } from "../ui/listing.ts";

/** By a tick's key: the position of its chosen form, or `null` if it is unticked. */
export type Picks = Record<string, number | null>;

/** A pick shows at once, though the engine's answer to it follows later. */
export const chosenOf = (tick: Tick, picks: Picks) =>
  tick.key in picks ? picks[tick.key] : tick.chosen;

/** A whole string has one form, and so have most matches. */
export const hasOneForm = ({ found }: Tick) => !found || found.forms.length === 1;

/** A match with several forms stays as it is, since only the maker knows which is right. */
export function allTicked(ticks: Tick[]) {
  const picks: Picks = {};
  for (const tick of ticks) {
    if (hasOneForm(tick)) picks[tick.key] = 0;
  }
  return picks;
}

export function allUnticked(ticks: Tick[]) {
  const picks: Picks = {};
  for (const tick of ticks) picks[tick.key] = null;
  return picks;
}

/** What a maker may know of several matches at once, such as that the new word is a given name. */
export type SharedCase = { name: string; example: string; picks: Picks };

export function sharedCases(ticks: Tick[]) {
  const byName = new Map<string, SharedCase>();
  for (const { key, found } of ticks) {
    const forms = found?.forms ?? [];
    if (forms.length < 2) continue;
    for (const [at, { text, shared_cases }] of forms.entries()) {
      for (const name of shared_cases) {
        const leavesChoice = forms.filter((form) => form.cases.includes(name)).length > 1;
        if (leavesChoice) continue;
        const shared = byName.get(name) ?? { name, example: text, picks: {} };
        shared.picks[key] = at;
        byName.set(name, shared);
      }
    }
  }
  return [...byName.values()].filter(({ picks }) => Object.keys(picks).length > 1);
}

/** Every key starts with its string's id. */
export function renumbered(picks: Picks, newIds: NewIds) {
  const moved: Picks = {};
  for (const [key, form] of Object.entries(picks)) {
    const newId = newIds[parseInt(key)];
    if (newId !== undefined) moved[key.replace(/^\d+/, String(newId))] = form;
  }
  return moved;
}

/** A form that was chosen for one new word says nothing of another, but an untick still holds. */
export const onlyUnticks = (picks: Picks): Picks =>
  Object.fromEntries(Object.entries(picks).filter(([, form]) => form === null));
