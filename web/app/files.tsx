// Files that come in and go out.

import { signal } from "@preact/signals";
import type { Question } from "../engine/types.ts";
import type { Parent } from "../ui/basics.tsx";
import { ask, awaited, contentOf } from "./ask.ts";
import { openMaps, projectOf } from "./library.ts";
import { clearNotices, tell, tellFailure } from "./notices.tsx";
import { go, screen } from "./navigation.ts";
import { isProjectFile, openProjectFile, projectFile } from "./project-file.ts";
import type { Project } from "./project.ts";
import { APP } from "./words.ts";

export const MAP_FILES = ".scx,.scm,.chk,.tbl,.toml,.strlint";
const EDITED_TEXT = /\.(xlsx|txt|pot?|csv|xls)$/i;
const CONFIG = /\.toml$/i;

/** Maps are being opened, and it is not yet known which page will show them. */
export const isReceiving = signal(false);

type ChooserProps = Parent & {
  id: string;
  accept: string;
  multiple?: boolean;
  onChoose(files: File[]): Promise<void>;
};

/** A real file input that looks like a button. */
export function Chooser({ onChoose, children, ...attributes }: ChooserProps) {
  function choose({ currentTarget: input }: { currentTarget: HTMLInputElement }) {
    if (input.files?.length) void awaited(onChoose([...input.files]));
    // Or else choosing the same file again would do nothing.
    input.value = "";
  }
  return (
    <label class="chooser">
      <input type="file" {...attributes} onChange={choose} />
      {children}
    </label>
  );
}

function hand(name: string, parts: BlobPart[]) {
  const KEEP_MS = 60_000;
  const href = URL.createObjectURL(new Blob(parts, { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_MS);
}

export function saveProject(project: Project) {
  const { name, parts } = projectFile(project);
  hand(name, parts);
  clearNotices();
  tell({ tone: "good", title: APP.downloaded(name), lines: [["note", APP.projectFileHint]] });
}

export async function download(
  project: Project,
  question: Question & { ask: "copy" | "lift" | "export" | "recipe" },
) {
  const work = project.work.value;
  clearNotices();
  try {
    const { answer, file } = await ask(question, { maps: [project.file], work });
    const { name, notes, fingerprint } = answer;
    hand(name, [file]);
    if (question.ask === "export") project.noteExport(fingerprint, work);
    const lacksEdits = question.ask === "copy" && work.conflicts.length > 0;
    tell({ tone: lacksEdits ? "bad" : "good", title: APP.downloaded(name), lines: notes });
  } catch (error) {
    tellFailure(error, APP.notDownloaded);
  }
}

export async function beginImport(project: Project, file: File) {
  try {
    project.picks.importing.value = {};
    project.importing.value = { name: file.name, content: await contentOf(file) };
    go(project, "tools");
  } catch (error) {
    tellFailure(error, APP.notImported(file.name));
  }
}

async function configure(project: Project, file: File) {
  const content = await contentOf(file);
  project.change(await project.ask({ ask: "configure" }, project.work.value, content));
}

/** Opens the maps. A configuration or an edited text goes with them, or with the map in view. */
export async function receive(files: File[]) {
  const [config, text] = [CONFIG, EDITED_TEXT].map((kind) =>
    files.find(({ name }) => kind.test(name)),
  );
  const maps = files.filter((file) => file !== config && file !== text);
  clearNotices();
  isReceiving.value = true;
  const { opened, report } = await openMaps(
    maps,
    async (file) => (await isProjectFile(file)) && openProjectFile(file),
  );
  const inView = projectOf(screen.value.map);
  const targets = maps.length > 0 ? opened : inView ? [inView] : [];
  if (opened.length > 0) go(opened.length === 1 ? opened[0] : undefined);
  isReceiving.value = false;
  if (text && targets.length === 1) await beginImport(targets[0], text);
  if (config && targets.length > 0) {
    await Promise.all(targets.map((project) => configure(project, config))).then(
      () => tell({ tone: "good", title: APP.configured }),
      (error) => tellFailure(error, APP.notOpened(config.name)),
    );
  }
  const unused = [targets.length !== 1 && text, targets.length === 0 && config];
  for (const file of unused) {
    if (file)
      tell({ tone: "bad", title: APP.notOpened(file.name), lines: [["note", APP.needsMap]] });
  }
  report();
}
