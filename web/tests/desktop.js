// Chromium with a window, on a screen of its own, so that its prompts can be answered.
// It needs Xvfb and xdotool.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { after } from "node:test";
import { setTimeout } from "node:timers/promises";
import { APP, launch, visit } from "./browser.js";

/** The browser ignores keys in a prompt that has only just come up. */
const PROMPT_MS = 1500;

const screen = spawn("Xvfb", ["-displayfd", "1", "-screen", "0", "1400x900x24"], {
  stdio: ["ignore", "pipe", "ignore"],
});
const [number] = await once(screen.stdout, "data");
const env = { ...process.env, DISPLAY: `:${String(number).trim()}` };
const browser = await launch({ headless: false, env });
after(async () => {
  await browser.close();
  screen.kill();
});

/** @param {import("node:test").TestContext} context */
export async function openWindow(context) {
  const window = await browser.newContext({ viewport: { width: 1200, height: 700 } });
  return visit(context, await window.newPage(), APP);
}

/** Says yes to the prompt that is coming up. The focus starts on its other button. */
export async function allow() {
  await setTimeout(PROMPT_MS);
  execFileSync("xdotool", ["mousemove", "600", "600", "key", "Tab", "space"], { env });
}
