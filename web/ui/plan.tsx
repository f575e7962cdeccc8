import type { PlanOutcome, PlanData, StepName } from "../engine/types.ts";
import { Hint, type Parent } from "./basics.tsx";
import { formatGrowth } from "./format.ts";
import { WORDS } from "./words.ts";

/** Ticking looks up an outcome that the engine worked out. Nothing is added up here. */
export function outcomeOf({ boxes, outcomes }: PlanData, ticked: string[]): PlanOutcome {
  let tickedBits = 0;
  for (const [bit, { id }] of boxes.entries()) {
    if (ticked.includes(id)) tickedBits |= 1 << bit;
  }
  return outcomes[tickedBits];
}

export const hasSteps = ({ always, boxes }: PlanData) => always.length > 0 || boxes.length > 0;

type LineProps = Parent & { step: StepName; frees: number; mark?: string | null };

function StepLine({ step, frees, mark, children }: LineProps) {
  return (
    <label class="choice">
      {children}
      <span>
        {step.label} <small>{WORDS.givesUp + step.gives_up}</small>
      </span>
      <span>
        <b data-step={step.id}>{formatGrowth(-frees)}</b>
        {mark && <em>{mark}</em>}
      </span>
    </label>
  );
}

type Props = {
  plan: PlanData;
  outcome: PlanOutcome;
  ticked: string[];
  /** Without it, the steps are only listed. */
  onTick?(ticked: string[]): void;
};

export function Steps({ plan, outcome, ticked, onTick }: Props) {
  const { always, boxes, cautions, refusal } = plan;
  if (!hasSteps(plan)) return refusal ? null : <p>{WORDS.noPlan}</p>;

  function toggle(id: string) {
    if (ticked.includes(id)) onTick?.(ticked.filter((it) => it !== id));
    else onTick?.([...ticked, id]);
  }
  function drawBox(step: StepName, bit: number) {
    const [frees, mark] = outcome.worth[bit];
    return (
      <StepLine key={step.id} step={step} frees={frees} mark={mark}>
        <input
          id={`step-${step.id}`}
          type="checkbox"
          checked={ticked.includes(step.id)}
          disabled={!onTick}
          onChange={() => toggle(step.id)}
        />
      </StepLine>
    );
  }
  return (
    <>
      {onTick && (
        <Hint>
          {always.length > 0 && WORDS.alwaysTaken} {boxes.length > 0 && WORDS.planHint}
        </Hint>
      )}
      {always.map(([step, frees]) => (
        <StepLine key={step.id} step={step} frees={frees}>
          <input type="checkbox" checked={onTick !== undefined} disabled />
        </StepLine>
      ))}
      {boxes.map(drawBox)}
      {cautions.map((caution) => (
        <Hint>{caution}</Hint>
      ))}
    </>
  );
}
