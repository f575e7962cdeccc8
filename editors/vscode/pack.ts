// Packs the extension for one platform, with the program inside.
// usage: npm run pack -- RUST_TARGET FOLDER PROGRAM [NOTICES...]

import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { createVSIX } from "@vscode/vsce";
import { build } from "esbuild";
import { generateLicenseFile } from "generate-license-file";

const PLATFORMS: Record<string, string> = {
  "x86_64-pc-windows-msvc": "win32-x64",
  "aarch64-apple-darwin": "darwin-arm64",
  "x86_64-apple-darwin": "darwin-x64",
  "x86_64-unknown-linux-gnu": "linux-x64",
  "aarch64-unknown-linux-gnu": "linux-arm64",
};
const COPIED = [
  "README.md",
  "l10n",
  "language-configuration.json",
  "package.json",
  "package.nls.json",
  "package.nls.ko.json",
  "../../LICENSE",
];

const here = (file: string) => path.join(__dirname, file);

/** Returns the path of the `.vsix`. */
export async function pack(
  rustTarget: string,
  folder: string,
  program: string,
  notices: string[] = [],
) {
  const target = PLATFORMS[rustTarget];
  if (!target) throw new Error(`The target must be one of ${Object.keys(PLATFORMS).join(", ")}`);
  const stage = fs.mkdtempSync(path.join(os.tmpdir(), "strlint-vsix-"));
  const staged = (file: string) => path.join(stage, file);
  try {
    for (const file of COPIED)
      fs.cpSync(here(file), staged(path.basename(file)), { recursive: true });
    fs.cpSync(program, staged(target.startsWith("win32") ? "bin/strlint.exe" : "bin/strlint"), {
      dereference: true,
    });
    for (const file of notices) fs.cpSync(file, staged(`bin/${path.basename(file)}`));
    await generateLicenseFile(here("package.json"), staged("THIRD-PARTY-NOTICES.txt"));
    // The stage holds only what is packed, but vsce warns without this file.
    fs.writeFileSync(staged(".vscodeignore"), "");
    await build({
      entryPoints: [here("src/extension.ts")],
      outfile: staged("extension.js"),
      bundle: true,
      minify: true,
      platform: "node",
      target: "node20",
      external: ["vscode"],
    });
    const packagePath = path.resolve(folder, `strlint-${target}.vsix`);
    fs.mkdirSync(folder, { recursive: true });
    await createVSIX({
      cwd: stage,
      packagePath,
      target,
      dependencies: false,
      allowMissingRepository: true,
    });
    return packagePath;
  } finally {
    fs.rmSync(stage, { recursive: true });
  }
}

if (require.main === module) {
  const [rustTarget, folder, program, ...notices] = process.argv.slice(2);
  if (!rustTarget || !program || !folder)
    throw new Error("usage: pack RUST_TARGET FOLDER PROGRAM [NOTICES...]");
  // npm runs a script in the package's folder, and not where the command was typed.
  process.chdir(process.env.INIT_CWD ?? ".");
  void pack(rustTarget, folder, program, notices);
}
