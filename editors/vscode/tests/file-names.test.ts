// The extension's file extensions are the program's.

import assert from "node:assert/strict";
import { test } from "node:test";
import manifest from "../package.json";
import { MAP_EXTENSIONS, MAP_GLOB, TEXT_EXTENSIONS } from "../src/file-names";

const engineLists = () => import("../../../web/engine/extensions.js");

test("maps and texts have the program's extensions, but for a bare .chk", async () => {
  const { MAPS, TEXT_FILES } = await engineLists();
  assert.deepEqual([...MAP_EXTENSIONS, "chk"], MAPS);
  assert.deepEqual(TEXT_EXTENSIONS, TEXT_FILES);
});

test("the glob and the menus take just those maps, in any letter case", async () => {
  const patterns = [new RegExp(`^\\${MAP_GLOB.replace("**/*", "")}$`)];
  for (const { when } of manifest.contributes.menus["explorer/context"]) {
    const [, source = "", flags] = when.split("/");
    patterns.push(new RegExp(source, flags));
  }

  for (const extension of Object.values(await engineLists()).flat()) {
    for (const pattern of patterns) {
      const isMap = MAP_EXTENSIONS.includes(extension);
      assert.equal(pattern.test(`.${extension}`), isMap, extension);
      assert.equal(pattern.test(`.${extension.toUpperCase()}`), isMap, extension);
    }
  }
});

test("each of those maps has a view for its report", () => {
  assert.deepEqual(
    manifest.contributes.customEditors.map(({ selector }) => selector[0]?.filenamePattern),
    MAP_EXTENSIONS.map((extension) => `*.${extension}`),
  );
});
