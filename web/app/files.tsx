// Files that come in and go out.

import { signal } from "@preact/signals";
import type { Question } from "../engine/types.ts";
import type { Parent } from "../ui/basics.tsx";
import { ask, awaited, contentOf } from "./ask.ts";
import { offerFolder } from "./disk/controls.tsx";
import { CAN_USE_DISK, type Received, pickFiles } from "./disk/handles.ts";
import { OPENED_FILES, isConfig, isEditedText, withDots } from "./file-names.ts";
import { projectOf } from "./library.ts";
import { go, screen } from "./navigation.ts";
import { clearNotices, tell, tellFailure } from "./notices.tsx";
import { openMaps } from "./opening.ts";
import { projectFile } from "./project-file.ts";
import type { Project } from "./project.ts";
import { APP } from "./words.ts";

/** Maps are being opened, and it is not yet known which page will show them. */
export const isReceiving = signal(false);

type ChooserProps = Parent & {
  id: string;
  extensions: string[];
  multiple?: boolean;
  onClick?(event: MouseEvent): void;
  onChoose(files: Received[]): Promise<void>;
};

/** A real file input that looks like a button. */
export function Chooser({ extensions, onChoose, children, ...attributes }: ChooserProps) {
  function choose({ currentTarget: input }: { currentTarget: HTMLInputElement }) {
    if (input.files?.length) void awaited(onChoose([...input.files].map((file) => ({ file }))));
    // Or else choosing the same file again would do nothing.
    input.value = "";
  }
  return (
    <label class="chooser">
      <input
        type="file"
        accept={withDots(extensions).join(",")}
        {...attributes}
        onChange={choose}
      />
      {children}
    </label>
  );
}

/** A file input gives no handle to follow a map by, so the browser's picker takes its place. */
export function MapChooser({ children }: Parent) {
  function pick(event: MouseEvent) {
    if (!CAN_USE_DISK) return;
    event.preventDefault();
    pickFiles(OPENED_FILES).then((files) => awaited(receive(files)), tellFailure);
  }
  return (
    <Chooser id="choose" extensions={OPENED_FILES} multiple onClick={pick} onChoose={receive}>
      {children}
    </Chooser>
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
  const { file: map } = project;
  clearNotices();
  if (question.ask === "copy" && project.isAsking.value) {
    tell({ tone: "bad", title: APP.notDownloaded, lines: [["note", APP.answerFirst]] });
    return;
  }
  try {
    const { answer, file } = await ask(question, { maps: [map], work: project.work.value });
    const { name, notes, proofs, fingerprint, known } = answer;
    hand(name, [file]);
    if (known) project.noteExport(known, map);
    if (question.ask === "copy") {
      void project.noteCopy(fingerprint);
      const previewed = project.importing.value;
      if (previewed) notes.unshift(["error", APP.lacksPreview(previewed.name)]);
    }
    const tone = notes.some(([severity]) => severity === "error") ? "bad" : "good";
    tell({ tone, title: APP.downloaded(name), lines: notes, checks: proofs });
  } catch (error) {
    tellFailure(error, APP.notDownloaded);
  }
}

export async function beginImport(project: Project, file: File) {
  try {
    project.picks.importing.value = {};
    const content = await contentOf(file);
    project.importing.value = { name: file.name, content, time: Date.now(), kinship: null };
    go(project, "tools");
  } catch (error) {
    tellFailure(error, APP.notImported(file.name));
  }
}

/** The answer is the whole work, so it is asked for again if that has changed meanwhile. */
async function configure(project: Project, file: File) {
  const content = await contentOf(file);
  for (;;) {
    const work = project.work.value;
    const configured = await project.ask({ ask: "configure" }, work, content);
    if (work === project.work.value) return project.change(configured);
  }
}

/**
 * Opens the maps. A configuration, an edited text or a folder goes with them, or with the map in
 * view.
 */
export async function receive(received: Received[]) {
  if (received.length === 0) return;
  const folder = received.find((it) => it.folder)?.folder;
  const files = received.filter((it) => !it.folder);
  const config = files.find(({ file }) => isConfig(file))?.file;
  const text = files.find(({ file }) => isEditedText(file))?.file;
  const maps = files.filter(({ file }) => file !== config && file !== text);
  clearNotices();
  isReceiving.value = true;
  const { opened, report } = await openMaps(maps);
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
  if (folder && targets.length === 1) offerFolder(targets[0], folder);
  else if (folder)
    tell({ tone: "bad", title: APP.notOpened(folder.name), lines: [["note", APP.isFolder]] });
  const unused = [targets.length !== 1 && text, targets.length === 0 && config];
  for (const file of unused) {
    if (file)
      tell({ tone: "bad", title: APP.notOpened(file.name), lines: [["note", APP.needsMap]] });
  }
  report();
}
