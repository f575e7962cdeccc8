// Which .scm files make the server start.

import assert from "node:assert/strict";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { test } from "node:test";
import { mayBeMap } from "../src/map-file";

test("source code is no map, and any .scx may be one", async (context) => {
  const folder = await mkdtemp(path.join(tmpdir(), "strlint-"));
  context.after(() => rm(folder, { recursive: true }));
  for (const [name, content, expected] of [
    ["map.scm", "MPQ\x1A \0\0\0", true],
    ["highlights.SCM", "; 주석\n(comment) @comment", false],
    ["empty.scm", "", false],
    ["empty.scx", "", true],
  ] as const) {
    await writeFile(path.join(folder, name), content);
    assert.equal(await mayBeMap(path.join(folder, name)), expected, name);
  }
  assert.equal(await mayBeMap(path.join(folder, "gone.scm")), false);
});
