// Tells a map from the Scheme programs and tree-sitter queries that end in .scm too.

import { open } from "node:fs/promises";
import { extensionOf } from "./file-names";

const BYTES_SAMPLED = 512;

/** Every map has a NUL near its start, and no source code has. */
export async function mayBeMap(path: string) {
  if (extensionOf(path) !== "scm") return true;
  let file;
  try {
    file = await open(path);
    const { buffer, bytesRead } = await file.read({ buffer: Buffer.alloc(BYTES_SAMPLED) });
    return buffer.subarray(0, bytesRead).includes(0);
  } catch {
    return false;
  } finally {
    await file?.close();
  }
}
