// The buttons with which the maker chooses files.

import type { Parent } from "../ui/basics.tsx";
import { awaited } from "./ask.ts";
import { CAN_USE_DISK, type Received, pickFiles } from "./disk/handles.ts";
import { OPENED_FILES, withDots } from "./file-names.ts";
import { tellFailure } from "./notices.tsx";
import { receive } from "./receiving.ts";

type Props = Parent & {
  id: string;
  extensions: string[];
  multiple?: boolean;
  onClick?(event: MouseEvent): void;
  onChoose(files: Received[]): Promise<void>;
};

/** A real file input that looks like a button. */
export function Chooser({ extensions, onChoose, children, ...attributes }: Props) {
  function choose(input: HTMLInputElement) {
    const files = [...(input.files ?? [])];
    if (files.length > 0) void awaited(onChoose(files.map((file) => ({ file }))));
    // Without this, choosing the same file again would do nothing.
    input.value = "";
  }
  return (
    <label class="chooser">
      <input
        type="file"
        accept={withDots(extensions).join(",")}
        {...attributes}
        onChange={(event) => choose(event.currentTarget)}
      />
      {children}
    </label>
  );
}

/** A file input gives no handle to follow a map by, so the browser's picker takes its place. */
export function MapChooser({ children }: Parent) {
  function pick(event: MouseEvent) {
    if (!CAN_USE_DISK) return;
    event.preventDefault();
    pickFiles(OPENED_FILES).then((files) => awaited(receive(files)), tellFailure);
  }
  return (
    <Chooser id="choose" extensions={OPENED_FILES} multiple onClick={pick} onChoose={receive}>
      {children}
    </Chooser>
  );
}
