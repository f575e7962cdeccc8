// Which strings the table lists, and in which order. It outlives the table, so that a change of
// tab or language keeps it.

import { signal } from "@preact/signals";
import { useMemo } from "preact/hooks";
import { withoutCodes } from "./game-text.tsx";
import { language } from "./language.ts";
import type { Row, Shown } from "./shown.ts";
import { WORDS } from "./words.ts";

export const NO_USE = "none";

export const FIGURES = {
  id: (row: Row) => row.id,
  cost: (row: Row) => row.cost,
  stored: (row: Row) => row.lengths[0],
  utf8: (row: Row) => row.lengths[1],
  cp949: (row: Row) => row.lengths[2],
};
const SORT_KEYS = {
  ...FIGURES,
  text: (row: Row) => withoutCodes(row.runs).trim(),
  places: (row: Row) => row.places[0],
};
export type Column = keyof typeof SORT_KEYS;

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
  readonly order = signal({ column: "cost" as Column, direction: -1 });
  readonly showsCodes = signal(false);
  /** The string that the maker is at. It stays listed until they change a filter. */
  readonly current = signal<number | undefined>(undefined);
  /** What the table has yet to scroll to. Unlike `top`, `start` leaves the focus where it is. */
  readonly wanted = signal<"current" | "top" | "start" | null>(null);
  /** Gives a string's key, by which its row stays the same row from save to save. */
  readonly keyOf = signal((id: number) => id);
  #saves = 0;

  /** Goes over to another save, in which these strings have new ids and the others are gone. */
  renumber(newIds: Record<number, number>) {
    const IDS_IN_A_SAVE = 2 ** 32;
    const keys = new Map<number, number>();
    for (const [id, newId] of Object.entries(newIds)) keys.set(newId, this.keyOf.value(Number(id)));
    const current = this.current.value;
    // The save may have merged the current string with another, whose key must not win.
    if (current !== undefined && current in newIds)
      keys.set(newIds[current], this.keyOf.value(current));
    const firstNewKey = ++this.#saves * IDS_IN_A_SAVE;
    this.keyOf.value = (id) => keys.get(id) ?? firstNewKey + id;
    this.current.value = current === undefined ? undefined : newIds[current];

    const { only } = this.filters.value;
    if (!only) return;
    const ids = new Set([...only.ids].flatMap((id) => newIds[id] ?? []));
    this.filters.value = { ...this.filters.value, only: ids.size > 0 ? { ...only, ids } : null };
  }

  filter(part: Partial<Filters>) {
    this.filters.value = { ...this.filters.value, ...part };
    this.current.value = undefined;
  }

  sortBy(column: Column) {
    const old = this.order.value;
    const first = column in FIGURES && column !== "id" ? -1 : 1;
    this.order.value = { column, direction: column === old.column ? -old.direction : first };
    this.current.value = undefined;
    this.wanted.value = "start";
  }

  moveTo(id: number) {
    this.current.value = id;
    this.wanted.value = "current";
  }

  goTo(id: number) {
    this.filter(NO_FILTERS);
    this.moveTo(id);
  }

  showOnly(ids: number[], label: string) {
    this.filter({ ...NO_FILTERS, only: { ids: new Set(ids), label } });
    this.wanted.value = "top";
  }
}

export function tagsOf({ encoding, findings, forces_strx }: Row) {
  return [
    encoding,
    ...findings.map(({ title }) => title),
    ...(forces_strx ? [WORDS.forcesStrx] : []),
  ];
}

/** Tests what the table says of a string. A number is whole there: trigger 2 is not trigger 20. */
function labelTest(typed: string) {
  const literal = typed.trim().replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  const pattern = new RegExp(literal.replace(/^\d/, "(?<!\\d)$&").replace(/\d$/, "$&(?!\\d)"), "i");
  const labels = (row: Row) => [
    WORDS.string(row.id),
    ...row.places,
    row.category?.label ?? "",
    ...tagsOf(row),
  ];
  return (row: Row) => labels(row).some((label) => pattern.test(label));
}

/** What a search found in the strings' texts. The app also knows where in each. */
export type Found = { typed: string; ids: Set<number> | Map<number, [number, number][]> };

/** The ids to list. An edit does not reorder them, so that nothing moves under the maker. */
export function useListed(
  { rows }: Shown,
  listing: Listing,
  found: Found | undefined,
  done?: Set<number>,
) {
  const [filters, order, current] = [
    listing.filters.value,
    listing.order.value,
    listing.current.value,
  ];
  const keyOf = listing.keyOf.value;
  const firstValues = useMemo(() => new Map<number, string | number>(), [order, filters]);
  const sorted = useMemo(() => {
    const { compare } = new Intl.Collator(language.value, { numeric: true });
    // A new save changes ids and places, and the list must follow those.
    if (order.column === "id" || order.column === "places") firstValues.clear();
    const keyed = [...rows.values()].map((row) => {
      const key = firstValues.get(keyOf(row.id)) ?? SORT_KEYS[order.column](row) ?? -1;
      firstValues.set(keyOf(row.id), key);
      return { id: row.id, key };
    });
    keyed.sort(
      ({ key: a }, { key: b }) =>
        order.direction * (typeof a === "number" ? a - Number(b) : compare(a, String(b))),
    );
    return keyed.map(({ id }) => id);
  }, [firstValues, keyOf, rows.size]);

  return useMemo(() => {
    const { use, encoding, finding, isPast, isToDo, isInTextOnly, only } = filters;
    const hasLabel = labelTest(found?.typed ?? "");
    const passes = (row: Row | undefined) =>
      row &&
      (!only || only.ids.has(row.id)) &&
      (!isPast || row.forces_strx) &&
      (!isToDo || (row.is_shown && !done?.has(row.id))) &&
      (!encoding || row.encoding === encoding) &&
      (!finding || row.findings.some(({ rule }) => rule === finding)) &&
      (!use || (use === NO_USE ? row.kinds.length === 0 : row.kinds.includes(use))) &&
      (!found || found.ids.has(row.id) || (!isInTextOnly && hasLabel(row)));
    return sorted.filter((id) => id === current || passes(rows.get(id)));
  }, [sorted, rows, found, done, current]);
}
