// Builds the releases that strlint.toml lists for a map.

import { l10n, type Uri, workspace } from "vscode";
import { asInTerminal, strlint } from "../cli";
import { isText } from "../language";
import { inform, Refusal } from "../messages";

export async function build(map: Uri) {
  for (const document of workspace.textDocuments) {
    const isInput = isText(document) || document.uri.path.endsWith("/strlint.toml");
    if (isInput && document.isDirty && !document.isUntitled) await document.save();
  }

  const { folder, name } = asInTerminal(map);
  const files = [name(map.fsPath)];
  const { succeeded, stdout, remarks } = await strlint({ folder, options: ["build"], files });
  if (!succeeded) {
    throw new Refusal(l10n.t("Not every release is ready."), `${stdout}\n${remarks}`.trim());
  }
  inform(stdout.trim());
}
