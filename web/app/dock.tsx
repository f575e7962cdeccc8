// What stays in view while the maker works: notices, the copy's gauge, undo, and the download.

import { useEffect, useRef } from "preact/hooks";
import type { Parent } from "../ui/basics.tsx";
import { strings } from "../ui/format.ts";
import { Bar } from "../ui/gauge.tsx";
import { DiskLine } from "./disk/controls.tsx";
import { linkOf } from "./disk/link.ts";
import { download } from "./files.tsx";
import { Notices, tell } from "./notices.tsx";
import { finderOf, screen } from "./navigation.ts";
import type { Project } from "./project.ts";
import { hasWork } from "./stored.ts";
import { APP } from "./words.ts";
import type { TabProps } from "./workspace.tsx";

/** Says what an undo or a redo has changed, unless that is just the text in the focused box. */
function travel(project: Project, way: "undo" | "redo") {
  const [before, file] = [project.work.value, project.file];
  project[way]();
  const after = project.work.value;
  const all = Object.keys({ ...before.edits, ...after.edits }).map(Number);
  const ids = all.filter((id) => before.edits[id] !== after.edits[id]);
  const isInView =
    document.activeElement?.id === "typed" && ids.join() === String(project.listing.current.value);
  if (before === after || isInView) return;
  const title = way === "undo" ? APP.undone : APP.redone;
  const show = () => finderOf(project).showOnly(ids, APP[way]);
  if (file !== project.file)
    tell({ tone: "good", title: `${title} ${APP.atSave(project.save.name)}` });
  else if (ids.length > 0)
    tell({ tone: "good", title: `${title} ${strings(ids.length)}`, action: [APP.show, show] });
  else tell({ tone: "good", title: `${title} ${APP.stepsChanged}` });
}

function useShortcuts(project: Project) {
  useEffect(() => {
    const onKeyDown = (event: KeyboardEvent) => {
      if (!(event.ctrlKey || event.metaKey) || event.altKey || event.isComposing) return;
      // A Korean layout gives a jamo as the key, so the key's position decides there.
      const letter = /^[a-z]$/i.test(event.key) ? event.key.toUpperCase() : event.code.slice(3);
      // Other fields keep the browser's own undo.
      const isOtherField = (event.target as Element).matches(
        "[type=text], [type=search], textarea:not(#typed)",
      );
      if (letter === "S") {
        if (!event.repeat) void download(project, { ask: "copy" });
      } else if (!isOtherField && (letter === "Z" || letter === "Y")) {
        travel(project, letter === "Y" || event.shiftKey ? "redo" : "undo");
      } else {
        return;
      }
      event.preventDefault();
    };
    addEventListener("keydown", onKeyDown);
    return () => removeEventListener("keydown", onKeyDown);
  }, [project]);
}

/** A translator is far down the list, where nothing at its top can be seen. */
function Progress({ project, drawn: { view } }: TabProps) {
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

export function Dock({ project, drawn }: TabProps) {
  useShortcuts(project);
  const { copy, can_download } = drawn.view.verdict;
  const [work, typed] = [project.work.value, project.typedGauge.value];
  const link = linkOf(project);
  const hasHistory = project.past.value.length + project.future.value.length > 0;
  if (!copy && !hasHistory && !link?.isInUse) return null;
  const isAhead = typed && work !== drawn.work && project.isTyping;
  return (
    <div id="dock" tabIndex={-1}>
      <Progress project={project} drawn={drawn} />
      {!project.isStored.value && hasWork({ work, draft: project.draft.value }) && (
        <p class="remark">{APP.notStored}</p>
      )}
      <div id="copy">{copy && <Bar gauge={isAhead ? typed.gauge : copy} />}</div>
      <div class="buttons">
        <button
          id="undo"
          data-repeats
          disabled={project.past.value.length === 0}
          onClick={() => travel(project, "undo")}
        >
          {APP.undo}
        </button>
        <button
          id="redo"
          data-repeats
          disabled={project.future.value.length === 0}
          onClick={() => travel(project, "redo")}
        >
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

/** Scrolls the text box's buttons clear of the foot, if it has just grown over them. */
function uncoverButtons(foot: HTMLElement, growth: number) {
  const buttons = document.getElementById("string-controls")?.getBoundingClientRect();
  const covered = (buttons?.bottom ?? 0) - foot.getBoundingClientRect().top;
  if (covered > 0 && covered <= growth) scrollBy(0, covered);
}

/** The page scrolls what has the focus clear of it, however tall it grows. */
export function Foot({ children }: Parent) {
  const foot = useRef<HTMLDivElement>(null);
  useEffect(() => {
    let height = 0;
    const observer = new ResizeObserver(([{ contentRect }]) => {
      document.documentElement.style.scrollPaddingBottom = `${contentRect.height + 8}px`;
      if (foot.current) uncoverButtons(foot.current, contentRect.height - height);
      height = contentRect.height;
    });
    if (foot.current) observer.observe(foot.current);
    return () => observer.disconnect();
  }, []);
  return (
    <div id="foot" ref={foot}>
      <Notices />
      {children}
    </div>
  );
}
