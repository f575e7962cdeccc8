import type { ConflictView, Rewritten, Work } from "../engine/types.ts";
import { FirstFew, Hint, Section } from "../ui/basics.tsx";
import { Command } from "../ui/findings.tsx";
import { LongList } from "../ui/long-list.tsx";
import { Change, LabelledText, useMarks } from "./change.tsx";
import type { TabProps } from "./drawn.ts";
import { finderOf } from "./navigation.ts";
import { APP } from "./words.ts";

type ConflictProps = { conflict: ConflictView; settle(edit: ConflictView["edit"]): void };

function Conflict({ conflict, settle }: ConflictProps) {
  const { why, place, then, now, yours, edit, typed } = conflict;
  // If either text is missing, the other is compared with itself, and so has no marks.
  const { before, after } = useMarks(then ?? now ?? yours, now ?? then ?? yours);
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
        {then && <LabelledText label={APP.then} {...before} />}
        {now && <LabelledText label={APP.now} {...after} />}
        <LabelledText label={APP.yours} runs={yours} />
      </div>
      {!edit && <Command command={typed} />}
    </div>
  );
}

function Conflicts({ project, drawn: { view, work } }: TabProps) {
  function draw(conflict: ConflictView) {
    // The view has the conflicts in the work's order.
    const unsettled = work.conflicts[view.conflicts.indexOf(conflict)];
    function settle(edit: ConflictView["edit"]) {
      const conflicts = project.work.value.conflicts.filter((it) => it !== unsettled);
      if (edit) {
        const [id, typed] = edit;
        project.edit(id, typed, { conflicts });
      } else {
        project.change({ conflicts });
      }
    }
    return <Conflict key={unsettled} conflict={conflict} settle={settle} />;
  }
  return (
    <Section id="conflicts" title={APP.conflicts}>
      <Hint>{APP.conflictsHint}</Hint>
      <FirstFew items={view.conflicts} draw={draw} />
    </Section>
  );
}

function AdoptedEdits({ project, drawn: { view } }: TabProps) {
  return (
    <Section id="adopted" title={APP.adopted}>
      <Hint>{APP.adoptedHint(APP.editCount(view.adopted))}</Hint>
      <button onClick={() => project.change({ adopted: {} })}>{APP.forgetAdopted}</button>
    </Section>
  );
}

/** A string without an edit is to do anyway, so it needs no such mark. */
function withoutToDo(marks: Work["marks"]) {
  return Object.fromEntries(Object.entries(marks).filter(([, mark]) => mark !== "to-do"));
}

function Changes({ project, drawn: { view } }: TabProps) {
  const { changes } = view;
  function revertAll() {
    project.change({ edits: {}, adopted: {}, marks: withoutToDo(project.work.value.marks) });
  }
  function revert(index: number) {
    // The focus goes on to the next change, since this one is about to vanish.
    const next = changes.at(index + 1);
    if (next) document.getElementById(`revert-${next.id}`)?.focus({ preventScroll: true });
    project.edit(changes[index].id, null);
  }
  const draw = (change: Rewritten, index: number) => (
    <Change change={change}>
      <button onClick={() => finderOf(project).goTo(change.id)}>{APP.edit}</button>
      <button id={`revert-${change.id}`} data-repeats-slowly onClick={() => revert(index)}>
        {APP.revert}
      </button>
    </Change>
  );
  return (
    <Section id="changes" title={APP.tabs.changes}>
      {changes.length > 0 ? (
        <button onClick={revertAll}>{APP.revertAll}</button>
      ) : (
        <Hint>{APP.noChanges}</Hint>
      )}
      <LongList tag="div" items={changes} keyOf={({ id }) => id} draw={draw} />
    </Section>
  );
}

export function ChangesTab({ project, drawn }: TabProps) {
  return (
    <>
      {drawn.view.conflicts.length > 0 && <Conflicts project={project} drawn={drawn} />}
      {drawn.view.adopted > 0 && <AdoptedEdits project={project} drawn={drawn} />}
      <Changes project={project} drawn={drawn} />
    </>
  );
}
