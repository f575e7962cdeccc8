// Work that earlier versions of the app have stored becomes projects.

import type { KnownFile, Work } from "../engine/types.ts";
import { NO_WORK, type Save, type Stored, blank } from "./stored.ts";
import { tolerantly } from "./tolerantly.ts";

/** Version 1 was in `localStorage`, under this prefix and the map's fingerprint. */
export const VERSION_1_PREFIX = "strlint:work:";

export function version1() {
  const all: Stored[] = [];
  for (const key of tolerantly(() => Object.keys(localStorage)) ?? []) {
    if (!key.startsWith(VERSION_1_PREFIX)) continue;
    const record = tolerantly(() => JSON.parse(localStorage[key]));
    if (record?.version !== 1) continue;

    const fingerprint = key.slice(VERSION_1_PREFIX.length);
    const stored = blank(fingerprint, `version-1-${fingerprint}`);
    all.push({ ...stored, work: { ...NO_WORK, ...record.work } });
  }
  return all;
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
export function fromVersion2(old: Version2): Stored {
  const { save, work: oldWork, ...rest } = old;
  const { imported, ...work } = oldWork;
  const sources = Object.entries(imported ?? {}).map(([name, edits]) => ({
    name,
    edits,
    conflicts: [],
  }));
  return fromVersion3({
    ...rest,
    id: rest.fingerprint,
    isAsking: false,
    save: save ? { ...save, earlier: [] } : undefined,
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

/**
 * The export goes by the ids of its own save. After a move, only an edit that the work has under
 * the same id is known to be that string's.
 */
function certainExportedEdits(exported: Exported, { save, work }: Version3) {
  const hasMoved = save !== undefined && save.earlier.length > 0;
  const edits: Record<string, string> = {};
  for (const [id, typed] of Object.entries(exported.edits)) {
    if (!hasMoved || work.edits?.[Number(id)] === typed) edits[id] = typed;
  }
  return edits;
}

export function fromVersion3(old: Version3): Stored {
  const { work: oldWork, exported, ...rest } = old;
  const { sources, ...work } = oldWork;

  const files = (sources ?? []).map(({ name = "", edits, conflicts }, at): KnownFile => ({
    id: `imported-${old.fingerprint}-${at}`,
    name,
    time: 0,
    earlier_names: [],
    direction: "imported",
    held: { edits, conflicts },
  }));

  const edits = certainExportedEdits(exported, old);
  if (Object.keys(edits).length > 0) {
    files.push({
      id: `exported-${old.fingerprint}`,
      name: "",
      time: 0,
      earlier_names: [],
      direction: "exported",
      held: { edits, conflicts: [] },
    });
  }
  return { ...blank(old.fingerprint), ...rest, work: { ...NO_WORK, ...work, files } };
}
