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
  const sorted = useMemo(() => {
    const { compare } = new Intl.Collator(language.value, { numeric: true });
    const keyed = [...rows.values()].map((row) => ({
      id: row.id,
      key: SORT_KEYS[order.column](row) ?? -1,
    }));
    keyed.sort(
      ({ key: a }, { key: b }) =>
        order.direction * (typeof a === "number" ? a - Number(b) : compare(a, String(b))),
    );
    return keyed.map(({ id }) => id);
  }, [order, filters, rows.size]);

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
