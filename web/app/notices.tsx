// The outcome of the maker's last action. The next action, or another page, clears it.

import { signal } from "@preact/signals";
import { Refusal } from "../engine/client.ts";
import type { Severity } from "../engine/types.ts";
import { FirstFew, Prose } from "../ui/basics.tsx";
import { APP } from "./words.ts";

export type Notice = {
  tone: "good" | "bad";
  title: string;
  lines?: [Severity, string][];
  /** These lines are folded away, so that the others have room on a phone. */
  checks?: string[];
  action?: { label: string; act(): void };
};

const notices = signal<Notice[]>([]);

export function tell(notice: Notice) {
  notices.value = [...notices.value, notice];
}

export function clearNotices() {
  if (notices.peek().length > 0) notices.value = [];
}

export function causeOf(error: unknown) {
  if (error instanceof Refusal) return error.lines;
  // A DOMException is the browser's own refusal to read a file, such as a dropped folder.
  if (error instanceof DOMException) return [APP.cannotRead, String(error)];
  return [APP.engineStopped, String(error)];
}

export function failureNotice(error: unknown, title: string): Notice {
  return { tone: "bad", title, lines: causeOf(error).map((line) => ["note", line]) };
}

export function tellFailure(error: unknown, title = APP.failed) {
  tell(failureNotice(error, title));
}

/** Says that something was not done, for a reason that the page itself knows. */
export function tellRefusal(title: string, reason: string) {
  tell({ tone: "bad", title, lines: [["note", reason]] });
}

function drawLine([severity, words]: [Severity, string]) {
  return (
    <p class={severity === "note" ? "" : "grave"}>
      <Prose>{words}</Prose>
    </p>
  );
}

function NoticeBox({ notice }: { notice: Notice }) {
  const { tone, title, lines = [], checks = [], action } = notice;
  function dismiss() {
    notices.value = notices.value.filter((it) => it !== notice);
  }
  return (
    <div class={`told ${tone}`}>
      <div tabIndex={0}>
        <b>{title}</b>
        <FirstFew items={lines} draw={drawLine} />
        {checks.length > 0 && (
          <details>
            <summary>{APP.checks}</summary>
            {checks.map((words) => drawLine(["note", words]))}
          </details>
        )}
      </div>
      {action && <button onClick={action.act}>{action.label}</button>}
      <button aria-label={APP.close} onClick={dismiss}>
        ✕
      </button>
    </div>
  );
}

export function Notices() {
  return (
    <div id="notices" role="status">
      {notices.value.map((notice) => (
        <NoticeBox notice={notice} />
      ))}
    </div>
  );
}
