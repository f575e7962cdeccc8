// The text goes out as a file, and an edited file comes back.

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { FileFormat, ImportView } from "../engine/types.ts";
import { Hint, LinkButton, Section } from "../ui/basics.tsx";
import { Chooser } from "./chooser.tsx";
import { download } from "./downloads.ts";
import type { TabProps } from "./drawn.ts";
import { IMPORTED_FILES } from "./file-names.ts";
import type { Project } from "./project.ts";
import { ProposalView, tellDone } from "./proposal.tsx";
import { beginImport } from "./receiving.ts";
import { dateAndTime } from "./times.ts";
import { APP } from "./words.ts";

const FORMATS: FileFormat[] = ["workbook", "text", "po"];
const LATEST_FILES = 8;

type QuestionProps = { view: ImportView; chosen: string | null; onChoose(id: string): void };

function KinshipQuestion({ view: { kinships }, chosen, onChoose }: QuestionProps) {
  const box = useRef<HTMLFieldSetElement>(null);
  useLayoutEffect(() => box.current?.scrollIntoView({ block: "nearest" }), [kinships.length]);
  const [showsAll, setShowsAll] = useState(false);
  if (kinships.length === 0) return null;
  // The last answer is "another file", which is always on offer.
  const shown = kinships.filter(
    ({ id }, at) => showsAll || at < LATEST_FILES || at === kinships.length - 1 || id === chosen,
  );
  return (
    <fieldset id="kinship" ref={box}>
      <legend>{APP.whichFile}</legend>
      {shown.map(({ id, label, time, effect }) => (
        <label key={id} class="tick">
          <input
            type="radio"
            name="kinship"
            checked={id === chosen}
            onChange={() => onChoose(id)}
          />
          <span>
            {label} {time !== null && <small>({dateAndTime(time)})</small>}
            <br />
            <small>{effect}</small>
          </span>
        </label>
      ))}
      {shown.length < kinships.length && (
        <LinkButton onClick={() => setShowsAll(true)}>{APP.olderFiles}</LinkButton>
      )}
    </fieldset>
  );
}

function ImportPreview({ project }: { project: Project }) {
  const file = project.importing.value;
  if (!file) return null;
  const { name, content, time, kinship } = file;
  const end = () => {
    project.importing.value = null;
  };
  const choose = (id: string) => {
    project.picks.importing.value = {};
    project.importing.value = { ...file, kinship: id };
  };
  return (
    <ProposalView<ImportView>
      key={content}
      id="importing"
      project={project}
      picks={project.picks.importing}
      inputs={[kinship]}
      propose={(work, picks) =>
        project.ask({ ask: "import", name, time, kinship, picks }, work, content)
      }
      question={(view) => <KinshipQuestion view={view} chosen={kinship} onChoose={choose} />}
      label={APP.importTicked}
      onDone={(accepted) => {
        end();
        tellDone(APP.imported(name), accepted);
      }}
    >
      <button onClick={end}>{APP.cancel}</button>
      <span>{name}</span>
    </ProposalView>
  );
}

export function Exchange({ project, drawn: { canWrite } }: TabProps) {
  return (
    <Section id="exchange" title={APP.exchange}>
      <Hint>{canWrite ? APP.exchangeHint : APP.exportOnly}</Hint>
      <div class="controls">
        {FORMATS.map((format) => (
          <button
            id={`export-${format}`}
            onClick={() => download(project, { ask: "export", format, time: Date.now() })}
          >
            {APP.exportAs[format]}
          </button>
        ))}
        {canWrite && (
          <Chooser
            id="import"
            extensions={IMPORTED_FILES}
            onChoose={([{ file }]) => beginImport(project, file)}
          >
            {APP.import}
          </Chooser>
        )}
      </div>
      <ImportPreview project={project} />
    </Section>
  );
}
