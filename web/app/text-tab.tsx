import { useMemo } from "preact/hooks";
import type { Work } from "../engine/types.ts";
import { Hint, Section, Tag, Checkbox } from "../ui/basics.tsx";
import { FilterBar } from "../ui/filter-bar.tsx";
import { type SearchResult, useListed } from "../ui/listed.ts";
import { type Editing, Table } from "../ui/table.tsx";
import { WORDS } from "../ui/words.ts";
import { useAnswer } from "./ask.ts";
import type { TabProps } from "./drawn.ts";
import { Editor } from "./editor.tsx";
import { clearNotices } from "./notices.tsx";
import type { Project } from "./project.ts";
import { FindAndReplace } from "./replace.tsx";
import { APP } from "./words.ts";

/** Has the engine search the texts for what is typed in the search box, if anything is. */
function useSearch(project: Project, work: Work) {
  const typed = project.listing.filters.value.search;
  const isBlank = typed.trim() === "";
  async function search(): Promise<SearchResult | undefined> {
    if (isBlank) return undefined;
    const all = await project.ask({ ask: "find", text: typed }, work);
    return { typed, matches: new Map(all.map(({ id, matches }) => [id, matches])) };
  }
  const { answer } = useAnswer(search, [typed, work]);
  return isBlank ? undefined : answer;
}

/** A string's mark says whether it is done. Without one, it is done if it is edited. */
function doneIds(edited: Set<number>, marks: Work["marks"]) {
  const done = new Set(edited);
  for (const [id, mark] of Object.entries(marks)) {
    if (mark === "to-do") done.delete(Number(id));
    else done.add(Number(id));
  }
  return done;
}

/** Lets the keyboard pass the table by. A disabled button takes no focus, so the dock does then. */
function SkipToDownload() {
  function skip() {
    const selector = "#download:enabled, #dock:has(#download:disabled)";
    document.querySelector<HTMLElement>(selector)?.focus();
  }
  return (
    <button class="skip" onClick={skip}>
      {APP.toDownload}
    </button>
  );
}

function editingOf(
  { project, drawn: { view, work } }: TabProps,
  listed: number[],
  edited: Set<number>,
): Editing {
  const { listing } = project;
  function open(id: number) {
    clearNotices();
    listing.current.value = id;
  }
  function close(id: number) {
    document.getElementById(`string-${id}`)?.focus({ preventScroll: true });
    listing.current.value = undefined;
  }
  function next(id: number) {
    const following = listed[listed.indexOf(id) + 1];
    if (following === undefined) close(id);
    else open(following);
  }
  return {
    open,
    actions: (id) => (
      <>
        <button id={`edit-${id}`} class="edit" onClick={() => open(id)}>
          {APP.edit}
        </button>
        {edited.has(id) && <Tag severity="warning">{APP.edited}</Tag>}
        {work.marks[id] && <Tag>{APP.progress[work.marks[id]]}</Tag>}
      </>
    ),
    editor: (id) => (
      <Editor
        project={project}
        id={id}
        codes={view.palette}
        onNext={() => next(id)}
        onClose={() => close(id)}
      />
    ),
  };
}

/** The table of strings, in which each opens for editing. */
export function TextTab({ project, drawn }: TabProps) {
  const { view, map, work, canWrite } = drawn;
  const { listing } = project;
  const { isToDo } = listing.filters.value;
  const found = useSearch(project, work);
  const edited = useMemo(() => new Set(view.changes.map(({ id }) => id)), [view]);
  const done = useMemo(() => doneIds(edited, work.marks), [edited]);
  const listed = useListed(map, listing, found, done);
  const editing = canWrite ? editingOf({ project, drawn }, listed, edited) : undefined;
  return (
    <Section id="strings" title={WORDS.strings}>
      <Hint>{canWrite ? APP.editHint : APP.readOnly}</Hint>
      {canWrite && <FindAndReplace project={project} listed={listed} />}
      <FilterBar map={map} listing={listing} listed={listed}>
        {canWrite && (
          <Checkbox id="to-do" checked={isToDo} onChange={(isToDo) => listing.filter({ isToDo })}>
            {APP.toDo}
          </Checkbox>
        )}
      </FilterBar>
      {canWrite && <SkipToDownload />}
      <Table map={map} listing={listing} listed={listed} found={found} editing={editing} />
    </Section>
  );
}
