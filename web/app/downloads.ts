// Files that go out through the browser's downloads.

import type { Question } from "../engine/types.ts";
import { ask } from "./ask.ts";
import { clearNotices, tell, tellFailure, tellRefusal } from "./notices.tsx";
import { projectFile } from "./project-file.ts";
import type { Project } from "./project.ts";
import { APP } from "./words.ts";

/** Nothing tells when the browser has read a download, so its bytes are kept this long. */
const KEEP_MS = 60_000;

function handToBrowser(name: string, parts: BlobPart[]) {
  const url = URL.createObjectURL(new Blob(parts, { type: "application/octet-stream" }));
  const anchor = document.createElement("a");
  anchor.href = url;
  anchor.download = name;
  anchor.click();
  setTimeout(() => URL.revokeObjectURL(url), KEEP_MS);
}

export function downloadProject(project: Project) {
  const { name, parts } = projectFile(project);
  handToBrowser(name, parts);
  clearNotices();
  tell({ tone: "good", title: APP.downloaded(name), lines: [["note", APP.projectFileHint]] });
}

type FileQuestion = Question & { ask: "copy" | "lift" | "export" | "recipe" };

/** Downloads the file with which the engine answers the question. */
export async function download(project: Project, question: FileQuestion) {
  const map = project.file;
  clearNotices();
  if (question.ask === "copy" && project.isAsking.value) {
    tellRefusal(APP.notDownloaded, APP.answerFirst);
    return;
  }

  try {
    const { answer, file } = await ask(question, { maps: [map], work: project.work.value });
    const { name, notes, proofs, fingerprint, known } = answer;
    handToBrowser(name, [file]);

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
