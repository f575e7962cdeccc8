// A maker does things at random, and after each the copy must have just the edits that a plain
// model expects. SEEDS names other seeds, as in SEEDS=4,5.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { APP, drop, settled, visit } from "./browser.js";
import { choose, download, edit, importFile, open, press, staleTab, textsOf } from "./maker.js";
import { folder, write } from "./sandbox.js";
import { scenario } from "./scenario.js";

/** @typedef {import("playwright-core").Page} Page */
/** Each original's new text. @typedef {Map<string, string>} Edits */
/** Someone's file: its text without edits, its edits, and the answer that names its base. */
/** @typedef {{ blank: string, edits: Edits, base: Edits, answer: string }} Handed */

const SEEDS = (process.env.SEEDS ?? "1,2,3").split(",").map(Number);
const TARGETS = ["str", "classic", "remastered"];
/** These lines give the ticks something to save, and are never edited. */
const FIXED = ["첫째 밤\r\n등대", "둘째 밤\r\n바다"];

class Maker {
  lines = [..."abcdefgh"].map((it) => `line ${it}`);
  /** @type {Edits} */
  edits = new Map();
  /** @type {Map<string, Handed>} */
  files = new Map();
  count = 0;
  lastCopy = "";
  isFollowed = true;

  /**
   * @param {import("node:test").TestContext} context
   * @param {Page} page
   * @param {number} seed
   */
  constructor(context, page, seed) {
    this.context = context;
    this.page = page;
    this.seed = this.state = seed;
    this.map = this.save(`random-${seed}.chk`);
  }

  random(/** @type {number} */ below) {
    this.state = (this.state * 48_271) % 2_147_483_647;
    return this.state % below;
  }

  /** @template Item @param {Item[]} items */
  any(items) {
    return items[this.random(items.length)];
  }

  save(/** @type {string} */ name, lines = this.lines) {
    return write(name, scenario([...lines, ...FIXED]));
  }

  /** Saves over the map, with a new line to tell the save by. `rewrite` changes this save alone. */
  async saveOnDisk(rewrite = (/** @type {string} */ line) => line) {
    this.lines = this.lines.toSpliced(this.random(4), 0, `new ${++this.count}`);
    this.save(path.basename(this.map), this.lines.map(rewrite));
    // Headless, a prompt cannot be answered, so the file is dropped again where it would come.
    if (!this.isFollowed) await drop(this.page, this.map);
    this.isFollowed = true;
    const strings = `${this.lines.length + FIXED.length} strings`;
    await this.page.locator("#verdict small", { hasText: strings }).waitFor();
  }

  newText() {
    return `고침 ${++this.count}`;
  }

  async type(tab = this.page, at = this.random(this.lines.length)) {
    const text = this.newText();
    this.edits.set(this.lines[at], text);
    await edit(tab, at + 1, text);
  }

  /** Hands out an export, from which the app's edits of the moment come back too. */
  async handOut() {
    await press(this.page, "#tab-tools");
    const name = await download(this.page, "#export-text");
    let blank = fs.readFileSync(path.join(folder, name), "utf8");
    for (const [line, text] of this.edits) blank = blank.replace(`\t${text}\n`, `\t${line}\n`);
    const answer = this.edits.size > 0 ? "the exported" : "Another file";
    return { blank, edits: new Map(this.edits), base: new Map(this.edits), answer };
  }

  /** Someone adds, corrects or withdraws a few lines, and sends the file. */
  async send(/** @type {string} */ name, /** @type {Handed} */ file) {
    const rows = this.lines.filter((line) => file.blank.includes(`\t${line}\n`));
    for (let changes = 0; changes < 2; changes++) {
      const line = this.any(rows);
      if (file.edits.has(line) && this.random(2)) file.edits.delete(line);
      else file.edits.set(line, this.newText());
    }
    file.edits.set(this.any(rows), this.newText());
    let text = file.blank;
    for (const [line, edit] of file.edits) text = text.replace(`\t${line}\n`, `\t${edit}\n`);
    await importFile(this.page, write(name, text), file.answer);

    for (const line of rows) {
      const [inBase, inFile] = [file.base.get(line), file.edits.get(line)];
      if (inFile === inBase || this.edits.get(line) !== inBase) continue;
      if (inFile === undefined) this.edits.delete(line);
      else this.edits.set(line, inFile);
    }
    this.files.set(name, { ...file, base: new Map(file.edits), answer: `imported ${name}` });
  }

  async gauge() {
    return Number((await this.page.textContent("#copy .used b"))?.replaceAll(",", ""));
  }
}

/** @type {Record<string, (maker: Maker) => Promise<unknown>>} */
const ACTIONS = {
  edit: (maker) => maker.type(),
  async tickUnderEveryTarget(maker) {
    const { page } = maker;
    await press(page, "#tab-cut");
    for (const target of [...TARGETS, maker.any(TARGETS)]) {
      await page.selectOption("#set-target", target);
      await settled(page);
      const box = maker.any(await page.locator("#plan input:enabled").all());
      const step = (await box.getAttribute("id"))?.replace("step-", "");
      const figure = (await page.textContent(`[data-step=${step}]`)) ?? "";
      const change = parseInt(figure.replace("−", "-").replaceAll(",", ""));
      const expected = (await maker.gauge()) + ((await box.isChecked()) ? -change : change);
      await press(page, `#step-${step}`);
      assert.equal(await maker.gauge(), expected, `${step} under ${target}`);
    }
  },
  async newPerson(maker) {
    await maker.send(`person-${maker.files.size}.txt`, await maker.handOut());
  },
  async strangersFile(maker) {
    const { blank } = await maker.handOut();
    const file = { blank, edits: new Map(), base: new Map(), answer: "Another file" };
    await maker.send(`person-${maker.files.size}.txt`, file);
  },
  async correction(maker) {
    if (maker.files.size === 0) await ACTIONS.newPerson(maker);
    await maker.send(...maker.any([...maker.files]));
  },
  async revert(maker) {
    if (maker.edits.size < 2) return;
    const line = maker.any([...maker.edits.keys()]);
    maker.edits.delete(line);
    await press(maker.page, "#tab-changes");
    await press(maker.page, `#revert-${maker.lines.indexOf(line) + 1}`);
  },
  saveOnDisk: (maker) => maker.saveOnDisk(),
  async rewordAndRestore(maker) {
    const reworded = [maker.any(maker.lines), ...[...maker.edits.keys()].slice(-2)];
    await maker.saveOnDisk((line) => (reworded.includes(line) ? `${line}, reworded` : line));
    await maker.saveOnDisk();
  },
  async pasteEditsAndRestore(maker) {
    await maker.saveOnDisk((line) => (maker.random(3) && maker.edits.get(line)) || line);
    await maker.saveOnDisk();
  },
  async saveUnderNewName(maker) {
    maker.lines = [`new ${++maker.count}`, ...maker.lines];
    maker.map = maker.save(`random-${maker.seed}-${maker.count}.chk`);
    await drop(maker.page, maker.map);
    await press(maker.page, "#earlier .primary");
    maker.isFollowed = true;
  },
  async checkOwnCopy({ page, lastCopy }) {
    await drop(page, path.join(folder, lastCopy));
    await page.getByText("This is a copy that you made").waitFor();
    assert.ok(await page.isHidden("#earlier"));
    await press(page, "text=Go to the work");
  },
  async secondTab(maker) {
    const { context, page } = maker;
    const second = await (maker.random(2)
      ? staleTab(context, page)
      : visit(context, await page.context().newPage(), APP));
    await choose(second, maker.map);
    const at = maker.random(maker.lines.length - 1);
    await maker.type(page, at);
    await maker.type(second, at + 1);
    await page.close();
    maker.page = second;
    maker.isFollowed = false;
  },
  async deleteAndRestore(maker) {
    const clicks = ["#all", "button:text-is('Delete')", "text=Bring it back", "#stored .link"];
    for (const selector of clicks) await press(maker.page, selector);
    maker.isFollowed = false;
  },
  async reload(maker) {
    await maker.page.reload();
    await maker.page.waitForSelector("#verdict");
    maker.isFollowed = false;
  },
};

for (const seed of SEEDS) {
  test(`no edit is ever missing, whatever a maker does (seed ${seed})`, async (context) => {
    // The table draws only the rows that are near the screen.
    const viewport = { width: 1366, height: 2400 };
    const maker = new Maker(context, await open(context, null, { viewport }), seed);
    await drop(maker.page, maker.map);
    // Every action is played at least once, in an order of the seed's own.
    const names = ["edit"];
    const twice = ["edit", "correction", "correction", "saveOnDisk", "saveOnDisk", "newPerson"];
    for (const name of [...Object.keys(ACTIONS), ...twice])
      names.splice(1 + maker.random(names.length), 0, name);
    for (const [step, name] of names.entries()) {
      await ACTIONS[name](maker);
      await settled(maker.page);
      maker.lastCopy = await download(maker.page, "#download");
      assert.deepEqual(
        textsOf(maker.lastCopy).slice(0, -FIXED.length),
        maker.lines.map((line) => maker.edits.get(line) ?? line),
        names.slice(0, step + 1).join(),
      );
    }
  });
}
