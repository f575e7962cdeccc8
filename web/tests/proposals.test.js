// Replace and "Apply to more", in Chromium.

import assert from "node:assert/strict";
import { test } from "node:test";
import { assertAccessible, settled } from "./browser.js";
import { download, edit, open, press, textsOf } from "./maker.js";
import { write } from "./sandbox.js";
import { scenario } from "./scenario.js";

/** @typedef {import("playwright-core").Page} Page */

const copyOf = async (/** @type {Page} */ page) => textsOf(await download(page, "#download"));

/**
 * @param {Page} page
 * @param {string} find
 * @param {string} replacement
 */
async function propose(page, find, replacement) {
  await press(page, "#tab-text");
  await page.click("#replace summary");
  await page.fill("#find", find);
  await page.fill("#replacement", replacement);
  await settled(page);
}

test("a match that is not certain waits for its form, which Tick all does not choose", async (context) => {
  const lines = ["소라야! 소라가 왔어", "범인은 소라야", "소라껍데기", "소라를 찾아라"];
  const page = await open(context, write("sora.chk", scenario(lines)));
  await propose(page, "소라", "해랑");
  assert.equal(await page.locator("#proposal [type=checkbox]").count(), 5);
  assert.equal(await page.locator("#proposal :checked").count(), 2);
  await page.getByText("Matches left as they are: 3.").waitFor();
  await assertAccessible(page);

  await press(page, "text=Tick all");
  await press(page, ".match:has-text('범인은') [type=checkbox]");
  await page.getByText("Matches left as they are: 2.").waitFor();
  await press(page, ".match:has-text('왔어') .form:has-text('해랑아')");
  await press(page, "#proposal .primary");
  const copy = ["해랑아! 해랑이 왔어", "범인은 소라야", "해랑껍데기", "해랑을 찾아라"];
  assert.equal(await page.locator("#proposal [type=checkbox]").count(), 1);
  assert.deepEqual(await copyOf(page), copy);
  assert.equal(await page.locator("td >> text=still to do").count(), 0);
});

test("one press says that the new word is a given name, until the word changes", async (context) => {
  const page = await open(context, write("name.chk", scenario(["해랑이가 왔다", "해랑이는?"])));
  await propose(page, "해랑", "검객");
  await press(page, "button:text-matches('^a given name')");
  await page.fill("#replacement", "민준");
  await page.getByText("Matches left as they are: 2.").waitFor();
  await press(page, "button:text-matches('^a given name')");
  await press(page, "#proposal .primary");
  assert.deepEqual(await copyOf(page), ["민준이가 왔다", "민준이는?"]);
});

for (const viewport of [
  { width: 1366, height: 768 },
  { width: 360, height: 740 },
]) {
  test(`passing an edit on moves and covers no button at ${viewport.width} px`, async (context) => {
    const lines = ["Wave 1: 1 boss", "Wave 2: 2 boss", "Wave 3: 1 boss"];
    const page = await open(context, write("waves.chk", scenario(lines)), { viewport });
    const next = page.locator("#next-string");
    const isUncovered = () =>
      next.evaluate((button) => {
        const { left, bottom } = button.getBoundingClientRect();
        return document.elementFromPoint(left + 8, bottom - 2) === button;
      });
    await press(page, "#tab-text");
    await press(page, "#edit-1");
    const place = await next.boundingBox();
    async function isInPlace() {
      const now = await next.boundingBox();
      return now && place && Math.hypot(now.x - place.x, now.y - place.y) < 1;
    }
    assert.ok(await isUncovered());
    await page.keyboard.press("Control+a");
    await page.keyboard.insertText("웨이브 1: 1마리");
    await settled(page);
    assert.ok(await isInPlace());

    await press(page, "#alike");
    // A phone has to scroll to the preview.
    if (viewport.width > 820) assert.ok(await isInPlace());
    await page.getByText("check the numbers").waitFor();
    await assertAccessible(page);
    await press(page, "#alike-preview .primary");
    await page.getByText("Applied. 1 string").waitFor();
    assert.ok(await isUncovered());

    await edit(page, 1, "파도 1: 1마리");
    await press(page, "#alike");
    await press(page, "#alike-preview .primary");
    await next.evaluate((button) => button.scrollIntoView({ block: "end" }));
    assert.deepEqual(await copyOf(page), ["파도 1: 1마리", "파도 2: 2마리", lines[2]]);
    await settled(page);
    assert.ok(await isUncovered());
  });
}
