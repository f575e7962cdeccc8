// The browser's access to files on the disk, which Chrome and Edge have.

import { withDots } from "../file-names.ts";

export const CAN_USE_DISK = "showDirectoryPicker" in window && "locks" in navigator;

/** A file that the maker has dropped or chosen. A dropped folder has a `file` that cannot be read. */
export type Received = {
  file: File;
  handle?: FileSystemFileHandle;
  folder?: FileSystemDirectoryHandle;
};

export const isError = (error: unknown, name: string) =>
  error instanceof DOMException && error.name === name;

async function receivedFrom(item: DataTransferItem): Promise<Received | undefined> {
  const file = item.getAsFile();
  if (!file) return undefined;
  if (!CAN_USE_DISK) return { file };

  const handle = await item.getAsFileSystemHandle().catch(() => null);
  if (handle instanceof FileSystemDirectoryHandle) return { file, folder: handle };
  if (handle instanceof FileSystemFileHandle) return { file, handle };
  return { file };
}

/** The items give their handles only while the drop's event runs, so all are asked at once. */
export async function dropped({ items }: DataTransfer) {
  const all = await Promise.all([...items].map(receivedFrom));
  return all.filter((received) => received !== undefined);
}

async function unlessCancelled<Picked>(picking: Promise<Picked>) {
  try {
    return await picking;
  } catch (error) {
    if (isError(error, "AbortError")) return undefined;
    throw error;
  }
}

export async function pickFiles(extensions: string[]): Promise<Received[]> {
  const accept = { "application/x-starcraft-map": withDots(extensions) };
  const types = [{ description: "StarCraft", accept }];
  const handles = await unlessCancelled(showOpenFilePicker({ id: "maps", multiple: true, types }));

  const read = async (handle: FileSystemFileHandle) => ({ file: await handle.getFile(), handle });
  return Promise.all((handles ?? []).map(read));
}

/** The picker for saving a file is never used, since it empties the chosen file at once. */
export const pickFolder = () =>
  unlessCancelled(showDirectoryPicker({ id: "copies", mode: "readwrite" }));

/** A map is only read, and a folder is written to. */
const accessTo = (handle: FileSystemHandle): FileSystemHandlePermissionDescriptor => ({
  mode: handle.kind === "file" ? "read" : "readwrite",
});

export async function isAllowed(handle: FileSystemHandle) {
  return (await handle.queryPermission(accessTo(handle))) === "granted";
}

/** The browser asks only after a click. */
export async function askToAllow(handle: FileSystemHandle) {
  return (await handle.requestPermission(accessTo(handle))) === "granted";
}

/** What the system tells of a file without reading it. */
export const stampOf = (file: File) => `${file.lastModified} ${file.size}`;
