// Headless Chromium. CHROMIUM names the browser, if it is not on the PATH.

import assert from "node:assert/strict";
import fs from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

/** @typedef {import("playwright-core").Page} Page */

export const APP = fileURLToPath(new URL("../dist/strlint.html", import.meta.url));

/** @param {import("playwright-core").LaunchOptions} options */
export function launch(options = {}) {
  const onPath = (process.env.PATH ?? "")
    .split(path.delimiter)
    .map((it) => path.join(it, "chromium"));
  const executablePath = process.env.CHROMIUM ?? onPath.find(fs.existsSync);
  return chromium.launch({ executablePath, ...options });
}

export const grouped = (/** @type {number} */ value) => value.toLocaleString("en-US");

/**
 * Opens a file from disk. Any error, log or request fails the test.
 * @param {import("node:test").TestContext} context
 * @param {Page} page
 * @param {string} file
 */
export async function visit(context, page, file) {
  const url = pathToFileURL(file).href;
  /** @type {string[]} */
  const faults = [];
  page.on("console", (message) => faults.push(message.text()));
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("request", (it) => it.url() === url || /^blob:/.test(it.url()) || faults.push(it.url()));
  context.after(async () => {
    await page.close();
    assert.deepEqual(faults, []);
  });
  page.setDefaultTimeout(20_000);
  await page.goto(url);
  // The app draws nothing until it has read the browser's stored work.
  if (file === APP) await page.waitForSelector("main", { state: "attached" });
  return page;
}

/** @param {Page} page */
export async function shownIds(page) {
  await page.evaluate(() => new Promise(requestAnimationFrame));
  return (await page.locator("td.id").allTextContents()).map(Number);
}

/**
 * Until the app has drawn the outcome of the last change.
 * @param {Page} page
 */
export async function settled(page) {
  await page.waitForSelector("body[data-busy=false]");
  await page.evaluate(() => new Promise(requestAnimationFrame));
  await page.waitForSelector("body[data-busy=false]");
}

/**
 * Drops files or folders as the system does, so that the page gets their handles.
 * @param {Page} page
 * @param {string[]} files
 */
export async function drop(page, ...files) {
  const input = await page.context().newCDPSession(page);
  const data = { items: [], files, dragOperationsMask: 1 };
  for (const type of /** @type {const} */ (["dragEnter", "dragOver", "drop"]))
    await input.send("Input.dispatchDragEvent", { type, x: 100, y: 100, data });
  await input.detach();
  await settled(page);
}

/** @param {Page} page */
export async function assertAccessible(page) {
  await page.evaluate(createRequire(import.meta.url)("axe-core").source);
  // A tile's size is its meaning, and the table leads to the same strings.
  const run = "axe.run({ rules: { 'target-size': { enabled: false } } })";
  const { violations } = /** @type {import("axe-core").AxeResults} */ (await page.evaluate(run));
  assert.deepEqual(
    violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
    [],
  );
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
}
