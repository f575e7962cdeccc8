// The projects that are open in this tab, and those that the browser keeps.

import { effect, signal } from "@preact/signals";
import { language } from "../ui/language.ts";
import { ask, awaited, contentOf } from "./ask.ts";
import { tolerantly } from "./migrate.ts";
import { screen } from "./navigation.ts";
import { clearNotices, tell, tellFailure } from "./notices.tsx";
import { Project, type Version, mapFile, versionOf } from "./project.ts";
import { Store } from "./store.ts";
import { type Save, type Stored, blank, editCount, hasWork } from "./stored.ts";
import { APP } from "./words.ts";

const OPEN_KEY = "strlint:open";
/** A project that has so many in a hundred of its strings in a new save is worth a question. */
const LIKELY = 20;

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
  const stored = project && (await store.get(id));
  if (!stored) return;
  const isChanged = await project.follow(stored);
  if (screen.value.map !== project.id || !(isChanged || stored.deleted)) return;
  clearNotices();
  tell(
    stored.deleted
      ? { tone: "bad", title: APP.deletedElsewhere }
      : { tone: "good", title: APP.otherTab },
  );
}

export const projectOf = (id: string | undefined) => projects.value.find((it) => it.id === id);

export function dateOf({ modified }: Save) {
  return new Date(modified).toLocaleString(language.value, {
    dateStyle: "medium",
    timeStyle: "short",
  });
}

/** Saves that share a name are told apart by their dates, or else by their order. */
export function titleOf(project: Project) {
  const { save } = project;
  const namesakes = projects.value.filter((it) => it.save.name === save.name);
  if (namesakes.length < 2) return save.name;
  const equals = namesakes.filter((it) => dateOf(it.save) === dateOf(save));
  return `${save.name} (${dateOf(save)}${equals.length > 1 ? `, #${equals.indexOf(project) + 1}` : ""})`;
}

/** Lists a project as open, unless it is so already. */
export function show(project: Project) {
  if (!projectOf(project.id)) projects.value = [...projects.value, project];
  return projectOf(project.id) ?? project;
}

/** Gives a stored project without listing it as open. */
export async function load(id: string) {
  const stored = projectOf(id) ? undefined : await store.get(id);
  const version = stored && (await versionOf(stored, store));
  return projectOf(id) ?? (stored && version && new Project(version, stored, store));
}

export async function reopen(id: string) {
  const project = await load(id);
  return project && show(project);
}

export async function reopenIfKept(id: string) {
  if (!(await store.get(id))?.deleted) await reopen(id);
}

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
  void project.ask({ ask: "close" });
}

/** Every project that is not deleted. This tab's own are as it has them, stored or not. */
async function living() {
  const all = await store.all();
  const isDeleted = (project: Project) =>
    all.some(({ id, deleted }) => id === project.id && deleted);
  const open = projects.value.filter((it) => !isDeleted(it)).map((it) => it.stored);
  return [...open, ...all.filter((it) => !it.deleted && !projectOf(it.id))];
}

/** Has the engine read a map. */
export async function readSave(
  fileName: string,
  content: Uint8Array,
  modified: number,
): Promise<Version> {
  const file = mapFile(fileName, content);
  const opened = await ask({ ask: "open", name: fileName }, { maps: [file], file: content });
  const { name, fingerprint, sketch } = opened.answer;
  return { fingerprint, file, save: { name, fileName, modified, sketch, earlier: [] } };
}

/**
 * Opens each file as a map, unless `asProject` takes it. What there is to say of them waits for
 * `report`.
 */
export async function openMaps(
  files: File[],
  asProject?: (file: File) => Promise<Project | false>,
) {
  const [opened, news]: [Project[], (() => void)[]] = [[], []];
  for (const file of files) {
    try {
      const say = (title: string) => news.push(() => tell({ tone: "good", title }));
      opened.push((await asProject?.(file)) || (await openMap(file, say)));
    } catch (error) {
      news.push(() => tellFailure(error, APP.notOpened(file.name)));
    }
  }
  return { opened, report: () => news.forEach((say) => say()) };
}

async function openMap(chosen: File, say: (title: string) => void) {
  const version = await readSave(chosen.name, await contentOf(chosen), chosen.lastModified);
  const [{ fingerprint, save }, all] = [version, await living()];
  const atSave = all.filter((it) => it.fingerprint === fingerprint);
  const withWork = atSave.filter(hasWork);
  // Of several projects at one save, only the maker knows which is meant.
  const known =
    withWork.length > 1 ? atSave.find((it) => !hasWork(it)) : (withWork[0] ?? atSave[0]);
  const open = known && projectOf(known.id);
  if (open) {
    void ask({ ask: "close" }, { maps: [version.file] });
    if (open.save.name !== save.name) say(APP.sameMap(save.name, open.save.name));
    return open;
  }
  const stored = known ?? blank(fingerprint);
  const project = new Project(
    { ...version, save: { ...save, earlier: stored.save?.earlier ?? [] } },
    stored,
    store,
  );
  const movedOn = all.find((it) => it.save?.earlier.includes(fingerprint));
  if (hasWork(stored)) say(APP.restored(save.name));
  else if (movedOn?.save) say(APP.earlierSave(movedOn.save.name));
  else if (!known)
    project.isAsking.value = (await candidatesFor(project)).some((it) => it.isLikely);
  void project.keep();
  return show(project);
}

/** Lists the other projects that have work, with the one that this save likeliest continues first. */
export async function candidatesFor(project: Project) {
  const others = (await living()).flatMap(({ save, ...stored }) =>
    save && stored.id !== project.id && hasWork(stored) ? [{ ...stored, save }] : [],
  );
  if (others.length === 0) return [];
  const likeness = await project.ask({
    ask: "recognise",
    sketches: others.map((it) => it.save.sketch),
  });
  const rated = others.map((it, at) => {
    const isNamesake = it.save.name === project.save.name;
    const rank = (likeness[at] >= LIKELY ? likeness[at] : 0) + Number(isNamesake);
    return { ...it, rank, isLikely: rank > 0 };
  });
  return rated.sort((a, b) => b.rank - a.rank || editCount(b.work) - editCount(a.work));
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
