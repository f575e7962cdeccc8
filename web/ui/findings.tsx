import { useRef, useState } from "preact/hooks";
import type { Card } from "../engine/types.ts";
import { Hint, Link, Prose, Section, Tag } from "./basics.tsx";
import { number } from "./format.ts";
import type { Finder, Shown } from "./shown.ts";
import { WORDS } from "./words.ts";

export function Command({ command }: { command: string }) {
  const code = useRef<HTMLElement>(null);
  const [copied, setCopied] = useState("");
  function copy() {
    // Where the browser refuses, the command is left selected for Ctrl+C.
    if (code.current) getSelection()?.selectAllChildren(code.current);
    navigator.clipboard?.writeText(command).then(
      () => setCopied(command),
      () => {},
    );
  }
  return (
    <div class="command">
      <code ref={code}>{command}</code>
      <button onClick={copy}>{copied === command ? WORDS.copied : WORDS.copy}</button>
    </div>
  );
}

type Props = { map: Shown; finder: Finder };

function Finding({ map: { rows }, finder, card }: Props & { card: Card }) {
  const ids = [...new Set(card.ids)].filter((id) => rows.has(id));
  const item = ([id, place]: [number, string]) => (
    <li>{rows.has(id) ? <Link onClick={() => finder.goTo(id)}>{place}</Link> : place}</li>
  );
  return (
    <details class="finding" open={card.severity !== "note"}>
      <summary>
        <Tag severity={card.severity}>
          {card.label} · {card.title}
        </Tag>{" "}
        <Prose>{card.message}</Prose>
      </summary>
      {card.help.map(({ text, commands }) => (
        <>
          <p>
            <Prose>{text}</Prose>
          </p>
          {commands.map((command) => (
            <Command command={command} />
          ))}
        </>
      ))}
      {card.items.length > 0 && <ul>{card.items.map(item)}</ul>}
      <Hint>
        {ids.length > 0 && (
          <button onClick={() => finder.showOnly(ids, card.title)}>
            {WORDS.showStrings(number(ids.length))}
          </button>
        )}{" "}
        <small>{card.rule}</small>
      </Hint>
    </details>
  );
}

/** Two releases may each have a finding of one rule, so the key also counts that rule's cards. */
function keyOf(card: Card, cards: Card[]) {
  const ofSameRule = cards.filter(({ rule }) => rule === card.rule);
  return `${card.rule} ${ofSameRule.indexOf(card)}`;
}

export function Findings({ map, finder }: Props) {
  const cards = map.page.findings;
  return (
    <Section id="findings" title={WORDS.findings}>
      {cards.map((card) => (
        <Finding key={keyOf(card, cards)} map={map} finder={finder} card={card} />
      ))}
      {cards.length === 0 && <p>{WORDS.noFindings}</p>}
    </Section>
  );
}
