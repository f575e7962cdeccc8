// A map opens as its report, since VS Code has nothing else to show of one.

import {
  commands,
  type CustomDocument,
  type CustomReadonlyEditorProvider,
  Disposable,
  l10n,
  Uri,
  type WebviewPanel,
  window,
  workspace,
} from "vscode";
import type { Budgets } from "./budgets";
import { asInTerminal, strlint } from "./cli";
import { extensionOf } from "./file-names";
import { reasonOf, Refusal } from "./messages";
import { nameOf } from "./subject";

// `.scm` has a view of its own, which opens only when asked for, since it is Scheme source too.
const VIEWS = { scx: "strlint.scx", scm: "strlint.scm" };

export function showReport(map: Uri) {
  const view = extensionOf(map.path) === "scm" ? VIEWS.scm : VIEWS.scx;
  return commands.executeCommand("vscode.openWith", map, view);
}

export function openMapsAsReports(budgets: Budgets) {
  const provider: CustomReadonlyEditorProvider = {
    openCustomDocument: (uri) => ({ uri, dispose: () => undefined }),
    resolveCustomEditor: (document, panel) => keepCurrent(document, panel, budgets),
  };
  // It keeps the search and the ticks while the maker looks at the text.
  const options = { webviewOptions: { retainContextWhenHidden: true } };
  return Disposable.from(
    ...Object.values(VIEWS).map((it) => window.registerCustomEditorProvider(it, provider, options)),
  );
}

function keepCurrent({ uri }: CustomDocument, panel: WebviewPanel, budgets: Budgets) {
  panel.webview.options = { enableScripts: true, localResourceRoots: [] };
  // Only the newest drawing may show its page, and none may once the panel is closed.
  let newest = 0;
  const draw = async () => {
    const turn = ++newest;
    const page = await reportPage(uri).catch(failurePage);
    if (turn === newest) panel.webview.html = page;
  };
  const listeners = Disposable.from(
    budgets.onDidChange((file) => {
      if (file === uri.toString()) void draw();
    }),
    // The server watches only the open folders, and the map may lie outside them.
    panel.onDidChangeViewState(() => {
      if (panel.active) void draw();
    }),
  );
  panel.onDidDispose(() => {
    newest++;
    listeners.dispose();
  });
  return draw();
}

async function reportPage(map: Uri) {
  const { folder, name } = asInTerminal(Uri.file(map.fsPath));
  // A revision from git has the path of the working copy, but other bytes.
  const source =
    map.scheme === "file"
      ? { files: [name(map.fsPath)] }
      : { files: ["-"], input: await workspace.fs.readFile(map) };
  const { stdout, remarks } = await strlint({ folder, options: ["--format=html"], ...source });
  if (!stdout) throw new Refusal(l10n.t("There is no report on {0}.", nameOf(map)), remarks);
  return stdout;
}

function failurePage(error: unknown) {
  const escaped = (text: string) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;");
  const detail = error instanceof Refusal ? error.detail : "";
  return `<!doctype html><meta http-equiv="Content-Security-Policy" content="default-src 'none'">
    <h2>${escaped(reasonOf(error))}</h2><p>${escaped(detail)}</p>`;
}
