// Files that the maker has dropped or chosen.

import { signal } from "@preact/signals";
import { contentOf } from "./ask.ts";
import { offerFolder } from "./disk/controls.tsx";
import type { Received } from "./disk/handles.ts";
import { isConfig, isEditedText } from "./file-names.ts";
import { projectOf } from "./library.ts";
import { go, screen } from "./navigation.ts";
import { clearNotices, tell, tellFailure, tellRefusal } from "./notices.tsx";
import { openMaps } from "./opening.ts";
import type { Project } from "./project.ts";
import { APP } from "./words.ts";

/** Maps are being opened, and it is not yet known which page will show them. */
export const isReceiving = signal(false);

export async function beginImport(project: Project, file: File) {
  try {
    project.picks.importing.value = {};
    const content = await contentOf(file);
    project.importing.value = { name: file.name, content, time: Date.now(), kinship: null };
    go(project, "tools");
  } catch (error) {
    tellFailure(error, APP.notImported(file.name));
  }
}

/** The answer is the whole work, so it is asked for again if that has changed meanwhile. */
async function configure(project: Project, file: File) {
  const content = await contentOf(file);
  let work, configured;
  do {
    work = project.work.value;
    configured = await project.ask({ ask: "configure" }, work, content);
  } while (work !== project.work.value);
  project.change(configured);
}

async function configureAll(projects: Project[], file: File) {
  try {
    await Promise.all(projects.map((project) => configure(project, file)));
    tell({ tone: "good", title: APP.configured });
  } catch (error) {
    tellFailure(error, APP.notOpened(file.name));
  }
}

/** The first file of each other kind is taken for that, and all the rest for maps. */
function sortByKind(received: Received[]) {
  const folder = received.find((it) => it.folder)?.folder;
  const files = received.filter((it) => !it.folder);
  const config = files.find(({ file }) => isConfig(file))?.file;
  const text = files.find(({ file }) => isEditedText(file))?.file;
  const maps = files.filter(({ file }) => file !== config && file !== text);
  return { maps, config, text, folder };
}

function projectsInView() {
  const project = projectOf(screen.value.map);
  return project ? [project] : [];
}

/**
 * Opens the maps. A configuration, an edited text or a folder goes with them, or with the map in
 * view.
 */
export async function receive(received: Received[]) {
  if (received.length === 0) return;
  const { maps, config, text, folder } = sortByKind(received);

  clearNotices();
  isReceiving.value = true;
  const { opened, notices } = await openMaps(maps);
  const targets = maps.length > 0 ? opened : projectsInView();
  if (opened.length === 1) go(opened[0]);
  else if (opened.length > 1) go();
  isReceiving.value = false;

  // A configuration may be for several maps, but a text or a folder only for one.
  const onlyTarget = targets.length === 1 ? targets[0] : undefined;
  if (text && onlyTarget) await beginImport(onlyTarget, text);
  if (config && targets.length > 0) await configureAll(targets, config);
  if (folder && onlyTarget) offerFolder(onlyTarget, folder);

  if (folder && !onlyTarget) tellRefusal(APP.notOpened(folder.name), APP.isFolder);
  if (text && !onlyTarget) tellRefusal(APP.notOpened(text.name), APP.needsMap);
  if (config && targets.length === 0) tellRefusal(APP.notOpened(config.name), APP.needsMap);
  notices.forEach(tell);
}
