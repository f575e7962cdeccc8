// The data that `../data.rs` and `../choices.rs` put into the page, for the type checker.

interface Entry {
  id: number;
  text: string;
  encoding: string;
  bytes: { stored: number; utf8: number; cp949: number | null };
  cost: number;
  offset: number;
  forces_strx: boolean;
  uses: { kind: string }[];
}

interface JsonReport {
  error: { code: string; message: string } | null;
  table: { payload_bytes: number };
  budget: { limit: number; used: number };
  entries: Entry[];
  diagnostics: { rule: string; string_ids: number[] }[];
}

interface Gauge {
  label: string;
  used: number;
  percent: number;
  room: string;
  state: "fits" | "near" | "over";
}

interface Branch {
  category: string;
  label: string;
  bytes: number;
  triggers: { label: string; bytes: number; ids: number[] }[];
  ids: number[];
}

interface Finding {
  severity: "error" | "warning" | "note";
  label: string;
  rule: string;
  message: string;
  help: string;
  command: string | null;
  items: [id: number, place: string][];
}

interface Choices {
  boxes: {
    is_implied: boolean;
    steps: { kind: string; label: string; gives_up: string; bytes: number }[];
  }[];
  outcomes: Record<number, { gauge: Gauge; saved: Record<string, number>; command: string | null }>;
  caveat: string | null;
}

interface PageData {
  headline: string;
  readers: string;
  gauges: Gauge[];
  branches: Branch[];
  places: string[][];
  use_names: Record<string, string>;
  findings: Finding[];
  plan: Choices;
}

interface MapData {
  name: string;
  report: JsonReport;
  page: PageData | null;
}

/** An entry, and what the page has looked up about it. */
interface Row extends Entry {
  category: string;
  places: string[];
  rules: string[];
}

/** One readable map, as the parts of the page share it. */
interface Shown {
  report: JsonReport;
  page: PageData;
  rows: Map<number, Row>;
}

interface StringTable {
  element: HTMLElement;
  goTo(id: number): void;
  showFinding(rule: string): void;
}

interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}
