// Work that earlier versions of the app have stored becomes projects.

import type { KnownFile, Work } from "../engine/types.ts";
import { NO_WORK, type Save, type Stored, blank } from "./stored.ts";

/** Version 1 was in `localStorage`, under this prefix and the map's fingerprint. */
export const VERSION_1_PREFIX = "strlint:work:";

/** Web storage throws where it is off or full. */
export function tolerantly<Result>(use: () => Result) {
  try {
    return use();
  } catch {
    return undefined;
  }
}

export function version1(): Stored[] {
  const keys = tolerantly(() => Object.keys(localStorage)) ?? [];
  return keys
    .filter((key) => key.startsWith(VERSION_1_PREFIX))
    .flatMap((key) => {
      const record = tolerantly(() => JSON.parse(localStorage[key]));
      const fingerprint = key.slice(VERSION_1_PREFIX.length);
      const stored = blank(fingerprint, `version-1-${fingerprint}`);
      return record?.version === 1 ? [{ ...stored, work: { ...NO_WORK, ...record.work } }] : [];
    });
}

/** Versions 2 and 3 remembered the edits of the last export alone. */
type Exported = { fingerprints: string[]; edits: Work["edits"] };

/** Version 2 kept one record for each save, and knew an imported file by its name. */
export type Version2 = {
  fingerprint: string;
  save?: Omit<Save, "earlier">;
  work: Partial<Work> & { imported?: Record<string, Work["edits"]> };
  draft: string;
  exported: Exported;
  touched: number;
};

/** Each save becomes a project of its own, since only the maker knows which belong together. */
export function fromVersion2({ save, work: { imported, ...work }, ...rest }: Version2): Stored {
  const sources = Object.entries(imported ?? {}).map(([name, edits]) => ({
    name,
    edits,
    conflicts: [],
  }));
  return fromVersion3({
    ...rest,
    id: rest.fingerprint,
    isAsking: false,
    save: save && { ...save, earlier: [] },
    work: { ...work, sources },
  });
}

/** Version 3, and version 1 of the project file, knew what had come from each imported file. */
export type Version3 = Omit<Stored, "work" | "copies" | "unrelated"> & {
  work: Partial<Work> & {
    sources?: { name?: string; edits: Work["edits"]; conflicts: string[] }[];
  };
  exported: Exported;
};

export function fromVersion3({ work: { sources, ...work }, exported, ...rest }: Version3): Stored {
  const files = (sources ?? []).map(({ name = "", edits, conflicts }, at): KnownFile => ({
    id: `imported-${rest.fingerprint}-${at}`,
    name,
    time: 0,
    earlier_names: [],
    direction: "imported",
    held: { edits, conflicts },
  }));
  // The export goes by the ids of its own save. After a move, only an edit that the work has under
  // the same id is known to be that string's.
  const hasMoved = (rest.save?.earlier.length ?? 0) > 0;
  const isCertain = ([id, typed]: [string, string]) =>
    !hasMoved || work.edits?.[Number(id)] === typed;
  const edits = Object.fromEntries(Object.entries(exported.edits).filter(isCertain));
  if (Object.keys(edits).length > 0) {
    files.push({
      id: `exported-${rest.fingerprint}`,
      name: "",
      time: 0,
      earlier_names: [],
      direction: "exported",
      held: { edits, conflicts: [] },
    });
  }
  return { ...blank(rest.fingerprint), ...rest, work: { ...NO_WORK, ...work, files } };
}
