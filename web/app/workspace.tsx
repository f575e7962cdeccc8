import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { MapFile } from "../engine/client.ts";
import type { MapView, Work } from "../engine/types.ts";
import { Hint } from "../ui/basics.tsx";
import { Costs } from "../ui/costs.tsx";
import { number } from "../ui/format.ts";
import { Encodings } from "../ui/gauge.tsx";
import { language } from "../ui/language.ts";
import { type Shown, lookUp } from "../ui/shown.ts";
import { ask, awaited, useAnswer } from "./ask.ts";
import { ChangesTab } from "./changes-tab.tsx";
import { CutTab } from "./cut-tab.tsx";
import { Dock, Foot } from "./dock.tsx";
import { askIfItContinues } from "./kinship.ts";
import { NextSave } from "./next-save.tsx";
import { tellFailure } from "./notices.tsx";
import { type Tab, finderOf, go, screen } from "./navigation.ts";
import type { Project } from "./project.ts";
import { TextTab } from "./text-tab.tsx";
import { ToolsTab } from "./tools-tab.tsx";
import { Verdict } from "./verdict.tsx";
import { APP } from "./words.ts";

/** The gauge follows each keystroke. The rest waits for a pause this long. */
const REDRAW_PAUSE_MS = 200;

/** The engine's view of one state of the work. Every part of the screen is drawn from the same. */
type Drawn = { file: MapFile; work: Work; view: MapView; map: Shown; canWrite: boolean };

export type TabProps = { project: Project; drawn: Drawn };

function CostTab({ project, drawn: { map, canWrite } }: TabProps) {
  return (
    <>
      {canWrite && <Hint>{APP.costsHint}</Hint>}
      <Costs map={map} finder={finderOf(project)} />
      <Encodings page={map.page} />
    </>
  );
}

const TABS = { cut: CutTab, cost: CostTab, text: TextTab, changes: ChangesTab, tools: ToolsTab };

/** Keeps a list that grows or shrinks above the tabs from moving the tick under the pointer. */
function useSteadyTabs() {
  const tabs = useRef<HTMLElement>(null);
  const before = tabs.current?.getBoundingClientRect().top;
  useLayoutEffect(() => {
    const isTicking = document.activeElement?.matches("#plan input");
    if (isTicking && tabs.current && before !== undefined)
      scrollBy(0, tabs.current.getBoundingClientRect().top - before);
  });
  return tabs;
}

function MapPage({ project, drawn }: TabProps) {
  const shown = screen.value.tab ?? "cut";
  const { changes, conflicts } = drawn.view;
  const count = changes.length + conflicts.length;
  const Panel = TABS[shown];
  useLayoutEffect(() => document.querySelector("h1")?.focus({ preventScroll: true }), []);
  const button = (tab: Tab) => (
    <button id={`tab-${tab}`} aria-current={tab === shown} onClick={() => go(project, tab)}>
      {APP.tabs[tab]}
      {tab === "changes" && count > 0 && ` (${number(count)})`}
      {tab === "changes" && conflicts.length > 0 && <b class="remark"> !</b>}
    </button>
  );
  return (
    <div id="workspace">
      {project.isAsking.value && drawn.canWrite && <NextSave id="earlier" project={project} />}
      <Verdict project={project} drawn={drawn} />
      <nav ref={useSteadyTabs()}>{(Object.keys(TABS) as Tab[]).map(button)}</nav>
      <div class="stack">
        <Panel project={project} drawn={drawn} />
      </div>
    </div>
  );
}

function drawnFrom(file: MapFile, work: Work, view: MapView): Drawn {
  return { file, work, view, map: lookUp(view.page), canWrite: view.verdict.copy !== null };
}

/** Nothing is shown of another save, since its ids would lead to the wrong strings. */
function useDrawn(project: Project) {
  const { file, arrival } = project;
  const work = project.work.value;
  const last = useRef<Drawn | undefined>(undefined);
  if (last.current?.file !== file) {
    last.current = arrival && drawnFrom(arrival.file, arrival.work, arrival.view);
    project.arrival = undefined;
  }
  const draw = async () => {
    // A followed save has brought its view along.
    if (arrival?.work === work && arrival.lang === language.value) return;
    const reply = await ask({ ask: "view" }, { maps: [file], work }).catch(tellFailure);
    // A view that typing has overtaken would only hold up the next keystroke.
    const isOvertaken = last.current && work !== project.work.peek();
    if (reply && !isOvertaken && file === project.file)
      last.current = drawnFrom(file, work, reply.answer);
  };
  useAnswer(draw, [work, file], project.isTyping ? REDRAW_PAUSE_MS : 0);
  return last.current;
}

/** A new save adds and removes rows. The text box, or else the first row in view, stays in place. */
function useSteadyRows(file: MapFile | undefined) {
  const FRAMES_TO_SETTLE = 4;
  const before = useMemo(() => {
    const rows = [...document.querySelectorAll<HTMLElement>(".item")];
    const firstInView = rows.find((row) => row.getBoundingClientRect().top > 0);
    const element = document.getElementById("typed") ?? (scrollY > 0 ? firstInView : undefined);
    const hasFocus = element === document.activeElement;
    return element && { element, top: element.getBoundingClientRect().top, hasFocus };
  }, [file]);
  useLayoutEffect(() => {
    if (!before) return;
    const { element, top, hasFocus } = before;
    if (hasFocus) element.focus({ preventScroll: true });
    const hold = (frames: number) => {
      if (!element.isConnected) return;
      scrollBy(0, element.getBoundingClientRect().top - top);
      if (frames > 0) requestAnimationFrame(() => hold(frames - 1));
    };
    hold(FRAMES_TO_SETTLE);
  }, [before]);
}

/** Everything about one map: its verdict, and the tabs in which it is worked on. */
export function Workspace({ project }: { project: Project }) {
  const drawn = useDrawn(project);
  useSteadyRows(drawn?.file);
  useLayoutEffect(() => void awaited(askIfItContinues(project)), []);
  const page = useMemo(() => drawn && <MapPage project={project} drawn={drawn} />, [drawn]);
  return (
    <>
      {page}
      <Foot>{drawn && <Dock project={project} drawn={drawn} />}</Foot>
    </>
  );
}
