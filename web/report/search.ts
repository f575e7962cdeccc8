// A report is a page without the engine, so it cannot ask `text::Search` as the app does.

import { withCodes, withoutCodes } from "../ui/game-text.tsx";
import type { Found } from "../ui/listing.ts";
import type { Shown } from "../ui/shown.ts";

const folded = (text: string) => text.normalize("NFC").toLowerCase().replace(/\s+/g, " ");

export function search({ page }: Shown, typed: string): Found | undefined {
  const wanted = folded(typed).trim();
  if (!wanted) return undefined;
  const spellings = /[<\\]/.test(wanted) ? [withoutCodes, withCodes] : [withoutCodes];
  const found = page.rows.filter(({ runs }) =>
    spellings.some((spell) => folded(spell(runs)).includes(wanted)),
  );
  return { typed, ids: new Set(found.map(({ id }) => id)) };
}
