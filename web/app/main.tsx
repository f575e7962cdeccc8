import { effect } from "@preact/signals";
import { render } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { guardPage } from "../ui/guards.ts";
import { language } from "../ui/language.ts";
import "../ui/style/all.css";
import { awaited, pending } from "./ask.ts";
import { dropped } from "./disk/handles.ts";
import { linkOpenProjects } from "./disk/link.ts";
import { Foot } from "./dock.tsx";
import { MapChooser, receive } from "./files.tsx";
import "./frame.css";
import { Home } from "./home.tsx";
import { projectOf, projects, reopenAll, reopenIfKept, titleOf } from "./library.ts";
import { tolerantly } from "./migrate.ts";
import { clearNotices } from "./notices.tsx";
import { go, screen } from "./navigation.ts";
import type { Project } from "./project.ts";
import { hasWork } from "./stored.ts";
import { APP } from "./words.ts";
import "./workspace.css";
import { Workspace } from "./workspace.tsx";

const LANGUAGE_KEY = "strlint:language";

function switchLanguage() {
  language.value = language.value === "ko" ? "en" : "ko";
  tolerantly(() => localStorage.setItem(LANGUAGE_KEY, JSON.stringify(language.value)));
  clearNotices();
}

function App() {
  const project = projectOf(screen.value.map);
  const title = project && titleOf(project);
  useLayoutEffect(() => void (document.title = title ? `${title} – strlint` : "strlint"), [title]);
  return (
    <>
      <header id="top">
        <b>{title ?? "strlint"}</b>
        {project && (
          <button id="all" onClick={() => go()}>
            {APP.allMaps}
          </button>
        )}
        {projects.value.length > 0 && <MapChooser>{APP.openMore}</MapChooser>}
        <button id="language" onClick={switchLanguage}>
          {APP.otherLanguage}
        </button>
      </header>
      <main>
        {project ? (
          <Workspace key={project} project={project} />
        ) : (
          <>
            <div class="stack">
              <Home />
            </div>
            <Foot />
          </>
        )}
      </main>
    </>
  );
}

// Back may lead to a project that was closed since.
addEventListener("popstate", () => {
  const id = screen.value.map;
  if (id && !projectOf(id)) void awaited(reopenIfKept(id));
});
addEventListener("dragover", (event) => {
  if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
});
addEventListener("drop", (event) => {
  if (!event.dataTransfer?.files.length) return;
  event.preventDefault();
  void awaited(dropped(event.dataTransfer).then(receive));
});
addEventListener("beforeunload", (event) => {
  const isAtRisk = ({ isStored, isWriting, work, draft }: Project) =>
    (isWriting || !isStored.value) && hasWork({ work: work.value, draft: draft.value });
  if (projects.value.some(isAtRisk)) event.preventDefault();
});

const chosen: string =
  tolerantly(() => JSON.parse(localStorage[LANGUAGE_KEY])) ?? navigator.language;
language.value = /^ko\b/.test(chosen) ? "ko" : "en";
effect(() => void (document.documentElement.lang = language.value));
effect(() => void (document.body.dataset.busy = String(pending.value > 0)));
guardPage();
linkOpenProjects();
void awaited(
  reopenAll().finally(() => render(<App />, document.getElementById("page") as HTMLElement)),
);
