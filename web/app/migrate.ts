// Work that earlier versions of the app have stored becomes projects.

import type { Exported, Work } from "../engine/types.ts";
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
  const sources = Object.values(imported ?? {}).map((edits) => ({
    edits,
    conflicts: [],
    files: [],
  }));
  return {
    ...blank(rest.fingerprint, rest.fingerprint),
    ...rest,
    save: save && { ...save, earlier: [] },
    work: { ...NO_WORK, ...work, sources },
  };
}
