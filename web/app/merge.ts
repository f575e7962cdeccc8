// Joins the changes that two tabs have made to one project.

import type { Work } from "../engine/types.ts";
import { type Stored, canonical, isEqual, union } from "./stored.ts";

/** A value as this tab last read it, as this tab has it, and as it is stored. */
type Three<Value> = { base: Value; mine: Value; theirs: Value };

function field<Whole, Key extends keyof Whole>(
  { base, mine, theirs }: Three<Whole>,
  key: Key,
): Three<Whole[Key]> {
  return { base: base[key], mine: mine[key], theirs: theirs[key] };
}

const keysOf = ({ mine, theirs }: Three<object>) => Object.keys({ ...mine, ...theirs });

/** If both have changed the value, this tab wins. */
function mergedValue<Value>({ base, mine, theirs }: Three<Value>) {
  return isEqual(mine, base) ? theirs : mine;
}

function mergedRecord<Value>(records: Three<Record<string, Value>>) {
  const record: Record<string, Value> = {};
  for (const key of keysOf(records)) {
    const value = mergedValue(field(records, key));
    if (value !== undefined) record[key] = value;
  }
  return record;
}

/** Their items but for those that this tab has removed, and then those that only it has added. */
function mergedList<Item>({ base, mine, theirs }: Three<Item[]>) {
  const inBase = new Set(base.map(canonical));
  const inMine = new Set(mine.map(canonical));
  const inTheirs = new Set(theirs.map(canonical));

  const items = [];
  for (const item of theirs) {
    const key = canonical(item);
    const isRemoved = inBase.has(key) && !inMine.has(key);
    if (!isRemoved) items.push(item);
  }
  for (const item of mine) {
    const key = canonical(item);
    if (!inBase.has(key) && !inTheirs.has(key)) items.push(item);
  }
  return items;
}

function mergedWork(works: Three<Work>): Work {
  return {
    edits: mergedRecord(field(works, "edits")),
    marks: mergedRecord(field(works, "marks")),
    traces: mergedRecord(field(works, "traces")),
    adopted: mergedRecord(field(works, "adopted")),
    steps: mergedList(field(works, "steps")),
    encoding: mergedValue(field(works, "encoding")),
    codepage: mergedValue(field(works, "codepage")),
    target: mergedValue(field(works, "target")),
    conflicts: mergedList(field(works, "conflicts")),
    config: mergedValue(field(works, "config")),
    before_config: mergedValue(field(works, "before_config")),
    release: mergedValue(field(works, "release")),
    other_releases: mergedValue(field(works, "other_releases")),
    files: mergedList(field(works, "files")),
  };
}

function isClash({ base, mine, theirs }: Three<string | undefined>) {
  return mine !== base && theirs !== base && mine !== theirs;
}

/** Whether both tabs have changed the draft, or one string's edit, in different ways. */
function hasClashingText(records: Three<Stored>) {
  if (isClash(field(records, "draft"))) return true;
  const edits: Three<Record<string, string>> = field(field(records, "work"), "edits");
  return keysOf(edits).some((id) => isClash(field(edits, id)));
}

function hasSameContent(a: Stored, b: Stored) {
  return a.fingerprint === b.fingerprint && a.draft === b.draft && isEqual(a.work, b.work);
}

/**
 * Makes the changes that lead from `base` to `mine` in `theirs`, which another tab may have changed
 * meanwhile. It gives nothing if both have written one text, or if one has moved to another save
 * while the other has worked on: neither may then win.
 */
export function merged(records: Three<Stored>): Stored | undefined {
  const { base, mine, theirs } = records;
  const isUntouched = base.revision !== undefined && base.revision === theirs.revision;
  if (isUntouched && !theirs.deleted) return mine;

  const learnt = {
    copies: union(theirs.copies, mine.copies),
    unrelated: union(theirs.unrelated, mine.unrelated),
    isAsking: mine.isAsking && theirs.isAsking,
  };
  if (hasSameContent(mine, base)) return { ...theirs, ...learnt, save: theirs.save ?? mine.save };
  if (hasSameContent(theirs, base)) return { ...mine, ...learnt };

  const hasMoved = mine.fingerprint !== base.fingerprint || theirs.fingerprint !== base.fingerprint;
  if (hasMoved || hasClashingText(records)) return undefined;
  const work = mergedWork(field(records, "work"));
  const draft = mergedValue(field(records, "draft"));
  return { ...mine, ...learnt, work, draft };
}
