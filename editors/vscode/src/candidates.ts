// Lists where the program may be. Only absolute paths count, since any other would be looked up in
// the current folder, which on Windows comes first and may be a stranger's.

import path from "node:path";

export interface Places {
  setting: string;
  /** The extension's own folder for the program. */
  bundled: string;
  searchPath: string;
}

export function candidates({ setting, bundled, searchPath }: Places, system = process.platform) {
  const paths = system === "win32" ? path.win32 : path.posix;
  const name = system === "win32" ? "strlint.exe" : "strlint";
  const isAbsolute = (file: string) => paths.isAbsolute(file);

  // With a setting, no other place counts.
  const configured = unquoted(setting);
  if (configured) return isAbsolute(configured) ? [configured] : [];

  const folders = [bundled, ...searchPath.split(paths.delimiter)];
  return folders.map((folder) => paths.join(unquoted(folder), name)).filter(isAbsolute);
}

/** Explorer's "Copy as path" adds quotes. */
const unquoted = (text: string) => text.trim().replace(/^"(.*)"$/, "$1");
