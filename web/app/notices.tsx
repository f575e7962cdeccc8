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
  action?: [label: string, act: () => void];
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
  return [error instanceof DOMException ? APP.cannotRead : APP.engineStopped, String(error)];
}

export function failureNotice(error: unknown, title: string): Notice {
  return { tone: "bad", title, lines: causeOf(error).map((line) => ["note", line]) };
}

export function tellFailure(error: unknown, title = APP.failed) {
  tell(failureNotice(error, title));
}

export function Notices() {
  const line = ([severity, words]: [Severity, string]) => (
    <p class={severity === "note" ? "" : "grave"}>
      <Prose>{words}</Prose>
    </p>
  );
  const draw = (notice: Notice) => (
    <div class={`told ${notice.tone}`}>
      <div tabIndex={0}>
        <b>{notice.title}</b>
        <FirstFew items={notice.lines ?? []} draw={line} />
        {!!notice.checks?.length && (
          <details>
            <summary>{APP.checks}</summary>
            {notice.checks.map((words) => line(["note", words]))}
          </details>
        )}
      </div>
      {notice.action && <button onClick={notice.action[1]}>{notice.action[0]}</button>}
      <button
        aria-label={APP.close}
        onClick={() => (notices.value = notices.value.filter((it) => it !== notice))}
      >
        ✕
      </button>
    </div>
  );
  return (
    <div id="notices" role="status">
      {notices.value.map(draw)}
    </div>
  );
}
