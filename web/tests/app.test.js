// Does a maker's work in the built app, and checks what comes out with the command line.

import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { APP, assertAccessible, grouped, settled, visit } from "./browser.js";
import { choose, download, edit, importFile, open, textsOf } from "./maker.js";
import { folder, json, root, strlint, write } from "./sandbox.js";
import { scenario } from "./scenario.js";

/** @typedef {import("playwright-core").Page} Page */

const SAMPLE = path.join(folder, "map.scx");
const SHORT = write("short.chk", scenario(["달빛 등대\r\n첫째 밤", "\x04바다", "등대지기"]));
const SHORT_KEY = `strlint:work:${createHash("md5").update(fs.readFileSync(SHORT)).digest("hex")}`;
const lines = Array.from(
  { length: 600 },
  (_, n) => `${n}번째 밤, ${"등대에 불이 켜진다. ".repeat(4)}`,
);
const OVER = write("넘친 맵.chk", scenario(lines));

/** @param {Page} page */
const stored = (page) => page.evaluate(() => ({ ...localStorage }));

/**
 * @param {Page} page
 * @param {string} record
 */
const store = (page, record) =>
  page.evaluate(([key, value]) => localStorage.setItem(key, value), [SHORT_KEY, record]);

/**
 * Opens the short map in a browser that holds this record of work on it.
 * @param {import("node:test").TestContext} context
 * @param {string} record
 */
async function openWithStored(context, record) {
  const page = await open(context, null);
  await store(page, record);
  await page.reload();
  await choose(page, SHORT);
  await settled(page);
  return page;
}

/** @param {Page} page */
const copySize = (page) => page.textContent("#copy .used b");

test("two clicks take a map that is over to a copy that passes", async (context) => {
  for (const viewport of [
    { width: 1366, height: 768 },
    { width: 375, height: 667 },
  ]) {
    const page = await open(context, OVER, { viewport, locale: "ko-KR" });
    const { used, left } = json(OVER).maps[0].budget;
    assert.equal(
      await page.textContent("#headline"),
      `스트링 용량이 한도를 ${grouped(-left)}바이트 넘었습니다.`,
    );
    assert.equal(await page.textContent("#verdict .used b"), grouped(used));
    const [next, dock] = await Promise.all(
      ["#next", "#dock"].map((it) => page.locator(it).boundingBox()),
    );
    assert.ok(next && dock && next.y + next.height <= dock.y);
    assert.ok(await page.isDisabled("#download"));

    await page.click("#next");
    await settled(page);
    const copy = await download(page, "#next");
    assert.equal(copy, "넘친 맵-fixed.chk");
    assert.equal(grouped(json(copy).maps[0].budget.used), await copySize(page));
    assert.deepEqual(textsOf(copy), lines);
  }
});

test("a full source is downloaded with STRx, and the edits go along to it", async (context) => {
  const full = "full.chk";
  strlint("fix", write("roomy.chk", scenario(lines.slice(0, 480))), "-o", full);
  strlint("fix", full, "-o", "lifted.chk", "--strx");
  const page = await open(context, path.join(folder, full));
  await page.selectOption("#set-target", "remastered");
  await settled(page);
  assert.equal(await page.textContent("#next"), "Download the source with STRx");

  await edit(page, 101, "첫 번째 밤");
  await page.click("#tab-tools");
  const lifted = path.join(folder, await download(page, "#lift"));
  assert.deepEqual(fs.readFileSync(lifted), fs.readFileSync(path.join(folder, "lifted.chk")));
  await choose(page, lifted);
  await page.click("#earlier .primary");
  await page.getByText("Changes (1)").waitFor();
  assert.equal(await page.locator("#lift").count(), 0);
});

test("an edit is costed as it is composed, and is what the download holds", async (context) => {
  const page = await open(context, SHORT);
  await edit(page, 1, "달빛\n");
  const keyboard = await page.context().newCDPSession(page);
  for (const text of ["ㅂ", "바", "밤"]) {
    await keyboard.send("Input.imeSetComposition", { text, selectionStart: 1, selectionEnd: 1 });
    await settled(page);
    assert.equal(await page.inputValue("#typed"), `달빛\n${text}`);
  }
  await keyboard.send("Input.insertText", { text: "밤" });
  await page.click(".palette [title='<07>']");
  await page.keyboard.insertText("끝");
  await settled(page);
  assert.equal(await page.textContent("#cost b"), "16 bytes");
  assert.equal(await page.textContent("#preview [style*='16, 252, 24']"), "끝");

  const copy = await download(page, "#download");
  assert.deepEqual(textsOf(copy), ["달빛\r\n밤\x07끝", "\x04바다", "등대지기"]);
  assert.equal(grouped(json(copy).maps[0].budget.used), await copySize(page));
});

test("replacing shows its saving first, and can be undone, redone and reverted", async (context) => {
  const page = await open(context, SHORT);
  const start = await copySize(page);
  await page.click("#tab-text");
  await page.click("#replace summary");
  await page.fill("#find", "등대");
  await page.fill("#replacement", "탑");
  await page.getByText("1 string, -3 bytes").waitFor();
  await page.check("#parts");
  await page.getByText("2 strings, -6 bytes").waitFor();
  assert.deepEqual(await page.locator("#proposal mark").allTextContents(), [
    "등대",
    "탑",
    "등대지기",
    "탑지기",
  ]);
  await page.click("#proposal .primary");
  await page.getByText("Changes (2)").waitFor();
  await page.keyboard.press("Control+z");
  await page.getByText("Undone. 2 strings").waitFor();
  await page.click("#tab-changes");
  await settled(page);
  assert.equal(await copySize(page), start);
  await page.click("#redo");
  await page.click("#revert-1");
  await settled(page);
  assert.deepEqual(textsOf(await download(page, "#download")), [
    ...textsOf(SHORT).slice(0, 2),
    "탑지기",
  ]);
});

test("a reload brings back the open map, its work and its draft", async (context) => {
  const page = await open(context, SHORT);
  await edit(page, 2, "<03>항구");
  await page.click("#tab-tools");
  await page.fill("#draft-text", "새 대사");
  await settled(page);
  await page.reload();
  assert.equal(await page.inputValue("#draft-text"), "새 대사");
  assert.equal(textsOf(await download(page, "#download"))[1], "\x03항구");
});

test("stored work can be opened, saved to a file, deleted and brought back", async (context) => {
  const first = await open(context, SHORT);
  await edit(first, 2, "항구");
  const page = await visit(context, await first.context().newPage(), APP);
  await first.close();
  assert.equal(await download(page, "text=Save to a file"), "short.strlint");
  await page.click("button:text-is('Delete')");
  await page.waitForSelector("#stored", { state: "detached" });
  await page.click("text=Bring it back");
  await page.click("#stored .link");
  await page.getByText("Changes (1)").waitFor();
});

test("a new save picks up the edits, and its conflicts block nothing", async (context) => {
  const kept = ["하나", "둘", "셋", "넷"];
  const page = await open(context, write("old.chk", scenario(["달빛", "바다", ...kept])));
  await edit(page, 1, "별빛");
  await edit(page, 2, "항구");
  await choose(page, write("new.chk", scenario([...kept, "달빛", "깊은 바다"])));
  await page
    .getByText(
      "You made 2 edits to an earlier save. This one can take 1 edit. 1 edit will need a look.",
    )
    .waitFor();
  await page.click("#earlier .primary");
  await page.waitForSelector("#conflicts");
  assert.deepEqual(await page.locator("#conflicts .game").allTextContents(), [
    "바다",
    "깊은 바다",
    "항구",
  ]);
  await assertAccessible(page);
  assert.deepEqual(textsOf(await download(page, "#download")), [...kept, "별빛", "깊은 바다"]);
  await page.click("text=Use yours");
  assert.deepEqual(textsOf(await download(page, "#download")), [...kept, "별빛", "항구"]);

  await page.click("#undo");
  await page.click("#undo");
  await page.locator("h1", { hasText: "old.chk" }).waitFor();
  assert.deepEqual(textsOf(await download(page, "#download")), ["별빛", "항구", ...kept]);
});

test("a double click acts once", async (context) => {
  const page = await open(context, OVER);
  let downloads = 0;
  page.on("download", () => downloads++);
  await page.dblclick("#next", { delay: 250 });
  await page.getByText("Your copy fits").waitFor();
  await choose(page, SHORT);
  await page.click("#tab-text");
  await page.click("#replace summary");
  await page.fill("#find", "등대");
  await page.fill("#replacement", "등대님");
  await page.check("#parts");
  await settled(page);
  await page.dblclick("#proposal .primary", { delay: 100 });
  await page.click("#tab-changes");
  await page.dblclick("#revert-1");
  await settled(page);
  assert.equal(downloads, 0);
  assert.deepEqual(
    textsOf(await download(page, "#download")),
    textsOf(SHORT).with(2, "등대님지기"),
  );
});

test("the first tick leaves the list where it was", async (context) => {
  const page = await open(context, OVER);
  const box = page.locator("#plan input:enabled").first();
  const before = await box.boundingBox();
  await box.check();
  await settled(page);
  assert.deepEqual(await box.boundingBox(), before);
});

test("a colour goes around the selected words", async (context) => {
  const page = await open(context, SHORT);
  await edit(page, 2, "<04>깊은\n밤 바다");
  await page
    .locator("#typed")
    .evaluate((/** @type {HTMLTextAreaElement} */ box) => box.setSelectionRange(7, 8));
  await page.click(".palette [title='<07>']");
  await settled(page);
  assert.equal(await page.inputValue("#typed"), "<04>깊은\n<07>밤<04> 바다");
});

test("a translator goes from string to string, and keeps their place", async (context) => {
  const page = await open(context, OVER);
  await page.click("#tab-text");
  await page.click("[data-column=id] button");
  await page.check("#to-do");
  await page.click("#edit-1");
  for (let id = 1; id <= 20; id++) {
    await page.waitForSelector(`#string-${id} + .editor #typed:focus`);
    assert.ok((await page.textContent("#original"))?.endsWith(lines[id - 1]));
    await page.fill("#typed", `Night ${id}`);
    await page.keyboard.press("Control+Enter");
  }
  await page
    .locator("#dock", { hasText: "Strings still to do: 580. 20 of 600 strings done" })
    .waitFor();
  assert.equal(await page.textContent("#count"), "580 strings");
  await page.click("#language");
  await page.getByText("스트링 580개", { exact: true }).waitFor();
  assert.equal(await page.inputValue("#typed"), lines[20]);
});

test("reverting far down a long list keeps the place and the focus", async (context) => {
  const page = await open(context, OVER);
  await page.click("#tab-text");
  await page.click("#replace summary");
  await page.fill("#find", "등대");
  await page.fill("#replacement", "탑");
  await settled(page);
  for (const box of await page.locator(".proposed >> nth=0 >> input").all()) await box.uncheck();
  await page.getByText("599 strings").waitFor();
  await page.click("#proposal .primary");
  await page.getByText("Changes (599)").click();
  await page.evaluate(() => scrollTo(0, 20_000));
  await page.waitForSelector("#revert-2", { state: "detached" });
  const id = Number((await page.getAttribute("[id^=revert-] >> nth=14", "id"))?.split("-")[1]);
  await page.locator(`#revert-${id}`).evaluate((it) => it.scrollIntoView({ block: "center" }));
  await settled(page);
  const before = await page.locator(`#revert-${id}`).boundingBox();
  await page.click(`#revert-${id}`);
  await page.getByText("Changes (598)").waitFor();
  assert.deepEqual(await page.locator(`#revert-${id + 1}:focus`).boundingBox(), before);
  await page.click("text=Revert all");
  await page.waitForSelector("#changes:focus");
});

test("on a phone a notice leaves the page in view, and keys reach the download", async (context) => {
  const page = await open(context, SAMPLE, { viewport: { width: 360, height: 640 } });
  await page.click("#tab-text");
  await page.focus("#codes");
  await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  await page.waitForSelector("#download:focus");
  await Promise.all([page.waitForEvent("download"), page.keyboard.press("Control+s")]);
  await page.waitForSelector(".told");
  assert.ok(((await page.locator("#foot").boundingBox())?.height ?? Infinity) < 640 / 2);
  assert.ok(await page.$eval("#notices", (it) => it.scrollHeight <= it.clientHeight));
});

test("two saves with one name are told apart", async (context) => {
  const page = await open(context, null);
  const save = (/** @type {string} */ text) => ({
    name: "a.chk",
    mimeType: "",
    buffer: scenario([text]),
  });
  await page.setInputFiles("#choose", [save("달빛"), save("별빛")]);
  await page.waitForSelector("#overview");
  assert.equal(new Set(await page.locator("#overview .link").allTextContents()).size, 2);
});

test("a worker that fails is started again, with the work intact", async (context) => {
  const page = await open(context, SHORT);
  await edit(page, 2, "항구");
  for (const worker of page.workers()) {
    await worker.evaluate(`wasm_bindgen.App.prototype.ask = () => { throw new Error("trap"); }; 0`);
  }
  await edit(page, 3, "어부");
  assert.equal(await page.textContent("#preview"), "어부");
  assert.deepEqual(textsOf(await download(page, "#download")).slice(1), ["항구", "어부"]);
});

test("a strlint.toml that comes with the map is used, and All maps follows the work", async (context) => {
  const page = await open(context, null);
  await page.setInputFiles("#choose", [OVER, write("my.toml", 'target = "remastered"')]);
  await page.getByText("STRx holds all of the text.").waitFor();
  assert.equal(await page.locator(".gauge.over").count(), 0);
  await page.selectOption("#set-target", "str");
  await page.click("text=Take these steps");
  await page.click("#all");
  await page.waitForSelector("#overview .gauge:not(.over)");
  assert.equal(await page.innerText("#notices"), "");
});

test("two releases with a finding of one rule each keep their own card", async (context) => {
  const release = (/** @type {string} */ output) =>
    `[[release]]\nmap = "${path.basename(OVER)}"\noutput = "${output}"\n`;
  const page = await open(context, null);
  const config = write("two.toml", release("a.chk") + release("b.chk"));
  await page.setInputFiles("#choose", [OVER, config]);
  await page.waitForSelector("#set-release");
  const cards = page.locator(".finding", { hasText: "similar-strings" });
  await cards.last().locator("summary").click();

  await page.selectOption("#set-target", "remastered");
  await settled(page);
  const opened = page.locator(".finding[open]", { hasText: "similar-strings" });
  assert.equal(await cards.count(), 2);
  assert.match(await opened.innerText(), /b\.chk/);
});

test("a headline has no raw backticks, and a refused target can be undone", async (context) => {
  const page = await open(context, null);
  const config = write("budget.toml", 'budget = 10\n[rules]\nnear-limit = "error"');
  await page.setInputFiles("#choose", [SHORT, config]);
  await page.waitForSelector("#headline.bad code");
  assert.doesNotMatch(await page.innerText("main"), /`/);

  const unloadable = scenario(["달빛"]);
  unloadable.write("XXXX", unloadable.indexOf("VCOD"));
  await choose(page, write("unloadable.chk", unloadable));
  await page.selectOption("#set-target", "classic");
  await page.waitForSelector("#copy .failing");
  await page.click("#undo");
  await page.waitForSelector("#download:enabled");
});

test("version 1 of stored work opens whole", async (context) => {
  // Makers' browsers hold records of just this form, so it must never be brought up to date.
  const record = `{"version":1,"work":{"edits":{"1":"<04>낮\\n밤","3":"항구"},"steps":["carriage-returns"],"encoding":"cp949","codepage":null,"target":"str"}}`;
  const page = await openWithStored(context, record);
  await page.getByText("Changes (2)").waitFor();
  const { entries } = json(await download(page, "#download"), "--budget").maps[0];
  assert.deepEqual(
    entries.map((/** @type {Record<string, string>} */ it) => `${it.encoding} ${it.text}`),
    ["cp949 \x04낮\n밤", "cp949 \x04바다", "cp949 항구"],
  );
  assert.deepEqual(await stored(page), {});
  await page.reload();
  await page.getByText("Changes (2)").waitFor();

  const settings = `{"version":1,"work":{"edits":{},"steps":[],"encoding":"utf-8","codepage":"gbk","target":"remastered"}}`;
  const other = await openWithStored(context, settings);
  await other.click("#tab-cut");
  assert.deepEqual(
    await Promise.all(
      ["encoding", "codepage", "target"].map((it) => other.inputValue(`#set-${it}`)),
    ),
    ["utf-8", "gbk", "remastered"],
  );
});

test("work that a newer strlint stored is left alone, and the app says so", async (context) => {
  const page = await open(context, null);
  await settled(page);
  await page.evaluate(
    () => new Promise((done) => (indexedDB.open("strlint", 1000).onsuccess = done)),
  );
  await page.reload();
  await page.getByText("A newer strlint has stored work").waitFor();
  await choose(page, SHORT);
  await edit(page, 2, "항구");
  assert.ok(await page.getByText("not keeping your edits").isVisible());
  assert.deepEqual(await page.evaluate(() => indexedDB.databases()), [
    { name: "strlint", version: 1000 },
  ]);
});

test("work outlives storage that is cleared while it is open", async (context) => {
  const page = await open(context, SHORT);
  await edit(page, 2, "항구");
  await page.evaluate(
    () => new Promise((done) => (indexedDB.deleteDatabase("strlint").onsuccess = done)),
  );
  await settled(page);
  await page.reload();
  await page.getByText("Changes (1)").waitFor();
});

test("a second tab follows the work, says so, and never writes it back", async (context) => {
  const page = await open(context, SHORT);
  const second = await visit(context, await page.context().newPage(), APP);
  await choose(second, SHORT);
  await second.evaluate(
    () => Object.assign(IDBObjectStore.prototype, { put: () => console.log("written back") }) && 0,
  );
  await edit(page, 2, "항구");
  await second.getByText("Changes (1)").waitFor();
  await second.getByText("changed in another tab").waitFor();
});

test("an emptied string keeps its row, and an open box follows the code page", async (context) => {
  const page = await open(context, SHORT);
  await edit(page, 2, "");
  await page.fill("#search", "String 2");
  await page.click("#edit-2");
  await page.waitForSelector("#typed:focus");

  const chinese = scenario(["1234"]);
  chinese.set([0xbb, 0xb6, 0xd3, 0xad], chinese.indexOf("1234"));
  await choose(page, write("chinese.chk", chinese));
  await page.click("#tab-text");
  await page.click("#edit-1");
  await page.waitForSelector("#typed:focus");
  await page.click("#tab-cut");
  await page.selectOption("#set-codepage", "gbk");
  await page.click("#tab-text");
  await page.locator("#preview", { hasText: "欢迎" }).waitFor();
  assert.equal(await page.inputValue("#typed"), "欢迎");
});

test("without storage it warns, at once and before leaving", async (context) => {
  const page = await open(context, SHORT);
  await page.evaluate(
    () =>
      (IDBObjectStore.prototype.put = () => {
        throw new Error("full");
      }),
  );
  await edit(page, 2, "항구");
  assert.ok(await page.getByText("not keeping your edits").isVisible());
  const [dialog] = await Promise.all([
    page.waitForEvent("dialog"),
    page.close({ runBeforeUnload: true }),
  ]);
  assert.equal(dialog.type(), "beforeunload");
  await dialog.dismiss();
});

for (const extension of ["tsv", "pot"]) {
  test(`a .${extension} export is imported, and not opened as a map`, async (context) => {
    const name = `exported.${extension}`;
    strlint("export", SHORT, "--output", name);
    const exported = fs.readFileSync(path.join(folder, name), "utf8");
    const edited =
      extension === "tsv"
        ? exported.replace("바다", "항구")
        : exported.replace('바다"\nmsgstr ""', '바다"\nmsgstr "<04>항구"');

    const page = await open(context, SHORT);
    await importFile(page, write(name, edited), "");
    assert.match(textsOf(await download(page, "#download")).join(), /항구/);
    const offered = (await page.getAttribute("#import", "accept")) ?? "";
    assert.ok(offered.split(",").includes(`.${extension}`), offered);
  });
}

test("text goes out and comes back, and a draft and another map are measured", async (context) => {
  const page = await open(context, SHORT);
  await page.click("#tab-tools");
  const workbook = await download(page, "#export-workbook");
  assert.deepEqual(json("import", SHORT, workbook, "--dry-run").edited, []);
  await page.setInputFiles("#import", path.join(folder, workbook));
  await page.getByText("No string changes.").waitFor();

  const text = fs.readFileSync(path.join(folder, await download(page, "#export-text")), "utf8");
  await page.setInputFiles("#import", write("bad.txt", `${text}99\t없는 줄\n`));
  await page.getByText("The map has no string 99").waitFor();
  await page.setInputFiles("#import", write("good.txt", text.replace("바다", "항구의 밤")));
  await page.getByText("1 string, +7 bytes").waitFor();
  await page.click("#importing .primary");
  await page.getByText("Changes (1)").waitFor();
  const copy = await download(page, "#download");

  await page.fill("#draft-text", "새 대사\n또 한 줄");
  const answer = (await page.textContent("#draft-result b")) ?? "";
  assert.match(answer, /^It fits/);
  assert.ok(strlint("fit", copy, write("draft.txt", "새 대사\n또 한 줄")).includes(answer), answer);

  await page.setInputFiles("#choose-older", path.join(folder, copy));
  assert.equal(await page.textContent("#difference p"), "−7 bytes · Strings that differ: 1");
});

test("an unreadable file loses nothing, and markup stays text", async (context) => {
  const markup = "</script><img src=x onerror=alert(1)>";
  const marked = write("<img src=x onerror=alert(2)>.chk", scenario([markup]));
  const page = await open(context, marked);
  await edit(page, 1, `${markup}!`);
  await page.setInputFiles("#choose", write("empty.scx", ""));
  await page.getByText("The file is empty.").waitFor();
  assert.equal(await page.textContent("#preview"), `${markup}!`);

  await page.setInputFiles("#choose", [SAMPLE, OVER]);
  await page.waitForSelector("#overview");
  const names = [OVER, SAMPLE, marked].map((file) => path.basename(file));
  assert.deepEqual(await page.locator("#overview .link").allTextContents(), names);
  await page.goBack();
  assert.equal(await page.inputValue("#typed"), `${markup}!`);
  assert.equal(await page.locator("img").count(), 0);
});

test("the policy forbids every request", async (context) => {
  const page = await open(context, null);
  const policy = (await page.getAttribute("meta[http-equiv]", "content")) ?? "";
  assert.match(policy, /^default-src 'none'; .*form-action 'none'/);
  assert.doesNotMatch(policy, /connect-src|https?:|\*|'self'/);
});

test("every tab is accessible, light and wide or dark and narrow", async (context) => {
  const narrow = { viewport: { width: 320, height: 640 }, locale: "ko-KR" };
  for (const options of [{}, { ...narrow, colorScheme: /** @type {const} */ ("dark") }]) {
    const page = await open(context, null, options);
    await assertAccessible(page);
    await page.click("#sample");
    await page.click("#tab-text");
    await page.locator(".edit").first().press("Enter");
    await page.waitForSelector("#typed:focus");
    await page.keyboard.insertText("!");
    await settled(page);
    for (const tab of ["text", "cut", "cost", "changes", "tools"]) {
      await page.press(`#tab-${tab}`, "Enter");
      await assertAccessible(page);
    }
    const before = await page.textContent("#headline");
    await page.click("#language");
    await settled(page);
    assert.notEqual(await page.textContent("#headline"), before);
  }
});

test("a .tbl is measured, and no copy of it is offered", async (context) => {
  const [count, offset] = [1, 4];
  const header = Buffer.from(Uint16Array.of(count, offset).buffer);
  const table = write("names.tbl", Buffer.concat([header, Buffer.from("Marine\0")]));
  const page = await open(context, table);
  assert.equal(await page.textContent("#verdict .used b"), "11");
  await page.click("#tab-text");
  assert.equal(await page.textContent("#string-1 .game"), "Marine");
  assert.ok(await page.isHidden("#dock"));
});

const REAL_MAPS = path.join(root, "../shared/maps");

test(
  "on real maps its figures are the command line's",
  { skip: !fs.existsSync(REAL_MAPS) },
  async (context) => {
    const page = await open(context, null);
    for (const name of fs.readdirSync(REAL_MAPS).filter((it) => /\.(sc[xm]|chk)$/.test(it))) {
      const file = path.join(REAL_MAPS, name);
      await choose(page, file);
      assert.doesNotMatch((await page.textContent("main")) ?? "", /--[a-z]/, name);
      await page.click("#tab-cost");
      const [{ budget, refusal }] = json(file).maps;
      const breakdown = budget.breakdown.map((/** @type {{ bytes: number }} */ it) => it.bytes);
      const { stored, utf8, cp949 } = budget.projected;
      assert.deepEqual(
        await page
          .locator("#verdict .gauge:first-child .used b, .legend b, #gauges .used b")
          .allTextContents(),
        [budget.used, ...breakdown, stored, utf8, cp949].map(grouped),
        name,
      );
      const copy = (await page.isVisible("#dock")) ? await copySize(page) : null;
      assert.equal(copy, refusal ? null : grouped(json("fix", file, "--dry-run").after), name);
    }
  },
);
