import { useLayoutEffect, useMemo } from "preact/hooks";
import { Hint } from "../ui/basics.tsx";
import { Costs } from "../ui/costs.tsx";
import { formatNumber } from "../ui/format.ts";
import { Encodings } from "../ui/gauge.tsx";
import { awaited } from "./ask.ts";
import { ChangesTab } from "./changes-tab.tsx";
import { askIfItContinues } from "./continuation.ts";
import { CutTab } from "./cut-tab.tsx";
import { Dock } from "./dock.tsx";
import { type TabProps, useDrawn } from "./drawn.ts";
import { Foot } from "./foot.tsx";
import { type Tab, finderOf, go, screen } from "./navigation.ts";
import { NextSave } from "./next-save.tsx";
import type { Project } from "./project.ts";
import { useSteadyRows, useSteadyTabs } from "./steady.ts";
import { TextTab } from "./text-tab.tsx";
import { ToolsTab } from "./tools-tab.tsx";
import { Verdict } from "./verdict.tsx";
import { APP } from "./words.ts";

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

function MapPage({ project, drawn }: TabProps) {
  const shown = screen.value.tab ?? "cut";
  const { changes, conflicts } = drawn.view;
  const count = changes.length + conflicts.length;
  const Panel = TABS[shown];
  const tabs = useSteadyTabs();
  useLayoutEffect(() => document.querySelector("h1")?.focus({ preventScroll: true }), []);
  const button = (tab: Tab) => (
    <button id={`tab-${tab}`} aria-current={tab === shown} onClick={() => go(project, tab)}>
      {APP.tabs[tab]}
      {tab === "changes" && count > 0 && ` (${formatNumber(count)})`}
      {tab === "changes" && conflicts.length > 0 && <b class="remark"> !</b>}
    </button>
  );
  return (
    <div id="workspace">
      {project.isAsking.value && drawn.canWrite && <NextSave id="earlier" project={project} />}
      <Verdict project={project} drawn={drawn} />
      <nav ref={tabs}>{(Object.keys(TABS) as Tab[]).map(button)}</nav>
      <div class="stack">
        <Panel project={project} drawn={drawn} />
      </div>
    </div>
  );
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
