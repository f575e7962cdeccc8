// What there is to say of the followed map and of the copy in its folder, and what to do about it.

import { awaited } from "../ask.ts";
import type { DrawnMap } from "../drawn.ts";
import { go } from "../navigation.ts";
import { causeOf, clearNotices, tell } from "../notices.tsx";
import type { Project } from "../project.ts";
import { timeOf } from "../times.ts";
import { APP } from "../words.ts";
import type { Copy } from "./delivery.ts";
import type { Follower } from "./follower.ts";
import { isError, pickFolder } from "./handles.ts";
import { type DiskLink, linkOf } from "./link.ts";
import { DISK } from "./words.ts";
import type { WriteOutcome, Writer } from "./writer.ts";

export type DiskButton = { id: string; label: string; act(): unknown };
export type Status = { words: string; isTrouble?: boolean; buttons?: DiskButton[] };

export function chooseFolder(link: DiskLink, id: string, label: string): DiskButton {
  const act = async () => {
    const folder = await pickFolder();
    if (folder) await awaited(link.keepCopyIn(folder));
  };
  return { id, label, act };
}

function statusOfMap(follower: Follower): Status {
  const { link, handle } = follower;
  const trouble = follower.trouble.value;
  const catchUp = { id: "catch-up", label: DISK.catchUp, act: () => follower.catchUp() };
  switch (trouble?.is) {
    case "gone":
      return { words: DISK.gone(handle.name), isTrouble: true };
    case "cut short":
      return { words: DISK.cutShort(handle.name), isTrouble: true };
    case "unreadable":
      return { words: DISK.unreadable(handle.name, causeOf(trouble.error)[0]), isTrouble: true };
    case "own copy":
      return { words: DISK.isOwnCopy(handle.name), isTrouble: true, buttons: [catchUp] };
  }
  if (follower.isMovedBack) {
    return { words: DISK.movedBack(handle.name), isTrouble: true, buttons: [catchUp] };
  }
  return { words: DISK.following(handle.name, timeOf(link.project.save.modified)) };
}

function conflictButtons(project: Project): DiskButton[] {
  const skip = () => {
    const conflicts = project.work.value.conflicts.map((it) => ({ ...it, is_skipped: true }));
    project.change({ conflicts });
  };
  return [
    { id: "settle", label: APP.next.settle, act: () => go(project, "changes") },
    { id: "skip-conflicts", label: DISK.skipConflicts, act: skip },
  ];
}

function whyNotWritten(
  outcome: Exclude<WriteOutcome, { is: "written" }>,
  writer: Writer,
  drawn?: DrawnMap,
): Status {
  const { link, folder } = writer;
  const otherFolder = chooseFolder(link, "other-folder", DISK.otherFolder);
  switch (outcome.is) {
    case "asking":
      return { words: APP.answerFirst };
    case "refused": {
      const hasConflicts = drawn !== undefined && drawn.view.verdict.open_conflicts > 0;
      return {
        words: outcome.lines[0],
        buttons: hasConflicts ? conflictButtons(link.project) : [],
      };
    }
    case "other release": {
      const act = () => link.keepCopyIn(folder);
      return {
        words: DISK.otherRelease,
        buttons: [{ id: "this-release", label: DISK.thisRelease, act }],
      };
    }
    case "source":
      return { words: DISK.isSource(outcome.name), buttons: [otherFolder] };
    case "foreign": {
      const replace = { id: "replace-file", label: DISK.replace, act: () => writer.replace() };
      return { words: DISK.isForeign(outcome.name), buttons: [replace, otherFolder] };
    }
    case "failed":
      if (isError(outcome.error, "NotFoundError")) {
        return { words: DISK.folderIsGone, buttons: [otherFolder] };
      }
      if (outcome.error instanceof DOMException) {
        return { words: DISK.cannotWrite(outcome.error.name), buttons: [otherFolder] };
      }
      return { words: causeOf(outcome.error).join(" ") };
  }
}

function statusOfCopy(writer: Writer, drawn?: DrawnMap): Status {
  const folder = writer.folder.name;
  const outcome = writer.outcome.value;
  const last = writer.lastWritten.value;
  if (writer.link.follower.value?.isBehind) {
    return { words: DISK.waitsForMap(folder), isTrouble: true };
  }
  if (!outcome) return { words: DISK.writing(folder) };

  if (outcome.is !== "written") {
    const why = whyNotWritten(outcome, writer, drawn);
    const sentences = [DISK.notWritten(folder), why.words];
    if (last && outcome.is === "refused") sentences.push(DISK.lastStays(timeOf(last.time)));
    return { words: sentences.join(" "), isTrouble: true, buttons: why.buttons };
  }

  const written = DISK.written(`${folder}/${outcome.name}`, timeOf(outcome.time));
  const lacks = whatCopyLacks(writer.link.project);
  const buttons = last ? [detailsButton(written, last.copy)] : [];
  return { words: [written, ...lacks].join(" "), isTrouble: lacks.length > 0, buttons };
}

/** A written copy is without the edits of skipped conflicts, and those of a previewed file. */
function whatCopyLacks({ work, importing }: Project) {
  const sentences = [];
  const skipped = work.value.conflicts.length;
  if (skipped > 0) sentences.push(DISK.lacksSkipped(APP.editCount(skipped)));
  if (importing.value) sentences.push(APP.lacksPreview(importing.value.name));
  return sentences;
}

/** Leads to what a download of the same copy would have said. */
function detailsButton(title: string, { notes, proofs }: Copy): DiskButton {
  const warnings = notes.filter(([severity]) => severity === "warning").length;
  const act = () => {
    clearNotices();
    tell({ tone: "good", title, lines: notes, checks: proofs });
  };
  return { id: "copy-details", label: warnings > 0 ? DISK.warnings(warnings) : DISK.details, act };
}

/** Gives the folder that has the copy as it is now, and will get that of the next save. */
export function folderWithCopy(project: Project) {
  const link = linkOf(project);
  if (!link?.isInUse || link.needsPermission.value || link.isInOtherTab.value) return undefined;
  const follower = link.follower.value;
  const writer = link.writer.value;
  if (!writer || !follower || follower.isBehind) return undefined;
  return writer.outcome.value?.is === "written" ? writer.folder.name : undefined;
}

/** The list of all maps has no `drawn` for each, and shows no buttons. */
export function statuses(link: DiskLink, drawn?: DrawnMap): Status[] {
  const follower = link.follower.value;
  const writer = link.writer.value;
  const resume = (label: string) => [{ id: "resume", label, act: () => link.resume() }];
  if (link.needsPermission.value) {
    const words = writer ? DISK.bothPaused(writer.folder.name) : DISK.paused;
    return [{ words, isTrouble: true, buttons: resume(DISK.resume) }];
  }
  if (link.isInOtherTab.value) return [{ words: DISK.inOtherTab, buttons: resume(DISK.takeOver) }];

  const all = [follower ? statusOfMap(follower) : { words: DISK.notFollowing }];
  if (writer) {
    all.push(statusOfCopy(writer, drawn));
  } else if (drawn?.canWrite && !link.project.isAsking.value) {
    all.push({ words: "", buttons: [chooseFolder(link, "keep-up", DISK.keepUp)] });
  }
  return all;
}
