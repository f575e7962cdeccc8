// Puts an edited text into a new copy of its map.

import path from "node:path";
import { commands, l10n, Uri } from "vscode";
import { freeName, textsOf } from "../beside";
import { asInTerminal, strlint } from "../cli";
import { inform, Refusal, warn } from "../messages";
import { showReport } from "../report";
import { nameOf, openDocument, type Subject } from "../subject";

/** What is used of `strlint import --format json`. */
interface Import {
  error: { code: string; message: string } | null;
  written: boolean;
  left: number | null;
  help: string | null;
  edited: unknown[];
  conflicts: unknown[];
  removed: unknown[];
  not_converted: { id: number }[];
  warnings: { message: string }[];
}

const MAX_IDS = 10;

export async function writeMap({ map, text }: Subject) {
  text ??= await lastEditedText(map);
  await save(text);

  const copy = Uri.file(await freeName(map.fsPath, "-fixed", path.extname(map.fsPath)));
  const { folder, name } = asInTerminal(map);
  const { stdout, remarks } = await strlint({
    folder,
    options: ["import", "--format=json", `--output=${name(copy.fsPath)}`],
    files: [name(map.fsPath), name(text.fsPath)],
  });
  if (!stdout) throw notWritten(remarks);

  const result = JSON.parse(stdout) as Import;
  if (!result.written) throw refusalOf(result, map);
  announce(result, copy);
}

async function lastEditedText(map: Uri) {
  const texts = (await textsOf(map.fsPath)).map(({ file }) => Uri.file(file));
  const text = texts.find((it) => openDocument(it)?.isDirty) ?? texts[0];
  if (text) return text;
  throw notWritten(l10n.t("{0} has no edited text beside it yet.", nameOf(map)), editButton(map));
}

async function save(text: Uri) {
  const document = openDocument(text);
  if (document?.isDirty && !(await document.save())) {
    throw notWritten(l10n.t("{0} could not be saved.", nameOf(text)));
  }
}

function refusalOf({ error, conflicts, left, help }: Import, map: Uri) {
  if (error) {
    const needsNewExport = error.code === "stale-text" || conflicts.length > 0;
    if (needsNewExport) return notWritten(error.message, editButton(map));
    if (error.code === "bad-edits") return notWritten(error.message, problemsButton());
    return notWritten(error.message);
  }

  const over = l10n.t(
    "The text is {0} bytes over the limit. Shorten it, and try again.",
    grouped(-(left ?? 0)),
  );
  return notWritten(help ? `${over}\n\n${help}` : over, problemsButton());
}

function announce({ edited, removed, not_converted, warnings }: Import, copy: Uri) {
  for (const { message } of warnings) warn(message);
  if (not_converted.length > 0) {
    const ids = not_converted.slice(0, MAX_IDS).map(({ id }) => String(id));
    if (not_converted.length > MAX_IDS) ids.push("…");
    warn(
      l10n.t(
        "These strings were written as UTF-8, which only Remastered reads: {0}",
        ids.join(", "),
      ),
    );
  }

  const sentences = [
    l10n.t("Wrote {0}. Play it before you publish it.", nameOf(copy)),
    l10n.t("Strings changed: {0}.", grouped(edited.length)),
  ];
  if (removed.length > 0) {
    sentences.push(l10n.t("Unused strings left out: {0}.", grouped(removed.length)));
  }
  inform(sentences.join(" "), { [l10n.t("Show Its Report")]: () => showReport(copy) });
}

const grouped = (value: number) => value.toLocaleString("en-US");

const notWritten = (detail: string, buttons = {}) =>
  new Refusal(l10n.t("No map was written."), detail, buttons);

const editButton = (map: Uri) => ({
  [l10n.t("Edit the Map's Text")]: () => commands.executeCommand("strlint.editText", map),
});

const problemsButton = () => ({
  [l10n.t("Show Problems")]: () => commands.executeCommand("workbench.actions.view.problems"),
});
