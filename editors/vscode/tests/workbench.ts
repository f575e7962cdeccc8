// A VS Code window in headless Chromium. CHROMIUM names the browser, if it is not on the PATH.
// SCREENSHOTS names a folder for the pictures in the docs.

import fs from "node:fs";
import path from "node:path";
import type { TestContext } from "node:test";
import { chromium, type Page } from "playwright-core";
import { serve } from "./code-server";
import type { Folder } from "./sandbox";

type Words = string | RegExp;

export async function openWindow(
  context: TestContext,
  folder: Folder,
  { language = "en", trusted = true } = {},
) {
  const onPath = (process.env.PATH ?? "")
    .split(path.delimiter)
    .map((it) => path.join(it, "chromium"));
  const browser = await chromium.launch({
    executablePath: process.env.CHROMIUM ?? onPath.find(fs.existsSync),
    args: ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
  });
  context.after(() => browser.close());
  const page = await browser.newPage({ viewport: { width: 1200, height: 680 }, locale: "en-US" });
  page.setDefaultTimeout(90_000);
  // This is how a language pack names its language. VS Code's own words stay English.
  await page.addInitScript(`globalThis._VSCODE_NLS_LANGUAGE = "${language}"`);
  await page.goto(`${await serve(context, trusted)}?folder=${encodeURIComponent(folder.path)}`);
  return new Workbench(page);
}

export class Workbench {
  constructor(readonly page: Page) {}

  private part = (selector: string) => (hasText?: Words) =>
    this.page.locator(selector, { hasText }).first();

  budget = this.part('[id="strlint.strlint.budget"]');
  dialog = this.part(".monaco-dialog-box");
  notification = this.part(".notification-toast");
  problem = this.part(".markers-panel .monaco-list-row");
  tab = this.part(".tab.active");
  line = this.part(".editor-instance .view-line");
  lens = this.part(".codelens-decoration > *");
  squiggle = this.part(".editor-instance .squiggly-error");
  suggestion = this.part(".suggest-widget .monaco-list-row");
  swatch = this.part(".editor-instance .colorpicker-color-decoration");

  report = () => this.page.frameLocator("iframe.webview.ready").frameLocator("#active-frame");
  file = (name: string) =>
    this.page
      .getByRole("treeitem")
      .filter({ has: this.page.locator(".explorer-item").getByText(name, { exact: true }) });
  titleButton = (name: string) =>
    this.page.locator(".editor-actions").getByRole("button", { name });
  answer = (label: string) =>
    this.dialog().getByRole("button", { name: label, exact: true }).click();

  async chooseFromMenu(file: string, command: string) {
    const item = this.page.getByRole("menuitem", { name: command });
    // A menu that is open does not gain the commands of an extension that loads later.
    await this.budgetsAreKnown();
    await this.file(file).click({ button: "right" });
    await item.hover();
    await this.page.keyboard.press("Enter");
  }

  /** Every map of these tests has a finding, which shows that the server is up. */
  private budgetsAreKnown = () => this.part('[id="status.problems"]')(/[1-9]/).waitFor();

  async press(...keys: string[]) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  /** Puts the caret at the end of a line, counted from 1. */
  async goToEndOf(line: number) {
    // A click on the tab would focus the editor again from a timer, and so close the prompt.
    await this.press("Control+1");
    await this.part(".editor-instance .monaco-editor.focused")().waitFor();
    await this.press("Control+g");
    await this.part(".quick-input-widget")(/line/i).waitFor();
    await this.type(`${line}:999`);
    await this.part(".quick-input-widget")(`line ${line}`).waitFor();
    await this.press("Enter");
  }

  /** In one piece, as from an input method. */
  type = (text: string) => this.page.keyboard.insertText(text);

  async screenshot(name: string) {
    const folder = process.env.SCREENSHOTS;
    if (folder) await this.page.screenshot({ path: path.join(folder, name) });
  }
}
