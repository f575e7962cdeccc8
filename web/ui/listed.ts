// Sorts and filters a map's strings as a listing says.

import { useMemo } from "preact/hooks";
import { type SortValue, sortValueOf, tagsOf } from "./columns.ts";
import { language } from "./language.ts";
import { type Filters, type Listing, NO_USE } from "./listing.ts";
import type { Span } from "./runs.ts";
import type { Row, ShownMap } from "./shown.ts";
import { WORDS } from "./words.ts";

/** The strings whose text has what was typed, by id. Only the app knows where in each. */
export type SearchResult = { typed: string; matches: Map<number, Span[]> };

/** Finds what was typed in a label. A number is whole there: trigger 2 is not trigger 20. */
function labelPattern(typed: string) {
  let source = typed.trim().replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  if (/^\d/.test(source)) source = `(?<!\\d)${source}`;
  if (/\d$/.test(source)) source = `${source}(?!\\d)`;
  return new RegExp(source, "i");
}

/** What the table says of a string, besides its text. */
function labelsOf(row: Row) {
  const tags = tagsOf(row).map(({ label }) => label);
  return [WORDS.string(row.id), ...row.places, row.category?.label ?? "", ...tags];
}

function hasUse(row: Row, use: string) {
  return use === NO_USE ? row.kinds.length === 0 : row.kinds.includes(use);
}

/** Tests a row against every filter but the search. */
function passesFilters(row: Row, filters: Filters, done: Set<number> | undefined) {
  const { only, isPast, isToDo, encoding, finding, use } = filters;
  if (only && !only.ids.has(row.id)) return false;
  if (isPast && !row.forces_strx) return false;
  if (isToDo && (!row.is_shown || done?.has(row.id))) return false;
  if (encoding && row.encoding !== encoding) return false;
  if (finding && !row.findings.some(({ rule }) => rule === finding)) return false;
  if (use && !hasUse(row, use)) return false;
  return true;
}

function compareValues(a: SortValue, b: SortValue, collator: Intl.Collator) {
  if (typeof a === "number") return a - Number(b);
  return collator.compare(a, String(b));
}

/**
 * All ids in the listing's order. A string sorts by the value that it had when the order or the
 * filters were last set, so that an edit moves nothing under the maker.
 */
function useSorted({ rows }: ShownMap, listing: Listing) {
  const order = listing.order.value;
  const keyOf = listing.keyOf.value;
  const firstValues = useMemo(() => new Map<number, SortValue>(), [order, listing.filters.value]);
  return useMemo(() => {
    // A new save changes ids and places, and the list must follow those.
    if (order.column === "id" || order.column === "places") firstValues.clear();

    const entries = [];
    for (const row of rows.values()) {
      const key = keyOf(row.id);
      const value = firstValues.get(key) ?? sortValueOf(row, order.column);
      firstValues.set(key, value);
      entries.push({ id: row.id, value });
    }

    const collator = new Intl.Collator(language.value, { numeric: true });
    const sign = order.direction === "ascending" ? 1 : -1;
    entries.sort((a, b) => sign * compareValues(a.value, b.value, collator));
    return entries.map(({ id }) => id);
  }, [firstValues, keyOf, rows.size]);
}

/** The ids to list. `done` has those of the strings that are no longer to do. */
export function useListed(
  map: ShownMap,
  listing: Listing,
  found: SearchResult | undefined,
  done?: Set<number>,
) {
  const filters = listing.filters.value;
  const current = listing.current.value;
  const sorted = useSorted(map, listing);
  return useMemo(() => {
    const pattern = labelPattern(found?.typed ?? "");
    function isListed(id: number) {
      if (id === current) return true;
      const row = map.rows.get(id);
      if (!row || !passesFilters(row, filters, done)) return false;
      if (!found || found.matches.has(id)) return true;
      return !filters.isInTextOnly && labelsOf(row).some((label) => pattern.test(label));
    }
    return sorted.filter(isListed);
  }, [sorted, filters, map.rows, found, done, current]);
}
