// A temporary folder with the sample as `map.scx`, in which to run the real binary.
// STRLINT names the binary, if it is not the release build.

import { execFileSync, spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { after } from "node:test";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("../..", import.meta.url));
export const folder = fs.mkdtempSync(path.join(os.tmpdir(), "strlint-"));
const binary = path.resolve(process.env.STRLINT ?? path.join(root, "target/release/strlint"));

fs.copyFileSync(path.join(root, "docs/sample.scx"), path.join(folder, "map.scx"));
after(() => fs.rmSync(folder, { recursive: true }));

// Git gets a setup of its own, and no repository that a hook may have handed down.
const env = {
  ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith("GIT_"))),
  GIT_CONFIG_GLOBAL: write(".gitconfig", "[user]\nname = strlint\nemail = strlint@example.invalid"),
  GIT_CONFIG_NOSYSTEM: "1",
  XDG_STATE_HOME: path.join(folder, ".state"),
};

/** @param {string[]} args */
export const git = (...args) => execFileSync("git", args, { cwd: folder, env, stdio: "pipe" });

/** @param {string[]} args */
export const strlint = (...args) =>
  spawnSync(binary, ["--lang", "en", ...args], { cwd: folder, env, encoding: "utf8" }).stdout;

/** @param {string[]} args */
export const json = (...args) => JSON.parse(strlint(...args, "--format", "json"));

/**
 * @param {string} name
 * @param {string | Buffer} content
 */
export function write(name, content) {
  fs.writeFileSync(path.join(folder, name), content);
  return path.join(folder, name);
}
