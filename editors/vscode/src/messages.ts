// Every notification and dialog.

import { window } from "vscode";
import { withoutLinks } from "./plain";

/** What each button does, by its label. */
export type Buttons = Record<string, () => unknown>;

/** A dialog does not scroll, and its buttons must stay on the screen. */
const MAX_DETAIL = 900;

/** Nothing was done: `message` says what, and `detail` why. */
export class Refusal extends Error {
  constructor(
    message: string,
    readonly detail: string,
    readonly buttons: Buttons = {},
  ) {
    super(message);
  }
}

function obey(answer: Thenable<string | undefined>, buttons: Buttons) {
  answer.then((label) => {
    if (label) buttons[label]?.();
  });
}

export function inform(message: string, buttons: Buttons = {}) {
  obey(window.showInformationMessage(withoutLinks(message), ...Object.keys(buttons)), buttons);
}

export function warn(message: string, buttons: Buttons = {}) {
  obey(window.showWarningMessage(withoutLinks(message), ...Object.keys(buttons)), buttons);
}

/** Reports a failure of something that the maker did not ask for, without interrupting them. */
export function complain(error: unknown) {
  if (error instanceof Refusal) warn(`${error.message} ${error.detail}`, error.buttons);
  else warn(`strlint: ${reasonOf(error)}`);
}

/** Uses a dialog, since a maker who missed a notification would go looking for a new map. */
export function refuse(error: unknown) {
  const { message, detail, buttons } =
    error instanceof Refusal ? error : new Refusal("strlint", reasonOf(error));
  const clipped = detail.length > MAX_DETAIL ? `${detail.slice(0, MAX_DETAIL)}…` : detail;
  const options = { modal: true, detail: clipped };
  obey(window.showErrorMessage(message, options, ...Object.keys(buttons)), buttons);
}

export const reasonOf = (error: unknown) =>
  error instanceof Error ? error.message : String(error);
