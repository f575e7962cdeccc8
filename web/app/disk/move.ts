// Moves a project to a new save of its file, while the maker may be typing.

import type { Carried, Work } from "../../engine/types.ts";
import { language } from "../../ui/language.ts";
import { ask } from "../ask.ts";
import { go, screen } from "../navigation.ts";
import { tell } from "../notices.tsx";
import type { Project, Version } from "../project.ts";
import { isEqual } from "../stored.ts";
import { APP } from "../words.ts";

export async function moveToSave(project: Project, next: Version, isWanted: () => boolean) {
  while (isWanted()) {
    const { file } = project;
    const before = project.work.value;
    const question = { ask: "carry", old: file.number, work: before } as const;
    const carried = (await ask(question, { maps: [next.file, file] })).answer;
    const arrival = await arrivalAt(next, carried, project);
    const work = file === project.file && withTyping(carried, before, project.work.value);
    if (!work || !isWanted()) continue;

    project.moveTo(next, work, arrival);
    const conflicts = work.conflicts.length - before.conflicts.length;
    if (conflicts > 0) {
      const title = APP.newConflicts(next.save.name, APP.editCount(conflicts));
      tell({ tone: "bad", title, action: [APP.show, () => go(project, "changes")] });
    }
    return;
  }
}

async function arrivalAt({ file }: Version, { work, new_ids }: Carried, project: Project) {
  if (screen.value.map !== project.id) return undefined;
  const lang = language.value;
  const view = (await ask({ ask: "view" }, { maps: [file], work })).answer;
  return { file, work, lang, view, newIds: new_ids };
}

/**
 * Adds what was typed while the engine carried the work. That is certain only for an edit that has
 * landed on one string. After any other change it gives nothing, and the work is carried again.
 */
function withTyping({ work, new_ids }: Carried, before: Work, now: Work) {
  if (now === before) return work;
  if (!isEqual({ ...now, edits: null }, { ...before, edits: null })) return undefined;
  const edits = { ...work.edits };
  for (const id of Object.keys({ ...before.edits, ...now.edits }).map(Number)) {
    const earlier = before.edits[id];
    if (now.edits[id] === earlier) continue;
    // A new twin would have got the earlier text too, and would keep it.
    const count = (work: Work) => Object.values(work.edits).filter((it) => it === earlier).length;
    const hasLanded = id in before.edits && work.edits[new_ids[id]] === earlier;
    if (!hasLanded || count(work) !== count(before) || !(id in now.edits)) return undefined;
    edits[new_ids[id]] = now.edits[id];
  }
  return { ...work, edits };
}
