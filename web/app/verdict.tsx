// The top of a map's page: whether it fits, and the one thing to do next.

import type { About, Button } from "../engine/types.ts";
import { Link, Prose } from "../ui/basics.tsx";
import { strings } from "../ui/format.ts";
import { Bars } from "../ui/gauge.tsx";
import { folderWithCopy } from "./disk/status.ts";
import { DISK } from "./disk/words.ts";
import { download } from "./files.tsx";
import { titleOf } from "./library.ts";
import { finderOf, go } from "./navigation.ts";
import { APP } from "./words.ts";
import type { TabProps } from "./workspace.tsx";

function NextStep({ project, drawn: { view } }: TabProps) {
  const { action, advice, next, allow_strx } = view.verdict;
  const finder = finderOf(project);
  function follow(next: Button) {
    switch (next.do) {
      case "tick":
      case "remastered":
      case "show":
        return project.change(next.switch);
      case "settle":
        return go(project, "changes");
      case "mend":
        return finder.goTo(next.id);
      case "download":
        return void download(project, { ask: "copy" });
      case "lift":
        return void download(project, { ask: "lift" });
      case "shorten":
        project.listing.wanted.value = "top";
        return go(project, "text");
    }
  }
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
        <button id="next" class="primary" onClick={() => follow(next)}>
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
    else finderOf(project).showOnly(about, strings(about.length));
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
          {words} <Link onClick={() => show(about)}>{APP.show}</Link>
        </p>
      ))}
    </section>
  );
}
