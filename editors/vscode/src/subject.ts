// Works out which map or text a command is about.

import path from "node:path";
import { l10n, TabInputCustom, TabInputText, Uri, window, workspace } from "vscode";
import type { Budgets } from "./budgets";
import { isMapName, MAP_EXTENSIONS, MAP_GLOB } from "./file-names";
import { isText } from "./language";
import { mayBeMap } from "./map-file";
import { Refusal } from "./messages";
import { withoutIcons } from "./plain";

const SERVER_WAIT_MS = 15_000;

export interface Subject {
  map: Uri;
  /** It is set if the command was given on a text. */
  text?: Uri;
}

export const nameOf = (file: Uri) => path.basename(file.fsPath);

export const openDocument = (file: Uri) =>
  workspace.textDocuments.find(({ uri }) => uri.toString() === file.toString());

export function activeFile() {
  const input = window.tabGroups.activeTabGroup.activeTab?.input;
  const isFile = input instanceof TabInputText || input instanceof TabInputCustom;
  return isFile ? input.uri : window.activeTextEditor?.document.uri;
}

/** Takes what was clicked, else what is shown, else what the maker picks, unless they cancel. */
export async function subjectOf(clicked: unknown, budgets: Budgets): Promise<Subject | undefined> {
  const file = clicked instanceof Uri ? clicked : activeFile();
  if (file?.scheme === "file" && isMapName(file.path)) return { map: file };

  const document = file ? openDocument(file) : undefined;
  if (document && isText(document)) {
    return { map: await mapOf(document.uri, budgets), text: document.uri };
  }

  const map = await pickMap();
  return map ? { map } : undefined;
}

async function mapOf(text: Uri, budgets: Budgets) {
  const notice = await budgets.waitFor(text, SERVER_WAIT_MS);
  if (notice?.map) return Uri.parse(notice.map);

  const detail = notice
    ? l10n.t('Put the map back beside this file, or correct the line "# map:" at the top.')
    : l10n.t("strlint is not answering. Restart VS Code, and try again.");
  throw new Refusal(l10n.t("The map of {0} was not found.", nameOf(text)), detail);
}

export async function findMaps() {
  const maps = [];
  for (const file of await workspace.findFiles(MAP_GLOB)) {
    if (await mayBeMap(file.fsPath)) maps.push(file);
  }
  return maps;
}

async function pickMap() {
  const maps = await findMaps();
  if (maps.length === 1) return maps[0];
  const title = l10n.t("Choose a map");
  if (maps.length === 0) {
    const filters = { [l10n.t("StarCraft maps")]: MAP_EXTENSIONS };
    const chosen = await window.showOpenDialog({ title, filters });
    return chosen?.[0];
  }

  const items = maps
    .map((map) => ({ map, label: withoutIcons(workspace.asRelativePath(map)) }))
    .sort((a, b) => a.label.localeCompare(b.label));
  const picked = await window.showQuickPick(items, { placeHolder: title });
  return picked?.map;
}
