// Tells a map from the Scheme programs and tree-sitter queries that end in .scm too.

import { open } from "node:fs/promises";

const BYTES_SAMPLED = 512;

/** Every map has a NUL near its start, and no source code has. */
export async function mayBeMap(path: string) {
  if (!/\.scm$/i.test(path)) return true;
  const file = await open(path).catch(() => undefined);
  try {
    const start = await file?.read({ buffer: Buffer.alloc(BYTES_SAMPLED) });
    return start?.buffer.subarray(0, start.bytesRead).includes(0) ?? false;
  } catch {
    return false;
  } finally {
    await file?.close();
  }
}
