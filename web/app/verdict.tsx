// The top of a map's page: whether it fits, and the one thing to do next.

import type { About, Button } from "../engine/types.ts";
import { LinkButton, Prose } from "../ui/basics.tsx";
import { formatStrings } from "../ui/format.ts";
import { Bars } from "../ui/gauge.tsx";
import { folderWithCopy } from "./disk/status.ts";
import { DISK } from "./disk/words.ts";
import { download } from "./downloads.ts";
import type { TabProps } from "./drawn.ts";
import { titleOf } from "./library.ts";
import { finderOf, go } from "./navigation.ts";
import type { Project } from "./project.ts";
import { APP } from "./words.ts";

function takeStep(project: Project, step: Button) {
  switch (step.do) {
    case "tick":
    case "remastered":
    case "show":
      project.change(step.switch);
      break;
    case "settle":
      go(project, "changes");
      break;
    case "mend":
      finderOf(project).goTo(step.id);
      break;
    case "download":
      void download(project, { ask: "copy" });
      break;
    case "lift":
      void download(project, { ask: "lift" });
      break;
    case "shorten":
      project.listing.wanted.value = "first row";
      go(project, "text");
      break;
  }
}

function NextStep({ project, drawn: { view } }: TabProps) {
  const { action, advice, next, allow_strx } = view.verdict;
  // A mended map has to be downloaded all the same, since it replaces the source.
  const onlyDownloads = next?.do === "download" && (action === null || action === "copy");
  const folder = onlyDownloads ? folderWithCopy(project) : undefined;
  return (
    <div class="next">
      <p id="advice">{folder ? DISK.isKept(folder) : <Prose>{advice}</Prose>}</p>
      {allow_strx && (
        <button id="allow-strx" onClick={() => project.change(allow_strx)}>
          {APP.next.remastered}
        </button>
      )}
      {next && !folder && (
        <button id="next" class="primary" onClick={() => takeStep(project, next)}>
          {APP.next[next.do]}
        </button>
      )}
    </div>
  );
}

export function Verdict({ project, drawn }: TabProps) {
  const { verdict, page } = drawn.view;
  // Until the question is answered, the advice would be for a map without the maker's work.
  const isAsking = project.isAsking.value && drawn.canWrite;
  function show(about: About) {
    if (about === "changes") go(project, "changes");
    else if (about === "missing-text") go(project, "tools");
    else finderOf(project).showOnly(about, formatStrings(about.length));
  }
  return (
    <section id="verdict">
      <div>
        <h1 tabIndex={-1}>{titleOf(project)}</h1> <small>{page.headline}</small>
      </div>
      <p id="headline" class={verdict.is_bad ? "bad" : "good"}>
        <Prose>{verdict.headline}</Prose>
      </p>
      <Bars gauges={verdict.gauges} />
      {!isAsking && <NextStep project={project} drawn={drawn} />}
      {verdict.cautions.map(({ words, about }) => (
        <p class="remark">
          {words} <LinkButton onClick={() => show(about)}>{APP.show}</LinkButton>
        </p>
      ))}
    </section>
  );
}
