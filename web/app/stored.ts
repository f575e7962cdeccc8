// What the browser keeps of a project.

import type { Work } from "../engine/types.ts";

export const NO_CONFIG = { config: null, before_config: null, release: null, other_releases: {} };

export const NO_WORK: Work = {
  edits: {},
  marks: {},
  traces: {},
  steps: [],
  encoding: "stored",
  codepage: null,
  target: "str",
  conflicts: [],
  adopted: {},
  ...NO_CONFIG,
  files: [],
};

/** What is known of a map's file. */
export type Save = {
  name: string;
  fileName: string;
  modified: number;
  sketch: number[];
  /** The fingerprints of the saves that the project has moved on from. */
  earlier: string[];
};

export type Stored = {
  id: string;
  /** The fingerprint of the latest save, whose string ids the work goes by. */
  fingerprint: string;
  /** Work from the first strlint has no save until its map is opened. */
  save?: Save;
  work: Work;
  draft: string;
  /** The fingerprints of the copies that were downloaded or written. */
  copies: string[];
  /** The maker has yet to say whether this save continues another project. */
  isAsking: boolean;
  /** The ids of the projects that the maker has said it does not continue. */
  unrelated: string[];
  /** When the work last changed. It is shown and orders the list, and decides nothing. */
  touched: number;
  /** When the maker deleted the project, which can be brought back for a while. */
  deleted?: number;
  /** Each write gives a new one, which spares the next from comparing all of the work. */
  revision?: string;
};

export const newId = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

export function blank(fingerprint: string, id = newId()): Stored {
  return {
    id,
    fingerprint,
    work: NO_WORK,
    draft: "",
    copies: [],
    isAsking: false,
    unrelated: [],
    touched: Date.now(),
  };
}

function withSortedKeys(value: unknown) {
  if (typeof value !== "object" || value === null || Array.isArray(value)) return value;
  const entries = Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1));
  return Object.fromEntries(entries);
}

/** Equal values get equal JSON, though the engine and the page order an object's keys differently. */
export const canonical = (value: unknown) => JSON.stringify(value, (_, it) => withSortedKeys(it));

export const isEqual = (a: unknown, b: unknown) => a === b || canonical(a) === canonical(b);

export const editCount = ({ edits, conflicts, adopted }: Work) =>
  Object.keys(edits).length + conflicts.length + Object.keys(adopted).length;

/** The strings whose edit is in only one of the two, or differs between them. */
export function idsWithOtherEdits(a: Work, b: Work) {
  const ids = Object.keys({ ...a.edits, ...b.edits }).map(Number);
  return ids.filter((id) => a.edits[id] !== b.edits[id]);
}

export function hasWork({ work, draft }: Pick<Stored, "work" | "draft">) {
  if (editCount(work) > 0 || draft !== "") return true;
  // What the app notes by itself is no work of the maker's.
  const choices = { ...work, ...NO_CONFIG, config: work.config, files: [], traces: {} };
  return !isEqual(choices, NO_WORK);
}

/** A project that has made a copy may be keeping it up to date, even without any work. */
export const isWorthKeeping = (stored: Stored) => hasWork(stored) || stored.copies.length > 0;

export const union = (a: string[], b: string[]) => [...new Set([...a, ...b])];
