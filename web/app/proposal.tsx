import { useState } from "preact/hooks";
import type { Proposal, Proposed, Work } from "../engine/types.ts";
import { FirstFew, type Parent } from "../ui/basics.tsx";
import { useAnswer } from "./ask.ts";
import { Change } from "./change.tsx";
import { causeOf, tell } from "./notices.tsx";
import type { Project } from "./project.ts";

type Props = Parent & {
  id: string;
  project: Project;
  /** The maker has turned the ticks of the `toggled` strings. */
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
  propose,
  inputs,
  label,
  doneTitle,
  onDone,
  children,
}: Props) {
  const [toggled, setToggled] = useState<number[]>([]);
  const work = project.work.value;
  const { answer, error, isFresh } = useAnswer(
    () => propose(work, toggled),
    [work, toggled, ...inputs],
  );
  // A tick turns at once, though its figures follow.
  const [turning, setTurning] = useState<{ of?: Proposal; ids: number[] }>({ ids: [] });
  const turned = turning.of === answer ? turning.ids : [];
  const toggle = (id: number) => {
    const flip = (ids: number[]) =>
      ids.includes(id) ? ids.filter((it) => it !== id) : [...ids, id];
    setToggled(flip(toggled));
    setTurning({ of: answer, ids: flip(turned) });
  };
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
  const draw = ({ change, is_ticked }: Proposed) => (
    <label key={change.id} class="proposed tick">
      <input
        type="checkbox"
        aria-label={change.place}
        checked={is_ticked !== turned.includes(change.id)}
        onChange={() => toggle(change.id)}
      />
      <Change change={change} />
    </label>
  );
  return (
    <div id={id}>
      <div class="controls">
        <button class="primary" disabled={!isFresh || !answer?.work} onClick={accept}>
          {label}
        </button>
        {children}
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
