// Passes one string's edit on to the strings that are like it.

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Proposal, Work } from "../engine/types.ts";
import { useAnswer } from "./ask.ts";
import type { Project } from "./project.ts";
import { ProposalView } from "./proposal.tsx";
import { APP } from "./words.ts";

const OFFER_PAUSE_MS = 600;

type Props = { project: Project; id: number };

function Preview({ project, id, onEnd }: Props & { onEnd(accepted?: Proposal): void }) {
  const frame = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => frame.current?.scrollIntoView({ block: "nearest" }), []);
  return (
    <div id="alike-frame" ref={frame}>
      <ProposalView
        id="alike-preview"
        project={project}
        picks={project.picks.passingOn}
        inputs={[]}
        propose={(work, picks) => project.ask({ ask: "suggest", id, picks }, work)}
        label={APP.applyTicked}
        onDone={onEnd}
      >
        <button onClick={() => onEnd()}>{APP.cancel}</button>
      </ProposalView>
    </div>
  );
}

/** An accepted proposal, and the work that it left. */
type Applied = { proposal: Proposal; work: Work };

/** The offer comes once typing has paused. Its outcome is said in place, where it covers nothing. */
export function Alike({ project, id }: Props) {
  const work = project.work.value;
  const askCount = () => (id in work.edits ? project.ask({ ask: "alike", id }, work) : undefined);
  const { answer: count = 0, isFresh } = useAnswer(askCount, [work], OFFER_PAUSE_MS);
  const [isOpen, setOpen] = useState(false);
  const [applied, setApplied] = useState<Applied>();

  function open() {
    project.picks.passingOn.value = {};
    setOpen(true);
  }
  function end(accepted?: Proposal) {
    setOpen(false);
    if (accepted) setApplied({ proposal: accepted, work: project.work.value });
    document.getElementById("typed")?.focus({ preventScroll: true });
  }
  if (isOpen) return <Preview project={project} id={id} onEnd={end} />;

  const accepted = applied?.work === work ? applied.proposal : undefined;
  // Right after a proposal is accepted, the last count is of the strings that it has changed.
  const isOffered = count > 0 && (isFresh || !accepted);
  return (
    <>
      <div class="controls" id="passing-on">
        {isOffered && (
          <button id="alike" disabled={!isFresh} onClick={open}>
            {APP.alike(count)}
          </button>
        )}
        <b role="status">{accepted && `${APP.applied} ${accepted.summary}`}</b>
      </div>
      {accepted?.remarks.map((remark) => (
        <p class="remark">{remark}</p>
      ))}
    </>
  );
}
