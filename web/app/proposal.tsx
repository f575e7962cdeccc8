// Changes to many strings, shown before they are made.

import type { Signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import type { Proposal, Proposed, Tick, Work } from "../engine/types.ts";
import { FirstFew, type Parent, Prose, Tag } from "../ui/basics.tsx";
import { number } from "../ui/format.ts";
import { useAnswer } from "./ask.ts";
import { Change } from "./change.tsx";
import { Match } from "./match.tsx";
import { causeOf, tell } from "./notices.tsx";
import { type Picks, type SharedCase, chosenOf, picksForAll, sharedCases } from "./picks.ts";
import type { Project } from "./project.ts";
import { APP } from "./words.ts";

type RowProps = { row: Proposed; picks: Picks; onPick(picks: Picks): void };

/** A string with one thing to decide has its tick in front, and any other a line for each match. */
function Row({ row: { change, ticks }, picks, onPick }: RowProps) {
  const [first] = ticks;
  if (ticks.length === 1 && (first.found?.forms.length ?? 1) === 1) {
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
  inputs: unknown[];
  label: string;
  onDone(accepted: Proposal): void;
};

/** Only what is on the screen can be accepted. */
export function ProposalView<Answer extends Proposal>({
  id,
  project,
  picks: held,
  propose,
  question,
  inputs,
  label,
  onDone,
  children,
}: Props<Answer>) {
  const [picks, work] = [held.value, project.work.value];
  const { answer, error, isFresh } = useAnswer(
    () => propose(work, picks),
    [work, picks, ...inputs],
  );
  const pick = (more: Picks) => (held.value = { ...held.value, ...more });
  const ticks = (answer?.changes ?? []).flatMap((row) => row.ticks);
  function accept() {
    if (!isFresh || !answer?.work) return;
    project.change(answer.work);
    onDone(answer);
  }
  const caseButton = ({ name, example, picks }: SharedCase) => (
    <button key={name} onClick={() => pick(picks)}>
      {name}: {example} ({number(Object.keys(picks).length)})
    </button>
  );
  const cases = sharedCases(ticks);
  return (
    <div id={id}>
      <div class="controls">
        <button class="primary" disabled={!isFresh || !answer?.work} onClick={accept}>
          {label}
        </button>
        {children}
        {ticks.length > 1 && (
          <>
            <button onClick={() => pick(picksForAll(ticks, true))}>{APP.tickAll}</button>
            <button onClick={() => pick(picksForAll(ticks, false))}>{APP.untickAll}</button>
          </>
        )}
        <b role="status">{answer?.summary}</b>
      </div>
      {answer && question?.(answer)}
      {cases.length > 0 && (
        <div class="controls">
          <span class="hint">{APP.chooseAtOnce}</span>
          {cases.map(caseButton)}
        </div>
      )}
      <div class="proposal">
        <FirstFew
          items={error ? causeOf(error) : (answer?.remarks ?? [])}
          draw={(words) => (
            <p class="remark">
              <Prose>{words}</Prose>
            </p>
          )}
        />
        <FirstFew
          items={answer?.changes ?? []}
          draw={(row) => <Row key={row.change.id} row={row} picks={picks} onPick={pick} />}
        />
      </div>
    </div>
  );
}
