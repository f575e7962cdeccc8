import { useRef, useState } from "preact/hooks";
import type { Card, Way } from "../engine/types.ts";
import { Hint, LinkButton, Prose, Section, Tag } from "./basics.tsx";
import { formatNumber } from "./format.ts";
import type { MapProps } from "./shown.ts";
import { WORDS } from "./words.ts";

export function Command({ command }: { command: string }) {
  const code = useRef<HTMLElement>(null);
  const [copied, setCopied] = useState("");
  async function copy() {
    if (code.current) getSelection()?.selectAllChildren(code.current);
    try {
      await navigator.clipboard.writeText(command);
      setCopied(command);
    } catch {
      // Where the browser refuses or has no clipboard, the command is left selected for Ctrl+C.
    }
  }
  return (
    <div class="command">
      <code ref={code}>{command}</code>
      <button onClick={copy}>{copied === command ? WORDS.copied : WORDS.copy}</button>
    </div>
  );
}

function Help({ way }: { way: Way }) {
  return (
    <>
      <p>
        <Prose>{way.text}</Prose>
      </p>
      {way.commands.map((command) => (
        <Command command={command} />
      ))}
    </>
  );
}

function Finding({ map: { rows }, finder, card }: MapProps & { card: Card }) {
  const ids = [...new Set(card.ids)].filter((id) => rows.has(id));
  const item = ([id, place]: [number, string]) => (
    <li>
      {rows.has(id) ? <LinkButton onClick={() => finder.goTo(id)}>{place}</LinkButton> : place}
    </li>
  );
  return (
    <details class="finding" open={card.severity !== "note"}>
      <summary>
        <Tag severity={card.severity}>
          {card.label} · {card.title}
        </Tag>{" "}
        <Prose>{card.message}</Prose>
      </summary>
      {card.help.map((way) => (
        <Help way={way} />
      ))}
      {card.items.length > 0 && <ul>{card.items.map(item)}</ul>}
      <Hint>
        {ids.length > 0 && (
          <button onClick={() => finder.showOnly(ids, card.title)}>
            {WORDS.showStrings(formatNumber(ids.length))}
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

export function Findings({ map, finder }: MapProps) {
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
