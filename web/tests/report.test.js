// Drives the HTML report in Chromium, and holds its figures against the JSON report.

import assert from "node:assert/strict";
import path from "node:path";
import { after, test } from "node:test";
import { assertAccessible, grouped, launch, shownIds, visit } from "./browser.js";
import { folder, json, strlint, write } from "./sandbox.js";
import { scenario } from "./scenario.js";

/** @typedef {{ id: number, text: string, cost: number, bytes: { stored: number }, forces_strx: boolean }} Entry */

const TILE = ".track [data-id] >> nth=20";

const browser = await launch();
after(() => browser.close());

/**
 * Opens the report on these arguments.
 * @param {import("node:test").TestContext} context
 * @param {string[]} args
 */
async function open(context, args, width = 1280) {
  strlint(...args, "--format", "html", "--output", "report.html");
  const page = await browser.newPage({ viewport: { width, height: 768 } });
  return visit(context, page, path.join(folder, "report.html"));
}

test("the verdict and the legend are the JSON report's", async (context) => {
  const page = await open(context, ["map.scx"]);
  const { budget } = json("map.scx").maps[0];
  const { stored, utf8, cp949 } = budget.projected;
  assert.deepEqual(
    await page.locator("#gauges .used b").allTextContents(),
    [stored, utf8, cp949].map(grouped),
  );
  assert.equal(
    await page.locator("#gauges .room").first().textContent(),
    `${grouped(budget.syllables_left)} syllables left`,
  );
  assert.deepEqual(
    await page.locator(".legend b").allTextContents(),
    budget.breakdown.map((/** @type {{ bytes: number }} */ row) => grouped(row.bytes)),
  );
});

test("the table searches Korean, sorts, filters and shows codes", async (context) => {
  const args = ["map.scx", "--encoding", "utf-8"];
  const page = await open(context, args);
  /** @type {Entry[]} */
  const entries = json(...args, "--budget").maps[0].entries;
  const drawn = 10;
  const ids = (/** @type {Entry[]} */ list) => list.slice(0, drawn).map(({ id }) => id);
  const firstIds = async () => (await shownIds(page)).slice(0, drawn);
  const matching = entries.filter(({ text }) => text.includes("나침반"));

  assert.ok(matching.length >= drawn && matching.some((entry) => entry.forces_strx));
  await page.fill("#search", "나침반");
  await page.click("[data-column=id] button");
  assert.deepEqual(await firstIds(), ids(matching));
  await page.click("[data-column=stored] button");
  assert.deepEqual(await firstIds(), ids(matching.sort((a, b) => b.bytes.stored - a.bytes.stored)));
  await page.check("#past");
  assert.deepEqual(await firstIds(), ids(matching.filter((entry) => entry.forces_strx)));

  await page.uncheck("#past");
  await page.fill("#search", "");
  await page.selectOption("#use", "map-title");
  assert.equal(await page.textContent("td .game"), "달빛 등대");
  await page.check("#codes");
  assert.equal(await page.textContent("td .game"), "<03>달빛 등대");
});

test("a tile shows its string and leads to its row, by mouse and by keyboard", async (context) => {
  const page = await open(context, ["map.scx"]);
  /** @type {Entry[]} */
  const entries = json("map.scx", "--budget").maps[0].entries;
  await page.fill("#search", "no such text");
  const id = Number(await page.getAttribute(TILE, "data-id"));
  await page.hover(TILE);
  assert.match(
    (await page.textContent("#tip")) ?? "",
    new RegExp(`^String ${id} · ${entries.find((it) => it.id === id)?.cost} bytes`),
  );
  await page.click(TILE);
  assert.equal(await page.getAttribute("tr:focus", "data-id"), String(id));

  await page.focus(".track [tabindex='0']");
  await page.keyboard.press("ArrowRight");
  const second = await page.locator(".track button").nth(1).getAttribute("data-id");
  await page.keyboard.press("Enter");
  assert.equal(await page.getAttribute("tr:focus", "data-id"), second);
});

test("each tick moves the gauge by its figure, and every command can be run", async (context) => {
  const page = await open(context, ["map.scx", "--encoding", "utf-8"]);
  const figure = async (/** @type {string} */ selector) =>
    Number((await page.textContent(selector))?.replace("−", "-").replace(/[^-\d]/g, ""));
  const start = await figure("#outcome .used b");
  const steps = ["cp949", "locations", "spare-slots"];
  for (const step of steps) {
    const expected = (await figure("#outcome .used b")) + (await figure(`[data-step=${step}]`));
    await page.check(`#step-${step}`);
    assert.equal(await figure("#outcome .used b"), expected);
    const command = (await page.textContent("#plan code")) ?? "";
    assert.equal(json(...command.split(" ").slice(1), "--dry-run").after, expected);
  }
  for (const step of steps) await page.uncheck(`#step-${step}`);
  assert.equal(await figure("#outcome .used b"), start);
  assert.match((await page.textContent(".choice:has(#step-cp949)")) ?? "", /← fits/);
});

test("triggers rank as in the terminal, and the advice is in the first screen", async (context) => {
  const page = await open(context, ["map.scx"]);
  const { triggers } = json("map.scx", "--budget").maps[0];
  assert.deepEqual(
    (await page.locator("#triggers .rank b").allTextContents()).slice(0, 20),
    triggers
      .slice(0, 20)
      .map((/** @type {{ bytes: number }} */ it) => `${grouped(it.bytes)} bytes`),
  );
  assert.ok(((await page.locator(".finding p").first().boundingBox())?.y ?? Infinity) < 500);
});

test("search finds phrases and places, and no hidden code", async (context) => {
  const others = Array.from({ length: 25 }, (_, index) =>
    `${"가나다라마"[index % 5]}`.repeat(index + 1),
  );
  write("search.chk", scenario(["\x04달빛\r\n  등대", "\x13바다", ...others]));
  const page = await open(context, ["search.chk", "--lang", "ko"]);
  const cases = { "달빛 등대": [1], "04": [], "<04>": [1], "트리거 2": [2], "스트링 12번": [12] };
  for (const [query, ids] of Object.entries(cases)) {
    await page.fill("#search", query);
    assert.deepEqual(await shownIds(page), ids, query);
  }
  await page.fill("#search", "바다");
  assert.equal(await page.textContent("td .game [style*=center]"), "바다");
});

test("several maps get an overview, and markup in a name or a text stays text", async (context) => {
  const markup = "</script><img src=x onerror=alert(1)><!--<script>";
  const name = "<img src=x onerror=alert(2)>.chk";
  write(name, scenario([`\x14${markup}`]));
  write("empty.scx", "");

  const page = await open(context, ["empty.scx", name, "map.scx"]);
  assert.deepEqual(await page.locator("#overview a").allTextContents(), [
    "map.scx",
    name,
    "empty.scx",
  ]);
  assert.match((await page.textContent(".failure")) ?? "", /The file is empty/);
  await page.getByRole("link", { name }).click();
  await page.hover(".treemap button");
  assert.equal(await page.textContent("h1"), name);
  assert.equal((await page.locator("td .invisible").allTextContents()).join(""), markup);
  assert.equal(await page.locator("img").count(), 0);
});

test("the Korean page is accessible, and fits the narrowest phone", async (context) => {
  const page = await open(context, ["map.scx", "--encoding", "utf-8", "--lang", "ko"], 320);
  assert.equal(await page.textContent("#strings h2"), "전체 스트링");
  await assertAccessible(page);
});

test("the table scrolls to its end, and Back returns to where the reader was", async (context) => {
  write("second.chk", scenario(["달빛"]));
  const page = await open(context, ["map.scx", "second.chk"]);
  await page.getByRole("link", { name: "map.scx" }).click();
  await page.hover(TILE);
  const before = await page.evaluate(() => scrollY);
  await page.click(TILE);
  // The jump comes a frame after the click, and must not come after Back.
  await page.waitForFunction((y) => scrollY > y, before);
  await page.goBack();
  await page.waitForFunction((y) => scrollY === y, before);
  assert.equal(await page.textContent("h1"), "map.scx");

  await page.fill("#search", " ");
  await page.press("#search", "Home");
  await page.press("#search", "End");
  await page.press("#search", "Backspace");
  assert.equal(await page.inputValue("#search"), "");
  await page.click("[data-column=id] button");
  await page.keyboard.press("End");
  const last = `#string-${json("map.scx", "--budget").maps[0].entries.at(-1).id}`;
  await page.waitForFunction(
    (row) =>
      (document.querySelector(row)?.getBoundingClientRect().bottom ?? Infinity) <= innerHeight,
    last,
  );
});

test("the gauge that a tick moves is in view, and every tile has words", async (context) => {
  const page = await open(context, ["map.scx", "--encoding", "utf-8"], 1366);
  await page.setViewportSize({ width: 1366, height: 650 });
  await page.check("#step-comments");
  const bar = await page.locator("#outcome .bar").boundingBox();
  assert.ok(bar && bar.y + bar.height <= 650);
  const tiles = await page.locator(".treemap .tile").allTextContents();
  assert.ok(tiles.filter(Boolean).length > 0.8 * tiles.length, tiles.join("|"));
});

test("a map is called too large for a copy only where STRx is not intended", async (context) => {
  const args = ["map.scx", "--encoding", "utf-8", "--target"];
  for (const [target, count] of Object.entries({ str: 1, remastered: 0 })) {
    const page = await open(context, [...args, target]);
    assert.equal(await page.getByText("would write nothing").count(), count, target);
  }
});
