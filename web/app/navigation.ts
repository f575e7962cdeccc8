// Where the maker is. Each move is a step of the browser's history, so Back and reloading work.

import { signal } from "@preact/signals";
import type { Finder } from "../ui/shown.ts";
import { clearNotices } from "./notices.tsx";
import type { Project } from "./project.ts";

export type Tab = "cut" | "cost" | "text" | "changes" | "tools";

/** `map` is a project's id, and is absent for the home screen. */
type Screen = { map?: string; tab?: Tab };

export const screen = signal<Screen>(history.state ?? {});

function arrive(at: Screen) {
  clearNotices();
  screen.value = at;
}

addEventListener("popstate", () => arrive(history.state ?? {}));

/** Without a project, it goes to the home screen. */
export function go(project?: Project, tab?: Tab) {
  const from = screen.value;
  const to = { map: project?.id, tab };
  if (from.map !== to.map || from.tab !== to.tab) history.pushState(to, "");
  if (from.map !== to.map) scrollTo(0, 0);
  arrive(to);
}

export function followRename(oldId: string, id: string) {
  if (screen.value.map !== oldId) return;
  screen.value = { ...screen.value, map: id };
  history.replaceState(screen.value, "");
}

export function finderOf(project: Project): Finder {
  return {
    goTo(id) {
      project.listing.goTo(id);
      go(project, "text");
    },
    showOnly(ids, label) {
      project.listing.showOnly(ids, label);
      go(project, "text");
    },
  };
}
