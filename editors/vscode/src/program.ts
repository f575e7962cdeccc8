// Finds the strlint program.

import fs from "node:fs";
import path from "node:path";
import { commands, env, l10n, workspace } from "vscode";
import { candidates } from "./candidates";
import { Refusal } from "./messages";

export const PATH_SETTING = "strlint.path";
export const BUNDLED_FOLDER = path.join(__dirname, "bin");
/** English is VS Code's default and not a choice, so strlint.toml and the system then decide. */
export const LANGUAGE_FLAGS = env.language.startsWith("ko") ? ["--lang=ko"] : [];

export function findProgram() {
  // VS Code leaves out an untrusted folder's value, because package.json restricts the setting.
  const value = workspace.getConfiguration().get(PATH_SETTING);
  const setting = typeof value === "string" ? value.trim() : "";
  const places = { setting, bundled: BUNDLED_FOLDER, searchPath: process.env.PATH ?? "" };
  const program = candidates(places).find(isProgram);
  if (program) return program;

  if (setting) {
    throw programRefusal(
      l10n.t(
        "The setting strlint.path is {0}. Give the program's full path, or leave it empty.",
        setting,
      ),
    );
  }
  throw programRefusal(
    l10n.t(
      "Install the .vsix made for your system, which has the program inside, or give its full path in the setting strlint.path.",
    ),
  );
}

export const programRefusal = (detail: string) =>
  new Refusal(l10n.t("The strlint program cannot be started."), detail, {
    [l10n.t("Open the Setting")]: () =>
      commands.executeCommand("workbench.action.openSettings", PATH_SETTING),
  });

function isProgram(file: string) {
  try {
    fs.accessSync(file, fs.constants.X_OK);
    return fs.statSync(file).isFile();
  } catch {
    return false;
  }
}
