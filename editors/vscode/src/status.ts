// The budget of the shown map or text, in the status bar.

import { Disposable, l10n, StatusBarAlignment, ThemeColor, window } from "vscode";
import type { Budgets } from "./budgets";
import { withoutIcons } from "./plain";
import { activeFile } from "./subject";

const LOOKS = {
  fits: { icon: "check", background: undefined },
  near: { icon: "warning", background: new ThemeColor("statusBarItem.warningBackground") },
  over: { icon: "error", background: new ThemeColor("statusBarItem.errorBackground") },
};

export function showBudgetInStatusBar(budgets: Budgets) {
  const item = window.createStatusBarItem("budget", StatusBarAlignment.Left);
  item.name = l10n.t("String budget");
  item.command = "strlint.showReport";
  const draw = () => {
    const file = activeFile();
    const budget = file ? budgets.get(file)?.budget : undefined;
    if (!budget) {
      item.hide();
      return;
    }
    const { icon, background } = LOOKS[budget.state];
    item.text = `$(${icon}) ${withoutIcons(budget.text)}`;
    item.tooltip = withoutIcons(budget.detail);
    item.backgroundColor = background;
    item.show();
  };
  return Disposable.from(
    item,
    budgets.onDidChange(draw),
    window.onDidChangeActiveTextEditor(draw),
    window.tabGroups.onDidChangeTabs(draw),
    window.tabGroups.onDidChangeTabGroups(draw),
  );
}
