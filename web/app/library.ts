// The maps that are open in this tab, and the work that the browser keeps.

import { signal } from "@preact/signals";
import { language } from "../ui/language.ts";
import { ask, contentOf } from "./ask.ts";
import { clearNotices, tell, tellFailure } from "./notices.tsx";
import { Project } from "./project.ts";
import { type Save, Store, type Stored, blank, hasWork, tolerantly } from "./store.ts";
import { APP } from "./words.ts";

const OPEN_KEY = "strlint:open";

export const projects = signal<Project[]>([]);
/** It rises whenever stored work may have changed behind the page's back. */
export const storeChanges = signal(0);
let lastNumber = 0;

export const store = new Store({
  async changed(fingerprint) {
    storeChanges.value++;
    const project = projectOf(fingerprint);
    if (!project) return;
    const stored = await store.get(fingerprint);
    if (!stored) project.isStored.value = false;
    if (!stored || !project.follow(stored) || history.state?.map !== fingerprint) return;
    clearNotices();
    tell({ tone: "good", title: APP.otherTab });
  },
  // The open maps are still whole in this tab, so they are stored again.
  lost: () => projects.value.forEach((project) => void project.keep()),
});

export function projectOf(fingerprint: string | undefined) {
  return projects.value.find((project) => project.fingerprint === fingerprint);
}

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

function setOpen(open: Project[]) {
  projects.value = open;
  tolerantly(() => sessionStorage.setItem(OPEN_KEY, open.map((it) => it.fingerprint).join()));
}

/** Gives a stored map's project without listing it as open. */
export async function load(fingerprint: string) {
  const open = projectOf(fingerprint);
  if (open) return open;
  const [stored, content] = await Promise.all([store.get(fingerprint), store.content(fingerprint)]);
  if (!stored?.save || !content) return undefined;
  return new Project(
    { number: ++lastNumber, fileName: stored.save.fileName, content },
    stored.save,
    stored,
    store,
  );
}

export async function reopen(fingerprint: string) {
  const project = await load(fingerprint);
  if (project && !projectOf(fingerprint)) {
    setOpen([...projects.value, project]);
    earlierSave(project).then((earlier) => (project.earlier.value = earlier), tellFailure);
  }
  return projectOf(fingerprint);
}

export async function reopenAll() {
  const open = tolerantly(() => sessionStorage.getItem(OPEN_KEY)?.split(",")) ?? [];
  await store.prune(open).catch(() => {});
  for (const fingerprint of open) await reopen(fingerprint);
  if (store.isOutdated) tell({ tone: "bad", title: APP.newerWork });
}

export function close(project: Project) {
  setOpen(projects.value.filter((it) => it !== project));
  void project.ask({ ask: "close" });
}

/** Opens each file that is a map. What there is to say of them waits for `report`. */
export async function openMaps(files: File[]) {
  const [opened, news]: [Project[], (() => void)[]] = [[], []];
  for (const file of files) {
    try {
      opened.push(await openMap(file, (title) => news.push(() => tell({ tone: "good", title }))));
    } catch (error) {
      news.push(() => tellFailure(error, APP.notOpened(file.name)));
    }
  }
  return { opened, report: () => news.forEach((say) => say()) };
}

async function openMap(chosen: File, say: (title: string) => void) {
  const file = { number: ++lastNumber, fileName: chosen.name, content: await contentOf(chosen) };
  const opened = await ask(
    { ask: "open", name: chosen.name },
    { maps: [file], file: file.content },
  );
  const { name, fingerprint, sketch } = opened.answer;
  const stored = (await store.get(fingerprint)) ?? blank(fingerprint);
  // The same bytes have one store of work, so they are one project.
  const known = projectOf(fingerprint);
  if (known) {
    void ask({ ask: "close" }, { maps: [file] });
    if (known.save.name !== name) say(APP.sameMap(name, known.save.name));
  } else if (hasWork(stored)) {
    say(APP.restored(name));
  }
  const save = { name, fileName: chosen.name, modified: chosen.lastModified, sketch };
  const project = known ?? new Project(file, save, stored, store);
  if (!known) setOpen([...projects.value, project]);
  void project.keep();
  project.earlier.value = await earlierSave(project);
  return project;
}

export const editCount = ({ edits, conflicts }: Stored["work"]) =>
  Object.keys(edits).length + conflicts.length;

/** For a map without edits, finds the other save of it that was edited last. */
async function earlierSave(project: Project) {
  if (editCount(project.work.value) > 0) return null;
  const stored = (await store.all())
    .filter((it) => editCount(it.work) > 0)
    .sort((a, b) => b.touched - a.touched);
  // Where the browser keeps nothing, the open maps are all there is.
  const unstored = projects.value.filter(
    (it) => !it.isStored.value && editCount(it.work.value) > 0,
  );
  const edited = [...unstored, ...stored].filter((it) => it.fingerprint !== project.fingerprint);
  if (edited.length === 0) return null;
  const isKin = await project.ask({
    ask: "recognise",
    sketches: edited.map((it) => it.save?.sketch ?? []),
  });
  const found = edited.find((_, at) => isKin[at]);
  return (found && (await load(found.fingerprint))) ?? null;
}

/** Deletes stored work, and offers to bring it back. */
export async function remove(stored: Stored) {
  const [content, open] = [await store.content(stored.fingerprint), projectOf(stored.fingerprint)];
  if (open) close(open);
  await store.delete(stored.fingerprint);
  storeChanges.value++;
  const restore = async () => {
    await store.put(stored, content);
    clearNotices();
    storeChanges.value++;
  };
  const title = APP.removed(stored.save?.name ?? APP.editCount(editCount(stored.work)));
  tell({ tone: "good", title, action: [APP.restore, () => void restore().catch(tellFailure)] });
}
