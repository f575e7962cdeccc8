// A report is a page without the engine, so it cannot ask `text::Search` as the app does.

import type { SearchResult } from "../ui/listed.ts";
import { withCodes, withoutCodes } from "../ui/runs.ts";
import type { ShownMap } from "../ui/shown.ts";

const folded = (text: string) => text.normalize("NFC").toLowerCase().replace(/\s+/g, " ");

export function search({ page }: ShownMap, typed: string): SearchResult | undefined {
  const wanted = folded(typed).trim();
  if (!wanted) return undefined;

  const has = (text: string) => folded(text).includes(wanted);
  const mayHaveCodes = /[<\\]/.test(wanted);
  const found: SearchResult = { typed, matches: new Map() };
  for (const { id, runs } of page.rows) {
    if (has(withoutCodes(runs)) || (mayHaveCodes && has(withCodes(runs)))) {
      found.matches.set(id, []);
    }
  }
  return found;
}
