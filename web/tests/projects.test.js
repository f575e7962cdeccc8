// A project across saves, tabs, files and versions of the app.

import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { APP, assertAccessible, settled, visit } from "./browser.js";
import { choose, download, edit, importFile, open, press, staleTab, textsOf } from "./maker.js";
import { folder, strlint, write } from "./sandbox.js";
import { scenario } from "./scenario.js";

/** @typedef {import("playwright-core").Page} Page */

const LINES = ["Level 1", "Level 2", "Level 3", "The gate is shut"];
const [V1, V2, V3] = [1, 2, 3].map((n) => write(`v${n}.chk`, scenario([...LINES, `Save ${n}`])));

const copyOf = async (/** @type {Page} */ page) =>
  textsOf(await download(page, "#download")).slice(0, LINES.length);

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
    await page.getByText("This project has a strlint.toml.").waitFor();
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

test("the maker's own copy is known, and is never offered the work", async (context) => {
  const page = await open(context, V1);
  await edit(page, 1, "1단계");
  await choose(page, path.join(folder, await download(page, "#download")));
  await page.getByText("This is a copy that you made of v1.chk.").waitFor();
  await press(page, "#tab-tools");
  assert.equal(await page.locator("#earlier, #continue").count(), 0);
  await choose(page, V2);
  await press(page, "#earlier .primary");
  assert.deepEqual(await copyOf(page), LINES.with(0, "1단계"));
  await press(page, "#all");
  assert.ok(await page.isHidden("#deleted"));
});

test("a source is not asked whether it continues its own copy", async (context) => {
  const page = await open(context, V1);
  await page.selectOption("#set-encoding", "cp949");
  await choose(page, path.join(folder, await download(page, "#download")));
  await edit(page, 1, "복사본에서");
  await choose(page, V1);
  assert.ok(await page.isHidden("#earlier"));
});

test("edits outlive a copy from elsewhere that is taken for the next save", async (context) => {
  const page = await open(context, V1);
  await edit(page, 1, "1단계");
  await choose(page, write("made.chk", scenario([...LINES.with(0, "1단계"), "Save 1"])));
  await page.getByText("it may be a copy and not your source").waitFor();
  await press(page, "#earlier .primary");
  await press(page, "#tab-changes");
  await page.getByText("The map itself has the text of 1 edit.").waitFor();
  await choose(page, V2);
  await press(page, "#earlier .primary");
  assert.deepEqual(await copyOf(page), LINES.with(0, "1단계"));
});

test("a save that was opened before its project is asked about, and offers no download meanwhile", async (context) => {
  const page = await open(context, V2, { viewport: { width: 360, height: 640 } });
  await choose(page, write(`${"긴 이름 ".repeat(12)}.chk`, scenario(LINES)));
  await edit(page, 1, "1단계");
  await choose(page, V2);
  await assertAccessible(page);
  assert.deepEqual(await page.locator(".primary:enabled").allTextContents(), ["Continue it here"]);
  await page.keyboard.press("Control+s");
  await page.getByText("Nothing was downloaded.").waitFor();
  await press(page, "#earlier .primary");
  assert.deepEqual(await copyOf(page), LINES.with(0, "1단계"));
});

test("an import asks with nothing chosen, and one that is only previewed is said at the download", async (context) => {
  const page = await open(context, V1, { viewport: { width: 360, height: 640 } });
  const text = strlint("export", V1);
  await importFile(page, write("ko.txt", text.replace("\tLevel 1", "\t일단계")), "");
  await page.setInputFiles("#choose", write("ko (1).txt", text.replace("\tLevel 1", "\t1단계")));
  await page.waitForSelector("#kinship");
  await assertAccessible(page);
  assert.equal(await page.locator("#kinship :checked, #importing .primary:enabled").count(), 0);
  assert.deepEqual(await copyOf(page), LINES.with(0, "일단계"));
  await page.locator(".told.bad", { hasText: "lacks the edits of ko (1).txt" }).waitFor();
  assert.ok(await page.$eval("#notices", (it) => it.scrollHeight <= it.clientHeight));

  await press(page, "#kinship >> text=A new version of the imported ko.txt");
  await press(page, "#importing .primary");
  assert.deepEqual(await copyOf(page), LINES.with(0, "1단계"));
});

test("stored projects show the date of their work, and their ticks", async (context) => {
  const map = write("ticked.chk", scenario(["달빛\r\n등대"]));
  fs.utimesSync(map, 86_400, 86_400);
  const page = await open(context, map);
  await press(page, "#step-cp949");
  await press(page, "#all");
  const summary = (await page.textContent("#stored small")) ?? "";
  assert.match(summary, new RegExp(`${new Date().getFullYear()}.* · 1 tick$`));
});

// Makers hold records and files of just this form, so it must never be brought up to date.
const VERSION_3 = {
  save: { name: "v1.chk", fileName: "v1.chk", modified: 1, sketch: [], earlier: [] },
  work: {
    edits: { 1: "<04>하\n나", 2: "둘" },
    marks: { 3: "needs-none" },
    steps: ["carriage-returns"],
    encoding: "cp949",
    codepage: null,
    target: "str",
    conflicts: [{ reason: "gone", then: "Gone", likeliest: null, yours: "없음" }],
    config: "budget = 60000",
    before_config: { steps: [], encoding: "stored", codepage: null, target: "str" },
    release: null,
    other_releases: {},
    sources: [{ edits: { 1: "<04>하\n나" }, conflicts: ["없음"], files: ["0".repeat(32)] }],
  },
  draft: "원고",
  exported: { fingerprints: ["1".repeat(32)], edits: { 2: "둘" } },
};

/** @param {Page} page */
async function assertHasVersion3(page) {
  await page.getByText("Changes (3)").waitFor();
  await page.getByText("This project has a strlint.toml.").waitFor();
  assert.equal(await page.inputValue("#set-encoding"), "cp949");
  assert.deepEqual(await copyOf(page), ["\x04하\n나", "둘", ...LINES.slice(2)]);
  await press(page, "#tab-text");
  assert.equal(await page.textContent("#forecast b"), "Strings still to do: 2.");

  const text = strlint("export", V1);
  await importFile(page, write("a.txt", text.replace("\tLevel 1", "\t일")), "brought 1 string");
  await importFile(page, write("b.txt", text.replace("\tLevel 2", "\t이")), "an earlier export");
  await page.getByText("Changes (2)").waitFor();
  assert.deepEqual(await copyOf(page), ["일", "이", ...LINES.slice(2)]);
  assert.equal(await page.inputValue("#draft-text"), "원고");
}

test("version 3 of stored work opens whole", async (context) => {
  const first = await open(context, null);
  const earlier = await visit(context, await first.context().newPage(), write("blank.html", ""));
  await first.close();
  const content = fs.readFileSync(V1);
  const fingerprint = createHash("md5").update(content).digest("hex");
  const record = {
    ...VERSION_3,
    id: "1-2",
    fingerprint,
    isAsking: false,
    touched: 1,
    revision: "3",
  };
  await earlier.evaluate(
    async ({ record, bytes }) => {
      await new Promise((done) => (indexedDB.deleteDatabase("strlint").onsuccess = done));
      const request = indexedDB.open("strlint", 3);
      request.onupgradeneeded = () => {
        request.result.createObjectStore("projects", { keyPath: "id" }).put(record);
        request.result.createObjectStore("files").put(new Uint8Array(bytes), record.fingerprint);
      };
      await new Promise((done) => (request.onsuccess = done));
      request.result.close();
    },
    { record, bytes: [...content] },
  );
  const page = await visit(context, await earlier.context().newPage(), APP);
  await press(page, "#stored >> text=v1.chk");
  await assertHasVersion3(page);
});

test("version 1 of the project file opens whole", async (context) => {
  const head = `${JSON.stringify({ "strlint project": 1, ...VERSION_3 })}\n`;
  const file = write("v1.strlint", Buffer.concat([Buffer.from(head), fs.readFileSync(V1)]));
  const page = await open(context, null);
  await page.setInputFiles("#choose", file);
  await assertHasVersion3(page);
});
