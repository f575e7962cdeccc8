// What differs between another open map and this one, both as they are in their files.

import type { Comparison, Work } from "../engine/types.ts";
import { Hint, Menu, Section } from "../ui/basics.tsx";
import { formatGrowth } from "../ui/format.ts";
import { Bars } from "../ui/gauge.tsx";
import { LongList } from "../ui/long-list.tsx";
import { ask, useAnswer } from "./ask.ts";
import { Change } from "./change.tsx";
import { Chooser } from "./chooser.tsx";
import type { Received } from "./disk/handles.ts";
import { OPENED_FILES } from "./file-names.ts";
import { projectOf, projects, titleOf } from "./library.ts";
import { causeOf, clearNotices, tell } from "./notices.tsx";
import { openMaps } from "./opening.ts";
import type { Project } from "./project.ts";
import { APP } from "./words.ts";

async function compare(project: Project, older: Project, work: Work) {
  const maps = [project.file, older.file];
  const reply = await ask({ ask: "compare", old: older.file.number }, { maps, work });
  return reply.answer;
}

function Differences({ comparison, labels }: { comparison: Comparison; labels: string[] }) {
  const { gauges, changes, remarks } = comparison;
  return (
    <div id="difference">
      <Bars gauges={gauges} labels={labels} />
      <p>
        <b>{formatGrowth(comparison.growth)}</b> · {APP.differ(changes.length)}
      </p>
      {remarks.map((remark) => (
        <p>{remark}</p>
      ))}
      <LongList
        tag="div"
        items={changes}
        keyOf={(_, index) => index}
        draw={(change) => <Change change={change} />}
      />
    </div>
  );
}

export function Compare({ project }: { project: Project }) {
  const older = projectOf(project.comparedWith.value);
  const work = project.work.value;
  const { answer, error } = useAnswer(
    () => (older ? compare(project, older, work) : undefined),
    [older?.file, work],
  );
  // The project itself is on offer only once the maker has chosen its file as the older one.
  const others = projects.value.filter((other) => other !== project || other === older);

  async function openOlder(files: Received[]) {
    clearNotices();
    const { opened, notices } = await openMaps(files);
    if (opened.length > 0) project.comparedWith.value = opened[0].id;
    notices.forEach(tell);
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
            value={older?.id ?? ""}
            choices={[["", APP.olderMap], ...others.map((it) => [it.id, titleOf(it)] as const)]}
            onChange={(chosen) => (project.comparedWith.value = chosen)}
          />
        )}
      </div>
      {error !== undefined && <p class="remark">{causeOf(error).join(" ")}</p>}
      {older && answer && (
        <Differences comparison={answer} labels={[titleOf(older), titleOf(project)]} />
      )}
    </Section>
  );
}
