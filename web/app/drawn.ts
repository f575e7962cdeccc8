// The engine's view of a project, from which its page is drawn.

import { useRef } from "preact/hooks";
import type { MapFile } from "../engine/client.ts";
import type { MapView, Work } from "../engine/types.ts";
import { language } from "../ui/language.ts";
import { type ShownMap, lookUp } from "../ui/shown.ts";
import { ask, useAnswer } from "./ask.ts";
import { tellFailure } from "./notices.tsx";
import type { Project } from "./project.ts";

/** The gauge follows each keystroke. The rest waits for a pause this long. */
const REDRAW_PAUSE_MS = 200;

/** The engine's view of one state of the work. Every part of the screen is drawn from the same. */
export type DrawnMap = {
  file: MapFile;
  work: Work;
  view: MapView;
  map: ShownMap;
  canWrite: boolean;
};

export type TabProps = { project: Project; drawn: DrawnMap };

function drawnFrom(file: MapFile, work: Work, view: MapView): DrawnMap {
  return { file, work, view, map: lookUp(view.page), canWrite: view.verdict.copy !== null };
}

/** Nothing is shown of another save, since its ids would lead to the wrong strings. */
export function useDrawn(project: Project) {
  const { file, arrival } = project;
  const work = project.work.value;
  const last = useRef<DrawnMap | undefined>(undefined);
  if (last.current?.file !== file) {
    last.current = arrival ? drawnFrom(arrival.file, arrival.work, arrival.view) : undefined;
    project.arrival = undefined;
  }

  async function renew() {
    // A followed save has brought its view along.
    if (arrival?.work === work && arrival.lang === language.value) return;
    const reply = await ask({ ask: "view" }, { maps: [file], work }).catch(tellFailure);
    if (!reply || file !== project.file) return;
    // A view that typing has overtaken would only hold up the next keystroke.
    if (last.current && work !== project.work.peek()) return;
    last.current = drawnFrom(file, work, reply.answer);
  }
  useAnswer(renew, [work, file], project.isTyping ? REDRAW_PAUSE_MS : 0);
  return last.current;
}
