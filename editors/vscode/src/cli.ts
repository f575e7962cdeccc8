// Runs the program, without a shell.

import { execFile } from "node:child_process";
import path from "node:path";
import { type Uri, workspace } from "vscode";
import { findProgram, LANGUAGE_FLAGS, programRefusal } from "./program";

export interface Output {
  succeeded: boolean;
  stdout: string;
  /** Standard error, without the line breaks and indents made for a terminal. */
  remarks: string;
}

interface Call {
  folder: string;
  /** The subcommand and the flags. */
  options: string[];
  files: string[];
  input?: Uint8Array;
}

export function strlint({ folder, options, files, input }: Call) {
  const program = findProgram();
  const args = [...options, ...LANGUAGE_FLAGS, "--color=never", "--", ...files];
  return new Promise<Output>((resolve, reject) => {
    const settings = { cwd: folder, maxBuffer: Infinity, windowsHide: true };
    const child = execFile(program, args, settings, (error, stdout, stderr) => {
      // A number is an exit status, and the output then says what went wrong.
      if (error && typeof error.code !== "number") {
        reject(programRefusal(error.message));
        return;
      }
      const remarks = stderr.replace(/\s*\n\s*/g, " ").trim();
      resolve({ succeeded: !error, stdout, remarks });
    });
    // The pipe breaks if the program stops early, which its exit status tells.
    child.stdin?.on("error", () => undefined).end(input);
  });
}

/** Names files as VS Code's terminal would, so that a command which strlint suggests works there. */
export function asInTerminal(map: Uri) {
  const root = workspace.getWorkspaceFolder(map)?.uri.fsPath;
  if (!root) return { folder: path.dirname(map.fsPath), name: (file: string) => file };
  return { folder: root, name: (file: string) => path.relative(root, file) };
}
