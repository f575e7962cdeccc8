// The main path in Firefox, which Playwright drives only in a build of its own.
// FIREFOX names the browser, if it is not Debian's.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import puppeteer from "puppeteer-core";
import { APP } from "./browser.js";
import { folder, json, write } from "./sandbox.js";
import { scenario } from "./scenario.js";

test(
  "in Firefox a map is mended, edited, carried to a new save, reloaded and downloaded",
  { timeout: 180_000 },
  async (context) => {
    const lines = Array.from({ length: 600 }, (_, n) => `${n} ${"등대에 불이 켜진다. ".repeat(5)}`);
    const browser = await puppeteer.launch({
      browser: "firefox",
      executablePath: process.env.FIREFOX ?? "/usr/bin/firefox-esr",
      extraPrefsFirefox: { "browser.download.folderList": 2, "browser.download.dir": folder },
    });
    context.after(() => browser.close());
    const page = await browser.newPage();
    const settled = () => page.waitForSelector("body[data-busy=false]");
    await page.setViewport({ width: 1366, height: 768 });
    await page.goto(pathToFileURL(APP).href);
    await (
      await page.waitForSelector("input#choose")
    )?.uploadFile(write("over.chk", scenario(lines)));
    await page.locator("#next").click();
    await page.waitForSelector("#headline.good");
    await page.locator("#tab-text").click();
    await page.locator(".edit").click();
    await page.waitForSelector("#typed:focus");
    await page.keyboard.type("!");
    await page.waitForSelector(".tag.warning");
    await settled();

    const next = write("next.chk", scenario([...lines, "새 대사"]));
    await (await page.waitForSelector("input#choose"))?.uploadFile(next);
    await page.locator("#earlier .primary:enabled").click();
    await page.waitForSelector("#earlier", { hidden: true });
    await settled();

    await page.reload();
    await page.locator("#download").click();
    const copy = path.join(folder, "next-fixed.chk");
    while (!fs.statSync(copy, { throwIfNoEntry: false })?.size)
      await setTimeout(100, null, { signal: context.signal });
    const { budget, entries } = json(copy, "--budget").maps[0];
    assert.ok(budget.left > 0);
    assert.equal(
      entries.filter((/** @type {{ text: string }} */ it) => it.text.includes("!")).length,
      1,
    );
  },
);
