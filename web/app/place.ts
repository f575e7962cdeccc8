// Where the maker is. Each move is a step of the browser's history, so Back and reloading work.

import { signal } from "@preact/signals";
import type { Finder } from "../ui/shown.ts";
import { clearNotices } from "./notices.tsx";
import type { Project } from "./project.ts";

export type Tab = "cut" | "cost" | "text" | "changes" | "tools";

/** A map's fingerprint, or none for the home screen. */
type Place = { map?: string; tab?: Tab };

export const place = signal<Place>(history.state ?? {});

function arrive(at: Place) {
  clearNotices();
  place.value = at;
}

addEventListener("popstate", () => arrive(history.state ?? {}));

export function go(project?: Project, tab?: Tab) {
  const [from, to] = [place.value, { map: project?.fingerprint, tab }];
  if (from.map !== to.map || from.tab !== to.tab) history.pushState(to, "");
  if (from.map !== to.map) scrollTo(0, 0);
  arrive(to);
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
