import { Hint, Menu, Prose, Section } from "../ui/basics.tsx";
import { growth } from "../ui/format.ts";
import { Bars } from "../ui/gauge.tsx";
import { LongList } from "../ui/long-list.tsx";
import { ask, useAnswer } from "./ask.ts";
import { Change } from "./change.tsx";
import { DiskSection } from "./disk/controls.tsx";
import type { Received } from "./disk/handles.ts";
import { Exchange } from "./exchange.tsx";
import { OPENED_FILES } from "./file-names.ts";
import { Chooser, download, saveProject } from "./files.tsx";
import { projectOf, projects, titleOf } from "./library.ts";
import { NextSave } from "./next-save.tsx";
import { causeOf, clearNotices } from "./notices.tsx";
import { openMaps } from "./opening.ts";
import { isPersistent } from "./persistence.ts";
import type { Project } from "./project.ts";
import { APP } from "./words.ts";
import type { TabProps } from "./workspace.tsx";

function Lifting({ project }: { project: Project }) {
  return (
    <Section id="lifting" title={APP.lifting}>
      <Hint>{APP.liftingHint}</Hint>
      <div class="controls">
        <button id="lift" onClick={() => download(project, { ask: "lift" })}>
          {APP.next.lift}
        </button>
      </div>
    </Section>
  );
}

function Draft({ project }: { project: Project }) {
  const [text, work] = [project.draft.value, project.work.value];
  const { answer, error } = useAnswer(
    () => (text.trim() ? project.ask({ ask: "draft", text }, work) : undefined),
    [text, work],
  );
  return (
    <Section id="draft" title={APP.draft}>
      <Hint>{APP.draftHint}</Hint>
      <textarea
        id="draft-text"
        rows={6}
        aria-label={APP.draft}
        value={text}
        onInput={(event) => project.setDraft(event.currentTarget.value)}
      />
      <div id="draft-result" role="status">
        {!!error && <b class="bad">{causeOf(error).join(" ")}</b>}
        {answer && <b class={answer.fits ? "good" : "bad"}>{answer.answer}</b>}
        {answer?.remarks.map((remark) => (
          <p>
            <Prose>{remark}</Prose>
          </p>
        ))}
      </div>
    </Section>
  );
}

/** What differs between another open map and this one, both as they are in their files. */
function Comparison({ project }: { project: Project }) {
  const [old, work] = [projectOf(project.comparedWith.value), project.work.value];
  const compare = async (old: Project) => {
    const maps = [project.file, old.file];
    return (await ask({ ask: "compare", old: old.file.number }, { maps, work })).answer;
  };
  const { answer: difference, error } = useAnswer(() => old && compare(old), [old?.file, work]);
  const others = projects.value.filter((other) => other !== project || other === old);
  async function openOlder(files: Received[]) {
    clearNotices();
    const { opened, report } = await openMaps(files);
    if (opened.length > 0) project.comparedWith.value = opened[0].id;
    report();
  }
  return (
    <Section id="compare" title={APP.compare}>
      <Hint>{APP.compareHint}</Hint>
      <div class="controls">
        <Chooser id="choose-older" extensions={OPENED_FILES} onChoose={openOlder}>
          {APP.openOlder}
        </Chooser>
        {others.length > 0 && (
          <Menu
            id="older"
            label={APP.olderMap}
            value={old?.id ?? ""}
            choices={[["", APP.olderMap], ...others.map((it) => [it.id, titleOf(it)] as const)]}
            onChange={(chosen) => (project.comparedWith.value = chosen)}
          />
        )}
      </div>
      {!!error && <p class="remark">{causeOf(error).join(" ")}</p>}
      {old && difference && (
        <div id="difference">
          <Bars gauges={difference.gauges} labels={[old, project].map(titleOf)} />
          <p>
            <b>{growth(difference.growth)}</b> · {APP.differ(difference.changes.length)}
          </p>
          {difference.remarks.map((remark) => (
            <p>{remark}</p>
          ))}
          <LongList
            tag="div"
            items={difference.changes}
            keyOf={(_, index) => index}
            draw={(change) => <Change change={change} />}
          />
        </div>
      )}
    </Section>
  );
}

function Keeping({ project, drawn: { canWrite } }: TabProps) {
  return (
    <Section id="project" title={APP.project}>
      <Hint>
        {APP.projectHint} {!isPersistent.value && APP.mayBeEvicted}
      </Hint>
      <div class="controls">
        <button id="save-project" onClick={() => saveProject(project)}>
          {APP.saveWork}
        </button>
        {canWrite && (
          <button id="recipe" onClick={() => download(project, { ask: "recipe" })}>
            {APP.recipe}
          </button>
        )}
      </div>
      {canWrite && !project.isAsking.value && <NextSave id="continue" project={project} />}
    </Section>
  );
}

export function ToolsTab({ project, drawn }: TabProps) {
  return (
    <>
      {drawn.map.page.is_map && <Exchange project={project} drawn={drawn} />}
      <DiskSection project={project} drawn={drawn} />
      {drawn.map.page.is_map && <Draft project={project} />}
      {drawn.view.verdict.can_lift && <Lifting project={project} />}
      <Comparison project={project} />
      <Keeping project={project} drawn={drawn} />
    </>
  );
}
