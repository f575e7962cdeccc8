// Finds the project that a dropped or chosen map belongs to, or starts one.

import { ask, contentOf } from "./ask.ts";
import type { Received } from "./disk/handles.ts";
import { linkOf } from "./disk/link.ts";
import { DISK } from "./disk/words.ts";
import { askIfItContinues } from "./kinship.ts";
import { followersOf, living, projectOf, readSave, reopen, show, store } from "./library.ts";
import { go } from "./navigation.ts";
import { type Notice, clearNotices, failureNotice, tell } from "./notices.tsx";
import { isProjectFile, openProjectFile } from "./project-file.ts";
import { Project, type Version } from "./project.ts";
import { type Stored, blank, hasWork, isWorthKeeping } from "./stored.ts";
import { APP } from "./words.ts";

/** What there is to say of the files waits for `report`, since a change of page clears it. */
export async function openMaps(files: Received[]) {
  const opened: Project[] = [];
  const news: Notice[] = [];
  for (const { file, handle } of files) {
    try {
      if (await isProjectFile(file)) {
        const project = await openProjectFile(file);
        news.push(...(await noticesOfOtherWork(project)));
        opened.push(project);
        continue;
      }
      const project = await openMap(file, handle, news);
      if (handle) await follow(project, handle, news);
      opened.push(project);
    } catch (error) {
      news.push(failureNotice(error, APP.notOpened(file.name)));
    }
  }
  return { opened, report: () => news.forEach(tell) };
}

/** A file with the content of one that is followed may be a backup, so the maker is asked. */
async function follow(project: Project, handle: FileSystemFileHandle, news: Notice[]) {
  const link = linkOf(project);
  if (!link) return;
  if (!isWorthKeeping(project.stored) || !(await link.followsOtherThan(handle)))
    return link.follow(handle);
  const accept = () => {
    clearNotices();
    void link.follow(handle);
  };
  news.push({
    tone: "bad",
    title: DISK.followsOther(handle.name),
    action: [DISK.followThis, accept],
  });
}

async function openMap(file: File, handle: FileSystemFileHandle | undefined, news: Notice[]) {
  const version = await readSave(file.name, await contentOf(file), file.lastModified);
  const all = await living();
  const known = projectAtSave(version.fingerprint, all);
  const hasWorkHere = known !== undefined && hasWork(known);
  const follower = handle && !hasWorkHere ? await projectFollowing(handle, all) : undefined;
  const open = follower ?? projectOf(known?.id);
  if (open) void ask({ ask: "close" }, { maps: [version.file] });
  if (follower) return follower;

  const { name } = version.save;
  if (!hasWorkHere) news.push(...noticesOfKin(version.fingerprint, all));
  if (open && open.save.name !== name)
    news.push({ tone: "good", title: APP.sameMap(name, open.save.name) });
  if (!open && hasWorkHere) news.push({ tone: "good", title: APP.restored(name) });
  const project = open ?? start(version, known ?? blank(version.fingerprint));
  await askIfItContinues(project);
  return show(project);
}

function start(version: Version, stored: Stored) {
  const save = { ...version.save, earlier: stored.save?.earlier ?? [] };
  const project = new Project({ ...version, save }, stored, store);
  void project.keep();
  return project;
}

/** Of several projects with work at one save, only the maker knows which is meant. */
function projectAtSave(fingerprint: string, all: Stored[]): Stored | undefined {
  const atSave = all.filter((it) => it.fingerprint === fingerprint);
  const withWork = atSave.filter(hasWork);
  if (withWork.length > 1) return atSave.find((it) => !hasWork(it));
  return withWork[0] ?? atSave[0];
}

/** Opens the one project that has followed this very file. It needs no question. */
async function projectFollowing(handle: FileSystemFileHandle, all: Stored[]) {
  const followers = await followersOf(handle, all.filter(isWorthKeeping));
  return followers.length === 1 ? reopen(followers[0].id) : undefined;
}

/** Says so if the file is a copy that a project has made, or a save that one has moved on from. */
function noticesOfKin(fingerprint: string, all: Stored[]): Notice[] {
  const others = all.filter((it) => it.fingerprint !== fingerprint);
  const maker = others.find((it) => it.copies.includes(fingerprint));
  const kin = maker ?? others.find((it) => hasWork(it) && it.save?.earlier.includes(fingerprint));
  if (!kin?.save) return [];
  const title = maker ? APP.ownCopy(kin.save.name) : APP.earlierSave(kin.save.name);
  return [{ tone: "good", title, action: [APP.toProject, () => void reopen(kin.id).then(go)] }];
}

/** A project's file may be older than the work that the browser has on the same map. */
async function noticesOfOtherWork({ id, version }: Project): Promise<Notice[]> {
  const { fingerprint, save } = version.value;
  const hasBeenAtSave = (it: Stored) =>
    it.fingerprint === fingerprint || it.save?.earlier.includes(fingerprint);
  const other = (await living()).find((it) => it.id !== id && hasWork(it) && hasBeenAtSave(it));
  if (!other) return [];
  const show = () => void reopen(other.id).then(go);
  return [{ tone: "good", title: APP.otherWork(save.name), action: [APP.toOtherWork, show] }];
}
