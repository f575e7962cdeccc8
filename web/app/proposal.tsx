import type { Signal } from "@preact/signals";
import { useState } from "preact/hooks";
import type { Proposal, Proposed, Work } from "../engine/types.ts";
import { FirstFew, type Parent } from "../ui/basics.tsx";
import { useAnswer } from "./ask.ts";
import { Change } from "./change.tsx";
import { causeOf, tell } from "./notices.tsx";
import type { Project } from "./project.ts";
import { APP } from "./words.ts";

type Props = Parent & {
  id: string;
  project: Project;
  /** The strings whose ticks the maker has turned. */
  toggled: Signal<number[]>;
  propose(work: Work, toggled: number[]): Promise<Proposal>;
  inputs: unknown[];
  label: string;
  doneTitle: string;
  onDone(): void;
};

/** Shows each change before it is made, with a tick. Only what is on the screen can be accepted. */
export function ProposalView({
  id,
  project,
  toggled: turns,
  propose,
  inputs,
  label,
  doneTitle,
  onDone,
  children,
}: Props) {
  const [toggled, work] = [turns.value, project.work.value];
  const { answer, error, isFresh } = useAnswer(
    () => propose(work, toggled),
    [work, toggled, ...inputs],
  );
  // A tick turns at once, though its figures follow.
  const [turning, setTurning] = useState<{ of?: Proposal; ids: number[] }>({ ids: [] });
  const isTurned = new Set(turning.of === answer ? turning.ids : []);
  const isTicked = ({ change, is_ticked }: Proposed) => is_ticked !== isTurned.has(change.id);
  const toggle = (rows: Proposed[]) => {
    const flip = (ids: number[]) => {
      const flipped = new Set(ids);
      for (const { change } of rows) if (!flipped.delete(change.id)) flipped.add(change.id);
      return [...flipped];
    };
    turns.value = flip(toggled);
    setTurning({ of: answer, ids: flip([...isTurned]) });
  };
  const setAll = (wanted: boolean) =>
    toggle((answer?.changes ?? []).filter((it) => isTicked(it) !== wanted));
  function accept() {
    if (!isFresh || !answer?.work) return;
    project.change(answer.work);
    onDone();
    tell({
      tone: "good",
      title: `${doneTitle} ${answer.summary}`,
      lines: answer.remarks.map((it) => ["warning", it]),
    });
  }
  const draw = (row: Proposed) => (
    <label key={row.change.id} class="proposed tick">
      <input
        type="checkbox"
        aria-label={row.change.place}
        checked={isTicked(row)}
        onChange={() => toggle([row])}
      />
      <Change change={row.change} />
    </label>
  );
  return (
    <div id={id}>
      <div class="controls">
        <button class="primary" disabled={!isFresh || !answer?.work} onClick={accept}>
          {label}
        </button>
        {children}
        {(answer?.changes.length ?? 0) > 1 && (
          <>
            <button onClick={() => setAll(true)}>{APP.tickAll}</button>
            <button onClick={() => setAll(false)}>{APP.untickAll}</button>
          </>
        )}
        <b role="status">{answer?.summary}</b>
      </div>
      <div class="proposal">
        <FirstFew
          items={error ? causeOf(error) : (answer?.remarks ?? [])}
          draw={(words) => <p class="remark">{words}</p>}
        />
        <FirstFew items={answer?.changes ?? []} draw={draw} />
      </div>
    </div>
  );
}
