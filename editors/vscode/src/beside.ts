// The files beside a map: its exported texts, and names that are still free.

import fs from "node:fs/promises";
import path from "node:path";
import { isTextName } from "./file-names";
import { decoded, headerOf } from "./header";

const HEADER_BYTES = 4096;

/** The texts that name this map, last edited first. A maker may have renamed them. */
export async function textsOf(map: string) {
  const folder = path.dirname(map);
  const texts = [];
  for (const entry of await fs.readdir(folder, { withFileTypes: true })) {
    if (!entry.isFile() || !isTextName(entry.name)) continue;
    const file = path.join(folder, entry.name);
    // A file that cannot be read cannot be edited either.
    const start = await startOf(file).catch(() => undefined);
    if (!start) continue;
    const header = headerOf(start.text);
    if (header?.map && isSame(path.resolve(folder, header.map), map)) {
      texts.push({ file, version: header.version, edited: start.edited });
    }
  }
  return texts.sort((a, b) => b.edited - a.edited);
}

/** For `a.scx` and the ending `.txt`: `a.txt`, else `a-2.txt`, and so on. */
export async function freeName(map: string, suffix: string, extension: string) {
  const { dir, name } = path.parse(map);
  const taken = new Set((await fs.readdir(dir)).map(folded));

  let candidate = `${name}${suffix}${extension}`;
  for (let number = 2; taken.has(folded(candidate)); number++) {
    candidate = `${name}${suffix}-${number}${extension}`;
  }
  return path.join(dir, candidate);
}

/** A file system may take two names for one if they differ only in case or in composition. */
const folded = (name: string) => name.normalize().toLowerCase();

async function startOf(file: string) {
  const handle = await fs.open(file);
  try {
    const { buffer, bytesRead } = await handle.read(Buffer.alloc(HEADER_BYTES));
    const { mtimeMs } = await handle.stat();
    return { text: decoded(buffer.subarray(0, bytesRead)), edited: mtimeMs };
  } finally {
    await handle.close();
  }
}

/** macOS may decompose the Hangul in a name. */
const isSame = (a: string, b: string) => path.relative(a.normalize(), b.normalize()) === "";
