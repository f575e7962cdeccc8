// Which projects a save may continue. A likeness is only a reason to ask.

import { living } from "./library.ts";
import type { Project } from "./project.ts";
import { type Save, type Stored, editCount, hasWork } from "./stored.ts";

/** A project that has so many in a hundred of its strings in a new save is worth a question. */
const LIKELY = 20;

type Candidate = Stored & { save: Save; rank: number; isWorthAsking: boolean };

/** Lists the other projects that have work, with the likeliest first. A copy and its source are no kin. */
export async function candidatesFor(project: Project): Promise<Candidate[]> {
  const { fingerprint } = project.version.value;
  const copies = new Set(project.copies);
  const others = [];
  for (const { save, ...stored } of await living()) {
    if (!save || stored.id === project.id || !hasWork(stored)) continue;
    const isMakerOfThis = stored.copies.includes(fingerprint);
    const isCopyOfThis = [stored.fingerprint, ...save.earlier].some((it) => copies.has(it));
    if (!isMakerOfThis && !isCopyOfThis) others.push({ ...stored, save });
  }
  if (others.length === 0) return [];
  const sketches = others.map((it) => it.save.sketch);
  const likeness = await project.ask({ ask: "recognise", sketches });
  const candidates = others.map((other, at) => {
    const isNamesake = other.save.name === project.save.name;
    const rank = (likeness[at] >= LIKELY ? likeness[at] : 0) + Number(isNamesake);
    const isAnswered = project.unrelated.includes(other.id) || other.unrelated.includes(project.id);
    const hasMovedOn = other.save.earlier.includes(fingerprint);
    const isWorthAsking = rank > 0 && !isAnswered && !hasMovedOn && !other.isAsking;
    return { ...other, rank, isWorthAsking };
  });
  return candidates.sort((a, b) => b.rank - a.rank || editCount(b.work) - editCount(a.work));
}

/** The project that a save continues may have been opened, or got its work, after the save was. */
export async function askIfItContinues(project: Project) {
  if (project.isAsking.value || editCount(project.work.value) > 0) return;
  const candidates = await candidatesFor(project);
  if (!candidates.some((it) => it.isWorthAsking)) return;
  const { verdict } = await project.ask({ ask: "view" });
  if (verdict.copy) project.startAsking();
}
