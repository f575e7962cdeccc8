// The question whether a save continues another project, and the move if it does.

import { useLayoutEffect, useState } from "preact/hooks";
import type { Work } from "../engine/types.ts";
import { Menu } from "../ui/basics.tsx";
import { ask, awaited, useAnswer } from "./ask.ts";
import { linkOf } from "./disk/link.ts";
import { candidatesFor } from "./kinship.ts";
import { describeWork, load, projectOf, projects, show, store, storeChanges } from "./library.ts";
import { go } from "./navigation.ts";
import { causeOf } from "./notices.tsx";
import type { Project } from "./project.ts";
import { union } from "./stored.ts";
import { APP } from "./words.ts";

/** The `fresh` project goes only once its save and its work are stored with the earlier one. */
async function moveOn(earlier: Project, fresh: Project, work: Work) {
  const { source, folder, release } = linkOf(fresh)?.places.value ?? {};
  earlier.copies = union(earlier.copies, fresh.copies);
  earlier.unrelated = union(earlier.unrelated, fresh.unrelated);
  earlier.moveTo(fresh.version.value, work);
  if (fresh.draft.value)
    earlier.setDraft([earlier.draft.value, fresh.draft.value].filter(Boolean).join("\n"));
  go(show(earlier), work.conflicts.length > 0 ? "changes" : undefined);
  projects.value = projects.value.filter((it) => it !== fresh);
  await linkOf(earlier)?.follow(source);
  if (folder) await linkOf(earlier)?.keepCopyIn(folder, release);
  await earlier.keep();
  if (!earlier.isStored.value) return;
  await fresh.keep();
  await store.forget(fresh.id);
  storeChanges.value++;
}

export function NextSave({ id, project }: { id: string; project: Project }) {
  const [work, changes] = [project.work.value, storeChanges.value];
  const isAsking = project.isAsking.value;
  const candidates = useAnswer(() => candidatesFor(project), [changes, project.file]).answer;
  const [picked, pick] = useState("");
  const chosen = (candidates?.find((it) => it.id === picked) ?? candidates?.[0])?.id;
  const carry = async (chosen: string) => {
    const earlier = await load(chosen);
    if (!earlier) return undefined;
    const [maps, old] = [[project.file, earlier.file], earlier.work.value];
    const { answer } = await ask(
      { ask: "carry", old: earlier.file.number, work: old },
      { maps, work },
    );
    if (!projectOf(earlier.id)) void earlier.ask({ ask: "close" });
    return { ...answer, earlier, old };
  };
  const earlierWork = projectOf(chosen)?.work.value;
  const {
    answer: offer,
    error,
    isFresh,
  } = useAnswer(() => (chosen ? carry(chosen) : undefined), [work, chosen, changes, earlierWork]);
  // A question that has nothing to choose from must not hold up the download.
  useLayoutEffect(() => {
    if (isAsking && candidates?.length === 0) project.stopAsking([]);
  });
  if (!candidates || !chosen) return null;
  const carried = isFresh && offer?.old === offer?.earlier.work.value ? offer?.work : null;
  const accept = () => offer && carried && void awaited(moveOn(offer.earlier, project, carried));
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
      <button class="primary" disabled={!carried} onClick={accept}>
        {APP.carry}
      </button>
    </section>
  );
}
