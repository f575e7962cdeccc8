// The small parts that every screen is made of.

import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { Severity } from "../engine/types.ts";
import { WORDS } from "./words.ts";

export type Parent = { children?: ComponentChildren };

export function Section({ id, title, children }: Parent & { id: string; title: string }) {
  return (
    <section id={id}>
      <h2>{title}</h2>
      {children}
    </section>
  );
}

export const Hint = ({ children }: Parent) => <p class="hint">{children}</p>;

/** The engine puts backticks around a key, a code or a command. */
export function Prose({ children: words }: { children: string }) {
  // Every second part stood between backticks.
  const parts = words.split(/`([^`]+)`/);
  return <>{parts.map((part, at) => (at % 2 === 1 ? <code>{part}</code> : part))}</>;
}

export function Tag({ severity = "note", children }: Parent & { severity?: Severity }) {
  return <span class={`tag ${severity}`}>{children}</span>;
}

export function LinkButton({ onClick, children }: Parent & { onClick(): void }) {
  return (
    <button class="link" onClick={onClick}>
      {children}
    </button>
  );
}

type CheckboxProps = Parent & { id?: string; checked: boolean; onChange(checked: boolean): void };

export function Checkbox({ id, checked, onChange, children }: CheckboxProps) {
  return (
    <label class="tick">
      <input
        id={id}
        type="checkbox"
        checked={checked}
        onChange={(event) => onChange(event.currentTarget.checked)}
      />
      {children}
    </label>
  );
}

type MenuProps = {
  id: string;
  label: string;
  value: string;
  disabled?: boolean;
  choices: Iterable<readonly [value: string, label: string]>;
  onChange(value: string): void;
};

export function Menu({ id, label, value, disabled, choices, onChange }: MenuProps) {
  // What is chosen stays on offer, even when nothing has it any more.
  const all = new Map(choices);
  if (!all.has(value)) all.set(value, value);
  return (
    <select
      id={id}
      aria-label={label}
      value={value}
      disabled={disabled}
      onChange={(event) => onChange(event.currentTarget.value)}
    >
      {[...all].map(([value, label]) => (
        <option key={value} value={value}>
          {label}
        </option>
      ))}
    </select>
  );
}

const FIRST_FEW = 40;
const GROWTH_FACTOR = 4;

type FirstFewProps<Item> = { items: Item[]; draw(item: Item): ComponentChildren };

/** A list in a box of its own, which grows when it is asked to. */
export function FirstFew<Item>({ items, draw }: FirstFewProps<Item>) {
  const [count, setCount] = useState(FIRST_FEW);
  const showMore = () => setCount(count * GROWTH_FACTOR);
  return (
    <>
      {items.slice(0, count).map(draw)}
      {items.length > count && <LinkButton onClick={showMore}>{WORDS.showMore}</LinkButton>}
    </>
  );
}

const ARROW_STEPS: Record<string, number | undefined> = {
  ArrowRight: 1,
  ArrowDown: 1,
  ArrowLeft: -1,
  ArrowUp: -1,
};

/** Makes a group of buttons one stop for Tab, inside which the arrow keys move. */
export function moveByArrows(event: KeyboardEvent & { currentTarget: HTMLElement }) {
  const step = ARROW_STEPS[event.key];
  const buttons = [...event.currentTarget.querySelectorAll("button")];
  const index = buttons.findIndex((each) => each === document.activeElement);
  if (step === undefined || index < 0) return;

  event.preventDefault();
  const next = buttons[(index + step + buttons.length) % buttons.length];
  buttons[index].tabIndex = -1;
  next.tabIndex = 0;
  next.focus();
}
