// What the browser keeps of a project, and how two tabs' changes to one are joined.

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

/** The engine and the page write an object's keys in different orders. */
function canonical(value: unknown) {
  const isRecord = (it: unknown): it is object =>
    typeof it === "object" && it !== null && !Array.isArray(it);
  const sorted = (it: object) =>
    Object.fromEntries(Object.entries(it).sort(([a], [b]) => (a < b ? -1 : 1)));
  return JSON.stringify(value, (_, it) => (isRecord(it) ? sorted(it) : it));
}

export const isEqual = (a: unknown, b: unknown) => a === b || canonical(a) === canonical(b);

export const editCount = ({ edits, conflicts, adopted }: Work) =>
  Object.keys(edits).length + conflicts.length + Object.keys(adopted).length;

export function hasWork({ work, draft }: Pick<Stored, "work" | "draft">) {
  if (editCount(work) > 0 || draft !== "") return true;
  return !isEqual({ ...work, ...NO_CONFIG, config: work.config, files: [], traces: {} }, NO_WORK);
}

/** A project that has made a copy may be keeping it up to date, even without any work. */
export const isWorthKeeping = (stored: Stored) => hasWork(stored) || stored.copies.length > 0;

export const union = (a: string[], b: string[]) => [...new Set([...a, ...b])];

/**
 * Makes the changes that lead from `base` to `mine` in `theirs`, which another tab may have changed
 * meanwhile. It gives nothing if both have written one text, or if one has moved to another save
 * while the other has worked on: neither may then win.
 */
export function merged(base: Stored, mine: Stored, theirs: Stored): Stored | undefined {
  if (base.revision && base.revision === theirs.revision && !theirs.deleted) return mine;
  const content = ({ fingerprint, work, draft }: Stored) => [fingerprint, work, draft];
  const rest = {
    copies: union(theirs.copies, mine.copies),
    unrelated: union(theirs.unrelated, mine.unrelated),
    isAsking: mine.isAsking && theirs.isAsking,
  };
  if (isEqual(content(mine), content(base)))
    return { ...theirs, ...rest, save: theirs.save ?? mine.save };
  if (isEqual(content(theirs), content(base))) return { ...mine, ...rest };
  if (mine.fingerprint !== base.fingerprint || theirs.fingerprint !== base.fingerprint) return;

  let clashes = false;
  type Three<Value> = [base: Value, mine: Value, theirs: Value];
  const setting = <Value>([old, own, other]: Three<Value>) => (isEqual(own, old) ? other : own);
  const text = <Value>([old, own, other]: Three<Value>) => {
    clashes ||= own !== old && other !== old && own !== other;
    return setting([old, own, other]);
  };
  const byKey = <Value>(all: Three<Record<string, Value>>, join: typeof text) => {
    const keys = Object.keys({ ...all[1], ...all[2] });
    const entries = keys.map(
      (key) => [key, join([all[0][key], all[1][key], all[2][key]])] as const,
    );
    return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
  };
  const list = <Item>(all: Three<Item[]>) => {
    const [old, own, other] = all.map((items) => new Set(items.map(canonical)));
    const kept = all[2].filter((it) => own.has(canonical(it)) || !old.has(canonical(it)));
    return [
      ...kept,
      ...all[1].filter((it) => !old.has(canonical(it)) && !other.has(canonical(it))),
    ];
  };
  const of = <Key extends keyof Work>(key: Key): Three<Work[Key]> => [
    base.work[key],
    mine.work[key],
    theirs.work[key],
  ];
  const work: Work = {
    edits: byKey(of("edits"), text),
    marks: byKey(of("marks"), setting),
    traces: byKey(of("traces"), setting),
    adopted: byKey(of("adopted"), setting),
    steps: list(of("steps")),
    encoding: setting(of("encoding")),
    codepage: setting(of("codepage")),
    target: setting(of("target")),
    conflicts: list(of("conflicts")),
    config: setting(of("config")),
    before_config: setting(of("before_config")),
    release: setting(of("release")),
    other_releases: setting(of("other_releases")),
    files: list(of("files")),
  };
  const draft = text([base.draft, mine.draft, theirs.draft]);
  return clashes ? undefined : { ...mine, ...rest, work, draft };
}
