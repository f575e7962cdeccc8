// Finds the project that a dropped or chosen map belongs to, or starts one.

import { closeMap, contentOf } from "./ask.ts";
import { askIfItContinues } from "./continuation.ts";
import type { Received } from "./disk/handles.ts";
import { linkOf } from "./disk/link.ts";
import { DISK } from "./disk/words.ts";
import { followersOf, listAsOpen, living, projectOf, readSave, reopen, store } from "./library.ts";
import { go } from "./navigation.ts";
import { type Notice, clearNotices, failureNotice } from "./notices.tsx";
import { isProjectFile, openProjectFile } from "./project-file.ts";
import { Project, type Version } from "./project.ts";
import { type Stored, blank, hasWork, isWorthKeeping } from "./stored.ts";
import { APP } from "./words.ts";

/** The caller tells the notices once it has changed the page, since that would clear them. */
export async function openMaps(files: Received[]) {
  const opened: Project[] = [];
  const notices: Notice[] = [];
  for (const received of files) {
    try {
      opened.push(await openFile(received, notices));
    } catch (error) {
      notices.push(failureNotice(error, APP.notOpened(received.file.name)));
    }
  }
  return { opened, notices };
}

async function openFile(received: Received, notices: Notice[]) {
  if (await isProjectFile(received.file)) {
    const project = await openProjectFile(received.file);
    const notice = await noticeOfOtherWork(project);
    if (notice) notices.push(notice);
    return project;
  }
  const project = await openMap(received, notices);
  if (received.handle) await follow(project, received.handle, notices);
  return project;
}

/** A file with the content of one that is followed may be a backup, so the maker is asked. */
async function follow(project: Project, handle: FileSystemFileHandle, notices: Notice[]) {
  const link = linkOf(project);
  if (!link) return;
  const mayBeBackup = isWorthKeeping(project.stored) && (await link.followsOtherThan(handle));
  if (!mayBeBackup) {
    await link.follow(handle);
    return;
  }

  const act = () => {
    clearNotices();
    void link.follow(handle);
  };
  const title = DISK.followsOther(handle.name);
  notices.push({ tone: "bad", title, action: { label: DISK.followThis, act } });
}

async function openMap({ file, handle }: Received, notices: Notice[]) {
  const version = await readSave(file.name, await contentOf(file), file.lastModified);
  const all = await living();
  const known = projectAtSave(version.fingerprint, all);
  const hasWorkHere = known !== undefined && hasWork(known);

  // Work at this very save comes before a project that follows the file or is related to it.
  if (!hasWorkHere) {
    const follower = handle ? await projectFollowing(handle, all) : undefined;
    if (follower) {
      closeMap(version.file);
      return follower;
    }
    const notice = noticeOfRelative(version.fingerprint, all);
    if (notice) notices.push(notice);
  }

  const { name } = version.save;
  let project = projectOf(known?.id);
  if (project) {
    closeMap(version.file);
    const openName = project.save.name;
    if (openName !== name) notices.push({ tone: "good", title: APP.sameMap(name, openName) });
  } else {
    project = start(version, known ?? blank(version.fingerprint));
    if (hasWorkHere) notices.push({ tone: "good", title: APP.restored(name) });
  }
  await askIfItContinues(project);
  return listAsOpen(project);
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

/** A notice with a button that leads to another project. */
function noticeAbout(other: Stored, title: string, label: string): Notice {
  const act = () => void reopen(other.id).then(go);
  return { tone: "good", title, action: { label, act } };
}

/** Says so if the file is a copy that a project has made, or a save that one has moved on from. */
function noticeOfRelative(fingerprint: string, all: Stored[]) {
  const others = all.filter((it) => it.fingerprint !== fingerprint);

  const source = others.find((it) => it.copies.includes(fingerprint));
  if (source?.save) return noticeAbout(source, APP.ownCopy(source.save.name), APP.toProject);

  const later = others.find((it) => hasWork(it) && it.save?.earlier.includes(fingerprint));
  if (later?.save) return noticeAbout(later, APP.earlierSave(later.save.name), APP.toProject);
  return undefined;
}

/** A project's file may be older than the work that the browser has on the same map. */
async function noticeOfOtherWork({ id, version }: Project) {
  const { fingerprint, save } = version.value;
  const hasBeenAtSave = (it: Stored) =>
    it.fingerprint === fingerprint || it.save?.earlier.includes(fingerprint);
  const all = await living();
  const other = all.find((it) => it.id !== id && hasWork(it) && hasBeenAtSave(it));
  if (!other) return undefined;
  return noticeAbout(other, APP.otherWork(save.name), APP.toOtherWork);
}
