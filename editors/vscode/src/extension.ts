// Joins the parts when VS Code activates the extension.

import path from "node:path";
import {
  commands,
  type ExtensionContext,
  languages,
  ProgressLocation,
  type TextDocument,
  type Uri,
  window,
  workspace,
} from "vscode";
import { Budgets } from "./budgets";
import { build } from "./commands/build";
import { editText } from "./commands/edit-text";
import { writeMap } from "./commands/write-map";
import { MAP_GLOB } from "./file-names";
import { isText, recognise } from "./language";
import { offerToWriteMap } from "./lens";
import { mayBeMap } from "./map-file";
import { refuse } from "./messages";
import { BUNDLED_FOLDER, findProgram, PATH_SETTING } from "./program";
import { openMapsAsReports, showReport } from "./report";
import { CONFIGURATIONS, Server } from "./server";
import { showBudgetInStatusBar } from "./status";
import { findMaps, type Subject, subjectOf } from "./subject";

const budgets = new Budgets();
const server = new Server(budgets);

export function activate(context: ExtensionContext) {
  const newMaps = workspace.createFileSystemWatcher(MAP_GLOB, false, false, true);
  context.subscriptions.push(
    command("strlint.editText", ({ map }) => editText(map)),
    command("strlint.writeMap", writeMap),
    command("strlint.build", ({ map }) => build(map)),
    command("strlint.showReport", ({ map }) => showReport(map)),
    openMapsAsReports(budgets),
    showBudgetInStatusBar(budgets),
    offerToWriteMap(),
    workspace.onDidOpenTextDocument(startIfOwnFile),
    workspace.onDidSaveTextDocument(startIfOwnFile),
    workspace.onDidChangeConfiguration((change) => {
      if (change.affectsConfiguration(PATH_SETTING)) server.restart();
    }),
    newMaps,
    newMaps.onDidCreate(startIfMap),
    // A map may still be empty when it is created.
    newMaps.onDidChange(startIfMap),
  );
  // The report and the refusals suggest commands, which should work in VS Code's terminal.
  context.environmentVariableCollection.append("PATH", path.delimiter + BUNDLED_FOLDER);

  // Any plain text activates the extension, so the server waits for a file of its own.
  for (const document of workspace.textDocuments) void startIfOwnFile(document);
  void startIfAnyMap();
}

export const deactivate = () => server.stop();

async function startIfAnyMap() {
  const maps = await findMaps();
  if (maps.length > 0) await server.start();
}

async function startIfOwnFile(document: TextDocument) {
  await recognise(document);
  if (isText(document) || languages.match(CONFIGURATIONS, document)) await server.start();
}

async function startIfMap(file: Uri) {
  if (await mayBeMap(file.fsPath)) await server.start();
}

function command(id: string, run: (subject: Subject) => Thenable<unknown>) {
  const progress = { location: ProgressLocation.Window, title: "strlint" };
  return commands.registerCommand(id, async (clicked: unknown) => {
    try {
      // Without the program, that is the refusal to show, and not that the server is silent.
      findProgram();
      const subject = await subjectOf(clicked, budgets);
      if (subject) await window.withProgress(progress, () => run(subject));
    } catch (error) {
      refuse(error);
    }
  });
}
