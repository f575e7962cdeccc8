// What a reader of GitHub's Markdown makes of a report on maps with hostile names and text.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { marked } from "marked";
import { folder, git, strlint, write } from "./sandbox.js";

const NAMES = ["@qq #1 www.qq.test", "`qq` ```", "qq\\|*qq*|", "[qq](qq)\n# qq <img>", "` qq"];
const TEXTS = [...NAMES, "```", "\r\n````\r\n@qq", "~~~ $qq$ :qq:", "</pre><!--qq"];

/** The tokens' types, and all text that is not code. */
function read(/** @type {string} */ markdown) {
  const types = new Set();
  let [prose, code] = ["", ""];
  marked.walkTokens(marked.lexer(markdown), (token) => {
    types.add(token.type);
    if (token.type === "text") prose += token.text;
    if (token.type === "code" || token.type === "codespan") code += token.text;
  });
  return { types: [...types].sort(), prose, code };
}

test("a map's name and text are only ever code", () => {
  git("init");
  for (const name of NAMES) fs.copyFileSync(path.join(folder, "map.scx"), write(`${name}.scx`, ""));
  git("add", ".");
  git("commit", "-m", "first");
  git("branch", "@qq`");
  const lines = strlint("export", "map.scx").match(/^\d+\t/gm) ?? [];
  const typed = TEXTS.map((text) => JSON.stringify(text).slice(1, -1));
  write("edits.txt", lines.map((id, at) => `${id}${typed[at % typed.length]}\uFFFD`).join("\n"));
  for (const name of NAMES)
    strlint("import", "map.scx", "edits.txt", "--by-id", "--force", "-o", `${name}.scx`);
  write("@qq`empty`.scx", "");

  for (const command of [["--budget"], ["diff", "--base", "@qq`"]]) {
    const { types, prose, code } = read(strlint(...command, "--top", "9", "--format", "markdown"));
    assert.deepEqual(types, ["code", "codespan", "heading", "space", "table", "text"]);
    assert.doesNotMatch(prose, /qq|[@#`]/);
    for (const shown of ["@qq #1 www.qq.test.scx", "`qq` ```.scx", "~~~ $qq$ :qq:", "is empty"]) {
      assert.ok(code.includes(shown), `${command} lacks ${shown}`);
    }
  }
});
