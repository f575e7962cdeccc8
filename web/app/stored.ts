// What the browser keeps of a project, and how two tabs' changes to one are joined.

import type { Exported, Work } from "../engine/types.ts";

export const NO_CONFIG = { config: null, before_config: null, release: null, other_releases: {} };

export const NO_WORK: Work = {
  edits: {},
  marks: {},
  steps: [],
  encoding: "stored",
  codepage: null,
  target: "str",
  conflicts: [],
  ...NO_CONFIG,
  sources: [],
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
  exported: Exported;
  /** The maker has yet to say whether this save continues another project. */
  isAsking: boolean;
  /** When the work last changed. It orders the list, and decides nothing. */
  touched: number;
  /** When the maker deleted the project, which can be brought back for a while. */
  deleted?: number;
  /** Each write gives a new one, which spares the next from comparing all of the work. */
  revision?: string;
};

export const newId = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

export function blank(fingerprint: string, id = newId()): Stored {
  const exported = { fingerprints: [], edits: {} };
  return {
    id,
    fingerprint,
    work: NO_WORK,
    draft: "",
    exported,
    isAsking: false,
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

export const editCount = ({ edits, conflicts }: Work) =>
  Object.keys(edits).length + conflicts.length;

export function hasWork({ work, draft }: Pick<Stored, "work" | "draft">) {
  return (
    editCount(work) > 0 ||
    draft !== "" ||
    !isEqual(
      { ...work, ...NO_CONFIG, config: work.config, sources: [], traces: undefined },
      NO_WORK,
    )
  );
}

/**
 * Makes the changes that lead from `base` to `mine` in `theirs`, which another tab may have changed
 * meanwhile. It gives nothing if both have written one text, or if one has moved to another save
 * while the other has worked on: neither may then win.
 */
export function merged(base: Stored, mine: Stored, theirs: Stored): Stored | undefined {
  if (base.revision && base.revision === theirs.revision && !theirs.deleted) return mine;
  const content = ({ fingerprint, work, draft }: Stored) => [fingerprint, work, draft];
  const exports = theirs.exported.fingerprints.filter(
    (it) => !mine.exported.fingerprints.includes(it),
  );
  const rest = {
    exported: { ...mine.exported, fingerprints: [...exports, ...mine.exported.fingerprints] },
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
  const byId = <Value>(all: Three<Record<number, Value>>, join: typeof text) => {
    const ids = Object.keys({ ...all[1], ...all[2] }).map(Number);
    const entries = ids.map((id) => [id, join([all[0][id], all[1][id], all[2][id]])] as const);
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
    edits: byId(of("edits"), text),
    marks: byId(of("marks"), setting),
    traces: byId(
      [base.work.traces ?? {}, mine.work.traces ?? {}, theirs.work.traces ?? {}],
      setting,
    ),
    steps: list(of("steps")),
    encoding: setting(of("encoding")),
    codepage: setting(of("codepage")),
    target: setting(of("target")),
    conflicts: list(of("conflicts")),
    config: setting(of("config")),
    before_config: setting(of("before_config")),
    release: setting(of("release")),
    other_releases: setting(of("other_releases")),
    sources: list(of("sources")),
  };
  const draft = text([base.draft, mine.draft, theirs.draft]);
  return clashes ? undefined : { ...mine, ...rest, work, draft };
}
