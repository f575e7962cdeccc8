// The question whether a save continues another project, and the move if it does.

import { useState } from "preact/hooks";
import type { Work } from "../engine/types.ts";
import { Menu, type Parent } from "../ui/basics.tsx";
import { ask, awaited, useAnswer } from "./ask.ts";
import {
  candidatesFor,
  dateOf,
  load,
  projectOf,
  projects,
  remove,
  show,
  storeChanges,
} from "./library.ts";
import { go } from "./navigation.ts";
import { causeOf } from "./notices.tsx";
import type { Project } from "./project.ts";
import { editCount } from "./stored.ts";
import { APP } from "./words.ts";

/** The `fresh` project is deleted only once its save and its work are stored with the earlier one. */
async function moveOn(earlier: Project, fresh: Project, work: Work) {
  earlier.moveTo(fresh.version.value, work);
  if (fresh.draft.value)
    earlier.setDraft([earlier.draft.value, fresh.draft.value].filter(Boolean).join("\n"));
  go(show(earlier), work.conflicts.length > 0 ? "changes" : undefined);
  projects.value = projects.value.filter((it) => it !== fresh);
  await earlier.keep();
  if (earlier.isStored.value) await remove(fresh.id);
}

export function NextSave({ id, project, children }: Parent & { id: string; project: Project }) {
  const [work, changes] = [project.work.value, storeChanges.value];
  const candidates = useAnswer(() => candidatesFor(project), [changes]).answer ?? [];
  const [picked, pick] = useState("");
  const chosen = (candidates.find((it) => it.id === picked) ?? candidates[0])?.id;
  const carry = async () => {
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
  const {
    answer: offer,
    error,
    isFresh,
  } = useAnswer(() => (chosen ? carry() : undefined), [work, chosen, changes]);
  if (!chosen) return null;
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
          choices={candidates.map(({ id, save, work }) => [
            id,
            `${save.name} · ${dateOf(save)} · ${APP.editCount(editCount(work))}`,
          ])}
          onChange={pick}
        />
        <br />
        {error ? causeOf(error).join(" ") : offer?.summary}
      </p>
      {children}
      <button class="primary" disabled={!carried} onClick={accept}>
        {APP.carry}
      </button>
    </section>
  );
}
