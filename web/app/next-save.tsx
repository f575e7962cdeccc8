// The question whether a save continues another project, and the move if it does.

import { useLayoutEffect, useState } from "preact/hooks";
import type { Work } from "../engine/types.ts";
import { Menu } from "../ui/basics.tsx";
import { ask, awaited, closeMap, useAnswer } from "./ask.ts";
import { candidatesFor } from "./continuation.ts";
import { linkOf } from "./disk/link.ts";
import {
  describeWork,
  listAsOpen,
  load,
  projectOf,
  projects,
  store,
  storeChanges,
} from "./library.ts";
import { go } from "./navigation.ts";
import { causeOf } from "./notices.tsx";
import type { Project } from "./project.ts";
import { union } from "./stored.ts";
import { APP } from "./words.ts";

function joinDrafts(earlier: Project, fresh: Project) {
  if (fresh.draft.value === "") return;
  const drafts = [earlier.draft.value, fresh.draft.value];
  earlier.setDraft(drafts.filter((draft) => draft !== "").join("\n"));
}

/** The `fresh` project goes only once its save and its work are stored with the earlier one. */
async function moveOn(earlier: Project, fresh: Project, work: Work) {
  const { source, folder, release } = linkOf(fresh)?.places.value ?? {};
  earlier.copies = union(earlier.copies, fresh.copies);
  earlier.unrelated = union(earlier.unrelated, fresh.unrelated);
  earlier.moveTo(fresh.version.value, work);
  joinDrafts(earlier, fresh);

  go(listAsOpen(earlier), work.conflicts.length > 0 ? "changes" : undefined);
  projects.value = projects.value.filter((it) => it !== fresh);
  await linkOf(earlier)?.follow(source);
  if (folder) await linkOf(earlier)?.keepCopyIn(folder, release);

  await earlier.keep();
  if (!earlier.isStored.value) return;
  await fresh.keep();
  await store.forget(fresh.id);
  storeChanges.value++;
}

/** What would come of carrying an earlier project's work to this save, and joining it to `work`. */
async function offerFrom(earlierId: string, project: Project, work: Work) {
  const earlier = await load(earlierId);
  if (!earlier) return undefined;

  const earlierWork = earlier.work.value;
  const { answer } = await ask(
    { ask: "carry", old: earlier.file.number, work: earlierWork },
    { maps: [project.file, earlier.file], work },
  );
  if (!projectOf(earlier.id)) closeMap(earlier.file);
  return { summary: answer.summary, work: answer.work, earlier, earlierWork };
}

export function NextSave({ id, project }: { id: string; project: Project }) {
  const work = project.work.value;
  const isAsking = project.isAsking.value;
  const { answer: candidates } = useAnswer(
    () => candidatesFor(project),
    [storeChanges.value, project.file],
  );
  // A question that has nothing to choose from must not hold up the download.
  useLayoutEffect(() => {
    if (isAsking && candidates?.length === 0) project.stopAsking([]);
  });

  const [picked, pick] = useState("");
  const isStillListed = candidates?.some((it) => it.id === picked);
  const chosen = isStillListed ? picked : candidates?.at(0)?.id;
  const {
    answer: offer,
    error,
    isFresh,
  } = useAnswer(
    () => (chosen ? offerFrom(chosen, project, work) : undefined),
    [work, chosen, storeChanges.value, projectOf(chosen)?.work.value],
  );
  if (!candidates || !chosen) return null;

  const canAccept =
    offer !== undefined && isFresh && offer.earlierWork === offer.earlier.work.value;
  function accept() {
    if (canAccept) void awaited(moveOn(offer.earlier, project, offer.work));
  }
  return (
    <section id={id} class="next">
      <p>
        <b>{APP.continues}</b>{" "}
        <Menu
          id={`${id}-project`}
          label={APP.continues}
          value={chosen}
          choices={candidates.map((it) => [it.id, `${it.save.name} · ${describeWork(it)}`])}
          onChange={pick}
        />
        <br />
        {error ? causeOf(error).join(" ") : offer?.summary}
      </p>
      {isAsking && (
        <button onClick={() => project.stopAsking(candidates.map((it) => it.id))}>
          {APP.isNewProject}
        </button>
      )}
      <button class="primary" disabled={!canAccept} onClick={accept}>
        {APP.carry}
      </button>
    </section>
  );
}
