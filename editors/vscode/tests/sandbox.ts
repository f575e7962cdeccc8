// Temporary folders with maps, and the real binary to make and read them.
// STRLINT names the binary, if it is not the release build.

import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { after } from "node:test";

const root = path.join(__dirname, "../../..");
export const SAMPLE = path.join(root, "docs/sample.scx");
export const BINARY = path.resolve(
  process.env.STRLINT ?? path.join(root, "target/release/strlint"),
);
export const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "strlint-"));
after(() => fs.rmSync(scratch, { recursive: true, maxRetries: 5 }));

export class Folder {
  readonly path = path.join(fs.mkdtempSync(path.join(scratch, "test-")), "유즈맵");

  constructor(files: Record<string, string | Buffer>) {
    for (const [name, content] of Object.entries(files)) this.write(name, content);
  }

  write(name: string, content: string | Buffer) {
    const file = path.join(this.path, name);
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(file, content);
  }

  read = (name: string) => fs.readFileSync(path.join(this.path, name));
  names = () => fs.readdirSync(this.path).sort();
  strlint = (...args: string[]) => execFileSync(BINARY, args, { cwd: this.path, encoding: "utf8" });
  textOf = (map: string) => this.strlint("export", "--", map);
}

/** The sample, with a description so long that only `bytes` are left. */
export function sampleWithRoomFor(bytes: number) {
  const folder = new Folder({ "map.scx": fs.readFileSync(SAMPLE) });
  const withPadding = (length: number, output: string) => {
    folder.write("edits.txt", `2\t${"~".repeat(length)}\n`);
    const flags = ["--by-id", "-o", output, "--format=json"];
    const json = folder.strlint("import", "map.scx", "edits.txt", ...flags);
    return (JSON.parse(json) as { left: number }).left;
  };
  withPadding(1 + withPadding(1, "probe.scx") - bytes, "full.scx");
  return folder.read("full.scx");
}
