import { useLayoutEffect, useRef } from "preact/hooks";
import type { Progress, Run, StringView } from "../engine/types.ts";
import { Menu, Prose, moveByArrows } from "../ui/basics.tsx";
import { bytes, growth } from "../ui/format.ts";
import { GameText } from "../ui/game-text.tsx";
import { WORDS } from "../ui/words.ts";
import { Alike } from "./alike.tsx";
import { useAnswer } from "./ask.ts";
import { causeOf } from "./notices.tsx";
import type { Project } from "./project.ts";
import { APP } from "./words.ts";

const isAlignment = (look: Run[2]) => look === "right" || look === "center";

/** Colour and alignment codes, to be picked by eye. */
function Palette({ codes, onPick }: { codes: Run[]; onPick(code: Run): void }) {
  const key = (run: Run, index: number) => {
    const [code, , look] = run;
    return (
      <button
        title={code}
        tabIndex={index === 0 ? 0 : -1}
        style={isAlignment(look) ? "" : `color:${look}`}
        onClick={() => onPick(run)}
      >
        {isAlignment(look) ? APP.align[look] : code}
      </button>
    );
  };
  return (
    <div class="palette" role="toolbar" aria-label={APP.codes} onKeyDown={moveByArrows}>
      {codes.map(key)}
    </div>
  );
}

/** Replaces only what differs, so that after an undo the caret is where the change was. */
function setText(box: HTMLTextAreaElement, text: string) {
  const old = box.value;
  let [start, kept] = [0, 0];
  const shorter = Math.min(old.length, text.length);
  while (start < shorter && old[start] === text[start]) start++;
  while (kept < shorter - start && old.at(-1 - kept) === text.at(-1 - kept)) kept++;
  box.setRangeText(text.slice(start, text.length - kept), start, old.length - kept, "end");
}

type Props = { project: Project; id: number; codes: Run[]; onNext(): void; onClose(): void };

function Box({ project, id, codes, view, onNext, onClose }: Props & { view: StringView }) {
  const box = useRef<HTMLTextAreaElement>(null);
  const edit = project.work.value.edits[id];
  const text = edit ?? view.original;
  useLayoutEffect(() => {
    // Setting it to what was just typed would end the syllable that is being composed.
    if (box.current && box.current.value !== text) setText(box.current, text);
  });
  useLayoutEffect(() => {
    box.current?.focus({ preventScroll: true });
    // Where the screen is too small for all of it, the buttons count more, and the box the most.
    const buttons = document.getElementById("passing-on");
    for (const part of [box.current?.closest("tbody"), buttons, box.current])
      part?.scrollIntoView({ block: "nearest" });
  }, []);

  const take = (typed: string) => project.type(id, typed === view.original ? null : typed);
  /** The code of the colour in which the game would go on after this text. */
  async function colourAfter(typed: string) {
    const work = { ...project.work.value, edits: { [id]: `${typed}.` } };
    const look = (await project.ask({ ask: "string", id }, work))?.runs.at(-1)?.[2];
    return codes.find((code) => code[2] === look)?.[0] ?? "";
  }
  /** Selected words get the colour, and what follows them keeps its own. */
  async function insert([code, , look]: Run) {
    const field = box.current;
    if (!field) return;
    const { value, selectionStart: start, selectionEnd: end } = field;
    field.focus();
    const needsEnd = start < end && end < value.length && !isAlignment(look);
    const after = needsEnd ? await colourAfter(value.slice(0, end)) : "";
    if (field.value !== value || project.listing.current.value !== id) return;
    field.setRangeText(code + value.slice(start, end) + after, start, end, "end");
    take(field.value);
  }
  function onKeyDown(event: KeyboardEvent) {
    if (event.isComposing) return;
    if (event.key === "Escape") onClose();
    if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    onNext();
  }
  function revert() {
    project.edit(id, null);
    box.current?.focus();
  }

  return (
    <td colSpan={7} onKeyDown={onKeyDown}>
      <div class="sides">
        <div id="original" class="game" tabIndex={0}>
          <small>{APP.original}</small>
          <GameText runs={view.original_runs} keepsBlankLines />
        </div>
        <textarea
          id="typed"
          ref={box}
          rows={6}
          spellcheck={false}
          readOnly={!view.is_editable}
          aria-label={WORDS.string(id)}
          onInput={(event) => take(event.currentTarget.value)}
        />
        <div class="game" tabIndex={0}>
          <small>{APP.preview}</small>
          <div id="preview">
            <GameText runs={view.runs} keepsBlankLines />
          </div>
        </div>
      </div>
      {view.is_editable && <Palette codes={codes} onPick={insert} />}
      <div class="controls" id="string-controls">
        <span id="cost">
          <b>{bytes(view.cost)}</b>
          {view.growth !== 0 && ` (${growth(view.growth)})`}
        </span>
        {view.is_editable && (
          <button disabled={edit === undefined} onClick={revert}>
            {APP.revert}
          </button>
        )}
        {view.is_editable && (
          <Menu
            id="progress"
            label={APP.progress[""]}
            value={project.work.value.marks[id] ?? ""}
            choices={Object.entries(APP.progress)}
            onChange={(mark) => project.mark(id, (mark as Progress) || null)}
          />
        )}
        <button id="next-string" data-repeats onClick={onNext}>
          {APP.nextString}
        </button>
        <button onClick={onClose}>{APP.close}</button>
      </div>
      {/* What comes and goes stands below the buttons, so that it never moves them. */}
      <div role="status">
        {view.remarks.map((remark) => (
          <p class="remark">
            <Prose>{remark}</Prose>
          </p>
        ))}
      </div>
      <Alike project={project} id={id} />
    </td>
  );
}

/** One string's text box, as a line of the table. */
export function Editor(props: Props) {
  const { project, id } = props;
  const work = project.work.value;
  const measure = async () => {
    // These parts may be large, and have no bearing on the copy.
    const light = { ...work, files: [], traces: {}, marks: {}, adopted: {} };
    const view = await project.ask({ ask: "string", id }, light);
    if (view) project.typedGauge.value = { work, gauge: view.copy };
    return view;
  };
  const { answer, error } = useAnswer(measure, [work]);
  return (
    <tr class="editor">
      {answer ? (
        <Box {...props} view={answer} />
      ) : (
        <td colSpan={7} class="remark">
          {!!error && causeOf(error).join(" ")}
        </td>
      )}
    </tr>
  );
}
