// What the server last said of each map and each exported text.

import { EventEmitter, Uri, workspace } from "vscode";

export interface Budget {
  text: string;
  detail: string;
  state: "fits" | "near" | "over";
}

/** The parameters of `strlint/budget`. */
export interface BudgetNotice {
  uri: string;
  /** The map that a text was exported from. */
  map: string | null;
  budget: Budget | null;
}

export class Budgets {
  private readonly notices = new Map<string, BudgetNotice>();
  private readonly changes = new EventEmitter<string>();
  /** Fires with the file's URI. */
  readonly onDidChange = this.changes.event;

  get(file: Uri) {
    return this.notices.get(file.toString());
  }

  /** The server's first word on a file may still be on its way. */
  async waitFor(file: Uri, milliseconds: number) {
    if (this.get(file)) return this.get(file);
    await new Promise<void>((resolve) => {
      const finish = () => {
        clearTimeout(timer);
        listener.dispose();
        resolve();
      };
      const timer = setTimeout(finish, milliseconds);
      const listener = this.onDidChange(() => {
        if (this.get(file)) finish();
      });
    });
    return this.get(file);
  }

  record(notice: BudgetNotice) {
    // The two sides escape URIs and write drive letters differently.
    const key = Uri.parse(notice.uri).toString();
    const isOpen = workspace.textDocuments.some(({ uri }) => uri.toString() === key);
    if (notice.budget || isOpen) this.notices.set(key, notice);
    else this.notices.delete(key);
    this.changes.fire(key);
  }

  clear() {
    const keys = [...this.notices.keys()];
    this.notices.clear();
    for (const key of keys) this.changes.fire(key);
  }
}
