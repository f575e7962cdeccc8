// The line, the note and the section in which the page shows its link to the disk.

import { Hint, Prose, Section } from "../../ui/basics.tsx";
import { awaited } from "../ask.ts";
import type { DrawnMap, TabProps } from "../drawn.ts";
import { clearNotices, tell, tellFailure } from "../notices.tsx";
import type { Project } from "../project.ts";
import { askToAllow } from "./handles.ts";
import { type DiskLink, linkOf } from "./link.ts";
import { type DiskButton, type Status, chooseFolder, statuses } from "./status.ts";
import { DISK } from "./words.ts";

async function attempt(act: () => unknown) {
  try {
    await act();
  } catch (error) {
    tellFailure(error);
  }
}

const drawButton = ({ id, label, act }: DiskButton) => (
  <button key={id} id={id} onClick={() => attempt(act)}>
    {label}
  </button>
);

/** A dropped folder may have been meant as maps to open, so the maker is asked. */
export function offerFolder(project: Project, folder: FileSystemDirectoryHandle) {
  async function accept() {
    if (!(await askToAllow(folder))) return;
    clearNotices();
    const link = linkOf(project);
    if (link) await awaited(link.keepCopyIn(folder));
  }
  const action = { label: DISK.keepThere, act: () => attempt(accept) };
  tell({ tone: "good", title: DISK.offerFolder(folder.name), action });
}

const drawWords = ({ words, isTrouble }: Status) => (
  <span class={isTrouble ? "remark" : ""}>
    <Prose>{words}</Prose>{" "}
  </span>
);

/** One line says what is followed and what was written, or why not. */
export function DiskLine({ link, drawn }: { link: DiskLink; drawn: DrawnMap }) {
  const all = statuses(link, drawn);
  return (
    <div id="disk">
      <p role="status">{all.map(drawWords)}</p>
      {all.flatMap(({ buttons }) => buttons ?? []).map(drawButton)}
    </div>
  );
}

export function DiskNote({ project }: { project: Project }) {
  const link = linkOf(project);
  if (!link?.isInUse || !link.writer.value) return null;
  return <small class="disk-note">{statuses(link).map(drawWords)}</small>;
}

export function DiskSection({ project, drawn: { canWrite } }: TabProps) {
  const link = linkOf(project);
  if (!link) return null;
  const { source, folder } = link.places.value;

  const buttons: DiskButton[] = [];
  if (canWrite) {
    buttons.push(chooseFolder(link, "choose-folder", folder ? DISK.otherFolder : DISK.keepUp));
  }
  if (folder) {
    const act = () => link.keepCopyIn(undefined);
    buttons.push({ id: "stop-writing", label: DISK.stopWriting, act });
  }
  if (source) {
    const act = () => link.follow(undefined);
    buttons.push({ id: "stop-following", label: DISK.stopFollowing, act });
  }
  return (
    <Section id="every-save" title={DISK.everySave}>
      <Hint>
        {source ? DISK.followHint : DISK.notFollowing} {canWrite && DISK.folderHint}
      </Hint>
      <div class="controls">{buttons.map(drawButton)}</div>
    </Section>
  );
}
