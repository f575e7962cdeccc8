// Changes to many strings, shown before they are made.

import type { Signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import type { Proposal, Proposed, Tick, Work } from "../engine/types.ts";
import { FirstFew, type Parent, Prose, Tag } from "../ui/basics.tsx";
import { formatNumber } from "../ui/format.ts";
import { useAnswer } from "./ask.ts";
import { Change } from "./change.tsx";
import { Match } from "./match.tsx";
import { causeOf, tell } from "./notices.tsx";
import { type Picks, allTicked, allUnticked, chosenOf, hasOneForm, sharedCases } from "./picks.ts";
import type { Project } from "./project.ts";
import { APP } from "./words.ts";

type RowProps = { row: Proposed; picks: Picks; onPick(picks: Picks): void };

/** A string with one thing to decide has its tick in front, and any other a line for each match. */
function ProposedRow({ row: { change, ticks }, picks, onPick }: RowProps) {
  const [first] = ticks;
  if (ticks.length === 1 && hasOneForm(first)) {
    return (
      <label class="proposed tick">
        <input
          type="checkbox"
          aria-label={change.place}
          checked={chosenOf(first, picks) !== null}
          onChange={(event) => onPick({ [first.key]: event.currentTarget.checked ? 0 : null })}
        />
        <Change change={change} tags={first.doubt && <Tag severity="warning">{first.doubt}</Tag>} />
      </label>
    );
  }
  const draw = (tick: Tick) => (
    <Match
      key={tick.key}
      tick={tick}
      chosen={chosenOf(tick, picks)}
      onChoose={(form) => onPick({ [tick.key]: form })}
    />
  );
  return (
    <div class="proposed matches">
      <Change change={change} />
      <FirstFew items={ticks} draw={draw} />
    </div>
  );
}

/** Each button chooses a form for all the matches that share a case. */
function SharedCases({ ticks, onPick }: { ticks: Tick[]; onPick(picks: Picks): void }) {
  const cases = sharedCases(ticks);
  if (cases.length === 0) return null;
  return (
    <div class="controls">
      <span class="hint">{APP.chooseAtOnce}</span>
      {cases.map(({ name, example, picks }) => (
        <button key={name} onClick={() => onPick(picks)}>
          {name}: {example} ({formatNumber(Object.keys(picks).length)})
        </button>
      ))}
    </div>
  );
}

/** Tells the maker what an accepted proposal has done. */
export function tellDone(title: string, { summary, remarks }: Proposal) {
  tell({ tone: "good", title: `${title} ${summary}`, lines: remarks.map((it) => ["warning", it]) });
}

type Props<Answer extends Proposal> = Parent & {
  id: string;
  project: Project;
  picks: Signal<Picks>;
  propose(work: Work, picks: Picks): Promise<Answer>;
  /** Draws what has to be answered before there is anything to tick. */
  question?(answer: Answer): ComponentChildren;
  /** What else the proposal depends on, besides the work and the picks. */
  inputs: unknown[];
  label: string;
  onDone(accepted: Proposal): void;
};

/** Only what is on the screen can be accepted. */
export function ProposalView<Answer extends Proposal>(props: Props<Answer>) {
  const { id, project, propose, question, inputs, label, onDone, children } = props;
  const picks = props.picks.value;
  const work = project.work.value;
  const { answer, error, isFresh } = useAnswer(
    () => propose(work, picks),
    [work, picks, ...inputs],
  );
  const changes = answer?.changes ?? [];
  const ticks = changes.flatMap((row) => row.ticks);
  const remarks = error ? causeOf(error) : answer?.remarks;

  function pick(more: Picks) {
    props.picks.value = { ...props.picks.value, ...more };
  }
  function accept() {
    if (!isFresh || !answer?.work) return;
    project.change(answer.work);
    onDone(answer);
  }
  return (
    <div id={id}>
      <div class="controls">
        <button class="primary" disabled={!isFresh || !answer?.work} onClick={accept}>
          {label}
        </button>
        {children}
        {ticks.length > 1 && (
          <>
            <button onClick={() => pick(allTicked(ticks))}>{APP.tickAll}</button>
            <button onClick={() => pick(allUnticked(ticks))}>{APP.untickAll}</button>
          </>
        )}
        <b role="status">{answer?.summary}</b>
      </div>
      {answer && question?.(answer)}
      <SharedCases ticks={ticks} onPick={pick} />
      <div class="proposal">
        <FirstFew
          items={remarks ?? []}
          draw={(words) => (
            <p class="remark">
              <Prose>{words}</Prose>
            </p>
          )}
        />
        <FirstFew
          items={changes}
          draw={(row) => <ProposedRow key={row.change.id} row={row} picks={picks} onPick={pick} />}
        />
      </div>
    </div>
  );
}
