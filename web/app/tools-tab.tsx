import { Hint, Prose, Section } from "../ui/basics.tsx";
import { useAnswer } from "./ask.ts";
import { Compare } from "./compare.tsx";
import { DiskSection } from "./disk/controls.tsx";
import { download, downloadProject } from "./downloads.ts";
import type { TabProps } from "./drawn.ts";
import { Exchange } from "./exchange.tsx";
import { NextSave } from "./next-save.tsx";
import { causeOf } from "./notices.tsx";
import { isPersistent } from "./persistence.ts";
import type { Project } from "./project.ts";
import { APP } from "./words.ts";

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
  const text = project.draft.value;
  const work = project.work.value;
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
        {error !== undefined && <b class="bad">{causeOf(error).join(" ")}</b>}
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

function Keeping({ project, drawn: { canWrite } }: TabProps) {
  return (
    <Section id="project" title={APP.project}>
      <Hint>
        {APP.projectHint} {!isPersistent.value && APP.mayBeEvicted}
      </Hint>
      <div class="controls">
        <button id="save-project" onClick={() => downloadProject(project)}>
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
      <Compare project={project} />
      <Keeping project={project} drawn={drawn} />
    </>
  );
}
