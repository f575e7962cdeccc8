// The line, the note and the section in which the page shows its link to the disk.

import { Hint, Prose, Section } from "../../ui/basics.tsx";
import { awaited } from "../ask.ts";
import { clearNotices, tell, tellFailure } from "../notices.tsx";
import type { Project } from "../project.ts";
import type { TabProps } from "../workspace.tsx";
import { askToAllow } from "./handles.ts";
import { type Link, linkOf } from "./link.ts";
import { type Button, type Drawn, type Status, chooseFolder, statuses } from "./status.ts";
import { DISK } from "./words.ts";

const draw = ({ id, label, act }: Button) => (
  <button key={id} id={id} onClick={() => Promise.resolve(act()).catch(tellFailure)}>
    {label}
  </button>
);

/** A dropped folder may have been meant as maps to open, so the maker is asked. */
export function offerFolder(project: Project, folder: FileSystemDirectoryHandle) {
  const accept = async () => {
    if (!(await askToAllow(folder))) return;
    clearNotices();
    await awaited(Promise.resolve(linkOf(project)?.keepCopyIn(folder)));
  };
  const action = () => void accept().catch(tellFailure);
  tell({ tone: "good", title: DISK.offerFolder(folder.name), action: [DISK.keepThere, action] });
}

const drawWords = ({ words, isTrouble }: Status) => (
  <span class={isTrouble ? "remark" : ""}>
    <Prose>{words}</Prose>{" "}
  </span>
);

/** One line says what is followed and what was written, or why not. */
export function DiskLine({ link, drawn }: { link: Link; drawn: Drawn }) {
  const all = statuses(link, drawn);
  return (
    <div id="disk">
      <p role="status">{all.map(drawWords)}</p>
      {all.flatMap(({ buttons }) => buttons ?? []).map(draw)}
    </div>
  );
}

export function DiskNote({ project }: { project: Project }) {
  const link = linkOf(project);
  if (!link?.isInUse || !link.writer.value) return null;
  return <small class="disk-note">{statuses(link, undefined).map(drawWords)}</small>;
}

export function DiskSection({ project, drawn: { canWrite } }: TabProps) {
  const link = linkOf(project);
  if (!link) return null;
  const { source, folder } = link.places.value;
  const buttons = [];
  if (canWrite)
    buttons.push(chooseFolder(link, "choose-folder", folder ? DISK.otherFolder : DISK.keepUp));
  if (folder)
    buttons.push({
      id: "stop-writing",
      label: DISK.stopWriting,
      act: () => link.keepCopyIn(undefined),
    });
  if (source)
    buttons.push({
      id: "stop-following",
      label: DISK.stopFollowing,
      act: () => link.follow(undefined),
    });
  return (
    <Section id="every-save" title={DISK.everySave}>
      <Hint>
        {source ? DISK.followHint : DISK.notFollowing} {canWrite && DISK.folderHint}
      </Hint>
      <div class="controls">{buttons.map(draw)}</div>
    </Section>
  );
}
