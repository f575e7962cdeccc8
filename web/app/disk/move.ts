// Moves a project to a new save of its file, while the maker may be typing.

import type { CarriedWork, Work } from "../../engine/types.ts";
import { language } from "../../ui/language.ts";
import { ask } from "../ask.ts";
import { go, screen } from "../navigation.ts";
import { tell } from "../notices.tsx";
import type { Project, Version } from "../project.ts";
import { idsWithOtherEdits, isEqual } from "../stored.ts";
import { APP } from "../words.ts";

/** Carries the work to the save, and does so again if it has changed too much meanwhile. */
export async function moveToSave(project: Project, next: Version, isWanted: () => boolean) {
  while (isWanted()) {
    const { file } = project;
    const before = project.work.value;
    const question = { ask: "carry", old: file.number, work: before } as const;
    const { answer: carried } = await ask(question, { maps: [next.file, file] });
    const arrival = await arrivalAt(next, carried, project);

    if (!isWanted()) return;
    if (file !== project.file) continue;
    const work = withTyping(carried, before, project.work.value);
    if (!work) continue;

    project.moveTo(next, work, arrival);
    const newConflicts = work.conflicts.length - before.conflicts.length;
    if (newConflicts > 0) {
      const title = APP.newConflicts(next.save.name, APP.editCount(newConflicts));
      tell({ tone: "bad", title, action: { label: APP.show, act: () => go(project, "changes") } });
    }
    return;
  }
}

/** Only a project that is on the screen needs the new save's view ahead of the move. */
async function arrivalAt({ file }: Version, { work, new_ids }: CarriedWork, project: Project) {
  if (screen.value.map !== project.id) return undefined;
  const lang = language.value;
  const view = (await ask({ ask: "view" }, { maps: [file], work })).answer;
  return { file, work, lang, view, newIds: new_ids };
}

function countEdits(work: Work, typed: string) {
  return Object.values(work.edits).filter((it) => it === typed).length;
}

/**
 * Adds what was typed while the engine carried the work. That is certain only for an edit that has
 * landed on one string. After any other change it gives nothing, and the work is carried again.
 */
function withTyping({ work, new_ids }: CarriedWork, before: Work, now: Work) {
  if (now === before) return work;
  const differsOnlyInEdits = isEqual({ ...now, edits: null }, { ...before, edits: null });
  if (!differsOnlyInEdits) return undefined;

  const edits = { ...work.edits };
  for (const id of idsWithOtherEdits(before, now)) {
    if (!(id in before.edits) || !(id in now.edits)) return undefined;
    const earlier = before.edits[id];
    const hasLanded = work.edits[new_ids[id]] === earlier;
    // A new twin would have got the earlier text too, and would keep it.
    const hasSameTwins = countEdits(work, earlier) === countEdits(before, earlier);
    if (!hasLanded || !hasSameTwins) return undefined;
    edits[new_ids[id]] = now.edits[id];
  }
  return { ...work, edits };
}
