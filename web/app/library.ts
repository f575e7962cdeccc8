// The projects that are open in this tab, and those that the browser keeps.

import { effect, signal } from "@preact/signals";
import { ask, awaited, closeMap } from "./ask.ts";
import { screen } from "./navigation.ts";
import { clearNotices, tell } from "./notices.tsx";
import { Project, mapFile, versionOf } from "./project.ts";
import { Store } from "./store.ts";
import { type Save, type Stored, editCount, hasWork } from "./stored.ts";
import { dateAndTime } from "./times.ts";
import { tolerantly } from "./tolerantly.ts";
import { APP } from "./words.ts";

const OPEN_KEY = "strlint:open";

export const projects = signal<Project[]>([]);
/** The count rises whenever stored work may have changed behind the page's back. */
export const storeChanges = signal(0);

export const store = new Store({
  changed: (id) => void awaited(followOtherTab(id)),
  // The open maps are still whole in this tab, so they are stored again.
  lost: () => projects.value.forEach((project) => void project.keep()),
});

async function followOtherTab(id: string) {
  storeChanges.value++;
  const project = projectOf(id);
  if (!project) return;
  const stored = await store.get(id);
  if (!stored) return;

  const isChanged = await project.follow(stored);
  if (screen.value.map !== id) return;
  if (stored.deleted) {
    clearNotices();
    tell({ tone: "bad", title: APP.deletedElsewhere });
  } else if (isChanged) {
    clearNotices();
    tell({ tone: "good", title: APP.otherTab });
  }
}

export const projectOf = (id: string | undefined) => projects.value.find((it) => it.id === id);

const dateOf = ({ modified }: Save) => dateAndTime(modified);

/** Saves that share a name are told apart by their dates, or else by their order. */
export function titleOf(project: Project) {
  const { save } = project;
  const namesakes = projects.value.filter((it) => it.save.name === save.name);
  if (namesakes.length < 2) return save.name;

  const date = dateOf(save);
  const ofSameDate = namesakes.filter((it) => dateOf(it.save) === date);
  if (ofSameDate.length < 2) return `${save.name} (${date})`;
  return `${save.name} (${date}, #${ofSameDate.indexOf(project) + 1})`;
}

/** Tells a stored project from others of its name. */
export function describeWork({ work, draft, touched }: Stored) {
  const parts = [];
  if (editCount(work) > 0) parts.push(APP.editCount(editCount(work)));
  if (work.steps.length > 0) parts.push(APP.tickCount(work.steps.length));
  if (work.target !== "str") parts.push(APP.target.choices[work.target]);
  if (draft !== "") parts.push(APP.hasDraft);
  if (parts.length === 0) parts.push(hasWork({ work, draft }) ? APP.settings : APP.onlyCopied);
  return [dateAndTime(touched), ...parts].join(" · ");
}

/** Lists a project as open, unless it is so already. */
export function listAsOpen(project: Project) {
  const listed = projectOf(project.id);
  if (listed) return listed;
  projects.value = [...projects.value, project];
  return project;
}

async function fromStore(id: string) {
  const stored = await store.get(id);
  if (!stored) return undefined;
  const version = await versionOf(stored, store);
  if (!version) return undefined;
  return new Project(version, stored, store);
}

/** Gives a project without listing it as open. */
export async function load(id: string) {
  const open = projectOf(id);
  if (open) return open;
  const stored = await fromStore(id);
  // The project may have been opened while the store was read.
  return projectOf(id) ?? stored;
}

export async function reopen(id: string) {
  const project = await load(id);
  return project ? listAsOpen(project) : undefined;
}

export async function reopenIfKept(id: string) {
  const stored = await store.get(id);
  if (!stored?.deleted) await reopen(id);
}

/** Opens what this tab had open before a reload, and from then on remembers what it has open. */
export async function reopenAll() {
  const open = tolerantly(() => sessionStorage.getItem(OPEN_KEY)?.split(",")) ?? [];
  await store.prune(open).catch(() => {});
  for (const id of open) await reopenIfKept(id);
  if (store.isOutdated) tell({ tone: "bad", title: APP.newerWork });

  effect(() => {
    const ids = projects.value.map((it) => it.id).join();
    tolerantly(() => sessionStorage.setItem(OPEN_KEY, ids));
  });
}

export function close(project: Project) {
  projects.value = projects.value.filter((it) => it !== project);
  closeMap(project.file);
}

/** Every project that is not deleted. This tab's own are as it has them, stored or not. */
export async function living() {
  const all = await store.all();
  const deletedIds = new Set(all.filter((it) => it.deleted).map((it) => it.id));
  const open = projects.value.filter((it) => !deletedIds.has(it.id));
  const closed = all.filter((it) => !it.deleted && !projectOf(it.id));
  return [...open.map((it) => it.stored), ...closed];
}

/** Gives those of the projects whose source is this very file. */
export async function followersOf(file: FileSystemFileHandle, among: Stored[]) {
  const followers = [];
  for (const stored of among) {
    const places = await store.places(stored.id);
    if (await places?.source?.isSameEntry(file)) followers.push(stored);
  }
  return followers;
}

/** Has the engine read a map. */
export async function readSave(fileName: string, content: Uint8Array, modified: number) {
  const file = mapFile(fileName, content);
  const opened = await ask({ ask: "open", name: fileName }, { maps: [file], file: content });
  const { name, fingerprint, sketch, is_cut_short } = opened.answer;
  const save: Save = { name, fileName, modified, sketch, earlier: [] };
  return { fingerprint, file, save, isCutShort: is_cut_short };
}

/** A deleted project only gets a mark, so that bringing it back cannot overwrite anything. */
async function setDeleted(id: string, deleted: number | undefined) {
  await store.update(id, (stored) => stored && { ...stored, deleted });
  storeChanges.value++;
}

export async function remove(id: string) {
  const open = projectOf(id);
  if (open) {
    close(open);
    await open.keep();
  }
  await setDeleted(id, Date.now());
}

export const restore = ({ id }: Stored) => setDeleted(id, undefined);
