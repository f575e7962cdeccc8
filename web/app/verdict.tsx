// The top of a map's page: whether it fits, the one thing to do next, and earlier work on offer.

import type { Next } from "../engine/types.ts";
import { Link } from "../ui/basics.tsx";
import { Bars } from "../ui/gauge.tsx";
import { ask, useAnswer } from "./ask.ts";
import { download } from "./files.tsx";
import { dateOf, editCount, titleOf } from "./library.ts";
import { causeOf } from "./notices.tsx";
import { finderOf, go } from "./place.ts";
import type { Project } from "./project.ts";
import { APP } from "./words.ts";
import type { TabProps } from "./workspace.tsx";

export function EarlierWork({ project, earlier }: { project: Project; earlier: Project }) {
  const [work, old] = [project.work.value, earlier.work.value];
  const hasOwn = editCount(work) > 0;
  const carry = async () => {
    const maps = [project.file, earlier.file];
    return (await ask({ ask: "carry", old: earlier.file.number, work: old }, { maps, work }))
      .answer;
  };
  const {
    answer: offer,
    error,
    isFresh,
  } = useAnswer(() => (hasOwn ? undefined : carry()), [work, old]);
  if (!offer && !error) return null;
  const carried = isFresh ? offer?.work : null;
  function accept() {
    if (!carried) return;
    project.change(carried);
    if (carried.conflicts.length > 0) go(project, "changes");
  }
  return (
    <section id="earlier" class="next">
      <p>
        <b>{offer?.summary ?? causeOf(error).join(" ")}</b>
        <br />
        <small>
          {earlier.save.name} · {dateOf(earlier.save)}
        </small>
      </p>
      <button onClick={() => (project.earlier.value = null)}>{APP.notNow}</button>
      <button class="primary" disabled={!carried} onClick={accept}>
        {APP.carry}
      </button>
    </section>
  );
}

export function Verdict({ project, drawn: { view } }: TabProps) {
  const { headline, is_bad, gauges, advice, cautions, next, offers_strx } = view.verdict;
  const finder = finderOf(project);
  function follow(next: Next) {
    switch (next.do) {
      case "tick":
        return project.change({
          steps: [...new Set([...project.work.value.steps, ...next.steps])],
          target: next.target ?? project.work.value.target,
        });
      case "mend":
        return finder.goTo(next.id);
      case "download":
        return void download(project, { ask: "copy" });
      case "shorten":
        project.listing.wanted.value = "top";
        return go(project, "text");
    }
  }
  return (
    <section id="verdict">
      <div>
        <h1 tabIndex={-1}>{titleOf(project)}</h1> <small>{view.page.headline}</small>
      </div>
      <p id="headline" class={is_bad ? "bad" : "good"}>
        {headline}
      </p>
      <Bars gauges={gauges} />
      <div class="next">
        <p id="advice">{advice}</p>
        {offers_strx && (
          <button id="allow-strx" onClick={() => project.change({ target: "remastered" })}>
            {APP.allowStrx}
          </button>
        )}
        {next && (
          <button id="next" class="primary" onClick={() => follow(next)}>
            {next.do === "tick" && next.target === "remastered" ? APP.allowStrx : APP.next[next.do]}
          </button>
        )}
      </div>
      {cautions.map(([words, ids]) => (
        <p class="remark">
          {words} <Link onClick={() => finder.showOnly(ids, words)}>{APP.show}</Link>
        </p>
      ))}
    </section>
  );
}
