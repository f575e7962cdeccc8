import { useMemo } from "preact/hooks";
import type { Proposal } from "../engine/types.ts";
import { Hint, Section, Tag, Tick } from "../ui/basics.tsx";
import { useListed } from "../ui/listing.ts";
import { type Editing, Filters, Table } from "../ui/table.tsx";
import { WORDS } from "../ui/words.ts";
import { useAnswer } from "./ask.ts";
import { Editor } from "./editor.tsx";
import { clearNotices } from "./notices.tsx";
import { onlyUnticks } from "./picks.ts";
import { NO_REPLACEMENT, type Project } from "./project.ts";
import { ProposalView, tellDone } from "./proposal.tsx";
import { APP } from "./words.ts";
import type { TabProps } from "./workspace.tsx";

function FindAndReplace({ project, listed }: { project: Project; listed: number[] }) {
  const { isOpen, ...asked } = project.replacement.value;
  const picks = project.picks.replacing;
  const set = (part: Partial<typeof NO_REPLACEMENT>) => {
    if ("find" in part) picks.value = {};
    else if ("with" in part) picks.value = onlyUnticks(picks.value);
    project.replacement.value = { ...project.replacement.value, ...part };
  };
  /** What is left stays in view, unless the new word would be found among it. */
  function goesOnAfter({ changes }: Proposal) {
    const isLeft = changes.some(({ ticks }) => ticks.some(({ chosen }) => chosen === null));
    return isLeft && !asked.with.toLowerCase().includes(asked.find.toLowerCase());
  }
  const field = (id: string, name: "find" | "with", label: string) => (
    <input
      id={id}
      type="text"
      placeholder={label}
      aria-label={label}
      value={asked[name]}
      onInput={(event) => set({ [name]: event.currentTarget.value })}
    />
  );
  return (
    <details
      id="replace"
      open={isOpen}
      onToggle={({ currentTarget }) => set({ isOpen: currentTarget.open })}
    >
      <summary>{APP.findAndReplace}</summary>
      <div class="controls">
        {field("find", "find", APP.find)}
        {field("replacement", "with", APP.replaceWith)}
        <Tick
          id="case"
          checked={asked.matches_case}
          onChange={(matches_case) => set({ matches_case })}
        >
          {APP.matchCase}
        </Tick>
        <Tick id="names" checked={asked.has_names} onChange={(has_names) => set({ has_names })}>
          {APP.withNames}
        </Tick>
        <Tick id="parts" checked={asked.has_parts} onChange={(has_parts) => set({ has_parts })}>
          {APP.withParts}
        </Tick>
      </div>
      <Hint>{APP.replaceHint}</Hint>
      {isOpen && asked.find && (
        <ProposalView
          key={asked.find}
          id="proposal"
          project={project}
          picks={picks}
          inputs={[project.replacement.value, listed]}
          propose={(work, picks) =>
            project.ask({ ask: "replace", ...asked, among: listed, picks }, work)
          }
          label={APP.replaceTicked}
          onDone={(accepted) => {
            if (!goesOnAfter(accepted)) set({ find: "", with: "" });
            tellDone(APP.replaced, accepted);
          }}
        />
      )}
    </details>
  );
}

/** The table of strings, in which each opens for editing. */
export function TextTab({ project, drawn: { view, map, work, canWrite } }: TabProps) {
  const { listing } = project;
  const { search: typed, isToDo } = listing.filters.value;
  const find = async () => {
    const all = await project.ask({ ask: "find", text: typed }, work);
    return { typed, ids: new Map(all.map(({ id, matches }) => [id, matches])) };
  };
  const { answer } = useAnswer(() => (typed.trim() ? find() : undefined), [typed, work]);
  const found = typed.trim() ? answer : undefined;
  const edited = useMemo(() => new Set(view.changes.map(({ id }) => id)), [view]);
  const done = useMemo(() => {
    const ids = [...edited, ...Object.keys(work.marks).map(Number)];
    return new Set(ids.filter((id) => work.marks[id] !== "to-do"));
  }, [edited]);
  const listed = useListed(map, listing, found, done);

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
  const editing: Editing = {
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
  return (
    <Section id="strings" title={WORDS.strings}>
      <Hint>{canWrite ? APP.editHint : APP.readOnly}</Hint>
      {canWrite && <FindAndReplace project={project} listed={listed} />}
      <Filters map={map} listing={listing} listed={listed}>
        {canWrite && (
          <Tick id="to-do" checked={isToDo} onChange={(isToDo) => listing.filter({ isToDo })}>
            {APP.toDo}
          </Tick>
        )}
      </Filters>
      {canWrite && (
        <button
          class="skip"
          onClick={() =>
            document
              .querySelector<HTMLElement>("#download:enabled, #dock:has(#download:disabled)")
              ?.focus()
          }
        >
          {APP.toDownload}
        </button>
      )}
      <Table
        map={map}
        listing={listing}
        listed={listed}
        found={found}
        editing={canWrite ? editing : undefined}
      />
    </Section>
  );
}
