// One match of a replacement, with its tick and the forms that it may take.

import { useRef } from "preact/hooks";
import type { FormView, Tick } from "../engine/types.ts";
import { Tag } from "../ui/basics.tsx";

type Props = { tick: Tick; chosen: number | null; onChoose(form: number | null): void };

export function Match({ tick: { key, doubt, found }, chosen, onChoose }: Props) {
  const choices = useRef<HTMLSpanElement>(null);
  if (!found) return null;
  const { lead, old, trail, forms } = found;
  function toggle(box: HTMLInputElement) {
    if (!box.checked) {
      onChoose(null);
    } else if (forms.length === 1) {
      onChoose(0);
    } else {
      // No form is chosen for the maker, so the tick only leads to them.
      box.checked = false;
      choices.current?.querySelector("input")?.focus();
    }
  }
  const choice = ({ text, cases }: FormView, at: number) => (
    <label class="tick form">
      <input type="radio" name={key} checked={chosen === at} onChange={() => onChoose(at)} />
      <b>{text}</b> <small>{cases.join(", ")}</small>
    </label>
  );
  return (
    <div class="match">
      <label class="tick">
        <input
          type="checkbox"
          checked={chosen !== null}
          onChange={(event) => toggle(event.currentTarget)}
        />
        <span>
          {lead}
          <mark>{old}</mark>
          {trail}
        </span>
      </label>
      <span ref={choices} class="forms">
        → {forms.length === 1 ? <b>{forms[0].text}</b> : forms.map(choice)}
        {doubt && chosen === null && <Tag severity="warning">{doubt}</Tag>}
      </span>
    </div>
  );
}
