import { embedded } from "../engine/client.ts";
import { Hint, LinkButton, type Parent, Section } from "../ui/basics.tsx";
import { type ListedMap, MapList } from "../ui/map-list.tsx";
import { WORDS } from "../ui/words.ts";
import { awaited, useAnswer } from "./ask.ts";
import { MapChooser } from "./chooser.tsx";
import { DiskNote } from "./disk/controls.tsx";
import { CAN_USE_DISK } from "./disk/handles.ts";
import { downloadProject } from "./downloads.ts";
import {
  close,
  describeWork,
  load,
  projects,
  remove,
  reopen,
  restore,
  store,
  storeChanges,
  titleOf,
} from "./library.ts";
import { go } from "./navigation.ts";
import { causeOf, tellFailure } from "./notices.tsx";
import { isPersistent } from "./persistence.ts";
import type { Project } from "./project.ts";
import { isReceiving, receive } from "./receiving.ts";
import { type Stored, isWorthKeeping } from "./stored.ts";
import { APP } from "./words.ts";

function Welcome() {
  function openSample() {
    const file = new File([embedded("engine-sample")], "sample.scx");
    void awaited(receive([{ file }]));
  }
  return (
    <section id="welcome">
      <h1 tabIndex={-1}>{APP.welcome}</h1>
      <p>{APP.whatItDoes}</p>
      <div class="drop">
        <p>{APP.dropHere}</p>
        <MapChooser>{APP.choose}</MapChooser>
        <button id="sample" class="link" onClick={openSample}>
          {APP.sample}
        </button>
      </div>
      <Hint>{APP.privacy}</Hint>
      <Hint>{CAN_USE_DISK ? APP.followsSaves : APP.workReturns}</Hint>
    </section>
  );
}

/** It changes when an open project follows its map to a new save. */
const openSaves = () => projects.value.map((it) => it.version.value.fingerprint).join();

function ProjectLink({ project }: { project: Project }) {
  return (
    <>
      <LinkButton onClick={() => go(project)}>{titleOf(project)}</LinkButton>{" "}
      {project.isStored.value && (
        <button
          class="small"
          aria-label={`${APP.close}: ${titleOf(project)}`}
          onClick={() => close(project)}
        >
          ✕
        </button>
      )}
      <DiskNote project={project} />
    </>
  );
}

async function overviewOf(project: Project) {
  try {
    return { project, overview: await project.ask({ ask: "overview" }) };
  } catch (error) {
    return { project, failure: causeOf(error).join(" ") };
  }
}

function OpenMaps() {
  const open = projects.value;
  const { answer } = useAnswer(
    () => (isReceiving.value ? undefined : Promise.all(open.map(overviewOf))),
    [open, openSaves(), storeChanges.value, isReceiving.value],
  );
  const maps = answer?.map((it): ListedMap => ({
    ...it,
    link: <ProjectLink project={it.project} />,
  }));
  return (
    <>
      <h1 tabIndex={-1}>{WORDS.overview}</h1>
      {maps && <MapList maps={maps} />}
    </>
  );
}

function Summary({ stored, children }: Parent & { stored: Stored }) {
  return (
    <span>
      {stored.save ? children : APP.nameless} <small>{describeWork(stored)}</small>
    </span>
  );
}

const attempt = (task: Promise<unknown>) => awaited(task.catch(tellFailure));

function Kept({ stored }: { stored: Stored }) {
  const { id, save } = stored;
  async function open() {
    go(await reopen(id));
  }
  async function download() {
    const project = await load(id);
    if (project) downloadProject(project);
  }
  return (
    <li class="controls">
      <Summary stored={stored}>
        <LinkButton onClick={() => attempt(open())}>{save?.name}</LinkButton>
      </Summary>
      {save && <button onClick={() => attempt(download())}>{APP.saveWork}</button>}
      <button onClick={() => attempt(remove(id))}>{APP.remove}</button>
    </li>
  );
}

function Deleted({ stored }: { stored: Stored }) {
  return (
    <li class="controls">
      <Summary stored={stored}>{stored.save?.name}</Summary>
      <button onClick={() => attempt(restore(stored))}>{APP.restore}</button>
    </li>
  );
}

export function Home() {
  const { answer } = useAnswer(() => store.all(), [openSaves(), storeChanges.value]);
  const all = (answer ?? []).filter(isWorthKeeping).sort((a, b) => b.touched - a.touched);
  const kept = all.filter((it) => !it.deleted);
  const deleted = all.filter((it) => it.deleted);
  return (
    <>
      {projects.value.length > 0 ? <OpenMaps /> : <Welcome />}
      {kept.length > 0 && (
        <Section id="stored" title={APP.storedWork}>
          {!isPersistent.value && <Hint>{APP.mayBeEvicted}</Hint>}
          <ul>
            {kept.map((stored) => (
              <Kept key={stored.id} stored={stored} />
            ))}
          </ul>
        </Section>
      )}
      {deleted.length > 0 && (
        <Section id="deleted" title={APP.deletedWork}>
          <ul>
            {deleted.map((stored) => (
              <Deleted key={stored.id} stored={stored} />
            ))}
          </ul>
        </Section>
      )}
    </>
  );
}
