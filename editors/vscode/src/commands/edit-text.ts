// Opens a map's text. If the map has changed, the edits are carried into a new export.

import path from "node:path";
import { l10n, Uri, window } from "vscode";
import { freeName, textsOf } from "../beside";
import { strlint } from "../cli";
import { headerOf } from "../header";
import { inform, Refusal, warn } from "../messages";
import { nameOf } from "../subject";

export async function editText(map: Uri) {
  const [texts, fresh] = await Promise.all([textsOf(map.fsPath), runExport(map)]);
  const last = texts[0];
  if (!last) await exportAnew(map);
  else if (last.version === headerOf(fresh.stdout)?.version) await show(Uri.file(last.file));
  else await carryEdits(map, Uri.file(last.file));
  if (fresh.remarks) warn(fresh.remarks);
}

/** Exports the map's text under a free name, and shows it. */
async function exportAnew(map: Uri, ...flags: string[]) {
  const text = Uri.file(await freeName(map.fsPath, "", ".txt"));
  await runExport(map, `--output=${text.fsPath}`, ...flags);
  await show(text);
  return text;
}

async function carryEdits(map: Uri, earlier: Uri) {
  // Unsaved edits are carried too, and a line that stops the export can be mended there.
  const editor = await show(earlier);
  await editor.document.save();

  const text = await exportAnew(map, `--from=${earlier.fsPath}`);
  inform(
    l10n.t(
      "The map has changed, so its text is now in {0}, with your edits from {1}. Any that need a look are on lines that start with #?.",
      nameOf(text),
      nameOf(earlier),
    ),
  );
}

const show = (text: Uri) => window.showTextDocument(text, { preview: false });

async function runExport(map: Uri, ...flags: string[]) {
  const folder = path.dirname(map.fsPath);
  const output = await strlint({ folder, options: ["export", ...flags], files: [nameOf(map)] });
  if (output.succeeded) return output;
  throw new Refusal(l10n.t("The text of {0} cannot be opened.", nameOf(map)), output.remarks);
}
