// Times the built app in Chromium. usage: npm --prefix web run bench -- [MAP...]

import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { root } from "../build/sources.js";
import { APP, drop, grouped, launch, settled } from "./browser.js";
import { scenario } from "./scenario.js";

const RUNS = 11;
const KEYSTROKES = 100;
const STRINGS = [1000, 10_000];
const EXPORTS = 10;
/** A maker needs at least this long to find a file, and the engine starts meanwhile. */
const START_MS = 1000;

const browser = await launch();

async function freshPage() {
  const page = await browser.newPage({ viewport: { width: 1366, height: 768 } });
  await page.goto(pathToFileURL(APP).href);
  await page.waitForTimeout(START_MS);
  return page;
}

/**
 * The milliseconds from an event to the frame that shows new text in an element.
 * @param {import("playwright-core").Page} page
 * @param {string} event
 * @param {string} selector
 * @param {() => Promise<void>} act
 */
async function delay(page, event, selector, act) {
  const watch = await page.evaluateHandle(
    ([event, selector]) => {
      const shown = () => document.querySelector(selector)?.textContent;
      const before = shown();
      /** @type {Promise<number>} */
      const elapsed = new Promise((resolve) => {
        const wait = (/** @type {Event} */ cause) =>
          requestAnimationFrame(() =>
            shown() === before ? wait(cause) : resolve(performance.now() - cause.timeStamp),
          );
        addEventListener(event, wait, { capture: true, once: true });
      });
      return { elapsed };
    },
    [event, selector],
  );
  await act();
  return watch.evaluate(({ elapsed }) => elapsed);
}

/**
 * @param {string} name
 * @param {() => Promise<number>} measure
 */
async function report(name, measure, runs = RUNS) {
  /** @type {number[]} */
  const times = [];
  while (times.length < runs) times.push(Math.round(await measure()));
  times.sort((a, b) => a - b);
  const percentile = (/** @type {number} */ share) => times[Math.ceil(share * runs) - 1];
  console.log(`| ${name} | ${percentile(0.5)} ms | ${percentile(0.99)} ms |`);
}

/** @param {import("playwright-core").Page} page */
async function editAllAndExport(page) {
  await page.click("#replace summary");
  await page.fill("#find", "등대");
  await page.fill("#replacement", "망루");
  await page.click("#proposal .primary");
  for (let count = 0; count < EXPORTS; count++) {
    await page.click("#tab-tools");
    await Promise.all([page.waitForEvent("download"), page.click("#export-text")]);
    await page.click("#tab-text");
    await page.waitForSelector("#typed:focus");
    await page.keyboard.insertText("끝");
    await settled(page);
  }
}

console.log(
  `${grouped(fs.statSync(APP).size)} bytes\n\n| | Median | 99th percentile |\n|---|---|---|`,
);
const named = process.argv.slice(2).map((map) => path.resolve(process.env.INIT_CWD ?? "", map));
for (const map of [path.join(root, "docs/sample.scx"), ...named]) {
  await report(`The verdict on ${path.basename(map)}`, async () => {
    const page = await freshPage();
    const time = await delay(page, "change", "#headline", () => page.setInputFiles("#choose", map));
    await page.close();
    return time;
  });
}

const folder = fs.mkdtempSync(path.join(os.tmpdir(), "strlint-"));
for (const strings of STRINGS) {
  const page = await freshPage();
  const map = path.join(folder, `${strings}.chk`);
  const line = (/** @type {number} */ n) =>
    `\x04${n}번째 밤, 등대에 불이 켜진다.\r\n바다는 조용하다.`;
  const lines = Array.from({ length: strings }, (_, n) => line(n));
  fs.writeFileSync(map, scenario(lines));
  await drop(page, map);
  await page.click("#tab-text");
  await page.locator(".edit").first().click();
  await page.waitForSelector("#typed:focus");
  const keystroke = () => delay(page, "input", "#copy", () => page.keyboard.insertText("밤"));
  await report(`A keystroke among ${grouped(strings)} strings`, keystroke, KEYSTROKES);
  // The pauses are spread, so that keystrokes fall into every part of the renewal.
  let count = 0;
  const afterPause = async () => {
    await page.waitForTimeout(200 + 15 * (count++ % 20));
    return keystroke();
  };
  await report("The same, as the findings are being renewed", afterPause, KEYSTROKES);

  await editAllAndExport(page);
  await report(`The same, with all edited and ${EXPORTS} exports`, keystroke, KEYSTROKES);
  await report("A save on the disk, to the gauge", async () => {
    lines.unshift(line(lines.length));
    const start = performance.now();
    fs.writeFileSync(map, scenario(lines));
    const shown = `${grouped(lines.length)} strings`;
    const isShown = (/** @type {string} */ words) =>
      document.querySelector("#verdict small")?.textContent?.includes(words);
    await page.waitForFunction(isShown, shown);
    const time = performance.now() - start;
    await settled(page);
    return time;
  });
  await page.close();
}
fs.rmSync(folder, { recursive: true });
await browser.close();
