// Find and replace, among the strings that the table lists.

import type { Proposal } from "../engine/types.ts";
import { Hint, Checkbox } from "../ui/basics.tsx";
import { onlyUnticks } from "./picks.ts";
import type { Project, Replacement } from "./project.ts";
import { ProposalView, tellDone } from "./proposal.tsx";
import { APP } from "./words.ts";

type FieldProps = { id: string; label: string; value: string; onInput(value: string): void };

function Field({ id, label, value, onInput }: FieldProps) {
  return (
    <input
      id={id}
      type="text"
      placeholder={label}
      aria-label={label}
      value={value}
      onInput={(event) => onInput(event.currentTarget.value)}
    />
  );
}

function changeReplacement(project: Project, part: Partial<Replacement>) {
  const picks = project.picks.replacing;
  if ("find" in part) picks.value = {};
  else if ("with" in part) picks.value = onlyUnticks(picks.value);
  project.replacement.value = { ...project.replacement.value, ...part };
}

export function FindAndReplace({ project, listed }: { project: Project; listed: number[] }) {
  const { isOpen, ...asked } = project.replacement.value;
  const set = (part: Partial<Replacement>) => changeReplacement(project, part);

  function onDone(accepted: Proposal) {
    // Unticked matches stay in view, unless the new word would be found among them.
    const ticks = accepted.changes.flatMap((change) => change.ticks);
    const hasUnticked = ticks.some(({ chosen }) => chosen === null);
    const findsNewWord = asked.with.toLowerCase().includes(asked.find.toLowerCase());
    if (!hasUnticked || findsNewWord) set({ find: "", with: "" });
    tellDone(APP.replaced, accepted);
  }
  return (
    <details
      id="replace"
      open={isOpen}
      onToggle={({ currentTarget }) => set({ isOpen: currentTarget.open })}
    >
      <summary>{APP.findAndReplace}</summary>
      <div class="controls">
        <Field
          id="find"
          label={APP.find}
          value={asked.find}
          onInput={(text) => set({ find: text })}
        />
        <Field
          id="replacement"
          label={APP.replaceWith}
          value={asked.with}
          onInput={(text) => set({ with: text })}
        />
        <Checkbox
          id="case"
          checked={asked.matches_case}
          onChange={(matches_case) => set({ matches_case })}
        >
          {APP.matchCase}
        </Checkbox>
        <Checkbox id="names" checked={asked.has_names} onChange={(has_names) => set({ has_names })}>
          {APP.withNames}
        </Checkbox>
        <Checkbox id="parts" checked={asked.has_parts} onChange={(has_parts) => set({ has_parts })}>
          {APP.withParts}
        </Checkbox>
      </div>
      <Hint>{APP.replaceHint}</Hint>
      {isOpen && asked.find !== "" && (
        <ProposalView
          key={asked.find}
          id="proposal"
          project={project}
          picks={project.picks.replacing}
          inputs={[project.replacement.value, listed]}
          propose={(work, picks) =>
            project.ask({ ask: "replace", ...asked, among: listed, picks }, work)
          }
          label={APP.replaceTicked}
          onDone={onDone}
        />
      )}
    </details>
  );
}
