// Which strings the table lists, and in which order. It outlives the table, so that a change of
// tab or language keeps it.

import { signal } from "@preact/signals";
import { type Column, isFigure } from "./columns.ts";

/** The value of the filter `use` that lists the strings without one. */
export const NO_USE = "none";

/** The keys of each save's new strings start at a multiple of this, and so clash with no others. */
const IDS_IN_A_SAVE = 2 ** 32;

export type SortOrder = { column: Column; direction: "ascending" | "descending" };

/** The table scrolls to a row and gives it the focus, or only scrolls back to its header. */
type ScrollTarget = "current row" | "first row" | "header";

/** The id that each string has in a new save, by its id in the earlier one. */
export type NewIds = Record<number, number>;

const NO_FILTERS = {
  search: "",
  use: "",
  encoding: "",
  finding: "",
  isPast: false,
  isToDo: false,
  /** The search passes over what the table says of a string, such as its trigger. */
  isInTextOnly: false,
  only: null as { ids: Set<number>; label: string } | null,
};
export type Filters = typeof NO_FILTERS;

export class Listing {
  readonly filters = signal(NO_FILTERS);
  readonly order = signal<SortOrder>({ column: "cost", direction: "descending" });
  readonly showsCodes = signal(false);
  /** The string that the maker is at. It stays listed until they change a filter. */
  readonly current = signal<number | undefined>(undefined);
  /** What the table has yet to scroll to. */
  readonly wanted = signal<ScrollTarget | null>(null);
  /** Gives a string's key, by which its row stays the same row from save to save. */
  readonly keyOf = signal((id: number) => id);
  #saves = 0;

  /** Goes over to another save, in which these strings have new ids and the others are gone. */
  renumber(newIds: NewIds) {
    this.#carryKeys(newIds);

    const current = this.current.value;
    if (current !== undefined) this.current.value = newIds[current];

    const { only } = this.filters.value;
    if (only) {
      const ids = new Set<number>();
      for (const id of only.ids) {
        if (id in newIds) ids.add(newIds[id]);
      }
      this.filters.value = { ...this.filters.value, only: ids.size > 0 ? { ...only, ids } : null };
    }
  }

  #carryKeys(newIds: NewIds) {
    const oldKeyOf = this.keyOf.value;
    const keys = new Map<number, number>();
    for (const [id, newId] of Object.entries(newIds)) keys.set(newId, oldKeyOf(Number(id)));

    // The save may have merged the current string with another, whose key must not win.
    const current = this.current.value;
    if (current !== undefined && current in newIds) keys.set(newIds[current], oldKeyOf(current));

    this.#saves += 1;
    const firstNewKey = this.#saves * IDS_IN_A_SAVE;
    this.keyOf.value = (id) => keys.get(id) ?? firstNewKey + id;
  }

  filter(part: Partial<Filters>) {
    this.filters.value = { ...this.filters.value, ...part };
    this.current.value = undefined;
  }

  sortBy(column: Column) {
    this.order.value = { column, direction: directionAfterClick(column, this.order.value) };
    this.current.value = undefined;
    this.wanted.value = "header";
  }

  goTo(id: number) {
    this.filter(NO_FILTERS);
    this.current.value = id;
    this.wanted.value = "current row";
  }

  showOnly(ids: number[], label: string) {
    this.filter({ ...NO_FILTERS, only: { ids: new Set(ids), label } });
    this.wanted.value = "first row";
  }
}

/** A second click on a column turns its order around. At the first, sizes start with the largest. */
function directionAfterClick(column: Column, old: SortOrder): SortOrder["direction"] {
  if (column === old.column) return old.direction === "ascending" ? "descending" : "ascending";
  const isSize = isFigure(column) && column !== "id";
  return isSize ? "descending" : "ascending";
}
