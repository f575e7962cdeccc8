// What stays in view while the maker works: the copy's gauge, undo, and the download.

import { Bar } from "../ui/gauge.tsx";
import { DiskLine } from "./disk/controls.tsx";
import { linkOf } from "./disk/link.ts";
import { download } from "./downloads.ts";
import type { TabProps } from "./drawn.ts";
import { screen } from "./navigation.ts";
import { travel, useShortcuts } from "./shortcuts.ts";
import { hasWork } from "./stored.ts";
import { APP } from "./words.ts";

/** A translator is far down the list, where nothing at its top can be seen. */
function ProgressLine({ project, drawn: { view } }: TabProps) {
  const { current, filters } = project.listing;
  // The line comes with the text box, so that the first edit moves nothing.
  const hasBegun = current.value !== undefined || view.changes.length > 0 || filters.value.isToDo;
  const isCounting = hasBegun && screen.value.tab === "text";
  if (!isCounting && !view.forecast) return null;
  return (
    <p id="forecast">
      <b>{APP.leftToDo(view.left_to_do)}</b> {view.forecast}
    </p>
  );
}

/** While the maker types, the gauge runs ahead of the rest of the screen. */
function CopyGauge({ project, drawn }: TabProps) {
  const { copy } = drawn.view.verdict;
  const typed = project.typedGauge.value;
  const isAhead = project.work.value !== drawn.work && project.isTyping;
  if (!copy) return null;
  return <Bar gauge={typed && isAhead ? typed : copy} />;
}

export function Dock({ project, drawn }: TabProps) {
  useShortcuts(project);
  const { copy, can_download } = drawn.view.verdict;
  const work = project.work.value;
  const link = linkOf(project);
  const canUndo = project.past.value.length > 0;
  const canRedo = project.future.value.length > 0;
  if (!copy && !canUndo && !canRedo && !link?.isInUse) return null;

  const isAtRisk = !project.isStored.value && hasWork({ work, draft: project.draft.value });
  return (
    <div id="dock" tabIndex={-1}>
      <ProgressLine project={project} drawn={drawn} />
      {isAtRisk && <p class="remark">{APP.notStored}</p>}
      <div id="copy">
        <CopyGauge project={project} drawn={drawn} />
      </div>
      <div class="buttons">
        <button id="undo" data-repeats disabled={!canUndo} onClick={() => travel(project, "undo")}>
          {APP.undo}
        </button>
        <button id="redo" data-repeats disabled={!canRedo} onClick={() => travel(project, "redo")}>
          {APP.redo}
        </button>
        {copy && (
          <button
            id="download"
            class="primary"
            disabled={!can_download || project.isAsking.value}
            onClick={() => download(project, { ask: "copy" })}
          >
            {APP.download}
          </button>
        )}
      </div>
      {link?.isInUse && <DiskLine link={link} drawn={drawn} />}
    </div>
  );
}
