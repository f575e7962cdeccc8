import type { ConflictView, Rewritten, Work } from "../engine/types.ts";
import { FirstFew, Hint, Section } from "../ui/basics.tsx";
import { Command } from "../ui/findings.tsx";
import { LongList } from "../ui/long-list.tsx";
import { Change, Version, useMarks } from "./change.tsx";
import { finderOf } from "./navigation.ts";
import { APP } from "./words.ts";
import type { TabProps } from "./workspace.tsx";

type ConflictProps = { conflict: ConflictView; settle(edit: ConflictView["edit"]): void };

function Conflict({
  conflict: { why, place, then, now, yours, edit, typed },
  settle,
}: ConflictProps) {
  const [before, after] = useMarks(then ?? now ?? yours, now ?? then ?? yours);
  return (
    <div class="change">
      <div class="controls">
        <span>
          <b>{why}</b> {place}
        </span>
        {edit && <button onClick={() => settle(edit)}>{APP.useYours}</button>}
        <button onClick={() => settle(null)}>{APP.discard}</button>
      </div>
      <div class="sides">
        {then && <Version label={APP.then} {...before} />}
        {now && <Version label={APP.now} {...after} />}
        <Version label={APP.yours} runs={yours} />
      </div>
      {!edit && <Command command={typed} />}
    </div>
  );
}

/** Without edits, every string is to do but those that need no translation. */
const kept = (marks: Work["marks"]) =>
  Object.fromEntries(Object.entries(marks).filter(([, mark]) => mark !== "to-do"));

export function ChangesTab({ project, drawn: { view, work } }: TabProps) {
  const { changes } = view;
  const conflict = (shown: ConflictView) => {
    const settled = work.conflicts[view.conflicts.indexOf(shown)];
    const settle = (edit: ConflictView["edit"]) => {
      const conflicts = project.work.value.conflicts.filter((it) => it !== settled);
      if (edit) project.edit(edit[0], edit[1], { conflicts });
      else project.change({ conflicts });
    };
    return <Conflict key={settled} conflict={shown} settle={settle} />;
  };
  const change = (change: Rewritten, index: number) => {
    const revert = () => {
      // The focus goes on to the next change, since this one is about to vanish.
      document.getElementById(`revert-${changes[index + 1]?.id}`)?.focus({ preventScroll: true });
      project.edit(change.id, null);
    };
    return (
      <Change change={change}>
        <button onClick={() => finderOf(project).goTo(change.id)}>{APP.edit}</button>
        <button id={`revert-${change.id}`} data-repeats-slowly onClick={revert}>
          {APP.revert}
        </button>
      </Change>
    );
  };
  return (
    <>
      {view.conflicts.length > 0 && (
        <Section id="conflicts" title={APP.conflicts}>
          <Hint>{APP.conflictsHint}</Hint>
          <FirstFew items={view.conflicts} draw={conflict} />
        </Section>
      )}
      {view.adopted > 0 && (
        <Section id="adopted" title={APP.adopted}>
          <Hint>{APP.adoptedHint(APP.editCount(view.adopted))}</Hint>
          <button onClick={() => project.change({ adopted: {} })}>{APP.forgetAdopted}</button>
        </Section>
      )}
      <Section id="changes" title={APP.tabs.changes}>
        {changes.length > 0 ? (
          <button
            onClick={() =>
              project.change({ edits: {}, adopted: {}, marks: kept(project.work.value.marks) })
            }
          >
            {APP.revertAll}
          </button>
        ) : (
          <Hint>{APP.noChanges}</Hint>
        )}
        <LongList tag="div" items={changes} keyOf={({ id }) => id} draw={change} />
      </Section>
    </>
  );
}
