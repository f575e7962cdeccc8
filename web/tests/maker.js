// What a maker does in the app, in Chromium.

import path from "node:path";
import { after } from "node:test";
import { APP, launch, settled, visit } from "./browser.js";
import { folder, json } from "./sandbox.js";

/** @typedef {import("playwright-core").Page} Page */

const browser = await launch();
after(() => browser.close());

/**
 * @param {import("node:test").TestContext} context
 * @param {string | null} map
 * @param {import("playwright-core").BrowserContextOptions} options
 */
export async function open(context, map, options = {}) {
  const window = await browser.newContext({ viewport: { width: 1366, height: 768 }, ...options });
  const page = await visit(context, await window.newPage(), APP);
  if (map) await choose(page, map);
  return page;
}

/**
 * @param {Page} page
 * @param {string} map
 */
export async function choose(page, map) {
  await page.setInputFiles("#choose", map);
  await page.locator("h1", { hasText: path.basename(map) }).waitFor();
  await settled(page);
}

/**
 * @param {Page} page
 * @param {number} id
 * @param {string} text
 */
export async function edit(page, id, text) {
  await page.click("#tab-text");
  await settled(page);
  if (await page.isHidden(`#string-${id} + .editor`)) await page.click(`#edit-${id}`);
  await page.fill("#typed", text);
  await settled(page);
}

/**
 * @param {Page} page
 * @param {string} selector
 */
export async function press(page, selector) {
  await page.click(selector);
  await settled(page);
}

/**
 * Saves the download into the sandbox, and gives its name.
 * @param {Page} page
 * @param {string} selector
 */
export async function download(page, selector) {
  const [file] = await Promise.all([page.waitForEvent("download"), page.click(selector)]);
  await file.saveAs(path.join(folder, file.suggestedFilename()));
  return file.suggestedFilename();
}

/**
 * Imports a file as it is ticked. If the import asks, the first answer with these words is given.
 * @param {Page} page
 * @param {string} file
 * @param {string} answer
 */
export async function importFile(page, file, answer) {
  await page.setInputFiles("#choose", file);
  await page.locator("#importing", { hasText: path.basename(file) }).waitFor();
  await settled(page);
  if (await page.isVisible("#kinship"))
    await press(page, `#kinship label:has-text("${answer}") >> nth=0`);
  await press(page, "#importing .primary");
}

/**
 * Opens a tab that hears of no other tab's changes, as one that the browser has frozen.
 * @param {import("node:test").TestContext} context
 * @param {Page} page
 */
export async function staleTab(context, page) {
  const tab = await page.context().newPage();
  await tab.addInitScript(() =>
    Object.defineProperty(BroadcastChannel.prototype, "onmessage", { set() {} }),
  );
  return visit(context, tab, APP);
}

/** @param {string} map */
export const textsOf = (map) =>
  json(map, "--budget").maps[0].entries.map((/** @type {{ text: string }} */ it) => it.text);
