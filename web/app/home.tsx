import { embedded } from "../engine/client.ts";
import { Hint, Link, Section } from "../ui/basics.tsx";
import { MapList } from "../ui/gauge.tsx";
import { WORDS } from "../ui/words.ts";
import { awaited, useAnswer } from "./ask.ts";
import { Chooser, MAP_FILES, download, isReceiving, receive } from "./files.tsx";
import {
  close,
  dateOf,
  editCount,
  load,
  projects,
  remove,
  reopen,
  store,
  storeChanges,
  titleOf,
} from "./library.ts";
import { causeOf, tellFailure } from "./notices.tsx";
import { go } from "./place.ts";
import type { Project } from "./project.ts";
import { type Stored, hasWork } from "./store.ts";
import { APP } from "./words.ts";

function Welcome() {
  const openSample = () => awaited(receive([new File([embedded("engine-sample")], "sample.scx")]));
  return (
    <section id="welcome">
      <h1 tabIndex={-1}>{APP.welcome}</h1>
      <p>{APP.whatItDoes}</p>
      <div class="drop">
        <p>{APP.dropHere}</p>
        <Chooser id="choose" accept={MAP_FILES} multiple onChoose={receive}>
          {APP.choose}
        </Chooser>
        <button id="sample" class="link" onClick={openSample}>
          {APP.sample}
        </button>
      </div>
      <Hint>{APP.privacy}</Hint>
      <Hint>{APP.workReturns}</Hint>
    </section>
  );
}

function OpenMaps() {
  const open = projects.value;
  const summarise = async (project: Project) => ({
    project,
    summary: await project.ask({ ask: "overview" }).catch((error) => causeOf(error).join(" ")),
  });
  const { answer } = useAnswer(
    () => (isReceiving.value ? undefined : Promise.all(open.map(summarise))),
    [open, storeChanges.value, isReceiving.value],
  );
  const link = (project: Project) => (
    <>
      <Link onClick={() => go(project)}>{titleOf(project)}</Link>{" "}
      {project.isStored.value && (
        <button
          class="small"
          aria-label={`${APP.close}: ${titleOf(project)}`}
          onClick={() => close(project)}
        >
          ✕
        </button>
      )}
    </>
  );
  return (
    <>
      <h1 tabIndex={-1}>{WORDS.overview}</h1>
      {answer && (
        <MapList maps={answer.map(({ project, summary }) => ({ link: link(project), summary }))} />
      )}
    </>
  );
}

function StoredItem({ stored }: { stored: Stored }) {
  const { fingerprint, save, work } = stored;
  const saveToFile = async () => {
    const project = await load(fingerprint);
    if (project) await download(project, { ask: "export", format: "text" });
  };
  return (
    <li class="controls">
      <span>
        {save ? (
          <Link onClick={() => awaited(reopen(fingerprint).then(go))}>{save.name}</Link>
        ) : (
          APP.nameless
        )}{" "}
        <small>
          {save && `${dateOf(save)} · `}
          {APP.editCount(editCount(work))}
        </small>
      </span>
      {save && <button onClick={() => awaited(saveToFile())}>{APP.saveWork}</button>}
      <button onClick={() => awaited(remove(stored).catch(tellFailure))}>{APP.remove}</button>
    </li>
  );
}

export function Home() {
  const { answer } = useAnswer(() => store.all(), [storeChanges.value]);
  const kept = (answer ?? []).filter(hasWork).sort((a, b) => b.touched - a.touched);
  return (
    <>
      {projects.value.length > 0 ? <OpenMaps /> : <Welcome />}
      {kept.length > 0 && (
        <Section id="stored" title={APP.storedWork}>
          <ul>
            {kept.map((stored) => (
              <StoredItem key={stored.fingerprint} stored={stored} />
            ))}
          </ul>
        </Section>
      )}
    </>
  );
}
