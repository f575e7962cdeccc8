// Which projects a save may continue. A likeness is only a reason to ask.

import { living } from "./library.ts";
import type { Project } from "./project.ts";
import { type Save, type Stored, editCount, hasWork } from "./stored.ts";

/** A project is worth a question if a new save has this percentage of its strings. */
const LIKELY_PERCENT = 20;

type StoredWithSave = Stored & { save: Save };
type Candidate = StoredWithSave & { rank: number; isWorthAsking: boolean };

const hasSave = (stored: Stored): stored is StoredWithSave => stored.save !== undefined;

/** Whether either is a copy that the other has made. Neither then continues the other. */
function areCopyAndSource(project: Project, other: StoredWithSave) {
  if (other.copies.includes(project.version.value.fingerprint)) return true;
  const copies = new Set(project.copies);
  return copies.has(other.fingerprint) || other.save.earlier.some((it) => copies.has(it));
}

/** `likeness` is the percentage of the other project's strings that this one's save has. */
function candidateOf(project: Project, other: StoredWithSave, likeness: number): Candidate {
  let rank = likeness >= LIKELY_PERCENT ? likeness : 0;
  if (other.save.name === project.save.name) rank += 1;

  const isAnswered = project.unrelated.includes(other.id) || other.unrelated.includes(project.id);
  const hasMovedOn = other.save.earlier.includes(project.version.value.fingerprint);
  const isWorthAsking = rank > 0 && !isAnswered && !hasMovedOn && !other.isAsking;
  return { ...other, rank, isWorthAsking };
}

function likeliestFirst(a: Candidate, b: Candidate) {
  if (a.rank !== b.rank) return b.rank - a.rank;
  return editCount(b.work) - editCount(a.work);
}

/** Lists the other projects that have work, with the likeliest first. */
export async function candidatesFor(project: Project) {
  const others = [];
  for (const other of await living()) {
    if (other.id === project.id || !hasSave(other) || !hasWork(other)) continue;
    if (!areCopyAndSource(project, other)) others.push(other);
  }
  if (others.length === 0) return [];

  const sketches = others.map((it) => it.save.sketch);
  const likenesses = await project.ask({ ask: "recognise", sketches });
  const candidates = others.map((other, at) => candidateOf(project, other, likenesses[at]));
  return candidates.sort(likeliestFirst);
}

/** The project that a save continues may have been opened, or got its work, after the save was. */
export async function askIfItContinues(project: Project) {
  if (project.isAsking.value || editCount(project.work.value) > 0) return;
  const candidates = await candidatesFor(project);
  if (!candidates.some((it) => it.isWorthAsking)) return;
  const { verdict } = await project.ask({ ask: "view" });
  if (verdict.copy) project.startAsking();
}
