// A project in one file: a line of JSON with all that the browser keeps, and then the latest save.

import { Refusal } from "../engine/client.ts";
import { ask, contentOf } from "./ask.ts";
import { PROJECT_EXTENSION } from "./file-names.ts";
import { readSave, reopen, show, store } from "./library.ts";
import { fromVersion3, tolerantly } from "./migrate.ts";
import { Project } from "./project.ts";
import { NO_WORK, type Stored, blank, isEqual } from "./stored.ts";
import { APP } from "./words.ts";

const FORMAT = "strlint project";
const VERSION = 2;
const START = `{"${FORMAT}":`;

export function projectFile({ stored: { save, work, draft, copies, touched }, file }: Project) {
  const head = JSON.stringify({ [FORMAT]: VERSION, save, work, draft, copies, touched });
  const name = `${file.fileName.replace(/\.[^.]*$/, "")}.${PROJECT_EXTENSION}`;
  return { name, parts: [`${head}\n`, file.content.slice()] };
}

/** A file that cannot be read is left to be reported as a map. */
export async function isProjectFile(file: File) {
  return (
    (await file
      .slice(0, START.length)
      .text()
      .catch(() => "")) === START
  );
}

const areTexts = (list: unknown) =>
  Array.isArray(list) && list.every((it) => typeof it === "string");

function parse(content: Uint8Array) {
  const end = content.indexOf("\n".charCodeAt(0));
  let head;
  try {
    head = JSON.parse(new TextDecoder().decode(content.subarray(0, end)));
  } catch {
    throw new Refusal([APP.damagedProject]);
  }
  if (head[FORMAT] > VERSION) throw new Refusal([APP.newerProject]);
  const record =
    head[FORMAT] === 1 ? tolerantly(() => fromVersion3({ ...blank(""), ...head })) : head;
  const isWhole =
    areTexts([record?.save?.fileName, record?.draft]) &&
    areTexts(record.save.earlier) &&
    areTexts(record.copies) &&
    Number.isFinite(record.touched) &&
    record.work;
  if (!isWhole) throw new Refusal([APP.damagedProject]);
  return { ...(record as Required<Stored>), map: content.slice(end + 1) };
}

/** The file becomes a project of its own, so that it overwrites no work. */
export async function openProjectFile(file: File) {
  const { save, map, draft, copies, touched, ...head } = parse(await contentOf(file));
  const read = await readSave(save.fileName, map, Number(save.modified));
  const work = { ...NO_WORK, ...head.work };
  // The engine refuses work that is not of its form.
  await ask({ ask: "overview" }, { maps: [read.file], work });
  const isSame = (it: Stored) =>
    !it.deleted && isEqual([it.fingerprint, it.work, it.draft], [read.fingerprint, work, draft]);
  const same = (await store.all()).find(isSame);
  const known = same && (await reopen(same.id));
  if (known) return known;
  const version = { ...read, save: { ...read.save, earlier: save.earlier } };
  const stored = { ...blank(read.fingerprint), work, draft, copies, touched };
  const project = new Project(version, stored, store);
  void project.keep();
  return show(project);
}
