import { effect } from "@preact/signals";
import { render } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { guardPage } from "../ui/guards.ts";
import { language } from "../ui/language.ts";
import "../ui/style/all.css";
import { awaited, pending } from "./ask.ts";
import { MapChooser } from "./chooser.tsx";
import { dropped } from "./disk/handles.ts";
import { linkOpenProjects } from "./disk/link.ts";
import { Foot } from "./foot.tsx";
import "./frame.css";
import { Home } from "./home.tsx";
import { projectOf, projects, reopenAll, reopenIfKept, titleOf } from "./library.ts";
import { go, screen } from "./navigation.ts";
import { clearNotices } from "./notices.tsx";
import type { Project } from "./project.ts";
import { receive } from "./receiving.ts";
import { hasWork } from "./stored.ts";
import { tolerantly } from "./tolerantly.ts";
import { APP } from "./words.ts";
import "./workspace.css";
import { Workspace } from "./workspace.tsx";

const LANGUAGE_KEY = "strlint:language";

/** The maker's own choice comes before the browser's language. */
function firstLanguage() {
  const chosen: string | undefined = tolerantly(() => JSON.parse(localStorage[LANGUAGE_KEY]));
  return /^ko\b/.test(chosen ?? navigator.language) ? "ko" : "en";
}

function switchLanguage() {
  language.value = language.value === "ko" ? "en" : "ko";
  tolerantly(() => localStorage.setItem(LANGUAGE_KEY, JSON.stringify(language.value)));
  clearNotices();
}

function Header({ project }: { project?: Project }) {
  const title = project ? titleOf(project) : undefined;
  useLayoutEffect(() => {
    document.title = title ? `${title} – strlint` : "strlint";
  }, [title]);
  return (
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
  );
}

function HomePage() {
  return (
    <>
      <div class="stack">
        <Home />
      </div>
      <Foot />
    </>
  );
}

function App() {
  const project = projectOf(screen.value.map);
  return (
    <>
      <Header project={project} />
      <main>{project ? <Workspace key={project} project={project} /> : <HomePage />}</main>
    </>
  );
}

function hasUnstoredWork({ isStored, isWriting, work, draft }: Project) {
  if (isStored.value && !isWriting) return false;
  return hasWork({ work: work.value, draft: draft.value });
}

function listenToWindow() {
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
    if (projects.value.some(hasUnstoredWork)) event.preventDefault();
  });
}

async function reopenAndDraw() {
  try {
    await reopenAll();
  } finally {
    render(<App />, document.getElementById("page") as HTMLElement);
  }
}

language.value = firstLanguage();
effect(() => {
  document.documentElement.lang = language.value;
});
effect(() => {
  document.body.dataset.busy = String(pending.value > 0);
});
listenToWindow();
guardPage();
linkOpenProjects();
void awaited(reopenAndDraw());
