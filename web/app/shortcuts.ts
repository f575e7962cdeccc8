// Undo and redo with their notices, and the keys for them and for the download.

import { useEffect } from "preact/hooks";
import { formatStrings } from "../ui/format.ts";
import { download } from "./downloads.ts";
import { finderOf } from "./navigation.ts";
import { tell } from "./notices.tsx";
import type { Project } from "./project.ts";
import { idsWithOtherEdits } from "./stored.ts";
import { APP } from "./words.ts";

/** Whether just the text in the focused box has changed. */
function isInView(project: Project, ids: number[]) {
  if (document.activeElement?.id !== "typed") return false;
  return ids.length === 1 && ids[0] === project.listing.current.value;
}

/** Undoes or redoes one step, and says what that has changed unless the maker can see it. */
export function travel(project: Project, way: "undo" | "redo") {
  const workBefore = project.work.value;
  const fileBefore = project.file;
  if (way === "undo") project.undo();
  else project.redo();

  const ids = idsWithOtherEdits(workBefore, project.work.value);
  if (workBefore === project.work.value || isInView(project, ids)) return;

  const title = way === "undo" ? APP.undone : APP.redone;
  if (fileBefore !== project.file) {
    tell({ tone: "good", title: `${title} ${APP.atSave(project.save.name)}` });
  } else if (ids.length > 0) {
    const action = { label: APP.show, act: () => finderOf(project).showOnly(ids, APP[way]) };
    tell({ tone: "good", title: `${title} ${formatStrings(ids.length)}`, action });
  } else {
    tell({ tone: "good", title: `${title} ${APP.stepsChanged}` });
  }
}

/** A Korean layout gives a jamo as the key, so the key's position decides there. */
function letterOf({ key, code }: KeyboardEvent) {
  return /^[a-z]$/i.test(key) ? key.toUpperCase() : code.slice("Key".length);
}

function obeyShortcut(project: Project, event: KeyboardEvent) {
  if (!(event.ctrlKey || event.metaKey) || event.altKey || event.isComposing) return;
  const letter = letterOf(event);

  if (letter === "S") {
    event.preventDefault();
    if (!event.repeat) void download(project, { ask: "copy" });
  } else if (letter === "Z" || letter === "Y") {
    // Other fields keep the browser's own undo.
    const target = event.target as Element;
    if (target.matches("[type=text], [type=search], textarea:not(#typed)")) return;
    event.preventDefault();
    travel(project, letter === "Y" || event.shiftKey ? "redo" : "undo");
  }
}

export function useShortcuts(project: Project) {
  useEffect(() => {
    const onKeyDown = (event: KeyboardEvent) => obeyShortcut(project, event);
    addEventListener("keydown", onKeyDown);
    return () => removeEventListener("keydown", onKeyDown);
  }, [project]);
}
