// A project across saves, tabs, files and versions of the app.

import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { APP, assertAccessible, settled, visit } from "./browser.js";
import { choose, download, edit, open, press, textsOf } from "./maker.js";
import { folder, strlint, write } from "./sandbox.js";
import { scenario } from "./scenario.js";

/** @typedef {import("playwright-core").Page} Page */

const LINES = ["Level 1", "Level 2", "Level 3", "The gate is shut"];
const [V1, V2, V3] = [1, 2, 3].map((n) => write(`v${n}.chk`, scenario([...LINES, `Save ${n}`])));

const copyOf = async (/** @type {Page} */ page) =>
  textsOf(await download(page, "#download")).slice(0, LINES.length);

/**
 * Opens a tab that hears of no other tab's changes, as one that the browser has frozen.
 * @param {import("node:test").TestContext} context
 * @param {Page} page
 */
async function staleTab(context, page) {
  const tab = await page.context().newPage();
  await tab.addInitScript(() =>
    Object.defineProperty(BroadcastChannel.prototype, "onmessage", { set() {} }),
  );
  return visit(context, tab, APP);
}

test("a look at an earlier save does not change which work goes on", async (context) => {
  const page = await open(context, V1);
  await edit(page, 1, "1단계");
  await choose(page, V2);
  await assertAccessible(page);
  await press(page, "#earlier .primary");
  await edit(page, 2, "2단계");
  await choose(page, V1);
  await page.getByText("This is an earlier save.").waitFor();
  await choose(page, V3);
  assert.equal(await page.locator("#earlier option").count(), 1);
  await press(page, "#earlier .primary");
  assert.deepEqual(await copyOf(page), ["1단계", "2단계", ...LINES.slice(2)]);
});

test("the question survives an edit and a reload, and Tools keeps it after a no", async (context) => {
  const page = await open(context, V1);
  await edit(page, 1, "1단계");
  await choose(page, write("other.chk", scenario(["Level 1", "unrelated"])));
  assert.ok(await page.isHidden("#earlier"));
  await choose(page, V2);
  await edit(page, 3, "3단계");
  await page.reload();
  await press(page, "text=No, it is another map");
  await page.reload();
  await press(page, "#tab-tools");
  assert.ok(await page.isHidden("#earlier"));
  await press(page, "#continue .primary");
  assert.deepEqual(await copyOf(page), ["1단계", LINES[1], "3단계", LINES[3]]);
});

test("a stale tab builds on what is stored, and a clash keeps both", async (context) => {
  const page = await open(context, V1);
  const stale = await staleTab(context, page);
  await choose(stale, V1);
  await edit(page, 1, "1단계");
  await edit(stale, 2, "2단계");
  for (const tab of [page, stale])
    assert.deepEqual(await copyOf(tab), ["1단계", "2단계", ...LINES.slice(2)]);

  await edit(page, 3, "여기");
  await edit(stale, 3, "저기");
  await stale.getByText("a project of its own").waitFor();
  for (const tab of [page, stale]) await tab.reload();
  assert.deepEqual([(await copyOf(page))[2], (await copyOf(stale))[2]], ["여기", "저기"]);
});

test("deleting and bringing back overwrite nothing", async (context) => {
  const page = await open(context, V1);
  await edit(page, 1, "옛것");
  const second = await visit(context, await page.context().newPage(), APP);
  await press(second, "button:text-is('Delete')");
  await choose(second, V1);
  await edit(second, 2, "새것");
  await edit(page, 3, "옛 탭");
  await second.reload();
  assert.deepEqual(await copyOf(second), [LINES[0], "새것", ...LINES.slice(2)]);

  await press(second, "#all");
  for (const button of ["Delete", "Delete", "Bring it back", "Bring it back"])
    await press(second, `button:text-is("${button}") >> nth=0`);
  const counts = await second.locator("#stored small").allTextContents();
  assert.deepEqual(counts.map((it) => it.split(" · ")[1]).sort(), ["1 edit", "2 edits"]);
});

test("a project's file brings everything back in a fresh browser", async (context) => {
  const page = await open(context, V1);
  await page.selectOption("#set-target", "classic");
  await edit(page, 1, "1단계");
  await press(page, "#tab-tools");
  await page.fill("#draft-text", "새 대사");
  const file = path.join(folder, await download(page, "#save-project"));
  const copy = fs.readFileSync(path.join(folder, await download(page, "#download")));

  const fresh = await open(context, null);
  await fresh.setInputFiles("#choose", write("cut.strlint", fs.readFileSync(file).subarray(0, 90)));
  await fresh.getByText("This project file is damaged.").waitFor();
  await fresh.setInputFiles("#choose", file);
  await press(fresh, "#tab-tools");
  assert.equal(await fresh.inputValue("#draft-text"), "새 대사");
  assert.deepEqual(fs.readFileSync(path.join(folder, await download(fresh, "#download"))), copy);

  await download(fresh, "#export-text");
  const recipe = await download(fresh, "#recipe");
  strlint("build", "--force");
  fs.rmSync(path.join(folder, recipe));
  assert.deepEqual(fs.readFileSync(path.join(folder, "release/v1.chk")), copy);
});

test("version 2 of stored work opens whole, with several saves of one map", async (context) => {
  const first = await open(context, null);
  const earlier = await visit(context, await first.context().newPage(), write("blank.html", ""));
  await first.close();
  // Makers' browsers hold records of just this form, so it must never be brought up to date.
  const records = [V1, V2].map((map, at) => ({
    content: [...fs.readFileSync(map)],
    record: {
      fingerprint: createHash("md5").update(fs.readFileSync(map)).digest("hex"),
      save: { name: path.basename(map), fileName: path.basename(map), modified: 1, sketch: [] },
      work: {
        edits: { 1: `${at + 1}번`, 2: "둘" },
        steps: ["comments"],
        encoding: "cp949",
        codepage: null,
        target: "str",
        conflicts: [{ reason: "gone", then: "Gone", likeliest: null, yours: "없음" }],
        config: "budget = 60000",
        imported: { "a.txt": { 2: "둘" } },
      },
      draft: "원고",
      exported: { fingerprints: [], edits: {} },
      touched: 1,
    },
  }));
  await earlier.evaluate(async (records) => {
    await new Promise((done) => (indexedDB.deleteDatabase("strlint").onsuccess = done));
    const request = indexedDB.open("strlint", 2);
    request.onupgradeneeded = () => {
      const work = request.result.createObjectStore("work", { keyPath: "fingerprint" });
      const files = request.result.createObjectStore("files");
      for (const { record, content } of records) {
        work.put(record);
        files.put(new Uint8Array(content), record.fingerprint);
      }
    };
    await new Promise((done) => (request.onsuccess = done));
    request.result.close();
  }, records);
  const page = await visit(context, await earlier.context().newPage(), APP);
  for (const number of [1, 2]) {
    await press(page, `#stored >> text=v${number}.chk`);
    await page.getByText("Changes (3)").waitFor();
    await page.getByText("strlint.toml is in use.").waitFor();
    assert.equal(await page.inputValue("#set-encoding"), "cp949");
    assert.deepEqual(await copyOf(page), [`${number}번`, "둘", ...LINES.slice(2)]);
    await press(page, "#tab-tools");
    assert.equal(await page.inputValue("#draft-text"), "원고");
    await press(page, "#all");
  }
});

test("an edit is passed on to the lines that are alike, and marks count as done", async (context) => {
  const page = await open(context, V1);
  await edit(page, 1, "1단계");
  await press(page, "#alike");
  await press(page, "#alike-preview .primary");
  await press(page, "#edit-4");
  await page.selectOption("#progress", "needs-none");
  await page.check("#to-do");
  await settled(page);
  assert.equal(await page.textContent("#count"), "1 string");
  await page.uncheck("#to-do");
  await page.fill("#search", "GATE");
  assert.equal(await page.textContent("td.text mark"), "gate");
  assert.deepEqual(await copyOf(page), ["1단계", "2단계", "3단계", LINES[3]]);
});

test("ticks in a proposal can all be turned, and outlive a change of tab", async (context) => {
  const page = await open(context, V1);
  await press(page, "#tab-text");
  await page.click("#replace summary");
  await page.fill("#find", "level");
  await page.fill("#replacement", "stage");
  await settled(page);
  await press(page, "text=Untick all");
  await page.check(".proposed input >> nth=1");
  await press(page, "#tab-cut");
  await press(page, "#tab-text");
  await press(page, "#proposal .primary");
  assert.deepEqual(await copyOf(page), LINES.with(1, "Stage 2"));
});

for (const seed of [1, 2, 3]) {
  test(`no edit is ever missing, whatever a maker does (seed ${seed})`, async (context) => {
    let state = seed;
    const random = (/** @type {number} */ below) =>
      (state = (state * 48_271) % 2_147_483_647) % below;
    let [lines, count] = [[..."abcdefgh"].map((it) => `line ${it}`), 0];
    const save = () => write(`random-${seed}-${++count}.chk`, scenario(lines));
    let map = save();
    let page = await open(context, map);
    /** The model: each original's new text. @type {Map<string, string>} */
    const edits = new Map();
    let exported = "";
    const type = async (/** @type {Page} */ tab, at = random(lines.length)) => {
      edits.set(lines[at], `edit ${++count}`);
      await edit(tab, at + 1, `edit ${count}`);
    };
    const actions = {
      edit: () => type(page),
      async tick() {
        await press(page, "#tab-cut");
        await page.selectOption("#set-encoding", ["cp949", "utf-8"][random(2)]);
      },
      async export() {
        await press(page, "#tab-tools");
        exported = fs.readFileSync(path.join(folder, await download(page, "#export-text")), "utf8");
      },
      async import() {
        const line = lines.find((it) => !edits.has(it) && exported.includes(`\t${it}\n`));
        if (!line) return;
        // A row that would bring back a reverted edit is deleted, as the model has no such edit.
        const text = exported.replace(/\tedit \d+$/gm, (it) =>
          [...edits.values()].includes(it.trim()) ? it : "\tDROP",
        );
        const kept = text
          .replace(/^#.*\n\d+\tDROP\n/gm, "")
          .replace(`\t${line}\n`, `\tedit ${++count}\n`);
        edits.set(line, `edit ${count}`);
        await page.setInputFiles("#choose", write(`file-${count}.txt`, kept));
        await press(page, "#importing .primary");
      },
      async revert() {
        const [line] = edits.keys();
        if (edits.size < 2) return;
        edits.delete(line);
        await press(page, "#tab-changes");
        await press(page, `#revert-${lines.indexOf(line) + 1}`);
      },
      async newSave() {
        lines = [`new ${count}`, ...lines];
        await choose(page, (map = save()));
        await press(page, "#earlier .primary");
      },
      async secondTab() {
        const second = await (random(2)
          ? staleTab(context, page)
          : visit(context, await page.context().newPage(), APP));
        await choose(second, map);
        const at = random(lines.length - 1);
        await type(page, at);
        await type(second, at + 1);
        await page.close();
        page = second;
      },
      async deleteAndRestore() {
        for (const selector of [
          "#all",
          "button:text-is('Delete')",
          "text=Bring it back",
          "#stored .link",
        ])
          await press(page, selector);
      },
      reload: () => page.reload(),
    };
    await type(page);
    const names = /** @type {(keyof typeof actions)[]} */ (Object.keys(actions));
    /** @type {string[]} */
    const played = [];
    for (let step = 0; step < 18; step++) {
      const name = names[random(names.length)];
      played.push(name);
      await actions[name]();
      await settled(page);
      const expected = lines.map((line) => edits.get(line) ?? line);
      assert.deepEqual(textsOf(await download(page, "#download")), expected, played.join());
    }
  });
}
