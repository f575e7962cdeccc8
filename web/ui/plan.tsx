import type { Outcome, PlanData, StepName } from "../engine/types.ts";
import { Hint, type Parent } from "./basics.tsx";
import { growth } from "./format.ts";
import { WORDS } from "./words.ts";

/** Ticking looks up an outcome that the engine worked out. Nothing is added up here. */
export function outcomeOf({ boxes, outcomes }: PlanData, ticked: string[]): Outcome {
  return outcomes[boxes.reduce((set, { id }, bit) => set | (+ticked.includes(id) << bit), 0)];
}

type LineProps = Parent & { step: StepName; frees: number; mark?: string | null };

function StepLine({ step, frees, mark, children }: LineProps) {
  return (
    <label class="choice">
      {children}
      <span>
        {step.label} <small>{WORDS.givesUp + step.gives_up}</small>
      </span>
      <span>
        <b data-step={step.id}>{growth(-frees)}</b>
        {mark && <em>{mark}</em>}
      </span>
    </label>
  );
}

type Props = {
  plan: PlanData;
  outcome: Outcome;
  ticked: string[];
  /** Without it, the steps are only listed. */
  onTick?(ticked: string[]): void;
};

export function Steps({
  plan: { always, boxes, cautions, refusal },
  outcome,
  ticked,
  onTick,
}: Props) {
  if (always.length + boxes.length === 0) return refusal ? null : <p>{WORDS.noPlan}</p>;
  const toggle = (id: string) =>
    onTick?.(ticked.includes(id) ? ticked.filter((it) => it !== id) : [...ticked, id]);
  return (
    <>
      {onTick && (
        <Hint>
          {always.length > 0 && WORDS.alwaysTaken} {boxes.length > 0 && WORDS.planHint}
        </Hint>
      )}
      {always.map(([step, frees]) => (
        <StepLine key={step.id} step={step} frees={frees}>
          <input type="checkbox" checked={!!onTick} disabled />
        </StepLine>
      ))}
      {boxes.map((step, bit) => (
        <StepLine
          key={step.id}
          step={step}
          frees={outcome.worth[bit][0]}
          mark={outcome.worth[bit][1]}
        >
          <input
            id={`step-${step.id}`}
            type="checkbox"
            checked={ticked.includes(step.id)}
            disabled={!onTick}
            onChange={() => toggle(step.id)}
          />
        </StepLine>
      ))}
      {cautions.map((caution) => (
        <Hint>{caution}</Hint>
      ))}
    </>
  );
}
