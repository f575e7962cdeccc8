import { useLayoutEffect, useRef } from "preact/hooks";
import type { Progress, Run, StringView } from "../engine/types.ts";
import { Menu, Prose } from "../ui/basics.tsx";
import { COLUMNS } from "../ui/columns.ts";
import { formatBytes, formatGrowth } from "../ui/format.ts";
import { GameText } from "../ui/game-text.tsx";
import { isAlignment } from "../ui/runs.ts";
import { WORDS } from "../ui/words.ts";
import { Alike } from "./alike.tsx";
import { useAnswer } from "./ask.ts";
import { causeOf } from "./notices.tsx";
import { Palette } from "./palette.tsx";
import type { Project } from "./project.ts";
import { APP } from "./words.ts";

type Props = { project: Project; id: number; codes: Run[]; onNext(): void; onClose(): void };
type BoxProps = Props & { view: StringView };

/** Replaces only what differs, so that after an undo the caret is where the change was. */
function setText(box: HTMLTextAreaElement, text: string) {
  const old = box.value;
  const shorter = Math.min(old.length, text.length);
  let sameStart = 0;
  while (sameStart < shorter && old[sameStart] === text[sameStart]) sameStart++;
  let sameEnd = 0;
  while (sameEnd < shorter - sameStart && old.at(-1 - sameEnd) === text.at(-1 - sameEnd)) sameEnd++;

  const middle = text.slice(sameStart, text.length - sameEnd);
  box.setRangeText(middle, sameStart, old.length - sameEnd, "end");
}

/** The text box that gets this reference holds the text, and has the focus when it opens. */
function useTextBox(text: string) {
  const box = useRef<HTMLTextAreaElement>(null);
  useLayoutEffect(() => {
    // Setting it to what was just typed would end the syllable that is being composed.
    if (box.current && box.current.value !== text) setText(box.current, text);
  });
  useLayoutEffect(() => {
    if (!box.current) return;
    box.current.focus({ preventScroll: true });
    // Where the screen is too small for all of it, the buttons count more, and the box the most.
    box.current.closest("tbody")?.scrollIntoView({ block: "nearest" });
    document.getElementById("passing-on")?.scrollIntoView({ block: "nearest" });
    box.current.scrollIntoView({ block: "nearest" });
  }, []);
  return box;
}

/** The code of the colour in which the game would go on after this text. */
async function colourAfter(typed: string, { project, id, codes }: Props) {
  // The engine is asked how it would draw a full stop there.
  const work = { ...project.work.value, edits: { [id]: `${typed}.` } };
  const view = await project.ask({ ask: "string", id }, work);
  const lastRun = view?.runs.at(-1);
  if (!lastRun) return "";

  const [, , colour] = lastRun;
  for (const [code, , look] of codes) {
    if (look === colour) return code;
  }
  return "";
}

function StringControls({
  project,
  id,
  view,
  onNext,
  onClose,
  onRevert,
}: BoxProps & { onRevert(): void }) {
  const { edits, marks } = project.work.value;
  return (
    <div class="controls" id="string-controls">
      <span id="cost">
        <b>{formatBytes(view.cost)}</b>
        {view.growth !== 0 && ` (${formatGrowth(view.growth)})`}
      </span>
      {view.is_editable && (
        <>
          <button disabled={edits[id] === undefined} onClick={onRevert}>
            {APP.revert}
          </button>
          <Menu
            id="progress"
            label={APP.progress[""]}
            value={marks[id] ?? ""}
            choices={Object.entries(APP.progress)}
            onChange={(mark) => project.mark(id, mark === "" ? null : (mark as Progress))}
          />
        </>
      )}
      <button id="next-string" data-repeats onClick={onNext}>
        {APP.nextString}
      </button>
      <button onClick={onClose}>{APP.close}</button>
    </div>
  );
}

function Box(props: BoxProps) {
  const { project, id, codes, view, onNext, onClose } = props;
  const box = useTextBox(project.work.value.edits[id] ?? view.original);
  const take = (typed: string) => project.type(id, typed === view.original ? null : typed);

  /** Selected words get the colour, and what follows them keeps its own. */
  async function insert([code, , look]: Run) {
    const field = box.current;
    if (!field) return;
    const { value, selectionStart: start, selectionEnd: end } = field;
    field.focus();

    const needsClosingCode = start < end && end < value.length && !isAlignment(look);
    const closingCode = needsClosingCode ? await colourAfter(value.slice(0, end), props) : "";
    // The maker may have typed, or left the string, while the engine answered.
    if (field.value !== value || project.listing.current.value !== id) return;
    field.setRangeText(code + value.slice(start, end) + closingCode, start, end, "end");
    take(field.value);
  }

  function onKeyDown(event: KeyboardEvent) {
    if (event.isComposing) return;
    if (event.key === "Escape") {
      onClose();
    } else if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) {
      event.preventDefault();
      onNext();
    }
  }

  function revert() {
    project.edit(id, null);
    box.current?.focus();
  }

  return (
    <td colSpan={COLUMNS.length} onKeyDown={onKeyDown}>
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
      <StringControls {...props} onRevert={revert} />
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
    if (view) project.typedGauge.value = view.copy;
    return view;
  };
  const { answer, error } = useAnswer(measure, [work]);
  return (
    <tr class="editor">
      {answer ? (
        <Box {...props} view={answer} />
      ) : (
        <td colSpan={COLUMNS.length} class="remark">
          {error !== undefined && causeOf(error).join(" ")}
        </td>
      )}
    </tr>
  );
}
