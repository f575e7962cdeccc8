// A copy goes into its folder, unless it is there already or would replace someone's work.

import type { Download } from "../../engine/types.ts";
import { ask, contentOf } from "../ask.ts";
import { followersOf, living } from "../library.ts";
import type { Project } from "../project.ts";
import { hasWork } from "../stored.ts";
import { isError, stampOf } from "./handles.ts";

export type Copy = Download & { content: Uint8Array<ArrayBuffer> };

export type Delivery =
  /** The stamp is that of the copy on the disk. */
  | { is: "written"; name: string; time: number; stamp: string }
  | { is: "source"; name: string }
  /** The file that is there was not written by this project, or was changed since. */
  | { is: "foreign"; name: string; fingerprint: string; stamp: string };

export type DeliveryRequest = {
  project: Project;
  source?: FileSystemFileHandle;
  folder: FileSystemDirectoryHandle;
  copy: Copy;
  /** The fingerprint of a foreign file that the maker has said may go. */
  mayReplace?: string;
};

export async function fileIn(folder: FileSystemDirectoryHandle, name: string) {
  try {
    const handle = await folder.getFileHandle(name);
    return { handle, file: await handle.getFile() };
  } catch (error) {
    if (isError(error, "NotFoundError")) return undefined;
    throw error;
  }
}

export async function deliver(request: DeliveryRequest): Promise<Delivery> {
  const { project, folder, copy, mayReplace } = request;
  const { name } = copy;
  if (await isPlaceOfSource(request)) return { is: "source", name };

  const earlier = await fileIn(folder, name);
  if (earlier) {
    const content = await contentOf(earlier.file);
    const fingerprint = (await ask({ ask: "fingerprint" }, { file: content })).answer;
    if (await isSource(project, earlier.handle, fingerprint)) return { is: "source", name };
    if (fingerprint === copy.fingerprint) {
      await project.noteCopy(fingerprint);
      return written(earlier.file);
    }
    const mayGo = project.copies.includes(fingerprint) || fingerprint === mayReplace;
    if (!mayGo) return { is: "foreign", name, fingerprint, stamp: stampOf(earlier.file) };
  }

  // The note comes first, so that a tab which is closed in between leaves no copy unknown.
  await project.noteCopy(copy.fingerprint);
  return written(await write(folder, copy, earlier?.file));
}

function written(file: File): Delivery {
  return { is: "written", name: file.name, time: file.lastModified, stamp: stampOf(file) };
}

/** The place counts even while it is empty. Without a handle, any folder may be the source's. */
async function isPlaceOfSource({ project, source, folder, copy }: DeliveryRequest) {
  const path = source ? await folder.resolve(source) : [project.save.fileName];
  return path?.join("/").toLowerCase() === copy.name.toLowerCase();
}

/**
 * A symbolic link can hide the source's place, so a file counts as a source too if it holds a save
 * of this project, or if any project with work follows it.
 */
async function isSource(project: Project, file: FileSystemFileHandle, fingerprint: string) {
  if (project.copies.includes(fingerprint)) return false;
  const version = project.version.value;
  if (fingerprint === version.fingerprint || version.save.earlier.includes(fingerprint)) {
    return true;
  }

  const all = await living();
  const followers = await followersOf(file, all.filter(hasWork));
  return followers.length > 0;
}

/** The browser writes beside the file, and puts that in its place when the stream is closed. */
async function write(folder: FileSystemDirectoryHandle, copy: Copy, earlier: File | undefined) {
  const handle = await folder.getFileHandle(copy.name, { create: true });
  let stream;
  try {
    stream = await handle.createWritable();
    await stream.write(copy.content);
    // Another program may have written the file since it was checked.
    const now = await handle.getFile();
    const isAsChecked = earlier ? stampOf(now) === stampOf(earlier) : now.size === 0;
    if (!isAsChecked) throw new DOMException(copy.name, "InvalidStateError");
    await stream.close();
  } catch (error) {
    await stream?.abort().catch(() => {});
    // The empty file that was created above must not stay.
    if (!earlier && (await handle.getFile()).size === 0) await folder.removeEntry(copy.name);
    throw error;
  }
  return handle.getFile();
}
