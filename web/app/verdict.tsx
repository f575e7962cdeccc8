// The top of a map's page: whether it fits, and the one thing to do next.

import type { About, Button } from "../engine/types.ts";
import { Link, Prose } from "../ui/basics.tsx";
import { strings } from "../ui/format.ts";
import { Bars } from "../ui/gauge.tsx";
import { download } from "./files.tsx";
import { titleOf } from "./library.ts";
import { finderOf, go } from "./navigation.ts";
import { APP } from "./words.ts";
import type { TabProps } from "./workspace.tsx";

export function Verdict({ project, drawn: { view, canWrite } }: TabProps) {
  const { headline, is_bad, gauges, advice, cautions, next, allow_strx } = view.verdict;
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
  function show(about: About) {
    if (about === "conflicts") go(project, "changes");
    else if (about === "missing-text") go(project, "tools");
    else finder.showOnly(about, strings(about.length));
  }
  return (
    <section id="verdict">
      <div>
        <h1 tabIndex={-1}>{titleOf(project)}</h1> <small>{view.page.headline}</small>
      </div>
      <p id="headline" class={is_bad ? "bad" : "good"}>
        <Prose>{headline}</Prose>
      </p>
      <Bars gauges={gauges} />
      {/* Until the question is answered, the advice would be for a map without the maker's work. */}
      {!(project.isAsking.value && canWrite) && (
        <div class="next">
          <p id="advice">
            <Prose>{advice}</Prose>
          </p>
          {allow_strx && (
            <button id="allow-strx" onClick={() => project.change(allow_strx)}>
              {APP.next.remastered}
            </button>
          )}
          {next && (
            <button id="next" class="primary" onClick={() => follow(next)}>
              {APP.next[next.do]}
            </button>
          )}
        </div>
      )}
      {cautions.map(({ words, about }) => (
        <p class="remark">
          {words} <Link onClick={() => show(about)}>{APP.show}</Link>
        </p>
      ))}
    </section>
  );
}
