// A project in one file: a line of JSON with all that the browser keeps, and then the latest save.

import { Refusal } from "../engine/client.ts";
import { ask, contentOf } from "./ask.ts";
import { PROJECT_EXTENSION } from "./file-names.ts";
import { listAsOpen, readSave, reopen, store } from "./library.ts";
import { fromVersion3 } from "./migrate.ts";
import { Project } from "./project.ts";
import { NO_WORK, type Stored, blank, isEqual } from "./stored.ts";
import { tolerantly } from "./tolerantly.ts";
import { APP } from "./words.ts";

const FORMAT = "strlint project";
const VERSION = 2;
const START = `{"${FORMAT}":`;

export function projectFile({ stored, file }: Project) {
  const { save, work, draft, copies, touched } = stored;
  const head = JSON.stringify({ [FORMAT]: VERSION, save, work, draft, copies, touched });
  const name = `${file.fileName.replace(/\.[^.]*$/, "")}.${PROJECT_EXTENSION}`;
  return { name, parts: [`${head}\n`, file.content.slice()] };
}

/** A file that cannot be read is left to be reported as a map. */
export async function isProjectFile(file: File) {
  try {
    const start = await file.slice(0, START.length).text();
    return start === START;
  } catch {
    return false;
  }
}

const areTexts = (list: unknown) =>
  Array.isArray(list) && list.every((it) => typeof it === "string");

/** What a project's file has in its first line. */
type Head = Required<Pick<Stored, "save" | "work" | "draft" | "copies" | "touched">>;

/** The work's own form is left for the engine to check. */
function isWhole(head: Partial<Head> | undefined): head is Head {
  return (
    typeof head?.save?.fileName === "string" &&
    areTexts(head.save.earlier) &&
    typeof head.draft === "string" &&
    areTexts(head.copies) &&
    Number.isFinite(head.touched) &&
    Boolean(head.work)
  );
}

function parseHead(line: Uint8Array) {
  const written = tolerantly(() => JSON.parse(new TextDecoder().decode(line)));
  if (!written) throw new Refusal([APP.damagedProject]);
  if (written[FORMAT] > VERSION) throw new Refusal([APP.newerProject]);

  let head: Partial<Head> | undefined = written;
  if (written[FORMAT] === 1) head = tolerantly(() => fromVersion3({ ...blank(""), ...written }));
  if (!isWhole(head)) throw new Refusal([APP.damagedProject]);
  return head;
}

/** Opens the project that the browser keeps with just this save, work and draft, if it has one. */
async function reopenEqual({ fingerprint, work, draft }: Stored) {
  for (const other of await store.all()) {
    if (other.deleted || other.fingerprint !== fingerprint) continue;
    if (other.draft === draft && isEqual(other.work, work)) return reopen(other.id);
  }
  return undefined;
}

/** The file becomes a project of its own, so that it overwrites no work. */
export async function openProjectFile(file: File) {
  const content = await contentOf(file);
  const lineEnd = content.indexOf("\n".charCodeAt(0));
  const head = parseHead(content.subarray(0, lineEnd));
  const { save, draft, copies, touched } = head;
  const read = await readSave(save.fileName, content.slice(lineEnd + 1), Number(save.modified));

  const work = { ...NO_WORK, ...head.work };
  // The engine refuses work that is not of its form.
  await ask({ ask: "overview" }, { maps: [read.file], work });

  const stored = { ...blank(read.fingerprint), work, draft, copies, touched };
  const known = await reopenEqual(stored);
  if (known) return known;

  const version = { ...read, save: { ...read.save, earlier: save.earlier } };
  const project = new Project(version, stored, store);
  void project.keep();
  return listAsOpen(project);
}
