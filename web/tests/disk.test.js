// The app follows a real file, and writes to a real folder through the browser's own prompt.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { APP, assertAccessible, drop, settled, visit } from "./browser.js";
import { allow, openWindow } from "./desktop.js";
import { download, edit, importFile, open, press, textsOf } from "./maker.js";
import { folder, strlint, write } from "./sandbox.js";
import { scenario } from "./scenario.js";

/** @typedef {import("playwright-core").Page} Page */

const LINES = ["Level 1", "Level 2", "Level 3", "The gate is shut"];
/** The app has looked at the disk several times by then. */
const LOOKS_MS = 1200;
/** The browser takes back the permissions of a page that has been closed for this long. */
const FORGETS_MS = 7000;

/**
 * @param {Page} page
 * @param {string} words
 */
const says = (page, words) => page.locator("#disk", { hasText: words }).waitFor();

/**
 * @param {Page} page
 * @param {number} strings
 */
const showsSaveWith = (page, strings, timeout = 20_000) =>
  page.locator("#verdict small", { hasText: ` ${strings} strings` }).waitFor({ timeout });

/** @param {() => boolean} holds */
async function until(holds) {
  for (let tries = 0; tries < 100 && !holds(); tries++) await setTimeout(100);
  assert.ok(holds(), String(holds));
}

/**
 * @param {Page} page
 * @param {string} name
 */
async function keepIn(page, name) {
  const output = path.join(folder, name);
  fs.mkdirSync(output, { recursive: true });
  await drop(page, output);
  await page.click("text=Keep it there");
  await allow();
  return output;
}

test("a save is followed within two seconds, while a syllable is being composed", async (context) => {
  const lines = Array.from({ length: 300 }, (_, n) => `Line ${n}`);
  const map = write("typing.chk", scenario(lines));
  const page = await open(context, null);
  await drop(page, map);
  await page.click("#tab-text");
  await page.click("[data-column=id] button");
  await edit(page, 15, "달");
  const keyboard = await page.context().newCDPSession(page);
  const compose = (/** @type {string} */ text) =>
    keyboard.send("Input.imeSetComposition", { text, selectionStart: 1, selectionEnd: 1 });
  await compose("비");
  const top = (await page.locator("#typed").boundingBox())?.y;

  // An editor may save under another name, and rename that into place.
  fs.renameSync(write("saving.tmp", scenario(["New 1", "New 2", ...lines])), map);
  await showsSaveWith(page, 302, 2000);
  await compose("빛");
  await keyboard.send("Input.insertText", { text: "빛" });
  await settled(page);
  assert.equal(await page.inputValue("#string-17 + .editor #typed:focus"), "달빛");
  assert.ok(Math.abs(Number((await page.locator("#typed").boundingBox())?.y) - Number(top)) < 2);

  write("typing.chk", scenario(["New 0", "New 1", "New 2", ...lines]));
  const more = " keeps on being typed all through the next save";
  await page.keyboard.type(more, { delay: 30 });
  await showsSaveWith(page, 303, 1000);
  assert.equal(textsOf(await download(page, "#download"))[17], `달빛${more}`);
});

test("a half-written save is waited out, and Undo moves back", async (context) => {
  const map = write("half.chk", scenario(LINES));
  const page = await open(context, null);
  await drop(page, map);
  await edit(page, 1, "1단계");
  const next = scenario(["Level 0", ...LINES]);
  for (const part of [0, next.indexOf("TRIG") + 3000]) {
    write("half.chk", next.subarray(0, part));
    await setTimeout(LOOKS_MS / 2);
    await showsSaveWith(page, 4);
  }
  await says(page, "was saved only in part");
  write("half.chk", next);
  await showsSaveWith(page, 5);
  await assertAccessible(page);

  await press(page, "#undo");
  await says(page, "This is an earlier save of half.chk");
  await setTimeout(LOOKS_MS);
  assert.deepEqual(textsOf(await download(page, "#download")), LINES.with(0, "1단계"));
  await page.click("#catch-up");
  await showsSaveWith(page, 5);

  fs.copyFileSync(path.join(folder, await download(page, "#download")), map);
  await says(page, "Your own copy has replaced half.chk");
  fs.rmSync(map);
  await says(page, "no longer in its place");
});

test("a save keeps what was unticked, and All maps follows it too", async (context) => {
  const page = await open(context, null);
  await drop(page, write("ticks.chk", scenario(LINES)));
  await press(page, "#tab-text");
  await page.click("#replace summary");
  await page.fill("#find", "Level");
  await page.fill("#replacement", "Stage");
  await settled(page);
  await page.uncheck(".proposed input >> nth=1");
  write("ticks.chk", scenario(["Intro", ...LINES]));
  await showsSaveWith(page, 5);
  await settled(page);
  await press(page, "#proposal .primary");
  const texts = textsOf(await download(page, "#download"));
  assert.deepEqual(texts.slice(1, 4), ["Stage 1", "Level 2", "Stage 3"]);

  await press(page, "#all");
  write("ticks.chk", scenario(["가".repeat(30_000), ...LINES]));
  await page.waitForSelector("#overview .over");
});

test("a backup with the same content is followed only if the maker says so", async (context) => {
  const page = await open(context, null);
  await drop(page, write("real.chk", scenario(LINES)));
  await edit(page, 1, "1단계");
  await drop(page, write("backup.chk", scenario(LINES)));
  await page.getByText("follows another file with the same content").waitFor();
  write("real.chk", scenario([...LINES, "More"]));
  await showsSaveWith(page, 5);
});

test("a map is followed where the browser has no locks", async (context) => {
  const page = await open(context, null);
  await page.addInitScript(
    'navigator.locks.request = () => Promise.reject(new DOMException("", "SecurityError"))',
  );
  await page.reload();
  await page.waitForSelector("#welcome");
  await drop(page, write("blocked.chk", scenario(LINES)));
  write("blocked.chk", scenario([...LINES, "More"]));
  await showsSaveWith(page, 5);
});

test("a browser without access to the disk shows no button for it", async (context) => {
  const page = await open(context, null);
  await page.addInitScript("delete window.showDirectoryPicker; delete window.showOpenFilePicker");
  await page.reload();
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), page.click("#choose")]);
  await chooser.setFiles(path.join(folder, "map.scx"));
  await drop(page, write("plain.chk", scenario(LINES)));
  await press(page, "#tab-tools");
  assert.equal(await page.locator("#disk, #every-save").count(), 0);
});

test("the folder gets the bytes that strlint build makes, also after a reload", async (context) => {
  const text = strlint("export", "map.scx").replace(/^(\d+\t.*)밤/m, "$1낮");
  const release = 'map = "map.scx"\ntext = "ko.txt"\noutput = "built/story.scx"';
  const recipe = 'target = "classic"\ndrop = ["comments"]';
  const config = write("strlint.toml", `[[release]]\n${release}\n${recipe}`);
  context.after(() => fs.rmSync(config));
  const page = await openWindow(context);
  await drop(page, path.join(folder, "map.scx"), config);
  const copy = path.join(await keepIn(page, "out"), "story.scx");
  await says(page, "Not written to out: The copy lacks the edits of ko.txt");
  const isAsBuilt = () =>
    fs.existsSync(copy) &&
    fs.readFileSync(copy).equals(fs.readFileSync(path.join(folder, "built/story.scx")));

  await importFile(page, write("ko.txt", text), "");
  strlint("build");
  await until(isAsBuilt);
  await says(page, "Wrote out/story.scx at");

  // A quick reload may keep the permissions, and then needs no click at all.
  await page.goto("about:blank");
  await setTimeout(FORGETS_MS);
  await page.goBack();
  await says(page, "until the browser allows it again");
  const later = strlint("export", "map.scx").replace(/^(\d+\t.*)등대/m, "$1망루");
  strlint(
    "import",
    "map.scx",
    write("later.txt", later),
    "-o",
    "saved.scx",
    "--encoding",
    "utf-8",
    "--target",
    "remastered",
  );
  fs.renameSync(path.join(folder, "saved.scx"), path.join(folder, "map.scx"));
  strlint("build");
  assert.ok(!isAsBuilt());
  await page.click("#resume");
  await allow();
  await allow();
  await until(isAsBuilt);
  assert.deepEqual(fs.readdirSync(path.dirname(copy)), ["story.scx"]);
});

test("conflicts, errors and other people's files hold the copy back", async (context) => {
  const map = write("held.chk", scenario(LINES));
  const page = await openWindow(context);
  await drop(page, map);
  await edit(page, 1, "1단계");
  fs.mkdirSync(path.join(folder, "held"));
  const copy = write("held/held-fixed.chk", "someone's work");
  const holds = (/** @type {string} */ text) => fs.readFileSync(copy).includes(text);
  await keepIn(page, "held");
  await says(page, "comes from elsewhere, or has been changed");
  assert.ok(holds("someone's work"));
  await page.click("#replace-file");
  await until(() => holds("1단계"));

  write("held.chk", scenario(LINES.with(0, "Stage 1")));
  await says(page, "It waits for 1 edit in conflict");
  assert.ok(holds("1단계"));
  await page.click("#skip-conflicts");
  await until(() => holds("Stage 1"));
  await says(page, "It lacks 1 edit that you have yet to settle.");

  await press(page, "#tab-cut");
  await page.selectOption("#set-target", "classic");
  await edit(page, 2, "2단계 😀");
  await says(page, "Not written to held: 1.16.1 cannot");
  assert.ok(!holds("😀"));
  await edit(page, 2, "Second");
  await until(() => holds("Second"));

  fs.rmSync(copy);
  await until(() => fs.existsSync(copy) && holds("Second"));
  fs.appendFileSync(copy, "changed by hand");
  await edit(page, 2, "Third");
  await says(page, "comes from elsewhere, or has been changed");
  await setTimeout(LOOKS_MS);
  assert.ok(holds("changed by hand"));
});

test("the source is never replaced, and of two tabs only one writes", async (context) => {
  fs.mkdirSync(path.join(folder, "own"));
  const map = write("own/story.chk", scenario(LINES));
  const config = write("own.toml", '[[release]]\nmap = "story.chk"\noutput = "a/story.chk"');
  const page = await openWindow(context);
  await drop(page, map, config);
  await edit(page, 1, "1단계");
  await keepIn(page, "own");
  await says(page, "story.chk there is a source map");
  assert.ok(await page.isHidden("#replace-file"));
  assert.deepEqual(fs.readFileSync(map), scenario(LINES));
  fs.rmSync(map);
  await says(page, "Meanwhile nothing is written to own");
  await setTimeout(LOOKS_MS);
  assert.deepEqual(fs.readdirSync(path.dirname(map)), []);
  write("own/story.chk", scenario(LINES));

  const copy = path.join(await keepIn(page, "tabs"), "story.chk");
  const holds = (/** @type {string} */ text) => fs.readFileSync(copy).includes(text);
  await says(page, "Wrote tabs/story.chk");
  const second = await visit(context, await page.context().newPage(), APP);
  await second.evaluate(() => {
    const { createWritable } = FileSystemFileHandle.prototype;
    FileSystemFileHandle.prototype.createWritable = function () {
      document.body.dataset.wrote = "yes";
      return createWritable.call(this);
    };
  });
  await press(second, "#stored .link");
  await says(second, "Another tab follows this map");
  await edit(page, 2, "2단계");
  await until(() => holds("2단계"));
  assert.equal(await second.getAttribute("body", "data-wrote"), null);

  // The tab that is typed in takes over, so that a save meanwhile does not split the project.
  await edit(second, 3, "3");
  await says(page, "Another tab follows this map");
  write("own/story.chk", scenario(["Level 0", ...LINES]));
  await second.keyboard.type("rd of many levels", { delay: 60 });
  await until(() => holds("Level 0") && holds("3rd of many levels"));
  assert.equal(await second.getAttribute("body", "data-wrote"), "yes");
  await second.close();
  write("own/story.chk", scenario([...LINES, "The end"]));
  await until(() => holds("The end") && holds("3rd of many levels"));

  await press(page, "#undo");
  await says(page, "Meanwhile nothing is written to tabs");
  await setTimeout(LOOKS_MS);
  assert.ok(holds("The end"));
  assert.doesNotMatch(await page.innerText("#advice"), /kept up to date/);
});
