// Compiles the engine to WebAssembly, and generates the script that loads it.

import { spawnSync } from "node:child_process";
import { readBytes, readText, root } from "./sources.js";

const TARGET = "wasm32-unknown-unknown";
const TARGET_DIR = "target/web";
const PROFILE = "web";
const CARGO = ["--locked", "--target-dir", TARGET_DIR];

/**
 * @param {string} command
 * @param {string[]} args
 */
function run(command, ...args) {
  const { error, status } = spawnSync(command, args, { cwd: root, stdio: "inherit" });
  if (error) throw error;
  if (status !== 0) throw new Error(`${command} ${args.join(" ")} failed`);
}

export function buildEngine() {
  const compiled = `${TARGET_DIR}/${TARGET}/${PROFILE}/strlint_engine.wasm`;
  const bound = `${TARGET_DIR}/bound`;
  const engine = ["--package", "strlint-engine", "--profile", PROFILE];
  run("bash", ".ci/cargo-for", TARGET, "build", ...engine, ...CARGO);
  // This tool is not optimised, since it runs for seconds and optimising it would take minutes.
  run("cargo", "run", "--package", "strlint-glue", ...CARGO, "--", compiled, bound);
  return { module: readBytes(`${bound}/engine_bg.wasm`), glue: readText(`${bound}/engine.js`) };
}
